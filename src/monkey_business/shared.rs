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

use dashu_int::UBig;
use dashu_int::ops::DivRem;
use rustc_hash::FxHashMap;

use super::ledger::Ledger;
use super::orbit::{Arithmetic, LANES};
use super::residues::Residues;
use super::{Game, Notes};

/// The most inspections in a stretch.
const STRETCH: usize = 32;

/// The most stretches that are kept, at about 220 bytes each, and the most that all items walk.
const MEMORY: u64 = 1 << 19;
const WALKING: u64 = 1 << 31;

/// A monkey, and the level of the item that it is about to inspect.
type State = (usize, u64);

/// The states before and after each inspection of a stretch.
type Path = [State; STRETCH + 1];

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
    sieve: Vec<bool>,
}

#[derive(Clone, Copy, Default)]
struct Stretch {
    inspectors: [u32; STRETCH],
    length: usize,
    /// Bit i is set if inspection i ends a round.
    ends: u32,
    rounds: u32,
    next: usize,
}

impl Map {
    fn explore(residues: &Residues, starts: &[State], patience: usize) -> Option<Self> {
        let expected = patience.min(400);
        let mut map = Self {
            stretches: Vec::with_capacity(expected),
            by_start: FxHashMap::with_capacity_and_hasher(expected, Default::default()),
            sieve: vec![false; (4 * patience).next_power_of_two()],
        };
        // The stretches to play next, with their starts. A new one waits here until it is filled.
        let (mut lanes, mut starts) = (Vec::with_capacity(LANES), starts.iter());
        let mut paths = [[(0, 0); STRETCH + 1]; LANES];
        while map.stretches.len() <= patience {
            while lanes.len() < LANES
                && let Some(&start) = starts.next()
            {
                lanes.extend(map.begin(start).err());
            }
            if lanes.is_empty() {
                return Some(map);
            }
            paths.iter_mut().zip(&lanes).for_each(|(path, &(_, start))| path[0] = start);
            match lanes.len() {
                1 => play_paths::<1>(residues, &mut paths),
                2 => play_paths::<2>(residues, &mut paths),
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

    /// The stretch that starts in `state`; or else, as the error, a new one that has to be played.
    fn begin(&mut self, state: State) -> Result<usize, (usize, State)> {
        let (new, slot) = (self.stretches.len(), self.slot(state));
        match *self.by_start.entry(state).or_insert(new) {
            known if known < new => Ok(known),
            _ => {
                self.sieve[slot] = true;
                self.stretches.push(Stretch::default());
                Err((new, state))
            }
        }
    }

    /// Fills a stretch from its `path`, up to the start of another. Gives the next one if it is new.
    fn fill(&mut self, index: usize, path: &Path) -> Option<(usize, State)> {
        let is_known =
            |state: State| self.sieve[self.slot(state)] && self.by_start.contains_key(&state);
        let length = (1..STRETCH).find(|&step| is_known(path[step])).unwrap_or(STRETCH);
        let ends = (0..STRETCH)
            .fold(0, |ends, step| ends | u32::from(path[step + 1].0 < path[step].0) << step);
        let ends = ends & u32::MAX >> (STRETCH - length);
        let next = self.begin(path[length]);
        self.stretches[index] = Stretch {
            inspectors: std::array::from_fn(|step| path[step].0 as u32),
            length,
            ends,
            rounds: ends.count_ones(),
            next: next.unwrap_or_else(|(new, _)| new),
        };
        next.err()
    }

    #[inline]
    fn slot(&self, (_, level): State) -> usize {
        level as usize & (self.sieve.len() - 1)
    }

    /// For one stretch of each cycle, the rounds in a lap; 0 for all others.
    fn periods(&self) -> Vec<u64> {
        let (mut periods, mut seen_from) =
            (vec![0; self.stretches.len()], vec![None; self.stretches.len()]);
        for first in 0..self.stretches.len() {
            let mut at = first;
            while seen_from[at].is_none() {
                (seen_from[at], at) = (Some(first), self.stretches[at].next);
            }
            if seen_from[at] == Some(first) {
                periods[at] =
                    self.lap(at).map(|index| u64::from(self.stretches[index].rounds)).sum();
            }
        }
        periods
    }

    /// The stretches of the cycle that `first` is in.
    fn lap(&self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), move |&at| {
            Some(self.stretches[at].next).filter(|&next| next != first)
        })
    }

    fn count(&self, starts: &[State], game: &Game, monkeys: usize) -> Ledger {
        let (mut ledger, periods) = (Ledger::new(monkeys), self.periods());
        // How often each stretch is played whole, and how often each cycle is lapped.
        let (mut visits, mut laps) = (vec![0; periods.len()], FxHashMap::<usize, UBig>::default());
        for start in starts {
            let (mut at, mut left, mut has_lapped) =
                (self.by_start[start], game.playable_rounds(), false);
            while u64::from(self.stretches[at].rounds) < left {
                if periods[at] > 0 && !std::mem::replace(&mut has_lapped, true) {
                    // The last round is kept out of the laps: it may end in the middle of a stretch.
                    let played = game.playable_rounds() - left;
                    let (whole, rest) = (&game.rounds - (played + 1)).div_rem(periods[at]);
                    *laps.entry(at).or_default() += whole;
                    left = rest + 1;
                    continue;
                }
                visits[at] += 1;
                (at, left) = (self.stretches[at].next, left - u64::from(self.stretches[at].rounds));
            }
            let Stretch { inspectors, ends, .. } = &self.stretches[at];
            let last_end =
                (1..left).fold(*ends, |ends, _| ends & (ends - 1)).trailing_zeros() as usize;
            inspectors[..=last_end].iter().for_each(|&monkey| ledger.played[monkey as usize] += 1);
        }
        for (first, laps) in laps {
            match u32::try_from(&laps) {
                Ok(few) => self.lap(first).for_each(|at| visits[at] += u64::from(few)),
                Err(_) => {
                    let mut lap = FxHashMap::default();
                    self.lap(first)
                        .flat_map(|at| self.inspectors(at))
                        .for_each(|monkey| *lap.entry(monkey).or_insert(0) += 1);
                    ledger.add_laps(&laps, lap);
                }
            }
        }
        for (at, visits) in visits.into_iter().enumerate() {
            self.inspectors(at).for_each(|monkey| ledger.played[monkey] += visits);
        }
        ledger
    }

    fn inspectors(&self, index: usize) -> impl Iterator<Item = usize> {
        let Stretch { inspectors, length, .. } = &self.stretches[index];
        inspectors[..*length].iter().map(|&monkey| monkey as usize)
    }
}

/// Plays the first `N` paths from their first states. A fixed number lets them stay in registers.
#[inline(never)]
fn play_paths<const N: usize>(residues: &Residues, paths: &mut [Path; LANES]) {
    let mut states: [State; N] = std::array::from_fn(|lane| paths[lane][0]);
    for step in 1..=STRETCH {
        for (state, path) in states.iter_mut().zip(paths.iter_mut()) {
            *state = residues.throw(state.0, state.1);
            path[step] = *state;
        }
    }
}
