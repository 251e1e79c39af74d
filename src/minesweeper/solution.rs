//! A solved position: the chance of each hidden cell, and the best move.

use super::solve::{Contradiction, CountError, Fact, Knowledge};
use super::{Position, Tile, guess};
use crate::error::Result;
use crate::util::grid::{Cell, Grid};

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
            Err(CountError::Impossible(contradiction)) => Ok(Err(contradiction)),
            Err(CountError::TooHard(error)) => Err(error.into()),
        }
    }
}

impl Solution {
    fn new(position: &Position) -> Result<Self, CountError> {
        let mut knowledge = Knowledge::of(position)?;
        knowledge.deduce()?;
        let found = knowledge.chances()?;
        let if_total =
            |risk| (position.mines.is_some() || risk == 0.0 || risk == 1.0).then_some(risk);
        let interior = position.mines.map(|_| found.interior);
        let mut chances =
            Grid::from_fn(position.size(), |cell| match knowledge.fact(knowledge.place(cell)) {
                Fact::Unknown => interior,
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
            Some(self.knowledge.cell(guess::guess(&self.knowledge, &chances)?))
        })
    }

    fn with_chance(&self, wanted: f64) -> impl Iterator<Item = Cell> {
        self.chances
            .iter()
            .filter(move |&(_, &chance)| chance == Some(wanted))
            .map(|(cell, _)| cell)
    }
}
