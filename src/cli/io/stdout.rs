//! Standard output: the style and colours that answers take on it, and the status that they add
//! up to.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::Color;
use anstyle_lossy::palette::VGA;
use puzl::Size;

/// The bytes that are gathered before they are written: what a pipe holds on Linux.
const BUFFER_BYTES: usize = 64 << 10;

/// The window that is assumed off a terminal, or on one that does not tell its size.
const DEFAULT_WINDOW: Size = Size { width: 80, height: 24 };

/// How answers look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutputStyle {
    /// Bare answers, for a file or a pipe.
    Bare,
    /// Labelled answers, for a terminal.
    Labelled,
    Json,
}

/// How a run has gone so far. Later variants are worse, and each is the exit status of its number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// A valid question had the answer no, as for a point that cannot be reached.
    No = 1,
    Error = 2,
}

/// How many colours a terminal can show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ColourDepth {
    Sixteen,
    /// The 256 colours of xterm's palette.
    Indexed,
    /// Any colour, in 24 bits.
    Direct,
}

impl ColourDepth {
    /// What `COLORTERM` and `TERM` promise, or `None` if colour is unwanted or cannot be shown.
    /// anstream decides that, as it does for clap's help, and prepares a Windows console.
    fn of_stdout() -> Option<Self> {
        let name = std::env::var("TERM").unwrap_or_default();
        if AutoStream::auto(io::stdout()).current_choice() != ColorChoice::AlwaysAnsi {
            None
        } else if anstyle_query::truecolor() || name.ends_with("-direct") {
            Some(Self::Direct)
        } else if name.contains("256color") {
            Some(Self::Indexed)
        } else {
            Some(Self::Sixteen)
        }
    }

    /// The colour nearest to `colour` that the terminal can show.
    pub fn nearest(self, colour: impl Into<Color>) -> Color {
        match (self, colour.into()) {
            (Self::Sixteen, colour) => anstyle_lossy::color_to_ansi(colour, VGA).into(),
            (Self::Indexed, Color::Rgb(colour)) => anstyle_lossy::rgb_to_xterm(colour).into(),
            (_, colour) => colour,
        }
    }
}

/// Buffered standard output. It is written through a shared reference, so that a reader of input
/// can flush it before it waits.
///
/// `Write` is therefore implemented for `&Output`, and its methods need that reference to be
/// mutable. That is why callers have `mut out: &Output`, or copy the reference with `{ self.out }`.
pub struct Output {
    writer: RefCell<BufWriter<Stdout>>,
    /// What stands before each line, such as `notes.txt:`. It is usually empty.
    line_prefix: RefCell<String>,
    /// Whether the last thing that was written left its line unfinished.
    is_mid_line: Cell<bool>,
    /// It is kept here, and not returned, so that it outlives a write that fails.
    status: Cell<Status>,
    pub style: OutputStyle,
    /// The colours that may be used, if any.
    pub colour: Option<ColourDepth>,
    pub is_terminal: bool,
}

impl Output {
    pub fn new(json: bool) -> Self {
        let is_terminal = io::stdout().is_terminal();
        let style = match (json, is_terminal) {
            (true, _) => OutputStyle::Json,
            (false, true) => OutputStyle::Labelled,
            (false, false) => OutputStyle::Bare,
        };
        // On a terminal each line shows at once, and so stays in order with the notes.
        let capacity = if is_terminal { 0 } else { BUFFER_BYTES };
        Self {
            writer: RefCell::new(BufWriter::with_capacity(capacity, io::stdout())),
            line_prefix: RefCell::default(),
            is_mid_line: Cell::new(false),
            status: Cell::new(Status::Done),
            style,
            colour: ColourDepth::of_stdout().filter(|_| !json),
            is_terminal,
        }
    }

    /// Records that an answer is no. Call it before printing that answer, so that a closed pipe
    /// cannot turn it into a yes.
    pub fn answer_is_no(&self) {
        self.worsen(Status::No);
    }

    /// Whether no answer has been no, and no input has been passed over.
    pub fn is_all_well(&self) -> bool {
        self.status() == Status::Done
    }

    pub fn status(&self) -> Status {
        self.status.get()
    }

