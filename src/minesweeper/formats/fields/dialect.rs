//! Everything about how an input is written that is needed to read its rows.

use super::symbols::Symbols;
use crate::minesweeper::formats::Format;
use crate::minesweeper::formats::legend::Legend;

/// A format as one input uses it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Dialect {
    /// The format of the rows, which is never JSON or a game ID.
    pub(crate) format: Format,
    pub(crate) symbols: Symbols,
    /// The caller's legend, which may make a cell of what is otherwise a separator.
    pub(super) given: Legend,
    /// Saved from a spreadsheet: every delimiter separates, and a blank cell is empty.
    pub(super) is_sheet: bool,
    /// A blank line follows every row, so blank lines do not end a field.
    pub(super) is_double_spaced: bool,
}

impl Dialect {
    /// Whether a space is a cell, at the ends of a row too.
    pub(crate) fn has_blank_cells(&self) -> bool {
        self.format == Format::Garden || self.format != Format::Spaced && self.given.has(' ')
    }

    /// Whether `character` may stand between the cells of a spaced row.
    pub(crate) fn is_separator(&self, character: char) -> bool {
        self.given.is_separator(character)
    }

    /// Whether `line` is a blank line rather than a row.
    pub(super) fn is_blank(&self, line: &str) -> bool {
        if self.has_blank_cells() {
            line.is_empty()
        } else if self.is_sheet {
            line.trim_ascii().is_empty() && !line.contains('\t')
        } else {
            // A spreadsheet saves an empty row as its delimiters.
            line.chars()
                .all(|character| character.is_ascii_whitespace() || self.is_separator(character))
        }
    }
}
