//! Walking a region point by point, depth-first or breadth-first, without recursion.

use std::ops::ControlFlow;

use super::gate::{Gate, WithGate};
use super::limits;
use super::point::Direction::{self, Down, Left, Right, Up};
use super::point::Point;
use super::rule::{Kind, Rule};
use super::tiles::{Place, Tiles};
use super::trail::Trail;
use crate::error::{Error, Result};
use crate::limit::{Limit, LimitError};
use crate::monitor::Monitor;

/// Where walks that would not end by themselves stop.
const DEFAULT_STEPS: u64 = 1 << 15;

/// The number of points between reports of progress.
const STRIDE: u64 = 1 << 18;

/// The order of a walk. Neighbours are tried as x−1, x+1, y−1, y+1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// As recursion would go.
    Depth,
    /// As a queue would go.
    Breadth,
}

/// A monkey about to set out.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Walk {
    /// Where it may stand.
    pub rule: Rule,
    /// Where it starts.
    pub start: Point,
    /// The order in which it visits points.
    pub order: Order,
    /// The number of points, the start included, after which it stops.
    pub steps: Option<u64>,
}

/// How a walk ended.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tally {
    pub points: u64,
    /// Whether those are all the points of the region.
    pub complete: bool,
}

/// Follows a walk as it goes.
#[doc(hidden)]
pub trait Visitor {
    /// The monkey reached `point` as its `step`th, counted from 1.
    fn enter(&mut self, _point: Point, _step: u64) -> Result<ControlFlow<()>> {
        Ok(ControlFlow::Continue(()))
    }

    /// The rule refused `point`.
    fn refuse(&mut self, _point: Point) -> Result<()> {
        Ok(())
    }
}

/// The visitor for a walk that is only counted.
impl Visitor for () {}

impl Walk {
    /// A depth-first walk from the origin to the end. A squiggle stops after 32,768 points; so do
    /// the unbounded prime rules, which go breadth-first because depth-first would only run left.
    pub fn new(rule: Rule) -> Self {
        let order = if rule.is_endless() { Order::Breadth } else { Order::Depth };
        let may_not_end = rule.is_endless() || matches!(rule.0, Kind::Squiggle { .. });
        Self { rule, start: Point::default(), order, steps: may_not_end.then_some(DEFAULT_STEPS) }
    }

    /// Takes every step, even where a formula could count them.
    #[doc(hidden)]
    pub fn visit<V: Visitor + ?Sized>(
        &self,
        visitor: &mut V,
        monitor: &dyn Monitor,
    ) -> Result<Tally> {
        limits::COORDINATE.check(self.start.extent())?;
        self.rule.with_gate(Setup { walk: self, visitor, monitor })
    }

    /// Whether the rule refuses the start, so that no point is reached.
    #[doc(hidden)]
    pub fn is_stuck(&self) -> Result<bool> {
        Ok(!self.rule.allows(self.start)?)
    }

    /// The most points that this walk may take, and the limit that says so.
    fn budget(&self) -> (u64, &'static Limit) {
        match &self.rule.0 {
            Kind::Condition(condition)
                if condition.cost() * limits::POINTS.max > limits::EVALUATIONS.max =>
            {
                (limits::EVALUATIONS.max / condition.cost(), &limits::EVALUATIONS)
            }
            _ => (limits::POINTS.max, &limits::POINTS),
        }
    }
}

/// Why a walk ends before its region does.
enum Stop {
    Enough,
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

struct Setup<'a, V: ?Sized> {
    walk: &'a Walk,
    visitor: &'a mut V,
    monitor: &'a dyn Monitor,
}

impl<V: Visitor + ?Sized> WithGate for Setup<'_, V> {
    type Output = Result<Tally>;

    fn with(self, gate: impl Gate) -> Result<Tally> {
        let Walk { start, order, steps, .. } = *self.walk;
        let mut walker =
            Walker { setup: self, gate, tiles: Tiles::default(), points: 0, checkpoint: 0 };
        let outcome = match order {
            Order::Depth => walker.depth_first(start),
            Order::Breadth => walker.breadth_first(start),
        };
        let points = walker.points;
        match outcome {
            // Past the last step we only looked whether the region goes on, so a condition that
            // fails there has not failed the walk.
            Err(Stop::Failed(error))
                if !(steps == Some(points) && matches!(*error, Error::Parse(_))) =>
            {
                Err(*error)
            }
            outcome => Ok(Tally { points, complete: outcome.is_ok() }),
        }
    }
}

