//! `puzl minesweeper solve`.

use anyhow::Result;
use puzl::minesweeper::Position;

use super::advice::Advice;
use crate::cli::io::source::{self, Source};
use crate::cli::io::stderr::{self, Reporter};
use crate::cli::io::stdout::Output;
use crate::cli::{Verdict, values};

const EXAMPLES: &str = "\
Examples:
  printf '4x2x2\\n01HH\\n01HH\\n' | puzl minesweeper solve --probabilities
  puzl minesweeper solve inputs/position-expert.mine
  printf '1 ? ? ?\\n' | puzl minesweeper solve --mines 2";

/// Mark the certain cells of a game in progress, and name the best move
///
/// The input is a line WxHxM, where M counts flagged mines too, and then rows of 0 to 8, H for a
/// hidden cell and F for a flag. The answer has S on every certainly safe cell and M on every
/// certain mine. If no layout of mines fits, the status is 1.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// Positions; `-` is standard input [default: -]
    #[arg(value_name = "FILE")]
    sources: Vec<Source>,

    /// The number of mines, in place of the first line
    #[arg(long, value_name = "M", value_parser = values::natural)]
    mines: Option<u64>,

    /// Show each hidden cell's chance of being a mine
    #[arg(long)]
    probabilities: bool,
}

impl Args {
    pub fn run(self, out: &Output) -> Result<Verdict> {
        let mut verdict = Verdict::Yes;
        for source in source::or_stdin(self.sources.clone(), "puzl minesweeper solve FILE")? {
            source.read(out, |input| {
                let position =
                    self.with_total(Position::read(input, &Reporter::notes_on(source.path()))?);
                match position.solve()? {
                    Ok(solution) => Advice::new(&position, solution).print(
                        self.probabilities,
                        source.path(),
                        out,
                    )?,
                    Err(contradiction) => {
                        stderr::refusal(format_args!("{}: {contradiction}", source.name()));
                        verdict = Verdict::No;
                    }
                }
                Ok(())
            })?;
        }
        Ok(verdict)
    }

    fn with_total(&self, position: Position) -> Position {
        match (self.mines, position.mines()) {
            (Some(given), Some(read)) if given != read => {
                stderr::note(format_args!("using --mines {given}, not the first line's {read}"));
            }
            (None, None) => {
                stderr::note("without a mine total only the certain cells are marked; see --mines")
            }
            _ => {}
        }
        match self.mines {
            Some(mines) => position.with_mines(mines),
            None => position,
        }
    }
}
