//! Guessing, when no cell is safe. The aim is to win the game, which is not the same as surviving
//! the next move: a slightly riskier cell is better if its number is likely to tell more.
//!
//! In order of preference:
//!
//! 1. With few layouts left, on the whole board or in an enclosed part, [`endgame`] plays perfectly.
//! 2. A [50/50](fifty_fifty) that no later clue can settle is guessed at once, for its number.
//! 3. Otherwise [`lookahead`] searches a few moves on from each good cell.
//!
//! All of it works from [`Knowledge`], which holds nothing but what the position shows. Weighing a
//! cell by the moves after it, passing over dead cells and giving credit for 50/50s are ideas from
//! David N. Hill's Minesweeper solver.
//!
//! The entry points are [`guess`], and [`explain`], which gives the grounds as a [`Guess`]. An
//! [`OpeningBook`] saves a run of games from working out the same first guesses again.

mod endgame;
mod explanation;
mod fifty_fifty;
mod lookahead;
mod opening_book;
mod situation;

pub use explanation::{Candidate, Guess, Reason};
pub(super) use opening_book::OpeningBook;

use self::endgame::Endgame;
use self::lookahead::Lookahead;
use self::situation::Situation;
use super::solve::{Chances, Knowledge, Place};

/// The cell to open where none is safe, unless all unknown cells are mines. Every cell that
/// `chances` makes certain must be settled in `knowledge`.
pub(super) fn guess(knowledge: &Knowledge, chances: &Chances) -> Option<Place> {
    let situation = Situation::new(knowledge, chances);
    match Endgame::find(&situation) {
        Some(endgame) => Some(endgame.best()),
        None => Lookahead::new(&situation).map(|lookahead| lookahead.best()),
    }
}

/// The cell that [`guess`] chooses, beside its closest rivals, and why it is chosen.
pub(super) fn explain(knowledge: &Knowledge, chances: &Chances) -> Option<Guess> {
    let situation = Situation::new(knowledge, chances);
    match Endgame::find(&situation) {
        Some(endgame) => Some(endgame.explain(&situation)),
        None => Lookahead::new(&situation).map(|lookahead| lookahead.explain(&situation)),
    }
}
