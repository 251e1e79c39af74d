//! Interval arithmetic: bounds on the value of a condition over a whole rectangle of points.
//!
//! If `x` is in 64..=127 and `y` in 0..=63, then `x * x + y` is in 4096..=16192. So all over that
//! tile `x * x + y <= 20000` is true, and nothing overflows. Bounds may be wider than the truth,
//! but never narrower. Each function here gives `None` if evaluation might fail at some point.

use super::exact;
use super::tree::{Binary, Form, Node, Unary};
use crate::monkey_grid::arithmetic::{BASES, Meter};
use crate::monkey_grid::point::Rectangle;
use crate::util::expr::Operator;

/// The integers from `low` to `high`, inclusive.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Interval {
    pub(super) low: i128,
    pub(super) high: i128,
}

/// The values of a test that may go either way.
const UNDECIDED: Interval = Interval { low: 0, high: 1 };

/// Holds every digit sum: no number has more than 128 digits, and no digit is above 35.
const DIGIT_SUMS: Interval = Interval { low: 0, high: 128 * 35 };

impl Interval {
    pub(super) fn only(value: i128) -> Self {
        Self { low: value, high: value }
    }

    /// The narrowest interval that holds this one and `value`.
    pub(super) fn including(self, value: i128) -> Self {
        Self { low: self.low.min(value), high: self.high.max(value) }
    }

    /// The bounds of `node` over `area`.
    pub(super) fn of(node: &Node, area: Rectangle) -> Option<Self> {
        match &node.form {
            Form::X => Some(Self { low: area.low.x.into(), high: area.high.x.into() }),
            Form::Y => Some(Self { low: area.low.y.into(), high: area.high.y.into() }),
            Form::Constant(constant) => Some(Self::only(*constant)),
            Form::Unary(function, a) => Self::unary(*function, Self::of(a, area)?),
            Form::Binary(function, a, b) => {
                let a = Self::of(a, area)?;
                a.short_circuit(*function)
                    .or_else(|| Self::binary(*function, a, Self::of(b, area)?))
            }
        }
    }

    /// Whether its values count as true, if they all agree.
    pub(super) fn truth(self) -> Option<bool> {
        if self.low > 0 || self.high < 0 { Some(true) } else { self.is_single().then_some(false) }
    }

    pub(super) fn is_single(self) -> bool {
        self.low == self.high
    }

    /// The largest absolute value in it.
    pub(super) fn magnitude(self) -> u128 {
        self.low.unsigned_abs().max(self.high.unsigned_abs())
    }

    /// The value of an `and` or an `or` that this left side decides by itself.
    pub(super) fn short_circuit(self, function: Binary) -> Option<Self> {
        let deciding_truth = function.deciding_truth()?;
        (self.truth()? == deciding_truth).then(|| Self::only(deciding_truth.into()))
    }

    pub(super) fn unary(function: Unary, a: Self) -> Option<Self> {
        match function {
            Unary::Negate => Some(Self { low: a.high.checked_neg()?, high: a.low.checked_neg()? }),
            Unary::Not => Some(a.truth().map_or(UNDECIDED, |truth| Self::only((!truth).into()))),
            Unary::Abs => a.abs(),
            Unary::Prime => (a.magnitude() <= u64::MAX.into()).then_some(UNDECIDED),
            Unary::DecimalDigitSum => Some(DIGIT_SUMS),
        }
    }

    pub(super) fn binary(function: Binary, a: Self, b: Self) -> Option<Self> {
        match function {
            Binary::Operator(operator) => Self::infix(operator, a, b),
            Binary::Min | Binary::Max => Self::from_corners(function, a, b),
            Binary::Gcd => Some(Self { low: 0, high: a.abs()?.high.max(b.abs()?.high) }),
            Binary::DigitSumInBase => {
                let is_base = |base| u32::try_from(base).is_ok_and(|base| BASES.contains(&base));
                (is_base(b.low) && is_base(b.high)).then_some(DIGIT_SUMS)
            }
        }
    }

    fn infix(operator: Operator, a: Self, b: Self) -> Option<Self> {
        let from_corners = |a, b| Self::from_corners(Binary::Operator(operator), a, b);
        let as_test = |a: Self| a.truth().map_or(UNDECIDED, |truth| Self::only(truth.into()));
        let overlap = a.low <= b.high && b.low <= a.high;
        match operator {
            Operator::And | Operator::Or => from_corners(as_test(a), as_test(b)),
            Operator::Equal | Operator::NotEqual if overlap && !(a == b && a.is_single()) => {
                Some(UNDECIDED)
            }
            Operator::Divide | Operator::Remainder if b.truth() != Some(true) => None,
            Operator::Remainder if b.low > 0 => Some(Self { low: 0, high: b.high - 1 }),
            Operator::Remainder => Some(Self { low: b.low + 1, high: 0 }),
            Operator::Power => {
                let powers = from_corners(a.abs()?, b)?;
                let is_even = b.is_single() && b.low % 2 == 0;
                Some(if a.low >= 0 || is_even { powers } else { powers.including(-powers.high) })
            }
            _ => from_corners(a, b),
        }
    }

    /// The bounds of a function that is monotonic in each argument while the other is held still.
    /// Its extremes are then among the four pairs of ends.
    fn from_corners(function: Binary, a: Self, b: Self) -> Option<Self> {
        let at = |a, b| exact::binary(function, a, b, &Meter::default()).ok();
        let others = [at(a.low, b.high)?, at(a.high, b.low)?, at(a.high, b.high)?];
        Some(others.into_iter().fold(Self::only(at(a.low, b.low)?), Self::including))
    }

    fn abs(self) -> Option<Self> {
        let high = self.magnitude().try_into().ok()?;
        Some(Self { low: self.low.max(-self.high).max(0), high })
    }
}
