#[path = "../plain/monkey_business.rs"]
mod plain;

use std::fmt::Write;

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;
use plain::{Troop, big, integer};
use puzl::monkey_business::{Game, Levels, Notes, Throw, generate_notes};
use puzl::{Integer, Random, Silent};

use crate::pick;

const LINEAR: &[&str] =
    &["old + 3", "old * 7", "old + old", "old - 100", "5 - 3 * old", "11", "old", "old * 2^62 + 1"];
const SQUARING: &[&str] = &["old * old", "(old + 1) * (old - 2) + 5", "old^3 - old", "-old * old"];
const DIVIDING: &[&str] = &[
    "(old + 4) / 3 * 11",
    "old / 4 - old / 6 * 50",
    "old / 2 / 5 * 1000 + 9",
    "(old / 3) * (old / 2)",
];

fn random_notes(random: &mut Random, operations: &[&[&str]]) -> String {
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
    text
}

fn read(text: &str) -> Notes {
    Notes::read(text.as_bytes(), &Silent).unwrap()
}

fn play(text: &str, rounds: impl Into<Integer>, relief: u128) -> Vec<Integer> {
    read(text).play(&Game::new(rounds, relief).unwrap(), &Silent).unwrap().inspections().to_vec()
}

/// Holds random games of up to `most_rounds` against true levels.
fn assert_exact(seed: u64, operations: &[&[&str]], most_rounds: u64) {
    let mut random = Random::new(seed);
    for _ in 0..400 {
        let text = random_notes(&mut random, operations);
        let rounds = random.below(most_rounds + 1);
        let relief = pick(&mut random, &[1, 1, 2, 3, 10, 1 << 70]);
        let expected = Troop::read(&text).unbounded(rounds, relief);
        assert_eq!(play(&text, rounds, relief), expected, "{rounds}, {relief}\n{text}");
    }
}

#[test]
fn short_games_with_squaring_agree_with_true_levels() {
    assert_exact(1, &[LINEAR, SQUARING, DIVIDING], 4);
}

#[test]
fn long_games_without_squaring_agree_with_true_levels() {
    assert_exact(2, &[LINEAR, &DIVIDING[..3]], 150);
}

#[test]
fn games_that_open_in_machine_words_agree_with_true_levels() {
    // An inspection stays in a word only if its operation has no negative coefficient.
    assert_exact(4, &[&["old + 3", "old * 7", "old + old", "11", "old * 2^31 + 1"]], 100);
}

#[test]
fn cycles_and_merged_paths_agree_with_playing_every_round() {
    let mut random = Random::new(3);
    for _ in 0..300 {
        let (text, rounds) = (random_notes(&mut random, &[LINEAR, SQUARING]), random.below(1_500));
        let expected = Troop::read(&text).reduced(rounds, 1);
        assert_eq!(play(&text, rounds, 1), expected, "{rounds}\n{text}");
    }
}

#[test]
fn full_size_notes_under_relief_agree_with_true_levels() {
    let text = include_str!("../../inputs/notes.txt");
    for (rounds, relief) in [(20, 3), (30, 3), (25, 2)] {
        assert_eq!(play(text, rounds, relief), Troop::read(text).unbounded(rounds, relief));
    }
}

#[test]
fn vast_numbers_of_rounds_agree_with_tables_of_states() {
    let mut random = Random::new(5);
    for seed in 0..20 {
        let text = generate_notes(2 + random.index(7), 5, seed).unwrap();
        let rounds = integer(IBig::from(random.bits()).pow(random.index(3)) + random.below(999));
        let expected = Troop::read(&text).with_tables_of_states(&rounds);
        assert_eq!(play(&text, rounds, 1), expected, "seed {seed}");
    }
}

#[test]
fn many_items_and_shrinking_moduli_agree_with_a_fixed_modulus() {
    let mut random = Random::new(6);
    for seed in 0..60 {
        let (items, rounds, relief) = pick(&mut random, &[(300, 300, 1), (9, 100, 2), (9, 100, 3)]);
        let text = generate_notes(2 + random.index(7), items, seed).unwrap();
        let rounds = random.below(rounds);
        let expected = Troop::read(&text).reduced(rounds, relief);
        assert_eq!(play(&text, rounds, relief), expected, "seed {seed}");
    }
}

#[test]
fn notes_that_are_printed_mean_the_same() {
    let mut random = Random::new(9);
    for _ in 0..200 {
        let text = random_notes(&mut random, &[LINEAR, SQUARING, DIVIDING]);
        let printed = read(&text).to_string();
        let game = Game::new(2, 1).unwrap();
        let [before, after] =
            [&text, &printed].map(|text| throws(&read(text), &game, Levels::True));
        assert_eq!(before, after, "{printed}");
    }
}

