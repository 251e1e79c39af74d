//! Standard output, and the style that answers take on it.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::Path;

use puzl::Size;
use serde_json::Value;

/// The size of a pipe's buffer on Linux.
const BUFFER: usize = 64 << 10;

/// How answers look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Bare answers, for a file or a pipe.
    Bare,
    /// Labelled answers, for a terminal.
    Labelled {
        colour: bool,
    },
    Json,
}

impl Style {
    pub fn has_colour(self) -> bool {
        self == Self::Labelled { colour: true }
    }
}

/// Buffered standard output. It is written through `&Output`, so that input can flush it.
pub struct Output {
    writer: RefCell<BufWriter<Stdout>>,
    pub style: Style,
    pub is_terminal: bool,
}

impl Output {
    pub fn new(json: bool) -> Self {
        let is_terminal = io::stdout().is_terminal();
        let is_plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let style = match (json, is_terminal) {
            (true, _) => Style::Json,
            (false, true) => Style::Labelled { colour: !is_plain },
            (false, false) => Style::Bare,
        };
        // On a terminal each line shows at once, and so stays in order with the notes.
        let buffer = if is_terminal { 0 } else { BUFFER };
        let writer = RefCell::new(BufWriter::with_capacity(buffer, io::stdout()));
        Self { writer, style, is_terminal }
    }

    /// Prints `answer` as a line, after `label` on a terminal.
    pub fn answer(mut self: &Self, label: impl Display, answer: impl Display) -> io::Result<()> {
        match self.style {
            Style::Labelled { colour: true } => writeln!(self, "{label}: \x1b[1m{answer}\x1b[0m"),
            Style::Labelled { colour: false } => writeln!(self, "{label}: {answer}"),
            Style::Bare | Style::Json => writeln!(self, "{answer}"),
        }
    }

    /// Prints `text` as a line.
    #[inline]
    pub fn line(mut self: &Self, text: &[u8]) -> io::Result<()> {
        self.write_all(text)?;
        self.write_all(b"\n")
    }

    /// Prints `object` as a line of JSON, with the `file` that it answers.
    pub fn json(mut self: &Self, file: Option<&Path>, mut object: Value) -> io::Result<()> {
        if let Some(file) = file {
            object["file"] = file.to_string_lossy().into();
        }
        writeln!(self, "{object}")
    }

    /// The columns and rows to draw in.
    pub fn window(&self) -> Size {
        match self.is_terminal.then(crossterm::terminal::size) {
            Some(Ok((columns @ 1.., rows @ 1..))) => {
                Size { width: columns.into(), height: rows.into() }
            }
            _ => Size { width: 80, height: 24 },
        }
    }
}

impl Write for &Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer
            .borrow_mut()
            .write_all(bytes)
            .map_err(|error| cannot_write("standard output", error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.borrow_mut().flush().map_err(|error| cannot_write("standard output", error))
    }
}

/// Says what could not be written, so that the error is not taken for one about the input.
#[cold]
pub fn cannot_write(name: &str, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}
