//! `puzl minesweeper generate`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use puzl::minesweeper::{Clearing, Field, FieldWriter, Format, Mines, Recipe};
use puzl::{Cell, Error, Monitor, Silent, Size};

use super::board::Board;
use super::format::FormatName;
use crate::cli::io::{Destination, Object, Output, OutputStyle, Push, Reporter, stderr};
use crate::cli::values;

/// Simon Tatham's Mines refuses a board with fewer cells than a first click clears.
const MIN_TATHAM_CELLS: usize = 9;

const EXAMPLES: &str = "\
Examples:
  puzl minesweeper generate --seed 1
  puzl minesweeper generate --level expert --no-guess --start 3,3 --format packed
  puzl minesweeper generate --level beginner --no-guess --count 5 --format tatham
  puzl minesweeper generate --width 1000 --height 1000 --percent 12.5 -o field.txt";

/// Print a random minefield, by default 10×10 at 30 percent
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// How to write the field
    #[arg(long, value_enum, default_value = "spaced")]
    format: FormatName,

    /// Repeat a field [default: drawn at random, and reported]
    #[arg(long, value_name = "N", value_parser = values::natural)]
    seed: Option<u64>,

    /// Print this many fields, from the seeds N, N+1 and so on
    #[arg(long, value_name = "K", default_value = "1", value_parser = values::positive::<u64>)]
    count: u64,

    /// Keep this cell and its neighbours clear; 0,0 is the top left
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    start: Option<Cell>,

    /// Make a field that logic alone clears from the start, by default the centre; status 1 if none
    /// is found
    #[arg(long)]
    no_guess: bool,

    /// Write to this file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    board: Board,
}

/// One field to write.
struct Deal<'a> {
    recipe: &'a Recipe,
    start: Option<Cell>,
    seed: u64,
    /// A no-guess field is made in memory first. Any other is dealt while it is written.
    field: Option<Field>,
    monitor: &'a dyn Monitor,
}

impl Args {
    pub fn run(self, out: &Output) -> Result<()> {
        let (size, mines) = self.board.or(Size { width: 10, height: 10 }, Mines::Percent(30.0));
        let start = self.start.or(self.no_guess.then(|| size.centre()));
        let recipe = &Recipe::new(size, mines, start.map_or(Clearing::None, Clearing::Around))?;
        let format = self.format_for(size, out)?;
        let first_seed = values::seed_or_draw(self.seed);
        let mut destination = Destination::open(self.output.as_deref(), out)?;
        let is_on_screen = destination.is_stdout() && out.is_terminal;
        let reporter = Reporter::default().with_bar("generating", !is_on_screen);
        // The progress bar counts rows if there is one field, and fields if there are several.
        let (rows, fields): (&dyn Monitor, &dyn Monitor) =
            if self.count == 1 { (&reporter, &Silent) } else { (&Silent, &reporter) };

        // The deals end early at a seed for which no no-guess field is found.
        let mut deals = (0..self.count).map_while(|index| {
            fields.progress(index, Some(self.count));
            let seed = first_seed.wrapping_add(index);
            let field =
                if self.no_guess { no_guess(recipe, seed, out)?.map(Some) } else { Ok(None) };
            Some(field.map(|field| Deal { recipe, start, seed, field, monitor: rows }))
        });
        if out.style == OutputStyle::Json {
            deals.try_for_each(|deal| deal?.write_object(format, &mut destination))?;
        } else {
            let mut writer = FieldWriter::new(&mut destination, format);
            deals.try_for_each(|deal| deal?.write(&mut writer))?;
            if out.is_all_well() {
                writer.finish()?;
            }
        }
        if out.is_all_well() {
            destination.finish()?;
            if let (None, Some(start)) = (self.start, start) {
                reporter.note(&format!("start at {start}"));
            }
        }
        Ok(())
    }

    /// The format, if it suits these fields of `size`.
    fn format_for(&self, size: Size, out: &Output) -> Result<Format> {
        let format = Format::from(self.format);
        ensure!(
            self.count == 1 || out.style == OutputStyle::Json || format.keeps_fields_apart(size),
            "as {format}, several fields of {size} would not read back apart; use --format uva, json or tatham"
        );
        if format == Format::Tatham && size.area() < MIN_TATHAM_CELLS {
            stderr::note(format_args!(
                "Mines itself opens no board of under {MIN_TATHAM_CELLS} cells"
            ));
        }
        Ok(format)
    }
}

/// The no-guess field for `seed`. If none is found, it says so, and the answer is no.
fn no_guess(recipe: &Recipe, seed: u64, out: &Output) -> Option<Result<Field, Error>> {
    let found = recipe.deal_no_guess(seed).transpose();
    if found.is_none() {
        out.answer_is_no();
        stderr::reason_for_no(format_args!(
            "found no field for seed {seed} that logic alone clears within the limit on tries; use fewer mines"
        ));
    }
    found
}

impl Deal<'_> {
    fn write(&self, writer: &mut FieldWriter<'_>) -> Result<(), Error> {
        match &self.field {
            Some(field) => writer.write(field, self.start),
            None => self.recipe.write(self.seed, writer, self.monitor),
        }
    }

    /// Writes the field as an object, whose `answer` is its rows or its game ID.
    fn write_object(self, format: Format, out: &mut dyn Write) -> Result<(), Error> {
        let object = Object::default()
            .with("height", self.recipe.size().height)
            .with("width", self.recipe.size().width)
            .with("seed", self.seed.to_string())
            .with("start", self.start.map(|start| [start.x, start.y]));
        if format == Format::Tatham {
            // An ID is one string, so the field is made in memory first.
            let field = self.field.map_or_else(|| self.recipe.deal(self.seed), Ok)?;
            let mut id = vec![];
            let mut writer = FieldWriter::new(&mut id, format);
            writer.write(&field, self.start)?;
            writer.finish()?;
            let id = String::from_utf8_lossy(id.trim_ascii_end());
            return object.with("answer", id).with("mines", field.mines()).print(out);
        }
        let (format, mine) = match format {
            Format::Spaced => (Format::Spaced, b'x'),
            Format::Garden => (Format::Garden, b'*'),
            _ => (Format::Packed, b'*'),
        };
        let mines = std::cell::Cell::new(0);
        let write_rows = |push: Push<'_, str>| {
            let mut rows = RowItems { push, line: vec![], mine, mines: &mines };
            let mut writer = FieldWriter::new(&mut rows, format);
            self.write(&mut writer)?;
            Ok(writer.finish()?)
        };
        object.with("mines", &mines).with_stream("answer", write_rows).print(out)
    }
}

/// A writer that makes each row of a field an item of a JSON list, and counts its mines.
struct RowItems<'a> {
    push: Push<'a, str>,
    /// The start of a line whose end has not been written yet.
    line: Vec<u8>,
    /// The symbol of a mine.
    mine: u8,
    mines: &'a std::cell::Cell<usize>,
}

impl Write for RowItems<'_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let added = text.iter().filter(|&&symbol| symbol == self.mine).count();
        self.mines.set(self.mines.get() + added);
        for piece in text.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend_from_slice(piece);
            if let Some(line) = self.line.strip_suffix(b"\n") {
                (self.push)(&String::from_utf8_lossy(line))?;
                self.line.clear();
            }
        }
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
