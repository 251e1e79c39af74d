//! The integer that crosses the library's boundary.

use std::fmt;
use std::str::FromStr;

use dashu_int::IBig;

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

    #[doc(hidden)]
    pub fn from_big(value: impl Into<IBig>) -> Self {
        Self(value.into())
    }

    #[doc(hidden)]
    pub fn big(&self) -> &IBig {
        &self.0
    }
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
        Line::alone(text).parse(text.trim(), super::integer).map(Self)
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
