//! Text as people save it, read as if it were clean.
//!
//! [`Lines`] cuts the bytes into lines, and [`Text`] passes over those that `words` knows to be no
//! data. A parser starts from [`Text::new`], and makes its errors through the [`Line`] that it gets.
//!
//! ```text
//! Example 1             a title: passed over, with a note
//! Input: $N = 15        data, once its labels are blanked out
//! Output: 8             passed over, with a note, and so is everything...
//!     2, 3, 4, 5, ...   ...up to the next `Input:`
//! Input:
//! 25  # a comment       data, without its comment
//! ```

mod line;
mod lines;
mod words;

use std::io::Read;

pub use line::Line;
pub use lines::{GROUPING_SPACES, Lines, cleaned};
pub use words::{hash_signs, is_title, tokens};

use self::Stage::{Data, Label, Output, Start, Title, Words};
use crate::error::{Error, ParseError, Result};
pub use crate::excerpt::quote;
use crate::monitor::Monitor;

/// The lines of an input that are data or blank.
pub struct Text<'m> {
    lines: Lines<'m>,
    /// What a line should hold, for the error on a title with no data after it: "a number".
    expected: &'static str,
    is_data: OfLine<'m, bool>,
    comment_start: OfLine<'m, Option<usize>>,
    /// Hears of whatever is passed over.
    pub monitor: &'m dyn Monitor,
    line: String,
    stage: Stage,
    /// The error if what the `stage` waits for does not come.
    pending_error: Option<ParseError>,
    /// The number and the text of the first line, if that is a title.
    title: Option<(u64, String)>,
    /// How many `Input:` labels have been read. Where it grows, a new field or position starts.
    pub input_labels: u64,
}

type OfLine<'m, T> = Box<dyn Fn(&str) -> T + 'm>;

/// What was read last, blanks and comments aside.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Start,
    /// The title, which data or an `Input:` must follow.
    Title,
    /// Words that are not the first line. They are a title only above an `Input:`.
    Words,
    /// An `Input:`, which data must follow, or else an example has been lost.
    Label,
    Data,
    /// An `Output:`, and all up to the next `Input:`.
    Output,
}

impl<'m> Text<'m> {
    /// Reads `input`. The `monitor` gets a note on a title or an output that is passed over.
    /// `is_data` says whether a trimmed line, or a token of one, is data or may be damaged data.
    pub fn new(
        input: impl Read + 'm,
        expected: &'static str,
        is_data: impl Fn(&str) -> bool + 'm,
        monitor: &'m dyn Monitor,
    ) -> Self {
        Self {
            lines: Lines::new(input),
            expected,
            is_data: Box::new(is_data),
            comment_start: Box::new(words::comment_start),
            monitor,
            line: String::new(),
            stage: Start,
            pending_error: None,
            title: None,
            input_labels: 0,
        }
    }

    /// The same reader, for data in which `#` has other rules. `start` finds the comment on a line.
    pub fn with_comments(self, start: impl Fn(&str) -> Option<usize> + 'm) -> Self {
        Self { comment_start: Box::new(start), ..self }
    }

