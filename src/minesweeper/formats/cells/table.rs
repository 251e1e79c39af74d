//! Boards as rectangles of symbols that have no meaning yet.

use std::rc::Rc;
use std::slice::ChunksExact;

use crate::util::grid::Size;

/// A table keeps at most this many different symbols. Any further ones share the index of the last.
const MAX_SYMBOLS: usize = 64;

/// In [`Symbols::of_byte`], a byte that is not a symbol.
const UNSEEN: u8 = u8::MAX;

/// The boards of one block. Each cell is the index of its symbol, so that a legend can be tested
/// against the few symbols and not against every cell.
#[derive(Clone)]
pub struct Table {
    symbols: Symbols,
    /// The cells of all boards, in reading order.
    cells: Vec<u8>,
    boards: Vec<Extent>,
}

/// Where one board is in a table, and what stands above it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Extent {
    pub size: Size,
    /// The number of mines that its size line gives.
    pub mines: Option<u64>,
    /// The number of the line on which it starts.
    pub line: u64,
    /// The numbers of cells and of rows that come before it in the table.
    pub first_cell: usize,
    pub first_row: usize,
    /// Whether nothing but a blank line separates it from the board above.
    pub follows_blank_line: bool,
    /// Whether its size line has the sides in the other order.
    pub is_transposed: bool,
}

/// The different symbols of a table, in the order in which they first occur. An empty cell of a
/// spreadsheet is the empty string.
#[derive(Clone)]
pub struct Symbols {
    /// A table shares these with the cutter that made it.
    texts: Rc<Vec<String>>,
    /// The index of each symbol that is one byte long.
    of_byte: [u8; 256],
}

impl Table {
    pub fn new(symbols: Symbols, cells: Vec<u8>, boards: Vec<Extent>) -> Self {
        debug_assert_eq!(boards.iter().map(|board| board.size.area()).sum::<usize>(), cells.len());
        Self { symbols, cells, boards }
    }

    /// A table of one board.
    pub fn single(symbols: Symbols, cells: Vec<u8>, size: Size) -> Self {
        Self::new(symbols, cells, vec![Extent { size, ..Extent::default() }])
    }

    pub fn symbols(&self) -> &[String] {
        self.symbols.texts()
    }

    pub fn boards(&self) -> &[Extent] {
        &self.boards
    }

    /// The cells of all boards.
    pub fn all_cells(&self) -> &[u8] {
        &self.cells
    }

    /// The cells of one of its boards.
    pub fn cells(&self, board: &Extent) -> &[u8] {
        &self.cells[board.first_cell..][..board.size.area()]
    }

    /// The rows of one of its boards.
    pub fn rows(&self, board: &Extent) -> ChunksExact<'_, u8> {
        self.cells(board).chunks_exact(board.size.width.max(1))
    }
}

impl Default for Symbols {
    fn default() -> Self {
        Self { texts: Rc::default(), of_byte: [UNSEEN; 256] }
    }
}

impl Symbols {
    pub fn texts(&self) -> &[String] {
        &self.texts
    }

    /// The index of the symbol in `cell`, which is added if it is new.
    #[inline]
    pub fn index(&mut self, cell: &str) -> u8 {
        match cell.as_bytes() {
            &[byte] if self.of_byte[usize::from(byte)] != UNSEEN => self.of_byte[usize::from(byte)],
            // `solve --probabilities` writes a chance in place of `H`.
            [b'0'..=b'9' | b'<' | b'>', .., b'%'] => self.index("H"),
            _ => self.find_or_add(cell),
        }
    }

    /// Like `index`, for a cell that is one ASCII character.
    #[inline]
    pub fn index_ascii(&mut self, cell: u8) -> u8 {
        match self.of_byte[usize::from(cell)] {
            UNSEEN => self.find_or_add(char::from(cell).encode_utf8(&mut [0; 4])),
            index => index,
        }
    }

    /// Appends the index of each of the `bytes` to `cells`, if all of them are symbols already.
    #[inline]
    pub fn index_bytes(&self, bytes: impl Iterator<Item = u8>, cells: &mut Vec<u8>) -> bool {
        let start = cells.len();
        cells.extend(bytes.map(|byte| self.of_byte[usize::from(byte)]));
        keep_if_all_seen(cells, start)
    }

    /// Whether the empty cell of a spreadsheet is one of the symbols.
    pub fn has_empty_cell(&self) -> bool {
        self.texts.iter().any(String::is_empty)
    }

    /// Appends the index of each cell of `row` to `cells`, if all of them are symbols already, and are
    /// empty or one byte long.
    pub fn index_delimited(&self, row: &[u8], delimiter: u8, cells: &mut Vec<u8>) -> bool {
        let Some(empty) = self.texts.iter().position(String::is_empty) else { return false };
        let pairs = row.iter().zip(row.get(1..).unwrap_or_default());
        let is_long_cell = |(&left, &right): (&u8, &u8)| (left != delimiter) & (right != delimiter);
        if pairs.fold(false, |any, pair| any | is_long_cell(pair)) {
            return false;
        }
        // A delimiter starts an empty cell, and any other byte fills that cell.
        let mut of_byte = self.of_byte;
        of_byte[usize::from(delimiter)] = empty as u8;
        let start = cells.len();
        cells.resize(start + row.len() + 1, empty as u8);
        let appended = &mut cells[start..];
        // Empty cells come at random, so a branch on them would often be mispredicted.
        let mut column = 0;
        for &byte in row {
            column += usize::from(byte == delimiter);
            appended[column] = of_byte[usize::from(byte)];
        }
        cells.truncate(start + column + 1);
        keep_if_all_seen(cells, start)
    }

    fn find_or_add(&mut self, symbol: &str) -> u8 {
        // Symbols are so short that comparing their bytes here is quicker than `==`, which calls a
        // function.
        let is_same = |text: &String| text.len() == symbol.len() && text.bytes().eq(symbol.bytes());
        if let Some(index) = self.texts.iter().position(is_same) {
            return index as u8;
        }
        if self.texts.len() < MAX_SYMBOLS {
            Rc::make_mut(&mut self.texts).push(symbol.to_owned());
        }
        let index = (self.texts.len() - 1) as u8;
        if let &[byte] = symbol.as_bytes() {
            self.of_byte[usize::from(byte)] = index;
        }
        index
    }
}

/// Whether none of the `cells` from `start` on is [`UNSEEN`]. If one is, they are all taken off.
#[inline]
fn keep_if_all_seen(cells: &mut Vec<u8>, start: usize) -> bool {
    // `UNSEEN` is the largest byte, so it is the maximum if it occurs at all.
    let are_all_seen = cells[start..].iter().fold(0, |largest, &cell| cell.max(largest)) != UNSEEN;
    if !are_all_seen {
        cells.truncate(start);
    }
    are_all_seen
}
