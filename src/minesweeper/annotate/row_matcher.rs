//! The fast reader of rows. In most files every line is written alike, so one line serves as the
//! pattern for those that follow:
//!
//! ```text
//! a line      ␣␣x,*,x\r\n
//! its pattern ␣␣*,*,*\r\n     the same line with no mines
//! ```
//!
//! A line matches if it equals the pattern once its mines are made empty. So one pass of vectors
//! both checks every byte and marks the mines. The first line that differs is left to the reader
//! that goes cell by cell, which accepts it or names its fault.

use fearless_simd::prelude::{Select, Simd, SimdBase, SimdMask};
use fearless_simd::{Level, dispatch, u8x64};

use super::clue_kernel::{EMPTY, END, LANES, MINE, Window, load};
use crate::error::Result;
use crate::minesweeper::formats::legend::Role;
use crate::minesweeper::formats::rows::RowReader;
use crate::minesweeper::formats::style::{Split, Style};
use crate::minesweeper::formats::{Fields, Format};

/// Narrow lines are matched this many bytes at a time, which stays in the first-level cache.
const BATCH_BYTES: usize = 8 << 10;

/// A byte that UTF-8 never has. It stands for a role with no symbol of one byte, and matches nothing.
const NO_BYTE: u8 = 0xFF;

pub(super) struct RowMatcher {
    level: Level,
    /// The cells in a row, or 0 if there is no pattern.
    width: usize,
    mine: u8,
    empty: u8,
    /// The bytes in a line with its ending, those before its first cell, and those in its answer.
    length: usize,
    indent: usize,
    stride: usize,
    /// The pattern, repeated as far as has been needed.
    pattern: Vec<u8>,
    /// The marks of lines that are longer than their rows, before their padding is dropped.
    padded: Vec<u8>,
}

impl RowMatcher {
    pub(super) fn new() -> Self {
        Self {
            level: Level::new(),
            width: 0,
            mine: NO_BYTE,
            empty: NO_BYTE,
            length: 0,
            indent: 0,
            stride: 0,
            pattern: vec![],
            padded: vec![],
        }
    }

    /// Moves one batch of the rows that come next in `fields` to the `window`, if they match, and
    /// says how many they were.
    #[inline]
    pub(super) fn take_rows(&mut self, fields: &mut Fields, window: &mut Window) -> Result<usize> {
        let is_at_input =
            fields.held_rows.is_none() && fields.input.next == fields.input.held.len();
        let reader = &mut fields.reader;
        let width = reader.board.width;
        let rows_left = reader.board.height.unwrap_or(usize::MAX) - reader.board.rows_read;
        let lines =
            fields.input.text.raw_lines().filter(|_| is_at_input && rows_left > 0 && width > 0);
        let Some(lines) = lines else { return Ok(0) };
        if self.width != width && self.learn(lines.peek(2 * width + LANES)?, reader).is_none() {
            return Ok(0);
        }
        let bytes = lines.peek(self.length + LANES)?;
        let usable = bytes.len().saturating_sub(LANES).min(BATCH_BYTES.max(self.length));
        let wanted = rows_left.min(usable / self.length);
        let marks = window.room(wanted, width, reader.style.split.format());
        let rows = self.mark_lines(bytes, wanted, marks);
        window.keep(rows);
        lines.skip(rows * self.length, rows as u64);
        reader.board.rows_read += rows;
        // A line that does not match goes to the strict parser, and the next gives a new pattern.
        self.width = if rows == 0 { 0 } else { width };
        Ok(rows)
    }

    /// Takes its pattern from the line that `bytes` starts with, if that may be a row for `reader`.
    fn learn(&mut self, bytes: &[u8], reader: &RowReader) -> Option<()> {
        // The old pattern is lost even if this line gives no new one.
        self.width = 0;
        let Style { split, margins, is_double_spaced, .. } = reader.style;
        if is_double_spaced || margins != Default::default() {
            return None;
        }
        let width = reader.board.width;
        let is_padding = |byte: &&u8| **byte == b' ' && split != Split::Columns;
        let padding = |bytes: &[u8]| bytes.iter().take_while(is_padding).count();
        (self.indent, self.stride) = (padding(bytes), split.format().stride(width));
        let cells = self.indent..self.indent + self.stride - 1;
        let end = cells.end + padding(bytes.get(cells.end..)?);
        self.length = match bytes[end..] {
            [b'\r', b'\n', ..] => end + 2,
            [b'\n', ..] | [b'\r', _, ..] => end + 1,
            _ => return None,
        };
        // A tab stands for an empty cell of a sheet, which has no byte.
        let byte =
            |role| reader.seen.symbol(role).filter(|symbol| symbol.len() == 1 && *symbol != "\t");
        [self.mine, self.empty] = [Role::Mine, Role::Empty]
            .map(|role| byte(role).map_or(NO_BYTE, |symbol| symbol.as_bytes()[0]));
        let cell = match split {
            Split::Spaced => &[self.empty, b' '][..],
            Split::Sheet(delimiter) => &[self.empty, delimiter as u8],
            _ => &[self.empty],
        };
        self.pattern = bytes[..self.length].to_vec();
        self.pattern[cells]
            .iter_mut()
            .zip(cell.iter().cycle())
            .for_each(|(own, &byte)| *own = byte);
        Some(())
    }

