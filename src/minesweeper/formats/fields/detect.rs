//! Telling from the first MiB of an input how its fields are written.
//!
//! The first lines say whether it is JSON, game IDs or rows, and whether a size line stands before
//! the rows. The rows themselves give the [`Evidence`] for their dialect.

use std::io::Read;

use super::dialect::Dialect;
use super::doubt::Doubt;
use super::evidence::Evidence;
use super::size_form::{self, DECIDING_LINES, SizeForm};
use super::syntax;
use crate::error::Result;
use crate::minesweeper::formats::legend::Legend;
use crate::minesweeper::formats::size_line::{self, SizeLine};
use crate::minesweeper::formats::{Format, tatham};
use crate::monitor::Silent;
use crate::util::limits;
use crate::util::text::{Line, Lines};

/// The bytes that are looked at.
pub(super) const SAMPLE_BYTES: usize = 1 << 20;

/// How an input is written.
#[derive(Debug, Clone)]
pub(super) enum Contents {
    Json,
    GameIds,
    Rows { dialect: Dialect, boundary: FieldBoundary, doubt: Option<Doubt> },
}

/// What marks off one field of rows from the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum FieldBoundary {
    BlankLines,
    /// Blank lines, and the rows are packed but all `*` so far, which may be mines or empty.
    BlankLinesAfterStars,
    Sizes(SizeForm),
}

/// How the rest of `lines` is written. The caller's `chosen` format and `given` legend take the
/// place of what would be detected.
pub(super) fn contents(
    lines: &mut Lines<impl Read>,
    chosen: Option<Format>,
    given: Legend,
) -> Result<Contents> {
    let mut length = SAMPLE_BYTES;
    loop {
        let head = lines.peek(length)?;
        let is_whole = head.len() < length;
        let last_ending = || memchr::memrchr2(b'\n', b'\r', &head[..length]).map_or(0, |at| at + 1);
        let bytes = if is_whole { head } else { &head[..last_ending()] };
        let (contents, evidence) = Sample { bytes, is_whole, chosen, given }.examine();
        // The sample grows if the rows are so long that it may not hold two of them.
        let longest = evidence.first_length.max(length.saturating_sub(bytes.len()));
        let is_enough = evidence.rows > 1 || is_whole || 3 * longest < length;
        if is_enough || !matches!(contents, Contents::Rows { .. }) {
            return Ok(contents);
        }
        limits::LINE.check(longest + 1)?;
        length *= 2;
    }
}

/// The whole lines at the start of an input. Detection stops at a fault in them, which is reported
/// later, when the fields are read.
struct Sample<'a> {
    bytes: &'a [u8],
    is_whole: bool,
    chosen: Option<Format>,
    given: Legend,
}

