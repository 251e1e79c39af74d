//! From the clues of a proof to steps that a player can follow.
//!
//! The rules for one clue and for two are applied for as long as they settle something. If that
//! does not reach the cell, its opposite is supposed, and they are applied again until a clue or
//! the total cannot be met. If they get stuck again before that, the last step just lists the
//! clues, for the player to try their cases.

use rustc_hash::FxHashSet;

use super::claim::Claim;
use super::step::{ClueState, Step};
use super::with_total;
use crate::minesweeper::solve::budget::{Budget, OutOfSteps};
use crate::minesweeper::solve::knowledge::{Fact, Knowledge, Place};
use crate::util::grid::Cell;

/// The steps by which `clues`, which are nearest first, prove `claim`.
pub(super) fn steps(
    claim: &Claim<'_>,
    clues: &[Place],
    uses_total: bool,
    budget: &Budget,
) -> Result<Vec<Step>, OutOfSteps> {
    let mut narration = Narration { claim, clues, board: claim.board_with(clues) };
    let mut steps = vec![];
    loop {
        // Each step looks at every clue.
        budget.check()?;
        budget.spend(clues.len() as u64);
        let step = match narration.simple_step(uses_total) {
            Some(step) => step,
            None if narration.is_claim_undecided() => Step::Suppose,
            None if uses_total => narration.broken_total(budget)?,
            None => Step::BrokenClues { clues: narration.unfinished_states() },
        };
        let is_last = narration.take(&step);
        steps.push(step);
        if is_last {
            return Ok(without_digressions(steps, claim.shown.cell(claim.place)));
        }
    }
}

/// The clues of a proof, and the board as the steps so far have left it.
struct Narration<'a> {
    claim: &'a Claim<'a>,
    clues: &'a [Place],
    board: Knowledge,
}

impl Narration<'_> {
    /// The simplest step that needs no supposing and no cases, if there is one.
    fn simple_step(&self, uses_total: bool) -> Option<Step> {
        self.broken_clue()
            .or_else(|| self.decisive_total().filter(|_| uses_total))
            .or_else(|| self.one_clue())
            .or_else(|| self.two_clues())
    }

    /// Whether the claim's cell is neither settled nor supposed.
    fn is_claim_undecided(&self) -> bool {
        self.board.fact(self.claim.place) == Fact::Unknown
    }

    /// The clues that still touch an unsettled cell, nearest first.
    fn unfinished_clues(&self) -> impl DoubleEndedIterator<Item = Place> {
        self.clues.iter().copied().filter(|&clue| self.board.unknown_around(clue).len() > 0)
    }

    fn state(&self, clue: Place) -> ClueState {
        let board = &self.board;
        let mines = board.around(clue).into_iter().filter(|&near| board.fact(near) == Fact::Mine);
        ClueState {
            cell: board.cell(clue),
            number: self.claim.number(clue),
            mines: mines.count() as u8,
            hidden: board.unknown_around(clue).map(|near| board.cell(near)).collect(),
        }
    }

    fn unfinished_states(&self) -> Vec<ClueState> {
        self.unfinished_clues().map(|clue| self.state(clue)).collect()
    }

    /// The unsettled cells of `clue` that `other` does not touch.
    fn own_cells(&self, clue: Place, other: Place) -> Vec<Cell> {
        let theirs = self.board.around(other);
        let own = self.board.unknown_around(clue).filter(|near| !theirs.contains(near));
        own.map(|near| self.board.cell(near)).collect()
    }

    /// A step from one clue. The farthest comes first, so that the reasoning closes in on the cell.
    fn one_clue(&self) -> Option<Step> {
        self.unfinished_clues().rev().find_map(|place| {
            let need = usize::from(self.board.need(place));
            (need == 0 || need == self.board.unknown_around(place).len()).then(|| {
                let clue = self.state(place);
                let cells = clue.hidden.clone();
                let (safe, mines) = if need == 0 { (cells, vec![]) } else { (vec![], cells) };
                Step::OneClue { clue, safe, mines }
            })
        })
    }

    /// A step from two clues that share a cell, or the last step if they cannot both be met.
    fn two_clues(&self) -> Option<Step> {
        self.unfinished_clues().rev().find_map(|first| {
            let shared = self.board.unknown_around(first);
            shared.flat_map(|cell| self.board.clues_around(cell)).find_map(|second| {
                let excess = self.board.need(first).checked_sub(self.board.need(second))?;
                let (mines, safe) = (self.own_cells(first, second), self.own_cells(second, first));
                let (first, second) = (self.state(first), self.state(second));
                if usize::from(excess) > mines.len() {
                    return Some(Step::BrokenClues { clues: vec![first, second] });
                }
                let settles_cells = !mines.is_empty() || !safe.is_empty();
                (usize::from(excess) == mines.len() && settles_cells).then_some(Step::TwoClues {
                    first,
                    second,
                    safe,
                    mines,
                })
            })
        })
    }

    /// The last step, if one clue has too many mines or too few cells.
    fn broken_clue(&self) -> Option<Step> {
        let broken = self.clues.iter().find(|&&clue| self.board.check(clue).is_err())?;
        Some(Step::BrokenClues { clues: vec![self.state(*broken)] })
    }

    /// The last step, if the total settles all that is hidden, the claim's cell included.
    fn decisive_total(&self) -> Option<Step> {
        let left = self.board.mines_left()?;
        let is_decisive = left == 0 || left == self.board.unknown_count();
        (is_decisive && self.is_claim_undecided())
            .then(|| Step::Total { known: self.board.known_mines(), left })
    }

    fn broken_total(&self, budget: &Budget) -> Result<Step, OutOfSteps> {
        // The clues alone can be met, or the total would not be needed. So the sweep can fail only
        // by being too large.
        let sweep = with_total::sweep(&self.board, budget).map_err(|_| OutOfSteps)?;
        let (fewest, most) = sweep.mine_range().into_inner();
        let known = self.board.known_mines();
        Ok(Step::BrokenTotal { clues: self.unfinished_states(), known, fewest, most })
    }

    /// Settles the cells of `step`, and tells whether that ends the proof.
    fn take(&mut self, step: &Step) -> bool {
        match step {
            Step::OneClue { safe, mines, .. } | Step::TwoClues { safe, mines, .. } => {
                let was_undecided = self.is_claim_undecided();
                for (cells, fact) in [(safe, Fact::Safe), (mines, Fact::Mine)] {
                    cells.iter().for_each(|&cell| self.board.settle(self.board.place(cell), fact));
                }
                was_undecided && !self.is_claim_undecided()
            }
            Step::Suppose => {
                self.claim.suppose_false(&mut self.board);
                false
            }
            Step::Total { .. } | Step::BrokenClues { .. } | Step::BrokenTotal { .. } => true,
        }
    }
}

