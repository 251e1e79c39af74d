//! Writing fields without their clues, a row at a time.

use std::io::{self, BufWriter, Write};

use serde_json::json;

use super::{Format, tatham, tatham::Fill};
use crate::{Cell, Error, Size, error::Result, minesweeper::board::Field};

/// The bytes that are gathered before they are written: what a pipe holds on Linux.
const BUFFER_BYTES: usize = 64 << 10;

/// Writes any number of fields so that they read back apart: with a blank line between them, or as
/// `Uva` with one `0 0` at the end, or as `Json` and `Tatham` one to a line.
///
/// ```
/// use puzl::minesweeper::{Field, FieldWriter, Format};
/// use puzl::{Cell, Size};
///
/// let size = Size { width: 3, height: 3 };
/// let field = Field::from_mines(size, [Cell { x: 0, y: 0 }, Cell { x: 2, y: 1 }])?;
/// let mut text = vec![];
/// let mut writer = FieldWriter::new(&mut text, Format::Tatham);
/// writer.write(&field, None)?;
/// writer.write(&field, Some(Cell { x: 1, y: 0 }))?;
/// writer.finish()?;
/// assert_eq!(text, b"3x3:u840\n3x3:1,0,u840\n");
/// # Ok::<(), puzl::Error>(())
/// ```
pub struct FieldWriter<'a> {
    out: BufWriter<&'a mut dyn Write>,
    format: Format,
    has_fields: bool,
}

impl<'a> FieldWriter<'a> {
    /// A writer to `out`. It must be [finished](Self::finish).
    pub fn new(out: &'a mut dyn Write, format: Format) -> Self {
        Self { out: BufWriter::with_capacity(BUFFER_BYTES, out), format, has_fields: false }
    }

    /// Writes `field`. Only a game ID has a place for the first click, `start`.
    ///
    /// It fails if `start` is not an empty cell of the field, or if this is a further field that
    /// the format would not [keep apart](Format::keeps_fields_apart).
    pub fn write(&mut self, field: &Field, start: Option<Cell>) -> Result<()> {
        if start.is_some_and(|start| !field.size().contains(start) || field.is_mine(start)) {
            return Err(Error::Invalid("the start is not an empty cell of the field".into()));
        }
        let rows: Vec<&[bool]> = field.rows().collect();
        self.write_rows(field.size(), start, &mut |y, row| row.copy_from_slice(rows[y]))
    }

    /// Ends the output, and writes what is still buffered.
    pub fn finish(mut self) -> io::Result<()> {
        self.out.write_all(if self.format == Format::Uva { b"0 0\n" } else { b"" })?;
        self.out.flush()
    }

    /// Writes a field that is not in memory: `fill` gives each row, from its number.
    pub(crate) fn write_rows(&mut self, size: Size, start: Option<Cell>, fill: Fill) -> Result<()> {
        let (out, format) = (&mut self.out, self.format);
        let is_first = !std::mem::replace(&mut self.has_fields, true);
        match format {
            Format::Tatham => return Ok(tatham::write(out, size, start, fill)?),
            Format::Uva => writeln!(out, "{} {}", size.height, size.width)?,
            Format::Json => write!(out, "[")?,
            _ if is_first => {}
            _ if format.keeps_fields_apart(size) => writeln!(out)?,
            _ => return Err(Error::Invalid(format!("{format} fields would run together"))),
        }
        let mut mines = vec![false; size.width];
        let mut line = vec![b'\n'; format.stride(size.width)];
        for y in 0..size.height {
            fill(y, &mut mines);
            spell(&mines, format, &mut line);
            if format == Format::Json {
                let end = if y + 1 < size.height { "," } else { "]\n" };
                write!(out, "{}{end}", json!(String::from_utf8_lossy(&line[..size.width])))?;
            } else {
                out.write_all(&line)?;
            }
        }
        Ok(())
    }
}

impl Field {
    /// Writes the field, without clues.
    pub fn write(&self, format: Format, mut out: impl Write) -> io::Result<()> {
        let mut writer = FieldWriter::new(&mut out, format);
        match writer.write(self, None) {
            Err(Error::Io(error)) => Err(error),
            other => other.map_err(io::Error::other).and_then(|()| writer.finish()),
        }
    }
}

/// Writes a row of `mines` into `line`, which ends in a line feed.
#[inline]
fn spell(mines: &[bool], format: Format, line: &mut [u8]) {
    if format == Format::Spaced {
        let pairs = line.as_chunks_mut().0.iter_mut().zip(mines);
        pairs.for_each(|(pair, &is_mine)| *pair = [if is_mine { b'x' } else { b'*' }, b' ']);
        line[line.len() - 1] = b'\n';
    } else {
        let empty = if format == Format::Garden { b' ' } else { b'.' };
        let bytes = line.iter_mut().zip(mines);
        bytes.for_each(|(byte, &is_mine)| *byte = if is_mine { b'*' } else { empty });
    }
}
