//! Turning UTF-16 into UTF-8. Any other input passes through untouched and uncopied.

use std::io::{self, Chain, Cursor, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The bytes that were read to tell the encoding, followed by the rest of the input.
type Rejoined<R> = Chain<Cursor<Vec<u8>>, R>;

/// A reader whose output has no byte-order mark, and in which ASCII is one byte a character.
pub(super) enum Decoder<R> {
    /// Nothing is read yet. The input is `None` once reading its first bytes has failed.
    Unread(Option<R>),
    Bytes(Rejoined<R>),
    Utf16(DecodeReaderBytes<Rejoined<R>, Vec<u8>>),
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(input: R) -> Self {
        Self::Unread(Some(input))
    }

    /// Detects the encoding from the first two bytes, or three if they start UTF-8's byte-order
    /// mark. The detection in `encoding_rs_io` always waits for three, so a co-process that sent
    /// `5\n` would get no answer.
    fn start(mut input: R) -> io::Result<Self> {
        let mut head = vec![];
        input.by_ref().take(2).read_to_end(&mut head)?;
        if head == [0xEF, 0xBB] {
            input.by_ref().take(1).read_to_end(&mut head)?;
        }
        // Without a mark, UTF-16 shows in the zero byte that pads an ASCII character.
        let (encoding, mark_length) = Encoding::for_bom(&head).unwrap_or(match head[..] {
            [1..=0x7F, 0] => (UTF_16LE, 0),
            [0, 1..=0x7F] => (UTF_16BE, 0),
            _ => (UTF_8, 0),
        });
        if encoding == UTF_8 {
            return Ok(Self::Bytes(Cursor::new(head.split_off(mark_length)).chain(input)));
        }
        let input = Cursor::new(head).chain(input);
        Ok(Self::Utf16(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(input)))
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Bytes(input) => input.read(buffer),
            Self::Utf16(input) => input.read(buffer),
            Self::Unread(input) => {
                let Some(input) = input.take() else { return Ok(0) };
                *self = Self::start(input)?;
                self.read(buffer)
            }
        }
    }
}
