//! Finding the data among comments, fences, titles and the labels of a pasted example.
//!
//! ```text
//! Example 1             a title: passed over, with a note
//! Input: $N = 15        data, once its labels are blanked out
//! Output: 8             passed over, with a note, and so is everything...
//!     2, 3, 4, 5, ...   ...up to the next `Input:`
//! Input:
//! 25  # a comment       data, without its comment
//! ```

use std::io::{self, Read};

use super::comment;
use super::labels::{Label, is_example_heading};
use super::line::Line;
use super::lines::Lines;
use super::normalise::GROUPING_SPACES;
use super::syntax::{Content, Syntax};
use crate::error::{ParseError, Result};
use crate::excerpt::quote;
use crate::monitor::Monitor;

/// The most bytes in a title. A longer line is taken for data without a look at its words.
const MAX_TITLE_BYTES: usize = 64 << 10;

/// How many lines of words and blanks may stand between a title and the `Input:` under it.
const MAX_LINES_ABOVE_LABEL: usize = 20;

/// The lines of an input that are data or blank.
pub struct Text<'m, R> {
    lines: Lines<R>,
    syntax: &'static Syntax,
    monitor: &'m dyn Monitor,
    is_surely_data: Box<dyn Fn(&str) -> bool + 'm>,
    starts_data: Option<fn(&str) -> bool>,
    line: String,
    /// Whether `line` had a label, which makes the rest of it data.
    is_labelled: bool,
    stage: Stage,
    input_labels: u64,
    has_noted_output: bool,
}

enum Stage {
    /// Nothing but blanks and comments has been read.
    Start,
    /// After a title or an `Input:`, data must follow. The `note` is given if it does, and the
    /// `error` if it does not.
    AwaitingData {
        note: Option<String>,
        error: ParseError,
    },
    InData,
    /// Between an `Output:` and the next `Input:`.
    InOutput,
}

impl<'m, R: Read> Text<'m, R> {
    /// Reads `input`. The `monitor` gets a note on a title or an output that is passed over.
    pub fn new(input: R, syntax: &'static Syntax, monitor: &'m dyn Monitor) -> Self {
        Self {
            lines: Lines::new(input),
            syntax,
            monitor,
            is_surely_data: Box::new(|_| false),
            starts_data: None,
            line: String::new(),
            is_labelled: false,
            stage: Stage::Start,
            input_labels: 0,
            has_noted_output: false,
        }
    }

    /// The same reader, but a trimmed line for which `is_data` holds is never taken for a title, a
    /// comment or a fence. It serves where the user has chosen the symbols, such as `~` for a cell.
    pub fn always_keeping(self, is_data: impl Fn(&str) -> bool + 'm) -> Self {
        Self { is_surely_data: Box::new(is_data), ..self }
    }

    /// The same reader, told how its data starts. A first line such as `Input: week 126` is then a
    /// title, and no label, unless `starts_data` holds for the trimmed text after the label.
    pub fn with_data_start(self, starts_data: fn(&str) -> bool) -> Self {
        Self { starts_data: Some(starts_data), ..self }
    }

