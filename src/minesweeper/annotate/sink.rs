//! Where annotated fields go.

use std::io::{BufWriter, Write};

use crate::error::Result;
use crate::minesweeper::Format;
use crate::util::grid::Size;

const HEADING: &str = "Field #";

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
pub struct TextSink<'a> {
    out: BufWriter<&'a mut dyn Write>,
    /// All but the last digit of a field's number, and its heading that far. Formatting every
    /// number afresh would be a fifth of the work on small fields.
    tens: u64,
    heading: String,
}

impl<'a> TextSink<'a> {
    /// The buffer gathers small fields; the blocks of a large one go past it, uncopied.
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out: BufWriter::with_capacity(32 << 10, out), tens: 0, heading: HEADING.to_owned() }
    }

    /// Writes what is still buffered.
    pub fn finish(mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}

impl Sink for TextSink<'_> {
    fn begin(&mut self, format: Format, number: u64) -> Result<()> {
        if number > 1 {
            self.out.write_all(b"\n")?;
        }
        if format == Format::Uva {
            if number / 10 > self.tens {
                self.tens = number / 10;
                self.heading.truncate(HEADING.len());
                self.heading.push_str(itoa::Buffer::new().format(self.tens));
            }
            self.out.write_all(self.heading.as_bytes())?;
            self.out.write_all(&[b'0' + (number % 10) as u8, b':', b'\n'])?;
        }
        Ok(())
    }

    fn rows(&mut self, text: &[u8]) -> Result<()> {
        Ok(self.out.write_all(text)?)
    }

    fn blanks(&mut self, text: &[u8]) -> Result<()> {
        self.rows(text)
    }
}
