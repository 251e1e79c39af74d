//! Measuring a walk before it is painted.

use std::ops::ControlFlow;

use super::Look;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::monkey_grid::{Point, Tally, Visitor, Walk};
use crate::util::grid::{Cell, Size};

/// The number of points in a walk, and the rectangle around all that it tested.
pub(super) struct Survey {
    pub(super) tally: Tally,
    bounds: Bounds,
}

impl Survey {
    /// Walks, and gives up as soon as the picture has grown too large.
    pub(super) fn take(walk: &Walk, look: Look, monitor: &dyn Monitor) -> Result<Self> {
        let start = Bounds { low: walk.start, high: walk.start };
        let mut surveyor = Surveyor { look, tested: start, at_last_step: start };
        let tally = walk.visit::<dyn Visitor>(&mut surveyor, monitor)?;
        // What a walk tests after its last step, to see whether the region goes on, is not drawn.
        let bounds = if tally.complete { surveyor.tested } else { surveyor.at_last_step };
        Ok(Self { tally, bounds })
    }

    pub(super) fn size(&self) -> Size {
        let (width, height) = self.bounds.sides();
        Size { width: width as usize, height: height as usize }
    }

    pub(super) fn cell(&self, point: Point) -> Cell {
        Cell {
            x: (point.x - self.bounds.low.x) as usize,
            y: (point.y - self.bounds.low.y) as usize,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Bounds {
    low: Point,
    high: Point,
}

impl Bounds {
    fn including(self, Point { x, y }: Point) -> Self {
        let Self { low, high } = self;
        Self {
            low: Point { x: low.x.min(x), y: low.y.min(y) },
            high: Point { x: high.x.max(x), y: high.y.max(y) },
        }
    }

    fn sides(self) -> (u64, u64) {
        (self.high.x.abs_diff(self.low.x) + 1, self.high.y.abs_diff(self.low.y) + 1)
    }
}

struct Surveyor {
    look: Look,
    tested: Bounds,
    at_last_step: Bounds,
}

impl Surveyor {
    fn test(&mut self, point: Point) -> Result<()> {
        let grown = self.tested.including(point);
        if grown != self.tested {
            self.tested = grown;
            let (width, height) = grown.sides();
            self.look.check(width, height)?;
        }
        Ok(())
    }
}

impl Visitor for Surveyor {
    fn enter(&mut self, point: Point, _: u64) -> Result<ControlFlow<()>> {
        self.test(point)?;
        self.at_last_step = self.tested;
        Ok(ControlFlow::Continue(()))
    }

    fn refuse(&mut self, point: Point) -> Result<()> {
        self.test(point)
    }
}
