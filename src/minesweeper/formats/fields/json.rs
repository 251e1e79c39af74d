//! Fields as JSON: an array of rows, each a string or an array of cells.
//!
//! A cell is a string of one character, a digit, or a boolean that is true for a mine. Each row is
//! turned into a line of text, so its symbols are found and read as in any other format.

use serde_json::Value;

use super::doubt::Doubt;
use super::evidence::Evidence;
use super::json_text::ArrayText;
use super::row;
use super::visitor::{FieldInfo, Input, Visitor};
use crate::error::{ParseError, Result};
use crate::minesweeper::formats::Format;
use crate::minesweeper::formats::legend::{EMOJI_SELECTOR, Legend};
use crate::minesweeper::formats::size_line::Width;
use crate::monitor::Monitor;
use crate::util::grid::Size;
use crate::util::text::Line;

const ROW: &str = "expected a row: a string, or an array of cells";
const CELL: &str = "expected a cell: a string of one character, 0 or 1, or a boolean";

/// Reads one array after another, to the end of `input`.
pub(super) fn read(
    input: &mut Input<'_>,
    given: Legend,
    visitor: &mut impl Visitor,
    monitor: &dyn Monitor,
) -> Result<()> {
    let mut last_doubt = None;
    for number in 1.. {
        let Some(array) = ArrayText::read(input, monitor)? else { break };
        if let Some(doubt) = read_field(&array, number, given, visitor)?
            && last_doubt.as_ref() != Some(&doubt)
        {
            last_doubt.insert(doubt).tell(monitor);
        }
    }
    Ok(())
}

fn read_field(
    array: &ArrayText,
    number: u64,
    given: Legend,
    visitor: &mut impl Visitor,
) -> Result<Option<Doubt>> {
    let values = array.parse()?;
    let has_cell_arrays = values.first().is_some_and(Value::is_array);
    let rows =
        values.iter().enumerate().map(|(y, value)| row_text(array, y, value, has_cell_arrays));
    let rows = rows.collect::<Result<Vec<_>, _>>()?;
    let mut evidence = Evidence::new(given);
    rows.iter().for_each(|row| evidence.add_line(row));
    // Quotes leave no doubt that a blank is meant, so `*` beside blanks is a mine, as on Exercism.
    let has_blank_cell =
        |row: &String| row.trim_ascii().is_empty() || has_cell_arrays && row.contains(' ');
    let format = if evidence.has_only_stars() || rows.iter().any(has_blank_cell) {
        Some(Format::Garden)
    } else {
        has_cell_arrays.then_some(Format::Packed)
    };
    let mut dialect = evidence.dialect(format);
    visitor.begin(FieldInfo { has_cell_arrays, ..FieldInfo::new(number, Format::Json) })?;
    let mut mines = vec![];
    let mut width = None;
    for (y, row) in rows.iter().enumerate() {
        let line = Line::alone(row);
        row::read(&mut dialect, line, &mut mines)
            .and_then(|()| {
                row::check_width(
                    &dialect,
                    line,
                    mines.len(),
                    Width::AsAbove(*width.get_or_insert(mines.len())),
                )
            })
            .map_err(|error| array.relocate(y, &error))?;
        visitor.row(&mines, &dialect)?;
    }
    visitor.end(Size { width: width.unwrap_or(0), height: rows.len() }, &dialect)?;
    Ok(Doubt::about(&evidence, &dialect, true))
}

/// Row `y` as a line of text. Every row has the shape of the first.
fn row_text(
    array: &ArrayText,
    y: usize,
    value: &Value,
    has_cell_arrays: bool,
) -> Result<String, ParseError> {
    match value {
        Value::String(row) if !has_cell_arrays => Ok(row.clone()),
        Value::Array(cells) if has_cell_arrays => {
            let symbol = |(x, cell)| symbol(cell).ok_or_else(|| array.error(y, Some(x), CELL));
            cells.iter().enumerate().map(symbol).collect()
        }
        Value::String(_) | Value::Array(_) => {
            Err(array.error(y, None, "expected every row to be a string, or every row an array"))
        }
        _ => Err(array.error(y, None, ROW)),
    }
}

fn symbol(cell: &Value) -> Option<char> {
    match cell {
        Value::Bool(is_mine) => Some(if *is_mine { '1' } else { '0' }),
        Value::Number(number) => char::from_digit(number.as_u64()?.try_into().ok()?, 10),
        Value::String(text) if text.is_empty() => Some(' '),
        Value::String(text) => text
            .trim_end_matches(EMOJI_SELECTOR)
            .parse()
            .ok()
            .filter(|symbol: &char| !symbol.is_control()),
        _ => None,
    }
}
