//! Compares the shape of some ink with drawings of the digits, by correlation.

use std::sync::LazyLock;

use super::geometry::Area;
use super::typefaces::{SIZE, TYPEFACES, Typeface};
use crate::util::grid::{Cell, Grid, Size};

/// A character that a cell can show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Glyph {
    /// A clue from 1 to 8.
    Digit(u8),
    /// The player's mark on a hidden cell.
    QuestionMark,
}

const SHAPE_SIZE: Size = Size { width: SIZE, height: SIZE };

/// Every glyph in every typeface.
static TEMPLATES: LazyLock<Vec<(Glyph, Shape)>> = LazyLock::new(|| {
    let mut templates = vec![];
    for typeface in &TYPEFACES {
        let glyphs = (1..=8).map(Glyph::Digit).chain([Glyph::QuestionMark]);
        for (index, glyph) in glyphs.enumerate() {
            templates.push((glyph, Shape::drawn(typeface, index)));
        }
    }
    templates
});

/// A glyph that has been stretched to a fixed size and blurred a little, so that the width and the
/// exact course of its strokes matter less. Its values have a mean of 0 and a norm of 1.
pub(super) struct Shape(Grid<f32>);

impl Shape {
    /// The shape of the ink within `bounds`, given the strength of the ink at each pixel.
    pub fn of(ink: &Grid<f32>, bounds: Area) -> Self {
        // Each pixel of the shape is the sum of 2 × 2 samples. `new` normalises the values, so
        // there is no need to divide by 4.
        let mut stretched = Grid::filled(SHAPE_SIZE, 0.0);
        for (row, y) in bounds.y.samples(2 * SIZE).enumerate() {
            for (column, x) in bounds.x.samples(2 * SIZE).enumerate() {
                let sample = ink[Cell { x: x as usize, y: y as usize }];
                stretched[Cell { x: column / 2, y: row / 2 }] += sample;
            }
        }
        Self::new(&stretched)
    }

    /// Each template's glyph with its correlation to this shape, from -1 to 1. The best is first.
    pub fn likenesses(&self) -> Vec<(Glyph, f32)> {
        let likeness = |(glyph, template): &(Glyph, Shape)| (*glyph, self.correlation(template));
        let mut likenesses = Vec::from_iter(TEMPLATES.iter().map(likeness));
        likenesses.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        likenesses
    }

    /// The glyph at `index` in `typeface`.
    fn drawn(typeface: &Typeface, index: usize) -> Self {
        // Each glyph is followed by one blank column.
        let left = index * (SIZE + 1);
        let is_ink = |pixel: Cell| typeface[pixel.y].as_bytes()[left + pixel.x] == b'#';
        Self::new(&Grid::from_fn(SHAPE_SIZE, |pixel| f32::from(is_ink(pixel))))
    }

    fn new(ink: &Grid<f32>) -> Self {
        /// In the blur, a pixel's own value has this weight, and the mean of its neighbours has a
        /// weight of 1.
        const OWN_WEIGHT: f32 = 0.6;
        let blurred = Grid::from_fn(SHAPE_SIZE, |pixel| {
            let around = SHAPE_SIZE.neighbours(pixel).map(|near| ink[near]);
            OWN_WEIGHT * ink[pixel] + around.clone().sum::<f32>() / around.count() as f32
        });
        let mean = blurred.values().iter().sum::<f32>() / SHAPE_SIZE.area() as f32;
        let centred = blurred.map(|value| value - mean);
        let norm = centred.values().iter().map(|value| value * value).sum::<f32>().sqrt();
        Self(centred.map(|value| value / norm.max(f32::EPSILON)))
    }

    fn correlation(&self, other: &Self) -> f32 {
        self.0.values().iter().zip(other.0.values()).map(|(one, other)| one * other).sum()
    }
}
