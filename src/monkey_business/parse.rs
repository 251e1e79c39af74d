//! Reading notes. Monkeys, and the lines of a monkey, may come in any order, so it takes two steps:
//! the lines fill a [`Draft`] for each monkey, and then [`link`] resolves who throws to whom.

use std::io::Read;

use dashu_int::{IBig, UBig};

use super::limits::{self, Totals};
use super::notes::{Monkey, Notes};
use super::operation::Operation;
use crate::error::{ParseError, Result};
use crate::excerpt::quote;
use crate::monitor::Monitor;
use crate::util::number::{integer, refuse_spaced_thousands};
use crate::util::text::{Line, Text};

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
        let initial = text.bytes().next()?.to_ascii_uppercase();
        let mut keys = Self::ALL.into_iter().filter(|key| key.words().0.as_bytes()[0] == initial);
        keys.find_map(|key| Some((key, strip_words(text, key.words().0)?)))
    }
}

impl Notes {
    /// Reads notes in the puzzle's format, saved in any of the ways that the command line takes.
    pub fn read(mut input: impl Read, monitor: &dyn Monitor) -> Result<Self> {
        let mut text = Text::new(&mut input as &mut dyn Read, HEADER, is_data, monitor);
        Self::from_text(&mut text).map_err(|error| text.mention_title(error))
    }

    fn from_text(text: &mut Text) -> Result<Self> {
        let mut drafts = Vec::<Draft>::new();
        let mut totals = Totals::default();
        while let Some(line) = text.next_data()? {
            match (Key::split(line.trimmed()), drafts.last_mut()) {
                (Some((Key::Monkey, rest)), last) => {
                    last.map_or(Ok(()), |last| last.check_complete())?;
                    let room = limits::MONKEYS.check(drafts.len() + 1);
                    room.map_err(|error| line.past_limit(rest, error))?;
                    let mut draft = Draft::default();
                    draft.add_line(line, Key::Monkey, rest, &mut totals)?;
                    drafts.push(draft);
                }
                (Some((key, rest)), Some(draft)) => draft.add_line(line, key, rest, &mut totals)?,
                (_, draft) => {
                    let missing = draft.and_then(|draft| draft.missing_line());
                    let expected = missing.map_or(HEADER.to_owned(), quote);
                    return Err(line.expected(line.trimmed(), &expected).into());
                }
            }
        }
        drafts.last().ok_or_else(|| text.ended(HEADER))?.check_complete()?;
        Ok(link(drafts)?)
    }
}

impl std::str::FromStr for Notes {
    type Err = crate::Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text.as_bytes(), &crate::Silent)
    }
}

/// Puts the monkeys in order, and turns the numbers that they throw to into indices.
fn link(mut drafts: Vec<Draft>) -> Result<Notes, ParseError> {
    drafts.sort_by(|a, b| a.name.number.cmp(&b.name.number));
    let numbers: Vec<UBig> = drafts.iter().map(|draft| draft.name.number.clone()).collect();
    if let Some(first) = numbers.windows(2).position(|pair| pair[0] == pair[1]) {
        let line = drafts[first].name.line;
        let cause = format!("is repeated from line {line}; give each its own number");
        return Err(drafts[first + 1].name.error(&cause));
    }
    let monkeys = drafts.into_iter().map(|Draft { monkey, name, if_true, if_false, .. }| {
        let index = |target: Mention| match numbers.binary_search(&target.number) {
            _ if target.number == name.number => {
                Err(target.error("throws to itself, so its turn would never end"))
            }
            Ok(index) => Ok(index),
            Err(_) => Err(target.error("is missing from the notes; throw to one that is listed")),
        };
        let (if_true, if_false) = (index(if_true)?, index(if_false)?);
        Ok(Monkey { number: name.number, targets: [if_false, if_true], ..monkey })
    });
    Ok(Notes { monkeys: monkeys.collect::<Result<_, _>>()? })
}

/// A monkey whose lines are still being read.
#[derive(Default)]
struct Draft {
    /// By [`Key`], whether its line has been read.
    has_line: [bool; Key::ALL.len()],
    /// All but its number and its targets, which [`link`] takes from the mentions.
    monkey: Monkey,
    name: Mention,
    if_true: Mention,
    if_false: Mention,
}