/// Drops the safe cells, and then the steps, that bear neither on `goal` nor on a later step.
fn without_digressions(steps: Vec<Step>, goal: Cell) -> Vec<Step> {
    // A step by the total counts every mine, and unless none is left, every cell that may hold one.
    let (counts_mines, counts_safe) = match steps.last() {
        Some(&Step::Total { left, .. }) => (true, left > 0),
        Some(Step::BrokenTotal { .. }) => (true, true),
        _ => (false, false),
    };
    let mut later_clues = FxHashSet::<Cell>::default();
    let mut kept = vec![];
    for mut step in steps.into_iter().rev() {
        if let Step::OneClue { safe, mines, .. } | Step::TwoClues { safe, mines, .. } = &mut step {
            let matters = |cell: &Cell| *cell == goal || touches_any(*cell, &later_clues);
            safe.retain(|cell| counts_safe || matters(cell));
            if safe.is_empty() && !mines.iter().any(|cell| counts_mines || matters(cell)) {
                continue;
            }
        }
        match &step {
            Step::OneClue { clue, .. } => later_clues.extend([clue.cell]),
            Step::TwoClues { first, second, .. } => later_clues.extend([first.cell, second.cell]),
            Step::BrokenClues { clues } | Step::BrokenTotal { clues, .. } => {
                later_clues.extend(clues.iter().map(|clue| clue.cell));
            }
            Step::Total { .. } | Step::Suppose => {}
        }
        kept.push(step);
    }
    kept.reverse();
    kept
}

fn touches_any(cell: Cell, clues: &FxHashSet<Cell>) -> bool {
    let beside = |middle: usize| middle.saturating_sub(1)..=middle + 1;
    beside(cell.y).any(|y| beside(cell.x).any(|x| clues.contains(&Cell { x, y })))
}
