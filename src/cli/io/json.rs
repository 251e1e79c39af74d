//! Answers under `--json`: one object on a line, with its keys in alphabetical order.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter};

/// An object that is written while it is made, for answers that are too large to hold in memory.
/// Give its keys in alphabetical order. It adds the key `file` by itself, in its place.
pub struct JsonObject<'a, W> {
    writer: W,
    /// The input that is answered, until that has been written.
    file: Option<&'a Path>,
    has_keys: bool,
    /// Whether the list that is being written has any items yet.
    has_items: bool,
}

impl<'a, W: Write> JsonObject<'a, W> {
    /// Starts the object that answers `file`.
    pub fn begin(mut writer: W, file: Option<&'a Path>) -> io::Result<Self> {
        CompactFormatter.begin_object(&mut writer)?;
        Ok(Self { writer, file, has_keys: false, has_items: false })
    }

    pub fn entry(&mut self, key: &str, value: impl Serialize) -> io::Result<()> {
        self.key(key)?;
        self.value(value)
    }

    /// Writes a list, holding one item at a time.
    pub fn list(&mut self, key: &str, items: impl IntoIterator<Item: Serialize>) -> io::Result<()> {
        self.begin_list(key)?;
        items.into_iter().try_for_each(|item| self.item(item))?;
        self.end_list()
    }

    /// Starts a list whose items will be given one by one.
    pub fn begin_list(&mut self, key: &str) -> io::Result<()> {
        self.key(key)?;
        self.has_items = false;
        CompactFormatter.begin_array(&mut self.writer)
    }

    pub fn item(&mut self, item: impl Serialize) -> io::Result<()> {
        CompactFormatter.begin_array_value(&mut self.writer, !self.has_items)?;
        self.has_items = true;
        self.value(item)
    }

    pub fn end_list(&mut self) -> io::Result<()> {
        CompactFormatter.end_array(&mut self.writer)
    }

    /// Ends the object and its line, and gives the writer back.
    pub fn end(mut self) -> io::Result<W> {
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
