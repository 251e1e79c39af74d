//! The rules of the game: one state, the moves that change it, and no input or output.

use crate::minesweeper::{Field, Position, Tile};
use crate::util::grid::{Cell, Grid, Size};

/// Something that a player does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// Opens a hidden cell, and everything around each 0 that turns up.
    Open(Cell),
    /// Puts a flag on a hidden cell, or takes it off.
    Flag(Cell),
    /// Opens the hidden neighbours of a clue that has as many flags around it as it says.
    Chord(Cell),
}

/// How a game stands. Flags have no part in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// It goes on.
    Playing,
    /// Every safe cell is open.
    Won,
    /// The mine in this cell went off.
    Lost(Cell),
}

/// Why a move changed nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum BadMove {
    #[error("{0} is outside the board of {1}; cells count from 0")]
    Outside(Cell, Size),
    #[error("{0} is already open")]
    AlreadyOpen(Cell),
    #[error("{0} is flagged; take the flag off first")]
    Flagged(Cell),
    #[error("{0} is no clue with just its number of flags around it, so it cannot be chorded")]
    NoChord(Cell),
    #[error("{0} has no hidden neighbour to open")]
    NothingAround(Cell),
    #[error("the game is over")]
    Over,
}

/// A field, and what has been done on it.
#[derive(Debug, Clone)]
pub struct Game {
    field: Field,
    position: Position,
    exploded: Option<Cell>,
    /// The safe cells that are not open.
    remaining: usize,
    flags: usize,
    /// Every cell that has changed, and where each move's changes begin among them.
    changes: Vec<u32>,
    moves: Vec<usize>,
}

impl Game {
    /// A game with every cell hidden.
    pub fn new(field: Field) -> Self {
        let (size, mines) = (field.size(), field.mines());
        let position =
            Position { tiles: Grid::filled(size, Tile::Hidden), mines: Some(mines as u64) };
        let remaining = size.area() - mines;
        Self {
            field,
            position,
            exploded: None,
            remaining,
            flags: 0,
            changes: vec![],
            moves: vec![],
        }
    }

    /// Where the mines are, for drawing a game that is over.
    pub fn field(&self) -> &Field {
        &self.field
    }

    pub(crate) fn into_field(self) -> Field {
        self.field
    }

    /// All that a player may know.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whether it is won, lost or going on.
    pub fn state(&self) -> State {
        match self.exploded {
            Some(cell) => State::Lost(cell),
            None if self.remaining == 0 => State::Won,
            None => State::Playing,
        }
    }

    /// The mines less the flags, as the counter shows it.
    pub fn mines_left(&self) -> i64 {
        self.position.mines.unwrap_or(0) as i64 - self.flags as i64
    }

    /// Makes a move.
    pub fn play(&mut self, action: Move) -> Result<(), BadMove> {
        let (Move::Open(cell) | Move::Flag(cell) | Move::Chord(cell)) = action;
        let size = self.position.size();
        let tile = self.position.tile(cell).ok_or(BadMove::Outside(cell, size))?;
        if self.state() != State::Playing {
            return Err(BadMove::Over);
        }
        let start = self.changes.len();
        match (action, tile) {
            (Move::Chord(_), _) => self.chord(cell)?,
            (_, Tile::Clue(_)) => return Err(BadMove::AlreadyOpen(cell)),
            (Move::Open(_), Tile::Flag) => return Err(BadMove::Flagged(cell)),
            (Move::Open(_), Tile::Hidden) => self.open(cell),
            (Move::Flag(_), _) => {
                self.toggle_flag(cell);
                self.changes.push(size.index(cell) as u32);
            }
        }
        self.moves.push(start);
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> bool {
        let Some(start) = self.moves.pop() else { return false };
        for index in self.changes.split_off(start) {
            let cell = self.position.size().cell(index as usize);
            if let Tile::Clue(_) = self.position.tiles[cell] {
                self.position.tiles[cell] = Tile::Hidden;
                self.remaining += 1;
            } else {
                self.toggle_flag(cell);
            }
        }
        self.exploded = None;
        true
    }

    /// Swaps the field for another with as many mines, before any cell is open. Flags stay.
    pub fn redeal(&mut self, field: Field) {
        assert_eq!(
            field.size().area() - field.mines(),
            self.remaining,
            "nothing is open, and the mines are as many"
        );
        self.field = field;
    }

    /// The clues that the last move showed.
    pub(crate) fn last_opened(&self) -> impl Iterator<Item = (Cell, u8)> {
        let changes = &self.changes[self.moves.last().copied().unwrap_or(0)..];
        changes.iter().filter_map(|&index| match self.position.tiles.values()[index as usize] {
            Tile::Clue(clue) => Some((self.position.size().cell(index as usize), clue)),
            _ => None,
        })
    }

    /// Moves a mine between two cells that are not open, and corrects the clues around both.
    pub(crate) fn move_mine(&mut self, from: Cell, to: Cell) {
        self.field.move_mine(from, to);
        let size = self.position.size();
        for near in size.neighbours(from).chain(size.neighbours(to)) {
            if let Tile::Clue(clue) = &mut self.position.tiles[near] {
                *clue = self.field.clue(near);
            }
        }
    }

    fn toggle_flag(&mut self, cell: Cell) {
        let tile = &mut self.position.tiles[cell];
        (*tile, self.flags) = match tile {
            Tile::Flag => (Tile::Hidden, self.flags - 1),
            _ => (Tile::Flag, self.flags + 1),
        };
    }

    fn chord(&mut self, cell: Cell) -> Result<(), BadMove> {
        let around = self.position.size().neighbours(cell);
        let count = |tile| around.clone().filter(|&near| self.position.tiles[near] == tile).count();
        if self.position.tiles[cell] != Tile::Clue(count(Tile::Flag) as u8) {
            return Err(BadMove::NoChord(cell));
        }
        if count(Tile::Hidden) == 0 {
            return Err(BadMove::NothingAround(cell));
        }
        around.for_each(|near| self.open(near));
        Ok(())
    }

    /// The list of changes serves as the queue of the flood.
    fn open(&mut self, cell: Cell) {
        let (size, mut next) = (self.position.size(), self.changes.len());
        self.uncover(cell);
        while let Some(&index) = self.changes.get(next) {
            if self.position.tiles.values()[index as usize] == Tile::Clue(0) {
                size.neighbours(size.cell(index as usize)).for_each(|near| self.uncover(near));
            }
            next += 1;
        }
    }

    fn uncover(&mut self, cell: Cell) {
        match self.position.tiles[cell] {
            Tile::Hidden if self.field.is_mine(cell) => {
                self.exploded = self.exploded.or(Some(cell))
            }
            Tile::Hidden => {
                self.position.tiles[cell] = Tile::Clue(self.field.clue(cell));
                self.changes.push(self.position.size().index(cell) as u32);
                self.remaining -= 1;
            }
            Tile::Flag | Tile::Clue(_) => {}
        }
    }
}
