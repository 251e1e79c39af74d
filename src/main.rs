//! The `puzl` command. Results become exit statuses here, and nowhere else.

mod cli;

use std::process::ExitCode;

use cli::Verdict;
use cli::io::stderr;
use cli::io::stdout::is_closed_pipe;

const ANSWER_IS_NO: u8 = 1;
const ERROR: u8 = 2;

fn main() -> ExitCode {
    match cli::run() {
        Ok(Verdict::Yes) => ExitCode::SUCCESS,
        Ok(Verdict::No) => ExitCode::from(ANSWER_IS_NO),
        Ok(Verdict::BadInput) => ExitCode::from(ERROR),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            stderr::error(&error);
            ExitCode::from(ERROR)
        }
    }
}
