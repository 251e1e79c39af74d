//! What each cell of the board looks like. Colour only adds to what the symbols already say.

use anstyle::Style;
use puzl::Cell;
use puzl::minesweeper::{Lesson, State, Tile, percent};

use super::session::Session;
use super::viewport::WIDE_CELL_COLUMNS;
use crate::cli::io::ColourDepth;
use crate::cli::minesweeper::palette;

/// What a cell shows.
enum Face {
    Symbol(char, Style),
    /// The chance of a mine, strictly between 0 and 1.
    Chance(f64),
}

/// The text that is drawn for `cell`: the gap before it, and then its symbol or chance.
pub fn text(session: &Session, cell: Cell, colours: Option<ColourDepth>) -> String {
    let is_in_proof = session.lesson().is_some_and(|lesson| lesson.clues().contains(&cell));
    let columns = session.viewport.cell_columns();
    let (text, style) = match face(session, cell) {
        Face::Symbol(symbol, _) if is_in_proof => (symbol.to_string(), palette::PROOF_CLUE),
        Face::Symbol(symbol, style) => (symbol.to_string(), style),
        Face::Chance(chance) if columns == WIDE_CELL_COLUMNS => {
            (format!("{:0>2}", percent(chance, 0)), palette::heat(chance))
        }
        // A narrow cell has no gap before a chance. Small digits keep the chance from looking like
        // part of a clue next to it.
        Face::Chance(chance) => (palette::small_digits(chance, cell.x), palette::heat(chance)),
    };

    let mut gap = vec![' '; columns - text.chars().count()];
    if let Some(last) = gap.last_mut() {
        if cell == session.cursor {
            *last = '[';
        } else if is_in_proof {
            *last = palette::PROOF_MARK;
        }
    }
    let follows_cursor = cell == Cell { x: session.cursor.x + 1, ..session.cursor };
    if follows_cursor && let Some(first) = gap.first_mut() {
        *first = ']';
    }

    let style = match colours {
        // Chances may fill the gaps where the cursor's brackets go, so invert the cursor's cell.
        _ if cell == session.cursor && session.chances().is_some() => Style::new().invert().bold(),
        Some(depth) => palette::for_terminal(style, depth),
        // The cursor's bracket may have replaced the proof's mark, so underline the clue too.
        None if is_in_proof => Style::new().bold().underline(),
        None => Style::new().effects(style.get_effects()),
    };
    format!("{}{style}{text}{style:#}", String::from_iter(gap))
}

fn face(session: &Session, cell: Cell) -> Face {
    let game = session.attempt.game();
    let tile = game.position().tile(cell).expect("the viewport is within the board");
    match (tile, game.state()) {
        (Tile::Clue(0), _) => Face::Symbol('·', palette::colour(b'0')),
        (Tile::Clue(_), _) => coloured(tile.symbol()),
        (_, State::Won) => coloured('F'),
        (_, State::Lost(exploded)) if cell == exploded => Face::Symbol('@', palette::colour(b'*')),
        (_, State::Lost(_)) => face_after_loss(session, cell, tile),
        (_, State::Playing) => face_in_play(session, cell, tile),
    }
}

/// The face of a cell that is not open, while the game goes on.
fn face_in_play(session: &Session, cell: Cell, tile: Tile) -> Face {
    let chance = session.chances().and_then(|solution| solution.chance(cell));
    let is_interior = session.chances().is_some_and(|solution| solution.is_interior(cell));
    let proof = session.lesson().and_then(Lesson::proof);
    let is_mine_in_proof = proof.is_some_and(|proof| proof.mines().any(|mine| mine == cell));
    match (tile, chance) {
        (_, Some(0.0)) => coloured('S'),
        (Tile::Flag, None | Some(1.0)) => coloured('F'),
        (_, Some(1.0)) => coloured('M'),
        _ if is_mine_in_proof => coloured('M'),
        (Tile::Flag, Some(_)) if is_interior => Face::Symbol('F', palette::DIM),
        (_, Some(_)) if is_interior => Face::Symbol('■', palette::DIM),
        (_, Some(chance)) => Face::Chance(chance),
        (_, None) => Face::Symbol('■', Style::new()),
    }
}

/// The face of a cell that is not open and did not explode, once the game is lost.
fn face_after_loss(session: &Session, cell: Cell, tile: Tile) -> Face {
    let is_mine = session.attempt.game().dealt_field().is_some_and(|field| field.is_mine(cell));
    let was_safe = session.solution().is_some_and(|solution| solution.chance(cell) == Some(0.0));
    match (tile, is_mine) {
        (Tile::Flag, true) => coloured('F'),
        (Tile::Flag, false) => coloured('X'),
        (_, true) => Face::Symbol('*', palette::colour(b'F')),
        (_, false) if was_safe => coloured('S'),
        (_, false) => Face::Symbol('■', Style::new()),
    }
}

/// An ASCII `symbol` in its usual colour.
fn coloured(symbol: char) -> Face {
    Face::Symbol(symbol, palette::colour(symbol as u8))
}
