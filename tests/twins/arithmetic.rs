//! The big-integer library's fast multiplication, division and radix conversion, against
//! arithmetic modulo a prime.

use dashu_int::UBig;
use puzl::Random;

const PRIME: u128 = (1 << 61) - 1;

fn residue(digits: &str, base: u32) -> u128 {
    digits.chars().fold(0, |rest, digit| {
        (rest * u128::from(base) + u128::from(digit.to_digit(base).unwrap())) % PRIME
    })
}

#[test]
fn long_products_and_conversions_keep_their_residues() {
    let mut random = Random::new(1);
    for length in [30, 700, 5_000, 60_000, 400_000] {
        let mut digits = |count| {
            (0..count).map(|_| char::from(b'0' + random.below(9) as u8)).collect::<String>()
        };
        let (a, b) = (digits(length), format!("1{}", digits(length * 2 / 3)));
        let [x, y] = [&a, &b].map(|digits| UBig::from_str_radix(digits, 9).unwrap());
        let product = &x * &y;
        assert_eq!(
            residue(&product.to_string(), 10),
            residue(&a, 9) * residue(&b, 9) % PRIME,
            "{length}"
        );
        assert_eq!(residue(&x.sqr().to_string(), 10), residue(&a, 9).pow(2) % PRIME, "{length}");
        assert!((product + &y - 1u8) / &y == x, "{length}");
    }
}
