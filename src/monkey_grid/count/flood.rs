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
use std::mem::take;

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::monitor::Monitor;
use crate::monkey_grid::plane::Direction::{self, Down, Left, Right, Up};
use crate::monkey_grid::plane::{Point, Rectangle, SIDE, TileBits, set_bits};
use crate::monkey_grid::rule::Predicate;
use crate::monkey_grid::walk::Walk;
use crate::monkey_grid::{foresight, limits};

/// The start is in this row and column of its tile, so that a small region needs no second tile.
const MIDDLE: usize = SIDE / 2;

/// The last row or column of a tile, and the number of its points.
const LAST: usize = SIDE - 1;
const AREA: u64 = (SIDE * SIDE) as u64;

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
    let work_per_point = POINT_WORK + walk.rule.work_per_point();
    let predicate = walk.rule.predicate();
    let mut filler = Filler { predicate, work_per_point, states: vec![], savings: 0 };
    let mut tiles = Tiles::default();
    let first = tiles.index(Rectangle::around(walk.start, MIDDLE as i64).low)?;
    tiles.queue.push_back(first);
    let mut points = 0;
    let mut extent = Rectangle::at(walk.start);
    let mut fills = 0u64;
    while let Some(index) = tiles.queue.pop_front() {
        let Tile { corner, entrances, .. } = tiles.all[index];
        let mut seeds = Seeds::on(entrances);
        // The first fill is from the start.
        seeds.add(MIDDLE, u64::from(fills == 0) << MIDDLE);
        let work_before = filler.predicate.meter.total();
        let filled = filler.fill(index, corner, &mut seeds)?;
        tiles.pass_on(index, filled.edges)?;
        points += filled.points;
        extent = widen(extent, corner, &filled);
        if let Some(steps) = walk.steps.filter(|&steps| points > steps) {
            return Ok(Flooded::PastSteps(steps));
        }
        let work = filler.predicate.meter.total();
        if (work_before..work).contains(&WORK_BEFORE_FORESIGHT)
            && let Some(end) = foresee(walk)
        {
            return Ok(end);
        }
        limits::WORK.check(work)?;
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
        // The flood may yet find so many points within its limit.
        Some(steps) if steps < limits::COUNTED_TILES.max * AREA => None,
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
        let entrances = take(&mut self.all[index].entrances);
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
    predicate: Predicate<'a>,
    work_per_point: u64,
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
        let Self { predicate, states, savings, .. } = self;
        let state = &mut states[slot];
        if !state.is_tested && *savings > 0 {
            let work_before = predicate.meter.total();
            if let Some(allowed) = predicate.allowed_in_tile(corner) {
                state.open.iter_mut().zip(allowed).for_each(|(open, allowed)| *open &= allowed);
                state.is_tested = true;
            }
            *savings -= (predicate.meter.total() - work_before) as i64;
        }
        if state.is_tested {
            let filled = if state.open == [u64::MAX; SIDE] {
                state.open = [0; SIDE];
                WHOLE_TILE
            } else {
                seeds.fill(&mut state.open, |_, seeds, open| Ok(runs_holding(seeds, *open)))?
            };
            predicate.meter.charge(filled.row_fills * ROW_WORK);
            *savings += (filled.points * self.work_per_point) as i64;
            return Ok(filled);
        }
        // Points are tested as they are met, and leave `open` whether they are allowed or not.
        let work_before = predicate.meter.total();
        let filled = seeds.fill(&mut state.open, |row, mut candidates, untested| {
            let mut reached = 0;
            while let Some(column) = set_bits(candidates & *untested).next() {
                let bit = 1 << column;
                *untested &= !bit;
                if predicate.allows(corner.shifted(column as i64, row as i64))? {
                    reached |= bit;
                    candidates |= bit << 1 | bit >> 1;
                }
            }
            Ok(reached)
        })?;
        predicate.meter.charge(filled.points * self.work_per_point);
        *savings += (predicate.meter.total() - work_before).div_ceil(RETRY_FRACTION) as i64;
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

/// A set of points on the four edges of a tile, indexed by the direction that each edge faces. Bit
/// `i` is row `i` of the left or right edge, and column `i` of the top or bottom one.
type Edges = [u64; 4];

/// What one fill reached.
#[derive(Default)]
struct Filled {
    points: u64,
    edges: Edges,
    /// The columns and the rows that hold any of those points.
    columns: u64,
    rows: u64,
    /// The number of times that a row was filled, as a measure of the work.
    row_fills: u64,
}

const WHOLE_TILE: Filled =
    Filled { points: AREA, edges: [!0; 4], columns: !0, rows: !0, row_fills: 0 };

/// The points of a tile from which a fill has yet to spread. A row is filled from its seeds, and
/// what it gains seeds the rows above and below.
struct Seeds {
    points: TileBits,
    /// Which rows have any.
    rows: u64,
}

impl Seeds {
    /// The points of the edges.
    fn on([left, right, top, bottom]: Edges) -> Self {
        let mut seeds = Self { points: [0; SIDE], rows: left | right };
        set_bits(left).for_each(|row| seeds.points[row] |= 1);
        set_bits(right).for_each(|row| seeds.points[row] |= 1 << LAST);
        seeds.add(0, top);
        seeds.add(LAST, bottom);
        seeds
    }

    fn add(&mut self, row: usize, columns: u64) {
        self.points[row] |= columns;
        self.rows |= u64::from(columns != 0) << row;
    }

    /// Fills from the seeds through `open`, and takes what is reached out of it. Each row is filled
    /// by `fill_row(row, seeds, open)`, which gives the points that it reaches.
    fn fill(
        &mut self,
        open: &mut TileBits,
        mut fill_row: impl FnMut(usize, u64, &mut u64) -> Result<u64>,
    ) -> Result<Filled> {
        let mut filled = Filled::default();
        while let Some(row) = set_bits(self.rows).next() {
            self.rows &= self.rows - 1;
            filled.row_fills += 1;
            let reached = fill_row(row, take(&mut self.points[row]), &mut open[row])?;
            if reached == 0 {
                continue;
            }
            open[row] &= !reached;
            match row {
                0 => filled.edges[Up as usize] |= reached,
                _ => self.add(row - 1, reached & open[row - 1]),
            }
            match row {
                LAST => filled.edges[Down as usize] |= reached,
                _ => self.add(row + 1, reached & open[row + 1]),
            }
            filled.edges[Left as usize] |= (reached & 1) << row;
            filled.edges[Right as usize] |= (reached >> LAST) << row;
            filled.points += u64::from(reached.count_ones());
            filled.columns |= reached;
            filled.rows |= 1 << row;
        }
        Ok(filled)
    }
}

/// The runs of ones in `open` that hold any of the `seeds`.
///
/// ```text
/// open    0 1 1 1 0 1 1 0
/// seeds   0 0 1 0 0 0 0 0
/// runs    0 1 1 1 0 0 0 0
/// ```
fn runs_holding(seeds: u64, open: u64) -> u64 {
    let seeds = seeds & open;
    // Adding a seed sends a carry up through its run, which flips each bit on the way.
    let mut reached = (open.wrapping_add(seeds) ^ open) & open | seeds;
    if reached >> 1 & open & !reached == 0 {
        return reached;
    }
    // Carries do not run down, so that way the distance covered is doubled six times. Bit `i` of
    // `passable` tells whether the next `distance` bits from `i` up are all open.
    let mut passable = open;
    for distance in [1, 2, 4, 8, 16, 32] {
        reached |= reached >> distance & passable;
        passable &= passable >> distance;
    }
    reached
}
