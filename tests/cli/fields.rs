//! Minefields as judges and other programs write them, and several fields in one run.

use serde_json::json;

use crate::shell::{Run, sh};

/// Annotates `text`, in which `/` ends a line.
fn annotate(text: &str, flags: &str) -> Run {
    sh(&format!("puzl minesweeper {flags} <<'END'\n{}\nEND", text.replace('/', "\n")))
}

fn generate(flags: &str) -> Run {
    sh(&format!("puzl minesweeper generate {flags}"))
}

#[test]
fn a_field_under_a_size_line_is_answered_bare() {
    sh("puzl minesweeper inputs/field-sized.txt").prints("#212#/12#21/01110").quietly();
    annotate("2/3/#../..#", "").prints("#21/12#").quietly();
    annotate("3 2/*../..*", "").prints("*21/12*").says("columns first");
    annotate("2/x */* */1/x", "").prints("x 1/1 1//x");
    annotate("  1 2/  ##", "").prints("##").quietly();
    annotate("3/1/0/1/0", "").prints("1/*/1");
    annotate("2 3/* */* *", "").prints("*4*/*4*");
    annotate("2 3/* * */* * *", "--legend 'mine=*'").prints("* * */* * *");
    annotate("1 1/\tx", "").prints("x");
    annotate("2,3,/x,,/,,x", "").prints("x 2 1/1 2 x");
    annotate("Input:/1 2/#./Output:/#1/Input:/1 1/.", "--format packed").prints("#1//0");
}

#[test]
fn uva_is_known_by_its_symbols_its_several_fields_or_its_end() {
    annotate("1 2/*.", "").prints("Field #1:/*1").says("--format packed");
    annotate("1 2/*.", "--format packed").prints("*1").quietly();
    annotate("1 2/#./0 0", "").prints("Field #1:/#1").quietly();
    annotate("1 2/#./1 1/#", "").prints("Field #1:/#1//Field #2:/#").says("cut short");
    annotate("0 0", "").prints("").quietly();
    annotate("0,0", "").prints("0 0");
}

#[test]
fn a_size_that_does_not_match_is_an_error() {
    annotate("3 4/#../..#", "").fails("row 3 of the 4");
    annotate("4 5/#../..#", "").fails("line 2, column 4").says("4 rows of 5 cells");
    annotate("1 3/#../..#", "").fails("no more than the 1 row that");
    for size in ["2 3 2", "2x3", "1/2 3"] {
        annotate(&format!("{size}/*../..*"), "").fails("the size of a field is `ROWS COLS`");
    }
    annotate("2/#./#", "").fails("ragged row of 1 cell,");
}

#[test]
fn plain_symbols_need_no_legend() {
    annotate("B--/--B", "").prints("B21/12B").says("--legend 'mine=B,empty=-'");
    annotate("EEME/emee", "").prints("12M1/1M21");
    annotate("💣 · ·/· · 💣", "").prints("💣 2 1/1 2 💣");
    annotate("100/001", "").prints("*21/12*").says("`1` is read as a mine");
    annotate("1 0/0 1", "").prints("* 2/2 *");
    annotate("2/10/01", "").prints("*2/2*");
    annotate("1/0", "").prints("*/1").says("fits as a size too");
}

#[test]
fn other_symbols_show_the_legend_that_settles_them() {
    annotate("~%~/~~~", "").fails("line 1, column 1").says("--legend 'mine=%,empty=~'");
    annotate("~%~/~~~", "--legend mine=%,empty=~").prints("1%1/111").quietly();
    annotate("*oo/ooo", "").fails("--legend 'mine=*,empty=o'");
    annotate("B#./...", "").fails("--legend");
    annotate("owwo/wwww", "--legend mine=o,empty=w").prints("o11o/1111");
    annotate("Oo/oo", "--legend mine=O,empty=o").prints("O1/11");
    annotate("@../..@", "--legend mine=@").prints("@21/12@");
    annotate("# #/   ", "--legend empty=space").prints("#2#/121");
    annotate("# #/   ", "--legend mine=#").prints("#2#/121").says("read as empty cells");
    annotate("x  /  x", "").prints("x/x").says("--legend 'mine=x,empty=space'");
    annotate("x x/x x", "").prints("x x/x x").quietly();
    annotate(",../..,", "--legend mine=comma").prints(",21/12,");
    annotate("*.", "--legend mine=x,empty=x").fails("two roles");
    annotate("*.", "--legend hidden=x").fails("`mine` and `empty`");
}

