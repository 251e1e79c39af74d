//! What an input with fields looks like, as far as is needed to tell rows from words about them.

use std::io::Read;

use super::symbols::is_plain;
use crate::minesweeper::formats::legend::Legend;
use crate::minesweeper::formats::tatham;
use crate::minesweeper::formats::words::{comment_start, reads_as_title};
use crate::monitor::Monitor;
use crate::util::text::{Content, Syntax, Text};

/// The commonest symbols. The plain letters `B`, `M` and `E` are left out, as most words have one.
const SYMBOLS: &str = "x*.#";

const SYNTAX: Syntax = Syntax {
    expected: "a row of a minefield",
    content: Content::Cells { comment_start: |line| comment_start(line, SYMBOLS) },
    // The first test is quick, and spares a long row the second.
    is_title: |line| {
        line.contains(|c: char| c != 'x' && c.is_alphabetic()) && reads_as_title(line, SYMBOLS)
    },
};

/// The lines of `input` without its title, comments, fences and labels.
pub(super) fn text<'m, R: Read>(input: R, legend: Legend, monitor: &'m dyn Monitor) -> Text<'m, R> {
    Text::new(input, &SYNTAX, monitor).always_keeping(move |line| {
        let is_plain_row = !line.contains(' ') && line.chars().all(is_plain);
        is_plain_row
            || legend.is_row_of_symbols(line, is_plain)
            || tatham::is_id(line)
            || starts_array_of_rows(line)
    })
}

/// A trimmed line from the `[` on that opens a JSON array. A name may stand before it, as in
/// LeetCode's `board = [[…]]`.
pub(super) fn json_array(line: &str) -> Option<&str> {
    let is_name = |character: char| character.is_ascii_alphanumeric() || "_$@".contains(character);
    let value = line.trim_start_matches(is_name).trim_ascii_start().strip_prefix('=');
    Some(value.map_or(line, str::trim_ascii_start)).filter(|array| array.starts_with('['))
}

/// Whether `line` opens an array of rows, and is not a title in brackets.
fn starts_array_of_rows(line: &str) -> bool {
    let first_item = json_array(line).map(|array| array[1..].trim_ascii_start());
    first_item.is_some_and(|item| item.is_empty() || item.starts_with(['[', '"', '\'']))
}
