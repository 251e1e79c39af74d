//! The frame of UVa 10189: `ROWS COLS` before each field, and `0 0` at the end.

use super::Input;
use super::fields::Reader;
use super::template::ending;
use super::window::LANES;
use crate::error::{ParseError, Result};
use crate::minesweeper::limits;
use crate::util::grid::Size;
use crate::util::number::{self, Numeral};
use crate::util::text::Line;

const HEADER: &str = "`ROWS COLS` before a field, or `0 0` at the end";

/// The most bytes in a [`Stack`], which stays in the nearest cache.
const STACK: usize = 4 << 10;

/// Whether a trimmed line is meant as a header.
pub(super) fn is_header(line: &str) -> bool {
    line.starts_with(|first: char| first.is_ascii_digit())
        && two_words(line).is_some_and(|words| words.into_iter().all(Numeral::is_meant))
}

fn two_words(line: &str) -> Option<[&str; 2]> {
    let mut words = line.split_ascii_whitespace();
    let both = [words.next()?, words.next()?];
    words.next().is_none().then_some(both)
}

pub(super) fn read(reader: &mut Reader<'_>, input: &mut Input<'_, '_>) -> Result<()> {
    let (mut is_first, mut stack) = (true, Stack::default());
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
        stack.take(reader, input, size.width)?;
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

/// Small fields of one width as one tall field, with an empty row in place of each header. Alone,
/// each would cost far more to start and finish than to annotate.
#[derive(Default)]
struct Stack {
    text: Vec<u8>,
    heights: Vec<usize>,
    /// Where each field ends in the input.
    ends: Vec<usize>,
}

impl Stack {
    /// Takes some of the fields that come next, if they have this `width` and the last one's form.
    fn take(
        &mut self,
        reader: &mut Reader<'_>,
        input: &mut Input<'_, '_>,
        width: usize,
    ) -> Result<()> {
        let Some(empty) = reader.template.empty_line(width) else { return Ok(()) };
        let (bytes, mut end) = (input.raw().peek(0)?, 0);
        self.text.clear();
        self.heights.clear();
        self.ends.clear();
        while let Some((size, header)) = short_header(&bytes[end..])
            && size.width == width
            && let Some(rows) = bytes[end + header..].get(..size.height * empty.len())
            && self.text.len() + rows.len() <= STACK
        {
            end += header + rows.len();
            self.text.extend_from_slice(empty);
            self.text.extend_from_slice(rows);
            self.heights.push(size.height);
            self.ends.push(end);
        }
        if end > 0 {
            self.text.extend([0; LANES]);
            let taken = reader.take_stacked(&self.text, width, &self.heights)?;
            let lines = taken + self.heights[..taken].iter().sum::<usize>();
            input.raw().skip(self.ends[..taken].last().map_or(0, |&end| end), lines as u64);
        }
        Ok(())
    }
}

fn header(line: Line<'_>) -> Result<Size, ParseError> {
    let Some([rows, columns]) = two_words(line.trimmed()) else {
        return Err(line.expected(
            line.trimmed(),
            &format!("{HEADER}; is there a row too many? see --format"),
        ));
    };
    let (height, width) =
        (line.parse(rows, number::natural)?, line.parse(columns, number::natural)?);
    limits::WIDTH.check(width).map_err(|error| line.past_limit(columns, error))?;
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
    (bytes[gap] == b' ').then_some((Size { width, height }, end + ending(&bytes[end..])?))
}
