//! Fields as JSON: an array of rows, each a string or an array of cells.
//!
//! A cell is a string, a number, or a boolean that is true for a mine. Each row is turned into a line
//! of text, with tabs between any cells, so the symbols are read by the same rule as everywhere.

use std::io;

use serde_json::Value;

use super::input::{HeldLine, Input, Parsed};
use super::{Format, Legend, ReadOptions, choose::Reading, choose::choose, legend::Role};
use crate::{ParseError, Silent, Size, minesweeper::limits, util::text::cleaned};

/// Takes the lines up to that on which the brackets close, and gives the rows of their array. Python's
/// `'` and `True` are taken too, and LeetCode's further arguments, as in `, click = [3,0]`.
pub(super) fn parse(input: &mut Input) -> Parsed<Vec<Value>> {
    let (start, mut json, mut depth, mut commas) = (input.next, String::new(), 0, 0);
    while let Some(held) = (depth > 0 || json.is_empty()).then(|| input.skip(|_| false)).flatten() {
        let count = |mark| held.text.matches(mark).count() as i64;
        (depth, commas) = (depth + count('[') - count(']'), commas + count(','));
        held.within(limits::BOARD.check(commas))?;
        let line = held.text.replace("True", "true").replace("False", "false") + "\n";
        json += &if line.contains('"') { line } else { line.replace('\'', "\"") };
        input.next += 1;
    }
    let arguments = json.find('=').and_then(|sign| json[..sign].rfind(']')).map(|end| end + 1);
    let array = json[..arguments.unwrap_or(json.len())].trim_end_matches([',', ';', ' ', '\n']);
    serde_json::from_str(array).map_err(|error| {
        let line = input.held[start + error.line().saturating_sub(1)].line();
        let place = line.text.get(error.column().saturating_sub(1)..).unwrap_or(line.text);
        let cause = error.to_string().split(" at line ").take(1).collect::<String>();
        line.error(place, format!("this is not a JSON array of rows: {cause}"))
    })
}

/// Reads the `rows` of the array that starts on the line `first`. `None` if they have no cells.
pub(super) fn read(rows: &[Value], legend: &Legend, first: &HeldLine) -> Parsed<Option<Reading>> {
    let text = |row: &Value| row_text(row).filter(|_| row.is_array() == rows[0].is_array());
    let unlike = || first.expected("rows that are all strings, or all arrays of as many cells");
    let texts = rows.iter().map(text).collect::<Option<Vec<_>>>().ok_or_else(unlike)?;
    // Quotes leave no doubt that a blank is meant, so `*` beside blanks is a mine, as on Exercism.
    let is_garden = texts.iter().all(|row| row.trim_matches(['*', ' ', '\t']).is_empty());
    let garden = Legend(vec![(Role::Mine, "*".into()), (Role::Empty, " ".into())]);
    let legend = if is_garden && legend.0.is_empty() { garden } else { legend.clone() };
    let options = ReadOptions { format: Some(Format::Json), legend };
    let mut input = Input::new(io::empty(), true, options, &Silent);
    input.held.extend((1..).zip(texts).map(|(number, text)| HeldLine { number, text, example: 0 }));
    let has_cells = input.held.iter().any(|row| !row.text.is_empty());
    let reading = has_cells.then(|| choose(&mut input)).transpose().map_err(|error| {
        let row = error.line().unwrap_or(1);
        let moved = first.error(format!("in row {row} of this array, {}", error.cause()));
        error.remedies().iter().cloned().fold(moved, ParseError::with_remedy)
    })?;
    // No blank row or cell may have been passed over or filled in, as it may be in a text.
    let Some(Size { width, height }) = reading.as_ref().map(Reading::size) else { return Ok(None) };
    let is_whole = rows.iter().filter_map(Value::as_array).all(|row| row.len() == width);
    if is_whole && rows.len() == height { Ok(reading) } else { Err(unlike()) }
}

fn row_text(row: &Value) -> Option<String> {
    let symbol = |cell: &Value| match cell {
        Value::Bool(is_mine) => Some(u8::from(*is_mine).to_string()),
        Value::Number(number) => Some(number.to_string()),
        _ => cell.as_str().map(|text| format!("{:1}", cleaned(text))),
    };
    let Value::Array(cells) = row else { return row.as_str().map(cleaned) };
    Some(cells.iter().map(symbol).collect::<Option<Vec<_>>>()?.join("\t"))
}
