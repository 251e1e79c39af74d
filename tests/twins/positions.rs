//! Positions as people and programs write them, each with the reading that is right.

use std::io::{self, Read};

use puzl::minesweeper::{Legend, Position, Positions};
use puzl::{Error, Remedy, Silent};

const FORM: &str = "hidden=SYMBOL,flag=SYMBOL,zero=SYMBOL";

fn legend(text: &str) -> Legend {
    if text.is_empty() { Legend::default() } else { text.parse().unwrap() }
}

/// In this and in every text here, `/` ends a line.
fn shown(position: &Position) -> String {
    position.to_string().trim_end().replace('\n', "/")
}

fn last(text: &str, given: &str) -> Result<(String, u64), Error> {
    let text = text.replace('/', "\n");
    let (position, passed_over) =
        Positions::new(text.as_bytes(), legend(given), &Silent).into_last()?;
    Ok((shown(&position), passed_over))
}

#[track_caller]
fn reads(text: &str, given: &str, expected: &str) {
    assert_eq!(
        last(text, given).unwrap_or_else(|error| panic!("{text}: {error}")).0,
        expected,
        "{text}"
    );
}

/// Asserts an error with these words, and the legends that it offers.
#[track_caller]
fn fails(text: &str, words: &str, legends: &[&str]) {
    let Err(Error::Parse(error)) = last(text, "") else { panic!("{text}: {:?}", last(text, "")) };
    assert!(error.to_string().contains(words), "{text}: {error}");
    let remedies: Vec<Remedy> =
        legends.iter().map(|&legend| Remedy::Legend(legend.into())).collect();
    assert_eq!(error.remedies(), remedies, "{text}");
}

fn each(text: &str) -> Vec<String> {
    let text = text.replace('/', "\n");
    let positions = Positions::new(text.as_bytes(), Legend::default(), &Silent);
    positions.map(|outcome| outcome.map_or("error".into(), |position| shown(&position))).collect()
}

#[test]
fn a_blank_is_a_zero_where_nothing_else_fits() {
    for text in [".2 2../.2 2../11 111", ".,2,,2,.,./.,2,,2,.,./1,1,,1,1,1"] {
        reads(text, "", "H202HH/H202HH/110111");
        reads(&format!("6x3x4/{text}"), "", "6x3x4/H202HH/H202HH/110111");
    }
    reads("\t1\tH/\t1\tF", "", "01H/01F");
    reads("2 3/ 1./ 1.", "", "01H/01H");
    reads("3x3x1/   /111/...", "", "3x3x1/000/111/HHH");
    reads("1./11/  /11/1.", "zero=space", "1H/11/00/11/1H");
}

#[test]
fn a_blank_that_may_or_may_not_be_a_zero_is_ambiguous() {
    let wide_gaps = ". 2   2 . ./. 2   2 . ./1 1   1 1 1";
    fails(wide_gaps, "5x3 with `hidden=.`, or 6x3", &["hidden=.,zero=0", "hidden=.,zero=space"]);
    reads(wide_gaps, "hidden=.,zero=0", "H22HH/H22HH/11111");
    reads(wide_gaps, "hidden=.,zero=space", "H202HH/H202HH/110111");
    fails("   /111/...", "ambiguous", &["hidden=.,zero=0", "zero=space,hidden=."]);
}

#[test]
fn even_blanks_are_spacing() {
    reads("  1.../  2...", "", "1HHH/2HHH");
    reads("1  ?  ?/1 ? ? ", "", "1HH/1HH");
    reads("1,H,/1,H,", "", "1H/1H");
    reads(" 3 4/ 1../ 1../ 1../ 1..", "", "1HH/1HH/1HH/1HH");
    fails("1HH1HH1/1HH HH1/1HHHHH1", "line 2, column 4", &[FORM]);
}

#[test]
fn a_legend_that_names_space_keeps_the_ends_of_rows_and_fills_them() {
    reads(" 1./ 1.", "zero=space", "01H/01H");
    reads(".1/.21/..1", "zero=space", "H10/H21/HH1");
    reads("    .2 2./    .2 2.", "zero=space", "H202H/H202H");
    reads("3x3x1//111/...", "zero=space", "3x3x1/000/111/HHH");
    assert!(last("1../1.", "zero=space").is_err());
}

