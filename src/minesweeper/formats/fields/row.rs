//! Reading one row cell by cell. This takes every dialect, and names the place of every fault.

use super::dialect::Dialect;
use crate::error::ParseError;
use crate::minesweeper::formats::Format;
use crate::minesweeper::formats::legend::EMOJI_SELECTOR;
use crate::minesweeper::formats::size_line::{self, Width};
use crate::minesweeper::limits;
use crate::util::text::Line;

const ROW_OR_SIZE: &str = "a row; the size of a field is `ROWS COLS` or `N` alone, and is written \
    in the same way before every field";

/// Replaces `mines` by the cells of `line`, each true for a mine.
pub(super) fn read(
    dialect: &mut Dialect,
    line: Line<'_>,
    mines: &mut Vec<bool>,
) -> Result<(), ParseError> {
    mines.clear();
    for_each_cell(*dialect, line, |cell| {
        let is_mine = match symbol_of(cell) {
            Some(symbol) => dialect.symbols.is_mine(symbol),
            None => (dialect.is_sheet && unquoted(cell).is_empty()).then_some(false),
        };
        mines.push(is_mine.ok_or_else(|| unknown_cell(dialect, line, cell))?);
        limits::WIDTH.check(mines.len()).map_err(|error| line.past_limit(cell, error))
    })?;
    if mines.is_empty() && !line.is_blank() {
        return Err(unknown_cell(dialect, line, line.trimmed()));
    }
    Ok(())
}

/// Refuses a `line` that has `found` cells, unless that is this `width`.
pub(super) fn check_width(
    dialect: &Dialect,
    line: Line<'_>,
    found: usize,
    width: Width,
) -> Result<(), ParseError> {
    if found == width.cells() {
        return Ok(());
    }
    let mut cause = width.ragged(found);
    let mut end = line.end();
    if dialect.has_blank_cells() {
        cause.push_str("; every space is a cell here, as in a garden");
        end = &line.text[line.text.len()..];
    }
    let mut count = 0;
    for_each_cell(*dialect, line, |cell| {
        count += 1;
        if count > width.cells() { Err(line.error(cell, &cause)) } else { Ok(()) }
    })?;
    Err(line.error(end, cause))
}

#[inline]
fn for_each_cell<'a>(
    dialect: Dialect,
    line: Line<'a>,
    visit: impl FnMut(&'a str) -> Result<(), ParseError>,
) -> Result<(), ParseError> {
    let is_delimiter = |character| dialect.given.is_delimiter(character);
    if dialect.is_sheet {
        line.text.split(is_delimiter).map(str::trim_ascii).try_for_each(visit)
    } else if dialect.format == Format::Spaced {
        // A run of blanks is one separator, but between two commas there is a cell: empty, and so
        // at fault.
        let parts = line
            .trimmed()
            .split_terminator(|character| character != '\t' && is_delimiter(character));
        parts
            .flat_map(|part| {
                let missing = part.trim_ascii().is_empty().then_some(&part[..0]);
                part.split_ascii_whitespace().chain(missing)
            })
            .try_for_each(visit)
    } else {
        let row = if dialect.has_blank_cells() { line.text } else { line.trimmed() };
        row.matches(|character| character != EMOJI_SELECTOR).try_for_each(visit)
    }
}

/// The one character that `cell` holds, perhaps in quotes.
#[inline]
fn symbol_of(cell: &str) -> Option<char> {
    match *cell.as_bytes() {
        [byte] => Some(char::from(byte)),
        _ => unquoted(cell).trim_end_matches(EMOJI_SELECTOR).parse().ok(),
    }
}

fn unquoted(cell: &str) -> &str {
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell)
}

/// The error for a `cell` that is not valid, with a format or a legend under which it would be.
#[cold]
fn unknown_cell(dialect: &Dialect, line: Line<'_>, cell: &str) -> ParseError {
    let text = line.trimmed();
    let is_size = !size_line::numbers(text).is_empty() || size_line::is_wxhxm(text);
    if is_size
        && dialect.symbols.has_plain_symbol
        && text.contains(|digit| matches!(digit, '2'..='9'))
    {
        return line.expected(text, ROW_OR_SIZE);
    }
    let cells = dialect.symbols.expected(dialect.is_sheet);
    let error =
        line.expected(cell, &format!("{cells}, as the format is taken to be {}", dialect.format));
    let remedy = match symbol_of(cell) {
        Some(' ') if line.text.chars().all(|symbol| matches!(symbol, ' ' | '*')) => {
            Format::Garden.as_remedy()
        }
        Some(symbol) if dialect.is_separator(symbol) => Format::Spaced.as_remedy(),
        Some(symbol) if symbol.is_control() => return error,
        Some(symbol) => dialect.symbols.likely_legend(symbol, line.text).as_remedy(),
        None if cell.len() > 1 && cell == text => Format::Packed.as_remedy(),
        None => return error,
    };
    error.with_remedy(remedy)
}
