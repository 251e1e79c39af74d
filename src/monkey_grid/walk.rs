//! Walking a region point by point, depth-first or breadth-first, at a few nanoseconds a point.
//!
//! A [`Walk`] says which walk is meant, and [`Walk::visit`] takes it for a caller of the library.
//! Searches and pictures need to see more, so [`Walk::observe`] tells them of each [`Event`].
//!
//! There is no recursion, since the way back may be as long as the region is large. A walk keeps a
//! bit for each point that it has [`Visited`], and depth-first a byte for each step of that way.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::limits;
use super::plane::Direction::{self, Down, Left, Right, Up};
use super::plane::{self, BigPoint, Point};
use super::rule::{Kind, Predicate, Rule};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::util::number::Integer;

/// The points after which a walk that might not end by itself stops, unless it is told otherwise.
const DEFAULT_STEPS: u64 = 32_768;

/// The work between two checkpoints, which usually takes about a millisecond.
const WORK_BETWEEN_CHECKPOINTS: u64 = 1 << 18;

/// The side of a tile, as addresses need it.
const SIDE: u32 = plane::SIDE as u32;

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
    /// The work on its rule after which it is refused.
    pub(super) max_work: u64,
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

/// Hears of each event, and may end the walk.
pub(super) trait Observer: FnMut(Event) -> Result<(), Stop> {}

impl<F: FnMut(Event) -> Result<(), Stop>> Observer for F {}

/// Why a walk ends before its region does.
pub(super) enum Stop {
    /// Its steps are used up, or its observer has seen enough.
    Enough,
    /// The error is boxed so that the result of each step stays small.
    Failed(Box<Error>),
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
            max_work: limits::WORK.max,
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
        let mut broken_off = None;
        let count = self.observe(monitor, |event| {
            let Event::Entered(point, _) = event else { return Ok(()) };
            let ControlFlow::Break(value) = visit(point) else { return Ok(()) };
            broken_off = Some(value);
            Err(Stop::Enough)
        })?;
        Ok(broken_off.map_or(ControlFlow::Continue(count), ControlFlow::Break))
    }

    /// Takes the walk, and tells `observer` of each event.
    pub(super) fn observe(&self, monitor: &dyn Monitor, observer: impl Observer) -> Result<Count> {
        let start = self.exact_start().walkable()?;
        let mut walker = Walker {
            walk: self,
            predicate: self.rule.predicate(),
            refusal_is_final: !self.rule.is_random(),
            monitor,
            observer,
            visited: Visited::default(),
            points: 0,
            checkpoint: 0,
        };
        let ending = walker.run(start);
        // Past its last step a walk tests points only to see whether the region goes on, so a
        // condition that fails there has not failed the walk.
        let is_over = self.steps == Some(walker.points);
        let is_excused = |error: &Error| is_over && matches!(error, Error::Parse(_));
        match ending {
            Err(Stop::Failed(error)) if !is_excused(&error) => Err(*error),
            _ => Ok(Count { points: walker.points.into(), complete: ending.is_ok() }),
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

impl<E: Into<Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(Box::new(error.into()))
    }
}

/// A walk that is under way.
struct Walker<'a, O> {
    walk: &'a Walk,
    predicate: Predicate<'a>,
    refusal_is_final: bool,
    monitor: &'a dyn Monitor,
    observer: O,
    /// The points not to try again: those entered, and those refused for good.
    visited: Visited,
    points: u64,
    /// The next number of points at which the steps and the limits are checked, and progress told.
    checkpoint: u64,
}

