//! Parsing and each kind of game on full-size notes, beside the turn-by-turn simulation.
#![allow(
    missing_docs,
    clippy::unwrap_used,
    reason = "criterion's macros write no docs; a panic is the report"
)]

mod common;

use common::{case, group};
use criterion::{Criterion, criterion_group, criterion_main};
use puzl::Silent;
use puzl::monkey_business::{Game, Notes, plain};
use puzl::util::random::Random;

const NOTES: &str = include_str!("../inputs/notes.txt");

fn read(text: &str) -> Notes {
    Notes::read(text.as_bytes(), &Silent).unwrap()
}

/// Ten copies of each of our monkeys, in a shuffled ring in which each throws to the next two.
fn ten_times() -> String {
    let mut ring: Vec<usize> = (0..80).collect();
    Random::new(1).shuffle(&mut ring);
    let bodies: Vec<String> = NOTES
        .split("\n\n")
        .map(|monkey| monkey.lines().skip(1).take(3).collect::<Vec<_>>().join("\n"))
        .collect();
    let monkey = |at: usize| {
        let [own, next, after] = [0, 1, 2].map(|step| ring[(at + step) % 80]);
        format!(
            "Monkey {own}:\n{}\nIf true: throw to monkey {next}\nIf false: throw to monkey {after}\n",
            bodies[own % 8]
        )
    };
    (0..80).map(monkey).collect()
}

fn parts(criterion: &mut Criterion) {
    for (name, text, monkeys) in [("notes", NOTES.to_owned(), 8), ("ten-times", ten_times(), 80)] {
        let (mut group, notes) = (group(criterion, name), read(&text));
        case(&mut group, "parse", &monkeys, || read(&text).numbers().len());
        let (first, second) = (Game::part_1(), Game::part_2());
        let expected = plain::unbounded(&notes, &first);
        case(&mut group, "part-1", &expected, || notes.play(&first, &Silent).unwrap());
        case(&mut group, "part-1-plain", &expected, || plain::unbounded(&notes, &first));
        let expected = plain::reduced(&notes, &second);
        case(&mut group, "part-2", &expected, || notes.play(&second, &Silent).unwrap());
        case(&mut group, "part-2-plain", &expected, || plain::reduced(&notes, &second));
    }
}

fn long_games(criterion: &mut Criterion) {
    let (mut group, notes) = (group(criterion, "long"), read(NOTES));
    for (name, rounds, relief, last_digits) in [
        ("1e18-rounds", "1e18", 1, "36000000000000000096"),
        ("1e100-rounds", "1e100", 1, "00000000000000000096"),
        ("1000-rounds-with-relief", "1000", 3, "140789490"),
    ] {
        let game = Game::new(rounds.parse::<puzl::Integer>().unwrap(), relief).unwrap();
        case(&mut group, name, &true, || {
            notes.play(&game, &Silent).unwrap().business().to_string().ends_with(last_digits)
        });
    }
}

criterion_group!(benches, parts, long_games);
criterion_main!(benches);
