//! The formats that minefields are written in, and what a caller may tell the reader.

use std::fmt;

use crate::{Size, minesweeper::formats::legend::Legend};

/// A way to write a minefield. Mind that `*` is empty in the first and a mine in the others.
///
/// The symbols below are those that are written. Others are read too: see [`Legend`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `x * *`: `x` is a mine and `*` is empty, with blanks, commas or semicolons between cells.
    Spaced,
    /// `*..`: no separators; `x` among `*` or `.`, or else `*` or `#` among `.`.
    Packed,
    /// Exercism's: `*` is a mine, and every space is an empty cell.
    Garden,
    /// UVa 10189: `ROWS COLS` before each packed field, and `0 0` at the end.
    Uva,
    /// `["*..","..*"]`: an array of rows, each a string or an array of cells.
    Json,
    /// `3x3:1,0,u840`: a game ID of Simon Tatham's Mines, which may hold a first click.
    Tatham,
}

/// What the caller knows of how a board is written. Whatever is left open, the text must settle.
///
/// In its place, a reader also takes `None` or `Some(format)`.
#[derive(Debug, Clone, Default)]
pub struct ReadOptions {
    /// The one format that is allowed.
    pub format: Option<Format>,
    /// What the symbols mean.
    pub legend: Legend,
}

impl Format {
    /// Whether several fields of this `size`, written one after another, read back as several. In a
    /// garden a blank line is no separator, and fields of one row look like one double-spaced field.
    pub fn keeps_fields_apart(self, size: Size) -> bool {
        self != Self::Garden && (size.height > 1 || !matches!(self, Self::Spaced | Self::Packed))
    }

    /// The bytes in a row of `width` cells as we write it, with its line ending.
    pub(crate) fn stride(self, width: usize) -> usize {
        if self == Self::Spaced { 2 * width } else { width + 1 }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl From<Option<Format>> for ReadOptions {
    fn from(format: Option<Format>) -> Self {
        Self { format, ..Self::default() }
    }
}
