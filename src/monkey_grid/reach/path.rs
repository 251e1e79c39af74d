//! A shortest path, whose points are made as they are asked for.
//!
//! In a digit-sum region, the way out from the corner sets the digits of x and y from the highest
//! place down. To 21,13 it goes to 20,0, then 20,10, then 21,10, then 21,13. Each step of b^k
//! passes numbers that end in k top digits, and the cap on the digits above place k leaves room for
//! just that. The way in to the corner is the same backward.

use std::iter;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use crate::monkey_grid::digit_sum::DigitSumRule;
use crate::monkey_grid::point::{BigPoint, Direction};
use crate::util::number::Integer;

/// A shortest way from a start to a goal, which may be far too long to hold as a list of points.
/// [`Walk::shortest_path`](crate::monkey_grid::Walk::shortest_path) gives it.
#[derive(Debug, Clone)]
pub struct Path {
    start: BigPoint,
    route: Route,
}

#[derive(Debug, Clone)]
enum Route {
    /// Inward to `via`, then outward to `goal`. It goes digit by digit if there is a `digit_rule`,
    /// and else in one straight line for each coordinate.
    Direct {
        via: BigPoint,
        goal: BigPoint,
        digit_rule: Option<DigitSumRule>,
    },
    Steps(Vec<Direction>),
}

/// A straight part of a path, and its number of steps.
type Leg = (Direction, UBig);

impl Path {
    pub(super) fn direct(
        start: BigPoint,
        via: BigPoint,
        goal: BigPoint,
        digit_rule: Option<DigitSumRule>,
    ) -> Self {
        Self { start, route: Route::Direct { via, goal, digit_rule } }
    }

    pub(super) fn from_steps(start: BigPoint, steps: Vec<Direction>) -> Self {
        Self { start, route: Route::Steps(steps) }
    }

    /// Its number of steps, which is one less than its number of points.
    pub fn distance(&self) -> Integer {
        match &self.route {
            Route::Direct { goal, .. } => Integer::from_big(self.start.steps_to(goal)),
            Route::Steps(steps) => steps.len().into(),
        }
    }

    /// Its points as (x, y), from the start to the goal.
    pub fn points(&self) -> impl Iterator<Item = (Integer, Integer)> {
        self.big_points().map(BigPoint::into_integers)
    }

    pub(in crate::monkey_grid) fn big_points(&self) -> impl Iterator<Item = BigPoint> {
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

    /// Enough of its points to span it. A direct path never turns back, so its ends are enough.
    pub(in crate::monkey_grid) fn spanning_points(
        &self,
    ) -> Box<dyn Iterator<Item = BigPoint> + '_> {
        match &self.route {
            Route::Direct { goal, .. } => Box::new([self.start.clone(), goal.clone()].into_iter()),
            Route::Steps(_) => Box::new(self.big_points()),
        }
    }

    fn legs(&self) -> Box<dyn Iterator<Item = Leg> + '_> {
        match &self.route {
            Route::Steps(steps) => Box::new(steps.iter().map(|&step| (step, UBig::ONE))),
            Route::Direct { via, goal, digit_rule } => {
                let inward = outward_legs(via, &self.start, *digit_rule).rev();
                let inward = inward.map(|(direction, length)| (direction.opposite(), length));
                Box::new(inward.chain(outward_legs(via, goal, *digit_rule)))
            }
        }
    }
}

/// The legs of the way from `from` to `to`, which is no nearer to either axis.
fn outward_legs(
    from: &BigPoint,
    to: &BigPoint,
    digit_rule: Option<DigitSumRule>,
) -> Box<dyn DoubleEndedIterator<Item = Leg>> {
    let (dx, dy) = (&to.x - &from.x, &to.y - &from.y);
    let across = if dx < IBig::ZERO { Direction::Left } else { Direction::Right };
    let down = if dy < IBig::ZERO { Direction::Up } else { Direction::Down };
    let Some(rule) = digit_rule else {
        return Box::new([(across, dx.unsigned_abs()), (down, dy.unsigned_abs())].into_iter());
    };
    let (x_digits, y_digits) = (rule.digits(&dx), rule.digits(&dy));
    let places = (0..x_digits.len().max(y_digits.len())).rev();
    Box::new(places.flat_map(move |place| {
        let length = |digits: &[u8]| match digits.get(place) {
            Some(&digit @ 1..) => UBig::from(rule.base).pow(place) * digit,
            _ => UBig::ZERO,
        };
        [(across, length(&x_digits)), (down, length(&y_digits))]
    }))
}
