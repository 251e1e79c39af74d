//! Gathering the lines that are the rows of one position.

use std::io::Read;

use super::lookahead::{HeldLine, Kind, Lookahead};
use super::notes::NoteLog;
use super::{blanks, size};
use crate::error::{ParseError, Result};
use crate::minesweeper::formats::legend::Legend;
use crate::minesweeper::formats::size_line;
use crate::minesweeper::limits;
use crate::util::grid::Size;

const ONLY_ROWS: &str =
    "a row of a position; words are passed over only after the rows of a size line";
const SPLIT: &str =
    "a blank line splits these rows; remove it, or start each position with `WxHxM`";

/// What a blank line does among rows that have no size line, unless one follows every row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum BlankLine {
    /// It ends the position, for a caller that wants every position.
    Separates,
    /// It is an error, for a caller that wants the last: half a position would be answered wrongly.
    IsRefused,
}

/// Takes the rows that follow a `size_line`, and not a line more. For a caller that
/// `must_not_wait`, lines of spaces count as rows as soon as another row shows that blanks are
/// zeros.
pub(super) fn take_sized(
    lines: &mut Lookahead<'_, impl Read>,
    size_line: &HeldLine,
    size: Size,
    legend: Legend,
    must_not_wait: bool,
) -> Result<Vec<HeldLine>> {
    let mut rows: Vec<HeldLine> = vec![];
    // Lines of nothing but spaces. If rows turn out to be missing, these are rows of zeros.
    let mut spaces = vec![];
    while rows.len() < size.height
        && let Some(line) = lines.peek(0)?
        && line.input_labels == size_line.input_labels
    {
        let is_row = match line.kind {
            Kind::Blank => legend.has(' '),
            Kind::Cells => true,
            Kind::WxHxM if line.visible == size.width && may_follow(line, &rows, legend) => true,
            _ => break,
        };
        let line = lines.take(0);
        if is_row {
            rows.push(line);
        } else if line.text.len() >= size.width && spaces.len() < size.height {
            spaces.push(line);
        }
        let is_complete = must_not_wait && rows.len() + spaces.len() == size.height;
        if is_complete && rows.iter().any(|row| row.visible < size.width) {
            break;
        }
    }
    if rows.len() < size.height && rows.len() + spaces.len() == size.height {
        rows.append(&mut spaces);
        rows.sort_by_key(|row| row.number);
    }
    if rows.len() == size.height {
        return Ok(rows);
    }
    // A row of the wrong width says more about a size that does not match than a missing row does.
    if let Some(row) = rows.iter().find(|row| row.visible > size.width) {
        let cause = size_line::Width::Given(size).ragged(row.visible);
        return Err(row.line().error(row.trimmed(), cause).into());
    }
    let expected = size_line::missing_row(rows.len(), size);
    Err(match lines.peek(0)? {
        Some(line) => line.in_place_of(&expected).into(),
        None => lines.ended(&expected).into(),
    })
}

/// Takes the rows of a position without a size line. The first that is not blank has the index
/// `first`.
pub(super) fn take_unsized(
    lines: &mut Lookahead<'_, impl Read>,
    first: usize,
    blank_line: BlankLine,
    legend: Legend,
    notes: &mut NoteLog<'_>,
) -> Result<Vec<HeldLine>> {
    let input_labels = lines.get(first).input_labels;
    let splits = blank_line == BlankLine::Separates;
    let mut draft = Draft::default();
    while let Some(line) = lines.peek(0)?
        && line.input_labels <= input_labels
    {
        let is_row = match line.kind {
            Kind::Blank => {
                legend.has(' ') && !line.text.is_empty() && line.input_labels == input_labels
            }
            Kind::WxHxM if draft.is_at_first_gap() || !may_follow(line, &draft.rows, legend) => {
                break;
            }
            Kind::Cells | Kind::WxHxM => true,
            Kind::Id | Kind::Move if !draft.rows.is_empty() => break,
            _ => return Err(line.in_place_of(ONLY_ROWS).into()),
        };
        let has_new_width = draft.rows.last().is_some_and(|row| row.visible != line.visible);
        if splits && is_row && draft.gap.is_some() && has_new_width {
            break;
        }
        let line = lines.take(0);
        if is_row {
            draft.push(line, legend)?;
        } else if splits && draft.has_adjacent_rows() {
            break;
        } else if !draft.rows.is_empty() {
            draft.gap = Some(line);
        }
    }
    if draft.gaps > 0 {
        let note = "a blank line follows every row, so these rows are one position";
        notes.give(draft.rows[0].number, note);
    }
    Ok(draft.rows)
}

/// Whether `line`, which looks like `WxHxM`, may be the next of these `rows`.
fn may_follow(line: &HeldLine, rows: &[HeldLine], legend: Legend) -> bool {
    rows.last().is_none_or(|row| size::may_be_row_beside(line, row, legend))
}

/// The rows so far of a position without a size line.
#[derive(Default)]
struct Draft {
    rows: Vec<HeldLine>,
    cells: usize,
    /// A blank line since the last row.
    gap: Option<HeldLine>,
    /// How many rows had a blank line between them and the row above.
    gaps: usize,
}

impl Draft {
    fn has_adjacent_rows(&self) -> bool {
        self.gaps + 1 < self.rows.len()
    }

    fn is_at_first_gap(&self) -> bool {
        self.gap.is_some() && self.gaps == 0
    }

    fn push(&mut self, row: HeldLine, legend: Legend) -> Result<(), ParseError> {
        let line = row.line();
        let gap = self.gap.take();
        self.gaps += usize::from(gap.is_some());
        if self.gaps > 0 && self.gaps < self.rows.len() {
            let error = line.error(line.trimmed(), SPLIT);
            let may_be_zeros = gap.is_some_and(|gap| gap.text.len() >= row.visible);
            return Err(if may_be_zeros { blanks::suggest_zeros(error, legend) } else { error });
        }
        self.cells += row.visible.max(1);
        limits::BOARD.check(self.cells).map_err(|error| line.past_limit(line.trimmed(), error))?;
        self.rows.push(row);
        Ok(())
    }
}
