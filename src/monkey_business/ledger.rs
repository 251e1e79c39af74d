//! The count of inspections: those that were played, and those in laps of a cycle that were not.

use dashu_int::UBig;

use super::Outcome;

pub(super) struct Ledger {
    /// By monkey. The limit on work keeps these far below 2^64.
    pub(super) played: Vec<u64>,
    lapped: Vec<UBig>,
}

impl Ledger {
    pub(super) fn new(monkeys: usize) -> Self {
        Self { played: vec![0; monkeys], lapped: vec![UBig::ZERO; monkeys] }
    }

    /// Adds `laps` of a cycle, in one of which each monkey inspects as often as `lap` says.
    pub(super) fn add_laps(&mut self, laps: &UBig, lap: impl IntoIterator<Item = (usize, u64)>) {
        for (monkey, inspections) in lap {
            self.lapped[monkey] += laps * inspections;
        }
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        self.played.iter_mut().zip(other.played).for_each(|(total, more)| *total += more);
        self.lapped.iter_mut().zip(other.lapped).for_each(|(total, more)| *total += more);
        self
    }

    pub(super) fn into_outcome(self) -> Outcome {
        Outcome::new(
            self.lapped.into_iter().zip(self.played).map(|(lapped, played)| lapped + played),
        )
    }
}
