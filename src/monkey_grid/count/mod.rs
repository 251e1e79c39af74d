//! Counting a region: by formula where there is one, else by walking.

mod circle;
pub(super) mod digit_sum;

use dashu_int::UBig;

use super::rule::{Kind, saturate};
use super::{Walk, limits};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::util::number::Integer;

/// A walk this short is over before the larger formulas have begun.
const SHORT_WALK: u64 = 1 << 20;

/// The size of a region, or of the part of it that a walk's steps cover.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The number of points reached, the start included.
    pub points: Integer,
    /// False if the walk ran out of steps and the region goes on.
    pub complete: bool,
}

impl Walk {
    /// Counts the points that the monkey reaches.
    pub fn count(&self, monitor: &dyn Monitor) -> Result<Count> {
        if self.steps.is_none_or(|steps| steps > SHORT_WALK) && self.is_around_origin()? {
            match (self.formula(monitor), self.steps) {
                (Ok(all), None) => {
                    return Ok(Count { points: Integer::from_big(all), complete: true });
                }
                (Err(error), None) => return Err(error),
                (Ok(all), Some(steps)) if all <= steps.into() => {
                    return Ok(Count { points: Integer::from_big(all), complete: true });
                }
                // A region past the formulas' limits has more than 2^64 points.
                (_, Some(steps)) => return Ok(Count { points: steps.into(), complete: false }),
            }
        }
        let tally = self.visit(&mut (), monitor)?;
        Ok(Count { points: tally.points.into(), complete: tally.complete })
    }

    /// Whether the region is one that the formulas know: a circle, a square, or the digit-sum
    /// region that holds the origin.
    pub(super) fn is_around_origin(&self) -> Result<bool> {
        Ok(match self.rule.0 {
            Kind::DigitSum(n) => {
                digit_sum::is_reachable(n, &self.start.x.into(), &self.start.y.into())
            }
            Kind::Circle(_) | Kind::Square(_) => !self.is_stuck()?,
            _ => false,
        })
    }

    /// The size of the region around the origin.
    fn formula(&self, monitor: &dyn Monitor) -> Result<UBig> {
        Ok(match &self.rule.0 {
            &Kind::DigitSum(n) => {
                limits::DIGIT_SUM.check(n)?;
                digit_sum::count(n as usize, monitor)
            }
            Kind::Circle(n) => {
                limits::RADIUS.check(n)?;
                circle::count(saturate(n)).into()
            }
            Kind::Square(n) => (2u8 * n + 1u8).sqr(),
            _ => unreachable!("no other region is known to be around the origin"),
        })
    }

    /// The width and height of a picture of the whole region, refused points included, where that
    /// is known without walking. It saturates.
    pub(super) fn known_side(&self) -> Result<Option<u64>> {
        let is_whole = self.steps.is_none();
        let wall = match &self.rule.0 {
            Kind::EitherPrime(Some(n)) | Kind::Coprime(Some(n))
                if is_whole && self.start == Default::default() =>
            {
                saturate(n).saturating_add(1)
            }
            _ if !is_whole || !self.is_around_origin()? => return Ok(None),
            &Kind::DigitSum(n) => saturate(&digit_sum::wall(n.min(200) as usize)),
            Kind::Circle(n) | Kind::Square(n) => saturate(n).saturating_add(1),
            _ => return Ok(None),
        };
        Ok(Some(wall.saturating_mul(2).saturating_add(1)))
    }
}
