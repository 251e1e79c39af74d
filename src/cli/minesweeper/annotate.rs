//! `puzl minesweeper`, without a subcommand.

use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::Result;
use puzl::minesweeper::{Format, Sink, TextSink, annotate_to};
use puzl::{Error, Monitor};

use super::json::JsonSink;
use super::{FormatName, palette};
use crate::cli::Verdict;
use crate::cli::io::atomic_file::Destination;
use crate::cli::io::source::{self, Source};
use crate::cli::io::stderr::Reporter;
use crate::cli::io::stdout::{Output, Style};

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
            let reporter = Reporter::notes_on(source.path()).with_bar("annotating", !is_on_screen);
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
