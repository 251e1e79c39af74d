//! A line of input with its line number. It builds errors that point to a part of the line.

use crate::error::ParseError;
use crate::excerpt::{Excerpt, quote};
use crate::limit::LimitError;

/// One line of input. Every `part` that its methods take is a slice of `text`.
#[derive(Debug, Clone, Copy, Default)]
pub struct Line<'a> {
    /// The line's number from 1, or `None` for a value given by itself.
    pub number: Option<u64>,
    /// The line without its ending or comment. Blanks at both ends are still there.
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// A value that comes from no file, such as a command-line argument.
    pub fn alone(text: &'a str) -> Self {
        Self { number: None, text }
    }

    /// An error that says that the input ended before line `number`, without what was `expected`.
    pub fn end_of_input(number: u64, expected: &str) -> ParseError {
        let line = Line { number: Some(number), text: "" };
        line.error(line.text, format!("found the end of the input, expected {expected}"))
    }

    /// The line without blanks at either end.
    pub fn trimmed(&self) -> &'a str {
        self.text.trim_ascii()
    }

    /// An empty slice just after the last non-blank character. An error about something missing
    /// points there.
    pub fn end(&self) -> &'a str {
        &self.text[self.text.trim_ascii_end().len()..][..0]
    }

    /// An error about `part`.
    pub fn error(&self, part: &str, cause: impl Into<String>) -> ParseError {
        let start = self.offset(part);
        let excerpt = Excerpt::new(self.text, start..start + part.len());
        ParseError::new(self.number, excerpt, cause.into())
    }

    /// An error that says that `part` is past a `limit`.
    pub fn past_limit(&self, part: &str, limit: LimitError) -> ParseError {
        self.error(part, limit.to_string()).with_limit(limit)
    }

    /// An error that says that `part` was found in place of what was `expected`.
    pub fn expected(&self, part: &str, expected: &str) -> ParseError {
        self.error(part, format!("found {}, expected {expected}", quote(part)))
    }

    /// The byte at which `part` starts.
    pub fn offset(&self, part: &str) -> usize {
        // `part` is a slice of `text`, so its offset is the difference of their addresses.
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        debug_assert!(offset <= self.text.len(), "a part is a slice of its line");
        offset.min(self.text.len() - part.len())
    }
}
