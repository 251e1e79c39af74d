//! The ways in which puzl refuses to answer.

use std::fmt;
use std::io;

use crate::excerpt::Excerpt;
use crate::limit::LimitError;

/// A result whose error is puzl's own.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer.
///
/// ```
/// use puzl::{Error, Integer};
///
/// let error = Error::from("1e99999999".parse::<Integer>().unwrap_err());
/// assert!(matches!(error, Error::Parse(_)));
/// assert_eq!(error.limit().map(|limit| limit.maximum()), Some(20_000_000));
/// ```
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
    /// A minefield cannot be taken or played as asked.
    #[error(transparent)]
    Field(#[from] crate::minesweeper::FieldError),
    /// A picture could not be read as a minesweeper position.
    #[cfg(feature = "screenshots")]
    #[error(transparent)]
    Screenshot(#[from] crate::minesweeper::ScreenshotError),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    /// The limit that was passed, whether in reading the input or in working on it.
    pub fn limit(&self) -> Option<&LimitError> {
        match self {
            Self::Limit(limit) => Some(limit),
            Self::Parse(error) => error.limit(),
            _ => None,
        }
    }
}

/// A fault in the input. It prints as the place, the cause, and the line with a caret under it.
///
/// ```
/// use puzl::Error;
/// use puzl::minesweeper::Field;
///
/// let ragged = "*..\n..\n".parse::<Field>();
/// let Err(Error::Parse(error)) = ragged else { panic!("the second row is too short") };
/// assert_eq!((error.line(), error.column()), (Some(2), 3));
/// ```
#[derive(Debug, Clone)]
pub struct ParseError(
    // Boxed so that a `Result` in a hot loop stays small.
    Box<Details>,
);

#[derive(Debug, Clone)]
struct Details {
    line: Option<u64>,
    cause: String,
    excerpt: Excerpt,
    limit: Option<LimitError>,
    remedies: Vec<Remedy>,
}

/// A setting that would settle how an ambiguous input is read. It comes with an error, or with a
/// note on what was assumed.
///
/// ```
/// use puzl::minesweeper::Field;
/// use puzl::{Error, Remedy};
///
/// let unknown_symbols = "~%~\n~~~\n".parse::<Field>();
/// let Err(Error::Parse(error)) = unknown_symbols else { panic!("it needs a legend") };
/// assert!(matches!(error.remedy(), Some(Remedy::Legend(_))));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Give this legend, written as `ROLE=SYMBOL,...`. Where the word `SYMBOL` stands in it, only the user
    /// can say which symbol has that role.
    Legend(String),
    /// Give the minefield format of this name.
    Format(String),
}

impl ParseError {
    pub(crate) fn new(line: Option<u64>, excerpt: Excerpt, cause: String) -> Self {
        Self(Box::new(Details { line, cause, excerpt, limit: None, remedies: vec![] }))
    }

    pub(crate) fn with_limit(mut self, limit: LimitError) -> Self {
        self.0.limit = Some(limit);
        self
    }

    pub(crate) fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.0.remedies.push(remedy);
        self
    }

    /// The same error, with more `words` after its cause.
    pub(crate) fn adding(mut self, words: &str) -> Self {
        self.0.cause.push_str(words);
        self
    }

    /// The line, counted from 1, or `None` where the input was a single value.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.0.excerpt.column()
    }

    /// What was found and what was expected.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The limit that the input is past, if that is what is wrong with it.
    pub fn limit(&self) -> Option<&LimitError> {
        self.0.limit.as_ref()
    }

    /// The setting that would let the input be read, if one is known.
    pub fn remedy(&self) -> Option<&Remedy> {
        self.0.remedies.first()
    }

    /// All such settings. An ambiguous input has one for each way to read it.
    pub fn remedies(&self) -> &[Remedy] {
        &self.0.remedies
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line() {
            write!(f, "line {line}, ")?;
        }
        write!(f, "column {}: {}\n{}", self.column(), self.cause(), self.0.excerpt)
    }
}

impl std::error::Error for ParseError {}
