use serde_json::json;

use crate::shell::{Run, sh};

fn simulate(flags: &str) -> Run {
    sh(&format!("puzl minesweeper simulate {flags}"))
}

#[test]
fn a_perfect_score_has_an_interval_that_ends_at_exactly_1() {
    let flags = "--games 4 --width 2 --height 2 --mines 3 --seed 1";
    simulate(flags).prints("4/4/100.00% (51.01% to 100.00%)");
    assert_eq!(simulate(&format!("{flags} --json")).json()["interval"][1], 1.0);
}

#[test]
fn json_says_the_seed_and_the_start() {
    for (flags, start) in [
        ("", [0, 0]),
        ("--first-click open", [3, 3]),
        ("--first-click open --level beginner", [2, 2]),
    ] {
        let score =
            simulate(&format!("--games 1 --seed 18446744073709551615 --json {flags}")).json();
        assert_eq!(
            (&score["seed"], &score["start"]),
            (&json!("18446744073709551615"), &json!(start))
        );
    }
}

#[test]
fn a_drawn_seed_repeats_the_score() {
    let flags = "--games 40 --width 6 --height 6 --mines 9 --json";
    let score = simulate(flags).json();
    let seed = score["seed"].as_str().unwrap();
    assert_eq!(simulate(&format!("{flags} --seed {seed}")).json(), score);
}

#[test]
fn a_board_that_cannot_be_dealt_is_an_error() {
    simulate("--width 3 --height 3 --mines 9 --seed 1").fails("holds at most 8");
    simulate("--width 3000 --height 3000 --games 1 --seed 1").fails("cells in a game");
}
