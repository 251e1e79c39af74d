//! Annotating a large file on several cores, for as long as its lines are all written alike.
//!
//! Lines that match the pattern of a [`RowMatcher`] all have one length, so the offset of each is
//! known without reading those before it. A run of such lines is cut into blocks, which the threads
//! take in turn. A thread reads its block with the row above and the row below, and annotates it in
//! a [`Window`] of its own. The calling thread passes the answers on in order.
//!
//! A block with a line that does not match is dropped, with all after it, and the reading goes on
//! from there on one core. So the answer and the first error are the same on any number of cores.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, Scope};

use super::clue_kernel::{Answer, Glyphs, LANES, Window};
use super::row_matcher::RowMatcher;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::util::text::Lines;

/// Threads are started only after this many bytes of matching lines, and only if several times as
/// many remain. Starting them then costs little beside the work, however often a run is broken.
pub(super) const WARM_UP_BYTES: usize = 1 << 20;
const MIN_REMAINING_BYTES: usize = 4 * WARM_UP_BYTES;

/// A block has about this many bytes. With smaller ones the threads wait for each other more often.
const BLOCK_BYTES: usize = 256 << 10;

/// A block has at least this many rows, since two more are read with it.
const MIN_BLOCK_ROWS: usize = 24;

/// A block is read in chunks of this many bytes, so that the text and the window stay in the core's
/// own cache.
const CHUNK_BYTES: usize = 128 << 10;

/// Longer lines are left to one core: a chunk would hold too few, and a block too many bytes.
const MAX_LINE_BYTES: usize = CHUNK_BYTES / 4;

/// More threads than this would only wait for the one that writes.
const MAX_THREADS: usize = 4;

/// The blocks that a helper thread may be ahead of the one that writes.
const BLOCKS_AHEAD: usize = 2;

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

    /// Annotates as many whole blocks as fit in the next `max_rows` rows, gives their answers to
    /// `emit`, and returns the number of rows. `lines` must be reading this file, and is moved past
    /// them.
    ///
    /// Before the call and after it, `window` holds just the last two rows that `matcher` matched.
    pub(super) fn take_blocks(
        &self,
        lines: &mut Lines<impl Read>,
        max_rows: usize,
        (matcher, glyphs): (&RowMatcher, Glyphs),
        window: &mut Window,
        mut emit: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<usize> {
        let line_bytes = matcher.empty_line().len();
        // In UTF-16 these offsets mean nothing, but then the first block does not match.
        let next_line = self.offset.get().saturating_sub(lines.buffered().len() as u64);
        let Some(start) = next_line.checked_sub(2 * line_bytes as u64) else { return Ok(0) };
        let rows_left = self.length.saturating_sub(next_line) / line_bytes as u64;
        let rows_left = max_rows.min(rows_left.try_into().unwrap_or(usize::MAX));
        let rows = (BLOCK_BYTES / line_bytes).max(MIN_BLOCK_ROWS);
        let threads = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
        if threads == 1
            || line_bytes > MAX_LINE_BYTES
            || rows_left < MIN_REMAINING_BYTES / line_bytes
        {
            return Ok(0);
        }
        let blocks =
            Blocks { file: self.file, matcher, glyphs, start, rows, count: rows_left / rows };
        let mut end = next_line;
        let taken = rows
            * blocks.run(threads, |answer| {
                end += (rows * line_bytes) as u64;
                self.monitor.progress(end, Some(self.length));
                emit(answer)
            })?;
        if taken > 0 {
            self.resume(end, taken, lines, matcher, window)?;
        }
        Ok(taken)
    }

    /// Moves `lines` on by this many `rows`, to the offset `end`. The last two rows are read again:
    /// into `window`, and so that `lines` sees how they end.
    fn resume(
        &self,
        end: u64,
        rows: usize,
        lines: &mut Lines<impl Read>,
        matcher: &RowMatcher,
        window: &mut Window,
    ) -> io::Result<()> {
        let bytes = 2 * matcher.empty_line().len();
        lines.skip(lines.buffered().len(), 0);
        self.offset.set(end - bytes as u64);
        let mut last_two: Vec<u8> = lines.peek(bytes)?.iter().copied().take(bytes).collect();
        last_two.extend([0; LANES]);
        window.start_inside_field(matcher.shape());
        if matcher.clone().take_all(&last_two, window) != 2 {
            return Err(io::Error::other("the file changed while it was read"));
        }
        lines.skip(bytes, rows as u64);
        Ok(())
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

/// A run of matching lines, cut into `count` blocks with this many `rows` each.
#[derive(Clone, Copy)]
struct Blocks<'a> {
    file: &'a File,
    matcher: &'a RowMatcher,
    glyphs: Glyphs,
    /// The offset of the row above the first block.
    start: u64,
    rows: usize,
    count: usize,
}

/// The ends of the channels to a helper thread. It sends the answer to each of its blocks, and gets
/// the buffers back to use again.
struct Helper {
    answers: Receiver<Answer>,
    used: SyncSender<Answer>,
}

/// What one thread needs to annotate blocks. None of it passes between threads, which would move it
/// from one core's cache to another's.
struct Worker<'a> {
    blocks: Blocks<'a>,
    matcher: RowMatcher,
    window: Window,
    input: Vec<u8>,
}

