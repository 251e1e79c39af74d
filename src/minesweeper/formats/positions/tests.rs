//! Positions as people and programs write them, each with the reading that is right.

use std::io::{self, Read};

use super::Positions;
use crate::error::{Error, Remedy};
use crate::minesweeper::board::Position;
use crate::minesweeper::formats::Legend;
use crate::monitor::{Notebook, Silent};

fn legend(text: &str) -> Legend {
    if text.is_empty() { Legend::NONE } else { text.parse().unwrap() }
}

/// The last position of `text` and the notes on it. In both texts, `/` ends a line.
fn last(text: &str, given: &str) -> Result<(String, String), Error> {
    let notebook = Notebook::default();
    let text = text.replace('/', "\n");
    let (position, _) = Positions::new(text.as_bytes(), legend(given), &notebook).into_last()?;
    Ok((position.to_string().trim_end().replace('\n', "/"), notebook.notes().join("\n")))
}

/// Asserts the reading of `text`, and that its notes have these words, or that there are none.
#[track_caller]
fn reads(text: &str, given: &str, expected: &str, note: &str) {
    let (position, notes) = last(text, given).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_eq!(position, expected, "{text}");
    assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{text}: {notes}");
}

/// Asserts an error with these words, and the legend that it suggests, if any.
#[track_caller]
fn fails(text: &str, given: &str, words: &str, suggestion: &str) {
    let Err(Error::Parse(error)) = last(text, given) else {
        panic!("{text}: {:?}", last(text, given))
    };
    assert!(error.to_string().contains(words), "{text}: {error}");
    let remedy = (!suggestion.is_empty()).then(|| Remedy::Legend(suggestion.to_owned()));
    assert_eq!(error.remedy(), remedy.as_ref(), "{text}");
}

fn each(text: &str) -> Vec<String> {
    let text = text.replace('/', "\n");
    let shown = |outcome: Result<Position, Error>| match outcome {
        Ok(position) => position.to_string().trim_end().replace('\n', "/"),
        Err(_) => "error".to_owned(),
    };
    Positions::new(text.as_bytes(), Legend::NONE, &Silent).map(shown).collect()
}

#[test]
fn a_blank_that_may_be_an_open_zero_is_never_dropped() {
    for text in [
        ".2 2../.2 2../11 111",
        ". 2   2 . ./. 2   2 . ./1 1   1 1 1",
        ".,2,,2,.,./.,2,,2,.,./1,1,,1,1,1",
    ] {
        fails(text, "", "open zero", "zero=space");
        reads(text, "zero=space", "H202HH/H202HH/110111", "");
        reads(&format!("6x3x4/{text}"), "", "6x3x4/H202HH/H202HH/110111", "open zeros");
        reads(&format!("3 6/{text}"), "", "H202HH/H202HH/110111", "open zeros");
    }
    fails("  1./.1  ", "", "open zero", "zero=space");
    fails("1.1/1 1", "", "ragged", "zero=space");
    fails("1./11/  /11/1.", "", "blank line", "zero=space");
}

#[test]
fn a_blank_that_is_no_zero_is_spacing() {
    reads("  1.../  2...", "", "1HHH/2HHH", "");
    reads("1  ?  ?/1, ?,?", "", "1HH/1HH", "");
    reads("6x1x2/1HH HH1", "", "6x1x2/1HHHH1", "");
    // Read as zeros, these blanks would touch hidden cells.
    fails("5x1x1/1 H H", "", "ragged", "");
    fails("3x2x1/1HH/HH ", "", "line 3", "zero=space");
}

#[test]
fn zeros_at_the_edges_of_rows_are_kept() {
    reads(" 1./ 1.", "zero=space", "01H/01H", "");
    reads(".1 /.1 ", "zero=space", "H10/H10", "");
    reads(".1/.21/..1", "zero=space", "H10/H21/HH1", "filled up");
    reads("    .2 2./    .2 2.", "zero=space", "H202H/H202H", "");
    reads("3x3x1/   /111/...", "", "3x3x1/000/111/HHH", "open zeros");
    reads("3x3x1//111/...", "zero=space", "3x3x1/000/111/HHH", "filled up");
    reads("2 3/.1 /.1 ", "", "H10/H10", "open zeros");
    reads("2 3/ 1./ 1.", "", "01H/01H", "open zeros");
    reads("2 3 1/ 1./ 1.", "", "3x2x1/01H/01H", "open zeros");
    reads(" 3 4/ 1../ 1../ 1../ 1..", "", "1HH/1HH/1HH/1HH", "other order");
    fails("1../1.", "zero=space", "ragged", "");
}

#[test]
fn a_size_line_is_told_from_a_row_of_clues() {
    reads("3 3 1/01./01./01.", "", "3x3x1/01H/01H/01H", "read as a size line");
    reads("3 3 1/0 1 ./0 1 ./0 1 .", "", "331/01H/01H/01H", "read as a row");
    reads("3 3 1/01./01.", "", "331/01H/01H", "");
    reads("3 3 1/01./01./01./01.", "", "331/01H/01H/01H/01H", "");
    reads("1 2 1/???", "", "121/HHH", "");
    reads("111/121/???", "", "111/121/HHH", "");
    for size in ["2 4", "2/4", "2,4,,"] {
        reads(&format!("{size}/1.../1..."), "", "1HHH/1HHH", "");
    }
    for size in ["4 2", "4/2"] {
        reads(&format!("{size}/1.../1..."), "", "1HHH/1HHH", "other order");
    }
    reads("2x4x1/1.../1...", "", "4x2x1/1HHH/1HHH", "other order");
    reads("199/199", "hidden=9", "1HH/1HH", "");
    reads("1 9/9 9", "hidden=9", "1H/HH", "");
    reads("1 10 9/1.........", "", "10x1x9/1HHHHHHHHH", "");
}

