//! Turning UTF-16 into UTF-8. Any other input passes through untouched and uncopied.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

const CHUNK: usize = 32 << 10;

/// A reader whose output has no byte-order mark, and in which ASCII is one byte a character.
pub(super) struct Decoder<R> {
    input: R,
    state: State,
    /// Output that the caller has not taken yet.
    pending: Cursor<Vec<u8>>,
}

enum State {
    Unread,
    Bytes,
    Utf16(encoding_rs::Decoder),
    Ended,
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, state: State::Unread, pending: Cursor::default() }
    }

    /// Tells the encoding from the first bytes. It waits for more only in the middle of a mark,
    /// so that a co-process which sends `5\n` gets its answer.
    fn sniff(&mut self) -> io::Result<()> {
        let mut head = [0; 3];
        let mut len = 0;
        while matches!(head[..len], [] | [0xEF] | [0xEF, 0xBB] | [0xFE] | [0xFF]) {
            match self.input.read(&mut head[len..]) {
                Ok(0) => break,
                Ok(count) => len += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        let (encoding, mark) = Encoding::for_bom(&head[..len]).unwrap_or(match head[..len] {
            [1..=0x7F, 0, ..] => (UTF_16LE, 0),
            [0, 1..=0x7F, ..] => (UTF_16BE, 0),
            _ => (UTF_8, 0),
        });
        self.state = match (len, encoding == UTF_8) {
            (0, _) => State::Ended,
            (_, true) => State::Bytes,
            (_, false) => State::Utf16(encoding.new_decoder_without_bom_handling()),
        };
        self.queue(&head[mark..len], false);
        Ok(())
    }

    fn queue(&mut self, bytes: &[u8], last: bool) {
        self.pending = Cursor::new(match &mut self.state {
            State::Utf16(decoder) => {
                // Two bytes become at most three, and a few may be held over from the last call.
                let mut text = String::with_capacity(2 * bytes.len() + 16);
                let _ = decoder.decode_to_string(bytes, &mut text, last);
                text.into_bytes()
            }
            _ => bytes.to_vec(),
        });
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.pending.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            match self.state {
                State::Unread => self.sniff()?,
                State::Bytes => return self.input.read(buffer),
                State::Ended => return Ok(0),
                State::Utf16(_) => {
                    let mut chunk = vec![0; CHUNK];
                    let count = self.input.read(&mut chunk)?;
                    self.queue(&chunk[..count], count == 0);
                    if count == 0 {
                        self.state = State::Ended;
                    }
                }
            }
        }
    }
}
