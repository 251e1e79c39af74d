//! Pictures of a walk: one pixel a point, spanning every point that was tested.
//!
//! A walk is cheap and repeats exactly, so it is taken twice. The first time only measures, which
//! lets a picture that is too large be refused before any of it exists; the second paints.

mod gif;
mod png;
mod survey;
mod text;

use std::ops::ControlFlow;

use self::survey::Survey;
use super::{Point, Tally, Visitor, Walk, limits};
use crate::error::Result;
use crate::limit::{Limit, LimitError};
use crate::monitor::Monitor;
use crate::util::grid::{Cell, Grid};

/// What is to be made of a walk, and how it looks.
#[derive(Debug, Clone, Copy)]
pub struct Look {
    /// Colour reached points from blue to red by their step, on black.
    pub gradient: bool,
    /// The pixels along each side of a point.
    pub scale: u64,
    /// Whether a PNG is wanted.
    pub png: bool,
    /// The number of frames, if a GIF is wanted.
    pub frames: Option<u64>,
}

impl Look {
    /// Refuses a picture of `width` × `height` points that is too large in this look.
    fn check(self, width: u64, height: u64) -> Result<(), LimitError> {
        let (width, height) = (width.saturating_mul(self.scale), height.saturating_mul(self.scale));
        let check_if = |wanted: bool, limit: &'static Limit, amount| {
            if wanted { limit.check(amount) } else { Ok(()) }
        };
        let (pixels, frames) = (width.saturating_mul(height), self.frames.unwrap_or(0));
        limits::FRAMES.check(frames)?;
        limits::PIXELS.check(pixels)?;
        check_if(self.png, &limits::PNG_SIDE, width.max(height))?;
        check_if(frames > 0, &limits::GIF_SIDE, width.max(height))?;
        limits::FRAME_PIXELS.check(pixels * frames)
    }
}

/// A walk that has been measured, and whose picture is within the limits.
pub struct Picture<'a> {
    walk: &'a Walk,
    look: Look,
    survey: Survey,
}

/// What became of a point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Paint {
    Untested,
    Refused,
    /// With how far into the walk it was, from 0 to 255.
    Reached(u8),
}

impl Paint {
    fn colour(self, gradient: bool) -> [u8; 3] {
        match (self, gradient) {
            (Self::Reached(age), true) => [age, 0, 255 - age],
            (Self::Reached(_), false) => [255, 0, 0],
            (Self::Untested, false) => [255; 3],
            (Self::Refused, _) | (Self::Untested, true) => [0; 3],
        }
    }
}

impl<'a> Picture<'a> {
    /// Measures `walk`.
    pub fn plan(walk: &'a Walk, look: Look, monitor: &dyn Monitor) -> Result<Self> {
        let side = walk.known_side()?.unwrap_or(1);
        look.check(side, side)?;
        Ok(Self { walk, look, survey: Survey::take(walk, look, monitor)? })
    }

    /// How the walk ended.
    pub fn tally(&self) -> Tally {
        self.survey.tally
    }

    /// Paints the whole walk.
    fn canvas(&self, monitor: &dyn Monitor) -> Result<Grid<Paint>> {
        let mut canvas = Grid::filled(self.survey.size(), Paint::Untested);
        self.replay(monitor, &mut |cell, paint, _| {
            canvas[cell] = paint;
            Ok(())
        })?;
        Ok(canvas)
    }

    /// Takes the walk again, and gives `brush` each cell, its paint and the steps taken so far.
    fn replay(&self, monitor: &dyn Monitor, brush: &mut Brush<'_>) -> Result<()> {
        let painter: &mut dyn Visitor = &mut Painter { survey: &self.survey, brush, steps: 0 };
        self.walk.visit(painter, monitor).map(drop)
    }
}

type Brush<'a> = dyn FnMut(Cell, Paint, u64) -> Result<()> + 'a;

struct Painter<'a, 'b> {
    survey: &'a Survey,
    brush: &'a mut Brush<'b>,
    steps: u64,
}

impl Visitor for Painter<'_, '_> {
    fn enter(&mut self, point: Point, step: u64) -> Result<ControlFlow<()>> {
        let Tally { points: last, complete } = self.survey.tally;
        let age = (255 * step + last / 2) / last;
        self.steps = step;
        (self.brush)(self.survey.cell(point), Paint::Reached(age as u8), step)?;
        Ok(if step == last && !complete {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    }

    fn refuse(&mut self, point: Point) -> Result<()> {
        (self.brush)(self.survey.cell(point), Paint::Refused, self.steps)
    }
}

/// Each of `items`, `scale` times over.
fn enlarge<T: Clone>(items: impl Iterator<Item = T>, scale: u64) -> impl Iterator<Item = T> {
    items.flat_map(move |item| std::iter::repeat_n(item, scale as usize))
}
