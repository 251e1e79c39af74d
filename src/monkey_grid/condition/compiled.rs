//! A condition as nested closures over 64-bit integers.
//!
//! Each closure knows its operator, and takes `x`, `y` and constants in line, so what is left at
//! run time is one indirect call for each inner node. `None` means "ask the exact evaluator".

use super::{Binary, Node, Unary, Value, exact};
use crate::monkey_grid::Point;
use crate::monkey_grid::arithmetic::{digit_sum, gcd, is_prime};
use crate::util::expr::Operator;

pub(super) type Function = Box<dyn Fn(Point) -> Option<i64>>;

pub(super) fn compile(node: &Node) -> Function {
    if let Some(constant) = constant(node) {
        return Box::new(move |_| Some(constant));
    }
    match &node.value {
        Value::X => Box::new(|point| Some(point.x)),
        Value::Y => Box::new(|point| Some(point.y)),
        Value::Constant(_) => Box::new(|_| None),
        Value::Unary(Unary::Negate, a) => unary(a, i64::checked_neg),
        Value::Unary(Unary::Not, a) => unary(a, |a| Some((a == 0).into())),
        Value::Unary(Unary::Abs, a) => unary(a, i64::checked_abs),
        Value::Unary(Unary::Prime, a) => unary(a, |a| Some(is_prime(a.unsigned_abs()).into())),
        Value::Unary(Unary::DigitSum, a) => unary(a, |a| Some(digit_sum(a.unsigned_abs()) as i64)),
        Value::Binary(Binary::Min, a, b) => binary(a, b, |a, b| Some(a.min(b))),
        Value::Binary(Binary::Max, a, b) => binary(a, b, |a, b| Some(a.max(b))),
        Value::Binary(Binary::Gcd, a, b) => {
            binary(a, b, |a, b| gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().ok())
        }
        Value::Binary(Binary::Operator(operator), a, b) => infix(*operator, a, b),
    }
}

fn infix(operator: Operator, a: &Node, b: &Node) -> Function {
    match operator {
        Operator::And | Operator::Or => {
            let (a, b, decides) = (compile(a), compile(b), operator == Operator::Or);
            Box::new(move |point| {
                Some(if (a(point)? != 0) == decides { decides } else { b(point)? != 0 }.into())
            })
        }
        Operator::Less => binary(a, b, |a, b| Some((a < b).into())),
        Operator::LessOrEqual => binary(a, b, |a, b| Some((a <= b).into())),
        Operator::Equal => binary(a, b, |a, b| Some((a == b).into())),
        Operator::NotEqual => binary(a, b, |a, b| Some((a != b).into())),
        Operator::GreaterOrEqual => binary(a, b, |a, b| Some((a >= b).into())),
        Operator::Greater => binary(a, b, |a, b| Some((a > b).into())),
        Operator::Add => binary(a, b, i64::checked_add),
        Operator::Subtract => binary(a, b, i64::checked_sub),
        Operator::Multiply => binary(a, b, i64::checked_mul),
        // Euclid's division rounds down where the divisor is positive, and −a ÷ −b is a ÷ b.
        Operator::Divide => binary(a, b, |a, b| match b {
            0.. => a.checked_div_euclid(b),
            _ => a.checked_neg()?.checked_div_euclid(b.checked_neg()?),
        }),
        Operator::Remainder => binary(a, b, |a, b| {
            a.checked_rem_euclid(b).map(|rest| if b < 0 && rest > 0 { rest + b } else { rest })
        }),
        Operator::Power if constant(b) == Some(2) => unary(a, |a| a.checked_mul(a)),
        Operator::Power => binary(a, b, |a, b| a.checked_pow(b.try_into().ok()?)),
    }
}

fn unary(a: &Node, apply: impl Fn(i64) -> Option<i64> + 'static) -> Function {
    match a.value {
        Value::X => Box::new(move |point| apply(point.x)),
        Value::Y => Box::new(move |point| apply(point.y)),
        _ => {
            let a = compile(a);
            Box::new(move |point| apply(a(point)?))
        }
    }
}

fn binary(a: &Node, b: &Node, apply: impl Fn(i64, i64) -> Option<i64> + 'static) -> Function {
    if let Some(b) = constant(b) {
        return unary(a, move |a| apply(a, b));
    }
    let (a, b) = (compile(a), compile(b));
    Box::new(move |point| apply(a(point)?, b(point)?))
}

/// The value of `node`, if it is the same word everywhere.
fn constant(node: &Node) -> Option<i64> {
    fn varies(node: &Node) -> bool {
        match &node.value {
            Value::X | Value::Y => true,
            Value::Constant(_) => false,
            Value::Unary(_, a) => varies(a),
            Value::Binary(_, a, b) => varies(a) || varies(b),
        }
    }
    if varies(node) { None } else { exact::evaluate(node, Point::default()).ok()?.try_into().ok() }
}
