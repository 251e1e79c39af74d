//! What a script or a bot says to the game, one line at a time.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use crate::error::{Error, ParseError, Result};
use crate::minesweeper::board::Move;
use crate::monitor::Silent;
use crate::util::grid::Cell;
use crate::util::number;
use crate::util::text::{Line, Syntax, Text};

const EXPECTED: &str = "`open X,Y`, `flag X,Y`, `chord X,Y`, `hint` or `show`";

/// What one line asks of the game. It prints as that line, and parses from it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Request {
    /// `open X,Y`, `flag X,Y` or `chord X,Y`: make this move.
    Move(Move),
    /// `hint`: tell the best move.
    Hint,
    /// `show`: tell the position, without a move.
    Show,
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(action) => action.fmt(f),
            Self::Hint => f.write_str("hint"),
            Self::Show => f.write_str("show"),
        }
    }
}

impl FromStr for Request {
    type Err = ParseError;

    /// Reads one request, which may have a comment after it.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let before_comment = text.split_once('#').map_or(text, |(request, _)| request);
        parse(Line::alone(before_comment))
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.parse()? {
            Request::Move(action) => Ok(action),
            Request::Hint | Request::Show => {
                Err(Line::alone(text).expected(text, "`open X,Y`, `flag X,Y` or `chord X,Y`"))
            }
        }
    }
}

/// A reader of requests, one to a line, in any letter case. A cell is `X,Y` or `X Y`, and a `#`
/// starts a comment.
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
pub struct Requests<'a>(Text<'a, MoveSyntax>);

struct MoveSyntax;

impl Syntax for MoveSyntax {
    fn expected(&self) -> &str {
        EXPECTED
    }

    /// There is no title: a first line of other words is a mistyped move.
    fn is_data(&self, text: &str) -> bool {
        !text.starts_with(['`', '~'])
    }

    /// No move has a `#` in it.
    fn comment_start(&self, line: &str) -> Option<usize> {
        line.find('#')
    }
}

impl fmt::Debug for Requests<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Requests").finish_non_exhaustive()
    }
}

impl<'a> Requests<'a> {
    /// Reads `input`, never waiting for more than the line that is asked for.
    pub fn new(input: impl Read + 'a) -> Self {
        Self(Text::with_syntax(input, MoveSyntax, &Silent))
    }

    /// The next request, or `None` at the end of the input.
    ///
    /// # Errors
    ///
    /// The inner error is a line that is not a request, after which reading may go on. The outer
    /// one is input that cannot be read.
    pub fn read(&mut self) -> Result<Option<Result<Request, ParseError>>> {
        match self.0.next_data() {
            Err(Error::Parse(error)) => Ok(Some(Err(error))),
            line => Ok(line?.map(parse)),
        }
    }

    /// An error that points at the last request, for one that was read but cannot be carried out.
    pub fn refuse(&self, cause: impl Into<String>) -> ParseError {
        self.0.current().error(self.0.current().trimmed(), cause)
    }
}

/// Whether `line` is a move such as `solve` and `play` write after a position.
pub(super) fn is_move(line: &str) -> bool {
    let line = line.trim_ascii();
    line.starts_with(['o', 'O']) && parse(Line::alone(line)).is_ok()
}

/// Whether `line` is the word with which `play` or `grade` ends a game.
pub(super) fn is_outcome(line: &str) -> bool {
    matches!(line.trim_ascii(), "won" | "lost" | "unfinished" | "logic" | "guess")
}

fn parse(line: Line<'_>) -> Result<Request, ParseError> {
    let words = line.trimmed();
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
    Ok(Request::Move(move_at(parse_cell(line, rest.trim_ascii_start())?)))
}

/// Reads `X,Y` or `X Y`, which is a part of `line`.
fn parse_cell(line: Line<'_>, text: &str) -> Result<Cell, ParseError> {
    let words: Vec<&str> = text.split_ascii_whitespace().take(3).collect();
    match words[..] {
        [x, y] if !text.contains(',') => {
            // A number too large for a `usize` is outside any board, just as the largest one is.
            let x = number::natural(line, x)?.try_into().unwrap_or(usize::MAX);
            let y = number::natural(line, y)?.try_into().unwrap_or(usize::MAX);
            Ok(Cell { x, y })
        }
        _ => Cell::parse(line, text),
    }
}
