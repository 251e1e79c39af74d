//! How a count was made, as data.

use crate::monkey_grid::digit_sum::DigitSumRule;
use crate::monkey_grid::point::Point;
use crate::util::number::Integer;

/// How a count was made. [`Counter::count`](crate::monkey_grid::Counter::count) gives it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum CountReason {
    /// The rule refuses the start, so there are no points.
    RefusedStart,
    /// By the formula for digit sums.
    DigitSum(DigitSumCount),
    /// A circle is four quadrants and the origin.
    #[non_exhaustive]
    Circle {
        /// The number of points with x > 0 and y ≥ 0.
        quadrant: Integer,
    },
    /// A square is its side squared.
    #[non_exhaustive]
    Square {
        /// The number of points along it: 2N + 1.
        side: Integer,
    },
    /// The region was flooded from the start, in tiles of 64×64 points.
    #[non_exhaustive]
    Flooded {
        /// The least x and the least y of the region.
        low: Point,
        /// The greatest x and the greatest y.
        high: Point,
    },
    /// The monkey took every step.
    Walked,
    /// The region has more points than the walk has steps, so each step finds a new one.
    MoreThanSteps,
}

/// A digit-sum region is a quadrant with its corner toward the origin, mirrored in each axis that
/// the corner is on. With Q for `quadrant` and A for `half_axis`, it has Q points if the corner is
/// on neither axis, 2Q − A if it is on one, and 4Q − 4A + 1 if it is the origin.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct DigitSumCount {
    /// The point of the region that is nearest to the origin.
    pub corner: (Integer, Integer),
    /// The digit sum of the corner. The offsets from the corner may have what that leaves of N.
    pub corner_sum: u64,
    /// The number of points along each straight side of the quadrant. It is also the first offset
    /// along that side that is refused.
    pub half_axis: Integer,
    /// The number of points in the quadrant, both sides included.
    pub quadrant: Integer,
    pub(super) offset_rule: DigitSumRule,
}

impl DigitSumCount {
    /// What the digits of a reachable point's offsets from the corner may add up to: all of them,
    /// then without the last digit of each offset, then without the last two, and so on down to 0.
    ///
    /// ```
    /// use puzl::monkey_grid::{CountReason, Counter, Rule, Walk};
    ///
    /// let (_, reason) = Counter::new().count(&Walk::new(Rule::digit_sum(19)?), &puzl::Silent)?;
    /// let CountReason::DigitSum(working) = reason else { panic!("it has a formula") };
    /// assert_eq!(working.caps(), [19, 11, 2, 0]);
    /// assert_eq!(working.half_axis.to_u64(), Some(299));
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn caps(&self) -> Vec<u64> {
        let caps = (0..).map(|dropped| self.offset_rule.cap(dropped));
        caps.take_while(|&cap| cap > 0).chain([0]).collect()
    }
}
