//! An integer in the form in which it was written.

use std::borrow::Cow;
use std::fmt;

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, Sign};

use super::flaw::{Context, Flaw};
use super::magnitude::Magnitude;
use super::{radix, spelling};
use crate::util::text::Fault;

/// An integer that has been read but not converted. Going between decimal and binary is the main
/// cost of a long number, so it is left until someone needs the other form.
#[derive(Debug, Clone)]
pub struct Numeral {
    negative: bool,
    magnitude: Magnitude,
}

impl Numeral {
    /// Reads `1000000`, `1,000,000`, `1_000_000`, `1.000.000`, `+15`, `007`, `15.0`, `2.5E+3`,
    /// `10^100`, `2**15` or `0xff`. What is not whole, or has two readings, is refused.
    pub fn parse(text: &str) -> Result<Self, Fault> {
        Self::parse_in(text, Context::SingleValue)
    }

    /// Like [`parse`](Self::parse), where several numbers may stand. If `text` may be a list, such
    /// as `15,25`, the fault shows how to write that.
    pub fn parse_in_list(text: &str) -> Result<Self, Fault> {
        Self::parse_in(text, Context::List)
    }

    fn parse_in(text: &str, context: Context) -> Result<Self, Fault> {
        if let Ok(word) = text.parse::<u64>() {
            return Ok(word.into());
        }
        let (negative, unsigned) = spelling::split_sign(text);
        let magnitude =
            spelling::magnitude(unsigned).map_err(|flaw| flaw.in_text(text, context))?;
        Ok(Self { negative: negative && !matches!(magnitude, Magnitude::Word(0)), magnitude })
    }

    /// The number with these ASCII `digits` of `base`, which have no leading zero.
    pub(crate) fn from_digits(negative: bool, digits: &[u8], base: u8) -> Self {
        let text = std::str::from_utf8(digits).expect("digits are ASCII");
        let magnitude = match u64::from_str_radix(text, base.into()) {
            Ok(word) => Magnitude::Word(word),
            Err(_) if base == 10 => Magnitude::Decimal(text.to_owned()),
            Err(_) => radix::from_digits(digits, base).into(),
        };
        Self { negative, magnitude }
    }

    /// Whether `text` is meant as a number, even if it is one that is refused.
    pub fn looks_like_number(text: &str) -> bool {
        !matches!(spelling::magnitude(spelling::split_sign(text).1), Err(Flaw::NoNumber))
    }

    /// Whether it is below zero.
    pub fn is_negative(&self) -> bool {
        self.negative
    }

    /// The absolute value.
    pub fn without_sign(self) -> Self {
        Self { negative: false, ..self }
    }

    /// The value, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match self.magnitude {
            Magnitude::Word(word) if !self.negative => Some(word),
            _ => None,
        }
    }

    /// The value.
    pub fn to_integer(&self) -> IBig {
        let sign = if self.negative { Sign::Negative } else { Sign::Positive };
        IBig::from_parts(sign, self.magnitude.to_big())
    }

    /// The number of decimal digits, or one more. It costs nothing, so limits can come first.
    pub fn length(&self) -> usize {
        match &self.magnitude {
            Magnitude::Word(word) => word.checked_ilog10().unwrap_or(0) as usize + 1,
            Magnitude::Decimal(digits) => digits.len(),
            Magnitude::Binary(big) => {
                (big.bit_len() as f64 * std::f64::consts::LOG10_2) as usize + 1
            }
        }
    }

    /// The digits of the absolute value in `base`, from 2 to 36, as lower-case ASCII.
    pub fn digits(&self, base: u8) -> Cow<'_, str> {
        match &self.magnitude {
            Magnitude::Decimal(digits) if base == 10 => digits.into(),
            other => radix::to_digits(&other.to_big(), base).into(),
        }
    }
}

impl From<u64> for Numeral {
    #[inline]
    fn from(word: u64) -> Self {
        Self { negative: false, magnitude: Magnitude::Word(word) }
    }
}

impl From<&IBig> for Numeral {
    fn from(value: &IBig) -> Self {
        Self { negative: value.sign() == Sign::Negative, magnitude: value.unsigned_abs().into() }
    }
}

impl fmt::Display for Numeral {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.negative { "-" } else { "" })?;
        match &self.magnitude {
            Magnitude::Word(word) => word.fmt(f),
            Magnitude::Decimal(digits) => f.write_str(digits),
            Magnitude::Binary(big) => f.write_str(&radix::to_digits(big, 10)),
        }
    }
}
