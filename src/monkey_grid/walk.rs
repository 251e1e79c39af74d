//! Walking a region point by point, depth-first or breadth-first, at a few nanoseconds a point.
//!
//! A [`Walk`] says which walk is meant, and [`Walk::visit`] takes it for a caller of the library.
//! Searches and pictures need to see more, so [`Walk::observe`] tells them of each [`Event`].

use std::ops::ControlFlow::{self, Break, Continue};

use super::limits;
use super::plane::Direction::{self, Down, Left, Right, Up};
use super::plane::{BigPoint, Point};
use super::predicate::{Meter, Predicate};
use super::rule::{Kind, Rule};
use super::visited::{Address, Visited};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::util::number::Integer;

/// The points after which a walk that might not end by itself stops, unless it is told otherwise.
const DEFAULT_STEPS: u64 = 32_768;

/// The work between two checkpoints, which usually takes about a millisecond.
const WORK_BETWEEN_CHECKPOINTS: u64 = 1 << 18;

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

/// Something that happens on a walk.
#[derive(Clone, Copy)]
pub(super) enum Event {
    /// The monkey entered a new point, by a step in this direction unless it is the start.
    Entered(Point, Option<Direction>),
    Refused(Point),
    /// A breadth-first walk took the next point from its queue, and tries its neighbours now.
    Dequeued,
}

