//! Reading what a program prints. Memory stays bounded, however much it prints.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A program that prints this much is cut off. The limit is high enough for a solution of day 11 to
/// log a line for every throw.
const MAX_BYTES: u64 = 128 << 20;

/// How much is kept of the start of an output, and again of its end. It is twice the size of the
/// largest answer.
const KEPT_BYTES: usize = 8 << 20;

/// The start and the end of one output. Clones share the same buffers, so one thread can take what
/// has been read so far while the reading thread is still waiting for more.
#[derive(Clone, Default)]
pub struct Capture(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    start: Vec<u8>,
    end: VecDeque<u8>,
    has_gap: bool,
}

/// Why the reading of an output stopped.
#[derive(PartialEq)]
pub enum Stop {
    EndOfFile,
    TooMuch,
}

impl Capture {
    /// Reads `pipe` to its end, or until it has given too much.
    pub fn read_from(mut self, pipe: impl Read) -> Stop {
        match io::copy(&mut pipe.take(MAX_BYTES), &mut self) {
            Ok(MAX_BYTES) => Stop::TooMuch,
            _ => Stop::EndOfFile,
        }
    }

    /// The output so far. If its middle was dropped, a line with `…` stands in its place.
    pub fn into_text(self) -> String {
        let Kept { start: mut bytes, end, has_gap } = std::mem::take(&mut *self.kept());
        if has_gap {
            bytes.extend("\n…\n".as_bytes());
        }
        bytes.extend(end);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut kept = self.kept();
        let room_at_start = KEPT_BYTES - kept.start.len();
        let (for_start, for_end) = bytes.split_at(room_at_start.min(bytes.len()));
        kept.start.extend(for_start);
        kept.end.extend(for_end);
        let excess = kept.end.len().saturating_sub(KEPT_BYTES);
        kept.end.drain(..excess);
        kept.has_gap |= excess > 0;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
