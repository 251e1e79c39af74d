//! Decides whether a board ends at one of its sides, or goes on out of sight.
//!
//! A mistake here would go unnoticed. A board that has lost a row still looks like a board, but its
//! outer clues would make cells seem safe when they are not.

use std::ops::Range;

use super::board::Board;
use super::cell::{CellReader, Content};
use super::colour::Colour;
use super::geometry::{Area, Axis, PerAxis, Side, Span};
use super::lattice::LINE_RADIUS;
use super::skin::Style;
use crate::minesweeper::Cut;

/// How far outside a side the grid lines are looked for, in cells. Nearer than this, the board's
/// own lines may have been blurred outwards. Further out, digits get in the way.
const PARTIAL_CELL: Range<f32> = 0.09..0.22;

/// The distance from a side of the board to the flat part of its frame, in cells. The flat part is
/// beyond the frame's bevel.
const FRAME: Range<f32> = 0.26..0.42;

/// The distance from a side of the board to the bevel of its frame, in cells.
const FRAME_BEVEL: Range<f32> = 0.0..0.16;

/// JPEG leaks a faint echo of a line into the pixels beyond its end. The echo has at most this
/// share of the line's contrast.
const STRONGEST_ECHO: f32 = 0.3;

/// A page with light text on it is darker than this on average, and no part of a cell is.
const DARK_PAGE: f32 = 75.0;

/// The least brightness of a lit bevel.
const WHITE: f32 = 225.0;

/// What the picture shows just outside a side of the board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Beyond {
    MoreCells,
    Frame,
    /// The edge of the picture, or something that is no part of the game.
    Nothing,
}

/// The sides beyond which the board goes on, as far as the picture tells, apart from those that are
/// `known` to be cut.
pub(super) fn other_cut_sides(board: &Board, known: Cut) -> Cut {
    let beyond = |side| if side_is_in(known, side) { Beyond::MoreCells } else { look(board, side) };
    let all_sides = Side::ALL.map(beyond);
    let is_framed = all_sides.contains(&Beyond::Frame);
    let is_partial = all_sides.contains(&Beyond::MoreCells);
    let is_usual = board.reader.skin.level(board.lattice.size()).is_some();

    // A side at which the frame is missing, though the opposite side has it.
    let has_lost_frame =
        |side: Side| beyond(side) == Beyond::Nothing && beyond(side.opposite()) == Beyond::Frame;
    let is_cropped = |&side: &Side| band_outside(board, side, FRAME).is_none();
    let cropped_sides = Side::ALL.into_iter().filter(is_cropped);
    // The picture may show only a corner of the board if it ends at two sides that lost the frame.
    let is_corner = cropped_sides.filter(|&side| has_lost_frame(side)).count() == 2;

    let is_cut = |side| match beyond(side) {
        Beyond::MoreCells => !side_is_in(known, side),
        Beyond::Frame => false,
        // The board was cropped or covered right at a grid line. Only its other sides and its size
        // can tell whether that was its last line.
        Beyond::Nothing if is_partial => is_framed,
        // The corner of a large board can have the size of a small one.
        Beyond::Nothing if is_usual && is_corner => fits_in_a_larger_level(board),
        Beyond::Nothing if is_usual => {
            has_lost_frame(side) && is_short_of_a_usual_size(board, side)
        }
        Beyond::Nothing => is_framed || is_short_of_a_usual_size(board, side),
    };
    Cut {
        left: is_cut(Side::Left),
        right: is_cut(Side::Right),
        top: is_cut(Side::Top),
        bottom: is_cut(Side::Bottom),
    }
}

fn side_is_in(cut: Cut, side: Side) -> bool {
    match side {
        Side::Left => cut.left,
        Side::Right => cut.right,
        Side::Top => cut.top,
        Side::Bottom => cut.bottom,
    }
}

fn look(board: &Board, side: Side) -> Beyond {
    if shows_more_cells(board, side) {
        Beyond::MoreCells
    } else if has_frame(board, side) {
        Beyond::Frame
    } else {
        Beyond::Nothing
    }
}

/// Whether more rows or columns at `side` would give the board the size of a standard level.
fn is_short_of_a_usual_size(board: &Board, side: Side) -> bool {
    let axis = Axis::through(side);
    board.reader.skin.levels.iter().any(|level| {
        let usual = PerAxis { x: level.size.width, y: level.size.height };
        usual[axis] > board.lattice[axis].count
            && usual[axis.other()] == board.lattice[axis.other()].count
    })
}

/// Whether some standard level is both wider and taller than the board.
fn fits_in_a_larger_level(board: &Board) -> bool {
    let size = board.lattice.size();
    let mut levels = board.reader.skin.levels.iter();
    levels.any(|level| level.size.width > size.width && level.size.height > size.height)
}

