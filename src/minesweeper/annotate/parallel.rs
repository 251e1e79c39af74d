//! Annotating a long run of like lines in a file, on several cores.
//!
//! Lines that match one pattern all have one length, so the place of each in the file is known
//! without reading those before it. The run is cut into blocks, which the threads take in turn. A
//! thread reads its block with the row above and the row below, and annotates it in a window of its
//! own. The calling thread passes the answers on in order.
//!
//! A block with a line that does not match is dropped, with all after it, and the reading goes on
//! from there on one core. So the answer and the first error are the same on any number of cores.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, Scope};

use super::clue_kernel::{Glyphs, LANES, Window};
use super::row_matcher::RowMatcher;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::util::text::Lines;

/// Threads are started only after this many bytes of like lines, and only if several times as many
/// remain. Starting them then costs little beside the work, however often a run is broken.
pub(super) const WARM_UP_BYTES: usize = 1 << 20;
const FEWEST_BYTES: usize = 4 * WARM_UP_BYTES;

/// A block has about this many bytes, so that its text, marks and answer stay near the core.
const BLOCK_BYTES: usize = 128 << 10;

/// A block has at least this many rows, since two more are read with it.
const FEWEST_BLOCK_ROWS: usize = 16;

/// Longer lines, in bytes, are left to one core, as their blocks would take too much memory.
const LONGEST_LINE: usize = 32 << 10;

/// More threads than this would only wait for the one that writes.
const MOST_THREADS: usize = 4;

/// The blocks that a helper thread may be ahead of the one that writes.
const BLOCKS_AHEAD: usize = 4;

/// A regular file that is read by offsets, so that threads can share it and its reader can jump.
pub(super) struct SharedFile<'a> {
    file: &'a File,
    length: u64,
    /// Where the next call of `read` starts.
    offset: Cell<u64>,
    monitor: &'a dyn Monitor,
}

impl<'a> SharedFile<'a> {
    /// The `monitor` hears how much of the file's `length` has been read.
    pub(super) fn new(file: &'a File, length: u64, monitor: &'a dyn Monitor) -> Self {
        Self { file, length, offset: Cell::new(0), monitor }
    }

    /// Annotates whole blocks of the `most` rows that come next in `lines`, which reads this file,
    /// and says how many rows that were. `emit` gets the answers.
    ///
    /// `window` must hold just the last two rows, which `matcher` matched. So it does afterwards.
    pub(super) fn take_blocks(
        &self,
        lines: &mut Lines<impl Read>,
        most: usize,
        (matcher, glyphs): (&RowMatcher, Glyphs),
        window: &mut Window,
        mut emit: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<usize> {
        let line_bytes = matcher.empty_line().len();
        let buffered = lines.buffered().len();
        // In UTF-16 these offsets mean nothing, but then the first block does not match.
        let next_line = self.offset.get().saturating_sub(buffered as u64);
        let Some(start) = next_line.checked_sub(2 * line_bytes as u64) else { return Ok(0) };
        let rows_left = self.length.saturating_sub(next_line) / line_bytes as u64;
        let rows_left = most.min(rows_left.try_into().unwrap_or(usize::MAX));
        let rows = (BLOCK_BYTES / line_bytes).max(FEWEST_BLOCK_ROWS);
        let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        if threads == 1 || line_bytes > LONGEST_LINE || rows_left < FEWEST_BYTES / line_bytes {
            return Ok(0);
        }
        let blocks = Blocks {
            file: self.file,
            matcher: matcher.clone(),
            glyphs,
            start,
            rows,
            count: rows_left / rows,
            input: vec![],
        };
        let mut end = next_line;
        let taken = rows
            * blocks.run(threads, window, |answer| {
                end += (rows * line_bytes) as u64;
                self.monitor.progress(end, Some(self.length));
                emit(answer)
            })?;
        if taken > 0 {
            // The last line is read again and skipped, so that `lines` sees how it ends.
            lines.skip(buffered, 0);
            self.offset.set(end - line_bytes as u64);
            if lines.peek(line_bytes)?.len() < line_bytes {
                return Err(io::Error::other("the file was cut short while it was read").into());
            }
            lines.skip(line_bytes, taken as u64);
        }
        Ok(taken)
    }
}

impl Read for &SharedFile<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = read_at(self.file, buffer, self.offset.get())?;
        self.offset.set(self.offset.get() + count as u64);
        self.monitor.progress(self.offset.get(), Some(self.length));
        Ok(count)
    }
}

