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
//! ends, and many narrow rows are worked as fast as one wide one.

use fearless_simd::prelude::{Select, Simd, SimdBase};
use fearless_simd::{Level, dispatch, u8x16, u8x64};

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

/// The marks before the first row, so that its first cell has something to its left.
const MARGIN: usize = 1;

/// The bytes that an answer has for a cell with no mine around it, and for a mine.
#[derive(Debug, Clone, Copy)]
pub(super) struct Glyphs {
    pub(super) zero: u8,
    pub(super) mine: u8,
}

/// How the marks of a row are laid out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct RowShape {
    /// The marks in a row, with its `END`.
    pub(super) stride: usize,
    /// Whether a space follows each cell.
    pub(super) is_spaced: bool,
}

/// A sliding window on the rows of a field, as marks.
///
/// ```text
/// | margin | the row above | rows that are not answered yet | slack for the last vector |
/// ```
pub(super) struct Window {
    level: Level,
    shape: RowShape,
    marks: Vec<u8>,
    /// Where the rows end in `marks`.
    end: usize,
}

/// Annotated rows, in a buffer that is used again and again.
#[derive(Default)]
pub(super) struct Answer {
    /// The rows are its first `length` bytes. The rest is slack for the last vector.
    buffer: Vec<u8>,
    length: usize,
}

impl Answer {
    /// Gives the rows, and leaves the buffer empty.
    #[inline]
    pub(super) fn take(&mut self) -> &[u8] {
        &self.buffer[..std::mem::take(&mut self.length)]
    }

    /// Adds this many `bytes`, and gives the vectors that cover them.
    #[inline(always)]
    fn extend(&mut self, bytes: usize) -> &mut [[u8; LANES]] {
        let start = self.length;
        self.length += bytes;
        if self.buffer.len() < self.length + LANES {
            self.buffer.resize(self.length + LANES, 0);
        }
        &mut self.buffer[start..].as_chunks_mut().0[..bytes.div_ceil(LANES)]
    }
}

impl Window {
    pub(super) fn new() -> Self {
        Self { level: Level::new(), shape: RowShape::default(), marks: vec![], end: MARGIN }
    }

    /// Starts at the top of a field, where the row above has no mines.
    #[inline]
    pub(super) fn start_field(&mut self, shape: RowShape) {
        self.start_inside_field(shape);
        self.push_empty_row();
    }

    /// Starts further down a field: the first row that comes is the row above, and is not answered.
    #[inline]
    pub(super) fn start_inside_field(&mut self, shape: RowShape) {
        self.shape = shape;
        self.end = MARGIN;
    }

    /// Space in which to write this many more `rows`, with some slack. Call [`keep`](Self::keep)
    /// afterwards with the number that were written.
    #[inline]
    pub(super) fn room(&mut self, rows: usize) -> &mut [u8] {
        let end = self.end + rows * self.shape.stride + 2 * LANES;
        if self.marks.len() < end {
            self.marks.resize(end, EMPTY);
        }
        &mut self.marks[self.end..end]
    }

    #[inline]
    pub(super) fn keep(&mut self, rows: usize) {
        self.end += rows * self.shape.stride;
    }

    /// Adds a row, with true for a mine.
    pub(super) fn push_row(&mut self, mines: &[bool]) {
        let RowShape { stride, is_spaced } = self.shape;
        let mark = |is_mine: bool| if is_mine { MINE } else { EMPTY };
        let row = &mut self.room(1)[..stride];
        if is_spaced {
            let pairs = row.as_chunks_mut().0.iter_mut();
            pairs.zip(mines).for_each(|(pair, &is_mine)| *pair = [mark(is_mine), EMPTY]);
        } else {
            row.iter_mut().zip(mines).for_each(|(own, &is_mine)| *own = mark(is_mine));
        }
        row[stride - 1] = END;
        self.keep(1);
    }

    /// The bytes that [`advance`](Self::advance) would answer.
    #[inline]
    pub(super) fn ready(&self) -> usize {
        (self.end - MARGIN).saturating_sub(2 * self.shape.stride)
    }

    /// Adds to `answer` every row whose row below is in hand, and keeps only the last two rows.
    pub(super) fn advance(&mut self, glyphs: Glyphs, answer: &mut Answer) {
        let answered = self.ready();
        self.write_answer(glyphs, answer);
        self.marks.copy_within(MARGIN + answered..self.end, MARGIN);
        self.end -= answered;
    }

    /// Adds the rest of the field to `answer`.
    #[inline]
    pub(super) fn finish_field(&mut self, glyphs: Glyphs, answer: &mut Answer) {
        self.push_empty_row();
        self.write_answer(glyphs, answer);
    }

    #[inline(always)]
    fn push_empty_row(&mut self) {
        let stride = self.shape.stride;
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
    fn write_answer(&self, glyphs: Glyphs, answer: &mut Answer) {
        let mut symbols = *b"012345678???????";
        symbols[0] = glyphs.zero;
        symbols[usize::from(MINE_INDEX)] = glyphs.mine;
        symbols[usize::from(SPACE_INDEX)] = b' ';
        symbols[usize::from(END_INDEX)] = b'\n';
        let (marks, stride) = (&self.marks[..], self.shape.stride);
        let text = answer.extend(self.ready());
        if self.shape.is_spaced {
            dispatch!(self.level, simd => write_clues::<_, 2, { LANES - 2 }>(simd, marks, stride, symbols, text));
        } else {
            dispatch!(self.level, simd => write_clues::<_, 1, { LANES - 1 }>(simd, marks, stride, symbols, text));
        }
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
