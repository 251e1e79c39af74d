//! Choosing how to count a region.

use dashu_int::UBig;

use super::circle;
use super::digit_sum::QuadrantTable;
use super::flood::{self, Flooded};
use super::reason::{CountReason, DigitSumCount};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::monkey_grid::digit_sum::DigitSumRule;
use crate::monkey_grid::limits;
use crate::monkey_grid::point::Rectangle;
use crate::monkey_grid::rule::{Kind, saturate};
use crate::monkey_grid::tile::SIDE;
use crate::monkey_grid::walk::{Count, Walk};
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
    /// The table of the base that was last asked about, with that base.
    table: Option<(u32, QuadrantTable)>,
}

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
        match &walk.rule.0 {
            &Kind::DigitSum(rule) => self.count_digit_sum(walk, rule, monitor),
            Kind::Circle(_) | Kind::Square(_) if !walk.start_is_allowed()? => Ok(refused_start()),
            Kind::Circle(radius) => count_circle(walk, radius),
            Kind::Square(n) => {
                let side = 2u8 * n + 1u8;
                Ok(within_steps(
                    walk,
                    side.sqr(),
                    CountReason::Square { side: Integer::from_big(side) },
                ))
            }
            Kind::Squiggle { .. } => count_by_walking(walk, monitor),
            Kind::EitherPrime(_) | Kind::Coprime(_) | Kind::Condition(_) | Kind::Closure(_) => {
                match walk.steps {
                    Some(..=SHORT_WALK) => count_by_walking(walk, monitor),
                    _ => count_by_flooding(walk, monitor),
                }
            }
        }
    }

    fn count_digit_sum(
        &mut self,
        walk: &Walk,
        rule: DigitSumRule,
        monitor: &dyn Monitor,
    ) -> Result<(Count, CountReason)> {
        let Some(region) = rule.region(&walk.exact_start()) else { return Ok(refused_start()) };
        let offset_rule = rule.within(&region);
        // If a half axis alone has as many points as the walk has steps, the answer needs no table,
        // and the limit on N does not apply.
        let is_too_long = |&steps: &u64| offset_rule.saturating_half_axis() >= steps.max(2);
        if let Some(steps) = walk.steps.filter(is_too_long) {
            return Ok(more_than(steps));
        }
        self.table.take_if(|(base, _)| *base != rule.base);
        let (_, table) =
            self.table.get_or_insert_with(|| (rule.base, QuadrantTable::new(rule.base)));
        let quadrant = table.quadrant(offset_rule.n, monitor)?;
        let half_axis = offset_rule.half_axis();
        let points = match (region.corner.x.is_zero(), region.corner.y.is_zero()) {
            (true, true) => 4u8 * (&quadrant - &half_axis) + 1u8,
            (false, false) => quadrant.clone(),
            _ => 2u8 * &quadrant - &half_axis,
        };
        let working = DigitSumCount {
            corner: region.corner.into_integers(),
            corner_sum: region.corner_sum,
            half_axis: Integer::from_big(half_axis),
            quadrant: Integer::from_big(quadrant),
            offset_rule,
        };
        Ok(within_steps(walk, points, CountReason::DigitSum(working)))
    }
}

fn count_circle(walk: &Walk, radius: &UBig) -> Result<(Count, CountReason)> {
    // A circle has more than N² points.
    if let Some(steps) = walk.steps.filter(|steps| saturate(radius) > steps.isqrt()) {
        return Ok(more_than(steps));
    }
    limits::RADIUS.check(radius)?;
    let quadrant = circle::quadrant(saturate(radius));
    let reason = CountReason::Circle { quadrant: quadrant.into() };
    Ok(within_steps(walk, (4 * quadrant + 1).into(), reason))
}

fn count_by_walking(walk: &Walk, monitor: &dyn Monitor) -> Result<(Count, CountReason)> {
    let outcome = walk.observe(&mut (), monitor)?;
    if outcome.complete && outcome.points == 0 {
        return Ok(refused_start());
    }
    Ok((outcome.into(), CountReason::Walked))
}

/// A flood tests the points that a walk would, but in another order. So where a condition fails at
/// some of them, the walk is asked which failure comes first, or whether its steps end sooner.
fn count_by_flooding(walk: &Walk, monitor: &dyn Monitor) -> Result<(Count, CountReason)> {
    walk.start.check_walkable()?;
    let fault_within = |max_work| {
        let ending = walk.observe_within(max_work, &mut (), monitor);
        ending.err().filter(|error| matches!(error, Error::Parse(_)))
    };
    match (flood::count(walk, monitor), walk.steps) {
        (Ok(Flooded::Complete { points: 0, .. }), _) => Ok(refused_start()),
        (Ok(Flooded::Complete { points, extent: Rectangle { low, high } }), _) => {
            Ok(within_steps(walk, points.into(), CountReason::Flooded { low, high }))
        }
        (Ok(Flooded::PastSteps), Some(steps)) if !may_fail(walk) => Ok(more_than(steps)),
        (Err(limit @ Error::Limit(_)), None) if !may_fail(walk) => Err(limit),
        (Err(limit @ Error::Limit(_)), None) => {
            Err(fault_within(FAULT_SEARCH_WORK).unwrap_or(limit))
        }
        (Err(fault), None) => Err(fault_within(limits::WORK.max).unwrap_or(fault)),
        _ => count_by_walking(walk, monitor),
    }
}

/// False if the rule is sure to have a value wherever a walk can get to within its limits.
fn may_fail(walk: &Walk) -> bool {
    let Kind::Condition(condition) = &walk.rule.0 else { return false };
    let farthest = limits::TILES.max as i64 * SIDE as i64;
    let low = walk.start.shifted(-farthest, -farthest);
    condition.may_fail_in(Rectangle { low, high: walk.start.shifted(farthest, farthest) })
}

/// The count of a region of so many `points`, unless the steps of `walk` end sooner.
fn within_steps(walk: &Walk, points: UBig, reason: CountReason) -> (Count, CountReason) {
    match walk.steps {
        Some(steps) if points > steps.into() => more_than(steps),
        _ => (Count { points: Integer::from_big(points), complete: true }, reason),
    }
}

fn more_than(steps: u64) -> (Count, CountReason) {
    (Count { points: steps.into(), complete: false }, CountReason::MoreThanSteps)
}

fn refused_start() -> (Count, CountReason) {
    (Count { points: 0.into(), complete: true }, CountReason::RefusedStart)
}
