//! Fields under `--json`: an object for each. Its rows stream, so they come before the totals.

use std::io::{self, Write};
use std::path::Path;

use puzl::minesweeper::{FieldInfo, Sink};
use puzl::{Cell, Error, Size};

use crate::cli::io::json::JsonObject;

type Object<'a> = JsonObject<'a, &'a mut dyn Write>;

/// What an object says of a field after its rows.
pub struct Totals {
    pub size: Size,
    pub mines: u64,
    /// The seed, if the field was generated.
    pub seed: Option<u64>,
    pub start: Option<Cell>,
}

impl Totals {
    /// Adds these keys to `object` and ends it. A generated field has `start` even if it is null.
    pub fn finish<W: Write>(&self, mut object: JsonObject<'_, W>) -> io::Result<W> {
        object.entry("height", self.size.height)?;
        object.entry("mines", self.mines)?;
        if let Some(seed) = self.seed {
            object.entry("seed", seed.to_string())?;
        }
        if self.seed.is_some() || self.start.is_some() {
            object.entry("start", self.start.map(|start| [start.x, start.y]))?;
        }
        object.entry("width", self.size.width)?;
        object.end()
    }
}

/// Writes an object for each field that is annotated.
pub struct JsonSink<'a> {
    /// The output is here between fields, and inside `object` during one.
    out: Option<&'a mut dyn Write>,
    object: Option<Object<'a>>,
    file: Option<&'a Path>,
    mines: u64,
    start: Option<Cell>,
}

impl<'a> JsonSink<'a> {
    pub fn new(out: &'a mut dyn Write, file: Option<&'a Path>) -> Self {
        Self { out: Some(out), object: None, file, mines: 0, start: None }
    }

    fn begin_object(&mut self, start: Option<Cell>) -> io::Result<()> {
        let out = self.out.take().expect("the field before has ended");
        self.mines = 0;
        self.start = start;
        self.object.insert(JsonObject::begin(out, self.file)?).begin_list("answer")
    }
}

impl Sink for JsonSink<'_> {
    fn begin(&mut self, info: &FieldInfo) -> Result<(), Error> {
        Ok(self.begin_object(info.start)?)
    }

    fn rows(&mut self, text: &[u8]) -> Result<(), Error> {
        let text = String::from_utf8_lossy(text);
        let is_mine = |symbol: &char| !matches!(symbol, '0'..='8') && !symbol.is_ascii_whitespace();
        self.mines += text.chars().filter(is_mine).count() as u64;
        let object = self.object.as_mut().expect("a field has begun");
        Ok(text.lines().try_for_each(|row| object.item(row))?)
    }

    fn end(&mut self, size: Size) -> Result<(), Error> {
        let mut object = self.object.take().expect("a field has begun");
        object.end_list()?;
        self.out =
            Some(Totals { size, mines: self.mines, seed: None, start: self.start }.finish(object)?);
        Ok(())
    }

    /// Nothing but blanks is a garden with no mines.
    fn blanks(&mut self, text: &[u8]) -> Result<(), Error> {
        let rows = String::from_utf8_lossy(text).replace("\r\n", "\n").replace('\r', "\n");
        self.begin_object(None)?;
        self.rows(rows.as_bytes())?;
        let width = rows.lines().map(str::len).max().unwrap_or(0);
        self.end(Size { width, height: rows.lines().count() })
    }
}

/// A writer that makes each row of a generated field an item of the list that `object` has begun.
pub struct RowItems<'a, 'b, W> {
    object: &'a mut JsonObject<'b, W>,
    /// The start of a line whose end has not been written yet.
    line: Vec<u8>,
    mine_symbol: u8,
    /// The mines so far.
    pub mines: u64,
}

impl<'a, 'b, W> RowItems<'a, 'b, W> {
    pub fn new(object: &'a mut JsonObject<'b, W>, mine_symbol: u8) -> Self {
        Self { object, line: vec![], mine_symbol, mines: 0 }
    }
}

impl<W: Write> Write for RowItems<'_, '_, W> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.mines += text.iter().filter(|&&symbol| symbol == self.mine_symbol).count() as u64;
        for piece in text.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend_from_slice(piece);
            if let Some(line) = self.line.strip_suffix(b"\n") {
                self.object.item(String::from_utf8_lossy(line))?;
                self.line.clear();
            }
        }
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
