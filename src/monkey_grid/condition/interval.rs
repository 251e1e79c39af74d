//! Interval arithmetic: bounds on the value of a term over a whole rectangle of points.
//!
//! If `x` is in 64..=127 and `y` in 0..=63, then `x * x + y` is in 4096..=16192. So all over that
//! tile `x * x + y <= 20000` is true, and nothing overflows. Bounds may be wider than the truth,
//! but never narrower. Each function here gives `None` if evaluation might fail at some point.

use super::function::Function::{self, Abs, DigitSum, Gcd, Infix, Not, Prime, Square};
use super::terms::{Form, TermId, Terms};
use crate::monkey_grid::meter::Meter;
use crate::monkey_grid::plane::Rectangle;
use crate::util::expr::Operator::{And, Divide, Equal, NotEqual, Or, Power, Remainder};

/// The integers from `low` to `high`, inclusive.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Interval {
    pub low: i128,
    pub high: i128,
}

/// The values of a test that may go either way.
const UNDECIDED: Interval = Interval { low: 0, high: 1 };

/// Holds every digit sum: no number has more than 128 digits, and no digit is above 35.
const DIGIT_SUMS: Interval = Interval { low: 0, high: 128 * 35 };

impl Interval {
    pub fn only(value: i128) -> Self {
        Self { low: value, high: value }
    }

    /// The narrowest interval that holds this one and `value`.
    pub fn including(self, value: i128) -> Self {
        Self { low: self.low.min(value), high: self.high.max(value) }
    }

    /// The bounds of the term `id` over `area`.
    pub fn of(terms: &Terms, id: TermId, area: Rectangle) -> Option<Self> {
        match terms[id].form {
            Form::X => Some(Self { low: area.low.x.into(), high: area.high.x.into() }),
            Form::Y => Some(Self { low: area.low.y.into(), high: area.high.y.into() }),
            Form::Constant(value) => Some(Self::only(value)),
            Form::Call(function, a, b) => {
                Self::of(terms, a, area)?.call(function, || Self::of(terms, b, area))
            }
        }
    }

    /// Whether its values count as true, if they all agree.
    pub fn truth(self) -> Option<bool> {
        if self.low > 0 || self.high < 0 { Some(true) } else { self.is_single().then_some(false) }
    }

    pub fn is_single(self) -> bool {
        self.low == self.high
    }

    /// The largest absolute value in it.
    pub fn magnitude(self) -> u128 {
        self.low.unsigned_abs().max(self.high.unsigned_abs())
    }

    /// The bounds of a call whose first argument has these. The second is not asked for where the
    /// first decides an `and` or an `or`, since it may fail there without harm.
    pub fn call(self, function: Function, b: impl FnOnce() -> Option<Self>) -> Option<Self> {
        if self.truth().is_some() && self.truth() == function.deciding_truth() {
            return Some(self.as_test());
        }
        let (a, b) = (self, b()?);
        let at = |a, b| function.apply(a, b, &Meter::default()).ok();
        // Where a function is monotonic in each argument while the other is held still, its
        // extremes are among the four pairs of ends.
        let from_corners = |a: Self, b: Self| {
            let others = [at(a.low, b.high)?, at(a.high, b.low)?, at(a.high, b.high)?];
            Some(others.into_iter().fold(Self::only(at(a.low, b.low)?), Self::including))
        };
        match function {
            _ if a.is_single() && b.is_single() => at(a.low, b.low).map(Self::only),
            Not | Infix(And | Or) => from_corners(a.as_test(), b.as_test()),
            Infix(Equal | NotEqual) if a.low <= b.high && b.low <= a.high => Some(UNDECIDED),
            Infix(Divide | Remainder) if b.truth() != Some(true) => None,
            Infix(Remainder) if b.low > 0 => Some(Self { low: 0, high: b.high - 1 }),
            Infix(Remainder) => Some(Self { low: b.low + 1, high: 0 }),
            Function::ExactDivide => None,
            Abs | Square => from_corners(a.abs()?, b),
            Infix(Power) => {
                let powers = from_corners(a.abs()?, b)?;
                let is_even = b.is_single() && b.low % 2 == 0;
                Some(if a.low >= 0 || is_even { powers } else { powers.including(-powers.high) })
            }
            // A common factor is no larger than an argument that is not 0.
            Gcd => {
                let (a, b) = (a.abs()?, b.abs()?);
                let nonzero = [a, b].into_iter().filter(|side| side.low > 0).map(|side| side.high);
                let otherwise = Self { low: 0, high: a.high.max(b.high) };
                Some(nonzero.min().map_or(otherwise, |high| Self { low: 1, high }))
            }
            // These two fail only for an argument that is out of range, and so at an end.
            Prime => (a.magnitude() <= u64::MAX.into()).then_some(UNDECIDED),
            DigitSum => at(0, b.low).and(at(0, b.high)).and(Some(DIGIT_SUMS)),
            _ => from_corners(a, b),
        }
    }

    fn as_test(self) -> Self {
        self.truth().map_or(UNDECIDED, |truth| Self::only(truth.into()))
    }

    fn abs(self) -> Option<Self> {
        let high = self.magnitude().try_into().ok()?;
        Some(Self { low: self.low.max(-self.high).max(0), high })
    }
}
