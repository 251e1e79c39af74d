//! Playing each state once, however many items pass through it. That makes part 2 of real notes 8
//! times as fast as following each item, and large notes hundreds of times.
//!
//! A state is a monkey and the level of the item that it is about to inspect. Squaring and
//! multiplying send many remainders to the same one, so the paths of different items soon merge.
//! Paths are played in *segments* of up to 32 inspections, and only the state that starts each
//! segment is remembered. An item that comes upon such a state need not be played any further:
//!
//! ```text
//! item 0   ●───●───●───●───●──┐       ● the start of a segment
//!                  ↑   ↑──────┘
//! item 1   ●───●───┘
//! ```
//!
//! Every path ends in a cycle. With each cycle cut open after one segment, its *root*, the segments
//! form a forest. An item's game is then a run to a root, some whole laps, and a run that ends
//! within a segment. A run is marked at its two ends, and one pass over the forest adds all runs
//! up. So the cost is that of the segments and a short search for each item, whatever the rounds.

use std::cell::LazyCell;
use std::ops::Range;

use dashu_int::UBig;
use dashu_int::ops::DivRem;
use rustc_hash::FxHashMap;

use super::per_item::{self, Arithmetic};
use super::tally::{Laps, Tally};
use super::words::{INSPECTION_WORK, ModuloLcm};
use crate::monkey_business::game::Game;
use crate::monkey_business::notes::Notes;

/// The most inspections in a segment.
const SEGMENT_LENGTH: usize = 32;

/// How many paths are played side by side. Each inspection waits for the one before it on its path,
/// and the processor can overlap those of different paths. That makes part 2 1.8 times as fast.
const LANES: usize = 4;

/// The slots in the Bloom filter, which suit real notes. On larger ones it fills up.
const FILTER_SLOTS: usize = 1 << 13;

/// The most segments that are kept. They take about 250 bytes each.
const MAX_SEGMENTS: u64 = 800_000;

/// That many are worth trying for a few items, whose one long path may be all that there is, and for
/// very many, whose short paths add up. Past both of these bounds the paths hardly merge, and to go on
/// makes a long game of 10,000 items take half as long again.
const SEGMENTS_TIMES_ITEMS: u64 = 1 << 31;
const SEGMENTS_PER_ITEM: u64 = 16;

/// The segments that are always worth trying. Most real notes have fewer.
const USUAL_SEGMENTS: usize = 400;

/// A segment takes as long as this many inspections item by item. While the graph is small enough
/// for the processor's cache, it takes only as long as its own.
const SEGMENT_COST: u64 = 128;
const CACHED_SEGMENTS: u64 = 30_000;

/// One item in this many is followed by itself, to see how long all would take that way.
const ITEMS_PER_SAMPLE: u64 = 256;

/// A monkey, and the level of the item that it is about to inspect.
type State = (usize, u64);

/// Adds the whole game to `tally`. If the paths are too long for merging to pay, it adds nothing
/// and answers false.
pub(super) fn play(notes: &Notes, game: &Game, words: &ModuloLcm, tally: &mut Tally) -> bool {
    let mut graph = Graph { may_start_segment: vec![false; FILTER_SLOTS], ..Graph::default() };
    graph.segments.reserve(USUAL_SEGMENTS);
    graph.by_start.reserve(USUAL_SEGMENTS);
    let starts = notes.items().map(|(by, worry)| graph.find_or_add((by, words.level(worry))));
    let starts: Vec<usize> = starts.collect();
    let allowance = LazyCell::new(|| allowance(notes, game, words));
    let may_go_on = |segments| segments < USUAL_SEGMENTS || segments < *allowance;
    let is_explored = !game.rounds.is_zero() && graph.explore(words, may_go_on);
    if is_explored {
        graph.count(&starts, game, tally);
    }
    is_explored
}

/// How many segments to play before giving up: as many as take the time that following each item
/// would. Giving up then at most doubles the time. With any fewer, a game that is just too short to
/// be merged would take far longer than a longer one.
fn allowance(notes: &Notes, game: &Game, words: &ModuloLcm) -> usize {
    let items = notes.items().count() as u64;
    let size = items.div_ceil(ITEMS_PER_SAMPLE);
    let enough = MAX_SEGMENTS * SEGMENT_COST * INSPECTION_WORK / items;
    let (sampled, _) = per_item::try_sample(notes, game, words, size, enough);
    // In a very long game, a few long paths that the sample has missed may outweigh all others.
    let per_item = (sampled / size).max(game.saturated_rounds() / ITEMS_PER_SAMPLE);
    let inspections = per_item.saturating_mul(items);
    let while_cached = (inspections / SEGMENT_LENGTH as u64).min(CACHED_SEGMENTS);
    let most = (SEGMENTS_TIMES_ITEMS / items).max(SEGMENTS_PER_ITEM * items).min(MAX_SEGMENTS);
    (inspections / SEGMENT_COST).clamp(while_cached, most) as usize
}

