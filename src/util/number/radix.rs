//! Converting between digits and binary, on every core where the number is long.
//!
//! Both ways divide and conquer. To read 12345678, cut it into the pieces 12, 34, 56 and 78, and
//! join neighbours: 12·10² + 34 and 56·10² + 78, then 1234·10⁴ + 5678. To print it, split by the
//! same powers in the opposite order. The pieces of one level are independent, so threads share
//! them.
//!
//! Two things keep the splitting cheap. A power of 10 is a power of 5 and a shift, and the power of
//! 5 is 30% shorter. And since all pieces of a level are divided by the same power, its reciprocal
//! is found once, and each division is then two multiplications (Barrett's method).
//!
//! The plain twins are the big-integer library's own conversions, which also do the short pieces.

use std::fmt::{self, Display};

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::monitor::Silent;
use crate::util::parallel;

/// From this many digits on, cutting a number into pieces saves more than the reciprocals cost,
/// even on one core.
const LONG_DIGITS: usize = 200_000;

/// The most digits in a piece that is left to the big-integer library.
const PIECE_DIGITS: usize = 4_000;

/// A reciprocal of at most this many bits is found by one plain division.
const SHORT_RECIPROCAL_BITS: usize = 4_096;

/// The extra bits that each step of Newton's method carries, so that rounding errors do not add up.
const GUARD_BITS: usize = 16;

/// The value of `digits`, which must be one or more ASCII digits of `radix`, from 2 to 36.
pub fn from_digits(digits: &[u8], radix: u8) -> UBig {
    if is_worth_cutting(digits.len(), radix) {
        read_in_pieces(digits, radix)
    } else {
        read(digits, radix)
    }
}

/// The digits of `number` in `radix`, from 2 to 36, as lower-case ASCII.
pub fn to_digits(number: &UBig, radix: u8) -> String {
    if is_worth_cutting(length_at_most(number, radix), radix) {
        print_in_pieces(number, radix)
    } else {
        print(number, radix)
    }
}

/// Formats `number` as its own `Display` would, but on every core if it is long.
pub(super) fn write_decimal(number: &IBig, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    // A digit takes more than one bit, so this spares all short numbers a copy.
    if number.bit_len() < LONG_DIGITS {
        return number.fmt(f);
    }
    f.pad_integral(*number >= IBig::ZERO, "", &to_digits(&number.unsigned_abs(), 10))
}

/// In a radix that is a power of two, digits are just groups of bits, and convert in linear time.
fn is_worth_cutting(length: usize, radix: u8) -> bool {
    length >= LONG_DIGITS && !radix.is_power_of_two()
}

/// The number of digits, or a little more: 1 for rounding down, and 1 for the logarithm's error.
fn length_at_most(number: &UBig, radix: u8) -> usize {
    (number.bit_len() as f64 / f64::from(radix).log2()) as usize + 2
}

fn read(digits: &[u8], radix: u8) -> UBig {
    let text = std::str::from_utf8(digits).expect("digits are ASCII");
    UBig::from_str_radix(text, radix.into()).expect("the digits are of this radix")
}

fn print(number: &UBig, radix: u8) -> String {
    number.in_radix(radix).to_string()
}

fn read_in_pieces(digits: &[u8], radix: u8) -> UBig {
    let (piece_digits, powers) = levels(digits.len(), radix);
    // The lowest piece comes first, so that only the last can be short or lack a neighbour.
    let mut pieces = parallel_map(digits.rchunks(piece_digits), |piece| read(piece, radix));
    for power in &powers {
        pieces = parallel_map(pieces.chunks(2), |pair| match pair {
            [low, high] => power.times(high) + low,
            _ => pair[0].clone(),
        });
    }
    pieces.pop().expect("the last level leaves one piece")
}

