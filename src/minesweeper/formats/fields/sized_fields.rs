//! Fields under size lines, as online judges give them. `0 0` may end them, as it does in UVa
//! 10189.

use super::dialect::Dialect;
use super::row;
use super::size_form::SizeForm;
use super::visitor::{FieldInfo, Input, Visitor};
use crate::error::{ParseError, Result};
use crate::minesweeper::formats::Format;
use crate::minesweeper::formats::size_line::{self, SizeLine, Width};
use crate::minesweeper::limits;
use crate::monitor::Monitor;
use crate::util::grid::Size;
use crate::util::text::Line;

pub(super) struct SizedFields<'a, V> {
    dialect: Dialect,
    form: SizeForm,
    visitor: &'a mut V,
    monitor: &'a dyn Monitor,
    mines: Vec<bool>,
    /// The fields that have begun, and the size of the last.
    fields: u64,
    last_size: Option<Size>,
    has_noted_order: bool,
}

impl<'a, V: Visitor> SizedFields<'a, V> {
    pub(super) fn new(
        dialect: Dialect,
        form: SizeForm,
        visitor: &'a mut V,
        monitor: &'a dyn Monitor,
    ) -> Self {
        Self {
            dialect,
            form,
            visitor,
            monitor,
            mines: vec![],
            fields: 0,
            last_size: None,
            has_noted_order: false,
        }
    }

    /// Reads to the end of `input`.
    pub(super) fn read(&mut self, input: &mut Input<'_>) -> Result<()> {
        // If `0 0` came last, the `Input:` labels before it. Only another such label may follow.
        let mut labels_at_end = None;
        while let Some(size_line) = self.next_size(input, labels_at_end.take())? {
            if size_line.size.area() == 0 {
                labels_at_end = Some(input.input_labels());
                self.last_size = None;
                continue;
            }
            let size = self.read_field(input, size_line)?;
            self.last_size = Some(size);
            if self.form == SizeForm::OneLine && size == size_line.size && !self.dialect.is_sheet {
                let next = FieldInfo::new(self.fields + 1, self.dialect.format);
                self.fields +=
                    self.visitor.take_fields(input.raw_lines(), &self.dialect, size.width, next)?;
            }
        }
        match (self.dialect.format, self.last_size, self.fields) {
            (Format::Uva, Some(_), 1) => self.monitor.note_with_remedy(
                "read as uva, though the input ends without `0 0`; a packed field is answered without `Field #1:`",
                &Format::Packed.as_remedy(),
            ),
            (Format::Uva, Some(_), _) => self.monitor.note("the input ends without `0 0`, so it may be cut short"),
            _ => {}
        }
        Ok(())
    }

    /// The next size, unless the input ends.
    #[inline]
    fn next_size(
        &mut self,
        input: &mut Input<'_>,
        labels_at_end: Option<u64>,
    ) -> Result<Option<SizeLine>> {
        if self.last_size.is_some()
            && self.form == SizeForm::OneLine
            && let Some((size, length)) = size_line::short_size(input.raw_lines().buffered())
        {
            input.raw_lines().skip(length, 1);
            return Ok(Some(SizeLine { size, mines: None }));
        }
        if !self.advance_to_size(input)? {
            return Ok(None);
        }
        let line = input.current();
        if labels_at_end == Some(input.input_labels()) {
            return Err(line.expected(line.trimmed(), "nothing after `0 0`").into());
        }
        self.expect_numbers(line)?;
        if self.form != SizeForm::TwoLines {
            return Ok(Some(checked_size(&[line])?));
        }
        let (number, text) = (line.number, line.text.to_owned());
        if !self.advance_to_size(input)? {
            return Err(input.ended("the second side of the field").into());
        }
        self.expect_numbers(input.current())?;
        Ok(Some(checked_size(&[Line { number, text: &text }, input.current()])?))
    }

    /// Reads on to the next line with something in it. False at the end of the input.
    fn advance_to_size(&self, input: &mut Input<'_>) -> Result<bool> {
        while let Some(line) = input.next_data()? {
            if !self.dialect.is_blank(line.text) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn expect_numbers(&self, line: Line<'_>) -> Result<(), ParseError> {
        if self.form.matches(line.trimmed()) {
            return Ok(());
        }
        let expected = match self.last_size {
            Some(size) => format!("{}, and then another size", size_line::no_further_row(size)),
            None => "a size such as `ROWS COLS` before a field".to_owned(),
        };
        Err(line.expected(line.trimmed(), &expected))
    }

    /// Reads the rows under `size_line`, and gives their size.
    #[inline]
    fn read_field(&mut self, input: &mut Input<'_>, size_line: SizeLine) -> Result<Size> {
        self.fields += 1;
        self.visitor.begin(FieldInfo::new(self.fields, self.dialect.format))?;
        let input_labels = input.input_labels();
        let mut size = size_line.size;
        let mut rows = 0;
        loop {
            if !self.dialect.is_sheet {
                rows += self.visitor.take_rows(
                    input.raw_lines(),
                    &self.dialect,
                    size.width,
                    size.height - rows,
                )?;
            }
            if rows == size.height {
                self.visitor.end(size, &self.dialect)?;
                return Ok(size);
            }
            self.read_row(input, input_labels, rows, size)?;
            let line = input.current();
            if rows == 0 {
                size = self.oriented(size_line, line);
            }
            row::check_width(&self.dialect, line, self.mines.len(), Width::Given(size))?;
            self.visitor.row(&self.mines, &self.dialect)?;
            rows += 1;
        }
    }

    /// Reads the row that follows this many `rows` of a field of this `size`.
    fn read_row(
        &mut self,
        input: &mut Input<'_>,
        input_labels: u64,
        rows: usize,
        size: Size,
    ) -> Result<()> {
        let missing = || size_line::missing_row(rows, size);
        while input.next_line()?.is_some() {
            let line = input.current();
            if self.dialect.is_blank(line.text) {
                continue;
            }
            let outcome = row::read(&mut self.dialect, line, &mut self.mines);
            if input.input_labels() > input_labels
                || outcome.is_err() && self.form.matches(line.trimmed())
            {
                return Err(line.expected(line.trimmed(), &missing()).into());
            }
            return Ok(outcome?);
        }
        Err(input.ended(&missing()).into())
    }

    /// The size in the order of the sides that fits the `first` row, which has just been read.
    fn oriented(&mut self, size_line: SizeLine, first: Line<'_>) -> Size {
        let size = size_line.with_width(self.mines.len()).unwrap_or(size_line.size);
        if size != size_line.size && !std::mem::replace(&mut self.has_noted_order, true) {
            let number = first.number.unwrap_or(0);
            self.monitor
                .note(&format!("the size above line {number} is read with the columns first"));
        }
        size
    }
}

/// The size on these `lines`: that of a field, or `0 0`.
fn checked_size(lines: &[Line<'_>]) -> Result<SizeLine, ParseError> {
    let size_line = SizeLine::read(lines)?;
    let (line, Size { width, height }) = (lines[lines.len() - 1], size_line.size);
    limits::WIDTH
        .check(width.min(height))
        .map_err(|error| line.past_limit(line.trimmed(), error))?;
    if (height == 0) != (width == 0) {
        return Err(line.expected(line.trimmed(), "a field with both rows and columns, or `0 0`"));
    }
    Ok(size_line)
}
