//! Getting a write error out of an encoder unchanged.
//!
//! The caller must be able to tell a closed pipe from a full disk. But the png crate turns the
//! errors of its writer into text, and both the PNG and the GIF encoder ignore any error that
//! happens while the encoder is being dropped. So the encoders write through a wrapper that keeps
//! the first error.

use std::io::{self, Write};

use crate::error::Result;

/// Lets `encode` write to `out`. If a write fails, that error is returned in place of whatever
/// `encode` returns.
pub fn keeping_write_error(
    out: &mut dyn Write,
    encode: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut keeper = ErrorKeeper { out, first_error: None };
    let result = encode(&mut keeper);
    match keeper.first_error {
        Some(error) => Err(error.into()),
        None => result,
    }
}

struct ErrorKeeper<'a> {
    out: &'a mut dyn Write,
    first_error: Option<io::Error>,
}

impl ErrorKeeper<'_> {
    /// Keeps `error` if it is the first. Returns a new error of the same kind, to give to the
    /// encoder.
    fn keep(&mut self, error: io::Error) -> io::Error {
        let kind = error.kind();
        self.first_error.get_or_insert(error);
        kind.into()
    }
}

impl Write for ErrorKeeper<'_> {
    /// Writes all the `bytes`, so that an interrupted write is retried and never kept.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write_all(bytes).map_err(|error| self.keep(error))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(|error| self.keep(error))
    }
}
