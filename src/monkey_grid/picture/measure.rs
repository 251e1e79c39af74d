//! Measuring a walk before it is painted.

use std::ops::ControlFlow;

use super::options::PictureOptions;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::monkey_grid::point::{Point, Rectangle};
use crate::monkey_grid::rule::{Kind, saturate};
use crate::monkey_grid::walk::{Observer, Outcome, Walk};

/// How `walk` ends, and the rectangle around the points that it tests. It gives up as soon as that
/// is known to be too large a picture.
pub(super) fn measure(
    walk: &Walk,
    options: &PictureOptions,
    monitor: &dyn Monitor,
) -> Result<(Outcome, Rectangle)> {
    let side = least_side(walk)?;
    options.check_size(side, side, &options.formats)?;
    let start = Rectangle::at(walk.start);
    let mut measurer = Measurer { options, tested: start, at_last_step: start };
    let outcome = walk.observe::<dyn Observer>(&mut measurer, monitor)?;
    // What a walk tests after its last step, to see whether the region goes on, is not drawn.
    Ok((outcome, if outcome.complete { measurer.tested } else { measurer.at_last_step }))
}

/// The smallest rectangle that holds `area` and `point`, unless that is too large a picture.
#[inline]
pub(super) fn widen(area: Rectangle, point: Point, options: &PictureOptions) -> Result<Rectangle> {
    let wider = area.including(point);
    if wider != area {
        options.check_size(wider.width(), wider.height(), &options.formats)?;
    }
    Ok(wider)
}

/// A number of points that the picture is known, without a walk, to span in both directions.
fn least_side(walk: &Walk) -> Result<u64> {
    // From the origin to the first refused point on each side.
    let across = |first_refused: u64| first_refused.saturating_mul(2).saturating_add(1);
    Ok(match &walk.rule.0 {
        _ if walk.steps.is_some() || !walk.start_is_allowed()? => 1,
        Kind::DigitSum(rule) => rule.region(&walk.exact_start()).map_or(1, |region| {
            let half_axis = rule.within(&region).saturating_half_axis();
            if region.block_digits.is_none() { across(half_axis) } else { half_axis }
        }),
        Kind::Circle(n) | Kind::Square(n) => across(saturate(n).saturating_add(1)),
        Kind::EitherPrime(Some(n)) | Kind::Coprime(Some(n)) if walk.start == Point::default() => {
            across(saturate(n).saturating_add(1))
        }
        _ => 1,
    })
}

struct Measurer<'a> {
    options: &'a PictureOptions,
    tested: Rectangle,
    at_last_step: Rectangle,
}

impl Observer for Measurer<'_> {
    fn enter(&mut self, point: Point, _: u64) -> Result<ControlFlow<()>> {
        self.tested = widen(self.tested, point, self.options)?;
        self.at_last_step = self.tested;
        Ok(ControlFlow::Continue(()))
    }

    fn refuse(&mut self, point: Point) -> Result<()> {
        self.tested = widen(self.tested, point, self.options)?;
        Ok(())
    }
}
