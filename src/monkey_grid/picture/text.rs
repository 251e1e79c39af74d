//! A picture as lines of text, scaled down to fit. A character is twice as tall as it is wide, so
//! it stands for two square patches of the plane, one above the other.

use std::fmt::Write;

use super::{Paint, Picture};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::util::grid::{Cell, Grid, Size};

/// Totals over the points of one patch.
#[derive(Clone, Copy, Default)]
struct Patch {
    points: u64,
    reached: u64,
    colour: [u64; 3],
}

impl Picture<'_> {
    /// The picture in at most `window` characters: in 24-bit `colour`, or else in blocks and shades.
    pub fn to_text(&self, window: Size, colour: bool, monitor: &dyn Monitor) -> Result<String> {
        let Size { width, height } = self.survey.size();
        let side =
            width.div_ceil(window.width.max(1)).max(height.div_ceil(2 * window.height.max(1)));
        let size = Size { width: width.div_ceil(side), height: height.div_ceil(2 * side) * 2 };
        let mut patches = Grid::filled(size, Patch::default());
        for (cell, &paint) in self.canvas(monitor)?.iter() {
            patches[Cell { x: cell.x / side, y: cell.y / side }].add(paint, self.look.gradient);
        }
        let mut text = String::new();
        for y in (0..size.height).step_by(2) {
            for x in 0..size.width {
                let (upper, lower) = (patches[Cell { x, y }], patches[Cell { x, y: y + 1 }]);
                match (colour, side) {
                    (true, _) => push_coloured(&mut text, upper, lower),
                    (false, 1) => text
                        .push([' ', '▀', '▄', '█'][(upper.reached + 2 * lower.reached) as usize]),
                    (false, _) => {
                        let quarters = (4 * (upper.reached + lower.reached))
                            .div_ceil(upper.points + lower.points);
                        text.push([' ', '░', '▒', '▓', '█'][quarters as usize]);
                    }
                }
            }
            text.push_str(if colour { "\x1b[0m\n" } else { "\n" });
        }
        Ok(text)
    }
}

impl Patch {
    fn add(&mut self, paint: Paint, gradient: bool) {
        self.points += 1;
        self.reached += u64::from(matches!(paint, Paint::Reached(_)));
        for (total, part) in self.colour.iter_mut().zip(paint.colour(gradient)) {
            *total += u64::from(part);
        }
    }
}

/// An upper half block, in the mean colours of the two patches.
fn push_coloured(text: &mut String, upper: Patch, lower: Patch) {
    for (layer, patch) in [(38, upper), (48, lower)] {
        let _ = match patch.points {
            0 => write!(text, "\x1b[49m"),
            points => {
                let [red, green, blue] = patch.colour.map(|total| total / points);
                write!(text, "\x1b[{layer};2;{red};{green};{blue}m")
            }
        };
    }
    text.push('▀');
}
