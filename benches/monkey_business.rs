//! Parsing and each kind of game on full-size notes, beside the turn-by-turn simulation. Two sweeps
//! then look for sudden jumps in cost: one over the library's calls, and one over the sizes of a
//! game.
#![allow(
    missing_docs,
    clippy::unwrap_used,
    reason = "criterion's macros write no docs; a panic is the report"
)]

mod common;
#[path = "../tests/plain/monkey_business.rs"]
mod plain;

use std::collections::BTreeMap;
use std::hint::black_box;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use common::{case, group};
use criterion::{Criterion, criterion_group, criterion_main};
use plain::Troop;
use puzl::monkey_business::{Game, Levels, Notes, generate_notes};
use puzl::{Integer, Silent};

const NOTES: &str = include_str!("../inputs/notes.txt");

fn read(text: &str) -> Notes {
    text.parse().unwrap()
}

fn game(rounds: impl Into<Integer>, relief: u64) -> Game {
    Game::new(rounds, relief).unwrap()
}

fn play(notes: &Notes, rounds: impl Into<Integer>, relief: u64) -> Vec<Integer> {
    notes.outcome(&game(rounds, relief)).unwrap().inspections().to_vec()
}

fn parts(criterion: &mut Criterion) {
    let ten_times = generate_notes(80, 360, 1).unwrap();
    for (name, text, monkeys) in [("notes", NOTES, 8), ("ten-times", &ten_times, 80)] {
        let mut group = group(criterion, name);
        let notes = read(text);
        let troop = Troop::read(text);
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
    let mut group = group(criterion, "long");
    let notes = read(NOTES);
    let troop = Troop::read(NOTES);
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
    let notes = read(NOTES);
    let games = [Game::part_1(), Game::part_2()];
    let count = || notes.diagnosis(&games, 1).unwrap().mistakes.len();
    case(&mut group(criterion, "got"), "every-mistake", &0, count);
}

/// Whether the sweep of this `name` is to run. The sweeps have too many cases for criterion, so
/// they do their own timing. `cargo bench NAME` runs one alone.
fn is_selected(name: &str) -> bool {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    arguments == ["--bench"] || arguments.iter().any(|argument| argument == name)
}

/// The result of `work`, and the shorter time of two runs.
fn timed<T>(work: impl Fn() -> T) -> (T, Duration) {
    let start = Instant::now();
    black_box(work());
    let first_time = start.elapsed();
    let start = Instant::now();
    let result = work();
    (result, start.elapsed().min(first_time))
}

/// Times each call of the library beside the plain game, on several shapes of notes.
fn sweep_calls(_: &mut Criterion) {
    if !is_selected("calls") {
        return;
    }
    let generated = |monkeys, items| generate_notes(monkeys, items, 2).unwrap();
    let without_relief = Game::part_2();
    let cases = [
        ("real notes, relief", NOTES.to_owned(), game(600, 3)),
        ("real notes", NOTES.to_owned(), without_relief.clone()),
        ("real notes, 10^18 rounds", NOTES.to_owned(), game(10u64.pow(18), 1)),
        ("a cube", NOTES.replace("old * old", "old^3"), without_relief.clone()),
        ("a division", NOTES.replace("old * old", "old * old / 2"), game(600, 1)),
        ("a subtraction, relief", NOTES.replace("old +", "old -"), game(600, 3)),
        ("300 monkeys, relief", generated(300, 3_000), game(60, 3)),
        ("300 monkeys", generated(300, 3_000), without_relief.clone()),
        ("100,000 items", generated(8, 100_000), without_relief.clone()),
        ("5,000 monkeys, 10 items", generated(5_000, 10), without_relief),
    ];
    for (name, text, game) in cases {
        println!("calls: {name}, {game}");
        compare_calls(&read(&text), &game);
    }
}

fn compare_calls(notes: &Notes, game: &Game) {
    let (outcome, game_time) = timed(|| notes.outcome(game).unwrap());
    let print = |call: &str, time: Duration| {
        println!("{:>9.2}× {time:>10.2?}  {call}", time.div_duration_f64(game_time));
    };
    print("outcome", game_time);

    let ((explained, _), time) = timed(|| notes.explain(game, &Silent).unwrap());
    assert_eq!(explained, outcome);
    print("explain", time);

    let rounds = game.rounds().to_u64().unwrap();
    for count in [3, 600.min(rounds)] {
        let round_at = |step| rounds - (count - step) * (rounds / count);
        let games = (1..=count).map(|step| Game::new(round_at(step), game.relief()).unwrap());
        let games: Vec<Game> = games.collect();
        let (outcomes, time) = timed(|| notes.outcomes(&games).unwrap());
        assert_eq!(outcomes.last(), Some(&outcome));
        print(&format!("outcomes, after {count} evenly spaced rounds"), time);
    }

    // A replay skips nothing, so it is measured by the throw.
    for levels in [Levels::True, Levels::Reduced] {
        let (throws, time) = timed(|| replay_some_rounds(notes, game, levels));
        println!("{:>21.2?}  replay with Levels::{levels:?}, for each throw", time / throws);
    }
}

/// Replays `game` until it ends or has had 100,000 throws, and gives the number of throws.
fn replay_some_rounds(notes: &Notes, game: &Game, levels: Levels) -> u32 {
    let mut replay = notes.replay(game, levels, &Silent).unwrap();
    let mut throws = 0;
    while throws < 100_000 {
        let mut count = |_| {
            throws += 1;
            Ok(())
        };
        if replay.play_round(Some(&mut count)).unwrap().is_none() {
            break;
        }
    }
    throws
}

/// The monkeys, the items and the rounds of a game.
type Sizes = [usize; 3];

/// Times games without relief, with 8 to 8,192 monkeys, 32 to 65,536 items and 16 to 32,768 rounds,
/// each in factors of two. It prints the steepest steps up and down for each of the three. Twice
/// the size may be twice the work, so a step of over 3 times is suspect.
///
/// The tests check the engines' answers. Here the counts only have to grow with the rounds.
fn sweep_sizes(_: &mut Criterion) {
    if !is_selected("sweep") {
        return;
    }
    let mut times = BTreeMap::<Sizes, Duration>::new();
    for monkeys in powers_of_two(3..=13) {
        for items in powers_of_two(5..=16) {
            let notes = read(&generate_notes(monkeys, items, 1).unwrap());
            let mut earlier = play(&notes, 0, 1);
            for rounds in powers_of_two(4..=15) {
                let (counts, time) = timed(|| play(&notes, rounds, 1));
                assert!(counts.iter().zip(&earlier).all(|(count, earlier)| count >= earlier));
                times.insert([monkeys, items, rounds], time);
                earlier = counts;
            }
        }
    }
    for (axis, name) in ["monkeys", "items", "rounds"].into_iter().enumerate() {
        print_steepest_steps(&times, axis, name);
    }
}

fn powers_of_two(exponents: RangeInclusive<u32>) -> impl Iterator<Item = usize> {
    exponents.map(|exponent| 1 << exponent)
}

/// The times of a game before and after one of its sizes is doubled.
struct Step {
    sizes: Sizes,
    before: Duration,
    after: Duration,
}

impl Step {
    fn ratio(&self) -> f64 {
        self.after.div_duration_f64(self.before)
    }
}

/// Steps between games of under a millisecond are left out, because nobody notices them.
fn print_steepest_steps(times: &BTreeMap<Sizes, Duration>, axis: usize, name: &str) {
    let mut steps = vec![];
    for (&sizes, &before) in times {
        let mut doubled = sizes;
        doubled[axis] *= 2;
        if let Some(&after) = times.get(&doubled)
            && before.max(after) > Duration::from_millis(1)
        {
            steps.push(Step { sizes, before, after });
        }
    }
    steps.sort_by(|a, b| a.ratio().total_cmp(&b.ratio()));
    for step in [&steps[0], &steps[steps.len() - 1]] {
        let Step { sizes: [monkeys, items, rounds], before, after } = step;
        println!(
            "sweep: twice the {name} of {monkeys} monkeys, {items} items and {rounds} rounds take \
             {:.2} times as long: {before:.1?}, then {after:.1?}",
            step.ratio()
        );
    }
    let steep = steps.iter().filter(|step| step.ratio() > 3.0).count();
    println!("sweep: {steep} of {} steps in the {name} are over 3 times", steps.len());
}

criterion_group!(benches, parts, long_games, mistakes, sweep_calls, sweep_sizes);
criterion_main!(benches);
