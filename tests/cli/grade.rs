use serde_json::json;

use crate::shell::{Run, sh};

fn grade(text: &str, flags: &str) -> Run {
    sh(&format!("printf '{text}' | puzl minesweeper grade {flags}"))
}

#[test]
fn a_field_that_needs_a_guess_shows_where_logic_is_stuck() {
    grade("...\\n...\\n..*\\n", "--start 0,0").prints("logic").quietly();
    grade("..\\n..\\n*.\\n", "--start 0,0").ends(1, "2x3x1/00/11/HH/guess");
}

#[test]
fn the_mine_total_counts_as_logic() {
    // Nothing but the total tells that the cells behind the mine are safe.
    grade(".*..\\n", "--start 0,0").prints("logic");
}

#[test]
fn the_start_is_the_flag_or_a_game_ids_first_click_or_the_centre() {
    let start = |text, flags| grade(text, &format!("--json {flags}")).json()["start"].clone();
    assert_eq!(start("3x3:0,1,u008\\n", "--start 1,0"), json!([1, 0]));
    assert_eq!(start("3x3:0,1,u008\\n", ""), json!([0, 1]));
    assert_eq!(start("....*\\n", ""), json!([2, 0]));
}

#[test]
fn a_start_on_a_mine_or_outside_is_an_error_that_names_the_field() {
    let two = "..*\\n...\\n\\n*..\\n...\\n\\n...\\n...\\n..*\\n";
    grade(two, "--start 0,0 --keep-going | tail -1")
        .ends(2, "logic")
        .says("field 2: the start 0,0 is a mine");
    grade("*..\\n...\\n", "--start 3,0").fails("outside the 3x2 field");
}

#[test]
fn json_has_the_stuck_position_and_the_3bv() {
    let run = grade("..\\n..\\n*.\\n", "--start 0,0 --json");
    let expected = r#"{"3bv":2,"answer":"guess","position":["00","11","HH"],"start":[0,0]}"#;
    assert_eq!((run.status, run.out.trim_end()), (Some(1), expected));
    assert_eq!(grade("..*\\n", "--start 0,0 --json").json()["position"], json!(null));
}

#[test]
fn every_no_guess_field_is_cleared_by_logic() {
    sh("puzl minesweeper generate --level expert --no-guess --count 20 --seed 1 --format tatham |
        puzl minesweeper grade | uniq -c | xargs")
    .prints("20 logic");
}

#[test]
fn an_empty_input_is_not_called_logic() {
    grade("", "").fails("no field");
}
