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

use crate::error::Result;
use crate::monkey_grid::point::Direction::{Down, Left, Right, Up};
use crate::monkey_grid::point::Point;
use crate::monkey_grid::predicate::Predicate;
use crate::monkey_grid::tile::{SIDE, TileBits, set_bits};

const LAST: usize = SIDE - 1;

/// A set of points on the four edges of a tile, indexed by the direction that each edge faces. Bit
/// `i` is row `i` of the left or right edge, and column `i` of the top or bottom one.
pub(super) type Edges = [u64; 4];

/// What one fill reached.
#[derive(Default)]
pub(super) struct Filled {
    pub(super) points: u64,
    pub(super) edges: Edges,
    /// The columns and the rows that hold any of those points.
    pub(super) columns: u64,
    pub(super) rows: u64,
    /// The number of times that a row was filled, as a measure of the work.
    pub(super) row_fills: u64,
}

/// The points from which a fill has yet to spread. A fill leaves it empty, ready for the next.
pub(super) struct Seeds {
    points: TileBits,
    /// Which rows have any.
    rows: u64,
}

impl Filled {
    const WHOLE_TILE: Self = Self {
        points: (SIDE * SIDE) as u64,
        edges: [u64::MAX; 4],
        columns: u64::MAX,
        rows: u64::MAX,
        row_fills: 0,
    };

    /// Adds the `reached` points of `row`, which are at least one.
    #[inline]
    fn add(&mut self, row: usize, reached: u64, count: u32) {
        self.points += u64::from(count);
        self.edges[Left as usize] |= (reached & 1) << row;
        self.edges[Right as usize] |= (reached >> LAST) << row;
        self.edges[Up as usize] |= if row == 0 { reached } else { 0 };
        self.edges[Down as usize] |= if row == LAST { reached } else { 0 };
        self.columns |= reached;
        self.rows |= 1 << row;
    }
}

impl Seeds {
    pub(super) fn new() -> Self {
        Self { points: [0; SIDE], rows: 0 }
    }

    #[inline]
    pub(super) fn add(&mut self, row: usize, columns: u64) {
        self.points[row] |= columns;
        self.rows |= u64::from(columns != 0) << row;
    }

    pub(super) fn add_edges(&mut self, edges: Edges) {
        set_bits(edges[Left as usize]).for_each(|row| self.points[row] |= 1);
        set_bits(edges[Right as usize]).for_each(|row| self.points[row] |= 1 << LAST);
        self.rows |= edges[Left as usize] | edges[Right as usize];
        self.add(0, edges[Up as usize]);
        self.add(LAST, edges[Down as usize]);
    }

    /// Fills from the seeds through `open`, which is the allowed points that have not been reached,
    /// and takes what is reached out of it.
    pub(super) fn fill_by_rows(&mut self, open: &mut TileBits) -> Filled {
        if open.iter().all(|&row| row == u64::MAX) {
            *self = Self::new();
            *open = [0; SIDE];
            return Filled::WHOLE_TILE;
        }
        let mut filled = Filled::default();
        while let Some((row, seeds)) = self.take_row() {
            filled.row_fills += 1;
            let reached = runs_holding(seeds, open[row]);
            if reached != 0 {
                open[row] &= !reached;
                filled.add(row, reached, reached.count_ones());
                self.seed_rows_beside(row, reached, open);
            }
        }
        filled
    }

    /// Fills from the seeds through the tile at `corner`. It asks `predicate` about each point that
    /// it meets in `untested`, and takes that point out.
    pub(super) fn fill_by_points(
        &mut self,
        untested: &mut TileBits,
        corner: Point,
        predicate: &mut impl Predicate,
    ) -> Result<Filled> {
        let mut filled = Filled::default();
        while let Some((row, seeds)) = self.take_row() {
            let mut candidates = seeds & untested[row];
            let mut reached = 0;
            let mut count = 0;
            while candidates != 0 {
                let column = candidates.trailing_zeros();
                let bit = 1 << column;
                untested[row] &= !bit;
                if predicate.allows(corner.shifted(column.into(), row as i64))? {
                    reached |= bit;
                    count += 1;
                    candidates |= bit << 1 | bit >> 1;
                }
                candidates &= untested[row];
            }
            if reached != 0 {
                filled.add(row, reached, count);
                self.seed_rows_beside(row, reached, untested);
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

    #[inline]
    fn seed_rows_beside(&mut self, row: usize, reached: u64, open: &TileBits) {
        if row > 0 {
            self.add(row - 1, reached & open[row - 1]);
        }
        if row < LAST {
            self.add(row + 1, reached & open[row + 1]);
        }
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
