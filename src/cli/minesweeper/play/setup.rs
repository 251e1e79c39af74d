//! Where the board of a game comes from.

use anyhow::Result;
use puzl::minesweeper::{Field, Game, Mines, Move, Opening};
use puzl::{Cell, Size};

/// All that is needed to start a game.
#[derive(Clone)]
pub enum Setup {
    /// A field that exists already, perhaps with a first click that is made for the player.
    Given { field: Field, start: Option<Cell> },
    /// A field that is dealt around the player's first click.
    Random { size: Size, mines: Mines, opening: Opening, seed: u64 },
}

impl Setup {
    /// A fresh game, in which any given first click is already open.
    pub fn game(&self) -> Result<Game> {
        let mut game = match *self {
            Self::Given { ref field, .. } => Game::new(field.clone()),
            Self::Random { size, mines, opening, seed } => {
                Game::dealt_at_first_click(size, mines, opening, seed)?
            }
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
        }
    }

    pub fn seed(&self) -> Option<u64> {
        match *self {
            Self::Given { .. } => None,
            Self::Random { seed, .. } => Some(seed),
        }
    }

    /// The setup of a new game, which has the next seed. A given field has no next one.
    pub fn next(&self) -> Option<Self> {
        match *self {
            Self::Given { .. } => None,
            Self::Random { size, mines, opening, seed } => {
                Some(Self::Random { size, mines, opening, seed: seed.wrapping_add(1) })
            }
        }
    }
}
