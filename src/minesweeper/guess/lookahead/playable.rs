//! The cells among which guesses are made: those of the larger areas.
//!
//! An *area* is a set of unknown cells that are joined by touching. Opening a cell in one tells
//! next to nothing about another. A small area is put off, because by the time that the rest is
//! cleared, the mine total says how many mines it holds, and that often settles it.

use crate::minesweeper::solve::{Knowledge, Place};

/// An area is put off if another has more than this many times its cells.
const PUT_OFF_RATIO: usize = 2;

/// The interior cells that are kept at hand for later guesses: the four corners, and two to spare.
const INTERIOR_CHOICES: usize = 6;

/// The unknown cells that are not put off.
pub(super) struct Playable {
    /// By place.
    is_playable: Vec<bool>,
    /// The interior ones with the fewest unknown neighbours, which are the likeliest to show a 0.
    pub(super) best_interior: Vec<Place>,
}

impl Playable {
    pub(super) fn of(knowledge: &Knowledge) -> Self {
        let areas = areas(knowledge);
        let largest = areas.iter().map(Vec::len).max().unwrap_or(0);
        let mut is_playable = vec![false; knowledge.place_count()];
        for area in areas.iter().filter(|area| area.len() * PUT_OFF_RATIO >= largest) {
            area.iter().for_each(|&place| is_playable[place] = true);
        }
        let mut best_interior: Vec<Place> =
            knowledge.interior().filter(|&place| is_playable[place]).collect();
        best_interior.sort_by_cached_key(|&place| knowledge.unknown_around(place).len());
        best_interior.truncate(INTERIOR_CHOICES);
        Self { is_playable, best_interior }
    }

    pub(super) fn contains(&self, place: Place) -> bool {
        self.is_playable[place]
    }
}

/// Every area, each found by a flood fill.
fn areas(knowledge: &Knowledge) -> Vec<Vec<Place>> {
    let mut is_seen = vec![false; knowledge.place_count()];
    let mut is_new = |&place: &Place| !std::mem::replace(&mut is_seen[place], true);
    let mut areas = vec![];
    for first in knowledge.unknown() {
        if is_new(&first) {
            let mut area = vec![first];
            let mut next = 0;
            while let Some(&place) = area.get(next) {
                area.extend(knowledge.unknown_around(place).filter(&mut is_new));
                next += 1;
            }
            areas.push(area);
        }
    }
    areas
}
