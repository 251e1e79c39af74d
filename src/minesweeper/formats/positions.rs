//! The positions of an input, one after another, and what may stand between them.

use std::io::Read;

use super::input::{HeldLine, Input, Parsed, is_data};
use super::style::{SizeForm, has_content, size_line};
use super::{Legend, ReadOptions, choose::choose, legend::Role, moves::is_play, tatham};
use crate::minesweeper::board::{Game, Move, Position, Tile};
use crate::{Error, Monitor, Size, error::Result, util::text::is_title, util::text::tokens};

const NO_MORE_ROWS: &str = "a size line, as the rows above have ended; take out any gap in them";

/// The positions of an input, one at a time, in memory that does not grow with their number.
///
/// A position with a size line is handed over as soon as its last row is in. One without ends at a
/// blank line, a move or the end of the input. An input with no position is an error. After a position
/// that cannot be read, it goes on with the next.
///
/// ```
/// use puzl::minesweeper::{Legend, Positions};
///
/// let text = "3x1x1\n1HH\nSaved by some program\n2 2 1\n1?\n??\n";
/// let positions = Positions::new(text.as_bytes(), Legend::default(), &puzl::Silent);
/// let all = positions.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(all[1].to_string(), "2x2x1\n1H\nHH\n");
///
/// let positions = Positions::new("1oo\n".as_bytes(), "hidden=o".parse()?, &puzl::Silent);
/// let (last, passed_over) = positions.into_last()?;
/// assert_eq!((last.to_string().as_str(), passed_over), ("1HH\n", 0));
/// # Ok::<(), puzl::Error>(())
/// ```
pub struct Positions<'m> {
    input: Input<'m>,
    previous: Previous,
    /// The first line of the last position, and the `Input:` labels above it.
    line: u64,
    example: u64,
    /// Whether the last position is followed by the end of its game.
    has_game_ended: bool,
}

/// What was read last, if the lines that come next stand right below it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Previous {
    Nothing,
    /// A position, with the size that its size line gave.
    Position(Option<Size>),
    /// A position that could not be read, and may have more rows.
    Misfit,
    /// Input that cannot be read any further.
    End,
}

impl Position {
    /// Reads a position in the `.mine` format: a line `WxHxM`, which may be left out, and then rows
    /// of `0` to `8`, `F` for a flag and `H` for a hidden cell. It takes whatever [`Positions`]
    /// does, and of several positions it gives the last.
    pub fn read(input: impl Read, monitor: &dyn Monitor) -> Result<Self> {
        Ok(Positions::new(input, Legend::default(), monitor).into_last()?.0)
    }
}

impl std::str::FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text.as_bytes(), &crate::Silent)
    }
}

impl<'m> Positions<'m> {
    /// Reads `input`, in the symbols of `legend`, and of a known legend for the roles that it leaves
    /// out. The `monitor` gets a note on a title that is passed over.
    pub fn new(input: impl Read + 'm, legend: Legend, monitor: &'m dyn Monitor) -> Self {
        let input = Input::new(input, false, ReadOptions { format: None, legend }, monitor);
        Self { input, previous: Previous::Nothing, line: 0, example: 0, has_game_ended: false }
    }

    /// The line, counted from 1, on which the last position started. It is 0 before the first.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The last position, and how many were passed over to reach it. The earlier positions in the
    /// transcript of a game do not count.
    pub fn into_last(mut self) -> Result<(Position, u64)> {
        self.input.can_wait = true;
        let mut last = Err(self.input.text.ended("a position").into());
        for (position, passed_over) in self.by_ref().zip(0..) {
            last = Ok((position?, passed_over));
        }
        last.map(|(position, count)| (position, if self.has_game_ended { 0 } else { count }))
    }

