//! The walk as the puzzle states it, over a standard hash set: the twin that proves the tiles and
//! the formulas.

use std::collections::{HashSet, VecDeque};

use super::gate::{Gate, WithGate};
use super::point::{Direction, Point};
use super::{Order, Walk};
use crate::util::error::Result;

/// The points of `walk`, in the order of their visits.
pub fn points(walk: &Walk) -> Result<Vec<Point>> {
    walk.rule.with_gate(Plain(walk))
}

struct Plain<'a>(&'a Walk);

impl WithGate for Plain<'_> {
    type Output = Result<Vec<Point>>;

    fn with(self, mut gate: impl Gate) -> Self::Output {
        let Walk { start, order, steps, .. } = *self.0;
        let (mut seen, mut points) = (HashSet::new(), vec![]);
        let mut attempts = VecDeque::from([start]);
        while let Some(point) = attempts.pop_front() {
            if Some(points.len() as u64) == steps {
                break;
            }
            if !seen.contains(&point) && gate.admits(point)? {
                seen.insert(point);
                points.push(point);
                let neighbours = Direction::ALL.map(|direction| point.step(direction)).into_iter();
                match order {
                    Order::Depth => neighbours.rev().for_each(|next| attempts.push_front(next)),
                    Order::Breadth => attempts.extend(neighbours),
                }
            }
        }
        Ok(points)
    }
}
