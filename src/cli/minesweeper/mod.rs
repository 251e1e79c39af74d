//! `puzl minesweeper` and its subcommands.

mod advice;
mod annotate;
mod answerer;
mod board;
mod format;
mod generate;
mod grade;
mod marked_board;
mod palette;
mod play;
#[cfg(feature = "screenshots")]
mod screenshot;
mod simulate;
mod solve;

use anyhow::Result;
use clap::Subcommand;

use crate::cli::io::Output;

const EXAMPLES: &str = "\
Examples:
  printf 'x * *\\n* * x\\n' | puzl minesweeper
  printf '* *\\n' | puzl minesweeper --format garden
  puzl minesweeper generate --seed 1 -o field.txt && puzl minesweeper field.txt
  printf '4x1x1\\n1HHH\\n' | puzl minesweeper solve";

/// Annotate, generate, solve and play minefields
///
/// Without a subcommand, it replaces each empty cell of a minefield by the number of mines around
/// it, and answers in the format that it was given. It streams, so a field may have any height.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    annotate: annotate::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Replace each empty cell by the number of mines around it; the default
    #[command(after_help = "Examples:\n  printf 'x * *\\n* * x\\n' | puzl minesweeper annotate")]
    Annotate(annotate::Args),
    Generate(generate::Args),
    Solve(solve::Args),
    Grade(grade::Args),
    Simulate(simulate::Args),
    Play(play::Args),
}

impl Args {
    pub fn run(self, out: &Output) -> Result<()> {
        let Some(command) = self.command else { return self.annotate.run(out) };
        anyhow::ensure!(
            self.annotate.is_empty(),
            "files and flags go after the subcommand, not before it"
        );
        match command {
            Command::Annotate(args) => args.run(out),
            Command::Generate(args) => args.run(out),
            Command::Solve(args) => args.run(out),
            Command::Grade(args) => args.run(out),
            Command::Simulate(args) => args.run(out),
            Command::Play(args) => args.run(out),
        }
    }
}
