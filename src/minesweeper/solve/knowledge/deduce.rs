//! What follows from one clue, and from two that share cells.
//!
//! A clue that needs none of its unknown cells makes them all safe, and one that needs all of them
//! makes them mines. Of two clues, say that the first needs k more mines than the second, and has
//! just k cells of its own, which the second does not touch. Then those are mines, and the second's
//! own cells are safe:
//!
//! ```text
//! a b c d      The 2 needs one mine more than the 1, and has one cell of its own, a.
//! . 2 1 .      So a is a mine. The other mine is in b or c, and so d is safe.
//! ```
//!
//! To compare clues, their unknown cells are drawn as bits in a *window* of 8×8 cells: a `u64` with
//! one byte to a row, in which the cell of interest is at column 3 of row 3.

use super::facts::{Entry, Fact, Knowledge, Place};
use crate::minesweeper::Position;
use crate::minesweeper::solve::error::Contradiction;

/// The columns in a row of a window.
const WINDOW_WIDTH: isize = 8;

/// The column and the row of the cell that a window is about.
const CENTRE: isize = 3;

impl Knowledge {
    /// The clues and flags of `position`, with what each clue settles by itself.
    pub(crate) fn of(position: &Position) -> Result<Self, Contradiction> {
        let mut knowledge = Self::shown_by(position);
        // A clue that is wrong as it stands is named before one that is wrong by consequence.
        knowledge.clues.iter().try_for_each(|&clue| knowledge.check(clue))?;
        knowledge.propagate()?;
        Ok(knowledge)
    }

    /// Fails if `clue` has too many mines around it, or too few cells left for the rest.
    pub(crate) fn check(&self, clue: Place) -> Result<(), Contradiction> {
        let Entry { need, unknown, .. } = self.entries[clue];
        if (0..=unknown.count_ones() as i8).contains(&need) {
            Ok(())
        } else {
            Err(Contradiction::Clue(self.cell(clue)))
        }
    }

    /// Settles all that follows from one clue at a time.
    pub(crate) fn propagate(&mut self) -> Result<(), Contradiction> {
        while let Some(clue) = self.decisive_clues.pop() {
            self.check(clue)?;
            let cells = self.unknown_around(clue);
            let need = usize::from(self.need(clue));
            if need == 0 || need == cells.len() {
                let fact = if need == 0 { Fact::Safe } else { Fact::Mine };
                cells.for_each(|cell| self.settle(cell, fact));
            }
        }
        Ok(())
    }

    /// Settles all that follows from one clue, or from two that share a cell. No-guess boards are
    /// made with just these rules, so changing them changes what a seed deals.
    pub(crate) fn deduce(&mut self) -> Result<(), Contradiction> {
        self.propagate()?;
        while let Some(clue) = self.clues_to_compare.pop() {
            self.entries[clue].is_to_compare = false;
            if self.entries[clue].unknown != 0 {
                self.compare(clue)?;
            }
        }
        Ok(())
    }

    /// Whether the clues nearby already tell the number that `place` would show, because their
    /// cells add up to exactly its unknown neighbours. Opening such a *dead* cell teaches nothing.
    /// Some dead cells are missed, but no other cell is called dead.
    pub(crate) fn is_dead(&self, place: Place) -> bool {
        self.uncounted_around(place).next().is_none()
    }

    /// The unknown neighbours of `place`, less those of each clue whose unknown cells all touch
    /// `place` or are `place` itself. Such a clue already says how many mines they hold.
    pub(crate) fn uncounted_around(&self, place: Place) -> impl Iterator<Item = Place> {
        let itself = 1 << (CENTRE * WINDOW_WIDTH + CENTRE);
        let mut uncounted = self.window(place, 0, 0);
        for (_, cells) in self.clues_near(place) {
            if cells & !itself & !uncounted == 0 {
                uncounted &= !cells;
            }
        }
        (0..uncounted.count_ones()).map(move |_| {
            let bit = uncounted.trailing_zeros() as isize;
            uncounted &= uncounted - 1;
            self.shifted(place, bit % WINDOW_WIDTH - CENTRE, bit / WINDOW_WIDTH - CENTRE)
        })
    }

    /// Applies the rule for two clues to `clue` and the first one nearby with which it settles a
    /// cell.
    fn compare(&mut self, clue: Place) -> Result<(), Contradiction> {
        let ours = self.window(clue, 0, 0);
        let need = self.entries[clue].need;
        let mut overlapping =
            self.clues_near(clue).filter(|&(_, theirs)| ours & theirs != 0 && ours != theirs);
        let found = overlapping.find_map(|(other, theirs)| {
            let (only_ours, only_theirs) = (ours & !theirs, theirs & !ours);
            let excess = need - self.entries[other].need;
            if only_ours.count_ones() as i8 == excess {
                Some((only_ours, only_theirs))
            } else {
                (only_theirs.count_ones() as i8 == -excess).then_some((only_theirs, only_ours))
            }
        });
        drop(overlapping);
        let Some((mines, safe)) = found else { return Ok(()) };
        self.settle_window(clue, mines, Fact::Mine);
        self.settle_window(clue, safe, Fact::Safe);
        // Queue the clue again: it may settle more with another neighbour.
        self.change_need(clue, 0);
        self.propagate()
    }

    /// Settles the `cells` of the window around `centre`.
    fn settle_window(&mut self, centre: Place, mut cells: u64, fact: Fact) {
        while cells != 0 {
            let bit = cells.trailing_zeros() as isize;
            let (column, row) = (bit % WINDOW_WIDTH, bit / WINDOW_WIDTH);
            self.settle(self.shifted(centre, column - CENTRE, row - CENTRE), fact);
            cells &= cells - 1;
        }
    }

    /// The clues in the 5×5 square around `place` that touch an unknown cell, each with those cells
    /// in the window around `place`.
    pub(crate) fn clues_near(&self, place: Place) -> impl Iterator<Item = (Place, u64)> {
        (0..5 * 5).filter_map(move |index| {
            let (dx, dy) = (index % 5 - 2, index / 5 - 2);
            let near = self.shifted(place, dx, dy);
            (self.entries[near].unknown != 0 && self.fact(near) == Fact::Open)
                .then(|| (near, self.window(near, dx, dy)))
        })
    }

    /// The unknown neighbours of `place`, in a window that has it `dx`, `dy` from the centre.
    #[inline]
    pub(crate) fn window(&self, place: Place, dx: isize, dy: isize) -> u64 {
        let bits = u64::from(self.entries[place].unknown);
        let above = bits & 0b111;
        // The cell itself leaves a gap between its left neighbour, bit 3, and its right, bit 4.
        let beside = (bits >> 3 & 1) | (bits >> 4 & 1) << 2;
        let below = bits >> 5;
        let square = above | beside << WINDOW_WIDTH | below << (2 * WINDOW_WIDTH);
        square << ((CENTRE + dy - 1) * WINDOW_WIDTH + CENTRE + dx - 1)
    }
}
