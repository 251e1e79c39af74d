//! What a parser of a piece of text reports, before the place of that text in a file is known.

use std::ops::Range;

use crate::excerpt::quote;
use crate::limit::LimitError;

/// A fault in a piece of text. [`Line::locate`](super::Line::locate) adds the line and makes it a
/// [`ParseError`](crate::ParseError).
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