/// A run of like lines, cut into `count` blocks that answer this many `rows` each.
#[derive(Clone)]
struct Blocks<'a> {
    file: &'a File,
    matcher: RowMatcher,
    glyphs: Glyphs,
    /// The offset of the row above the first block.
    start: u64,
    rows: usize,
    count: usize,
    input: Vec<u8>,
}

/// The ends of the channels to a helper thread: it is sent windows, and sends each back with the
/// answer to its next block.
struct Helper {
    spare: SyncSender<Window>,
    answered: Receiver<Window>,
}

impl<'a> Blocks<'a> {
    /// Gives `emit` the answer to each block in order, and says how many blocks matched. `window`
    /// becomes the window of the last of them.
    fn run(
        mut self,
        threads: usize,
        window: &mut Window,
        mut emit: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<usize> {
        thread::scope(|scope| {
            // This thread takes the turn of any helper that the system refuses, besides its own.
            let helpers: Vec<_> = (0..threads)
                .map(|turn| (turn > 0).then(|| self.clone().spawn(scope, turn, threads)).flatten())
                .collect();
            let mut own = Window::new();
            for block in 0..self.count {
                if let Some(helper) = &helpers[block % threads] {
                    let Ok(answered) = helper.answered.recv() else { return Ok(block) };
                    // A helper that has done its last block needs no further window.
                    let _ = helper.spare.send(std::mem::replace(window, answered));
                } else if self.annotate(block, &mut own) {
                    std::mem::swap(window, &mut own);
                } else {
                    return Ok(block);
                }
                emit(window.answer())?;
            }
            Ok(self.count)
        })
    }

    /// Starts a thread for every `threads`th block from `first`. It ends at a block that does not
    /// match, or when its `Helper` is dropped.
    fn spawn<'scope>(
        mut self,
        scope: &'scope Scope<'scope, '_>,
        first: usize,
        threads: usize,
    ) -> Option<Helper>
    where
        'a: 'scope,
    {
        let (spare, spares) = mpsc::sync_channel(BLOCKS_AHEAD);
        let (answers, answered) = mpsc::sync_channel(BLOCKS_AHEAD);
        let work = move || {
            let windows = std::iter::repeat_with(Window::new).take(BLOCKS_AHEAD).chain(spares);
            for (block, mut window) in (first..self.count).step_by(threads).zip(windows) {
                if !self.annotate(block, &mut window) || answers.send(window).is_err() {
                    break;
                }
            }
        };
        thread::Builder::new().spawn_scoped(scope, work).ok()?;
        Some(Helper { spare, answered })
    }

    /// Answers a `block` in `window`. False if it cannot be read, or a line of it does not match.
    fn annotate(&mut self, block: usize, window: &mut Window) -> bool {
        let line_bytes = self.matcher.empty_line().len();
        let lines = self.rows + 2;
        let offset = self.start + block as u64 * (self.rows * line_bytes) as u64;
        self.input.resize(lines * line_bytes + LANES, 0);
        let read = read_at(self.file, &mut self.input[..lines * line_bytes], offset);
        window.start_inside_field(self.matcher.shape());
        let matches = read.is_ok_and(|count| count == lines * line_bytes)
            && self.matcher.take_all(&self.input, window) == lines;
        if matches {
            window.advance(self.glyphs);
        }
        matches
    }
}

#[cfg(unix)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, buffer, offset)
}

#[cfg(windows)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::windows::fs::FileExt::seek_read(file, buffer, offset)
}
