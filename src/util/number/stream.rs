//! A file of numbers, separated by blanks or lines.

use std::io::Read;

use super::list;
use super::numeral::Numeral;
use crate::error::Error;
use crate::monitor::Monitor;
use crate::util::text::{Content, Line, Syntax, Text};

const SYNTAX: Syntax = Syntax { expected: "a number", content: Content::Words, is_title };

/// The most decimal digits that always fit 64 bits.
const WORD_DIGITS: usize = 19;

/// A reader of numbers. It hands over each line's numbers before it waits for the next line.
pub struct Numbers<'m, R>(Text<'m, R>);

impl<'m, R: Read> Numbers<'m, R> {
    /// Reads `input`. The `monitor` gets a note if a title is skipped.
    pub fn new(input: R, monitor: &'m dyn Monitor) -> Self {
        Self(Text::new(input, &SYNTAX, monitor).with_data_start(starts_with_number))
    }

    /// Gives every number to `visit`, in order, and stops at the first error. Where `visit` refuses
    /// a number as invalid or past a limit, the error gets that number's place.
    pub fn for_each(self, visit: impl FnMut(&Numeral) -> Result<(), Error>) -> Result<(), Error> {
        self.for_each_or_else(visit, Err)
    }

    /// Like [`for_each`](Self::for_each), but an error about one number or one line goes to
    /// `recover`. Reading goes on unless that fails too.
    pub fn for_each_or_else<E: From<Error>>(
        mut self,
        mut visit: impl FnMut(&Numeral) -> Result<(), Error>,
        mut recover: impl FnMut(Error) -> Result<(), E>,
    ) -> Result<(), E> {
        while let Some(line) = self.0.next_data()? {
            match list::split(line) {
                Ok(tokens) => {
                    for token in tokens {
                        visit_token(line, token, &mut visit).or_else(&mut recover)?;
                    }
                }
                Err(error) => recover(error.into())?,
            }
            while let Err(error) = self.visit_digit_lines(&mut visit) {
                recover(error)?;
            }
        }
        Ok(())
    }

    /// The fast path: takes buffered lines for as long as each is a short run of digits and nothing
    /// else. After an error it can be called again, and goes on from the next line.
    fn visit_digit_lines(
        &mut self,
        visit: &mut impl FnMut(&Numeral) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let first_line = self.0.raw_lines().number() + 1;
        let bytes = self.0.raw_lines().buffered();
        let mut bytes_taken = 0;
        let mut lines_taken = 0;
        let mut outcome = Ok(());
        while let Some((value, length)) = digit_line(&bytes[bytes_taken..]) {
            bytes_taken += length;
            lines_taken += 1;
            if let Err(error) = visit(&value.into()) {
                let text = String::from_utf8_lossy(&bytes[bytes_taken - length..bytes_taken]);
                let line =
                    Line { number: Some(first_line + lines_taken - 1), text: text.trim_end() };
                outcome = Err(locate(error, line, line.text));
                break;
            }
        }
        self.0.raw_lines().skip(bytes_taken, lines_taken);
        outcome
    }
}

fn visit_token(
    line: Line<'_>,
    token: &str,
    visit: &mut impl FnMut(&Numeral) -> Result<(), Error>,
) -> Result<(), Error> {
    let number = line.parse(token, Numeral::parse_in_list)?;
    visit(&number).map_err(|error| locate(error, line, token))
}

/// The value of the first line and its length with the line ending, if it is only a few digits.
#[inline]
fn digit_line(bytes: &[u8]) -> Option<(u64, usize)> {
    let mut value = 0;
    let mut length = 0;
    while length < WORD_DIGITS && bytes.get(length)?.is_ascii_digit() {
        value = 10 * value + u64::from(bytes[length] - b'0');
        length += 1;
    }
    match bytes[length..] {
        [b'\n', ..] if length > 0 => Some((value, length + 1)),
        [b'\r', b'\n', ..] if length > 0 => Some((value, length + 2)),
        _ => None,
    }
}

