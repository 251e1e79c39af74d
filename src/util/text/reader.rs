//! Finding the data among comments, fences and a title.

use std::io::Read;

use super::words::comment_start;
use super::{Line, Lines, quote};
use crate::error::{ParseError, Result};
use crate::monitor::Monitor;

/// What one kind of input looks like, as far as is needed to tell its data from words about it.
pub struct Syntax {
    /// What a line should hold, for the error on a title with no data after it: "a number".
    pub expected: &'static str,
    /// The characters of its cells, letters in lower case, where `#` is one of them; else empty.
    pub symbols: &'static str,
    /// Whether a trimmed first line is words, and cannot be data or damaged data.
    pub is_title: fn(&str) -> bool,
}

/// The lines of an input that are data or blank.
pub struct Text<'m, R> {
    lines: Lines<R>,
    syntax: &'static Syntax,
    monitor: &'m dyn Monitor,
    line: String,
    stage: Stage,
}

enum Stage {
    BeforeData,
    /// A line of words: a title if data follows, else an error.
    AfterWords {
        note: String,
        error: ParseError,
    },
    InData,
}

impl<'m, R: Read> Text<'m, R> {
    /// Reads `input`. The `monitor` gets a note if a title is skipped.
    pub fn new(input: R, syntax: &'static Syntax, monitor: &'m dyn Monitor) -> Self {
        let (lines, stage) = (Lines::new(input), Stage::BeforeData);
        Self { lines, syntax, monitor, line: String::new(), stage }
    }

    /// The next line that is data or blank, without any comment.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        Ok(self.advance()?.then(|| self.current()))
    }

    /// The next line that is data, without any comment.
    pub fn next_data(&mut self) -> Result<Option<Line<'_>>> {
        while self.advance()? {
            if !self.current().is_blank() {
                return Ok(Some(self.current()));
            }
        }
        Ok(None)
    }

    /// An error about something that the input ended without.
    pub fn ended(&self, expected: &str) -> ParseError {
        let line = Line { number: Some(self.lines.number() + 1), text: "" };
        line.error(line.text, format!("found the end of the input, expected {expected}"))
    }

    /// The lines underneath, for a fast path. It must not skip the first line of data.
    pub fn raw(&mut self) -> &mut Lines<R> {
        &mut self.lines
    }

    fn current(&self) -> Line<'_> {
        Line { number: Some(self.lines.number()), text: &self.line }
    }

    fn advance(&mut self) -> Result<bool> {
        while self.lines.read(&mut self.line)? {
            if let Some(start) = comment_start(&self.line, self.syntax.symbols) {
                // The blank before a comment belongs to it, which matters where blanks are cells.
                self.line.truncate(start.saturating_sub(1));
                if self.current().is_blank() {
                    continue;
                }
            }
            // A fence is a blank line, so that two blocks do not run together.
            if is_fence(self.current().trimmed()) {
                self.line.clear();
            }
            if self.current().is_blank() || self.is_data() {
                return Ok(true);
            }
        }
        match &self.stage {
            Stage::AfterWords { error, .. } => Err(error.clone().into()),
            _ => Ok(false),
        }
    }

    /// Whether the current line, which is not blank, is data rather than the title.
    fn is_data(&mut self) -> bool {
        let (line, words) = (self.current(), self.current().trimmed());
        match &self.stage {
            Stage::BeforeData if !words.contains('\0') && (self.syntax.is_title)(words) => {
                let note =
                    format!("line {} is taken as a title: {}", self.lines.number(), quote(words));
                let error = line.expected(words, self.syntax.expected);
                self.stage = Stage::AfterWords { note, error };
                return false;
            }
            Stage::AfterWords { note, .. } => self.monitor.note(note),
            _ => {}
        }
        self.stage = Stage::InData;
        true
    }
}

/// Whether a trimmed line opens or closes a Markdown code block, naming at most a language.
fn is_fence(line: &str) -> bool {
    let language = line.trim_start_matches(['`', '~']).trim_ascii_start();
    (line.starts_with("```") || line.starts_with("~~~"))
        && !language.starts_with(|first: char| !first.is_ascii_alphabetic())
        && language.chars().all(|character| character.is_ascii_alphanumeric() || character == '+')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::Notebook;

    const DIGITS: Syntax = Syntax {
        expected: "digits",
        symbols: "",
        is_title: |line| !line.contains(char::is_numeric),
    };

    fn data(input: &str, notebook: &Notebook) -> Result<Vec<String>> {
        let (mut text, mut data) = (Text::new(input.as_bytes(), &DIGITS, notebook), vec![]);
        while let Some(line) = text.next_data()? {
            data.push(format!("{}:{}", line.number.unwrap(), line.trimmed()));
        }
        Ok(data)
    }

    #[test]
    fn only_the_data_is_left_and_the_title_is_noted() {
        let notebook = Notebook::default();
        let input = "# saved\nInput:\n\n```text\n 15 # small\nmore\n```\n";
        assert_eq!(data(input, &notebook).unwrap(), ["5:15", "6:more"]);
        assert_eq!(notebook.notes(), ["line 2 is taken as a title: `Input:`"]);
    }

    #[test]
    fn words_with_no_data_after_them_are_an_error() {
        let error = data("Not Found\n\n", &Notebook::default()).unwrap_err().to_string();
        assert!(
            error.starts_with("line 1, column 1: found `Not Found`, expected digits"),
            "{error}"
        );
    }
}
