//! Remembering the first guesses of earlier games.
//!
//! From a safe corner, four games in ten start with a lone 1, and the positions that follow repeat
//! nearly as often. A guess depends only on its position, so a run of games works each out once.

use rustc_hash::FxHashMap;

use crate::minesweeper::solve::{Chances, Fact, Knowledge, Place};

/// A position with more known cells than this is too unlikely to come again.
const MAX_KNOWN_CELLS: usize = 24;

/// The most positions that are kept, at up to about 600 bytes each.
const MAX_POSITIONS: usize = 50_000;

/// The guesses that were made early in games on boards of one size.
#[derive(Default)]
pub(crate) struct OpeningBook(FxHashMap<EarlyPosition, Option<Place>>);

/// All that is known in a position that has no safe cell left to open.
#[derive(PartialEq, Eq, Hash)]
struct EarlyPosition {
    mines_left: Option<usize>,
    /// Each open cell with the mines that it still needs, and each known mine with `None`.
    known_cells: Vec<(Place, Option<u8>)>,
}

impl OpeningBook {
    /// What `guess` gives for this position, which is asked only if the book does not have it.
    pub(crate) fn look_up(
        &mut self,
        knowledge: &Knowledge,
        chances: &Chances,
        guess: fn(&Knowledge, &Chances) -> Option<Place>,
    ) -> Option<Place> {
        if knowledge.size().area() - knowledge.unknown_count() > MAX_KNOWN_CELLS {
            return guess(knowledge, chances);
        }
        if self.0.len() >= MAX_POSITIONS {
            self.0.clear();
        }
        *self.0.entry(EarlyPosition::of(knowledge)).or_insert_with(|| guess(knowledge, chances))
    }
}

impl EarlyPosition {
    fn of(knowledge: &Knowledge) -> Self {
        let known_cells =
            (0..knowledge.place_count()).filter_map(|place| match knowledge.fact(place) {
                Fact::Open => Some((place, Some(knowledge.need(place)))),
                Fact::Mine => Some((place, None)),
                Fact::Unknown | Fact::Safe | Fact::Border => None,
            });
        Self { mines_left: knowledge.mines_left(), known_cells: known_cells.collect() }
    }
}
