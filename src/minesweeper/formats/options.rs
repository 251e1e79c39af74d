//! The formats that minefields are written in, and what a caller may tell the reader.

use std::fmt;
use std::str::FromStr;

use super::legend::Legend;
use crate::error::ParseError;
use crate::util::grid::Size;
use crate::util::text::Line;

/// A way to write a minefield. Mind that `*` is empty in the first and a mine in the others.
///
/// The symbols below are those that are written. Others are read too: see [`Legend`]. A format
/// prints as its name in lower case, and parses from that.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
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
/// In its place, a reader also takes `None`, a [`Format`] or a [`Legend`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct ReadOptions {
    /// The one format that is allowed.
    pub format: Option<Format>,
    /// What the symbols mean.
    pub legend: Legend,
}

impl Format {
    const ALL: [Self; 6] =
        [Self::Spaced, Self::Packed, Self::Garden, Self::Uva, Self::Json, Self::Tatham];

    fn name(self) -> &'static str {
        match self {
            Self::Spaced => "spaced",
            Self::Packed => "packed",
            Self::Garden => "garden",
            Self::Uva => "uva",
            Self::Json => "json",
            Self::Tatham => "tatham",
        }
    }

    /// Whether several fields of this `size`, written one after another, read back as several. In a
    /// garden they do not, since a blank line does not separate gardens. Nor do spaced or packed
    /// fields of one row, which look like one double-spaced field.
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
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is_named = |format: &Self| format.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Line::alone(text).expected(text, &format!("one of {names}"))
        })
    }
}

impl From<Format> for ReadOptions {
    fn from(format: Format) -> Self {
        Some(format).into()
    }
}

impl From<Legend> for ReadOptions {
    fn from(legend: Legend) -> Self {
        Self { format: None, legend }
    }
}

impl From<Option<Format>> for ReadOptions {
    fn from(format: Option<Format>) -> Self {
        Self { format, ..Self::default() }
    }
}
