//! What is to be proved, and the board that it is proved on.

use crate::minesweeper::solve::knowledge::{Fact, Knowledge, Place};
use crate::minesweeper::{Position, Tile};
use crate::util::grid::Cell;

/// That one hidden cell of a position is a mine, or that it is safe.
pub(super) struct Claim<'a> {
    position: &'a Position,
    /// The clues and flags, with nothing concluded: a proof may not lean on earlier deductions.
    pub(super) shown: Knowledge,
    /// The same with the numbers rubbed out, so that the open cells are merely safe.
    without_clues: Knowledge,
    pub(super) place: Place,
    pub(super) is_mine: bool,
}

impl<'a> Claim<'a> {
    pub(super) fn new(position: &'a Position, cell: Cell, is_mine: bool) -> Self {
        let mut without_clues = Knowledge::new(position.size(), position.mines);
        for (cell, &tile) in position.tiles.iter().filter(|&(_, &tile)| tile != Tile::Hidden) {
            without_clues.settle(without_clues.place(cell), Fact::mine_if(tile == Tile::Flag));
        }
        let shown = Knowledge::shown_by(position);
        Self { position, place: shown.place(cell), is_mine, shown, without_clues }
    }

    /// The number that a `clue` shows.
    pub(super) fn number(&self, clue: Place) -> u8 {
        match self.position.tiles[self.shown.cell(clue)] {
            Tile::Clue(number) => number,
            Tile::Hidden | Tile::Flag => unreachable!("a clue is an open cell"),
        }
    }

    /// The board with its flags and no other clues than these.
    pub(super) fn board_with(&self, clues: &[Place]) -> Knowledge {
        let mut board = self.without_clues.clone();
        clues.iter().for_each(|&clue| board.reveal(clue, self.number(clue)));
        board
    }

    /// Records on `board` that the claim is false.
    pub(super) fn suppose_false(&self, board: &mut Knowledge) {
        board.settle(self.place, Fact::mine_if(!self.is_mine));
    }

    /// The square of the distance from the claim's cell to `clue`.
    pub(super) fn distance(&self, clue: Place) -> u64 {
        let (from, to) = (self.shown.cell(self.place), self.shown.cell(clue));
        (from.x.abs_diff(to.x) as u64).pow(2) + (from.y.abs_diff(to.y) as u64).pow(2)
    }
}
