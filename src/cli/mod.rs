//! The command line: one module a subcommand, over one way to take input and give output.

mod count_no_one;
pub mod io;
mod manual;
mod minesweeper;
mod monkey_business;
mod monkey_grid;
mod values;
mod verdict;

use std::io::Write;

use anyhow::Result;
use clap::{Parser, Subcommand};

use io::stdout::Output;
pub use verdict::Verdict;

const EXAMPLES: &str = "\
Examples:
  puzl monkey-grid 25
  puzl monkey-business inputs/notes-example.txt
  puzl count-no-one 1e21
  puzl minesweeper generate --seed 1 | puzl minesweeper";

/// Exact, fast solvers for four puzzles
///
/// Answers go to standard output, one to a line; notes and errors go to standard error. The exit
/// status is 0 when done, 1 when the answer is no, and 2 on an error. Numbers may be written as
/// 1000000, 1,000,000, 1e6, 10^6 or 0xf4240. Set NO_COLOR to turn colour off.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 100, disable_help_subcommand = true)]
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
    MonkeyBusiness(monkey_business::Args),
    CountNoOne(count_no_one::Args),
    Minesweeper(minesweeper::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

pub fn run() -> Result<Verdict> {
    let puzl = Puzl::parse_from(values::arguments());
    let mut out = &Output::new(puzl.json);
    let verdict = match puzl.command {
        Command::MonkeyGrid(args) => args.run(out),
        Command::MonkeyBusiness(args) => args.run(out),
        Command::CountNoOne(args) => args.run(out),
        Command::Minesweeper(args) => args.run(out),
        Command::Completions(args) => args.run(out),
        Command::Man(args) => args.run(out),
    };
    // The answers that came before an error still go out, and the error is the one reported.
    let flushed = out.flush();
    let verdict = verdict?;
    flushed?;
    Ok(verdict)
}
