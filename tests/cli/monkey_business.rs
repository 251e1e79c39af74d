use serde_json::json;

use crate::shell::{Run, sh};

const EXAMPLE: &str = "inputs/notes-example.txt";

fn play(flags: &str) -> Run {
    sh(&format!("puzl monkey-business {flags} {EXAMPLE}"))
}

/// Plays the example after an `edit` by sed.
fn edited(edit: &str) -> Run {
    sh(&format!("sed '{edit}' {EXAMPLE} | puzl monkey-business"))
}

#[test]
fn the_example_has_its_published_answers() {
    play("").prints("10605/2713310158").quietly();
    play("--part 1").prints("10605");
    play("--rounds 1 --counts")
        .prints("Monkey 0: 2/Monkey 1: 4/Monkey 2: 3/Monkey 3: 6/24")
        .says("relief 1");
    let expected = json!({
        "file": EXAMPLE, "rounds": "20", "relief": "3", "answer": "10605",
        "monkeys": ["0", "1", "2", "3"], "inspections": ["101", "95", "7", "105"],
    });
    assert_eq!(play("--part 1 --json").json(), expected);
}

#[test]
fn any_number_of_rounds_is_exact() {
    play("--rounds 0").prints("0");
    play("--rounds 1e18").prints("27142382301525469239120133117882425530");
    play("--rounds 200 --relief 2").prints("1055736");
    // Reducing modulo the divisors, as in part 2, would give 24480.
    play("--part 1 --rounds 30").prints("24633");
}

#[test]
fn levels_that_stay_small_under_relief_have_a_cycle_too() {
    let notes = "for m in 0 1; do printf 'Monkey %d:\\nStarting items: 5\\nOperation: new = old + 7\\nTest: divisible by 2\\n\
                 If true: throw to monkey %d\\nIf false: throw to monkey %d\\n' $m $((1-m)) $((1-m)); done";
    sh(&format!("{notes} | puzl monkey-business --part 1 --rounds 1e30 --counts | head -2"))
        .prints(
            "Monkey 0: 1999999999999999999999999999999/Monkey 1: 2000000000000000000000000000000",
        );
}

#[test]
fn notes_are_taken_as_they_are_written() {
    edited("s/old \\* 19/19*old/; s/old + 6/(2*old + 2^2*3) \\/ 2/").prints("10605/2713310158");
    edited("s/onkey \\([0-9]\\)/onkey 1\\1e30/").prints("10605/2713310158");
    edited("2s/79, 98/79,100/").prints("10914/2713414338");
    edited("2s/79, 98/79 98/").prints("10605/2713310158");
    sh(&format!("(tail -13 {EXAMPLE}; head -14 {EXAMPLE}) | puzl monkey-business"))
        .prints("10605/2713310158");
}

#[test]
fn each_fault_names_its_line() {
    edited("4s/23/abc/").fails("line 4, column 22: found `abc`, expected a number");
    edited("4s/23/0/").fails("line 4").says("positive");
    edited("5s/monkey 2/monkey 0/").fails("line 5").says("itself");
    edited("5s/monkey 2/monkey 9/").fails("line 5").says("missing");
    edited("8s/1/0/").fails("line 8").says("repeated from line 1");
    edited("8d").fails("line 8").says("a second `Starting items:`");
    edited("3d").fails("line 1").says("`Operation:`");
    edited("25,$d").fails("line 22").says("`Test:`");
    edited("3s/19/19 % 2/").fails("line 3");
    edited("3s/\\* 19/\\/ old/").fails("a positive constant");
    edited("2s/, /,,/").fails("line 2");
    edited("d").fails("Monkey 0:");
    play("--relief 0").fails("relief");
    play("--rounds -1").fails("rounds");
}

#[test]
fn a_trace_has_true_levels_until_they_are_too_long() {
    let first = "Round 1/Monkey 0: 20, 23, 27, 26/Monkey 1: 2080, 25, 167, 207, 401, 1046/Monkey 2:/Monkey 3:/20";
    play("--part 1 --rounds 1 --trace").prints(first).quietly();
    let long = play("--part 2 --rounds 1000 --trace").says("shown reduced modulo 96577");
    assert!(long.out.lines().all(|line| line.len() < 11_000) && long.out.ends_with("\n27019168\n"));
}

#[test]
fn the_rounds_that_a_refusal_offers_are_possible() {
    // Many items make each one's share of the work small, and so this test quick.
    let notes = format!(
        "sed \"s/old [+*] [0-9]*$/old * old/; 2s/79/$(seq -s, 3 400)/\" {EXAMPLE} | puzl monkey-business --part 1"
    );
    let refusal = sh(&format!("{notes} --rounds 1e18")).fails("limit").err;
    let rounds = refusal.split("--rounds ").nth(1).unwrap().split(' ').next().unwrap();
    let run = sh(&format!("{notes} --rounds {rounds}"));
    assert!(run.status == Some(0) && rounds.parse::<u32>().unwrap() > 100, "{rounds}: {}", run.err);
}
