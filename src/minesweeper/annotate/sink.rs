//! Where annotated fields go.

use std::io::{BufWriter, Write};

use crate::minesweeper::Format;
use crate::util::error::Result;
use crate::util::grid::Size;

/// Receives fields as they are annotated.
pub trait Sink {
    /// Field `number`, counted from 1, starts.
    fn begin(&mut self, _format: Format, _number: u64) -> Result<()> {
        Ok(())
    }

    /// The next rows, each ending in a line feed.
    fn rows(&mut self, _text: &[u8]) -> Result<()> {
        Ok(())
    }

    /// The field is complete.
    fn end(&mut self, _size: Size) -> Result<()> {
        Ok(())
    }

    /// The whole input was these blanks and line endings, and so had no field.
    fn blanks(&mut self, _text: &[u8]) -> Result<()> {
        Ok(())
    }
}

/// The sink that drops everything.
impl Sink for () {}

/// The sink that writes fields as text, with a blank line between them.
pub struct TextSink<'a>(BufWriter<&'a mut dyn Write>);

impl<'a> TextSink<'a> {
    /// The buffer gathers small fields; the blocks of a large one go past it, uncopied.
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self(BufWriter::with_capacity(32 << 10, out))
    }

    /// Writes what is still buffered.
    pub fn finish(mut self) -> Result<()> {
        Ok(self.0.flush()?)
    }
}

impl Sink for TextSink<'_> {
    fn begin(&mut self, format: Format, number: u64) -> Result<()> {
        if number > 1 {
            self.0.write_all(b"\n")?;
        }
        if format == Format::Uva {
            self.0.write_all(b"Field #")?;
            // Byte by byte, for once, is quicker than a copy of unknown length.
            itoa::Buffer::new()
                .format(number)
                .bytes()
                .try_for_each(|digit| self.0.write_all(&[digit]))?;
            self.0.write_all(b":\n")?;
        }
        Ok(())
    }

    fn rows(&mut self, text: &[u8]) -> Result<()> {
        Ok(self.0.write_all(text)?)
    }

    fn blanks(&mut self, text: &[u8]) -> Result<()> {
        self.rows(text)
    }
}
