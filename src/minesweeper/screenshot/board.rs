//! A lattice whose cells have been read.

use super::ScreenshotError;
use super::cell::{CellReader, Content, Drawing};
use super::geometry::Axis;
use super::lattice::Lattice;
use super::lookalikes::{ReadCell, odd_one_out};
use super::skin::Style;
use crate::minesweeper::Tile;
use crate::util::grid::{Cell, Grid};

/// A grid with fewer rows or fewer columns than this is more likely to be buttons or an icon than a
/// game.
const LEAST_CELLS_ACROSS: usize = 3;

/// Even a beginner's game that is nearly won has this many cells that are not zeros.
const ENOUGH_NONZERO_CELLS: usize = 16;

/// Something in the picture that may be a board.
pub(super) struct Board<'a> {
    pub reader: CellReader<'a>,
    pub lattice: Lattice,
    contents: Grid<Content>,
}

impl<'a> Board<'a> {
    pub fn read(lattice: Lattice, reader: CellReader<'a>) -> Self {
        let contents = Grid::from_fn(lattice.size(), |cell| reader.read(lattice.cell(cell)));
        Self { reader, lattice, contents }
    }

    /// The number of cells that were recognised.
    pub fn known_cells(&self) -> usize {
        self.lattice.size().area() - self.count(Content::Unknown)
    }

    /// Whether it is a game, even one that is partly covered by something else. A table or a chart
    /// has a grid of lines too, but its cells look like zeros, and hardly any look hidden.
    pub fn is_game(&self) -> bool {
        let size = self.lattice.size();
        let nonzero_cells = self.known_tiles().filter(|&(tile, _)| tile != Tile::Clue(0)).count();
        let has_hidden_cell = self.known_tiles().any(|(tile, _)| !is_open(tile));
        let is_large_enough = size.width.min(size.height) >= LEAST_CELLS_ACROSS;
        let is_half_recognised = 2 * self.known_cells() >= size.area();
        let has_enough_nonzero_cells = nonzero_cells >= ENOUGH_NONZERO_CELLS.min(size.area() / 3);
        let shows_mines_or_hidden_cells = self.is_lost() || has_hidden_cell;
        is_large_enough
            && is_half_recognised
            && has_enough_nonzero_cells
            && shows_mines_or_hidden_cells
    }

    /// Whether over a sixth of its cells were not recognised.
    pub fn has_many_unknown_cells(&self) -> bool {
        6 * self.count(Content::Unknown) > self.lattice.size().area()
    }

    /// Whether it shows mines, as a lost game does. Among many cells that are hard to read, one may
    /// look like a mine by chance. So there must be at least as many mines as unrecognised cells.
    pub fn is_lost(&self) -> bool {
        let mines = self.count(Content::Mine);
        mines > 0 && mines >= self.count(Content::Unknown)
    }

    /// The tiles in reading order. It fails if something covers a cell. A cell counts as covered if
    /// it was not recognised, if it is blank and its background is unlike that of the other hidden
    /// or open cells, if one of its grid lines is missing, or if it looks unlike all the other
    /// cells that were read as the same drawing.
    pub fn tiles(&self) -> Result<Vec<Tile>, ScreenshotError> {
        let open_luma = self.median_luma(is_open);
        let hidden_luma = self.median_luma(|tile| !is_open(tile));
        let mut tiles = vec![];
        for (cell, &content) in self.contents.iter() {
            let Content::Tile { drawing, luma } = content else {
                return Err(ScreenshotError::Covered(cell));
            };
            let tile = drawing.tile();
            let usual_luma = if is_open(tile) { open_luma } else { hidden_luma };
            // A plain patch over the board can be mistaken only for a blank cell.
            let is_blank = matches!(tile, Tile::Hidden | Tile::Clue(0));
            if is_blank && (luma - usual_luma).abs() > self.reader.skin.background_spread {
                return Err(ScreenshotError::Covered(cell));
            }
            tiles.push(tile);
        }
        match self.cell_without_its_lines().or_else(|| self.odd_cell()) {
            Some(cell) => Err(ScreenshotError::Covered(cell)),
            None => Ok(tiles),
        }
    }

    /// A cell whose left or top line has been painted over, if the skin has lines.
    fn cell_without_its_lines(&self) -> Option<Cell> {
        /// Most lines are at least this many times as strong as one that is missing.
        const FAINTNESS: f32 = 4.0;

        if self.reader.skin.style != Style::Bevelled {
            return None;
        }
        let mut lines = vec![];
        for cell in self.lattice.size().cells() {
            let area = self.lattice.cell(cell);
            // The outer lines may merge with the frame.
            for (axis, index) in [(Axis::X, cell.x), (Axis::Y, cell.y)] {
                if index > 0 {
                    lines.push((self.reader.side_contrast(area, axis, area[axis].start), cell));
                }
            }
        }
        lines.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        let &(faintest, cell) = lines.first()?;
        // The lines between open cells are the faint ones, and there may be few of them. So the
        // faintest line is compared with the tenth percentile, and not with the median.
        let (usual, _) = lines[lines.len() / 10];
        let is_missing =
            faintest < f32::from(self.reader.skin.line_contrast) && FAINTNESS * faintest < usual;
        is_missing.then_some(cell)
    }

    /// A cell that looks unlike all the others that were read as the same drawing.
    fn odd_cell(&self) -> Option<Cell> {
        let mut kinds: Vec<(Drawing, Vec<ReadCell>)> = vec![];
        for (cell, &content) in self.contents.iter() {
            let Content::Tile { drawing, luma } = content else { continue };
            let read = ReadCell { cell, area: self.lattice.cell(cell), luma };
            match kinds.iter_mut().find(|(kind, _)| *kind == drawing) {
                Some((_, cells)) => cells.push(read),
                None => kinds.push((drawing, vec![read])),
            }
        }
        kinds.iter().find_map(|(_, cells)| odd_one_out(self.reader.picture, cells))
    }

    /// Whether one of its hidden or open backgrounds has about this brightness.
    pub fn has_background(&self, luma: f32) -> bool {
        let usual = [self.median_luma(is_open), self.median_luma(|tile| !is_open(tile))];
        usual.iter().any(|usual| (luma - usual).abs() <= self.reader.skin.background_spread)
    }

    fn count(&self, wanted: Content) -> usize {
        self.contents.values().iter().filter(|&&content| content == wanted).count()
    }

    /// The recognised tiles, each with the brightness of its background.
    fn known_tiles(&self) -> impl Iterator<Item = (Tile, f32)> {
        self.contents.values().iter().filter_map(|&content| match content {
            Content::Tile { drawing, luma } => Some((drawing.tile(), luma)),
            Content::Mine | Content::Unknown => None,
        })
    }

    /// The median brightness behind the tiles that are `wanted`, or 0 if there are none.
    fn median_luma(&self, wanted: impl Fn(Tile) -> bool) -> f32 {
        let tiles = self.known_tiles().filter(|&(tile, _)| wanted(tile));
        let mut lumas = Vec::from_iter(tiles.map(|(_, luma)| luma));
        lumas.sort_by(f32::total_cmp);
        lumas.get(lumas.len() / 2).copied().unwrap_or_default()
    }
}

fn is_open(tile: Tile) -> bool {
    matches!(tile, Tile::Clue(_))
}
