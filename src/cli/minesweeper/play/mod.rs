//! `puzl minesweeper play`: full-screen on a terminal, and a line at a time anywhere else.
//!
//! On a terminal, [`keys`] turns an event into an action, [`session`] applies it to the [`table`]
//! with no input or output, [`draw`] turns the session into lines, and [`screen`] shows them.

mod adviser;
mod draw;
mod keys;
mod lines;
mod screen;
mod session;
mod table;
mod viewport;

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use puzl::minesweeper::Field;

use self::table::Table;
use super::FormatName;
use super::board::{Board, Level};
use crate::cli::io::source::Source;
use crate::cli::io::stderr::Reporter;
use crate::cli::io::stdout::{Output, Style};
use crate::cli::{Verdict, values};

const EXAMPLES: &str = "\
Examples:
  puzl minesweeper play
  puzl minesweeper play --level expert --no-guess
  printf 'open 4,4\\nhint\\n' | puzl minesweeper play --seed 1";

/// Play the game, by default on a beginner board
///
/// On a terminal it is full-screen; press ? for the keys. Otherwise it reads moves, one a line
/// (open X,Y, flag X,Y, chord X,Y or hint), and prints the position after each. The last line is
/// then `won`, or with status 1 `lost` or `unfinished`.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// A minefield to play, in place of a generated one
    #[arg(value_name = "FILE", conflicts_with_all = ["board", "no_guess", "seed"])]
    source: Option<Source>,

    /// The layout of FILE [default: detected]
    #[arg(long, value_enum, requires = "source")]
    format: Option<FormatName>,

    /// Build the board around the first click, so that logic alone clears it
    #[arg(long)]
    no_guess: bool,

    /// Repeat a board, given the same first click [default: drawn at random, and reported]
    #[arg(long, value_name = "N", value_parser = values::natural)]
    seed: Option<u64>,

    #[command(flatten)]
    board: Board,
}

impl Args {
    pub fn run(self, out: &Output) -> Result<Verdict> {
        let is_field_piped = matches!(self.source, Some(Source::Stdin));
        let is_full_screen = out.is_terminal
            && out.style != Style::Json
            && (is_field_piped || io::stdin().is_terminal());
        ensure!(
            is_full_screen || !is_field_piped,
            "the moves come from standard input, so give the field as a file"
        );
        let table = match &self.source {
            Some(source) => Table::with_field(source.read(out, |input| {
                Ok(Field::read(
                    input,
                    self.format.map(Into::into),
                    &Reporter::notes_on(source.path()),
                )?)
            })?),
            None => {
                let (size, mines) = self.board.or(Level::Beginner.board());
                Table::dealing(size, mines, self.no_guess, values::seed_or_draw(self.seed))?
            }
        };
        if is_full_screen { screen::play(table, out) } else { lines::play(table, out) }
    }
}
