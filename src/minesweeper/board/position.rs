//! A game in progress, as its player sees it.

use std::fmt;

use crate::util::grid::{Cell, Grid, Size};

/// What a cell shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing yet.
    Hidden,
    /// A flag, which the solver trusts.
    Flag,
    /// The number of mines that touch it.
    Clue(u8),
}

impl Tile {
    /// Its symbol in the `.mine` format.
    pub fn symbol(self) -> char {
        match self {
            Self::Hidden => 'H',
            Self::Flag => 'F',
            Self::Clue(clue) => char::from_digit(clue.into(), 10).unwrap_or('?'),
        }
    }
}

/// The tiles of a board, and the number of its mines if that is known. It prints in the `.mine`
/// format.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position {
    pub(crate) tiles: Grid<Tile>,
    pub(crate) mines: Option<u64>,
}

impl Position {
    /// The width and height.
    pub fn size(&self) -> Size {
        self.tiles.size()
    }

    /// What `cell` shows, if it is on the board.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.size().contains(cell).then(|| self.tiles[cell])
    }

    /// The number of mines, flagged ones included.
    pub fn mines(&self) -> Option<u64> {
        self.mines
    }

    /// The same tiles with this many `mines`.
    pub fn with_mines(self, mines: u64) -> Self {
        Self { mines: Some(mines), ..self }
    }

    /// The same position with its flags taken off, for advice that does not trust them.
    pub fn without_flags(&self) -> Self {
        let tiles = self
            .tiles
            .values()
            .iter()
            .map(|&tile| if tile == Tile::Flag { Tile::Hidden } else { tile });
        Self { tiles: Grid::from_vec(self.size(), tiles.collect()), mines: self.mines }
    }

    #[doc(hidden)]
    pub fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(mines) = self.mines {
            writeln!(f, "{}x{mines}", self.size())?;
        }
        self.tiles.rows().try_for_each(|row| {
            writeln!(f, "{}", row.iter().map(|tile| tile.symbol()).collect::<String>())
        })
    }
}
