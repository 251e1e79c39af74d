//! Reads one cell: its outline, its background, and whether it is hidden or open.
//!
//! Distances within a cell are shares of its width, so they hold at any zoom.

use std::ops::Range;

use super::colour::Colour;
use super::geometry::{Area, Axis, Span};
use super::ink::Ink;
use super::lattice::LINE_RADIUS;
use super::picture::Picture;
use super::shapes::Glyph;
use super::skin::{Background, Skin, State, Style};
use crate::minesweeper::Tile;

/// How much of a cell may be missing at the edge of the picture, as after a crop by hand.
const MOST_CROPPED: f32 = 0.15;

/// The part of a raised cell that is clear of its bevel.
const RAISED_FACE: Range<f32> = 0.2..0.8;

/// The part of a flat cell in which a digit or a flag can be.
const FLAT_FACE: Range<f32> = 0.13..0.87;

/// The part of each side that is clear of the corners.
const MIDDLE: Range<f32> = 0.25..0.75;

/// Where a raised cell is lit, from its left or top side.
const HIGHLIGHT: Range<f32> = 0.05..0.18;

/// Where it may be lit too, since the lattice is not exact.
const BEFORE_HIGHLIGHT: Range<f32> = -0.06..HIGHLIGHT.start;

/// A highlight goes at least this share of the way from the cell's brightness to white. Sharpening
/// and JPEG put a weaker halo beside every dark line.
const HIGHLIGHT_SHARE: f32 = 0.45;

/// Within this range a highlight may be a halo, or a halo a highlight, so a digit or flag decides.
const DOUBTFUL_SHARE: Range<f32> = 0.2..0.8;

/// Where a raised cell is in shadow, from its left or top side.
const SHADOW: Range<f32> = 0.75..1.0;

/// A shadow or a line is at least this much darker than the cell.
const SHADOW_CONTRAST: f32 = 22.0;

/// What a cell shows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Content {
    /// A cell of a game in progress, with the brightness of its background.
    Tile {
        tile: Tile,
        luma: f32,
    },
    Mine,
    /// Nothing that the skin has.
    Unknown,
}

/// Reads the cells of one skin in one picture.
#[derive(Clone, Copy)]
pub(super) struct CellReader<'a> {
    pub picture: &'a Picture,
    pub skin: &'static Skin,
}

