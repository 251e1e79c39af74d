//! How the reader hands over the rows of a field: as *marks*, one byte for each byte of the answer,
//! line feeds and spaces included. They are made so that clues can be added up in vectors.
//!
//! ```text
//!           high 4 bits: the index of     low 4 bits:
//!           its symbol, if it is no clue  the mines in it
//! EMPTY     0                             0
//! a mine    9 to 13                       1
//! END       15, a line feed               0
//! ```

use crate::minesweeper::formats::Format;
use crate::minesweeper::formats::legend::Role;

/// The indices 0 to 8 are the clues. The symbols for mines, the space and the line feed follow.
pub const FIRST_MINE_INDEX: u8 = 9;
pub const SPACE_INDEX: u8 = 14;
pub const END_INDEX: u8 = 15;

/// The most different mine symbols that an answer keeps. Any further ones are written as the first.
const MINE_SYMBOLS: usize = (SPACE_INDEX - FIRST_MINE_INDEX) as usize;

/// The bits of a mark that count mines, and the number of those bits.
pub const COUNT_MASK: u8 = 0x0F;
pub const COUNT_BITS: u32 = 4;

/// The mark of an empty cell, and of the space between two cells.
pub const EMPTY: u8 = 0;
/// The mark of a mine that has the first of the mine symbols.
pub const MINE: u8 = mine_mark(0);
/// The mark of the end of a row.
pub const END: u8 = END_INDEX << COUNT_BITS;

/// The bytes in a vector. Loops work in whole vectors, so they run past the end of their data.
pub const LANES: usize = 64;

/// The spare bytes that a buffer of marks needs after its rows, since loops run past the end.
const SLACK: usize = 2 * LANES;

/// Rows are handed over this many bytes at a time, which stays in the first-level cache.
pub const BATCH_BYTES: usize = 8 << 10;

/// The bytes that a buffer needs for a batch of rows of `stride` marks each.
pub fn buffer_length(stride: usize) -> usize {
    BATCH_BYTES.max(stride) + SLACK
}

/// How many rows of `stride` marks there are in a batch.
pub fn batch_rows(stride: usize) -> usize {
    (BATCH_BYTES / stride).max(1)
}

/// Turns the cells of a table into marks.
pub struct Marker {
    /// `Packed`, `Spaced` or `Garden`.
    row_format: Format,
    mark_of_symbol: [u8; 256],
    mine_symbols: Vec<String>,
}

impl Marker {
    pub fn new(symbols: &[String], roles: &[Role], row_format: Format) -> Self {
        let mut marker = Self { row_format, mark_of_symbol: [EMPTY; 256], mine_symbols: vec![] };
        for (index, symbol) in
            symbols.iter().enumerate().filter(|&(index, _)| roles[index] == Role::Mine)
        {
            if marker.mine_symbols.len() == MINE_SYMBOLS {
                marker.mark_of_symbol[index] = MINE;
                continue;
            }
            marker.mark_of_symbol[index] = mine_mark(marker.mine_symbols.len() as u8);
            let symbol = if is_told_from_clues(symbol, row_format) { symbol } else { "*" };
            marker.mine_symbols.push(symbol.to_owned());
        }
        marker
    }

    pub fn row_format(&self) -> Format {
        self.row_format
    }

    /// What to write for each mine, in the order of their marks.
    pub fn mine_symbols(&self) -> &[String] {
        &self.mine_symbols
    }

    pub fn is_mine(&self, symbol: u8) -> bool {
        self.mark_of_symbol[usize::from(symbol)] != EMPTY
    }

    /// Writes the marks of a `row` of symbols at the start of `marks`.
    pub fn mark_row(&self, row: &[u8], marks: &mut [u8]) {
        let marks = &mut marks[..self.row_format.stride(row.len())];
        let row_marks = row.iter().map(|&symbol| self.mark_of_symbol[usize::from(symbol)]);
        if self.row_format == Format::Spaced {
            for (pair, mark) in marks.as_chunks_mut().0.iter_mut().zip(row_marks) {
                *pair = [mark, EMPTY];
            }
        } else {
            for (place, mark) in marks.iter_mut().zip(row_marks) {
                *place = mark;
            }
        }
        marks[marks.len() - 1] = END;
    }
}

const fn mine_mark(symbol: u8) -> u8 {
    (FIRST_MINE_INDEX + symbol) << COUNT_BITS | 1
}

/// Whether `symbol` can stand for a mine in an answer without being mistaken for a clue or for
/// several cells.
fn is_told_from_clues(symbol: &str, row_format: Format) -> bool {
    match symbol.parse() {
        Ok(character) => !matches!(character, ' ' | '0'..='8'),
        Err(_) => row_format == Format::Spaced && !symbol.is_empty() && !symbol.contains(' '),
    }
}
