//! Tiles: squares of 64×64 points with one bit for each point, so that a row is one word.
//!
//! A tile is named by its corner, the point with the least `x` and `y`.
//!
//! ```text
//! bit `column` of `bits[row]`  is the point  (corner.x + column, corner.y + row)
//! ```

/// The points along each side of a tile.
pub(super) const SIDE: usize = 64;

/// A set of the points of one tile.
pub(super) type TileBits = [u64; SIDE];

/// The word whose bit `i` tells whether `holds(first + i)`.
pub(super) fn line_mask(first: i64, mut holds: impl FnMut(i64) -> bool) -> u64 {
    (0..SIDE).fold(0, |mask, offset| mask | u64::from(holds(first + offset as i64)) << offset)
}

/// A full row if bit `row` of `rows` is set, and an empty row if not.
#[inline]
pub(super) fn whole_row(rows: u64, row: usize) -> u64 {
    (rows >> row & 1).wrapping_neg()
}

/// The positions of the bits that are set in `word`, lowest first.
#[inline]
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}
