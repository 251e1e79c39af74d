//! Finding out what the symbols of a position mean.
//!
//! The caller's legend comes first. What it leaves open is read as the `.mine` format if that fits,
//! and else by the known legends of other programs, if those that fit agree.

use super::cells::Cells;
use super::notes::NoteLog;
use crate::error::ParseError;
use crate::minesweeper::board::Tile;
use crate::minesweeper::formats::known_legends::POSITION_LEGENDS;
use crate::minesweeper::formats::legend::{Legend, Role};
use crate::util::grid::Grid;

/// A position has no more different symbols than this, besides its clues. Counting stops there, so
/// that a file of another kind is refused quickly.
const MAX_SYMBOLS: usize = 16;

/// The tiles that `cells` show, and the legend that they were read by. Their first row is on
/// the `line` of this number.
pub(super) fn tiles(
    cells: &Cells<'_>,
    line: u64,
    notes: &mut NoteLog<'_>,
) -> Result<(Grid<Tile>, Legend), ParseError> {
    let unexplained = unexplained_symbols(cells);
    let legend = match first_unexpected(&unexplained, cells.legend) {
        None => cells.legend,
        Some(unexpected) => {
            let legend = known_legend(cells, &unexplained)
                .ok_or_else(|| unknown_symbol(cells, unexpected, &unexplained))?;
            notes.give_with_legend(line, "the symbols are read by a known legend", legend);
            legend
        }
    };
    if unexplained.contains(&'m') && !legend.has('m') {
        notes.give(
            line,
            "`m` is read as a hidden cell, as David Hill's programs mean it; a flag is `M` or `F`",
        );
    }
    let tile = |&symbol: &char| {
        if ('1'..='8').contains(&symbol) {
            return Tile::Clue(symbol as u8 - b'0');
        }
        match legend.role(symbol).or_else(|| usual_role(symbol)) {
            Some(Role::Flag) => Tile::Flag,
            Some(Role::Hidden) => Tile::Hidden,
            _ => Tile::Clue(0),
        }
    };
    let tiles = cells.symbols.values().iter().map(tile).collect();
    Ok((Grid::from_vec(cells.symbols.size(), tiles), legend))
}

/// The role of `symbol` in the `.mine` format. `solve` itself marks a safe cell `S` and a mine `M`.
/// JSMinesweeper writes `?`, and David Hill's Java programs write `m`, for a mine that the player
/// cannot see.
fn usual_role(symbol: char) -> Option<Role> {
    match symbol {
        'F' | 'f' | 'M' => Some(Role::Flag),
        'H' | 'h' | 'S' | 's' | 'm' | '?' | '#' | '.' => Some(Role::Hidden),
        _ => None,
    }
}

/// The different symbols that are neither clues nor in the caller's legend, in reading order.
fn unexplained_symbols(cells: &Cells<'_>) -> Vec<char> {
    let mut symbols = vec![];
    for &symbol in cells.symbols.values() {
        if !('0'..='8').contains(&symbol) && !symbols.contains(&symbol) && !cells.legend.has(symbol)
        {
            symbols.push(symbol);
            if symbols.len() == MAX_SYMBOLS {
                break;
            }
        }
    }
    symbols
}

/// The first of `symbols` that the `.mine` format does not explain, with the roles that are `given`
/// taken out of it.
fn first_unexpected(symbols: &[char], given: Legend) -> Option<char> {
    // Where two of `H`, `#` and `.` are mixed, one of them means something else. `?` goes with `H`.
    let family = |symbol: char| match symbol {
        'H' | 'h' | '?' => Some('H'),
        '#' | '.' => Some(symbol),
        _ => None,
    };
    let hidden = symbols.iter().find_map(|&symbol| family(symbol));
    symbols.iter().copied().find(|&symbol| {
        usual_role(symbol).is_none_or(|role| given.symbol(role).is_some())
            || family(symbol).is_some_and(|own| Some(own) != hidden)
    })
}

