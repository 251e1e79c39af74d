//! Reading the `.mine` format, and the transcripts of `play`, which hold many positions.

use std::io::Read;

use crate::error::{ParseError, Result};
use crate::minesweeper::limits;
use crate::minesweeper::{Position, Tile};
use crate::monitor::Monitor;
use crate::util::grid::{Grid, Size};
use crate::util::number;
use crate::util::text::{Line, Syntax, Text, is_caption};

/// With `solve`'s own marks, so that a row of them is an error and not a title.
const SYMBOLS: &str = "012345678hf?#.sm";
const SYNTAX: Syntax =
    Syntax { expected: START, symbols: SYMBOLS, is_title: |line| is_caption(line, SYMBOLS) };
const START: &str = "a line like `30x16x99` or a row of a position";

/// What separates the numbers of the first line.
const TIMES: [char; 3] = ['x', 'X', '×'];

impl Position {
    /// Reads a line `WxHxM`, which may be left out, and then rows of `0` to `8`, `F` for a flag and
    /// `H` for a hidden cell. Rows may be spaced, and any one of `?`, `#` and `.` may stand for `H`.
    /// Of several positions it gives the last.
    pub fn read(mut input: impl Read, monitor: &dyn Monitor) -> Result<Self> {
        let mut text = Text::new(&mut input as &mut dyn Read, &SYNTAX, monitor);
        let mut draft = Draft::default();
        while let Some(line) = text.next_line()? {
            draft.take(line)?;
        }
        if let Some((error, _)) = draft.surplus {
            return Err(error.into());
        }
        if draft.is_lost {
            monitor.note("this game is lost; solving its last position all the same");
        }
        match (draft.missing_row(), draft.width) {
            (None, Some(width)) => {
                let size = Size { width, height: draft.rows };
                Ok(Self { tiles: Grid::from_vec(size, draft.tiles), mines: draft.mines })
            }
            (missing, _) => Err(text.ended(missing.as_deref().unwrap_or(START)).into()),
        }
    }
}

#[derive(Default)]
struct Draft {
    width: Option<usize>,
    /// From the first line, if there was one.
    height: Option<usize>,
    mines: Option<u64>,
    tiles: Vec<Tile>,
    rows: usize,
    /// The symbol in use for a hidden cell. Where two are mixed, one of them means something else.
    hidden: Option<char>,
    /// Whether a blank line came after the last row, and after how many rows that was so.
    is_after_gap: bool,
    gaps: usize,
    /// The error for a row too many, unless it turns out to start a hint, and the rows since.
    surplus: Option<(ParseError, usize)>,
    is_lost: bool,
}

impl Draft {
    fn take(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        let text = line.trimmed();
        let is_complete = self.height == Some(self.rows);
        let starts_with = |word: &str| {
            text.split(' ').next().is_some_and(|first| first.eq_ignore_ascii_case(word))
        };
        if text.is_empty() {
            self.is_after_gap = self.rows > 0;
        } else if text.starts_with(|first: char| first.is_ascii_digit()) && text.contains(TIMES) {
            let missing = self.missing_row().map(|row| line.expected(text, &row));
            if let Some(error) = self.surplus.take().map(|(error, _)| error).or(missing) {
                return Err(error);
            }
            *self = Self::from_header(line)?;
        } else if starts_with("open") && self.height.is_none() && self.rows > 0 {
            // A hint that came before the first position.
            *self = Self::default();
        } else if !is_complete {
            self.take_row(line)?;
        } else if starts_with("open") {
            self.surplus.take_if(|&mut (_, rows)| rows == self.rows);
        } else if starts_with("won") || starts_with("lost") || starts_with("unfinished") {
            self.is_lost = starts_with("lost");
        } else {
            let expected = format!("no more than the {} rows that the first line gives", self.rows);
            self.surplus.get_or_insert_with(|| (line.expected(text, &expected), 0)).1 += 1;
        }
        Ok(())
    }

    fn from_header(line: Line<'_>) -> Result<Self, ParseError> {
        let parts = line
            .trimmed()
            .split(TIMES)
            .take(4)
            .map(|part| line.parse(part.trim_ascii(), number::natural));
        let [width, height, mines] = parts.collect::<Result<Vec<_>, _>>()?[..] else {
            return Err(
                line.expected(line.trimmed(), "`WxHxM`: the width, the height and the mines")
            );
        };
        if width == 0 || height == 0 {
            return Err(line.expected(line.trimmed(), "a width and a height of 1 or more"));
        }
        limits::BOARD
            .check(width.saturating_mul(height))
            .map_err(|error| line.past_limit(line.trimmed(), error))?;
        Ok(Self {
            width: Some(width as usize),
            height: Some(height as usize),
            mines: Some(mines),
            ..Self::default()
        })
    }

    fn missing_row(&self) -> Option<String> {
        let height = self.height.filter(|&height| height > self.rows)?;
        Some(format!("row {} of the {height} that the first line gives", self.rows + 1))
    }

    fn take_row(&mut self, line: Line<'_>) -> Result<(), ParseError> {
        self.gaps += usize::from(std::mem::take(&mut self.is_after_gap));
        if self.height.is_none() && self.gaps > 0 && self.gaps < self.rows {
            let cause =
                "a blank line splits these rows; remove it, or start each position with `WxHxM`";
            return Err(line.error(line.trimmed(), cause));
        }
        if let Some(empty) = line
            .trimmed()
            .split_terminator([',', ';', '\t'])
            .find(|cell| cell.trim_ascii().is_empty())
        {
            return Err(line.expected(&empty[..0], "a cell; write an open blank as 0"));
        }
        let (start, mut surplus) = (self.tiles.len(), line.end());
        for cell in line.trimmed().matches(|symbol| !matches!(symbol, ' ' | '\t' | ',' | ';')) {
            if Some(self.tiles.len() - start) == self.width {
                surplus = cell;
            }
            let tile = self.tile(cell).map_err(|expected| line.expected(cell, &expected))?;
            self.tiles.push(tile);
            limits::BOARD.check(self.tiles.len()).map_err(|error| line.past_limit(cell, error))?;
        }
        let count = self.tiles.len() - start;
        let width = *self.width.get_or_insert(count.max(1));
        if count != width {
            return Err(line
                .error(surplus, format!("found a ragged row of {count} cells, expected {width}")));
        }
        self.rows += 1;
        Ok(())
    }

    /// The tile that `cell` shows, or else what was expected.
    fn tile(&mut self, cell: &str) -> Result<Tile, String> {
        match cell.chars().next().map(|symbol| symbol.to_ascii_uppercase()) {
            Some(digit @ '0'..='8') => Ok(Tile::Clue(digit as u8 - b'0')),
            Some('F') => Ok(Tile::Flag),
            Some(symbol @ ('H' | '?' | '#' | '.')) => match *self.hidden.get_or_insert(symbol) {
                hidden if hidden == symbol => Ok(Tile::Hidden),
                hidden => Err(format!(
                    "`{hidden}` as for the other hidden cells; write an open blank as 0"
                )),
            },
            _ => Err("a clue from 0 to 8, `F` for a flag or `H` for a hidden cell".to_owned()),
        }
    }
}