impl Draft {
    /// The words that name the first line that it lacks.
    fn missing_line(&self) -> Option<&'static str> {
        Key::ALL.into_iter().find(|&key| !self.has_line[key as usize]).map(|key| key.words().0)
    }

    fn check_complete(&self) -> Result<(), ParseError> {
        let error = |name| Err(self.name.error(&format!("is missing its `{name}` line")));
        self.missing_line().map_or(Ok(()), error)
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
        if std::mem::replace(&mut self.has_line[key as usize], true) {
            let cause =
                format!("found a second `{name}` line for one monkey, expected {HEADER} before it");
            return Err(line.error(line.trimmed(), cause));
        }
        let value = strip_words(rest, words).ok_or_else(|| line.expected(rest, &quote(words)))?;
        match key {
            Key::Monkey => {
                let number = value.strip_suffix(':').unwrap_or(value).trim_ascii_end();
                self.name = Mention::read(line, number, totals)?;
            }
            Key::Items => self.monkey.items = read_items(line, value, totals)?,
            Key::Operation => {
                refuse_spaced_constant(line, value)?;
                self.monkey.operation = Operation::parse(line, value, totals)?;
            }
            Key::Test => match read_integer(line, value, totals)? {
                divisor if divisor > IBig::ZERO => self.monkey.divisor = divisor,
                _ => return Err(line.expected(value, "a positive divisor")),
            },
            Key::IfTrue => self.if_true = Mention::read(line, value, totals)?,
            Key::IfFalse => self.if_false = Mention::read(line, value, totals)?,
        }
        Ok(())
    }
}

/// A monkey's number where the notes mention it. Its line is kept to be shown in an error, since a
/// repeated or missing monkey comes to light only when all have been read.
#[derive(Default)]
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

/// Reads `part` of `line` as an integer. Its length is counted before it is converted.
fn read_integer(line: Line<'_>, part: &str, totals: &mut Totals) -> Result<IBig, ParseError> {
    let number = integer(line, part)?;
    totals.add_digits(number.length()).map_err(|error| line.past_limit(part, error))?;
    Ok(number.big().clone())
}

/// Reads a `list` of items that is separated by commas or semicolons, or else by blanks.
fn read_items(line: Line<'_>, list: &str, totals: &mut Totals) -> Result<Vec<IBig>, ParseError> {
    let item = |part: &str| {
        totals.add_item().map_err(|error| line.past_limit(part, error))?;
        read_integer(line, part.trim_ascii(), totals)
    };
    if list.contains([',', ';']) {
        refuse_thousands_commas(line, list)?;
        list.split_terminator([',', ';']).map(item).collect()
    } else {
        refuse_spaced_thousands(line)?;
        list.split_ascii_whitespace().map(item).collect()
    }
}

/// Refuses a comma that may group thousands and not separate items. That is one between a digit
/// and three digits, where those start with 0, as in `1,000`, or where other commas have a blank
/// after them, as in `1,250, 98`. So `79,100` is two items.
fn refuse_thousands_commas(line: Line<'_>, list: &str) -> Result<(), ParseError> {
    if !list.as_bytes().windows(2).any(|pair| pair[0] == b',' && pair[1].is_ascii_digit()) {
        return Ok(());
    }
    let may_group = |before: &&str, group: &&str| {
        let digits = group.bytes().take_while(u8::is_ascii_digit).count();
        let follows_digit = before.ends_with(|last: char| last.is_ascii_digit());
        follows_digit && digits == 3 && !group[digits..].starts_with('_')
    };
    let has_spaced_comma = list.contains(", ") || list.contains(",\t");
    for word in list.split([' ', '\t', ';']) {
        // One item past the limit is enough to have the list refused.
        let items: Vec<&str> = word.split(',').take(limits::ITEMS.max as usize + 1).collect();
        let is_doubtful = |group: &&str| has_spaced_comma || group.starts_with('0');
        if let Some(run) = items.chunk_by(may_group).find(|run| run[1..].iter().any(is_doubtful)) {
            let text = &line.text[line.offset(run[0])..][..run.join(",").len()];
            let [text_as_is, number, items] = [",", "", ", "].map(|comma| quote(&run.join(comma)));
            let readings = format!("it may be the number {number} or the items {items}");
            let cause =
                format!("{text_as_is} is ambiguous: {readings}; write the one that you mean");
            return Err(line.error(text, cause));
        }
    }
    Ok(())
}

/// Refuses a constant in an `operation` that has a no-break or thin space before a group of digits.
/// The parser of expressions would only miss an operator there, and not name the cause.
fn refuse_spaced_constant(line: Line<'_>, operation: &str) -> Result<(), ParseError> {
    let in_number =
        |symbol: char| symbol.is_ascii_digit() || symbol.is_whitespace() && !symbol.is_ascii();
    let spaced = operation.split(|symbol| !in_number(symbol)).find(|number| !number.is_ascii());
    spaced.map_or(Ok(()), |number| integer(line, number).map(drop))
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

/// Whether `text` is a line of the notes. `Monkey 0:` is, but `Monkey business` is not.
fn is_data(text: &str) -> bool {
    match Key::split(text) {
        Some((Key::Monkey, rest)) => rest.starts_with(|first: char| !first.is_alphabetic()),
        other => other.is_some(),
    }
}
