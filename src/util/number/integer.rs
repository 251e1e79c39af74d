//! The public integer type. It wraps the big-integer crate's, so that callers do not depend on that
//! crate.
//!
//! Going between decimal and binary is the main cost of a long number, and many are never needed in
//! binary: count-no-one works on the digits of N. So a long number that is read in decimal stays so
//! until its value is asked for. That saves a count two of its four conversions.

use std::hash::{Hash, Hasher};
use std::{borrow::Cow, cmp::Ordering, f64::consts::LOG10_2, fmt, sync::OnceLock};

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, Sign};

use super::radix;

/// A number of more digits than this fits no primitive type.
const MAX_PRIMITIVE_DIGITS: usize = 39;

/// An integer of any size. It prints in decimal, and parses from any spelling that the command
/// line takes. References to it have `+`, `-`, `*`, `/` and `%`, which work as Rust's own do but
/// never overflow.
///
/// ```
/// use puzl::Integer;
///
/// let million: Integer = "1e6".parse()?;
/// assert_eq!(million, Integer::from(1_000_000));
/// assert_eq!((&million * &million).to_u64(), Some(1_000_000_000_000));
/// assert!("1.5".parse::<Integer>().is_err());
/// # Ok::<(), puzl::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Integer(Form);

#[derive(Clone, Debug)]
enum Form {
    Binary(IBig),
    Decimal(Box<Decimal>),
}

/// A number of more than [`MAX_PRIMITIVE_DIGITS`] digits, as it was read.
#[derive(Clone, Debug)]
struct Decimal {
    sign: Sign,
    digits: String,
    value: OnceLock<IBig>,
}

impl Integer {
    /// The value, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        self.if_binary()?.try_into().ok()
    }

    /// The value, if it fits.
    pub fn to_i128(&self) -> Option<i128> {
        self.if_binary()?.try_into().ok()
    }

    /// Whether it is below zero.
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Form::Binary(value) => value.sign() == Sign::Negative,
            Form::Decimal(decimal) => decimal.sign == Sign::Negative,
        }
    }

    /// The value in two's complement, lowest byte first: the form that libraries of big integers
    /// exchange. It takes linear time, which printing in decimal does not.
    ///
    /// ```
    /// use puzl::Integer;
    ///
    /// let large: Integer = "-2^200".parse()?;
    /// assert_eq!(Integer::from_le_bytes(&large.to_le_bytes()), large);
    /// assert_eq!(Integer::from_le_bytes(&[0x00, 0x01]).to_i128(), Some(256));
    /// assert_eq!(Integer::from_le_bytes(&[0xFF]).to_i128(), Some(-1));
    /// # Ok::<(), puzl::ParseError>(())
    /// ```
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.big().to_le_bytes().into()
    }

    /// The integer with these bytes of two's complement, lowest first.
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        Self::from_big(IBig::from_le_bytes(bytes))
    }

    #[inline]
    pub(crate) fn from_big(value: impl Into<IBig>) -> Self {
        Self(Form::Binary(value.into()))
    }

    /// The number with these ASCII `digits` of `base`, which have no leading zero.
    pub(crate) fn from_digits(sign: Sign, digits: &str, base: u8) -> Self {
        if base == 10 && digits.len() > MAX_PRIMITIVE_DIGITS {
            let decimal = Decimal { sign, digits: digits.into(), value: OnceLock::new() };
            return Self(Form::Decimal(decimal.into()));
        }
        Self::from_big(sign * radix::from_digits(digits, base))
    }

    /// The value, to do arithmetic on.
    pub(crate) fn big(&self) -> &IBig {
        match &self.0 {
            Form::Binary(value) => value,
            Form::Decimal(decimal) => {
                decimal.value.get_or_init(|| decimal.sign * radix::from_digits(&decimal.digits, 10))
            }
        }
    }

    /// The digits of the absolute value in `base`, from 2 to 36, in lower case.
    pub(crate) fn digits(&self, base: u8) -> Cow<'_, str> {
        match &self.0 {
            Form::Decimal(decimal) if base == 10 => decimal.digits.as_str().into(),
            _ => radix::to_digits(&self.big().unsigned_abs(), base).into(),
        }
    }

    /// The number of decimal digits, or one more. It costs nothing, so limits can come first.
    pub(crate) fn length(&self) -> usize {
        match &self.0 {
            Form::Binary(value) => (value.bit_len() as f64 * LOG10_2) as usize + 1,
            Form::Decimal(decimal) => decimal.digits.len(),
        }
    }

    #[inline]
    fn if_binary(&self) -> Option<&IBig> {
        if let Form::Binary(value) = &self.0 { Some(value) } else { None }
    }
}

macro_rules! from_primitives {
    ($($primitive:ty),*) => {$(
        impl From<$primitive> for Integer {
            #[inline]
            fn from(value: $primitive) -> Self {
                Self::from_big(value)
            }
        }
    )*};
}

from_primitives!(i32, i64, i128, u32, u64, u128, usize);

macro_rules! operators {
    ($($operator:ident::$method:ident),*) => {$(
        impl std::ops::$operator for &Integer {
            type Output = Integer;

            fn $method(self, other: Self) -> Integer {
                Integer::from_big(self.big().$method(other.big()))
            }
        }
    )*};
}

operators!(Add::add, Sub::sub, Mul::mul, Div::div, Rem::rem);

impl Default for Integer {
    fn default() -> Self {
        0.into()
    }
}

impl PartialEq for Integer {
    fn eq(&self, other: &Self) -> bool {
        self.big() == other.big()
    }
}

impl Eq for Integer {}

impl PartialOrd for Integer {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Integer {
    fn cmp(&self, other: &Self) -> Ordering {
        self.big().cmp(other.big())
    }
}

impl Hash for Integer {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.big().hash(hasher);
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_u64() {
            Some(word) => word.fmt(f),
            None => f.pad_integral(!self.is_negative(), "", &self.digits(10)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_the_same_in_decimal_and_in_binary() {
        for text in [i128::MIN.to_string(), "9".repeat(39), format!("-1{}", "0".repeat(39))] {
            let read: Integer = text.parse().unwrap();
            let binary = Integer::from_big(text.parse::<IBig>().unwrap());
            assert_eq!((read.to_i128(), read.digits(7)), (binary.to_i128(), binary.digits(7)));
            assert_eq!(format!("{read:>+50}"), format!("{:>+50}", binary.big()));
            assert_eq!((read.is_negative(), &read), (binary.is_negative(), &binary));
        }
    }
}
