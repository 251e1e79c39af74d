//! Division by a word that is known in advance, done with multiplications.

/// A positive divisor.
#[derive(Clone, Copy)]
pub(super) struct Divisor {
    value: u64,
    /// (2^64 − 1) / `value`, rounded down.
    reciprocal: u64,
    /// The inverse of the odd part of `value`, modulo 2^64.
    inverse: u64,
    twos: u32,
}

impl Divisor {
    pub(super) fn new(value: u64) -> Self {
        let twos = value.trailing_zeros();
        let odd = value >> twos;
        // An odd number is its own inverse to 3 bits, and each of Newton's steps doubles them.
        let inverse = (0..5)
            .fold(odd, |guess, _| guess.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(guess))));
        Self { value, reciprocal: u64::MAX / value, inverse, twos }
    }

    pub(super) fn value(self) -> u64 {
        self.value
    }

    /// The quotient and remainder, by Barrett's method: the estimate is at most 1 too small.
    #[inline]
    pub(super) fn div_rem(self, number: u64) -> (u64, u64) {
        let quotient = ((u128::from(number) * u128::from(self.reciprocal)) >> 64) as u64;
        let rest = number - quotient * self.value;
        (quotient + u64::from(rest >= self.value), rest.min(rest.wrapping_sub(self.value)))
    }

    /// Granlund and Montgomery's test: the inverse maps the multiples, and only them, to their quotients.
    #[inline]
    pub(super) fn divides(self, number: u64) -> bool {
        number.wrapping_mul(self.inverse).rotate_right(self.twos) <= self.reciprocal
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::random::Random;

    #[test]
    fn it_agrees_with_division() {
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
