//! Writing fields without their clues, a row at a time.

use std::io::{self, BufWriter, Write};

use serde_json::ser::{CompactFormatter, Formatter};

use crate::error::{Error, Result};
use crate::minesweeper::board::Field;
use crate::minesweeper::formats::Format;
use crate::minesweeper::formats::tatham::IdWriter;
use crate::util::grid::{Cell, Size};

/// The bytes that are gathered before they are written: what a pipe holds on Linux.
const BUFFER_BYTES: usize = 64 << 10;

/// Writes any number of fields so that they read back apart: with a blank line between them, or as
/// `Uva` with one `0 0` at the end, or as `Json` and `Tatham` one to a line.
///
/// ```
/// use puzl::minesweeper::{Field, FieldWriter, Format};
/// use puzl::{Cell, Size};
///
/// let size = Size { width: 3, height: 2 };
/// let field = Field::from_mines(size, [Cell { x: 0, y: 0 }, Cell { x: 2, y: 1 }])?;
/// let mut text = vec![];
/// let mut writer = FieldWriter::new(&mut text, Format::Tatham);
/// writer.write(&field, None)?;
/// writer.write(&field, Some(Cell { x: 1, y: 0 }))?;
/// writer.finish()?;
/// assert_eq!(text, b"3x2:u84\n3x2:1,0,u84\n");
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
        if let Some(start) =
            start.filter(|&start| !field.size().contains(start) || field.is_mine(start))
        {
            return Err(Error::Invalid(format!(
                "the start {start} is not an empty cell of the field"
            )));
        }
        self.check_apart(field.size())?;
        Ok(self.write_field(field, start)?)
    }

    /// Ends the output, and writes what is still buffered.
    pub fn finish(mut self) -> io::Result<()> {
        if self.format == Format::Uva {
            writeln!(self.out, "0 0")?;
        }
        self.out.flush()
    }

    pub(crate) fn check_apart(&self, size: Size) -> Result<()> {
        if !self.has_fields || self.format.keeps_fields_apart(size) {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "as {}, several fields of {size} would not read back apart",
            self.format
        )))
    }

    /// Writes a field that is not in memory: `fill` gives each row, from its number.
    pub(crate) fn write_rows(
        &mut self,
        size: Size,
        start: Option<Cell>,
        mut fill: impl FnMut(usize, &mut [bool]),
    ) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.has_fields, true);
        let out = &mut self.out;
        let mut mines = vec![false; size.width];
        if self.format == Format::Tatham {
            let mut id = IdWriter::begin(out, size, start)?;
            for y in 0..size.height {
                fill(y, &mut mines);
                id.cells(out, &mines)?;
            }
            return id.end(out);
        }
        match self.format {
            Format::Uva => writeln!(out, "{} {}", size.height, size.width)?,
            Format::Json => CompactFormatter.begin_array(out)?,
            _ if is_first => {}
            _ => writeln!(out)?,
        }
        let mut line = vec![0; self.format.stride(size.width)];
        for y in 0..size.height {
            fill(y, &mut mines);
            fill_line(&mines, self.format, &mut line);
            if self.format == Format::Json {
                CompactFormatter.begin_array_value(out, y == 0)?;
                serde_json::to_writer(&mut *out, &String::from_utf8_lossy(&line[..size.width]))?;
            } else {
                out.write_all(&line)?;
            }
        }
        if self.format == Format::Json {
            CompactFormatter.end_array(out)?;
            writeln!(out)?;
        }
        Ok(())
    }

    fn write_field(&mut self, field: &Field, start: Option<Cell>) -> io::Result<()> {
        let mut rows = field.rows();
        self.write_rows(field.size(), start, |_, row| {
            row.copy_from_slice(rows.next().expect("a field has its height in rows"))
        })
    }
}

impl Field {
    /// Writes the field, without clues.
    pub fn write(&self, format: Format, mut out: impl Write) -> io::Result<()> {
        let mut writer = FieldWriter::new(&mut out, format);
        writer.write_field(self, None)?;
        writer.finish()
    }
}

/// Fills `line` with a row of `mines` and its line feed.
#[inline]
fn fill_line(mines: &[bool], format: Format, line: &mut [u8]) {
    let (mine, empty) = format.symbols();
    let symbol = |is_mine: bool| if is_mine { mine } else { empty };
    if format == Format::Spaced {
        let pairs = line.as_chunks_mut().0.iter_mut();
        pairs.zip(mines).for_each(|(pair, &is_mine)| *pair = [symbol(is_mine), b' ']);
    } else {
        line.iter_mut().zip(mines).for_each(|(byte, &is_mine)| *byte = symbol(is_mine));
    }
    line[line.len() - 1] = b'\n';
}
