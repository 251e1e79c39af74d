//! The walk as the puzzle states it, over a standard hash set. It is the plain twin that the tiles
//! and the formulas are tested against.

use std::collections::{HashSet, VecDeque};

use super::point::{Direction, Point};
use super::predicate::{Predicate, PredicateTask};
use super::walk::{Order, Walk};
use crate::error::Result;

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
