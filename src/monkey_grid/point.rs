//! Points of the plane, and the steps between them.

use std::fmt;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::limits;
use crate::limit::LimitError;
use crate::util::number::Integer;

/// A point of the plane. It prints as `X,Y`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Grows rightward.
    pub x: i64,
    /// Grows downward.
    pub y: i64,
}

/// A point at any distance. Formulas work on these; a walk needs a [`Point`].
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct BigPoint {
    pub(super) x: IBig,
    pub(super) y: IBig,
}

/// A step to a neighbour, in the order in which a walk tries them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Left,
    Right,
    Up,
    Down,
}

/// The points from `low` to `high` in both coordinates, inclusive.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Rectangle {
    pub(super) low: Point,
    pub(super) high: Point,
}

impl Point {
    #[inline]
    pub(super) fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        self.shifted(dx.into(), dy.into())
    }

    #[inline]
    pub(super) fn shifted(self, dx: i64, dy: i64) -> Self {
        Self { x: self.x + dx, y: self.y + dy }
    }

    /// The point, unless it is so far out that a walk from it might overflow.
    pub(super) fn check_walkable(self) -> Result<Self, LimitError> {
        limits::COORDINATE.check(self.x.unsigned_abs().max(self.y.unsigned_abs()))?;
        Ok(self)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl BigPoint {
    pub(super) fn new(x: &Integer, y: &Integer) -> Self {
        Self { x: x.big().clone(), y: y.big().clone() }
    }

    pub(super) fn into_integers(self) -> (Integer, Integer) {
        (Integer::from_big(self.x), Integer::from_big(self.y))
    }

    /// The nearest point whose coordinates fit in 64 bits.
    pub(super) fn clamped(&self) -> Point {
        let clamp = |coordinate: &IBig| {
            let extreme = if *coordinate < IBig::ZERO { i64::MIN } else { i64::MAX };
            i64::try_from(coordinate).unwrap_or(extreme)
        };
        Point { x: clamp(&self.x), y: clamp(&self.y) }
    }

    /// The larger of |x| and |y|.
    pub(super) fn extent(&self) -> UBig {
        (&self.x).unsigned_abs().max((&self.y).unsigned_abs())
    }

    /// The number of steps to `other` on open ground: the Manhattan distance.
    pub(super) fn steps_to(&self, other: &Self) -> UBig {
        (&self.x - &other.x).unsigned_abs() + (&self.y - &other.y).unsigned_abs()
    }
}

impl From<Point> for BigPoint {
    fn from(Point { x, y }: Point) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// Opposite directions are listed in pairs, so they differ only in their lowest bit.
    #[inline]
    pub(super) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The change in `x` and in `y`. It is looked up so that a step takes no branch.
    #[inline]
    pub(super) fn offset(self) -> (i32, i32) {
        const OFFSETS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
        OFFSETS[self as usize]
    }
}

impl Rectangle {
    /// The rectangle that holds `point` alone.
    pub(super) fn at(point: Point) -> Self {
        Self { low: point, high: point }
    }

    /// The smallest rectangle that holds this one and `point`.
    #[inline]
    pub(super) fn including(self, Point { x, y }: Point) -> Self {
        let Self { low, high } = self;
        Self {
            low: Point { x: low.x.min(x), y: low.y.min(y) },
            high: Point { x: high.x.max(x), y: high.y.max(y) },
        }
    }

    pub(super) fn width(self) -> u64 {
        self.high.x.abs_diff(self.low.x) + 1
    }

    pub(super) fn height(self) -> u64 {
        self.high.y.abs_diff(self.low.y) + 1
    }
}
