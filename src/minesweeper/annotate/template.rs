//! The fast reader of rows: it takes lines that are all laid out alike, checks them and marks
//! their mines in one pass of vectors, and leaves the first line that differs to the general one.

use fearless_simd::prelude::{Select, Simd, SimdBase, SimdMask};
use fearless_simd::{Level, dispatch, u8x64};

use super::layout::{Layout, Symbols};
use super::window::{EMPTY, END, LANES, MINE, load};
use crate::minesweeper::Format;

/// Narrow lines are matched this many bytes at a time, which stays in the nearest cache.
const BATCH: usize = 4 << 10;

/// The form of a line.
pub(super) struct Template {
    level: Level,
    /// The cells in a row, or 0 if no form is known.
    width: usize,
    /// The bytes in a line, the marks in a row, and the bytes before the first cell.
    length: usize,
    stride: usize,
    indent: usize,
    /// The most lines in one batch.
    batch: usize,
    /// The bytes of a line with no mines, repeated as far as has been needed.
    pattern: Vec<u8>,
    /// The marks of lines that are longer than their rows, before they are closed up.
    loose: Vec<u8>,
}

impl Template {
    pub(super) fn new() -> Self {
        Self {
            level: Level::new(),
            width: 0,
            length: 0,
            stride: 0,
            indent: 0,
            batch: 0,
            pattern: vec![],
            loose: vec![],
        }
    }

    /// Whether it knows a form for rows of this `width`.
    #[inline]
    pub(super) fn fits(&self, width: usize) -> bool {
        self.width == width
    }

    pub(super) fn forget(&mut self) {
        self.width = 0;
    }

    /// Takes the form of the line that `bytes` starts with, if it may be a row of this `width`.
    pub(super) fn learn(&mut self, bytes: &[u8], width: usize, layout: &Layout) -> Option<()> {
        let blanks = |bytes: &[u8]| match layout.format {
            Format::Garden => 0,
            _ => bytes.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count(),
        };
        let (indent, stride) = (blanks(bytes), layout.format.stride(width));
        let cells = bytes.get(indent..indent + stride - 1)?;
        let rest = &bytes[indent + cells.len()..];
        let ending = ending(&rest[blanks(rest)..])?;
        let separator = cells.get(1).copied().filter(|_| layout.format == Format::Spaced);
        if !matches!(separator, None | Some(b' ' | b'\t' | b',' | b';')) {
            return None;
        }
        let length = indent + cells.len() + blanks(rest) + ending;
        self.pattern.clear();
        self.pattern.extend(&bytes[..length]);
        for (at, byte) in self.pattern[indent..][..cells.len()].iter_mut().enumerate() {
            *byte = separator.filter(|_| at % 2 == 1).unwrap_or(layout.symbols.empty[0]);
        }
        (self.width, self.length, self.stride, self.indent) = (width, length, stride, indent);
        self.batch = (BATCH / length).max(1);
        Some(())
    }

    /// The bytes in a line.
    #[inline]
    pub(super) fn length(&self) -> usize {
        self.length
    }

    /// A line with no mines, if it knows a form for rows of this `width`.
    pub(super) fn empty_line(&self, width: usize) -> Option<&[u8]> {
        self.fits(width).then(|| &self.pattern[..self.length])
    }

    /// How many lines to try next, of the `wanted`, with `available` bytes in hand.
    #[inline]
    pub(super) fn lines(&self, wanted: usize, available: usize) -> usize {
        let (lines, usable) = (wanted.min(self.batch), available.saturating_sub(LANES));
        if lines * self.length <= usable { lines } else { usable / self.length }
    }

    /// Writes the `marks` of up to this many `lines` of `bytes`, and gives how many had this form.
    #[inline]
    pub(super) fn read(
        &mut self,
        bytes: &[u8],
        lines: usize,
        symbols: Symbols,
        marks: &mut [u8],
    ) -> usize {
        let length = lines * self.length;
        while self.pattern.len() < length + LANES {
            self.pattern.extend_from_within(..);
        }
        // What follows the row in a single line is overwritten by the next, and needs no closing up.
        let is_tight = self.length == self.stride
            || lines == 1 && self.indent == 0 && self.length - self.stride < LANES;
        if !is_tight && self.loose.len() < length + 2 * LANES {
            self.loose.resize(length + 2 * LANES, EMPTY);
        }
        let (pattern, ending) = (&self.pattern[..], self.pattern[self.length - 1]);
        let target = if is_tight { &mut *marks } else { &mut self.loose[..] };
        let target = &mut target.as_chunks_mut().0[..length.div_ceil(LANES)];
        let matched =
            dispatch!(self.level, simd => mark(simd, bytes, pattern, ending, symbols, target));
        let lines = if matched >= length { lines } else { matched / self.length };
        match self.stride {
            stride if is_tight && lines == 1 => marks[stride - 1] = END,
            _ if is_tight => {}
            // Copying a fixed length, too long, is far quicker than a call that copies just enough.
            ..=16 => self.close_up(lines, 16, marks),
            17..=32 => self.close_up(lines, 32, marks),
            33..=LANES => self.close_up(lines, LANES, marks),
            stride => self.close_up(lines, stride, marks),
        }
        lines
    }

    /// Drops indentation, trailing blanks and carriage returns, by copying `span` marks a line.
    #[inline(always)]
    fn close_up(&self, lines: usize, span: usize, marks: &mut [u8]) {
        let (length, stride) = (self.length, self.stride);
        let loose = self.loose[self.indent..].windows(span).step_by(length);
        for (line, from) in loose.take(lines).enumerate() {
            let to = &mut marks[line * stride..][..span];
            to.copy_from_slice(from);
            to[stride - 1] = END;
        }
    }
}

/// The length of the line ending that `bytes` starts with.
#[inline]
pub(super) fn ending(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'\r', b'\n', ..] => Some(2),
        [b'\r' | b'\n', ..] => Some(1),
        _ => None,
    }
}

/// Fills `marks` from `bytes`, and gives how many of those fit the `pattern`.
#[inline(always)]
fn mark<S: Simd>(
    simd: S,
    bytes: &[u8],
    pattern: &[u8],
    ending: u8,
    symbols: Symbols,
    marks: &mut [[u8; LANES]],
) -> usize {
    let (bytes, pattern) =
        (&bytes.as_chunks().0[..marks.len()], &pattern.as_chunks().0[..marks.len()]);
    let lower_case = if symbols.mine() == b'x' { 0x20 } else { 0 };
    let mine = u8x64::splat(simd, if symbols.mine.is_some() { MINE } else { EMPTY });
    let (end, empty) = (u8x64::splat(simd, END), u8x64::splat(simd, EMPTY));
    for at in 0..marks.len() {
        let byte = load(simd, &bytes[at]);
        let is_mine = (byte | lower_case).simd_eq(symbols.mine());
        is_mine.select(mine, byte.simd_eq(ending).select(end, empty)).store_array(&mut marks[at]);
        let cleared = (is_mine | byte.simd_eq(symbols.empty[1]))
            .select(u8x64::splat(simd, symbols.empty[0]), byte);
        let fits = cleared.simd_eq(load(simd, &pattern[at]));
        if fits.any_false() {
            return at * LANES + fits.to_bitmask().trailing_ones() as usize;
        }
    }
    marks.len() * LANES
}
