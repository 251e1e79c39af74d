//! Whether the monkey gets to a point, and why, as data.

use std::fmt;

use crate::monkey_grid::point::Point;
use crate::util::number::Integer;

/// Whether the monkey gets to a point. It prints as its name in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// It does.
    Reachable,
    /// The rule allows the point, but no way leads there.
    Unreachable,
    /// The rule refuses the point.
    Blocked,
}

/// Why the monkey does or does not get to a point, the goal.
/// [`Walk::explain_reach`](crate::monkey_grid::Walk::explain_reach) gives it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReachReason {
    /// The rule refuses the goal.
    RefusedGoal,
    /// The rule allows the goal, but refuses the start.
    RefusedStart,
    /// A formula gives a way that never turns back, so it is as short as on open ground.
    #[non_exhaustive]
    Direct {
        /// Its number of steps.
        distance: Integer,
        /// Its point that is nearest to the origin. It goes inward to there, and then outward.
        via: (Integer, Integer),
    },
    /// Start and goal are in the same digit-sum region, but no formula gives the distance.
    #[non_exhaustive]
    SameRegion {
        /// The point of the region that is nearest to the origin. Both have a way to it.
        corner: (Integer, Integer),
    },
    /// Points that the digit-sum rule refuses enclose one of the two, and not the other.
    Enclosed(Box<Enclosure>),
    /// A breadth-first search came to the goal.
    #[non_exhaustive]
    Found {
        /// The fewest steps from the start.
        distance: u64,
        /// The number of points that the search entered, the goal included.
        searched: u64,
    },
    /// A search entered every point of the region, and the goal was not among them.
    #[non_exhaustive]
    NotFound {
        /// The number of points in the region.
        searched: u64,
        /// Of the refused points that border the region, one that is nearest to the goal.
        nearest_refused: Point,
    },
}

/// A rectangle whose sides the digit-sum rule refuses from end to end, so that nothing gets in or
/// out. Its four corners do not matter, since the monkey takes no diagonal steps.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Enclosure {
    /// True if it is around the goal, and false if it is around the start.
    pub holds_goal: bool,
    /// The x of its left and right side.
    pub columns: (Integer, Integer),
    /// The y of its top and bottom side.
    pub rows: (Integer, Integer),
    /// Every point of its sides has at least this digit sum, which is above N.
    pub least_sum: u64,
}

impl ReachReason {
    /// The answer that this is the reason for.
    pub fn reach(&self) -> Reach {
        match self {
            Self::RefusedGoal => Reach::Blocked,
            Self::RefusedStart | Self::Enclosed(_) | Self::NotFound { .. } => Reach::Unreachable,
            Self::Direct { .. } | Self::SameRegion { .. } | Self::Found { .. } => Reach::Reachable,
        }
    }

    /// The fewest steps from the start to the goal, if a formula or the search gave that.
    pub fn distance(&self) -> Option<Integer> {
        match self {
            Self::Direct { distance, .. } => Some(distance.clone()),
            &Self::Found { distance, .. } => Some(distance.into()),
            _ => None,
        }
    }
}

impl fmt::Display for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Reachable => "reachable",
            Self::Unreachable => "unreachable",
            Self::Blocked => "blocked",
        })
    }
}
