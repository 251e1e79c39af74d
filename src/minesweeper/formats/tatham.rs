//! The game IDs of Simon Tatham's Mines: `9x9:7,8,u24001100200082a008000`.
//!
//! | part | meaning |
//! |---|---|
//! | `9x9` | the width and the height; `n10`, the number of mines, may follow |
//! | `7,8,` | the first click, which may be absent |
//! | `u` or `m` | the digits are plain, or masked so that a player cannot read the mines off |
//! | `2400…` | a bit for each cell in reading order, high bit first, padded to a whole digit |
//!
//! So `24` is the bits 0010 0100: the first row has mines in columns 2 and 5. The ID may stand
//! behind the `#` of a URL.

use std::io::{self, Write};

use sha1_smol::Sha1;

use crate::error::ParseError;
use crate::minesweeper::board::Field;
use crate::minesweeper::limits;
use crate::util::grid::{Cell, Grid, Size};
use crate::util::number;
use crate::util::text::Line;

const EXPECTED: &str = "a game ID such as `5x5:3,4,u1400080`";
const NO_BOARD: &str = "this ID holds no board, only a random seed for one; \
    make the first click in Mines, and copy the Game ID that it shows then";

/// A hexadecimal digit holds four cells.
const CELLS_PER_DIGIT: usize = 4;

/// Whether a trimmed line is meant as a game ID, valid or not.
pub(super) fn is_id(line: &str) -> bool {
    let id = without_url(line);
    let is_digit = |character: char| character.is_ascii_digit();
    let after_width = id.strip_prefix(is_digit).map(|rest| rest.trim_start_matches(is_digit));
    let Some(rest) = after_width.and_then(|rest| rest.strip_prefix(['x', 'X'])) else {
        return false;
    };
    let is_parameter = |character: char| is_digit(character) || "naNA".contains(character);
    let rest = rest.strip_prefix(is_digit).map(|rest| rest.trim_start_matches(is_parameter));
    rest.is_some_and(|rest| rest.starts_with([':', '#']) || rest.starts_with("%23"))
}

/// Reads the field of an ID, and its first click if it has one.
pub(super) fn read(line: Line<'_>) -> Result<(Field, Option<Cell>), ParseError> {
    let id = without_url(line.trimmed());
    if !is_id(id) {
        return Err(line.expected(line.trimmed(), EXPECTED));
    }
    let described = id.split_once(':').filter(|(_, rest)| !rest.starts_with(['r', 'R']));
    let Some((parameters, description)) = described.filter(|(start, _)| !start.contains('#'))
    else {
        return Err(line.error(id, NO_BOARD));
    };
    let size = read_size(line, parameters)?;
    let (click, mines) = match description.rsplit_once(',') {
        Some((click, mines)) => (Some(click), mines.trim_ascii_start()),
        None => (None, description),
    };
    let field = read_mines(line, mines, size)?;
    let start = click.map(|click| read_click(line, click, &field)).transpose()?;
    Ok((field, start))
}

/// Writes an ID with plain digits, for a field whose cells come a few at a time.
pub(super) struct IdWriter {
    /// The cells since the last whole digit, as bits, and how many they are.
    bits: u32,
    pending: usize,
}

impl IdWriter {
    pub(super) fn begin(out: &mut impl Write, size: Size, start: Option<Cell>) -> io::Result<Self> {
        match start {
            Some(start) => write!(out, "{size}:{start},u")?,
            None => write!(out, "{size}:u")?,
        }
        Ok(Self { bits: 0, pending: 0 })
    }

    pub(super) fn cells(&mut self, out: &mut impl Write, mines: &[bool]) -> io::Result<()> {
        for &is_mine in mines {
            self.bits = self.bits << 1 | u32::from(is_mine);
            self.pending += 1;
            if self.pending == CELLS_PER_DIGIT {
                out.write_all(&[b"0123456789abcdef"[self.bits as usize]])?;
                (self.bits, self.pending) = (0, 0);
            }
        }
        Ok(())
    }

    pub(super) fn end(mut self, out: &mut impl Write) -> io::Result<()> {
        // Three more empty cells complete a digit that was begun, and never make a new one.
        self.cells(out, &[false; CELLS_PER_DIGIT - 1])?;
        out.write_all(b"\n")
    }
}

fn without_url(line: &str) -> &str {
    let is_url = line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("http"));
    line.split_once('#').filter(|_| is_url).map_or(line, |(_, id)| id)
}

/// Reads `WxH`. Mines itself ignores what follows when the ID holds the board, and so does this.
fn read_size(line: Line<'_>, parameters: &str) -> Result<Size, ParseError> {
    let mut sides = parameters.split(|character: char| !character.is_ascii_digit());
    let mut side = || line.parse(sides.next().unwrap_or(parameters), number::natural);
    let (width, height) = (side()?, side()?);
    if width == 0 || height == 0 {
        return Err(line.expected(parameters, "a width and a height of 1 or more"));
    }
    let area = width.saturating_mul(height);
    limits::BOARD.check(area).map_err(|error| line.past_limit(parameters, error))?;
    Ok(Size { width: width as usize, height: height as usize })
}

