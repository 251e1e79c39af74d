//! The puzzle as it is stated, number by number: the plain twin that the pass over digits is tested
//! against.

use std::ops::RangeInclusive;

use super::Digits;

/// The numbers of `range` whose digits are all allowed.
pub fn filter(digits: &Digits, range: RangeInclusive<i64>) -> impl Iterator<Item = i64> {
    let base = u64::from(digits.base);
    range.filter(move |number| {
        let prefixes = std::iter::successors(Some(number.unsigned_abs()), |&rest| {
            (rest >= base).then(|| rest / base)
        });
        prefixes.map(|prefix| (prefix % base) as u8).all(|digit| digits.allows(digit))
    })
}