impl<O: Observer> Walker<'_, O> {
    fn run(&mut self, start: Point) -> Result<(), Stop> {
        let start = self.visited.place(start)?;
        match (self.enter(start, None)?, self.walk.order) {
            (false, _) => Ok(()),
            (true, Order::Depth) => self.depth_first(start),
            (true, Order::Breadth) => self.breadth_first(start),
        }
    }

    /// A point is marked when it is entered, not when it is first seen, as in recursion.
    fn depth_first(&mut self, mut here: Place) -> Result<(), Stop> {
        let mut way_here: Vec<Direction> = vec![];
        // How many of the four directions have been tried from here.
        let mut tried = 0;
        loop {
            // This is not a loop over the directions, so that each step is compiled for its own.
            let direction = match () {
                _ if tried < 1 && self.advance(&mut here, Left)? => Left,
                _ if tried < 2 && self.advance(&mut here, Right)? => Right,
                _ if tried < 3 && self.advance(&mut here, Up)? => Up,
                _ if tried < 4 && self.advance(&mut here, Down)? => Down,
                _ => {
                    let Some(came_by) = way_here.pop() else { return Ok(()) };
                    here = self.visited.step(here, came_by.opposite())?;
                    // Where refusals are final, the directions already tried lead only to marked
                    // points, and trying them again is quicker than branching around them.
                    tried = if self.refusal_is_final { 0 } else { came_by as u8 + 1 };
                    continue;
                }
            };
            way_here.push(direction);
            tried = 0;
        }
    }

    /// The queue is kept as two lists: the points at one distance, and those one step further.
    fn breadth_first(&mut self, start: Place) -> Result<(), Stop> {
        let (mut nearer, mut further) = (vec![], vec![start]);
        while !further.is_empty() {
            std::mem::swap(&mut nearer, &mut further);
            for here in nearer.drain(..) {
                (self.observer)(Event::Dequeued)?;
                let mut enqueue = |next: Option<Place>| next.map(|next| further.push(next));
                enqueue(self.step(here, Left)?);
                enqueue(self.step(here, Right)?);
                enqueue(self.step(here, Up)?);
                enqueue(self.step(here, Down)?);
            }
        }
        Ok(())
    }

    /// Moves `here` one step in `direction`, if the monkey can go there.
    #[inline(always)]
    fn advance(&mut self, here: &mut Place, direction: Direction) -> Result<bool, Stop> {
        Ok(self.step(*here, direction)?.map(|next| *here = next).is_some())
    }

    /// The neighbour in `direction`, if the monkey enters it.
    #[inline(always)]
    fn step(&mut self, from: Place, direction: Direction) -> Result<Option<Place>, Stop> {
        let next = self.visited.step(from, direction)?;
        Ok((!self.visited.is_marked(next) && self.enter(next, Some(direction))?).then_some(next))
    }

    /// Enters a `place` that is not marked, if the rule allows it.
    #[inline(always)]
    fn enter(&mut self, place: Place, by: Option<Direction>) -> Result<bool, Stop> {
        let is_allowed = self.predicate.allows(place.point)?;
        if is_allowed || self.refusal_is_final {
            self.visited.mark(place);
        }
        if !is_allowed {
            return (self.observer)(Event::Refused(place.point)).and(Ok(false));
        }
        if self.points == self.checkpoint {
            self.pass_checkpoint()?;
        }
        self.points += 1;
        (self.observer)(Event::Entered(place.point, by)).and(Ok(true))
    }

    /// Decides whether the walk may enter one more point, and sets the next checkpoint.
    #[cold]
    fn pass_checkpoint(&mut self) -> Result<(), Stop> {
        let steps = self.walk.steps.unwrap_or(u64::MAX);
        if self.points == steps {
            return Err(Stop::Enough);
        }
        limits::POINTS.check(self.points + 1)?;
        let work_per_point = self.walk.rule.work_per_point();
        if self.points * work_per_point + self.predicate.meter.total() > self.walk.max_work {
            return Err(limits::WORK.exceeded().into());
        }
        self.monitor.progress(self.points, self.walk.steps);
        let next = self.points + WORK_BETWEEN_CHECKPOINTS.div_ceil(work_per_point);
        self.checkpoint = next.min(steps).min(limits::POINTS.max);
        Ok(())
    }
}

/// A point, with the address of its bit among those that are [`Visited`].
///
/// ```text
/// | tile: 20 bits | row: 6 | column: 6 |
/// |     index of the word  |    bit    |
/// ```
#[derive(Clone, Copy)]
struct Place {
    point: Point,
    address: u32,
}

/// A set of points that is unbounded, and nearly as quick as a flat bitmap.
///
/// The bits are in tiles, made when first touched. A walk only ever moves to a neighbour, so it
/// carries the address of its bit along, and asks the hash map only when it crosses into another
/// tile. That is over 15 times as quick as a hash set of points.
#[derive(Default)]
struct Visited {
    /// One word for each row of each tile.
    rows: Vec<u64>,
    /// The number of the tile at each corner.
    tiles: FxHashMap<Point, u32>,
}

impl Visited {
    #[inline(always)]
    fn place(&mut self, point: Point) -> Result<Place, Stop> {
        let (column, row) = (point.x.rem_euclid(SIDE.into()), point.y.rem_euclid(SIDE.into()));
        let tile = self.tile(point.shifted(-column, -row))?;
        Ok(Place { point, address: (tile * SIDE + row as u32) * SIDE + column as u32 })
    }

    /// The neighbour in `direction`.
    #[inline(always)]
    fn step(&mut self, from: Place, direction: Direction) -> Result<Place, Stop> {
        let (dx, dy) = direction.offset();
        let point = from.point.moved(direction, 1);
        let column = (from.address % SIDE).wrapping_add_signed(dx);
        let row = (from.address / SIDE % SIDE).wrapping_add_signed(dy);
        // A step off the tile gives 64, or wraps to 2^32 − 1, so one comparison finds all four
        // edges.
        if column | row >= SIDE {
            return self.place(point);
        }
        Ok(Place { point, address: from.address.wrapping_add_signed(dy * SIDE as i32 + dx) })
    }

    #[inline]
    fn is_marked(&self, Place { address, .. }: Place) -> bool {
        self.rows[(address / SIDE) as usize] >> (address % SIDE) & 1 == 1
    }

    #[inline]
    fn mark(&mut self, Place { address, .. }: Place) {
        self.rows[(address / SIDE) as usize] |= 1 << (address % SIDE);
    }

    /// The number of the tile at `corner`, which is made if it is new.
    #[cold]
    fn tile(&mut self, corner: Point) -> Result<u32, Stop> {
        let new_tile = self.tiles.len() as u32;
        let tile = *self.tiles.entry(corner).or_insert(new_tile);
        if tile == new_tile {
            limits::TILES.check(tile + 1)?;
            self.rows.extend([0; SIDE as usize]);
        }
        Ok(tile)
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
            walk.max_work = 5_000_000;
            let ending = walk.observe(&Silent, |_| Ok(()));
            matches!(ending, Err(Error::Limit(limit)) if limits::WORK.caused(&limit))
        };
        for text in ["prime(x) or 1", "gcd(x, 3^39) or 1", "digitsum(x, 2) or 1"] {
            assert!(is_refused(Rule::condition(text, None)), "{text}");
        }
        assert!(!is_refused(Rule::condition("abs(x) or 1", None)));
        assert!(is_refused(Rule::digit_sum_in_base(200, 2)));
    }
}
