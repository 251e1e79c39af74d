//! What a script or a bot says to the game, one line at a time.

use std::io::Read;

use crate::error::{ParseError, Result};
use crate::minesweeper::board::Move;
use crate::monitor::Silent;
use crate::util::grid::Cell;
use crate::util::text::{Content, Line, Syntax, Text};

const EXPECTED: &str = "`open X,Y`, `flag X,Y`, `chord X,Y`, `hint` or `show`";

/// There is no title: a first line of other words is a mistyped move.
const SYNTAX: Syntax = Syntax { expected: EXPECTED, content: Content::Words, is_title: |_| false };

/// What one line asks of the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// `open X,Y`, `flag X,Y` or `chord X,Y`: make this move.
    Move(Move),
    /// `hint`: tell the best move.
    Hint,
    /// `show`: tell the position, without a move.
    Show,
}

/// A reader of requests, one to a line, in any letter case. A `#` starts a comment.
///
/// ```
/// use puzl::Cell;
/// use puzl::minesweeper::{Move, Request, Requests};
///
/// let mut requests = Requests::new("opne 1,2\n\nopen 1,2  # 0% risk\n".as_bytes());
/// assert!(matches!(requests.read()?, Some(Err(_mistyped))));
/// assert_eq!(requests.read()?.transpose()?, Some(Request::Move(Move::Open(Cell { x: 1, y: 2 }))));
/// assert_eq!(requests.refuse("1,2 is already open").line(), Some(3));
/// assert!(requests.read()?.is_none());
/// # Ok::<(), puzl::Error>(())
/// ```
pub struct Requests<R> {
    text: Text<'static, R>,
    /// The line of the last request, and its number, kept for [`Self::refuse`].
    line: String,
    line_number: Option<u64>,
}

impl<R: Read> Requests<R> {
    /// Reads `input`, never waiting for more than the line that is asked for.
    pub fn new(input: R) -> Self {
        Self { text: Text::new(input, &SYNTAX, &Silent), line: String::new(), line_number: None }
    }

    /// The next request, or `None` at the end of the input. The inner error is a line that is no
    /// request, after which reading may go on. The outer one is input that cannot be read.
    pub fn read(&mut self) -> Result<Option<Result<Request, ParseError>>> {
        while let Some(line) = self.text.next_data()? {
            // The shared reader wants a blank before a comment, but no move has a `#` in it.
            let words = line.text.split('#').next().unwrap_or(line.text).trim_ascii();
            if !words.is_empty() {
                line.text.clone_into(&mut self.line);
                self.line_number = line.number;
                return Ok(Some(parse(line, words)));
            }
        }
        Ok(None)
    }

    /// An error that points at the last request, for one that was read but cannot be carried out.
    pub fn refuse(&self, cause: impl Into<String>) -> ParseError {
        let line = Line { number: self.line_number, text: &self.line };
        line.error(line.trimmed(), cause)
    }
}

/// Reads `words`, which are the part of `line` before any comment.
fn parse<'a>(line: Line<'a>, words: &'a str) -> Result<Request, ParseError> {
    let verb_length = words.find(|letter: char| !letter.is_alphabetic()).unwrap_or(words.len());
    let (verb, rest) = words.split_at(verb_length);
    let move_at = match verb.to_ascii_lowercase().as_str() {
        "open" => Move::Open,
        "flag" => Move::Flag,
        "chord" => Move::Chord,
        "hint" if rest.is_empty() => return Ok(Request::Hint),
        "show" if rest.is_empty() => return Ok(Request::Show),
        _ => return Err(line.expected(words, EXPECTED)),
    };
    Ok(Request::Move(move_at(line.parse(rest.trim_ascii_start(), Cell::parse)?)))
}
