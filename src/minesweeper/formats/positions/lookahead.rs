//! The lines of an input with positions, which can be looked at before they are taken.

use std::collections::VecDeque;
use std::io::Read;

use crate::error::{ParseError, Result};
use crate::minesweeper::formats::legend::{EMOJI_SELECTOR, Legend};
use crate::minesweeper::formats::words::{comment_start, reads_as_title};
use crate::minesweeper::formats::{size_line, tatham};
use crate::minesweeper::limits;
use crate::monitor::Monitor;
use crate::util::text::{Content, Line, Syntax, Text};

/// What is expected where a position should start.
pub(super) const START: &str = "a line like `30x16x99` or a row of a position";

/// The symbols of the `.mine` format, in lower case.
const SYMBOLS: &str = "012345678hf?#.sm";

const SYNTAX: Syntax = Syntax {
    expected: START,
    content: Content::Cells { comment_start: |line| comment_start(line, SYMBOLS) },
    is_title: |line| reads_as_title(line, SYMBOLS),
};

/// A line that is kept until its position is complete.
pub(super) struct HeldLine {
    pub(super) text: String,
    pub(super) number: u64,
    /// How many `Input:` labels came before it. Each one starts a new position.
    pub(super) input_labels: u64,
    /// How many of its characters are not separators: its width, if it is a row and no blank in it
    /// is a cell.
    pub(super) visible: usize,
    pub(super) kind: Kind,
}

/// What a line is, as far as that shows without the lines around it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    /// A game ID of Simon Tatham's Mines.
    Id,
    /// Like `30x16x99`. Where `x` is a symbol, it may yet be a row.
    WxHxM,
    /// The move `open X,Y`, which ends an answer of `solve` and a hint of `play`.
    Move,
    /// `won`, `lost` or `unfinished`, which ends a transcript of `play`.
    GameEnd {
        is_lost: bool,
    },
    Words,
    /// A row, or the numbers of a size line.
    Cells,
}

/// Reads no further than the line that is asked for, so that a co-process is never kept waiting.
pub(super) struct Lookahead<'m, R> {
    text: Text<'m, R>,
    legend: Legend,
    ahead: VecDeque<HeldLine>,
    /// The bytes that were read since the last [`release`](Self::release).
    held_bytes: usize,
}

impl HeldLine {
    pub(super) fn line(&self) -> Line<'_> {
        Line { number: Some(self.number), text: &self.text }
    }

    pub(super) fn trimmed(&self) -> &str {
        self.text.trim_ascii()
    }

    /// The error that this whole line stands where something else was `expected`.
    pub(super) fn in_place_of(&self, expected: &str) -> ParseError {
        self.line().expected(self.trimmed(), expected)
    }

    /// Whether it has nothing but separators, the symbols of the `.mine` format and those of
    /// `legend`.
    pub(super) fn is_made_of_cells(&self, legend: Legend) -> bool {
        let is_cell = |symbol| is_usual_symbol(symbol) || legend.has(symbol);
        self.text.chars().all(|symbol| is_cell(symbol) || legend.is_separator(symbol))
    }
}

impl<'m, R: Read> Lookahead<'m, R> {
    pub(super) fn new(input: R, legend: Legend, monitor: &'m dyn Monitor) -> Self {
        let is_data = move |line: &str| {
            tatham::is_id(line) || legend.is_row_of_symbols(line, is_usual_symbol)
        };
        let text = Text::new(input, &SYNTAX, monitor).always_keeping(is_data);
        Self { text, legend, ahead: VecDeque::new(), held_bytes: 0 }
    }

    /// The line that is `index` places ahead, unless the input ends before it.
    pub(super) fn peek(&mut self, index: usize) -> Result<Option<&HeldLine>> {
        while self.ahead.len() <= index && self.read_line()? {}
        Ok(self.ahead.get(index))
    }

    /// The index of the first line from `index` on that is not blank.
    pub(super) fn find_data(&mut self, mut index: usize) -> Result<Option<usize>> {
        while let Some(line) = self.peek(index)? {
            if line.kind != Kind::Blank {
                return Ok(Some(index));
            }
            index += 1;
        }
        Ok(None)
    }

    /// A line that has been peeked at or found.
    pub(super) fn get(&self, index: usize) -> &HeldLine {
        &self.ahead[index]
    }

    /// Takes a line that has been peeked at or found, and drops those before it.
    pub(super) fn take(&mut self, index: usize) -> HeldLine {
        self.ahead.drain(..=index).next_back().expect("the range holds that line")
    }

    /// Says that the lines which were taken are no longer kept.
    pub(super) fn release(&mut self) {
        self.held_bytes = 0;
    }

    /// The error that the input ends where something was `expected`.
    pub(super) fn ended(&self, expected: &str) -> ParseError {
        self.text.ended(expected)
    }

    /// False at the end of the input.
    fn read_line(&mut self) -> Result<bool> {
        if self.text.next_line()?.is_none() {
            return Ok(false);
        }
        let line = self.text.current();
        self.held_bytes += line.text.len() + 1;
        let checked =
            limits::HELD_TEXT.check(self.held_bytes).and(limits::BOARD.check(self.ahead.len()));
        checked.map_err(|error| line.past_limit(line.trimmed(), error))?;
        let text = if line.text.is_ascii() {
            line.text.to_owned()
        } else {
            line.text.replace(EMOJI_SELECTOR, "")
        };
        self.ahead.push_back(HeldLine {
            number: line.number.unwrap_or(0),
            input_labels: self.text.input_labels(),
            visible: text
                .chars()
                .filter(|&symbol| symbol != ' ' && !self.legend.is_separator(symbol))
                .count(),
            kind: Kind::of(text.trim_ascii(), self.legend),
            text,
        });
        Ok(true)
    }
}

impl Kind {
    fn of(line: &str, legend: Legend) -> Self {
        let first_word = line.split([' ', '\t']).next().unwrap_or(line);
        let starts_with = |word: &str| first_word.eq_ignore_ascii_case(word);
        match () {
            () if line.is_empty() => Self::Blank,
            () if tatham::is_id(line) => Self::Id,
            () if size_line::is_wxhxm(line) => Self::WxHxM,
            () if line.chars().all(is_usual_symbol)
                || legend.is_row_of_symbols(line, is_usual_symbol) =>
            {
                Self::Cells
            }
            () if starts_with("open") => Self::Move,
            () if starts_with("lost") => Self::GameEnd { is_lost: true },
            () if starts_with("won") || starts_with("unfinished") => {
                Self::GameEnd { is_lost: false }
            }
            () if reads_as_title(line, SYMBOLS) => Self::Words,
            () => Self::Cells,
        }
    }
}

/// Whether `symbol` is one of the [`SYMBOLS`], in either case.
fn is_usual_symbol(symbol: char) -> bool {
    matches!(symbol.to_ascii_lowercase(), '0'..='8' | 'h' | 'f' | '?' | '#' | '.' | 's' | 'm')
}
