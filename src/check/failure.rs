//! What a solution did, and the words for what went wrong. All that a solution prints is untrusted
//! and may be endless, so it is shown as escaped text and cut to a screen.

use std::fmt::{self, Display};
use std::time::Duration;

use super::answer::Answer;
use crate::monkey_business::Mistakes;
use crate::{Explanation, escape};

/// The most lines that are shown of any one text, and the most characters of a line.
const SHOWN_LINES: usize = 10;
const SHOWN_COLUMNS: usize = 100;

/// How many more characters than were expected a failure keeps of what came.
const KEPT_EXCESS: usize = 4096;

/// One run of a solution.
#[derive(Debug, Clone, Default)]
pub struct Run {
    /// What it printed as its answer.
    pub output: String,
    /// What it printed on standard error.
    pub errors: String,
    /// How it ended.
    pub ending: Ending,
    /// Whether it is known to have read none of its input.
    pub ignored_input: bool,
}

/// How a run ended.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Ending {
    /// As it should.
    #[default]
    Finished,
    /// With this error, such as `exit status: 3`.
    Crashed(String),
    /// It was stopped after this long.
    TimedOut(Duration),
    /// It was stopped because it printed without end.
    Flooded,
}

/// An input that a solution fails on. It prints as that input and the [findings](Self::findings).
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Failure {
    /// The input, ready to be run again.
    pub input: String,
    /// The right answer.
    pub expected: String,
    /// The answer that was [found](Answer::find_in) in the output.
    pub got: String,
    /// What the solution did.
    pub run: Run,
    /// Whether it passes on all that is one step smaller. If not, shrinking was cut short.
    pub is_smallest: bool,
    /// The common mistakes that give just what it got.
    pub mistakes: Mistakes,
    /// Whether the answer is numbers, and the output has too few.
    pub lacks_numbers: bool,
}

impl Failure {
    /// The failure, if `run` is one.
    pub(super) fn of(input: String, form: Answer, answer: &str, run: Run) -> Option<Self> {
        let expected = form.find_in(answer, answer);
        let got = form.find_in(&run.output, answer);
        let got: String = got.chars().take(expected.len() + KEPT_EXCESS).collect();
        let lacks_numbers = form == Answer::Numbers && got.lines().count() < answer.lines().count();
        let has_failed = got != expected || run.ending != Ending::Finished;
        has_failed.then(|| Self { input, expected, got, run, lacks_numbers, ..Self::default() })
    }

    /// Whether the solution ran to its end, and gave a whole answer.
    pub(super) fn has_wrong_answer(&self) -> bool {
        self.run.ending == Ending::Finished && !self.lacks_numbers && !self.got.is_empty()
    }

    /// What was expected, what came, where they first differ, and what may be the cause.
    pub fn findings(&self) -> String {
        let mut text = format!("{}.\n", self.summary());
        if self.run.ignored_input {
            text += "It never read its input, which comes on standard input.\n";
        }
        text += &match self.has_wrong_answer() {
            true => self.comparison(),
            false => quoted("Expected:", &self.expected, 0, 0),
        };
        // Where the output is just the answer, it has been shown.
        let output = self.run.output.split_whitespace();
        if !(self.has_wrong_answer() && output.eq(self.got.split_whitespace())) {
            text += &end_of("Its output:", &self.run.output);
        }
        text += &end_of("Its standard error:", &self.run.errors);
        let mut mistakes = Explanation::default();
        self.mistakes.values().for_each(|words| mistakes.say(words));
        text += &mistakes.to_string();
        if !self.is_smallest {
            text += "The search was cut short, so a smaller input may fail too.\n";
        }
        text.trim_end().to_owned()
    }

    fn summary(&self) -> String {
        match &self.run.ending {
            Ending::Crashed(error) => format!("It crashed ({})", escape(error)),
            Ending::TimedOut(timeout) => format!("It was still running after {timeout:?}"),
            Ending::Flooded => "It printed without end, and was cut off".into(),
            _ if self.run.output.trim().is_empty() => "It printed nothing".into(),
            _ if self.got.is_empty() => "It printed no number that stands by itself".into(),
            _ if self.lacks_numbers => "It printed too few numbers".into(),
            _ => "It gave a wrong answer".into(),
        }
    }

    /// The screenful of both answers that holds their first difference, with a caret under that.
    fn comparison(&self) -> String {
        let pairs = self.expected.chars().zip(self.got.chars());
        let same: String = pairs.map_while(|(a, b)| (a == b).then_some(a)).collect();
        let line = same.matches('\n').count();
        let column = same.chars().rev().take_while(|&character| character != '\n').count();
        let (top, left) = (line - line % SHOWN_LINES, column - column % SHOWN_COLUMNS);
        let got = quoted("Got:", &self.got, top, left);
        let mut rows: Vec<&str> = got.lines().collect();
        let place = format!("line {}, column {}", line + 1, column + 1);
        let caret = format!("    {}^ the first difference: {place}", " ".repeat(column - left));
        // Above the line stand the heading and, unless the top is shown, a row of dots.
        rows.insert((2 + usize::from(top > 0) + line - top).min(rows.len()), &caret);
        quoted("Expected:", &self.expected, top, left) + &rows.join("\n") + "\n"
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&quoted("The solution fails on this input:", &self.input, 0, 0))?;
        f.write_str(&self.findings())
    }
}

/// The last lines of `text` under a `heading`, or nothing if it is blank.
fn end_of(heading: &str, text: &str) -> String {
    match text.trim_end() {
        "" => String::new(),
        text => quoted(heading, text, text.lines().count().saturating_sub(SHOWN_LINES), 0),
    }
}

/// A screenful of `text` under a `heading`, from line `top` and column `left`.
fn quoted(heading: &str, text: &str, top: usize, left: usize) -> String {
    let mut shown = format!("{heading}\n{}", if top > 0 { "  …\n" } else { "" });
    let mut lines = text.lines().skip(top);
    for line in lines.by_ref().take(SHOWN_LINES) {
        let mut rest = line.chars().skip(left);
        let part: String = rest.by_ref().take(SHOWN_COLUMNS).collect();
        let before = if left > 0 { '…' } else { ' ' };
        let after = if rest.next().is_some() { "…" } else { "" };
        shown += &format!("  |{before}{}{after}\n", escape(&part));
    }
    shown + if lines.next().is_some() { "  …\n" } else { "" }
}
