//! `puzl minesweeper simulate`.

use anyhow::Result;
use clap::ValueEnum;
use puzl::Cell;
use puzl::minesweeper::{Clearing, Recipe, simulate};
use serde_json::json;

use super::board::{Board, Level};
use crate::cli::io::stderr;
use crate::cli::io::stdout::{Output, Style};
use crate::cli::{Verdict, values};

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
    first_click: FirstClick,

    /// Repeat the boards [default: drawn at random, and reported]
    #[arg(long, value_name = "N", value_parser = values::natural)]
    seed: Option<u64>,

    #[command(flatten)]
    board: Board,
}

#[derive(Clone, Copy, ValueEnum)]
enum FirstClick {
    /// Only that cell, a corner
    Safe,
    /// Its neighbours too: 3,3 on expert, and 2,2 on other boards
    Open,
}

impl Args {
    pub fn run(self, out: &Output) -> Result<Verdict> {
        let (size, mines) = self.board.or(Level::Expert.board());
        let (inset, clearing): (usize, fn(Cell) -> Clearing) = match self.first_click {
            FirstClick::Safe => (0, Clearing::Cell),
            FirstClick::Open if size == Level::Expert.board().0 => (3, Clearing::Around),
            FirstClick::Open => (2, Clearing::Around),
        };
        let start = Cell { x: inset.min(size.width - 1), y: inset.min(size.height - 1) };
        let recipe = Recipe::new(size, mines, clearing(start))?;
        let score = simulate(
            &recipe,
            start,
            self.games,
            values::seed_or_draw(self.seed),
            &stderr::bar("playing"),
        )?;
        let (rate, (low, high)) = (score.rate(), score.interval());
        let summary = format!("{:.2}% ({:.2}% to {:.2}%)", 100.0 * rate, 100.0 * low, 100.0 * high);
        if out.style == Style::Json {
            let object = json!({ "games": score.games, "wins": score.wins, "rate": rate, "interval": [low, high], "answer": summary });
            out.json(None, object)?;
        } else {
            out.answer("wins", score.wins)?;
            out.answer("games", score.games)?;
            out.answer("rate (95% interval)", summary)?;
        }
        Ok(Verdict::Yes)
    }
}
