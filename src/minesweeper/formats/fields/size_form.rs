//! Telling whether a size stands before the rows of a field, and in which form.
//!
//! That is plain, except where the field itself is drawn in digits. There a line that is a valid
//! row, as wide as the rows below and spaced as they are, stays a row:
//!
//! ```text
//! a size     a row     a size, since the rows are wider
//! 2          10        10
//! 10         01        0100000000
//! 01                   …
//! ```

use crate::minesweeper::formats::legend::{Legend, Role};
use crate::minesweeper::formats::size_line::numbers;

/// The lines that decide: two for the size at most, and a row.
pub(super) const DECIDING_LINES: usize = 3;

/// A side of more digits than this is past the limit on a row, so it is likelier a row itself.
const MAX_SIDE_DIGITS: usize = 8;

/// How the size before each field is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SizeForm {
    /// `N`
    Square,
    /// `ROWS COLS`
    OneLine,
    /// `ROWS`, and `COLS` on the next line.
    TwoLines,
}

impl SizeForm {
    /// The form of the size that these trimmed `lines` start with, if they do.
    pub(super) fn of(lines: &[String], given: Legend) -> Option<Self> {
        let (first, second, last) = (lines.first()?, lines.get(1), lines.last()?);
        let is_side = |line: &String| numbers(line).len() == 1 && !is_row(line, last, given);
        // A `1` may be a row, but not of a larger square.
        let is_second_side =
            |line: &String| is_side(line) || line == "1" && first != "1" && is_side(first);
        match numbers(first)[..] {
            [_, _] if !is_row(first, second.unwrap_or(first), given) => Some(Self::OneLine),
            [side] if !side.starts_with('0') && second.is_some_and(is_second_side) => {
                Some(Self::TwoLines)
            }
            _ => is_side(first).then_some(Self::Square),
        }
    }

    pub(super) fn lines(self) -> usize {
        if self == Self::TwoLines { 2 } else { 1 }
    }

    /// Whether a trimmed `line` has as many numbers as a line of this form.
    pub(super) fn matches(self, line: &str) -> bool {
        numbers(line).len() == if self == Self::OneLine { 2 } else { 1 }
    }
}

/// Whether these `lines`, which are a whole input that is read as rows, also fit as the size 1 and
/// a field of one cell. No larger field can be read in both ways.
pub(super) fn also_fit_as_size(lines: &[String]) -> bool {
    lines
        .split_last()
        .is_some_and(|(_, sides)| !sides.is_empty() && sides.iter().all(|side| side == "1"))
}

/// Whether a `line` of numbers is a valid row, and either like the row `below` or unlike any size.
fn is_row(line: &str, below: &str, given: Legend) -> bool {
    let is_separator = |character| given.is_separator(character);
    let is_valid = |line: &str| {
        line.chars().all(|symbol| match symbol {
            _ if given.has(symbol) || is_separator(symbol) => true,
            '0' => given.symbol(Role::Empty).is_none(),
            '1' => given.symbol(Role::Mine).is_none(),
            _ => false,
        })
    };
    let width = |line: &str| line.matches(|symbol| !is_separator(symbol)).count();
    let is_spaced = |line: &str| line.contains(is_separator);
    let is_like_below =
        is_valid(below) && width(line) == width(below) && is_spaced(line) == is_spaced(below);
    let is_unlike_a_size =
        line.starts_with('0') || line.len() > MAX_SIDE_DIGITS && !is_spaced(line);
    is_valid(line) && (is_like_below || is_unlike_a_size)
}
