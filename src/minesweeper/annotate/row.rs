//! The general reader of a row: it takes every form, and names the place of every fault.

use super::layout::{DELIMITERS, Layout};
use super::window::{EMPTY, END, MINE};
use crate::error::ParseError;
use crate::minesweeper::{Format, limits};
use crate::util::text::Line;

/// Replaces `marks` by those of `line`, which must have `width` cells if that is known, and gives
/// the number of its cells.
pub(super) fn read(
    layout: &mut Layout,
    line: Line<'_>,
    width: Option<usize>,
    marks: &mut Vec<u8>,
) -> Result<usize, ParseError> {
    let (format, is_sheet) = (layout.format, layout.is_sheet);
    let (mut count, mut surplus) = (0, line.end());
    marks.clear();
    let mut push = |cell| {
        let is_mine = match *unquoted(cell).as_bytes() {
            [] if is_sheet => Some(false),
            [symbol] => layout.symbols.is_mine(symbol),
            _ => None,
        };
        marks.push(if is_mine.ok_or_else(|| line.expected(cell, &layout.expected()))? {
            MINE
        } else {
            EMPTY
        });
        if format == Format::Spaced {
            marks.push(EMPTY);
        }
        if Some(count) == width {
            surplus = cell;
        }
        count += 1;
        limits::WIDTH.check(count).map_err(|error| line.past_limit(cell, error))
    };
    match format {
        Format::Spaced if is_sheet => {
            line.text.split(DELIMITERS).map(str::trim_ascii).try_for_each(&mut push)
        }
        Format::Spaced => separated(line.trimmed()).try_for_each(&mut push),
        Format::Garden => line.text.split_inclusive(|_| true).try_for_each(&mut push),
        Format::Packed | Format::Uva => {
            line.trimmed().split_inclusive(|_| true).try_for_each(&mut push)
        }
    }?;
    if let Some(width) = width.filter(|&width| width != count) {
        let place = if count < width && format == Format::Garden {
            &line.text[line.text.len()..]
        } else {
            surplus
        };
        return Err(line.error(place, ragged(format, count, width)));
    }
    marks.resize(format.stride(count) - 1, EMPTY);
    marks.push(END);
    Ok(count)
}

pub(super) fn ragged(format: Format, found: usize, width: usize) -> String {
    let reason = match format {
        Format::Uva => "as the header says",
        Format::Garden => "as above; in a garden every space is a cell, see --format",
        _ => "as above",
    };
    format!(
        "found a ragged row of {found} cell{}, expected {width} {reason}",
        if found == 1 { "" } else { "s" }
    )
}

/// The cells between blanks, commas and semicolons. A run of blanks is one separator, but between
/// two commas there is a cell, empty and so at fault.
fn separated(row: &str) -> impl Iterator<Item = &str> {
    row.split_terminator([',', ';']).flat_map(|part| {
        let missing = part.trim_ascii().is_empty().then_some(&part[..0]);
        part.split_ascii_whitespace().chain(missing)
    })
}

fn unquoted(cell: &str) -> &str {
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell)
}