/// Every inspection that any item will ever have.
#[derive(Default)]
struct Graph {
    segments: Vec<Segment>,
    /// The index of the segment that starts in each state.
    by_start: FxHashMap<State, usize>,
    /// A one-hash Bloom filter over those states, which rules most out without a look at the map.
    /// It saves a sixth of part 2.
    may_start_segment: Vec<bool>,
    /// The monkeys of all segments, one segment after another.
    monkeys: Vec<u32>,
    /// The segments that are yet to be played. The newest goes first, so that a long path, which
    /// cannot be shared among lanes, is under way while the short ones are played.
    pending: Vec<usize>,
}

/// Consecutive inspections of one item.
#[derive(Default)]
struct Segment {
    start: State,
    /// Where the graph has its inspectors, and after them the monkey that the last one throws to.
    monkeys: Range<usize>,
    /// How many rounds end in it.
    rounds: u64,
    next: usize,
    /// Its place in the forest. The depth is 1 for a root, and 0 until it is known.
    root: usize,
    depth: usize,
    /// The rounds that end from its start to the end of its root.
    rounds_to_cut: u64,
    /// A segment further on. Jumps have the lengths 1, 3, 7, 15, … of Myers's skew-binary scheme,
    /// so that any later segment is reached in a logarithmic number of jumps and steps.
    jump: usize,
}

/// The states before and after each inspection of a segment of full length.
type Path = [State; SEGMENT_LENGTH + 1];

/// Plays the first `N` paths side by side, from their first states. With `N` known to the
/// compiler, the states stay in registers.
#[inline(never)]
fn play_paths<const N: usize>(words: &ModuloLcm, paths: &mut [Path; LANES]) {
    let mut states: [State; N] = std::array::from_fn(|lane| paths[lane][0]);
    for step in 1..=SEGMENT_LENGTH {
        for (state, path) in states.iter_mut().zip(paths.iter_mut()) {
            *state = words.throw(state.0, state.1);
            path[step] = *state;
        }
    }
}

impl Graph {
    /// The index of the segment that begins in `start`. A new one is yet to be played.
    fn find_or_add(&mut self, start: State) -> usize {
        *self.by_start.entry(start).or_insert_with(|| {
            self.may_start_segment[start.1 as usize % FILTER_SLOTS] = true;
            self.pending.push(self.segments.len());
            self.segments.push(Segment { start, ..Segment::default() });
            self.segments.len() - 1
        })
    }

    /// Plays the segments in turn, each of which may add another, until all are played. It answers
    /// false if it has to give up because `may_go_on` refuses their number.
    fn explore(&mut self, words: &ModuloLcm, may_go_on: impl Fn(usize) -> bool) -> bool {
        let mut paths = [[(0, 0); SEGMENT_LENGTH + 1]; LANES];
        let mut lanes = Vec::with_capacity(LANES);
        while may_go_on(self.segments.len()) {
            lanes.extend(self.pending.drain(self.pending.len().saturating_sub(LANES)..));
            for (path, &index) in paths.iter_mut().zip(&lanes) {
                path[0] = self.segments[index].start;
            }
            match lanes.len() {
                0 => return true,
                1 => play_paths::<1>(words, &mut paths),
                2 => play_paths::<2>(words, &mut paths),
                3 => play_paths::<3>(words, &mut paths),
                _ => play_paths::<LANES>(words, &mut paths),
            }
            lanes.drain(..).zip(&paths).for_each(|(index, path)| self.complete(index, path));
        }
        false
    }

    /// Fills in a segment from its `path`, which is cut short if it meets the start of a segment.
    fn complete(&mut self, index: usize, path: &Path) {
        let filter = &self.may_start_segment[..FILTER_SLOTS];
        let is_known = |state: State| {
            filter[state.1 as usize % FILTER_SLOTS] && self.by_start.contains_key(&state)
        };
        let length =
            (1..SEGMENT_LENGTH).find(|&step| is_known(path[step])).unwrap_or(SEGMENT_LENGTH);
        let (first, next) = (self.monkeys.len(), self.find_or_add(path[length]));
        self.monkeys.extend(path[..=length].iter().map(|&(monkey, _)| monkey as u32));
        let ends_round =
            self.monkeys[first..].windows(2).map(|throw| u32::from(throw[1] < throw[0]));
        let segment = &mut self.segments[index];
        segment.rounds = ends_round.sum::<u32>().into();
        (segment.monkeys, segment.next) = (first..self.monkeys.len(), next);
    }

