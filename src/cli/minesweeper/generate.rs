//! `puzl minesweeper generate`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use puzl::minesweeper::{Clearing, Field, FieldWriter, Format, Mines, Recipe};
use puzl::{Cell, Monitor, Silent, Size};

use super::board::{self, Board};
use super::format::FormatName;
use super::json::{RowItems, Totals};
use crate::cli::io::atomic_file::Destination;
use crate::cli::io::json::JsonObject;
use crate::cli::io::stderr::{self, Reporter};
use crate::cli::io::stdout::{Output, OutputStyle};
use crate::cli::values;
use crate::cli::verdict::Verdict;

const DEFAULT_BOARD: (Size, Mines) = (Size { width: 10, height: 10 }, Mines::Percent(30.0));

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
    #[arg(long, value_name = "X,Y", value_parser = board::cell, allow_hyphen_values = true)]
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

/// What the flags ask for.
struct Settings {
    recipe: Recipe,
    size: Size,
    start: Option<Cell>,
    format: Format,
    no_guess: bool,
    first_seed: u64,
    count: u64,
}

/// One field to write.
struct Deal {
    seed: u64,
    /// A no-guess field is made in memory first. Any other is dealt while it is written.
    field: Option<Field>,
}

impl Args {
    pub fn run(self, out: &Output) -> Result<Verdict> {
        let settings = self.settings(out)?;
        let mut destination = Destination::open(self.output.as_deref(), out)?;
        let is_on_screen = destination.is_stdout() && out.is_terminal;
        let reporter = Reporter::default().with_bar("generating", !is_on_screen);
        let verdict = if out.style == OutputStyle::Json {
            settings.for_each_deal(&reporter, |deal, monitor| match settings.format {
                Format::Tatham => settings.write_id_object(deal, &mut destination),
                _ => settings.write_rows_object(deal, &mut destination, monitor),
            })?
        } else {
            let mut writer = FieldWriter::new(&mut destination, settings.format);
            let verdict = settings.for_each_deal(&reporter, |deal, monitor| {
                settings.write(deal, &mut writer, monitor)
            })?;
            if verdict == Verdict::Yes {
                writer.finish()?;
            }
            verdict
        };
        if verdict == Verdict::Yes {
            destination.finish()?;
            if let (None, Some(start)) = (self.start, settings.start) {
                reporter.note(&format!("start at {start}"));
            }
        }
        Ok(verdict)
    }

    fn settings(&self, out: &Output) -> Result<Settings> {
        let (size, mines) = self.board.or(DEFAULT_BOARD);
        let start = self.start.or(self.no_guess.then(|| size.centre()));
        let recipe = Recipe::new(size, mines, start.map_or(Clearing::None, Clearing::Around))?;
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
        let first_seed = values::seed_or_draw(self.seed);
        Ok(Settings {
            recipe,
            size,
            start,
            format,
            no_guess: self.no_guess,
            first_seed,
            count: self.count,
        })
    }
}

impl Settings {
    /// Gives `write` each field, with the monitor for its rows. The answer is no at the first seed
    /// for which no no-guess field is found.
    fn for_each_deal(
        &self,
        reporter: &Reporter,
        mut write: impl FnMut(Deal, &dyn Monitor) -> Result<()>,
    ) -> Result<Verdict> {
        // The progress bar counts rows if there is one field, and fields if there are several.
        let (rows, fields): (&dyn Monitor, &dyn Monitor) =
            if self.count == 1 { (reporter, &Silent) } else { (&Silent, reporter) };
        for index in 0..self.count {
            fields.progress(index, Some(self.count));
            let seed = self.first_seed.wrapping_add(index);
            let field = if self.no_guess { self.recipe.deal_no_guess(seed)? } else { None };
            if self.no_guess && field.is_none() {
                stderr::reason_for_no(format_args!(
                    "found no field for seed {seed} that logic alone clears within the limit on tries; use fewer mines"
                ));
                return Ok(Verdict::No);
            }
            write(Deal { seed, field }, rows)?;
        }
        Ok(Verdict::Yes)
    }

    fn write(&self, deal: Deal, writer: &mut FieldWriter<'_>, monitor: &dyn Monitor) -> Result<()> {
        match deal.field {
            Some(field) => Ok(writer.write(&field, self.start)?),
            None => Ok(self.recipe.write_to(deal.seed, writer, monitor)?),
        }
    }

    /// Writes a field as an object, whose `answer` is its rows.
    fn write_rows_object(
        &self,
        deal: Deal,
        out: &mut dyn Write,
        monitor: &dyn Monitor,
    ) -> Result<()> {
        let seed = Some(deal.seed);
        let (format, mine) = match self.format {
            Format::Spaced => (Format::Spaced, b'x'),
            Format::Garden => (Format::Garden, b'*'),
            _ => (Format::Packed, b'*'),
        };
        let mut object = JsonObject::begin(out, None)?;
        object.begin_list("answer")?;
        let mut rows = RowItems::new(&mut object, mine);
        let mut writer = FieldWriter::new(&mut rows, format);
        self.write(deal, &mut writer, monitor)?;
        writer.finish()?;
        let mines = rows.mines;
        object.end_list()?;
        Totals { size: self.size, mines, seed, start: self.start }.finish(object)?;
        Ok(())
    }

    /// Writes a field as an object, whose `answer` is its game ID. That is one string, so the field
    /// is made in memory first.
    fn write_id_object(&self, deal: Deal, out: &mut dyn Write) -> Result<()> {
        let field = deal.field.map_or_else(|| self.recipe.deal(deal.seed), Ok)?;
        let mut id = vec![];
        let mut writer = FieldWriter::new(&mut id, Format::Tatham);
        writer.write(&field, self.start)?;
        writer.finish()?;
        let mut object = JsonObject::begin(out, None)?;
        object.entry("answer", String::from_utf8_lossy(id.trim_ascii_end()))?;
        let mines = field.mines() as u64;
        Totals { size: self.size, mines, seed: Some(deal.seed), start: self.start }
            .finish(object)?;
        Ok(())
    }
}
