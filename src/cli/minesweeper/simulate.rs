//! `puzl minesweeper simulate`.

use anyhow::Result;
use clap::ValueEnum;
use puzl::minesweeper::{FirstClick, Level, Score, Series, simulate};

use super::board::Board;
use crate::cli::io::{Object, Output, OutputStyle, stderr};
use crate::cli::values;

const EXAMPLES: &str = "\
Examples:
  puzl minesweeper simulate --games 200 --seed 1
  puzl minesweeper simulate --games 1000 --level intermediate --first-click open --json";

/// Let the solver play random boards, by default expert, and print how often it wins
///
/// It prints the wins, the games, and the rate with its 95% interval. It uses every core, and a
/// seed gives the same result on any number of them.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// The number of games
    #[arg(long, value_name = "G", default_value = "1000", value_parser = values::positive::<u64>)]
    games: u64,

    /// What is kept free of mines
    #[arg(long, value_enum, default_value = "safe")]
    first_click: FirstClickName,

    /// Repeat the boards [default: drawn at random, and reported]
    #[arg(long, value_name = "N", value_parser = values::natural)]
    seed: Option<u64>,

    #[command(flatten)]
    board: Board,
}

/// The values of `--first-click`.
#[derive(Clone, Copy, ValueEnum)]
pub enum FirstClickName {
    /// Only that cell, a corner
    Safe,
    /// Its neighbours too: 3,3 on expert, and 2,2 on other boards
    Open,
}

impl From<FirstClickName> for FirstClick {
    fn from(name: FirstClickName) -> Self {
        match name {
            FirstClickName::Safe => Self::Safe,
            FirstClickName::Open => Self::Open,
        }
    }
}

impl Args {
    pub fn run(self, out: &Output) -> Result<()> {
        let (size, mines) = self.board.or_level(Level::Expert);
        let seed = values::seed_or_draw(self.seed);
        let series = Series::new(size, mines, self.first_click.into(), seed)?;
        let score = simulate(&series, self.games, &stderr::bar("playing"))?;
        print_score(out, &series, score, None)
    }
}

/// Prints the wins, the games and the rate, as three lines or as one JSON object. That has what it
/// takes to deal the same boards again, and for `play` the `state` of the last game.
pub fn print_score(out: &Output, series: &Series, score: Score, state: Option<&str>) -> Result<()> {
    let percent = |share: f64| format!("{:.2}%", 100.0 * share);
    let (low, high) = score.interval();
    let rate = format!("{} ({} to {})", percent(score.rate()), percent(low), percent(high));
    if out.style != OutputStyle::Json {
        out.answer("wins", score.wins())?;
        out.answer("games", score.games())?;
        return Ok(out.answer("rate (95% interval)", rate)?);
    }
    let object = Object::default()
        .with("answer", rate)
        .with("games", score.games())
        .with("interval", (low, high))
        .with("rate", score.rate())
        .with("seed", series.seed().to_string())
        .with("start", [series.start().x, series.start().y])
        .with_some("state", state)
        .with("wins", score.wins());
    Ok(object.print(out)?)
}
