//! *Pockets*: frontier cells that would still need a guess even if the player were told what the
//! interior holds. Only the interior cells with eight unknown neighbours are told, since logic may
//! well not get to those that are hemmed in.
//!
//! A breakthrough in one place usually comes round to the rest of the frontier from behind. It does
//! not reach cells that mines and the edge of the board wall in. A 50/50 is the smallest pocket.
//!
//! ```text
//! - - - - - -      `-` is the edge of the board, `c` a clue and `F` a known mine.
//! c . . F . .      If both cells `m` are mines, no clue on the right will ever
//! c . . m . .      tell about the six cells on their left.
//! c . . m . .
//! c c F F . .
//! ```
//!
//! A layout with a pocket is lost about half the time anyway. So a guess costs less than it seems
//! if it is a mine mostly in such layouts, and it gains if it clears the pocket. Late in a
//! game there may be no cell to tell. Every layout then has a pocket, and only the gain counts.

use super::playable::Playable;
use super::terms::Terms;
use crate::minesweeper::guess::sample::{Deduction, LayoutSet, Sample};
use crate::minesweeper::guess::situation::Situation;
use crate::minesweeper::solve::Place;

/// The neighbours of a cell that no edge or known cell hems in.
const ALL_NEIGHBOURS: usize = 8;

/// About how often a pocket is cleared by opening one safe cell in it.
const CLEARED_BY_ONE_CELL: f64 = 0.5;

/// The pockets in each layout of a sample.
pub(super) struct Pockets<'a> {
    sample: &'a Sample<'a>,
    /// The playable cells that touch a clue.
    frontier: Vec<Place>,
    /// Where logic comes to an end, once it is told what the interior holds.
    from_behind: Deduction<'a>,
    /// The layouts that have a pocket.
    layouts: LayoutSet,
}

impl<'a> Pockets<'a> {
    pub(super) fn find(
        situation: &Situation<'_>,
        playable: &Playable,
        sample: &'a Sample<'a>,
    ) -> Self {
        let Situation { knowledge, chances, .. } = situation;
        let mut from_behind = sample.deduction();
        for place in knowledge.interior().filter(|&place| playable.contains(place)) {
            if knowledge.unknown_around(place).len() == ALL_NEIGHBOURS {
                from_behind.settle(place, LayoutSet::ALL);
            }
        }
        from_behind.run_to_the_end();
        let frontier = chances.frontier.iter().map(|&(place, _)| place);
        let frontier: Vec<Place> = frontier.filter(|&place| playable.contains(place)).collect();
        let layouts = from_behind.with_any_unknown(&frontier);
        Self { sample, frontier, from_behind, layouts }
    }

    pub(super) fn sample(&self) -> &'a Sample<'a> {
        self.sample
    }

    /// A quick estimate of the terms for opening `place`. It takes the cell to be in a pocket
    /// wherever logic does not get to it.
    pub(super) fn first_terms(&self, place: Place) -> Terms {
        let lost = self.sample.with_mine_at(place);
        let safe_in_pocket = self.from_behind.with_any_unknown(&[place]) & !lost;
        self.terms(lost, CLEARED_BY_ONE_CELL * safe_in_pocket.share())
    }

    /// The terms for making `moves`, each in its own layouts, which survive in just those `alive`.
    pub(super) fn terms_after(&self, moves: &[(Place, LayoutSet)], alive: LayoutSet) -> Terms {
        let mut after = self.from_behind.clone();
        moves.iter().for_each(|&(place, layouts)| after.settle(place, layouts & alive));
        after.run_to_the_end();
        self.terms(!alive, (self.layouts & !after.with_any_unknown(&self.frontier)).share())
    }

    fn terms(&self, lost: LayoutSet, pocket_cleared: f64) -> Terms {
        let lost_with_pocket = (lost & self.layouts).share() - lost.share() * self.layouts.share();
        Terms { lost_with_pocket, pocket_cleared, ..Terms::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minesweeper::guess::situation::tests::{expert, solved};
    use crate::util::grid::Cell;
    use crate::util::random::Random;

    #[test]
    fn a_pair_is_a_pocket_where_its_witness_is_a_mine() {
        // One of 1,0 and 1,1 is a mine. Only the witness at 2,2 touches one and not the other.
        let (knowledge, chances) = solved(&expert(&["1HF", "3HF", "FFH"]));
        let situation = Situation::new(&knowledge, &chances);
        let sample = Sample::draw(&knowledge, &mut Random::new(1)).unwrap();
        let pockets = Pockets::find(&situation, &Playable::of(&knowledge), &sample);
        let place = |x, y| knowledge.place(Cell { x, y });

        let walled_in = sample.with_mine_at(place(2, 2));
        assert_eq!(pockets.layouts & walled_in, walled_in);
        // In some more layouts, mines keep logic from getting to the witness.
        assert!(pockets.layouts.share() < 0.9, "{}", pockets.layouts.share());

        // To guess the witness loses only layouts that had the pocket.
        let witness = pockets.first_terms(place(2, 2));
        let expected = walled_in.share() * (1.0 - pockets.layouts.share());
        assert!((witness.lost_with_pocket - expected).abs() < 1e-12);

        // To guess one of the pair, and live, clears it.
        let alive = !sample.with_mine_at(place(1, 0));
        let guessed = pockets.terms_after(&[(place(1, 0), LayoutSet::ALL)], alive);
        assert_eq!(guessed.pocket_cleared, (pockets.layouts & alive).share());
        assert!(guessed.pocket_cleared > 0.05);
    }
}
