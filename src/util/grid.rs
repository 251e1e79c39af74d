//! Rectangles of cells. A cell is `X,Y`: column and row, from 0 at the top left.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use super::number;
use super::text::Line;
use crate::error::ParseError;

/// A place on a grid: column `x` and row `y`, from 0 at the top left. It prints as `X,Y`, and
/// parses from that. Cells sort in reading order: by row, and then by column.
///
/// ```
/// use puzl::{Cell, Size};
///
/// let corner: Cell = "2,0".parse()?;
/// assert_eq!(corner, Cell::new(2, 0));
/// assert!(corner < Cell::from((0, 1)));
///
/// let size = Size::new(3, 2);
/// assert!(size.contains(corner));
/// assert_eq!(size.neighbours(corner).count(), 3);
/// assert_eq!(size.cells().nth(2), Some(corner));
/// # Ok::<(), puzl::ParseError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: usize,
    /// The row.
    pub y: usize,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    #[inline]
    pub const fn new(x: usize, y: usize) -> Self {
        Self { x, y }
    }

    /// Reads `X,Y` from `text`, which is a part of `line`. A coordinate that is too large for a
    /// `usize` becomes `usize::MAX`, which is outside every grid.
    pub(crate) fn parse(line: Line, text: &str) -> Result<Self, ParseError> {
        let coordinate = |digits| -> Result<usize, ParseError> {
            Ok(number::natural(line, digits)?.try_into().unwrap_or(usize::MAX))
        };
        let [x, y] = number::pair(line, text)?;
        Ok(Self::new(coordinate(x)?, coordinate(y)?))
    }
}

impl From<(usize, usize)> for Cell {
    fn from((x, y): (usize, usize)) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for (usize, usize) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(Line::alone(text), text)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// The extent of a grid. It prints as `WxH`, and parses from that.
///
/// ```
/// use puzl::Size;
///
/// assert_eq!("30x16".parse::<Size>()?, Size::new(30, 16));
/// # Ok::<(), puzl::ParseError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Size {
    /// The size of a grid with `width` columns and `height` rows.
    #[inline]
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    /// The number of cells, or `usize::MAX` if there are more.
    #[inline]
    pub fn area(self) -> usize {
        self.width.saturating_mul(self.height)
    }

    /// The size with its width and height swapped.
    pub(crate) fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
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

    /// The cell at `index` in reading order.
    #[inline]
    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell { x: index % self.width, y: index / self.width }
    }

    /// The middle cell, rounding rightward and downward.
    pub fn centre(self) -> Cell {
        Cell { x: self.width / 2, y: self.height / 2 }
    }

    /// The cells that touch `cell`, in reading order. There are at most eight.
    #[inline]
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        const AROUND: [(isize, isize); 8] =
            [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        AROUND
            .iter()
            .map(move |&(dx, dy)| Cell {
                // A step off the left or top edge wraps to `usize::MAX`, which the filter drops.
                x: cell.x.wrapping_add_signed(dx),
                y: cell.y.wrapping_add_signed(dy),
            })
            .filter(move |&near| self.contains(near))
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell { x, y }))
    }
}

impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let line = Line::alone(text);
        let malformed = || line.expected(text, "a width and a height, as in `30x16`");
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or_else(malformed)?;
        let side = |digits: &str| digits.trim().parse().map_err(|_| malformed());
        Ok(Self::new(side(width)?, side(height)?))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A value for every cell of a rectangle.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T: Clone> Grid<T> {
    /// A grid with `value` everywhere. The caller has checked `size` against a limit.
    pub fn filled(size: Size, value: T) -> Self {
        Self { size, values: vec![value; size.area()] }
    }

    /// A grid with the value `of(cell)` in each cell. The calls are made in reading order.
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

    /// A grid of the same size, with the function `of` applied to each value.
    pub fn map<U>(&self, of: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, values: self.values.iter().map(of).collect() }
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        // `chunks` panics on a length of 0.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_stop_at_the_edges() {
        let size = Size { width: 3, height: 3 };
        let counts = Grid::from_fn(size, |cell| size.neighbours(cell).count());
        assert_eq!(counts.values(), [3, 5, 3, 5, 8, 5, 3, 5, 3]);
    }
}
