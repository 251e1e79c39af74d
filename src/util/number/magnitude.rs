//! The absolute value of an integer, in whichever form it came in.

use dashu_int::UBig;

use super::radix;

/// A whole number from 0 up. One that fits 64 bits is always a `Word`.
#[derive(Debug, Clone)]
pub(super) enum Magnitude {
    Word(u64),
    /// ASCII digits, with no leading zero.
    Decimal(String),
    Binary(UBig),
}

impl Magnitude {
    pub(super) fn to_big(&self) -> UBig {
        match self {
            Self::Word(word) => UBig::from(*word),
            Self::Decimal(digits) => radix::from_digits(digits.as_bytes(), 10),
            Self::Binary(big) => big.clone(),
        }
    }
}

impl From<UBig> for Magnitude {
    fn from(big: UBig) -> Self {
        u64::try_from(&big).map_or(Self::Binary(big), Self::Word)
    }
}
