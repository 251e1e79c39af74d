//! Taking a walk, depth-first or breadth-first, without recursion.

use std::ops::ControlFlow;

use super::path_stack::PathStack;
use super::settings::{Count, Order, Walk};
use super::visited::{Address, Visited};
use crate::error::{Error, Result};
use crate::limit::LimitError;
use crate::monitor::Monitor;
use crate::monkey_grid::limits;
use crate::monkey_grid::point::Direction::{self, Down, Left, Right, Up};
use crate::monkey_grid::point::Point;
use crate::monkey_grid::predicate::{Predicate, PredicateTask};

/// The work between two checkpoints, as points times the terms of the rule. It usually takes about
/// a millisecond.
const WORK_BETWEEN_CHECKPOINTS: u64 = 1 << 18;

/// How a walk ended: a [`Count`] in machine words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::monkey_grid) struct Outcome {
    pub points: u64,
    pub complete: bool,
}

/// Follows a walk as it goes.
pub(in crate::monkey_grid) trait Observer {
    /// The monkey reached `point` as its `step`th, counted from 1.
    fn enter(&mut self, _point: Point, _step: u64) -> Result<ControlFlow<()>> {
        Ok(ControlFlow::Continue(()))
    }

    /// The rule refused `point`.
    fn refuse(&mut self, _point: Point) -> Result<()> {
        Ok(())
    }

    /// A breadth-first walk took `point` from its queue, and tries its neighbours next.
    fn dequeue(&mut self, _point: Point) {}

    /// A breadth-first walk has entered every point at one distance, and goes on to the next.
    fn next_distance(&mut self) {}
}

/// The observer of a walk that is only counted.
impl Observer for () {}

impl Walk {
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
        visit: impl FnMut(Point) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B, Count>> {
        let mut visitor = Visitor { visit, broke_with: None };
        let outcome = self.observe(&mut visitor, monitor)?;
        Ok(visitor.broke_with.map_or(ControlFlow::Continue(outcome.into()), ControlFlow::Break))
    }

    /// Takes the walk, and tells `observer` of each step.
    pub(in crate::monkey_grid) fn observe<O: Observer + ?Sized>(
        &self,
        observer: &mut O,
        monitor: &dyn Monitor,
    ) -> Result<Outcome> {
        self.observe_within(limits::WORK.max, observer, monitor)
    }

    /// [`observe`](Self::observe), with a refusal as soon as the rule has taken `max_work`.
    pub(in crate::monkey_grid) fn observe_within<O: Observer + ?Sized>(
        &self,
        max_work: u64,
        observer: &mut O,
        monitor: &dyn Monitor,
    ) -> Result<Outcome> {
        self.start.check_walkable()?;
        self.rule.with_predicate(WalkTask { walk: self, max_work, observer, monitor })
    }
}

impl From<Outcome> for Count {
    fn from(Outcome { points, complete }: Outcome) -> Self {
        Self { points: points.into(), complete }
    }
}

/// A caller's closure as an observer.
struct Visitor<F, B> {
    visit: F,
    broke_with: Option<B>,
}

impl<B, F: FnMut(Point) -> ControlFlow<B>> Observer for Visitor<F, B> {
    #[inline]
    fn enter(&mut self, point: Point, _: u64) -> Result<ControlFlow<()>> {
        Ok((self.visit)(point).map_break(|value| self.broke_with = Some(value)))
    }
}

/// Why a walk ends before its region does.
enum Stop {
    /// Its steps are used up, or its observer has seen enough.
    Requested,
    /// The error is boxed so that the result of each step stays small.
    Failed(Box<Error>),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error.into())
    }
}

impl From<LimitError> for Stop {
    fn from(error: LimitError) -> Self {
        Error::from(error).into()
    }
}

/// All that a walk needs besides its predicate.
struct WalkTask<'a, O: ?Sized> {
    walk: &'a Walk,
    max_work: u64,
    observer: &'a mut O,
    monitor: &'a dyn Monitor,
}

impl<O: Observer + ?Sized> PredicateTask for WalkTask<'_, O> {
    type Output = Result<Outcome>;

    fn run(self, predicate: impl Predicate) -> Result<Outcome> {
        let Walk { start, order, steps, .. } = *self.walk;
        let visited = Visited::default();
        let mut walker = Walker { task: self, predicate, visited, points: 0, checkpoint: 0 };
        let ending = match order {
            Order::Depth => walker.depth_first(start),
            Order::Breadth => walker.breadth_first(start),
        };
        let points = walker.points;
        // Past its last step a walk tests points only to see whether the region goes on, so a
        // condition that fails there has not failed the walk.
        let is_excused = |error: &Error| steps == Some(points) && matches!(error, Error::Parse(_));
        match ending {
            Err(Stop::Failed(error)) if !is_excused(&error) => Err(*error),
            ending => Ok(Outcome { points, complete: ending.is_ok() }),
        }
    }
}