    /// Cuts the cycles open, and gives each segment its place in the forest. Returns the segments
    /// in an order that has each after the one that it leads to.
    fn plant_forest(&mut self) -> Vec<usize> {
        let segments = &mut self.segments;
        let mut is_seen = vec![false; segments.len()];
        let mut order = Vec::with_capacity(segments.len());
        for mut index in 0..segments.len() {
            let placed = order.len();
            while !std::mem::replace(&mut is_seen[index], true) {
                order.push(index);
                index = segments[index].next;
            }
            order[placed..].reverse();
        }
        for &index in &order {
            let parent = segments[index].next;
            let Segment { root, depth, rounds_to_cut, jump, .. } = segments[parent];
            let second_jump = segments[jump].jump;
            let are_equally_long = depth + segments[second_jump].depth == 2 * segments[jump].depth;
            let segment = &mut segments[index];
            segment.depth = depth + 1;
            segment.rounds_to_cut = rounds_to_cut + segment.rounds;
            // A parent that has no place yet closes a cycle.
            (segment.root, segment.jump) = match depth {
                0 => (index, index),
                _ => (root, if are_equally_long { second_jump } else { parent }),
            };
        }
        order
    }

    /// The segment in which a run of `rounds` from `start` ends, and how many of them end in it. The
    /// run must be of one round or more, and must not pass the cut.
    fn end_of_run(&self, start: usize, rounds: u64) -> (usize, u64) {
        let unplayed = self.segments[start].rounds_to_cut - rounds;
        let mut index = start;
        loop {
            let Segment { rounds, rounds_to_cut, next, jump, .. } = self.segments[index];
            if rounds_to_cut - unplayed <= rounds {
                return (index, rounds_to_cut - unplayed);
            }
            index = if self.segments[jump].rounds_to_cut > unplayed { jump } else { next };
        }
    }

    /// Adds the games of the items that begin with the segments `starts` to `tally`.
    fn count(mut self, starts: &[usize], game: &Game, tally: &mut Tally) {
        let order = self.plant_forest();
        // By segment: the runs that start there, less those that end there.
        let mut runs = vec![0i64; order.len()];
        // By root: the items that make whole laps of its cycle, and those laps.
        let mut laps = FxHashMap::<usize, (u64, UBig)>::default();
        for &start in starts {
            let (mut index, mut rounds) = (start, game.saturated_rounds());
            let Segment { root, rounds_to_cut, .. } = self.segments[index];
            if rounds > rounds_to_cut {
                runs[index] += 1;
                index = self.segments[root].next;
                // The last round is kept out of the laps, as it may end within a segment.
                let period = self.segments[index].rounds_to_cut;
                let (whole_laps, left_over) = (&game.rounds - (rounds_to_cut + 1)).div_rem(period);
                // A lap is a run from here to the cut, unless laps are too many or to be explained.
                match u16::try_from(&whole_laps) {
                    Ok(few) if few == 0 || tally.watched.is_none() => runs[index] += i64::from(few),
                    _ => {
                        let (items, count) = laps.entry(root).or_default();
                        *items += 1;
                        *count += whole_laps;
                    }
                }
                rounds = left_over + 1;
            }
            let (last, mut rounds_left) = self.end_of_run(index, rounds);
            runs[index] += 1;
            runs[last] -= 1;
            for (inspector, target) in self.throws(last) {
                tally.played[inspector] += u64::from(rounds_left > 0);
                rounds_left = rounds_left.saturating_sub((target < inspector).into());
            }
        }
        for index in order.into_iter().rev() {
            let visits = runs[index];
            self.throws(index).for_each(|(inspector, _)| tally.played[inspector] += visits as u64);
            // A root's parent comes earlier in this loop, so no run goes on past a cut.
            runs[self.segments[index].next] += visits;
        }
        laps.into_iter()
            .for_each(|(root, (items, count))| self.add_laps(root, items, count, tally));
    }

    /// Adds the `count` of laps that this many `items` make of the cycle through `root`.
    fn add_laps(&self, root: usize, items: u64, count: UBig, tally: &mut Tally) {
        let onward = |&index: &usize| (index != root).then(|| self.segments[index].next);
        let first = self.segments[root].next;
        for index in std::iter::successors(Some(first), onward) {
            self.throws(index).for_each(|(inspector, _)| tally.count_in_lap(inspector));
        }
        let Segment { start: (monkey, level), rounds_to_cut: period, .. } = self.segments[first];
        tally.add_laps(Laps { items, count, state: (monkey, level.into()) }, period);
    }

    /// The inspector and the target of each throw in the segment at `index`.
    fn throws(&self, index: usize) -> impl Iterator<Item = (usize, usize)> {
        let monkeys = &self.monkeys[self.segments[index].monkeys.clone()];
        monkeys.windows(2).map(|throw| (throw[0] as usize, throw[1] as usize))
    }
}
