//! The puzzle as it is stated, number by number. The fast count is tested and timed against it.

use std::ops::RangeInclusive;

use puzl::count_no_one::Digits;

/// The numbers of `range` whose digits are all allowed.
pub fn filter(digits: &Digits, range: RangeInclusive<i64>) -> impl Iterator<Item = i64> + use<> {
    let base = u64::from(digits.base());
    let mut is_allowed = [false; 36];
    for digit in digits.allowed().chars().filter_map(|digit| digit.to_digit(36)) {
        is_allowed[digit as usize] = true;
    }
    range.filter(move |number| {
        let mut rest = number.unsigned_abs();
        while is_allowed[(rest % base) as usize] {
            rest /= base;
            if rest == 0 {
                return true;
            }
        }
        false
    })
}
