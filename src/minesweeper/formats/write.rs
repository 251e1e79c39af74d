//! Writing fields without their clues, a row at a time.

use std::fmt;
use std::io::{self, BufWriter, Write};

use super::Format;
use super::tatham::{self, Fill};
use crate::error::{Error, Result};
use crate::minesweeper::board::Field;
use crate::util::grid::{Cell, Size};

/// The bytes that are gathered before they are written: what a pipe holds on Linux.
const BUFFER_BYTES: usize = 64 << 10;

/// Writes any number of fields so that they read back as separate fields. `Uva` has a size line
/// above each field and one `0 0` at the end. `Json` and `Tatham` have one field to a line. The
/// other formats have a blank line between fields.
///
/// ```
/// use puzl::minesweeper::{Field, FieldWriter, Format};
/// use puzl::{Cell, Size};
///
/// let field = Field::from_mines(Size::new(3, 3), [Cell::new(0, 0), Cell::new(2, 1)])?;
/// let mut text = vec![];
/// let mut writer = FieldWriter::new(&mut text, Format::Tatham);
/// writer.write(&field, None)?;
/// writer.write(&field, Some(Cell::new(1, 0)))?;
/// writer.finish()?;
/// assert_eq!(text, b"3x3:u840\n3x3:1,0,u840\n");
/// # Ok::<(), puzl::Error>(())
/// ```
pub struct FieldWriter<'a> {
    out: BufWriter<&'a mut dyn Write>,
    format: Format,
    has_fields: bool,
}

impl fmt::Debug for FieldWriter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FieldWriter").finish_non_exhaustive()
    }
}

impl<'a> FieldWriter<'a> {
    /// A writer to `out`. It must be [finished](Self::finish).
    pub fn new(out: &'a mut dyn Write, format: Format) -> Self {
        Self { out: BufWriter::with_capacity(BUFFER_BYTES, out), format, has_fields: false }
    }

    /// Writes `field`. Only a game ID has a place for the first click, `start`.
    ///
    /// # Errors
    ///
    /// If `start` is not an empty cell of the field, if this is a further field that the format would
    /// not [keep apart](Format::keeps_fields_apart), or if writing fails.
    pub fn write(&mut self, field: &Field, start: Option<Cell>) -> Result<()> {
        if start.is_some_and(|start| !field.size().contains(start) || field.is_mine(start)) {
            return Err(Error::Invalid("the start is not an empty cell of the field".into()));
        }
        let rows: Vec<&[bool]> = field.rows().collect();
        self.write_rows(field.size(), start, &mut |y, row| row.copy_from_slice(rows[y]))
    }

    /// Ends the output, and writes what is still buffered.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn finish(mut self) -> io::Result<()> {
        if self.format == Format::Uva {
            writeln!(self.out, "0 0")?;
        }
        self.out.flush()
    }

    /// Writes a field that is not in memory: `fill` gives each row, from its number.
    pub(crate) fn write_rows(&mut self, size: Size, start: Option<Cell>, fill: Fill) -> Result<()> {
        let is_first = !self.has_fields;
        self.has_fields = true;
        match self.format {
            Format::Tatham => tatham::write(&mut self.out, size, start, fill)?,
            Format::Json => self.write_array(size, fill)?,
            Format::Uva => {
                writeln!(self.out, "{} {}", size.height, size.width)?;
                self.write_lines(size, fill)?;
            }
            Format::Spaced | Format::Packed | Format::Garden => {
                if !is_first {
                    self.write_gap(size)?;
                }
                self.write_lines(size, fill)?;
            }
        }
        Ok(())
    }

    /// Writes the blank line above a further field of this `size`.
    fn write_gap(&mut self, size: Size) -> Result<()> {
        if !self.format.keeps_fields_apart(size) {
            return Err(Error::Invalid(format!("{} fields would run together", self.format)));
        }
        Ok(writeln!(self.out)?)
    }

    fn write_lines(&mut self, size: Size, fill: Fill) -> io::Result<()> {
        let mut mines = vec![false; size.width];
        let mut line = vec![b'\n'; self.format.stride(size.width)];
        for y in 0..size.height {
            fill(y, &mut mines);
            draw_row(&mines, self.format, &mut line);
            self.out.write_all(&line)?;
        }
        Ok(())
    }

    /// Writes a JSON array with a packed string for each row.
    fn write_array(&mut self, size: Size, fill: Fill) -> io::Result<()> {
        let mut mines = vec![false; size.width];
        let mut row = vec![0; size.width];
        write!(self.out, "[")?;
        for y in 0..size.height {
            if y > 0 {
                write!(self.out, ",")?;
            }
            fill(y, &mut mines);
            draw_row(&mines, Format::Packed, &mut row);
            serde_json::to_writer(&mut self.out, &String::from_utf8_lossy(&row))?;
        }
        writeln!(self.out, "]")
    }
}

impl Field {
    /// Writes the field, without clues.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn write(&self, format: Format, mut out: impl Write) -> io::Result<()> {
        let mut writer = FieldWriter::new(&mut out, format);
        match writer.write(self, None) {
            Ok(()) => writer.finish(),
            Err(Error::Io(error)) => Err(error),
            Err(error) => Err(io::Error::other(error)),
        }
    }
}

/// Writes the symbols of a row of `mines` at the start of `line`. A line feed after them is kept.
#[inline]
fn draw_row(mines: &[bool], format: Format, line: &mut [u8]) {
    if format == Format::Spaced {
        let (pairs, _) = line.as_chunks_mut();
        for (pair, &is_mine) in pairs.iter_mut().zip(mines) {
            *pair = [if is_mine { b'x' } else { b'*' }, b' '];
        }
        line[line.len() - 1] = b'\n';
    } else {
        let empty = if format == Format::Garden { b' ' } else { b'.' };
        for (byte, &is_mine) in line.iter_mut().zip(mines) {
            *byte = if is_mine { b'*' } else { empty };
        }
    }
}
