//! Fields under `--json`: an object for each. Its rows stream, so they come before the totals.

use std::io::{self, Write};
use std::path::Path;

use puzl::minesweeper::{FieldInfo, Sink};
use puzl::{Cell, Error, Size};
use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter};

type Object<'a> = JsonObject<'a, &'a mut dyn Write>;

/// What an object says of a field after its rows.
struct Totals {
    pub size: Size,
    pub mines: u64,
    /// The seed, if the field was generated.
    pub seed: Option<u64>,
    pub start: Option<Cell>,
}

impl Totals {
    /// Adds these keys to `object` and ends it. A generated field has `start` even if it is null.
    fn finish<W: Write>(&self, mut object: JsonObject<'_, W>) -> io::Result<W> {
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

/// An object that is written while it is made, for answers that are too large to hold in memory.
/// Give its keys in alphabetical order. It adds the key `file` by itself, in its place.
struct JsonObject<'a, W> {
    writer: W,
    /// The input that is answered, until that has been written.
    file: Option<&'a Path>,
    has_keys: bool,
    /// Whether the list that is being written has any items yet.
    has_items: bool,
}

impl<'a, W: Write> JsonObject<'a, W> {
    /// Starts the object that answers `file`.
    fn begin(mut writer: W, file: Option<&'a Path>) -> io::Result<Self> {
        CompactFormatter.begin_object(&mut writer)?;
        Ok(Self { writer, file, has_keys: false, has_items: false })
    }

    fn entry(&mut self, key: &str, value: impl Serialize) -> io::Result<()> {
        self.key(key)?;
        self.value(value)
    }

    /// Starts a list whose items will be given one by one.
    fn begin_list(&mut self, key: &str) -> io::Result<()> {
        self.key(key)?;
        self.has_items = false;
        CompactFormatter.begin_array(&mut self.writer)
    }

    fn item(&mut self, item: impl Serialize) -> io::Result<()> {
        CompactFormatter.begin_array_value(&mut self.writer, !self.has_items)?;
        self.has_items = true;
        self.value(item)
    }

    fn end_list(&mut self) -> io::Result<()> {
        CompactFormatter.end_array(&mut self.writer)
    }

    /// Ends the object and its line, and gives the writer back.
    fn end(mut self) -> io::Result<W> {
        self.write_file()?;
        CompactFormatter.end_object(&mut self.writer)?;
        self.writer.write_all(b"\n")?;
        Ok(self.writer)
    }

    fn key(&mut self, key: &str) -> io::Result<()> {
        if key > "file" {
            self.write_file()?;
        }
        CompactFormatter.begin_object_key(&mut self.writer, !self.has_keys)?;
        self.has_keys = true;
        self.value(key)?;
        CompactFormatter.begin_object_value(&mut self.writer)
    }

    fn value(&mut self, value: impl Serialize) -> io::Result<()> {
        Ok(serde_json::to_writer(&mut self.writer, &value)?)
    }

    fn write_file(&mut self) -> io::Result<()> {
        self.file.take().map_or(Ok(()), |file| self.entry("file", file.to_string_lossy()))
    }
}