impl CellReader<'_> {
    /// Whether `cell` has the background and the outline of a cell, whatever is drawn in it.
    pub fn has_outline(self, cell: Area) -> bool {
        self.is_in_picture(cell) && self.has_lines(cell) && self.background(cell).1.is_some()
    }

    pub fn read(self, cell: Area) -> Content {
        let (background, kind) = self.background(cell);
        let states = match kind {
            Some(kind) => self.possible_states(cell, kind, background.luma),
            None => &[],
        };
        if let Some(tile) = states.iter().find_map(|&state| self.read_as(state, cell, background)) {
            return Content::Tile { tile, luma: background.luma };
        }
        // A mine can be on any background. The one that ended the game is often on red.
        let ink = Ink::new(self.picture, cell, FLAT_FACE, background);
        if ink.is_mine() { Content::Mine } else { Content::Unknown }
    }

    /// The tile that `cell` shows, if what is drawn on it suits this `state`.
    fn read_as(self, state: State, cell: Area, background: Colour) -> Option<Tile> {
        let is_raised = self.skin.style == Style::Bevelled && state == State::Hidden;
        let face = if is_raised { RAISED_FACE } else { FLAT_FACE };
        let ink = Ink::new(self.picture, cell, face, background);
        match state {
            State::Hidden if ink.is_blank() => Some(Tile::Hidden),
            State::Hidden if ink.is_flag() => Some(Tile::Flag),
            State::Open if ink.is_blank() => Some(Tile::Clue(0)),
            _ => match (state, ink.glyph(self.skin)?) {
                (State::Hidden, Glyph::QuestionMark) => Some(Tile::Hidden),
                (State::Open, Glyph::Digit(digit)) => Some(Tile::Clue(digit)),
                _ => None,
            },
        }
    }

    /// The colour behind the digit or flag, and which of the skin's backgrounds that is.
    fn background(self, cell: Area) -> (Colour, Option<&'static Background>) {
        const SAMPLES_ACROSS: usize = 11;
        // JPEG smears the chroma of ink over the background, and the more ink the more so.
        const TINT_PER_DARKENING: f32 = 0.6;

        let mut samples =
            Vec::from_iter(self.picture.samples(cell.part(FLAT_FACE), SAMPLES_ACROSS));
        samples.sort_unstable_by_key(|colour| colour.luma as u8);
        let colour = background_among(&samples);
        let darkening = (colour.luma - Colour::mean(samples).luma).max(0.0);
        (colour, self.skin.tinted_background(colour, TINT_PER_DARKENING * darkening))
    }

    fn is_in_picture(self, cell: Area) -> bool {
        Axis::BOTH.into_iter().all(|axis| {
            let needed = cell[axis].part(MOST_CROPPED..1.0 - MOST_CROPPED);
            needed.start >= 0.0 && needed.end <= self.picture.length(axis) as f32
        })
    }

    /// Whether the brightness changes at three or more of its sides. One may merge with the frame.
    fn has_lines(self, cell: Area) -> bool {
        let mut lines = 0;
        for axis in Axis::BOTH {
            for side in [cell[axis].start, cell[axis].end] {
                let near = Span::around(side, LINE_RADIUS * cell[axis].length());
                let is_cropped = near.start < 0.0 || near.end > self.picture.length(axis) as f32;
                let strip = Area::oriented(axis, near, cell[axis.other()].part(MIDDLE));
                let contrast = self.picture.contrast(strip, axis);
                if is_cropped || contrast >= f32::from(self.skin.line_contrast) {
                    lines += 1;
                }
            }
        }
        lines >= 3
    }

    /// The states that the cell may be in, the likelier first.
    fn possible_states(self, cell: Area, background: &Background, luma: f32) -> &'static [State] {
        if !self.is_in_picture(cell) || !self.has_lines(cell) {
            return &[];
        }
        match background.state {
            Some(State::Hidden) => &[State::Hidden],
            Some(State::Open) => &[State::Open],
            None => self.states_by_bevel(cell, luma),
        }
    }

    /// A hidden cell is lit at its left and top, and in shadow at its right and bottom.
    fn states_by_bevel(self, cell: Area, luma: f32) -> &'static [State] {
        let is_uncropped = |&axis: &Axis| cell[axis].start > -1.0;
        let axes = Axis::BOTH.into_iter().filter(is_uncropped);
        let highlights = Vec::from_iter(axes.map(|axis| self.highlight(cell, axis, luma)));
        if highlights.is_empty() {
            return &[];
        }
        let highlight = highlights.iter().sum::<f32>() / highlights.len() as f32;
        let share = (highlight - luma) / (255.0 - luma);
        let is_lit = share >= HIGHLIGHT_SHARE;
        let mut shadows = Axis::BOTH.into_iter().flat_map(|axis| self.profile(cell, axis, SHADOW));
        if is_lit && !shadows.any(|shadow| shadow <= luma - SHADOW_CONTRAST) {
            // The light is that of something beside the board, or of something on top of it.
            return if DOUBTFUL_SHARE.contains(&share) { &[State::Open] } else { &[] };
        }
        match (is_lit, DOUBTFUL_SHARE.contains(&share)) {
            (true, false) => &[State::Hidden],
            (true, true) => &[State::Hidden, State::Open],
            (false, true) => &[State::Open, State::Hidden],
            (false, false) => &[State::Open],
        }
    }

    /// The greatest brightness near the start of `axis`, in a cell whose background has `luma`.
    fn highlight(self, cell: Area, axis: Axis, luma: f32) -> f32 {
        // Anything light that is beyond a dark line is not part of this cell.
        let outwards = self.profile(cell, axis, BEFORE_HIGHLIGHT).into_iter().rev();
        let before = outwards.take_while(|&value| value > luma - SHADOW_CONTRAST);
        before.chain(self.profile(cell, axis, HIGHLIGHT)).fold(luma, f32::max)
    }

    /// The brightness at each pixel of this `part` of the way through the cell along `axis`.
    fn profile(self, cell: Area, axis: Axis, part: Range<f32>) -> Vec<f32> {
        let strip = Area::oriented(axis, cell[axis].part(part), cell[axis.other()].part(MIDDLE));
        self.picture.profile(strip, axis)
    }
}

/// The colour of the background, from samples of a face that are sorted by brightness. It is the
/// commonest of the light colours, since a bold digit can cover more than half of the face.
fn background_among(samples: &[Colour]) -> Colour {
    const LIGHT: f32 = 150.0;
    const NOISE: f32 = 16.0;
    let first_light = samples.partition_point(|it| it.luma < LIGHT).min(samples.len() * 2 / 3);
    let alike_from = |start: usize| {
        let lighter = &samples[start..];
        &lighter[..lighter.partition_point(|it| it.luma <= lighter[0].luma + NOISE)]
    };
    let commonest = (first_light..samples.len()).map(alike_from).max_by_key(|alike| alike.len());
    Colour::mean(commonest.unwrap_or_default().iter().copied())
}
