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
        Self::ALL[self as usize ^ 1]
    }

    /// The change in `x` and in `y`. A table, so that a step in any direction takes no branch.
    #[inline]
    pub(super) fn offset(self) -> (i32, i32) {
        static OFFSETS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
        OFFSETS[self as usize]
    }
}

impl Point {
    #[inline]
    pub(super) fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self { x: self.x + i64::from(dx), y: self.y + i64::from(dy) }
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
