//! Counting a region a tile at a time, which a count may do because it needs no order.
//!
//! A queue holds the tiles that the monkey has new ways into. Each is filled from those points, and
//! what the fill reaches on an edge is passed on to the tile beyond. A fill takes all that is
//! connected within its tile, so a later fill from other points of the edges can never meet it. A
//! tile therefore needs to remember only its edges.
//!
//! Testing all 4,096 points of a tile at once is far quicker for each point, but wasted on a thin
//! region. So the flood adds up the work that whole tiles have saved, less what they have cost.
//! While that is not positive, it tests only the points that a walk would.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::tile_fill::{Edges, Filled, Seeds};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::monkey_grid::limits;
use crate::monkey_grid::point::{Direction, Point, Rectangle};
use crate::monkey_grid::predicate::{Predicate, PredicateTask};
use crate::monkey_grid::tile::{SIDE, TileBits};
use crate::monkey_grid::walk::Walk;

/// The start is in this row and column of its tile, so that a small region needs no second tile.
const MIDDLE: usize = SIDE / 2;

/// The number of recent tiles whose [`TileState`] is kept, at half a kilobyte each.
const KEPT_TILE_STATES: usize = 1 << 12;

/// The work of reaching one point by itself, beyond that of the rule.
const POINT_WORK: u64 = 3;

/// The work of filling one row by word operations.
const ROW_WORK: u64 = 5;

/// The work of testing points one by one, divided by this, is added to the savings, so that a whole
/// tile is tried again now and then. A thin region loses at most that fraction to such tries.
const RETRY_FRACTION: u64 = 32;

/// The number of fills between reports of progress.
const FILLS_BETWEEN_REPORTS: u64 = 1 << 10;

/// How a flood ended.
pub(super) enum Flooded {
    /// It covered the region, whose points all lie in `extent`.
    Complete { points: u64, extent: Rectangle },
    /// It found more points than the walk has steps.
    PastSteps,
}

/// Floods the region of `walk`, whose rule must give the same answer each time that it is asked.
pub(super) fn count(walk: &Walk, monitor: &dyn Monitor) -> Result<Flooded> {
    walk.rule.with_predicate(FloodTask { walk, monitor })
}

struct FloodTask<'a> {
    walk: &'a Walk,
    monitor: &'a dyn Monitor,
}

impl PredicateTask for FloodTask<'_> {
    type Output = Result<Flooded>;

    fn run(self, predicate: impl Predicate) -> Result<Flooded> {
        let Walk { start, steps, .. } = *self.walk;
        let mut filler = Filler::new(predicate);
        let mut tiles = Tiles::default();
        let mut points = 0;
        let mut extent = Rectangle::at(start);
        let first = tiles.index(start.shifted(-(MIDDLE as i64), -(MIDDLE as i64)))?;
        tiles.queue.push_back(first);
        filler.seeds.add(MIDDLE, 1 << MIDDLE);
        let mut fills = 0u64;
        while let Some(index) = tiles.queue.pop_front() {
            let tile = &mut tiles.all[index];
            let entrances = std::mem::take(&mut tile.entrances);
            filler.seeds.add_edges(entrances);
            let filled = filler.fill(index, tile.corner)?;
            if filled.points > 0 {
                points += filled.points;
                extent = widen(extent, tile.corner, &filled);
                tiles.pass_on(index, filled.edges, entrances)?;
            }
            if steps.is_some_and(|steps| points > steps) {
                return Ok(Flooded::PastSteps);
            }
            limits::WORK.check(filler.work())?;
            fills += 1;
            if fills.is_multiple_of(FILLS_BETWEEN_REPORTS) {
                self.monitor.progress(points, steps);
            }
        }
        Ok(Flooded::Complete { points, extent })
    }
}

/// The smallest rectangle that holds `extent` and what was `filled` in the tile at `corner`.
fn widen(extent: Rectangle, corner: Point, filled: &Filled) -> Rectangle {
    let Filled { columns, rows, .. } = *filled;
    let low = corner.shifted(columns.trailing_zeros().into(), rows.trailing_zeros().into());
    extent.including(low).including(corner.shifted(columns.ilog2().into(), rows.ilog2().into()))
}

/// Every tile that the monkey has come to, and the queue of those to fill.
#[derive(Default)]
struct Tiles {
    all: Vec<Tile>,
    by_corner: FxHashMap<Point, usize>,
    queue: VecDeque<usize>,
}

