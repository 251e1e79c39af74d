//! Deciding whether the monkey gets to a point: by formula where there is one, else by a search.

use dashu_int::IBig;

use super::path::Path;
use super::reason::{Enclosure, Reach, ReachReason};
use super::search;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::monkey_grid::digit_sum::{DigitSumRule, Region};
use crate::monkey_grid::point::BigPoint;
use crate::monkey_grid::rule::Kind;
use crate::monkey_grid::walk::Walk;
use crate::util::number::Integer;

impl Walk {
    /// Whether the monkey gets to (`x`, `y`). Where no formula tells, it searches breadth-first,
    /// and it is an error to run out of steps before the answer is known.
    pub fn reach(&self, x: &Integer, y: &Integer, monitor: &dyn Monitor) -> Result<Reach> {
        Ok(self.explain_reach(x, y, monitor)?.reach())
    }

    /// [`reach`](Self::reach), with the reason and, where it is known, the distance.
    ///
    /// ```
    /// use puzl::monkey_grid::{ReachReason, Rule, Walk};
    ///
    /// let walk = Walk::new(Rule::digit_sum(19)?);
    /// let near = walk.explain_reach(&298.into(), &0.into(), &puzl::Silent)?;
    /// assert_eq!(near.distance(), Some(298.into()));
    ///
    /// let far = walk.explain_reach(&300.into(), &0.into(), &puzl::Silent)?;
    /// let ReachReason::Enclosed(enclosure) = far else { panic!("299,0 is refused") };
    /// assert_eq!(enclosure.columns, (299.into(), 399.into()));
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn explain_reach(
        &self,
        x: &Integer,
        y: &Integer,
        monitor: &dyn Monitor,
    ) -> Result<ReachReason> {
        let goal = BigPoint::new(x, y);
        match self.reach_without_search(&goal)? {
            Some(reason) => Ok(reason),
            None => search::find(self, goal.clamped().check_walkable()?, monitor),
        }
    }

    /// A shortest way from the start to (`x`, `y`), or `None` if there is no way. Where no formula
    /// gives one it searches, as [`reach`](Self::reach) does. A squiggle may refuse a point from
    /// one side and allow it from another, so there it is the way that the search took.
    ///
    /// ```
    /// use puzl::monkey_grid::{Rule, Walk};
    ///
    /// let walk = Walk::new(Rule::condition("x != 1 or y > 0", None)?);
    /// let path = walk.shortest_path(&2.into(), &0.into(), &puzl::Silent)?.expect("it goes round");
    /// let points: Vec<String> = path.points().map(|(x, y)| format!("{x},{y}")).collect();
    /// assert_eq!(points, ["0,0", "0,1", "1,1", "2,1", "2,0"]);
    /// assert_eq!(path.distance(), 4.into());
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn shortest_path(
        &self,
        x: &Integer,
        y: &Integer,
        monitor: &dyn Monitor,
    ) -> Result<Option<Path>> {
        let start = self.exact_start();
        let goal = BigPoint::new(x, y);
        Ok(match (self.reach_without_search(&goal)?, &self.rule.0) {
            (Some(ReachReason::Direct { via: (x, y), .. }), kind) => {
                let digit_rule = if let &Kind::DigitSum(rule) = kind { Some(rule) } else { None };
                Some(Path::direct(start, BigPoint::new(&x, &y), goal, digit_rule))
            }
            (Some(reason), _) if reason.reach() != Reach::Reachable => None,
            _ => search::steps_to(self, goal.clamped().check_walkable()?, monitor)?
                .map(|steps| Path::from_steps(start, steps)),
        })
    }

    /// The reason, unless it takes a search to find it.
    fn reach_without_search(&self, goal: &BigPoint) -> Result<Option<ReachReason>> {
        let start = self.exact_start();
        Ok(match &self.rule.0 {
            &Kind::DigitSum(rule) => Some(by_digit_sums(rule, &start, goal)),
            _ if !self.rule.allows(goal)? => Some(ReachReason::RefusedGoal),
            _ if !self.rule.allows(&start)? => Some(ReachReason::RefusedStart),
            // In these, a step toward an axis never leaves the region.
            Kind::Circle(_) | Kind::Square(_) => {
                Some(direct(&start, innermost(&start, goal), goal))
            }
            Kind::EitherPrime(_)
            | Kind::Coprime(_)
            | Kind::Squiggle { .. }
            | Kind::Condition(_)
            | Kind::Closure(_) => None,
        })
    }
}

fn by_digit_sums(rule: DigitSumRule, start: &BigPoint, goal: &BigPoint) -> ReachReason {
    let Some(goal_region) = rule.region(goal) else { return ReachReason::RefusedGoal };
    let Some(start_region) = rule.region(start) else { return ReachReason::RefusedStart };
    if start_region != goal_region {
        // The smaller of the two closed blocks cannot hold the other point, or they would be one.
        let size = |region: &Region| region.block_digits.unwrap_or(usize::MAX);
        let holds_goal = size(&goal_region) <= size(&start_region);
        let region = if holds_goal { goal_region } else { start_region };
        return ReachReason::Enclosed(enclosure(rule, &region, holds_goal).into());
    }
    // Each point of a region has a way to the corner that never turns back.
    let via = innermost(start, goal);
    if via == start_region.corner || start == goal {
        direct(start, via, goal)
    } else {
        ReachReason::SameRegion { corner: start_region.corner.into_integers() }
    }
}

fn enclosure(rule: DigitSumRule, region: &Region, holds_goal: bool) -> Enclosure {
    let block_digits = region.block_digits.expect("only one region has no closed block");
    let lines = |corner| {
        let (low, high) = rule.closing_lines(corner, block_digits);
        (Integer::from_big(low), Integer::from_big(high))
    };
    // On each line one coordinate ends in top digits, and its leading part is at most 1 less.
    let least_sum = region.corner_sum - 1 + rule.top_digit() * block_digits as u64;
    Enclosure {
        holds_goal,
        columns: lines(&region.corner.x),
        rows: lines(&region.corner.y),
        least_sum,
    }
}

fn direct(start: &BigPoint, via: BigPoint, goal: &BigPoint) -> ReachReason {
    ReachReason::Direct {
        distance: Integer::from_big(start.steps_to(goal)),
        via: via.into_integers(),
    }
}

/// The point nearest to the origin in the rectangle that `a` and `b` span.
fn innermost(a: &BigPoint, b: &BigPoint) -> BigPoint {
    let nearest_zero = |a: &IBig, b: &IBig| (&IBig::ZERO).clamp(a.min(b), a.max(b)).clone();
    BigPoint { x: nearest_zero(&a.x, &b.x), y: nearest_zero(&a.y, &b.y) }
}
