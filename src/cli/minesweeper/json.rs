//! Fields as JSON.

use std::io::{self, Write};
use std::path::Path;

use puzl::minesweeper::{Format, Sink};
use puzl::{Error, Size};
use serde_json::Value;

/// Writes an object for each field. The rows stream, so they come before the totals.
pub struct JsonSink<'a> {
    out: &'a mut dyn Write,
    file: Option<&'a Path>,
    /// The symbols that are counted as mines.
    mine_symbols: &'static [u8],
    mines: usize,
    has_rows: bool,
}

impl<'a> JsonSink<'a> {
    pub fn new(out: &'a mut dyn Write, file: Option<&'a Path>) -> Self {
        Self { out, file, mine_symbols: b"x*#", mines: 0, has_rows: false }
    }

    /// A sink for fields as they are generated in `format`, without clues.
    fn unannotated(out: &'a mut dyn Write, format: Format) -> Self {
        Self {
            mine_symbols: if format == Format::Spaced { b"x" } else { b"*" },
            ..Self::new(out, None)
        }
    }
}

impl Sink for JsonSink<'_> {
    fn begin(&mut self, _: Format, _: u64) -> Result<(), Error> {
        (self.mines, self.has_rows) = (0, false);
        Ok(self.out.write_all(b"{\"answer\":[")?)
    }

    fn rows(&mut self, text: &[u8]) -> Result<(), Error> {
        self.mines += text.iter().filter(|symbol| self.mine_symbols.contains(symbol)).count();
        for row in String::from_utf8_lossy(text).lines() {
            let comma = if std::mem::replace(&mut self.has_rows, true) { "," } else { "" };
            write!(self.out, "{comma}{}", Value::from(row))?;
        }
        Ok(())
    }

    fn end(&mut self, Size { width, height }: Size) -> Result<(), Error> {
        let file =
            self.file.map(|file| format!("\"file\":{},", Value::from(file.to_string_lossy())));
        let (file, mines) = (file.unwrap_or_default(), self.mines);
        Ok(writeln!(self.out, "],{file}\"height\":{height},\"mines\":{mines},\"width\":{width}}}")?)
    }

    fn blanks(&mut self, text: &[u8]) -> Result<(), Error> {
        let rows = String::from_utf8_lossy(text).replace("\r\n", "\n").replace('\r', "\n");
        self.begin(Format::Garden, 1)?;
        self.rows(rows.as_bytes())?;
        self.end(Size {
            width: rows.lines().map(str::len).max().unwrap_or(0),
            height: rows.lines().count(),
        })
    }
}

/// Turns the field that `write` writes into an object.
pub fn write_field(
    size: Size,
    format: Format,
    out: &mut dyn Write,
    write: impl FnOnce(Format, &mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let mut rows = Rows(JsonSink::unannotated(out, format));
    rows.0.begin(format, 1)?;
    write(format, &mut rows)?;
    rows.0.end(size)
}

/// Passes on the text of a field, which is always written in whole rows.
struct Rows<'a>(JsonSink<'a>);

impl Write for Rows<'_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        match self.0.rows(text) {
            Ok(()) => Ok(text.len()),
            Err(Error::Io(error)) => Err(error),
            Err(other) => Err(io::Error::other(other)),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
