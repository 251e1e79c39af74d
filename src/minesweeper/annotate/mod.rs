//! Replacing each empty cell of a minefield by the number of mines around it, as a stream.
//!
//! A clue depends only on the rows above and below, so memory depends on the width alone. The entry
//! point is [`annotate()`], or an [`Annotator`] for a caller that chooses where the rows go.
//!
//! ```text
//! formats ─┬─ any row, read cell by cell ───────────────┬─ clue_kernel ─ sink
//!          └─ row_matcher: runs of lines written alike ─┘
//! ```

mod clue_kernel;
mod row_matcher;
mod sink;

use std::io::{Cursor, Read, Write};

use clue_kernel::{Glyphs, Window};
use row_matcher::{RowMatcher, take_size};
pub use sink::{FieldInfo, Sink, TextSink};

use super::board::{Position, Tile};
use super::formats::legend::Role;
use super::formats::{Fields, Format, ReadOptions};
use crate::error::{Error, Result};
use crate::monitor::{Monitor, Silent};
use crate::util::grid::Size;

/// An input of fewer bytes is checked to its end before any of it is answered.
const SHORT_INPUT_BYTES: usize = 1 << 20;

/// The style is first sought in this many bytes, which are nearly always enough. Every style is
/// tried on them cell by cell, which is far slower than the row matcher.
const QUICK_SAMPLE: usize = 8 << 10;

/// What the kernel writes for a mine whose symbol has several bytes. It is replaced afterwards.
const MINE_STAND_IN: u8 = b'*';

/// Annotates every field in `input`, and answers in the format that it came in. The `options` are
/// `None`, `Some(format)` or [`ReadOptions`].
///
/// Memory depends on the width alone, but for JSON, game IDs and fields that have clues already,
/// which are held. An input under 1 MiB writes nothing if it has an error.
///
/// ```
/// use puzl::minesweeper::{ReadOptions, annotate};
///
/// let mut text = vec![];
/// let options = ReadOptions { format: None, legend: "mine=%,empty=o".parse()? };
/// annotate("o%o\n".as_bytes(), &mut text, options, &puzl::Silent)?;
/// assert_eq!(text, b"1%1\n");
/// # Ok::<(), puzl::Error>(())
/// ```
pub fn annotate(
    input: impl Read,
    mut output: impl Write,
    options: impl Into<ReadOptions>,
    monitor: &dyn Monitor,
) -> Result<()> {
    let mut sink = TextSink::new(&mut output);
    Annotator::new(input, options, monitor)?.run(&mut sink)?;
    sink.finish()
}

/// The annotated fields of an input. Either [`run`](Self::run) it into a [`Sink`], or take one field
/// at a time.
///
/// ```
/// use puzl::minesweeper::Annotator;
///
/// let mut annotator = Annotator::new("*..\n...\n\n.*\n..\n".as_bytes(), None, &puzl::Silent)?;
/// let mut widths = vec![];
/// while annotator.next_field()?.is_some() {
///     widths.push(annotator.rows(|_text| Ok(()))?.width);
/// }
/// assert_eq!(widths, [3, 2]);
/// # Ok::<(), puzl::Error>(())
/// ```
pub struct Annotator<'m> {
    fields: Fields<'m>,
    blanks: Option<String>,
    matcher: RowMatcher,
    window: Window,
    /// The fields that have been begun.
    number: u64,
    /// Whether the last of them may have rows that were not taken.
    has_rows: bool,
}

impl<'m> Annotator<'m> {
    /// Reads the start of `input`, as [`annotate()`] does.
    pub fn new(
        mut input: impl Read + 'm,
        options: impl Into<ReadOptions>,
        monitor: &'m dyn Monitor,
    ) -> Result<Self> {
        let options: ReadOptions = options.into();
        let mut start = Vec::with_capacity(SHORT_INPUT_BYTES);
        let is_short = input.by_ref().take(SHORT_INPUT_BYTES as u64).read_to_end(&mut start)?
            < SHORT_INPUT_BYTES;
        let is_blank = is_short
            && start.trim_ascii().is_empty()
            && options.legend.symbol(Role::Mine) != Some(" ");
        let blanks =
            is_blank.then(|| std::mem::take(&mut start).into_iter().map(char::from).collect());
        let needs_whole = is_short && dry_run(&start, &options, QUICK_SAMPLE).is_err();
        if needs_whole {
            dry_run(&start, &options, SHORT_INPUT_BYTES)
                .map_err(|error| suggest_solving(error, &start))?;
        }
        let mut fields = Fields::new(Cursor::new(start).chain(input), options, monitor);
        fields.sample = if needs_whole { SHORT_INPUT_BYTES } else { QUICK_SAMPLE };
        Ok(Self {
            fields,
            blanks,
            matcher: RowMatcher::new(),
            window: Window::new(),
            number: 0,
            has_rows: false,
        })
    }

