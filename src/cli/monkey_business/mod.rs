//! `puzl monkey-business`. `solve` has the flags and chooses the games, `report` prints each game,
//! `explain` words its reasons, and `generate` is the subcommand that makes up notes.

mod explain;
mod generate;
mod report;
mod solve;

use anyhow::Result;
use clap::Subcommand;

use crate::cli::io::stdout::Output;

const EXAMPLES: &str = "\
Examples:
  puzl monkey-business generate --seed 1 -o notes.txt && puzl monkey-business notes.txt
  puzl monkey-business generate --seed 1 | puzl monkey-business --rounds 10^100 --explain
  puzl monkey-business generate --seed 1 | puzl monkey-business --part 2 --after 1,20,1000
  puzl monkey-business generate --seed 1 | puzl monkey-business --part 1 --rounds 2 --throws";

/// Solve Advent of Code 2022, day 11, exactly, for any number of rounds
///
/// Monkeys inspect items and throw them to each other as the notes say. The answer is the product
/// of the two highest numbers of inspections: for part 1 (20 rounds, relief 3) and then for part 2
/// (10,000 rounds, relief 1).
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    solve: solve::Args,
}

#[derive(Subcommand)]
enum Command {
    Generate(generate::Args),
}

impl Args {
    pub fn run(self, out: &Output) -> Result<()> {
        let Some(Command::Generate(generate)) = self.command else { return self.solve.run(out) };
        anyhow::ensure!(
            self.solve.is_empty(),
            "`generate` takes no files or flags before it; for a file of that name, write ./generate"
        );
        generate.run(out)
    }
}
