//! The fast reader of rows. In most files every line is written alike, so one line serves as the
//! pattern for those that follow:
//!
//! ```text
//! a line      ␣␣x,*,x\r\n
//! its pattern ␣␣*,*,*\r\n     the same line with no mines
//! ```
//!
//! A line matches if it equals the pattern once its mines are made empty. So one pass of vectors
//! both checks every byte and marks the mines. The first line that differs is left to the cutter,
//! which accepts it or names its fault.

use std::io;

use fearless_simd::prelude::{Select, Simd, SimdBase, SimdMask};
use fearless_simd::{Level, dispatch, u8x64};

use super::marks::{BATCH_BYTES, EMPTY, END, LANES, MINE};
use crate::minesweeper::formats::cells::Separator;
use crate::minesweeper::formats::legend::Role;
use crate::util::grid::Size;
use crate::util::text::Lines;

/// A byte that never occurs in UTF-8, and so matches nothing. It is used for a role that has no
/// one-byte symbol.
const NO_BYTE: u8 = 0xFF;

pub struct RowMatcher {
    level: Level,
    separator: Separator,
    /// The first symbol that was seen for a mine, and the first for an empty cell.
    mine: u8,
    empty: u8,
    /// The shape of the lines that the pattern is for, if there is one.
    shape: Option<LineShape>,
    /// The pattern, repeated as far as has been needed.
    pattern: Vec<u8>,
    /// The marks of lines that are longer than their rows, before their padding is dropped.
    padded: Vec<u8>,
}

#[derive(Clone, Copy)]
struct LineShape {
    /// The cells in a row.
    width: usize,
    /// The bytes in a line, with its ending.
    length: usize,
    /// The bytes before its first cell.
    indent: usize,
    /// The marks in its row.
    stride: usize,
}

impl RowMatcher {
    pub fn new(separator: Separator, symbols: &[String], roles: &[Role]) -> Self {
        let first_byte_of = |role| match roles.iter().position(|&own| own == role) {
            Some(index) if symbols[index].len() == 1 => symbols[index].as_bytes()[0],
            _ => NO_BYTE,
        };
        Self {
            level: Level::new(),
            separator,
            mine: first_byte_of(Role::Mine),
            empty: first_byte_of(Role::Empty),
            shape: None,
            pattern: vec![],
            padded: vec![],
        }
    }

    /// Takes one batch of at most `max_rows` rows of this `width` from `lines`, for as long as they
    /// match. Writes their `marks`, and returns the number of rows taken.
    #[inline]
    pub fn take_rows(
        &mut self,
        lines: &mut Lines,
        width: usize,
        max_rows: usize,
        marks: &mut [u8],
    ) -> io::Result<usize> {
        if self.shape.is_none_or(|shape| shape.width != width) {
            self.shape = self.learn(lines.peek(2 * width + LANES)?, width);
        }
        let Some(shape) = self.shape else { return Ok(0) };
        let bytes = lines.peek(shape.length + LANES)?;
        let usable = bytes.len().saturating_sub(LANES).min(BATCH_BYTES.max(shape.length));
        // A division takes as long as reading a tiny field, so it is avoided where all the rows
        // fit.
        let wanted = if max_rows.saturating_mul(shape.length) <= usable {
            max_rows
        } else {
            usable / shape.length
        };
        let rows = self.mark_lines(shape, bytes, wanted, marks);
        lines.skip(rows * shape.length, rows as u64);
        if rows == 0 {
            // This line goes to the cutter, and the one after it gives a new pattern.
            self.shape = None;
        }
        Ok(rows)
    }

    /// Takes its pattern from the line that `bytes` starts with, if that may be a row of this `width`.
    fn learn(&mut self, bytes: &[u8], width: usize) -> Option<LineShape> {
        let cell: &[u8] = match self.separator {
            _ if self.empty == NO_BYTE => return None,
            Separator::Packed | Separator::Columns => &[self.empty],
            Separator::Spaced => &[self.empty, b' '],
            Separator::Delimited(delimiter) if delimiter.is_ascii() => {
                &[self.empty, delimiter as u8]
            }
            _ => return None,
        };
        let padding = |bytes: &[u8]| match self.separator {
            Separator::Columns => 0,
            _ => bytes.iter().take_while(|&&byte| byte == b' ').count(),
        };
        let indent = padding(bytes);
        let stride = self.separator.format().stride(width);
        let cells = indent..indent + stride - 1;
        let end = cells.end + padding(bytes.get(cells.end..)?);
        let length = match bytes[end..] {
            [b'\r', b'\n', ..] => end + 2,
            [b'\n', ..] | [b'\r', _, ..] => end + 1,
            _ => return None,
        };
        bytes[..length].clone_into(&mut self.pattern);
        for (place, &byte) in self.pattern[cells].iter_mut().zip(cell.iter().cycle()) {
            *place = byte;
        }
        Some(LineShape { width, length, indent, stride })
    }

