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

use super::clue_kernel::{EMPTY, END, LANES, MINE, RowShape, Window, load};
use crate::minesweeper::Format;
use crate::minesweeper::formats::{Dialect, SymbolBytes, line_ending};

/// Narrow lines are matched this many bytes at a time, which stays in the first-level cache.
const BATCH_BYTES: usize = 4 << 10;

#[derive(Clone)]
pub(super) struct RowMatcher {
    level: Level,
    symbols: SymbolBytes,
    /// The cells in a row, or 0 if there is no pattern.
    width: usize,
    shape: RowShape,
    /// The bytes in a line, with its ending, and those before its first cell.
    length: usize,
    indent: usize,
    /// The most lines in one batch.
    batch: usize,
    /// The pattern, repeated as far as has been needed.
    pattern: Vec<u8>,
    /// The marks of lines that are longer than their rows, before their padding is dropped.
    padded: Vec<u8>,
}

/// How the marks of a row with this many cells are laid out.
#[inline]
pub(super) fn row_shape(dialect: &Dialect, width: usize) -> RowShape {
    RowShape { stride: dialect.format.stride(width), is_spaced: dialect.format == Format::Spaced }
}

impl RowMatcher {
    pub(super) fn new() -> Self {
        Self {
            level: Level::new(),
            symbols: SymbolBytes::default(),
            width: 0,
            shape: RowShape::default(),
            length: 0,
            indent: 0,
            batch: 0,
            pattern: vec![],
            padded: vec![],
        }
    }

    /// Whether it has a pattern for rows of this `width`.
    #[inline]
    pub(super) fn has_pattern(&self, width: usize) -> bool {
        self.width == width
    }

    pub(super) fn forget(&mut self) {
        self.width = 0;
    }

    /// Takes its pattern from the line that `bytes` starts with, if that may be a row of this
    /// `width`.
    pub(super) fn learn(&mut self, bytes: &[u8], width: usize, dialect: &Dialect) -> Option<()> {
        let symbols = dialect.symbols.bytes().filter(|_| width <= bytes.len())?;
        let is_padding = |byte: &&u8| matches!(byte, b' ' | b'\t') && !dialect.has_blank_cells();
        let padding = |bytes: &[u8]| bytes.iter().take_while(is_padding).count();
        let indent = padding(bytes);
        let shape = row_shape(dialect, width);
        let cells = bytes.get(indent..indent + shape.stride - 1)?;
        let rest = &bytes[indent + cells.len()..];
        let length = indent + cells.len() + padding(rest) + line_ending(&rest[padding(rest)..])?;
        let separator = cells.get(1).copied().filter(|_| shape.is_spaced);
        if separator.is_some_and(|separator| !dialect.is_separator(char::from(separator))) {
            return None;
        }
        self.pattern.clear();
        self.pattern.extend(&bytes[..length]);
        for (at, byte) in self.pattern[indent..][..cells.len()].iter_mut().enumerate() {
            *byte = separator.filter(|_| at % 2 == 1).unwrap_or(symbols.empty[0]);
        }
        self.symbols = symbols;
        self.width = width;
        self.shape = shape;
        self.length = length;
        self.indent = indent;
        self.batch = (BATCH_BYTES / length).max(1);
        Some(())
    }

    #[inline]
    pub(super) fn shape(&self) -> RowShape {
        self.shape
    }

    /// The pattern: a line with no mines.
    #[inline]
    pub(super) fn empty_line(&self) -> &[u8] {
        &self.pattern[..self.length]
    }

    /// Adds the lines at the start of `bytes` that match to `window`, and says how many they are.
    /// It takes one batch, of no more than `max_rows` lines, and needs [`LANES`] bytes of slack
    /// after them.
    #[inline]
    pub(super) fn take_batch(
        &mut self,
        bytes: &[u8],
        max_rows: usize,
        window: &mut Window,
    ) -> usize {
        let usable = bytes.len().saturating_sub(LANES);
        let wanted = max_rows.min(self.batch);
        let lines = if wanted * self.length <= usable { wanted } else { usable / self.length };
        let rows = self.mark_lines(bytes, lines, window.room(lines));
        window.keep(rows);
        rows
    }

