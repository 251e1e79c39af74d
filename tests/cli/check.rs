use serde_json::json;

use crate::shell::{Run, Shell, sh};

fn check(arguments: &str) -> Run {
    sh(&format!("puzl check --seed 1 {arguments}"))
}

#[test]
fn a_correct_program_passes_however_it_takes_its_input() {
    check("count-no-one --runs 3 puzl count-no-one --base 10").prints("passed");
    check(r#"count-no-one --runs 3 -- sh -c 'printf "\033[1;32m%s\033[0m" $(puzl count-no-one)'"#)
        .prints("passed");
    for input in ["", "{}", "{n}", "/dev/stdin"] {
        check(&format!("count-no-one --runs 20 -- puzl count-no-one {input}"))
            .prints("passed")
            .quietly();
    }
    for format in ["spaced", "packed", "garden", "uva"] {
        check(&format!(
            "minesweeper --runs 20 --format {format} -- puzl minesweeper --format {format}"
        ))
        .prints("passed");
    }
    check("monkey-business --runs 5 -- puzl monkey-business").prints("passed");
    let object = check("monkey-grid --max 5 --json -- puzl monkey-grid -").json();
    assert_eq!(object, json!({ "answer": "passed", "runs": 6, "seed": "1" }));
}

#[test]
fn standard_output_is_the_smallest_failing_input_alone() {
    let wrong = "count-no-one -- puzl count-no-one --without 17";
    check(wrong).ends(1, "7").says("Expected:\n  | 6\nGot:\n  | 5\n    ^ the first difference");
    let object = check(&format!("--json {wrong}")).json();
    let values = ["failure", "input", "expected", "got"].map(|key| object[key].as_str().unwrap());
    assert_eq!(values, ["wrong", "7\n", "6\n", "5\n"]);
}

#[test]
fn a_mistake_of_day_11_is_named() {
    let run = check("monkey-business --part 1 --json -- puzl monkey-business --part 1 --relief 1");
    assert!(
        run.says("no-relief").json()["mistakes"].as_array().unwrap().contains(&json!("no-relief"))
    );
}

#[test]
fn a_program_that_gives_no_answer_is_told_why() {
    check("count-no-one -- true").ends(1, "1").says("printed nothing").says("never read its input");
    check("count-no-one -- echo 0.0").ends(1, "1").says("no number").says("| 0.0");
    check("count-no-one -- sh -c 'echo oh >&2; exit 3'")
        .ends(1, "1")
        .says("status: 3")
        .says("| oh");
    check("monkey-business -- puzl monkey-business --part 1")
        .says("too few numbers")
        .says("--part");
    assert!(!check("count-no-one -- cat /dev/stdin").ends(1, "1").err.contains("never read"));
}

#[test]
fn what_a_program_prints_is_quoted_as_text_and_cut_to_a_screen() {
    let run =
        check(r#"minesweeper -- sh -c 'seq 999; printf "\033[2J%9999s\n" x | tee /dev/stderr'"#);
    let run = run.ends(1, "*").says("\\u{1b}[2J");
    assert!(!run.err.contains('\x1b') && run.err.len() < 1000, "{}", run.err);
    check("count-no-one --max 1 -- yes").ends(1, "1").says("cut off");
}

/// A FIFO is closed only when every process that holds it has ended, so `cat` waits for them all.
#[test]
fn nothing_of_the_program_is_left_running() {
    let escape = if cfg!(target_os = "linux") { "setsid" } else { "" };
    let start = format!("exec 3> held; sleep 600 & {escape} sleep 600 &");
    for (program, meanwhile, status) in [
        ("--timeout 2 -- sh -c '{} wait'", "", "1"),
        ("-- sh -c '{} echo 0'", "", "0"),
        ("-- sh -c '{} wait'", "kill -TERM $!;", "143"),
    ] {
        let program = program.replace("{}", &start);
        let run = sh(&format!(
            "mkfifo held; puzl check count-no-one --max 1 {program} > /dev/null &
             exec 4< held; {meanwhile} wait $!; echo $?; cat <&4"
        ))
        .prints(status);
        assert!(!run.err.contains("panicked"), "{}", run.err);
    }
}

#[test]
fn a_test_set_overwrites_no_file() {
    let shell = Shell::new();
    shell.run("puzl check count-no-one --runs 2 --write set; cat set/*").prints("2/15/8/25/13");
    shell.run("rm set/001.* set/002.in; puzl check monkey-grid --write set").fails("002.out");
    shell.run("ls set; cat set/*").prints("002.out/13");
}

#[test]
fn the_help_shows_the_placeholder_for_n() {
    assert!(check("--help").out.contains("seq {n} |"));
}

#[test]
fn what_cannot_be_checked_is_an_error() {
    check("count-no-one -- ./missing").fails("cannot run ./missing");
    check("count-no-one").fails("PROGRAM");
    check("count-no-one --max 0 -- true").fails("--max");
    check("count-no-one --max 2e1000 -- true").fails("expected 1 to");
    check("monkey-business --max 7 -- true").fails("8 to");
    check("count-no-one --timeout 0 -- true").fails("seconds");
    check("count-no-one --part 1 -- true").fails("only for monkey-business");
    check("minesweeper -- echo {n}").fails("no {n}");
}
