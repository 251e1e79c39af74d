#[path = "../plain/count_no_one.rs"]
mod plain;

use puzl::count_no_one::{Digits, Sequence};
use puzl::{Explanation, Integer, Random, limits};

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
fn the_nth_number_is_where_the_count_reaches_n() {
    let mut random = Random::new(3);
    for _ in 0..300 {
        let digits = random_digits(&mut random);
        let sequence = Sequence::new(digits.clone());
        let n = format!("{}^{}", 2 + random.below(999), 30 + random.index(99));
        let n: Integer = n.parse().unwrap();
        let found = sequence.nth(&n);
        match digits.allowed().as_bytes() {
            [] | [b'0'] => assert_eq!(found.unwrap(), None),
            // With a single digit, the number has n of them.
            [_] => assert!(limits::DIGITS.caused(found.unwrap_err().limit().unwrap())),
            _ => {
                let number = found.unwrap().unwrap();
                let count_below = sequence.count(&(&number - &1.into())).unwrap();
                assert_eq!(sequence.count(&number).unwrap(), n, "{digits:?}");
                assert_eq!(&count_below + &1.into(), n, "{digits:?}");
            }
        }
    }
}

/// The sum that each table of `explanation` states, after checking that its rows add up to that,
/// unless some are left out.
fn sums(explanation: &Explanation) -> Vec<usize> {
    let (mut sums, mut sum, mut is_whole) = (vec![], 0, true);
    for row in explanation.to_string().lines().filter(|line| line.starts_with("#   ")) {
        match row.rsplit(' ').next().unwrap().replace('−', "-").parse::<isize>() {
            Ok(stated) if row.contains(" sum ") => {
                assert!(sum == stated || !is_whole, "{explanation}");
                (sum, is_whole) = (0, true);
                sums.push(stated as usize);
            }
            _ if row.contains("more digits") => is_whole = false,
            amount => sum += amount.unwrap_or(0),
        }
    }
    sums
}

#[test]
fn the_digits_contributions_add_up_to_the_count_and_to_the_place() {
    let mut random = Random::new(4);
    for _ in 0..3_000 {
        let (digits, reach) = (random_digits(&mut random), pick(&mut random, &[3, 40, 1500]));
        let (from, to) = (around_zero(&mut random, reach), around_zero(&mut random, reach));
        let sequence = Sequence::starting_at(digits.clone(), &from.into());
        let case = format!("{digits:?} {from}..={to}");
        let count_up_to = |end: i64| plain::filter(&digits, 1..=end).count();
        let Some(last) = plain::filter(&digits, from..=to).last() else { continue };

        let ends = [-from, to, 0.clamp(from, to).abs() - 1].into_iter().filter(|&end| end > 0);
        let explanation = sequence.explain_count(&to.into()).unwrap();
        assert_eq!(sums(&explanation), ends.map(count_up_to).collect::<Vec<_>>(), "{case}");

        if last != 0 && digits.allowed().len() > 1 {
            let explanation = sequence.explain_nth(&sequence.count(&to.into()).unwrap()).unwrap();
            assert_eq!(sums(&explanation), [count_up_to(last.abs())], "{case}");
        }
    }
}
