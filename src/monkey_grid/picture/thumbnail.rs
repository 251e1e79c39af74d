//! A picture scaled down to fit a small space, such as a terminal.
//!
//! Each point goes straight into the totals of its patch, so the picture never exists at its full
//! size. A region that is too large even to walk is sampled: its formula is asked about some points
//! of each patch.

use super::{Paint, Picture};
use crate::error::{Error, Result};
use crate::monitor::{Monitor, Silent};
use crate::monkey_grid::limits;
use crate::monkey_grid::reach::Reach;
use crate::util::grid::{Cell, Grid, Size};
use crate::util::random::Random;

/// The samples that are shared among the patches, in a fraction of a second, and the fewest that
/// each one gets.
const SAMPLES: usize = 1 << 18;
const FEWEST_SAMPLES: usize = 16;

/// A square of points that a thumbnail shows as one. Those at the right and the bottom may be cut.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Patch {
    /// The number of points in it, or of those that were sampled if there are too many to walk.
    pub points: u64,
    /// How many of them were reached.
    pub reached: u64,
    /// Whether the path goes through it.
    pub has_path: bool,
    /// Their mean colour as red, green and blue, or the path's colour if it goes through.
    pub colour: [u8; 3],
}

/// A patch while its points are being added up.
#[derive(Clone, Default)]
struct Totals {
    patch: Patch,
    /// The number of times that one of its points was tested.
    tests: u64,
    colour: [u64; 3],
}

impl Picture<'_> {
    /// The rows of the picture, from the top, in the smallest patches with which it fits `space`.
    /// [`with_path`](Self::with_path) has an example.
    pub fn thumbnail(&self, space: Size, monitor: &dyn Monitor) -> Result<Vec<Vec<Patch>>> {
        if space.area() == 0 {
            return Err(Error::Invalid(format!("found a space of {space}, expected 1x1 or more")));
        }
        let Size { width, height } = self.size();
        let side = width.div_ceil(space.width).max(height.div_ceil(space.height));
        let size = Size { width: width.div_ceil(side), height: height.div_ceil(side) };
        limits::PIXELS.check(size.area())?;
        let patch_of = |cell: Cell| Cell { x: cell.x / side, y: cell.y / side };
        let gradient = self.options.gradient;
        let mut totals = Grid::filled(size, Totals::default());
        if self.last_step() > limits::POINTS.max {
            self.sample(&mut totals, side as u64)?;
        } else {
            for cell @ Cell { x, y } in size.cells() {
                let (across, down) = (side.min(width - x * side), side.min(height - y * side));
                totals[cell].patch.points = across as u64 * down as u64;
            }
            self.paint_walk(monitor, &mut |cell, paint, _| {
                totals[patch_of(cell)].add(paint, gradient);
                Ok(())
            })?;
        }
        self.path_cells().for_each(|cell| totals[patch_of(cell)].patch.has_path = true);
        let finish = |row: &[Totals]| row.iter().map(|totals| totals.finish(gradient)).collect();
        Ok(totals.rows().map(finish).collect())
    }

    /// Fills each patch, of `side` × `side` points, from the same random places within it.
    fn sample(&self, totals: &mut Grid<Totals>, side: u64) -> Result<()> {
        let samples = (SAMPLES / totals.size().area()).max(FEWEST_SAMPLES);
        for cell in totals.size().cells() {
            let mut random = Random::new(0);
            let mut within = |patch: usize| (patch as u64 * side + random.below(side)) as i64;
            for _ in 0..samples {
                let point = self.area.low.shifted(within(cell.x), within(cell.y));
                totals[cell].patch.points += 1;
                if self.walk.reach(&point.x.into(), &point.y.into(), &Silent)? == Reach::Reachable {
                    totals[cell].add(Paint::Reached(0), false);
                }
            }
        }
        Ok(())
    }
}

impl Totals {
    fn add(&mut self, paint: Paint, gradient: bool) {
        self.tests += 1;
        self.patch.reached += u64::from(paint != Paint::Refused);
        for (total, part) in self.colour.iter_mut().zip(paint.colour(gradient)) {
            *total += u64::from(part);
        }
    }

    fn finish(&self, gradient: bool) -> Patch {
        // A squiggle may test a point twice, which makes the patches at its rim a little darker.
        let untested = self.patch.points.saturating_sub(self.tests);
        let blank = Paint::Untested.colour(gradient).map(|part| u64::from(part) * untested);
        let mean = [0, 1, 2].map(|at| ((self.colour[at] + blank[at]) / self.patch.points) as u8);
        let colour = if self.patch.has_path { Paint::OnPath.colour(gradient) } else { mean };
        Patch { colour, ..self.patch }
    }
}
