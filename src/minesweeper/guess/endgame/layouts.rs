//! Listing the layouts of a few cells, by backtracking.

/// A set of the cells of an endgame: bit i stands for cell number i. A layout is the set of mines.
pub(super) type CellSet = u128;

/// The most steps of backtracking: a few milliseconds of work.
const MAX_STEPS: usize = 200_000;

/// What a clue asks: that `cells` hold exactly this many `mines`.
#[derive(Clone, Copy)]
pub(super) struct Constraint {
    pub(super) cells: CellSet,
    pub(super) mines: u32,
}

/// Every way to place this many `mines` that meets the clues, or `None` if there are more than
/// `max_layouts` or they take too long to find. `constraints[i]` has the clues that touch cell i.
pub(super) fn list(
    constraints: &[Vec<Constraint>],
    mines: usize,
    max_layouts: usize,
) -> Option<Vec<CellSet>> {
    let mut search =
        Backtracking { constraints, layouts: vec![], max_layouts, steps_left: MAX_STEPS };
    search.complete(0, 0, mines)?;
    Some(search.layouts)
}

struct Backtracking<'a> {
    constraints: &'a [Vec<Constraint>],
    layouts: Vec<CellSet>,
    max_layouts: usize,
    steps_left: usize,
}

impl Backtracking<'_> {
    /// Lists the ways to complete `layout`, which has decided the cells before `cell`.
    fn complete(&mut self, cell: usize, layout: CellSet, mines_left: usize) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let cells_left = self.constraints.len() - cell;
        if mines_left > cells_left {
            return Some(());
        }
        if cells_left == 0 {
            self.layouts.push(layout);
            return (self.layouts.len() <= self.max_layouts).then_some(());
        }
        for placed in 0..=mines_left.min(1) {
            let layout = layout | (placed as CellSet) << cell;
            let can_be_met = |clue: &Constraint| {
                let has = (clue.cells & layout).count_ones();
                let undecided = (clue.cells >> cell >> 1).count_ones();
                (has..=has + undecided).contains(&clue.mines)
            };
            if self.constraints[cell].iter().all(can_be_met) {
                self.complete(cell + 1, layout, mines_left - placed)?;
            }
        }
        Some(())
    }
}
