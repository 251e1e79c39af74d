//! Cutting bytes into lines, whatever their endings and encoding.

use std::io::{self, Read};

use super::decode::Decoder;
use super::normalise;
use crate::error::Result;
use crate::util::limits;

/// The bytes in the buffer at first. It is small, so that a small input costs little.
const FIRST_BUFFER_BYTES: usize = 4 << 10;

/// The bytes that the buffer grows to while reads keep filling it. That much still fits the
/// processor's second-level cache.
const FULL_BUFFER_BYTES: usize = 128 << 10;

/// A buffered reader of lines. A fast path may also work on the buffered bytes themselves, through
/// [`peek`](Self::peek) and [`skip`](Self::skip), and leave any line that it cannot handle to the
/// ordinary reader.
pub struct Lines<R> {
    input: Decoder<R>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` has been read from the input, and not yet consumed.
    start: usize,
    end: usize,
    ended: bool,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_cr: bool,
    number: u64,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        let input = Decoder::new(input);
        Self { input, buffer: vec![], start: 0, end: 0, ended: false, after_cr: false, number: 0 }
    }

    /// The number of the last line that was read or skipped.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The bytes from the start of the next line: at least `wanted`, unless the input ends first.
    /// With a `wanted` of 0 it never waits.
    #[inline]
    pub fn peek(&mut self, wanted: usize) -> io::Result<&[u8]> {
        while self.end - self.start < wanted && self.fill()? {}
        Ok(&self.buffer[self.start..self.end])
    }

    /// The bytes from the start of the next line that have been read already.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The line that starts `offset` bytes ahead, if it ends within `most_bytes` from here. The
    /// offset moves past it, but nothing is consumed.
    pub(super) fn peek_line(
        &mut self,
        offset: &mut usize,
        most_bytes: usize,
    ) -> io::Result<Option<String>> {
        let mut searched = *offset;
        let end = loop {
            let ahead = self.buffered();
            match ahead.get(searched..).and_then(|rest| memchr::memchr2(b'\n', b'\r', rest)) {
                Some(found) => break searched + found,
                None => searched = searched.max(ahead.len()),
            }
            if searched > most_bytes || !self.fill()? {
                break self.buffered().len();
            }
        };
        let Some(bytes) = self.buffered().get(*offset..end).filter(|_| end <= most_bytes) else {
            return Ok(None);
        };
        let mut line = String::new();
        let is_read = normalise::push_line(&mut line, bytes).is_ok();
        *offset = end + if self.buffered()[end..].starts_with(b"\r\n") { 2 } else { 1 };
        Ok(is_read.then_some(line))
    }

    /// Passes over `bytes` of what was peeked, which are `lines` whole lines with their endings.
    #[inline]
    pub fn skip(&mut self, bytes: usize, lines: u64) {
        if bytes > 0 {
            self.start += bytes;
            self.number += lines;
            self.after_cr = self.buffer[self.start - 1] == b'\r';
            self.finish_crlf();
        }
    }

    /// Replaces `line` by the next line, without its ending. False at the end of the input.
    pub(super) fn read(&mut self, line: &mut String) -> Result<bool> {
        let mut searched = 0;
        let (length, ending) = loop {
            let unread = &self.buffer[self.start..self.end];
            if let Some(found) = memchr::memchr2(b'\n', b'\r', &unread[searched..]) {
                break (searched + found, 1);
            }
            searched = unread.len();
            limits::LINE.check(searched)?;
            if !self.fill()? {
                break (searched, 0);
            }
        };
        limits::LINE.check(length)?;
        line.clear();
        normalise::push_line(line, &self.buffer[self.start..self.start + length])?;
        self.skip(length + ending, 1);
        Ok(length + ending > 0)
    }

    /// Reads once more. False at the end of the input.
    fn fill(&mut self) -> io::Result<bool> {
        if self.ended {
            return Ok(false);
        }
        self.make_room();
        // A buffer that one long line or peek has enlarged is not filled further than is useful:
        // what is read should still be in the processor's cache when it is worked on.
        let room = self.end..self.buffer.len().min(self.end + FULL_BUFFER_BYTES);
        let count = loop {
            match self.input.read(&mut self.buffer[room.clone()]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.end += count;
        self.ended = count == 0;
        self.finish_crlf();
        Ok(!self.ended)
    }

    fn make_room(&mut self) {
        let was_full = self.end == self.buffer.len();
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if was_full && self.buffer.len() < self.end + FULL_BUFFER_BYTES {
            let growth = self.buffer.len().clamp(FIRST_BUFFER_BYTES, FULL_BUFFER_BYTES);
            self.buffer.resize(self.buffer.len() + growth, 0);
        }
    }

    fn finish_crlf(&mut self) {
        if self.after_cr && self.start < self.end {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.after_cr = false;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A pipe that delivers one byte at a time.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn all(input: impl Read) -> Vec<String> {
        let (mut lines, mut line, mut all) = (Lines::new(input), String::new(), vec![]);
        while lines.read(&mut line).unwrap() {
            all.push(line.clone());
        }
        assert_eq!(lines.number(), all.len() as u64);
        all
    }

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_ending_and_encoding_gives_the_same_lines() {
        let saved = [
            "a é\n\nb\n".into(),
            "a é\r\n\r\nb".into(),
            "a é\r\rb\r".into(),
            "\u{FEFF}a\u{A0}é\r\n\n\u{200B}ｂ\x1A".into(),
            b"a\xA0\xE9\n\nb\n".to_vec(),
            utf16("\u{FEFF}a é\r\n\r\nb\r\n", u16::to_le_bytes),
            utf16("\u{FEFF}a é\n\nb", u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(all(&bytes[..]), ["a é", "", "b"], "{bytes:?}");
            assert_eq!(all(Trickle(&bytes)), ["a é", "", "b"], "{bytes:?}");
        }
    }

    #[test]
    fn utf16_is_known_without_its_mark() {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes = utf16("15\n25\n", order);
            assert_eq!(all(&bytes[..]), ["15", "25"]);
            assert_eq!(all(Trickle(&bytes)), ["15", "25"]);
        }
    }

    #[test]
    fn a_line_may_be_longer_than_the_buffer() {
        let long = "7".repeat(3 * FULL_BUFFER_BYTES);
        assert_eq!(all(format!("1\n{long}\n2").as_bytes()), ["1", &long, "2"]);
    }
}
