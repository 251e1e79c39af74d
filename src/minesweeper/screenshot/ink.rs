//! Tells what is drawn on the face of a cell: nothing, a digit, a flag or a mine.
//!
//! A digit is known by its shape and its colour together. Colour is never enough, since JPEG turns
//! the blue of a 1 into that of a 4. Shape is enough only where it is very clear, since a small 3 is
//! much like an 8. That exception is for clones that colour their digits in their own way.

use std::ops::Range;

use super::colour::Colour;
use super::geometry::{Area, Axis, PerAxis, Span};
use super::picture::Picture;
use super::shapes::{Glyph, Shape};
use super::skin::Skin;
use crate::util::grid::{Cell, Grid};

/// The face is resampled to this many pixels each way.
const RESOLUTION: usize = 20;

/// A pixel is ink if it differs from the background by this much. JPEG noise stays below it, and
/// the faintest digit, Google's grey 8, is above it.
const INK_CONTRAST: f32 = 28.0;

/// A pixel that differs by this much is all ink, so that a black pole does not hide a red pennant.
const FULL_INK_CONTRAST: f32 = 120.0;

/// How much a difference in chroma counts, beside one in brightness. Chroma is blurred, but
/// Google's orange 5 has little else.
const CHROMA_WEIGHT: f32 = 0.6;

/// A face with less ink than this share of its area has only a speck on it.
const MOST_INK_IF_BLANK: f32 = 0.025;

/// The least height of a digit or a flag, as a share of the cell.
const LEAST_HEIGHT: f32 = 0.33;

/// The middle of a digit or a flag is within this part of the cell.
const CENTRE: Range<f32> = 0.36..0.64;

/// How far the colour of a digit may be from the skin's, in degrees.
const COLOUR_TOLERANCE: f32 = 24.0;

/// Even after JPEG, a coloured digit has this much chroma.
const TRACE_OF_COLOUR: f32 = 10.0;

/// The least correlation between a glyph and its template.
const LEAST_LIKENESS: f32 = 0.62;

/// A glyph that fits this well, and has no close rival, may have any colour.
const UNMISTAKABLE_LIKENESS: f32 = 0.85;

/// By how much a glyph of the wrong colour may fit better than the one that is chosen.
const RIVAL_TOLERANCE: f32 = 0.12;

/// What is on the face of a cell, apart from its background.
pub(super) struct Ink {
    background: Colour,
    /// How each pixel differs from the background.
    differences: Grid<Colour>,
    /// The size of that difference.
    contrasts: Grid<f32>,
    /// The contrast from which a pixel is mostly ink.
    threshold: f32,
    /// The part of the cell that those pixels show.
    face: Span,
    is_blank: bool,
}