fn read_click(line: Line<'_>, click: &str, field: &Field) -> Result<Cell, ParseError> {
    let cell = line.parse(click, Cell::parse)?;
    if !field.size().contains(cell) {
        let cause = format!("the first click {cell} is outside a field of {}", field.size());
        return Err(line.error(click, cause));
    }
    if field.is_mine(cell) {
        return Err(line.error(click, format!("the first click {cell} is on a mine")));
    }
    Ok(cell)
}

/// Reads `m` or `u` and the digits.
fn read_mines(line: Line<'_>, text: &str, size: Size) -> Result<Field, ParseError> {
    let Some(digits) = text.strip_prefix(['m', 'M', 'u', 'U']) else {
        return Err(line.expected(text, "`m` or `u`, and then the mines in hexadecimal"));
    };
    if let Some(stray) = digits.matches(|digit: char| !digit.is_ascii_hexdigit()).next() {
        return Err(line.expected(stray, "a hexadecimal digit"));
    }
    let (found, wanted) = (digits.len(), size.area().div_ceil(CELLS_PER_DIGIT));
    if found != wanted {
        let cause = format!(
            "found an ID of the wrong length: a field of {size} has {wanted} hexadecimal digits, not {found}"
        );
        return Err(line.error(digits, cause));
    }
    let mut bytes = vec![0; found.div_ceil(2)];
    for (index, value) in digits.chars().filter_map(|digit| digit.to_digit(16)).enumerate() {
        bytes[index / 2] |= (value as u8) << if index % 2 == 0 { 4 } else { 0 };
    }
    if text.starts_with(['m', 'M']) {
        unmask(&mut bytes, size.area());
    }
    let mines = (0..size.area()).map(|index| bytes[index / 8] & 0x80 >> (index % 8) != 0);
    Ok(Field::new(Grid::from_vec(size, mines.collect())))
}

/// Undoes the masking of this many `bits`, which is a Feistel cipher of two rounds: each half of
/// the bytes is masked by a hash of the other.
fn unmask(bytes: &mut [u8], bits: usize) {
    let padding = 8 * bytes.len() - bits;
    let (first, second) = bytes.split_at_mut(bytes.len() / 2);
    apply_mask(first, second);
    if let Some(last) = second.last_mut() {
        *last &= 0xFF << padding;
    }
    apply_mask(second, first);
}

/// XORs `target` with SHA-1(`key` + "0"), SHA-1(`key` + "1") and so on.
fn apply_mask(key: &[u8], target: &mut [u8]) {
    let hashed_key = Sha1::from(key);
    let mask = (0u64..).flat_map(|counter| {
        let mut hash = hashed_key.clone();
        hash.update(counter.to_string().as_bytes());
        hash.digest().bytes()
    });
    target.iter_mut().zip(mask).for_each(|(byte, mask)| *byte ^= mask);
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: &str = "9x9:7,8,u24001100200082a008000";

    #[test]
    fn every_spelling_of_an_id_gives_the_same_field() {
        let plain = read(Line::alone(PLAIN)).unwrap();
        assert_eq!((plain.0.mines(), plain.1), (10, Some(Cell { x: 7, y: 8 })));
        assert!(plain.0.is_mine(Cell { x: 2, y: 0 }) && plain.0.is_mine(Cell { x: 5, y: 0 }));
        for id in [
            "9x9:7,8,mc0d6254bc6da9d1f40490",
            "9X9N10:7, 8, MC0D6254BC6DA9D1F40490",
            "https://example.org/mines.html#9x9n10:7,8,mc0d6254bc6da9d1f40490",
        ] {
            assert_eq!(read(Line::alone(id)).unwrap(), plain, "{id}");
        }
    }

    #[test]
    fn a_bad_id_names_its_place_and_cause() {
        for (id, column, cause) in [
            ("5x5:3,4,u140008", 10, "7 hexadecimal digits, not 6"),
            ("5x5:3,4,u14000g0", 15, "hexadecimal digit"),
            ("5x5:3,4,1400080", 9, "`m` or `u`"),
            ("5x5:5,4,u1400080", 5, "outside"),
            ("5x5:3,0,u1400080", 5, "on a mine"),
            ("0x5:u", 1, "1 or more"),
            ("9999x9999:u0", 1, "limit"),
            ("9x9n10#12345", 1, "no board"),
            ("9x9:r10,u,0123", 1, "no board"),
        ] {
            let error = read(Line::alone(id)).unwrap_err();
            assert!(error.column() == column && error.cause().contains(cause), "{error}");
        }
    }
}
