//! What a condition means: its tree, evaluated in checked 128-bit integers. Truth is 1, and
//! anything but 0 counts as true. This is the plain twin of the quicker evaluators.

use super::tree::{Binary, Form, Node, OVERFLOW, Unary};
use crate::monkey_grid::arithmetic::{BASES, Meter};
use crate::monkey_grid::point::Point;
use crate::util::expr::Operator;
use crate::util::text::Fault;

/// The work of visiting one node of the tree.
const NODE_WORK: u64 = 6;

/// The work of dividing 128-bit integers.
const WIDE_DIVISION_WORK: u64 = 9;

/// The work of raising to a power, for each bit of the exponent.
const POWER_WORK_PER_BIT: u64 = 4;

/// Why a function has no value, in words for the user.
type Cause = &'static str;

pub(super) fn evaluate(node: &Node, point: Point, meter: &Meter) -> Result<i128, Fault> {
    meter.charge(NODE_WORK);
    let outcome = match &node.form {
        Form::X => Ok(point.x.into()),
        Form::Y => Ok(point.y.into()),
        Form::Constant(constant) => Ok(*constant),
        Form::Unary(function, inner) => unary(*function, evaluate(inner, point, meter)?, meter),
        Form::Binary(function, left, right) => {
            let left = evaluate(left, point, meter)?;
            if function.deciding_truth() == Some(left != 0) {
                return Ok((left != 0).into());
            }
            binary(*function, left, evaluate(right, point, meter)?, meter)
        }
    };
    outcome.map_err(|cause| Fault::new(node.span.clone(), cause))
}

fn unary(function: Unary, a: i128, meter: &Meter) -> Result<i128, Cause> {
    match function {
        Unary::Negate => a.checked_neg().ok_or(OVERFLOW),
        Unary::Not => Ok((a == 0).into()),
        Unary::Abs => a.checked_abs().ok_or(OVERFLOW),
        Unary::Prime => u64::try_from(a.unsigned_abs())
            .map(|word| meter.is_prime(word).into())
            .map_err(|_| "overflow past the limit of 64 bits for `prime`"),
        Unary::DecimalDigitSum => digit_sum(a, 10, meter),
    }
}

pub(super) fn binary(function: Binary, a: i128, b: i128, meter: &Meter) -> Result<i128, Cause> {
    match function {
        Binary::Operator(operator) => infix(operator, a, b, meter),
        Binary::Min => Ok(a.min(b)),
        Binary::Max => Ok(a.max(b)),
        Binary::Gcd => gcd(a.unsigned_abs(), b.unsigned_abs(), meter),
        Binary::DigitSumInBase => digit_sum(a, b, meter),
    }
}

fn infix(operator: Operator, a: i128, b: i128, meter: &Meter) -> Result<i128, Cause> {
    // Rust's division rounds toward zero, which is upward for a negative quotient.
    let rounds_up = || {
        meter.charge(2 * WIDE_DIVISION_WORK);
        a.wrapping_rem(b) != 0 && (a < 0) != (b < 0)
    };
    let value = match operator {
        Operator::Or => Some((a != 0 || b != 0).into()),
        Operator::And => Some((a != 0 && b != 0).into()),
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
        Operator::Power => a.checked_pow(small_exponent(b, meter)),
    };
    value.ok_or(OVERFLOW)
}

/// An exponent that gives the same powers as `exponent`, which is not negative. Past 128, all but
/// 0, 1 and −1 overflow, and those care only whether it is odd. The work of the power is charged.
#[inline]
pub(super) fn small_exponent(exponent: i128, meter: &Meter) -> u32 {
    let small = exponent.min(i128::from(i128::BITS) + exponent % 2) as u32;
    meter.charge(POWER_WORK_PER_BIT * u64::from(small.max(1).ilog2()));
    small
}

fn gcd(mut a: u128, mut b: u128, meter: &Meter) -> Result<i128, Cause> {
    while b != 0 {
        meter.charge(WIDE_DIVISION_WORK);
        (a, b) = (b, a % b);
    }
    a.try_into().map_err(|_| OVERFLOW)
}

fn digit_sum(mut number: i128, base: i128, meter: &Meter) -> Result<i128, Cause> {
    if !u32::try_from(base).is_ok_and(|base| BASES.contains(&base)) {
        return Err("a base outside 2 to 36");
    }
    let mut sum = 0;
    while number != 0 {
        meter.charge(WIDE_DIVISION_WORK);
        sum += (number % base).abs();
        number /= base;
    }
    Ok(sum)
}