/// Gives the refusal of a number the place of that number's `token`.
fn locate(error: Error, line: Line<'_>, token: &str) -> Error {
    match error {
        Error::Invalid(cause) => line.error(token, cause).into(),
        Error::Limit(limit) => line.past_limit(token, limit).into(),
        other => other,
    }
}

/// Whether `text` starts as a number does.
fn starts_with_number(text: &str) -> bool {
    let text = text.trim_start_matches(['"', '+', '-', '.']);
    text.starts_with(|first: char| first.is_ascii_digit())
}

/// Whether `line` is a title, and cannot be a number that is missing, damaged or put in words.
fn is_title(line: &str) -> bool {
    const MISSING_VALUES: [&str; 8] =
        ["nan", "inf", "infinity", "n/a", "na", "null", "none", "#n/a"];
    let is_digit = |character: char| character.is_ascii_digit();
    if !line.contains(is_digit) {
        // `Limits` is a title, but `NaN` and a spreadsheet's `#REF!` stand where a number was lost.
        let bare = line.trim_matches(['"', ',', ';', '-', '+']);
        return line.contains(char::is_alphabetic)
            && !line.starts_with('#')
            && !MISSING_VALUES.iter().any(|word| bare.eq_ignore_ascii_case(word));
    }
    // `Example 1:` and `Challenge 126 inputs` are titles. `about 15`, `N is 15` and `Limit: 15` are
    // not, since their number may be the data.
    let is_word = |token: &&str| token.contains(char::is_alphabetic) && !token.contains(is_digit);
    let words = line.split_ascii_whitespace().filter(is_word).count();
    let has_enough_words = words >= if line.ends_with(':') { 1 } else { 2 };
    let is_capitalised =
        line.trim_start_matches(['"', '-', '*', ' ']).starts_with(char::is_uppercase);
    let names_n = line.split_ascii_whitespace().any(|token| token == "N");
    let assigns_number =
        line.split([':', '=']).skip(1).any(|rest| rest.trim_start().starts_with(is_digit));
    has_enough_words && is_capitalised && !names_n && !assigns_number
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
            "N = x15",
            "M = 15",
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
    fn a_special_space_before_three_digits_names_both_readings() {
        for space in ['\u{A0}', '\u{2007}', '\u{2009}', '\u{202F}'] {
            let error = read(&format!("7 12{space}345")).unwrap_err();
            assert!(error.contains("the number `12345` or the list `12, 345`"), "{error}");
        }
        assert_eq!(read("12\u{A0}34\u{A0}5678 12 345").as_deref(), Ok("12 34 5678 12 345"));
    }

    #[test]
    fn the_list_that_an_error_offers_is_read() {
        for (input, list) in [("1 000", "1 0"), ("15,25", "15 25"), ("1,20,007", "1 20 7")] {
            let error = read(input).unwrap_err();
            let offered = error.split("the list `").nth(1).unwrap().split('`').next().unwrap();
            assert_eq!(read(offered).as_deref(), Ok(list), "{error}");
        }
    }

    #[test]
    fn a_numbered_list_names_both_readings() {
        for input in ["1. 15\n2. 25", "  1.\t15"] {
            let error = read(input).unwrap_err();
            assert!(error.contains("a numbered item `15` or the list `1, 15`"), "{error}");
        }
        assert_eq!(read("15.\n25. 35.").as_deref(), Ok("15 25 35"));
    }

    #[test]
    fn labels_are_passed_over() {
        let example = "Example 1\n\nInput: $N = 15\nOutput: 8\n  2, 3, 4\n\nInput:\n25\nn=-3";
        assert_eq!(read(example).as_deref(), Ok("15 25 -3"));
    }

    #[test]
    fn a_title_may_start_as_a_label_does() {
        for title in ["Input: week 126", "Input: numbers for task 1", "Input: ...", "Input: # mine"]
        {
            assert_eq!(read(&format!("{title}\n15")).as_deref(), Ok("15"), "{title}");
        }
        assert_eq!(read("Input: $N = -5\n15").as_deref(), Ok("-5 15"));
        assert!(read("Input: about 7\nInput: 15").unwrap_err().starts_with("line 1,"));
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