#[test]
fn json_is_answered_in_its_own_shape() {
    sh("puzl minesweeper inputs/field-cells.json")
        .prints(r#"[["1","M","2","1"],["2","2","2","M"],["M","1","1","1"]]"#);
    annotate(r#"["*..", "..*"]/["x *"]/[" * ", "   "]/[]"#, "")
        .prints(r#"["*21","12*"]/["x 1"]/["1*1","111"]/[]"#);
    annotate("[[0, 1], [false, true]]", "").prints(r#"[["2","*"],["2","*"]]"#);
    annotate("Input: board = [['E','M']], click = [0,0]", "").prints(r#"[["1","M"]]"#);
}

#[test]
fn bad_json_names_its_place_and_cause() {
    annotate(r#"["*..",/ ".."]"#, "").fails("line 2, column 5: found a ragged row of 2 cells");
    annotate("[[0,1],[0,1,1]]", "").fails("column 13: found a ragged row of 3 cells");
    annotate("[[0,[1]]]", "").fails("column 5: this is nested too deep");
    annotate(r#"[["E","EM"]]"#, "").fails("column 7: expected a cell");
    annotate(r#"[["o","M"]]"#, "").fails("column 3").says("--legend 'mine=M,empty=o'");
    annotate("[[0 1]]", "").fails("column 5: this is not valid JSON");
    annotate("[[0,1]", "").fails("the end of the input");
    annotate("*.", "--format json").fails("a JSON array");
}

#[test]
fn game_ids_are_annotated_as_packed_rows() {
    annotate("5x5n3:3,4,u1400080/2x1:u8", "").prints("111*1/*1111/11000/11000/*1000//*1");
    assert_eq!(annotate("2x1:1,0,u8", "--json").json()["start"], json!([1, 0]));
    annotate("2x1:u8/5x5:3,4,u140008", "").fails("line 2");
    sh("puzl minesweeper inputs/fields-tatham.txt | tr -cd '*' | wc -c | xargs").prints("20");
}

#[test]
fn a_count_of_fields_comes_from_consecutive_seeds() {
    let board = "--width 5 --height 4 --mines 2";
    for (flags, between) in [
        ("", "\n"),
        ("--no-guess", "\n"),
        ("--format json", ""),
        ("--format tatham --start 0,0", ""),
    ] {
        let one = |seed| generate(&format!("{board} {flags} --seed {seed}")).out;
        assert_eq!(
            generate(&format!("{board} {flags} --seed 5 --count 2")).out,
            [one(5), one(6)].join(between)
        );
    }
    generate("--width 2 --height 1 --mines 2 --count 2 --format uva").prints("1 2/**/1 2/**/0 0");
    generate("--count 2 --format garden").fails("read back apart");
    generate("--count 2 --height 1").fails("read back apart");
    generate("--count 0").fails("--count");
}

#[test]
fn a_generated_object_says_what_was_asked() {
    let flags = "--width 3 --height 3 --percent 100 --start 0,0 --seed 7 --json";
    let mut expected = json!({
        "answer": ["..*", "..*", "***"], "height": 3, "mines": 5, "seed": "7", "start": [0, 0], "width": 3,
    });
    assert_eq!(generate(&format!("{flags} --format json")).json(), expected);
    expected["answer"] = json!("3x3:0,0,u278");
    assert_eq!(generate(&format!("{flags} --format tatham")).json(), expected);
}

#[test]
fn several_files_can_be_named_and_bad_ones_passed() {
    let files = "echo 'x *' > a; echo 'x q' > b; echo '*.' > c; puzl minesweeper";
    sh(&format!("{files} -H a c")).prints("a:x 1/c:*1");
    sh(&format!("{files} --keep-going a b c")).ends(2, "x 1//*1").says("b: line 1");
    sh(&format!("{files} --keep-going a b -o d; ls")).prints("a/b/c/inputs");
}
