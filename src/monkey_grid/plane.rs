//! The plane: its points, the steps between them, its rectangles and its tiles.
//!
//! A *tile* is a square of 64×64 points with one bit for each, so that a row is one word. It is
//! named by its corner, the point with the least `x` and `y`.
//!
//! ```text
//! bit `column` of `bits[row]`  is the point  (corner.x + column, corner.y + row)
//! ```

use std::fmt;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::limits;
use crate::explanation::brief;
use crate::limit::LimitError;
use crate::util::number::Integer;

/// The points along each side of a tile.
pub(super) const SIDE: usize = 64;

/// A set of the points of one tile.
pub(super) type TileBits = [u64; SIDE];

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
    pub x: IBig,
    pub y: IBig,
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
    pub low: Point,
    pub high: Point,
}

impl Point {
    /// The point that is so many `steps` away in `direction`.
    #[inline]
    pub(super) fn moved(self, direction: Direction, steps: i64) -> Self {
        let (dx, dy) = direction.offset();
        self.shifted(i64::from(dx) * steps, i64::from(dy) * steps)
    }

    pub(super) fn shifted(self, dx: i64, dy: i64) -> Self {
        Self { x: self.x + dx, y: self.y + dy }
    }

    /// |x| and |y|.
    pub(super) fn magnitudes(self) -> (u64, u64) {
        (self.x.unsigned_abs(), self.y.unsigned_abs())
    }

    /// The number of steps to `other` on open ground: the Manhattan distance.
    pub(super) fn steps_to(self, other: Self) -> u64 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl BigPoint {
    pub fn new(x: &Integer, y: &Integer) -> Self {
        Self { x: x.big().clone(), y: y.big().clone() }
    }

    /// The nearest point whose coordinates fit in 64 bits.
    pub fn clamped(&self) -> Point {
        let clamp = |coordinate: &IBig| {
            let extreme = if *coordinate < IBig::ZERO { i64::MIN } else { i64::MAX };
            i64::try_from(coordinate).unwrap_or(extreme)
        };
        Point { x: clamp(&self.x), y: clamp(&self.y) }
    }

    /// The same point in 64 bits, unless it is so far out that a walk from it might overflow.
    pub fn walkable(&self) -> Result<Point, LimitError> {
        limits::COORDINATE.check(self.extent())?;
        Ok(self.clamped())
    }

    /// The larger of |x| and |y|.
    pub fn extent(&self) -> UBig {
        (&self.x).unsigned_abs().max((&self.y).unsigned_abs())
    }

    /// Where `other` is, as seen from here.
    pub fn offset_to(&self, other: &Self) -> Self {
        Self { x: &other.x - &self.x, y: &other.y - &self.y }
    }
}

/// It prints as `X,Y`, with long coordinates shortened.
impl fmt::Display for BigPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", brief_big(&self.x), brief_big(&self.y))
    }
}

impl From<Point> for BigPoint {
    fn from(Point { x, y }: Point) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// Opposite directions are listed in pairs, so they differ only in their lowest bit.
    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The change in `x` and in `y`. It is looked up so that a step takes no branch.
    #[inline]
    pub fn offset(self) -> (i32, i32) {
        const OFFSETS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
        OFFSETS[self as usize]
    }
}

impl Rectangle {
    /// The square that goes `reach` points from `centre` in each direction.
    pub fn around(centre: Point, reach: i64) -> Self {
        Self { low: centre.shifted(-reach, -reach), high: centre.shifted(reach, reach) }
    }

    /// The rectangle that holds `point` alone.
    pub fn at(point: Point) -> Self {
        Self::around(point, 0)
    }

    /// The smallest rectangle that holds this one and `point`.
    pub fn including(self, Point { x, y }: Point) -> Self {
        Self {
            low: Point { x: self.low.x.min(x), y: self.low.y.min(y) },
            high: Point { x: self.high.x.max(x), y: self.high.y.max(y) },
        }
    }

    pub fn width(self) -> u64 {
        self.high.x.abs_diff(self.low.x) + 1
    }

    pub fn height(self) -> u64 {
        self.high.y.abs_diff(self.low.y) + 1
    }
}

/// A big number, shortened if it is long. It goes through `Integer`, which finds digits quicker.
pub(super) fn brief_big(value: &(impl Into<IBig> + Clone)) -> String {
    brief(Integer::from_big(value.clone()))
}

/// The word whose bit `i` tells whether `holds(first + i)`.
pub(super) fn line_mask(first: i64, mut holds: impl FnMut(i64) -> bool) -> u64 {
    (0..SIDE).fold(0, |mask, offset| mask | u64::from(holds(first + offset as i64)) << offset)
}

/// A full row of a tile if bit `row` of `rows` is set, and an empty row if not.
pub(super) fn whole_row(rows: u64, row: usize) -> u64 {
    (rows >> row & 1).wrapping_neg()
}

/// The positions of the bits that are set in `word`, lowest first.
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}
