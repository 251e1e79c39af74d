//! The `puzl` command. Results become exit statuses here, and nowhere else.

mod cli;

use std::io::{self, Write};
use std::process::ExitCode;

use cli::Verdict;

fn main() -> ExitCode {
    match cli::run() {
        Ok(Verdict::Yes) => ExitCode::SUCCESS,
        Ok(Verdict::No) => ExitCode::from(1),
        Err(error) if error.chain().any(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            // If stderr is gone too, the status is all that is left to say it with.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(cause: &(dyn std::error::Error + 'static)) -> bool {
    let io_error = match cause.downcast_ref() {
        Some(puzl::Error::Io(error)) => Some(error),
        _ => cause.downcast_ref::<io::Error>(),
    };
    io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
