//! Counting a region a tile at a time, which a count may do because it needs no order. On a dense
//! region that is 20 to 80 times as quick as a walk.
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
use crate::monkey_grid::plane::{Direction, Point, Rectangle, SIDE, TileBits};
use crate::monkey_grid::predicate::{Meter, Predicate};
use crate::monkey_grid::walk::Walk;
use crate::monkey_grid::{foresight, limits};

/// The start is in this row and column of its tile, so that a small region needs no second tile.
const MIDDLE: usize = SIDE / 2;

/// The number of recent tiles whose [`TileState`] is kept, at half a kilobyte each. A region of
/// thin rings, which enters each tile many times, is counted 5 times as quickly for it.
const KEPT_TILE_STATES: usize = 1 << 12;

/// The work of reaching one point by itself, beyond that of the rule.
const POINT_WORK: u64 = 3;

/// The work of filling one row by word operations.
const ROW_WORK: u64 = 5;

/// The work of testing points one by one, divided by this, is added to the savings, so that a whole
/// tile is tried again now and then. A thin region loses at most that fraction to such tries.
const RETRY_FRACTION: u64 = 32;

/// The work after which the flood tries to foresee its end. Trying costs a few hundredths of that.
const WORK_BEFORE_FORESIGHT: u64 = 1 << 24;

/// The most points that a flood can find within its limit.
const MOST_POINTS: u64 = limits::COUNTED_TILES.max * (SIDE * SIDE) as u64;

/// The number of fills between reports of progress.
const FILLS_BETWEEN_REPORTS: u64 = 1 << 10;

/// How a flood ended.
pub(super) enum Flooded {
    /// It covered the region, whose points all lie in `extent`.
    Complete { points: u64, extent: Rectangle },
    /// The region has more points than the walk has steps.
    PastSteps(u64),
    /// The region is sure to be past the limits of a count and of a walk.
    TooLarge,
}

/// Floods the region of `walk`, whose rule must give the same answer each time that it is asked.
pub(super) fn count(walk: &Walk, monitor: &dyn Monitor) -> Result<Flooded> {
    let mut filler = Filler {
        predicate: walk.rule.predicate(),
        work_per_point: POINT_WORK + walk.rule.work_per_point(),
        meter: Meter::default(),
        states: vec![],
        savings: 0,
    };
    let mut tiles = Tiles::default();
    let first = tiles.index(Rectangle::around(walk.start, MIDDLE as i64).low)?;
    tiles.queue.push_back(first);
    let mut points = 0;
    let mut extent = Rectangle::at(walk.start);
    let mut fills = 0u64;
    while let Some(index) = tiles.queue.pop_front() {
        let Tile { corner, entrances, .. } = tiles.all[index];
        let mut seeds = Seeds::on(entrances);
        seeds.add(MIDDLE, u64::from(fills == 0) << MIDDLE);
        let work_before = filler.meter.total();
        let filled = filler.fill(index, corner, &mut seeds)?;
        tiles.pass_on(index, filled.edges)?;
        points += filled.points;
        extent = widen(extent, corner, &filled);
        if let Some(steps) = walk.steps.filter(|&steps| points > steps) {
            return Ok(Flooded::PastSteps(steps));
        }
        if (work_before..filler.meter.total()).contains(&WORK_BEFORE_FORESIGHT)
            && let Some(end) = foresee(walk)
        {
            return Ok(end);
        }
        limits::WORK.check(filler.meter.total())?;
        fills += 1;
        if fills.is_multiple_of(FILLS_BETWEEN_REPORTS) {
            monitor.progress(points, walk.steps);
        }
    }
    Ok(Flooded::Complete { points, extent })
}

/// How the flood of `walk` is sure to end, if that can be told without it.
fn foresee(walk: &Walk) -> Option<Flooded> {
    match walk.steps {
        Some(steps) if foresight::has_line(walk, steps) => Some(Flooded::PastSteps(steps)),
        Some(..MOST_POINTS) => None,
        _ => foresight::overflows_within(walk, u64::MAX).then_some(Flooded::TooLarge),
    }
}

/// The smallest rectangle that holds `extent` and what was `filled` in the tile at `corner`.
fn widen(extent: Rectangle, corner: Point, filled: &Filled) -> Rectangle {
    let Filled { points: 1.., columns, rows, .. } = *filled else { return extent };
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

#[derive(Default)]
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
            self.all.push(Tile { corner, ..Tile::default() });
        }
        Ok(index)
    }

    /// Records what a fill from its entrances has `reached` on the edges of a tile, and makes the
    /// points beyond them entrances of their own tiles.
    fn pass_on(&mut self, index: usize, reached: Edges) -> Result<()> {
        let entrances = std::mem::take(&mut self.all[index].entrances);
        for direction in Direction::ALL {
            let (edge, facing) = (direction as usize, direction.opposite() as usize);
            self.all[index].reached[edge] |= reached[edge];
            // Beyond an entrance is the point that the monkey came from.
            let exits = reached[edge] & !entrances[edge];
            if exits == 0 {
                continue;
            }
            let next = self.index(self.all[index].corner.moved(direction, SIDE as i64))?;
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
struct Filler<'a> {
    predicate: Box<dyn Predicate + 'a>,
    work_per_point: u64,
    meter: Meter,
    /// Tile `i` has slot `i % KEPT_TILE_STATES`, so a winding region that returns to a recent tile
    /// does not have it tested again.
    states: Vec<TileState>,
    /// The work that whole tiles have saved so far, less what they have cost.
    savings: i64,
}

/// What is known of the points of one tile.
struct TileState {
    tile: usize,
    /// The points that have been neither reached nor refused.
    open: TileBits,
    /// Whether the whole tile has been tested, so that every open point is allowed.
    is_tested: bool,
}

impl Filler<'_> {
    /// Fills the tile with this `index` and `corner` from the `seeds`.
    fn fill(&mut self, index: usize, corner: Point, seeds: &mut Seeds) -> Result<Filled> {
        let slot = self.slot(index);
        let Self { predicate, meter, states, savings, .. } = self;
        let state = &mut states[slot];
        if !state.is_tested && *savings > 0 {
            let work_before = meter.total();
            if let Some(allowed) = predicate.allowed_in_tile(corner, meter) {
                state.open.iter_mut().zip(allowed).for_each(|(open, allowed)| *open &= allowed);
                state.is_tested = true;
            }
            *savings -= (meter.total() - work_before) as i64;
        }
        if state.is_tested {
            let filled = seeds.fill_by_rows(&mut state.open);
            meter.charge(filled.row_fills * ROW_WORK);
            *savings += (filled.points * self.work_per_point) as i64;
            return Ok(filled);
        }
        let work_before = meter.total();
        let allows = |column, row| predicate.allows(corner.shifted(column, row), meter);
        let filled = seeds.fill_by_points(&mut state.open, allows)?;
        meter.charge(filled.points * self.work_per_point);
        *savings += (meter.total() - work_before).div_ceil(RETRY_FRACTION) as i64;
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
