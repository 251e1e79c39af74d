use std::fmt::Write;

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;
use puzl::monkey_business::plain::{self, Optimisation};
use puzl::monkey_business::{Game, Levels, Notes, Throw, generate_notes};
use puzl::util::number::{as_big, from_big};
use puzl::util::random::Random;
use puzl::{Integer, Silent};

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
    // That engine runs only if no operation has a negative coefficient.
    assert_exact(4, &[&["old + 3", "old * 7", "old + old", "11", "old * 2^31 + 1"]], 100);
}

#[test]
fn cycles_and_merged_paths_agree_with_playing_every_round() {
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

fn generated(monkeys: usize, items: usize, seed: u64) -> Notes {
    Notes::read(generate_notes(monkeys, items, seed).unwrap().as_bytes(), &Silent).unwrap()
}

#[test]
fn vast_numbers_of_rounds_agree_with_tables_of_states() {
    let mut random = Random::new(5);
    for seed in 0..20 {
        let notes = generated(2 + random.index(7), 5, seed);
        let rounds = from_big(IBig::from(random.bits()).pow(random.index(3)) + random.below(999));
        let game = Game::new(rounds, 1).unwrap();
        let expected = plain::with_tables_of_states(&notes, &game);
        assert_eq!(notes.play(&game, &Silent).unwrap(), expected, "seed {seed}");
        let (item_by_item, _) =
            plain::without(&[Optimisation::MergedPaths], &notes, &game).unwrap();
        assert_eq!(item_by_item, expected, "seed {seed}");
    }
}

#[test]
fn no_optimisation_changes_an_outcome() {
    use Optimisation::*;
    let all =
        [MergedPaths, BloomFilter, Interleaving, ModuloLcm, WordLevels, WordInspections, Threads];
    let mut random = Random::new(6);
    for seed in 0..60 {
        let notes = generated(2 + random.index(7), 9, seed);
        let (rounds, relief) = pick(&mut random, &[(2_000, 1), (100, 2), (100, 3)]);
        let game = Game::new(random.below(rounds), relief).unwrap();
        let omitted: Vec<_> = all.into_iter().filter(|_| random.below(3) == 0).collect();
        let (outcome, _) = plain::without(&omitted, &notes, &game).unwrap();
        assert_eq!(outcome, plain::with_room_for_relief(&notes, &game), "seed {seed}: {omitted:?}");
    }
}

fn throws(notes: &Notes, game: &Game, levels: Levels) -> Vec<Throw> {
    let mut replay = notes.replay(game, levels, &Silent).unwrap();
    let mut throws = vec![];
    let mut keep = |throw| {
        throws.push(throw);
        Ok(())
    };
    while replay.play_round_with(&mut keep).unwrap().is_some() {}
    throws
}

#[test]
fn throws_add_up_to_the_counts_and_reduced_ones_are_remainders_of_the_true_ones() {
    let mut random = Random::new(7);
    for _ in 0..200 {
        let (text, notes) = random_notes(&mut random, &[LINEAR, SQUARING, DIVIDING]);
        let game = Game::new(random.below(4), pick(&mut random, &[1, 2, 3])).unwrap();
        let modulus = notes.explain(&game, &Silent).unwrap().modulus.unwrap();
        let remainder = |level: &Integer| from_big(as_big(level).rem_euclid(as_big(&modulus)));
        let mut expected = throws(&notes, &game, Levels::True);
        let mut counts = vec![0; notes.numbers().len()];
        for throw in &mut expected {
            counts[throw.monkey] += 1;
            (throw.before, throw.after) = (remainder(&throw.before), remainder(&throw.after));
        }
        assert_eq!(throws(&notes, &game, Levels::Reduced), expected, "{game:?}\n{text}");
        let counts: Vec<Integer> = counts.into_iter().map(|count: u64| count.into()).collect();
        assert_eq!(counts, plain::unbounded(&notes, &game).inspections(), "{game:?}\n{text}");
    }
}

/// The notes in `text`, but with a single item, which `monkey` holds.
fn with_one_item(text: &str, monkey: usize, level: &Integer) -> Notes {
    let mut holder = 0..;
    let edit = |line: &str| match line.contains("Starting items").then(|| holder.next()) {
        Some(holder) if holder == Some(monkey) => format!("Starting items: {level}\n"),
        Some(_) => "Starting items:\n".to_owned(),
        None => format!("{line}\n"),
    };
    Notes::read(text.lines().map(edit).collect::<String>().as_bytes(), &Silent).unwrap()
}

#[test]
fn an_explanations_cycles_are_cycles_and_add_up_to_the_two_highest_counts() {
    let mut random = Random::new(8);
    let mut cycles_checked = 0;
    for _ in 0..150 {
        let (text, notes) = random_notes(&mut random, &[LINEAR, SQUARING]);
        let game = Game::new(random.below(1_500), 1).unwrap();
        let explanation = notes.explain(&game, &Silent).unwrap();
        assert_eq!(explanation.outcome, notes.play(&game, &Silent).unwrap());
        let counts = explanation.outcome.inspections();
        let [first, second] = explanation.busiest.map(|monkey| &counts[monkey]);
        assert!(first >= second && counts.iter().filter(|&count| count > second).count() <= 1);
        for (rank, count) in [first, second].into_iter().enumerate() {
            let cycles = explanation.cycles.iter();
            let in_laps: IBig =
                cycles.map(|cycle| as_big(&cycle.laps) * cycle.inspections[rank]).sum();
            assert_eq!(&from_big(in_laps + explanation.outside_laps[rank]), count, "{text}");
        }
        for cycle in explanation.cycles.iter().take(2) {
            let alone = with_one_item(&text, cycle.monkey, &cycle.level);
            let path = throws(&alone, &Game::new(cycle.rounds + 1, 1).unwrap(), Levels::Reduced);
            let is_back = |throw: &Throw| {
                throw.round > cycle.rounds
                    && (throw.monkey, &throw.before) == (cycle.monkey, &path[0].before)
            };
            let lap = &path[..path.iter().position(is_back).expect(&text)];
            let by = |monkey| lap.iter().filter(|throw| throw.monkey == monkey).count() as u64;
            assert_eq!(explanation.busiest.map(by), cycle.inspections, "{text}");
            cycles_checked += 1;
        }
    }
    assert!(cycles_checked > 50, "{cycles_checked}");
}
