//! Reads the classic counter of mines: red seven-segment digits on black, above the board's left end.
//!
//! A wrong total would give wrong chances, while a missing one only gives fewer answers. So a
//! counter that is in any doubt is not read.

use std::ops::{Range, RangeInclusive};

use super::board::Board;
use super::cell::CellReader;
use super::colour::Colour;
use super::geometry::{Area, Axis, Side, Span};
use super::lattice::Lattice;
use super::picture::Picture;
use super::skin::Style;

/// How far above the board the counter is looked for, in cells.
const ABOVE: Range<f32> = 0.3..4.0;

/// How far from the board's side the nearest digit of a display is looked for, in cells.
const FROM_SIDE: Range<f32> = 0.2..2.0;

/// The height of the display, in cells.
const HEIGHT: Range<f32> = 0.8..2.6;

/// The width of a digit as a share of its height. It is 13 × 23 pixels in the original.
const DIGIT_SHAPE: f32 = 13.0 / 23.0;

/// How many digits a display can have.
const DIGIT_COUNTS: RangeInclusive<f32> = 3.0..=5.0;

/// How far the length of a display may be from a whole number of digits, in digits.
const LENGTH_TOLERANCE: f32 = 0.4;

/// Every colour of the display is darker than this, even the red of a lit segment.
const DISPLAY_LUMA: f32 = 112.0;

/// The middle of each segment, as shares of a digit's width and height. They are in the usual
/// order: clockwise from the top one, and then the middle one.
const SEGMENTS: [(f32, f32); 7] =
    [(0.5, 0.11), (0.82, 0.28), (0.82, 0.71), (0.5, 0.89), (0.18, 0.71), (0.18, 0.28), (0.5, 0.5)];

/// The symbols that a digit of the display can show. Each pattern lists the segments in the order
/// of `SEGMENTS`, with `#` for a lit one.
const SYMBOLS: [(&str, char); 13] = [
    ("######.", '0'),
    (".##....", '1'),
    ("##.##.#", '2'),
    ("####..#", '3'),
    (".##..##", '4'),
    ("#.##.##", '5'),
    ("#.#####", '6'),
    ("###....", '7'),
    ("###..#.", '7'),
    ("#######", '8'),
    ("####.##", '9'),
    ("......#", '-'),
    (".......", ' '),
];

/// The brightness of a segment is taken as a share of the brightest segment's. Above this range the
/// segment is lit, and below it the segment is unlit. Within it, the counter is not read. Unlit
/// segments are not black, since they are drawn in dark red.
const DOUBTFUL: Range<f32> = 0.6..0.72;

/// The total number of mines on `board`, if its counter can be read clearly. The counter shows how
/// many mines have no flag yet, so the number of `flags` is added to it.
pub(super) fn total(board: &Board, flags: u64) -> Option<u64> {
    let CellReader { picture, skin } = board.reader;
    if skin.style != Style::Bevelled {
        return None;
    }
    let total_at = |side| flags.checked_add_signed(read(picture, board.lattice, side)?);
    let total = total_at(Side::Left).filter(|&total| total > 0)?;
    // The timer looks just the same, and a few clones put it on the left. That is likely if only the
    // right display gives the usual total for a board of this size.
    let may_be_timer = skin
        .level(board.lattice.size())
        .is_some_and(|level| total != level.mines && total_at(Side::Right) == Some(level.mines));
    if may_be_timer { None } else { Some(total) }
}

/// The number on the display above the left or right `side` of the board.
fn read(picture: &Picture, lattice: Lattice, side: Side) -> Option<i64> {
    let display = find_display(picture, lattice, side)?;
    if is_covered(picture, display) {
        return None;
    }
    let length_in_digits = display.x.length() / (DIGIT_SHAPE * display.y.length());
    let digit_count = length_in_digits.round();
    let is_whole_number_of_digits = (length_in_digits - digit_count).abs() <= LENGTH_TOLERANCE;
    if !DIGIT_COUNTS.contains(&digit_count) || !is_whole_number_of_digits {
        return None;
    }

    let mut digits = vec![];
    for index in 0..digit_count as u8 {
        let x = display.x.part(f32::from(index) / digit_count..f32::from(index + 1) / digit_count);
        let digit = Area { x, y: display.y };
        digits.push(SEGMENTS.map(|middle| segment_brightness(picture, digit, middle)));
    }
    let brightest = digits.as_flattened().iter().copied().fold(0.0, f32::max);
    let text: String =
        digits.iter().map(|&segments| symbol(segments, brightest)).collect::<Option<_>>()?;
    // A counter stops at its largest and smallest numbers, so the true number may be beyond them.
    if text == "999" || text == "-99" {
        return None;
    }
    text.trim_start().parse().ok()
}

