//! The frame of UVa 10189: `ROWS COLS` before each field, and `0 0` at the end.

use super::Input;
use super::fields::Reader;
use crate::minesweeper::limits;
use crate::util::error::{ParseError, Result};
use crate::util::grid::Size;
use crate::util::number::{self, Numeral};
use crate::util::text::Line;

const HEADER: &str = "`ROWS COLS` before a field, or `0 0` at the end";

/// Whether a trimmed line is meant as a header.
pub(super) fn is_header(line: &str) -> bool {
    line.starts_with(|first: char| first.is_ascii_digit())
        && matches!(line.split_ascii_whitespace().take(3).collect::<Vec<_>>()[..], [a, b] if Numeral::is_meant(a) && Numeral::is_meant(b))
}

pub(super) fn read(reader: &mut Reader<'_>, input: &mut Input<'_, '_>) -> Result<()> {
    let mut is_first = true;
    loop {
        let size = match short_header(input.raw().peek(0)?).filter(|_| !is_first) {
            Some((size, length)) => {
                input.raw().skip(length, 1);
                size
            }
            None => match input.next_data()? {
                Some(line) => header(line)?,
                None => {
                    reader.monitor.note("the input ends without `0 0`, so it may be cut short");
                    return Ok(());
                }
            },
        };
        if size.area() == 0 {
            let surplus =
                input.next_data()?.map(|line| line.expected(line.trimmed(), "nothing after `0 0`"));
            return surplus.map_or(Ok(()), |error| Err(error.into()));
        }
        field(reader, input, size)?;
        is_first = false;
    }
}

#[inline]
fn field(reader: &mut Reader<'_>, input: &mut Input<'_, '_>, size: Size) -> Result<()> {
    reader.width = Some(size.width);
    loop {
        reader.take_alike(input, size.height)?;
        if reader.height == size.height {
            return reader.end_field();
        }
        let expected =
            || format!("row {} of the {} that the header gives", reader.height + 1, size.height);
        match input.next_data()? {
            Some(line) if is_header(line.trimmed()) => {
                return Err(line.expected(line.trimmed(), &expected()).into());
            }
            Some(line) => reader.take_line(line)?,
            None => return Err(input.ended(&expected()).into()),
        }
    }
}

fn header(line: Line<'_>) -> Result<Size, ParseError> {
    let [rows, columns] = line.trimmed().split_ascii_whitespace().take(3).collect::<Vec<_>>()[..]
    else {
        return Err(line.expected(
            line.trimmed(),
            &format!("{HEADER}; is there a row too many? see --format"),
        ));
    };
    let (height, width) =
        (line.parse(rows, number::natural)?, line.parse(columns, number::natural)?);
    limits::WIDTH.check(width).map_err(|error| line.error(columns, error))?;
    if (height == 0) != (width == 0) {
        return Err(line.expected(line.trimmed(), "a field with both rows and columns, or `0 0`"));
    }
    Ok(Size { width: width as usize, height: height.try_into().unwrap_or(usize::MAX) })
}

/// The fast path: a header of two numbers from 1 to 999, and its length with the line ending.
#[inline]
fn short_header(bytes: &[u8]) -> Option<(Size, usize)> {
    let number = |from: usize| {
        let digits = bytes.get(from..from + 3)?.iter().take_while(|byte| byte.is_ascii_digit());
        let (value, end) = digits.fold((0, from), |(value, end), digit| {
            (10 * value + usize::from(digit - b'0'), end + 1)
        });
        (value > 0).then_some((value, end))
    };
    let (height, gap) = number(0)?;
    let (width, end) = number(gap + 1)?;
    (bytes[gap] == b' ' && matches!(bytes.get(end)?, b'\n' | b'\r'))
        .then_some((Size { width, height }, end + 1))
}
