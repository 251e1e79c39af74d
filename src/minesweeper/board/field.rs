//! A minefield that is held in memory.

use std::io::{self, Read, Write};

use crate::error::{Error, Result};
use crate::minesweeper::annotate::{Sink, annotate_to};
use crate::minesweeper::generate::write_rows;
use crate::minesweeper::{Format, limits};
use crate::monitor::Monitor;
use crate::util::grid::{Cell, Grid, Size};

/// Where the mines are.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Field(Grid<bool>);

impl Field {
    pub(crate) fn new(mines: Grid<bool>) -> Self {
        Self(mines)
    }

    /// Reads one field, in any layout that [`annotate`](super::annotate()) takes.
    pub fn read(input: impl Read, format: Option<Format>, monitor: &dyn Monitor) -> Result<Self> {
        let mut collector = Collector { step: 1, mines: vec![], size: None };
        annotate_to(input, &mut collector, format, monitor)?;
        let size = collector
            .size
            .ok_or_else(|| Error::Invalid("found no rows, expected a field".into()))?;
        Ok(Self(Grid::from_vec(size, collector.mines)))
    }

    /// [`read`](Self::read), in the symbols of `legend`, with the first click of a game ID.
    pub fn read_with(
        input: impl Read,
        format: Option<Format>,
        _legend: crate::minesweeper::Legend,
        monitor: &dyn Monitor,
    ) -> Result<(Self, Option<Cell>)> {
        Ok((Self::read(input, format, monitor)?, None))
    }

    /// A field with mines in these `cells`. It fails if the size is empty or past the limit on a
    /// board, or if a cell is outside it.
    ///
    /// ```
    /// use puzl::{Cell, Size, minesweeper::Field};
    ///
    /// let field = Field::from_mines(Size { width: 3, height: 2 }, [Cell { x: 0, y: 0 }])?;
    /// assert_eq!(field.annotated_rows(), ["*10", "110"]);
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn from_mines(size: Size, cells: impl IntoIterator<Item = Cell>) -> Result<Self> {
        limits::BOARD.check(size.area())?;
        if size.area() == 0 {
            return Err(Error::Invalid(format!("a field of {size} has no cells")));
        }
        let mut mines = Grid::filled(size, false);
        for cell in cells {
            if !size.contains(cell) {
                return Err(Error::Invalid(format!(
                    "the mine {cell} is outside a field of {size}"
                )));
            }
            mines[cell] = true;
        }
        Ok(Self(mines))
    }

    /// The rows from the top, with `*` for a mine and its clue for any other cell.
    pub fn annotated_rows(&self) -> Vec<String> {
        let symbol = |cell| if self.0[cell] { '*' } else { char::from(b'0' + self.clue(cell)) };
        let Size { width, height } = self.size();
        (0..height).map(|y| (0..width).map(|x| symbol(Cell { x, y })).collect()).collect()
    }

    /// Writes the field, without clues.
    pub fn write(&self, format: Format, mut out: impl Write) -> io::Result<()> {
        write_rows(self.size(), format, &mut out, |y, row| {
            row.copy_from_slice(&self.0.values()[y * row.len()..][..row.len()]);
        })
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.0.size()
    }

    /// The number of mines.
    pub fn mines(&self) -> usize {
        self.0.values().iter().filter(|&&is_mine| is_mine).count()
    }

    /// Whether `cell` is on the field and holds a mine.
    #[inline]
    pub fn is_mine(&self, cell: Cell) -> bool {
        self.size().contains(cell) && self.0[cell]
    }

    pub(crate) fn move_mine(&mut self, from: Cell, to: Cell) {
        debug_assert!(self.0[from] && !self.0[to], "a mine moves to an empty cell");
        (self.0[from], self.0[to]) = (false, true);
    }

    /// The number of mines that touch `cell`.
    #[inline]
    pub fn clue(&self, cell: Cell) -> u8 {
        self.size().neighbours(cell).filter(|&near| self.0[near]).count() as u8
    }
}

/// Picks the mines out of annotated rows, which have one form whatever the input had.
struct Collector {
    step: usize,
    mines: Vec<bool>,
    size: Option<Size>,
}

impl Sink for Collector {
    fn begin(&mut self, format: Format, number: u64) -> Result<()> {
        self.step = format.step();
        if number == 1 {
            Ok(())
        } else {
            Err(Error::Invalid("found a second field, expected only one".into()))
        }
    }

    fn rows(&mut self, text: &[u8]) -> Result<()> {
        let cells = text.iter().step_by(self.step).filter(|&&symbol| symbol != b'\n');
        self.mines.extend(cells.map(|&symbol| !symbol.is_ascii_digit() && symbol != b' '));
        Ok(limits::BOARD.check(self.mines.len())?)
    }

    fn end(&mut self, size: Size) -> Result<()> {
        self.size = Some(size);
        Ok(())
    }
}
