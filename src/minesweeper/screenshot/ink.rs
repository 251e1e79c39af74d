//! Separates the *ink* of a cell from its background, and measures it. The ink is whatever is drawn
//! on the cell's *face*, which is the inner part of the cell.

use std::ops::Range;

use super::colour::Colour;
use super::geometry::{Area, Axis, PerAxis, Span};
use super::picture::Picture;
use super::shapes::Shape;
use crate::util::grid::{Cell, Grid};

/// The face is resampled to this many pixels each way.
const RESOLUTION: usize = 20;

/// A pixel is ink if it differs from the background by this much. JPEG noise stays below it, and
/// the faintest digit, Google's grey 8, is above it.
const INK_CONTRAST: f32 = 28.0;

/// A pixel that differs by this much is all ink. Without this cap, a flag's black pole would raise
/// the threshold so far that its red pennant would not count as ink.
const FULL_INK_CONTRAST: f32 = 120.0;

/// How much a difference in chroma counts, compared with the same difference in brightness. Chroma
/// is blurred, but it cannot be ignored: Google's orange 5 is nearly as bright as its background.
const CHROMA_WEIGHT: f32 = 0.6;

/// A face with less ink than this share of its area has only a speck on it.
const MOST_INK_IF_BLANK: f32 = 0.025;

/// The least height of a digit or a flag, as a share of the cell.
const LEAST_HEIGHT: f32 = 0.33;

/// The middle of a digit or a flag is within this part of the cell.
const CENTRE: Range<f32> = 0.36..0.64;

/// What is on the face of a cell, apart from its background.
pub(super) struct Ink {
    background: Colour,
    /// How each pixel differs from the background.
    differences: Grid<Colour>,
    /// The size of that difference.
    contrasts: Grid<f32>,
    /// A pixel with at least this contrast is mostly ink.
    threshold: f32,
    /// The part of the cell that the grids cover, as shares of the cell's width or height.
    face: Span,
    is_blank: bool,
}

impl Ink {
    pub fn new(picture: &Picture, cell: Area, face: Range<f32>, background: Colour) -> Self {
        let pixels = picture.resample(cell.part(face.clone()), RESOLUTION);
        let differences = pixels.map(|&colour| colour - background);
        let mut contrasts = differences.map(|difference| difference.faded(CHROMA_WEIGHT).length());
        erase_borders(&mut contrasts, &differences);
        let inked = contrasts.values().iter().filter(|&&contrast| contrast >= INK_CONTRAST).count();
        let strongest = contrasts.values().iter().copied().fold(INK_CONTRAST, f32::max);
        // Sharpening and JPEG make some pixels stronger than the ink itself, so the ink is taken to be
        // a little weaker than the strongest pixel.
        let full_ink = FULL_INK_CONTRAST.min(0.85 * strongest);
        Self {
            background,
            differences,
            contrasts,
            threshold: full_ink / 2.0,
            face: Span::between(face.start, face.end),
            is_blank: share_of_face(inked) < MOST_INK_IF_BLANK,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.is_blank
    }

    pub fn background(&self) -> Colour {
        self.background
    }

    /// How `pixel` differs from the background.
    pub fn difference(&self, pixel: Cell) -> Colour {
        self.differences[pixel]
    }

    /// Its shape, if it has the size and place of a glyph.
    pub fn shape(&self) -> Option<Shape> {
        Some(Shape::of(&self.contrasts, self.centred_bounds()?))
    }

    /// The pixels that are mostly ink.
    pub fn pixels(&self) -> impl Iterator<Item = Cell> {
        let inked = self.contrasts.iter().filter(|&(_, &contrast)| contrast >= self.threshold);
        inked.map(|(pixel, _)| pixel)
    }

    /// The share of `area` that is ink.
    pub fn filled(&self, area: Area) -> f32 {
        let columns = area.x.pixels(RESOLUTION);
        let rows = area.y.pixels(RESOLUTION);
        let inside =
            self.pixels().filter(|pixel| columns.contains(&pixel.x) && rows.contains(&pixel.y));
        inside.count() as f32 / (columns.len() * rows.len()).max(1) as f32
    }

    /// The smallest rectangle of pixels around the ink, if it has the size and place of a glyph.
    pub fn centred_bounds(&self) -> Option<Area> {
        let bounds = Area {
            x: span_of(self.pixels().map(|pixel| pixel.x))?,
            y: span_of(self.pixels().map(|pixel| pixel.y))?,
        };
        let in_cell = Area::from_fn(|axis| {
            let Span { start, end } = bounds[axis];
            self.face.part(start / RESOLUTION as f32..end / RESOLUTION as f32)
        });
        let is_centred = Axis::BOTH.iter().all(|&axis| CENTRE.contains(&in_cell[axis].at(0.5)));
        (is_centred && in_cell.y.length() >= LEAST_HEIGHT).then_some(bounds)
    }

    /// How the ink differs from the background, on average.
    pub fn mean_difference(&self) -> Colour {
        Colour::mean(self.pixels().map(|pixel| self.differences[pixel]))
    }
}

/// Erases the lines and bevels that reach into the face, as they do in games that draw them thick.
fn erase_borders(contrasts: &mut Grid<f32>, differences: &Grid<Colour>) {
    /// How many pixels a line or a bevel can reach in from the edge of the face.
    const DEEPEST: usize = 3;
    /// A border is fainter than the black foot of a flag, which can be just as long.
    const BORDER_CONTRAST: Range<f32> = 14.0..100.0;
    /// A border is grey, unlike the stroke of a very large digit.
    const MOST_CHROMA: f32 = 25.0;
    const LEAST_LENGTH: usize = RESOLUTION * 9 / 10;

    let is_like_border = |&pixel: &Cell| {
        BORDER_CONTRAST.contains(&contrasts[pixel]) && differences[pixel].chroma() <= MOST_CHROMA
    };
    let mut borders = vec![];
    for axis in Axis::BOTH {
        for place in (0..DEEPEST).chain(RESOLUTION - DEEPEST..RESOLUTION) {
            let line = (0..RESOLUTION).map(|across| {
                let PerAxis { x, y } = PerAxis::oriented(axis, place, across);
                Cell { x, y }
            });
            if line.clone().filter(is_like_border).count() >= LEAST_LENGTH {
                borders.extend(line);
            }
        }
    }
    for pixel in borders {
        contrasts[pixel] = 0.0;
    }
}

/// The share of a face that this many `pixels` make up.
pub(super) fn share_of_face(pixels: usize) -> f32 {
    pixels as f32 / (RESOLUTION * RESOLUTION) as f32
}

/// The stretch from the start of the lowest of `pixels` to the end of the highest.
fn span_of(mut pixels: impl Iterator<Item = usize>) -> Option<Span> {
    let mut lowest = pixels.next()?;
    let mut highest = lowest;
    for pixel in pixels {
        lowest = lowest.min(pixel);
        highest = highest.max(pixel);
    }
    Some(Span { start: lowest as f32, end: (highest + 1) as f32 })
}
