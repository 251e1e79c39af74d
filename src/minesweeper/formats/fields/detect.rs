//! Telling from the first MiB of an input how its fields are written.
//!
//! The first lines say whether it is JSON, game IDs or rows, and whether a size line stands before
//! the rows. The rows themselves give the [`Evidence`] for their dialect.

use std::io::Read;

use super::dialect::Dialect;
use super::evidence::{Doubt, Evidence};
use super::syntax;
use crate::error::Result;
use crate::minesweeper::formats::legend::{Legend, Role};
use crate::minesweeper::formats::size_line::{self, SizeLine};
use crate::minesweeper::formats::{Format, tatham};
use crate::monitor::Silent;
use crate::util::limits;
use crate::util::text::{Line, Lines};

/// The bytes that are looked at.
pub(super) const SAMPLE: usize = 1 << 20;

/// A side of more digits than this is past the limit on a row, so it is likelier a row of 0 and 1.
const SIDE_DIGITS: usize = 8;

/// How an input is written.
#[derive(Debug, Clone)]
pub(super) enum Contents {
    Json,
    GameIds,
    Rows { dialect: Dialect, frame: Frame, doubt: Option<Doubt> },
}

/// What marks off one field of rows from the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Frame {
    BlankLines,
    /// Blank lines, and the rows are packed but all `*` so far, which may be mines or empty.
    BlankLinesAfterStars,
    Sizes(SizeForm),
}

/// How the size before each field is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SizeForm {
    /// `N`
    Square,
    /// `ROWS COLS`
    OneLine,
    /// `ROWS`, and `COLS` on the next line.
    TwoLines,
}

/// How the rest of `lines` is written. What is `chosen` or `given` is not detected.
pub(super) fn contents(
    lines: &mut Lines<impl Read>,
    chosen: Option<Format>,
    given: Legend,
) -> Result<Contents> {
    let mut length = SAMPLE;
    loop {
        let head = lines.peek(length)?;
        let is_whole = head.len() < length;
        let last_ending = || memchr::memrchr2(b'\n', b'\r', &head[..length]).map_or(0, |at| at + 1);
        let sample = Sample {
            bytes: if is_whole { head } else { &head[..last_ending()] },
            is_whole,
            chosen,
            given,
        };
        let (contents, evidence) = sample.survey();
        // Rows so long that the sample does not hold two of them make it longer.
        let longest = evidence.first_length.max(length.saturating_sub(sample.bytes.len()));
        if evidence.rows > 1
            || is_whole
            || 3 * longest < length
            || !matches!(contents, Contents::Rows { .. })
        {
            return Ok(contents);
        }
        limits::LINE.check(longest + 1)?;
        length *= 2;
    }
}

/// The whole lines at the start of an input. A fault in them ends the survey there, and is reported
/// when they are read in earnest.
struct Sample<'a> {
    bytes: &'a [u8],
    is_whole: bool,
    chosen: Option<Format>,
    given: Legend,
}

