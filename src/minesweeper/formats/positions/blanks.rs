//! The blanks in a position, which some programs write between cells and others for an open zero:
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
use crate::error::ParseError;
use crate::minesweeper::formats::legend::{Legend, Role};

const AMBIGUOUS: &str =
    "this blank may be an open zero or only spacing; write an open zero as 0, or give a size line";

/// The columns of text in which the cells stand, where a blank may be a cell.
#[derive(Debug, Clone, Copy)]
pub(super) struct Columns {
    /// The column of the first cell.
    pub(super) indent: usize,
    /// The columns from one cell to the next: 1 in packed rows, and 2 in spaced ones.
    pub(super) step: usize,
    /// The cells in a row, if no size line says.
    pub(super) cells: usize,
}

impl Columns {
    /// The columns of `rows`, which have this `width` if a size line gives one.
    pub(super) fn of(rows: &[HeldLine], width: Option<usize>, legend: Legend) -> Self {
        let is_zero = legend.role(' ') == Some(Role::Zero);
        let filled = || rows.iter().flat_map(filled_columns);
        let first = filled().min().unwrap_or(0);
        let end = filled().max().map_or(0, |last| last + 1);

        // Were such rows packed, every other column would be all zeros, which no game has.
        let alternates = end > first + 1 && filled().all(|column| (column - first) % 2 == 0);
        let is_too_wide = width.is_some_and(|width| end - first > width);
        let step = if alternates && (is_zero || is_too_wide) { 2 } else { 1 };

        // Blanks before the first filled column are cells, as far as there is room for them. But a
        // zero touches only open cells, so before any other cell they are indentation.
        let starts_closed = |row: &HeldLine| row.text.chars().nth(first).is_some_and(is_closed);
        let indent = match width {
            _ if is_zero && rows.iter().any(starts_closed) => first,
            Some(width) => end.saturating_sub((width - 1) * step + 1).clamp(first % step, first),
            None => first % step,
        };

        // Blanks after the last filled column are cells if every row has them, and can.
        let shortest = rows.iter().map(|row| row.text.chars().count()).min().unwrap_or(0);
        let may_go_on = rows.iter().all(|row| may_end_in_blanks(row, legend));
        let end = if may_go_on { end.max(shortest) } else { end };
        Self { indent, step, cells: (end - indent).div_ceil(step) }
    }
}

/// Whether `symbol` is neither a clue nor a blank, and so a cell that no zero can touch.
pub(super) fn is_closed(symbol: char) -> bool {
    symbol != ' ' && !symbol.is_ascii_digit()
}

/// Whether blank cells may follow what is visible of `row`.
pub(super) fn may_end_in_blanks(row: &HeldLine, legend: Legend) -> bool {
    legend.role(' ') != Some(Role::Zero) || !row.trimmed().ends_with(is_closed)
}

/// Whether `row` starts or ends with a blank beside a clue, which is where an open zero can stand.
pub(super) fn may_have_zero_at_edge(row: &HeldLine) -> bool {
    let is_clue = |symbol: char| symbol.is_ascii_digit();
    row.text.starts_with(' ') && row.trimmed().starts_with(is_clue)
        || row.text.ends_with(' ') && row.trimmed().ends_with(is_clue)
}

/// Whether separators stand between the cells of `row`.
pub(super) fn is_spaced(row: &HeldLine, legend: Legend) -> bool {
    let is_separator = |symbol| symbol == ' ' || legend.is_separator(symbol);
    row.text.trim_matches(is_separator).contains(is_separator) && doubtful(row, legend).is_none()
}

/// The first place inside `row` that may be an open zero: nothing between two delimiters, or a run
/// of spaces that is longer than the gap between two other cells.
pub(super) fn doubtful(row: &HeldLine, legend: Legend) -> Option<&str> {
    let text = row.trimmed();
    if row.visible == text.len() {
        return None;
    }
    let mut delimited = text.split_terminator(|character| legend.is_delimiter(character));
    if let Some(empty) = delimited.find(|cell| cell.trim_ascii().is_empty()) {
        return Some(empty);
    }
    let gaps = || {
        let around_cells = text.split(|symbol| symbol != ' ' && !legend.is_separator(symbol));
        let between_cells = around_cells.skip(1).take(row.visible.saturating_sub(1));
        between_cells.filter(|gap| gap.bytes().all(|byte| byte == b' '))
    };
    let narrowest = gaps().map(str::len).min()?;
    gaps().find(|gap| gap.len() > narrowest)
}

/// Refuses `rows` without a size line in which any blank may be an open zero.
pub(super) fn refuse_doubtful(rows: &[HeldLine], legend: Legend) -> Result<(), ParseError> {
    let inside = rows.iter().find_map(|row| Some((row, doubtful(row, legend)?)));
    match inside.or_else(|| doubtful_indentation(rows)) {
        Some((row, blank)) => Err(suggest_zeros(row.line().error(blank, AMBIGUOUS), legend)),
        None => Ok(()),
    }
}

/// Whether blanks that are zeros may be why `rows` look ragged.
pub(super) fn may_explain_raggedness(rows: &[HeldLine], legend: Legend) -> bool {
    rows.iter().any(|row| {
        row.text.starts_with(' ')
            || row.text.ends_with(' ')
            || row.text.contains("  ")
            || doubtful(row, legend).is_some()
            || is_spaced(row, legend) != is_spaced(&rows[0], legend)
    })
}

/// Adds `zero=space` to an `error` as its remedy, unless the `legend` has a zero or a space.
pub(super) fn suggest_zeros(error: ParseError, legend: Legend) -> ParseError {
    match with_blank_zeros(legend) {
        Some(legend) => error.with_remedy(legend.as_remedy()),
        None => error,
    }
}

/// The `legend` with `zero=space`, unless it has a zero or a space.
pub(super) fn with_blank_zeros(legend: Legend) -> Option<Legend> {
    (legend.symbol(Role::Zero).is_none() && !legend.has(' ')).then(|| legend.with(Role::Zero, ' '))
}

/// Where rows of one length are indented unequally, the blanks at their ends fill a rectangle, as
/// cells would.
fn doubtful_indentation(rows: &[HeldLine]) -> Option<(&HeldLine, &str)> {
    let indent = |row: &HeldLine| row.text.len() - row.text.trim_ascii_start().len();
    let least = rows.iter().map(indent).min()?;
    let row = rows.iter().find(|row| indent(row) > least)?;
    let is_rectangle = rows.iter().all(|other| other.text.len() == row.text.len());
    is_rectangle.then(|| (row, &row.text[least..indent(row)]))
}

/// The columns of `row` that hold something other than a blank.
fn filled_columns(row: &HeldLine) -> impl Iterator<Item = usize> {
    let columns = row.text.chars().enumerate();
    columns.filter(|(_, symbol)| !symbol.is_ascii_whitespace()).map(|(column, _)| column)
}
