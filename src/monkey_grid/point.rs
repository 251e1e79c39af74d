//! Points of the plane, and the steps between them.

use std::fmt;

/// A point of the plane. It prints as `X,Y`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Grows rightward.
    pub x: i64,
    /// Grows downward.
    pub y: i64,
}

/// A step, in the order in which steps are tried.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    #[inline]
    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }
}

impl Point {
    #[inline]
    pub(super) fn step(self, direction: Direction) -> Self {
        let Self { x, y } = self;
        match direction {
            Direction::Left => Self { x: x - 1, y },
            Direction::Right => Self { x: x + 1, y },
            Direction::Up => Self { x, y: y - 1 },
            Direction::Down => Self { x, y: y + 1 },
        }
    }

    /// The larger of |x| and |y|.
    #[inline]
    pub(super) fn extent(self) -> u64 {
        self.x.unsigned_abs().max(self.y.unsigned_abs())
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}
