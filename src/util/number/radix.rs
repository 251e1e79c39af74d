//! Converting between digits and binary, on every core where the number is long.
//!
//! Both ways divide and conquer. To read 12345678, cut it into the pieces 12, 34, 56 and 78, and
//! join neighbours: 12·10² + 34 and 56·10² + 78, then 1234·10⁴ + 5678. To print it, split by the
//! same powers in the opposite order. The two halves of a piece are independent, so threads
//! share them.
//!
//! Two things keep the splitting cheap. A power of 10 is a power of 5 and a shift, and the power of
//! 5 is 30% shorter. And since all pieces of a level are divided by the same power, its reciprocal
//! is found once, and each division is then two multiplications (Barrett's method). Finding it
//! by Newton's method prints ten million digits 1.5 times as fast as the library's `ConstDivisor`.
//!
//! The plain twins are the big-integer library's own conversions, which also do the short pieces.

use dashu_int::ops::{BitTest, DivRemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

use crate::util::threads::in_parallel;

/// From this many digits on, cutting a number into pieces saves more than the reciprocals cost,
/// even on one core.
const LONG_DIGITS: usize = 200_000;

/// The most digits in a piece that is left to the big-integer library.
const PIECE_DIGITS: usize = 4_000;

/// A reciprocal of at most this many bits is found by one plain division.
const SHORT_RECIPROCAL_BITS: usize = 4_096;

/// The extra bits that each step of Newton's method carries, so that rounding errors do not add up.
const GUARD_BITS: usize = 16;

/// The value of `digits`, which must be digits of `radix`, from 2 to 36.
pub fn from_digits(digits: &str, radix: u8) -> UBig {
    read(digits, radix, &powers(digits.len(), radix, LONG_DIGITS))
}

/// The digits of `number` in `radix`, from 2 to 36, in lower case.
pub fn to_digits(number: &UBig, radix: u8) -> String {
    // The length, or a little more: 1 for rounding down, and 1 for the logarithm's error.
    let length = (number.bit_len() as f64 / f64::from(radix).log2()) as usize + 2;
    let powers = powers(length, radix, LONG_DIGITS);
    // A parallel iterator starts the threads even if it is empty.
    let prepare = || in_parallel(|| powers.par_iter().map(Power::with_reciprocal).collect());
    print(number, radix, &if powers.is_empty() { vec![] } else { prepare() })
}

/// Cuts `digits` in two at the last of the `powers`, and each half at the others.
fn read(digits: &str, radix: u8, powers: &[Power]) -> UBig {
    let Some((power, smaller)) = powers.split_last() else {
        return UBig::from_str_radix(digits, radix.into()).expect("the digits are of this radix");
    };
    if digits.len() <= power.digits {
        return read(digits, radix, smaller);
    }
    let (high, low) = digits.split_at(digits.len() - power.digits);
    let (high, low) =
        in_parallel(|| rayon::join(|| read(high, radix, smaller), || read(low, radix, smaller)));
    ((high * &power.odd) << power.twos) + low
}

/// Splits `number` in two by the last of the `divisors`, and each half by the others.
fn print(number: &UBig, radix: u8, divisors: &[(&Power, UBig)]) -> String {
    let Some(((power, reciprocal), smaller)) = divisors.split_last() else {
        return number.in_radix(radix).to_string();
    };
    // The reciprocal gives an estimate of the quotient. Dividing what that leaves is quick, since
    // its quotient is tiny, and makes the result exact whatever the estimate's error.
    let estimate = ((number >> power.bits()) * reciprocal) >> power.bits();
    let rest = IBig::from(number.clone()) - ((&estimate * &power.odd) << power.twos);
    let (correction, low) = rest.div_rem_euclid(IBig::from(&power.odd << power.twos));
    let high = (correction + estimate).unsigned_abs();
    let (high, low) = in_parallel(|| {
        rayon::join(|| print(&high, radix, smaller), || print(&low, radix, smaller))
    });
    if high == "0" { low } else { high + &"0".repeat(power.digits - low.len()) + &low }
}

/// The powers of `radix` that halve `length` digits until the pieces are short, the smallest first.
/// There are none below the `shortest` length that is worth cutting, nor for a radix that is a power
/// of two, whose digits are just groups of bits.
fn powers(length: usize, radix: u8, shortest: usize) -> Vec<Power> {
    if length < shortest || radix.is_power_of_two() {
        return vec![];
    }
    let pieces = length.div_ceil(PIECE_DIGITS).next_power_of_two();
    let digits = length.div_ceil(pieces);
    let twos = radix.trailing_zeros() as usize;
    let odd = UBig::from(radix >> twos).pow(digits);
    let mut powers = vec![Power { digits, odd, twos: twos * digits }];
    for level in 1..pieces.ilog2() as usize {
        let Power { digits, odd, twos } = &powers[level - 1];
        powers.push(Power { digits: 2 * digits, odd: odd.sqr(), twos: 2 * twos });
    }
    powers
}

/// The radix to the power `digits`, as `odd` · 2^`twos`.
struct Power {
    digits: usize,
    odd: UBig,
    twos: usize,
}

impl Power {
    fn bits(&self) -> usize {
        self.odd.bit_len() + self.twos
    }

    /// The power with what it takes to divide by it: about 2^(2·bits) / the power.
    fn with_reciprocal(&self) -> (&Self, UBig) {
        (self, reciprocal(&self.odd, self.bits()))
    }
}

/// 2^(n + `precision`) / `divisor` to within a few units, where the divisor has n bits.
///
/// Newton's method turns an estimate r of 1/d into r + r·(1 − d·r), which has twice as many right
/// bits. So the estimate is found in the same way, at half the precision.
fn reciprocal(divisor: &UBig, precision: usize) -> UBig {
    // The divisor's bits beyond the precision have no effect.
    let divisor = divisor >> divisor.bit_len().saturating_sub(precision + GUARD_BITS);
    let bits = divisor.bit_len();
    if precision <= SHORT_RECIPROCAL_BITS {
        return (UBig::ONE << (bits + precision)) / divisor;
    }
    let half = precision / 2 + GUARD_BITS;
    let estimate = reciprocal(&divisor, half);
    let shortfall = (IBig::ONE << (bits + half)) - divisor * &estimate;
    // The correction fills the lower half of the result, so it too needs only half the precision.
    let dropped = bits.saturating_sub(half);
    let correction =
        ((shortfall >> dropped) * &estimate) >> (bits + 2 * half - precision - dropped);
    (correction + (estimate << (precision - half))).unsigned_abs()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::random::Random;

    fn assert_agrees_with_the_library(digits: &str, radix: u8) {
        let expected = UBig::from_str_radix(digits, radix.into()).unwrap();
        let case = format!("{} digits of radix {radix}, from {}", digits.len(), &digits[..9]);
        let powers = powers(digits.len(), radix, 0);
        let divisors: Vec<_> = powers.iter().map(Power::with_reciprocal).collect();
        assert!(read(digits, radix, &powers) == expected, "{case}");
        assert!(print(&expected, radix, &divisors) == digits.trim_start_matches('0'), "{case}");
    }

    #[test]
    fn random_digits_and_long_runs_of_one_digit_convert_both_ways() {
        let mut random = Random::new(1);
        for radix in (3..=36).filter(|radix: &u8| !radix.is_power_of_two()) {
            let length = PIECE_DIGITS + random.index(10 * PIECE_DIGITS);
            let mut digits = String::new();
            while digits.len() < length {
                // Runs of the lowest and highest digit put remainders at the ends of their range.
                let run = random.index(3 * PIECE_DIGITS);
                let lowest = [0, radix - 1, 0][random.index(3)];
                let choices = if lowest == 0 && random.below(2) == 0 { radix } else { 1 };
                let digit = |_| u32::from(lowest) + random.below(choices.into()) as u32;
                digits.extend((0..run).map(digit).filter_map(|digit| char::from_digit(digit, 36)));
            }
            assert_agrees_with_the_library(&format!("1{digits}"), radix);
        }
    }

    #[test]
    fn numbers_next_to_a_power_convert_both_ways() {
        for length in 8 * PIECE_DIGITS - 4..8 * PIECE_DIGITS + 3 {
            assert_agrees_with_the_library(&"9".repeat(length), 10);
            assert_agrees_with_the_library(&format!("1{}", "0".repeat(length)), 10);
        }
    }

    #[test]
    fn zeros_in_front_are_read_past() {
        assert_agrees_with_the_library(
            &("0".repeat(PIECE_DIGITS) + &"7".repeat(2 * PIECE_DIGITS)),
            9,
        );
    }

    #[test]
    fn a_reciprocal_is_within_a_few_units() {
        for (exponent, precision) in
            [(9, 50_000), (3_000, 4_097), (20_000, 66_000), (20_000, 9_000)]
        {
            let divisor = UBig::from(5u8).pow(exponent);
            let exact = (UBig::ONE << (divisor.bit_len() + precision)) / &divisor;
            let error = IBig::from(reciprocal(&divisor, precision)) - exact;
            assert!(error.unsigned_abs() <= UBig::from(2u8), "5^{exponent}");
        }
    }
}
