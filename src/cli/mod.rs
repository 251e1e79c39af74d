//! The command line. [`run`] parses it and hands over to one module for each subcommand, whose
//! `Args` holds its flags and help, and whose `Args::run` answers. They all read and print through
//! [`io`], and read the values of flags through [`values`].

mod completions;
mod count_no_one;
mod io;
mod man;
mod minesweeper;
mod mistyped;
mod monkey_business;
mod monkey_grid;
mod values;

use std::io::Write;

use anyhow::Result;
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};
use puzl::escape;

use io::stdout::{cannot_write_stdout, is_closed_pipe};
use io::{Output, Status, stderr};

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
    Completions(completions::Args),
    Man(man::Args),
}

/// Does what the process's arguments ask, and reports any error.
pub fn run() -> Status {
    let arguments = values::arguments();
    let mistyped = || mistyped::subcommand(&Puzl::command(), &arguments);
    let (outcome, status) = match Puzl::try_parse_from(&arguments) {
        Ok(Puzl { command, json }) => {
            let mut out = &Output::new(json);
            let answered = command.run(out).map_err(|error| mistyped().unwrap_or(error));
            // The answers that came before an error still go out, and the error is the one reported.
            let flushed = out.flush().map_err(anyhow::Error::from);
            (answered.and(flushed), out.status())
        }
        Err(usage_error) if usage_error.use_stderr() => match mistyped() {
            Some(error) => (Err(error), Status::Error),
            None => (escaped(usage_error).print().map_err(Into::into), Status::Error),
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
            Self::Completions(args) => args.run(Puzl::command(), out),
            Self::Man(args) => args.run(Puzl::command(), out),
        }
    }
}

/// Clap quotes arguments as they are, so that their escape sequences would reach the terminal.
fn escaped(mut error: clap::Error) -> clap::Error {
    let unsafe_texts: Vec<_> = error
        .context()
        .filter_map(|(kind, value)| match value {
            ContextValue::String(text) if escape(text) != *text => Some((kind, escape(text))),
            _ => None,
        })
        .collect();
    for (kind, text) in unsafe_texts {
        error.insert(kind, ContextValue::String(text));
        // A tip repeats the argument, among clap's own colours.
        error.remove(ContextKind::Suggested);
    }
    error
}
