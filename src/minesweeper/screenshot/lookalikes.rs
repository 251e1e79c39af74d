//! Finds a cell that has something over a part of it, such as the mouse pointer.
//!
//! Such a cell may still pass for a digit or a flag, and not always for the right one. But a game
//! draws all its 2s in the same way, and all its hidden cells too. So a cell is covered if it looks
//! like none of the others that show the same tile. That needs no knowledge of the skin.

use std::ops::Range;

use super::colour::Colour;
use super::geometry::Area;
use super::picture::Picture;
use crate::util::grid::{Cell, Grid, Size};

/// The part of a cell that is compared. Nearer to its sides, a cell's appearance depends on its
/// neighbours.
const FACE: Range<f32> = 0.1..0.9;

/// That part is resampled to this many pixels each way.
const RESOLUTION: usize = 12;

const SIZE: Size = Size { width: RESOLUTION, height: RESOLUTION };

/// The rows and columns of the resampled pixels that are compared. The outermost pixels serve only
/// as neighbours, in case one cell is shifted a little against another.
const COMPARED: Range<usize> = 1..RESOLUTION - 1;

/// How much a difference in chroma counts, compared with the same difference in brightness. It
/// counts for less because JPEG smears chroma.
const CHROMA_WEIGHT: f32 = 0.5;

/// A zoom can make a thin stroke fainter in one cell than in another, by this share of its contrast.
const SLACK: f32 = 0.4;

/// Cells are compared in groups of about this many, so that the cost is linear in their number.
const GROUP: usize = 24;

/// It takes three cells to find an odd one. Of two that differ, either may be the covered one.
const SMALLEST_GROUP: usize = 3;

/// The difference between two cells is averaged over this many of the pixels that differ most.
const WORST_PIXELS: usize = 4;

/// Cells that differ by less than this look alike, even in a picture with no noise.
const LEAST_TOLERANCE: f32 = 18.0;

/// JPEG and rescaling make even matching cells differ. So the median difference, times this factor,
/// is added to the tolerance.
const NOISE_FACTOR: f32 = 3.0;

/// A cell that has been read, and is to be compared with others.
pub(super) struct ReadCell {
    pub cell: Cell,
    pub area: Area,
    /// The brightness of the cell's background. It is subtracted from the pixels before they are
    /// compared.
    pub luma: f32,
}

/// One of `cells` that looks like none of the others, though they all show the same tile.
pub(super) fn odd_one_out(picture: &Picture, cells: &[ReadCell]) -> Option<Cell> {
    if cells.len() < SMALLEST_GROUP {
        return None;
    }
    let mut differences = vec![];
    let group_count = cells.len().div_ceil(GROUP);
    for group in 0..group_count {
        let members = cells.iter().skip(group).step_by(group_count);
        let looks = Vec::from_iter(members.map(|read| Look::of(picture, read)));
        for look in &looks {
            differences.push((look.least_difference(&looks), look.cell));
        }
    }
    differences.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    let (usual, _) = differences[differences.len() / 2];
    let &(greatest, cell) = differences.last()?;
    (greatest > LEAST_TOLERANCE + NOISE_FACTOR * usual).then_some(cell)
}

/// The pixels of a cell.
struct Look {
    cell: Cell,
    pixels: Grid<Colour>,
    /// The least and the greatest values around each pixel. Under a zoom, the same line falls on
    /// different pixels in different cells.
    ranges: Grid<(Colour, Colour)>,
}

impl Look {
    fn of(picture: &Picture, read: &ReadCell) -> Self {
        let background = Colour::from_rgb([read.luma; 3]);
        let pixels = picture.resample(read.area.part(FACE), RESOLUTION);
        let pixels = pixels.map(|&colour| (colour - background).faded(CHROMA_WEIGHT));
        let ranges = Grid::from_fn(SIZE, |pixel| {
            let around = SIZE.neighbours(pixel).map(|near| pixels[near]);
            let least = around.clone().fold(pixels[pixel], Colour::min);
            let greatest = around.fold(pixels[pixel], Colour::max);
            let slack = (greatest - least) * SLACK;
            (least - slack, greatest + slack)
        });
        Self { cell: read.cell, pixels, ranges }
    }

    /// The difference between this cell and the most similar other cell in `looks`.
    fn least_difference(&self, looks: &[Self]) -> f32 {
        /// The search stops at a cell that differs by less than this.
        const NEGLIGIBLE: f32 = 1.0;

        let mut least = f32::INFINITY;
        for other in looks.iter().filter(|other| other.cell != self.cell) {
            least = least.min(self.difference(other));
            if least < NEGLIGIBLE {
                break;
            }
        }
        least
    }

    fn difference(&self, other: &Self) -> f32 {
        let both_ways = self.excesses_over(other).zip(other.excesses_over(self));
        let mut excesses = Vec::from_iter(both_ways.map(|(one, other)| one.max(other)));
        excesses.select_nth_unstable_by(WORST_PIXELS, |one, other| other.total_cmp(one));
        excesses[..WORST_PIXELS].iter().sum::<f32>() / WORST_PIXELS as f32
    }

    /// How far each pixel is from anything that `other` has near that place.
    fn excesses_over(&self, other: &Self) -> impl Iterator<Item = f32> {
        let pixels = COMPARED.flat_map(|y| COMPARED.map(move |x| Cell { x, y }));
        pixels.map(|pixel| {
            let colour = self.pixels[pixel];
            let (least, greatest) = other.ranges[pixel];
            let nearest_in_range = colour.max(least).min(greatest);
            (colour - nearest_in_range).length()
        })
    }
}