    /// Writes the `marks` of up to this many `lines` of `bytes`, and says how many matched.
    #[inline]
    fn mark_lines(&mut self, bytes: &[u8], lines: usize, marks: &mut [u8]) -> usize {
        let length = lines * self.length;
        let stride = self.stride;
        while self.pattern.len() < length + LANES {
            self.pattern.extend_from_within(..);
        }
        // What follows the row in a single line is overwritten by the next, so need not be dropped.
        let is_in_place =
            self.length == stride || lines == 1 && self.indent == 0 && self.length - stride < LANES;
        if !is_in_place && self.padded.len() < length + 2 * LANES {
            self.padded.resize(length + 2 * LANES, EMPTY);
        }
        let (pattern, symbols) =
            (&self.pattern[..], [self.mine, self.empty, self.pattern[self.length - 1]]);
        let target = if is_in_place { &mut *marks } else { &mut self.padded[..] };
        let target = &mut target.as_chunks_mut().0[..length.div_ceil(LANES)];
        let matched = dispatch!(self.level, simd => mark(simd, bytes, pattern, symbols, target));
        let lines = if matched >= length { lines } else { matched / self.length };
        match stride {
            _ if is_in_place && lines == 1 => marks[stride - 1] = END,
            _ if is_in_place => {}
            // A copy of a fixed length is far quicker than one of the exact length. The next line
            // overwrites what it copies too much.
            ..=16 => self.drop_padding(lines, 16, marks),
            17..=LANES => self.drop_padding(lines, LANES, marks),
            _ => self.drop_padding(lines, stride, marks),
        }
        lines
    }

    /// Drops indentation, trailing blanks and carriage returns, by copying `span` marks a line.
    #[inline(always)]
    fn drop_padding(&self, lines: usize, span: usize, marks: &mut [u8]) {
        let stride = self.stride;
        let rows = self.padded[self.indent..].windows(span).step_by(self.length);
        for (line, from) in rows.take(lines).enumerate() {
            let to = &mut marks[line * stride..][..span];
            to.copy_from_slice(from);
            to[stride - 1] = END;
        }
    }
}

/// Begins the next of UVa's fields, if its size line is just `ROWS COLS`. Tiny fields would otherwise
/// spend half their time on that line.
pub(super) fn take_size(fields: &mut Fields) -> Option<()> {
    let is_next = fields.format == Some(Format::Uva)
        && fields.reader.style.margins == Default::default()
        && fields.input.next == fields.input.held.len();
    let lines = fields.input.text.raw_lines().filter(|_| is_next)?;
    let (height, rest) = side(lines.buffered(), b' ')?;
    let (width, rest) = side(rest, b'\n')?;
    lines.skip(lines.buffered().len() - rest.len(), 1);
    let board = &mut fields.reader.board;
    (board.width, board.height, board.rows_read) = (width, Some(height), 0);
    Some(())
}

/// The number from 1 to 999 that `bytes` starts with, and what follows the byte that must `end` it.
fn side(bytes: &[u8], end: u8) -> Option<(usize, &[u8])> {
    let digits = bytes.iter().take(3).take_while(|byte| byte.is_ascii_digit());
    let value = digits.clone().fold(0, |value, digit| 10 * value + usize::from(digit - b'0'));
    Some((value, bytes[digits.count()..].strip_prefix(&[end])?)).filter(|_| value > 0)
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
        let byte = load(simd, &bytes[at]);
        let is_mine = byte.simd_eq(mine_symbol);
        is_mine.select(mine, byte.simd_eq(ending).select(end, empty)).store_array(&mut marks[at]);
        let emptied = is_mine.select(u8x64::splat(simd, empty_symbol), byte);
        let matches = emptied.simd_eq(load(simd, &pattern[at]));
        if matches.any_false() {
            return at * LANES + matches.to_bitmask().trailing_ones() as usize;
        }
    }
    marks.len() * LANES
}
