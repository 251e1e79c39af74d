//! Choosing the reader for an input, and reading one field into memory.

use std::io::Read;

use super::detect::{self, Contents, FieldBoundary, SAMPLE_BYTES};
use super::dialect::Dialect;
use super::evidence::Evidence;
use super::sized_fields::SizedFields;
use super::unsized_fields::UnsizedFields;
use super::visitor::{FieldInfo, Input, Visitor};
use super::{json, syntax};
use crate::error::{Error, Result};
use crate::minesweeper::board::Field;
use crate::minesweeper::formats::legend::{Legend, Role, Subject};
use crate::minesweeper::formats::{Format, tatham};
use crate::minesweeper::limits;
use crate::monitor::{Monitor, Silent};
use crate::util::grid::{Cell, Grid, Size};

/// An input with fields, whose format is known.
pub(crate) struct FieldReader<'a> {
    input: Input<'a>,
    contents: Contents,
    legend: Legend,
    monitor: &'a dyn Monitor,
}

impl<'a> FieldReader<'a> {
    /// Looks at the first MiB of `input`, to detect what `format` and `legend` leave open.
    pub(crate) fn open(
        input: &'a mut dyn Read,
        format: Option<Format>,
        legend: Legend,
        monitor: &'a dyn Monitor,
    ) -> Result<Self> {
        legend.check_subject(Subject::Field)?;
        let mut input = syntax::text(input, legend, monitor);
        let contents = detect::contents(input.raw_lines(), format, legend)?;
        Ok(Self { input, contents, legend, monitor })
    }

    /// If the whole input is under 1 MiB, reads it to `visitor` without notes and without using it
    /// up. So an error can be found before the first byte of an answer is out.
    pub(crate) fn dry_run(&mut self, visitor: &mut impl Visitor) -> Result<()> {
        let mut whole = self.input.raw_lines().peek(SAMPLE_BYTES)?;
        if whole.len() >= SAMPLE_BYTES {
            return Ok(());
        }
        let input = syntax::text(&mut whole as &mut dyn Read, self.legend, &Silent);
        FieldReader {
            input,
            contents: self.contents.clone(),
            legend: self.legend,
            monitor: &Silent,
        }
        .read(visitor)
    }

    /// Gives every field to `visitor`.
    pub(crate) fn read(mut self, visitor: &mut impl Visitor) -> Result<()> {
        let head = self.input.raw_lines().peek(SAMPLE_BYTES)?;
        if head.len() < SAMPLE_BYTES
            && head.trim_ascii().is_empty()
            && self.legend.role(' ') != Some(Role::Mine)
        {
            return visitor.blanks(head);
        }
        let (dialect, boundary) = match &self.contents {
            Contents::Json => {
                return json::read(&mut self.input, self.legend, visitor, self.monitor);
            }
            Contents::GameIds => return self.read_game_ids(visitor),
            Contents::Rows { dialect, boundary, doubt } => {
                doubt.iter().for_each(|doubt| doubt.tell(self.monitor));
                (*dialect, *boundary)
            }
        };
        if let FieldBoundary::Sizes(form) = boundary {
            return SizedFields::new(dialect, form, visitor, self.monitor).read(&mut self.input);
        }
        let mut fields = UnsizedFields::new(dialect, visitor, self.monitor);
        if boundary == FieldBoundary::BlankLinesAfterStars {
            fields.read_leading_stars(&mut self.input)?;
        }
        fields.read(&mut self.input)
    }

    fn read_game_ids(&mut self, visitor: &mut impl Visitor) -> Result<()> {
        let dialect = Evidence::default().dialect(Some(Format::Packed));
        for number in 1.. {
            let Some(line) = self.input.next_data()? else { break };
            let (field, start) = tatham::read(line)?;
            visitor.begin(FieldInfo { start, ..FieldInfo::new(number, Format::Tatham) })?;
            field.rows().try_for_each(|row| visitor.row(row, &dialect))?;
            visitor.end(field.size(), &dialect)?;
        }
        Ok(())
    }
}

impl Field {
    /// Reads one field, in any format that [`annotate`](crate::minesweeper::annotate()) takes.
    /// Without a `format`, that is detected.
    pub fn read(input: impl Read, format: Option<Format>, monitor: &dyn Monitor) -> Result<Self> {
        Ok(Self::read_with(input, format, Legend::NONE, monitor)?.0)
    }

    /// Reads one field in the symbols of `legend`, and its first click if it is a game ID with one.
    ///
    /// ```
    /// use puzl::minesweeper::{Field, Legend};
    ///
    /// let id = "3x2:1,0,u84".as_bytes();
    /// let (field, start) = Field::read_with(id, None, Legend::default(), &puzl::Silent)?;
    /// assert_eq!(field.annotated_rows(), ["*21", "12*"]);
    /// assert_eq!(start, Some(puzl::Cell { x: 1, y: 0 }));
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn read_with(
        mut input: impl Read,
        format: Option<Format>,
        legend: Legend,
        monitor: &dyn Monitor,
    ) -> Result<(Self, Option<Cell>)> {
        let mut collector = Collector::default();
        FieldReader::open(&mut input, format, legend, monitor)?.read(&mut collector)?;
        let Some(size) = collector.size.filter(|size| size.area() > 0) else {
            return Err(Error::Invalid("found no rows, expected a field".into()));
        };
        Ok((Self::new(Grid::from_vec(size, collector.mines)), collector.start))
    }
}

/// Keeps the one field of an input.
#[derive(Default)]
struct Collector {
    mines: Vec<bool>,
    size: Option<Size>,
    start: Option<Cell>,
}

impl Visitor for Collector {
    fn begin(&mut self, info: FieldInfo) -> Result<()> {
        if info.number > 1 {
            return Err(Error::Invalid("found a second field, expected only one".into()));
        }
        self.start = info.start;
        Ok(())
    }

    fn row(&mut self, mines: &[bool], _: &Dialect) -> Result<()> {
        limits::BOARD.check(self.mines.len() + mines.len())?;
        self.mines.extend_from_slice(mines);
        Ok(())
    }

    fn end(&mut self, size: Size, _: &Dialect) -> Result<()> {
        self.size = Some(size);
        Ok(())
    }
}
