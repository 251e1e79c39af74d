//! Reading notes. Monkeys, and the lines of a monkey, may come in any order, so it takes two steps:
//! the lines fill a [`Draft`] for each monkey, and then [`link`] resolves who throws to whom.

use std::io::Read;

use dashu_int::{IBig, UBig};

use super::monkey::{Monkey, Notes};
use super::numbers::{read_integer, read_items, refuse_spaced_constant};
use super::operation::Operation;
use super::totals::Totals;
use crate::error::{ParseError, Result};
use crate::monitor::Monitor;
use crate::monkey_business::limits;
use crate::util::text::{Content, Line, Syntax, Text, quote};

const SYNTAX: Syntax = Syntax { expected: HEADER, content: Content::Words, is_title };
const HEADER: &str = "a line like `Monkey 0:`";

/// A line that names a monkey is kept in memory. Its words and blanks count toward the limit on
/// digits, except for this many bytes.
const USUAL_LINE_BYTES: usize = 100;

/// The kinds of line, told apart by the words that start them.
#[derive(Clone, Copy)]
enum Key {
    Monkey,
    Items,
    Operation,
    Test,
    IfTrue,
    IfFalse,
}

impl Key {
    const ALL: [Self; 6] =
        [Self::Monkey, Self::Items, Self::Operation, Self::Test, Self::IfTrue, Self::IfFalse];

    /// The words that name the line, and those between them and its value.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Monkey => ("Monkey", ""),
            Self::Items => ("Starting items:", ""),
            Self::Operation => ("Operation:", "new ="),
            Self::Test => ("Test:", "divisible by"),
            Self::IfTrue => ("If true:", "throw to monkey"),
            Self::IfFalse => ("If false:", "throw to monkey"),
        }
    }

    /// The key that `text` starts with, and the rest of it.
    fn split(text: &str) -> Option<(Self, &str)> {
        Self::ALL.into_iter().find_map(|key| Some((key, strip_words(text, key.words().0)?)))
    }
}

impl Notes {
    /// Reads notes in the puzzle's format, saved in any of the ways that the command line takes.
    pub fn read(mut input: impl Read, monitor: &dyn Monitor) -> Result<Self> {
        read(&mut input, monitor)
    }
}

fn read(input: &mut dyn Read, monitor: &dyn Monitor) -> Result<Notes> {
    let mut text = Text::new(input, &SYNTAX, monitor).with_data_start(starts_with_header);
    let mut drafts = Vec::<Draft>::new();
    let mut totals = Totals::default();
    while let Some(line) = text.next_data()? {
        match (Key::split(line.trimmed()), drafts.last_mut()) {
            (Some((Key::Monkey, rest)), last) => {
                last.map_or(Ok(()), |last| last.check_complete())?;
                limits::MONKEYS
                    .check(drafts.len() + 1)
                    .map_err(|error| line.past_limit(rest, error))?;
                let number = rest.strip_suffix(':').unwrap_or(rest).trim_ascii_end();
                drafts.push(Draft::new(Mention::read(line, number, &mut totals)?));
            }
            (Some((key, rest)), Some(draft)) => draft.add_line(line, key, rest, &mut totals)?,
            (None, Some(draft)) => {
                let expected =
                    draft.missing().map_or(HEADER.to_owned(), |key| quote(key.words().0));
                return Err(line.expected(line.trimmed(), &expected).into());
            }
            (_, None) => return Err(line.expected(line.trimmed(), HEADER).into()),
        }
    }
    drafts.last().ok_or_else(|| text.ended(HEADER))?.check_complete()?;
    Ok(link(drafts)?)
}

/// Puts the monkeys in order, and turns the numbers that they throw to into indices.
fn link(mut drafts: Vec<Draft>) -> Result<Notes, ParseError> {
    drafts.sort_by(|a, b| a.name.number.cmp(&b.name.number));
    if let Some([first, again]) =
        drafts.windows(2).find(|pair| pair[0].name.number == pair[1].name.number)
    {
        return Err(again.name.error(&format!(
            "is repeated from line {}; give each its own number",
            first.name.line
        )));
    }
    let numbers: Vec<UBig> = drafts.iter().map(|draft| draft.name.number.clone()).collect();
    let monkeys = drafts.into_iter().map(|draft| {
        let Draft {
            name,
            items: Some(items),
            operation: Some(operation),
            divisor: Some(divisor),
            if_true: Some(if_true),
            if_false: Some(if_false),
        } = draft
        else {
            unreachable!("every draft was checked to be complete")
        };
        let index = |target: Mention| match numbers.binary_search(&target.number) {
            _ if target.number == name.number => {
                Err(target.error("throws to itself, so its turn would never end"))
            }
            Ok(index) => Ok(index),
            Err(_) => Err(target.error("is missing from the notes; throw to one that is listed")),
        };
        let (if_true, if_false) = (index(if_true)?, index(if_false)?);
        Ok(Monkey { number: name.number, items, operation, divisor, if_true, if_false })
    });
    Ok(Notes { monkeys: monkeys.collect::<Result<_, _>>()? })
}

