//! What every engine is given.

use dashu_int::IBig;

use super::tally::Tally;
use crate::monitor::Monitor;
use crate::monkey_business::game::Game;
use crate::monkey_business::notes::Notes;

/// How many items are played side by side. One item's inspections form a dependency chain, so
/// interleaving several items lets the processor overlap them.
pub(super) const LANES: usize = 4;

/// A game to be played on some notes.
pub(crate) struct Job<'a> {
    pub notes: &'a Notes,
    pub game: &'a Game,
    pub monitor: &'a dyn Monitor,
    /// For an explanation: two monkeys whose inspections in each cycle are to be recorded.
    pub watched: Option<[usize; 2]>,
    /// For tests and benchmarks: the optimisations to do without.
    pub omitted: &'a [Optimisation],
}

/// Something that changes only how long a game takes, and can be left out to measure its gain.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Optimisation {
    /// Playing a state once for all the items that pass through it.
    MergedPaths,
    /// The filter in front of the hash map of merged paths.
    BloomFilter,
    /// Playing several items side by side.
    Interleaving,
    /// Keeping remainders in a machine word.
    ModuloLcm,
    /// Playing the first rounds under relief in a loop of their own.
    WordLevels,
    /// Later inspections under relief in a machine word, whenever the level fits one.
    WordInspections,
    /// Spreading the items over every core.
    Threads,
}

/// An item as it is handed to an engine: `monkey` is about to inspect it in `round`, counted from
/// 0.
pub(super) struct Item {
    pub monkey: usize,
    pub worry: IBig,
    pub round: u64,
}

impl<'a> Job<'a> {
    pub fn new(notes: &'a Notes, game: &'a Game, monitor: &'a dyn Monitor) -> Self {
        Self { notes, game, monitor, watched: None, omitted: &[] }
    }

    pub(super) fn uses(&self, optimisation: Optimisation) -> bool {
        !self.omitted.contains(&optimisation)
    }

    /// How many items to play side by side.
    pub(super) fn lanes(&self) -> usize {
        if self.uses(Optimisation::Interleaving) { LANES } else { 1 }
    }

    /// Every item, before the first round.
    pub(super) fn starting_items(&self) -> Vec<Item> {
        let items = self.notes.items();
        items.map(|(monkey, worry)| Item { monkey, worry: worry.clone(), round: 0 }).collect()
    }

    pub(super) fn empty_tally(&self) -> Tally {
        Tally::new(self.notes.monkeys.len(), self.watched)
    }
}
