//! Why a position has no chances: no layout fits it, or its layouts are too many to count.

use crate::limit::LimitError;
use crate::util::grid::Cell;

/// Why no layout of mines fits a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Contradiction {
    /// This clue cannot be met, along with those around it.
    #[error("no layout fits: the clue at {0} cannot be met, given the flags and clues around it")]
    Clue(Cell),
    /// The clues can be met, but not with the given number of mines.
    #[error("no layout fits: the clues and flags cannot be met with a mine total of {0}")]
    Total(u64),
}

/// Why the layouts were not counted.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CountError {
    /// There are none.
    #[error(transparent)]
    Impossible(#[from] Contradiction),
    /// It would take more work or memory than a limit allows.
    #[error(transparent)]
    TooHard(#[from] LimitError),
}
