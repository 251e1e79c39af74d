//! `puzl minesweeper`, without a subcommand: annotating fields.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::Result;
use puzl::minesweeper::{FieldInfo, Format, Legend, Sink, TextSink, annotate_file, annotate_to};
use puzl::{Error, Monitor, Size};

use super::format::{FieldLegend, FormatName};
use super::json::JsonSink;
use super::palette;
use crate::cli::io::Destination;
use crate::cli::io::batch::Batch;
use crate::cli::io::source::{self, Source};
use crate::cli::io::stderr::Reporter;
use crate::cli::io::stdout::{Output, OutputStyle};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Minefields; `-` is standard input [default: -]
    #[arg(value_name = "FILE")]
    sources: Vec<Source>,

    /// How the fields are written [default: detected from the first MiB]
    #[arg(long, value_enum)]
    format: Option<FormatName>,

    #[command(flatten)]
    legend: FieldLegend,

    /// Write to this file, whole or not at all; it may be the input
    #[arg(short, long, value_name = "FILE", conflicts_with = "with_filename")]
    output: Option<PathBuf>,

    #[command(flatten)]
    batch: Batch,
}

impl Args {
    /// Whether no file and no flag was given.
    pub fn is_empty(&self) -> bool {
        self.sources.is_empty()
            && self.format.is_none()
            && self.legend.get() == Legend::default()
            && self.output.is_none()
            && !self.batch.is_given()
    }

    pub fn run(self, out: &Output) -> Result<()> {
        let usage = "puzl minesweeper FILE, or puzl minesweeper play";
        let sources = source::or_stdin(self.sources.clone(), usage)?;
        let mut destination = Destination::open(self.output.as_deref(), out)?;
        let is_stdout = destination.is_stdout();
        let is_on_screen = is_stdout && out.is_terminal;
        let mut is_after_field = false;
        self.batch.for_each_source(&sources, out, |source, input| {
            let reporter = Reporter::notes_on(source.path()).with_bar("annotating", !is_on_screen);
            if out.style == OutputStyle::Json {
                let mut sink = JsonSink::new(&mut destination, source.path());
                self.annotate(source, input, &mut sink, &reporter)?;
            } else {
                // A file's name before each line already keeps the files apart.
                is_after_field &= !(is_stdout && out.names_file());
                let mut sink = PrintedFields {
                    text: TextSink::new(&mut destination),
                    has_colour: is_stdout && out.colour.is_some(),
                    is_after_field: &mut is_after_field,
                };
                self.annotate(source, input, &mut sink, &reporter)?;
                sink.text.finish()?;
            }
            Ok(())
        })?;
        if out.is_all_well() {
            destination.finish()?;
        }
        Ok(())
    }

    /// Annotates `source`, which is open as `input`.
    fn annotate(
        &self,
        source: &Source,
        input: &mut dyn Read,
        sink: &mut dyn Sink,
        monitor: &dyn Monitor,
    ) -> Result<(), Error> {
        let format = self.format.map(Format::from);
        match (source.path(), source.size()) {
            // To share a regular file among the cores, the library needs the file itself.
            (Some(path), Some(_)) => {
                annotate_file(&File::open(path)?, sink, format, self.legend.get(), monitor)
            }
            (_, total) => annotate_to(
                ProgressReader { input, done: 0, total, monitor },
                sink,
                format,
                self.legend.get(),
                monitor,
            ),
        }
    }
}

/// A reader that reports how many bytes it has read.
struct ProgressReader<'a> {
    input: &'a mut dyn Read,
    done: u64,
    total: Option<u64>,
    monitor: &'a dyn Monitor,
}

impl Read for ProgressReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.done += count as u64;
        self.monitor.progress(self.done, self.total);
        Ok(count)
    }
}

/// Fields as text, perhaps in colour, with a blank line between those of different inputs too.
struct PrintedFields<'a> {
    text: TextSink<'a>,
    has_colour: bool,
    /// Whether this input or an earlier one has printed a field.
    is_after_field: &'a mut bool,
}

impl Sink for PrintedFields<'_> {
    fn begin(&mut self, info: &FieldInfo) -> Result<(), Error> {
        let is_json = info.format == Format::Json;
        self.has_colour &= !is_json;
        if std::mem::replace(self.is_after_field, true) && info.number == 1 && !is_json {
            self.text.blanks(b"\n")?;
        }
        self.text.begin(info)
    }

    fn rows(&mut self, text: &[u8]) -> Result<(), Error> {
        if self.has_colour { self.text.rows(&palette::paint(text)) } else { self.text.rows(text) }
    }

    fn end(&mut self, size: Size) -> Result<(), Error> {
        self.text.end(size)
    }

    fn blanks(&mut self, text: &[u8]) -> Result<(), Error> {
        self.text.blanks(text)
    }
}