#[test]
fn a_size_line_is_told_from_a_row_of_clues() {
    for rows in ["01./01./01.", "0 1 ./0 1 ./0 1 ."] {
        reads(&format!("3 3 1/{rows}"), "", "3x3x1/01H/01H/01H");
    }
    reads("1 2 1/? ? ?", "", "121/HHH");
    reads("2 2/H H/H H/H H", "", "22/HH/HH/HH");
    reads("111/121/???", "", "111/121/HHH");
    reads("1x1x1/11111", "", "1H1H1/11111");
    for size in ["2 4", "2/4", "2,4,,", "4 2", "4/2"] {
        reads(&format!("{size}/1.../1..."), "", "1HHH/1HHH");
    }
    reads("2x4x1/1.../1...", "", "4x2x1/1HHH/1HHH");
    reads("199/199", "hidden=9", "1HH/1HH");
    fails("2 2/H H/H H", "take it out; if it is a row, put the size line `3 2`", &[]);
    fails("2 1/2  ", "if it is a row, put the size line `2,3`", &[]);
    fails("1 3 1/H H H", "write it as `3x1x1`", &[]);
}

#[test]
fn a_size_that_does_not_match_is_an_error() {
    fails("3x2x1/H1H", "row 2 of the 2", &[]);
    fails("3x1x1", "row 1 of the 1", &[]);
    fails("3x1x1/H1H/HHH", "line 3", &[]);
    fails("3x1x1/H1", "ragged row of 2 cells, expected 3", &[]);
    fails("2x2x1/HH/H", "ragged row of 1 cell,", &[]);
    fails("3 3 1/01./01.", "row 3 of the 3", &[]);
    fails("- - -/1 3/0 2 -", "line 2", &[]);
    fails(",,/1,3/,2,", "line 2", &[]);
}

#[test]
fn the_files_of_other_programs_are_read() {
    // JSMinesweeper writes `?` for a hidden mine; David Hill's Java programs write `m`, and `M` for
    // a flag.
    reads("4x1x2/1?HF", "", "4x1x2/1HHF");
    reads("4x1x2/1Mhm/Game created by some program vsn 1.4/Seed = 7 (Java)", "", "4x1x2/1FHH");
    for text in [
        "-1*?/-12?",
        "0 1 x ?/0 1 2 ?",
        ".1*x/.12x",
        "01!X/012X",
        "_1P#/_12#",
        "_1M#/_12#",
        "· 1 F ■/· 1 2 ■",
        "0️⃣1️⃣🚩⬜/0️⃣1️⃣2️⃣⬜",
        "01F?/012.",
    ] {
        reads(text, "", "01FH/012H");
    }
}

#[test]
fn rulers_count_from_0_or_1() {
    reads("  0 1 2/0   1 H/1   1 H", "", "01H/01H");
    reads("  1 2 3/1 H H H/2 H 2 1/3 H 1", "zero=space", "HHH/H21/H10");
    reads("\"\",\"0\",\"1\"/\"0\",\"H\",\"H\"/\"1\",1,1", "", "HH/11");
    for text in [
        "  0 1 2/0 - - -/1 1 1 -",
        "  1 2 3/1 - - -/2 1 1 -",
        " 012/0---/111-",
        ",0,1,2/0,?,?,?/1,1,1,?",
    ] {
        reads(text, "", "HHH/11H");
    }
    fails("  0 1 2/0 - - -/2 1 1 -", "line 3", &[]);
}

#[test]
fn a_pencil_puzzle_has_no_symbol_for_a_hidden_cell() {
    reads(",,/1,1,", "", "HHH/11H");
    reads(",,/,1,/,,", "", "HHH/H1H/HHH");
    reads("1,2,/,,", "", "12H/HHH");
    reads("\t0\t/\t\t1", "", "H0H/HH1");
    reads("[[null,null,null],[1,1,null]]", "", "HHH/11H");
    fails(",,/,1q,/2,,", "line 2", &[FORM]);
}

