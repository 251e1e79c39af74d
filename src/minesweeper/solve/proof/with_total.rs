//! A small set of clues that forces a cell with the help of the mine total.
//!
//! A sum over the whole board is hard for a SAT solver and natural for the sweep. So a set of clues
//! is tried by counting the layouts of a board that has only those clues, and on which the claim is
//! supposed false.

use super::claim::Claim;
use super::shrink::shrink;
use crate::minesweeper::solve::budget::{Budget, OutOfSteps};
use crate::minesweeper::solve::count::Sweep;
use crate::minesweeper::solve::error::CountError;
use crate::minesweeper::solve::knowledge::{Knowledge, Place};

/// About how many of the sweep's steps take as long as one step of a [`Budget`].
const SWEEP_STEPS_PER_STEP: usize = 20;

/// The clues that prove `claim` with the total, nearest first. All clues together must do so.
pub(super) fn clues(claim: &Claim<'_>, budget: &Budget) -> Result<Vec<Place>, OutOfSteps> {
    let mut clues: Vec<Place> = claim.shown.clues().collect();
    clues.sort_by_cached_key(|&clue| claim.distance(clue));
    shrink(clues, |clues| forces(claim, clues, budget))
}

/// The sweep of `board`, paid for from `budget`.
pub(super) fn sweep<'a>(board: &'a Knowledge, budget: &Budget) -> Result<Sweep<'a>, CountError> {
    // Making a weight, with its state and its edges, takes about one step.
    let sweep = Sweep::of(board, budget.steps_left() as usize)?;
    budget.spend((sweep.work() / SWEEP_STEPS_PER_STEP) as u64);
    Ok(sweep)
}

fn forces(claim: &Claim<'_>, clues: &[Place], budget: &Budget) -> Result<bool, OutOfSteps> {
    budget.check()?;
    let mut board = claim.board_with(clues);
    budget.spend((board.place_count() / SWEEP_STEPS_PER_STEP + clues.len()) as u64);
    claim.suppose_false(&mut board);
    if board.deduce().is_err() {
        return Ok(true);
    }
    match sweep(&board, budget).and_then(|sweep| sweep.layouts()) {
        Ok(_) => Ok(false),
        Err(CountError::Impossible(_)) => Ok(true),
        Err(CountError::TooHard(_)) => Err(OutOfSteps),
    }
}
