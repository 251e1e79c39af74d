//! The fields of an input, a row at a time, in memory that depends on their width alone.
//!
//! The start of the input settles the style. The same strict parser then goes on alone, and a row
//! that contradicts it is an error.

use std::io::Read;

use super::choose::{Reading, choose};
use super::input::{Input, Parsed, SAMPLE, is_array};
use super::legend::Role::{self, Clue, Empty, Mine};
use super::{Format, ReadOptions, json, rows::RowReader, style::Split, tatham};
use crate::minesweeper::{board::Field, limits};
use crate::{Cell, Error, Monitor, Remedy, Size, error::Result, util::grid::Grid};

/// The fields of an input, each with its first click if it is a game ID that has one. Each is held
/// in memory, so the limit on a game applies. Stop at the first error.
///
/// ```
/// use puzl::minesweeper::Fields;
///
/// let mut fields = Fields::new("3x3:1,0,u840\n3x3:u008\n".as_bytes(), None, &puzl::Silent);
/// let (field, start) = fields.next().expect("there are two")?;
/// assert_eq!(field.annotated_rows(), ["*21", "12*", "011"]);
/// assert_eq!((start, fields.count()), (Some(puzl::Cell { x: 1, y: 0 }), 1));
/// # Ok::<(), puzl::Error>(())
/// ```
pub struct Fields<'m> {
    pub(crate) input: Input<'m>,
    pub(crate) reader: RowReader,
    /// How the current field is written, and its first click.
    pub(crate) format: Option<Format>,
    pub(crate) start: Option<Cell>,
    /// The rows that are left of a JSON array or a game ID, which is read whole.
    pub(crate) held_rows: Option<std::vec::IntoIter<Vec<Role>>>,
    pub(crate) has_cell_arrays: bool,
    /// The bytes that are tried first. If they do not settle the style, a whole `SAMPLE` is.
    pub(crate) sample: usize,
}

impl Field {
    /// Reads one field, in any form that [`annotate`](crate::minesweeper::annotate()) takes. The
    /// `options` are `None`, `Some(format)` or [`ReadOptions`].
    pub fn read(
        input: impl Read,
        options: impl Into<ReadOptions>,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        Ok(Fields::new(input, options, monitor).only()?.0)
    }
}

impl std::str::FromStr for Field {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text.as_bytes(), None, &crate::Silent)
    }
}

impl<'m> Fields<'m> {
    /// Reads `input`. The `monitor` gets a note on whatever is passed over.
    pub fn new(
        input: impl Read + 'm,
        options: impl Into<ReadOptions>,
        monitor: &'m dyn Monitor,
    ) -> Self {
        let input = Input::new(input, true, options.into(), monitor);
        let (reader, format, start, held_rows) = Default::default();
        Self { input, reader, format, start, held_rows, has_cell_arrays: false, sample: SAMPLE }
    }

    /// The one field of the input, and its first click. It fails if there is none, or a second.
    pub fn only(mut self) -> Result<(Field, Option<Cell>)> {
        let (first, has_second) = (self.read_field()?, self.next_field()?);
        let found = if has_second { "several fields" } else { "no field" };
        first.filter(|_| !has_second).ok_or(Error::Invalid(format!("found {found}, expected one")))
    }

    /// Begins the next field. False at the end of the input. A stream of rows goes on in its style.
    pub(crate) fn next_field(&mut self) -> Result<bool> {
        let goes_on = self.format.is_some() && self.held_rows.is_none();
        let outcome = if goes_on { self.reader.next_board(&mut self.input) } else { self.detect() };
        self.input.or_fault(outcome)
    }

    /// The next row of the field.
    pub(crate) fn next_row(&mut self) -> Result<Option<&[Role]>> {
        if self.input.next == self.input.held.len() {
            self.input.release();
        }
        let outcome = match &mut self.held_rows {
            Some(rows) => Ok(rows.next().map(|row| self.reader.row = row).is_some()),
            None => self.reader.next_row(&mut self.input),
        };
        let outcome = self.reader.or_unknown_symbol(outcome, true);
        Ok(self.input.or_fault(outcome)?.then_some(&self.reader.row))
    }

