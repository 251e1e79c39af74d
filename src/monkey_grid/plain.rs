//! The walk as the puzzle states it, over a standard hash set: the twin that proves the tiles and
//! the formulas.

use std::collections::{HashSet, VecDeque};

use super::gate::{Gate, WithGate};
use super::point::{Direction, Point};
use super::{Order, Walk};
use crate::error::Result;

/// The points of `walk`, in the order of their visits.
pub fn points(walk: &Walk) -> Result<Vec<Point>> {
    let mut points = vec![];
    walk.rule.with_gate(Plain { walk, visit: |point| points.push(point) })?;
    Ok(points)
}

/// The number of those points.
pub fn count(walk: &Walk) -> Result<u64> {
    walk.rule.with_gate(Plain { walk, visit: drop })
}

struct Plain<'a, F> {
    walk: &'a Walk,
    visit: F,
}

impl<F: FnMut(Point)> WithGate for Plain<'_, F> {
    type Output = Result<u64>;

    fn with(mut self, mut gate: impl Gate) -> Result<u64> {
        let Walk { start, order, steps, .. } = *self.walk;
        let (mut seen, mut attempts) = (HashSet::new(), VecDeque::from([start]));
        while let Some(point) = attempts.pop_front().filter(|_| Some(seen.len() as u64) != steps) {
            if !seen.contains(&point) && gate.admits(point)? {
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