#[test]
fn a_size_that_does_not_match_is_an_error() {
    fails("3x2x1/H1H", "", "row 2 of the 2", "");
    fails("3x1x1/H1H/HHH", "", "line 3", "");
    fails("3x1x1/H1", "", "ragged row of 2 cells, expected 3", "");
    fails("2x1x1/H", "", "row 2 of the 2", "");
    fails("2x2x1/HH/H", "", "ragged row of 1 cell,", "");
    fails("5 3/..../....", "", "5 rows of 3 cells", "");
    fails("2x1/1H", "", "`WxHxM`", "");
    fails("0x1x0/H", "", "1 or more", "");
}

#[test]
fn the_files_of_other_programs_are_read() {
    // JSMinesweeper writes `?` for a hidden mine; David Hill's Java programs write `m`, and `M` for
    // a flag.
    reads("4x1x2/1?HF", "", "4x1x2/1HHF", "");
    reads(
        "4x1x2/1Mhh/Game created by some program vsn 1.4/Seed = 7 (Java)",
        "",
        "4x1x2/1FHH",
        "passed over",
    );
    reads("4x1x2/1Mhm", "", "4x1x2/1FHH", "`m` is read as a hidden cell");
    for text in ["-1*?/-12?", "0 1 x ?/0 1 2 ?", ".1*x/.12x", "01!X/012X", "_1P#/_12#", "_1M#/_12#"]
    {
        reads(text, "", "01FH/012H", "known legend");
    }
    reads("1x1x1/11111", "", "1H1H1/11111", "known legend");
    reads("11111/1x1x1", "", "11111/1H1H1", "known legend");
}

#[test]
fn unknown_symbols_show_a_legend_that_settles_them() {
    for (text, suggestion, expected) in [
        ("????/1221/....", "hidden=?,zero=.", "HHHH/1221/0000"),
        ("1x../11..", "hidden=.,flag=x", "1FHH/11HH"),
        ("1~~/1~!", "hidden=~,flag=!", "1HH/1HF"),
    ] {
        fails(text, "", "line", suggestion);
        reads(text, suggestion, expected, "");
    }
    fails("#P#/_1#", "", "line 1", "hidden=#,flag=P,zero=_");
    fails("1oH", "hidden=o", "column 3", "hidden=o,flag=H");
    // A known legend's zero stands neither beside a hidden cell nor in a position with a 0.
    assert!(last("-?/11", "").is_err() && last("-1*?/012?", "").is_err());
}

#[test]
fn a_row_in_a_given_legend_is_no_title_comment_or_fence() {
    reads("~~~/121", "hidden=~", "HHH/121", "");
    reads("#Po/121", "hidden=#,flag=P,zero=o", "HF0/121", "");
    reads("1,;", "hidden=comma,flag=;", "1HF", "");
}

#[test]
fn answers_and_transcripts_are_read_again() {
    reads("SMS/111/open 0,0  # 0% risk", "", "HFH/111", "move");
    let transcript = "HHH/open 1,0/3x1x1/1HH/1MS/open 2,0  # 0% risk/3x1x1/1H1/lost";
    reads(transcript, "", "3x1x1/1H1", "lost");
    reads("3x1x1/1H1/won/1/2/50.00% (9.45% to 90.55%)", "", "3x1x1/1H1", "passed over");
    let passed_over = |text: &str| {
        let text = text.replace('/', "\n");
        Positions::new(text.as_bytes(), Legend::NONE, &Silent).into_last().unwrap().1
    };
    assert_eq!((passed_over(transcript), passed_over("2x1x1/1H/2x1x1/H1")), (0, 1));
    fails("3x2x1/1HH/1HH/HHH/open 1,0", "", "line 4", "");
    fails("1HH/Saved by some program", "", "size line", "");
    fails("H1/HH//H2/HH", "", "blank line", "");
}

#[test]
fn every_position_is_handed_over_in_turn() {
    assert_eq!(each("2x1x1/1H/1 2 1/H1/2x1:0,0,u4"), ["2x1x1/1H", "2x1x1/H1", "2x1x1/1H"]);
    assert_eq!(each("H1/HH//H2/HH/open 0,0/1H"), ["H1/HH", "H2/HH", "1H"]);
    assert_eq!(each("2 3 1/01./01./2 3 1/.10/.10"), ["3x2x1/01H/01H", "3x2x1/H10/H10"]);
    assert_eq!(each("2x1x1/1H/1 3 1/1 . ."), ["2x1x1/1H", "3x1x1/1HH"]);
    assert_eq!(each("Input: 1H/Output: 1M/Input:/H1"), ["1H", "H1"]);
    assert_eq!(each("2x1x1/1H/2x1x1/1q/2x1x1/1H"), ["2x1x1/1H", "error"]);
    assert_eq!(each(""), ["error"]);
}

#[test]
fn a_position_is_handed_over_without_waiting_for_more() {
    struct Waiting;

    impl Read for Waiting {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("a co-process would wait here for good")
        }
    }

    for text in [
        "2x2x1\n1H\nHH\n",
        "2 4 1\n1...\n....\n",
        "2\n4\n1...\n....\n",
        "3 3 1\n01.\n01.\n01.\n",
        "2 2\n1.\n..\n",
        "3x3x1\n   \n 11\n 1.\n",
        "3x3x1\n.1 \n11 \n   \n",
        "1H\nHH\n\n",
        "2x1:0,0,u4\n",
    ] {
        let mut positions = Positions::new(text.as_bytes().chain(Waiting), Legend::NONE, &Silent);
        assert!(positions.next().unwrap().is_ok() && positions.line() == 1, "{text}");
    }
}
