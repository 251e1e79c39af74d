//! A rule in the form that walks and counts use: a test of one point, or of a whole tile.
//!
//! Each rule has a predicate type of its own, so that the walk is compiled with the test inlined.

use super::point::Point;
use super::tile::TileBits;
use crate::error::Result;

/// Decides whether the monkey may enter a point.
pub(super) trait Predicate {
    /// Whether a point that was refused once would be refused again.
    const REFUSAL_IS_FINAL: bool = true;

    fn allows(&mut self, point: Point) -> Result<bool>;

    /// The allowed points of the tile at `corner`. `None` asks the caller to test the points that
    /// it needs one by one, because the test may fail at some, or because that is no slower.
    fn allowed_in_tile(&mut self, _corner: Point) -> Option<TileBits> {
        None
    }

    /// The work that is charged for each point entered: one unit for each term of the rule.
    fn work_per_point(&self) -> u64 {
        1
    }

    /// The further work so far, on costly functions and on whole tiles.
    fn metered_work(&self) -> u64 {
        0
    }
}

/// Something to do with a predicate of any type. A closure cannot be generic, so this is a trait.
pub(super) trait PredicateTask {
    type Output;

    fn run(self, predicate: impl Predicate) -> Self::Output;
}

/// A plain function is a predicate that never fails.
impl<F: FnMut(Point) -> bool> Predicate for F {
    #[inline]
    fn allows(&mut self, point: Point) -> Result<bool> {
        Ok(self(point))
    }
}
