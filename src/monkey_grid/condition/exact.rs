//! What a condition means: its tree, evaluated in checked 128-bit integers. Truth is 1, and
//! anything but 0 counts as true.

use super::{Binary, Node, Unary, Value};
use crate::monkey_grid::Point;
use crate::monkey_grid::arithmetic::is_prime;
use crate::util::expr::Operator;
use crate::util::text::Fault;

pub(super) const OVERFLOW: &str = "overflow past the limit of 128 bits";

pub(super) fn evaluate(node: &Node, point: Point) -> Result<i128, Fault> {
    let outcome = match &node.value {
        Value::X => Ok(point.x.into()),
        Value::Y => Ok(point.y.into()),
        Value::Constant(constant) => Ok(*constant),
        Value::Unary(function, inner) => unary(*function, evaluate(inner, point)?),
        Value::Binary(function, left, right) => match (function, evaluate(left, point)?) {
            (Binary::Operator(Operator::And), 0) => Ok(0),
            (Binary::Operator(Operator::Or), left) if left != 0 => Ok(1),
            (_, left) => binary(*function, left, evaluate(right, point)?),
        },
    };
    outcome.map_err(|cause| Fault::new(node.span.clone(), cause))
}

fn unary(function: Unary, a: i128) -> Result<i128, &'static str> {
    match function {
        Unary::Negate => a.checked_neg().ok_or(OVERFLOW),
        Unary::Not => Ok((a == 0).into()),
        Unary::Abs => a.checked_abs().ok_or(OVERFLOW),
        Unary::Prime => u64::try_from(a.unsigned_abs())
            .map(|word| is_prime(word).into())
            .map_err(|_| "overflow past the limit of 64 bits for `prime`"),
        Unary::DigitSum => {
            let prefixes = std::iter::successors(Some(a), |&rest| (rest != 0).then_some(rest / 10));
            Ok(prefixes.map(|prefix| (prefix % 10).abs()).sum())
        }
    }
}

fn binary(function: Binary, a: i128, b: i128) -> Result<i128, &'static str> {
    let operator = match function {
        Binary::Operator(operator) => operator,
        Binary::Min => return Ok(a.min(b)),
        Binary::Max => return Ok(a.max(b)),
        Binary::Gcd => {
            return gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().map_err(|_| OVERFLOW);
        }
    };
    let rounds_up = || a.wrapping_rem(b) != 0 && (a < 0) != (b < 0);
    let value = match operator {
        Operator::Or | Operator::And => Some((b != 0).into()),
        Operator::Less => Some((a < b).into()),
        Operator::LessOrEqual => Some((a <= b).into()),
        Operator::Equal => Some((a == b).into()),
        Operator::NotEqual => Some((a != b).into()),
        Operator::GreaterOrEqual => Some((a >= b).into()),
        Operator::Greater => Some((a > b).into()),
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide | Operator::Remainder if b == 0 => return Err("division by zero"),
        Operator::Divide => a.checked_div(b).map(|quotient| quotient - i128::from(rounds_up())),
        Operator::Remainder => Some(a.wrapping_rem(b) + if rounds_up() { b } else { 0 }),
        Operator::Power if b < 0 => return Err("a negative exponent"),
        // Only 0, 1 and −1 survive an exponent past 128, and they care only whether it is odd.
        Operator::Power => a.checked_pow(b.min(128 + b % 2) as u32),
    };
    value.ok_or(OVERFLOW)
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}
