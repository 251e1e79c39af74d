//! The running count of inspections: those that were played, and those in the laps of a cycle,
//! which are multiplied out and not played.

use std::collections::BTreeMap;

use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;

use crate::monkey_business::game::Outcome;

pub(crate) struct Tally {
    /// By monkey, the inspections outside [`Laps`]. The limits on work keep these far below 2^64.
    pub played: Vec<u64>,
    /// By monkey, the inspections in [`Laps`].
    in_laps: Vec<UBig>,
    /// The two monkeys that an explanation is about. Without them, `cycles` stays empty.
    watched: Option<[usize; 2]>,
    pub cycles: BTreeMap<CycleShape, Laps>,
}

/// What an explanation tells cycles apart by.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CycleShape {
    /// The rounds in a lap.
    pub period: u64,
    /// How often each of the watched monkeys inspects an item in a lap.
    pub inspections: [u64; 2],
}

/// Whole laps of a cycle.
pub(crate) struct Laps {
    /// The items that run in the cycle, and the laps that they make together.
    pub items: u64,
    pub count: UBig,
    /// A monkey and a worry level that come round in every lap.
    pub state: (usize, IBig),
}

impl Tally {
    pub(super) fn new(monkeys: usize, watched: Option<[usize; 2]>) -> Self {
        let in_laps = vec![UBig::ZERO; monkeys];
        Self { played: vec![0; monkeys], in_laps, watched, cycles: BTreeMap::new() }
    }

    /// Adds `laps` of a cycle of `period` rounds. `per_lap` has each monkey's inspections in one.
    pub(super) fn add_laps(&mut self, laps: Laps, period: u64, per_lap: &FxHashMap<usize, u64>) {
        for (&monkey, &inspections) in per_lap {
            self.in_laps[monkey] += &laps.count * inspections;
        }
        if let Some(watched) = self.watched.filter(|_| !laps.count.is_zero()) {
            let inspections = watched.map(|monkey| per_lap.get(&monkey).copied().unwrap_or(0));
            self.record(CycleShape { period, inspections }, laps);
        }
    }

    fn record(&mut self, shape: CycleShape, mut laps: Laps) {
        if let Some(earlier) = self.cycles.remove(&shape) {
            laps.items += earlier.items;
            laps.count += earlier.count;
            // The least state is kept, so that the order of the threads does not show.
            laps.state = laps.state.min(earlier.state);
        }
        self.cycles.insert(shape, laps);
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        self.played.iter_mut().zip(other.played).for_each(|(total, more)| *total += more);
        self.in_laps.iter_mut().zip(other.in_laps).for_each(|(total, more)| *total += more);
        other.cycles.into_iter().for_each(|(shape, laps)| self.record(shape, laps));
        self
    }

    pub fn into_outcome(self) -> Outcome {
        let by_monkey = self.in_laps.into_iter().zip(self.played);
        Outcome::new(by_monkey.map(|(in_laps, played)| in_laps + played))
    }
}