#[test]
fn notes_are_fair_if_part_1_stays_below_2_to_the_53rd() {
    let example = include_str!("../../inputs/notes-example.txt");
    let squaring = |level: &str| read(&example.replace("79, 60, 97", level)).is_fair();
    assert!(read(example).is_fair() && !squaring("94906266"));
    let fair = (0..40).filter(|&seed| read(&generate_notes(8, 36, seed).unwrap()).is_fair());
    assert!((5..35).contains(&fair.count()));
    // The example's monkeys hold 2, 4, 3 and 1 items.
    let smaller: Vec<String> = read(example).with_one_item_less().map(|n| n.to_string()).collect();
    assert_eq!((smaller.len(), &smaller[0]), (9, &example.replace("79, 98", "98")));
}

fn throws(notes: &Notes, game: &Game, levels: Levels) -> Vec<Throw> {
    let mut replay = notes.replay(game, levels, &Silent).unwrap();
    let mut throws = vec![];
    let mut keep = |throw| {
        throws.push(throw);
        Ok(())
    };
    while replay.play_round(Some(&mut keep)).unwrap().is_some() {}
    throws
}

#[test]
fn throws_add_up_to_the_counts_and_reduced_ones_are_remainders_of_the_true_ones() {
    let mut random = Random::new(7);
    for _ in 0..200 {
        let text = random_notes(&mut random, &[LINEAR, SQUARING, DIVIDING]);
        let (notes, troop) = (read(&text), Troop::read(&text));
        let (rounds, relief) = (random.below(4), pick(&mut random, &[1, 2, 3]));
        let game = Game::new(rounds, relief).unwrap();
        let remainder = |level: &Integer| integer(big(level).rem_euclid(troop.modulus()));
        let mut expected = throws(&notes, &game, Levels::True);
        let mut counts = vec![0; notes.numbers().len()];
        for throw in &mut expected {
            counts[throw.monkey] += 1;
            (throw.before, throw.after) = (remainder(&throw.before), remainder(&throw.after));
        }
        assert_eq!(throws(&notes, &game, Levels::Reduced), expected, "{game:?}\n{text}");
        let counts: Vec<Integer> = counts.into_iter().map(|count: u64| count.into()).collect();
        assert_eq!(counts, troop.unbounded(rounds, relief), "{game:?}\n{text}");
    }
}

/// The numbers among the words of `text`, with those that are too long to be shown left out.
fn numbers(text: &str) -> Vec<i128> {
    text.split([' ', ':']).filter_map(|word| word.parse().ok()).collect()
}

#[test]
fn an_explanations_cycles_are_cycles_and_add_up_to_the_two_highest_counts() {
    let mut random = Random::new(8);
    let mut cycles_checked = 0;
    for _ in 0..150 {
        let text = random_notes(&mut random, &[LINEAR, SQUARING]);
        let (troop, rounds) = (Troop::read(&text), random.below(1_500));
        let (outcome, why) = read(&text).explain(&Game::new(rounds, 1).unwrap(), &Silent).unwrap();
        assert_eq!(outcome.inspections(), play(&text, rounds, 1));
        let why = why.to_string();
        let mut busiest = vec![];
        for sum in why.replace("\n# ", " ").split("Monkey ").skip(1) {
            let (monkey, sum) = sum.split_once(':').unwrap();
            let terms = sum.split_once('=').unwrap().0.split('+');
            let total: i128 = terms.map(|term| numbers(term).iter().product::<i128>()).sum();
            busiest.push(monkey.parse::<usize>().unwrap());
            assert_eq!(outcome.inspections()[busiest[busiest.len() - 1]], total.into(), "{why}");
        }
        for row in why.lines().filter(|line| line.starts_with("#   ")).map(numbers) {
            let [monkey, level, period, by_first, by_second, _, _] = row[..] else { continue };
            let modulus = troop.modulus();
            let start = (monkey as usize, IBig::from(level).rem_euclid(&modulus).into());
            let mut state = start.clone();
            let round = |_| troop.round_of_one_item(&mut state, &modulus);
            // The state may lie within a round, so the lap ends within the round after its last.
            let path: Vec<usize> = (0..=period).flat_map(round).collect();
            let first_round = troop.round_of_one_item(&mut start.clone(), &modulus).len();
            let mut once_round = start;
            troop.round_of_one_item(&mut once_round, &modulus);
            assert_eq!(state, once_round, "{why}\n{text}");
            let by =
                |monkey| path[first_round..].iter().filter(|&&by| by == monkey).count() as i128;
            assert_eq!([by(busiest[0]), by(busiest[1])], [by_first, by_second], "{why}\n{text}");
            cycles_checked += 1;
        }
    }
    assert!(cycles_checked > 50, "{cycles_checked}");
}
