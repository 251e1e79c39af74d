//! Parsing and each kind of game on full-size notes, beside the turn-by-turn simulation; and a
//! sweep over the sizes of a game, which shows any cliff in its cost.
#![allow(
    missing_docs,
    clippy::unwrap_used,
    reason = "criterion's macros write no docs; a panic is the report"
)]

mod common;
#[path = "../tests/plain/monkey_business.rs"]
mod plain;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use common::{case, group};
use criterion::{Criterion, criterion_group, criterion_main};
use plain::Troop;
use puzl::monkey_business::{Game, Notes, generate_notes};
use puzl::{Integer, Silent};

const NOTES: &str = include_str!("../inputs/notes.txt");

fn read(text: &str) -> Notes {
    Notes::read(text.as_bytes(), &Silent).unwrap()
}

fn play(notes: &Notes, rounds: impl Into<Integer>, relief: u64) -> Vec<Integer> {
    notes.play(&Game::new(rounds, relief).unwrap(), &Silent).unwrap().inspections().to_vec()
}

fn parts(criterion: &mut Criterion) {
    let ten_times = generate_notes(80, 360, 1).unwrap();
    for (name, text, monkeys) in [("notes", NOTES, 8), ("ten-times", &ten_times, 80)] {
        let (mut group, notes, troop) = (group(criterion, name), read(text), Troop::read(text));
        case(&mut group, "parse", &monkeys, || read(text).numbers().len());
        let expected = troop.unbounded(20, 3);
        case(&mut group, "part-1", &expected, || play(&notes, 20, 3));
        case(&mut group, "part-1-plain", &expected, || troop.unbounded(20, 3));
        let expected = troop.reduced(10_000, 1);
        case(&mut group, "part-2", &expected, || play(&notes, 10_000, 1));
        case(&mut group, "part-2-plain", &expected, || troop.reduced(10_000, 1));
    }
}

fn long_games(criterion: &mut Criterion) {
    let (mut group, notes, troop) = (group(criterion, "long"), read(NOTES), Troop::read(NOTES));
    for name in ["1e18", "1e100"] {
        let rounds: Integer = name.parse().unwrap();
        let expected = troop.with_tables_of_states(&rounds);
        case(&mut group, &format!("{name}-rounds"), &expected, || play(&notes, rounds.clone(), 1));
    }
    let expected = troop.reduced(1000, 3);
    case(&mut group, "1000-rounds-with-relief", &expected, || play(&notes, 1000, 3));
    case(&mut group, "1000-rounds-with-relief-plain", &expected, || troop.reduced(1000, 3));
}

/// A number that no mistake gives, so that every one is tried in both parts.
fn mistakes(criterion: &mut Criterion) {
    let (notes, games) = (read(NOTES), [Game::part_1(), Game::part_2()]);
    let count = || notes.diagnose(&games, &1.into(), &Silent).unwrap().mistakes.len();
    case(&mut group(criterion, "got"), "every-mistake", &0, count);
}

/// The monkeys, the items and the rounds of a game, each as a power of 2.
type Sizes = [u32; 3];

/// Times games without relief, from 8 to 8,192 monkeys, 32 to 65,536 items and 16 to 32,768 rounds,
/// each by factors of two. It prints the steepest steps up and down for each of the three. Twice the
/// size may be twice the work, so a step of over 3 times is a cliff.
///
/// There are too many games for criterion, so each is timed twice here; `cargo bench sweep` runs this
/// alone. The tests hold the engines to their twins, and here counts must only grow with the rounds.
fn sweep(_: &mut Criterion) {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments != ["--bench"] && !arguments.iter().any(|argument| argument == "sweep") {
        return;
    }
    let mut times = BTreeMap::<Sizes, Duration>::new();
    for (monkeys, items) in (3..=13).flat_map(|monkeys| (5..=16).map(move |items| (monkeys, items)))
    {
        let notes = read(&generate_notes(1 << monkeys, 1 << items, 1).unwrap());
        let mut earlier = play(&notes, 0, 1);
        for rounds in 4..=15 {
            let time = |_| {
                let start = Instant::now();
                let counts = play(&notes, 1 << rounds, 1);
                let time = start.elapsed();
                assert!(counts.iter().zip(&earlier).all(|(count, earlier)| count >= earlier));
                earlier = counts;
                time
            };
            times.insert([monkeys, items, rounds], (0..2).map(time).min().unwrap());
        }
    }
    for (axis, name) in ["monkeys", "items", "rounds"].into_iter().enumerate() {
        print_steepest_steps(&times, axis, name);
    }
}

/// Steps between games of under a millisecond are left out, as nobody feels them.
fn print_steepest_steps(times: &BTreeMap<Sizes, Duration>, axis: usize, name: &str) {
    let step = |(&sizes, &time): (&Sizes, &Duration)| {
        let mut doubled = sizes;
        doubled[axis] += 1;
        let next = *times.get(&doubled)?;
        let is_felt = time.max(next) > Duration::from_millis(1);
        is_felt.then(|| (next.div_duration_f64(time), sizes.map(|power| 1 << power), time, next))
    };
    let mut steps: Vec<_> = times.iter().filter_map(step).collect();
    steps.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (ratio, [monkeys, items, rounds], time, next) in [steps[0], steps[steps.len() - 1]] {
        println!(
            "sweep: twice the {name} of {monkeys} monkeys, {items} items and {rounds} rounds take \
             {ratio:.2} times as long: {time:.1?}, then {next:.1?}"
        );
    }
    let cliffs = steps.iter().filter(|step| step.0 > 3.0).count();
    println!("sweep: {cliffs} of {} steps in the {name} are over 3 times", steps.len());
}

criterion_group!(benches, parts, long_games, mistakes, sweep);
criterion_main!(benches);
