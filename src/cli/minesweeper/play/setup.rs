//! Where the board of a game comes from, and the command that plays it again.

use anyhow::Result;
use puzl::minesweeper::{Field, Game, Mines, Move, Opening, Series};
use puzl::{Cell, Size};

/// All that is needed to start a game.
#[derive(Clone)]
pub struct Setup {
    pub origin: Origin,
    /// The first click, if it is made for the player.
    pub start: Option<Cell>,
    /// The arguments of `play` that describe the board, as they are typed in a shell. They leave
    /// out what differs from one random game to the next: the seed, the game's number and the first
    /// click.
    pub arguments: String,
}

/// Where the mines come from.
#[derive(Clone)]
pub enum Origin {
    /// A field that exists already.
    Given(Field),
    /// A field that is dealt around the first click.
    Random { size: Size, mines: Mines, opening: Opening, seed: u64 },
    /// One of the boards that `simulate` deals, counted from 1.
    InSeries { series: Series, number: u64 },
}

impl Setup {
    /// A fresh game, in which any given first click is already open.
    pub fn game(&self) -> Result<Game> {
        let mut game = match &self.origin {
            Origin::Given(field) => Game::new(field.clone()),
            &Origin::Random { size, mines, opening, seed } => {
                Game::dealt_at_first_click(size, mines, opening, seed)?
            }
            Origin::InSeries { series, number } => Game::new(series.field(number - 1)),
        };
        if let Some(start) = self.start {
            game.play(Move::Open(start))?;
        }
        Ok(game)
    }

    pub fn seed(&self) -> Option<u64> {
        match &self.origin {
            Origin::Given(_) => None,
            Origin::Random { seed, .. } => Some(*seed),
            Origin::InSeries { series, .. } => Some(series.seed()),
        }
    }

    /// Which game of a series it is.
    pub fn number(&self) -> Option<u64> {
        match self.origin {
            Origin::InSeries { number, .. } => Some(number),
            _ => None,
        }
    }

    /// The setup of a new game, which has the next seed or number. A given field has no next one.
    pub fn next(&self) -> Option<Self> {
        let mut next = self.clone();
        match &mut next.origin {
            Origin::Given(_) => return None,
            Origin::Random { seed, .. } => *seed = seed.wrapping_add(1),
            Origin::InSeries { number, .. } => *number = number.checked_add(1)?,
        }
        Some(next)
    }

    /// The command that plays the same mines again. A random field depends on the `first_click`.
    pub fn replay_command(&self, first_click: Option<Cell>) -> String {
        let mut command = format!("puzl minesweeper play {}", self.arguments);
        if let Some(seed) = self.seed() {
            command += &format!(" --seed {seed}");
        }
        if let Some(number) = self.number() {
            command += &format!(" --game {number}");
        }
        if let (Origin::Random { .. }, Some(cell)) = (&self.origin, first_click) {
            command += &format!(" --start {cell}");
        }
        command
    }
}