struct Tile {
    corner: Point,
    /// The points of its edges that have been reached.
    reached: Edges,
    /// The points of its edges to fill from next. It is in the queue while there are any.
    entrances: Edges,
}

impl Tiles {
    /// The index of the tile at `corner`, which is added if it is new.
    fn index(&mut self, corner: Point) -> Result<usize> {
        let index = *self.by_corner.entry(corner).or_insert(self.all.len());
        if index == self.all.len() {
            limits::COUNTED_TILES.check(index + 1)?;
            self.all.push(Tile { corner, reached: Edges::default(), entrances: Edges::default() });
        }
        Ok(index)
    }

    /// Records what a fill from `entrances` has `reached` on the edges of a tile, and makes the
    /// points beyond them entrances of their own tiles.
    fn pass_on(&mut self, index: usize, reached: Edges, entrances: Edges) -> Result<()> {
        let corner = self.all[index].corner;
        for direction in Direction::ALL {
            let (edge, facing) = (direction as usize, direction.opposite() as usize);
            self.all[index].reached[edge] |= reached[edge];
            // Beyond an entrance is the point that the monkey came from.
            let exits = reached[edge] & !entrances[edge];
            if exits == 0 {
                continue;
            }
            let (dx, dy) = direction.offset();
            let side = SIDE as i64;
            let next = self.index(corner.shifted(i64::from(dx) * side, i64::from(dy) * side))?;
            let tile = &mut self.all[next];
            let new_entrances = exits & !tile.reached[facing];
            if new_entrances != 0 && tile.entrances == Edges::default() {
                self.queue.push_back(next);
            }
            tile.entrances[facing] |= new_entrances;
        }
        Ok(())
    }
}

/// Fills tiles, in whichever way promises to be quicker.
struct Filler<P> {
    predicate: P,
    seeds: Seeds,
    /// Tile `i` has slot `i % KEPT_TILE_STATES`, so a winding region that returns to a recent tile
    /// does not have it tested again.
    states: Vec<TileState>,
    /// The work that whole tiles have saved so far, less what they have cost.
    savings: i64,
    /// The work so far that the predicate does not meter.
    unmetered_work: u64,
}

/// What is known of the points of one tile.
struct TileState {
    tile: usize,
    /// The points that have been neither reached nor refused.
    open: TileBits,
    /// Whether the whole tile has been tested, so that every open point is allowed.
    is_tested: bool,
}

impl<P: Predicate> Filler<P> {
    fn new(predicate: P) -> Self {
        Self { predicate, seeds: Seeds::new(), states: vec![], savings: 0, unmetered_work: 0 }
    }

    fn work(&self) -> u64 {
        self.unmetered_work + self.predicate.metered_work()
    }

    /// Fills the tile with this `index` and `corner` from the seeds.
    fn fill(&mut self, index: usize, corner: Point) -> Result<Filled> {
        let slot = self.slot(index);
        let state = &mut self.states[slot];
        if !state.is_tested && self.savings > 0 {
            let work_before = self.predicate.metered_work();
            if let Some(allowed) = self.predicate.allowed_in_tile(corner) {
                state.open.iter_mut().zip(allowed).for_each(|(open, allowed)| *open &= allowed);
                state.is_tested = true;
            }
            self.savings -= (self.predicate.metered_work() - work_before) as i64;
        }
        let work_per_point = POINT_WORK + self.predicate.work_per_point();
        if state.is_tested {
            let filled = self.seeds.fill_by_rows(&mut state.open);
            self.unmetered_work += filled.row_fills * ROW_WORK;
            self.savings += (filled.points * work_per_point) as i64;
            return Ok(filled);
        }
        let work_before = self.predicate.metered_work();
        let filled = self.seeds.fill_by_points(&mut state.open, corner, &mut self.predicate)?;
        let unmetered = filled.points * work_per_point;
        let work = unmetered + self.predicate.metered_work() - work_before;
        self.unmetered_work += unmetered;
        self.savings += work.div_ceil(RETRY_FRACTION) as i64;
        Ok(filled)
    }

    /// The slot for the state of a tile. If it held another tile's, that is forgotten.
    fn slot(&mut self, tile: usize) -> usize {
        let unknown = || TileState { tile, open: [u64::MAX; SIDE], is_tested: false };
        let slot = tile % KEPT_TILE_STATES;
        // New tiles are filled in the order of their indices, so the slots are taken in order too.
        match self.states.get_mut(slot) {
            Some(state) if state.tile == tile => {}
            Some(state) => *state = unknown(),
            None => self.states.push(unknown()),
        }
        slot
    }
}
