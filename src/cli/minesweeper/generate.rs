//! `puzl minesweeper generate`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use puzl::minesweeper::{Clearing, Format, Mines, Recipe};
use puzl::{Cell, Size};

use super::board::{self, Board};
use super::{FormatName, json};
use crate::cli::io::atomic_file::Destination;
use crate::cli::io::stderr::{self, Reporter};
use crate::cli::io::stdout::{Output, Style};
use crate::cli::{Verdict, values};

const DEFAULT: (Size, Mines) = (Size { width: 10, height: 10 }, Mines::Percent(30.0));

const EXAMPLES: &str = "\
Examples:
  puzl minesweeper generate --seed 1
  puzl minesweeper generate --level expert --no-guess --start 3,3 --format packed
  puzl minesweeper generate --width 1000 --height 1000 --percent 12.5 -o field.txt";

/// Print a random minefield, by default 10×10 at 30 percent
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// The layout to write
    #[arg(long, value_enum, default_value = "spaced")]
    format: FormatName,

    /// Repeat a field [default: drawn at random, and reported]
    #[arg(long, value_name = "N", value_parser = values::natural)]
    seed: Option<u64>,

    /// Keep this cell and its neighbours clear; 0,0 is the top left
    #[arg(long, value_name = "X,Y", value_parser = board::cell, allow_hyphen_values = true)]
    start: Option<Cell>,

    /// Make a field that logic alone clears from the start, by default the centre; status 1 if none is found
    #[arg(long)]
    no_guess: bool,

    /// Write to this file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    board: Board,
}

impl Args {
    pub fn run(self, out: &Output) -> Result<Verdict> {
        let (size, mines) = self.board.or(DEFAULT);
        let start = self.start.or(self.no_guess.then(|| size.centre()));
        let recipe = Recipe::new(size, mines, start.map_or(Clearing::None, Clearing::Around))?;
        let seed = values::seed_or_draw(self.seed);
        let mut destination = Destination::open(self.output.as_deref(), out)?;
        let reporter = Reporter::default()
            .with_bar("generating", !(destination.is_stdout() && out.is_terminal));
        let field = if self.no_guess { recipe.deal_no_guess(seed)? } else { None };
        if self.no_guess && field.is_none() {
            stderr::refusal(
                "found no field that logic alone clears within the limit on tries; use fewer mines",
            );
            return Ok(Verdict::No);
        }
        if let (None, Some(start)) = (self.start, start) {
            stderr::note(format_args!("start at {start}"));
        }
        let write = |format, out: &mut dyn Write| match &field {
            Some(field) => field.write(format, out),
            None => recipe.write(seed, format, out, &reporter),
        };
        match (out.style, self.format.into()) {
            (Style::Json, Format::Uva) => {
                json::write_field(size, Format::Packed, &mut destination, write)?
            }
            (Style::Json, format) => json::write_field(size, format, &mut destination, write)?,
            (_, format) => write(format, &mut destination)?,
        }
        destination.finish()?;
        Ok(Verdict::Yes)
    }
}
