//! A file of numbers, separated by blanks or lines.

use std::io::Read;

use super::Numeral;
use super::spelling::{is_digits, is_leading_group, split_sign};
use crate::error::{Error, ParseError};
use crate::monitor::Monitor;
use crate::util::text::{Line, Syntax, Text, quote};

const SYNTAX: Syntax = Syntax { expected: "a number", symbols: "", is_title };

/// A reader of numbers. It hands over each line's numbers before it waits for the next line.
pub struct Numbers<'m, R>(Text<'m, R>);

impl<'m, R: Read> Numbers<'m, R> {
    /// Reads `input`. The `monitor` gets a note if a title is skipped.
    pub fn new(input: R, monitor: &'m dyn Monitor) -> Self {
        Self(Text::new(input, &SYNTAX, monitor))
    }

    /// Gives every number to `visit`, in order. Where `visit` refuses a number as invalid or past
    /// a limit, the error gets that number's place.
    pub fn for_each(
        mut self,
        mut visit: impl FnMut(&Numeral) -> Result<(), Error>,
    ) -> Result<(), Error> {
        while let Some(line) = self.0.next_data()? {
            refuse_spaced_thousands(line)?;
            for token in tokens(line.text) {
                visit(&line.parse(token, Numeral::parse)?)
                    .map_err(|error| place(error, line, token))?;
            }
            self.bare_words(&mut visit)?;
        }
        Ok(())
    }

    /// The fast path: takes the buffered lines that are nothing but a word-sized run of digits.
    fn bare_words(
        &mut self,
        visit: &mut impl FnMut(&Numeral) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let first_line = self.0.raw().number() + 1;
        let bytes = self.0.raw().peek(0)?;
        let (mut taken, mut lines) = (0, 0);
        while let Some((word, length)) = bare_word(&bytes[taken..]) {
            visit(&word.into()).map_err(|error| {
                let text = String::from_utf8_lossy(&bytes[taken..taken + length]);
                let line = Line { number: Some(first_line + lines), text: text.trim_end() };
                place(error, line, line.text)
            })?;
            taken += length;
            lines += 1;
        }
        self.0.raw().skip(taken, lines);
        Ok(())
    }
}

/// The value of the first line, if it is 1 to 19 digits, and its length with the ending.
#[inline]
fn bare_word(bytes: &[u8]) -> Option<(u64, usize)> {
    let (mut word, mut length) = (0, 0);
    while length < 19 && bytes.get(length)?.is_ascii_digit() {
        word = 10 * word + u64::from(bytes[length] - b'0');
        length += 1;
    }
    match bytes[length..] {
        [b'\n', ..] if length > 0 => Some((word, length + 1)),
        [b'\r', b'\n', ..] if length > 0 => Some((word, length + 2)),
        _ => None,
    }
}

fn place(error: Error, line: Line<'_>, token: &str) -> Error {
    match error {
        Error::Invalid(cause) => line.error(token, cause).into(),
        Error::Limit(limit) => line.past_limit(token, limit).into(),
        other => other,
    }
}

/// The numbers on a line, without the quotes and closing commas that a spreadsheet adds.
fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ';'])
        .map(|token| token.trim_end_matches(','))
        .map(|token| {
            token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(token)
        })
        .filter(|token| !token.is_empty())
}

/// Refuses `1 000` and `12 345 000`, where a group that starts with 0 suggests a single number.
pub fn refuse_spaced_thousands(line: Line<'_>) -> Result<(), ParseError> {
    for cell in line.text.split(['\t', ';']) {
        let mut start = None;
        for token in cell
            .split(' ')
            .map(|token| token.trim_end_matches(','))
            .filter(|token| !token.is_empty())
        {
            let group =
                token.split(|symbol: char| !symbol.is_ascii_digit()).next().unwrap_or(token);
            let continues = group.len() == 3 && is_digits(group);
            match start {
                Some(start) if continues && group.starts_with('0') => {
                    let text = &line.text[start..line.offset(group) + group.len()];
                    let groups: Vec<&str> =
                        text.split([' ', ',']).filter(|group| !group.is_empty()).collect();
                    let (one, list) = (quote(&groups.concat()), quote(&groups.join(", ")));
                    let readings = format!("the number {one} or the list {list}");
                    let cause = format!(
                        "{} is ambiguous: it may be {readings}; write the one that you mean",
                        quote(text)
                    );
                    return Err(line.error(text, cause));
                }
                Some(_) if continues && group == token => {}
                _ => start = is_leading_group(split_sign(token).1).then(|| line.offset(token)),
            }
        }
    }
    Ok(())
}