    fn read_next(&mut self) -> Parsed<Option<Position>> {
        loop {
            self.input.release();
            self.input.max_bytes = usize::MAX;
            let Some(first) = self.input.skip(|text| !has_content(text)).cloned() else {
                return (self.line > 0).then_some(None).ok_or(self.input.text.ended("a position"));
            };
            if first.example != self.example || self.input.next > 0 && !self.input.can_wait {
                (self.previous, self.example) = (Previous::Nothing, first.example);
            }
            self.input.next += 1;
            let second = self.input.next;
            if !self.passes_over(first.text.trim_ascii()) {
                let position = self.read_position(&first).inspect_err(|_| self.input.next = second);
                let Ok(None) = position else { return position };
            }
        }
    }

    /// Whether a trimmed line is one of those that follow a position, and starts no other.
    fn passes_over(&mut self, text: &str) -> bool {
        let is_score = self.has_game_ended && (text.parse::<u64>().is_ok() || text.contains('%'));
        let is_played = self.line > 0 && is_play(text) || is_score;
        self.has_game_ended |= is_played && !text.contains(',');
        let is_word = |token| is_title(token, |text| is_data(text, &self.input.options.legend));
        match self.previous {
            Previous::Misfit => !has_sides(text) && !tatham::is_id(text),
            Previous::Position(Some(_)) if tokens(text).any(is_word) => !tatham::is_id(text),
            _ => is_played,
        }
    }

    /// Reads the position that starts with this line. `None` if it is the board of a hint.
    fn read_position(&mut self, first: &HeldLine) -> Parsed<Option<Position>> {
        (self.line, self.has_game_ended) = (first.number, false);
        // The position of a game ID is what its first click opens, if it has one.
        if tatham::is_id(first.text.trim_ascii()) {
            let (field, start) = tatham::read(first.line())?;
            let mut game = Game::new(field);
            start.inspect(|&start| game.play(Move::Open(start)).expect("it is on the field"));
            self.previous = Previous::Nothing;
            return Ok(Some(game.position().clone()));
        }
        // Only the lines ahead show whether there are rulers, gaps, or short rows to be filled up.
        if !has_sides(&first.text) && (self.input.can_wait || self.input.options.legend.has(' ')) {
            // To hold the lines of later positions too would make each cost as much as all of them.
            let rows = size_line(&first.text).map_or(u64::MAX, |(_, size, _)| size.height as u64);
            while let Some(HeldLine { number, text, example }) = self.input.skip(|_| false)
                && !(text.is_empty() || is_play(text) || *example != first.example)
                && (number - first.number <= rows || size_line(text).is_none())
            {
                self.input.next += 1;
            }
        } else if has_sides(&first.text) {
            self.input.skip(|text| !has_content(text));
        }
        let reading = choose(&mut self.input)?;
        let (size, is_sized) = (reading.size(), reading.reader.style.size_form.is_some());
        let has_move = self.input.held.get(self.input.next).is_some_and(|line| is_play(&line.text));
        self.previous = match self.previous {
            _ if is_sized => Previous::Position(Some(size)),
            Previous::Position(above) if has_move && above == Some(size) => return Ok(None),
            Previous::Position(_) => return Err(first.expected(NO_MORE_ROWS)),
            _ if has_move => Previous::Nothing,
            _ => Previous::Position(None),
        };
        let tiles = reading.boards[0].map(|&role| match role {
            Role::Clue(clue) => Tile::Clue(clue),
            Role::Flag => Tile::Flag,
            _ => Tile::Hidden,
        });
        Ok(Some(Position { tiles, mines: reading.reader.board.mines }))
    }
}

impl Iterator for Positions<'_> {
    type Item = Result<Position>;

    fn next(&mut self) -> Option<Self::Item> {
        let outcome = (self.previous != Previous::End).then(|| self.read_next())?;
        let outcome = self.input.or_fault(outcome).inspect_err(|error| {
            self.previous =
                if matches!(error, Error::Parse(_)) { Previous::Misfit } else { Previous::End };
            self.line = self.line.max(1);
        });
        outcome.transpose()
    }
}

/// Whether `text` is a size line of more than one number.
fn has_sides(text: &str) -> bool {
    size_line(text).is_some_and(|(form, ..)| form != SizeForm::Square)
}
