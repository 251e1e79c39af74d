//! Undoing what word processors and web pages do to blanks, signs and digits.

use encoding_rs::WINDOWS_1252;

use crate::limit::LimitError;
use crate::util::limits;

const NO_BREAK_SPACES: [char; 2] = ['\u{A0}', '\u{2007}'];
const THIN_SPACES: [char; 3] = ['\u{2009}', '\u{200A}', '\u{202F}'];

/// The spaces that typesetters put between thousands. A web page also puts them where a plain space
/// was typed, so `12 345` with one of these may be one number or two.
pub const GROUPING_SPACES: [char; 5] =
    [NO_BREAK_SPACES[0], NO_BREAK_SPACES[1], THIN_SPACES[0], THIN_SPACES[1], THIN_SPACES[2]];

/// Zero-width space, word joiner and byte-order mark.
const INVISIBLE: [char; 3] = ['\u{200B}', '\u{2060}', '\u{FEFF}'];

/// Ctrl-Z, with which DOS programs end a file.
const END_OF_FILE_MARK: u8 = 0x1A;

/// The distance from the full-width forms of East Asian text, `！` to `～`, down to ASCII.
const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;

/// Appends one line of `bytes` to `line`, as UTF-8 if they are that and else as Windows-1252.
pub(super) fn push_line(line: &mut String, bytes: &[u8]) -> Result<(), LimitError> {
    let bytes = bytes.strip_suffix(&[END_OF_FILE_MARK]).unwrap_or(bytes);
    match std::str::from_utf8(bytes) {
        Ok(text) if text.is_ascii() => line.push_str(text),
        Ok(text) => push_normalised(line, text),
        Err(_) => {
            // Decoding makes up to three bytes of each that is past ASCII, so the limit comes
            // first.
            let past_ascii = bytes.iter().filter(|byte| !byte.is_ascii()).count();
            limits::LINE.check(bytes.len() + 2 * past_ascii).map_err(|_| {
                limits::LINE
                    .exceeded_with("one is not UTF-8 and is too long to decode; is it text?")
            })?;
            push_normalised(line, &WINDOWS_1252.decode_without_bom_handling(bytes).0);
        }
    }
    Ok(())
}

fn push_normalised(line: &mut String, text: &str) {
    line.reserve(text.len());
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            _ if character.is_ascii() => line.push(character),
            '−' => line.push('-'),
            '！'..='～' => line.extend(char::from_u32(character as u32 - FULL_WIDTH_OFFSET)),
            _ if INVISIBLE.contains(&character) => {}
            _ if character.is_whitespace()
                && !may_group_digits(line, character, characters.as_str()) =>
            {
                line.push(' ')
            }
            _ => line.push(character),
        }
    }
}

/// Whether `space` may stand inside a number. It is then kept, for the reader of numbers to refuse:
/// a plain space in its place would silently make two numbers of one.
fn may_group_digits(before: &str, space: char, after: &str) -> bool {
    let digits_after = after.bytes().take(4).take_while(u8::is_ascii_digit).count();
    before.ends_with(|last: char| last.is_ascii_digit())
        && (THIN_SPACES.contains(&space) && digits_after > 0
            || NO_BREAK_SPACES.contains(&space) && digits_after == 3)
}