/// Words are a title unless they stand for a missing value (`NaN`) or may introduce a number
/// (`N = 15`, `about 15`, `15 or so`).
fn is_title(line: &str) -> bool {
    const MISSING: [&str; 8] = ["nan", "inf", "infinity", "n/a", "na", "null", "none", "#n/a"];
    let is_digit = |character: char| character.is_ascii_digit();
    let bare = line.trim_matches(['"', ',', ';', '-', '+']);
    if !line.contains(is_digit) {
        return line.contains(char::is_alphabetic)
            && !line.starts_with('#')
            && !MISSING.iter().any(|word| bare.eq_ignore_ascii_case(word));
    }
    let is_word = |token: &&str| token.contains(char::is_alphabetic) && !token.contains(is_digit);
    let words = line.split_ascii_whitespace().filter(is_word).count();
    let assigns =
        line.split([':', '=']).skip(1).any(|rest| rest.trim_start().starts_with(is_digit));
    let starts_as_title =
        line.trim_start_matches(['"', '-', '*', ' ']).starts_with(char::is_uppercase);
    let names_n = line.split_ascii_whitespace().any(|token| token == "N");
    starts_as_title && !names_n && !assigns && words >= if line.ends_with(':') { 1 } else { 2 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::Silent;
    use crate::util::random::Random;

    fn read(input: &str) -> Result<String, String> {
        let mut all = vec![];
        let outcome = Numbers::new(input.as_bytes(), &Silent).for_each(|number| {
            all.push(number.to_string());
            if number.to_u64() == Some(13) { Err(Error::Invalid("unlucky".into())) } else { Ok(()) }
        });
        outcome.map(|()| all.join(" ")).map_err(|error| error.to_string())
    }

    #[test]
    fn lists_are_read_as_people_save_them() {
        for input in
            ["15 25\n1e3", "N\r\n15,\r\n\"25\"\r\n\"1,000\"", "Example 1:\n15, 25;1000 # ok"]
        {
            assert_eq!(read(input).as_deref(), Ok("15 25 1000"), "{input}");
        }
        assert_eq!(read("100 250 0\t007 008").as_deref(), Ok("100 250 0 7 8"));
    }

    #[test]
    fn what_may_be_data_is_never_skipped() {
        for first in [
            "about 15",
            "up to 1000",
            "N is 15",
            "$15 and up",
            "N = 15",
            "Input: $N = 15",
            "2O",
            "l5",
            "NaN",
            "#DIV/0!",
            "#REF!",
        ] {
            let error = read(&format!("{first}\n25\n")).unwrap_err();
            assert!(error.starts_with("line 1,"), "{first}: {error}");
        }
    }

    #[test]
    fn thousands_set_off_by_blanks_are_ambiguous() {
        for input in ["1 000", "1  000", "1, 000", "1 000e3", "7 -12 345 000", "1\u{A0}000,00"] {
            assert!(read(input).unwrap_err().contains("ambiguous"), "{input}");
        }
    }

    #[test]
    fn a_refused_number_is_named_by_its_line() {
        assert!(read("1\n2\n13\n").unwrap_err().starts_with("line 3, column 1: unlucky"));
        assert!(read("1\n2 13\n").unwrap_err().starts_with("line 2, column 3: unlucky"));
    }

    #[test]
    fn bare_lines_read_as_indented_ones_do() {
        let mut random = Random::new(1);
        let mut bare = String::new();
        for _ in 0..5_000 {
            bare.push_str("20");
            bare.extend((0..random.below(21)).map(|_| char::from(b'0' + random.below(10) as u8)));
            bare.push_str(["\n", "\r\n", "\r", "\n\n"][random.index(4)]);
        }
        assert_eq!(read(&bare).unwrap(), read(&bare.replace("\n2", "\n 2")).unwrap());
    }
}