struct Walker<'a, O: ?Sized, P> {
    task: WalkTask<'a, O>,
    predicate: P,
    /// The points not to try again: those entered, and those refused for good.
    visited: Visited,
    points: u64,
    /// The next number of points at which the steps and the limits are checked, and progress told.
    checkpoint: u64,
}

impl<O: Observer + ?Sized, P: Predicate> Walker<'_, O, P> {
    /// A point is marked when it is entered, not when it is first seen, as in recursion.
    fn depth_first(&mut self, mut point: Point) -> Result<(), Stop> {
        let mut address = self.visited.address(point)?;
        if !self.try_enter(address, point)? {
            return Ok(());
        }
        let mut way_back = PathStack::new();
        // How many of the four directions have been tried from this point.
        let mut tried = 0;
        loop {
            // This is not a loop over the directions, so that each step is compiled for its own.
            let (direction, next) = if tried < 1
                && let Some(next) = self.try_step(address, point, Left)?
            {
                (Left, next)
            } else if tried < 2
                && let Some(next) = self.try_step(address, point, Right)?
            {
                (Right, next)
            } else if tried < 3
                && let Some(next) = self.try_step(address, point, Up)?
            {
                (Up, next)
            } else if tried < 4
                && let Some(next) = self.try_step(address, point, Down)?
            {
                (Down, next)
            } else {
                let Some(came_by) = way_back.pop() else { return Ok(()) };
                address = self.visited.step(address, came_by.opposite())?;
                point = point.step(came_by.opposite());
                // Where refusals are final, the directions already tried lead only to marked
                // points, and trying them again is quicker than branching around them.
                tried = if P::REFUSAL_IS_FINAL { 0 } else { came_by as usize + 1 };
                continue;
            };
            way_back.push(direction);
            (address, point) = (next, point.step(direction));
            tried = 0;
        }
    }

    /// The queue is kept as two lists: the points at one distance, and those one step further.
    fn breadth_first(&mut self, start: Point) -> Result<(), Stop> {
        let address = self.visited.address(start)?;
        let mut nearer = Vec::from_iter(self.try_enter(address, start)?.then_some(address));
        let mut further = vec![];
        while !nearer.is_empty() {
            self.task.observer.next_distance();
            for address in nearer.drain(..) {
                let point = self.visited.point(address);
                self.task.observer.dequeue(point);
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
    ) -> Result<Option<Address>, Stop> {
        let next = self.visited.step(address, direction)?;
        Ok(self.try_enter(next, point.step(direction))?.then_some(next))
    }

    /// Enters `point`, whose bit is at `address`, if it is new and allowed.
    #[inline(always)]
    fn try_enter(&mut self, address: Address, point: Point) -> Result<bool, Stop> {
        if self.visited.is_marked(address) {
            return Ok(false);
        }
        let is_allowed = self.predicate.allows(point)?;
        if is_allowed || P::REFUSAL_IS_FINAL {
            self.visited.mark(address);
        }
        if !is_allowed {
            self.task.observer.refuse(point)?;
            return Ok(false);
        }
        if self.points == self.checkpoint {
            self.pass_checkpoint()?;
        }
        self.points += 1;
        match self.task.observer.enter(point, self.points)? {
            ControlFlow::Continue(()) => Ok(true),
            ControlFlow::Break(()) => Err(Stop::Requested),
        }
    }

    /// Decides whether the walk may enter one more point, and sets the next checkpoint.
    #[cold]
    fn pass_checkpoint(&mut self) -> Result<(), Stop> {
        let steps = self.task.walk.steps.unwrap_or(u64::MAX);
        if self.points == steps {
            return Err(Stop::Requested);
        }
        limits::POINTS.check(self.points + 1)?;
        let work_per_point = self.predicate.work_per_point();
        if self.points * work_per_point + self.predicate.metered_work() > self.task.max_work {
            return Err(limits::WORK.exceeded().into());
        }
        self.task.monitor.progress(self.points, self.task.walk.steps);
        let next = self.points + WORK_BETWEEN_CHECKPOINTS.div_ceil(work_per_point);
        self.checkpoint = next.min(steps).min(limits::POINTS.max);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::Silent;
    use crate::monkey_grid::rule::Rule;

    #[test]
    fn a_costly_rule_is_refused_after_fewer_points() {
        let is_refused = |rule: Result<Rule>, start: i64| {
            let mut walk = Walk::new(rule.unwrap());
            walk.start = Point { x: start, y: 0 };
            walk.order = Order::Depth;
            walk.steps = Some(300_000);
            match walk.observe_within(5_000_000, &mut (), &Silent) {
                Err(Error::Limit(limit)) => limits::WORK.caused(&limit),
                ending => ending.unwrap().complete,
            }
        };
        let far = 10i64.pow(18);
        for text in ["prime(x) or 1", "gcd(x, 3^39) or 1", "digitsum(x, 2) or 1"] {
            assert!(is_refused(Rule::condition(text, None), far), "{text}");
        }
        assert!(!is_refused(Rule::condition("abs(x) or 1", None), far));
        assert!(is_refused(Rule::digit_sum_in_base(200, 2), far));
    }
}
