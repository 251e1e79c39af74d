//! Everything about how an input is written that is needed to read its rows.

use crate::minesweeper::Format;

/// What separates cells in a spreadsheet's row.
pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];

#[derive(Debug, Clone, Copy)]
pub(super) struct Layout {
    pub(super) format: Format,
    pub(super) symbols: Symbols,
    /// Saved from a spreadsheet: every delimiter separates, and a blank cell is empty.
    pub(super) is_sheet: bool,
    /// A blank line follows every row, so blank lines do not end a field.
    pub(super) is_double_spaced: bool,
    /// Packed, but all `*` so far, which may be mines or empty.
    pub(super) is_all_stars: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Symbols {
    /// In lower case. `None` until one is seen, in a field that starts with nothing but `.`.
    pub(super) mine: Option<u8>,
    /// The same one twice, unless `*` and `.` may both stand among `x`.
    pub(super) empty: [u8; 2],
}

impl Symbols {
    pub(super) fn new(mine: u8, empty: u8) -> Self {
        Self { mine: Some(mine), empty: [empty; 2] }
    }

    /// Whether `symbol` is a mine, or `None` if it is no cell at all.
    #[inline]
    pub(super) fn is_mine(&mut self, symbol: u8) -> Option<bool> {
        let symbol = symbol.to_ascii_lowercase();
        if self.empty.contains(&symbol) {
            return Some(false);
        }
        if self.mine.is_none() && matches!(symbol, b'x' | b'*' | b'#') {
            self.mine = Some(symbol);
        }
        (self.mine == Some(symbol)).then_some(true)
    }

    /// The mine's symbol. While none has been seen, any will do.
    pub(super) fn mine(self) -> u8 {
        self.mine.unwrap_or(self.empty[0])
    }
}

impl Layout {
    /// Whether `line` is a blank line rather than a row.
    pub(super) fn is_blank(&self, line: &str) -> bool {
        match self.format {
            Format::Garden => line.is_empty(),
            _ if self.is_sheet => line.trim_ascii().is_empty() && !line.contains('\t'),
            // A spreadsheet saves an empty row as its delimiters.
            _ => line.bytes().all(|byte| byte.is_ascii_whitespace() || matches!(byte, b',' | b';')),
        }
    }

    /// What a cell may be, for an error.
    pub(super) fn expected(&self) -> String {
        let empty = match self.symbols.empty[0] {
            _ if self.is_sheet => "a blank cell".to_owned(),
            b' ' => "a space".to_owned(),
            symbol => format!("`{}`", char::from(symbol)),
        };
        let mine = char::from(self.symbols.mine.unwrap_or(b'*'));
        format!(
            "`{mine}` for a mine or {empty}, as the layout is taken to be {}; see --format",
            self.format
        )
    }
}
