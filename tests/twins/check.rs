//! The check, on plain solutions with and without a bug.

use std::time::Duration;

use puzl::Silent;
use puzl::check::{Check, Counting, Ending, Failure, Minesweeper, MonkeyBusiness, Puzzle, Run};
use puzl::minesweeper::Format;
use puzl::monkey_business::{Game, Notes};

const CHECK: Check = Check { runs: 100, seed: 1 };

/// The failure of `solve`, after making sure that it came soon and is as small as it can be.
fn failure<T: std::fmt::Display>(puzzle: &impl Puzzle, solve: impl FnMut(&str) -> T) -> Failure {
    let report = CHECK.function(puzzle, solve).unwrap();
    let failure = report.failure.expect("the bug is found");
    assert!(report.runs <= 300 && failure.is_smallest, "{} runs\n{failure}", report.runs);
    failure
}

fn texts(puzzle: &impl Puzzle) -> Vec<String> {
    CHECK.inputs(puzzle).map(|input| puzzle.text(&input)).collect()
}

fn count_no_one(input: &str) -> usize {
    (1..=input.trim().parse().unwrap()).filter(|k: &u32| !k.to_string().contains('1')).count()
}

/// Annotates packed rows, but sees no mine from column `blind` on.
fn annotate(input: &str, blind: usize) -> String {
    let rows: Vec<&[u8]> = input.lines().map(str::as_bytes).collect();
    let cell = |x: usize, y: usize| {
        let near = rows.iter().take(y + 2).skip(y.saturating_sub(1));
        let near = near.flat_map(|row| row.iter().take(blind.min(x + 2)).skip(x.saturating_sub(1)));
        let mines = near.filter(|&&cell| cell == b'*').count();
        if rows[y][x] == b'*' { '*' } else { char::from(b'0' + mines as u8) }
    };
    let row = |y: usize| (0..rows[y].len()).map(|x| cell(x, y)).collect::<String>() + "\n";
    (0..rows.len()).map(row).collect()
}

#[test]
fn correct_solutions_pass() {
    let report = CHECK.function(&Counting::no_one(2000).unwrap(), count_no_one).unwrap();
    assert!(report.failure.is_none() && report.runs == 100);
    let fields = Minesweeper::new(30, Format::Packed).unwrap();
    let report = CHECK.function(&fields, |input| annotate(input, usize::MAX)).unwrap();
    assert!(report.failure.is_none() && report.runs == 100);
}

#[test]
fn inputs_differ_and_stay_within_their_bound() {
    let mut all: Vec<u64> = texts(&Counting::monkey_grid(19).unwrap())
        .iter()
        .map(|n| n.trim().parse().unwrap())
        .collect();
    all.sort_unstable();
    assert!(all.into_iter().eq(0..=19));
    assert_eq!(texts(&Counting::no_one(3).unwrap()), ["1\n", "2\n", "3\n"]);
    assert_eq!(texts(&Minesweeper::new(1, Format::Spaced).unwrap()), ["*\n", "x\n"]);
    for text in texts(&MonkeyBusiness::new(12, &[]).unwrap()) {
        assert!(Notes::read(text.as_bytes(), &Silent).unwrap().is_fair());
        assert!(text.matches(',').count() + text.matches("Starting").count() <= 12, "{text}");
    }
}

#[test]
fn the_least_number_past_an_overflow_is_found() {
    let puzzle = Counting::no_one(u64::MAX).unwrap();
    let right = |input: &str| puzzle.answer(&input.parse().unwrap()).unwrap();
    for bound in [57, 256, 32_768, 1 << 31] {
        let found = failure(&puzzle, |input| {
            if input.trim().parse::<u64>().unwrap() < bound { right(input) } else { "-1".into() }
        });
        assert_eq!(found.input, format!("{bound}\n"));
    }
}

#[test]
fn a_wide_field_shrinks_to_one_row_and_one_mine() {
    let puzzle = Minesweeper::new(30, Format::Packed).unwrap();
    let found = failure(&puzzle, |input| annotate(input, 24));
    assert_eq!(found.input, format!("{}*\n", ".".repeat(24)));
    assert!(found.to_string().contains("line 1, column 24"), "{found}");
}

#[test]
fn a_difference_far_down_is_shown_with_a_caret_under_it() {
    let found = failure(&Minesweeper::new(30, Format::Packed).unwrap(), |input| {
        let right = annotate(input, usize::MAX);
        let rows = right.lines().enumerate().map(|(y, row)| if y == 12 { "?" } else { row });
        rows.collect::<Vec<_>>().join("\n")
    });
    let caret = "  | ?\n    ^ the first difference: line 13, column 1";
    assert!(found.findings().contains(caret), "{found}");
}

#[test]
fn notes_shrink_to_an_item_for_each_monkey_and_the_mistake_is_named() {
    let no_relief = Game::new(20, 1).unwrap();
    let found = failure(&MonkeyBusiness::new(36, &[Game::part_1()]).unwrap(), |input| {
        let notes = Notes::read(input.as_bytes(), &Silent).unwrap();
        notes.play(&no_relief, &Silent).unwrap().business()
    });
    assert!(!found.input.contains(','), "{found}");
    assert!(found.mistakes.contains_key("no-relief"), "{found}");
}

#[test]
fn a_panic_is_a_crash() {
    let found = failure(&Counting::no_one(99).unwrap(), |input| {
        assert!(input.trim().len() < 2, "too long");
        count_no_one(input)
    });
    assert_eq!(found.input, "10\n");
    assert!(matches!(found.run.ending, Ending::Crashed(_)));
}

/// Checks a solution that from N = `slow_from` on takes `needed` seconds, of the 1,000 that it may.
/// It only says that the time has passed. Gives the failure, and the seconds that it would have cost.
fn slow_failure(slow_from: u64, needed: impl Fn(u64) -> u64) -> (Failure, u64) {
    let puzzle = Counting::no_one(100_000).unwrap();
    let mut waited = 0;
    let run = |input: &str, timeout: Duration| {
        let n: u64 = input.trim().parse().unwrap();
        if n >= slow_from && needed(n) > timeout.as_secs() {
            waited += timeout.as_secs();
            return Ok(Run { ending: Ending::TimedOut(timeout), ..Run::default() });
        }
        Ok(Run { output: puzzle.answer(&n.into())?, ..Run::default() })
    };
    let report = CHECK.program(&puzzle, run, Duration::from_secs(1000), &Silent).unwrap();
    (report.failure.unwrap(), waited)
}

#[test]
fn a_hang_is_shrunk_within_five_timeouts() {
    let (found, waited) = slow_failure(777, |_| u64::MAX);
    assert_eq!(found.input, "777\n");
    assert!(found.is_smallest && waited < 5000, "{waited}");
}

#[test]
fn an_input_that_only_needs_the_full_timeout_is_not_reported() {
    let (found, _) = slow_failure(777, |n| n + 1);
    assert_eq!((found.input.as_str(), found.is_smallest), ("1000\n", false));
}
