//! What the operators and functions of a condition mean. Values are checked 128-bit integers, truth
//! is 1, and anything but 0 counts as true.
//!
//! Nearly all values fit in 64 bits, where dividing is several times as quick, so
//! the costly functions try that first.

use self::Function::{Abs, DigitSum, ExactDivide, Gcd, Infix, Max, Min, Not, Prime, Square};
use crate::monkey_grid::meter::{BASES, DIVISION_WORK, Meter};
use crate::util::expr::Operator::{
    self, Add, And, Divide, Equal, Greater, GreaterOrEqual, Less, LessOrEqual, Multiply, NotEqual,
    Or, Power, Remainder, Subtract,
};

/// The work of dividing 128-bit integers.
const WIDE_DIVISION_WORK: u64 = 9;

/// The work of raising to a power, for each bit of the exponent.
const POWER_WORK_PER_BIT: u64 = 4;

/// Why a function has no value, in words for the user.
pub(super) type Cause = &'static str;

pub(super) const OVERFLOW: Cause = "overflow past the limit of 128 bits";

const PRIME_OVERFLOW: Cause = "overflow past the limit of 64 bits for `prime`";
const FRACTION: Cause = "an exponent must be whole (for a root, raise the other side to a power), \
                         but this `/` leaves a remainder";

/// A function of two arguments. One that needs only the first ignores the second.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Function {
    Infix(Operator),
    /// A `/` within an exponent. Rounding down there would make `^(1/2)` the power 0, where a
    /// square root was meant, so a remainder is an error.
    ExactDivide,
    /// `^2`, which is so common that it is worth a plain multiplication.
    Square,
    Not,
    Abs,
    Min,
    Max,
    Gcd,
    Prime,
    DigitSum,
}

impl Function {
    #[inline(always)]
    pub fn apply(self, a: i128, b: i128, meter: &Meter) -> Result<i128, Cause> {
        Ok(match self {
            Not => (a == 0).into(),
            Infix(Or) => (a != 0 || b != 0).into(),
            Infix(And) => (a != 0 && b != 0).into(),
            Infix(Less) => (a < b).into(),
            Infix(LessOrEqual) => (a <= b).into(),
            Infix(Equal) => (a == b).into(),
            Infix(NotEqual) => (a != b).into(),
            Infix(GreaterOrEqual) => (a >= b).into(),
            Infix(Greater) => (a > b).into(),
            Infix(Add) => a.checked_add(b).ok_or(OVERFLOW)?,
            Infix(Subtract) => a.checked_sub(b).ok_or(OVERFLOW)?,
            Infix(Multiply) => a.checked_mul(b).ok_or(OVERFLOW)?,
            Square => a.checked_mul(a).ok_or(OVERFLOW)?,
            Infix(Divide) => divide(a, b, meter)?.0.ok_or(OVERFLOW)?,
            Infix(Remainder) => divide(a, b, meter)?.1,
            ExactDivide => match divide(a, b, meter)? {
                (quotient, 0) => quotient.ok_or(OVERFLOW)?,
                _ => return Err(FRACTION),
            },
            Infix(Power) => power(a, b, meter)?,
            Abs => a.checked_abs().ok_or(OVERFLOW)?,
            Min => a.min(b),
            Max => a.max(b),
            Gcd => gcd(a.unsigned_abs(), b.unsigned_abs(), meter)?,
            Prime => meter.is_prime(a.unsigned_abs().try_into().or(Err(PRIME_OVERFLOW))?).into(),
            DigitSum => digit_sum(a.unsigned_abs(), b, meter)?,
        })
    }

    /// [`apply`](Self::apply), unless it fails or its value does not fit in a word.
    #[inline(always)]
    pub fn in_words(self, a: i64, b: i64, meter: &Meter) -> Option<i64> {
        self.apply(a.into(), b.into(), meter).ok()?.try_into().ok()
    }

    /// Whether its value is a truth: it is a comparison, `and`, `or` or `not`.
    pub fn is_test(self) -> bool {
        matches!(self, Not | Infix(Or | And | Equal | NotEqual))
            || matches!(self, Infix(Less | LessOrEqual | GreaterOrEqual | Greater))
    }

    /// For `and` and `or`, the truth of the left side that decides the whole.
    pub fn deciding_truth(self) -> Option<bool> {
        matches!(self, Infix(And | Or)).then_some(self == Infix(Or))
    }
}

/// The quotient, rounded down, unless it overflows; and the remainder.
#[inline(always)]
fn divide(a: i128, b: i128, meter: &Meter) -> Result<(Option<i128>, i128), Cause> {
    meter.charge(DIVISION_WORK);
    let (quotient, rest) = match (i64::try_from(a), i64::try_from(b)) {
        (_, Ok(0)) => return Err("division by zero"),
        (Ok(a), Ok(b)) if a != i64::MIN => (Some((a / b).into()), (a % b).into()),
        _ => (a.checked_div(b), a.wrapping_rem(b)),
    };
    // Rust's division rounds toward zero, which is upward for a negative quotient.
    let rounds_up = i128::from(rest != 0 && (a < 0) != (b < 0));
    Ok((quotient.map(|quotient| quotient - rounds_up), rest + b * rounds_up))
}

#[inline(always)]
fn power(base: i128, exponent: i128, meter: &Meter) -> Result<i128, Cause> {
    if exponent < 0 {
        return Err("a negative exponent");
    }
    // Past 128, all bases but 0, 1 and −1 overflow, and those care only whether it is odd.
    let exponent = exponent.min(i128::from(i128::BITS) + exponent % 2) as u32;
    meter.charge(POWER_WORK_PER_BIT * u64::from(exponent.max(1).ilog2()));
    let in_a_word = i64::try_from(base).ok().and_then(|base| base.checked_pow(exponent));
    in_a_word.map(i128::from).or_else(|| base.checked_pow(exponent)).ok_or(OVERFLOW)
}

/// Euclid's algorithm, until both numbers fit in words.
#[inline(always)]
fn gcd(mut a: u128, mut b: u128, meter: &Meter) -> Result<i128, Cause> {
    while b != 0 {
        if let (Ok(a), Ok(b)) = (a.try_into(), b.try_into()) {
            return Ok(meter.gcd(a, b).into());
        }
        meter.charge(WIDE_DIVISION_WORK);
        (a, b) = (b, a % b);
    }
    a.try_into().map_err(|_| OVERFLOW)
}

/// Takes digits off one by one, until the number fits in a word.
#[inline(always)]
fn digit_sum(mut number: u128, base: i128, meter: &Meter) -> Result<i128, Cause> {
    let base = u32::try_from(base).ok().filter(|base| BASES.contains(base));
    let base = base.ok_or("a base outside 2 to 36")?;
    let mut sum = 0;
    while number > u64::MAX.into() {
        meter.charge(WIDE_DIVISION_WORK);
        sum += (number % u128::from(base)) as u64;
        number /= u128::from(base);
    }
    Ok((sum + meter.digit_sum(number as u64, base)).into())
}
