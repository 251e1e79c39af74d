//! A game, and where its boards come from.

use anyhow::{Context, Result};
use puzl::minesweeper::{Clearing, Field, Game, Mines, Move, Recipe, Tile};
use puzl::{Cell, Size};

pub struct Table {
    game: Game,
    /// `None` if the field came from a file.
    dealer: Option<Dealer>,
    /// False until the first click, around which the real field is dealt.
    is_dealt: bool,
}

#[derive(Clone, Copy)]
struct Dealer {
    size: Size,
    mines: Mines,
    no_guess: bool,
    seed: u64,
}

impl Table {
    pub fn with_field(field: Field) -> Self {
        Self { game: Game::new(field), dealer: None, is_dealt: true }
    }

    pub fn dealing(size: Size, mines: Mines, no_guess: bool, seed: u64) -> Result<Self> {
        // Until the first click a stand-in field fixes the number of mines, and proves that they fit.
        let clearing = if no_guess { Clearing::Around } else { Clearing::Cell };
        let stand_in = Recipe::new(size, mines, clearing(size.centre()))?.deal(seed)?;
        Ok(Self {
            game: Game::new(stand_in),
            dealer: Some(Dealer { size, mines, no_guess, seed }),
            is_dealt: false,
        })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether the mines are in place. Before that, any cell is safe.
    pub fn is_dealt(&self) -> bool {
        self.is_dealt
    }

    pub fn seed(&self) -> Option<u64> {
        self.dealer.map(|dealer| dealer.seed)
    }

    /// Makes a move, or says why not.
    pub fn play(&mut self, action: Move) -> Result<()> {
        if let (Move::Open(cell), Some(dealer), false) = (action, self.dealer, self.is_dealt)
            && self.game.position().tile(cell) == Some(Tile::Hidden)
        {
            self.game.redeal(dealer.deal(cell, self.game.field().mines())?);
            self.is_dealt = true;
        }
        Ok(self.game.play(action)?)
    }

    pub fn undo(&mut self) -> bool {
        self.game.undo()
    }

    /// Starts again on the same field.
    pub fn retry(&mut self) {
        self.game = Game::new(self.game.field().clone());
    }

    /// Starts again with the next seed, or on the same field if that came from a file.
    pub fn next(&mut self) -> Result<()> {
        match self.dealer {
            Some(Dealer { size, mines, no_guess, seed }) => {
                *self = Self::dealing(size, mines, no_guess, seed.wrapping_add(1))?
            }
            None => self.retry(),
        }
        Ok(())
    }
}

impl Dealer {
    fn deal(self, start: Cell, mines: usize) -> Result<Field> {
        let recipe = |clearing| Recipe::new(self.size, Mines::Exactly(mines as u64), clearing);
        if self.no_guess {
            let field = recipe(Clearing::Around(start))?.deal_no_guess(self.seed)?;
            return field
                .context("found no no-guess board from there; try another cell, or fewer mines");
        }
        Ok(recipe(Clearing::Around(start))
            .or_else(|_| recipe(Clearing::Cell(start)))?
            .deal(self.seed)?)
    }
}
