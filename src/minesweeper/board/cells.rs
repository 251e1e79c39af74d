//! What a board needs of cells beyond a plain grid: reading one as `X,Y`, the centre that a game
//! starts from, and the neighbours that a clue counts.

use std::str::FromStr;

use crate::error::ParseError;
use crate::util::grid::{Cell, Size};
use crate::util::number;
use crate::util::text::Line;

impl Cell {
    /// Reads `X,Y`, a part of `line`. A coordinate too large for a `usize` becomes the largest, outside any grid.
    pub(crate) fn parse(line: Line, text: &str) -> Result<Self, ParseError> {
        let [x, y] = number::pair(line, text)?.map(|half| number::natural(line, half));
        let [x, y] = [x?, y?].map(|value| value.try_into().unwrap_or(usize::MAX));
        Ok(Self { x, y })
    }
}

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(Line::alone(text), text)
    }
}

impl Size {
    /// The cell at `index` in reading order.
    #[inline]
    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell { x: index % self.width, y: index / self.width }
    }

    /// The middle cell, rounding rightward and downward.
    pub fn centre(self) -> Cell {
        Cell { x: self.width / 2, y: self.height / 2 }
    }

    /// The up to eight cells that touch `cell`, in reading order.
    #[inline]
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        const AROUND: [(isize, isize); 8] =
            [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        AROUND
            .iter()
            .map(move |&(dx, dy)| Cell {
                x: cell.x.wrapping_add_signed(dx),
                y: cell.y.wrapping_add_signed(dy),
            })
            .filter(move |&near| self.contains(near))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::grid::Grid;

    #[test]
    fn neighbours_stop_at_the_edges() {
        let size = Size { width: 3, height: 3 };
        let counts = Grid::from_fn(size, |cell| size.neighbours(cell).count());
        assert_eq!(counts.values(), [3, 5, 3, 5, 8, 5, 3, 5, 3]);
    }
}
