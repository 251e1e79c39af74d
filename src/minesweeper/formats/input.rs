//! The lines that may be rows: telling them from titles and comments, and holding them so that one
//! style after another can be tried on them.

use std::{collections::HashSet, io::Read};

use super::{Legend, ReadOptions, tatham};
use crate::util::text::{GROUPING_SPACES, Line, Text, hash_signs, tokens};
use crate::{Error, LimitError, Monitor, ParseError, error::Result, minesweeper::limits};

/// The signs, and the other characters, that the known legends draw cells with.
const SIGNS: &str = "*#.-_?!·■💣🚩xX";
const OTHERS: &str = "0123456789BEFHMPSbefhmps\"";

/// The bytes that the style of a long field is settled in. Only a field with clues is read to its end
/// first, since each clue must be checked.
pub(super) const SAMPLE: usize = 1 << 20;

/// What is read from lines that are held, where only the text itself can be wrong.
pub(super) type Parsed<T> = Result<T, ParseError>;

/// A cursor over the lines of an input. It can go back to any line that has not been released.
pub(crate) struct Input<'m> {
    pub(crate) text: Text<'m>,
    /// Whether the boards are fields, and not positions.
    pub(super) is_field: bool,
    pub(crate) options: ReadOptions,
    /// False for a co-process, which sends nothing more until it has been answered.
    pub(super) can_wait: bool,
    pub(crate) held: Vec<HeldLine>,
    /// The index in `held` of the line that comes next.
    pub(crate) next: usize,
    /// The bytes that are held.
    bytes: usize,
    /// Once this many are held, the input seems to end. So a style can be tried on a sample of a long
    /// field, and with 0 a co-process is not asked for lines that it may never send.
    pub(super) max_bytes: usize,
    /// It seems to end at a fault in the text too, since that is no fault of any style.
    fault: Option<Error>,
}

#[derive(Clone)]
pub(crate) struct HeldLine {
    pub(super) number: u64,
    pub(super) text: String,
    /// How many `Input:` labels stand above it. Each starts a new board.
    pub(super) example: u64,
}

impl<'m> Input<'m> {
    /// Reads the rows of fields, or else of positions.
    pub(super) fn new(
        input: impl Read + 'm,
        is_field: bool,
        options: ReadOptions,
        monitor: &'m dyn Monitor,
    ) -> Self {
        let (legend, again) = (options.legend.clone(), options.legend.clone());
        // In a position any symbol may be the hidden one, so only a style can tell `~~~` from a fence.
        let is_tildes = move |text: &str| !is_field && text.trim_matches('~').is_empty();
        let text = Text::new(input, "a row", move |t| is_data(t, &legend) || is_tildes(t), monitor);
        let text = text.with_comments(move |line| comment_start(line, &again));
        let (held, next, bytes, max_bytes, fault) = (vec![], 0, 0, usize::MAX, None);
        Self { text, options, is_field, can_wait: is_field, held, next, bytes, max_bytes, fault }
    }

    /// Moves past the lines whose text `is_skipped`, and shows the next one. This is the only way
    /// in which lines are read, so `skip(|_| false)` looks at the next, and `skip(|_| true)` holds all.
    pub(super) fn skip(&mut self, is_skipped: impl Fn(&str) -> bool) -> Option<&HeldLine> {
        loop {
            if self.next == self.held.len() && self.bytes < self.max_bytes && self.fault.is_none() {
                self.fault = self.read().err();
            }
            if !is_skipped(&self.held.get(self.next)?.text) {
                return self.held.get(self.next);
            }
            self.next += 1;
        }
    }

    /// Whether the lines that are held are only the start of a stream.
    pub(super) fn is_sample(&self) -> bool {
        self.is_field && self.bytes >= self.max_bytes
    }

    /// Lets go of the lines that the cursor has passed.
    pub(super) fn release(&mut self) {
        let passed = self.held.drain(..std::mem::take(&mut self.next));
        self.bytes -= passed.map(|line| line.text.len() + 1).sum::<usize>();
    }

    /// The `outcome` of reading these lines, unless a fault in the text cut them short.
    pub(super) fn or_fault<T>(&mut self, outcome: Parsed<T>) -> Result<T> {
        let outcome = self.fault.take().map_or(outcome.map_err(Error::from), Err);
        outcome.map_err(|error| self.text.mention_title(error))
    }

    fn read(&mut self) -> Result<()> {
        let Some(line) = self.text.next_line()? else { return Ok(()) };
        let (number, text) = (line.number.unwrap_or(0), line.text);
        let text = if text.is_ascii() { text.into() } else { text.replace(GROUPING_SPACES, " ") };
        self.bytes += text.len() + 1;
        self.held.push(HeldLine { number, text, example: self.text.input_labels });
        // A board of one column has a line for each cell, and may have a blank one after each.
        Ok(limits::HELD_TEXT.check(self.bytes).and(limits::BOARD.check(self.held.len() / 2))?)
    }
}

