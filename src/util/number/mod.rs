//! Integers as people type them: of any size, and exact or refused.
//!
//! | File | Job |
//! |---|---|
//! | `integer.rs` | [`Integer`], the one type for a number of any size |
//! | `spelling.rs` | Reading one number: `1,000`, `1e6`, `2^15`, `0xff` |
//! | `stream.rs` | [`Numbers`], which reads a file of them |
//! | `radix.rs` | Converting long numbers between digits and binary |
//!
//! This file reads several numbers from one piece of text. The catch is that what separates numbers
//! also groups thousands, so `10,000` and `10 000` may each be one number or two.

mod integer;
pub mod radix;
mod spelling;
mod stream;

pub use integer::Integer;
pub use spelling::{integer, natural};
pub use stream::Numbers;

use std::str::FromStr;

use super::{limits, text::Line};
use crate::error::ParseError;

impl FromStr for Integer {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        integer(Line::alone(text), text.trim())
    }
}

impl Integer {
    /// Reads numbers with commas between them. A comma only separates here, so `1,500` is two
    /// numbers. But nobody writes 0 as `000`, so `10,000` is refused as ambiguous.
    ///
    /// ```
    /// use puzl::Integer;
    ///
    /// assert_eq!(Integer::parse_list("1,20, 1e3")?, [1, 20, 1000].map(Integer::from));
    /// assert!(Integer::parse_list("10,000").is_err());
    /// # Ok::<(), puzl::ParseError>(())
    /// ```
    pub fn parse_list(text: &str) -> Result<Vec<Self>, ParseError> {
        let line = Line::alone(text);
        let mut digits = 0;
        let item = |part| {
            let number = integer(line, part)?;
            // The list is held in memory, and `1e9999999` is short to type.
            digits += number.length();
            limits::DIGITS.check(digits).map_err(|limit| line.past_limit(part, limit))?;
            Ok(number)
        };
        split_at_commas(line, text)?.into_iter().map(item).collect()
    }

    /// Reads `X,Y`, perhaps in brackets. The comma is read as in [`parse_list`](Self::parse_list).
    pub fn parse_pair(text: &str) -> Result<(Self, Self), ParseError> {
        let line = Line::alone(text);
        let [x, y] = pair(line, text)?.map(|part| integer(line, part));
        Ok((x?, y?))
    }
}

/// The two halves of `X,Y` or `(X, Y)`, which is a part of `line`.
pub fn pair<'a>(line: Line, text: &'a str) -> Result<[&'a str; 2], ParseError> {
    let inner = text.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let halves = split_at_commas(line, inner.unwrap_or(text))?.try_into();
    halves.map_err(|_| line.expected(text, "two numbers as `X,Y`"))
}

/// Refuses `1 000` and `12 345 000`, where a group that starts with 0 suggests a single number.
/// `12 345` has no such group, and is two numbers.
pub fn refuse_spaced_thousands(line: Line<'_>) -> Result<(), ParseError> {
    // A tab or a semicolon ends a spreadsheet's cell, so no number goes on past one.
    line.text.split(['\t', ';']).filter(|cell| cell.contains(" 0")).try_for_each(|cell| {
        let items: Vec<&str> = words(cell).collect();
        let may_lead = |item: &str| spelling::is_leading_group(spelling::split_sign(item).1);
        refuse_thousands(line, &items, may_lead)
    })
}

/// What stands between the blanks and semicolons of `text`, without any comma after it.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split([' ', '\t', ';']).map(|word| word.trim_end_matches(','));
    words.filter(|word| !word.is_empty())
}

/// The items of a `list`, which is a part of `text`.
fn split_at_commas<'a>(line: Line, list: &'a str) -> Result<Vec<&'a str>, ParseError> {
    let items: Vec<&str> = list.split(',').map(str::trim).collect();
    refuse_thousands(line, &items, |item| !item.is_empty()).map(|()| items)
}

/// Refuses a run of the `items` of `text` that may be one number: an item that `leads` one, and
/// then groups of three digits, of which one starts with 0.
fn refuse_thousands(line: Line, items: &[&str], leads: fn(&str) -> bool) -> Result<(), ParseError> {
    let is_group = |item: &str| item.bytes().take_while(u8::is_ascii_digit).count() == 3;
    for run in items.chunk_by(|_, item| is_group(item)) {
        if let Some(first) = run.iter().position(|item| leads(item))
            && let [first, groups @ ..] = &run[first..]
            && let Some(last) = groups.last()
            && groups.iter().any(|group| group.starts_with('0'))
        {
            let part = &line.text[line.offset(first)..line.offset(last) + 3];
            return Err(spelling::ambiguous(line, part, &spelling::one_number_or_several(part)));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_pair_the_comma_only_separates() {
        assert_eq!(Integer::parse_pair("1,500").unwrap(), (1.into(), 500.into()));
        assert_eq!(Integer::parse_pair("(1_000, 2^4)").unwrap(), (1000.into(), 16.into()));
        assert_eq!(Integer::parse_pair("3, q").unwrap_err().column(), 4);
        assert!(Integer::parse_pair("1,500,2").is_err());
    }

    #[test]
    fn three_digits_with_a_leading_zero_after_a_comma_name_both_readings() {
        for (text, readings) in [
            ("10,000", "the number `10000` or the list `10, 0`"),
            ("-1, 050", "the number `-1050` or the list `-1, 50`"),
            ("1,20,1,000,000,7", "the number `1000000` or the list `1, 0, 0`"),
        ] {
            let error = Integer::parse_list(text).unwrap_err();
            assert!(error.cause().contains(readings), "{error}");
        }
        assert!(Integer::parse_pair("(1,000)").unwrap_err().cause().contains("ambiguous"));
        assert_eq!(Integer::parse_pair("007,0010").unwrap(), (7.into(), 10.into()));
    }

    #[test]
    fn the_numbers_of_a_list_share_one_limit() {
        assert!(Integer::parse_list("1e9999999,1e9999999,10").unwrap_err().limit().is_some());
    }
}
