use std::fmt::Write;

use puzl::Silent;
use puzl::monkey_business::{Game, Notes, plain};
use puzl::util::random::Random;

use crate::pick;

const LINEAR: &[&str] =
    &["old + 3", "old * 7", "old + old", "old - 100", "5 - 3 * old", "11", "old", "old * 2^62 + 1"];
const SQUARING: &[&str] = &["old * old", "(old + 1) * (old - 2) + 5", "old^3 - old", "-old * old"];
const DIVIDING: &[&str] = &[
    "old / 2 + 9",
    "(old + 4) / 3 * 11",
    "old / 4 - old / 6 * 50",
    "old / 2 / 5 * 1000",
    "(old / 3) * (old / 2)",
];

fn random_notes(random: &mut Random, operations: &[&[&str]]) -> (String, Notes) {
    let (monkeys, operations) = (2 + random.below(9), operations.concat());
    let divisors: &[&str] = pick(
        random,
        &[
            &["2", "3", "5", "7", "13"][..],
            &["1", "4", "6", "9", "10"],
            &["2", "3", "65537", "99991"],
            &["2", "3", "2^61", "1e30"],
        ],
    );
    let mut text = String::new();
    for monkey in 0..monkeys {
        let items: Vec<_> = (0..random.below(4))
            .map(|_| pick(random, &["0", "1", "54", "79", "98", "-17", "2^64", "7^50"]))
            .collect();
        let [a, b] = [(); 2].map(|()| (monkey + 1 + random.below(monkeys - 1)) % monkeys);
        let (items, operation, divisor) =
            (items.join(", "), pick(random, &operations), pick(random, divisors));
        write!(text, "Monkey {monkey}:\nStarting items: {items}\nOperation: new = {operation}\nTest: divisible by {divisor}\n").unwrap();
        write!(text, "If true: throw to monkey {a}\nIf false: throw to monkey {b}\n").unwrap();
    }
    let notes = Notes::read(text.as_bytes(), &Silent).unwrap();
    (text, notes)
}

/// Holds random games of up to `rounds` against true levels.
fn assert_exact(seed: u64, operations: &[&[&str]], rounds: u64) {
    let mut random = Random::new(seed);
    for _ in 0..400 {
        let (text, notes) = random_notes(&mut random, operations);
        let game =
            Game::new(random.below(rounds + 1), pick(&mut random, &[1u128, 1, 2, 3, 10, 1 << 70]))
                .unwrap();
        assert_eq!(
            notes.play(&game, &Silent).unwrap(),
            plain::unbounded(&notes, &game),
            "{game:?}\n{text}"
        );
    }
}

#[test]
fn short_games_with_squaring_agree_with_true_levels() {
    assert_exact(1, &[LINEAR, SQUARING, DIVIDING], 4);
}

#[test]
fn long_games_without_squaring_agree_with_true_levels() {
    assert_exact(2, &[LINEAR, &DIVIDING[..4]], 150);
}

#[test]
fn games_that_open_in_machine_words_agree_with_true_levels() {
    // The opening is played only if no operation has a negative coefficient.
    assert_exact(4, &[&["old + 3", "old * 7", "old + old", "11", "old * 2^31 + 1"]], 100);
}

#[test]
fn cycles_and_shared_states_agree_with_playing_every_round() {
    let mut random = Random::new(3);
    for _ in 0..300 {
        let (text, notes) = random_notes(&mut random, &[LINEAR, SQUARING]);
        let game = Game::new(random.below(1_500), 1).unwrap();
        assert_eq!(
            notes.play(&game, &Silent).unwrap(),
            plain::reduced(&notes, &game),
            "{game:?}\n{text}"
        );
    }
}

#[test]
fn full_size_notes_under_relief_agree_with_true_levels() {
    let notes = Notes::read(include_str!("../../inputs/notes.txt").as_bytes(), &Silent).unwrap();
    for (rounds, relief) in [(20, 3), (30, 3), (25, 2)] {
        let game = Game::new(rounds, relief).unwrap();
        assert_eq!(notes.play(&game, &Silent).unwrap(), plain::unbounded(&notes, &game));
    }
}
