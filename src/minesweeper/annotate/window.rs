//! The rows in hand, as marks, and the kernel that turns them into clues.
//!
//! ```text
//! marks:  | 2 zeros | the row above | rows not yet answered … | slack |
//! ```
//!
//! A mark's low four bits count its mines, so nine marks can be added without a carry.

use fearless_simd::prelude::{Select, Simd, SimdBase};
use fearless_simd::{Level, dispatch};

use crate::minesweeper::Format;

pub(super) const EMPTY: u8 = 0;
pub(super) const MINE: u8 = 1;
/// The end of a row.
pub(super) const END: u8 = 0x10;
/// The space between two cells.
pub(super) const GAP: u8 = 0x20;

/// Loops run on past the end of their data to a whole number of vectors; this is the room for it.
pub(super) const SLACK: usize = 64;
const MARGIN: usize = 2;

pub(super) struct Window {
    level: Level,
    format: Format,
    /// The marks in a row.
    stride: usize,
    marks: Vec<u8>,
    end: usize,
    text: Vec<u8>,
}

impl Window {
    pub(super) fn new(format: Format) -> Self {
        Self { level: Level::new(), format, stride: 0, marks: vec![], end: 0, text: vec![] }
    }

    /// Starts a field of this `width`.
    #[inline]
    pub(super) fn start(&mut self, width: usize) {
        (self.stride, self.end) = (self.format.stride(width), MARGIN);
        self.push_empty_row();
    }

    /// The place for this many more `rows`, and some slack. [`keep`](Self::keep) says how many came.
    #[inline]
    pub(super) fn room(&mut self, rows: usize) -> &mut [u8] {
        let end = self.end + rows * self.stride + MARGIN + SLACK;
        if self.marks.len() < end {
            self.marks.resize(end, EMPTY);
        }
        &mut self.marks[self.end..end]
    }

    #[inline]
    pub(super) fn keep(&mut self, rows: usize) {
        self.end += rows * self.stride;
    }

    /// The length of the answer that [`advance`](Self::advance) would give.
    #[inline]
    pub(super) fn ready(&self) -> usize {
        (self.end - MARGIN).saturating_sub(2 * self.stride)
    }

    /// Answers every row whose row below is in hand.
    pub(super) fn advance(&mut self, mine: u8) -> &[u8] {
        let length = self.answer(mine);
        self.marks.copy_within(MARGIN + length..self.end, MARGIN);
        self.end -= length;
        &self.text[..length]
    }

    /// Answers the rest of the field.
    #[inline]
    pub(super) fn finish(&mut self, mine: u8) -> &[u8] {
        self.push_empty_row();
        let length = self.answer(mine);
        &self.text[..length]
    }

    #[inline]
    fn push_empty_row(&mut self) {
        let stride = self.stride;
        let row = self.room(1);
        for at in (0..stride).step_by(SLACK) {
            row[at..at + SLACK].fill(EMPTY);
        }
        row[stride - 1] = END;
        self.keep(1);
    }

    #[inline]
    fn answer(&mut self, mine: u8) -> usize {
        let length = self.ready();
        if self.text.len() < length + SLACK {
            self.text.resize(length + SLACK, 0);
        }
        let zero = if self.format == Format::Garden { b' ' } else { b'0' };
        let style = Style { stride: self.stride, step: self.format.step(), mine, zero };
        let (marks, text) = (&self.marks[..], &mut self.text[..]);
        dispatch!(self.level, simd => write_clues(simd, marks, length, style, text));
        length
    }
}

#[derive(Clone, Copy)]
struct Style {
    stride: usize,
    step: usize,
    mine: u8,
    zero: u8,
}

/// Writes `length` bytes of `text`, for the `marks` that follow the row above.
#[inline(always)]
fn write_clues<S: Simd>(simd: S, marks: &[u8], length: usize, style: Style, text: &mut [u8]) {
    let Style { stride, step, mine, zero } = style;
    let (lanes, own) = (S::u8s::LEN, MARGIN + stride);
    let length = length.next_multiple_of(lanes);
    // Views of one length, so that one check of the index serves for all.
    let view = |start: usize| &marks[start..][..length];
    let column = |start: usize| [view(start - stride), view(start), view(start + stride)];
    let (left, middle, right) = (column(own - step), column(own), column(own + step));
    let (before, after, text) = (view(own - 1), view(own + 1), &mut text[..length]);
    let [none, mine, zero, space, newline] = [0, mine, zero, b' ', b'\n'];
    for at in (0..length).step_by(lanes) {
        let mark = load(simd, middle[1], at);
        // With a step of two, the cell across a line ending is no neighbour.
        let left =
            load(simd, before, at).simd_eq(END).select(splat(simd, none), sum(simd, left, at));
        let right =
            load(simd, after, at).simd_eq(END).select(splat(simd, none), sum(simd, right, at));
        let clue = (left + sum(simd, middle, at) + right) & 0x0F;
        let byte = clue.simd_eq(0).select(splat(simd, zero), clue + b'0');
        let byte = mark.simd_eq(MINE).select(splat(simd, mine), byte);
        let byte = mark.simd_eq(GAP).select(splat(simd, space), byte);
        mark.simd_eq(END).select(splat(simd, newline), byte).store_slice(&mut text[at..at + lanes]);
    }
}

#[inline(always)]
fn sum<S: Simd>(simd: S, [above, beside, below]: [&[u8]; 3], at: usize) -> S::u8s {
    load(simd, above, at) + load(simd, beside, at) + load(simd, below, at)
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, bytes: &[u8], at: usize) -> S::u8s {
    S::u8s::from_slice(simd, &bytes[at..at + S::u8s::LEN])
}

#[inline(always)]
pub(super) fn splat<S: Simd>(simd: S, byte: u8) -> S::u8s {
    S::u8s::splat(simd, byte)
}
