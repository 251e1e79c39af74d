//! The rules that say where the monkey may stand.

use dashu_int::UBig;

use super::condition::Condition;
use crate::error::{Error, Result};
use crate::util::number::Integer;

/// Where the monkey may stand. A negative `n` is refused, except by a condition.
#[derive(Debug, Clone)]
pub struct Rule(pub(super) Kind);

#[derive(Debug, Clone)]
pub(super) enum Kind {
    /// No point has a digit sum near 2^64, so a larger limit is stored as that.
    DigitSum(u64),
    Circle(UBig),
    Square(UBig),
    EitherPrime(Option<UBig>),
    Coprime(Option<UBig>),
    Squiggle {
        odds: u64,
        seed: u64,
    },
    Condition(Condition),
}

impl Rule {
    /// The decimal digits of |x| and |y| add up to at most `n`.
    pub fn digit_sum(n: impl Into<Integer>) -> Result<Self> {
        Ok(Self(Kind::DigitSum(saturate(&natural(n.into())?))))
    }

    /// x² + y² ≤ `n`².
    pub fn circle(n: impl Into<Integer>) -> Result<Self> {
        Ok(Self(Kind::Circle(natural(n.into())?)))
    }

    /// |x| ≤ `n` and |y| ≤ `n`.
    pub fn square(n: impl Into<Integer>) -> Result<Self> {
        Ok(Self(Kind::Square(natural(n.into())?)))
    }

    /// |x| or |y| is prime or at most 2, within the square `n` if there is one.
    pub fn either_prime(n: Option<Integer>) -> Result<Self> {
        Ok(Self(Kind::EitherPrime(n.map(natural).transpose()?)))
    }

    /// gcd(x, y) = 1, or |x| or |y| is at most 2, within the square `n` if there is one.
    pub fn coprime(n: Option<Integer>) -> Result<Self> {
        Ok(Self(Kind::Coprime(n.map(natural).transpose()?)))
    }

    /// Each attempt to enter a point is refused with probability 1/`n`, and may be made again from
    /// another side. The start is always allowed. A `seed` gives the same walk in every release.
    pub fn squiggle(n: impl Into<Integer>, seed: u64) -> Result<Self> {
        match n.into().to_u64() {
            Some(odds @ 1..) => Ok(Self(Kind::Squiggle { odds, seed })),
            _ => Err(Error::Invalid(
                "a squiggle refuses one step in N, so N must be at least 1, and below the limit of 2^64".into(),
            )),
        }
    }

    /// The expression `text`, over `x`, `y` and `n`, is not 0. Its language is that of `--where`.
    pub fn condition(text: &str, n: Option<Integer>) -> Result<Self> {
        Ok(Self(Kind::Condition(Condition::parse(text, n.as_ref().map(Integer::big))?)))
    }

    /// Whether this is one of the prime rules without a bound, whose region never ends.
    pub(super) fn is_endless(&self) -> bool {
        matches!(self.0, Kind::EitherPrime(None) | Kind::Coprime(None))
    }
}

fn natural(n: Integer) -> Result<UBig> {
    UBig::try_from(n.big().clone())
        .map_err(|_| Error::Invalid("found a negative N, expected 0 or more".into()))
}

/// `n`, or a number beyond every point of every walk.
pub(super) fn saturate(n: &UBig) -> u64 {
    u64::try_from(n).unwrap_or(u64::MAX)
}
