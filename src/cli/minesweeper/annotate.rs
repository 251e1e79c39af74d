//! `puzl minesweeper`, without a subcommand: annotating fields.

use std::cell::Cell;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use puzl::minesweeper::{Annotator, FieldInfo, Format, Sink, TextSink};
use puzl::{Error, Monitor, Size};

use super::format::FieldFlags;
use super::palette;
use crate::cli::io::{Batch, Destination, Object, Output, OutputStyle, Reporter, Source, or_stdin};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Minefields; `-` is standard input [default: -]
    #[arg(value_name = "FILE")]
    sources: Vec<Source>,

    #[command(flatten)]
    written: FieldFlags,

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
            && self.written == FieldFlags::default()
            && self.output.is_none()
            && !self.batch.is_given()
    }

    pub fn run(self, out: &Output) -> Result<()> {
        let usage = "puzl minesweeper FILE, or puzl minesweeper play";
        let sources = or_stdin(self.sources.clone(), usage)?;
        let mut destination = Destination::open(self.output.as_deref(), out)?;
        let is_stdout = destination.is_stdout();
        let is_on_screen = is_stdout && out.is_terminal;
        let mut is_after_field = false;
        self.batch.for_each_source(&sources, out, |source, input| {
            let reporter = Reporter::notes_on(source.path()).with_bar("annotating", !is_on_screen);
            let input = ProgressReader { input, done: 0, total: source.size(), monitor: &reporter };
            let annotator = Annotator::new(input, self.written.options(), &reporter)?;
            let is_empty = annotator.blanks().is_some_and(|text| text.lines().all(str::is_empty));
            ensure!(is_stdout || !is_empty, "the input is empty, so the output is left as it was");
            if out.style == OutputStyle::Json {
                return Ok(print_objects(annotator, source.path(), &mut destination)?);
            }
            // A file's name before each line already keeps the files apart.
            is_after_field &= !(is_stdout && out.names_file());
            let mut sink = PrintedFields {
                text: TextSink::new(&mut destination),
                has_colour: is_stdout && out.colour.is_some(),
                is_after_field: &mut is_after_field,
            };
            annotator.run(&mut sink)?;
            Ok(sink.text.finish()?)
        })?;
        if out.is_all_well() {
            destination.finish()?;
        }
        Ok(())
    }
}

/// Prints an object for each field. Its rows stream, so the totals are counted on the way.
fn print_objects(
    mut annotator: Annotator,
    file: Option<&Path>,
    out: &mut impl Write,
) -> Result<(), Error> {
    // Nothing but blanks is a garden with no mines.
    if let Some(text) = annotator.blanks() {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let width = text.lines().map(str::len).max().unwrap_or(0);
        let object = Object::answering(file).with_list("answer", text.lines()).with("mines", 0);
        return object.with("width", width).with("height", text.lines().count()).print(out);
    }
    while let Some(info) = annotator.next_field()? {
        let [width, height, mines] = [0; 3].map(Cell::new);
        let rows = |push: &mut dyn FnMut(&str) -> io::Result<()>| {
            let size = annotator.rows(|text| {
                let text = String::from_utf8_lossy(text);
                mines.set(mines.get() + count_mines(&text, info.format));
                Ok(text.lines().try_for_each(&mut *push)?)
            })?;
            width.set(size.width);
            height.set(size.height);
            Ok(())
        };
        Object::answering(file)
            .with_stream("answer", rows)
            .with("height", &height)
            .with("mines", &mines)
            .with_some("start", info.start.map(|start| [start.x, start.y]))
            .with("width", &width)
            .print(&mut *out)?;
    }
    Ok(())
}

/// The mines in annotated rows. Only where they are spaced can one have several characters.
fn count_mines(rows: &str, format: Format) -> usize {
    let is_mine = |cell: &&str| !matches!(cell.as_bytes(), [b'0'..=b'8' | b' ' | b'\n']);
    match format {
        Format::Spaced => rows.split_ascii_whitespace().filter(is_mine).count(),
        _ => rows.split_inclusive(|_| true).filter(is_mine).count(),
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
