//! The formats that minefields are written in.

use std::fmt;

use crate::error::Remedy;
use crate::util::grid::Size;

/// A way to write a minefield. Mind that `*` is empty in the first and a mine in the others.
///
/// The symbols below are those that are written. Others are read too: see
/// [`Legend`](super::Legend).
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
    /// `3x2:1,0,u84`: a game ID of Simon Tatham's Mines, which may hold a first click.
    Tatham,
}

impl Format {
    /// Whether several fields of this `size`, written one after another, read back as several. In a
    /// garden a blank line is no separator, and fields of one row look like one double-spaced
    /// field.
    pub fn keeps_fields_apart(self, size: Size) -> bool {
        match self {
            Self::Spaced | Self::Packed => size.height > 1,
            Self::Garden => false,
            Self::Uva | Self::Json | Self::Tatham => true,
        }
    }

    /// The bytes from one cell of a row to the next, as we write it.
    pub(crate) fn step(self) -> usize {
        if self == Self::Spaced { 2 } else { 1 }
    }

    /// The bytes in a row of `width` cells, with its line ending.
    pub(crate) fn stride(self, width: usize) -> usize {
        if self == Self::Spaced { 2 * width } else { width + 1 }
    }

    /// The symbols for a mine and for an empty cell, as we write them.
    pub(crate) fn symbols(self) -> (u8, u8) {
        match self {
            Self::Spaced => (b'x', b'*'),
            Self::Garden => (b'*', b' '),
            Self::Packed | Self::Uva | Self::Json | Self::Tatham => (b'*', b'.'),
        }
    }

    pub(super) fn as_remedy(self) -> Remedy {
        Remedy::Format(self.to_string())
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Spaced => "spaced",
            Self::Packed => "packed",
            Self::Garden => "garden",
            Self::Uva => "uva",
            Self::Json => "json",
            Self::Tatham => "tatham",
        })
    }
}
