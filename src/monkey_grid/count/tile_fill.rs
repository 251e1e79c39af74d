//! Spreading through one tile from the points where the monkey comes in.
//!
//! If the allowed points of the tile are known, a row is filled by a few word operations, and what
//! it gains seeds the rows above and below. If not, points are tested as they are met.
//!
//! ```text
//! open    0 1 1 1 0 1 1 0
//! seeds   0 0 1 0 0 0 0 0
//! filled  0 1 1 1 0 0 0 0
//! ```

use crate::error::ParseError;
use crate::monkey_grid::plane::Direction::{Down, Left, Right, Up};
use crate::monkey_grid::plane::{SIDE, TileBits, set_bits};

const LAST: usize = SIDE - 1;

/// A set of points on the four edges of a tile, indexed by the direction that each edge faces. Bit
/// `i` is row `i` of the left or right edge, and column `i` of the top or bottom one.
pub(super) type Edges = [u64; 4];

/// What one fill reached.
#[derive(Default)]
pub(super) struct Filled {
    pub points: u64,
    pub edges: Edges,
    /// The columns and the rows that hold any of those points.
    pub columns: u64,
    pub rows: u64,
    /// The number of times that a row was filled, as a measure of the work.
    pub row_fills: u64,
}

/// The points from which a fill has yet to spread.
pub(super) struct Seeds {
    points: TileBits,
    /// Which rows have any.
    rows: u64,
}

impl Seeds {
    /// The points of `edges`.
    pub fn on(edges: Edges) -> Self {
        let rows = edges[Left as usize] | edges[Right as usize];
        let mut seeds = Self { points: [0; SIDE], rows };
        set_bits(edges[Left as usize]).for_each(|row| seeds.points[row] |= 1);
        set_bits(edges[Right as usize]).for_each(|row| seeds.points[row] |= 1 << LAST);
        seeds.add(0, edges[Up as usize]);
        seeds.add(LAST, edges[Down as usize]);
        seeds
    }

    #[inline]
    pub fn add(&mut self, row: usize, columns: u64) {
        self.points[row] |= columns;
        self.rows |= u64::from(columns != 0) << row;
    }

    /// Fills from the seeds through `open`, which is the allowed points that have not been reached,
    /// and takes what is reached out of it.
    pub fn fill_by_rows(&mut self, open: &mut TileBits) -> Filled {
        let mut filled = Filled::default();
        if open.iter().all(|&row| row == u64::MAX) {
            *open = [0; SIDE];
            let (points, all) = ((SIDE * SIDE) as u64, u64::MAX);
            return Filled { points, edges: [all; 4], columns: all, rows: all, ..filled };
        }
        while let Some((row, seeds)) = self.take_row() {
            filled.row_fills += 1;
            let reached = runs_holding(seeds, open[row]);
            if reached != 0 {
                open[row] &= !reached;
                filled.points += u64::from(reached.count_ones());
                self.spread(row, reached, open, &mut filled);
            }
        }
        filled
    }

    /// Fills from the seeds through `untested`. It asks `allows(column, row)` about each point that
    /// it meets there, and takes that point out.
    pub fn fill_by_points(
        &mut self,
        untested: &mut TileBits,
        mut allows: impl FnMut(i64, i64) -> Result<bool, ParseError>,
    ) -> Result<Filled, ParseError> {
        let mut filled = Filled::default();
        while let Some((row, seeds)) = self.take_row() {
            let mut candidates = seeds & untested[row];
            let mut reached = 0;
            while let Some(column) = set_bits(candidates).next() {
                let bit = 1 << column;
                untested[row] &= !bit;
                if allows(column as i64, row as i64)? {
                    reached |= bit;
                    filled.points += 1;
                    candidates |= bit << 1 | bit >> 1;
                }
                candidates &= untested[row];
            }
            if reached != 0 {
                self.spread(row, reached, untested, &mut filled);
            }
        }
        Ok(filled)
    }

    /// Takes out the first row that has seeds.
    #[inline]
    fn take_row(&mut self) -> Option<(usize, u64)> {
        let row = set_bits(self.rows).next()?;
        self.rows &= self.rows - 1;
        Some((row, std::mem::take(&mut self.points[row])))
    }

    /// Spreads from the `reached` points of `row` to the `open` ones above and below, or to the
    /// edges of the tile.
    #[inline(always)]
    fn spread(&mut self, row: usize, reached: u64, open: &TileBits, filled: &mut Filled) {
        match row {
            0 => filled.edges[Up as usize] |= reached,
            _ => self.add(row - 1, reached & open[row - 1]),
        }
        match row {
            LAST => filled.edges[Down as usize] |= reached,
            _ => self.add(row + 1, reached & open[row + 1]),
        }
        filled.edges[Left as usize] |= (reached & 1) << row;
        filled.edges[Right as usize] |= (reached >> LAST) << row;
        filled.columns |= reached;
        filled.rows |= 1 << row;
    }
}

/// The runs of ones in `open` that hold any of the `seeds`.
#[inline]
fn runs_holding(seeds: u64, open: u64) -> u64 {
    let seeds = seeds & open;
    // Adding a seed sends a carry up through its run, which flips each bit on the way.
    let mut reached = (open.wrapping_add(seeds) ^ open) & open | seeds;
    if reached >> 1 & open & !reached == 0 {
        return reached;
    }
    // Carries do not run down, so that way the distance covered is doubled six times. Bit `i` of
    // `passable` tells whether the next `distance` bits from `i` up are all open.
    let mut passable = open;
    for distance in [1, 2, 4, 8, 16, 32] {
        reached |= reached >> distance & passable;
        passable &= passable >> distance;
    }
    reached
}
