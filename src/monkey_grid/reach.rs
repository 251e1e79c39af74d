//! Whether the monkey gets to one given point.

use std::fmt;
use std::ops::ControlFlow;

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;

use super::count::digit_sum;
use super::rule::Kind;
use super::{Order, Point, Visitor, Walk, limits};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::util::number::Integer;

/// Whether the monkey gets to a point. It prints as its name in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// It does.
    Reachable,
    /// The rule allows the point, but it is walled off.
    Unreachable,
    /// The rule refuses the point.
    Blocked,
}

impl Walk {
    /// Whether the monkey gets to (`x`, `y`). Where no formula tells, it searches breadth-first,
    /// and it is an error to run out of steps before the answer is known.
    pub fn reach(&self, x: &Integer, y: &Integer, monitor: &dyn Monitor) -> Result<Reach> {
        let (x, y) = (x.big(), y.big());
        if !self.allows(x, y)? {
            return Ok(Reach::Blocked);
        }
        let start_is_central = self.is_around_origin()?;
        let is_reached = match self.rule.0 {
            Kind::Circle(_) | Kind::Square(_) => start_is_central,
            Kind::DigitSum(n) if digit_sum::is_reachable(n, x, y) => start_is_central,
            Kind::DigitSum(_) if start_is_central => false,
            _ => self.search(near_point(x, y)?, monitor)?,
        };
        Ok(if is_reached { Reach::Reachable } else { Reach::Unreachable })
    }

    /// The rule, for a point at any distance.
    fn allows(&self, x: &IBig, y: &IBig) -> Result<bool> {
        let extent = x.unsigned_abs().max(y.unsigned_abs());
        Ok(match &self.rule.0 {
            &Kind::DigitSum(n) => digit_sum::is_allowed(n, x, y),
            Kind::Circle(n) => extent <= *n && x.sqr() + y.sqr() <= n.sqr(),
            Kind::Square(n) => extent <= *n,
            Kind::EitherPrime(Some(n)) | Kind::Coprime(Some(n)) if extent > *n => false,
            _ => self.rule.allows(near_point(x, y)?)?,
        })
    }

    fn search(&self, goal: Point, monitor: &dyn Monitor) -> Result<bool> {
        let mut search = Search { goal, has_arrived: false };
        let tally = Self { order: Order::Breadth, ..self.clone() }.visit(&mut search, monitor)?;
        if search.has_arrived || tally.complete {
            return Ok(search.has_arrived);
        }
        Err(Error::Invalid(format!(
            "the search for {goal} was cut short at its limit of {} points; raise --steps",
            tally.points
        )))
    }
}

impl Point {
    /// The point (`x`, `y`), if it is near enough to walk from or to.
    #[doc(hidden)]
    pub fn near(x: &Integer, y: &Integer) -> Result<Self> {
        near_point(x.big(), y.big())
    }
}

fn near_point(x: &IBig, y: &IBig) -> Result<Point> {
    let word = |coordinate| i64::try_from(coordinate).unwrap_or(i64::MAX);
    let point = Point { x: word(x), y: word(y) };
    limits::COORDINATE.check(point.extent())?;
    Ok(point)
}

struct Search {
    goal: Point,
    has_arrived: bool,
}

impl Visitor for Search {
    fn enter(&mut self, point: Point, _: u64) -> Result<ControlFlow<()>> {
        self.has_arrived = point == self.goal;
        Ok(if self.has_arrived { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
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
