//! Several inputs in one run: `--with-filename` and `--keep-going`.

use serde_json::{Value, json};

use crate::shell::sh;
use crate::terminal::Terminal;

/// Each reader, with a command that prints a good input, and its answer.
const READERS: [(&str, &str, &[&str]); 5] = [
    ("monkey-grid", "echo 0 1", &["1", "5"]),
    ("count-no-one", "echo 15 25", &["8", "13"]),
    ("monkey-business", "cat inputs/notes-example.txt", &["10605", "2713310158"]),
    ("minesweeper", "printf '*.\\n..\\n'", &["*1", "11"]),
    ("minesweeper solve", "printf '3x1x1\\n1HH\\n'", &["1MS", "open 2,0  # 0% risk"]),
];

#[test]
fn each_line_names_its_file_and_bad_files_are_passed_over() {
    for (command, good, answer) in READERS {
        let named = |file| answer.iter().map(move |line| format!("{file}:{line}"));
        let expected: Vec<_> = named("a").chain(named("(standard input)")).collect();
        sh(&format!(
            "{good} > a; echo '1x q' > bad; puzl {command} -H --keep-going a bad missing - < a"
        ))
        .ends(2, &expected.join("/"))
        .says("error: bad: line 1")
        .says("error: missing");
    }
}

#[test]
fn a_bad_input_gets_an_object_too() {
    for (command, ..) in READERS {
        let object = sh(&format!("puzl {command} --json -H --keep-going missing")).json();
        assert_eq!(
            (object.get("answer"), &object["file"]),
            (Some(&Value::Null), &json!("missing"))
        );
        assert!(object["error"].as_str().unwrap().contains("missing"), "{object}");
        assert_eq!(object.get("best").is_some(), command.ends_with("solve"), "{object}");
    }
}

#[test]
fn the_object_of_a_bad_number_has_its_text() {
    for command in ["echo 1.50 | puzl count-no-one", "puzl monkey-grid 1.50"] {
        assert_eq!(sh(&format!("{command} --json --keep-going")).json()["n"], "1.50");
    }
}

#[test]
fn a_bad_number_does_not_end_its_file() {
    sh("printf '15\\n2O 25\\n1. 15\\n100\\n' | puzl count-no-one --keep-going - 1.5 2")
        .ends(2, "8/13/80/1")
        .says("line 2, column 1")
        .says("line 3, column 1")
        .says("argument `1.5`");
    sh("printf '0\\n999999999\\n1\\n' | puzl monkey-grid --keep-going -")
        .ends(2, "1/5")
        .says("line 2");
}

#[test]
fn a_refusal_names_its_argument_among_several() {
    sh("puzl monkey-grid --keep-going 0 -3 30000 1")
        .ends(2, "1/5")
        .says("argument `-3`: found a negative N")
        .says("argument `30000`: past the limit")
        .says("hint: --steps");
}

#[test]
fn the_count_of_a_picture_names_its_file_and_the_picture_stays_whole() {
    sh("echo 1 > n; puzl monkey-grid -H n --image a.png; puzl monkey-grid -H n --image - | cmp - a.png")
        .prints("n:5");
}

#[test]
fn a_failure_to_write_stops_the_run() {
    sh("yes 1000 | puzl count-no-one --keep-going | head -1; echo ${PIPESTATUS[1]}")
        .prints("728/0")
        .quietly();
}

#[test]
fn a_file_is_not_replaced_by_part_of_a_batch() {
    sh("echo 'x *' > a; puzl minesweeper --keep-going a missing -o a; echo $?; cat a")
        .prints("2/x *");
}

#[test]
fn a_name_stays_text() {
    sh("echo 15 > $'a\\e\\nb'; puzl count-no-one -H a*").prints("a\\u{1b}\\nb:8");
}

#[test]
fn a_terminal_names_several_files_by_itself() {
    Terminal::run("echo 15 > a; echo 25 > b; puzl count-no-one a b; puzl count-no-one a")
        .shows("a:up to 15: 8\nb:up to 25: 13\nup to 15: 8")
        .ends(0);
}
