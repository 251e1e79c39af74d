//! Where the board of a game comes from.

use anyhow::Result;
use puzl::minesweeper::{Field, Game, Mines, Move, Opening, Series};
use puzl::{Cell, Size};

/// All that is needed to start a game.
#[derive(Clone)]
pub enum Setup {
    /// A field that exists already, perhaps with a first click that is made for the player.
    Given { field: Field, start: Option<Cell> },
    /// A field that is dealt around the player's first click.
    Random { size: Size, mines: Mines, opening: Opening, seed: u64 },
    /// One of the boards that `simulate` deals, counted from 1. Its first click is made too.
    InSeries { series: Series, number: u64 },
}

impl Setup {
    /// A fresh game, in which any given first click is already open.
    pub fn game(&self) -> Result<Game> {
        let mut game = match *self {
            Self::Given { ref field, .. } => Game::new(field.clone()),
            Self::Random { size, mines, opening, seed } => {
                Game::dealt_at_first_click(size, mines, opening, seed)?
            }
            Self::InSeries { ref series, number } => Game::new(series.field(number - 1)),
        };
        if let Some(start) = self.start() {
            game.play(Move::Open(start))?;
        }
        Ok(game)
    }

    /// The first click that is made for the player.
    pub fn start(&self) -> Option<Cell> {
        match *self {
            Self::Given { start, .. } => start,
            Self::Random { .. } => None,
            Self::InSeries { ref series, .. } => Some(series.start()),
        }
    }

    pub fn seed(&self) -> Option<u64> {
        match *self {
            Self::Given { .. } => None,
            Self::Random { seed, .. } => Some(seed),
            Self::InSeries { ref series, .. } => Some(series.seed()),
        }
    }

    /// Which game of a series it is.
    pub fn number(&self) -> Option<u64> {
        if let Self::InSeries { number, .. } = *self { Some(number) } else { None }
    }

    /// The setup of a new game, which has the next seed or number. A given field has no next one.
    pub fn next(&self) -> Option<Self> {
        let mut next = self.clone();
        match &mut next {
            Self::Given { .. } => return None,
            Self::Random { seed, .. } => *seed = seed.wrapping_add(1),
            Self::InSeries { number, .. } => *number = number.checked_add(1)?,
        }
        Some(next)
    }
}
