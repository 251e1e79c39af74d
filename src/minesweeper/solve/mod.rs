//! The exact chance of a mine in every hidden cell, over all the layouts that fit a position.
//!
//! Layouts are counted, never listed:
//!
//! 1. [`knowledge`] settles what one clue, or two side by side, make certain.
//! 2. [`frontier`] merges the cells that touch the same clues into groups, and splits the groups
//!    into parts that share no clue. The cells that touch none are the *interior*.
//! 3. [`order`] lines up each part's groups so that few clues are half done at any time.
//! 4. [`sweep`] goes along that line, keeping only what those clues still need and the mines used.
//! 5. [`combine`] joins the parts and the interior under the mine total, and a sweep back shares the
//!    result among the cells.
//!
//! The cost is exponential only in the width of the widest part. Counts are sums of products of
//! positive numbers in a [`weight`] that cannot underflow, so a chance is 0 or 1 exactly when no
//! layout says otherwise.

mod combine;
mod count;
mod frontier;
mod knowledge;
mod needs;
mod order;
mod sweep;
mod tilt;
mod weight;

pub(super) use count::{Chances, Component};
pub(super) use knowledge::{Fact, Knowledge, Place};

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

/// Why there are no chances.
#[derive(Debug)]
pub(super) enum CountError {
    Impossible(Contradiction),
    TooHard(LimitError),
}

impl From<Contradiction> for CountError {
    fn from(contradiction: Contradiction) -> Self {
        Self::Impossible(contradiction)
    }
}

impl From<LimitError> for CountError {
    fn from(error: LimitError) -> Self {
        Self::TooHard(error)
    }
}