fn print_in_pieces(number: &UBig, radix: u8) -> String {
    let (piece_digits, powers) = levels(length_at_most(number, radix), radix);
    let mut pieces = vec![number.clone()];
    for divisor in parallel_map(powers.iter().rev(), Divisor::new) {
        let pairs = parallel_map(pieces.iter(), |piece| divisor.div_rem(piece));
        pieces = pairs.into_iter().flatten().collect();
    }
    let mut digits = String::with_capacity(pieces.len() * piece_digits);
    let from_first_digit = pieces.iter().skip_while(|piece| piece.is_zero());
    for piece in parallel_map(from_first_digit, |piece| print(piece, radix)) {
        if !digits.is_empty() {
            digits.extend(std::iter::repeat_n('0', piece_digits - piece.len()));
        }
        digits.push_str(&piece);
    }
    digits
}

/// Halves `length` digits until the pieces are short. Gives the digits in a piece, and the powers
/// of `radix` that join the pieces at each level, the smallest first.
fn levels(length: usize, radix: u8) -> (usize, Vec<Power>) {
    let pieces = length.div_ceil(PIECE_DIGITS).next_power_of_two();
    let piece_digits = length.div_ceil(pieces);
    let twos = radix.trailing_zeros() as usize;
    let mut powers =
        vec![Power { odd: UBig::from(radix >> twos).pow(piece_digits), twos: twos * piece_digits }];
    for level in 1..pieces.ilog2() as usize {
        let Power { odd, twos } = &powers[level - 1];
        powers.push(Power { odd: odd.sqr(), twos: 2 * twos });
    }
    (piece_digits, powers)
}

/// A power of the radix, as `odd` · 2^`twos`.
struct Power {
    odd: UBig,
    twos: usize,
}

impl Power {
    fn times(&self, factor: &UBig) -> UBig {
        (factor * &self.odd) << self.twos
    }
}

/// A power that is prepared for dividing numbers below its square.
struct Divisor<'a> {
    power: &'a Power,
    bits: usize,
    /// About 2^(2·`bits`) / `power`.
    reciprocal: UBig,
}

impl<'a> Divisor<'a> {
    fn new(power: &'a Power) -> Self {
        let bits = power.odd.bit_len() + power.twos;
        Self { power, bits, reciprocal: reciprocal(&power.odd, bits) }
    }

    /// The quotient and the remainder. The reciprocal only gives an estimate, which is then
    /// corrected until the remainder is in range, so no bound on its error is relied on.
    fn div_rem(&self, number: &UBig) -> [UBig; 2] {
        let mut quotient = ((number >> self.bits) * &self.reciprocal) >> self.bits;
        let mut remainder = IBig::from(number.clone()) - self.power.times(&quotient);
        let divisor = IBig::from(&self.power.odd << self.power.twos);
        while remainder < IBig::ZERO {
            quotient -= 1u8;
            remainder += &divisor;
        }
        while remainder >= divisor {
            quotient += 1u8;
            remainder -= &divisor;
        }
        [quotient, remainder.unsigned_abs()]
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

/// The results of `work` on each of `inputs`, in order, found on every core.
fn parallel_map<T: Copy + Sync, R: Send>(
    inputs: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let inputs: Vec<T> = inputs.collect();
    let by_thread = parallel::run_jobs(inputs.len() as u64, &Silent, Vec::new, |results, index| {
        results.push((index, work(inputs[index as usize])));
        Ok(())
    });
    let mut results: Vec<_> = by_thread.expect("no job fails").into_iter().flatten().collect();
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::random::Random;

    fn assert_agrees_with_the_library(digits: &str, radix: u8) {
        let expected = UBig::from_str_radix(digits, radix.into()).unwrap();
        let case = format!("{} digits of radix {radix}, from {}", digits.len(), &digits[..9]);
        assert!(read_in_pieces(digits.as_bytes(), radix) == expected, "{case}");
        assert!(print_in_pieces(&expected, radix) == digits.trim_start_matches('0'), "{case}");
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
