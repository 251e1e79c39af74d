//! Errors that point into the input. The parser of a piece of text reports a [`Fault`], and the
//! [`Line`] that holds the piece gives it its place.

use std::ops::Range;

use crate::error::ParseError;
use crate::excerpt::{Excerpt, quote};
use crate::limit::LimitError;

/// One line of input. Every `part` that its methods take is a slice of `text`.
#[derive(Debug, Clone, Copy)]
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

    /// The line without blanks at either end.
    pub fn trimmed(&self) -> &'a str {
        self.text.trim_ascii()
    }

    /// The empty part after the last thing on the line, where something missing would be.
    pub fn end(&self) -> &'a str {
        &self.text[self.text.trim_ascii_end().len()..][..0]
    }

    /// An error about `part`.
    pub fn error(&self, part: &str, cause: impl Into<String>) -> ParseError {
        self.locate(part, Fault::new(0..part.len(), cause))
    }

    /// An error that says that `part` is past a `limit`.
    pub fn past_limit(&self, part: &str, limit: LimitError) -> ParseError {
        self.locate(part, Fault::past_limit(0..part.len(), limit))
    }

    /// An error that says that `part` was found in place of what was `expected`.
    pub fn expected(&self, part: &str, expected: &str) -> ParseError {
        self.locate(part, Fault::expected(part, 0..part.len(), expected))
    }

    /// Runs `parser` on `part`, and gives any fault its place.
    pub fn parse<T>(
        &self,
        part: &'a str,
        parser: impl FnOnce(&'a str) -> Result<T, Fault>,
    ) -> Result<T, ParseError> {
        parser(part).map_err(|fault| self.locate(part, fault))
    }

    /// Gives a `fault` within `part` its place in the input.
    #[cold]
    pub fn locate(&self, part: &str, fault: Fault) -> ParseError {
        let Fault { span, cause, limit } = fault.shifted(self.offset(part));
        ParseError::new(self.number, Excerpt::new(self.text, span), cause, limit)
    }

    /// The byte at which `part` starts.
    pub fn offset(&self, part: &str) -> usize {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        debug_assert!(offset <= self.text.len(), "a part is a slice of its line");
        offset.min(self.text.len() - part.len())
    }
}

/// A fault in a piece of text. [`Line::locate`] adds the line and makes it a
/// [`ParseError`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    /// The bytes at fault, within the text that was parsed.
    pub span: Range<usize>,
    /// What was found and what was expected.
    pub cause: String,
    /// The limit that the text is past, if that is the cause.
    pub limit: Option<LimitError>,
}

impl Fault {
    /// A fault with a cause in the caller's words.
    pub fn new(span: Range<usize>, cause: impl Into<String>) -> Self {
        Self { span, cause: cause.into(), limit: None }
    }

    /// The usual fault: `span` of `text` is not what was `expected`.
    pub fn expected(text: &str, span: Range<usize>, expected: &str) -> Self {
        let found = quote(&text[span.clone()]);
        Self::new(span, format!("found {found}, expected {expected}"))
    }

    /// The fault that the text at `span` is past a `limit`.
    pub fn past_limit(span: Range<usize>, limit: LimitError) -> Self {
        Self { span, cause: limit.to_string(), limit: Some(limit) }
    }

    /// The same fault, in a text that has `offset` more bytes before it.
    pub fn shifted(self, offset: usize) -> Self {
        Self { span: self.span.start + offset..self.span.end + offset, ..self }
    }
}
