//! The public integer type. It wraps the big-integer crate's, so that callers do not depend on that
//! crate.

use std::fmt;
use std::str::FromStr;

use dashu_int::IBig;

use super::numeral::Numeral;
use super::radix;
use crate::error::ParseError;
use crate::util::text::Line;

/// An integer of any size. It prints in decimal, and parses from any spelling that the command
/// line takes.
///
/// ```
/// use puzl::Integer;
///
/// let million: Integer = "1e6".parse()?;
/// assert_eq!(million, Integer::from(1_000_000));
/// assert_eq!(million.to_u64(), Some(1_000_000));
/// assert!("1.5".parse::<Integer>().is_err());
/// # Ok::<(), puzl::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integer(IBig);

impl Integer {
    /// The value, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The value, if it fits.
    pub fn to_i128(&self) -> Option<i128> {
        i128::try_from(&self.0).ok()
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
        self.0.to_le_bytes().into()
    }

    /// The integer with these bytes of two's complement, lowest first.
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        Self(IBig::from_le_bytes(bytes))
    }

    pub(crate) fn from_big(value: impl Into<IBig>) -> Self {
        Self(value.into())
    }

    pub(crate) fn big(&self) -> &IBig {
        &self.0
    }
}

/// The `Integer` of `value`, for the command, tests and benchmarks. This and [`as_big`] are free
/// functions in a hidden module, because a dependency's type must stay out of the public interface.
pub fn from_big(value: impl Into<IBig>) -> Integer {
    Integer::from_big(value)
}

/// The value of `integer`, to do arithmetic on.
pub fn as_big(integer: &Integer) -> &IBig {
    integer.big()
}

macro_rules! from_primitives {
    ($($primitive:ty),*) => {$(
        impl From<$primitive> for Integer {
            fn from(value: $primitive) -> Self {
                Self(value.into())
            }
        }
    )*};
}

from_primitives!(i32, i64, i128, u32, u64, u128, usize);

impl FromStr for Integer {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Line::alone(text)
            .parse(text.trim(), Numeral::parse)
            .map(|numeral| Self(numeral.to_integer()))
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        radix::write_decimal(&self.0, f)
    }
}
