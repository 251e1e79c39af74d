//! Answers under `--json`: one object on a line.
//!
//! Each subcommand derives `Serialize` for a struct that is the schema of its answer, with the
//! fields in alphabetical order. No tree of JSON is built, so a list may be larger than memory.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde::{Serialize, Serializer};

/// Serde writes a few bytes at a time, which is slow, so its writes go through a buffer of this
/// size. A larger buffer would take longer to allocate than a small object takes to write.
const BUFFER_BYTES: usize = 1 << 10;

/// Writes `object` as a line.
pub fn print(object: &impl Serialize, out: impl Write) -> io::Result<()> {
    let mut line = BufWriter::with_capacity(BUFFER_BYTES, out);
    serde_json::to_writer(&mut line, object)?;
    end_line(line)
}

/// The value of the key `file`. The key is left out if the input did not come from a file.
pub fn file_name(file: Option<&Path>) -> Option<Cow<'_, str>> {
    file.map(Path::to_string_lossy)
}

/// A list whose items come from a function, one at a time, while it is printed.
pub struct List<F>(pub F);

impl<F, I> Serialize for List<F>
where
    F: Fn() -> I,
    I: IntoIterator<Item: Serialize>,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(make_items) = self;
        serializer.collect_seq(make_items())
    }
}

/// An object whose `answer` is a list that is printed while it is worked out. The other keys come
/// after it, so they may hold totals of the list.
pub struct StreamedAnswer<W: Write> {
    line: BufWriter<W>,
    is_empty: bool,
}

impl<W: Write> StreamedAnswer<W> {
    pub fn begin(out: W) -> io::Result<Self> {
        let mut line = BufWriter::with_capacity(BUFFER_BYTES, out);
        line.write_all(br#"{"answer":["#)?;
        Ok(Self { line, is_empty: true })
    }

    pub fn push(&mut self, item: &(impl Serialize + ?Sized)) -> io::Result<()> {
        if !self.is_empty {
            self.line.write_all(b",")?;
        }
        self.is_empty = false;
        Ok(serde_json::to_writer(&mut self.line, item)?)
    }

    /// Ends the list, and adds the fields of the struct `other_keys`, which has at least one.
    pub fn finish(mut self, other_keys: &impl Serialize) -> io::Result<()> {
        let object = serde_json::to_vec(other_keys)?;
        let after_opening_brace = &object[1..];
        self.line.write_all(b"],")?;
        self.line.write_all(after_opening_brace)?;
        end_line(self.line)
    }
}

/// Ends the line and empties the buffer into the underlying writer. That writer is not flushed,
/// since more lines may follow.
fn end_line(mut line: BufWriter<impl Write>) -> io::Result<()> {
    line.write_all(b"\n")?;
    line.into_inner().map_err(io::IntoInnerError::into_error)?;
    Ok(())
}
