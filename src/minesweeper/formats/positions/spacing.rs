//! Cutting the rows of a position into cells. The hard part is the blank, which some programs
//! write between cells and others for an open zero:
//!
//! ```text
//! 1 2 ? ?     blanks between cells
//! .2 2..      packed, with a zero in column 2
//! . 2   2 .   spaced, with a zero in column 2
//! ```
//!
//! To drop a zero would shift the rest of its row, so a blank that may be one is never dropped
//! unless a size line shows that it is none.

use super::lookahead::HeldLine;
use super::notes::Notes;
use crate::error::ParseError;
use crate::minesweeper::formats::legend::{Legend, Role};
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
    /// A cell, blank or not, stands in every `step`th column from `indent` on.
    Columns { indent: usize, step: usize },
    /// A cell, blank or not, stands between any two commas, semicolons or tabs.
    Delimited,
}

impl<'a> Cells<'a> {
    /// Cuts up `rows`, of which there is at least one. `size` is that of their size line.
    pub(super) fn read(
        rows: &'a [HeldLine],
        size: Option<Size>,
        legend: Legend,
        notes: &mut Notes<'_>,
    ) -> Result<Self, ParseError> {
        if legend.has(' ') {
            let (spacing, width) = Spacing::with_blank_cells(rows, size, legend);
            let cells = Self::cut(rows, spacing, width, legend, true)?;
            if let Some(row) =
                rows.iter().find(|row| spacing.cells(row, legend).count() < width.cells())
            {
                notes.give(row.number, "a short row is filled up with blank cells");
            }
            return Ok(cells);
        }
        let Some(size) = size else {
            refuse_doubtful_blanks(rows, legend)?;
            return Self::cut(
                rows,
                Spacing::Visible,
                Width::AsAbove(rows[0].visible.max(1)),
                legend,
                false,
            );
        };
        Self::cut(rows, Spacing::Visible, Width::Given(size), legend, false).or_else(|ragged| {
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
        let legend = legend.symbol(Role::Zero).is_none().then(|| legend.with(Role::Zero, ' '))?;
        let (spacing, width) = Spacing::with_blank_cells(rows, Some(size), legend);
        let cells = Self::cut(rows, spacing, width, legend, false).ok()?;
        (!cells.touches(' ', |symbol| symbol != ' ' && !symbol.is_ascii_digit())).then_some(cells)
    }

    /// With `fills_up`, a row may lack blank cells at its end, as editors often remove them.
    fn cut(
        rows: &'a [HeldLine],
        spacing: Spacing,
        width: Width,
        legend: Legend,
        fills_up: bool,
    ) -> Result<Self, ParseError> {
        let mut symbols = vec![];
        for row in rows {
            let (line, end) = (row.line(), symbols.len() + width.cells());
            limits::BOARD.check(end).map_err(|error| line.past_limit(row.trimmed(), error))?;
            let mut cells = spacing.cells(row, legend);
            for cell in cells.by_ref().take(width.cells()) {
                let symbol = if cell.is_empty() { Ok(' ') } else { cell.parse() };
                symbols.push(symbol.map_err(|_| line.expected(cell, "one symbol in a cell"))?);
            }
            let is_sized = matches!(width, Width::Given(_));
            if fills_up && may_end_in_blanks(row, legend) && (is_sized || row.visible > 0) {
                symbols.resize(end, ' ');
            }
            let surplus = cells.find(|cell| !cell.trim_ascii().is_empty());
            if surplus.is_some() || symbols.len() < end {
                let found = spacing.cells(row, legend).count();
                let error = line.error(surplus.unwrap_or(line.end()), width.ragged(found));
                return Err(suggest_blank_zeros(error, rows, legend));
            }
        }
        let symbols = Grid::from_vec(Size { width: width.cells(), height: rows.len() }, symbols);
        Ok(Self { symbols, legend, rows, spacing })
    }
}

impl Spacing {
    /// The spacing and the width of `rows` in which a blank may be a cell.
    fn with_blank_cells(rows: &[HeldLine], size: Option<Size>, legend: Legend) -> (Self, Width) {
        let width = |cells: usize| size.map_or(Width::AsAbove(cells.max(1)), Width::Given);
        if rows.iter().any(|row| row.trimmed().contains(|character| legend.is_delimiter(character)))
        {
            return (Self::Delimited, width(Self::Delimited.cells(&rows[0], legend).count()));
        }
        let filled = || rows.iter().flat_map(filled_columns);
        let first = filled().min().unwrap_or(0);
        let end = filled().max().map_or(0, |last| last + 1);
        let is_zero = legend.symbol(Role::Zero) == Some(' ');
        // Were such rows packed, every other column would be all zeros, which no game has.
        let looks_spaced = end > first + 1 && filled().all(|column| (column - first) % 2 == 0);
        let is_spaced =
            looks_spaced && (is_zero || size.is_some_and(|size| end - first > size.width));
        let step = if is_spaced { 2 } else { 1 };
        // A zero touches only open cells, so the blanks before any other cell are indentation.
        let starts_closed = |row: &HeldLine| {
            row.text
                .chars()
                .nth(first)
                .is_some_and(|symbol| symbol != ' ' && !symbol.is_ascii_digit())
        };
        let indent = match size {
            _ if is_zero && rows.iter().any(starts_closed) => first,
            Some(size) => {
                end.saturating_sub((size.width - 1) * step + 1).clamp(first % step, first)
            }
            None => first % step,
        };
        let shortest = rows.iter().map(|row| row.text.chars().count()).min().unwrap_or(0);
        let end = if rows.iter().all(|row| may_end_in_blanks(row, legend)) {
            end.max(shortest)
        } else {
            end
        };
        (Self::Columns { indent, step }, width((end - indent).div_ceil(step)))
    }

    fn cells(self, row: &HeldLine, legend: Legend) -> Box<dyn Iterator<Item = &str> + '_> {
        match self {
            Self::Visible => Box::new(row.text.matches(move |symbol| !legend.is_separator(symbol))),
            Self::Columns { indent, step } => Box::new(
                row.text.split_inclusive(|_| true).skip(indent).step_by(step).map(str::trim_ascii),
            ),
            Self::Delimited => Box::new(
                row.text.split(move |symbol| legend.is_delimiter(symbol)).map(str::trim_ascii),
            ),
        }
    }
}

/// Whether separators stand between the cells of `row`.
pub(super) fn is_spaced(row: &HeldLine, legend: Legend) -> bool {
    let is_separator = |symbol| symbol == ' ' || legend.is_separator(symbol);
    row.text.trim_matches(is_separator).contains(is_separator)
        && doubtful_blank(row, legend).is_none()
}

/// The first place inside `row` that may be an open zero: nothing between two delimiters, or a run
/// of spaces that is longer than the gap between two other cells.
pub(super) fn doubtful_blank(row: &HeldLine, legend: Legend) -> Option<&str> {
    let text = row.trimmed();
    if row.visible == text.len() {
        return None;
    }
    let mut delimited = text.split_terminator(|character| legend.is_delimiter(character));
    if let Some(empty) = delimited.find(|cell| cell.trim_ascii().is_empty()) {
        return Some(empty);
    }
    let gaps = || {
        let between = text.split(|symbol| symbol != ' ' && !legend.is_separator(symbol));
        let inner = between.skip(1).take(row.visible.saturating_sub(1));
        inner.filter(|gap| gap.bytes().all(|byte| byte == b' '))
    };
    let narrowest = gaps().map(str::len).min()?;
    gaps().find(|gap| gap.len() > narrowest)
}

fn refuse_doubtful_blanks(rows: &[HeldLine], legend: Legend) -> Result<(), ParseError> {
    let inside = rows.iter().find_map(|row| Some((row, doubtful_blank(row, legend)?)));
    let Some((row, blank)) = inside.or_else(|| blank_at_an_edge(rows)) else { return Ok(()) };
    let cause = "this blank may be an open zero or only spacing; write an open zero as 0, or give a size line";
    Err(row.line().error(blank, cause).with_remedy(legend.with(Role::Zero, ' ').as_remedy()))
}

/// Where rows of one length are indented unequally, the blanks at their ends fill a rectangle, as
/// cells would.
fn blank_at_an_edge(rows: &[HeldLine]) -> Option<(&HeldLine, &str)> {
    let indent = |row: &HeldLine| row.text.len() - row.text.trim_ascii_start().len();
    let least = rows.iter().map(indent).min()?;
    let row = rows.iter().find(|row| indent(row) > least)?;
    let is_rectangle = rows.iter().all(|other| other.text.len() == row.text.len());
    is_rectangle.then(|| (row, &row.text[least..indent(row)]))
}

/// Adds the legend `zero=space` to an `error` on a ragged row, if blanks may be the reason.
fn suggest_blank_zeros(error: ParseError, rows: &[HeldLine], legend: Legend) -> ParseError {
    let has_blanks = |row: &HeldLine| {
        row.text.starts_with(' ')
            || row.text.ends_with(' ')
            || doubtful_blank(row, legend).is_some()
    };
    let is_mixed = rows.iter().any(|row| is_spaced(row, legend) != is_spaced(&rows[0], legend));
    let has_wide_gaps = rows.iter().any(|row| row.trimmed().contains("  "));
    if legend.symbol(Role::Zero).is_none()
        && (is_mixed || has_wide_gaps || rows.iter().any(has_blanks))
    {
        error.with_remedy(legend.with(Role::Zero, ' ').as_remedy())
    } else {
        error
    }
}

/// The columns of `row` that hold something other than a blank.
fn filled_columns(row: &HeldLine) -> impl Iterator<Item = usize> {
    row.text
        .chars()
        .enumerate()
        .filter(|(_, symbol)| !symbol.is_ascii_whitespace())
        .map(|(column, _)| column)
}

/// Whether blank cells may follow what is visible of `row`. A zero follows only an open cell.
fn may_end_in_blanks(row: &HeldLine, legend: Legend) -> bool {
    legend.symbol(Role::Zero) != Some(' ')
        || row.trimmed().chars().next_back().is_none_or(|last| last.is_ascii_digit())
}
