//! The allowed integers from a start on, negative ones included.
//!
//! Give all allowed integers an *index* in rising order, so that the first from 0 up has index 1.
//! A count is then a difference of two indices, and the N-th number is the one at an index.
//!
//! ```text
//! without the digit 1    …  -4  -3  -2   0   2   3  …
//! index                  …  -2  -1   0   1   2   3  …
//! ```

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;

use super::digits::{Digits, value};
use super::lazy_integer::LazyInteger;
use super::odometer::Odometer;
use crate::error::{Error, Result};
use crate::util::number::{Integer, Numeral};

/// The integers, in rising order from a start, that are written with allowed digits only. A minus
/// sign is no digit, and zero has the digit 0.
#[derive(Debug, Clone)]
pub struct Sequence {
    pub(super) digits: Digits,
    /// The start, if one was chosen. If not it is 1, and a negative N is taken for a mistake.
    pub(super) start: Option<IBig>,
    /// The index of the last allowed integer before the start.
    pub(super) index_before: IBig,
}

impl Sequence {
    /// The allowed numbers from 1 on.
    pub fn new(digits: Digits) -> Self {
        Self { start: None, ..Self::starting_at(digits, &1.into()) }
    }

    /// The allowed integers from `start` on.
    pub fn starting_at(digits: Digits, start: &Integer) -> Self {
        let index_before = last_index(&digits, &Numeral::from(&(start.big() - 1)));
        Self { digits, start: Some(start.big().clone()), index_before }
    }

    /// How many of its numbers are at most `n`. A negative `n` needs
    /// [`starting_at`](Self::starting_at).
    pub fn count(&self, n: &Integer) -> Result<Integer> {
        self.count_by_digits(&n.big().into()).map(Integer::from_big)
    }

    /// Its `n`-th number, counting from 1, if there is one.
    pub fn nth(&self, n: &Integer) -> Result<Option<Integer>> {
        Ok(self.nth_lazy(&n.clone().into())?.map(|found| found.to_integer()))
    }

    /// [`count`](Self::count), without converting `n` if it is already in the right form.
    pub fn count_lazy(&self, n: &LazyInteger) -> Result<LazyInteger> {
        match n.to_u64().and_then(|word| self.count_u64(word)) {
            Some(count) => Ok(LazyInteger(count.into())),
            None => Ok(LazyInteger(Numeral::from(&self.count_by_digits(&n.0)?))),
        }
    }

    /// [`count`](Self::count) in machine words, which takes a few nanoseconds for each digit. It is
    /// `None` if the start is too far from 0 for that.
    ///
    /// ```
    /// use puzl::count_no_one::{Digits, Sequence};
    ///
    /// assert_eq!(Sequence::new(Digits::without("1", 10)?).count_u64(2025), Some(742));
    /// # Ok::<(), puzl::Error>(())
    /// ```
    #[inline]
    pub fn count_u64(&self, n: u64) -> Option<u64> {
        let index = i128::from(self.digits.count_word(n)) + i128::from(self.digits.allows(0));
        (index - i128::from(i64::try_from(&self.index_before).ok()?)).max(0).try_into().ok()
    }

    /// [`nth`](Self::nth), with the answer left in decimal if it was found so.
    pub fn nth_lazy(&self, n: &LazyInteger) -> Result<Option<LazyInteger>> {
        if n.0.is_negative() {
            return Err(Error::Invalid("found a negative N, expected a place from 1".into()));
        }
        if n.to_u64() == Some(0) {
            return Ok(None);
        }
        let found = self.at(&self.index_before + n.0.to_integer())?;
        Ok(found.map(|found| LazyInteger(found.to_numeral())))
    }

    fn count_by_digits(&self, n: &Numeral) -> Result<IBig> {
        self.check_end(n)?;
        Ok((last_index(&self.digits, n) - &self.index_before).max(IBig::ZERO))
    }

    /// Refuses to count up to a negative `n` unless a start was chosen.
    pub(super) fn check_end(&self, n: &Numeral) -> Result<()> {
        if n.is_negative() && self.start.is_none() {
            return Err(Error::Invalid("found a negative N, expected 0 or more".into()));
        }
        Ok(())
    }

    /// The allowed integer at this `index`, if there is one.
    pub(super) fn at(&self, index: IBig) -> Result<Option<Odometer>> {
        let is_negative = index <= IBig::ZERO;
        // Its place among the positive ones, or that of its mirror image.
        let place = if is_negative { 1 - index } else { index - u8::from(self.digits.allows(0)) };
        let digits = if place.is_zero() {
            Some(b"0".into())
        } else {
            self.digits.nth(&place.unsigned_abs())?
        };
        Ok(digits.map(|digits| Odometer::new(&self.digits, is_negative, digits)))
    }
}

/// The index of the last allowed integer that is at most `n`.
fn last_index(digits: &Digits, n: &Numeral) -> IBig {
    let written = n.digits(digits.base);
    let count = IBig::from(digits.count(written.as_bytes()));
    if n.is_negative() {
        let is_allowed = written.bytes().all(|symbol| digits.allows(value(symbol)));
        u8::from(is_allowed) - count
    } else {
        count + u8::from(digits.allows(0))
    }
}
