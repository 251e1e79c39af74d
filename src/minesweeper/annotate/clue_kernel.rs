//! The kernel that turns rows of mines into rows of clues, 64 bytes at a time.
//!
//! It works on *marks*: one byte for each byte of the answer, line feeds and spaces included.
//!
//! ```text
//!           high 4 bits: the index of     low 4 bits:
//!           its symbol, if it is no clue  the mines in it
//! EMPTY     0                             0
//! MINE      13                            1
//! END       15, a line feed               0
//! ```
//!
//! Adding the nine marks around a cell leaves its clue in the low bits. The larger of that clue and
//! the cell's own high bits is then an index into a table of sixteen symbols, with no branch: an
//! empty cell beside two mines gets max(2, 0) = 2, and a mine gets max(3, 13) = 13.
//!
//! An `END` holds no mine and stands between any two rows, so the kernel need not know where a row
//! ends, and many narrow rows are worked as fast as one wide one. With the row matcher, it is 20 to 65
//! times as fast as counting the neighbours of each cell.

use fearless_simd::prelude::{Select, Simd, SimdBase};
use fearless_simd::{Level, dispatch, u8x16, u8x64};

use crate::minesweeper::formats::Format;
use crate::minesweeper::formats::legend::Role;

/// The places in the table of symbols that follow the clues 0 to 8.
const MINE_INDEX: u8 = 13;
const SPACE_INDEX: u8 = 14;
const END_INDEX: u8 = 15;

/// The bits of a mark that count mines, and how many they are.
const COUNT_MASK: u8 = 0x0F;
const COUNT_BITS: u32 = 4;

/// The mark of an empty cell, and of the space between two cells.
pub(super) const EMPTY: u8 = 0;
pub(super) const MINE: u8 = MINE_INDEX << COUNT_BITS | 1;
/// The mark of the end of a row.
pub(super) const END: u8 = END_INDEX << COUNT_BITS;

/// The bytes in a vector. Loops work in whole vectors, so they run past the end of their data, and
/// buffers have slack for that.
pub(super) const LANES: usize = 64;

/// Answers are passed on in blocks of this many bytes, which is what a pipe holds on Linux.
const BLOCK_BYTES: usize = 64 << 10;

/// A block of wide rows has this many at least, since each block costs a copy of two rows.
const BLOCK_ROWS: usize = 12;

/// The marks before the first row, so that its first cell has something to its left.
const MARGIN: usize = 1;

/// The bytes that an answer has for a cell with no mine around it, and for a mine.
#[derive(Debug, Clone, Copy)]
pub(super) struct Glyphs {
    pub(super) zero: u8,
    pub(super) mine: u8,
}

/// A sliding window on the rows of a field, as marks.
///
/// ```text
/// | margin | the row above | rows that are not answered yet | slack for the last vector |
/// ```
pub(super) struct Window {
    level: Level,
    /// The marks in a row, with its `END`, and whether a space follows each cell.
    stride: usize,
    is_spaced: bool,
    marks: Vec<u8>,
    /// Where the rows end in `marks`. Between two fields it holds none.
    end: usize,
    /// Whether the last row is the empty one below the field.
    is_finished: bool,
    text: Vec<[u8; LANES]>,
}

impl Window {
    pub(super) fn new() -> Self {
        Self {
            level: Level::new(),
            stride: 0,
            is_spaced: false,
            marks: vec![],
            end: MARGIN,
            is_finished: false,
            text: vec![],
        }
    }

    /// Space in which to write this many more `rows` of this `width`, with some slack. Call
    /// [`keep`](Self::keep) afterwards with the number that were written.
    #[inline]
    pub(super) fn room(&mut self, rows: usize, width: usize, format: Format) -> &mut [u8] {
        if self.end == MARGIN {
            (self.stride, self.is_spaced) = (format.stride(width), format == Format::Spaced);
            self.push_empty_row();
        }
        self.reserve(rows)
    }

    #[inline]
    pub(super) fn keep(&mut self, rows: usize) {
        self.end += rows * self.stride;
        // A field whose first row has not come may yet turn out to have another width.
        if self.end == MARGIN + self.stride && rows == 0 {
            self.end = MARGIN;
        }
    }

    /// Adds a row.
    pub(super) fn push_row(&mut self, cells: &[Role], format: Format) {
        let row = &mut self.room(1, cells.len(), format)[..format.stride(cells.len())];
        row.fill(EMPTY);
        let marks = row.iter_mut().step_by(if format == Format::Spaced { 2 } else { 1 });
        marks
            .zip(cells)
            .for_each(|(mark, &cell)| *mark = if cell == Role::Mine { MINE } else { EMPTY });
        row[row.len() - 1] = END;
        self.keep(1);
    }

