//! A minefield that is held in memory.

use crate::error::{Error, Result};
use crate::minesweeper::limits;
use crate::util::grid::{Cell, Grid, Size};

/// Where the mines are. A field is [read](Self::read), dealt by a
/// [`Recipe`](crate::minesweeper::Recipe), or [built](Self::from_mines).
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Field(Grid<bool>);

impl Field {
    pub(crate) fn new(mines: Grid<bool>) -> Self {
        Self(mines)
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
        check_size(size)?;
        let mut mines = Grid::filled(size, false);
        for cell in cells {
            if !size.contains(cell) {
                return Err(Error::Invalid(format!("the mine {cell} is outside the {size} field")));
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

    /// The rows from the top, with true for a mine.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[bool]> {
        self.0.rows()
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

    /// The number of mines that touch `cell`.
    #[inline]
    pub fn clue(&self, cell: Cell) -> u8 {
        self.size().neighbours(cell).filter(|&near| self.0[near]).count() as u8
    }
}

/// Refuses a board that has no cells, or too many to hold in memory.
pub(super) fn check_size(size: Size) -> Result<()> {
    if size.area() == 0 {
        return Err(Error::Invalid(format!("a board of {size} has no cells")));
    }
    Ok(limits::BOARD.check(size.area())?)
}
