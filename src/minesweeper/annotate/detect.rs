//! Telling the layout from the first MiB.

use std::io::Read;

use super::layout::{DELIMITERS, Layout, Symbols};
use super::{SYNTAX, uva};
use crate::error::Result;
use crate::minesweeper::Format;
use crate::monitor::Silent;
use crate::util::limits;
use crate::util::text::{Lines, Text};

pub(super) const SAMPLE: usize = 1 << 20;

// The kinds of byte that decide the layout.
const X: u8 = 1;
const STAR: u8 = 2;
const DOT: u8 = 4;
const HASH: u8 = 8;
const COMMA: u8 = 16;
const TAB: u8 = 32;

/// The layout of what `lines` has yet to give, and a note if another reading would fit too.
pub(super) fn layout(
    lines: &mut Lines<impl Read>,
    format: Option<Format>,
) -> Result<(Layout, Option<String>)> {
    let mut length = SAMPLE;
    loop {
        let head = lines.peek(length)?;
        let is_whole = head.len() < length;
        let last_ending = || memchr::memrchr2(b'\n', b'\r', &head[..length]).map_or(0, |at| at + 1);
        let rows = if is_whole { head } else { &head[..last_ending()] };
        let evidence = Evidence::gather(rows);
        // Rows so long that the sample does not hold two of them make it longer.
        let longest = evidence.width.max(length.saturating_sub(rows.len()));
        if evidence.rows > 1 || is_whole || 3 * longest < length {
            return Ok(evidence.layout(format, is_whole));
        }
        limits::LINE.check(longest + 1)?;
        length *= 2;
    }
}

/// What the sample shows. A row here is a line that is not blank.
#[derive(Default)]
struct Evidence {
    kinds: u8,
    rows: u64,
    /// The bytes of the first row.
    width: usize,
    starts_with_header: bool,
    starts_spaced: bool,
    has_adjacent_rows: bool,
    /// Some row has a cell that a spreadsheet with only `x` marked would not.
    is_no_sheet: bool,
    /// Some row is not like `* * *`, or not as long as the first, even when trimmed.
    is_uneven: bool,
    is_no_spaced_stars: bool,
    /// Some line has a blank at an end that a garden would need.
    has_edge_blanks: bool,
}

impl Evidence {
    fn gather(sample: &[u8]) -> Self {
        let (mut found, mut text) = (Self::default(), Text::new(sample, &SYNTAX, &Silent));
        let (mut after_row, mut after_blanks) = (false, false);
        let all_kinds = kinds(sample);
        // A fault in the sample ends it here, and is reported when it is read in earnest.
        while !found.is_settled(all_kinds)
            && let Ok(Some(line)) = text.next_line()
        {
            let row = line.trimmed();
            if row.is_empty() {
                // Blanks at the very end count only if they are as long as a row.
                after_blanks |= !line.text.is_empty();
                found.has_edge_blanks |= line.text.len() == found.width && found.rows > 0;
                after_row = false;
                continue;
            }
            if found.rows == 0 {
                found.starts_with_header = uva::is_header(row);
                let cells = row.trim_end_matches(DELIMITERS);
                found.starts_spaced = cells.is_empty() || cells.contains([' ', ',', ';', '\t']);
                found.width = row.len();
            }
            found.kinds |= kinds(line.text.as_bytes());
            found.rows += 1;
            found.has_adjacent_rows |= after_row;
            found.has_edge_blanks |= after_blanks || row.len() < line.text.len();
            after_row = true;
            if found.kinds & (STAR | DOT | HASH) == 0 {
                found.is_no_sheet |=
                    line.text.split(DELIMITERS).any(|cell| cell.trim_matches([' ', '"']).len() > 1);
            } else if found.kinds & (X | DOT | HASH) == 0 {
                let is_star = |(at, byte): (usize, u8)| {
                    if at % 2 == 0 { byte == b'*' } else { byte.is_ascii_whitespace() }
                };
                found.is_no_spaced_stars |= !row.bytes().enumerate().all(is_star);
                found.is_uneven |= row.len() != found.width;
            }
        }
        found
    }

    /// Whether no further row can change the layout, in a sample with `all_kinds` of byte. What
    /// else is gathered matters only for spreadsheets and for fields of nothing but `*`.
    fn is_settled(&self, all_kinds: u8) -> bool {
        self.kinds == all_kinds
            && self.has_adjacent_rows
            && self.has(STAR | DOT | HASH)
            && self.has(X | DOT | HASH)
    }

    fn has(&self, kinds: u8) -> bool {
        self.kinds & kinds != 0
    }

    fn layout(&self, chosen: Option<Format>, is_whole: bool) -> (Layout, Option<String>) {
        let is_sheet = !self.has(STAR | DOT | HASH) && self.has(COMMA | TAB) && !self.is_no_sheet;
        let is_stars = !self.has(X | DOT | HASH | COMMA);
        // A garden has no tabs, so those at the ends of a row can only be layout.
        let is_garden =
            self.rows == 0 || self.is_no_spaced_stars || self.has_edge_blanks && !self.has(TAB);
        let format = chosen.unwrap_or(match () {
            () if self.starts_with_header => Format::Uva,
            () if is_stars && is_garden => Format::Garden,
            () if is_stars || is_sheet || self.starts_spaced => Format::Spaced,
            () => Format::Packed,
        });
        let is_sheet = is_sheet && format == Format::Spaced;
        let layout = Layout {
            format,
            symbols: self.symbols(format),
            is_sheet,
            is_double_spaced: self.rows > 1
                && !self.has_adjacent_rows
                && !(is_sheet && self.has(TAB)),
            is_all_stars: format == Format::Packed && self.kinds & !TAB == STAR && !is_whole,
        };
        let both_fit = is_stars && self.has(STAR) && !self.is_no_spaced_stars && !self.is_uneven;
        let doubt = match format {
            Format::Spaced if both_fit && chosen.is_none() => {
                Some("read as spaced, where `*` is empty; if `*` is a mine, use --format garden")
            }
            Format::Garden if both_fit && chosen.is_none() => {
                Some("read as a garden, where `*` is a mine; if `*` is empty, use --format spaced")
            }
            _ if self.kinds & (X | STAR | DOT) == X | STAR | DOT => {
                Some("`x` is the mine, so `*` and `.` are both read as empty")
            }
            _ => None,
        };
        (layout, doubt.map(str::to_owned))
    }

    fn symbols(&self, format: Format) -> Symbols {
        let empty = match (self.has(STAR), self.has(DOT)) {
            (true, false) => [b'*'; 2],
            (false, true) => [b'.'; 2],
            _ => [b'*', b'.'],
        };
        match format {
            Format::Garden => Symbols::new(b'*', b' '),
            _ if self.has(X) => Symbols { mine: Some(b'x'), empty },
            Format::Spaced if !self.has(DOT | HASH) => Symbols::new(b'x', b'*'),
            _ if self.has(STAR) => Symbols::new(b'*', b'.'),
            _ if self.has(HASH) => Symbols::new(b'#', b'.'),
            _ => Symbols { mine: None, empty: [b'.'; 2] },
        }
    }
}

fn kinds(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |kinds, &byte| kinds | kind(byte))
}

/// Written without branches, so that a row is classified in vectors.
#[inline]
fn kind(byte: u8) -> u8 {
    let is = |symbol: u8, kind: u8| u8::from(byte == symbol) * kind;
    is(b'x', X)
        | is(b'X', X)
        | is(b'*', STAR)
        | is(b'.', DOT)
        | is(b'#', HASH)
        | is(b',', COMMA)
        | is(b';', COMMA)
        | is(b'\t', TAB)
}
