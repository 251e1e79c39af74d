//! Where annotated fields go.

use std::io::{self, BufWriter, Write};

use serde_json::ser::{CompactFormatter, Formatter};

use crate::error::Result;
use crate::minesweeper::Format;
use crate::minesweeper::formats::FieldInfo;
use crate::util::grid::Size;

/// The bytes of small fields that are gathered before they are written. The blocks of a large field
/// are longer, and so go past the buffer without a copy.
const BUFFER_BYTES: usize = 32 << 10;

/// Receives fields as they are annotated: `begin`, then `rows` any number of times, then `end`. An
/// error from any of them stops the annotation.
///
/// ```
/// use puzl::minesweeper::{Legend, Sink, annotate_to};
///
/// struct Zeros(usize);
///
/// impl Sink for Zeros {
///     fn rows(&mut self, text: &[u8]) -> Result<(), puzl::Error> {
///         self.0 += text.iter().filter(|&&symbol| symbol == b'0').count();
///         Ok(())
///     }
/// }
///
/// let mut zeros = Zeros(0);
/// annotate_to("*..\n...\n".as_bytes(), &mut zeros, None, Legend::default(), &puzl::Silent)?;
/// assert_eq!(zeros.0, 2);
/// # Ok::<(), puzl::Error>(())
/// ```
pub trait Sink {
    /// A field starts.
    fn begin(&mut self, _info: &FieldInfo) -> Result<()> {
        Ok(())
    }

    /// The next whole rows in UTF-8, each with a line feed. They are spaced if the input was, and
    /// else packed. A cell is a digit from 0 to 8, a space for the 0 of a garden, or else a mine.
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
pub(super) struct Discard;

impl Sink for Discard {}

/// The sink that writes each field in the format that it came in, and a game ID as packed rows.
///
/// ```
/// use puzl::minesweeper::{TextSink, annotate_to};
///
/// let mut text = vec![];
/// let mut sink = TextSink::new(&mut text);
/// annotate_to("o%o\n".as_bytes(), &mut sink, None, "mine=%,empty=o".parse()?, &puzl::Silent)?;
/// sink.finish()?;
/// assert_eq!(text, b"1%1\n");
/// # Ok::<(), puzl::Error>(())
/// ```
pub struct TextSink<'a> {
    out: BufWriter<&'a mut dyn Write>,
    /// The state of the current field, if it is written as JSON.
    json: Option<JsonRows>,
}

struct JsonRows {
    has_cell_arrays: bool,
    is_first: bool,
}

impl<'a> TextSink<'a> {
    /// A sink that writes to `out`. It must be [finished](Self::finish).
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out: BufWriter::with_capacity(BUFFER_BYTES, out), json: None }
    }

    /// Writes what is still buffered.
    pub fn finish(mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}

impl Sink for TextSink<'_> {
    #[inline]
    fn begin(&mut self, info: &FieldInfo) -> Result<()> {
        if info.format == Format::Json {
            self.json = Some(JsonRows { has_cell_arrays: info.has_cell_arrays, is_first: true });
            return Ok(CompactFormatter.begin_array(&mut self.out)?);
        }
        if info.number > 1 {
            self.out.write_all(b"\n")?;
        }
        if info.format == Format::Uva {
            self.out.write_all(b"Field #")?;
            self.out.write_all(itoa::Buffer::new().format(info.number).as_bytes())?;
            self.out.write_all(b":\n")?;
        }
        Ok(())
    }

    #[inline]
    fn rows(&mut self, text: &[u8]) -> Result<()> {
        match &mut self.json {
            Some(json) => Ok(json.write(text, &mut self.out)?),
            None => Ok(self.out.write_all(text)?),
        }
    }

    #[inline]
    fn end(&mut self, _: Size) -> Result<()> {
        if self.json.take().is_some() {
            CompactFormatter.end_array(&mut self.out)?;
            self.out.write_all(b"\n")?;
        }
        Ok(())
    }

    fn blanks(&mut self, text: &[u8]) -> Result<()> {
        self.rows(text)
    }
}

impl JsonRows {
    fn write(&mut self, text: &[u8], out: &mut impl Write) -> io::Result<()> {
        for row in String::from_utf8_lossy(text).lines() {
            CompactFormatter.begin_array_value(out, std::mem::take(&mut self.is_first))?;
            if self.has_cell_arrays {
                serde_json::to_writer(&mut *out, &row.chars().collect::<Vec<_>>())?;
            } else {
                serde_json::to_writer(&mut *out, row)?;
            }
        }
        Ok(())
    }
}