impl<'a> Blocks<'a> {
    /// Gives `emit` the answer to each block in order, and says how many blocks matched.
    fn run(self, threads: usize, mut emit: impl FnMut(&[u8]) -> Result<()>) -> Result<usize> {
        thread::scope(|scope| {
            // Block b belongs to thread b % `threads`. This one is thread 0, and also takes the
            // blocks of any helper that could not be started.
            let spawn = |index| if index == 0 { None } else { self.spawn(scope, index, threads) };
            let helpers: Vec<Option<Helper>> = (0..threads).map(spawn).collect();
            let mut worker = Worker::new(self);
            let mut own = Answer::default();
            for block in 0..self.count {
                if let Some(helper) = &helpers[block % threads] {
                    let Ok(mut answer) = helper.answers.recv() else { return Ok(block) };
                    emit(answer.take())?;
                    // A helper that has done its last block is gone, and needs no buffer.
                    let _ = helper.used.send(answer);
                } else if worker.annotate(block, &mut own) {
                    emit(own.take())?;
                } else {
                    return Ok(block);
                }
            }
            Ok(self.count)
        })
    }

    /// Starts a thread for every `threads`th block from `first`. It ends at a block that does not
    /// match, or when its `Helper` is dropped.
    fn spawn<'scope>(
        self,
        scope: &'scope Scope<'scope, '_>,
        first: usize,
        threads: usize,
    ) -> Option<Helper>
    where
        'a: 'scope,
    {
        let (send_answer, answers) = mpsc::sync_channel(BLOCKS_AHEAD);
        let (used, reusable) = mpsc::sync_channel(BLOCKS_AHEAD);
        let work = move || {
            let mut worker = Worker::new(self);
            let buffers =
                std::iter::repeat_with(Answer::default).take(BLOCKS_AHEAD).chain(reusable);
            for (block, mut answer) in (first..self.count).step_by(threads).zip(buffers) {
                if !worker.annotate(block, &mut answer) || send_answer.send(answer).is_err() {
                    break;
                }
            }
        };
        thread::Builder::new().spawn_scoped(scope, work).ok()?;
        Some(Helper { answers, used })
    }
}

impl<'a> Worker<'a> {
    fn new(blocks: Blocks<'a>) -> Self {
        Self { blocks, matcher: blocks.matcher.clone(), window: Window::new(), input: vec![] }
    }

    /// Writes the `answer` to a `block`. False if it cannot be read, or a line of it does not
    /// match.
    fn annotate(&mut self, block: usize, answer: &mut Answer) -> bool {
        let Blocks { file, glyphs, start, rows, .. } = self.blocks;
        let line_bytes = self.matcher.empty_line().len();
        let chunk_lines = CHUNK_BYTES / line_bytes;
        self.input.resize(chunk_lines * line_bytes + LANES, 0);
        self.window.start_inside_field(self.matcher.shape());
        let mut offset = start + block as u64 * (rows * line_bytes) as u64;
        let mut lines_left = rows + 2;
        while lines_left > 0 {
            let lines = lines_left.min(chunk_lines);
            let bytes = lines * line_bytes;
            let is_read =
                read_at(file, &mut self.input[..bytes], offset).is_ok_and(|count| count == bytes);
            if !is_read
                || self.matcher.take_all(&self.input[..bytes + LANES], &mut self.window) < lines
            {
                return false;
            }
            self.window.advance(glyphs, answer);
            offset += bytes as u64;
            lines_left -= lines;
        }
        true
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