/// Finds the display above the left or right `side` of the board. It searches upwards from the
/// board for a lit pixel, and then grows a rectangle from that pixel for as long as it stays dark.
fn find_display(picture: &Picture, lattice: Lattice, side: Side) -> Option<Area> {
    let near = lattice.outside(side, -FROM_SIDE.start);
    let far = lattice.outside(side, -FROM_SIDE.end);
    let columns = Span::between(near, far).pixels(picture.length(Axis::X));
    let rows = lattice.y.cell(0).part(-ABOVE.end..-ABOVE.start).pixels(picture.length(Axis::Y));
    let mut pixels = rows.rev().flat_map(|y| columns.clone().map(move |x| (x, y)));
    let (x, y) = pixels.find(|&(x, y)| is_lit(picture.pixel(x, y)))?;

    let mut display = Area {
        x: Span::between(x as f32, x as f32 + 1.0),
        y: Span::between(y as f32, y as f32 + 1.0),
    };
    loop {
        let larger = widen(picture, widen(picture, display, Axis::X)?, Axis::Y)?;
        let height_in_cells = larger.y.length() / lattice.y.pitch;
        if larger == display || height_in_cells > HEIGHT.end {
            return HEIGHT.contains(&height_in_cells).then_some(display);
        }
        display = larger;
    }
}

/// Adds a line of pixels at each end of `axis` if that line is dark. There is no result if the
/// area has reached the edge of the picture, where a digit may have been cut off.
fn widen(picture: &Picture, mut area: Area, axis: Axis) -> Option<Area> {
    let wider = Span::between(area[axis].start - 1.0, area[axis].end + 1.0);
    if wider.start < 0.0 || wider.end > picture.length(axis) as f32 {
        return None;
    }
    let profile = picture.profile(Area::oriented(axis, wider, area[axis.other()]), axis);
    if *profile.first()? < DISPLAY_LUMA {
        area[axis].start = wider.start;
    }
    if *profile.last()? < DISPLAY_LUMA {
        area[axis].end = wider.end;
    }
    Some(area)
}

/// Whether `display` has a colour that is no mixture of red and black. A white mouse pointer would
/// otherwise light the segments that it is on.
fn is_covered(picture: &Picture, display: Area) -> bool {
    /// The part of the display that is checked. The outermost pixels are left out, because they are
    /// blended with the panel around the display.
    const INSIDE: Range<f32> = 0.06..0.94;
    const SAMPLES_ACROSS: usize = 36;
    /// Sharpening and JPEG can push a pixel this far from its true colour.
    const NOISE: f32 = 24.0;

    let colours = picture.samples(display.part(INSIDE), SAMPLES_ACROSS);
    colours.iter().any(|colour| colour.luma > DISPLAY_LUMA + NOISE || colour.blueness() > NOISE)
}

fn is_lit(colour: Colour) -> bool {
    const LEAST_REDNESS: f32 = 50.0;
    colour.redness() >= LEAST_REDNESS && colour.luma < DISPLAY_LUMA
}

/// The brightness of the segment that has this `middle` in `digit`.
fn segment_brightness(picture: &Picture, digit: Area, middle: (f32, f32)) -> f32 {
    const SAMPLES_ACROSS: usize = 4;
    // The original game draws a digit 13 pixels wide, and `pixel` is the size of one of those
    // pixels in this picture. A patch is two of them wide, since an unlit segment can be a dither
    // of red and black.
    let pixel = digit.x.length() / 13.0;
    let mut brightest: f32 = 0.0;
    // Some displays have a black margin, which shifts their segments.
    for shift_x in [-pixel / 2.0, pixel / 2.0] {
        for shift_y in [-pixel / 2.0, pixel / 2.0] {
            let patch = Area {
                x: Span::around(digit.x.at(middle.0) + shift_x, pixel),
                y: Span::around(digit.y.at(middle.1) + shift_y, pixel),
            };
            let colour = Colour::mean(picture.samples(patch, SAMPLES_ACROSS));
            brightest = brightest.max(colour.red_channel());
        }
    }
    brightest
}

/// The symbol whose segments have these `brightnesses`.
fn symbol(brightnesses: [f32; 7], brightest: f32) -> Option<char> {
    let mut pattern = String::new();
    for brightness in brightnesses {
        let share = brightness / brightest;
        if DOUBTFUL.contains(&share) {
            return None;
        }
        pattern.push(if share < DOUBTFUL.start { '.' } else { '#' });
    }
    SYMBOLS.iter().find(|(segments, _)| *segments == pattern).map(|&(_, symbol)| symbol)
}
