//! Playing the moves that need no guess.
//!
//! This is the only link from a game to the solver. All that crosses it is the clues that have been
//! opened, so the solver cannot see where the mines are.

use super::solve::{Chances, CountError, Knowledge, Place};
use super::{Game, Move, State};
use crate::limit::LimitError;

/// Why the solver cannot meet a contradiction here.
const CONSISTENT: &str = "a real field fits its own clues";

/// A game, and what its open clues make certain.
#[derive(Clone)]
pub(super) struct Player {
    pub(super) game: Game,
    pub(super) knowledge: Knowledge,
}

impl Player {
    /// Takes up a `game` in which nothing is open yet.
    pub(super) fn new(game: Game) -> Self {
        let knowledge = Knowledge::new(game.position().size(), game.position().mines());
        Self { game, knowledge }
    }

    /// Opens `place`, unless it is open already, and learns the clues that this shows.
    pub(super) fn open(&mut self, place: Place) {
        let Self { game, knowledge } = self;
        if game.play(Move::Open(knowledge.cell(place))).is_ok() {
            for (cell, clue) in game.last_opened() {
                knowledge.reveal(knowledge.place(cell), clue);
            }
        }
    }

    /// Opens cells for as long as one clue, or two together, show one to be safe.
    pub(super) fn open_plainly_safe_cells(&mut self) {
        while self.game.state() == State::Playing {
            self.knowledge.propagate().expect(CONSISTENT);
            let safe = self.knowledge.take_safe().or_else(|| {
                self.knowledge.deduce().expect(CONSISTENT);
                self.knowledge.take_safe()
            });
            let Some(place) = safe else { return };
            self.open(place);
        }
    }

    /// Opens cells for as long as any is safe in every layout. Gives the chances from which a guess
    /// must then be made, or `None` if the game is over.
    pub(super) fn open_all_safe_cells(&mut self) -> Result<Option<Chances>, LimitError> {
        loop {
            self.open_plainly_safe_cells();
            if self.game.state() != State::Playing {
                return Ok(None);
            }
            self.knowledge.sort_clues();
            let chances = match self.knowledge.chances() {
                Ok(chances) => chances,
                Err(CountError::TooHard(limit)) => return Err(limit),
                Err(CountError::Impossible(why)) => unreachable!("{CONSISTENT}, but {why}"),
            };
            let unknown_before = self.knowledge.unknown_count();
            self.knowledge.settle_certain(&chances).expect(CONSISTENT);
            if self.knowledge.unknown_count() == unknown_before {
                return Ok(Some(chances));
            }
        }
    }
}