struct Walker<'a, V: ?Sized, G> {
    setup: Setup<'a, V>,
    gate: G,
    /// Marks the points not to try again: those entered, and those refused for good.
    tiles: Tiles,
    points: u64,
    /// The count at which to look up next, at `--steps`, the budget and progress.
    checkpoint: u64,
}

impl<V: Visitor + ?Sized, G: Gate> Walker<'_, V, G> {
    /// A point is marked when it is entered, not when it is first seen, as in recursion.
    fn depth_first(&mut self, mut point: Point) -> Result<(), Stop> {
        let mut place = self.tiles.place(point)?;
        if !self.try_enter(place, point)? {
            return Ok(());
        }
        let (mut trail, mut tried) = (Trail::new(), 0);
        loop {
            // Written out, so that each step is compiled for its own direction.
            let (direction, next) = if tried < 1
                && let Some(next) = self.try_step(place, point, Left)?
            {
                (Left, next)
            } else if tried < 2
                && let Some(next) = self.try_step(place, point, Right)?
            {
                (Right, next)
            } else if tried < 3
                && let Some(next) = self.try_step(place, point, Up)?
            {
                (Up, next)
            } else if tried < 4
                && let Some(next) = self.try_step(place, point, Down)?
            {
                (Down, next)
            } else {
                let Some(came) = trail.pop() else { return Ok(()) };
                (place, point) =
                    (self.tiles.step(place, came.opposite())?, point.step(came.opposite()));
                // Where refusals are final, looking again finds only marks, and is quicker than skipping.
                tried = if G::IS_FINAL { 0 } else { came as usize + 1 };
                continue;
            };
            trail.push(direction);
            (place, point, tried) = (next, point.step(direction), 0);
        }
    }

    fn breadth_first(&mut self, start: Point) -> Result<(), Stop> {
        let place = self.tiles.place(start)?;
        let mut ring = Vec::from_iter(self.try_enter(place, start)?.then_some(place));
        let mut next_ring = vec![];
        while !ring.is_empty() {
            for place in ring.drain(..) {
                let point = self.tiles.point(place);
                let mut queue = |next: Option<Place>| next.map(|next| next_ring.push(next));
                queue(self.try_step(place, point, Left)?);
                queue(self.try_step(place, point, Right)?);
                queue(self.try_step(place, point, Up)?);
                queue(self.try_step(place, point, Down)?);
            }
            std::mem::swap(&mut ring, &mut next_ring);
        }
        Ok(())
    }

    /// Enters the neighbour in `direction`, if it can, and gives its place.
    #[inline(always)]
    fn try_step(
        &mut self,
        place: Place,
        point: Point,
        direction: Direction,
    ) -> Result<Option<Place>, Stop> {
        let next = self.tiles.step(place, direction)?;
        Ok(self.try_enter(next, point.step(direction))?.then_some(next))
    }

    /// Enters `point`, whose bit is at `place`, if it is new and allowed.
    #[inline(always)]
    fn try_enter(&mut self, place: Place, point: Point) -> Result<bool, Stop> {
        if self.tiles.is_marked(place) {
            return Ok(false);
        }
        let is_allowed = self.gate.admits(point)?;
        if is_allowed || G::IS_FINAL {
            self.tiles.mark(place);
        }
        if !is_allowed {
            self.setup.visitor.refuse(point)?;
            return Ok(false);
        }
        if self.points == self.checkpoint {
            self.checkpoint = look_up(self.setup.walk, self.points, self.setup.monitor)?;
        }
        self.points += 1;
        match self.setup.visitor.enter(point, self.points)? {
            ControlFlow::Continue(()) => Ok(true),
            ControlFlow::Break(()) => Err(Stop::Enough),
        }
    }
}

/// Decides whether a walk may go past its first `points`, and gives the next count to ask at.
#[cold]
fn look_up(walk: &Walk, points: u64, monitor: &dyn Monitor) -> Result<u64, Stop> {
    let (steps, (budget, limit)) = (walk.steps.unwrap_or(u64::MAX), walk.budget());
    if points == steps {
        return Err(Stop::Enough);
    }
    if points == budget {
        return Err(limit.exceeded().into());
    }
    monitor.progress(points, walk.steps);
    Ok((points + STRIDE).min(steps).min(budget))
}
