//! The `puzl` command. The library knows the puzzles, and [`cli`] knows the terminal.

mod cli;

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(cli::run() as u8)
}
