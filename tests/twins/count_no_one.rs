use dashu_int::IBig;
use puzl::count_no_one::{Breakdown, Digits, Sequence, plain};
use puzl::util::limits;
use puzl::util::number::{as_big, from_big};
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
        let mut list = sequence.list(&to.into()).unwrap();
        assert!(list.clone().eq(expected.iter().map(|&number| number.into())), "{case}");
        for number in &expected {
            assert_eq!(list.next_decimal(), Some(number.to_string().as_bytes()), "{case}");
        }
        assert_eq!(list.next_decimal(), None, "{case}");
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
                sequence.count_u64(n),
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
        let digits = random_digits(&mut random);
        let sequence = Sequence::new(digits.clone());
        let n = IBig::from(2 + random.below(999)).pow(30 + random.index(99));
        let found = sequence.nth(&from_big(n.clone()));
        match digits.allowed().as_bytes() {
            [] | [b'0'] => assert_eq!(found.unwrap(), None),
            // With a single digit, the number has n of them.
            [_] => assert!(limits::DIGITS.caused(found.unwrap_err().limit().unwrap())),
            _ => {
                let number = found.unwrap().unwrap();
                let count_below = sequence.count(&from_big(as_big(&number) - 1)).unwrap();
                assert_eq!(as_big(&sequence.count(&number).unwrap()), &n, "{digits:?}");
                assert_eq!(as_big(&count_below) + 1, n, "{digits:?}");
            }
        }
    }
}

/// The sum of what `breakdown` says that each part contributes, after checking it against its
/// count.
fn added_up(breakdown: &Option<Breakdown>) -> i128 {
    let Some(breakdown) = breakdown else { return 0 };
    let places = (0..breakdown.digits().len()).map(|place| breakdown.contribution(place));
    let parts = places.chain([breakdown.adjustment(), u32::from(breakdown.is_allowed()).into()]);
    let sum = parts.map(|part| part.to_i128().unwrap()).sum();
    assert_eq!(Some(sum), breakdown.count().to_i128(), "{breakdown:?}");
    sum
}

#[test]
fn the_digits_contributions_add_up_to_the_count_and_to_the_place() {
    let mut random = Random::new(4);
    for _ in 0..3_000 {
        let (digits, reach) = (random_digits(&mut random), pick(&mut random, &[3, 40, 1500]));
        let (from, to) = (around_zero(&mut random, reach), around_zero(&mut random, reach));
        let sequence = Sequence::starting_at(digits.clone(), &from.into());
        let case = format!("{digits:?} {from}..={to}");
        let expected: Vec<i64> = plain::filter(&digits, from..=to).collect();
        let count = expected.len() as i128;

        let why = sequence.explain_count(&to.into()).unwrap();
        let included =
            added_up(&why.positive) + added_up(&why.negative) + i128::from(why.counts_zero);
        assert_eq!(included - added_up(&why.left_out), count, "{case}");

        let Some(&last) = expected.last() else { continue };
        let why = sequence.explain_nth(&count.into()).unwrap().unwrap();
        let [skipped, negatives] =
            [why.positives_skipped, why.negatives].map(|n| n.to_i128().unwrap());
        let place = match why.is_negative {
            true => negatives + 1 - count,
            false => count + skipped - negatives - i128::from(why.counts_zero),
        };
        assert_eq!(
            (why.number.to_integer(), added_up(&why.breakdown)),
            (last.into(), place),
            "{case}"
        );
    }
}
