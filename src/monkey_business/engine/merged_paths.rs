//! Playing each state once, however many items pass through it. That makes part 2 of real notes 8
//! times as fast as following each item, and large notes hundreds of times.
//!
//! A state is a monkey and the level of the item that it is about to inspect. Squaring and
//! multiplying send many remainders to the same one, so the paths of different items soon merge. To
//! notice that without remembering every state, one state in 32 is picked out by its hash, and
//! paths are cut into *segments* at those. They are the "distinguished points" of parallel
//! collision search. Two paths that have merged reach the same one next, and from there on only one
//! of them is played:
//!
//! ```text
//! item 0   ●───●──┬─●───●───●──┐       ● the start of a segment
//!                 │     ↑──────┘
//! item 1   ●───●──┘
//! ```
//!
//! Every path ends in a cycle. With each cycle cut open after one segment, its *root*, the segments
//! form a forest. An item's game is then a run to a root, some whole laps, and a run that ends
//! within a segment. A run is marked at its two ends, and one pass over the forest adds all runs
//! up. So the cost is that of the segments and a short search for each item, whatever the rounds.

use std::collections::hash_map::Entry;
use std::ops::Range;

use dashu_int::UBig;
use dashu_int::ops::DivRem;
use rustc_hash::FxHashMap;

use super::per_item::Arithmetic;
use super::tally::{Laps, Tally};
use super::words::ModuloLcm;
use crate::monkey_business::game::Game;
use crate::monkey_business::notes::Notes;

/// The inspections in a segment, on average and at most.
const MEAN_LENGTH: u64 = 32;
const MAX_LENGTH: usize = 256;

/// How many paths are played side by side. Each inspection waits for the one before it on its path,
/// and the processor can overlap those of different paths. That makes part 2 1.8 times as fast.
const LANES: usize = 4;

/// The memory that the graph may take, and about what a segment takes besides its monkeys.
const MAX_BYTES: usize = 256 << 20;
const SEGMENT_BYTES: usize = 128;

/// A monkey, and the level of the item that it is about to inspect.
type State = (usize, u64);

/// Adds the whole game to `tally`. If the paths are too long for merging to pay, it adds nothing
/// and answers false.
pub(super) fn play(notes: &Notes, game: &Game, words: &ModuloLcm, tally: &mut Tally) -> bool {
    let starts: Vec<State> = notes.items().map(|(by, worry)| (by, words.level(worry))).collect();
    // Giving up wastes about the time that following each item then takes. With a smaller
    // allowance, a game just too short to merge would take far longer than a longer one.
    let max_rounds = game.saturated_rounds().saturating_mul(starts.len() as u64) / 2;
    let graph = Graph::explore(words, &starts, max_rounds);
    graph.map(|graph| graph.count(&starts, game, tally)).is_some()
}

