//! A position with its certain cells marked, and its plain form for a file or a pipe.

use std::io::{self, Write};

use puzl::Cell;
use puzl::minesweeper::{Position, Solution, Tile};

use crate::cli::minesweeper::percent::percent;

/// The columns that each cell has in a plain table of chances: room for `  99.999%`.
const TABLE_COLUMNS: usize = 9;

#[derive(Clone, Copy)]
pub struct MarkedBoard<'a> {
    /// Its flags need not be those that the solution trusted.
    pub position: &'a Position,
    pub solution: &'a Solution,
    pub shows_chances: bool,
}

/// What one cell shows.
#[derive(Clone, Copy)]
pub enum Mark {
    /// Its symbol in the `.mine` format, or `S` or `M` where it is certain.
    Symbol(char),
    /// A chance that is neither 0 nor 1.
    Chance(f64),
}

impl MarkedBoard<'_> {
    pub fn mark(self, cell: Cell) -> Mark {
        let tile = self.position.tile(cell).expect("the cell is on the board");
        match (tile, self.solution.chance(cell)) {
            (_, Some(0.0)) => Mark::Symbol('S'),
            (Tile::Hidden, Some(1.0)) => Mark::Symbol('M'),
            (Tile::Hidden, Some(chance)) if self.shows_chances => Mark::Chance(chance),
            _ => Mark::Symbol(tile.symbol()),
        }
    }

    /// Writes the rows: one character to a cell, or else a table of chances.
    pub fn write_plain(self, mut out: impl Write) -> io::Result<()> {
        let size = self.position.size();
        let mut row = String::new();
        for y in 0..size.height {
            row.clear();
            for x in 0..size.width {
                match self.mark(Cell { x, y }) {
                    Mark::Symbol(symbol) if !self.shows_chances => row.push(symbol),
                    Mark::Symbol(symbol) => row += &format!("{symbol:>TABLE_COLUMNS$}"),
                    Mark::Chance(chance) => {
                        row += &format!("{:>TABLE_COLUMNS$}", percent(chance, 3) + "%");
                    }
                }
            }
            writeln!(out, "{row}")?;
        }
        Ok(())
    }
}
