//! Whether the monkey gets to one given point, the *goal*, and by which way.
//!
//! A formula tells for digit sums, circles and squares. For the other rules a breadth-first search
//! does, at a byte a point: points leave its queue in the order in which they entered it, so a list
//! of the directions in which each found new ones is enough to tell where every point came from. If
//! the list starts with {Left, Right}, {Left}, then the points 1 and 2 came from the start, which
//! is point 0, and point 3 came from point 1.

use std::fmt;

use dashu_int::IBig;

use super::digit_sum::{DigitSumRule, Region};
use super::path::{Path, Route};
use super::plane::{BigPoint, Direction, Point, set_bits};
use super::rule::{Kind, Rule};
use super::walk::{Event, Order, Stop, Walk};
use super::{foresight, limits};
use crate::error::{Error, Result};
use crate::explanation::counted;
use crate::monitor::Monitor;
use crate::util::number::Integer;

/// Whether the monkey gets to a point. It prints as its name in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// It does.
    Reachable,
    /// The rule allows the point, but no way leads there.
    Unreachable,
    /// The rule refuses the point.
    Blocked,
}

/// Why the monkey does or does not get to a point. [`Walk::explain_reach`] gives it, and
/// [`explain`](Self::explain) puts it into words.
#[derive(Debug, Clone)]
pub struct ReachReason {
    pub(super) walk: Walk,
    pub(super) goal: BigPoint,
    pub(super) finding: Finding,
    /// A shortest way to the goal, if one is known.
    pub(super) path: Option<Path>,
}

#[derive(Debug, Clone)]
pub(super) enum Finding {
    RefusedGoal,
    /// The rule allows the goal, but refuses the start.
    RefusedStart,
    /// A formula gives a way that never turns back, so it is as short as on open ground.
    Direct,
    /// Start and goal are both in this digit-sum region, but the shortest way takes a search.
    SameRegion(Region),
    /// The closed block around this digit-sum region holds the goal, and not the start.
    GoalEnclosed(Region),
    StartEnclosed(Region),
    /// A search came to the goal, as the last of so many points.
    Found(usize),
    /// A search entered all the so many points of the region. Of those that it was refused, this is
    /// the nearest to the goal.
    NotFound(usize, Point),
}

impl Walk {
    /// Whether the monkey gets to (`x`, `y`). Where no formula tells, it searches breadth-first,
    /// and it is an [`Error::Invalid`] to run out of steps before the answer is known.
    pub fn reach(&self, x: &Integer, y: &Integer, monitor: &dyn Monitor) -> Result<Reach> {
        Ok(self.explain_reach(x, y, monitor)?.reach())
    }

    /// [`reach`](Self::reach), with the reason and, where it is known, the way.
    ///
    /// ```
    /// use puzl::monkey_grid::{Rule, Walk};
    ///
    /// let walk = Walk::new(Rule::digit_sum(19)?);
    /// let near = walk.explain_reach(&298.into(), &0.into(), &puzl::Silent)?;
    /// assert_eq!(near.distance(), Some(298.into()));
    ///
    /// let far = walk.explain_reach(&300.into(), &0.into(), &puzl::Silent)?;
    /// assert!(far.explain()?.to_string().contains("x from 299 to 399"));
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn explain_reach(
        &self,
        x: &Integer,
        y: &Integer,
        monitor: &dyn Monitor,
    ) -> Result<ReachReason> {
        let (start, goal) = (self.exact_start(), BigPoint::new(x, y));
        let (finding, path) = match self.rule.0 {
            Kind::DigitSum(rule, _) => by_digit_sums(rule, start, &goal),
            _ if !self.rule.allows(&goal)? => (Finding::RefusedGoal, None),
            _ if !self.rule.allows(&start)? => (Finding::RefusedStart, None),
            // In these, a step toward an axis never leaves the region.
            Kind::Circle(_) | Kind::Square(_) => direct(start, &goal, None),
            _ => search(self, goal.walkable()?, monitor)?,
        };
        Ok(ReachReason { walk: self.clone(), goal, finding, path })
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
        self.explain_reach(x, y, monitor)?.find_path(monitor)
    }
}

impl ReachReason {
    /// The answer that this is the reason for.
    pub fn reach(&self) -> Reach {
        match self.finding {
            Finding::RefusedGoal => Reach::Blocked,
            Finding::Direct | Finding::SameRegion(_) | Finding::Found(_) => Reach::Reachable,
            _ => Reach::Unreachable,
        }
    }

    /// The fewest steps from the start to the goal, if a formula or a search has given that.
    pub fn distance(&self) -> Option<Integer> {
        self.path.as_ref().map(Path::distance)
    }

