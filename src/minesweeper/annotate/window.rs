//! The rows in hand, as marks, and the kernel that turns them into clues.
//!
//! ```text
//! the window:  | a zero | the row above | rows not yet answered … | slack |
//! a mark:      | its symbol's index, if it is no clue: 4 bits | its mines: 4 bits |
//! ```
//!
//! So nine marks add up to a clue in the low half, and the larger of that and a mark's own high
//! half picks one of sixteen symbols, with no branch.

use fearless_simd::prelude::{Select, Simd, SimdBase};
use fearless_simd::{Level, dispatch, u8x16, u8x64};

use crate::minesweeper::Format;

/// An empty cell, or the space between two cells.
pub(super) const EMPTY: u8 = 0;
pub(super) const MINE: u8 = 0xD1;
/// The end of a row.
pub(super) const END: u8 = 0xF0;

/// The bytes in a vector. Loops run on past the end of their data to a whole number of them.
pub(super) const LANES: usize = 64;
const MARGIN: usize = 1;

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
        let end = self.end + rows * self.stride + 2 * LANES;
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

    #[inline(always)]
    fn push_empty_row(&mut self) {
        let stride = self.stride;
        let row = self.room(1);
        // One store of a fixed length serves a narrow field, and is far quicker than a call.
        let (first, rest) = row.split_at_mut(LANES);
        first.fill(EMPTY);
        if stride > LANES {
            rest[..stride - LANES].fill(EMPTY);
        }
        row[stride - 1] = END;
        self.keep(1);
    }

    #[inline(always)]
    fn answer(&mut self, mine: u8) -> usize {
        let length = self.ready();
        if self.text.len() < length + LANES {
            self.text.resize(length + LANES, 0);
        }
        let zero = if self.format == Format::Garden { b' ' } else { b'0' };
        let symbols =
            [zero, b'1', b'2', b'3', b'4', b'5', b'6', b'7', b'8', 0, 0, 0, 0, mine, b' ', b'\n'];
        let (marks, stride) = (&self.marks[..], self.stride);
        let text = &mut self.text.as_chunks_mut().0[..length.div_ceil(LANES)];
        match self.format {
            Format::Spaced => {
                dispatch!(self.level, simd => write_clues::<_, 2, 62>(simd, marks, stride, symbols, text))
            }
            _ => {
                dispatch!(self.level, simd => write_clues::<_, 1, 63>(simd, marks, stride, symbols, text))
            }
        }
        length
    }
}

/// Fills `text` from the `marks` that follow the row above. Cells are `STEP` bytes apart, and
/// `REST` is `LANES − STEP`.
#[inline(always)]
fn write_clues<S: Simd, const STEP: usize, const REST: usize>(
    simd: S,
    marks: &[u8],
    stride: usize,
    symbols: [u8; 16],
    text: &mut [[u8; LANES]],
) {
    let own = MARGIN + stride;
    let (above, beside, below) = (
        view(marks, MARGIN, text.len()),
        view(marks, own, text.len()),
        view(marks, own + stride, text.len()),
    );
    let (before, after) = (view(marks, own - 1, text.len()), view(marks, own + 1, text.len()));
    let symbols = u8x64::block_splat(u8x16::load_array(simd, symbols));
    let gaps = u8x64::load_array(simd, const { gaps(STEP) });
    let none = u8x64::splat(simd, 0);
    // The mines in each column of three, for the last vector, this one and the next.
    let (mut last, mut this) =
        (none, load(simd, &above[0]) + load(simd, &beside[0]) + load(simd, &below[0]));
    for at in 0..text.len() {
        let next =
            load(simd, &above[at + 1]) + load(simd, &beside[at + 1]) + load(simd, &below[at + 1]);
        let (mut left, mut right) = (last.slide::<REST>(this), this.slide::<STEP>(next));
        if STEP == 2 {
            // The cell across a line ending is no neighbour.
            left = load(simd, &before[at]).simd_eq(END).select(none, left);
            right = load(simd, &after[at]).simd_eq(END).select(none, right);
        }
        let symbol = ((left + this + right) & 0x0F).max(load(simd, &beside[at]) >> 4).max(gaps);
        symbols.swizzle_dyn_within_blocks(symbol).store_array(&mut text[at]);
        (last, this) = (this, next);
    }
}

/// The index of the space's symbol in every place that is between two cells.
const fn gaps(step: usize) -> [u8; LANES] {
    let (mut gaps, mut at) = ([0; LANES], 1);
    while step == 2 && at < LANES {
        gaps[at] = 0xE;
        at += 2;
    }
    gaps
}

/// One more than this many `vectors` of `marks`, from `start`.
#[inline(always)]
fn view(marks: &[u8], start: usize, vectors: usize) -> &[[u8; LANES]] {
    &marks[start..].as_chunks().0[..=vectors]
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, bytes: &[u8; LANES]) -> u8x64<S> {
    u8x64::load_array_ref(simd, bytes)
}
