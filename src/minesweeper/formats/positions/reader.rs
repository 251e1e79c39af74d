//! Reading one position after another, and passing over what stands between them.

use std::io::Read;

use super::cells::Cells;
use super::lookahead::{HeldLine, Kind, Lookahead, START};
use super::notes::NoteLog;
use super::rows::{self, BlankLine};
use super::size::{self, Setting, SizeLineAhead};
use super::symbols;
use crate::error::Result;
use crate::minesweeper::board::{Game, Move, Position, Tile};
use crate::minesweeper::formats::legend::{Legend, Subject};
use crate::minesweeper::formats::{size_line, tatham};
use crate::monitor::Monitor;
use crate::util::grid::{Grid, Size};

/// The positions of an input, one at a time, in memory that does not grow with their number.
///
/// A position with a size line is handed over as soon as its last row is in. One without ends at a
/// blank line, a move or the end of the input. An input with no position is an error, and nothing
/// follows an error.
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
pub struct Positions<'m, R> {
    lines: Lookahead<'m, R>,
    legend: Legend,
    notes: NoteLog<'m>,
    blank_line: BlankLine,
    last: Option<LastPosition>,
    /// How the game ended, if a line after the last position says so.
    game_end: Option<Kind>,
    has_failed: bool,
}

/// What is remembered of the position that was read last.
#[derive(Clone, Copy)]
struct LastPosition {
    /// The number of its first line.
    line: u64,
    input_labels: u64,
    /// Its size, if a size line gave it.
    size: Option<Size>,
    /// The symbols that a row too many would be made of.
    legend: Legend,
}

impl Position {
    /// Reads a position in the `.mine` format: a line `WxHxM`, which may be left out, and then rows
    /// of `0` to `8`, `F` for a flag and `H` for a hidden cell. It takes whatever [`Positions`]
    /// does, and of several positions it gives the last.
    pub fn read(mut input: impl Read, monitor: &dyn Monitor) -> Result<Self> {
        let positions = Positions::new(&mut input as &mut dyn Read, Legend::NONE, monitor);
        Ok(positions.into_last()?.0)
    }
}

impl<'m, R: Read> Positions<'m, R> {
    /// Reads `input`, in the symbols of `legend`. What that leaves out is read as the `.mine`
    /// format or by the legend of another known program. The `monitor` gets a note on whatever is
    /// assumed or passed over.
    pub fn new(input: R, legend: Legend, monitor: &'m dyn Monitor) -> Self {
        Self {
            lines: Lookahead::new(input, legend, monitor),
            legend,
            notes: NoteLog::new(monitor),
            blank_line: BlankLine::Separates,
            last: None,
            game_end: None,
            has_failed: false,
        }
    }

    /// The line, counted from 1, on which the last position started. It is 0 before the first.
    pub fn line(&self) -> u64 {
        self.last.map_or(0, |last| last.line)
    }

    /// The last position, and how many were passed over to reach it. The earlier positions in the
    /// transcript of a game do not count.
    pub fn into_last(mut self) -> Result<(Position, u64)> {
        self.blank_line = BlankLine::IsRefused;
        let (mut last, mut count) = (None, 0);
        while let Some(position) = self.read_next()? {
            last = Some(position);
            count += 1;
        }
        let last = last.ok_or_else(|| self.lines.ended(START))?;
        if self.game_end == Some(Kind::GameEnd { is_lost: true }) {
            self.notes.monitor.note("this game is lost; solving its last position all the same");
        }
        Ok((last, if self.game_end.is_some() { 0 } else { count - 1 }))
    }

    fn read_next(&mut self) -> Result<Option<Position>> {
        self.legend.check_subject(Subject::Position)?;
        while let Some(index) = self.lines.find_data(0)? {
            self.lines.release();
            let &HeldLine { kind, input_labels, .. } = self.lines.get(index);
            let last = self.last.filter(|last| last.input_labels == input_labels);
            let size_above = last.and_then(|last| last.size);
            let setting = Setting {
                is_after_sized: size_above.is_some(),
                must_not_wait: self.must_not_wait(),
            };
            let size_ahead =
                size::size_ahead(&mut self.lines, index, self.legend, setting, &mut self.notes)?;
            let position = match (kind, size_ahead, size_above) {
                (Kind::Id, ..) => self.read_id(index)?,
                (_, Some(size_ahead), _) if size_ahead.fits || size_above.is_none() => {
                    self.read_sized(size_ahead)?
                }
                (Kind::Move | Kind::GameEnd { .. }, ..) if last.is_some() => {
                    self.pass_over_play(index, size_above.is_some());
                    continue;
                }
                (_, _, Some(size)) => {
                    self.pass_over_trailer(index, size)?;
                    continue;
                }
                _ => self.read_unsized(index)?,
            };
            self.game_end = None;
            return Ok(Some(position));
        }
        if self.last.is_none() { Err(self.lines.ended(START).into()) } else { Ok(None) }
    }