    /// [`take_batch`](Self::take_batch), again and again until no more lines match.
    #[inline]
    pub(super) fn take_all(&mut self, bytes: &[u8], window: &mut Window) -> usize {
        let lines = bytes.len().saturating_sub(LANES) / self.length;
        let mut rows = 0;
        while rows < lines {
            match self.take_batch(&bytes[rows * self.length..], lines - rows, window) {
                0 => break,
                taken => rows += taken,
            }
        }
        rows
    }

    /// Writes the `marks` of up to this many `lines` of `bytes`, and says how many matched.
    #[inline]
    fn mark_lines(&mut self, bytes: &[u8], lines: usize, marks: &mut [u8]) -> usize {
        let length = lines * self.length;
        let stride = self.shape.stride;
        while self.pattern.len() < length + LANES {
            self.pattern.extend_from_within(..);
        }
        // What follows the row in a single line is overwritten by the next, so need not be dropped.
        let is_in_place =
            self.length == stride || lines == 1 && self.indent == 0 && self.length - stride < LANES;
        if !is_in_place && self.padded.len() < length + 2 * LANES {
            self.padded.resize(length + 2 * LANES, EMPTY);
        }
        let (pattern, ending, symbols) =
            (&self.pattern[..], self.pattern[self.length - 1], self.symbols);
        let target = if is_in_place { &mut *marks } else { &mut self.padded[..] };
        let target = &mut target.as_chunks_mut().0[..length.div_ceil(LANES)];
        let matched =
            dispatch!(self.level, simd => mark(simd, bytes, pattern, ending, symbols, target));
        let lines = if matched >= length { lines } else { matched / self.length };
        match stride {
            _ if is_in_place && lines == 1 => marks[stride - 1] = END,
            _ if is_in_place => {}
            // A copy of a fixed length is far quicker than one of the exact length. The next line
            // overwrites what it copies too much.
            ..=16 => self.drop_padding(lines, 16, marks),
            17..=32 => self.drop_padding(lines, 32, marks),
            33..=LANES => self.drop_padding(lines, LANES, marks),
            _ => self.drop_padding(lines, stride, marks),
        }
        lines
    }

    /// Drops indentation, trailing blanks and carriage returns, by copying `span` marks a line.
    #[inline(always)]
    fn drop_padding(&self, lines: usize, span: usize, marks: &mut [u8]) {
        let stride = self.shape.stride;
        let rows = self.padded[self.indent..].windows(span).step_by(self.length);
        for (line, from) in rows.take(lines).enumerate() {
            let to = &mut marks[line * stride..][..span];
            to.copy_from_slice(from);
            to[stride - 1] = END;
        }
    }
}

/// Fills `marks` from `bytes`, and says how many bytes at their start match the `pattern`.
#[inline(always)]
fn mark<S: Simd>(
    simd: S,
    bytes: &[u8],
    pattern: &[u8],
    ending: u8,
    symbols: SymbolBytes,
    marks: &mut [[u8; LANES]],
) -> usize {
    let bytes = &bytes.as_chunks().0[..marks.len()];
    let pattern = &pattern.as_chunks().0[..marks.len()];
    // While the mine's symbol is not known, the empty cell stands in for it, with its own mark.
    let (mine_symbol, mine_mark) =
        symbols.mine.map_or((symbols.empty[0], EMPTY), |mine| (mine, MINE));
    let [mine, end, empty] = [mine_mark, END, EMPTY].map(|mark| u8x64::splat(simd, mark));
    for at in 0..marks.len() {
        let byte = load(simd, &bytes[at]);
        let is_mine = (byte | symbols.case_bit).simd_eq(mine_symbol);
        is_mine.select(mine, byte.simd_eq(ending).select(end, empty)).store_array(&mut marks[at]);
        let emptied = (is_mine | byte.simd_eq(symbols.empty[1]))
            .select(u8x64::splat(simd, symbols.empty[0]), byte);
        let matches = emptied.simd_eq(load(simd, &pattern[at]));
        if matches.any_false() {
            return at * LANES + matches.to_bitmask().trailing_ones() as usize;
        }
    }
    marks.len() * LANES
}
