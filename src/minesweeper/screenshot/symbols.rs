//! Tells which symbol some ink is: a digit, a question mark, a flag or a mine.
//!
//! A digit is recognised by its shape and its colour together. Colour alone is never enough, since
//! JPEG turns the blue of a 1 into the blue of a 4. Shape alone is seldom enough, since a small 3
//! is much like an 8. But a very clear shape is accepted in any colour, because some clones colour
//! their digits in their own way.

use std::ops::Range;

use super::colour::Colour;
use super::ink::{Ink, share_of_face};
use super::shapes::Glyph;
use super::skin::Skin;
use crate::util::grid::Cell;

/// How far the colour of a digit may be from the skin's colour for that digit. Both are taken as
/// differences from the background, and this is the angle between them, in degrees.
const COLOUR_TOLERANCE: f32 = 24.0;

/// Even after JPEG, a coloured digit has this much chroma.
const TRACE_OF_COLOUR: f32 = 10.0;

/// The least correlation between a glyph and its template.
const LEAST_LIKENESS: f32 = 0.62;

/// A glyph that fits this well, and has no close rival, may have any colour.
const UNMISTAKABLE_LIKENESS: f32 = 0.85;

/// A glyph of the right colour is still chosen if one of the wrong colour fits better by no more
/// than this. A glyph has no close rival if it beats all others by more than this.
const RIVAL_TOLERANCE: f32 = 0.12;

/// The digit or question mark that `ink` is, if it is clearly one.
pub(super) fn glyph(ink: &Ink, skin: &Skin) -> Option<Glyph> {
    let likenesses = ink.shape()?.likenesses();
    let &(best, best_of_all) = likenesses.first()?;
    let &(_, best_of_others) = likenesses.iter().find(|&&(glyph, _)| glyph != best)?;
    let is_unmistakable =
        best_of_all >= UNMISTAKABLE_LIKENESS && best_of_all - best_of_others > RIVAL_TOLERANCE;
    // By shape alone, a flag would pass for a 1.
    if is_unmistakable && !is_flag(ink) {
        return Some(best);
    }

    let difference = ink.mean_difference();
    let has_right_colour = |glyph| match glyph {
        Glyph::Digit(digit) => {
            is_like(difference, skin.digits[usize::from(digit) - 1] - ink.background())
        }
        // A question mark is black in some games and blue in others.
        Glyph::QuestionMark => true,
    };
    let &(glyph, likeness) = likenesses.iter().find(|(glyph, _)| has_right_colour(*glyph))?;
    let is_clear = likeness >= LEAST_LIKENESS && likeness >= best_of_all - RIVAL_TOLERANCE;
    // A black disc has much of the shape of a very bold 4, but no trace of its blue.
    let is_grey = (ink.background() + difference).chroma() < TRACE_OF_COLOUR;
    let may_be_mine = is_grey && likeness < UNMISTAKABLE_LIKENESS && is_mine(ink);
    (is_clear && !may_be_mine).then_some(glyph)
}

/// Whether `ink` is a red pennant above a pole. Flags differ too much between games for a template,
/// but in all of them the red is mostly in the upper half, and the pole is thin.
pub(super) fn is_flag(ink: &Ink) -> bool {
    /// JPEG leaves at least this much of a small pennant's red.
    const LEAST_REDNESS: f32 = 20.0;
    /// The share of the face that is red.
    const PENNANT_AREA: Range<f32> = 0.03..0.45;
    /// How far down the flag the centre of the red may be. A cross or a ring has it halfway.
    const LOWEST_PENNANT: f32 = 0.45;
    /// How much of the rectangle around the flag may be ink.
    const MOST_FILLED: f32 = 0.75;

    let Some(bounds) = ink.centred_bounds() else { return false };
    let redness = |pixel: Cell| ink.difference(pixel).redness();
    let reddest = ink.pixels().map(redness).fold(0.0, f32::max);
    let is_red = |&pixel: &Cell| redness(pixel) >= LEAST_REDNESS.max(reddest / 2.0);
    let red_rows = Vec::from_iter(ink.pixels().filter(is_red).map(|pixel| pixel.y as f32 + 0.5));
    if !PENNANT_AREA.contains(&share_of_face(red_rows.len())) {
        return false;
    }
    let pennant_centre = red_rows.iter().sum::<f32>() / red_rows.len() as f32;
    pennant_centre <= bounds.y.at(LOWEST_PENNANT) && ink.filled(bounds) <= MOST_FILLED
}

/// Whether `ink` is a dark disc, with or without spikes and a glint.
pub(super) fn is_mine(ink: &Ink) -> bool {
    const WIDTH_TO_HEIGHT: Range<f32> = 0.8..1.25;
    /// How much of the square around it is ink. A plain disc fills π/4, and spikes make that less.
    const DISC_FILLED: Range<f32> = 0.45..0.92;
    /// The middle of a mine is solid, apart from its glint. No digit has a solid middle.
    const CORE: Range<f32> = 0.25..0.75;
    const LEAST_CORE_FILLED: f32 = 0.8;

    let Some(bounds) = ink.centred_bounds() else { return false };
    has_colour_of_a_mine(ink)
        && WIDTH_TO_HEIGHT.contains(&(bounds.x.length() / bounds.y.length()))
        && DISC_FILLED.contains(&ink.filled(bounds))
        && ink.filled(bounds.part(CORE)) >= LEAST_CORE_FILLED
}

/// A classic mine is black. In Google's game, a mine is a darker shade of a brightly coloured cell.
fn has_colour_of_a_mine(ink: &Ink) -> bool {
    const MOST_CHROMA_OF_GREY: f32 = 40.0;
    const MOST_LUMA_OF_BLACK: f32 = 90.0;
    const LEAST_DARKENING: f32 = 40.0;

    let background = ink.background();
    let colour = background + ink.mean_difference();
    let is_black = colour.chroma() < MOST_CHROMA_OF_GREY && colour.luma < MOST_LUMA_OF_BLACK;
    let is_on_colour = background.chroma() > MOST_CHROMA_OF_GREY;
    (is_black || is_on_colour) && colour.luma <= background.luma - LEAST_DARKENING
}

/// Whether a `difference` from the background could be the `wanted` one. Only its direction counts,
/// since a thin stroke is blended with the background.
fn is_like(difference: Colour, wanted: Colour) -> bool {
    // JPEG leaves a thin stroke with as little as half of its chroma.
    const CHROMA_KEPT: [f32; 2] = [1.0, 0.5];
    CHROMA_KEPT.iter().any(|&kept| difference.angle_to(wanted.faded(kept)) <= COLOUR_TOLERANCE)
}
