//! A rule of the user's own: an expression over `x`, `y` and `n`.
//!
//! | Module | Job |
//! |---|---|
//! | [`function`] | What each operator and function means, in checked 128-bit integers |
//! | [`terms`] | The expression as a tree, and its exact value at a point |
//! | [`by_point`] | The same value more quickly, where everything fits in 64 bits |
//! | [`interval`] | Bounds on the value over a rectangle, unless it might fail there |
//! | [`by_tile`] | The truth at 64×64 points at once, unless it might fail at one |

mod by_point;
mod by_tile;
mod function;
mod interval;
mod terms;
#[cfg(test)]
mod tests;

use dashu_int::IBig;

use self::by_point::{Compiled, compile};
pub(super) use self::by_tile::Lines;
use self::function::Function;
use self::interval::Interval;
use self::terms::{Form, Terms};
use super::meter::Meter;
use super::plane::{Point, Rectangle, TileBits};
use crate::error::ParseError;

/// An expression that has been checked.
#[derive(Debug, Clone)]
pub(super) struct Condition {
    terms: Terms,
}

/// One of the tests that a condition joins with `and`, `or` and `not`, as it came out at a point.
pub(super) struct Clause<'a> {
    /// The test as it was written, such as `abs(x) < 9`.
    pub text: &'a str,
    /// The values of its left and right side, if it is a comparison.
    pub sides: Option<(i128, i128)>,
    pub value: i128,
}

impl Condition {
    pub fn parse(text: &str, n: Option<&IBig>) -> Result<Self, ParseError> {
        // A condition may be laid out over lines; blanks in their place keep the columns true.
        let text = text.replace(['\n', '\r', '\t'], " ");
        Ok(Self { terms: Terms::parse(text, n)? })
    }

    /// The number of its terms and operators.
    pub fn size(&self) -> u64 {
        self.terms[self.terms.root()].size
    }

    /// A quick way to its value at a point. Where that gives up, ask [`is_true`](Self::is_true).
    pub fn compiled(&self) -> Compiled {
        compile(&self.terms, self.terms.root())
    }

    #[cold]
    pub fn is_true(&self, point: Point, meter: &Meter) -> Result<bool, ParseError> {
        Ok(self.terms.value(self.terms.root(), point, meter)? != 0)
    }

    /// The points of the tile at `corner` where it is true, unless they have to be tested one by
    /// one. `lines` keeps what will serve for other tiles too.
    pub fn in_tile(&self, corner: Point, lines: &mut Lines, meter: &Meter) -> Option<TileBits> {
        by_tile::truth(&self.terms, corner, lines, meter).map(|bits| *bits)
    }

    /// False if the condition is sure to have a value all over `area`.
    pub fn may_fail_in(&self, area: Rectangle) -> bool {
        Interval::of(&self.terms, self.terms.root(), area).is_none()
    }

    /// True if the condition is sure to be true all over `area`.
    pub fn holds_all_over(&self, area: Rectangle) -> bool {
        Interval::of(&self.terms, self.terms.root(), area).and_then(Interval::truth) == Some(true)
    }

    /// The clauses that are evaluated at `point`, in order. Those that an `and` or an `or` skips
    /// are left out.
    pub fn clauses_at(&self, point: Point) -> Result<Vec<Clause<'_>>, ParseError> {
        let value = |id| self.terms.value(id, point, &Meter::default());
        let mut clauses = vec![];
        let mut pending = vec![self.terms.root()];
        while let Some(id) = pending.pop() {
            let text = &self.terms.text[self.terms[id].span.clone()];
            let clause = |sides| value(id).map(|value| Clause { text, sides, value });
            match self.terms[id].form {
                Form::Call(Function::Not, a, _) => pending.push(a),
                Form::Call(test, a, b) if test.is_test() => match test.deciding_truth() {
                    Some(truth) if truth == (value(a)? != 0) => pending.push(a),
                    Some(_) => pending.extend([b, a]),
                    None => clauses.push(clause(Some((value(a)?, value(b)?)))?),
                },
                _ => clauses.push(clause(None)?),
            }
        }
        Ok(clauses)
    }
}