    /// The next line that is data or blank, without any comment.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        Ok(self.advance()?.then(|| self.current()))
    }

    /// The next line that is data, without any comment.
    pub fn next_data(&mut self) -> Result<Option<Line<'_>>> {
        while self.advance()? {
            if !self.current().is_blank() {
                return Ok(Some(self.current()));
            }
        }
        Ok(None)
    }

    /// The line that was read last.
    pub fn current(&self) -> Line<'_> {
        Line { number: Some(self.lines.number()), text: &self.line }
    }

    /// How many `Input:` labels have been read. Where it grows, a new field or position starts.
    pub fn input_labels(&self) -> u64 {
        self.input_labels
    }

    /// An error about something that the input ended without.
    pub fn ended(&self, expected: &str) -> ParseError {
        let line = Line { number: Some(self.lines.number() + 1), text: "" };
        line.error(line.text, format!("found the end of the input, expected {expected}"))
    }

    /// The lines underneath, for a fast path. It must not skip the first line of data.
    pub fn raw_lines(&mut self) -> &mut Lines<R> {
        &mut self.lines
    }

    /// Reads on to the next line that is data or blank. False at the end of the input.
    fn advance(&mut self) -> Result<bool> {
        while self.lines.read(&mut self.line)? {
            if self.remove_label()? && self.remove_comment() && self.is_kept()? {
                return Ok(true);
            }
        }
        self.require_awaited_data()?;
        Ok(false)
    }

    /// Acts on the label of the current line, if it has one. False if none of the line is left.
    fn remove_label(&mut self) -> Result<bool> {
        self.is_labelled = false;
        let label = Label::of(&self.line);
        if let Some(Label::Input(length) | Label::Variable(length)) = label
            && self.is_labelled_title(length)?
        {
            return Ok(true);
        }
        let length = match (label, &self.stage) {
            (Some(Label::Input(length)), _) => {
                self.start_input()?;
                length
            }
            (_, Stage::InOutput) => return Ok(false),
            (Some(Label::Output), _) if self.input_labels > 0 => {
                self.start_output()?;
                return Ok(false);
            }
            (Some(Label::Variable(length)), _) => length,
            _ => return Ok(true),
        };
        // Blanks take the label's place, so that the data keeps its columns.
        self.line.replace_range(..length, &" ".repeat(length));
        self.is_labelled = true;
        Ok(!self.current().is_blank())
    }

    /// Whether the current line is a title such as `Input: my first field`, with no data in it.
    fn is_labelled_title(&mut self, label_length: usize) -> io::Result<bool> {
        if !matches!(self.stage, Stage::Start) || !self.is_title(&self.line) {
            return Ok(false);
        }
        let rest = self.line[label_length..].trim_ascii();
        if self.is_title(rest) {
            return Ok(true);
        }
        let is_empty = rest.is_empty() || comment::start(rest) == Some(0);
        let is_no_data = self.starts_data.is_some_and(|starts_data| !starts_data(rest));
        // Above another `Input:`, the line is likelier an example that was damaged.
        Ok(!is_empty && is_no_data && !self.is_input_label_ahead()?)
    }

    fn start_input(&mut self) -> Result<()> {
        // A title may stand above a label, and so may a first `Input:` that serves as a heading.
        // Any other label without data is an example that was lost.
        if self.input_labels > 1 && matches!(self.stage, Stage::AwaitingData { note: None, .. }) {
            self.require_awaited_data()?;
        }
        self.send_pending_note();
        self.input_labels += 1;
        let line = self.current();
        let cause = format!("found no data after this label, expected {}", self.syntax.expected);
        self.stage = Stage::AwaitingData { note: None, error: line.error(line.trimmed(), cause) };
        Ok(())
    }

    fn start_output(&mut self) -> Result<()> {
        self.require_awaited_data()?;
        self.stage = Stage::InOutput;
        if !std::mem::replace(&mut self.has_noted_output, true) {
            let line = self.lines.number();
            self.monitor.note(&format!(
                "line {line}: each `Output:` is passed over, with all that follows up to an `Input:`"
            ));
        }
        Ok(())
    }

    /// Takes any comment off the current line. False if the line was nothing else.
    fn remove_comment(&mut self) -> bool {
        let start = match self.syntax.content {
            Content::Words => comment::start(&self.line),
            Content::Cells { comment_start } => comment_start(&self.line),
        };
        let Some(start) = start else { return true };
        if (self.is_surely_data)(self.current().trimmed()) {
            return true;
        }
        // The blank before a comment belongs to it, which matters where blanks are cells.
        self.line.truncate(start.saturating_sub(1));
        !self.current().is_blank()
    }

    /// Whether the current line is data or blank, and not a title.
    fn is_kept(&mut self) -> Result<bool> {
        // A fence counts as a blank line, so that two blocks do not run together.
        let content = self.current().trimmed();
        if is_fence(content) && !(self.is_surely_data)(content) {
            self.line.clear();
        }
        if self.current().is_blank() {
            return Ok(true);
        }
        if self.stands_as_title()? {
            self.pass_over_title();
            return Ok(false);
        }
        if matches!(self.syntax.content, Content::Cells { .. }) && !self.line.is_ascii() {
            self.line = self.line.replace(GROUPING_SPACES, " ");
        }
        self.send_pending_note();
        self.stage = Stage::InData;
        Ok(true)
    }

    /// Whether the current line is a title. Words count as one only on the first line, or above an
    /// `Input:`.
    fn stands_as_title(&mut self) -> io::Result<bool> {
        Ok(match self.stage {
            _ if self.is_labelled => false,
            Stage::Start if self.is_title(&self.line) => true,
            Stage::InData if self.input_labels == 0 => false,
            _ => self.may_stand_above_label(&self.line) && self.is_input_label_ahead()?,
        })
    }

    /// Whether only words and blanks stand between here and an `Input:`.
    fn is_input_label_ahead(&mut self) -> io::Result<bool> {
        let mut offset = 0;
        for _ in 0..MAX_LINES_ABOVE_LABEL {
            let Some(line) = self.lines.peek_line(&mut offset, MAX_TITLE_BYTES)? else { break };
            if matches!(Label::of(&line), Some(Label::Input(_))) {
                return Ok(true);
            }
            let line = line.trim_ascii();
            if !(line.is_empty() || is_fence(line) || self.may_stand_above_label(line)) {
                break;
            }
        }
        Ok(false)
    }

    fn may_stand_above_label(&self, line: &str) -> bool {
        is_example_heading(line) || self.is_title(line)
    }

    fn is_title(&self, line: &str) -> bool {
        // A zero byte is the sign of a binary file, or of UTF-16 that was not recognised.
        line.len() <= MAX_TITLE_BYTES
            && !line.contains('\0')
            && (self.syntax.is_title)(line.trim_ascii())
            && !(self.is_surely_data)(line.trim_ascii())
    }

    fn pass_over_title(&mut self) {
        self.send_pending_note();
        let line = self.current();
        let note =
            format!("line {} is taken as a title: {}", self.lines.number(), quote(line.trimmed()));
        let error = line.expected(line.trimmed(), self.syntax.expected);
        self.stage = Stage::AwaitingData { note: Some(note), error };
    }

    fn send_pending_note(&self) {
        if let Stage::AwaitingData { note: Some(note), .. } = &self.stage {
            self.monitor.note(note);
        }
    }

    fn require_awaited_data(&self) -> Result<(), ParseError> {
        match &self.stage {
            Stage::AwaitingData { error, .. } => Err(error.clone()),
            _ => Ok(()),
        }
    }
}

