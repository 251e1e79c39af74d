//! A rule of the user's own: an expression over `x`, `y` and `n`.
//!
//! [`Condition::parse`] reads it, and [`Condition::predicate`] makes it ready to test points. It
//! has three evaluators, which agree wherever they answer:
//!
//! | Module | Evaluates | Gives up |
//! |---|---|---|
//! | [`exact`] | one point, in 128 bits; this defines the meaning | never |
//! | [`compiled`] | one point, in 64 bits | to `exact`, on overflow or a fault |
//! | [`by_tile`], with [`interval`] and [`lanes`] | 64×64 points | to `compiled`, if any might fail |

mod by_tile;
mod compiled;
mod exact;
mod interval;
mod lanes;
#[cfg(test)]
mod tests;
mod tile_term;
mod tree;

use dashu_int::IBig;

use self::by_tile::ByTile;
use self::compiled::Compiled;
use self::interval::Interval;
use self::tree::{Form, Node, Unary};
use super::arithmetic::Meter;
use super::point::{Point, Rectangle};
use super::predicate::Predicate;
use super::tile::TileBits;
use crate::error::{Error, ParseError, Result};
use crate::util::expr;
use crate::util::text::{Fault, Line};

/// One of the tests that a condition joins with `and`, `or` and `not`, as it came out at a point.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clause {
    /// The test as it was written, such as `abs(x) < 9`.
    pub text: String,
    /// The values of its left and right side, if it is a comparison.
    pub sides: Option<(i128, i128)>,
    /// Its value. Anything but 0 is true.
    pub value: i128,
}

/// An expression that has been checked.
#[derive(Debug, Clone)]
pub(super) struct Condition {
    text: String,
    root: Node,
}

impl Condition {
    pub(super) fn parse(text: &str, n: Option<&IBig>) -> Result<Self, ParseError> {
        // A condition may be laid out over lines; blanks in their place keep the columns true.
        let text = text.replace(['\n', '\r', '\t'], " ");
        let root = Line::alone(&text).parse(&text, |text| Node::resolve(&expr::parse(text)?, n))?;
        Ok(Self { text, root })
    }

    pub(super) fn predicate(&self) -> impl Predicate {
        let by_point = Compiled::new(&self.root);
        ConditionPredicate { condition: self, by_point, by_tile: None, meter: Meter::default() }
    }

    /// False if the condition is sure to have a value all over `area`.
    pub(super) fn may_fail_in(&self, area: Rectangle) -> bool {
        Interval::of(&self.root, area).is_none()
    }

    /// The clauses that are evaluated at `point`, in order. Those that an `and` or an `or` skips
    /// are left out.
    pub(super) fn clauses_at(&self, point: Point) -> Result<Vec<Clause>> {
        let mut clauses = vec![];
        self.push_clauses(&self.root, point, &mut clauses)?;
        Ok(clauses)
    }

    /// Adds the clauses of `node`, and tells whether it is true.
    fn push_clauses(&self, node: &Node, point: Point, clauses: &mut Vec<Clause>) -> Result<bool> {
        let value_of = |node| {
            exact::evaluate(node, point, &Meter::default())
                .map_err(|fault| self.error(fault, point))
        };
        let sides = match &node.form {
            Form::Unary(Unary::Not, inner) => return Ok(!self.push_clauses(inner, point, clauses)?),
            Form::Binary(function, a, b) if function.deciding_truth().is_some() => {
                let left = self.push_clauses(a, point, clauses)?;
                let is_decided = function.deciding_truth() == Some(left);
                return if is_decided { Ok(left) } else { self.push_clauses(b, point, clauses) };
            }
            Form::Binary(function, a, b) if function.is_comparison() => {
                Some((value_of(a)?, value_of(b)?))
            }
            _ => None,
        };
        let value = value_of(node)?;
        clauses.push(Clause { text: self.text[node.span.clone()].to_owned(), sides, value });
        Ok(value != 0)
    }

    /// The error for a `fault` in evaluating the condition at `point`.
    #[cold]
    fn error(&self, fault: Fault, point: Point) -> Error {
        let cause = format!("{} at the point {point}", fault.cause);
        Line::alone(&self.text).locate(&self.text, Fault::new(fault.span, cause)).into()
    }
}

struct ConditionPredicate<'a> {
    condition: &'a Condition,
    by_point: Compiled<'a>,
    /// Made when the first tile is asked for, which a walk never does.
    by_tile: Option<ByTile<'a>>,
    meter: Meter,
}

impl Predicate for ConditionPredicate<'_> {
    #[inline(always)]
    fn allows(&mut self, point: Point) -> Result<bool> {
        let is_true = self.by_point.is_true(point, &self.meter);
        is_true.map_err(|fault| self.condition.error(fault, point))
    }

    fn allowed_in_tile(&mut self, corner: Point) -> Option<TileBits> {
        let by_tile = self.by_tile.get_or_insert_with(|| ByTile::new(&self.condition.root));
        by_tile.evaluate(corner, &self.meter)
    }

    fn work_per_point(&self) -> u64 {
        self.condition.root.terms
    }

    fn metered_work(&self) -> u64 {
        self.meter.total()
    }
}
