//! Every limit refuses what is past it, within 2 GiB, and the manual states its limits rightly.

use puzl::minesweeper::limits as mines;
use puzl::monkey_business::limits as business;
use puzl::monkey_grid::limits as grid;
use puzl::{Limit, limits as text};

use crate::shell::{ROOT, sh};

/// Shell functions: `times N TEXT` prints TEXT N times; `notes N ITEMS OPERATION DIVISOR` prints a
/// ring of N monkeys; `lattice W H` prints a position with a 4 in every other row and column.
const TOOLS: &str = r#"ulimit -d 2097152 2>/dev/null
times() { awk -v n=$1 -v text="$2" 'BEGIN { while (n-- > 0) printf "%s", text }'; }
notes() { awk -v n=$1 -v items="$2" -v new="$3" -v by=$4 'BEGIN { for (m = 0; m < n; m++) printf \
  "Monkey %d:\nStarting items: %s\nOperation: new = %s\nTest: divisible by %s\nIf true: throw to monkey %d\nIf false: throw to monkey %d\n", \
  m, items, new, by, (m + 1) % n, (m + 1) % n }'; }
lattice() { times $2 "$(times $1 HH)H\n$(times $1 H4)H\n"; times $1 HH; echo H; }
"#;

const CASES: &[(Limit, &str)] = &[
    (text::LINE, "puzl count-no-one /dev/zero"),
    (text::DIGITS, "puzl count-no-one 1e20000000"),
    (text::NESTING, "puzl monkey-grid --where \"$(times 101 '(')x\""),
    (text::TERMS, "puzl monkey-grid --where \"$(times 1001 x+)x\""),
    (grid::POINTS, "puzl monkey-grid --where true --at 9e4,0"),
    (grid::TILES, "puzl monkey-grid --where 'y == 0' --at 1e8,0"),
    (grid::COUNTED_TILES, "puzl monkey-grid --where true"),
    (grid::WORK, "puzl monkey-grid --where \"$(times 999 1+)1\" --at 9e4,0"),
    (grid::COORDINATE, "puzl monkey-grid --start 1e19,0 --points"),
    (grid::DIGIT_SUM, "puzl monkey-grid 25001"),
    (grid::RADIUS, "puzl monkey-grid --rule circle 1e12"),
    (grid::PIXELS, "puzl monkey-grid 100 --image a.png"),
    (grid::PNG_SIDE, "puzl monkey-grid --where 'y == 0' --steps 1e7 --image a.png"),
    (grid::GIF_SIDE, "puzl monkey-grid --where 'y == 0' --steps 1e7 --animate a.gif"),
    (grid::FRAMES, "puzl monkey-grid 1 --animate a.gif --frames 10001"),
    (grid::FRAME_PIXELS, "puzl monkey-grid 25 --animate a.gif --frames 1000"),
    (business::MONKEYS, "notes 100001 1 old 2 | puzl monkey-business"),
    (business::ITEMS, "notes 101 \"$(times 10000 1,)\" old 2 | puzl monkey-business"),
    (business::TERMS, "notes 1100 1 \"$(times 999 old+)1\" 2 | puzl monkey-business"),
    (business::DIGITS, "notes 2 1 'old + 9^9^9' 2 | puzl monkey-business"),
    (business::EXPONENT, "notes 2 1 old^101 2 | puzl monkey-business"),
    (business::COUNTS, "notes 1000 1 old 2 | puzl monkey-business --rounds 1e2000"),
    (business::ITEM_WORK, "notes 2 9 'old * old' 2 | puzl monkey-business --part 1 --rounds 1e18"),
    (business::GAME_WORK, "notes 1000 1 'old + 1' 1e15 | puzl monkey-business --rounds 1e18"),
    (
        business::TRACE,
        "notes 11 \"$(times 10000 1,)\" 'old + 10^990' 2 | puzl monkey-business --rounds 1 --trace",
    ),
    (mines::WIDTH, "puzl minesweeper generate --width 10000001"),
    (mines::FIELD, "puzl minesweeper generate --height 1e18"),
    (mines::BOARD, "echo 2001x2000x1 | puzl minesweeper solve"),
    (mines::HELD_TEXT, "yes \"H$(times 100000 ' ')\" | puzl minesweeper solve"),
    // The header of a PNG of 8000 × 8000 pixels, with no pixels after it.
    (
        mines::PIXELS,
        r"printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x1f\x40\0\0\x1f\x40\x08\2\0\0\0\x89\x93\x3a\xa3\0\0\0\1IDAT' | puzl minesweeper solve",
    ),
    (mines::PICTURE_BYTES, "cat inputs/screenshot.png /dev/zero | puzl minesweeper solve"),
    (
        mines::OPEN_CLUES,
        "(times 40 H2; echo H; times 39 \"2$(times 39 F3)F2\\nH$(times 40 3H)\\n\"; echo 2$(times 39 F3)F2; times 40 H2; echo H) | puzl minesweeper solve --probabilities",
    ),
    (mines::EDGES, "lattice 14 14 | puzl minesweeper solve --probabilities"),
    (mines::WEIGHTS, "lattice 3 1000 | puzl minesweeper solve --mines 9000 --probabilities"),
    (
        mines::LEEWAY,
        "times 300 \"$(times 200 HHHHH)\\n$(times 200 H1H1H)\\n$(times 200 HHHHH)\\n\" | puzl minesweeper solve --mines 120000 --probabilities",
    ),
    (mines::SAT_STEPS, "lattice 300 300 | puzl minesweeper solve --mines 150000"),
    (mines::SIMULATION, "puzl minesweeper simulate --games 1e9"),
];

fn all() -> Vec<Limit> {
    [text::ALL, grid::ALL, business::ALL, mines::ALL].concat()
}

#[test]
fn these_tests_have_every_limit() {
    assert_eq!(all(), CASES.iter().map(|&(limit, _)| limit).collect::<Vec<_>>());
}

#[test]
fn the_limits_in_the_manual_are_the_real_ones() {
    let manual = std::fs::read_to_string(format!("{ROOT}/docs/input-output.md")).unwrap();
    let table = manual.lines().skip_while(|line| !line.starts_with("| Where | Limit |"));
    let rows: Vec<&str> = table.skip(2).take_while(|line| line.starts_with('|')).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let is_real = all().iter().any(|limit| row.contains(&format!("| {limit} |")));
        assert!(is_real, "there is no such limit: {row}");
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    for (limit, script) in CASES {
        sh(&format!("{TOOLS}{script}")).fails(&format!("limit of {limit}"));
    }
}

#[test]
fn the_first_rounds_of_a_large_game_count_as_work() {
    let script = "notes 20000 \"$(times 20 7,)\" 'old + 1' 2 | puzl monkey-business --part 1";
    sh(&format!("{TOOLS}{script}")).fails(&format!("limit of {}", business::GAME_WORK));
}

#[test]
fn levels_that_fit_a_word_count_as_little_work() {
    let script = "notes 2 7 'old * 3 + 3' 2 | puzl monkey-business --part 1 --rounds 2e7";
    sh(&format!("{TOOLS}{script}")).prints("1599999960000000");
}