    /// Writes the `marks` of up to this many `lines` of `bytes`, and says how many matched.
    #[inline]
    fn mark_lines(
        &mut self,
        shape: LineShape,
        bytes: &[u8],
        lines: usize,
        marks: &mut [u8],
    ) -> usize {
        let total = lines * shape.length;
        while self.pattern.len() < total + LANES {
            self.pattern.extend_from_within(..);
        }
        // A single line's trailing marks need not be dropped, since the next row overwrites them.
        let has_only_a_tail =
            lines == 1 && shape.indent == 0 && shape.length - shape.stride < LANES;
        let is_in_place = shape.length == shape.stride || has_only_a_tail;
        if !is_in_place && self.padded.len() < total + 2 * LANES {
            self.padded.resize(total + 2 * LANES, EMPTY);
        }
        let pattern = &self.pattern[..];
        let symbols = [self.mine, self.empty, pattern[shape.length - 1]];
        let target = if is_in_place { &mut *marks } else { &mut self.padded[..] };
        let target = &mut target.as_chunks_mut().0[..total.div_ceil(LANES)];
        let matched = dispatch!(self.level, simd => mark(simd, bytes, pattern, symbols, target));
        let rows = if matched >= total { lines } else { matched / shape.length };
        if has_only_a_tail {
            marks[shape.stride - 1] = END;
        } else if !is_in_place {
            // A copy of a fixed length is far quicker than one of the exact length. The next line
            // overwrites the excess.
            match shape.stride {
                ..=16 => self.drop_padding(shape, rows, 16, marks),
                17..=LANES => self.drop_padding(shape, rows, LANES, marks),
                stride => self.drop_padding(shape, rows, stride, marks),
            }
        }
        rows
    }

    /// Drops indentation, trailing blanks and carriage returns, by copying `span` marks a line.
    #[inline(always)]
    fn drop_padding(&self, shape: LineShape, lines: usize, span: usize, marks: &mut [u8]) {
        let rows = self.padded[shape.indent..].windows(span).step_by(shape.length);
        for (line, from) in rows.take(lines).enumerate() {
            let to = &mut marks[line * shape.stride..][..span];
            to.copy_from_slice(from);
            to[shape.stride - 1] = END;
        }
    }
}

/// Takes the next of the `lines` if it is just `ROWS COLS`, and a packed row of that width follows.
/// UVa's tiny fields would otherwise spend half their time on their size lines.
#[inline]
pub fn take_size_line(lines: &mut Lines) -> Option<Size> {
    let bytes = lines.buffered();
    let (height, rest) = side(bytes)?;
    let (width, rest) = side(rest.strip_prefix(b" ")?)?;
    let rows = rest.strip_prefix(b"\n").or_else(|| rest.strip_prefix(b"\r\n"))?;
    let (first_row, after) = rows.split_at_checked(width)?;
    let ends_there = matches!(after.first(), Some(b'\n' | b'\r'));
    if !ends_there || !first_row.iter().all(u8::is_ascii_graphic) {
        return None;
    }
    lines.skip(bytes.len() - rows.len(), 1);
    Some(Size::new(width, height))
}

/// The number from 1 to 999 that `bytes` starts with, and what follows it.
#[inline]
fn side(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let length = bytes.iter().take(3).take_while(|byte| byte.is_ascii_digit()).count();
    let (digits, rest) = bytes.split_at(length);
    let value = digits.iter().fold(0, |value, digit| 10 * value + usize::from(digit - b'0'));
    (*digits.first()? != b'0').then_some((value, rest))
}

/// Fills `marks` from `bytes`, and says how many bytes at their start match the `pattern`.
#[inline(always)]
fn mark<S: Simd>(
    simd: S,
    bytes: &[u8],
    pattern: &[u8],
    [mine_symbol, empty_symbol, ending]: [u8; 3],
    marks: &mut [[u8; LANES]],
) -> usize {
    let bytes = &bytes.as_chunks().0[..marks.len()];
    let pattern = &pattern.as_chunks().0[..marks.len()];
    let [mine, end, empty] = [MINE, END, EMPTY].map(|mark| u8x64::splat(simd, mark));
    for at in 0..marks.len() {
        let byte = u8x64::load_array_ref(simd, &bytes[at]);
        let is_mine = byte.simd_eq(mine_symbol);
        is_mine.select(mine, byte.simd_eq(ending).select(end, empty)).store_array(&mut marks[at]);
        let emptied = is_mine.select(u8x64::splat(simd, empty_symbol), byte);
        let matches = emptied.simd_eq(u8x64::load_array_ref(simd, &pattern[at]));
        if matches.any_false() {
            return at * LANES + matches.to_bitmask().trailing_ones() as usize;
        }
    }
    marks.len() * LANES
}
