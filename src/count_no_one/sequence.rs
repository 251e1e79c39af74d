//! The allowed integers from a start on, negative ones included.
//!
//! Give all allowed integers an *index* in rising order, so that the first from 0 up has index 1.
//! A count is then a difference of two indices, and the N-th number is the one at an index.
//!
//! ```text
//! without the digit 1    …  -4  -3  -2   0   2   3  …
//! index                  …  -2  -1   0   1   2   3  …
//! ```

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, Sign};

use super::digits::{Digits, value};
use crate::error::{Error, Result};
use crate::util::number::Integer;

/// The integers, in rising order from a start, that are written with allowed digits only. A minus
/// sign is no digit, and zero has the digit 0.
#[derive(Debug, Clone)]
pub struct Sequence {
    pub(super) digits: Digits,
    /// The start, if one was chosen. If not it is 1, and a negative N is taken for a mistake.
    pub(super) start: Option<Integer>,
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
        let index_before = last_index(&digits, &(start - &1.into()));
        Self { digits, start: Some(start.clone()), index_before }
    }

    /// How many of its numbers are at most `n`. A negative `n` needs
    /// [`starting_at`](Self::starting_at).
    pub fn count(&self, n: &Integer) -> Result<Integer> {
        if let Some(count) = n.to_u64().and_then(|word| self.count_u64(word)) {
            return Ok(count.into());
        }
        self.check_end(n)?;
        Ok(Integer::from_big((last_index(&self.digits, n) - &self.index_before).max(IBig::ZERO)))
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

    /// Its `n`-th number, counting from 1, if there is one.
    pub fn nth(&self, n: &Integer) -> Result<Option<Integer>> {
        if n.is_negative() {
            return Err(Error::Invalid("found a negative N, expected a place from 1".into()));
        }
        if n.to_u64() == Some(0) {
            return Ok(None);
        }
        let found = self.at(&self.index_before + n.big())?;
        Ok(found.map(|(sign, digits)| self.digits.integer(sign, &digits)))
    }

    /// Refuses to count up to a negative `n` unless a start was chosen.
    pub(super) fn check_end(&self, n: &Integer) -> Result<()> {
        if n.is_negative() && self.start.is_none() {
            return Err(Error::Invalid("found a negative N, expected 0 or more".into()));
        }
        Ok(())
    }

    /// The sign and the ASCII digits of the allowed integer at this `index`, if there is one.
    pub(super) fn at(&self, index: IBig) -> Result<Option<(Sign, Vec<u8>)>> {
        // Its place among the positive ones, or that of its mirror image.
        let (sign, place) = if index > IBig::ZERO {
            (Sign::Positive, index - u8::from(self.digits.allows(0)))
        } else {
            (Sign::Negative, 1 - index)
        };
        if place.is_zero() {
            return Ok(Some((sign, b"0".into())));
        }
        Ok(self.digits.nth(&place.unsigned_abs())?.map(|digits| (sign, digits)))
    }
}

/// The index of the last allowed integer that is at most `n`.
fn last_index(digits: &Digits, n: &Integer) -> IBig {
    let written = n.digits(digits.base);
    let count = IBig::from(digits.count(written.as_bytes()));
    if n.is_negative() {
        let is_allowed = written.bytes().all(|symbol| digits.allows(value(symbol)));
        u8::from(is_allowed) - count
    } else {
        count + u8::from(digits.allows(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::random::Random;

    #[test]
    fn words_agree_with_the_pass_over_written_digits() {
        let mut random = Random::new(2);
        for _ in 0..10_000 {
            let base = [2, 3, 7, 10, 10, 16, 36][random.index(7)];
            let odds = 1 + random.below(9);
            let listed = (0..base).filter(|_| random.below(odds) == 0);
            let list: String = listed.filter_map(|digit| char::from_digit(digit, base)).collect();
            let digits = [Digits::only, Digits::without][random.index(2)](&list, base).unwrap();
            for n in [random.bits() >> random.below(64), u64::MAX] {
                let expected = digits.count(Integer::from(n).digits(digits.base).as_bytes());
                assert_eq!(expected, digits.count_word(n).into(), "{digits:?} {n}");
            }
        }
    }
}
