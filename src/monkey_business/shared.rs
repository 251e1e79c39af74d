//! Playing each state once, however many items pass through it.
//!
//! Squaring and multiplying send many levels to one, so the paths of different items soon merge.
//! Each item is followed only until it starts a round in a state that has been seen. That leaves
//! one trail an item, which runs into an earlier trail or into itself:
//!
//! ```text
//! item 0   a → b → c → d → e ┐        Rounds are numbered as they are found, so an item's game
//!                  ↑ └───────┘        is a few ranges of numbers, and then laps of one cycle.
//! item 1   f → g ──┘                  Ranges are added up as differences, in one last pass.
//! ```

use std::collections::hash_map::Entry;
use std::ops::Range;

use dashu_int::UBig;
use dashu_int::ops::DivRem;
use rustc_hash::FxHashMap;

use super::ledger::Ledger;
use super::orbit::Arithmetic;
use super::residues::Residues;
use super::{Game, Notes};

/// The most inspections that are remembered, at up to 40 bytes each.
const MEMORY: u64 = 1 << 22;

/// Plays all items, or gives up where their paths are too long for sharing to pay.
pub(super) fn play(notes: &Notes, residues: &Residues, game: &Game) -> Option<Ledger> {
    let item_rounds = game.playable_rounds().saturating_mul(notes.items().count() as u64);
    let patience = (item_rounds / 2).min((1 << 18) + item_rounds / 256).min(MEMORY) as usize;
    let mut map = Map::new(residues, patience);
    let starts = notes.items().map(|(monkey, worry)| map.explore(monkey, residues.level(worry)));
    let starts: Vec<usize> = starts.collect::<Option<_>>()?;
    Some(map.count(&starts, game, notes.monkeys.len()))
}

/// Every round that any item plays.
struct Map<'a> {
    residues: &'a Residues,
    patience: usize,
    /// The number of the round that starts in each state.
    rounds: FxHashMap<(u32, u64), u32>,
    /// The monkey of every inspection, and where each round begins among them.
    inspectors: Vec<u32>,
    offsets: Vec<u32>,
    trails: Vec<Trail>,
}

/// Rounds that follow one another, from where the last trail ends until `end`, and then `next`.
struct Trail {
    end: usize,
    next: usize,
}

impl<'a> Map<'a> {
    fn new(residues: &'a Residues, patience: usize) -> Self {
        // Room for real notes from the start: growing a hash map costs as much as filling it.
        let expected = patience.min(7_000);
        let rounds = FxHashMap::with_capacity_and_hasher(expected, Default::default());
        let (inspectors, mut offsets) =
            (Vec::with_capacity(2 * expected), Vec::with_capacity(expected));
        offsets.push(0);
        Self { residues, patience, rounds, inspectors, offsets, trails: vec![] }
    }

    /// Follows an item until it meets a known state, and gives the number of its first round.
    fn explore(&mut self, mut monkey: usize, mut level: u64) -> Option<usize> {
        let first = self.rounds.len();
        let next = loop {
            let number = self.rounds.len() as u32;
            match self.rounds.entry((monkey as u32, level)) {
                Entry::Occupied(known) => break *known.get() as usize,
                Entry::Vacant(_) if self.inspectors.len() >= self.patience => return None,
                Entry::Vacant(new) => new.insert(number),
            };
            loop {
                let holder = monkey;
                self.inspectors.push(holder as u32);
                (monkey, level) = self.residues.throw(holder, level);
                if monkey < holder {
                    break;
                }
            }
            self.offsets.push(self.inspectors.len() as u32);
        };
        if self.rounds.len() == first {
            return Some(next);
        }
        self.trails.push(Trail { end: self.rounds.len(), next });
        Some(first)
    }

    fn count(&self, starts: &[usize], game: &Game, monkeys: usize) -> Ledger {
        let mut ranges = vec![];
        let mut laps = vec![UBig::ZERO; self.trails.len()];
        for &start in starts {
            self.trace(start, game, &mut ranges, &mut laps);
        }
        let mut ledger = Ledger::new(monkeys);
        // Between one end of a range and the next, the same number of items play every round.
        let mut ends: Vec<(usize, i64)> =
            ranges.iter().flat_map(|range| [(range.start, 1), (range.end, -1)]).collect();
        ends.sort_unstable_by_key(|&(round, _)| round);
        let mut items = 0;
        for pair in ends.windows(2) {
            items += pair[0].1;
            for &monkey in self.inspectors(pair[0].0..pair[1].0) {
                ledger.played[monkey as usize] += items as u64;
            }
        }
        let mut lap = vec![0; monkeys];
        for (trail, laps) in self.trails.iter().zip(&laps).filter(|(_, laps)| !laps.is_zero()) {
            self.inspectors(trail.next..trail.end)
                .iter()
                .for_each(|&monkey| lap[monkey as usize] += 1);
            ledger.add_laps(
                laps,
                lap.iter_mut().map(std::mem::take).enumerate().filter(|&(_, count)| count > 0),
            );
        }
        ledger
    }

    /// Notes the `ranges` of rounds that one item plays, and its `laps` of the cycle at a trail's end.
    fn trace(
        &self,
        mut round: usize,
        game: &Game,
        ranges: &mut Vec<Range<usize>>,
        laps: &mut [UBig],
    ) {
        let (rounds, mut played) = (game.playable_rounds(), 0);
        while played < rounds {
            let index = self.trails.partition_point(|trail| trail.end <= round);
            let Trail { end, next } = self.trails[index];
            let length = (rounds - played).min((end - round) as u64);
            ranges.push(round..round + length as usize);
            played += length;
            if index == 0 || next >= self.trails[index - 1].end {
                let (whole, left_over) = (&game.rounds - played).div_rem(end - next);
                laps[index] += whole;
                return ranges.push(next..next + left_over);
            }
            round = next;
        }
    }

    fn inspectors(&self, rounds: Range<usize>) -> &[u32] {
        &self.inspectors[self.offsets[rounds.start] as usize..self.offsets[rounds.end] as usize]
    }
}