impl Ink {
    pub fn new(picture: &Picture, cell: Area, face: Range<f32>, background: Colour) -> Self {
        let pixels = picture.resample(cell.part(face.clone()), RESOLUTION);
        let differences = pixels.map(|&colour| colour - background);
        let mut contrasts = differences.map(|it| it.faded(CHROMA_WEIGHT).length());
        erase_borders(&mut contrasts, &differences);
        let inked = contrasts.values().iter().filter(|&&it| it >= INK_CONTRAST).count();
        let strongest = contrasts.values().iter().copied().fold(INK_CONTRAST, f32::max);
        // Sharpening and JPEG make some pixels stronger than the ink itself.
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

    /// The digit or question mark that it is, if it is clearly one.
    pub fn glyph(&self, skin: &Skin) -> Option<Glyph> {
        let likenesses = Shape::of(&self.contrasts, self.centred_bounds()?).likenesses();
        let colour = self.colour();
        let has_right_colour = |glyph| match glyph {
            Glyph::Digit(digit) => self.is_like(colour, skin.digits[usize::from(digit) - 1]),
            // It is black in some games and blue in others.
            Glyph::QuestionMark => true,
        };
        let &(best, best_of_all) = likenesses.first()?;
        let &(_, best_of_others) = likenesses.iter().find(|&&(glyph, _)| glyph != best)?;
        let is_unmistakable =
            best_of_all >= UNMISTAKABLE_LIKENESS && best_of_all - best_of_others > RIVAL_TOLERANCE;
        // Without its colour, a flag is a good 1.
        if is_unmistakable && !self.is_flag() {
            return Some(best);
        }
        let &(glyph, likeness) = likenesses.iter().find(|(glyph, _)| has_right_colour(*glyph))?;
        let is_clear = likeness >= LEAST_LIKENESS && likeness >= best_of_all - RIVAL_TOLERANCE;
        // A black disc has much of the shape of a very bold 4, but no trace of its blue.
        let is_grey = (self.background + colour).chroma() < TRACE_OF_COLOUR;
        let may_be_mine = is_grey && likeness < UNMISTAKABLE_LIKENESS && self.is_mine();
        (is_clear && !may_be_mine).then_some(glyph)
    }

    /// Whether it is a red pennant above a pole. Flags differ too much between games for a
    /// template, but in all of them the red is mostly in the upper half, and the pole is thin.
    pub fn is_flag(&self) -> bool {
        const LEAST_REDNESS: f32 = 20.0;
        const PENNANT_AREA: Range<f32> = 0.03..0.45;
        const PENNANT_CENTRE_AT_MOST: f32 = 0.45;
        const MOST_FILLED: f32 = 0.75;

        let Some(bounds) = self.centred_bounds() else { return false };
        let redness = |pixel: Cell| self.differences[pixel].redness();
        let reddest = self.pixels().map(redness).fold(0.0, f32::max);
        let is_red = |&pixel: &Cell| redness(pixel) >= LEAST_REDNESS.max(reddest / 2.0);
        let red_rows =
            Vec::from_iter(self.pixels().filter(is_red).map(|pixel| pixel.y as f32 + 0.5));
        if !PENNANT_AREA.contains(&share_of_face(red_rows.len())) {
            return false;
        }
        let pennant_centre = red_rows.iter().sum::<f32>() / red_rows.len() as f32;
        pennant_centre <= bounds.y.at(PENNANT_CENTRE_AT_MOST) && self.filled(bounds) <= MOST_FILLED
    }

    /// Whether it is a dark disc, with or without spikes and a glint.
    pub fn is_mine(&self) -> bool {
        /// The most chroma that a grey or a black has.
        const GREYS: f32 = 40.0;
        /// The most brightness that a black has.
        const BLACK: f32 = 90.0;
        const LEAST_DARKENING: f32 = 40.0;
        const DISC_FILLED: Range<f32> = 0.45..0.92;
        const CORE: Range<f32> = 0.25..0.75;
        const LEAST_CORE_FILLED: f32 = 0.8;
        const WIDTH_TO_HEIGHT: Range<f32> = 0.8..1.25;

        let Some(bounds) = self.centred_bounds() else { return false };
        let colour = self.background + self.colour();
        let is_black = colour.chroma() < GREYS && colour.luma < BLACK;
        // In Google's game, a mine is a darker shade of a brightly coloured cell.
        let is_on_colour = self.background.chroma() > GREYS;
        (is_black || is_on_colour)
            && colour.luma <= self.background.luma - LEAST_DARKENING
            && WIDTH_TO_HEIGHT.contains(&(bounds.x.length() / bounds.y.length()))
            && DISC_FILLED.contains(&self.filled(bounds))
            && self.filled(bounds.part(CORE)) >= LEAST_CORE_FILLED
    }

    /// The pixels that are mostly ink.
    fn pixels(&self) -> impl Iterator<Item = Cell> {
        let inked = self.contrasts.iter().filter(|&(_, &contrast)| contrast >= self.threshold);
        inked.map(|(pixel, _)| pixel)
    }

    /// The share of `area` that is ink.
    fn filled(&self, area: Area) -> f32 {
        let columns = area.x.pixels(RESOLUTION);
        let rows = area.y.pixels(RESOLUTION);
        let inside = self.pixels().filter(|it| columns.contains(&it.x) && rows.contains(&it.y));
        inside.count() as f32 / (columns.len() * rows.len()).max(1) as f32
    }

    /// The smallest rectangle of pixels around the ink, if it has the size and place of a glyph.
    fn centred_bounds(&self) -> Option<Area> {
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
    fn colour(&self) -> Colour {
        Colour::mean(self.pixels().map(|pixel| self.differences[pixel]))
    }

    /// Whether ink of the colour `wanted` could make this `difference` from the background. Only
    /// its direction counts, since a thin stroke is blended with the background.
    fn is_like(&self, difference: Colour, wanted: Colour) -> bool {
        // JPEG leaves a thin stroke with as little as half of its chroma.
        const CHROMA_KEPT: [f32; 2] = [1.0, 0.5];
        let wanted = wanted - self.background;
        CHROMA_KEPT.iter().any(|&kept| difference.angle_to(wanted.faded(kept)) <= COLOUR_TOLERANCE)
    }
}

/// Erases the lines and bevels that reach into the face, as they do in games that draw them thick.
fn erase_borders(contrasts: &mut Grid<f32>, differences: &Grid<Colour>) {
    const DEEPEST: usize = 3;
    /// A border is fainter than the black foot of a flag, which can be just as long.
    const BORDER_CONTRAST: Range<f32> = 14.0..100.0;
    /// And it is grey, unlike the stroke of a very large digit.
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

fn share_of_face(pixels: usize) -> f32 {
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