/// Whether there are parts of cells beyond `side`, or whole ones in a row that is mostly covered.
fn shows_more_cells(board: &Board, side: Side) -> bool {
    let spacing = board.lattice[Axis::through(side).other()];
    let goes_on = Vec::from_iter(spacing.lines().map(|line| line_goes_on(board, side, line)));
    let inner_lines_going_on = goes_on[1..spacing.count].iter().filter(|&&goes_on| goes_on).count();
    if 2 * inner_lines_going_on >= spacing.count {
        return true;
    }
    // A button below the board can look like a cell, but no grid line leads to it across the frame.
    let mut cells = board.lattice.cells_outside(side).zip(goes_on.windows(2));
    cells.any(|(area, its_lines)| its_lines.contains(&true) && is_a_cell(board, area))
}

/// Whether the grid line at `place` goes on beyond `side`.
fn line_goes_on(board: &Board, side: Side, place: f32) -> bool {
    let Some(beyond) = band_outside(board, side, PARTIAL_CELL) else { return false };
    let CellReader { picture, skin } = board.reader;
    let axis = Axis::through(side).other();
    let pitch = board.lattice[axis].pitch;
    let patch = |place, band| Area::oriented(axis, Span::around(place, LINE_RADIUS * pitch), band);
    let between_lines = patch(place + pitch / 2.0, beyond);

    let contrast = picture.contrast(patch(place, beyond), axis);
    let stands_out = contrast >= f32::from(skin.line_contrast)
        && contrast >= 2.0 * picture.contrast(between_lines, axis);
    // JPEG leaks a faint echo of each line into whatever is beside the board.
    let is_real = match skin.style {
        Style::Bevelled => {
            let last_cell =
                Span::between(board.lattice.outside(side, -1.0), board.lattice.outside(side, 0.0));
            let contrast_inside = picture.contrast(patch(place, last_cell), axis);
            contrast >= STRONGEST_ECHO * contrast_inside
                && mean_colour(board, between_lines).luma >= DARK_PAGE
        }
        Style::Chequered => skin.background(mean_colour(board, between_lines)).is_some(),
    };
    stands_out && is_real
}

fn is_a_cell(board: &Board, area: Area) -> bool {
    match board.reader.read(area) {
        Content::Tile { luma, .. } => board.has_background(luma) && board.reader.has_outline(area),
        Content::Mine | Content::Unknown => false,
    }
}

/// Whether a frame runs along `side`.
fn has_frame(board: &Board, side: Side) -> bool {
    board.reader.skin.style == Style::Bevelled
        && (has_flat_frame(board, side) || has_lit_bevel(board, side))
}

fn has_flat_frame(board: &Board, side: Side) -> bool {
    let Some(frame) = area_outside(board, side, FRAME) else { return false };
    let colour = mean_colour(board, frame);
    if board.reader.skin.background(colour).is_none() || !board.has_background(colour.luma) {
        return false;
    }
    // A row of cells has that colour too, but it is crossed by the grid lines.
    let axis = Axis::through(side).other();
    let spacing = board.lattice[axis];
    let crosses = |&line: &f32| {
        let near = Span::around(line, LINE_RADIUS * spacing.pitch);
        let patch = Area::oriented(axis, near, frame[axis.other()]);
        board.reader.picture.contrast(patch, axis)
            >= 2.0 * f32::from(board.reader.skin.line_contrast)
    };
    // It is a frame only if few of the grid lines cross it.
    2 * spacing.inner_lines().filter(crosses).count() < spacing.count
}

/// Whether `side` has the white bevel of a sunken board, with something else beyond it. That is all
/// the frame that is left after a tight crop.
fn has_lit_bevel(board: &Board, side: Side) -> bool {
    let Some(bevel) = area_outside(board, side, FRAME_BEVEL) else { return false };
    let Some(beyond) = area_outside(board, side, FRAME) else { return false };
    let profile = board.reader.picture.profile(bevel, Axis::through(side));
    matches!(side, Side::Right | Side::Bottom)
        && profile.iter().any(|&luma| luma >= WHITE)
        && mean_colour(board, beyond).luma < WHITE
}

/// The band along `side` at these `depths` outside it.
fn area_outside(board: &Board, side: Side, depths: Range<f32>) -> Option<Area> {
    let axis = Axis::through(side);
    let beyond = band_outside(board, side, depths)?;
    Some(Area::oriented(axis, beyond, board.lattice[axis.other()].span()))
}

/// The stretch at these `depths` outside `side`, clipped to the picture. It is `None` if the
/// picture has no pixel of that stretch.
fn band_outside(board: &Board, side: Side, depths: Range<f32>) -> Option<Span> {
    let near = board.lattice.outside(side, depths.start);
    let far = board.lattice.outside(side, depths.end);
    let pixels = Span::between(near, far).pixels(board.reader.picture.length(Axis::through(side)));
    if pixels.is_empty() {
        return None;
    }
    Some(Span::between(pixels.start as f32, pixels.end as f32))
}

fn mean_colour(board: &Board, area: Area) -> Colour {
    const SAMPLES_ACROSS: usize = 6;
    Colour::mean(board.reader.picture.samples(area, SAMPLES_ACROSS))
}