    /// A shortest way to the goal, if there is a way. It searches only if none is known yet, and
    /// from then on the distance and the explanation have what it found.
    pub fn find_path(&mut self, monitor: &dyn Monitor) -> Result<Option<Path>> {
        if let (Kind::DigitSum(rule, _), None) = (&self.walk.rule.0, &self.path)
            && self.reach() == Reach::Reachable
        {
            let start = self.walk.exact_start();
            let (mut walk, mut goal) = (self.walk.clone(), self.goal.clone());
            // The two may be too far out for a walk, and yet near to each other.
            if start.walkable().and(goal.walkable()).is_err() {
                (walk.rule, walk.start) = (Rule::from_fn(rule.seen_from(&start)), Point::default());
                goal = start.offset_to(&goal);
            }
            let (_, path) = search(&walk, goal.walkable()?, monitor)?;
            self.path = path.map(|path| Path { start, ..path });
        }
        Ok(self.path.clone())
    }
}

impl fmt::Display for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Reachable => "reachable",
            Self::Unreachable => "unreachable",
            Self::Blocked => "blocked",
        })
    }
}

fn by_digit_sums(rule: DigitSumRule, start: BigPoint, goal: &BigPoint) -> (Finding, Option<Path>) {
    let size = |region: &Region| region.block_digits.unwrap_or(usize::MAX);
    let finding = match (rule.region(&start), rule.region(goal)) {
        (_, None) => Finding::RefusedGoal,
        (None, _) => Finding::RefusedStart,
        // The smaller of two closed blocks cannot hold the other point, or they would be one.
        (Some(from), Some(to)) if size(&from) < size(&to) => Finding::StartEnclosed(from),
        (Some(from), Some(to)) if from != to => Finding::GoalEnclosed(to),
        // Each point of a region has a way to the corner that never turns back.
        (Some(region), _) if innermost(&start, goal) == region.corner || start == *goal => {
            return direct(start, goal, Some(rule));
        }
        (Some(region), _) => Finding::SameRegion(region),
    };
    (finding, None)
}

fn direct(start: BigPoint, goal: &BigPoint, rule: Option<DigitSumRule>) -> (Finding, Option<Path>) {
    let route = Route::Direct { via: innermost(&start, goal), goal: goal.clone(), rule };
    (Finding::Direct, Some(Path { start, route }))
}

/// The point nearest to the origin in the rectangle that `a` and `b` span.
fn innermost(a: &BigPoint, b: &BigPoint) -> BigPoint {
    let nearest_zero = |a: &IBig, b: &IBig| (&IBig::ZERO).clamp(a.min(b), a.max(b)).clone();
    BigPoint { x: nearest_zero(&a.x, &b.x), y: nearest_zero(&a.y, &b.y) }
}

/// Searches breadth-first for `goal`, from a start that the rule allows.
fn search(walk: &Walk, goal: Point, monitor: &dyn Monitor) -> Result<(Finding, Option<Path>)> {
    if !walk.stops_in_time() && foresight::overflows_within(walk, walk.start.steps_to(goal)) {
        return Err(limits::TILES.exceeded().into());
    }
    // For each point that has left the queue, a bit for each direction that led somewhere new.
    let mut branches: Vec<u8> = vec![];

    let mut has_arrived = false;
    let mut nearest_refused = (u64::MAX, goal);
    let count = walk.varied(Order::Breadth, walk.steps).observe(
        monitor,
        #[inline(always)]
        |event| {
            match (event, branches.last_mut()) {
                (Event::Dequeued, _) => branches.push(0),
                (Event::Entered(_, Some(by)), Some(directions)) => *directions |= 1 << by as u8,
                (Event::Refused(point), _) if point.steps_to(goal) < nearest_refused.0 => {
                    nearest_refused = (point.steps_to(goal), point);
                }
                _ => {}
            }
            has_arrived = matches!(event, Event::Entered(point, _) if point == goal);
            if has_arrived { Err(Stop::Enough) } else { Ok(()) }
        },
    )?;
    let searched = count.points.to_u64().expect("a walk is short") as usize;
    if has_arrived {
        let route = Route::Steps(way_to_last(&branches, searched));
        Ok((Finding::Found(searched), Some(Path { start: walk.start.into(), route })))
    } else if count.complete {
        Ok((Finding::NotFound(searched, nearest_refused.1), None))
    } else {
        let steps = counted(searched, "step");
        Err(Error::Invalid(format!("the search was cut short at its limit of {steps}")))
    }
}

/// The steps from the start to the last of the points that a search has `entered`.
fn way_to_last(branches: &[u8], entered: usize) -> Vec<Direction> {
    let mut steps = vec![];
    let mut traced = entered - 1;
    // The first of the points that `parent` found.
    let mut first_found = entered;
    for (parent, &directions) in branches.iter().enumerate().rev() {
        first_found -= directions.count_ones() as usize;
        if let Some(place) = traced.checked_sub(first_found) {
            steps.extend(set_bits(directions.into()).nth(place).map(|bit| Direction::ALL[bit]));
            traced = parent;
        }
    }
    steps.reverse();
    steps
}
