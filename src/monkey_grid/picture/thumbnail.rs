//! A picture scaled down to fit a small space, such as a terminal.

use super::painting::{Paint, Picture};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::util::grid::{Cell, Grid, Size};

/// A square of points that a thumbnail shows as one. Those at the right and the bottom may be cut.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Patch {
    /// The number of points in it.
    pub points: u64,
    /// How many of them were reached.
    pub reached: u64,
    /// Whether the path goes through it.
    pub has_path: bool,
    /// Their mean colour as red, green and blue, or the path's colour if it goes through.
    pub colour: [u8; 3],
}

/// A patch while its points are being added up.
#[derive(Clone, Copy, Default)]
struct Totals {
    patch: Patch,
    colour: [u64; 3],
}

impl Picture<'_> {
    /// The rows of the picture, from the top, in the smallest patches with which it fits `space`.
    /// [`with_path`](Self::with_path) has an example.
    pub fn thumbnail(&self, space: Size, monitor: &dyn Monitor) -> Result<Vec<Vec<Patch>>> {
        if space.width == 0 || space.height == 0 {
            return Err(Error::Invalid(format!("found a space of {space}, expected 1x1 or more")));
        }
        let Size { width, height } = self.size();
        let side = width.div_ceil(space.width).max(height.div_ceil(space.height));
        let size = Size { width: width.div_ceil(side), height: height.div_ceil(side) };
        let gradient = self.options.gradient;
        let mut totals = Grid::filled(size, Totals::default());
        for (cell, &paint) in self.canvas(monitor)?.iter() {
            totals[Cell { x: cell.x / side, y: cell.y / side }].add(paint, gradient);
        }
        let finish = |row: &[Totals]| row.iter().map(|totals| totals.finish(gradient)).collect();
        Ok(totals.rows().map(finish).collect())
    }
}

impl Totals {
    fn add(&mut self, paint: Paint, gradient: bool) {
        self.patch.points += 1;
        self.patch.reached += u64::from(matches!(paint, Paint::Reached(_) | Paint::OnPath));
        self.patch.has_path |= paint == Paint::OnPath;
        for (total, part) in self.colour.iter_mut().zip(paint.colour(gradient)) {
            *total += u64::from(part);
        }
    }

    fn finish(self, gradient: bool) -> Patch {
        let mean = self.colour.map(|total| (total / self.patch.points) as u8);
        let colour = if self.patch.has_path { Paint::OnPath.colour(gradient) } else { mean };
        Patch { colour, ..self.patch }
    }
}
