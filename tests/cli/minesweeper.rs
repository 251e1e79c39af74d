//! Annotating and generating fields in the four formats of rows.

use serde_json::json;

use crate::shell::{Run, sh};

fn annotate(text: &str) -> Run {
    sh(&format!("printf '{text}' | puzl minesweeper"))
}

/// Annotates over a MiB of one `row`, and then a `last` one, and prints the last two rows.
fn after_a_mib(row: &str, last: &str, flags: &str) -> Run {
    sh(&format!(
        "awk 'BEGIN {{ for (i = 0; i < 400000; i++) print \"{row}\"; print \"{last}\" }}' > f; puzl minesweeper {flags} f -o g && tail -2 g"
    ))
}

#[test]
fn each_format_is_answered_in_kind() {
    sh("puzl minesweeper inputs/field-example.txt | head -2")
        .prints("x 1 0 1 x 2 x x x x/1 1 0 2 2 4 3 5 5 x")
        .quietly();
    sh("puzl minesweeper inputs/field-garden.txt").prints("*212*1/12*222/ 1111*").quietly();
    sh("puzl minesweeper inputs/fields-uva.txt")
        .prints("Field #1:/*21/12*//Field #2:/1221/1**2/123*")
        .quietly();
    annotate("x**\\n***\\n").prints("x10/110");
    annotate("#..\\n..#\\n").prints("#21/12#");
    annotate("* . .\\n. . *\\n").prints("* 2 1/1 2 *");
    annotate("\"X\";\"*\";\\n\"*\";\"*\";\\n").prints("X 1/1 1");
    annotate("x\\t\\t\\n\\t\\t\\n\\t\\tx\\n").prints("x 1 0/1 2 1/0 1 x");
    annotate(",,\\n,x,\\n").prints("1 1 1/1 x 1");
}

#[test]
fn stars_and_blanks_are_told_apart_or_noted() {
    annotate("* * *\\n* * *\\n").prints("0 0 0/0 0 0").says("--format garden");
    annotate("* * *\\n* * *\\n  \\n").prints("0 0 0/0 0 0");
    annotate(" * * \\n").prints("1*2*1");
    annotate("* * * \\n* * * \\n").fails("--format spaced or --format garden");
    annotate("*\\n \\n \\n*\\n").prints("*/1/1/*");
    annotate("***\\n* *\\n***\\n").prints("***/*8*/***").quietly();
    sh("printf '* *\\n' | puzl minesweeper --format garden").prints("*2*").quietly();
    assert_eq!(annotate("  \\n\\n  ").out, "  \n\n  ");
}

#[test]
fn blank_lines_end_a_field_unless_they_follow_every_row() {
    annotate("x *\\n\\n* *\\n\\n\\n").prints("x 1/1 1").says("ignored");
    annotate("x *\\n* *\\n\\n* * x\\n").prints("x 1/1 1//0 1 x").says("ends a field");
    sh("echo 'x *' > f; puzl minesweeper f f").prints("x 1//x 1");
}

#[test]
fn a_fault_names_its_place_and_nothing_is_printed() {
    annotate("x * *\\n* x\\n").fails("line 2, column 4: found a ragged row of 2 cells, expected 3");
    annotate("x *\\n* *\\n\\nx q\\n").fails("line 4, column 3: found `q`");
    annotate("x q *\\n* * *\\n").fails("line 1");
    annotate("x,,*\\n*,,*\\n").fails("line 1, column 1");
    annotate("*.\\n.#\\n").fails("line 2");
    annotate("** \\n\\n***\\n").fails("line 3");
    annotate("3 3\\n*..\\n...\\n0 0\\n").fails("row 3 of the 3");
    annotate("1 2\\n*.\\n..\\n0 0\\n").fails("line 3");
    annotate("1 1\\n*\\n0 0\\n1 1\\n").fails("nothing after");
    annotate("99999999999 9999999\\n*.\\n").fails("ragged");
}

#[test]
fn a_late_row_fits_the_format_or_is_an_error() {
    after_a_mib("* *", "* x", "").prints("1 1/1 x");
    after_a_mib("x x", "x .", "").prints("x x/x 3");
    after_a_mib("...", "..#", "").prints("011/01#");
    after_a_mib("* *", "* .", "").fails("line 400001").says("--legend");
    after_a_mib("***", "**x", "").fails("--legend");
    after_a_mib("***", "**x", "--legend mine=x").prints("011/01x");
    after_a_mib("***", "**.", "--format packed").prints("***/**3");
    after_a_mib("***", "***", "--format packed").prints("***/***");
}

#[test]
fn a_row_may_be_longer_than_the_sample() {
    sh("puzl minesweeper generate --width 2e6 --height 2 --mines 7 --seed 1 | puzl minesweeper | tr -cd x").prints("xxxxxxx");
    sh("puzl minesweeper generate --width 3e5 --height 3 --seed 1 | sed G | puzl minesweeper | wc -l | xargs").prints("3");
}

#[test]
fn what_surrounds_a_field_never_becomes_part_of_it() {
    annotate("*  * # top\\n *   # low\\n").prints("*22*/2*21");
    annotate("~~~\\nx *\\n* *\\n~~~\\n~~~\\n* *\\n* *\\n~~~\\n").prints("x 1/1 1//0 0/0 0");
    annotate("Title,,\\n,,\\nx,*,*\\n*,*,x\\n").prints("x 2 1/1 2 x");
    annotate("....\\n#... <- start here\\n").fails("line 2");
    annotate("*   *\\t\\n * * \\n").fails("line 1");
}

#[test]
fn json_has_the_rows_and_the_totals() {
    let expected =
        json!({ "file": "f", "width": 3, "height": 2, "mines": 2, "answer": ["*21", "12*"] });
    assert_eq!(sh("printf '*..\\n..*\\n' > f; puzl minesweeper f --json").json(), expected);
    let generated = sh("puzl minesweeper generate --level expert --seed 1 --json").json();
    assert_eq!(
        (&generated["mines"], generated["answer"].as_array().unwrap().len()),
        (&json!(99), 16)
    );
}

#[test]
fn generated_fields_are_what_was_asked_for() {
    let generate = |flags: &str| sh(&format!("puzl minesweeper generate {flags}"));
    generate("--width 3 --height 2 --percent 100 --start 0,0 --format uva --seed 1")
        .prints("2 3/..*/..*/0 0");
    generate("--width 2 --height 1 --percent 0").prints("* *").says("--seed");
    generate("--level expert --mines 170 --no-guess --seed 1 | tr -cd x | wc -c | xargs")
        .prints("170")
        .says("start at 15,8");
    generate("--width 9 --height 2 --mines 3 --no-guess --start 0,0 --seed 1")
        .ends(1, "")
        .says("fewer mines");
    generate("--width 5 --height 5 --mines 17 --start 2,2").fails("at most 16");
    generate("--start 10,0").fails("outside");
    generate("--percent 101").fails("0 to 100");
}
