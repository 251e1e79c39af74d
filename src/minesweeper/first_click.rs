//! Games whose mines are dealt at the first click, so that it never loses.

use super::board::{Dealer, Field, Game};
use super::generate::{Clearing, Mines, Recipe};
use crate::error::Result;
use crate::util::grid::{Cell, Size};

/// What the first click of a game is sure to find.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opening {
    /// No mine. The cell may show any clue.
    Safe,
    /// A 0, which opens its neighbours too.
    Zero,
    /// A 0 if the mines leave room for one there, and otherwise no mine.
    ZeroIfRoom,
    /// A 0 from which logic alone clears the field. On a dense board none may be found, and the
    /// click is then refused with [`BadMove::NoFieldFrom`](super::BadMove::NoFieldFrom).
    NoGuess,
}

impl Game {
    /// A game on a random field, which is dealt around the first cell that is opened. A seed and a
    /// first click give the same field in every release.
    ///
    /// Fails if the board is empty or too large, or if the mines leave no room for the `opening`
    /// in its middle.
    ///
    /// ```
    /// use puzl::minesweeper::{Game, Mines, Move, Opening, State};
    /// use puzl::{Cell, Size};
    ///
    /// let beginner = Size { width: 9, height: 9 };
    /// let mut game = Game::dealt_at_first_click(beginner, Mines::Exactly(10), Opening::NoGuess, 7)?;
    /// assert!(game.dealt_field().is_none());
    ///
    /// game.play(Move::Open(Cell { x: 4, y: 4 }))?;
    /// while game.state() == State::Playing {
    ///     let solution = game.position().solve()??;
    ///     game.play(Move::Open(solution.safe().next().expect("no guess is needed")))?;
    /// }
    /// assert_eq!(game.state(), State::Won);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn dealt_at_first_click(
        size: Size,
        mines: Mines,
        opening: Opening,
        seed: u64,
    ) -> Result<Self> {
        // The player sees the mine total from the start, even where it comes from a percentage. A
        // trial field fixes that total. It also shows that the mines fit around any first click,
        // since no cell has more neighbours than the middle one.
        let clearing = match opening {
            Opening::Safe | Opening::ZeroIfRoom => Clearing::Cell(size.centre()),
            Opening::Zero | Opening::NoGuess => Clearing::Around(size.centre()),
        };
        let trial = Recipe::new(size, mines, clearing)?.deal(seed)?;
        let mines = Mines::Exactly(trial.mines() as u64);
        Ok(Self::with_dealer(trial, SeededDealer { size, mines, opening, seed }))
    }
}

#[derive(Debug)]
struct SeededDealer {
    size: Size,
    mines: Mines,
    opening: Opening,
    seed: u64,
}

impl Dealer for SeededDealer {
    fn deal(&self, first_click: Cell) -> Option<Field> {
        let safe = || Recipe::new(self.size, self.mines, Clearing::Cell(first_click)).ok();
        let zero = || Recipe::new(self.size, self.mines, Clearing::Around(first_click)).ok();
        // The trial field passed the same checks, so only the search for a no-guess field can fail.
        match self.opening {
            Opening::Safe => safe()?.deal(self.seed).ok(),
            Opening::Zero => zero()?.deal(self.seed).ok(),
            Opening::ZeroIfRoom => zero().or_else(safe)?.deal(self.seed).ok(),
            Opening::NoGuess => zero()?.deal_no_guess(self.seed).ok()?,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minesweeper::{Move, State, Tile};

    const SIZE: Size = Size { width: 4, height: 3 };

    fn game(mines: Mines, opening: Opening, seed: u64) -> Result<Game> {
        Game::dealt_at_first_click(SIZE, mines, opening, seed)
    }

    #[test]
    fn every_first_click_finds_what_was_promised() {
        for (seed, cell) in (0..).zip(SIZE.cells()) {
            let first_tile = |mines, opening| {
                let mut game = game(Mines::Exactly(mines), opening, seed).unwrap();
                game.play(Move::Open(cell)).unwrap();
                game.position().tile(cell).unwrap()
            };
            let neighbours = SIZE.neighbours(cell).count() as u8;
            assert_eq!(first_tile(11, Opening::Safe), Tile::Clue(neighbours));
            assert_eq!(first_tile(3, Opening::Zero), Tile::Clue(0));
            assert_eq!(first_tile(11, Opening::ZeroIfRoom), Tile::Clue(neighbours));
            assert_eq!(first_tile(3, Opening::ZeroIfRoom), Tile::Clue(0));
        }
    }

    #[test]
    fn mines_that_leave_no_room_are_refused_before_any_click() {
        assert!(game(Mines::Exactly(12), Opening::Safe, 1).is_err());
        assert!(game(Mines::Exactly(4), Opening::Zero, 1).is_err());
        let empty = Size { width: 0, height: 3 };
        assert!(Game::dealt_at_first_click(empty, Mines::Exactly(0), Opening::Safe, 1).is_err());
    }

    #[test]
    fn dealing_keeps_the_flags_and_the_total_and_is_not_undone() {
        let corner = Cell { x: 0, y: 0 };
        let mut game = game(Mines::Percent(50.0), Opening::Safe, 3).unwrap();
        let total = game.position().mines().unwrap();
        game.play(Move::Flag(corner)).unwrap();
        assert!(game.play(Move::Open(corner)).is_err() && game.dealt_field().is_none());

        game.play(Move::Open(Cell { x: 3, y: 2 })).unwrap();
        let field = game.dealt_field().unwrap().clone();
        assert_eq!((field.mines() as u64, game.position().tile(corner)), (total, Some(Tile::Flag)));

        assert!(game.undo());
        let mine = SIZE.cells().find(|&cell| cell != corner && field.is_mine(cell)).unwrap();
        game.play(Move::Open(mine)).unwrap();
        assert_eq!(game.state(), State::Lost(mine));
    }
}