/// Every inspection that any item will ever have.
#[derive(Default)]
struct Graph {
    segments: Vec<Segment>,
    /// The index of the segment that starts in each state.
    by_start: FxHashMap<State, usize>,
    /// The monkeys of all segments, one segment after another.
    monkeys: Vec<u32>,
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

/// A segment that is being played.
struct Lane {
    segment: usize,
    start: State,
    state: State,
    monkeys: Vec<u32>,
}

impl Lane {
    /// Plays one inspection, and says whether the segment ends with it. A cycle may have no
    /// distinguished state, so a segment also ends when it is long or back at its start.
    #[inline(always)]
    fn advance(&mut self, words: &ModuloLcm) -> bool {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let (monkey, level) = words.throw(self.state.0, self.state.1);
        self.state = (monkey, level);
        self.monkeys.push(monkey as u32);
        let hash = level.wrapping_add(monkey as u64).wrapping_mul(GOLDEN_RATIO);
        let is_back = level == self.start.1 && monkey == self.start.0;
        hash < u64::MAX / MEAN_LENGTH || is_back || self.monkeys.len() > MAX_LENGTH
    }
}

impl Graph {
    /// Plays on from all `starts` until every path has run into a segment that is known. It gives
    /// up after `max_rounds` in all, or when its memory is full.
    fn explore(words: &ModuloLcm, starts: &[State], max_rounds: u64) -> Option<Self> {
        let mut graph = Self::default();
        let mut starts = starts.iter();
        let mut lanes = Vec::with_capacity(LANES);
        let mut rounds = 0;
        while rounds < max_rounds && graph.bytes() < MAX_BYTES {
            while lanes.len() < LANES
                && let Some(&start) = starts.next()
            {
                graph.find_or_begin(start, Vec::with_capacity(MAX_LENGTH + 1), &mut lanes);
            }
            if lanes.is_empty() {
                return Some(graph);
            }
            let Lane { segment, start, state, monkeys: mut path } = loop {
                if let Some(ended) = lanes.iter_mut().position(|lane| lane.advance(words)) {
                    break lanes.swap_remove(ended);
                }
            };
            let own_rounds = path.windows(2).filter(|throw| throw[1] < throw[0]).count() as u64;
            let monkeys = graph.monkeys.len()..graph.monkeys.len() + path.len();
            graph.monkeys.append(&mut path);
            let next = graph.find_or_begin(state, path, &mut lanes);
            graph.segments[segment] =
                Segment { start, monkeys, rounds: own_rounds, next, ..Segment::default() };
            rounds += own_rounds;
        }
        None
    }

    /// The segment that starts in `start`. A new one gets a lane, with this empty list of `monkeys`.
    fn find_or_begin(
        &mut self,
        start: State,
        mut monkeys: Vec<u32>,
        lanes: &mut Vec<Lane>,
    ) -> usize {
        let segment = self.segments.len();
        match self.by_start.entry(start) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                monkeys.push(start.0 as u32);
                lanes.push(Lane { segment, start, state: start, monkeys });
                self.segments.push(Segment::default());
                *new.insert(segment)
            }
        }
    }

    fn bytes(&self) -> usize {
        self.segments.len() * SEGMENT_BYTES + size_of_val(&self.monkeys[..])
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

    /// Adds the games of the items that begin in `starts` to `tally`.
    fn count(mut self, starts: &[State], game: &Game, tally: &mut Tally) {
        let order = self.plant_forest();
        // By segment: the runs that start there, less those that end there.
        let mut runs = vec![0i64; order.len()];
        // By root: the items that make whole laps of its cycle, and those laps.
        let mut laps = FxHashMap::<usize, (u64, UBig)>::default();
        for start in starts {
            let (mut index, mut rounds) = (self.by_start[start], game.saturated_rounds());
            let Segment { root, rounds_to_cut, .. } = self.segments[index];
            if rounds > rounds_to_cut {
                runs[index] += 1;
                index = self.segments[root].next;
                // The last round is kept out of the laps, as it may end within a segment.
                let period = self.segments[index].rounds_to_cut;
                let (whole_laps, left_over) = (&game.rounds - (rounds_to_cut + 1)).div_rem(period);
                let (items, count) = laps.entry(root).or_default();
                *items += u64::from(!whole_laps.is_zero());
                *count += whole_laps;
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
        for (root, (items, count)) in laps.into_iter().filter(|(_, (items, _))| *items > 0) {
            let onward = |&index: &usize| (index != root).then(|| self.segments[index].next);
            let first = self.segments[root].next;
            for index in std::iter::successors(Some(first), onward) {
                self.throws(index).for_each(|(inspector, _)| tally.count_in_lap(inspector));
            }
            let Segment { start: (monkey, level), rounds_to_cut: period, .. } =
                self.segments[first];
            tally.add_laps(Laps { items, count, state: (monkey, level.into()) }, period);
        }
    }

    /// The inspector and the target of each throw in the segment at `index`.
    fn throws(&self, index: usize) -> impl Iterator<Item = (usize, usize)> {
        let monkeys = &self.monkeys[self.segments[index].monkeys.clone()];
        monkeys.windows(2).map(|throw| (throw[0] as usize, throw[1] as usize))
    }
}
