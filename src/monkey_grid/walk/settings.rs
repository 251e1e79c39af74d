//! What describes a walk, and what it comes to.

use crate::error::Result;
use crate::monkey_grid::point::{BigPoint, Point};
use crate::monkey_grid::rule::{Kind, Rule};
use crate::util::number::Integer;

/// The points after which a walk that might not end by itself stops, unless it is told otherwise.
const DEFAULT_STEPS: u64 = 32_768;

/// The order of a walk. Neighbours are tried as x−1, x+1, y−1, y+1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// As recursion would go.
    Depth,
    /// As a queue would go.
    Breadth,
}

/// A rule with a start, an order and a number of steps: all that decides which points the monkey
/// visits. The [module](crate::monkey_grid) has an example.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Walk {
    /// Where the monkey may stand.
    pub rule: Rule,
    /// Where it starts. [`Walk::start_at`] takes coordinates beyond 64 bits too.
    pub start: Point,
    /// The order in which it visits points.
    pub order: Order,
    /// The number of points, the start included, after which it stops.
    pub steps: Option<u64>,
    /// What [`Walk::start_at`] was given. It is ignored once the caller changes `start` directly.
    given_start: BigPoint,
}

/// The size of a region, or of the part of it that a walk's steps cover.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The number of points reached, the start included.
    pub points: Integer,
    /// False if the walk ran out of steps and the region goes on.
    pub complete: bool,
}

impl Walk {
    /// A depth-first walk from the origin to the end. A squiggle stops after 32,768 points; so do
    /// the unbounded prime rules, which go breadth-first because depth-first would only run left.
    pub fn new(rule: Rule) -> Self {
        let may_not_end = rule.is_endless() || matches!(rule.0, Kind::Squiggle { .. });
        Self {
            start: Point::default(),
            order: if rule.is_endless() { Order::Breadth } else { Order::Depth },
            steps: may_not_end.then_some(DEFAULT_STEPS),
            given_start: BigPoint::default(),
            rule,
        }
    }

    /// Moves the start to (`x`, `y`), at any distance. Formulas answer from there exactly. What has
    /// to be walked is refused beyond 10^18, and the field `start` holds the nearest point that
    /// fits.
    ///
    /// ```
    /// use puzl::monkey_grid::{Rule, Walk};
    ///
    /// let mut walk = Walk::new(Rule::digit_sum(2)?);
    /// walk.start_at(&"10^100".parse()?, &0.into());
    /// assert!(walk.start_is_allowed()?);
    /// assert_eq!(walk.count(&puzl::Silent)?.points.to_u64(), Some(4));
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn start_at(&mut self, x: &Integer, y: &Integer) {
        self.given_start = BigPoint::new(x, y);
        self.start = self.given_start.clamped();
    }

    /// Whether the rule allows the start. If not, the region has no points.
    pub fn start_is_allowed(&self) -> Result<bool> {
        self.rule.allows(&self.exact_start())
    }

    pub(in crate::monkey_grid) fn exact_start(&self) -> BigPoint {
        if self.given_start.clamped() == self.start {
            self.given_start.clone()
        } else {
            self.start.into()
        }
    }
}
