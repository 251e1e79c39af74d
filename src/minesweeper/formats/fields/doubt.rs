//! The note that is given where a field could have been read in another way.

use super::dialect::Dialect;
use super::evidence::Evidence;
use crate::error::Remedy;
use crate::minesweeper::formats::Format;
use crate::minesweeper::formats::legend::{Legend, Role};
use crate::monitor::Monitor;

const READ_AS_SPACED: &str =
    "read as spaced, where `*` is empty; it may be a garden, where `*` is a mine";
const READ_AS_GARDEN: &str =
    "read as a garden, where `*` is a mine; it may be spaced, where `*` is empty";
const SPACES_ARE_CELLS: &str = "the spaces are read as empty cells; they may only separate cells";
const SPACES_SEPARATE: &str = "the spaces are read as separators; they may be empty cells";
const TWO_EMPTY_SYMBOLS: &str = "`x` is the mine, so `*` and `.` are both read as empty";

/// A note on a reading that could have gone another way.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Doubt {
    pub(super) note: String,
    pub(super) remedy: Option<Remedy>,
}

impl Doubt {
    /// What was assumed in making `dialect` of the `evidence`, if a reader might not expect it.
    pub(super) fn about(
        evidence: &Evidence,
        dialect: &Dialect,
        is_format_chosen: bool,
    ) -> Option<Self> {
        if !is_format_chosen && let Some(doubt) = Self::about_spaces(evidence, dialect) {
            return Some(doubt);
        }
        if ['x', '*', '.'].iter().all(|symbol| evidence.seen.contains(symbol)) {
            return Some(Self { note: TWO_EMPTY_SYMBOLS.to_owned(), remedy: None });
        }
        let note = dialect.symbols.assumption(evidence.given)?;
        Some(Self { note, remedy: Some(dialect.symbols.legend().as_remedy()) })
    }

    /// In a field with a single symbol, the spaces may be cells or may only separate them.
    fn about_spaces(evidence: &Evidence, dialect: &Dialect) -> Option<Self> {
        let is_garden = dialect.format == Format::Garden;
        let other_format = if is_garden { Format::Spaced } else { Format::Garden };
        let may_be_either = matches!(dialect.format, Format::Spaced | Format::Garden)
            && !evidence.seen.is_empty()
            && evidence.has_only_stars();
        let is_even = !evidence.has_uneven_gaps && !evidence.has_uneven_lengths;
        let has_legend = evidence.given != Legend::NONE;

        let (note, remedy) = if may_be_either && !has_legend && is_even {
            (if is_garden { READ_AS_GARDEN } else { READ_AS_SPACED }, other_format.as_remedy())
        } else if may_be_either && has_legend && evidence.has(' ') {
            (if is_garden { SPACES_ARE_CELLS } else { SPACES_SEPARATE }, other_format.as_remedy())
        } else if !has_legend && may_have_blank_cells(evidence, dialect) {
            (SPACES_SEPARATE, dialect.symbols.legend().with(Role::Empty, ' ').as_remedy())
        } else {
            return None;
        };
        Some(Self { note: note.to_owned(), remedy: Some(remedy) })
    }

    pub(super) fn tell(&self, monitor: &dyn Monitor) {
        match &self.remedy {
            Some(remedy) => monitor.note_with_remedy(&self.note, remedy),
            None => monitor.note(&self.note),
        }
    }
}

/// Whether the rows have nothing but mines and spaces that `dialect` drops, and more of those than
/// it takes to separate the mines.
fn may_have_blank_cells(evidence: &Evidence, dialect: &Dialect) -> bool {
    evidence.seen == [dialect.symbols.printed_mine()]
        && !dialect.has_blank_cells()
        && !dialect.is_sheet
        && evidence.has(' ')
        && (evidence.has_edge_blanks || evidence.has_uneven_gaps)
}