impl HeldLine {
    pub(super) fn line(&self) -> Line<'_> {
        Line { number: Some(self.number), text: &self.text }
    }

    pub(super) fn error(&self, cause: String) -> ParseError {
        self.line().error(self.text.trim_ascii(), cause)
    }

    /// The outcome of the `check` of a limit, with this line as its place.
    pub(super) fn within(&self, check: Result<(), LimitError>) -> Parsed<()> {
        check.map_err(|error| self.line().past_limit(&self.text, error))
    }

    pub(super) fn expected(&self, expected: &str) -> ParseError {
        self.line().expected(self.text.trim_ascii(), expected)
    }
}

/// Whether `text` is a row or a part of one: cells of the user's `legend` or a known one, or a run with
/// too few letters for a word, as in `x*q*`. A number is left out, since in `Level 3` it is no clue.
pub(super) fn is_data(text: &str, legend: &Legend) -> bool {
    let is_cell = |c| SIGNS.contains(c) || OTHERS.contains(c) || legend.has(c);
    let letters: HashSet<char> = text.chars().filter(|c| c.is_alphabetic()).collect();
    let is_run = text.len() > 2 && matches!(letters.len(), 1 | 2) && !text.starts_with("```");
    let is_row = is_run || legend.role(text).is_some() || text.chars().all(is_cell);
    is_row && !text.starts_with(char::is_numeric) || tatham::is_id(text) || is_array(text)
}

/// Whether a trimmed line opens a JSON array of rows, and is not a title in brackets.
pub(super) fn is_array(line: &str) -> bool {
    let first_item = line.strip_prefix('[').map(str::trim_ascii_start);
    first_item.is_some_and(|item| item.is_empty() || item.starts_with(['[', ']', '"', '\'']))
}

/// Since `#` may be a cell, a comment needs a word, and starts at the last `#` before that: in
/// `# . # # top row` it is the third. In `#.. note` and `# . . note` the `#` is a mine. Signs with no
/// letter are no word, so the damaged rows `#.:` and `# .: .` are kept, to be reported.
fn comment_start(line: &str, legend: &Legend) -> Option<usize> {
    // After a blank, a byte that is not UTF-8 may have been a letter.
    let is_text = |text: &str| text.contains(char::is_alphabetic) || text.starts_with('\u{FFFD}');
    let is_word = |token: &&str| token.chars().nth(1).is_some() && is_text(token);
    let mut words = tokens(&line[hash_signs(line).next()?..]).filter(is_word);
    let word_start = Line::alone(line).offset(words.find(|word| !is_data(word, legend))?);
    let start = hash_signs(line).take_while(|&at| at <= word_start).last()?;
    let between = line[start..word_start].trim_start_matches('#');
    let signs = between.matches(|c| SIGNS.contains(c) || c != ' ' && legend.has(c)).count();
    (between.is_empty() || between.starts_with([' ', '\t']) && signs <= 1).then_some(start)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::text::is_title;

    #[test]
    fn captions_are_told_from_damaged_rows() {
        let is_title = |line| is_title(line, |text| is_data(text, &Legend::default()));
        for caption in
            ["Example 1.", "A 10 x 5 field", "Report,,,", "données", "a.txt", "Map 2", "BOOM"]
        {
            assert!(is_title(caption), "{caption}");
        }
        for row in
            ["x q *", "xxq**", "x oops *", "oops * *", "*..ab..", "4 4", "12q", "HHFH", "4x1x1"]
        {
            assert!(!is_title(row), "{row}");
        }
    }

    #[test]
    fn a_hash_that_may_be_a_mine_needs_words_after_it() {
        let comment_start = |line| comment_start(line, &Legend::default());
        for comment in [
            "# by hand",
            "## Field",
            "#note",
            "# v2",
            "# x marks a mine",
            "# 2 of 3",
            "# \u{FFFD}\u{FFFD}",
        ] {
            assert_eq!(comment_start(comment), Some(0), "{comment}");
        }
        assert_eq!(comment_start("# . # # top row"), Some(6));
        assert_eq!(comment_start("open 1,2  # 0% risk"), Some(10));
        for row in [
            "#",
            "#..",
            "# . #",
            "# x x",
            "#.q",
            "#1q2",
            "#.:",
            "# .: .",
            "#\u{FFFD}\u{FFFD}",
            "#FF",
            "#,oops",
            "#.. <- start",
            "# . . top",
        ] {
            assert_eq!(comment_start(row), None, "{row}");
        }
    }
}
