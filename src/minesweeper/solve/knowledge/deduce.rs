//! What follows from one clue, from two side by side, and from exact chances.

use super::{Fact, Knowledge, Place, Spot};
use crate::minesweeper::solve::{Chances, Contradiction};

impl Knowledge {
    pub(super) fn check(&self, clue: Place) -> Result<(), Contradiction> {
        let Spot { need, unknown, .. } = self.spots[clue];
        if (0..=unknown.count_ones() as i8).contains(&need) {
            Ok(())
        } else {
            Err(Contradiction::Clue(self.cell(clue)))
        }
    }

    /// Settles the cells around each clue that needs none of them, or all.
    pub(crate) fn propagate(&mut self) -> Result<(), Contradiction> {
        while let Some(clue) = self.ripe.pop() {
            self.check(clue)?;
            let (cells, need) = (self.unknown_around(clue), usize::from(self.need(clue)));
            if need == 0 || need == cells.len() {
                cells.for_each(|cell| {
                    self.settle(cell, if need == 0 { Fact::Safe } else { Fact::Mine })
                });
            }
        }
        Ok(())
    }

    /// Settles all that follows from one clue, or from two that share a cell. No-guess boards are
    /// made with just these rules, so changing them changes what a seed deals.
    pub(crate) fn deduce(&mut self) -> Result<(), Contradiction> {
        self.propagate()?;
        while let Some(clue) = self.changed.pop() {
            self.spots[clue].is_changed = false;
            if self.spots[clue].unknown != 0 {
                self.compare(clue)?;
            }
        }
        Ok(())
    }

    /// Settles every cell whose chance is 0 or 1.
    pub(crate) fn settle_certain(&mut self, chances: &Chances) -> Result<(), Contradiction> {
        let certain = |risk: f64| {
            [(0.0, Fact::Safe), (1.0, Fact::Mine)].into_iter().find(|&(sure, _)| sure == risk)
        };
        if let Some((_, fact)) = certain(chances.interior) {
            let interior: Vec<Place> = self.interior().collect();
            interior.into_iter().for_each(|place| self.settle(place, fact));
        }
        for &(place, risk) in &chances.frontier {
            if let Some((_, fact)) = certain(risk) {
                self.settle(place, fact);
            }
        }
        self.sort_clues();
        self.propagate()
    }

    /// Whether the clues nearby already tell the number that `place` would show. Opening such a
    /// *dead* cell teaches nothing. Some dead cells are missed, but no live one is called dead.
    pub(crate) fn is_dead(&self, place: Place) -> bool {
        let itself = 1 << (3 * 8 + 3);
        let mut uncounted = self.window(place, 0, 0);
        for (_, cells) in self.clues_near(place) {
            if cells & !itself & !uncounted == 0 {
                uncounted &= !cells;
            }
        }
        uncounted == 0
    }

    /// If one clue needs as many more mines than another as it has cells of its own, then those
    /// are mines, and the other's own cells are safe.
    fn compare(&mut self, clue: Place) -> Result<(), Contradiction> {
        let (own, need) = (self.window(clue, 0, 0), self.spots[clue].need);
        let found = self
            .clues_near(clue)
            .filter(|&(_, theirs)| own & theirs != 0 && own != theirs)
            .find_map(|(other, theirs)| {
                let (only_own, only_theirs, excess) =
                    (own & !theirs, theirs & !own, need - self.spots[other].need);
                let sides = [(only_own, only_theirs, excess), (only_theirs, only_own, -excess)];
                sides.into_iter().find(|&(mines, _, excess)| mines.count_ones() as i8 == excess)
            });
        let Some((mines, safe, _)) = found else { return Ok(()) };
        for (mut bits, fact) in [(mines, Fact::Mine), (safe, Fact::Safe)] {
            while bits != 0 {
                let bit = bits.trailing_zeros() as isize;
                self.settle(self.shifted(clue, bit % 8 - 3, bit / 8 - 3), fact);
                bits &= bits - 1;
            }
        }
        // It may have more to say with another clue.
        self.change(clue, 0);
        self.propagate()
    }

    /// The clues up to two cells from `place` that touch an unknown cell, with their windows.
    fn clues_near(&self, place: Place) -> impl Iterator<Item = (Place, u64)> {
        (0..25).filter_map(move |index| {
            let (dx, dy) = (index % 5 - 2, index / 5 - 2);
            let near = self.shifted(place, dx, dy);
            (self.spots[near].unknown != 0 && self.fact(near) == Fact::Open)
                .then(|| (near, self.window(near, dx, dy)))
        })
    }

    /// The unknown neighbours of `place`, as bits of an 8×8 window in which it is `dx`, `dy` from 3,3.
    #[inline]
    fn window(&self, place: Place, dx: isize, dy: isize) -> u64 {
        let bits = u64::from(self.spots[place].unknown);
        (bits & 7 | (bits & 8) << 5 | (bits & 16) << 6 | (bits >> 5) << 16)
            << ((dy + 2) * 8 + dx + 2)
    }
}
