//! What receives fields as they are read.

use std::io::Read;

use super::dialect::Dialect;
use crate::error::Result;
use crate::minesweeper::formats::Format;
use crate::util::grid::{Cell, Size};
use crate::util::text::{Lines, Text};

/// The text of an input with fields.
pub(super) type Input<'a> = Text<'a, &'a mut dyn Read>;

/// What is known of a field before its rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldInfo {
    /// Its place among the fields of its input, counted from 1.
    pub number: u64,
    /// How it was written.
    pub format: Format,
    /// The first click, if it came as a game ID that has one.
    pub start: Option<Cell>,
    /// In JSON, whether a row is an array of cells and not a string.
    pub(crate) has_cell_arrays: bool,
}

impl FieldInfo {
    pub(crate) fn new(number: u64, format: Format) -> Self {
        Self { number, format, start: None, has_cell_arrays: false }
    }
}

/// Receives each field: `begin`, then its rows, then `end`.
///
/// The two `take` methods are optional fast paths. A visitor that has a quicker way than reading
/// cell by cell may take lines from the input itself, and leaves the first one that it is not sure
/// of.
pub(crate) trait Visitor {
    fn begin(&mut self, info: FieldInfo) -> Result<()>;

    /// The next row, with true for a mine.
    fn row(&mut self, mines: &[bool], dialect: &Dialect) -> Result<()>;

    fn end(&mut self, size: Size, dialect: &Dialect) -> Result<()>;

    /// The whole input was these blanks and line endings, and so had no field.
    fn blanks(&mut self, _text: &[u8]) -> Result<()> {
        Ok(())
    }

    /// Takes at most `max_rows` further rows of this `width`, and says how many.
    fn take_rows(
        &mut self,
        _lines: &mut Lines<impl Read>,
        _dialect: &Dialect,
        _width: usize,
        _max_rows: usize,
    ) -> Result<usize> {
        Ok(0)
    }

    /// Takes further whole fields of this `width` with their `ROWS COLS`, and says how many. The
    /// first of them is `next`.
    fn take_fields(
        &mut self,
        _lines: &mut Lines<impl Read>,
        _dialect: &Dialect,
        _width: usize,
        _next: FieldInfo,
    ) -> Result<u64> {
        Ok(0)
    }
}