    /// A caller that wants every position may be a co-process.
    fn must_not_wait(&self) -> bool {
        self.blank_line == BlankLine::Separates
    }

    /// The position of a game ID is what its first click opens.
    fn read_id(&mut self, index: usize) -> Result<Position> {
        let line = self.lines.take(index);
        let (field, start) = tatham::read(line.line())?;
        let mut game = Game::new(field);
        if let Some(start) = start {
            game.play(Move::Open(start)).expect("an ID's first click is on its field");
        } else {
            self.notes.give(line.number, "this ID has no first click, so every cell is hidden");
        }
        self.remember(&line, None, self.legend);
        Ok(game.position().clone())
    }

    fn read_sized(&mut self, size_ahead: SizeLineAhead) -> Result<Position> {
        let first = self.lines.take(size_ahead.start);
        let second = (size_ahead.end > size_ahead.start)
            .then(|| self.lines.take(size_ahead.end - size_ahead.start - 1));
        size::check(size_ahead.size, second.as_ref().unwrap_or(&first))?;
        let must_not_wait = self.must_not_wait();
        let rows =
            rows::take_sized(&mut self.lines, &first, size_ahead.size, self.legend, must_not_wait)?;
        if size_ahead.is_transposed {
            self.notes
                .give(first.number, "the sides are read in the other order, which fits the rows");
        }
        Ok(Position {
            tiles: self.read_tiles(&first, &rows, Some(size_ahead.size))?,
            mines: size_ahead.mines,
        })
    }

    fn read_unsized(&mut self, index: usize) -> Result<Position> {
        let Self { lines, blank_line, legend, notes, .. } = self;
        let rows = rows::take_unsized(lines, index, *blank_line, *legend, notes)?;
        Ok(Position { tiles: self.read_tiles(&rows[0], &rows, None)?, mines: None })
    }

    /// The tiles of the position that has this `first` line and these `rows`.
    fn read_tiles(
        &mut self,
        first: &HeldLine,
        rows: &[HeldLine],
        size: Option<Size>,
    ) -> Result<Grid<Tile>> {
        let cells = Cells::read(rows, size, self.legend, &mut self.notes)?;
        let (tiles, legend) = symbols::tiles(&cells, rows[0].number, &mut self.notes)?;
        self.remember(first, size, legend);
        Ok(tiles)
    }

    fn remember(&mut self, first: &HeldLine, size: Option<Size>, legend: Legend) {
        self.last = Some(LastPosition {
            line: first.number,
            input_labels: first.input_labels,
            size,
            legend,
        });
    }

    /// Passes over a move or the end of a game, which `solve` and `play` write after a position.
    fn pass_over_play(&mut self, index: usize, is_after_size_line: bool) {
        let line = self.lines.take(index);
        if line.kind != Kind::Move {
            self.game_end = Some(line.kind);
        } else if !is_after_size_line {
            self.notes.give(line.number, "the move after a position is passed over");
        }
    }

    /// Passes over what follows the rows of a position of this `size`: a line that is not made of
    /// cells, or the rows of a hint. Any other row is one too many.
    fn pass_over_trailer(&mut self, index: usize, size: Size) -> Result<()> {
        let legend = self.last.map_or(self.legend, |last| last.legend);
        let line = self.lines.take(index);
        // The score after a series of games has lines of digits, which are no rows.
        let is_score = self.game_end.is_some() && line.trimmed().parse::<u64>().is_ok();
        if is_score || line.visible == 0 || !line.is_made_of_cells(legend) {
            self.notes.give(
                line.number,
                "the position is complete, so lines that are not made of cells are passed over",
            );
            return Ok(());
        }
        let mut rows = 1;
        while let Some(index) = self.lines.find_data(0)? {
            let next = self.lines.take(index);
            if rows == size.height && next.kind == Kind::Move {
                return Ok(());
            }
            if rows == size.height || !next.is_made_of_cells(legend) {
                break;
            }
            rows += 1;
        }
        Err(line.in_place_of(&size_line::no_further_row(size)).into())
    }
}

impl<R: Read> Iterator for Positions<'_, R> {
    type Item = Result<Position>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let outcome = self.read_next();
        self.has_failed = outcome.is_err();
        outcome.transpose()
    }
}
