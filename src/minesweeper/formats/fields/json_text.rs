//! The text of one JSON array: where it ends in the input, and where each of its cells stands.
//!
//! serde parses the array, but tells neither. Following the brackets and commas outside strings
//! gives both, and bounds the depth and the number of cells before anything is built.

use serde_json::Value;

use super::syntax;
use super::visitor::Input;
use crate::error::{ParseError, Result};
use crate::minesweeper::limits;
use crate::monitor::Monitor;
use crate::util::text::Line;

/// A field is an array of rows, and a row may be an array of cells.
const MAX_DEPTH: usize = 2;

/// The lines that one array stands on.
#[derive(Default)]
pub(super) struct ArrayText {
    /// The lines, each with its line feed.
    text: String,
    /// Where each line starts in `text`, and its number in the input.
    lines: Vec<(usize, Option<u64>)>,
    /// Where the array starts and ends in `text`.
    start: usize,
    end: usize,
    /// While it is read: the brackets that are open, and the commas so far.
    depth: usize,
    commas: usize,
}

impl ArrayText {
    /// Reads the next array, unless the input ends.
    pub(super) fn read(input: &mut Input<'_>, monitor: &dyn Monitor) -> Result<Option<Self>> {
        let Some(mut line) = input.next_data()? else { return Ok(None) };
        let Some(opening) = syntax::json_array(line.trimmed()) else {
            return Err(line.expected(line.trimmed(), "a JSON array of rows").into());
        };
        let mut array = Self { start: line.offset(opening), ..Self::default() };
        while !array.push(line)? {
            line = match input.next_data()? {
                Some(_) => input.current(),
                None => return Err(input.ended("`]` at the end of the JSON array").into()),
            };
        }
        let rest = array.text[array.end..].trim_ascii();
        match rest.strip_prefix([',', ';']).unwrap_or(rest).trim_ascii() {
            "" => {}
            // LeetCode gives further arguments, as in `board = […], click = [3,0]`.
            other if other.contains('=') && other.starts_with(char::is_alphabetic) => {
                monitor.note(&format!(
                    "line {}: what follows the array is passed over",
                    line.number.unwrap_or(0)
                ));
            }
            _ => {
                return Err(array
                    .error_at(array.end, "expected the end of the line after the array")
                    .into());
            }
        }
        Ok(Some(array))
    }

    /// The rows, as serde reads them.
    pub(super) fn parse(&self) -> Result<Vec<Value>, ParseError> {
        let json = &self.text[self.start..self.end];
        serde_json::from_str(json).map_err(|error| {
            let lines_above = json.split_inclusive('\n').take(error.line().saturating_sub(1));
            let offset = self.start
                + lines_above.map(str::len).sum::<usize>()
                + error.column().saturating_sub(1);
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            self.error_at(offset, &format!("this is not valid JSON: {cause}"))
        })
    }

    /// An error at row `y`, or at its cell `x`.
    pub(super) fn error(&self, y: usize, x: Option<usize>, cause: &str) -> ParseError {
        let row = self.item(self.start, y);
        self.error_at(
            match x {
                None => row,
                Some(x) if self.text[row..].starts_with('[') => self.item(row, x),
                Some(x) => self.text[row..]
                    .char_indices()
                    .nth(1 + x)
                    .map_or(row, |(offset, _)| row + offset),
            },
            cause,
        )
    }

    /// An `error` in the text of row `y` by itself, at its place in the array.
    pub(super) fn relocate(&self, y: usize, error: &ParseError) -> ParseError {
        let moved = self.error(y, Some(error.column() - 1), error.cause());
        error.remedy().cloned().into_iter().fold(moved, ParseError::with_remedy)
    }

    /// Adds a line. True if the array ends on it.
    fn push(&mut self, line: Line<'_>) -> Result<bool, ParseError> {
        let line_start = self.text.len();
        let past_limit = |error| line.past_limit(line.trimmed(), error);
        limits::HELD_TEXT.check(line_start + line.text.len()).map_err(past_limit)?;
        limits::BOARD.check(self.lines.len() / 2).map_err(past_limit)?;
        self.lines.push((line_start, line.number));
        self.text.push_str(&from_python(line.text));
        self.text.push('\n');
        let from = line_start.max(self.start);
        for (offset, mark) in punctuation(&self.text[from..]) {
            match mark {
                b'[' | b'{' => self.depth += 1,
                b']' | b'}' => self.depth -= 1,
                _ => self.commas += 1,
            }
            limits::BOARD.check(self.commas + 1).map_err(past_limit)?;
            if self.depth > MAX_DEPTH {
                return Err(self.error_at(from + offset, "this is nested too deep: a field is an array of rows, and a row holds only cells"));
            }
            if self.depth == 0 {
                self.end = from + offset + 1;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Where item `index` starts, in the array that opens at the offset `opening`. If there is no
    /// such item, where the array closes.
    fn item(&self, opening: usize, index: usize) -> usize {
        let mut depth = 0;
        let mut items = 0;
        for (offset, mark) in punctuation(&self.text[opening..]) {
            match mark {
                b'[' | b'{' => depth += 1,
                b']' | b'}' if depth == 1 => return opening + offset,
                b']' | b'}' => depth -= 1,
                _ => {}
            }
            if depth == 1 && matches!(mark, b'[' | b',') {
                if items == index {
                    return self.text.len()
                        - self.text[opening + offset + 1..].trim_ascii_start().len();
                }
                items += 1;
            }
        }
        opening
    }

    fn error_at(&self, offset: usize, cause: &str) -> ParseError {
        let index = self.lines.partition_point(|&(start, _)| start <= offset) - 1;
        let (start, number) = self.lines[index];
        let text = self.text[start..].split('\n').next().unwrap_or_default();
        let mut places =
            text.char_indices().map(|(at, character)| &text[at..at + character.len_utf8()]);
        let line = Line { number, text };
        let place = places.find(|place| line.offset(place) + place.len() > offset - start);
        line.error(place.unwrap_or(line.end()), cause)
    }
}

/// The brackets and commas of `text` that stand outside strings, with their offsets.
fn punctuation(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut is_in_string = false;
    let mut is_escaped = false;
    text.bytes().enumerate().filter(move |&(_, byte)| {
        is_in_string ^= byte == b'"' && !is_escaped;
        is_escaped = is_in_string && byte == b'\\' && !is_escaped;
        !is_in_string && matches!(byte, b'[' | b']' | b'{' | b'}' | b',')
    })
}

/// A line of a list as Python prints it, with `'` and `True`, as JSON of the same length.
fn from_python(line: &str) -> String {
    if line.contains('"') {
        line.to_owned()
    } else if line.contains('\'') {
        line.replace('\'', "\"")
    } else {
        line.to_ascii_lowercase()
    }
}
