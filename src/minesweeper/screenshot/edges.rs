//! Straight edges of brightness, from which the lines between cells are found.
//!
//! For vertical edges, the picture is cut into horizontal strips, and each strip is averaged into
//! one row of pixels. That keeps long edges, and weakens text and noise. Horizontal edges are found
//! in the same way.

use super::geometry::{Area, Axis, PerAxis, Span};
use super::picture::Picture;
use super::skin::{Skin, Style};

/// The thickness of a strip in pixels, which is less than the smallest cell.
const STRIP: usize = 8;

/// An edge counts for no more than this many times the skin's line contrast, so that a bold digit
/// beside a faint line does not outweigh it.
const STRENGTH_CAP: u8 = 4;

/// The strips that run along one axis, stored one after another. For each position along a strip,
/// `sums` holds the total brightness of the pixels across the strip's thickness.
pub(super) struct Strips {
    length: usize,
    sums: Vec<u16>,
}

impl Strips {
    pub fn of(picture: &Picture) -> PerAxis<Self> {
        let width = picture.length(Axis::X);
        let height = picture.length(Axis::Y);
        let mut along_x = vec![0; width * height.div_ceil(STRIP)];
        let mut along_y = vec![0; height * width.div_ceil(STRIP)];
        for (y, row) in picture.luma_rows().enumerate() {
            for (sum, &luma) in along_x[y / STRIP * width..].iter_mut().zip(row) {
                *sum += u16::from(luma);
            }
            for (strip, lumas) in row.as_chunks::<STRIP>().0.iter().enumerate() {
                along_y[strip * height + y] = lumas.iter().copied().map(u16::from).sum();
            }
        }
        PerAxis {
            x: Self { length: width, sums: along_x },
            y: Self { length: height, sums: along_y },
        }
    }
}

/// The edges that cross one axis: vertical edges for X, and horizontal edges for Y.
pub(super) struct Edges {
    axis: Axis,
    length: usize,
    /// One entry for each pixel along each strip: the strength of the edge between that pixel and
    /// the one before it, or 0 if there is no edge.
    strengths: Vec<u8>,
}

impl Edges {
    /// Keeps the edges that could be between two cells of `skin`.
    pub fn new(strips: &Strips, axis: Axis, skin: &Skin) -> Self {
        let mut strengths = vec![0; strips.sums.len()];
        let rows = strengths.chunks_mut(strips.length).zip(strips.sums.chunks(strips.length));
        for (strengths, sums) in rows {
            let sums_after = sums.get(skin.step_width..).unwrap_or_default();
            // A step is measured between pixels `step_width` apart, and recorded halfway between.
            let middles = strengths.iter_mut().skip(skin.step_width.div_ceil(2));
            for (strength, (&before, &after)) in middles.zip(sums.iter().zip(sums_after)) {
                *strength = edge_strength(before, after, skin);
            }
        }
        Self { axis, length: strips.length, strengths }
    }

    /// The places of the lines that cross at least half of `area`, in order.
    pub fn lines_across(&self, area: Area) -> Vec<f32> {
        let pixels = area[self.axis].pixels(self.length);
        let mut crossings = vec![0_u16; pixels.len()];
        let mut strip_count = 0;
        for strip in self.strips(area[self.axis.other()]) {
            for (count, &strength) in crossings.iter_mut().zip(&strip[pixels.clone()]) {
                *count += u16::from(strength > 0);
            }
            strip_count += 1;
        }

        // A blurred line is several pixels wide, so each run of such pixels gives one line, at its
        // middle.
        let is_line = |&count: &u16| count > 0 && 2 * count >= strip_count;
        let mut lines = vec![];
        let mut start = pixels.start;
        for run in crossings.chunk_by(|one, next| is_line(one) == is_line(next)) {
            if is_line(&run[0]) {
                lines.push(start as f32 + (run.len() - 1) as f32 / 2.0);
            }
            start += run.len();
        }
        lines
    }

    /// The place of the strongest line across `area`, to a fraction of a pixel.
    pub fn strongest_line(&self, area: Area) -> Option<f32> {
        // `Span::pixels` picks pixels by their centres, but an edge is at the start of its pixel.
        // So the span is shifted by half a pixel.
        let along = area[self.axis];
        let pixels = Span::between(along.start + 0.5, along.end + 0.5).pixels(self.length);
        let mut totals = vec![0.0; pixels.len()];
        for strip in self.strips(area[self.axis.other()]) {
            for (total, &strength) in totals.iter_mut().zip(&strip[pixels.clone()]) {
                *total += f32::from(strength);
            }
        }

        // Weaker edges nearby are those of digits and flags. They must not pull the line aside.
        let floor = totals.iter().copied().fold(0.0, f32::max) / 2.0;
        let mut weight = 0.0;
        let mut moment = 0.0;
        for (offset, total) in totals.into_iter().enumerate() {
            let excess = (total - floor).max(0.0);
            weight += excess;
            moment += excess * offset as f32;
        }
        // The line is at the weighted mean of the strong edges.
        if weight > 0.0 { Some(pixels.start as f32 + moment / weight) } else { None }
    }

    /// The strips that lie mostly within `across`.
    fn strips(&self, across: Span) -> impl Iterator<Item = &[u8]> {
        let in_strips = Span::between(across.start / STRIP as f32, across.end / STRIP as f32);
        let strips = in_strips.pixels(self.strengths.len() / self.length);
        self.strengths[strips.start * self.length..strips.end * self.length].chunks(self.length)
    }
}

fn edge_strength(sum_before: u16, sum_after: u16, skin: &Skin) -> u8 {
    let step = match skin.style {
        // Between any two cells, open or hidden, there is exactly one step from dark to light. The
        // steps from light to dark are in different places for a line and for a bevel.
        Style::Bevelled => sum_after.saturating_sub(sum_before),
        Style::Chequered => sum_after.abs_diff(sum_before),
    };
    let step = (step / STRIP as u16) as u8;
    if step < skin.line_contrast { 0 } else { step.min(skin.line_contrast * STRENGTH_CAP) }
}
