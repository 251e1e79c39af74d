//! Count-no-one's inputs and answers, for [`Counting`](super::Counting).

use std::ops::RangeInclusive;

use dashu_int::IBig;

use crate::Integer;
use crate::count_no_one::{Digits, Sequence};
use crate::error::Result;

/// The puzzle's two examples, and then numbers at which a digit 1 appears or disappears, such as 9
/// and 10, or 19 and 20.
pub(super) const FIXED_INPUTS: &[u64] = &[15, 25, 1, 2, 9, 10, 11, 19, 20, 99, 100, 200, 1000];

/// Shrinking tries every N up to this one, before it takes digits away.
pub(super) const LAST_SMALL_INPUT: u64 = 30;

pub(super) fn valid_inputs() -> RangeInclusive<IBig> {
    IBig::ONE..=IBig::from(10).pow(1000)
}

/// How many numbers from 1 to `n` have no digit 1.
pub(super) fn count(n: &Integer) -> Result<Integer> {
    Sequence::new(Digits::without("1", 10)?).count(n)
}
