//! Counting a region: by formula where there is one, else a tile at a time, else by walking.
//!
//! | Rule | Counted by |
//! |---|---|
//! | digit sum | its quadrants, from a [`quadrant_table`] |
//! | circle | the hull of a quadrant, in [`circle`] |
//! | square | its side |
//! | squiggle, or any other rule with few steps | the walk |
//! | any other | a [`flood`] of tiles |

mod circle;
mod flood;
mod quadrant_table;

use dashu_int::UBig;

use self::flood::Flooded;
use self::quadrant_table::QuadrantTable;
use super::digit_sum::{DigitSumRule, Region};
use super::limits;
use super::plane::{Rectangle, SIDE};
use super::rule::{Kind, saturate};
use super::walk::{Count, Walk};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::util::number::Integer;

/// Up to this many steps a walk takes milliseconds, and it tests no point that it need not.
const SHORT_WALK: u64 = 1 << 20;

/// The work allowed to a walk that only looks for a fault in a region already known to be too
/// large. It is enough for a condition of 15 terms to run in a straight line to the limit of a
/// walk.
const FAULT_SEARCH_WORK: u64 = limits::WORK.max / 10;

/// Counts regions, and keeps what it works out: digit-sum counts for many N, in one base, cost
/// about what the largest does.
///
/// ```
/// use puzl::monkey_grid::{Counter, Rule, Walk};
///
/// let mut counter = Counter::new();
/// for (n, points) in [(25, 1_033_841), (2, 13), (19, 102_485)] {
///     let (count, _reason) = counter.count(&Walk::new(Rule::digit_sum(n)?), &puzl::Silent)?;
///     assert_eq!(count.points.to_u64(), Some(points));
/// }
/// # Ok::<(), puzl::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Counter {
    /// The table of the base that was last asked about.
    table: Option<QuadrantTable>,
}

/// How a count was made. [`Counter::count`] gives it, and [`explain`](Self::explain) puts it into
/// words.
#[derive(Debug, Clone)]
pub struct CountReason {
    pub(super) walk: Walk,
    pub(super) count: Count,
    pub(super) method: Method,
}

#[derive(Debug, Clone)]
pub(super) enum Method {
    RefusedStart,
    /// The region is a quadrant of so many points, mirrored in each axis that its corner is on.
    DigitSum(Region, UBig),
    /// So many of its points have x > 0 and y ≥ 0.
    Circle(u128),
    /// It has so many points along a side.
    Square(UBig),
    /// Its points span this rectangle.
    Flooded(Rectangle),
    Walked,
    /// The region has more points than the walk has steps, so each step finds a new one.
    MoreThanSteps,
}

/// A count, and how it was made.
type Counted = (Count, Method);

impl Walk {
    /// Counts the points that the monkey reaches.
    pub fn count(&self, monitor: &dyn Monitor) -> Result<Count> {
        Ok(Counter::new().count(self, monitor)?.0)
    }
}

impl Counter {
    /// A counter that has worked nothing out yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts the points of `walk`, and tells how.
    pub fn count(&mut self, walk: &Walk, monitor: &dyn Monitor) -> Result<(Count, CountReason)> {
        let is_short = matches!(walk.steps, Some(..=SHORT_WALK));
        let (count, method) = match &walk.rule.0 {
            _ if !walk.start_is_allowed()? => within_steps(walk, UBig::ZERO, Method::RefusedStart),
            Kind::DigitSum(rule, _) => self.by_table(walk, *rule, monitor)?,
            Kind::Circle(radius) => count_circle(walk, radius)?,
            Kind::Square(n) => {
                let side = 2u8 * n + 1u8;
                within_steps(walk, side.sqr(), Method::Square(side))
            }
            _ if is_short || walk.rule.is_random() => count_by_walking(walk, monitor)?,
            _ => count_by_flooding(walk, monitor)?,
        };
        Ok((count.clone(), CountReason { walk: walk.clone(), count, method }))
    }

