//! The plain twins that the fast paths are tested against: the walk as the puzzle states it, over a
//! standard hash set, and the digit-sum count for one N in ordinary big integers.

use std::collections::{HashSet, VecDeque};

use dashu_int::UBig;

use super::digit_sum::DigitSumRule;
use super::point::{Direction, Point};
use super::predicate::{Predicate, PredicateTask};
use super::walk::{Order, Walk};
use crate::error::Result;
use crate::util::number::Integer;

/// The points of `walk`, in the order of their visits.
pub fn points(walk: &Walk) -> Result<Vec<Point>> {
    let mut points = vec![];
    walk.rule.with_predicate(PlainWalk { walk, visit: |point| points.push(point) })?;
    Ok(points)
}

/// The number of those points.
pub fn count(walk: &Walk) -> Result<u64> {
    walk.rule.with_predicate(PlainWalk { walk, visit: drop })
}

/// The number of points with x ≥ 0 and y ≥ 0 in the digit-sum region around the origin. It keeps
/// the number of leading parts of x and y with each digit sum, and cuts that list at each cap in
/// turn.
pub fn digit_sum_quadrant(n: u64, base: u32) -> Integer {
    let rule = DigitSumRule { n, base };
    let mut by_sum = vec![UBig::ONE];
    for dropped in (0..=(n / rule.top_digit()) as usize).rev() {
        by_sum.resize(rule.cap(dropped) as usize + 1, UBig::ZERO);
        for _coordinate in 0..2 {
            let with_digit = |sum| by_sum[..=sum].iter().rev().take(base as usize).sum();
            by_sum = (0..by_sum.len()).map(with_digit).collect();
        }
    }
    Integer::from_big(by_sum.iter().sum::<UBig>())
}

struct PlainWalk<'a, F> {
    walk: &'a Walk,
    visit: F,
}

impl<F: FnMut(Point)> PredicateTask for PlainWalk<'_, F> {
    type Output = Result<u64>;

    fn run(mut self, mut predicate: impl Predicate) -> Result<u64> {
        let Walk { start, order, steps, .. } = *self.walk;
        let mut seen = HashSet::new();
        let mut attempts = VecDeque::from([start]);
        while steps != Some(seen.len() as u64)
            && let Some(point) = attempts.pop_front()
        {
            if !seen.contains(&point) && predicate.allows(point)? {
                seen.insert(point);
                (self.visit)(point);
                let neighbours = Direction::ALL.map(|direction| point.step(direction)).into_iter();
                match order {
                    Order::Depth => neighbours.rev().for_each(|next| attempts.push_front(next)),
                    Order::Breadth => attempts.extend(neighbours),
                }
            }
        }
        Ok(seen.len() as u64)
    }
}
