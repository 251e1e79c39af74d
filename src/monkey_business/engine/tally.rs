//! The running count of inspections: those that were played, and those in the laps of a cycle,
//! which are multiplied out and not played.

use std::collections::BTreeMap;

use dashu_int::{IBig, UBig};

use crate::monkey_business::game::Outcome;

#[derive(Clone)]
pub(in crate::monkey_business) struct Tally {
    /// By monkey, the inspections outside laps. The limits on work keep these far below 2^64.
    pub played: Vec<u64>,
    /// By monkey, the inspections in laps.
    in_laps: Vec<UBig>,
    /// By monkey, the inspections in the one lap that is being counted.
    lap: Vec<u64>,
    /// The monkeys that have any there, so that a short lap among many monkeys costs little.
    lap_monkeys: Vec<usize>,
    /// The two monkeys that an explanation is about. Without them, `cycles` stays empty.
    pub(super) watched: Option<[usize; 2]>,
    /// The laps of each cycle, by its period and by the watched monkeys' inspections in a lap.
    pub cycles: BTreeMap<(u64, [u64; 2]), Laps>,
}

/// Whole laps of a cycle.
#[derive(Clone)]
pub(in crate::monkey_business) struct Laps {
    /// The items that run in the cycle, and the laps that they make together.
    pub items: u64,
    pub count: UBig,
    /// A monkey and a worry level that come round in every lap.
    pub state: (usize, IBig),
}

impl Tally {
    pub(super) fn new(monkeys: usize, watched: Option<[usize; 2]>) -> Self {
        let (played, lap, in_laps) =
            (vec![0; monkeys], vec![0; monkeys], vec![UBig::ZERO; monkeys]);
        Self { played, in_laps, lap, lap_monkeys: vec![], watched, cycles: BTreeMap::new() }
    }

    /// Counts an inspection in one lap of a cycle. [`add_laps`](Self::add_laps) ends that lap.
    #[inline]
    pub(super) fn count_in_lap(&mut self, monkey: usize) {
        if self.lap[monkey] == 0 {
            self.lap_monkeys.push(monkey);
        }
        self.lap[monkey] += 1;
    }

    /// Multiplies out the lap that was just counted, which took `period` rounds.
    pub(super) fn add_laps(&mut self, laps: Laps, period: u64) {
        let watched = self.watched.map(|monkeys| monkeys.map(|monkey| self.lap[monkey]));
        for monkey in self.lap_monkeys.drain(..) {
            self.in_laps[monkey] += &laps.count * std::mem::take(&mut self.lap[monkey]);
        }
        if let Some(inspections) = watched {
            self.record((period, inspections), laps);
        }
    }

    fn record(&mut self, cycle: (u64, [u64; 2]), mut laps: Laps) {
        if let Some(earlier) = self.cycles.remove(&cycle) {
            laps.items += earlier.items;
            laps.count += earlier.count;
            // The least state is kept, so that the order of the threads does not show.
            laps.state = laps.state.min(earlier.state);
        }
        self.cycles.insert(cycle, laps);
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        self.played.iter_mut().zip(other.played).for_each(|(total, more)| *total += more);
        self.in_laps.iter_mut().zip(other.in_laps).for_each(|(total, more)| *total += more);
        other.cycles.into_iter().for_each(|(cycle, laps)| self.record(cycle, laps));
        self
    }

    pub fn into_outcome(self) -> Outcome {
        let by_monkey = self.in_laps.into_iter().zip(self.played);
        Outcome::new(by_monkey.map(|(in_laps, played)| in_laps + played))
    }
}
