//! Reads one cell: its outline, its background, and whether it is hidden or open.
//!
//! Distances within a cell are shares of its width, so they hold at any zoom.

use std::ops::Range;

use super::bevel;
use super::colour::Colour;
use super::geometry::{Area, Axis, Span};
use super::ink::Ink;
use super::lattice::{CLEAR_OF_CORNERS, LINE_RADIUS};
use super::picture::Picture;
use super::shapes::Glyph;
use super::skin::{Background, Skin, State, Style};
use super::symbols;
use crate::minesweeper::Tile;

/// How much of a cell may be missing at the edge of the picture, as after a crop by hand.
const MOST_CROPPED: f32 = 0.15;

/// The part of a raised cell that is clear of its bevel.
const RAISED_FACE: Range<f32> = 0.2..0.8;

/// The part of a flat cell in which a digit or a flag can be.
const FLAT_FACE: Range<f32> = 0.13..0.87;

/// Every skin's background is at least this bright, and nearly every ink is darker.
const LIGHT: f32 = 150.0;

/// What a cell shows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Content {
    /// A cell of a game in progress, with the brightness of its background.
    Tile {
        drawing: Drawing,
        luma: f32,
    },
    Mine,
    /// The cell matches nothing that the skin draws.
    Unknown,
}

/// One of the ways in which a game draws a tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Drawing {
    Plain(Tile),
    /// A hidden cell with the player's question mark on it.
    QuestionMark,
    /// A clue on the background that warns of too many flags.
    Warning(u8),
}

