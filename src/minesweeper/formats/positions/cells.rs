//! Cutting the rows of a position into a rectangle of symbols.

use super::blanks::{self, Columns};
use super::lookahead::HeldLine;
use super::notes::NoteLog;
use crate::error::ParseError;
use crate::minesweeper::formats::legend::Legend;
use crate::minesweeper::formats::size_line::Width;
use crate::minesweeper::limits;
use crate::util::grid::{Cell, Grid, Size};

/// The symbols of a position, and what is needed to find each in the input again.
pub(super) struct Cells<'a> {
    /// A cell that is blank in the input is a space here.
    pub(super) symbols: Grid<char>,
    /// The caller's legend, with `zero=space` added if a size line showed that.
    pub(super) legend: Legend,
    rows: &'a [HeldLine],
    spacing: Spacing,
}

/// Where the cells of a row are.
#[derive(Debug, Clone, Copy)]
enum Spacing {
    /// Every character but the separators is a cell.
    Visible,
    /// A cell, blank or not, stands in each of these columns.
    Columns(Columns),
    /// A cell, blank or not, stands between any two commas, semicolons or tabs.
    Delimited,
}

/// What becomes of a row with too few cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ShortRow {
    IsRagged,
    /// It gets blank cells at its end, where an editor may have removed them.
    IsFilledUp,
}

impl<'a> Cells<'a> {
    /// Cuts up `rows`, of which there is at least one. `size` is that of their size line.
    pub(super) fn read(
        rows: &'a [HeldLine],
        size: Option<Size>,
        legend: Legend,
        notes: &mut NoteLog<'_>,
    ) -> Result<Self, ParseError> {
        if legend.has(' ') {
            let (spacing, width) = Spacing::with_blank_cells(rows, size, legend);
            let cells = Self::cut(rows, spacing, width, legend, ShortRow::IsFilledUp)?;
            let is_short = |row: &&HeldLine| spacing.cells(row, legend).count() < width.cells();
            if let Some(row) = rows.iter().find(is_short) {
                notes.give(row.number, "a short row is filled up with blank cells");
            }
            return Ok(cells);
        }
        let visible = |width| Self::cut(rows, Spacing::Visible, width, legend, ShortRow::IsRagged);
        let Some(size) = size else {
            blanks::refuse_doubtful(rows, legend)?;
            return visible(Width::AsAbove(rows[0].visible.max(1)));
        };
        visible(Width::Given(size)).or_else(|ragged| {
            let cells = Self::with_blank_zeros(rows, size, legend).ok_or(ragged)?;
            let note = "blanks are read as open zeros, which gives the rows the size line's width";
            notes.give_with_legend(rows[0].number, note, cells.legend);
            Ok(cells)
        })
    }

    /// The error that something else was `expected` in `cell`.
    pub(super) fn error_at(&self, cell: Cell, expected: &str) -> ParseError {
        let row = &self.rows[cell.y];
        let text = self.spacing.cells(row, self.legend).nth(cell.x);
        row.line().expected(text.unwrap_or(row.line().end()), expected)
    }

    /// Whether a cell with the `first` symbol touches one for which `is_second` holds.
    pub(super) fn touches(&self, first: char, is_second: impl Fn(char) -> bool) -> bool {
        let around = |cell| self.symbols.size().neighbours(cell).map(|near| self.symbols[near]);
        self.symbols.iter().any(|(cell, &symbol)| symbol == first && around(cell).any(&is_second))
    }

    /// The reading in which blanks are zeros, if it has this `size` and no zero touches a cell that
    /// is not open.
    fn with_blank_zeros(rows: &'a [HeldLine], size: Size, legend: Legend) -> Option<Self> {
        let legend = blanks::with_blank_zeros(legend)?;
        let (spacing, width) = Spacing::with_blank_cells(rows, Some(size), legend);
        let cells = Self::cut(rows, spacing, width, legend, ShortRow::IsRagged).ok()?;
        (!cells.touches(' ', blanks::is_closed)).then_some(cells)
    }

    fn cut(
        rows: &'a [HeldLine],
        spacing: Spacing,
        width: Width,
        legend: Legend,
        short_row: ShortRow,
    ) -> Result<Self, ParseError> {
        let mut symbols = vec![];
        for row in rows {
            let line = row.line();
            let end = symbols.len() + width.cells();
            limits::BOARD.check(end).map_err(|error| line.past_limit(row.trimmed(), error))?;
            let mut cells = spacing.cells(row, legend);
            for cell in cells.by_ref().take(width.cells()) {
                let symbol = if cell.is_empty() { Ok(' ') } else { cell.parse() };
                symbols.push(symbol.map_err(|_| line.expected(cell, "one symbol in a cell"))?);
            }
            // Without a size line, a few stray blanks must not grow into a whole row.
            let is_surely_row = row.visible > 0 || matches!(width, Width::Given(_));
            if short_row == ShortRow::IsFilledUp
                && is_surely_row
                && blanks::may_end_in_blanks(row, legend)
            {
                symbols.resize(end, ' ');
            }
            let surplus = cells.find(|cell| !cell.is_empty());
            if surplus.is_some() || symbols.len() < end {
                let cause = width.ragged(spacing.cells(row, legend).count());
                let error = line.error(surplus.unwrap_or(line.end()), cause);
                let may_be_blanks = blanks::may_explain_raggedness(rows, legend);
                return Err(if may_be_blanks {
                    blanks::suggest_zeros(error, legend)
                } else {
                    error
                });
            }
        }
        let symbols = Grid::from_vec(Size { width: width.cells(), height: rows.len() }, symbols);
        Ok(Self { symbols, legend, rows, spacing })
    }
}

impl Spacing {
    /// The spacing and the width of `rows` in which a blank may be a cell.
    fn with_blank_cells(rows: &[HeldLine], size: Option<Size>, legend: Legend) -> (Self, Width) {
        let is_delimited = |row: &HeldLine| row.trimmed().contains(|c| legend.is_delimiter(c));
        let (spacing, cells) = if rows.iter().any(is_delimited) {
            (Self::Delimited, Self::Delimited.cells(&rows[0], legend).count())
        } else {
            let columns = Columns::of(rows, size.map(|size| size.width), legend);
            (Self::Columns(columns), columns.cells)
        };
        (spacing, size.map_or(Width::AsAbove(cells.max(1)), Width::Given))
    }

    /// The text of each cell of `row`. That of a blank cell is empty.
    fn cells(self, row: &HeldLine, legend: Legend) -> Box<dyn Iterator<Item = &str> + '_> {
        match self {
            Self::Visible => Box::new(row.text.matches(move |symbol| !legend.is_separator(symbol))),
            Self::Columns(Columns { indent, step, .. }) => {
                let characters = row.text.split_inclusive(|_| true);
                Box::new(characters.skip(indent).step_by(step).map(str::trim_ascii))
            }
            Self::Delimited => {
                let cells = row.text.split(move |symbol| legend.is_delimiter(symbol));
                Box::new(cells.map(str::trim_ascii))
            }
        }
    }
}
