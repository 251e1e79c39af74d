//! Listing the layouts of a few cells, by backtracking.

use super::{Cells, LAYOUTS};

/// The steps allowed for listing them.
const STEPS: usize = 200_000;

/// Every way to place this many `mines` that meets the `clues`, unless there are too many. For each
/// cell, `clues` has the cells and the need of every clue that touches it.
pub(super) fn list(clues: Vec<Vec<(Cells, u32)>>, mines: usize) -> Option<Vec<Cells>> {
    let mut lister = Lister { clues, layouts: vec![], steps: STEPS };
    lister.list(0, 0, mines).map(|()| lister.layouts)
}

struct Lister {
    clues: Vec<Vec<(Cells, u32)>>,
    layouts: Vec<Cells>,
    steps: usize,
}

impl Lister {
    fn list(&mut self, cell: usize, layout: Cells, mines: usize) -> Option<()> {
        self.steps = self.steps.checked_sub(1)?;
        if mines > self.clues.len() - cell {
            return Some(());
        }
        if cell == self.clues.len() {
            self.layouts.push(layout);
            return (self.layouts.len() <= LAYOUTS).then_some(());
        }
        for placed in 0..=mines.min(1) {
            let layout = layout | (placed as Cells) << cell;
            let can_be_met = |&(cells, need): &(Cells, u32)| {
                let (has, undecided) =
                    ((cells & layout).count_ones(), (cells >> cell >> 1).count_ones());
                (has..=has + undecided).contains(&need)
            };
            if self.clues[cell].iter().all(can_be_met) {
                self.list(cell + 1, layout, mines - placed)?;
            }
        }
        Some(())
    }
}
