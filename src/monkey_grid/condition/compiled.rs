//! A condition as nested closures over 64-bit integers, for testing one point at a time.
//!
//! Each closure knows its operator, and reads `x`, `y` and constants directly, so what is left at
//! run time is one indirect call for each inner node.

use super::exact;
use super::tree::{Binary, Form, Node, Unary};
use crate::monkey_grid::arithmetic::{BASES, DIVISION_WORK, Meter, decimal_digit_sum};
use crate::monkey_grid::point::Point;
use crate::util::expr::Operator;
use crate::util::text::Fault;

/// A node, ready to be evaluated quickly.
pub(super) struct Compiled<'a> {
    node: &'a Node,
    in_words: Function,
}

/// The value at a point, or `None` if it does not fit in a word or does not exist.
type Function = Box<dyn Fn(Point, &Meter) -> Option<i64>>;

impl<'a> Compiled<'a> {
    pub(super) fn new(node: &'a Node) -> Self {
        Self { node, in_words: compile(node) }
    }

    /// Whether the value at `point` is not 0. A walk asks this, and need not widen the value.
    #[inline]
    pub(super) fn is_true(&self, point: Point, meter: &Meter) -> Result<bool, Fault> {
        match (self.in_words)(point, meter) {
            Some(value) => Ok(value != 0),
            None => Ok(exact::evaluate(self.node, point, meter)? != 0),
        }
    }

    /// The value at `point`. Where 64-bit arithmetic fails, the exact evaluator is asked.
    #[inline]
    pub(super) fn evaluate(&self, point: Point, meter: &Meter) -> Result<i128, Fault> {
        match (self.in_words)(point, meter) {
            Some(value) => Ok(value.into()),
            None => exact::evaluate(self.node, point, meter),
        }
    }
}

fn compile(node: &Node) -> Function {
    if let Some(constant) = constant(node) {
        return Box::new(move |_, _| Some(constant));
    }
    match &node.form {
        Form::X => Box::new(|point, _| Some(point.x)),
        Form::Y => Box::new(|point, _| Some(point.y)),
        Form::Constant(_) => Box::new(|_, _| None),
        Form::Unary(Unary::Negate, a) => unary(a, |a, _| a.checked_neg()),
        Form::Unary(Unary::Not, a) => unary(a, |a, _| Some((a == 0).into())),
        Form::Unary(Unary::Abs, a) => unary(a, |a, _| a.checked_abs()),
        Form::Unary(Unary::Prime, a) => {
            unary(a, |a, meter| Some(meter.is_prime(a.unsigned_abs()).into()))
        }
        Form::Unary(Unary::DecimalDigitSum, a) => {
            unary(a, |a, _| Some(decimal_digit_sum(a.unsigned_abs()) as i64))
        }
        Form::Binary(Binary::Min, a, b) => binary(a, b, |a, b, _| Some(a.min(b))),
        Form::Binary(Binary::Max, a, b) => binary(a, b, |a, b, _| Some(a.max(b))),
        Form::Binary(Binary::Gcd, a, b) => binary(a, b, |a, b, meter| {
            meter.gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().ok()
        }),
        Form::Binary(Binary::DigitSumInBase, a, b) => binary(a, b, |a, base, meter| {
            let base = u32::try_from(base).ok().filter(|base| BASES.contains(base))?;
            Some(meter.digit_sum(a.unsigned_abs(), base) as i64)
        }),
        Form::Binary(Binary::Operator(operator), a, b) => infix(*operator, a, b),
    }
}

fn infix(operator: Operator, a: &Node, b: &Node) -> Function {
    match operator {
        Operator::And | Operator::Or => {
            let (a, b) = (compile(a), compile(b));
            let deciding_truth = operator == Operator::Or;
            Box::new(move |point, meter| {
                let left = a(point, meter)? != 0;
                Some(if left == deciding_truth { left } else { b(point, meter)? != 0 }.into())
            })
        }
        Operator::Less => binary(a, b, |a, b, _| Some((a < b).into())),
        Operator::LessOrEqual => binary(a, b, |a, b, _| Some((a <= b).into())),
        Operator::Equal => binary(a, b, |a, b, _| Some((a == b).into())),
        Operator::NotEqual => binary(a, b, |a, b, _| Some((a != b).into())),
        Operator::GreaterOrEqual => binary(a, b, |a, b, _| Some((a >= b).into())),
        Operator::Greater => binary(a, b, |a, b, _| Some((a > b).into())),
        Operator::Add => binary(a, b, |a, b, _| a.checked_add(b)),
        Operator::Subtract => binary(a, b, |a, b, _| a.checked_sub(b)),
        Operator::Multiply
            if matches!((&a.form, &b.form), (Form::X, Form::X) | (Form::Y, Form::Y)) =>
        {
            unary(a, |a, _| a.checked_mul(a))
        }
        Operator::Multiply => binary(a, b, |a, b, _| a.checked_mul(b)),
        // Euclid's division rounds down where the divisor is positive, and −a ÷ −b is a ÷ b.
        Operator::Divide => binary(a, b, |a, b, meter| {
            meter.charge(DIVISION_WORK);
            match b {
                0.. => a.checked_div_euclid(b),
                _ => a.checked_neg()?.checked_div_euclid(b.checked_neg()?),
            }
        }),
        Operator::Remainder => binary(a, b, |a, b, meter| {
            meter.charge(DIVISION_WORK);
            a.checked_rem_euclid(b).map(|rest| if b < 0 && rest > 0 { rest + b } else { rest })
        }),
        Operator::Power if constant(b) == Some(2) => unary(a, |a, _| a.checked_mul(a)),
        Operator::Power => binary(a, b, |a, b, meter| {
            (b >= 0).then(|| a.checked_pow(exact::small_exponent(b.into(), meter)))?
        }),
    }
}

fn unary(a: &Node, apply: impl Fn(i64, &Meter) -> Option<i64> + 'static) -> Function {
    match a.form {
        Form::X => Box::new(move |point, meter| apply(point.x, meter)),
        Form::Y => Box::new(move |point, meter| apply(point.y, meter)),
        _ => {
            let a = compile(a);
            Box::new(move |point, meter| apply(a(point, meter)?, meter))
        }
    }
}

fn binary(
    a: &Node,
    b: &Node,
    apply: impl Fn(i64, i64, &Meter) -> Option<i64> + 'static,
) -> Function {
    if let Some(b) = constant(b) {
        return unary(a, move |a, meter| apply(a, b, meter));
    }
    let (a, b) = (compile(a), compile(b));
    Box::new(move |point, meter| apply(a(point, meter)?, b(point, meter)?, meter))
}

/// The value of `node`, if it is the same word everywhere.
fn constant(node: &Node) -> Option<i64> {
    if node.uses_x || node.uses_y {
        return None;
    }
    exact::evaluate(node, Point::default(), &Meter::default()).ok()?.try_into().ok()
}
