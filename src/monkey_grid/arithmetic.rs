//! The word-sized functions that rules are made of.

/// The digit sum of every number below 10,000.
static DIGIT_SUMS: [u8; 10_000] = {
    let mut sums = [0; 10_000];
    let mut number = 1;
    while number < sums.len() {
        sums[number] = sums[number / 10] + (number % 10) as u8;
        number += 1;
    }
    sums
};

#[inline]
pub(super) fn digit_sum(mut number: u64) -> u64 {
    let mut sum = 0;
    while number >= 10_000 {
        sum += u64::from(DIGIT_SUMS[(number % 10_000) as usize]);
        number /= 10_000;
    }
    sum + u64::from(DIGIT_SUMS[number as usize])
}

pub(super) fn is_prime(number: u64) -> bool {
    machine_prime::is_prime(number)
}

/// Stein's algorithm, which shifts and subtracts where Euclid's divides.
pub(super) fn gcd(mut a: u64, mut b: u64) -> u64 {
    if a == 0 || b == 0 {
        return a | b;
    }
    let shared_twos = (a | b).trailing_zeros();
    a >>= a.trailing_zeros();
    while b != 0 {
        b >>= b.trailing_zeros();
        (a, b) = (a.min(b), a.abs_diff(b));
    }
    a << shared_twos
}
