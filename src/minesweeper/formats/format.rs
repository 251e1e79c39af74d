//! The layouts that minefields are written in.

use std::fmt;

/// A way to write a minefield. Mind that `*` is empty in the first and a mine in the others.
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
}

impl Format {
    /// The bytes from one cell to the next, as we write it.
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
            Self::Packed | Self::Uva => (b'*', b'.'),
            Self::Garden => (b'*', b' '),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Spaced => "spaced",
            Self::Packed => "packed",
            Self::Garden => "garden",
            Self::Uva => "uva",
        })
    }
}
