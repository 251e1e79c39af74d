//! The command line. [`run`] parses it and hands over to one module for each subcommand, whose
//! `Args` holds its flags and help, and whose `Args::run` answers. They all read and print through
//! [`io`], and read the values of flags through [`values`].

mod completions;
mod count_no_one;
pub mod io;
mod man;
mod minesweeper;
mod mistyped;
mod monkey_business;
mod monkey_grid;
mod values;
mod verdict;

use std::io::Write;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use io::stdout::{Output, cannot_write_stdout};
pub use verdict::Verdict;

const EXAMPLES: &str = "\
Examples:
  puzl monkey-grid 25
  puzl monkey-business generate --seed 1 | puzl monkey-business
  puzl count-no-one --explain 2025
  puzl minesweeper generate --seed 1 | puzl minesweeper";

/// Exact, fast solvers for four puzzles
///
/// Answers go to standard output, one to a line; notes and errors go to standard error. The exit
/// status is 0 when done, 1 when the answer is no, and 2 on an error. Numbers may be written as
/// 1000000, 1,000,000, 1e6, 10^6 or 0xf4240. Set NO_COLOR to turn colour off.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 100)]
struct Puzl {
    #[command(subcommand)]
    command: Command,

    /// Print one JSON object a line
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    MonkeyGrid(Box<monkey_grid::Args>),
    MonkeyBusiness(Box<monkey_business::Args>),
    CountNoOne(Box<count_no_one::Args>),
    Minesweeper(Box<minesweeper::Args>),
    Completions(completions::Args),
    Man(man::Args),
}

/// Does what the process's arguments ask.
pub fn run() -> Result<Verdict> {
    let arguments = values::arguments();
    let mistyped = || mistyped::subcommand(&Puzl::command(), &arguments);
    match Puzl::try_parse_from(&arguments) {
        Ok(puzl) => puzl.run().map_err(|error| mistyped().unwrap_or(error)),
        Err(usage_error) if usage_error.use_stderr() => match mistyped() {
            Some(error) => Err(error),
            None => Ok(usage_error.print().map(|()| Verdict::BadInput)?),
        },
        Err(help_or_version) => {
            help_or_version.print().map_err(cannot_write_stdout)?;
            Ok(Verdict::Yes)
        }
    }
}

impl Puzl {
    fn run(self) -> Result<Verdict> {
        let mut out = &Output::new(self.json);
        let verdict = match self.command {
            Command::MonkeyGrid(args) => args.run(out),
            Command::MonkeyBusiness(args) => args.run(out),
            Command::CountNoOne(args) => args.run(out),
            Command::Minesweeper(args) => args.run(out),
            Command::Completions(args) => args.run(Self::command(), out),
            Command::Man(args) => args.run(Self::command(), out),
        };
        // The answers that came before an error still go out, and the error is the one reported.
        let flushed = out.flush();
        let verdict = verdict?;
        flushed?;
        Ok(verdict)
    }
}
