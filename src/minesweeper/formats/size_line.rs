//! The size that may stand before a field or a position, and the errors for rows that do not match
//! it.
//!
//! | written | before |
//! |---|---|
//! | `ROWS COLS`, on one line or on two | a field or a position |
//! | `N`, for a square | a field |
//! | `ROWS COLS MINES` or `WxHxM` | a position |
//!
//! Sources disagree on the order of the sides, so the width of the first row decides it.

use super::legend::DELIMITERS;
use crate::error::ParseError;
use crate::util::grid::Size;
use crate::util::number::{self, Integer};
use crate::util::text::Line;

/// What separates the numbers of `WxHxM`.
const TIMES: [char; 3] = ['x', 'X', '×'];

/// A line with more bytes than this is not tried as a size: three numbers below 2^64 need fewer.
const MAX_SIZE_LINE_BYTES: usize = 100;

/// What a size line says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct SizeLine {
    /// The sides, in the order that is usual for the form.
    pub(super) size: Size,
    pub(super) mines: Option<u64>,
}

impl SizeLine {
    /// Reads `N`, `ROWS COLS` or `ROWS COLS MINES` from the [`numbers`] of all these `lines`.
    pub(super) fn read(lines: &[Line<'_>]) -> Result<Self, ParseError> {
        let mut values = vec![];
        for line in lines {
            for word in numbers(line.trimmed()) {
                values.push(line.parse(word, number::natural)?);
            }
        }
        match values[..] {
            [side] => Ok(Self::new(side, side, None)),
            [height, width] => Ok(Self::new(width, height, None)),
            [height, width, mines] => Ok(Self::new(width, height, Some(mines))),
            _ => Err(lines[0].expected(lines[0].trimmed(), "a size such as `ROWS COLS`")),
        }
    }

    /// Reads `WxHxM`.
    pub(super) fn read_wxhxm(line: Line<'_>) -> Result<Self, ParseError> {
        let text = line.trimmed();
        let values = factors(text).map(|factor| line.parse(factor, number::natural));
        match values.take(4).collect::<Result<Vec<_>, _>>()?[..] {
            [width, height, mines] => Ok(Self::new(width, height, Some(mines))),
            _ => Err(line.expected(text, "`WxHxM`: the width, the height and the mines")),
        }
    }

    fn new(width: u64, height: u64, mines: Option<u64>) -> Self {
        let side = |cells: u64| cells.try_into().unwrap_or(usize::MAX);
        Self { size: Size { width: side(width), height: side(height) }, mines }
    }

    /// The size with its sides in the order that makes it this wide, if one does.
    pub(super) fn with_width(self, width: usize) -> Option<Size> {
        let swapped = Size { width: self.size.height, height: self.size.width };
        [self.size, swapped].into_iter().find(|size| size.width == width)
    }
}

/// The one, two or three numbers that a trimmed line consists of, or else nothing.
pub(super) fn numbers(line: &str) -> Vec<&str> {
    if line.len() > MAX_SIZE_LINE_BYTES || !line.starts_with(|first: char| first.is_ascii_digit()) {
        return vec![];
    }
    // Other spellings, such as `1e3`, count only in a pair: alone, `2**2` and `1.0` may be rows.
    let mut words: Vec<&str> = line.split_ascii_whitespace().collect();
    if words.len() == 2 && words.iter().all(|word| Integer::looks_like_number(word)) {
        return words;
    }
    words = line.split(DELIMITERS).flat_map(str::split_ascii_whitespace).collect();
    let is_digits = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    if words.len() <= 3 && words.iter().all(is_digits) { words } else { vec![] }
}

/// Whether a trimmed line is numbers with `x` between them, as `WxHxM` is.
pub(super) fn is_wxhxm(line: &str) -> bool {
    let is_number = |factor: &str| {
        factor.starts_with(|first: char| first.is_ascii_digit())
            && Integer::looks_like_number(factor)
    };
    line.len() <= MAX_SIZE_LINE_BYTES && line.contains(TIMES) && factors(line).all(is_number)
}

fn factors(line: &str) -> impl Iterator<Item = &str> {
    line.split(TIMES).map(str::trim_ascii)
}

/// The size and the length of a line `ROWS COLS` at the start of `bytes`, if it is written in the
/// plainest way: two numbers from 1 to 999, one space, and a line ending. This is the fast path for
/// inputs with many small fields.
#[inline]
pub(crate) fn short_size(bytes: &[u8]) -> Option<(Size, usize)> {
    let number = |start: usize| {
        let digits = bytes.get(start..start + 3)?.iter().take_while(|byte| byte.is_ascii_digit());
        let (value, end) = digits.fold((0, start), |(value, end), digit| {
            (10 * value + usize::from(digit - b'0'), end + 1)
        });
        (value > 0).then_some((value, end))
    };
    let (height, space) = number(0)?;
    let (width, end) = number(space + 1)?;
    (bytes[space] == b' ').then_some((Size { width, height }, end + line_ending(&bytes[end..])?))
}

/// The length of the line ending that `bytes` starts with.
#[inline]
pub(crate) fn line_ending(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'\r', b'\n', ..] => Some(2),
        [b'\r' | b'\n', ..] => Some(1),
        _ => None,
    }
}

/// Where the width that a row must have comes from.
#[derive(Debug, Clone, Copy)]
pub(super) enum Width {
    /// The rows above have it.
    AsAbove(usize),
    /// A size line gives this size.
    Given(Size),
}

impl Width {
    pub(super) fn cells(self) -> usize {
        match self {
            Self::AsAbove(width) | Self::Given(Size { width, .. }) => width,
        }
    }

    /// The cause of the error on a row that has `found` cells instead.
    pub(super) fn ragged(self, found: usize) -> String {
        let start =
            format!("found a ragged row of {}, expected {}", counted(found, "cell"), self.cells());
        match self {
            Self::AsAbove(_) => format!("{start} as above"),
            Self::Given(Size { width, height }) => {
                let (rows, cells) = (counted(height, "row"), counted(width, "cell"));
                format!("{start}, as the size line gives {rows} of {cells}")
            }
        }
    }
}

/// What is expected where only `found` rows of this `size` have come.
pub(super) fn missing_row(found: usize, size: Size) -> String {
    format!("row {} of the {} that the size line gives", found + 1, size.height)
}

/// What is expected where all rows of this `size` have come.
pub(super) fn no_further_row(size: Size) -> String {
    format!("no more than the {} that the size line gives", counted(size.height, "row"))
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lines_of_up_to_three_numbers_may_be_sizes() {
        assert_eq!(numbers("16  30\t99"), ["16", "30", "99"]);
        assert_eq!(numbers("3,4,,"), ["3", "4"]);
        assert_eq!(numbers("1e3 1,000"), ["1e3", "1,000"]);
        for row in ["0 1 0 0", "2**2", "1.0", "1 ?", "-1 2"] {
            assert!(numbers(row).is_empty(), "{row}");
        }
        assert!(is_wxhxm("30 x 16 × 99") && !is_wxhxm("1x..") && !is_wxhxm("1xx1"));
    }

    #[test]
    fn the_first_row_decides_the_order_of_the_sides() {
        let size_line = SizeLine::read(&[Line::alone("3"), Line::alone("4")]).unwrap();
        assert_eq!(size_line.with_width(4), Some(Size { width: 4, height: 3 }));
        assert_eq!(size_line.with_width(3), Some(Size { width: 3, height: 4 }));
        assert_eq!(size_line.with_width(5), None);
    }
}
