//! Perfect play, where few enough layouts are left to search every way of playing on.
//!
//! [`Endgame::find`] is the entry point. It has [`layouts`] list the layouts, and [`search`] find
//! the cell that wins the most of them.

mod layouts;
mod search;

use std::cmp::Reverse;

use self::layouts::{CellSet, Constraint};
use self::search::Search;
use super::explanation::{Candidate, Guess, Reason, shortlist};
use super::situation::Situation;
use crate::minesweeper::solve::{Component, Fact, Knowledge, Place};

/// The most layouts that are searched. More would cost much time, and add only about 0.02 points
/// to the win rate on expert.
const MAX_LAYOUTS: usize = 2_500;

/// The most steps of one search, a step being one cell looked at in one layout: some 50 ms of work.
const MAX_STEPS: usize = 10_000_000;

/// Some unknown cells that touch no others, solved exactly.
pub(super) struct Endgame {
    /// The cells, by the numbers that the search knows them by.
    places: Vec<Place>,
    search: Search,
    best_cell: usize,
    /// The layouts that the best cell wins.
    wins: usize,
}

impl Endgame {
    /// The endgame of the whole board, or else of an enclosed component, if either is small enough.
    pub(super) fn find(situation: &Situation<'_>) -> Option<Self> {
        Self::within(situation, MAX_LAYOUTS)
    }

    /// As [`find`](Self::find), for endgames of up to `max_layouts`.
    pub(super) fn within(situation: &Situation<'_>, max_layouts: usize) -> Option<Self> {
        Self::of_whole_board(situation, max_layouts).or_else(|| {
            let mut components = situation.chances.components.iter();
            components.find_map(|component| Self::of_enclosed(situation, component, max_layouts))
        })
    }

    /// The cell that wins the most layouts.
    pub(super) fn best(&self) -> Place {
        self.places[self.best_cell]
    }

    /// Its cells, and the chance that perfect play clears them.
    #[cfg(test)]
    pub(super) fn into_places_and_chance(self) -> (Vec<Place>, f64) {
        (self.places, self.wins as f64 / self.search.layout_count() as f64)
    }

    /// The best cell and its closest rivals. A rival is left out if its search takes too long.
    pub(super) fn explain(mut self, situation: &Situation<'_>) -> Guess {
        let Situation { knowledge, mine_chances, .. } = situation;
        let mut rivals: Vec<usize> = (0..self.places.len()).collect();
        rivals.retain(|&cell| cell != self.best_cell);
        rivals.sort_by(|&a, &b| {
            mine_chances[self.places[a]].total_cmp(&mine_chances[self.places[b]])
        });

        self.search.allow_steps(MAX_STEPS);
        let mut ranked = vec![(self.best_cell, self.wins)];
        ranked.extend(
            rivals.into_iter().map_while(|cell| Some((cell, self.search.wins_after(cell)?))),
        );
        ranked.sort_by_key(|&(_, wins)| Reverse(wins));

        let candidates = ranked.into_iter().map(|(cell, wins)| {
            let place = self.places[cell];
            Candidate {
                wins: Some(wins as u64),
                ..Candidate::new(knowledge.cell(place), mine_chances[place])
            }
        });
        let cells = self.places.len();
        Guess {
            candidates: shortlist(candidates.collect(), |candidate| candidate.chance),
            reason: Reason::Endgame {
                layouts: self.search.layout_count() as u64,
                enclosed: (cells < knowledge.unknown_count()).then_some(cells),
            },
        }
    }

    fn of_whole_board(situation: &Situation<'_>, max_layouts: usize) -> Option<Self> {
        let Situation { knowledge, chances, .. } = situation;
        if chances.layouts.divided_by(1.0.into()).round() > max_layouts as f64 {
            return None;
        }
        let frontier = chances.frontier.iter().map(|&(place, _)| place);
        let places = frontier.chain(knowledge.interior()).collect();
        Self::solve(knowledge, places, knowledge.mines_left()?, max_layouts)
    }

    /// A component is *enclosed* if its number of mines is known and it touches no other unknown
    /// cell. Nothing outside will ever tell more about it, so it may as well be played at once.
    fn of_enclosed(
        situation: &Situation<'_>,
        component: &Component,
        max_layouts: usize,
    ) -> Option<Self> {
        let Situation { knowledge, chances, .. } = situation;
        let mines = component.mines?;
        if component.cells.len() > CellSet::BITS as usize {
            return None;
        }
        let places: Vec<Place> =
            chances.frontier[component.cells.clone()].iter().map(|&(place, _)| place).collect();
        let mut neighbours = places.iter().flat_map(|&place| knowledge.unknown_around(place));
        if !neighbours.all(|neighbour| places.contains(&neighbour)) {
            return None;
        }
        Self::solve(knowledge, places, mines, max_layouts)
    }

    /// Solves `places`, which hold this many `mines` and touch no other unknown cell.
    fn solve(
        knowledge: &Knowledge,
        places: Vec<Place>,
        mines: usize,
        max_layouts: usize,
    ) -> Option<Self> {
        if !(1..=CellSet::BITS as usize).contains(&places.len()) {
            return None;
        }
        let set_around = |place| -> CellSet {
            let number_of = |near| places.iter().position(|&other| other == near);
            knowledge.unknown_around(place).filter_map(number_of).map(|cell| 1 << cell).sum()
        };
        let constraints_on = |&place: &Place| {
            let around = knowledge.around(place).into_iter();
            around
                .filter(|&near| knowledge.fact(near) == Fact::Open)
                .map(|clue| Constraint {
                    cells: set_around(clue),
                    mines: knowledge.need(clue).into(),
                })
                .collect()
        };
        let constraints: Vec<Vec<Constraint>> = places.iter().map(constraints_on).collect();
        let layouts = layouts::list(&constraints, mines, max_layouts)?;
        let neighbours: Vec<CellSet> = places.iter().map(|&place| set_around(place)).collect();
        let mut search = Search::new(&layouts, &neighbours);
        search.allow_steps(MAX_STEPS);
        let (best_cell, wins) = search.best()?;
        Some(Self { places, search, best_cell, wins })
    }
}