    /// Ends the field, so that its last row can be answered too.
    #[inline]
    pub(super) fn finish_field(&mut self) {
        self.is_finished = true;
        if self.end > MARGIN {
            self.push_empty_row();
        }
    }

    /// Whether there is a block of rows to answer.
    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.ready() >= BLOCK_BYTES.max(BLOCK_ROWS * self.stride.min(BLOCK_BYTES))
    }

    /// Every row whose row below is in hand, as text. Only the last two rows are kept.
    #[inline]
    pub(super) fn answer(&mut self, glyphs: Glyphs) -> &[u8] {
        let mut symbols = *b"012345678???????";
        symbols[0] = glyphs.zero;
        symbols[usize::from(MINE_INDEX)] = glyphs.mine;
        symbols[usize::from(SPACE_INDEX)] = b' ';
        symbols[usize::from(END_INDEX)] = b'\n';
        let (ready, stride) = (self.ready(), self.stride);
        if self.text.len() * LANES < ready {
            self.text.resize(ready.div_ceil(LANES), [0; LANES]);
        }
        let (marks, text) = (&self.marks[..], &mut self.text[..ready.div_ceil(LANES)]);
        match self.is_spaced {
            _ if ready == 0 => {}
            true => {
                dispatch!(self.level, simd => write_clues::<_, 2, { LANES - 2 }>(simd, marks, stride, symbols, text))
            }
            false => {
                dispatch!(self.level, simd => write_clues::<_, 1, { LANES - 1 }>(simd, marks, stride, symbols, text))
            }
        }
        if std::mem::take(&mut self.is_finished) {
            self.end = MARGIN;
        } else {
            self.marks.copy_within(MARGIN + ready..self.end, MARGIN);
            self.end -= ready;
        }
        &self.text.as_flattened()[..ready]
    }

    /// The bytes that can be answered.
    #[inline]
    fn ready(&self) -> usize {
        (self.end - MARGIN).saturating_sub(2 * self.stride)
    }

    #[inline]
    fn reserve(&mut self, rows: usize) -> &mut [u8] {
        let end = self.end + rows * self.stride + 2 * LANES;
        if self.marks.len() < end {
            self.marks.resize(end, EMPTY);
        }
        &mut self.marks[self.end..end]
    }

    #[inline]
    fn push_empty_row(&mut self) {
        let stride = self.stride;
        let row = &mut self.reserve(1)[..stride];
        row.fill(EMPTY);
        row[stride - 1] = END;
        self.end += stride;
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
    let first = MARGIN + stride;
    let above = vectors(marks, first - stride, text.len());
    let own = vectors(marks, first, text.len());
    let below = vectors(marks, first + stride, text.len());
    let before = vectors(marks, first - 1, text.len());
    let after = vectors(marks, first + 1, text.len());
    let symbols = u8x64::block_splat(u8x16::load_array(simd, symbols));
    let spaces = u8x64::load_array(simd, const { spaces(STEP) });
    let none = u8x64::splat(simd, 0);
    // The sums of each column of three marks: for the last vector, this one and the next. Sliding
    // them by one cell gives the columns to the left and to the right.
    let mut last = none;
    let mut this = load(simd, &above[0]) + load(simd, &own[0]) + load(simd, &below[0]);
    for at in 0..text.len() {
        let next =
            load(simd, &above[at + 1]) + load(simd, &own[at + 1]) + load(simd, &below[at + 1]);
        let (mut left, mut right) = (last.slide::<REST>(this), this.slide::<STEP>(next));
        if STEP == 2 {
            // A step of two jumps over the `END`, to a cell of another row.
            left = load(simd, &before[at]).simd_eq(END).select(none, left);
            right = load(simd, &after[at]).simd_eq(END).select(none, right);
        }
        let clue = (left + this + right) & COUNT_MASK;
        let index = clue.max(load(simd, &own[at]) >> COUNT_BITS).max(spaces);
        symbols.swizzle_dyn_within_blocks(index).store_array(&mut text[at]);
        (last, this) = (this, next);
    }
}

/// The index of the space in every place that is between two cells, and 0 elsewhere.
const fn spaces(step: usize) -> [u8; LANES] {
    let mut spaces = [0; LANES];
    let mut at = 1;
    while step == 2 && at < LANES {
        spaces[at] = SPACE_INDEX;
        at += 2;
    }
    spaces
}

/// `count` vectors of `marks` from `start`, and one more to slide in from.
#[inline(always)]
fn vectors(marks: &[u8], start: usize, count: usize) -> &[[u8; LANES]] {
    &marks[start..].as_chunks().0[..=count]
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, bytes: &[u8; LANES]) -> u8x64<S> {
    u8x64::load_array_ref(simd, bytes)
}
