//! Reading notes. Monkeys, and the lines of a monkey, may come in any order.

use std::io::Read;

use dashu_int::{IBig, UBig};

use super::allowance::Allowance;
use super::limits;
use super::notes::{Monkey, Notes};
use super::operation::Operation;
use crate::error::{ParseError, Result};
use crate::monitor::Monitor;
use crate::util::number::{Numeral, refuse_spaced_thousands};
use crate::util::text::Fault;
use crate::util::text::{Line, Syntax, Text, quote};

const SYNTAX: Syntax = Syntax { expected: HEADER, symbols: "", is_title };
const HEADER: &str = "a line like `Monkey 0:`";

/// The lines of a monkey, by the words that start them.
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
    let mut text = Text::new(input, &SYNTAX, monitor);
    let (mut drafts, mut allowance) = (Vec::<Draft>::new(), Allowance::default());
    while let Some(line) = text.next_data()? {
        match (Key::split(line.trimmed()), drafts.last_mut()) {
            (Some((Key::Monkey, rest)), last) => {
                last.map_or(Ok(()), |last| last.check_complete())?;
                limits::MONKEYS
                    .check(drafts.len() + 1)
                    .map_err(|error| line.past_limit(rest, error))?;
                let number = rest.strip_suffix(':').unwrap_or(rest).trim_ascii_end();
                drafts.push(Draft::new(Mention::read(line, number, &mut allowance)?));
            }
            (Some((key, rest)), Some(draft)) => draft.take(line, key, rest, &mut allowance)?,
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

    fn take<'a>(
        &mut self,
        line: Line<'a>,
        key: Key,
        rest: &'a str,
        allowance: &mut Allowance,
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
            Key::Items => self.items = Some(items(line, value, allowance)?),
            Key::Operation => {
                self.operation = Some(line.parse(value, |text| Operation::parse(text, allowance))?)
            }
            Key::Test => match integer(line, value, allowance)? {
                divisor if divisor > IBig::ZERO => self.divisor = Some(divisor),
                _ => return Err(line.expected(value, "a positive divisor")),
            },
            Key::IfTrue => self.if_true = Some(Mention::read(line, value, allowance)?),
            Key::IfFalse => self.if_false = Some(Mention::read(line, value, allowance)?),
        }
        Ok(())
    }
}

/// A monkey's number, with its line, for faults that show only when all monkeys are known.
struct Mention {
    number: UBig,
    line: u64,
    text: String,
    span: std::ops::Range<usize>,
}

impl Mention {
    fn read<'a>(
        line: Line<'a>,
        part: &'a str,
        allowance: &mut Allowance,
    ) -> Result<Self, ParseError> {
        let number = UBig::try_from(integer(line, part, allowance)?);
        let number = number.map_err(|_| line.expected(part, "a monkey's number, 0 or more"))?;
        // Lines are kept, so their blanks count against the limit as digits do.
        let padding = (line.text.len() - part.len()).saturating_sub(100);
        allowance.take_digits(padding).map_err(|error| line.past_limit(part, error))?;
        let span = line.offset(part)..line.offset(part) + part.len();
        Ok(Self { number, line: line.number.unwrap_or(0), text: line.text.to_owned(), span })
    }

    fn error(&self, cause: &str) -> ParseError {
        let (line, part) =
            (Line { number: Some(self.line), text: &self.text }, &self.text[self.span.clone()]);
        line.error(part, format!("monkey {} {cause}", quote(part)))
    }
}

/// A list that is separated by commas, or else by blanks.
fn items<'a>(
    line: Line<'a>,
    list: &'a str,
    allowance: &mut Allowance,
) -> Result<Vec<IBig>, ParseError> {
    let mut item = |part: &'a str| {
        allowance.take_item().map_err(|error| line.past_limit(part, error))?;
        integer(line, part.trim_ascii(), allowance)
    };
    if list.contains([',', ';']) {
        return list.split_terminator([',', ';']).map(item).collect();
    }
    refuse_spaced_thousands(line)?;
    list.split_ascii_whitespace().map(&mut item).collect()
}

fn integer<'a>(
    line: Line<'a>,
    part: &'a str,
    allowance: &mut Allowance,
) -> Result<IBig, ParseError> {
    line.parse(part, |text| {
        let numeral = Numeral::parse(text)?;
        allowance
            .take_digits(numeral.length())
            .map_err(|error| Fault::past_limit(0..text.len(), error))?;
        Ok(numeral.to_integer())
    })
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

/// A damaged `Monkey 0:` may pass for a title, but then the next line has no monkey, and is an error.
fn is_title(line: &str) -> bool {
    match Key::split(line) {
        Some((Key::Monkey, rest)) => rest.starts_with(char::is_alphabetic) && rest.len() > 2,
        Some(_) => false,
        None => line.contains(char::is_alphabetic),
    }
}
