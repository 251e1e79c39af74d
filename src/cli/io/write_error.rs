//! Telling a failure to write an answer from a fault in the input.

use std::io;

/// A failure to write an answer. It travels inside an `io::Error`, so it can pass through the
/// library and still be recognised.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {destination}: {cause}")]
struct WriteFailure {
    destination: String,
    cause: io::Error,
}

/// Marks `cause` as a failure to write to `destination`.
#[cold]
pub fn cannot_write(destination: &str, cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), WriteFailure { destination: destination.into(), cause })
}

#[cold]
pub fn cannot_write_stdout(cause: io::Error) -> io::Error {
    cannot_write("standard output", cause)
}

/// Whether `error` is a failure to write an answer.
pub fn is_write_failure(error: &anyhow::Error) -> bool {
    let inner_error = io_cause(error).and_then(io::Error::get_ref);
    inner_error.is_some_and(|inner| inner.is::<WriteFailure>())
}

/// Whether `error` only says that the reader of our output, such as `head`, has seen enough.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    io_cause(error).is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn io_cause(error: &anyhow::Error) -> Option<&io::Error> {
    match error.downcast_ref() {
        Some(puzl::Error::Io(cause)) => Some(cause),
        _ => error.downcast_ref(),
    }
}