impl Drawing {
    pub fn tile(self) -> Tile {
        match self {
            Self::Plain(tile) => tile,
            Self::QuestionMark => Tile::Hidden,
            Self::Warning(clue) => Tile::Clue(clue),
        }
    }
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
        // Three of the four sides are enough, since one may merge with the frame.
        self.is_in_picture(cell)
            && self.marked_sides(cell) >= 3
            && self.background(cell).1.is_some()
    }

    pub fn read(self, cell: Area) -> Content {
        let (background, kind) = self.background(cell);
        let states = match kind {
            Some(kind) => self.possible_states(cell, kind, background.luma),
            None => &[],
        };
        let is_warning = kind.is_some_and(|kind| kind.is_warning);
        let luma = background.luma;
        match states.iter().find_map(|&state| self.read_as(state, cell, background)) {
            Some(Drawing::Plain(Tile::Clue(clue @ 1..))) if is_warning => {
                return Content::Tile { drawing: Drawing::Warning(clue), luma };
            }
            Some(drawing) => return Content::Tile { drawing, luma },
            None => {}
        }
        // A mine can be on any background. The one that ended the game is often on red.
        let ink = Ink::new(self.picture, cell, FLAT_FACE, background);
        if symbols::is_mine(&ink) { Content::Mine } else { Content::Unknown }
    }

    /// How much the brightness changes across the side of `cell` that is at this `place` on `axis`.
    pub fn side_contrast(self, cell: Area, axis: Axis, place: f32) -> f32 {
        let near = Span::around(place, LINE_RADIUS * cell[axis].length());
        let strip = Area::oriented(axis, near, cell[axis.other()].part(CLEAR_OF_CORNERS));
        self.picture.contrast(strip, axis)
    }

    /// What `cell` shows, assuming that it is in this `state`. It is `None` if nothing fits, as
    /// with a digit on a hidden cell.
    fn read_as(self, state: State, cell: Area, background: Colour) -> Option<Drawing> {
        let is_raised = self.skin.style == Style::Bevelled && state == State::Hidden;
        let face = if is_raised { RAISED_FACE } else { FLAT_FACE };
        let ink = Ink::new(self.picture, cell, face, background);
        match state {
            State::Hidden if ink.is_blank() => Some(Drawing::Plain(Tile::Hidden)),
            State::Hidden if symbols::is_flag(&ink) => Some(Drawing::Plain(Tile::Flag)),
            State::Open if ink.is_blank() => Some(Drawing::Plain(Tile::Clue(0))),
            _ => match (state, symbols::glyph(&ink, self.skin)?) {
                (State::Hidden, Glyph::QuestionMark) => Some(Drawing::QuestionMark),
                (State::Open, Glyph::Digit(digit)) => Some(Drawing::Plain(Tile::Clue(digit))),
                _ => None,
            },
        }
    }

    /// The colour behind the digit or flag, and which of the skin's backgrounds that is.
    fn background(self, cell: Area) -> (Colour, Option<&'static Background>) {
        const SAMPLES_ACROSS: usize = 11;
        // JPEG smears the colour of the ink over the background. More ink makes the cell darker on
        // average, so a darker cell is allowed a stronger tint.
        const TINT_PER_DARKENING: f32 = 0.6;

        let mut samples = self.picture.samples(cell.part(FLAT_FACE), SAMPLES_ACROSS);
        samples.sort_unstable_by_key(|colour| colour.luma as u8);
        let colour = background_among(&samples);
        let light_samples = samples.iter().filter(|sample| sample.luma >= LIGHT).count();
        if light_samples < samples.len() / 5 {
            // This is light text on a dark page. Not even a bold digit leaves so little background.
            return (colour, None);
        }
        let darkening = (colour.luma - Colour::mean(samples).luma).max(0.0);
        (colour, self.skin.tinted_background(colour, TINT_PER_DARKENING * darkening))
    }

    fn is_in_picture(self, cell: Area) -> bool {
        Axis::BOTH.into_iter().all(|axis| {
            let needed = cell[axis].part(MOST_CROPPED..1.0 - MOST_CROPPED);
            needed.start >= 0.0 && needed.end <= self.picture.length(axis) as f32
        })
    }

    /// The number of its sides at which the brightness changes, or the picture ends.
    fn marked_sides(self, cell: Area) -> usize {
        let mut count = 0;
        for axis in Axis::BOTH {
            for side in [cell[axis].start, cell[axis].end] {
                let near = Span::around(side, LINE_RADIUS * cell[axis].length());
                let is_cropped = near.start < 0.0 || near.end > self.picture.length(axis) as f32;
                let contrast = self.side_contrast(cell, axis, side);
                if is_cropped || contrast >= f32::from(self.skin.line_contrast) {
                    count += 1;
                }
            }
        }
        count
    }

    /// The states that the cell may be in, the likelier first.
    fn possible_states(self, cell: Area, background: &Background, luma: f32) -> &'static [State] {
        // At a corner of the board, two sides may merge with whatever is around it.
        if !self.is_in_picture(cell) || self.marked_sides(cell) < 2 {
            return &[];
        }
        match background.state {
            Some(State::Hidden) => &[State::Hidden],
            Some(State::Open) => &[State::Open],
            None => bevel::possible_states(self.picture, cell, luma),
        }
    }
}

/// The colour of the background, from samples of a face that are sorted by brightness. It is the
/// commonest of the light colours, since a bold digit can cover more than half of the face.
fn background_among(samples: &[Colour]) -> Colour {
    /// Samples whose brightness differs by no more than this count as one colour.
    const NOISE: f32 = 16.0;
    /// Each colour is weighted by how much brighter it is than this, since the blurred rim of a
    /// digit can be as common as the background.
    const DARK: usize = 80;

    // The lightest third of the samples always counts as light, even in a dark cell.
    let dark_count = samples.partition_point(|sample| sample.luma < LIGHT);
    let first_light = dark_count.min(samples.len() * 2 / 3);
    let alike_from = |start: usize| {
        let lighter = &samples[start..];
        let alike_count = lighter.partition_point(|sample| sample.luma <= lighter[0].luma + NOISE);
        &lighter[..alike_count]
    };
    let weight = |alike: &&[Colour]| alike.len() * (alike[0].luma as usize).saturating_sub(DARK);
    let commonest = (first_light..samples.len()).map(alike_from).max_by_key(weight);
    Colour::mean(commonest.unwrap_or_default().iter().copied())
}
