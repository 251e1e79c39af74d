//! The first stage: from text to blocks of numbered lines.
//!
//! All reading and waiting happens here. A [`Block`] holds enough lines to settle how they are
//! written, and the later stages only look at it.
//!
//! | File | Job |
//! |---|---|
//! | `syntax` | Tells rows from titles and comments, before anything is known of the board |
//! | `source` | Hands over the lines one at a time, and takes back those that were read too soon |
//! | `byte_set` | Which bytes a block has, so that layouts that need others are not tried |
//! | `fields` | Where a block of fields ends: after the first MiB |
//! | `positions` | Where the block of one position ends, found without keeping a co-process waiting |

mod byte_set;
mod fields;
mod positions;
mod source;
mod syntax;

use std::cell::OnceCell;

use byte_set::ByteSet;
pub use fields::{Boundary, FIRST_MIB, FieldBlock, next_field_block};
pub use positions::{Lookahead, PositionBlock, PositionBlocks};
use smol_str::SmolStr;
pub use source::Source;
pub use syntax::is_tildes;

use super::cells::{SizeForm, SizeLine, look_alike};
use crate::error::ParseError;
use crate::limit::LimitError;
use crate::util::text::Line;

/// Consecutive lines of an input. There is at least one.
pub struct Block {
    lines: Vec<InputLine>,
    end: End,
    bytes: OnceCell<Box<ByteSet>>,
}

/// Why a block ends where it does.
pub enum End {
    /// The input ends.
    Input,
    /// This line comes next, and cannot belong to the same board.
    Before(InputLine),
    /// The block has all the rows that its size line gives.
    LastRow,
    /// A Markdown fence closes.
    Fence,
    /// The block is full, and its last board may go on below it.
    Unfinished,
}

/// One line of a block.
#[derive(Debug, Clone)]
pub struct InputLine {
    number: u64,
    kind: LineKind,
    /// The line with its comment, which starts at `comment_start`. A short one needs no allocation.
    whole: SmolStr,
    comment_start: usize,
}

#[derive(Debug, Clone)]
pub enum LineKind {
    /// A row, a size line or a blank line. Which of them it is depends on the layout.
    Text,
    /// A line that looks like a comment. It may yet turn out to be a damaged row.
    Comment,
    /// A line that looks like a title. It too may turn out to be a damaged row.
    Title,
    /// An `Input:` label, which starts a new board.
    InputLabel,
    /// `Field #2:`, which starts a new board in an answer in UVa's format.
    FieldHeading,
    /// A line that is an error whatever the layout, such as one that is not UTF-8.
    Unreadable(ParseError),
}

impl Block {
    fn new(lines: Vec<InputLine>, end: End) -> Self {
        Self { lines, end, bytes: OnceCell::new() }
    }

    /// The bytes that its lines have outside their comments.
    pub fn bytes(&self) -> &ByteSet {
        self.bytes.get_or_init(|| Box::new(ByteSet::of(self.lines.iter().map(InputLine::text))))
    }

    pub fn lines(&self) -> &[InputLine] {
        &self.lines
    }

    pub fn end(&self) -> &End {
        &self.end
    }

    pub fn is_unfinished(&self) -> bool {
        matches!(self.end, End::Unfinished)
    }

    /// The first line that shows anything, or else the very first.
    pub fn first_visible(&self) -> &InputLine {
        self.lines.iter().find(|line| line.is_visible()).unwrap_or(&self.lines[0])
    }

    /// The number of its last line.
    pub fn last_line(&self) -> u64 {
        self.lines[self.lines.len() - 1].number
    }

    /// Whether it has the line of this `number`.
    pub fn has_line(&self, number: u64) -> bool {
        (self.lines[0].number..=self.last_line()).contains(&number)
    }

    /// Whether its first line looks like a size line, and unlike the line below it.
    pub fn starts_with_size_line(&self) -> bool {
        let mut visible = self.lines.iter().filter(|line| line.is_visible()).map(InputLine::text);
        let Some(first) = visible.next() else { return false };
        is_size_line_beside(first, visible.next().unwrap_or_default())
    }

    /// The error of the first line that is unreadable.
    pub fn check_readable(&self) -> Result<(), ParseError> {
        self.lines.iter().try_for_each(InputLine::check_readable)
    }

    /// An error that says that the block ended without what was `expected`.
    pub fn ended(&self, expected: &str) -> ParseError {
        match &self.end {
            End::Before(next) => next.expected(expected),
            _ => Line::end_of_input(self.last_line() + 1, expected),
        }
    }
}

impl InputLine {
    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn kind(&self) -> &LineKind {
        &self.kind
    }

    /// The line without its comment.
    #[inline]
    pub fn text(&self) -> &str {
        &self.whole[..self.comment_start]
    }

    /// The line without its comment, as a `Line`, so that an error can point at a part of it.
    pub fn without_comment(&self) -> Line<'_> {
        Line { number: Some(self.number), text: self.text() }
    }

    /// The line with its comment.
    pub fn whole(&self) -> Line<'_> {
        Line { number: Some(self.number), text: &self.whole }
    }

    pub fn has_comment(&self) -> bool {
        self.comment_start < self.whole.len()
    }

    pub fn is_text(&self) -> bool {
        matches!(self.kind, LineKind::Text)
    }

    /// Whether it is text with at least one character that is not a blank.
    #[inline]
    pub fn is_visible(&self) -> bool {
        self.is_text() && !self.text().trim_ascii().is_empty()
    }

    /// Whether it is text with no characters, not even blanks.
    pub fn is_empty(&self) -> bool {
        self.is_text() && self.whole.is_empty()
    }

    /// Whether it is a label or a heading, which starts a new board.
    pub fn starts_board(&self) -> bool {
        matches!(self.kind, LineKind::InputLabel | LineKind::FieldHeading)
    }

    pub fn check_readable(&self) -> Result<(), ParseError> {
        match &self.kind {
            LineKind::Unreadable(error) => Err(error.clone()),
            _ => Ok(()),
        }
    }

    /// An error about the whole line.
    pub fn error(&self, cause: impl Into<String>) -> ParseError {
        self.whole().error(self.whole().trimmed(), cause)
    }

    /// An error that says that this line was found in place of what was `expected`.
    pub fn expected(&self, expected: &str) -> ParseError {
        self.whole().expected(self.whole().trimmed(), expected)
    }

    /// An error that says that this line is past a `limit`.
    pub fn past_limit(&self, limit: LimitError) -> ParseError {
        self.whole().past_limit(self.text(), limit)
    }
}

/// Whether `line` is a size line, and cannot be a row of digits like its `neighbour`.
fn is_size_line_beside(line: &str, neighbour: &str) -> bool {
    let Some(size_line) = SizeLine::parse(line) else { return false };
    let may_be_row =
        look_alike(line, neighbour) && neighbour.contains(|c: char| c.is_ascii_digit());
    size_line.form() == SizeForm::MineFormat || !may_be_row
}