    /// The whole input, if it is nothing but blanks and line endings. It then has no field.
    pub fn blanks(&self) -> Option<&str> {
        self.blanks.as_deref()
    }

    /// Gives every field to `sink`.
    pub fn run(mut self, sink: &mut dyn Sink) -> Result<()> {
        while let Some(info) = self.next_field()? {
            sink.begin(&info)?;
            let size = self.rows(|text| sink.rows(text))?;
            sink.end(size)?;
        }
        self.blanks().map_or(Ok(()), |text| sink.blanks(text.as_bytes()))
    }

    /// Begins the next field, passing over any rows of the current one that were not taken.
    pub fn next_field(&mut self) -> Result<Option<FieldInfo>> {
        while self.has_rows && self.fields.next_row()?.is_some() {}
        self.has_rows = take_size(&mut self.fields).is_some() || self.fields.next_field()?;
        self.number += 1;
        let Fields { format, start, has_cell_arrays, .. } = self.fields;
        let info = |format| FieldInfo { number: self.number, format, start, has_cell_arrays };
        Ok(format.filter(|_| self.has_rows).map(info))
    }

    /// Gives the rows of the current field to `take`, a block at a time, as [`Sink::rows`] gets them.
    pub fn rows(&mut self, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<Size> {
        let format = self.row_format();
        let mut size = Size { width: 0, height: 0 };
        loop {
            let matched = self.matcher.take_rows(&mut self.fields, &mut self.window)?;
            if matched > 0 {
                size =
                    Size { width: self.fields.reader.board.width, height: size.height + matched };
            } else if let Some(row) = self.fields.next_row()? {
                self.window.push_row(row, format);
                size = Size { width: row.len(), height: size.height + 1 };
            } else {
                self.has_rows = false;
                self.window.finish_field();
                return self.answer(format, &mut take).map(|()| size);
            }
            if self.window.is_full() {
                self.answer(format, &mut take)?;
            }
        }
    }

    /// How the rows of the current field are answered. In JSON, cells in arrays come packed, or as a
    /// garden if some are blank.
    fn row_format(&self) -> Format {
        let reader = &self.fields.reader;
        match self.fields.has_cell_arrays {
            true if reader.seen.has(' ') => Format::Garden,
            true => Format::Packed,
            false => reader.style.split.format(),
        }
    }

    /// Gives `take` the rows of the window whose clues are known.
    fn answer(&mut self, format: Format, take: &mut impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let zero = if format == Format::Garden { b' ' } else { b'0' };
        let symbol = mine_symbol(&self.fields);
        if let &[mine] = symbol.as_bytes() {
            return take(self.window.answer(Glyphs { zero, mine }));
        }
        let text =
            String::from_utf8_lossy(self.window.answer(Glyphs { zero, mine: MINE_STAND_IN }));
        take(text.replace(char::from(MINE_STAND_IN), symbol).as_bytes())
    }
}

/// A mine keeps its symbol, as its legend spells it, unless that could not be told from a clue.
fn mine_symbol<'a>(fields: &'a Fields) -> &'a str {
    let seen = &fields.reader.seen;
    let usual = match seen.symbol(Role::Mine) {
        Some("m" | "M" | "x" | "X") if seen.has('M') => "M",
        Some("X") => "x",
        Some("b") => "B",
        other => other.unwrap_or("*"),
    };
    let symbol = fields.input.options.legend.symbol(Role::Mine).unwrap_or(usual);
    let is_clear = match symbol.parse() {
        Ok(character) => !matches!(character, ' ' | '0'..='8'),
        Err(_) => fields.format == Some(Format::Spaced),
    };
    if is_clear { symbol } else { "*" }
}

/// Reads every field of a short `text`, only to find any error in it.
fn dry_run(text: &[u8], options: &ReadOptions, sample: usize) -> Result<()> {
    let mut fields = Fields { sample, ..Fields::new(text, options.clone(), &Silent) };
    while fields.next_field()? {
        while fields.next_row()?.is_some() {}
    }
    Ok(())
}

/// Adds to the `error` in a `text` that it may be a position, if it has a clue, a total or an `H`.
fn suggest_solving(error: Error, text: &[u8]) -> Error {
    let is_clue = |tile: &Tile| matches!(tile, Tile::Clue(_));
    let is_game = |game: Position| game.mines().is_some() || game.rows().flatten().any(is_clue);
    match error {
        Error::Parse(error)
            if Position::read(text, &Silent)
                .is_ok_and(|game| is_game(game) || text.contains(&b'H')) =>
        {
            error.adding("; if this is a game in progress, give it to `solve`").into()
        }
        other => other,
    }
}
