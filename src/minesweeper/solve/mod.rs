//! The exact chance of a mine in every hidden cell, over all the layouts that fit a position.
//!
//! Layouts are counted, never listed:
//!
//! 1. [`knowledge`] settles what one clue, or two side by side, make certain.
//! 2. [`frontier`] merges the cells that touch the same clues into groups, and splits the groups
//!    into parts that share no clue. The cells that touch none are the *sea*.
//! 3. [`order`] lines up each part's groups so that few clues are half done at any time.
//! 4. [`sweep`] goes along that line, keeping only what those clues still need and the mines used.
//! 5. [`combine`] joins the parts and the sea under the mine total, and a sweep back shares the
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

pub(super) use count::{Chances, Region};
pub(super) use knowledge::{Fact, Knowledge, Place};

use super::{Position, Tile, player};
use crate::util::error::Result;
use crate::util::grid::{Cell, Grid};
use crate::util::limit::LimitError;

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
pub(super) enum Stuck {
    Impossible(Contradiction),
    TooHard(LimitError),
}

impl From<Contradiction> for Stuck {
    fn from(contradiction: Contradiction) -> Self {
        Self::Impossible(contradiction)
    }
}

impl From<LimitError> for Stuck {
    fn from(error: LimitError) -> Self {
        Self::TooHard(error)
    }
}

/// What can be known of a position's hidden cells.
#[derive(Debug, Clone)]
pub struct Solution {
    chances: Grid<Option<f64>>,
    knowledge: Knowledge,
}

impl Position {
    /// Works out every hidden cell. The outer error is a refusal of a position that is too hard;
    /// the inner one is the answer that no layout fits.
    pub fn solve(&self) -> Result<Result<Solution, Contradiction>> {
        match Solution::new(self) {
            Ok(solution) => Ok(Ok(solution)),
            Err(Stuck::Impossible(contradiction)) => Ok(Err(contradiction)),
            Err(Stuck::TooHard(error)) => Err(error.into()),
        }
    }
}

impl Solution {
    fn new(position: &Position) -> Result<Self, Stuck> {
        let mut knowledge = Knowledge::of(position)?;
        knowledge.deduce()?;
        let found = knowledge.chances()?;
        let if_total =
            |risk| (position.mines.is_some() || risk == 0.0 || risk == 1.0).then_some(risk);
        let sea = position.mines.map(|_| found.sea);
        let mut chances =
            Grid::from_fn(position.size(), |cell| match knowledge.fact(knowledge.place(cell)) {
                Fact::Unknown => sea,
                Fact::Safe => Some(0.0),
                Fact::Mine if position.tiles[cell] == Tile::Hidden => Some(1.0),
                _ => None,
            });
        found
            .frontier
            .iter()
            .for_each(|&(place, risk)| chances[knowledge.cell(place)] = if_total(risk));
        knowledge.settle_certain(&found)?;
        Ok(Self { chances, knowledge })
    }

    /// The chance that `cell` is a mine. It is 0 or 1 only where that is certain. There is none for
    /// a cell that is open or flagged, nor, without a mine total, for one that is uncertain.
    pub fn chance(&self, cell: Cell) -> Option<f64> {
        self.chances.size().contains(cell).then(|| self.chances[cell])?
    }

    /// The hidden cells that are certainly safe, in reading order.
    pub fn safe(&self) -> impl Iterator<Item = Cell> {
        self.with_chance(0.0)
    }

    /// The unflagged cells that are certainly mines, in reading order.
    pub fn mines(&self) -> impl Iterator<Item = Cell> {
        self.with_chance(1.0)
    }

    /// The cell to open: a safe one, or else the guess that is judged likeliest to win the game,
    /// which need not have the lowest risk. There is none if no cell may be safe, or if a guess is
    /// needed and the mine total is not known.
    pub fn best(&self) -> Option<Cell> {
        self.safe().next().or_else(|| {
            let chances = self.knowledge.mines_left().and(self.knowledge.chances().ok())?;
            Some(self.knowledge.cell(player::guess(&self.knowledge, &chances)?))
        })
    }

    fn with_chance(&self, wanted: f64) -> impl Iterator<Item = Cell> {
        self.chances
            .iter()
            .filter(move |&(_, &chance)| chance == Some(wanted))
            .map(|(cell, _)| cell)
    }
}
