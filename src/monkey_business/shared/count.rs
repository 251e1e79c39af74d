//! Counting a game's inspections by walking each item over the map of stretches.

use dashu_int::UBig;
use dashu_int::ops::DivRem;
use rustc_hash::FxHashMap;

use super::{Map, State, Stretch};
use crate::monkey_business::Game;
use crate::monkey_business::ledger::Ledger;

impl Map {
    pub(super) fn count(&self, starts: &[State], game: &Game, monkeys: usize) -> Ledger {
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
            for (monkey, is_end) in self.inspectors(at).zip(self.stretches[at].is_end) {
                ledger.played[monkey] += u64::from(left > 0);
                left = left.saturating_sub(is_end.into());
            }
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

    fn inspectors(&self, index: usize) -> impl Iterator<Item = usize> {
        let Stretch { inspectors, length, .. } = &self.stretches[index];
        inspectors[..*length].iter().map(|&monkey| monkey as usize)
    }
}
