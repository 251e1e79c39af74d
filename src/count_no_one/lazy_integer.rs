//! A public wrapper for a number that is converted between decimal and binary only when it has to
//! be.

use std::fmt;
use std::str::FromStr;

use crate::error::ParseError;
use crate::util::number::{Integer, Numeral};
use crate::util::text::Line;

/// An integer that stays in the form that it came in, decimal or binary.
///
/// An [`Integer`] is always binary, but counting works on digits. So a number of millions of digits
/// that is parsed as an `Integer` is converted there and back, which takes longer than the count.
///
/// ```
/// use puzl::count_no_one::{Digits, LazyInteger, Sequence};
///
/// let sevens = Sequence::new(Digits::only("7", 10)?);
/// let n: LazyInteger = "1e1000000".parse()?;
/// assert_eq!(sevens.count_lazy(&n)?.to_u64(), Some(1_000_000));
/// assert_eq!(sevens.nth_lazy(&3.into())?.map(|n| n.to_string()).as_deref(), Some("777"));
/// # Ok::<(), puzl::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct LazyInteger(pub(super) Numeral);

impl LazyInteger {
    /// The value, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    /// The value, in binary.
    pub fn to_integer(&self) -> Integer {
        Integer::from_big(self.0.to_integer())
    }
}

impl<T: Into<Integer>> From<T> for LazyInteger {
    fn from(value: T) -> Self {
        Self(value.into().big().into())
    }
}

impl From<&Numeral> for LazyInteger {
    #[inline]
    fn from(numeral: &Numeral) -> Self {
        Self(numeral.clone())
    }
}

impl FromStr for LazyInteger {
    type Err = ParseError;

    /// Takes every spelling that [`Integer`] does.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Line::alone(text).parse(text.trim(), Numeral::parse).map(Self)
    }
}

impl fmt::Display for LazyInteger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
