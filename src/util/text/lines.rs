//! Cutting bytes into lines, whatever their endings and encoding.

use std::io::{self, Read};

use encoding_rs::WINDOWS_1252;

use super::decode::Decoder;
use crate::error::Result;
use crate::util::limits;

/// The buffer starts small for small inputs, and grows to this while reads keep filling it.
const FIRST_BUFFER: usize = 4 << 10;
const FULL_BUFFER: usize = 128 << 10;

/// A buffered reader of lines. A fast path may also work on the buffered bytes themselves, through
/// [`peek`](Self::peek) and [`skip`](Self::skip), and leave any line it does not know to the rest.
pub struct Lines<R> {
    input: Decoder<R>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is read but not handed out.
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
        push_normalised(line, &self.buffer[self.start..self.start + length]);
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
        let room = self.end..self.buffer.len().min(self.end + FULL_BUFFER);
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
        if was_full && self.buffer.len() < self.end + FULL_BUFFER {
            let growth = self.buffer.len().clamp(FIRST_BUFFER, FULL_BUFFER);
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

/// Appends `bytes`, as UTF-8 if they are that and else as Windows-1252, undoing what word
/// processors and web pages do to blanks, signs and digits.
fn push_normalised(line: &mut String, bytes: &[u8]) {
    const END_OF_FILE: u8 = 0x1A;
    let bytes = bytes.strip_suffix(&[END_OF_FILE]).unwrap_or(bytes);
    let text = match std::str::from_utf8(bytes) {
        Ok(text) if text.is_ascii() => return line.push_str(text),
        Ok(text) => text.into(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    };
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let mut is_between_digits = || {
            line.ends_with(|last: char| last.is_ascii_digit())
                && characters.peek().is_some_and(char::is_ascii_digit)
        };
        match character {
            '\u{200B}' | '\u{2060}' | '\u{FEFF}' => {}
            // Between digits a thin space groups thousands: a blank would make two numbers of one.
            '\u{2009}' | '\u{202F}' if is_between_digits() => line.push(character),
            '−' => line.push('-'),
            '！'..='～' => {
                line.extend(char::from_u32(character as u32 - '！' as u32 + '!' as u32))
            }
            _ if !character.is_ascii() && character.is_whitespace() => line.push(' '),
            _ => line.push(character),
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
        assert_eq!(all(&utf16("15\n25\n", u16::to_le_bytes)[..]), ["15", "25"]);
        assert_eq!(all(&utf16("15\n25\n", u16::to_be_bytes)[..]), ["15", "25"]);
    }

    #[test]
    fn a_line_may_be_longer_than_the_buffer() {
        let long = "7".repeat(3 * FULL_BUFFER);
        assert_eq!(all(format!("1\n{long}\n2").as_bytes()), ["1", &long, "2"]);
    }
}