/// A monkey whose lines are still being read.
struct Draft {
    name: Mention,
    items: Option<Vec<IBig>>,
    operation: Option<Operation>,
    divisor: Option<IBig>,
    if_true: Option<Mention>,
    if_false: Option<Mention>,
}

impl Draft {
    fn new(name: Mention) -> Self {
        Self { name, items: None, operation: None, divisor: None, if_true: None, if_false: None }
    }

    fn has(&self, key: Key) -> bool {
        match key {
            Key::Monkey => true,
            Key::Items => self.items.is_some(),
            Key::Operation => self.operation.is_some(),
            Key::Test => self.divisor.is_some(),
            Key::IfTrue => self.if_true.is_some(),
            Key::IfFalse => self.if_false.is_some(),
        }
    }

    fn missing(&self) -> Option<Key> {
        Key::ALL.into_iter().find(|&key| !self.has(key))
    }

    fn check_complete(&self) -> Result<(), ParseError> {
        self.missing().map_or(Ok(()), |key| {
            Err(self.name.error(&format!("is missing its `{}` line", key.words().0)))
        })
    }

    /// Takes in a `line` that starts with `key` and goes on with `rest`.
    fn add_line<'a>(
        &mut self,
        line: Line<'a>,
        key: Key,
        rest: &'a str,
        totals: &mut Totals,
    ) -> Result<(), ParseError> {
        let (name, words) = key.words();
        if self.has(key) {
            let cause =
                format!("found a second `{name}` line for one monkey, expected {HEADER} before it");
            return Err(line.error(line.trimmed(), cause));
        }
        let value = strip_words(rest, words).ok_or_else(|| line.expected(rest, &quote(words)))?;
        match key {
            Key::Monkey => {}
            Key::Items => self.items = Some(read_items(line, value, totals)?),
            Key::Operation => {
                refuse_spaced_constant(line, value)?;
                self.operation = Some(line.parse(value, |text| Operation::parse(text, totals))?)
            }
            Key::Test => match read_integer(line, value, totals)? {
                divisor if divisor > IBig::ZERO => self.divisor = Some(divisor),
                _ => return Err(line.expected(value, "a positive divisor")),
            },
            Key::IfTrue => self.if_true = Some(Mention::read(line, value, totals)?),
            Key::IfFalse => self.if_false = Some(Mention::read(line, value, totals)?),
        }
        Ok(())
    }
}

/// A monkey's number where the notes mention it. Its line is kept to be shown in an error, since a
/// repeated or missing monkey comes to light only when all have been read.
struct Mention {
    number: UBig,
    line: u64,
    text: String,
    span: std::ops::Range<usize>,
}

impl Mention {
    fn read<'a>(line: Line<'a>, part: &'a str, totals: &mut Totals) -> Result<Self, ParseError> {
        let number = UBig::try_from(read_integer(line, part, totals)?);
        let number = number.map_err(|_| line.expected(part, "a monkey's number, 0 or more"))?;
        // The line is kept in memory, so an unusual amount of blanks counts as digits do.
        let padding = (line.text.len() - part.len()).saturating_sub(USUAL_LINE_BYTES);
        totals.add_digits(padding).map_err(|error| line.past_limit(part, error))?;
        let span = line.offset(part)..line.offset(part) + part.len();
        Ok(Self { number, line: line.number.unwrap_or(0), text: line.text.to_owned(), span })
    }

    fn error(&self, cause: &str) -> ParseError {
        let line = Line { number: Some(self.line), text: &self.text };
        let part = &self.text[self.span.clone()];
        line.error(part, format!("monkey {} {cause}", quote(part)))
    }
}

/// What follows `words` in `text`, whatever the letter case and the blanks.
fn strip_words<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    if let Some(rest) = text.strip_prefix(words) {
        return Some(rest.trim_ascii_start());
    }
    let mut letters = words.chars().filter(|&letter| letter != ' ');
    letters.try_fold(text, |rest, letter| {
        Some(
            rest.strip_prefix(|found: char| found.eq_ignore_ascii_case(&letter))?
                .trim_ascii_start(),
        )
    })
}

/// Whether `text` starts as `Monkey 0:` does, which `monkeys` does not.
fn starts_with_header(text: &str) -> bool {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    matches!(Key::split(text), Some((Key::Monkey, rest)) if rest.starts_with(is_digit))
}

/// Whether a first line is a title, such as `Monkey business`, and not data. A damaged `Monkey 0:`
/// may pass for one, but then the next line belongs to no monkey, and is an error.
fn is_title(line: &str) -> bool {
    match Key::split(line) {
        Some((Key::Monkey, rest)) => rest.starts_with(char::is_alphabetic) && rest.len() > 2,
        Some(_) => false,
        None => line.contains(char::is_alphabetic),
    }
}
