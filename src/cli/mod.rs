//! The command line. [`run`] parses it and hands over to one module for each subcommand, whose
//! `Args` holds its flags and help, and whose `Args::run` answers. They all read and print through
//! [`io`], and read the values of flags through [`values`]. [`help`] and [`completions`] are made
//! from the same `Args`.

mod arguments;
mod check;
mod completions;
mod count_no_one;
mod help;
mod io;
mod minesweeper;
mod monkey_business;
mod monkey_grid;
mod values;

use std::io::Write;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use io::{Output, Status, cannot_write_stdout, is_closed_pipe, stderr};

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
#[command(version, bin_name = "puzl", after_help = EXAMPLES, max_term_width = 100)]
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
    Check(Box<check::Args>),
    Completions(completions::Args),
    /// Print the manual page; read it with `puzl man | man -l -`
    #[command(after_help = "Examples:\n  puzl man > puzl.1")]
    Man,
}

/// Does what the process's arguments ask, and reports any error.
pub fn run() -> Status {
    let arguments = arguments::of_process();
    let mistyped = || arguments::mistyped_subcommand(&Puzl::command(), &arguments);
    let matches = help::laid_out(Puzl::command()).try_get_matches_from(&arguments);
    let (outcome, status) = match matches.and_then(|matches| Puzl::from_arg_matches(&matches)) {
        Ok(Puzl { command, json }) => {
            let mut out = &Output::new(json);
            let answered = command.run(out).map_err(|error| mistyped().unwrap_or(error));
            // The answers that came before an error still go out, and the error is the one reported.
            let flushed = out.flush().map_err(anyhow::Error::from);
            (answered.and(flushed), out.status())
        }
        Err(usage_error) if usage_error.use_stderr() => match mistyped() {
            Some(error) => (Err(error), Status::Error),
            None => (arguments::escaped(usage_error).print().map_err(Into::into), Status::Error),
        },
        Err(help) => {
            (help.print().map_err(|error| cannot_write_stdout(error).into()), Status::Done)
        }
    };
    match outcome {
        Err(error) if !is_closed_pipe(&error) => {
            stderr::error(&error);
            Status::Error
        }
        _ => status,
    }
}

impl Command {
    fn run(self, out: &Output) -> Result<()> {
        match self {
            Self::MonkeyGrid(args) => args.run(out),
            Self::MonkeyBusiness(args) => args.run(out),
            Self::CountNoOne(args) => args.run(out),
            Self::Minesweeper(args) => args.run(out),
            Self::Check(args) => args.run(out),
            Self::Completions(args) => args.run(Puzl::command(), out),
            Self::Man => help::print_manual(Puzl::command(), out),
        }
    }
}
