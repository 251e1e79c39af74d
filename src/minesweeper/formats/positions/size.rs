//! Telling a position's size line from its first row. `3 3 1` may be either.
//!
//! A line that is not a valid row as wide as the next is a size line. One that is such a row stays
//! a row, unless it fits as a size and is spaced unlike the row below:
//!
//! ```text
//! a size     a row, spaced as the others     a row, since neither 1 nor 2 is the width
//! 3 3 1      3 3 1                           1 2 1
//! 01.        ? ? ?                           ???
//! 01.        F F ?
//! 01.        ? ? ?
//! ```

use std::io::Read;
use std::ops::RangeInclusive;

use super::blanks;
use super::lookahead::{HeldLine, Kind, Lookahead};
use super::notes::NoteLog;
use super::width::{extent, possible_widths, size_that_fits};
use crate::error::Result;
use crate::minesweeper::formats::legend::Legend;
use crate::minesweeper::formats::size_line::{self, SizeLine};
use crate::minesweeper::limits;
use crate::util::grid::Size;

/// A side of more digits than this is past the limit on a board, so it is likelier a row of clues.
const MAX_SIDE_DIGITS: usize = 7;

const READ_AS_ROW: &str =
    "this is read as a row of clues, though it fits as a size line too; write a size as `WxHxM`";
const READ_AS_SIZE: &str = "this is read as a size line, though it fits as a row of clues too; \
    space a row as the others are";

/// A size line that has been recognised, but not yet taken from the input.
pub(super) struct SizeLineAhead {
    /// With its sides in the order that the first row asks for.
    pub(super) size: Size,
    pub(super) mines: Option<u64>,
    /// Whether that is not the usual order.
    pub(super) is_transposed: bool,
    /// Whether the first row has one of the two widths.
    pub(super) fits: bool,
    /// The indices of its first and its last line in the lookahead.
    pub(super) start: usize,
    pub(super) end: usize,
}

impl SizeLineAhead {
    /// `fitting` is the size of `size_line` in the order that fits the first row, if one does.
    fn new(size_line: SizeLine, fitting: Option<Size>, start: usize, end: usize) -> Self {
        let size = fitting.unwrap_or(size_line.size);
        let is_transposed = size != size_line.size;
        Self { size, mines: size_line.mines, is_transposed, fits: fitting.is_some(), start, end }
    }
}

/// What besides its own lines bears on a position's size line.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    /// The position above had a size line and all its rows, so no row can come next.
    pub(super) is_after_sized: bool,
    /// The caller may be a co-process, which sends no further line until it has this position.
    pub(super) must_not_wait: bool,
}

/// The size line that starts at the index `first`, if one does.
pub(super) fn size_ahead(
    lines: &mut Lookahead<'_, impl Read>,
    first: usize,
    legend: Legend,
    setting: Setting,
    notes: &mut NoteLog<'_>,
) -> Result<Option<SizeLineAhead>> {
    match lines.get(first).kind {
        Kind::WxHxM => decide_on_wxhxm(lines, first, legend),
        Kind::Cells => decide_on_numbers(lines, first, legend, setting, notes),
        _ => Ok(None),
    }
}

/// Refuses a `size` that no position can have.
pub(super) fn check(size: Size, size_line: &HeldLine) -> Result<()> {
    if size.area() == 0 {
        return Err(size_line.in_place_of("a width and a height of 1 or more").into());
    }
    let checked = limits::BOARD.check(size.area());
    Ok(checked.map_err(|error| size_line.line().past_limit(size_line.trimmed(), error))?)
}

/// Whether `line`, which looks like `WxHxM`, may be a row beside `row`, with `x` as a symbol. No
/// known legend has both `x` and the letters of the `.mine` format.
pub(super) fn may_be_row_beside(line: &HeldLine, row: &HeldLine, legend: Legend) -> bool {
    line.visible == row.visible
        && has_only_cell_digits(&line.text, legend)
        && (legend.has('x') || !row.text.contains(['H', 'h', 'F', 'f']))
}

/// Whether every digit of `text` may be a cell. No clue is 9, but a legend may give it a role.
fn has_only_cell_digits(text: &str, legend: Legend) -> bool {
    legend.has('9') || !text.contains('9')
}

/// Decides on a line like `30x16x99`. It is a row only if it does not fit as a size.
fn decide_on_wxhxm(
    lines: &mut Lookahead<'_, impl Read>,
    index: usize,
    legend: Legend,
) -> Result<Option<SizeLineAhead>> {
    let row = next_row(lines, index)?.map(|index| lines.get(index));
    let line = lines.get(index);
    let size_line = SizeLine::read_wxhxm(line.line());
    let is_as_written = |size_line: &SizeLine| {
        row.is_some_and(|row| possible_widths(row, legend).contains(&size_line.size.width))
    };
    let fits = size_line.as_ref().is_ok_and(is_as_written);
    let may_be_row = match row {
        Some(row) => may_be_row_beside(line, row, legend),
        None => legend.has('x'),
    };
    if may_be_row && !fits {
        return Ok(None);
    }
    let size_line = size_line?;
    // Where blanks are cells, a row may have lost those at its end, so its width tells nothing.
    let transposed =
        row.filter(|_| !fits && !legend.has(' ')).and_then(|row| size_line.with_width(row.visible));
    let size = transposed.unwrap_or(size_line.size);
    Ok(Some(SizeLineAhead::new(size_line, Some(size), index, index)))
}

