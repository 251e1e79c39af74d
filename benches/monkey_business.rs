//! Parsing and each kind of game on full-size notes, beside the turn-by-turn simulation, and the
//! gain of each optimisation. Every expected outcome comes from a plain twin.
#![allow(
    missing_docs,
    clippy::unwrap_used,
    reason = "criterion's macros write no docs; a panic is the report"
)]

mod common;

use std::hint::black_box;

use common::{case, group};
use criterion::{Criterion, criterion_group, criterion_main};
use puzl::monkey_business::plain::{self, Divisor, Optimisation};
use puzl::monkey_business::{Game, Notes, generate_notes};
use puzl::{Integer, Silent};

const NOTES: &str = include_str!("../inputs/notes.txt");

fn read(text: &str) -> Notes {
    Notes::read(text.as_bytes(), &Silent).unwrap()
}

fn generated(monkeys: usize, items: usize) -> String {
    generate_notes(monkeys, items, 1).unwrap()
}

fn parts(criterion: &mut Criterion) {
    for (name, text, monkeys) in
        [("notes", NOTES.to_owned(), 8), ("ten-times", generated(80, 360), 80)]
    {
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
    for rounds in ["1e18", "1e100"] {
        let game = Game::new(rounds.parse::<Integer>().unwrap(), 1).unwrap();
        let expected = plain::with_tables_of_states(&notes, &game);
        case(&mut group, &format!("{rounds}-rounds"), &expected, || {
            notes.play(&game, &Silent).unwrap()
        });
    }
    let game = Game::new(1000, 3).unwrap();
    let expected = plain::with_room_for_relief(&notes, &game);
    case(&mut group, "1000-rounds-with-relief", &expected, || notes.play(&game, &Silent).unwrap());
    case(&mut group, "1000-rounds-with-relief-plain", &expected, || {
        plain::with_room_for_relief(&notes, &game)
    });
}

/// Each optimisation, with and without it, on a game that it is meant for. The last column turns
/// off what would otherwise play that game in its place.
fn optimisations(criterion: &mut Criterion) {
    use Optimisation::*;
    let (real, large) = (read(&generated(8, 36)), read(&generated(50, 1000)));
    for (name, optimisation, notes, rounds, relief, also_omitted) in [
        ("merged-paths", MergedPaths, &real, 10_000, 1, &[][..]),
        ("bloom-filter", BloomFilter, &real, 10_000, 1, &[]),
        ("interleaved-paths", Interleaving, &real, 10_000, 1, &[]),
        ("interleaved-items", Interleaving, &real, 30, 1, &[MergedPaths]),
        ("modulo-lcm", ModuloLcm, &real, 30, 1, &[MergedPaths]),
        ("word-levels", WordLevels, &large, 20, 3, &[]),
        ("word-inspections", WordInspections, &real, 20, 3, &[WordLevels]),
        ("threads", Threads, &large, 10_000, 1, &[MergedPaths]),
    ] {
        let mut group = group(criterion, name);
        let game = Game::new(rounds, relief).unwrap();
        let twin =
            if relief == 1 { plain::with_tables_of_states } else { plain::with_room_for_relief };
        let expected = twin(notes, &game);
        let omitted = [also_omitted, &[optimisation]].concat();
        for (name, omitted) in [("with", also_omitted), ("without", &omitted)] {
            case(&mut group, name, &expected, || plain::without(omitted, notes, &game).unwrap().0);
        }
    }
}

/// Four interleaved chains of squarings, each with a test and a reduction, as in the engines.
fn division(criterion: &mut Criterion) {
    fn multiples(divides: impl Fn(u64) -> bool, remainder: impl Fn(u64) -> u64) -> u64 {
        let mut levels: [u64; 4] = black_box([79, 98, 54, 65]);
        let mut multiples = 0;
        for _ in 0..2_500 {
            for level in &mut levels {
                let new = *level * *level + 3;
                multiples += u64::from(divides(new));
                *level = remainder(new);
            }
        }
        multiples
    }
    let mut group = group(criterion, "division");
    let (test, modulus) = black_box((7, 9_699_690));
    let by_instruction = || multiples(|new| new % test == 0, |new| new % modulus);
    let (test, modulus) = (Divisor::new(test), Divisor::new(modulus));
    let prepared = || multiples(|new| test.divides(new), |new| modulus.div_rem(new).1);
    case(&mut group, "prepared", &by_instruction(), prepared);
    case(&mut group, "plain", &prepared(), by_instruction);
}

criterion_group!(benches, parts, long_games, optimisations, division);
criterion_main!(benches);
