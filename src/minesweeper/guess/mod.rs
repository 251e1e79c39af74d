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
mod fifty_fifty;
mod lookahead;

use super::solve::{Chances, Knowledge, Place};

/// The cell to open where none is safe, unless all unknown cells are mines. Every cell that
/// `chances` makes certain must be settled in `knowledge`.
pub(super) fn guess(knowledge: &Knowledge, chances: &Chances) -> Option<Place> {
    let view = View::new(knowledge, chances);
    endgame::guess(&view).or_else(|| lookahead::guess(&view))
}

/// What a guess is made from.
struct View<'a> {
    knowledge: &'a Knowledge,
    chances: &'a Chances,
    /// By place, for the unknown cells.
    mine_chances: Vec<f64>,
}

impl<'a> View<'a> {
    fn new(knowledge: &'a Knowledge, chances: &'a Chances) -> Self {
        let mut mine_chances = vec![chances.interior; knowledge.place_count()];
        chances.frontier.iter().for_each(|&(place, chance)| mine_chances[place] = chance);
        Self { knowledge, chances, mine_chances }
    }
}
