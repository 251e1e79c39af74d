//! Playing the moves that need no guess. This is the only link from a game to the solver, and all
//! that crosses it is the clues that the player has opened.

use super::solve::{Knowledge, Place};
use super::{Game, Move, State};

/// Opens `place`, and learns what that shows.
pub(super) fn open(game: &mut Game, knowledge: &mut Knowledge, place: Place) {
    if game.play(Move::Open(knowledge.cell(place))).is_ok() {
        game.last_opened().for_each(|(cell, clue)| knowledge.reveal(knowledge.place(cell), clue));
    }
}

/// Opens every cell that one clue, or two together, show to be safe.
pub(super) fn clear(game: &mut Game, knowledge: &mut Knowledge) {
    const TRUE: &str = "a real field fits its own clues";
    while game.state() == State::Playing {
        knowledge.propagate().expect(TRUE);
        let safe = knowledge.take_safe().or_else(|| {
            knowledge.deduce().expect(TRUE);
            knowledge.take_safe()
        });
        let Some(place) = safe else { return };
        open(game, knowledge, place);
    }
}