    /// Finds how the field that comes next is written, and begins it.
    fn detect(&mut self) -> Parsed<bool> {
        // A line of blanks may be a row of a garden, so no more than a sample of those is held.
        self.format = self.format.or(self.input.options.format);
        let is_whole = matches!(self.format, Some(Format::Json | Format::Tatham));
        self.input.skip(|text| text.is_empty() || is_whole && text.trim_ascii().is_empty());
        self.input.release();
        self.input.max_bytes = SAMPLE;
        let first = self.input.skip(|text| text.trim_ascii().is_empty()).cloned();
        let text = first.as_ref().map_or("", |line| line.text.trim_ascii());
        self.format = self.format.or(is_array(text).then_some(Format::Json));
        self.format = self.format.or(tatham::is_id(text).then_some(Format::Tatham));
        self.input.max_bytes = usize::MAX;
        let rows: Vec<Vec<Role>> = match (self.format, first) {
            (Some(Format::Tatham), Some(line)) => {
                let (field, start) = tatham::read(line.line())?;
                (self.start, self.input.next) = (start, self.input.next + 1);
                let role = |&is_mine: &bool| if is_mine { Mine } else { Empty };
                field.rows().map(|row| row.iter().map(role).collect()).collect()
            }
            (Some(Format::Json), Some(line)) => {
                let values = json::parse(&mut self.input)?;
                let reading = json::read(&values, &self.input.options.legend, &line)?;
                self.has_cell_arrays = values.iter().any(serde_json::Value::is_array);
                let (reader, board) = reading.map(|one| (one.reader, one.boards)).unzip();
                self.reader = reader.unwrap_or_default();
                let rows = board.map(|boards| boards[0].rows().map(<[Role]>::to_vec).collect());
                rows.unwrap_or(vec![vec![]; values.len()])
            }
            _ if self.input.held.is_empty() => return Ok(false),
            _ => return self.start_stream(),
        };
        self.held_rows = Some(rows.into_iter());
        Ok(true)
    }

    /// Settles the style on a sample, and goes back to its first line to read every row so.
    fn start_stream(&mut self) -> Parsed<bool> {
        let reading = settle_style(&mut self.input, self.sample)?;
        let (RowReader { style, seen, .. }, monitor) = (&reading.reader, self.input.text.monitor);
        let is_striped = seen.0.len() == 1 && (seen.has('*') || seen.has('x'));
        let is_bare_column = style.split == Split::Packed && seen.symbol(Empty).is_some();
        if is_striped && (style.split == Split::Spaced || is_bare_column) && self.format.is_none() {
            let note = "rows of one symbol are read as a spaced field, not as a garden";
            monitor.note_with_remedy(note, &Remedy::Format(Format::Garden.to_string()));
        }
        let is_divided = reading.boards.len() > 1 && self.input.text.input_labels == 0;
        if style.is_double_spaced && reading.size().height > 1 {
            monitor.note("a blank line follows every row, so they are ignored");
        } else if is_divided && style.size_form.is_none() {
            monitor.note("a blank line ends a field, so there are several");
        }
        self.format = self.format.or(Some(reading.format()));
        (self.reader, self.input.next, self.input.max_bytes) = (reading.reader, 0, usize::MAX);
        self.reader.next_board(&mut self.input)
    }

    fn read_field(&mut self) -> Result<Option<(Field, Option<Cell>)>> {
        let (mut mines, mut size) = (vec![], Size { width: 0, height: 0 });
        let has_field = self.next_field()?;
        while has_field && let Some(row) = self.next_row()? {
            size = Size { width: row.len(), height: size.height + 1 };
            limits::BOARD.check(size.area())?;
            mines.extend(row.iter().map(|&role| role == Mine));
        }
        Ok((size.area() > 0).then(|| (Field::new(Grid::from_vec(size, mines)), self.start)))
    }
}

impl Iterator for Fields<'_> {
    type Item = Result<(Field, Option<Cell>)>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_field().transpose()
    }
}

/// The reading of a `sample` of this many bytes, or of a larger one if that is not enough.
fn settle_style(input: &mut Input, sample: usize) -> Parsed<Reading> {
    // However long its lines are, a sample has two rows, and any gap between them.
    let longest = input.held.iter().map(|line| line.text.len()).max().unwrap_or(0);
    input.max_bytes = sample.max(2 * longest + 4);
    input.skip(|_| true);
    let has_clues = |one: &Reading| one.reader.seen.0.iter().any(|it| matches!(it.0, Clue(_)));
    match choose(input) {
        Ok(one) if one.reader.board.mines.is_some() => Err(input.held[0].expected("`ROWS COLS`")),
        Ok(one) if input.is_sample() && has_clues(&one) => settle_style(input, usize::MAX),
        Ok(one) if one.is_sound() => Ok(one),
        _ if input.is_sample() && sample < SAMPLE => settle_style(input, SAMPLE),
        outcome => outcome,
    }
}
