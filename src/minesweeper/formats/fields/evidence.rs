//! What the rows of a sample show, and the dialect that follows from it.

use super::dialect::Dialect;
use super::symbols::{Symbols, is_plain, standard_case};
use crate::minesweeper::formats::Format;
use crate::minesweeper::formats::known_legends::PLAIN_EMPTIES;
use crate::minesweeper::formats::legend::{EMOJI_SELECTOR, Legend, Role};
use crate::util::grid::Size;

/// A valid field has at most three different symbols. A few more are kept, in case the first are
/// faults, and then counting stops.
const MAX_SYMBOLS: usize = 16;

/// What the lines so far show. A row here is a line that is not blank.
#[derive(Default)]
pub(super) struct Evidence {
    pub(super) given: Legend,
    /// The different symbols, in the order in which they came.
    pub(super) seen: Vec<char>,
    /// The ASCII characters that have come, as bits. Looking here is what makes a long row quick.
    seen_ascii: u128,
    pub(super) rows: u64,
    /// The bytes of the first row, and whether separators stand between its cells.
    pub(super) first_length: usize,
    pub(super) starts_spaced: bool,
    pub(super) has_adjacent_rows: bool,
    is_after_row: bool,
    /// Some cell between delimiters has several characters, which a spreadsheet's would not.
    has_long_cell: bool,
    // The rest tells `* * *` from a garden, in a field that has no other symbol.
    /// In some row, symbols and blanks do not simply take turns.
    pub(super) has_uneven_gaps: bool,
    pub(super) has_uneven_lengths: bool,
    /// Some line has a blank at an end that a garden would need.
    pub(super) has_edge_blanks: bool,
    has_line_of_blanks: bool,
}

impl Evidence {
    pub(super) fn new(given: Legend) -> Self {
        Self { given, ..Self::default() }
    }

    pub(super) fn add_line(&mut self, line: &str) {
        let row = line.trim_ascii();
        if row.is_empty() {
            // Blanks after the last row count only if they are as long as a row.
            self.has_line_of_blanks |= !line.is_empty();
            self.has_edge_blanks |= line.len() == self.first_length && self.rows > 0;
            self.is_after_row = false;
            return;
        }
        if self.rows == 0 {
            let cells = row.trim_end_matches(|character| self.given.is_delimiter(character));
            self.starts_spaced =
                cells.is_empty() || cells.contains(|character| self.given.is_separator(character));
            self.first_length = row.len();
        }
        self.rows += 1;
        self.has_adjacent_rows |= std::mem::replace(&mut self.is_after_row, true);
        self.has_edge_blanks |= self.has_line_of_blanks || row.len() < line.len();
        self.add_symbols(line);
        if self.may_be_sheet() {
            let mut cells = line.split(|character| self.given.is_delimiter(character));
            self.has_long_cell |=
                cells.any(|cell| cell.trim_matches([' ', '"']).chars().nth(1).is_some());
        }
        if self.has_only_stars() || self.seen.len() == 1 {
            let alternates = |(index, character): (usize, char)| {
                character.is_ascii_whitespace() == (index % 2 == 1)
            };
            self.has_uneven_gaps |= !row.chars().enumerate().all(alternates);
            self.has_uneven_lengths |= row.len() != self.first_length;
        }
    }

    /// The dialect of the rows, in the `chosen` format if there is one.
    pub(super) fn dialect(&self, chosen: Option<Format>) -> Dialect {
        let format = chosen.unwrap_or_else(|| self.format());
        let is_sheet = format == Format::Spaced && self.is_sheet();
        Dialect {
            format,
            symbols: Symbols::infer(&self.seen, format, self.given),
            given: self.given,
            is_sheet,
            // In a sheet with tabs, a blank line may be a row with no mine.
            is_double_spaced: self.rows > 1
                && !self.has_adjacent_rows
                && !(is_sheet && self.has('\t')),
        }
    }

    /// Whether the only known symbol is `*`, or the mine that the caller gave. Blanks may then be
    /// the empty cells.
    pub(super) fn has_only_stars(&self) -> bool {
        let star = self.given.symbol(Role::Mine).map_or('*', standard_case);
        let is_other = |&symbol: &char| symbol != star && is_plain(symbol);
        self.given.symbol(Role::Empty).is_none()
            && (self.seen.is_empty() || self.seen.contains(&star))
            && !self.seen.iter().any(is_other)
            && !self.has_delimiter(&[',', ';'])
            && (star == '*' || self.seen.len() <= 1)
    }

    /// Whether rows like `* * *` are spaced or a garden, if one of the two gives them this `size`.
    pub(super) fn format_of_stars(&self, size: Size) -> Option<Format> {
        if !self.has_only_stars() || self.has_uneven_gaps || self.rows != size.height as u64 {
            None
        } else if size.width == self.first_length {
            Some(Format::Garden)
        } else {
            (size.width == self.first_length.div_ceil(2)).then_some(Format::Spaced)
        }
    }

    /// Whether this ASCII character has come.
    pub(super) fn has(&self, character: char) -> bool {
        self.seen_ascii >> u32::from(character) & 1 == 1
    }

    fn format(&self) -> Format {
        // A garden has no tabs, so those at the ends of a row can only be spacing.
        let looks_like_garden =
            self.rows == 0 || self.has_uneven_gaps || self.has_edge_blanks && !self.has('\t');
        match self.given.role(' ') {
            _ if self.is_sheet() => Format::Spaced,
            Some(Role::Empty) => Format::Garden,
            Some(_) => Format::Packed,
            None if self.has_only_stars() && (looks_like_garden || self.given.has('*')) => {
                Format::Garden
            }
            None if self.has_only_stars() || self.starts_spaced => Format::Spaced,
            None => Format::Packed,
        }
    }

    /// Unlike tabs, commas and semicolons are never the padding of a packed row.
    pub(super) fn is_sheet_with_commas(&self) -> bool {
        self.is_sheet() && self.has_delimiter(&[',', ';'])
    }

    fn is_sheet(&self) -> bool {
        self.may_be_sheet() && self.has_delimiter(&[',', ';', '\t']) && !self.has_long_cell
    }

    /// Whether only mines are marked. `*` and `#` do not count as marks, since `#,#,` is two cells
    /// with a comma after each.
    fn may_be_sheet(&self) -> bool {
        let is_no_mark = |&symbol: &char| match self.given.role(symbol) {
            Some(role) => role == Role::Empty,
            None => matches!(symbol, '0' | '*' | '#') || PLAIN_EMPTIES.contains(&symbol),
        };
        self.given.role(' ') == Some(Role::Empty) || !self.seen.iter().any(is_no_mark)
    }

    fn has_delimiter(&self, delimiters: &[char]) -> bool {
        delimiters
            .iter()
            .any(|&delimiter| self.has(delimiter) && self.given.is_delimiter(delimiter))
    }

    fn add_symbols(&mut self, line: &str) {
        for character in line.chars() {
            if character.is_ascii() {
                if self.has(character) {
                    continue;
                }
                self.seen_ascii |= 1 << u32::from(character);
            }
            let is_punctuation = matches!(character, ' ' | '"' | EMOJI_SELECTOR)
                || self.given.is_separator(character);
            let symbol = standard_case(character);
            if !is_punctuation && self.seen.len() < MAX_SYMBOLS && !self.seen.contains(&symbol) {
                self.seen.push(symbol);
            }
        }
    }
}
