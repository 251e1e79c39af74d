//! The visitor that annotates: it fills the window with rows, and gives the answers to the sink.

use std::io::Read;

use super::clue_kernel::{Answer, Glyphs, LANES, Window};
use super::parallel::{SharedFile, WARM_UP_BYTES};
use super::row_matcher::{RowMatcher, row_shape};
use super::sink::Sink;
use super::small_fields::Stack;
use crate::error::Result;
use crate::minesweeper::Format;
use crate::minesweeper::formats::{Dialect, FieldInfo, Visitor};
use crate::util::grid::Size;
use crate::util::text::Lines;

/// Answers are passed on in blocks of this many bytes, which is what a pipe holds on Linux.
const BLOCK_BYTES: usize = 64 << 10;

/// A block of wide rows has this many at least, since each block costs a copy of two rows.
const BLOCK_ROWS: usize = 8;

/// What the kernel writes for a mine whose symbol has several bytes. It is replaced afterwards.
const MINE_STAND_IN: u8 = b'*';

pub(super) struct Annotator<'a> {
    sink: &'a mut dyn Sink,
    /// The input, if it is a regular file.
    file: Option<&'a SharedFile<'a>>,
    window: Window,
    answer: Answer,
    matcher: RowMatcher,
    stack: Stack,
    /// Whether the current field has a row in the window yet.
    has_rows: bool,
}

impl<'a> Annotator<'a> {
    pub(super) fn new(sink: &'a mut dyn Sink, file: Option<&'a SharedFile<'a>>) -> Self {
        Self {
            sink,
            file,
            window: Window::new(),
            answer: Answer::default(),
            matcher: RowMatcher::new(),
            stack: Stack::default(),
            has_rows: false,
        }
    }

    /// Passes on the rows that can be answered, if they fill a block.
    #[inline(always)]
    fn answer_full_block(&mut self, dialect: &Dialect, width: usize) -> Result<()> {
        let is_full = self.window.ready() >= BLOCK_BYTES.max(BLOCK_ROWS * width.min(BLOCK_BYTES));
        if is_full { self.answer_block(dialect) } else { Ok(()) }
    }

    fn answer_block(&mut self, dialect: &Dialect) -> Result<()> {
        self.window.advance(glyphs(dialect), &mut self.answer);
        emit(self.sink, self.answer.take(), dialect)
    }

    /// Takes up to `max_rows` lines that match the pattern, on this core, and says how many.
    #[inline(always)]
    fn take_matching(
        &mut self,
        lines: &mut Lines<impl Read>,
        dialect: &Dialect,
        width: usize,
        max_rows: usize,
    ) -> Result<usize> {
        let line_bytes = self.matcher.empty_line().len();
        let mut rows = 0;
        while rows < max_rows {
            let bytes = lines.peek(line_bytes + LANES)?;
            let taken = self.matcher.take_batch(bytes, max_rows - rows, &mut self.window);
            if taken == 0 {
                break;
            }
            lines.skip(taken * line_bytes, taken as u64);
            rows += taken;
            self.has_rows = true;
            self.answer_full_block(dialect, width)?;
        }
        Ok(rows)
    }
}

impl Visitor for Annotator<'_> {
    #[inline]
    fn begin(&mut self, info: FieldInfo) -> Result<()> {
        self.has_rows = false;
        self.sink.begin(&info)
    }

    fn row(&mut self, mines: &[bool], dialect: &Dialect) -> Result<()> {
        if !std::mem::replace(&mut self.has_rows, true) {
            self.window.start_field(row_shape(dialect, mines.len()));
        }
        // This row did not match the pattern, so a new one is to be learnt from the next line.
        self.matcher.forget();
        self.window.push_row(mines);
        self.answer_full_block(dialect, mines.len())
    }

    #[inline]
    fn end(&mut self, size: Size, dialect: &Dialect) -> Result<()> {
        if self.has_rows {
            self.window.finish_field(glyphs(dialect), &mut self.answer);
            emit(self.sink, self.answer.take(), dialect)?;
        }
        self.sink.end(size)
    }

    fn blanks(&mut self, text: &[u8]) -> Result<()> {
        self.sink.blanks(text)
    }

    #[inline]
    fn take_rows(
        &mut self,
        lines: &mut Lines<impl Read>,
        dialect: &Dialect,
        width: usize,
        max_rows: usize,
    ) -> Result<usize> {
        if !self.matcher.has_pattern(width)
            && self.matcher.learn(lines.buffered(), width, dialect).is_none()
        {
            return Ok(0);
        }
        if !self.has_rows {
            self.window.start_field(self.matcher.shape());
        }
        let Some(file) = self.file.filter(|_| max_rows > BLOCK_ROWS) else {
            return self.take_matching(lines, dialect, width, max_rows);
        };
        let warm_up =
            max_rows.min((WARM_UP_BYTES / self.matcher.empty_line().len()).max(BLOCK_ROWS));
        let mut rows = self.take_matching(lines, dialect, width, warm_up)?;
        if rows == warm_up && rows < max_rows {
            self.answer_block(dialect)?;
            let sink = &mut *self.sink;
            let pattern = (&self.matcher, glyphs(dialect));
            rows +=
                file.take_blocks(lines, max_rows - rows, pattern, &mut self.window, |answer| {
                    sink.rows(answer)
                })?;
            rows += self.take_matching(lines, dialect, width, max_rows - rows)?;
        }
        Ok(rows)
    }

    #[inline]
    fn take_fields(
        &mut self,
        lines: &mut Lines<impl Read>,
        dialect: &Dialect,
        width: usize,
        mut next: FieldInfo,
    ) -> Result<u64> {
        if !self.matcher.has_pattern(width) {
            return Ok(0);
        }
        self.stack.refill(lines.buffered(), width, self.matcher.empty_line());
        if self.stack.fields.is_empty() {
            return Ok(0);
        }
        self.window.start_field(self.matcher.shape());
        self.matcher.take_all(&self.stack.text, &mut self.window);
        self.window.finish_field(glyphs(dialect), &mut self.answer);
        let stride = self.matcher.shape().stride;
        let mut answer = self.answer.take();
        let first = next.number;
        let (mut bytes_taken, mut lines_taken) = (0, 0);
        for field in &self.stack.fields {
            // The answer ends early where a line did not match.
            let Some(rows) = answer.split_off(..(1 + field.height) * stride) else { break };
            self.sink.begin(&next)?;
            self.sink.rows(&rows[stride..])?;
            self.sink.end(Size { width, height: field.height })?;
            next.number += 1;
            bytes_taken = field.end;
            lines_taken += 1 + field.height as u64;
        }
        lines.skip(bytes_taken, lines_taken);
        Ok(next.number - first)
    }
}

#[inline]
fn glyphs(dialect: &Dialect) -> Glyphs {
    let mine = dialect.symbols.printed_mine();
    Glyphs {
        zero: if dialect.format == Format::Garden { b' ' } else { b'0' },
        mine: if mine.is_ascii() { mine as u8 } else { MINE_STAND_IN },
    }
}

/// Gives `answer` to `sink`, with the mine's own symbol in place of any stand-in.
#[inline]
fn emit(sink: &mut dyn Sink, answer: &[u8], dialect: &Dialect) -> Result<()> {
    let mine = dialect.symbols.printed_mine();
    if mine.is_ascii() {
        return sink.rows(answer);
    }
    let text =
        String::from_utf8_lossy(answer).replace(char::from(MINE_STAND_IN), &mine.to_string());
    sink.rows(text.as_bytes())
}
