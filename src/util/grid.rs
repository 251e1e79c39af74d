//! Rectangles of cells. A cell is `X,Y`: column and row, from 0 at the top left.

use std::fmt;
use std::ops::{Index, IndexMut};

/// A place on a grid: column `x` and row `y`, from 0 at the top left. It prints as `X,Y`, and
/// parses from that.
///
/// ```
/// use puzl::{Cell, Size};
///
/// let corner: Cell = "2,0".parse()?;
/// let size = Size { width: 3, height: 2 };
/// assert!(size.contains(corner));
/// assert_eq!(size.neighbours(corner).count(), 3);
/// assert_eq!(size.cells().nth(2), Some(corner));
/// # Ok::<(), puzl::ParseError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: usize,
    /// The row.
    pub y: usize,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// The extent of a grid. It prints as `WxH`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Size {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Size {
    /// The number of cells, or `usize::MAX` if there are more.
    #[inline]
    pub fn area(self) -> usize {
        self.width.saturating_mul(self.height)
    }

    /// Whether `cell` is on the grid.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// The index of `cell` in reading order.
    #[inline]
    pub(crate) fn index(self, cell: Cell) -> usize {
        debug_assert!(self.contains(cell), "{cell} is outside {self}");
        cell.y * self.width + cell.x
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell { x, y }))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A value for every cell of a rectangle.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T: Clone> Grid<T> {
    /// A grid with `value` everywhere. The caller has checked `size` against a limit.
    pub fn filled(size: Size, value: T) -> Self {
        Self { size, values: vec![value; size.area()] }
    }

    /// A grid with the value that `of` gives for each cell, asked in reading order.
    pub fn from_fn(size: Size, of: impl FnMut(Cell) -> T) -> Self {
        Self::from_vec(size, size.cells().map(of).collect())
    }

    /// A grid of `values` in reading order, one for each cell.
    pub fn from_vec(size: Size, values: Vec<T>) -> Self {
        assert_eq!(values.len(), size.area(), "a grid has one value for each cell");
        Self { size, values }
    }

    /// The extent of the grid.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// All values, in reading order.
    #[inline]
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The grid of what `of` makes of each value.
    pub fn map<U>(&self, of: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, values: self.values.iter().map(of).collect() }
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.size.width.max(1))
    }

    /// Every cell with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.size.cells().zip(&self.values)
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.values[self.size.index(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[self.size.index(cell)]
    }
}