/// The legend on which all known legends agree that fit `cells`, if any fits.
fn known_legend(cells: &Cells<'_>, unexplained: &[char]) -> Option<Legend> {
    let mut fitting =
        POSITION_LEGENDS.iter().filter_map(|&known| completed(cells, unexplained, known));
    let first = fitting.next()?;
    fitting.all(|other| other == first).then_some(first)
}

/// The caller's legend with the `unexplained` symbols in the roles that the `known` one gives them,
/// if that fits: it covers them all, a hidden cell occurs, and its zero can be one.
fn completed(cells: &Cells<'_>, unexplained: &[char], known: Legend) -> Option<Legend> {
    let mut legend = cells.legend;
    for &symbol in unexplained {
        let role = known.role(symbol).filter(|&role| cells.legend.symbol(role).is_none())?;
        legend = legend.with(role, known.symbol(role)?);
    }
    let hidden = legend.symbol(Role::Hidden)?;
    let inferred_zero =
        legend.symbol(Role::Zero).filter(|_| cells.legend.symbol(Role::Zero).is_none());
    inferred_zero.is_none_or(|zero| may_be_zero(cells, zero, hidden)).then_some(legend)
}

/// An open zero opens all its neighbours, and a program writes it in one way only.
fn may_be_zero(cells: &Cells<'_>, symbol: char, hidden: char) -> bool {
    !cells.symbols.values().contains(&'0')
        && !cells.touches(symbol, |near| near.eq_ignore_ascii_case(&hidden))
}

fn unknown_symbol(cells: &Cells<'_>, unexpected: char, unexplained: &[char]) -> ParseError {
    let index = cells.symbols.values().iter().position(|&symbol| symbol == unexpected).unwrap_or(0);
    let is_hidden = |symbol: &char| usual_role(*symbol) == Some(Role::Hidden);
    let hidden = cells.legend.symbol(Role::Hidden).or(unexplained.iter().copied().find(is_hidden));
    let expected = match hidden {
        Some(hidden) if is_hidden(&unexpected) => {
            format!(
                "`{hidden}` as for the other hidden cells; write an open zero as 0, or give a legend"
            )
        }
        _ => format!(
            "a clue from 0 to 8, `{}` for a flag or `{}` for a hidden cell; no known legend fits",
            cells.legend.symbol(Role::Flag).unwrap_or('F'),
            hidden.unwrap_or('H'),
        ),
    };
    let error = cells.error_at(cells.symbols.size().cell(index), &expected);
    if unexpected.is_control() {
        error
    } else {
        error.with_remedy(likely_legend(cells, unexplained).as_remedy())
    }
}

/// A guess at the legend, to show with an error. It is never used to read a position.
fn likely_legend(cells: &Cells<'_>, unexplained: &[char]) -> Legend {
    let count =
        |symbol: char| cells.symbols.values().iter().filter(|&&other| other == symbol).count();
    let is_flag_like = |symbol: char| "*!FMP".contains(symbol);
    let mut symbols: Vec<char> =
        unexplained.iter().copied().filter(|symbol| !symbol.is_control()).collect();
    // The likeliest hidden symbol comes last.
    symbols.sort_by_cached_key(|&symbol| {
        ("Hh?#".contains(symbol), !is_flag_like(symbol), !"-_".contains(symbol), count(symbol))
    });
    let mut legend = cells.legend;
    while let Some(symbol) = symbols.pop() {
        let hidden = legend.symbol(Role::Hidden);
        let is_zero_like = !is_flag_like(symbol)
            && (symbols.iter().copied().any(is_flag_like)
                || hidden.is_some_and(|hidden| may_be_zero(cells, symbol, hidden)));
        let roles = if is_zero_like {
            [Role::Hidden, Role::Zero, Role::Flag]
        } else {
            [Role::Hidden, Role::Flag, Role::Zero]
        };
        let free = roles.into_iter().find(|&role| legend.symbol(role).is_none());
        if let Some(role) = free.filter(|_| !legend.has(symbol)) {
            legend = legend.with(role, symbol);
        }
    }
    legend
}
