//! A breadth-first search for one point, and the way back from it.
//!
//! Points leave the queue in the order in which they entered it. So a list of the directions in
//! which each point found new ones, at a byte a point, is enough to tell where every point came
//! from. If the list starts with {Left, Right}, {Left}, then the points 1 and 2 came from the
//! start, which is point 0, and point 3 came from point 1.

use std::ops::ControlFlow;

use super::reason::ReachReason;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::monkey_grid::point::{Direction, Point};
use crate::monkey_grid::walk::{Observer, Order, Walk};

/// Searches for `goal`, from a start that the rule allows.
pub(super) fn find(walk: &Walk, goal: Point, monitor: &dyn Monitor) -> Result<ReachReason> {
    let mut search = Search::new(goal, None);
    let searched = search.run(walk, monitor)?;
    Ok(if search.has_arrived {
        ReachReason::Found { distance: search.distance, searched }
    } else {
        let nearest_refused = search.nearest_refused.expect("a region ends only at refused points");
        ReachReason::NotFound { searched, nearest_refused }
    })
}

/// The steps of a shortest way to `goal`, if there is a way.
pub(super) fn steps_to(
    walk: &Walk,
    goal: Point,
    monitor: &dyn Monitor,
) -> Result<Option<Vec<Direction>>> {
    let mut search = Search::new(goal, Some(vec![]));
    let searched = search.run(walk, monitor)?;
    let branches = search.branches.filter(|_| search.has_arrived);
    Ok(branches.map(|branches| way_to_last(&branches, searched as usize)))
}

struct Search {
    goal: Point,
    /// The distance from the start of the points that are being entered.
    distance: u64,
    has_arrived: bool,
    /// Of the refused points so far, the one that is nearest to the goal.
    nearest_refused: Option<Point>,
    /// The point whose neighbours are being tried.
    dequeued: Point,
    /// If the way is wanted: for each dequeued point, a bit for each direction that led somewhere
    /// new.
    branches: Option<Vec<u8>>,
}

impl Search {
    fn new(goal: Point, branches: Option<Vec<u8>>) -> Self {
        Self {
            goal,
            distance: 0,
            has_arrived: false,
            nearest_refused: None,
            dequeued: goal,
            branches,
        }
    }

    /// Searches until the goal or the end of the region, and gives the number of points entered.
    fn run(&mut self, walk: &Walk, monitor: &dyn Monitor) -> Result<u64> {
        let mut walk = walk.clone();
        walk.order = Order::Breadth;
        let outcome = walk.observe(self, monitor)?;
        if self.has_arrived || outcome.complete {
            return Ok(outcome.points);
        }
        Err(Error::Invalid(format!(
            "the search for {} was cut short at its limit of {} steps",
            self.goal, outcome.points
        )))
    }
}

impl Observer for Search {
    #[inline]
    fn enter(&mut self, point: Point, _: u64) -> Result<ControlFlow<()>> {
        if let Some([.., directions]) = self.branches.as_deref_mut() {
            *directions |= 1 << direction_between(self.dequeued, point) as u8;
        }
        if point == self.goal {
            self.has_arrived = true;
            return Ok(ControlFlow::Break(()));
        }
        Ok(ControlFlow::Continue(()))
    }

    #[inline]
    fn refuse(&mut self, point: Point) -> Result<()> {
        let gap = |point: Point| point.x.abs_diff(self.goal.x) + point.y.abs_diff(self.goal.y);
        if self.nearest_refused.is_none_or(|nearest| gap(point) < gap(nearest)) {
            self.nearest_refused = Some(point);
        }
        Ok(())
    }

    #[inline]
    fn dequeue(&mut self, point: Point) {
        if let Some(branches) = &mut self.branches {
            self.dequeued = point;
            branches.push(0);
        }
    }

    fn next_distance(&mut self) {
        self.distance += 1;
    }
}

/// It is kept out of line, so as not to slow a search that does not want the way.
#[inline(never)]
fn direction_between(from: Point, to: Point) -> Direction {
    let direction = Direction::ALL.into_iter().find(|&direction| from.step(direction) == to);
    direction.expect("a walk enters only neighbours")
}

/// The steps from the start to the last of so many `entered` points.
fn way_to_last(branches: &[u8], entered: usize) -> Vec<Direction> {
    let mut steps = vec![];
    // The point that is being traced back, and the last one whose parent has not been passed yet.
    let mut traced = entered - 1;
    let mut found = entered - 1;
    for (parent, directions) in branches.iter().enumerate().rev() {
        for way in Direction::ALL.into_iter().rev().filter(|&way| directions >> way as u8 & 1 == 1)
        {
            if found == traced {
                steps.push(way);
                traced = parent;
            }
            found -= 1;
        }
    }
    steps.reverse();
    steps
}
