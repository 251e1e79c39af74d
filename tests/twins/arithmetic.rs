//! `Integer` against Rust's own integers, and on long numbers against arithmetic modulo a prime.

use std::collections::HashSet;

use puzl::{Integer, Random};

use crate::pick;

const PRIME: i128 = (1 << 61) - 1;

fn small(random: &mut Random) -> i64 {
    random.bits().cast_signed() >> random.below(64)
}

/// A decimal number of this `length`, of either sign.
fn long(random: &mut Random, length: usize) -> String {
    let mut text = pick(random, &["1", "9", "-1", "-9"]).to_owned();
    let digits = pick(random, &["0", "9", "0123456789"]).as_bytes();
    text.extend((1..length).map(|_| char::from(pick(random, digits))));
    text
}

/// The number that `text` spells, modulo the prime.
fn residue(text: &str) -> i128 {
    let mut residue = 0;
    for digit in text.trim_start_matches('-').bytes() {
        residue = (10 * residue + i128::from(digit - b'0')) % PRIME;
    }
    if text.starts_with('-') { (-residue).rem_euclid(PRIME) } else { residue }
}

#[test]
fn every_form_of_every_operator_agrees_with_i128() {
    macro_rules! assert_agrees {
        ($a:ident $operator:tt $b:ident, $assignment:tt) => {
            let expected = Integer::from(i128::from($a) $operator i128::from($b));
            let (x, y) = (Integer::from($a), Integer::from($b));
            let mut assigned = x.clone();
            assigned $assignment $b;
            let results = [
                &x $operator &y,
                &x $operator y.clone(),
                x.clone() $operator &y,
                &x $operator $b,
                $a $operator &y,
                $a $operator y.clone(),
                x $operator y,
                assigned,
            ];
            for result in results {
                assert_eq!(result, expected, "{} {} {}", $a, stringify!($operator), $b);
            }
        };
    }
    let mut random = Random::new(1);
    for _ in 0..2_000 {
        let a = small(&mut random);
        let b = small(&mut random);
        assert_agrees!(a + b, +=);
        assert_agrees!(a - b, -=);
        assert_agrees!(a * b, *=);
        if b != 0 {
            assert_agrees!(a / b, /=);
            assert_agrees!(a % b, %=);
        }
    }
}

#[test]
fn methods_and_conversions_agree_with_i128() {
    let mut random = Random::new(2);
    for _ in 0..2_000 {
        let a = i128::from(small(&mut random));
        let odd = i128::from(small(&mut random) | 1);
        let x = Integer::from(a);
        let y = Integer::from(odd);
        assert_eq!(x.cmp(&y), a.cmp(&odd));
        assert_eq!(-&x, (-a).into());
        assert_eq!(x.abs(), a.abs().into());
        assert_eq!(x.is_positive(), a.is_positive());
        assert_eq!(x.pow(2), a.pow(2).into());
        assert_eq!(x.div_euclid(&y), a.div_euclid(odd).into());
        assert_eq!(x.rem_euclid(&y), a.rem_euclid(odd).into());
        assert_eq!([&x, &y].into_iter().sum::<Integer>(), (a + odd).into());
        assert_eq!([&x, &y].into_iter().product::<Integer>(), (a * odd).into());
        assert_eq!(u8::try_from(&x).ok(), u8::try_from(a).ok());
        assert_eq!(i32::try_from(&x).ok(), i32::try_from(a).ok());
        assert_eq!(u128::try_from(&x).ok(), u128::try_from(a).ok());
        assert_eq!(x.to_f64(), a as f64);
        assert_eq!(
            format!("{x:+08} {x:?} {:#x}", x.abs()),
            format!("{a:+08} {a:?} {:#x}", a.abs())
        );
    }
}

/// The lengths reach each way in which a number is stored, read and printed.
#[test]
fn long_numbers_keep_their_residues_from_text_to_text() {
    let mut random = Random::new(3);
    for length in [19, 20, 39, 40, 700, 4_001, 60_000, 210_000] {
        let a = long(&mut random, length);
        let b = long(&mut random, length * 2 / 3);
        let x: Integer = a.parse().unwrap();
        let y: Integer = b.parse().unwrap();
        let product = residue(&(&x * &y).to_string());
        assert_eq!(product, residue(&a) * residue(&b) % PRIME, "{length}");
        let difference = residue(&(&x - &y).to_string());
        assert_eq!(difference, (residue(&a) - residue(&b)).rem_euclid(PRIME), "{length}");
    }
}

/// A long number is kept in decimal when it is read, and in binary after any arithmetic.
#[test]
fn order_and_hash_do_not_depend_on_how_a_number_was_made() {
    let mut random = Random::new(4);
    for _ in 0..3_000 {
        let [x, y] = [(); 2].map(|()| {
            let length = 38 + random.index(6);
            long(&mut random, length).parse::<Integer>().unwrap()
        });
        let expected = (&x - &y).cmp(&Integer::ZERO);
        assert_eq!(x.cmp(&y), expected, "{x} {y}");
        assert_eq!(x.cmp(&(&y + 0)), expected, "{x} {y}");
        assert_eq!((-&x).cmp(&-&y), expected.reverse(), "{x} {y}");
        #[allow(clippy::mutable_key_type, reason = "the cached value does not change the hash")]
        let same = HashSet::from([&x + 0, x]);
        assert_eq!(same.len(), 1);
    }
}
