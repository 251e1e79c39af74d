//! `puzl minesweeper play`. Its entry point is [`Args::run`].
//!
//! The flags become a [`setup`], which is played on the full [`screen`] where there is a terminal
//! for it, and in [`lines`] anywhere else.

mod lines;
mod screen;
mod setup;

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use puzl::minesweeper::{Fields, Level, Opening, Series};

use self::lines::LineMode;
use self::setup::Setup;
use super::board::Board;
use super::format::FieldFlags;
use super::simulate::FirstClickName;
use crate::cli::io::{Output, OutputStyle, Reporter, Source};
use crate::cli::values;

const EXAMPLES: &str = "\
Examples:
  puzl minesweeper play
  puzl minesweeper play --level expert --no-guess
  printf 'open 4,4\\nhint\\n' | puzl minesweeper play --seed 1 --explain
  printf 'open %s\\n' {1..29},0 | puzl minesweeper play --games 1 --seed 1 --json
  puzl minesweeper play --game 7 --seed 1";

/// Play the game, by default on a beginner board
///
/// On a terminal it is full-screen; press ? for the keys. Otherwise it reads one request a line
/// (open X,Y, flag X,Y, chord X,Y, hint or show), and answers each. The last line is then `won`,
/// or with status 1 `lost` or `unfinished`.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
#[command(mut_arg("format", |format| format.requires("source")))]
#[command(mut_arg("legend", |legend| legend.requires("source")))]
pub struct Args {
    /// A minefield to play, in place of a random one
    #[arg(value_name = "FILE")]
    #[arg(conflicts_with_all = ["board", "no_guess", "first_click", "games", "game", "seed"])]
    source: Option<Source>,

    #[command(flatten)]
    written: FieldFlags,

    /// Build the board around the first click, so that logic alone clears it
    #[arg(long, conflicts_with_all = ["first_click", "games", "game"])]
    no_guess: bool,

    /// What is kept free of mines: the first cell (safe), or its neighbours too (open) [default:
    /// open where there is room; with --games or --game, safe]
    #[arg(long, value_enum, value_name = "safe|open", hide_possible_values = true)]
    first_click: Option<FirstClickName>,

    /// For a bot: play the G boards that `simulate` deals, by default expert, and print the score
    #[arg(long, value_name = "G", value_parser = values::positive::<u64>)]
    games: Option<u64>,

    /// Play only the K-th of those boards, to go over a bot's loss
    #[arg(long, value_name = "K", requires = "seed", value_parser = values::positive::<u64>)]
    game: Option<u64>,

    /// Repeat a board, given the same first click [default: drawn at random, and reported]
    #[arg(long, value_name = "N", value_parser = values::natural)]
    seed: Option<u64>,

    /// Give the reasons for each `hint`, as the full screen always does
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    board: Board,
}

impl Args {
    pub fn run(self, out: &Output) -> Result<()> {
        let line_mode = LineMode { out, explains_hints: self.explain };
        if let Some(games) = self.games {
            let numbers = self.game.map_or(1..=games, |game| game..=game);
            ensure!(*numbers.end() <= games, "there is no game {} among {games}", numbers.end());
            return line_mode.play_series(&self.series()?, numbers);
        }
        // With the field on standard input, the keys still come from the terminal.
        let is_field_piped = matches!(self.source, Some(Source::Stdin));
        if can_draw_on(out) && (is_field_piped || io::stdin().is_terminal()) {
            return screen::play(self.setup(out)?, out);
        }
        ensure!(!is_field_piped, "the moves come from standard input, so give the field as a file");
        line_mode.play(&self.setup(out)?)
    }

    fn setup(&self, out: &Output) -> Result<Setup> {
        if let Some(source) = &self.source {
            return source.read(out, |input| {
                let notes = Reporter::notes_on(source.path());
                let (field, start) = Fields::new(input, self.written.options(), &notes).only()?;
                Ok(Setup::Given { field, start })
            });
        }
        if let Some(number) = self.game {
            return Ok(Setup::InSeries { series: self.series()?, number });
        }
        let (size, mines) = self.board.or_level(Level::Beginner);
        let opening = match self.first_click {
            _ if self.no_guess => Opening::NoGuess,
            Some(FirstClickName::Safe) => Opening::Safe,
            Some(FirstClickName::Open) => Opening::Zero,
            None => Opening::ZeroIfRoom,
        };
        Ok(Setup::Random { size, mines, opening, seed: values::seed_or_draw(self.seed) })
    }

    /// The boards that `simulate` deals for the same flags, so the defaults are those of
    /// `simulate`.
    fn series(&self) -> Result<Series> {
        let (size, mines) = self.board.or_level(Level::Expert);
        let first_click = self.first_click.unwrap_or(FirstClickName::Safe).into();
        Ok(Series::new(size, mines, first_click, values::seed_or_draw(self.seed))?)
    }
}

/// Whether `out` is a terminal whose cursor can be moved, and is not asked for JSON.
fn can_draw_on(out: &Output) -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    out.is_terminal && !is_dumb && out.style != OutputStyle::Json
}
