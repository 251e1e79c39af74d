//! `puzl minesweeper`, without a subcommand.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use puzl::minesweeper::{Format, Sink, TextSink, annotate_to};
use puzl::util::grid::Size;
use puzl::{Error, Monitor};
use serde_json::Value;

use super::{FormatName, palette};
use crate::cli::Verdict;
use crate::cli::destination::Destination;
use crate::cli::output::{Output, Style};
use crate::cli::report::Reporter;
use crate::cli::source::{self, Source};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Minefields; `-` is standard input [default: -]
    #[arg(value_name = "FILE")]
    sources: Vec<Source>,

    /// The layout [default: detected from the first MiB]
    #[arg(long, value_enum)]
    format: Option<FormatName>,

    /// Write to this file, whole or not at all; it may be the input
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn is_empty(&self) -> bool {
        self.sources.is_empty() && self.format.is_none() && self.output.is_none()
    }

    pub fn run(self, out: &Output) -> Result<Verdict> {
        let sources =
            source::or_stdin(self.sources, "puzl minesweeper FILE, or puzl minesweeper play")?;
        let mut destination = Destination::open(self.output.as_deref(), out)?;
        let is_on_screen = destination.is_stdout() && out.is_terminal;
        let format = self.format.map(Format::from);
        let mut has_fields = false;
        for source in sources {
            let reporter = Reporter::notes_on(&source).with_bar("annotating", !is_on_screen);
            source.read(out, |input| {
                let input = Metered { input, done: 0, total: source.size(), monitor: &reporter };
                if out.style == Style::Json {
                    return Ok(annotate_to(
                        input,
                        &mut JsonSink::new(&mut destination, source.path()),
                        format,
                        &reporter,
                    )?);
                }
                let colour = is_on_screen && out.style.has_colour();
                let mut sink = Screen {
                    text: TextSink::new(&mut destination),
                    colour,
                    has_fields: &mut has_fields,
                };
                annotate_to(input, &mut sink, format, &reporter)?;
                Ok(sink.text.finish()?)
            })?;
        }
        destination.finish()?;
        Ok(Verdict::Yes)
    }
}

/// A reader that reports how far it has got.
struct Metered<'a> {
    input: &'a mut dyn Read,
    done: u64,
    total: Option<u64>,
    monitor: &'a dyn Monitor,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.done += count as u64;
        self.monitor.progress(self.done, self.total);
        Ok(count)
    }
}

/// Fields as text, perhaps in colour, with a blank line between the inputs too.
struct Screen<'a> {
    text: TextSink<'a>,
    colour: bool,
    has_fields: &'a mut bool,
}

impl Sink for Screen<'_> {
    fn begin(&mut self, format: Format, number: u64) -> Result<(), Error> {
        if std::mem::replace(self.has_fields, true) && number == 1 {
            self.text.rows(b"\n")?;
        }
        self.text.begin(format, number)
    }

    fn rows(&mut self, text: &[u8]) -> Result<(), Error> {
        if self.colour { self.text.rows(&palette::paint(text)) } else { self.text.rows(text) }
    }

    fn blanks(&mut self, text: &[u8]) -> Result<(), Error> {
        self.text.blanks(text)
    }
}

/// Fields as JSON. The rows stream, so they come before the totals.
pub struct JsonSink<'a> {
    out: &'a mut dyn Write,
    file: Option<&'a Path>,
    /// The symbols that are counted as mines.
    mine_symbols: &'static [u8],
    mines: usize,
    has_rows: bool,
}

impl<'a> JsonSink<'a> {
    fn new(out: &'a mut dyn Write, file: Option<&'a Path>) -> Self {
        Self { out, file, mine_symbols: b"x*#", mines: 0, has_rows: false }
    }

    /// A sink for fields as they are generated in `format`, without clues.
    pub fn unannotated(out: &'a mut dyn Write, format: Format) -> Self {
        Self {
            mine_symbols: if format == Format::Spaced { b"x" } else { b"*" },
            ..Self::new(out, None)
        }
    }
}

impl Sink for JsonSink<'_> {
    fn begin(&mut self, _: Format, _: u64) -> Result<(), Error> {
        (self.mines, self.has_rows) = (0, false);
        Ok(self.out.write_all(b"{\"answer\":[")?)
    }

    fn rows(&mut self, text: &[u8]) -> Result<(), Error> {
        self.mines += text.iter().filter(|symbol| self.mine_symbols.contains(symbol)).count();
        for row in String::from_utf8_lossy(text).lines() {
            let comma = if std::mem::replace(&mut self.has_rows, true) { "," } else { "" };
            write!(self.out, "{comma}{}", Value::from(row))?;
        }
        Ok(())
    }

    fn end(&mut self, Size { width, height }: Size) -> Result<(), Error> {
        let file =
            self.file.map(|file| format!("\"file\":{},", Value::from(file.to_string_lossy())));
        let (file, mines) = (file.unwrap_or_default(), self.mines);
        Ok(writeln!(self.out, "],{file}\"height\":{height},\"mines\":{mines},\"width\":{width}}}")?)
    }

    fn blanks(&mut self, text: &[u8]) -> Result<(), Error> {
        let rows = String::from_utf8_lossy(text);
        self.begin(Format::Garden, 1)?;
        self.rows(text)?;
        self.end(Size {
            width: rows.lines().map(str::len).max().unwrap_or(0),
            height: rows.lines().count(),
        })
    }
}