    pub(super) fn worsen(&self, status: Status) {
        self.status.set(self.status().max(status));
    }

    /// Prints `answer` as a line, after `label` on a terminal.
    pub fn answer(mut self: &Self, label: impl Display, answer: impl Display) -> io::Result<()> {
        let bold = anstyle::Style::new().bold();
        match self.style {
            OutputStyle::Labelled if self.colour.is_some() => {
                writeln!(self, "{label}: {bold}{answer}{bold:#}")
            }
            OutputStyle::Labelled => writeln!(self, "{label}: {answer}"),
            OutputStyle::Bare | OutputStyle::Json => writeln!(self, "{answer}"),
        }
    }

    /// Prints `text` as a line. A run may print millions, so this is kept short.
    #[inline]
    pub fn line(&self, text: &[u8]) -> io::Result<()> {
        let written = if self.names_file() {
            self.write_prefixed(&[text, b"\n"].concat())
        } else {
            self.is_mid_line.set(false);
            let mut writer = self.writer.borrow_mut();
            writer.write_all(text).and_then(|()| writer.write_all(b"\n"))
        };
        written.map_err(cannot_write_stdout)
    }

    /// The columns and rows to draw in.
    pub fn window(&self) -> Size {
        let window = match self.is_terminal.then(crossterm::terminal::size) {
            Some(Ok((columns @ 1.., rows @ 1..))) => {
                Size { width: columns.into(), height: rows.into() }
            }
            _ => DEFAULT_WINDOW,
        };
        let prefix_width = self.line_prefix.borrow().chars().count();
        Size { width: window.width.saturating_sub(prefix_width).max(1), ..window }
    }

    /// Whether each line starts with the name of the file that it answers.
    #[inline]
    pub fn names_file(&self) -> bool {
        !self.line_prefix.borrow().is_empty()
    }

    pub(super) fn set_line_prefix(&self, prefix: String) {
        self.line_prefix.replace(prefix);
    }

    /// Ends a line that an error cut short, so that the next answer starts on its own.
    pub(super) fn finish_line(&self) -> io::Result<()> {
        if self.is_mid_line.get() { self.line(b"") } else { Ok(()) }
    }

    /// Writes `bytes` with the line prefix at the start of each line.
    #[cold]
    fn write_prefixed(&self, bytes: &[u8]) -> io::Result<()> {
        let mut writer = self.writer.borrow_mut();
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            if !self.is_mid_line.replace(!line.ends_with(b"\n")) {
                writer.write_all(self.line_prefix.borrow().as_bytes())?;
            }
            writer.write_all(line)?;
        }
        Ok(())
    }
}

impl Write for &Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.names_file() {
            return self.write_prefixed(bytes).map_err(cannot_write_stdout);
        }
        if let Some(&last) = bytes.last() {
            self.is_mid_line.set(last != b'\n');
        }
        self.writer.borrow_mut().write_all(bytes).map_err(cannot_write_stdout)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.borrow_mut().flush().map_err(cannot_write_stdout)
    }
}

/// A failure to write an answer. It travels inside an `io::Error`, through the library if need be,
/// and marks that error as one that is not about the input.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {destination}: {cause}")]
struct WriteFailure {
    destination: String,
    cause: io::Error,
}

/// Marks `cause` as a failure to write to `destination`.
#[cold]
pub fn cannot_write(destination: &str, cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), WriteFailure { destination: destination.into(), cause })
}

#[cold]
pub fn cannot_write_stdout(cause: io::Error) -> io::Error {
    cannot_write("standard output", cause)
}

/// Whether `error` is a failure to write an answer.
pub fn is_write_failure(error: &anyhow::Error) -> bool {
    io_cause(error).and_then(io::Error::get_ref).is_some_and(|cause| cause.is::<WriteFailure>())
}

/// Whether `error` only says that the reader of our output, such as `head`, has seen enough.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    io_cause(error).is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn io_cause(error: &anyhow::Error) -> Option<&io::Error> {
    match error.downcast_ref() {
        Some(puzl::Error::Io(cause)) => Some(cause),
        _ => error.downcast_ref(),
    }
}
