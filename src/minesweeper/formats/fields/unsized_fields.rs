//! Fields without a size line. One ends at a blank line, unless a blank line follows every row.

use super::detect::{self, Contents};
use super::dialect::Dialect;
use super::row;
use super::symbols::Symbols;
use super::visitor::{FieldInfo, Input, Visitor};
use crate::error::Result;
use crate::minesweeper::formats::Format;
use crate::minesweeper::formats::size_line::Width;
use crate::monitor::Monitor;
use crate::util::grid::Size;
use crate::util::text::Line;

pub(super) struct UnsizedFields<'a, V> {
    dialect: Dialect,
    visitor: &'a mut V,
    monitor: &'a dyn Monitor,
    mines: Vec<bool>,
    /// The rows so far of the current field. Its height is 0 between fields.
    size: Size,
    /// The fields that have begun.
    fields: u64,
    has_noted_blank_line: bool,
}

impl<'a, V: Visitor> UnsizedFields<'a, V> {
    pub(super) fn new(dialect: Dialect, visitor: &'a mut V, monitor: &'a dyn Monitor) -> Self {
        let size = Size { width: 0, height: 0 };
        Self {
            dialect,
            visitor,
            monitor,
            mines: vec![],
            size,
            fields: 0,
            has_noted_blank_line: false,
        }
    }

    /// Reads to the end of `input`.
    pub(super) fn read(&mut self, input: &mut Input<'_>) -> Result<()> {
        // The number of the first blank line since the last row.
        let mut gap = None;
        let mut input_labels = input.input_labels();
        while input.next_line()?.is_some() {
            let line = input.current();
            if self.dialect.is_blank(line.text) {
                gap = gap.or(line.number);
                continue;
            }
            if std::mem::replace(&mut input_labels, input.input_labels()) < input_labels {
                self.end_field()?;
            } else if self.size.height > 0 {
                self.pass_gap(gap, line)?;
            }
            gap = None;
            self.read_row(line)?;
            if !self.dialect.is_double_spaced && !self.dialect.is_sheet {
                self.size.height += self.visitor.take_rows(
                    input.raw_lines(),
                    &self.dialect,
                    self.size.width,
                    usize::MAX,
                )?;
            }
        }
        self.end_field()
    }

    /// Reads packed rows of nothing but `*`. They are only counted until what follows shows what
    /// `*` is: empty if an `x` comes, and else a mine.
    pub(super) fn read_leading_stars(&mut self, input: &mut Input<'_>) -> Result<()> {
        let Some(first) = input.next_data()? else { return Ok(()) };
        row::read(&mut self.dialect, first, &mut self.mines)?;
        let width = self.mines.len();
        let stars = vec![b'*'; width];
        let mut rows = 1;
        while let Some([b'\n' | b'\r', ..]) =
            input.raw_lines().peek(width + 1)?.strip_prefix(&stars[..])
        {
            input.raw_lines().skip(width + 1, 1);
            rows += 1;
        }
        let rest = detect::contents(input.raw_lines(), Some(Format::Packed), self.dialect.given)?;
        if matches!(rest, Contents::Rows { dialect, .. } if dialect.symbols.printed_mine() == 'x') {
            self.dialect.symbols =
                Symbols::infer(&['x', '*', '.'], Format::Packed, self.dialect.given);
            self.mines.fill(false);
        }
        (0..rows).try_for_each(|_| self.pass_row_on())
    }

    /// Deals with what lies between the last row and `line`: a `gap` of blank lines, or none.
    fn pass_gap(&mut self, gap: Option<u64>, line: Line<'_>) -> Result<()> {
        let has_blank_cells = self.dialect.has_blank_cells();
        match (gap, self.dialect.is_double_spaced) {
            (Some(_), _) if has_blank_cells => {
                let empty = Line { number: gap, text: "" };
                Ok(row::check_width(&self.dialect, empty, 0, Width::AsAbove(self.size.width))?)
            }
            (Some(_), true) => {
                self.note_blank_line("a blank line follows every row, so blank lines are ignored");
                Ok(())
            }
            (Some(number), false) => {
                if !self.has_noted_blank_line {
                    self.note_blank_line(&format!(
                        "the blank line {number} ends a field, and another follows"
                    ));
                }
                self.end_field()
            }
            (None, true) if !has_blank_cells => {
                let expected =
                    "a blank line before it, as before every row of the first MiB; remove them all";
                Err(line.expected(line.trimmed(), expected).into())
            }
            (None, _) => Ok(()),
        }
    }

    fn note_blank_line(&mut self, note: &str) {
        if !std::mem::replace(&mut self.has_noted_blank_line, true) {
            self.monitor.note(note);
        }
    }

    fn read_row(&mut self, line: Line<'_>) -> Result<()> {
        row::read(&mut self.dialect, line, &mut self.mines)?;
        if self.size.height > 0 {
            row::check_width(
                &self.dialect,
                line,
                self.mines.len(),
                Width::AsAbove(self.size.width),
            )?;
        }
        self.pass_row_on()
    }

    fn pass_row_on(&mut self) -> Result<()> {
        if self.size.height == 0 {
            self.fields += 1;
            self.size.width = self.mines.len();
            self.visitor.begin(FieldInfo::new(self.fields, self.dialect.format))?;
        }
        self.size.height += 1;
        self.visitor.row(&self.mines, &self.dialect)
    }

    fn end_field(&mut self) -> Result<()> {
        let size = std::mem::replace(&mut self.size, Size { width: 0, height: 0 });
        if size.height == 0 { Ok(()) } else { self.visitor.end(size, &self.dialect) }
    }
}