impl Walk {
    /// A depth-first walk from the origin to the end. A squiggle stops after 32,768 points; so do
    /// the unbounded prime rules, which go breadth-first because depth-first would only run left.
    pub fn new(rule: Rule) -> Self {
        let is_endless = matches!(rule.0, Kind::Primes(_, None));
        Self {
            start: Point::default(),
            order: if is_endless { Order::Breadth } else { Order::Depth },
            steps: (is_endless || rule.is_random()).then_some(DEFAULT_STEPS),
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

    /// Gives each point to `visit`, in order, until the walk ends or `visit` breaks it off.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use puzl::monkey_grid::{Order, Rule, Walk};
    ///
    /// let mut walk = Walk::new(Rule::digit_sum(1)?);
    /// walk.order = Order::Breadth;
    /// let mut points = vec![];
    /// let ended = walk.visit(&puzl::Silent, |point| {
    ///     points.push(point.to_string());
    ///     ControlFlow::<()>::Continue(())
    /// })?;
    /// assert_eq!(points, ["0,0", "-1,0", "1,0", "0,-1", "0,1"]);
    /// assert!(matches!(ended, ControlFlow::Continue(count) if count.complete));
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn visit<B>(
        &self,
        monitor: &dyn Monitor,
        mut visit: impl FnMut(Point) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B, Count>> {
        self.observe(limits::WORK.max, monitor, |event| match event {
            Event::Entered(point, _) => visit(point),
            Event::Refused(_) | Event::Dequeued => Continue(()),
        })
    }

    /// Takes the walk, and tells `observer` of each event. It is refused as soon as the rule has
    /// taken `max_work`.
    pub(super) fn observe<B>(
        &self,
        max_work: u64,
        monitor: &dyn Monitor,
        observer: impl FnMut(Event) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B, Count>> {
        let start = self.exact_start().walkable()?;
        let mut walker = Walker {
            walk: self,
            predicate: self.rule.predicate(),
            refusal_is_final: !self.rule.is_random(),
            meter: Meter::default(),
            max_work,
            monitor,
            observer,
            visited: Visited::default(),
            points: 0,
            checkpoint: 0,
        };
        let ending = match self.order {
            Order::Depth => walker.depth_first(start),
            Order::Breadth => walker.breadth_first(start),
        };
        let count = Count { points: walker.points.into(), complete: ending.is_ok() };
        match ending {
            Ok(()) | Err(Stop::OutOfSteps) => Ok(Continue(count)),
            // Past its last step a walk tests points only to see whether the region goes on, so a
            // condition that fails there has not failed the walk.
            Err(Stop::Failed(Error::Parse(_))) if self.steps == Some(walker.points) => {
                Ok(Continue(count))
            }
            Err(Stop::Failed(error)) => Err(error),
            Err(Stop::BrokenOff(value)) => Ok(Break(value)),
        }
    }

    pub(super) fn exact_start(&self) -> BigPoint {
        let is_as_given = self.given_start.clamped() == self.start;
        if is_as_given { self.given_start.clone() } else { self.start.into() }
    }

    /// The same walk in another `order`, and with other `steps`.
    pub(super) fn varied(&self, order: Order, steps: Option<u64>) -> Self {
        Self { order, steps, ..self.clone() }
    }

    /// Whether its own steps stop it before the limit on the length of a walk can.
    pub(super) fn stops_in_time(&self) -> bool {
        self.steps.is_some_and(|steps| steps <= limits::POINTS.max)
    }
}

/// Why a walk ends before its region does.
enum Stop<B> {
    OutOfSteps,
    BrokenOff(B),
    Failed(Error),
}

impl<B, E: Into<Error>> From<E> for Stop<B> {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// A walk that is under way.
struct Walker<'a, O> {
    walk: &'a Walk,
    predicate: Box<dyn Predicate + 'a>,
    refusal_is_final: bool,
    meter: Meter,
    max_work: u64,
    monitor: &'a dyn Monitor,
    observer: O,
    /// The points not to try again: those entered, and those refused for good.
    visited: Visited,
    points: u64,
    /// The next number of points at which the steps and the limits are checked, and progress told.
    checkpoint: u64,
}

impl<B, O: FnMut(Event) -> ControlFlow<B>> Walker<'_, O> {
    /// A point is marked when it is entered, not when it is first seen, as in recursion.
    fn depth_first(&mut self, mut point: Point) -> Result<(), Stop<B>> {
        let mut address = self.visited.address(point)?;
        if !self.try_enter(address, point, None)? {
            return Ok(());
        }
        let mut way_here: Vec<Direction> = vec![];
        // How many of the four directions have been tried from this point.
        let mut tried = 0;
        'walk: loop {
            for direction in [Left, Right, Up, Down] {
                if tried <= direction as u8
                    && let Some(next) = self.try_step(address, point, direction)?
                {
                    way_here.push(direction);
                    (address, point) = (next, point.moved(direction, 1));
                    tried = 0;
                    continue 'walk;
                }
            }
            let Some(came_by) = way_here.pop() else { return Ok(()) };
            address = self.visited.step(address, came_by.opposite())?;
            point = point.moved(came_by.opposite(), 1);
            // Where refusals are final, the directions already tried lead only to marked points,
            // and trying them again is quicker than branching around them.
            tried = if self.refusal_is_final { 0 } else { came_by as u8 + 1 };
        }
    }

    /// The queue is kept as two lists: the points at one distance, and those one step further.
    fn breadth_first(&mut self, start: Point) -> Result<(), Stop<B>> {
        let address = self.visited.address(start)?;
        let mut nearer = Vec::from_iter(self.try_enter(address, start, None)?.then_some(address));
        let mut further = vec![];
        while !nearer.is_empty() {
            for address in nearer.drain(..) {
                self.tell(Event::Dequeued)?;
                let point = self.visited.point(address);
                let mut enqueue = |next: Option<Address>| next.map(|next| further.push(next));
                enqueue(self.try_step(address, point, Left)?);
                enqueue(self.try_step(address, point, Right)?);
                enqueue(self.try_step(address, point, Up)?);
                enqueue(self.try_step(address, point, Down)?);
            }
            std::mem::swap(&mut nearer, &mut further);
        }
        Ok(())
    }

    /// Enters the neighbour in `direction`, if it can, and gives its address.
    #[inline(always)]
    fn try_step(
        &mut self,
        address: Address,
        point: Point,
        direction: Direction,
    ) -> Result<Option<Address>, Stop<B>> {
        let next = self.visited.step(address, direction)?;
        Ok(self.try_enter(next, point.moved(direction, 1), Some(direction))?.then_some(next))
    }

    /// Enters `point`, whose bit is at `address`, if it is new and allowed.
    #[inline(always)]
    fn try_enter(
        &mut self,
        address: Address,
        point: Point,
        by: Option<Direction>,
    ) -> Result<bool, Stop<B>> {
        if self.visited.is_marked(address) {
            return Ok(false);
        }
        let is_allowed = self.predicate.allows(point, &self.meter)?;
        if is_allowed || self.refusal_is_final {
            self.visited.mark(address);
        }
        if !is_allowed {
            self.tell(Event::Refused(point))?;
            return Ok(false);
        }
        if self.points == self.checkpoint {
            self.pass_checkpoint()?;
        }
        self.points += 1;
        self.tell(Event::Entered(point, by))?;
        Ok(true)
    }

    #[inline(always)]
    fn tell(&mut self, event: Event) -> Result<(), Stop<B>> {
        (self.observer)(event).break_value().map_or(Ok(()), |value| Err(Stop::BrokenOff(value)))
    }

    /// Decides whether the walk may enter one more point, and sets the next checkpoint.
    #[cold]
    fn pass_checkpoint(&mut self) -> Result<(), Stop<B>> {
        let steps = self.walk.steps.unwrap_or(u64::MAX);
        if self.points == steps {
            return Err(Stop::OutOfSteps);
        }
        limits::POINTS.check(self.points + 1)?;
        let work_per_point = self.walk.rule.work_per_point();
        if self.points * work_per_point + self.meter.total() > self.max_work {
            return Err(limits::WORK.exceeded().into());
        }
        self.monitor.progress(self.points, self.walk.steps);
        let next = self.points + WORK_BETWEEN_CHECKPOINTS.div_ceil(work_per_point);
        self.checkpoint = next.min(steps).min(limits::POINTS.max);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::Silent;

    #[test]
    fn a_costly_rule_is_refused_after_fewer_points() {
        let is_refused = |rule: Result<Rule>| {
            let mut walk = Walk::new(rule.unwrap());
            walk.start = Point { x: 10i64.pow(18), y: 0 };
            walk.steps = Some(300_000);
            let ending = walk.observe(5_000_000, &Silent, |_| Continue::<()>(()));
            matches!(ending, Err(Error::Limit(limit)) if limits::WORK.caused(&limit))
        };
        for text in ["prime(x) or 1", "gcd(x, 3^39) or 1", "digitsum(x, 2) or 1"] {
            assert!(is_refused(Rule::condition(text, None)), "{text}");
        }
        assert!(!is_refused(Rule::condition("abs(x) or 1", None)));
        assert!(is_refused(Rule::digit_sum_in_base(200, 2)));
    }
}