/// Whether a trimmed line opens or closes a Markdown code block, naming at most a language.
fn is_fence(line: &str) -> bool {
    if !line.starts_with("```") && !line.starts_with("~~~") {
        return false;
    }
    let language = line.trim_start_matches(['`', '~']).trim_ascii_start();
    !language.starts_with(|first: char| !first.is_ascii_alphabetic())
        && language.chars().all(|character| character.is_ascii_alphanumeric() || character == '+')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::Notebook;

    const DIGITS: Syntax = Syntax {
        expected: "digits",
        content: Content::Words,
        is_title: |line| line.starts_with(char::is_alphabetic),
    };

    /// Each line of data, as its number, the `Input:` labels so far, and its text.
    fn data(input: &str, notebook: &Notebook) -> Result<Vec<String>> {
        let mut text = Text::new(input.as_bytes(), &DIGITS, notebook);
        let mut data = vec![];
        while text.next_data()?.is_some() {
            let line = text.current();
            data.push(format!(
                "{}:{}:{}",
                line.number.unwrap(),
                text.input_labels(),
                line.trimmed()
            ));
        }
        Ok(data)
    }

    fn error(input: &str) -> String {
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
        let input = "Input: 15\n16\nOutput: 8\n9\nInput:\n25\nOutput:\n13\n";
        assert_eq!(data(input, &notebook).unwrap(), ["1:1:15", "2:1:16", "6:2:25"]);
        assert_eq!(notebook.notes().len(), 1);
    }

    #[test]
    fn words_are_a_title_above_any_input_label_and_nowhere_else() {
        let input =
            "Task\r\nCount them.\r\n\r\nInput: 15\nExample 2\n\nInput: 25\nabout 7\n8\nInput: 9";
        let data = data(input, &Notebook::default()).unwrap();
        assert_eq!(data, ["4:1:15", "7:2:25", "8:2:about 7", "9:2:8", "10:3:9"]);
    }

    #[test]
    fn a_title_or_a_label_with_no_data_after_it_is_an_error() {
        assert!(
            error("Not Found\n\n")
                .starts_with("line 1, column 1: found `Not Found`, expected digits")
        );
        for input in ["Input: 1\nInput:\nOutput: 8", "Input: 1\nInput:\nInput: 8"] {
            assert!(error(input).starts_with("line 2, column 1: found no data"), "{input}");
        }
    }

    #[test]
    fn words_after_a_label_are_data_among_other_examples() {
        let data = data("Input: 1\nInput: two\nInput: 3", &Notebook::default()).unwrap();
        assert_eq!(data, ["1:1:1", "2:2:two", "3:3:3"]);
    }
}
