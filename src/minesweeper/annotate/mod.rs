//! Replacing each empty cell of a minefield by the number of mines around it, as a stream.
//!
//! A clue depends only on the rows above and below, so memory depends on the width alone. The entry
//! points are [`annotate()`], [`annotate_to`] and [`annotate_file`].
//!
//! ```text
//! formats ─┬─ any row, read cell by cell ──────────────┬─ clue_kernel ─ sink
//!          └─ row_matcher: lines written like the last ┘
//! ```
//!
//! `annotator` joins these. `small_fields` stacks many small fields into one, and `parallel` shares
//! a large file among the cores.

mod annotator;
mod clue_kernel;
mod parallel;
mod row_matcher;
mod sink;
mod small_fields;

use std::fs::File;
use std::io::{Read, Write};

use annotator::Annotator;
use parallel::SharedFile;
use sink::Discard;
pub use sink::{Sink, TextSink};

use super::formats::{FieldReader, Format, Legend};
use crate::error::Result;
use crate::monitor::Monitor;

/// Annotates every field in `input`, and answers in the format that it came in. Without a `format`,
/// that is detected from the first MiB. Memory depends on the width alone, but for JSON and game
/// IDs, which are held one at a time. An input under 1 MiB writes nothing if it has an error.
pub fn annotate(
    input: impl Read,
    mut output: impl Write,
    format: Option<Format>,
    monitor: &dyn Monitor,
) -> Result<()> {
    let mut sink = TextSink::new(&mut output);
    annotate_to(input, &mut sink, format, Legend::default(), monitor)?;
    sink.finish()
}

/// [`annotate()`], in the symbols of a `legend`, for a caller that chooses where the fields go.
/// [`Sink`] and [`TextSink`] have examples.
pub fn annotate_to(
    mut input: impl Read,
    sink: &mut dyn Sink,
    format: Option<Format>,
    legend: Legend,
    monitor: &dyn Monitor,
) -> Result<()> {
    run(FieldReader::open(&mut input, format, legend, monitor)?, Annotator::new(sink, None))
}

/// [`annotate_to`] for a whole `file`. A large regular file is annotated on several cores, with the
/// same answer and the same first error, and the `monitor` hears how many of its bytes are done.
///
/// ```
/// use puzl::minesweeper::{Legend, TextSink, annotate_file};
/// use std::io::Write;
///
/// let mut file = tempfile::tempfile()?;
/// file.write_all(b"*..\n..*\n")?;
/// let mut text = vec![];
/// let mut sink = TextSink::new(&mut text);
/// annotate_file(&file, &mut sink, None, Legend::default(), &puzl::Silent)?;
/// sink.finish()?;
/// assert_eq!(text, b"*21\n12*\n");
/// # Ok::<(), puzl::Error>(())
/// ```
pub fn annotate_file(
    file: &File,
    sink: &mut dyn Sink,
    format: Option<Format>,
    legend: Legend,
    monitor: &dyn Monitor,
) -> Result<()> {
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return annotate_to(file, sink, format, legend, monitor);
    }
    let shared = SharedFile::new(file, metadata.len(), monitor);
    let mut input = &shared;
    run(
        FieldReader::open(&mut input, format, legend, monitor)?,
        Annotator::new(sink, Some(&shared)),
    )
}

fn run(mut reader: FieldReader<'_>, mut annotator: Annotator<'_>) -> Result<()> {
    reader.dry_run(&mut Annotator::new(&mut Discard, None))?;
    reader.read(&mut annotator)
}
