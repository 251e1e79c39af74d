//! A shortest path, whose points are made as they are asked for.
//!
//! In a digit-sum region, the way out from the corner sets the digits of x and y from the highest
//! place down. To 21,13 it goes to 20,0, then 20,10, then 21,10, then 21,13. Each step of b^k
//! passes numbers that end in k top digits, and the cap on the digits above place k leaves room for
//! just that. The way in to the corner is the same backward.

use std::iter;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::digit_sum::DigitSumRule;
use super::plane::{BigPoint, Direction};
use crate::util::number::Integer;

/// A shortest way from a start to a goal, which may be far too long to hold as a list of points.
/// [`Walk::shortest_path`](super::Walk::shortest_path) gives it.
#[derive(Debug, Clone)]
pub struct Path {
    pub(super) start: BigPoint,
    pub(super) route: Route,
}

#[derive(Debug, Clone)]
pub(super) enum Route {
    /// Inward to `via`, then outward to `goal`, and so never back. It goes digit by digit if there
    /// is a digit-sum `rule`, and else in one straight line for each coordinate.
    Direct { via: BigPoint, goal: BigPoint, rule: Option<DigitSumRule> },
    /// What a search found.
    Steps(Vec<Direction>),
}

/// The straight parts of a path, each with its number of steps.
type Legs<'a> = Box<dyn DoubleEndedIterator<Item = (Direction, UBig)> + 'a>;

impl Path {
    /// Its number of steps, which is one less than its number of points.
    pub fn distance(&self) -> Integer {
        match &self.route {
            Route::Direct { goal, .. } => {
                let BigPoint { x, y } = self.start.offset_to(goal);
                Integer::from_big(x.unsigned_abs() + y.unsigned_abs())
            }
            Route::Steps(steps) => steps.len().into(),
        }
    }

    /// Its points as (x, y), from the start to the goal.
    pub fn points(&self) -> impl Iterator<Item = (Integer, Integer)> {
        self.big_points().map(|BigPoint { x, y }| (Integer::from_big(x), Integer::from_big(y)))
    }

    pub(super) fn big_points(&self) -> impl Iterator<Item = BigPoint> {
        let mut steps = self.legs().flat_map(|(direction, mut left)| {
            iter::from_fn(move || {
                left = (!left.is_zero()).then(|| &left - 1u8)?;
                Some(direction)
            })
        });
        iter::successors(Some(self.start.clone()), move |point| {
            let (dx, dy) = steps.next()?.offset();
            Some(BigPoint { x: &point.x + dx, y: &point.y + dy })
        })
    }

    fn legs(&self) -> Legs<'_> {
        match &self.route {
            Route::Steps(steps) => Box::new(steps.iter().map(|&step| (step, UBig::ONE))),
            Route::Direct { via, goal, rule } => {
                let inward = outward_legs(via.offset_to(&self.start), *rule).rev();
                let inward = inward.map(|(direction, length)| (direction.opposite(), length));
                Box::new(inward.chain(outward_legs(via.offset_to(goal), *rule)))
            }
        }
    }
}

/// The legs of a way that covers the offset (`x`, `y`), and comes no nearer to either axis.
fn outward_legs(BigPoint { x, y }: BigPoint, rule: Option<DigitSumRule>) -> Legs<'static> {
    let across = if x < IBig::ZERO { Direction::Left } else { Direction::Right };
    let down = if y < IBig::ZERO { Direction::Up } else { Direction::Down };
    let Some(rule) = rule else {
        return Box::new([(across, x.unsigned_abs()), (down, y.unsigned_abs())].into_iter());
    };
    let (x_digits, y_digits) = (rule.digits(&x), rule.digits(&y));
    let places = (0..x_digits.len().max(y_digits.len())).rev();
    Box::new(places.flat_map(move |place| {
        let length = |digits: &[u8]| match digits.get(place) {
            Some(&digit @ 1..) => UBig::from(rule.base).pow(place) * digit,
            _ => UBig::ZERO,
        };
        [(across, length(&x_digits)), (down, length(&y_digits))]
    }))
}
