//! Gathering the lines that are the rows of one position.

use std::io::Read;

use super::lookahead::{HeldLine, Kind, Lookahead};
use super::notes::Notes;
use super::size;
use crate::error::{ParseError, Result};
use crate::minesweeper::formats::legend::{Legend, Role};
use crate::minesweeper::formats::size_line;
use crate::minesweeper::limits;
use crate::util::grid::Size;

/// What a blank line does among rows that have no size line, unless one follows every row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum BlankLine {
    /// It ends the position, for a caller that wants every position.
    Separates,
    /// It is an error, for a caller that wants the last: half a position would be answered wrongly.
    IsRefused,
}

/// Takes the rows that follow a `size_line`, and not a line more.
pub(super) fn take_sized(
    lines: &mut Lookahead<'_, impl Read>,
    size_line: &HeldLine,
    size: Size,
    legend: Legend,
) -> Result<Vec<HeldLine>> {
    let mut rows: Vec<HeldLine> = vec![];
    // Lines of nothing but spaces. If rows turn out to be missing, these are rows of zeros.
    let mut spaces = vec![];
    while rows.len() < size.height {
        let Some(line) = lines.peek(0)?.filter(|line| line.input_labels == size_line.input_labels)
        else {
            break;
        };
        match line.kind {
            Kind::Blank if legend.has(' ') => rows.push(lines.take(0)),
            Kind::Blank if line.text.len() >= size.width && spaces.len() < size.height => {
                spaces.push(lines.take(0))
            }
            Kind::Blank => drop(lines.take(0)),
            Kind::Product
                if line.visible != size.width
                    || rows
                        .last()
                        .is_some_and(|row| !size::may_be_row_beside(line, row, legend)) =>
            {
                break;
            }
            Kind::Cells | Kind::Product => rows.push(lines.take(0)),
            _ => break,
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
    notes: &mut Notes<'_>,
) -> Result<Vec<HeldLine>> {
    let input_labels = lines.get(first).input_labels;
    let mut rows = Unsized::default();
    while let Some(line) = lines.peek(0)?.filter(|line| line.input_labels <= input_labels) {
        let is_row = match line.kind {
            Kind::Blank => {
                legend.has(' ') && !line.text.is_empty() && line.input_labels == input_labels
            }
            Kind::Product
                if rows.rows.last().is_some_and(|row| {
                    rows.gap.is_some() && rows.gaps == 0
                        || !size::may_be_row_beside(line, row, legend)
                }) =>
            {
                break;
            }
            Kind::Cells | Kind::Product => true,
            Kind::Id | Kind::Move if !rows.rows.is_empty() => break,
            _ => return Err(line
                .in_place_of(
                    "a row of a position; words are passed over only after the rows of a size line",
                )
                .into()),
        };
        let is_wider_or_narrower = rows.rows.last().is_some_and(|row| row.visible != line.visible);
        if is_row
            && blank_line == BlankLine::Separates
            && rows.gap.is_some()
            && is_wider_or_narrower
        {
            break;
        }
        let line = lines.take(0);
        if is_row {
            rows.push(line, legend)?;
        } else if !rows.rows.is_empty() {
            if blank_line == BlankLine::Separates && rows.gaps + 1 < rows.rows.len() {
                break;
            }
            rows.gap = Some(line);
        }
    }
    if rows.gaps > 0 {
        notes.give(
            rows.rows[0].number,
            "a blank line follows every row, so these rows are one position",
        );
    }
    Ok(rows.rows)
}

/// The rows so far of a position without a size line.
#[derive(Default)]
struct Unsized {
    rows: Vec<HeldLine>,
    cells: usize,
    /// A blank line since the last row.
    gap: Option<HeldLine>,
    /// How many rows had a blank line between them and the row above.
    gaps: usize,
}

impl Unsized {
    fn push(&mut self, row: HeldLine, legend: Legend) -> Result<(), ParseError> {
        let gap = self.gap.take();
        self.gaps += usize::from(gap.is_some());
        if self.gaps > 0 && self.gaps < self.rows.len() {
            let cause =
                "a blank line splits these rows; remove it, or start each position with `WxHxM`";
            let error = row.line().error(row.trimmed(), cause);
            return Err(match gap {
                Some(gap) if gap.text.len() >= row.visible => {
                    error.with_remedy(legend.with(Role::Zero, ' ').as_remedy())
                }
                _ => error,
            });
        }
        self.cells += row.visible.max(1);
        limits::BOARD
            .check(self.cells)
            .map_err(|error| row.line().past_limit(row.trimmed(), error))?;
        self.rows.push(row);
        Ok(())
    }
}
