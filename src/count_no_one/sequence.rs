//! The allowed integers from a start on, negative ones included.
//!
//! Number all allowed integers in order, so that the first one from 0 up has rank 1. Then a count
//! is a difference of two ranks, and the N-th number is the one at a rank.

use std::io::Write;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::digits::Digits;
use super::odometer::Odometer;
use crate::error::{Error, Result};
use crate::util::number::{Integer, Numeral};

/// The integers, in rising order from a start, that are written with allowed digits only. A minus
/// sign is no digit, and zero has the digit 0.
#[derive(Debug, Clone)]
pub struct Sequence {
    digits: Digits,
    /// The rank of the last allowed integer before the start.
    skipped: IBig,
    /// Whether the start was chosen. If not it is 1, and a negative N is taken for a mistake.
    has_start: bool,
}

impl Sequence {
    /// The allowed numbers from 1 on.
    pub fn new(digits: Digits) -> Self {
        Self { has_start: false, ..Self::starting_at(digits, &1.into()) }
    }

    /// The allowed integers from `start` on.
    pub fn starting_at(digits: Digits, start: &Integer) -> Self {
        Self { skipped: rank(&digits, &Numeral::from(&(start.big() - 1))), digits, has_start: true }
    }

    /// How many of them are at most `n`. A negative `n` needs [`starting_at`](Self::starting_at).
    pub fn count(&self, n: &Integer) -> Result<Integer> {
        self.count_to(&n.big().into()).map(Integer::from_big)
    }

    /// The `n`-th of them, counting from 1, if there is one.
    pub fn nth(&self, n: &Integer) -> Result<Option<Integer>> {
        Ok(self.nth_numeral(&n.big().into())?.map(|found| Integer::from_big(found.to_integer())))
    }

    /// [`count`](Self::count), for a number that is still in decimal.
    #[doc(hidden)]
    pub fn count_to(&self, n: &Numeral) -> Result<UBig> {
        self.check_bound(n)?;
        Ok((rank(&self.digits, n) - &self.skipped).try_into().unwrap_or(UBig::ZERO))
    }

    /// [`count`](Self::count), where machine words are enough.
    #[doc(hidden)]
    #[inline]
    pub fn count_word(&self, n: u64) -> Option<u64> {
        let rank = i128::from(self.digits.count_word(n)) + i128::from(self.digits.allows(0));
        (rank - i128::from(i64::try_from(&self.skipped).ok()?)).max(0).try_into().ok()
    }

    /// [`nth`](Self::nth), with the answer left in decimal where it was found so.
    #[doc(hidden)]
    pub fn nth_numeral(&self, n: &Numeral) -> Result<Option<Numeral>> {
        if n.is_negative() {
            return Err(Error::Invalid(
                "found a negative N, expected a place from 1 for --nth".into(),
            ));
        }
        let found =
            if n.to_u64() == Some(0) { None } else { self.at(&self.skipped + n.to_integer())? };
        Ok(found.map(|found| Numeral::from_digits(found.negative, &found.places, self.digits.base)))
    }

    /// Gives `visit` each of them up to `n`, in decimal.
    #[doc(hidden)]
    pub fn list(&self, n: &Numeral, mut visit: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        self.check_bound(n)?;
        let Some(mut odometer) = self.at(&self.skipped + 1)? else { return Ok(()) };
        let (base, mut decimal) = (self.digits.base, vec![]);
        let last = n.digits(base);
        while odometer.compare(n.is_negative(), last.as_bytes()).is_le() {
            if base == 10 && !odometer.negative {
                visit(&odometer.places)?;
            } else {
                decimal.clear();
                write!(
                    decimal,
                    "{}",
                    Numeral::from_digits(odometer.negative, &odometer.places, base)
                )?;
                visit(&decimal)?;
            }
            if !odometer.advance() {
                break;
            }
        }
        Ok(())
    }

    fn check_bound(&self, n: &Numeral) -> Result<()> {
        if n.is_negative() && !self.has_start {
            return Err(Error::Invalid(
                "found a negative N, expected 0 or more; say where to start with --from".into(),
            ));
        }
        Ok(())
    }

    /// The allowed integer of this `rank`.
    fn at(&self, rank: IBig) -> Result<Option<Odometer<'_>>> {
        let negative = rank <= IBig::ZERO;
        let index = if negative { 1 - rank } else { rank - u8::from(self.digits.allows(0)) };
        let places = if index.is_zero() {
            Some(b"0".into())
        } else {
            self.digits.nth(&index.unsigned_abs())?
        };
        Ok(places.map(|places| Odometer::new(&self.digits, negative, places)))
    }
}

/// The rank of the last allowed integer that is at most `n`.
fn rank(digits: &Digits, n: &Numeral) -> IBig {
    let places = n.digits(digits.base);
    let count = IBig::from(digits.count(places.as_bytes()));
    if n.is_negative() {
        u8::from(places.bytes().all(|place| digits.allows(super::digits::value(place)))) - count
    } else {
        count + u8::from(digits.allows(0))
    }
}
