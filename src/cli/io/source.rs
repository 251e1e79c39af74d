//! Where input comes from: files, standard input, and numbers given as arguments.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use puzl::Integer;
use same_file::Handle;

use super::stderr;
use super::stdout::Output;

/// The keys that end what is typed on a terminal.
const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// A file, or standard input.
#[derive(Clone)]
pub enum Source {
    Stdin,
    File(PathBuf),
}

impl From<OsString> for Source {
    fn from(argument: OsString) -> Self {
        if argument == "-" { Self::Stdin } else { Self::File(argument.into()) }
    }
}

/// The `given` inputs, or else standard input. Rather than wait on a terminal, it fails with
/// `usage`.
pub fn or_stdin<T: From<OsString>>(given: Vec<T>, usage: &str) -> Result<Vec<T>> {
    match given.is_empty() {
        true if io::stdin().is_terminal() => {
            bail!("no input: give it as an argument or pipe it in\nusage: {usage}   (see --help)")
        }
        true => Ok(vec![OsString::from("-").into()]),
        false => Ok(given),
    }
}

impl Source {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Stdin => None,
            Self::File(path) => Some(path),
        }
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        self.path().map_or("standard input".to_owned(), stderr::path_name)
    }

    /// Whether it is a file that does not exist.
    pub fn is_missing(&self) -> bool {
        self.path().is_some_and(|path| matches!(path.try_exists(), Ok(false)))
    }

    /// The number of bytes, where that is known.
    pub fn size(&self) -> Option<u64> {
        let metadata = self.path().unwrap_or(Path::new("/dev/stdin")).metadata().ok()?;
        metadata.is_file().then_some(metadata.len())
    }

    /// Opens it for `work`, and puts its name on any error. The answers so far are flushed before
    /// every read, since a read may wait on a program that waits for them.
    pub fn read<T>(
        &self,
        out: &Output,
        work: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Result<T> {
        let opened = self.open().map_err(anyhow::Error::from);
        opened
            .and_then(|input| work(&mut FlushingReader { input, out }))
            .with_context(|| self.name())
    }

    /// Which file it is, if it is a regular one. No other is opened, since opening a named pipe
    /// would wait for its other end.
    pub(super) fn identity(&self) -> Option<Handle> {
        match self {
            Self::Stdin => regular_file(Handle::stdin()),
            Self::File(path) => path.is_file().then(|| Handle::from_path(path).ok())?,
        }
    }

    /// Refuses an input that standard output or standard error is written to. With `>>`, puzl would
    /// read what it prints, until the disk is full.
    fn ensure_not_printed_to(&self) -> io::Result<()> {
        let outputs = [Handle::stdout(), Handle::stderr()].map(regular_file);
        if outputs.into_iter().flatten().any(|output| Some(output) == self.identity()) {
            return Err(io::Error::other("this input is also an output; redirect to another file"));
        }
        Ok(())
    }

    fn open(&self) -> io::Result<Box<dyn Read>> {
        self.ensure_not_printed_to()?;
        if let Some(path) = self.path() {
            return Ok(Box::new(File::open(path)?));
        }
        if io::stdin().is_terminal() {
            stderr::note(format_args!(
                "reading standard input: type it and end with {END_OF_INPUT}, or see --help for usage"
            ));
        }
        Ok(Box::new(io::stdin()))
    }
}

/// The identity of a standard stream, if a regular file is behind it.
pub(super) fn regular_file(stream: io::Result<Handle>) -> Option<Handle> {
    stream.ok().filter(|stream| stream.as_file().metadata().is_ok_and(|it| it.is_file()))
}

/// A reader that flushes the answers so far before each read.
struct FlushingReader<'a> {
    input: Box<dyn Read>,
    out: &'a Output,
}

impl Read for FlushingReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.out.flush()?;
        self.input.read(buffer)
    }
}

/// An `N | FILE | -` argument. One that reads as a number is a number.
#[derive(Clone)]
pub enum Operand {
    Number(String),
    Numbers(Source),
}

impl Operand {
    pub fn source(&self) -> Option<&Source> {
        match self {
            Self::Number(_) => None,
            Self::Numbers(source) => Some(source),
        }
    }
}

impl From<OsString> for Operand {
    fn from(argument: OsString) -> Self {
        // A list that is typed as `1, 20, 1000` arrives with a comma at the end of each number.
        match argument.to_str().map(|text| text.trim_end_matches(',')) {
            Some(text) if Integer::looks_like_number(text.trim()) => {
                Self::Number(text.replace('−', "-"))
            }
            _ => Self::Numbers(argument.into()),
        }
    }
}