impl Sample<'_> {
    fn survey(&self) -> (Contents, Evidence) {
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
        let size_form = self.size_form(&first_lines);
        let (evidence, has_more_sizes) = self.gather(size_form);
        let is_uva =
            size_form == Some(SizeForm::OneLine) && is_uva(first, &evidence, has_more_sizes);
        let dialect = evidence.dialect(self.chosen.or(is_uva.then_some(Format::Uva)));
        let is_all_stars = dialect.format == Format::Packed
            && evidence.seen == ['*']
            && self.given == Legend::NONE;
        let frame = match size_form {
            Some(form) => Frame::Sizes(form),
            None if is_all_stars && !self.is_whole => Frame::BlankLinesAfterStars,
            None => Frame::BlankLines,
        };
        let doubt = doubtful_size(&first_lines, &evidence).filter(|_| size_form.is_none());
        let doubt = doubt.or_else(|| evidence.doubt(&dialect, self.chosen.is_some()));
        (Contents::Rows { dialect, frame, doubt }, evidence)
    }

    /// The first line that is not blank, trimmed, and if that may be a size, the two after it.
    fn first_lines(&self) -> Vec<String> {
        let mut text = syntax::text(self.bytes, self.given, &Silent);
        let mut lines: Vec<String> = vec![];
        while let Ok(Some(line)) = text.next_data() {
            let is_empty_sheet_row =
                line.text.chars().all(|character| self.given.is_separator(character));
            if !is_empty_sheet_row || !lines.is_empty() {
                lines.push(line.trimmed().to_owned());
            }
            if lines.len() == 3
                || lines.first().is_some_and(|first| size_line::numbers(first).is_empty())
            {
                break;
            }
        }
        lines
    }

    /// The form of the size that `lines` start with, if they do.
    fn size_form(&self, lines: &[String]) -> Option<SizeForm> {
        let (first, second, last) = (lines.first()?, lines.get(1), lines.last()?);
        let is_lone_number = |line: &String| size_line::numbers(line).len() == 1;
        let is_side = |line: &String| is_lone_number(line) && !self.is_row(line, last);
        let is_detected = self.chosen.is_none() && self.given == Legend::NONE;
        match size_line::numbers(first)[..] {
            _ if self.chosen == Some(Format::Uva) => Some(SizeForm::OneLine),
            // This is a whole input for UVa, with no field in it.
            ["0", "0"] if second.is_none() && is_detected => Some(SizeForm::OneLine),
            [_, _] if !self.is_row(first, second.unwrap_or(first)) => Some(SizeForm::OneLine),
            [side] if !side.starts_with('0') && second.is_some_and(is_side) => {
                Some(SizeForm::TwoLines)
            }
            _ => is_side(first).then_some(SizeForm::Square),
        }
    }

    /// Whether a `line` of numbers is a row of a field that is drawn in digits: it is valid, and
    /// either no size is written so, or it is as wide as a row `below` and spaced alike.
    fn is_row(&self, line: &str, below: &str) -> bool {
        let is_separator = |character| self.given.is_separator(character);
        let is_valid = |line: &str| {
            line.chars().all(|symbol| match symbol {
                _ if self.given.has(symbol) || is_separator(symbol) => true,
                '0' => self.given.symbol(Role::Empty).is_none(),
                '1' => self.given.symbol(Role::Mine).is_none(),
                _ => false,
            })
        };
        let shape = |line: &str| {
            (line.matches(|symbol| !is_separator(symbol)).count(), line.contains(is_separator))
        };
        let is_no_size =
            line.starts_with('0') || line.len() > SIDE_DIGITS && !line.contains(is_separator);
        is_valid(line) && (is_no_size || is_valid(below) && shape(line) == shape(below))
    }

    /// The evidence of the rows, and whether a second size line stands among them.
    fn gather(&self, size_form: Option<SizeForm>) -> (Evidence, bool) {
        let mut text = syntax::text(self.bytes, self.given, &Silent);
        let mut evidence = Evidence::new(self.given);
        let mut size_lines_left = match size_form {
            None => 0,
            Some(SizeForm::Square | SizeForm::OneLine) => 1,
            Some(SizeForm::TwoLines) => 2,
        };
        let mut has_more_sizes = false;
        // Once a mine and an empty cell are known, only these can change what they mean.
        let mut awaited = vec!['x', 'X', '*', '.'];
        awaited.retain(|&symbol| memchr::memchr(symbol as u8, self.bytes).is_some());
        while let Ok(Some(line)) = text.next_line() {
            let numbers =
                if size_form.is_some() { size_line::numbers(line.trimmed()).len() } else { 0 };
            if size_lines_left > 0 {
                size_lines_left -= usize::from(numbers > 0);
                continue;
            }
            let has_digit_rows = evidence.seen.first().is_none_or(char::is_ascii_digit);
            let is_size = numbers > 0 && !has_digit_rows
                || numbers == 2 && evidence.rows > 0 && !evidence.starts_spaced;
            has_more_sizes |= is_size;
            if !is_size {
                evidence.add_line(line.text);
            }
            let is_settled = evidence.seen.len() > 1
                && evidence.has_adjacent_rows
                && awaited.iter().all(|&symbol| evidence.has(symbol))
                && (size_form != Some(SizeForm::OneLine)
                    || has_more_sizes
                    || evidence.starts_spaced);
            if is_settled {
                break;
            }
        }
        (evidence, has_more_sizes)
    }
}

/// Whether packed rows under the size line `first` are UVa's, and not another judge's: there are
/// several fields or a `0 0`, or the field has UVa's symbols and its order of the sides.
fn is_uva(first: &str, evidence: &Evidence, has_more_sizes: bool) -> bool {
    let is_turned = SizeLine::read(&[Line::alone(first)]).is_ok_and(|size_line| {
        size_line.with_width(evidence.first_length).is_some_and(|size| size != size_line.size)
    });
    let has_its_symbols = evidence.seen.iter().all(|symbol| matches!(symbol, '*' | '.'));
    !evidence.starts_spaced && (has_more_sizes || has_its_symbols && !is_turned)
}

/// The note for a column of 0 and 1 whose first rows also fit as the size of a field of one cell.
fn doubtful_size(first_lines: &[String], evidence: &Evidence) -> Option<Doubt> {
    let (_, sides) = first_lines.split_last()?;
    let fits = !sides.is_empty()
        && sides.iter().all(|side| side == "1")
        && evidence.rows == first_lines.len() as u64;
    let note = "the first line is read as a row in which 1 is a mine, though it fits as a size too";
    fits.then(|| Doubt { note: note.to_owned(), remedy: None })
}
