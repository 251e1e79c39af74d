//! What a script or a bot says to the game, one line at a time.

use std::io::Read;

use crate::error::{ParseError, Result};
use crate::minesweeper::Move;
use crate::monitor::Silent;
use crate::util::grid::Cell;
use crate::util::text::{Line, Syntax, Text};

const EXPECTED: &str = "`open X,Y`, `flag X,Y`, `chord X,Y` or `hint`";

/// There is no title: a first line of other words is a mistyped move.
const SYNTAX: Syntax = Syntax { expected: EXPECTED, symbols: "", is_title: |_| false };

/// One line of a player's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Request {
    /// Make this move.
    Move(Move),
    /// Tell the best move.
    Hint,
}

/// A reader of requests.
pub struct Requests<R>(Text<'static, R>);

impl<R: Read> Requests<R> {
    /// Reads `input`, never further than the line that is asked for.
    pub fn new(input: R) -> Self {
        Self(Text::new(input, &SYNTAX, &Silent))
    }

    /// The next line that is not blank or a comment.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        self.0.next_data()
    }
}

impl Request {
    /// Reads one line, in any letter case. Here any `#` starts a comment, which may be all there is.
    pub fn parse(line: Line<'_>) -> Result<Option<Self>, ParseError> {
        let text = line.text.split('#').next().unwrap_or(line.text).trim_ascii();
        let (verb, rest) =
            text.split_at(text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(text.len()));
        let action = match verb.to_ascii_lowercase().as_str() {
            "open" => Move::Open,
            "flag" => Move::Flag,
            "chord" => Move::Chord,
            "hint" if rest.is_empty() => return Ok(Some(Self::Hint)),
            "" if rest.is_empty() => return Ok(None),
            _ => return Err(line.expected(text, EXPECTED)),
        };
        Ok(Some(Self::Move(action(line.parse(rest.trim_ascii_start(), Cell::parse)?))))
    }
}
