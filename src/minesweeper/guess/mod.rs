//! Guessing, when no cell is safe. The aim is to win the game, which is not the same as surviving
//! the next move: a cell with a slightly higher chance of a mine is better if its number is likely
//! to tell more.
//!
//! In order of preference:
//!
//! 1. If few layouts are left, on the whole board or in a part that is independent of the rest,
//!    [`endgame`] plays perfectly.
//! 2. A [50/50](fifty_fifty) that no later clue can resolve is guessed at once, since the number
//!    that it shows may help elsewhere.
//! 3. Otherwise [`lookahead`] searches a few moves ahead from each good cell, and tries the closest
//!    rivals on a random [`sample`] of layouts.
//!
//! All of it works from [`Knowledge`], which holds nothing but what the position shows. Three ideas
//! come from David N. Hill's Minesweeper solver: judging a cell by the moves after it, favouring cells
//! that may be in a 50/50, and skipping *dead* cells. A cell is dead if the number that it would show
//! is already known, so that opening it tells nothing.
//!
//! The entry points are [`guess`], and [`explain`], which gives the reasons as a [`Guess`].

mod contender;
mod endgame;
mod expectimax;
mod explanation;
mod fifty_fifty;
mod layout_set;
mod lookahead;
mod outlook;
mod playout;
mod sample;
mod situation;
#[cfg(test)]
mod tests;
mod weights;

pub(super) use explanation::{Candidate, Drawback, Guess, Reason};

use self::endgame::{Endgame, MAX_LAYOUTS};
use self::lookahead::Lookahead;
use self::situation::Situation;
use super::solve::{Chances, Knowledge, Place};

/// The cell to open where none is safe, or `None` if all unknown cells are mines. Every cell that
/// `chances` makes certain must be recorded in `knowledge`.
pub(super) fn guess(knowledge: &Knowledge, chances: &Chances) -> Option<Place> {
    let situation = Situation::new(knowledge, chances);
    match Endgame::find(&situation, MAX_LAYOUTS) {
        Some(endgame) => Some(endgame.best()),
        None => Lookahead::new(&situation).map(|lookahead| lookahead.best()),
    }
}

/// The cell that [`guess`] chooses, beside its closest rivals, and why it is chosen.
pub(super) fn explain(knowledge: &Knowledge, chances: &Chances) -> Option<Guess> {
    let situation = Situation::new(knowledge, chances);
    match Endgame::find(&situation, MAX_LAYOUTS) {
        Some(endgame) => Some(endgame.explain(&situation)),
        None => Lookahead::new(&situation).map(|lookahead| lookahead.explain(&situation)),
    }
}