    fn by_table(
        &mut self,
        walk: &Walk,
        rule: DigitSumRule,
        monitor: &dyn Monitor,
    ) -> Result<Counted> {
        let region = rule.region(&walk.exact_start()).expect("the start is allowed");
        let offset_rule = region.offset_rule;
        // If a half axis alone has as many points as the walk has steps, the answer needs no table,
        // and the limit on N does not apply.
        let is_too_long = |&steps: &u64| offset_rule.saturating_half_axis() >= steps.max(2);
        if let Some(steps) = walk.steps.filter(is_too_long) {
            return Ok(more_than(steps));
        }
        self.table.take_if(|table| table.base != rule.base as usize);
        let table = self.table.get_or_insert_with(|| QuadrantTable::new(rule.base));
        let quadrant = table.quadrant(offset_rule.n, monitor)?;
        let points = match region.mirrors {
            0 => quadrant.clone(),
            1 => 2u8 * &quadrant - offset_rule.half_axis(),
            _ => 4u8 * (&quadrant - offset_rule.half_axis()) + 1u8,
        };
        Ok(within_steps(walk, points, Method::DigitSum(region, quadrant)))
    }
}

fn count_circle(walk: &Walk, radius: &UBig) -> Result<Counted> {
    // A circle has more than N² points.
    if let Some(steps) = walk.steps.filter(|steps| saturate(radius) > steps.isqrt()) {
        return Ok(more_than(steps));
    }
    limits::RADIUS.check(radius)?;
    let quadrant = circle::quadrant(saturate(radius));
    Ok(within_steps(walk, (4 * quadrant + 1).into(), Method::Circle(quadrant)))
}

fn count_by_walking(walk: &Walk, monitor: &dyn Monitor) -> Result<Counted> {
    Ok((walk.observe(monitor, |_| Ok(()))?, Method::Walked))
}

/// A flood tests the points that a walk would, but in another order. So where a condition fails at
/// some of them, the walk is asked which failure comes first, or whether its steps end sooner.
fn count_by_flooding(walk: &Walk, monitor: &dyn Monitor) -> Result<Counted> {
    let error = match flood::count(walk, monitor) {
        Ok(Flooded::Complete { points, extent }) => {
            return Ok(within_steps(walk, points.into(), Method::Flooded(extent)));
        }
        Ok(Flooded::PastSteps(steps)) if !may_fail(walk) => return Ok(more_than(steps)),
        Ok(Flooded::TooLarge) => limits::COUNTED_TILES.exceeded().into(),
        Err(error) if walk.steps.is_none() => error,
        _ => return count_by_walking(walk, monitor),
    };
    let mut search = walk.clone();
    match error {
        Error::Parse(_) => {}
        _ if may_fail(walk) => search.max_work = FAULT_SEARCH_WORK,
        _ => return Err(error),
    }
    let first_fault = count_by_walking(&search, monitor).err();
    Err(first_fault.filter(|fault| matches!(fault, Error::Parse(_))).unwrap_or(error))
}

/// False if the rule is sure to have a value wherever a walk can get to within its limits.
fn may_fail(walk: &Walk) -> bool {
    let within_limits = Rectangle::around(walk.start, limits::TILES.max as i64 * SIDE as i64);
    matches!(&walk.rule.0, Kind::Condition(condition) if condition.may_fail_in(within_limits))
}

/// The count of a region of so many `points`, unless the steps of `walk` end sooner.
fn within_steps(walk: &Walk, points: UBig, method: Method) -> Counted {
    match walk.steps {
        Some(steps) if points > steps.into() => more_than(steps),
        _ => (Count { points: Integer::from_big(points), complete: true }, method),
    }
}

fn more_than(steps: u64) -> Counted {
    (Count { points: steps.into(), complete: false }, Method::MoreThanSteps)
}