impl Sample<'_> {
    fn examine(&self) -> (Contents, Evidence) {
        let first_lines = self.first_lines();
        let first = first_lines.first().map_or("", String::as_str);
        let is_json = syntax::json_array(first).is_some() && !self.given.has('[');
        match self.chosen {
            Some(Format::Json) => return (Contents::Json, Evidence::default()),
            Some(Format::Tatham) => return (Contents::GameIds, Evidence::default()),
            None if is_json => return (Contents::Json, Evidence::default()),
            None if tatham::is_id(first) => return (Contents::GameIds, Evidence::default()),
            _ => {}
        }
        // `0 0` alone is an input for UVa with no field in it, and not a row of two empty cells.
        let is_uva_end = first_lines.len() == 1 && first.split_ascii_whitespace().eq(["0", "0"]);
        let size_form = match self.chosen {
            Some(Format::Uva) => Some(SizeForm::OneLine),
            None if is_uva_end && self.given == Legend::NONE => Some(SizeForm::OneLine),
            _ => SizeForm::of(&first_lines, self.given),
        };
        let (evidence, has_more_sizes) = self.gather(size_form);
        let by_size = (size_form == Some(SizeForm::OneLine))
            .then(|| self.format_by_size(first, &evidence, has_more_sizes));
        let dialect = evidence.dialect(self.chosen.or(by_size.flatten()));
        let is_all_stars = dialect.format == Format::Packed
            && evidence.seen == ['*']
            && self.given == Legend::NONE;
        let boundary = match size_form {
            Some(form) => FieldBoundary::Sizes(form),
            None if is_all_stars && !self.is_whole => FieldBoundary::BlankLinesAfterStars,
            None => FieldBoundary::BlankLines,
        };
        let doubt = doubtful_size(&first_lines, &evidence).filter(|_| size_form.is_none());
        let is_packed_by_size = matches!(by_size, Some(Some(Format::Uva | Format::Packed)));
        let is_settled = self.chosen.is_some() || is_packed_by_size;
        let doubt = doubt.or_else(|| Doubt::about(&evidence, &dialect, is_settled));
        (Contents::Rows { dialect, boundary, doubt }, evidence)
    }

    /// The first line that is not blank, trimmed, and if that may be a size, those after it.
    fn first_lines(&self) -> Vec<String> {
        let mut text = syntax::text(self.bytes, self.given, &Silent);
        let mut lines: Vec<String> = vec![];
        while let Ok(Some(line)) = text.next_data() {
            let is_empty_sheet_row =
                line.text.chars().all(|character| self.given.is_separator(character));
            if !is_empty_sheet_row || !lines.is_empty() {
                lines.push(line.trimmed().to_owned());
            }
            let is_no_size = |first: &String| size_line::numbers(first).is_empty();
            if lines.len() == DECIDING_LINES || lines.first().is_some_and(is_no_size) {
                break;
            }
        }
        lines
    }

    /// The evidence of the rows, and whether a second size line stands among them. It reads only as
    /// far as a further line could change either.
    fn gather(&self, size_form: Option<SizeForm>) -> (Evidence, bool) {
        let mut text = syntax::text(self.bytes, self.given, &Silent);
        let mut evidence = Evidence::new(self.given);
        let mut size_lines_left = size_form.map_or(0, SizeForm::lines);
        let mut has_more_sizes = false;
        // Once two symbols are known, only these can change what they mean. Others are errors.
        let mut decisive = vec!['x', 'X', '*', '.'];
        decisive.retain(|&symbol| memchr::memchr(symbol as u8, self.bytes).is_some());
        while let Ok(Some(line)) = text.next_line() {
            let looks_like_size = size_form.is_some_and(|form| form.matches(line.trimmed()));
            // Where the rows are digits too, only `ROWS COLS` among packed rows stands out.
            let has_digit_rows = evidence.seen.first().is_none_or(char::is_ascii_digit);
            let may_be_uva = size_form == Some(SizeForm::OneLine) && !evidence.starts_spaced;
            if size_lines_left > 0 {
                size_lines_left -= usize::from(looks_like_size);
            } else if looks_like_size && (!has_digit_rows || may_be_uva && evidence.rows > 0) {
                has_more_sizes = true;
            } else {
                evidence.add_line(line.text);
            }
            let has_symbols =
                evidence.seen.len() > 1 && decisive.iter().all(|&symbol| evidence.has(symbol));
            if has_symbols && evidence.has_adjacent_rows && (has_more_sizes || !may_be_uva) {
                break;
            }
        }
        (evidence, has_more_sizes)
    }

    /// The format of rows under `ROWS COLS`, where that settles it. They are UVa's, and not another
    /// judge's, if there are several fields or a `0 0`, or if they have UVa's symbols and its order
    /// of the sides.
    fn format_by_size(
        &self,
        size_line: &str,
        evidence: &Evidence,
        has_more_sizes: bool,
    ) -> Option<Format> {
        let size_line = SizeLine::read(&[Line::alone(size_line)]).ok();
        let as_packed = size_line.and_then(|size_line| size_line.with_width(evidence.first_length));
        let is_transposed =
            as_packed.is_some() && as_packed != size_line.map(|size_line| size_line.size);
        let has_uva_symbols = evidence.seen.iter().all(|symbol| matches!(symbol, '*' | '.'));
        if evidence.is_sheet_with_commas() {
            None
        } else if evidence.starts_spaced {
            evidence.format_of_stars(size_line?.size)
        } else if has_more_sizes || has_uva_symbols && !is_transposed {
            Some(Format::Uva)
        } else {
            (as_packed.is_some() && !is_transposed && self.given == Legend::NONE)
                .then_some(Format::Packed)
        }
    }
}

/// The note for a column of 0 and 1 whose first rows also fit as the size of a field of one cell.
fn doubtful_size(first_lines: &[String], evidence: &Evidence) -> Option<Doubt> {
    let fits =
        evidence.rows == first_lines.len() as u64 && size_form::also_fit_as_size(first_lines);
    let note = "the first line is read as a row in which 1 is a mine, though it fits as a size too";
    fits.then(|| Doubt { note: note.to_owned(), remedy: None })
}