#[test]
fn frames_and_rulers_of_letters_are_no_cells() {
    for text in [
        "+---+---+---+/| ? | ? | ? |/+---+---+---+/| 1 | 1 | ? |/+---+---+---+",
        "┌───────┐/│ - - - │/│ 1 1 - │/└───────┘",
        "+---+/|---|/|11-|/+---+",
        " |123|/-|---|/1|...|/2|11.|/-|---|",
        "|   | A | B | C |/|---|---|---|---|/| 1 | ? | ? | ? |/| 2 | 1 | 1 | ? |",
        "  A B C/1 - - -/2 1 1 -",
        "   1 2 3/A  - - -/B  1 1 -",
        "A - - -/B 1 1 -",
        "a b c/- - -/1 1 -",
        ",A,B,C/1,,,/2,1,1,",
    ] {
        reads(text, "", "HHH/11H");
    }
    for damaged in
        ["  A Bq C/1 - - -/2 1 1 -", "  A B C why?/1 - - -/2 1 1 -", "+---+/|--+|/|11-|/+---+"]
    {
        assert!(last(damaged, "").is_err(), "{damaged}");
    }
}

#[test]
fn arrays_and_objects_hold_positions() {
    reads(r#"["???", "11?"]"#, "", "HHH/11H");
    reads("[[10,10,10],/ [1,1,10]]", "hidden=10", "HHH/11H");
    reads(r#"{"answer":["HHH","11H"],"mines":1,"state":"playing","width":3}"#, "", "3x2x1/HHH/11H");
    let solved =
        r#"{"answer":"open 2,0  # 0% risk","mines":[],"position":["HHH","11H"],"total":1}"#;
    reads(solved, "", "3x2x1/HHH/11H");
    let dealt = r#"{"answer":["* * x"],"mines":1,"seed":"1","start":[0,0],"width":3}"#;
    reads(dealt, "", "3x1x1/01H");
    assert_eq!(each(r#"["1?"]/["1/["?1"]"#), ["1H", "error", "H1"]);
}

#[test]
fn what_stands_around_a_position_is_passed_over() {
    reads("10 mines/HHH/11H", "", "HHH/11H");
    reads("4x1x1/1HHH/---", "", "4x1x1/1HHH");
    reads("~~~/###/11#/~~~", "", "HHH/11H");
    reads("3x2x1/HHH/11H/guess/logic", "", "3x2x1/HHH/11H");
    reads("1 33.333%/33.333% 33.333%/open 1,0  # 33.3% risk", "", "1H/HH");
}

#[test]
fn unknown_symbols_are_listed_and_given_no_role() {
    fails("1a~/11b", "the symbols `1` `a` `~` `b`", &[FORM]);
    fails("0,1,-1/0,1,-1", "found `-1`", &[FORM]);
    fails("1x../11..", "no legend fits", &[FORM]);
    fails("????/1221/....", "ambiguous", &["hidden=?,hidden=.,zero=0", "hidden=?,zero=."]);
    reads("1a~/11b", "hidden=~,hidden=b,flag=a", "1FH/11H");
    reads("1,11,11/1,11,11", "hidden=11", "1HH/1HH");
    assert!(last("1oH", "hidden=o").is_err() && last("1oo", "mine=o").is_err());
}

#[test]
fn a_row_is_no_title_comment_or_fence() {
    reads("~~~/121", "hidden=~", "HHH/121");
    reads("~~~/~1~/~~~", "", "HHH/H1H/HHH");
    reads("3x2x1/~~~/11~", "", "3x2x1/HHH/11H");
    reads("~~~/1HH/~~~", "", "1HH");
    reads("~~~/3x1x1/1HH/~~~", "", "3x1x1/1HH");
    assert_eq!(each("~~~/1HH/~~~/~~~/HH1/~~~"), ["1HH", "HH1"]);
    fails("###/#1>/##1", "line 2", &[FORM]);
    reads("#Po/121", "hidden=#,flag=P,zero=o", "HF0/121");
    reads("1,;", "hidden=comma,flag=;", "1HF");
    reads("#FF/#32/###", "", "HFF/H32/HHH");
    reads("#/# saved/#/3x1x1/1HH/#", "", "3x1x1/1HH");
    assert!(last("  -1\t1/  -1\t2", "").is_err(), "a tab is no blank zero");
    fails("HqHz/1221", "may be a damaged row", &[]);
}

#[test]
fn answers_and_transcripts_are_read_again() {
    reads("SMS/111/open 0,0  # 0% risk", "", "HFH/111");
    let transcript = "HHH/open 1,0/3x1x1/1HH/1MS/open 2,0  # 0% risk/3x1x1/1H1/lost/1/2/50.00% (9.45% to 90.55%)";
    assert_eq!(last(transcript, "").unwrap(), ("3x1x1/1H1".into(), 0));
    assert_eq!(last("2x1x1/1H/2x1x1/H1", "").unwrap(), ("2x1x1/H1".into(), 1));
    reads("H1//HH//11", "", "H1/HH/11");
    fails("3x2x1/1HH/1HH/HHH/open 1,0", "line 4", &[]);
    fails("H1/HH//H2/HH", "line 4", &[]);
    fails("H,H/1,1/,/H,H/1,1", "line 3", &[FORM]);
}

#[test]
fn every_position_is_handed_over_in_turn() {
    assert_eq!(each("2x1x1/1H/1 2 1/H1/2x1:0,0,u4"), ["2x1x1/1H", "2x1x1/H1", "2x1x1/1H"]);
    assert_eq!(each("H1/HH//H2/HH/open 0,0/1H//H1"), ["H1/HH", "H2/HH", "1H", "H1"]);
    assert_eq!(each("2 3 1/01./01./2 3 1/.10/.10"), ["3x2x1/01H/01H", "3x2x1/H10/H10"]);
    assert_eq!(each("Input: 1H/Output: 1M/Input:/H1"), ["1H", "H1"]);
    assert_eq!(each(""), ["error"]);
    assert_eq!(each("1 2 1/H H H/H H H//1,1/F,H/1,1/,"), ["121/HHH/HHH", "11/FH/11/00"]);
    assert_eq!(each("3x5x2/H H H/1 1 1/     /1 1 1/H H H"), ["3x5x2/HHH/111/000/111/HHH"]);
    assert_eq!(each("3x1x1/1HH/10 mines left/H = hidden/2x1x1/H1"), ["3x1x1/1HH", "2x1x1/H1"]);
}

#[test]
fn reading_goes_on_after_a_position_that_cannot_be_read() {
    assert_eq!(each("2x2x1/19/HH/2x1x1/1H"), ["error", "2x1x1/1H"]);
    assert_eq!(each("2x2x1/1H/2x1x1/1H"), ["error", "2x1x1/1H"]);
    assert_eq!(each("1H/HHH/HH//H1"), ["error", "H1"]);
    assert_eq!(each("2x1x1/1\u{FFFD}/2x1x1/1H"), ["error", "2x1x1/1H"]);
}

#[test]
fn a_position_is_handed_over_without_waiting_for_more() {
    struct Waiting;

    impl Read for Waiting {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("a co-process would wait here for good")
        }
    }

    let next = |text: &str| {
        let text = text.replace('/', "\n");
        Positions::new(text.as_bytes().chain(Waiting), Legend::default(), &Silent).next().unwrap()
    };
    for text in [
        "2x2x1/1H/HH/",
        "2 4 1/1.../..../",
        "2/4/1.../..../",
        "3 3 1/0 1 ./0 1 ./0 1 ./",
        "3x3x1/   / 11/ 1./",
        "3x3x1/.1 /11 /   /",
        "1H/HH//",
        "1HH//",
        "3x2x1/---/11-/",
        "1 H//",
        "2x1:0,0,u4/",
    ] {
        assert!(next(text).is_ok(), "{text}");
    }
    for text in ["4x1x1/1H9H/", "5x1x1/1H9HH/", "4x1x1/1HHHH/", "3x2x1/1HH//"] {
        assert!(next(text).is_err(), "{text}");
    }
}
