//! Guessing, when no cell is safe. The aim is to win the game, which is not the same as surviving
//! the next move. In order of preference:
//!
//! 1. With few layouts left, or in a component that is sealed off, [`endgame`] plays perfectly.
//! 2. A coin [toss](fifty_fifty) that no later clue can settle is taken at once, for the sake of its clue.
//! 3. Otherwise [`lookahead`] weighs each good cell by every number that it might show.
//!
//! All of it works from [`Knowledge`], which holds nothing but what the position shows. The last
//! two follow ideas from David N. Hill's Minesweeper solver.

mod endgame;
mod explanation;
mod fifty_fifty;
mod lookahead;
mod situation;

pub use explanation::{Candidate, Guess, Reason};

use self::endgame::Endgame;
use self::situation::Situation;
use super::solve::{Chances, Knowledge, Place};

/// The cell to open where none is safe, unless all unknown cells are mines. Every cell that
/// `chances` makes certain must be settled in `knowledge`.
pub(super) fn guess(knowledge: &Knowledge, chances: &Chances) -> Option<Place> {
    let situation = Situation::new(knowledge, chances);
    match Endgame::find(&situation) {
        Some(endgame) => Some(endgame.best()),
        None => lookahead::guess(&situation),
    }
}

/// The cell that [`guess`] chooses, beside its closest rivals, and why it is chosen.
pub(super) fn explain(knowledge: &Knowledge, chances: &Chances) -> Option<Guess> {
    let situation = Situation::new(knowledge, chances);
    match Endgame::find(&situation) {
        Some(endgame) => Some(endgame.explain(&situation)),
        None => lookahead::explain(&situation),
    }
}
