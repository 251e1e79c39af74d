//! Arithmetic with remainders: common multiples, and quick division by a fixed machine word.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, Gcd};

/// The most bits in a modulus. A longer one would cost more to find than it could save.
const MAX_MODULUS_BITS: usize = 1 << 18;

/// The least common multiple of positive `numbers`, unless it is too long to serve as a modulus.
pub(super) fn common_multiple<'a>(numbers: impl IntoIterator<Item = &'a IBig>) -> Option<IBig> {
    let is_short = |number: &IBig| number.bit_len() <= MAX_MODULUS_BITS;
    numbers.into_iter().try_fold(IBig::ONE, |multiple, number| match number {
        _ if number.is_one() => Some(multiple),
        _ if is_short(number) => Some(number / (&multiple).gcd(number) * multiple).filter(is_short),
        _ => None,
    })
}

/// A positive divisor that is prepared once, so that each division by it is a multiplication.
#[derive(Clone, Copy)]
pub struct Divisor {
    value: u64,
    /// (2^64 − 1) / `value`, rounded down. It is also the largest quotient that a word can have.
    reciprocal: u64,
    /// The inverse of the odd part of `value`, modulo 2^64.
    inverse: u64,
    /// How often 2 divides `value`.
    twos: u32,
}

impl Divisor {
    /// Prepares a positive `value`.
    pub fn new(value: u64) -> Self {
        let twos = value.trailing_zeros();
        let odd = value >> twos;
        const NEWTON_STEPS: usize = 5;
        // An odd number is its own inverse modulo 2^3. Each step of Newton's method doubles the
        // bits that are right, so five steps give more than 64.
        let inverse = (0..NEWTON_STEPS)
            .fold(odd, |guess, _| guess.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(guess))));
        Self { value, reciprocal: u64::MAX / value, inverse, twos }
    }

    pub(super) fn value(self) -> u64 {
        self.value
    }

    /// The quotient and the remainder, by Barrett's method: multiplying by the reciprocal gives a
    /// quotient that is right or 1 too small, and the remainder shows which.
    #[inline]
    pub fn div_rem(self, number: u64) -> (u64, u64) {
        let quotient = ((u128::from(number) * u128::from(self.reciprocal)) >> 64) as u64;
        let rest = number - quotient * self.value;
        (quotient + u64::from(rest >= self.value), rest.min(rest.wrapping_sub(self.value)))
    }

    /// Whether `number` is a multiple, by Granlund and Montgomery's test. Multiplying by the
    /// inverse and rotating the twos away permutes the words and takes each multiple to its
    /// quotient. So every other word must land above the largest quotient.
    #[inline]
    pub fn divides(self, number: u64) -> bool {
        number.wrapping_mul(self.inverse).rotate_right(self.twos) <= self.reciprocal
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::random::Random;

    #[test]
    fn a_prepared_divisor_agrees_with_division() {
        let mut random = Random::new(1);
        for _ in 0..20_000 {
            let value = (random.bits() >> random.below(64)).max(1);
            let (divisor, any) = (Divisor::new(value), random.bits() >> random.below(64));
            for number in [0, any, any - any % value, u64::MAX] {
                assert_eq!(divisor.div_rem(number), (number / value, number % value));
                assert_eq!(divisor.divides(number), number % value == 0);
            }
        }
    }
}
