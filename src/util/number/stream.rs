//! A file of numbers, separated by blanks or lines.

use std::io::Read;

use super::spelling::{ambiguous, integer, is_digits};
use super::{Integer, refuse_spaced_thousands, words};
use crate::error::{Error, ParseError};
use crate::monitor::Monitor;
use crate::util::text::{Line, Text, quote};

/// What programs write where a number was lost.
const MISSING_VALUES: [&str; 7] = ["nan", "inf", "infinity", "n/a", "na", "null", "none"];

/// The most decimal digits that always fit 64 bits.
const WORD_DIGITS: usize = 19;

/// A reader of a file of numbers, as people and spreadsheets save them. It hands over each line's
/// numbers before it waits for the next line.
///
/// ```
/// use puzl::{Numbers, Silent};
///
/// let mut all = vec![];
/// Numbers::new(&b"15, 25  # two of them\n1e3\n"[..], &Silent).for_each(|number| {
///     all.push(number.to_string());
///     Ok(())
/// })?;
/// assert_eq!(all, ["15", "25", "1000"]);
/// # Ok::<(), puzl::Error>(())
/// ```
pub struct Numbers<'m>(Text<'m>);

impl<'m> Numbers<'m> {
    /// Reads `input`. The `monitor` gets a note if a title is skipped.
    pub fn new(input: impl Read + 'm, monitor: &'m dyn Monitor) -> Self {
        Self(Text::new(input, "a number", is_data, monitor))
    }

    /// Gives every number to `visit`, in order, and stops at the first error. Where `visit` refuses
    /// a number as invalid or past a limit, the error gets that number's place.
    pub fn for_each(self, visit: impl FnMut(&Integer) -> Result<(), Error>) -> Result<(), Error> {
        self.for_each_or_else(visit, |error, _| Err(error))
    }

    /// Like [`for_each`](Self::for_each), but an error about one number or one line goes to
    /// `recover`, with the text of that number or line. Reading goes on unless that fails too.
    pub fn for_each_or_else<E: From<Error>>(
        mut self,
        mut visit: impl FnMut(&Integer) -> Result<(), Error>,
        mut recover: impl FnMut(Error, &str) -> Result<(), E>,
    ) -> Result<(), E> {
        while self.0.next_data()?.is_some() {
            let line = self.0.current();
            let mut recover_below_title = |error, text| recover(self.0.mention_title(error), text);
            if let Err(error) = refuse_numbered_item(line).and(refuse_spaced_thousands(line)) {
                recover_below_title(error.into(), line.trimmed())?;
                continue;
            }
            // A spreadsheet may have put a number in quotes.
            let unquoted = words(line.text).map(|word| word.trim_matches('"'));
            for word in unquoted.filter(|word| !word.is_empty()) {
                let number = integer(line, word).map_err(Error::from);
                let visited = number.and_then(|number| visit(&number));
                visited.or_else(|error| recover_below_title(locate(error, line, word), word))?;
            }
            // The fast path takes buffered lines for as long as each is a few digits and no more.
            let Some(lines) = self.0.raw_lines() else { continue };
            let (mut rest, mut taken) = (lines.buffered(), 0);
            while let Some((value, length)) = digit_line(rest) {
                taken += 1;
                if let Err(error) = visit(&value.into()) {
                    let text = String::from_utf8_lossy(rest[..length].trim_ascii_end());
                    let line = Line { number: Some(lines.number + taken), text: &text };
                    recover(locate(error, line, &text), &text)?;
                }
                rest = &rest[length..];
            }
            lines.skip(lines.buffered().len() - rest.len(), taken);
        }
        Ok(())
    }
}

/// Refuses `1. 15`, where `1.` may be the number 1 or only the place of 15 in a numbered list. In
/// `15. 25.` every number ends in a point, so those are numbers.
fn refuse_numbered_item(line: Line<'_>) -> Result<(), ParseError> {
    let mut words = words(line.text);
    let place = words.next().and_then(|first| first.strip_suffix('.')).filter(|at| is_digits(at));
    let Some((place, item)) = place.zip(words.next().filter(|item| !item.ends_with('.'))) else {
        return Ok(());
    };
    let part = &line.text[line.offset(place)..line.offset(item) + item.len()];
    let list = quote(&format!("{place}, {item}"));
    let readings = format!("a numbered item {} or the list {list}", quote(item));
    Err(ambiguous(line, part, &readings))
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

/// Gives the refusal of a number the place of that number's `word`.
fn locate(error: Error, line: Line<'_>, word: &str) -> Error {
    match error {
        Error::Invalid(cause) => line.error(word, cause).into(),
        Error::Limit(limit) => line.past_limit(word, limit).into(),
        other => other,
    }
}

/// Whether `text` is a number, whole, damaged or lost: one word with a digit, or one such as `NaN` or
/// a spreadsheet's `#REF!`.
fn is_data(text: &str) -> bool {
    let bare = text.trim_matches(['"', '-', '+']);
    let is_lost = MISSING_VALUES.iter().any(|word| bare.eq_ignore_ascii_case(word));
    is_lost || text.starts_with('#') || text.contains(char::is_numeric) && !text.contains(' ')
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
        for title in ["Input: week 126", "Input: numbers for task 1", "Input: # mine"] {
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