    /// The next line that is data or blank, without any comment.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        while self.lines.read(&mut self.line)? {
            if self.keep_data()? {
                return Ok(Some(self.current()));
            }
        }
        self.pending_error.take().map_or(Ok(None), |error| Err(error.into()))
    }

    /// The next line that is data, without any comment.
    pub fn next_data(&mut self) -> Result<Option<Line<'_>>> {
        while let Some(line) = self.next_line()? {
            if !line.trimmed().is_empty() {
                return Ok(Some(self.current()));
            }
        }
        Ok(None)
    }

    /// The line that was read last.
    pub fn current(&self) -> Line<'_> {
        Line { number: Some(self.lines.number), text: &self.line }
    }

    /// Refuses a title with as many characters as this `row` of a grid, since it may be a damaged row.
    pub fn refuse_title_like(&self, row: &str) -> Result<(), ParseError> {
        let Some((number, text)) = &self.title else { return Ok(()) };
        let is_as_long = |a: &str, b: &str| a.chars().count() == b.chars().count();
        let is_like = is_as_long(text, row) || is_as_long(text.trim(), row.trim());
        let title = Line { number: Some(*number), text };
        let cause = "this may be a damaged row, as it is as long as the rows; mend or remove it";
        if is_like { Err(title.error(title.trimmed(), cause)) } else { Ok(()) }
    }

    /// An error about something that the input ended without.
    pub fn ended(&self, expected: &str) -> ParseError {
        let line = Line { number: Some(self.lines.number + 1), text: "" };
        line.error(line.text, format!("found the end of the input, expected {expected}"))
    }

    /// Makes an `error` below the title name that too, since it may have been damaged data.
    pub fn mention_title(&self, error: Error) -> Error {
        let (Error::Parse(inner), Some((title, _))) = (&error, &self.title) else { return error };
        let words = format!(" (line {title} was taken as a title)");
        if inner.line() > Some(*title) { inner.clone().adding(&words).into() } else { error }
    }

    /// The lines underneath, for a fast path, unless what comes next may be a title or an output.
    pub fn raw_lines(&mut self) -> Option<&mut Lines<'m>> {
        (self.stage == Data).then_some(&mut self.lines)
    }

    /// Cuts the current line down to its data. False if it is neither data nor a blank line.
    fn keep_data(&mut self) -> Result<bool, ParseError> {
        let was_blank = self.line.trim_ascii().is_empty();
        if let Some(start) = (self.comment_start)(&self.line) {
            // The blank before a comment belongs to it, which matters where blanks are cells.
            self.line.truncate(start - usize::from(self.line[..start].ends_with([' ', '\t'])));
        }
        let is_labelled = self.remove_labels()?;
        let output = (self.input_labels > 0).then(|| words::output_label(&self.line)).flatten();
        self.line.truncate(output.unwrap_or(self.line.len()));
        let content = self.line.trim_ascii();
        let may_be_title = !is_labelled && (self.stage != Data || self.input_labels > 0);
        let is_kept = if self.stage == Output || content.is_empty() {
            was_blank && self.stage != Output
        } else if words::is_fence(content) && !(self.is_data)(content) {
            // A fence counts as a blank line, so that two blocks do not run together.
            self.line.clear();
            true
        } else if may_be_title && is_title(content, &self.is_data) {
            self.pass_over_title().map(|()| false)?
        } else {
            self.enter(Data).and(self.check_encoding()).map(|()| true)?
        };
        output.map_or(Ok(()), |_| self.enter(Output)).map(|()| is_kept)
    }

    /// Puts blanks in place of `Input:` and `N =`, so that the data keeps its columns. True if the
    /// line had either.
    fn remove_labels(&mut self) -> Result<bool, ParseError> {
        let after_input = words::after_input_label(&self.line);
        let rest = after_input.unwrap_or(&self.line);
        let length = self.line.len() - words::after_variable(rest).unwrap_or(rest).len();
        // A first line such as `Input: week 126` is a title, with words where the data would be.
        let is_title = |text| is_title(text, &self.is_data) && !(self.is_data)(rest.trim_ascii());
        let has_words = || is_title(&self.line) && tokens(rest).next().is_some_and(is_title);
        if length == 0 || self.stage == Start && !rest.contains('=') && has_words() {
            return Ok(false);
        } else if after_input.is_some() {
            self.enter(Label)?;
            self.input_labels += 1;
        }
        self.line.replace_range(..length, &" ".repeat(length));
        Ok(true)
    }

    fn pass_over_title(&mut self) -> Result<(), ParseError> {
        let (number, title) = (self.lines.number, quote(self.line.trim_ascii()));
        self.monitor.note(&format!("line {number} is taken as a title: {title}"));
        if self.stage != Start {
            return self.enter(Words);
        }
        self.title = Some((number, self.line.clone()));
        // Above another `Input:`, a title such as `Input: about 7` is likelier a damaged example.
        let rest = words::after_input_label(&self.line);
        let is_doubtful = rest.is_some_and(|rest| !is_title(rest, &self.is_data));
        self.enter(if is_doubtful { Label } else { Title })
    }

    /// Goes on to this `stage`, and fails if the last one waited for another.
    fn enter(&mut self, stage: Stage) -> Result<(), ParseError> {
        let may_follow = match (std::mem::replace(&mut self.stage, stage), stage) {
            (Title | Label, Data) | (Title | Words, Label) | (_, Words) => true,
            // A first `Input:` without data may be a heading.
            (Label, Label) => self.input_labels == 1,
            _ => false,
        };
        if stage == Output && self.input_labels == 1 {
            self.monitor.note("all from an `Output:` to the next `Input:` is passed over");
        }
        let error = || self.current().expected(self.line.trim_ascii(), self.expected);
        let waits = stage != Data && stage != Output;
        let next = waits.then(|| self.check_encoding().err().unwrap_or_else(error));
        std::mem::replace(&mut self.pending_error, next).filter(|_| !may_follow).map_or(Ok(()), Err)
    }

    /// A zero byte is the sign of a binary file, or of UTF-16 without its mark.
    fn check_encoding(&self) -> Result<(), ParseError> {
        let is_plain = self.line.is_ascii() && memchr::memchr(0, self.line.as_bytes()).is_none();
        let stray = self.line.matches(['\0', '\u{FFFD}']).take(usize::from(!is_plain)).next();
        let cause = "found bytes that are not UTF-8 text; save the file as UTF-8";
        stray.map_or(Ok(()), |stray| Err(self.current().error(stray, cause)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::Notebook;

    /// Each line of data, as its number, the `Input:` labels so far, and its text.
    fn data(input: impl AsRef<[u8]>, notebook: &Notebook) -> Result<Vec<String>> {
        let mut text =
            Text::new(input.as_ref(), "digits", |text| text.parse::<u64>().is_ok(), notebook);
        let mut data = vec![];
        while text
            .next_data()
            .map(|line| line.is_some())
            .map_err(|error| text.mention_title(error))?
        {
            let line = text.current();
            let number = line.number.unwrap();
            data.push(format!("{number}:{}:{}", text.input_labels, line.trimmed()));
        }
        Ok(data)
    }

    fn error(input: impl AsRef<[u8]>) -> String {
        data(input, &Notebook::default()).unwrap_err().to_string()
    }

    #[test]
    fn only_the_data_is_left_and_the_title_is_noted() {
        let notebook = Notebook::default();
        let input = "# saved\nInput: my numbers\n\n```text\n 15 # small\nmore\n```\n";
        assert_eq!(data(input, &notebook).unwrap(), ["5:0:15", "6:0:more"]);
        assert_eq!(notebook.notes(), ["line 2 is taken as a title: `Input: my numbers`"]);
    }

    #[test]
    fn each_input_label_starts_data_and_each_output_label_ends_it() {
        let notebook = Notebook::default();
        let input =
            "Input: 15\n16\nOutput: 8\n9\nInput\n25\nOutput\n13\nInput: n = 30 Output: 18\n7";
        assert_eq!(data(input, &notebook).unwrap(), ["1:1:15", "2:1:16", "6:2:25", "9:3:30"]);
        assert_eq!(notebook.notes().len(), 1);
    }

    #[test]
    fn further_words_are_a_title_only_above_an_input_label() {
        let input = "Task\r\nCount them.\r\n\r\nInput: 15\nExample 2\n\nInput: 25\nInput: two";
        assert_eq!(data(input, &Notebook::default()).unwrap(), ["4:1:15", "7:2:25", "8:3:two"]);
        assert!(error("Task\nCount them.\n15").starts_with("line 2, column 1: found `Count"));
        assert!(error("Input: 15\nmore\n25").starts_with("line 2, column 1: found `more`"));
    }

    #[test]
    fn a_title_or_a_label_with_no_data_after_it_is_an_error() {
        assert!(
            error("Not Found\n\n").starts_with("line 1, column 1: found `Not Found`, expected")
        );
        for input in ["Input: 1\nInput:\nOutput: 8", "Input: 1\nInput:\nInput: 8"] {
            assert!(error(input).starts_with("line 2, column 1: found `Input:`"), "{input}");
        }
    }

    #[test]
    fn other_encodings_are_harmless_only_in_a_title_or_a_comment() {
        let input = b"\xC7\xE0\xE4\xE0\xF7\xE0\n15 # donn\xE9es\n";
        assert_eq!(data(input, &Notebook::default()).unwrap(), ["2:0:15"]);
        for input in [&b"1\x005\x00\n\x00"[..], b"\x00N\x00\n", b"15\xA025", b"\xB7\xB7"] {
            assert!(error(input).contains("save the file as UTF-8"), "{input:?}");
        }
    }

    #[test]
    fn an_error_below_a_title_names_its_line() {
        assert!(error(b"Limits\n15\xA0").contains("(line 1 was taken as a title)"));
    }
}
