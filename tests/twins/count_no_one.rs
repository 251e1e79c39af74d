use puzl::Integer;
use puzl::count_no_one::{Digits, Sequence, plain};
use puzl::util::number::Numeral;
use puzl::util::random::Random;

use crate::{around_zero, pick};

fn random_digits(random: &mut Random) -> Digits {
    let (base, odds) = (pick(random, &[2, 3, 7, 10, 10, 10, 16, 36]), pick(random, &[1, 2, 3, 10]));
    let list: String = (0..base)
        .filter(|_| random.below(odds) == 0)
        .filter_map(|digit| char::from_digit(digit, base))
        .collect();
    let choices = [Digits::only, Digits::without];
    pick(random, &choices)(&list, base).unwrap()
}

#[test]
fn counts_lists_and_places_agree_with_brute_force() {
    let mut random = Random::new(1);
    for _ in 0..3_000 {
        let (digits, reach) = (random_digits(&mut random), pick(&mut random, &[3, 40, 1500]));
        let (from, to) = (around_zero(&mut random, reach), around_zero(&mut random, reach));
        let (sequence, case) = (
            Sequence::starting_at(digits.clone(), &from.into()),
            format!("{digits:?} {from}..={to}"),
        );
        let expected: Vec<i64> = plain::filter(&digits, from..=to).collect();
        assert_eq!(sequence.count(&to.into()).unwrap(), expected.len().into(), "{case}");
        let mut listed = vec![];
        let keep = |decimal: &[u8]| {
            listed.push(String::from_utf8(decimal.to_vec()).unwrap());
            Ok(())
        };
        sequence.list(&Numeral::parse(&to.to_string()).unwrap(), keep).unwrap();
        assert_eq!(listed, expected.iter().map(i64::to_string).collect::<Vec<_>>(), "{case}");
        for (index, &number) in expected.iter().enumerate().step_by(1 + expected.len() / 20) {
            assert_eq!(sequence.nth(&(index + 1).into()).unwrap(), Some(number.into()), "{case}");
        }
    }
}

#[test]
fn words_agree_with_long_numbers() {
    let mut random = Random::new(2);
    for _ in 0..10_000 {
        let sequence =
            Sequence::starting_at(random_digits(&mut random), &(1 + random.below(99)).into());
        for n in [random.bits() >> random.below(64), u64::MAX] {
            assert_eq!(
                sequence.count_word(n),
                sequence.count(&n.into()).unwrap().to_u64(),
                "{sequence:?} {n}"
            );
        }
    }
}

#[test]
fn the_nth_number_is_where_the_count_reaches_n() {
    let mut random = Random::new(3);
    for _ in 0..300 {
        let sequence = Sequence::new(random_digits(&mut random));
        let n: Integer =
            format!("{}^{}", 2 + random.below(999), 30 + random.below(99)).parse().unwrap();
        // With one digit allowed the number would be past the limit, and with none there is none.
        if let Ok(Some(number)) = sequence.nth(&n) {
            assert_eq!(sequence.count(&number).unwrap(), n);
            assert_eq!(
                sequence.count(&Integer::from_big(number.big() - 1)).unwrap().big() + 1,
                *n.big()
            );
        }
    }
}