/// Decides on two or three numbers, or two lines with one each.
fn decide_on_numbers(
    lines: &mut Lookahead<'_, impl Read>,
    first: usize,
    legend: Legend,
    setting: Setting,
    notes: &mut NoteLog<'_>,
) -> Result<Option<SizeLineAhead>> {
    let Some(end) = end_of_numbers(lines, first, legend)? else { return Ok(None) };
    let written = [lines.get(first).line(), lines.get(end).line()];
    let size_line = SizeLine::read(&written[..if end == first { 1 } else { 2 }])?;
    let has_only_clues = written.iter().all(|line| has_only_cell_digits(line.text, legend));
    let size_ahead = |size: Option<Size>| SizeLineAhead::new(size_line, size, first, end);
    let Some(first_row) = next_row(lines, end)? else {
        return Ok((!has_only_clues).then(|| size_ahead(None)));
    };
    let row = lines.get(first_row);
    let size = size_that_fits(size_line, lines.get(first), row, legend);
    let is_as_wide = |index| extent(lines.get(index), legend) == extent(row, legend);
    let may_be_row = match size {
        Some(_) => is_as_wide(first) && is_as_wide(end),
        None => is_as_wide(first) || legend.has(' '),
    };
    // The rows of a hint may follow a position too, but they are packed, as two lone numbers are.
    if !has_only_clues || !may_be_row || (setting.is_after_sized && end == first) {
        return Ok(Some(size_ahead(size)));
    }
    let is_spaced_alike =
        blanks::is_spaced(lines.get(first), legend) == blanks::is_spaced(row, legend);
    // The line may be a row. To be a size too, it must fit in width, in mines and in height.
    let is_possible = |size: &Size| {
        (size.width == row.visible || legend.has(' ') || blanks::may_have_zero_at_edge(row))
            && size_line.mines.unwrap_or(0) <= size.area() as u64
    };
    let Some(size) = size.filter(is_possible) else { return Ok(None) };
    let Some(last_row) = last_row(lines, first_row, size.height)? else { return Ok(None) };
    let takes_it_at_once = setting.must_not_wait && !is_spaced_alike;
    if !takes_it_at_once && !rows_end_at(lines, first, first_row..=last_row, size.height, legend)? {
        return Ok(None);
    }
    notes.give(lines.get(first).number, if is_spaced_alike { READ_AS_ROW } else { READ_AS_SIZE });
    Ok((!is_spaced_alike).then(|| size_ahead(Some(size))))
}

/// The index of the last of the one or two lines of numbers that start at `first`.
fn end_of_numbers(
    lines: &mut Lookahead<'_, impl Read>,
    first: usize,
    legend: Legend,
) -> Result<Option<usize>> {
    Ok(match count_numbers(lines.get(first), legend) {
        1 => {
            next_row(lines, first)?.filter(|&second| count_numbers(lines.get(second), legend) == 1)
        }
        2 | 3 => Some(first),
        _ => None,
    })
}

/// How many numbers `line` consists of, if they are written as a size would be.
fn count_numbers(line: &HeldLine, legend: Legend) -> usize {
    let numbers = size_line::numbers(line.trimmed());
    let is_plain = |number: &&str| {
        number.len() <= MAX_SIDE_DIGITS && number.bytes().all(|byte| byte.is_ascii_digit())
    };
    // Only the mines may be 0, and only a row of clues has leading zeros.
    let has_sides = numbers.iter().take(2).all(|side| !side.starts_with('0'));
    let has_symbol = line.text.contains(|symbol| symbol == ',' && legend.has(symbol));
    if has_sides && !has_symbol && numbers.iter().all(is_plain) { numbers.len() } else { 0 }
}

/// The index of the line after `index`, blank lines aside, if it may be a row of the same position.
fn next_row(lines: &mut Lookahead<'_, impl Read>, index: usize) -> Result<Option<usize>> {
    Ok(lines.find_data(index + 1)?.filter(|&next| {
        let next = lines.get(next);
        matches!(next.kind, Kind::Cells | Kind::WxHxM)
            && next.input_labels == lines.get(index).input_labels
    }))
}

/// The index of the last of the `height` rows that start at `first_row`, if there are so many.
fn last_row(
    lines: &mut Lookahead<'_, impl Read>,
    first_row: usize,
    height: usize,
) -> Result<Option<usize>> {
    let mut last = first_row;
    for _ in 1..height {
        let Some(next) = next_row(lines, last)? else { return Ok(None) };
        last = next;
    }
    Ok(Some(last))
}

/// Whether no row follows these `height` `rows`, but a blank line, words or another size line like
/// that at the index `size_line`.
fn rows_end_at(
    lines: &mut Lookahead<'_, impl Read>,
    size_line: usize,
    rows: RangeInclusive<usize>,
    height: usize,
    legend: Legend,
) -> Result<bool> {
    let (first_row, last) = rows.into_inner();
    let is_double_spaced = last - size_line >= 2 * height;
    if !is_double_spaced && lines.peek(last + 1)?.is_none_or(|line| line.kind == Kind::Blank) {
        return Ok(true);
    }
    let Some(next) = next_row(lines, last)? else { return Ok(true) };
    let (next, row) = (lines.get(next), lines.get(first_row));
    let is_spaced_alike = blanks::is_spaced(next, legend) == blanks::is_spaced(row, legend);
    Ok(next.kind == Kind::WxHxM || count_numbers(next, legend) > 1 && !is_spaced_alike)
}
