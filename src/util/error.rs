//! The ways in which puzl refuses to answer.

use std::fmt;
use std::io;
use std::ops::Range;

use super::limit::LimitError;
use super::text::{Excerpt, quote};

/// A result whose error is puzl's own.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is wrong at a known place.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// An exact answer would take more work or memory than a limit allows.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The question makes no sense as asked, such as more mines than cells.
    #[error("{0}")]
    Invalid(String),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A fault in the input. It prints as the place, the cause, and the line with a caret under it.
#[derive(Debug, Clone)]
pub struct ParseError {
    line: Option<u64>,
    cause: String,
    // Boxed so that a `Result` in a hot loop stays small.
    excerpt: Box<Excerpt>,
}

impl ParseError {
    pub(crate) fn new(line: Option<u64>, text: &str, fault: Fault) -> Self {
        let excerpt = Box::new(Excerpt::new(text, fault.span));
        Self { line, cause: fault.cause, excerpt }
    }

    /// The line, counted from 1, or `None` where the input was a single value.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.excerpt.column()
    }

    /// What was found and what was expected.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}, ")?;
        }
        write!(f, "column {}: {}\n{}", self.column(), self.cause, self.excerpt)
    }
}

impl std::error::Error for ParseError {}

/// A fault in a piece of text whose place in a file is not known yet.
/// [`Line::locate`](super::text::Line::locate) makes it a [`ParseError`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    /// The bytes at fault, within the text that was parsed.
    pub span: Range<usize>,
    /// What was found and what was expected.
    pub cause: String,
}

impl Fault {
    /// A fault with a cause in the caller's words.
    pub fn new(span: Range<usize>, cause: impl ToString) -> Self {
        Self { span, cause: cause.to_string() }
    }

    /// The usual fault: `span` of `text` is not what was `expected`.
    pub fn expected(text: &str, span: Range<usize>, expected: &str) -> Self {
        let found = quote(&text[span.clone()]);
        Self::new(span, format!("found {found}, expected {expected}"))
    }

    /// The same fault, in a text that has `offset` more bytes before it.
    pub fn shifted(self, offset: usize) -> Self {
        Self { span: self.span.start + offset..self.span.end + offset, ..self }
    }
}
