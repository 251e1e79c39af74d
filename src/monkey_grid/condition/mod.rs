//! A rule of the user's own: an expression over `x`, `y` and `n`.
//!
//! | Module | Job |
//! |---|---|
//! | [`function`] | What each operator and function means, in checked 128-bit integers |
//! | [`terms`] | The expression as a list of terms, and their values at one point |
//! | [`interval`] | Bounds on a term over a rectangle, unless it might fail there |
//! | [`by_tile`] | The truth at 64×64 points at once, unless it might fail at one |

mod by_tile;
mod function;
mod interval;
mod terms;
#[cfg(test)]
mod tests;

use dashu_int::IBig;

use self::by_tile::ByTile;
use self::function::Function;
use self::interval::Interval;
use self::terms::{Form, TermId, Terms, Values};
use super::plane::{Point, Rectangle, TileBits};
use super::predicate::{Meter, Predicate};
use crate::error::ParseError;
use crate::util::expr;
use crate::util::text::{Fault, Line};

/// An expression that has been checked.
#[derive(Debug, Clone)]
pub(super) struct Condition {
    text: String,
    terms: Terms,
    root: TermId,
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
        let (terms, root) =
            Line::alone(&text).parse(&text, |text| Terms::of(&expr::parse(text)?, n))?;
        Ok(Self { text, terms, root })
    }

    /// The number of its terms and operators.
    pub fn size(&self) -> u64 {
        self.terms[self.root].size
    }

    pub fn predicate(&self) -> impl Predicate {
        ConditionPredicate { condition: self, values: Values::new(&self.terms), by_tile: None }
    }

    /// False if the condition is sure to have a value all over `area`.
    pub fn may_fail_in(&self, area: Rectangle) -> bool {
        Interval::of(&self.terms, self.root, area).is_none()
    }

    /// True if the condition is sure to be true all over `area`.
    pub fn holds_all_over(&self, area: Rectangle) -> bool {
        Interval::of(&self.terms, self.root, area).and_then(Interval::truth) == Some(true)
    }

    /// The clauses that are evaluated at `point`, in order. Those that an `and` or an `or` skips
    /// are left out.
    pub fn clauses_at(&self, point: Point) -> Result<Vec<Clause<'_>>, ParseError> {
        let mut values = Values::new(&self.terms);
        values.evaluate(self.root, point, &Meter::default()).map_err(|fault| self.error(fault))?;
        let values = values.of_term;
        let mut clauses = vec![];
        let mut pending = vec![self.root];
        while let Some(id) = pending.pop() {
            let term = &self.terms[id];
            let clause =
                |sides| Clause { text: &self.text[term.span.clone()], sides, value: values[id] };
            match term.form {
                Form::Call(Function::Not, a, _) => pending.push(a),
                Form::Call(function, a, b) => match function.deciding_truth() {
                    Some(truth) if truth == (values[a] != 0) => pending.push(a),
                    Some(_) => pending.extend([b, a]),
                    None => {
                        clauses.push(clause(function.is_test().then_some((values[a], values[b]))))
                    }
                },
                Form::Coordinate | Form::Constant(_) => clauses.push(clause(None)),
            }
        }
        Ok(clauses)
    }

    #[cold]
    fn error(&self, fault: Fault) -> ParseError {
        Line::alone(&self.text).locate(&self.text, fault)
    }
}

struct ConditionPredicate<'a> {
    condition: &'a Condition,
    values: Values<'a>,
    /// Made when the first tile is asked for, which a walk never does.
    by_tile: Option<ByTile<'a>>,
}

impl Predicate for ConditionPredicate<'_> {
    fn allows(&mut self, point: Point, meter: &Meter) -> Result<bool, ParseError> {
        let value = self.values.evaluate(self.condition.root, point, meter);
        Ok(value.map_err(|fault| self.condition.error(fault))? != 0)
    }

    fn allowed_in_tile(&mut self, corner: Point, meter: &Meter) -> Option<TileBits> {
        let Condition { terms, root, .. } = self.condition;
        self.by_tile.get_or_insert_with(|| ByTile::new(terms)).evaluate(*root, corner, meter)
    }
}
