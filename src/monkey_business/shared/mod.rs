//! Playing each state once, however many items pass through it.
//!
//! Squaring and multiplying send many levels to one, so the paths of different items soon merge.
//! Paths are played in *stretches* of a few inspections, and only the state that starts a stretch
//! is remembered. An item that comes upon such a state is not played any further:
//!
//! ```text
//! item 0   ●───●───●───●───●──┐       An item's game is then a walk from stretch to stretch,
//!                  ↑   ↑──────┘       into a cycle, and laps of that cycle.
//! item 1   ●───●─┘
//! ```
//!
//! Each inspection waits for the one before it, so several items are played side by side.

mod count;

use rustc_hash::FxHashMap;

use super::ledger::Ledger;
use super::orbit::{Arithmetic, LANES};
use super::residues::Residues;
use super::{Game, Notes};

/// The most inspections in a stretch.
const STRETCH: usize = 32;

/// The most stretches that are kept, at about 240 bytes each, and the most that all items walk.
const MEMORY: u64 = 1 << 19;
const WALKING: u64 = 1 << 31;

/// The size of the sieve, which suits real notes. On larger ones it fills up, and only costs time.
const SIEVE: usize = 1 << 13;

/// A monkey, and the level of the item that it is about to inspect.
type State = (usize, u64);

/// A stretch that is yet to be played, and its start.
type Lane = (usize, State);

/// The states before and after each inspection of a stretch.
#[derive(Clone, Copy)]
struct Path {
    monkeys: [u32; STRETCH + 1],
    levels: [u64; STRETCH + 1],
}

impl Path {
    #[inline]
    fn state(&self, step: usize) -> State {
        (self.monkeys[step] as usize, self.levels[step])
    }

    #[inline]
    fn set(&mut self, step: usize, (monkey, level): State) {
        (self.monkeys[step], self.levels[step]) = (monkey as u32, level);
    }
}

/// Plays all items, or gives up where their paths are too long for sharing to pay.
pub(super) fn play(notes: &Notes, residues: &Residues, game: &Game) -> Option<Ledger> {
    let starts: Vec<State> =
        notes.items().map(|(monkey, worry)| (monkey, residues.level(worry))).collect();
    let item_rounds = game.playable_rounds().saturating_mul(starts.len() as u64);
    let worthwhile = (item_rounds / 2).min((1 << 18) + item_rounds / 256) / STRETCH as u64;
    let patience = worthwhile.min(MEMORY).min(WALKING / starts.len().max(1) as u64);
    let map = Map::explore(residues, &starts, patience as usize)?;
    Some(map.count(&starts, game, notes.monkeys.len()))
}

/// Every inspection that any item meets.
struct Map {
    stretches: Vec<Stretch>,
    by_start: FxHashMap<State, usize>,
    /// Whether any stretch starts with a level that ends in these bits. It rules out most states
    /// with no look at the hash map.
    sieve: Box<[bool; SIEVE]>,
}

#[derive(Clone, Copy, Default)]
struct Stretch {
    inspectors: [u32; STRETCH],
    length: usize,
    /// 1 for each inspection that ends a round, and their number.
    is_end: [u8; STRETCH],
    rounds: u8,
    next: usize,
}

impl Map {
    fn explore(residues: &Residues, starts: &[State], patience: usize) -> Option<Self> {
        let expected = patience.min(400);
        let mut map = Self {
            stretches: Vec::with_capacity(expected),
            by_start: FxHashMap::with_capacity_and_hasher(expected, Default::default()),
            sieve: Box::new([false; SIEVE]),
        };
        let (mut lanes, mut starts) = (Vec::with_capacity(LANES), starts.iter());
        let mut paths = [Path { monkeys: [0; STRETCH + 1], levels: [0; STRETCH + 1] }; LANES];
        while map.stretches.len() <= patience {
            while lanes.len() < LANES
                && let Some(&start) = starts.next()
            {
                lanes.extend(map.begin(start).1);
            }
            if lanes.is_empty() {
                return Some(map);
            }
            paths.iter_mut().zip(&lanes).for_each(|(path, &(_, start))| path.set(0, start));
            match lanes.len() {
                1 => play_paths::<1>(residues, &mut paths),
                2 => play_paths::<2>(residues, &mut paths),
                3 => play_paths::<3>(residues, &mut paths),
                _ => play_paths::<LANES>(residues, &mut paths),
            }
            let mut paths = paths.iter();
            lanes.retain_mut(|lane| {
                paths
                    .next()
                    .and_then(|path| map.fill(lane.0, path))
                    .map(|next| *lane = next)
                    .is_some()
            });
        }
        None
    }

    /// The stretch that starts in `state`, and the same again if it is new and has to be played.
    fn begin(&mut self, state: State) -> (usize, Option<Lane>) {
        let new = self.stretches.len();
        let index = *self.by_start.entry(state).or_insert(new);
        if index < new {
            return (index, None);
        }
        self.sieve[state.1 as usize % SIEVE] = true;
        self.stretches.push(Stretch::default());
        (index, Some((index, state)))
    }

    /// Fills a stretch from its `path`, up to the start of another. Gives the next one if it is new.
    fn fill(&mut self, index: usize, path: &Path) -> Option<Lane> {
        let is_known = |step: usize| {
            self.sieve[path.levels[step] as usize % SIEVE]
                && self.by_start.contains_key(&path.state(step))
        };
        let length = (1..STRETCH).find(|&step| is_known(step)).unwrap_or(STRETCH);
        let is_end: [u8; STRETCH] =
            std::array::from_fn(|step| (path.monkeys[step + 1] < path.monkeys[step]).into());
        let (next, lane) = self.begin(path.state(length));
        self.stretches[index] = Stretch {
            inspectors: std::array::from_fn(|step| path.monkeys[step]),
            length,
            is_end,
            rounds: is_end[..length].iter().sum(),
            next,
        };
        lane
    }
}

/// Plays the first `N` paths from their first states. A fixed number lets them stay in registers.
#[inline(never)]
fn play_paths<const N: usize>(residues: &Residues, paths: &mut [Path; LANES]) {
    let mut states: [State; N] = std::array::from_fn(|lane| paths[lane].state(0));
    for step in 1..=STRETCH {
        for (state, path) in states.iter_mut().zip(paths.iter_mut()) {
            *state = residues.throw(state.0, state.1);
            path.set(step, *state);
        }
    }
}
