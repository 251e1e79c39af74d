//! The game IDs of Simon Tatham's Mines: `9x9:7,8,u24001100200082a008000`.
//!
//! | part | meaning |
//! |---|---|
//! | `9x9` | the width and the height, or one number for a square |
//! | `n10` | letters with the settings that the board was dealt by, which may be absent |
//! | `7,8,` | the first click, which may be absent |
//! | `u` or `m` | the digits are plain, as they are with neither letter, or masked from the player |
//! | `2400…` | a bit for each cell in reading order, high bit first, padded to a whole digit |
//!
//! So `24` is the bits 0010 0100: the first row has mines in columns 2 and 5. The ID may stand
//! behind the `#` of a URL.

use std::io::{self, Write};

use sha1_smol::Sha1;

use crate::minesweeper::{board::Field, limits};
use crate::{Cell, ParseError, Size, util::grid::Grid, util::number, util::text::Line};

/// A hexadecimal digit holds four cells.
const CELLS_PER_DIGIT: usize = 4;

/// Fills in the row of this number, with true for a mine.
pub type Fill<'a> = &'a mut dyn FnMut(usize, &mut [bool]);

/// Whether a trimmed line is meant as a game ID, valid or not.
pub(super) fn is_id(line: &str) -> bool {
    let id = without_url(line);
    let rest = id.trim_start_matches(|character: char| character.is_ascii_alphanumeric());
    let is_seed = (rest.starts_with('#') || rest.starts_with("%23")) && id.contains('n');
    id.starts_with(char::is_numeric) && (is_seed || rest.starts_with(':'))
}

/// Reads the field of an ID, and its first click if it has one.
pub(super) fn read(line: Line<'_>) -> Result<(Field, Option<Cell>), ParseError> {
    let id = without_url(line.trimmed());
    let has_board = |(_, rest): &(&str, &str)| is_id(id) && !rest.starts_with(['r', 'R']);
    let expected = "a game ID with a board in it, such as `5x5:3,4,u1400080`, and no mere seed; \
        Mines shows one after the first click";
    let parts = id.split_once(':').filter(has_board);
    let (parameters, description) = parts.ok_or_else(|| line.expected(id, expected))?;
    let size = read_size(line, parameters)?;
    let (click, mines) = description.rsplit_once(',').unzip();
    let field = read_mines(line, mines.unwrap_or(description).trim_ascii_start(), size)?;
    let start = click.map(|click| Cell::parse(line, click)).transpose()?;
    let misplaced = click.zip(start).filter(|&(_, at)| !size.contains(at) || field.is_mine(at));
    let error = |(click, _)| Err(line.expected(click, "a first click on an empty cell"));
    misplaced.map_or(Ok((field, start)), error)
}

/// Writes an ID with plain digits.
pub fn write(mut out: impl Write, size: Size, start: Option<Cell>, fill: Fill) -> io::Result<()> {
    write!(out, "{size}:{}u", start.map_or(String::new(), |start| format!("{start},")))?;
    let (mut row, mut bits) = (vec![false; size.width], 0);
    for index in 0..size.area().next_multiple_of(CELLS_PER_DIGIT) {
        if index % size.width == 0 && index < size.area() {
            fill(index / size.width, &mut row);
        }
        bits = bits << 1 & 0xF | usize::from(index < size.area() && row[index % size.width]);
        if (index + 1) % CELLS_PER_DIGIT == 0 {
            out.write_all(&b"0123456789abcdef"[bits..=bits])?;
        }
    }
    writeln!(out)
}

fn without_url(line: &str) -> &str {
    let is_url = line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("http"));
    line.split_once('#').filter(|_| is_url).map_or(line, |(_, id)| id)
}

/// Reads `WxH` or `W`. Mines itself ignores what follows when the ID holds the board, and so does this.
fn read_size(line: Line<'_>, parameters: &str) -> Result<Size, ParseError> {
    let mut sides = parameters.split(|character: char| !character.is_ascii_digit());
    let mut side = || number::natural(line, sides.next().unwrap_or(parameters));
    let (width, rest) = (side()?, parameters.trim_start_matches(char::is_numeric));
    // A capital `X` after a square's side starts the setting `X3Y4`.
    let has_height = rest.starts_with('x') || rest.starts_with('X') && !rest.contains('Y');
    let height = if has_height { side()? } else { width };
    let area = width.saturating_mul(height);
    limits::BOARD.check(area).map_err(|error| line.past_limit(parameters, error))?;
    let size = (area > 0).then_some(Size { width: width as usize, height: height as usize });
    size.ok_or_else(|| line.expected(parameters, "a width and a height of 1 or more"))
}

/// Reads any `m` or `u`, and the digits.
fn read_mines(line: Line<'_>, text: &str, size: Size) -> Result<Field, ParseError> {
    let digits = text.strip_prefix(['m', 'M', 'u', 'U']).unwrap_or(text);
    let wanted = size.area().div_ceil(CELLS_PER_DIGIT);
    let stray = digits.matches(|digit: char| !digit.is_ascii_hexdigit()).next();
    if let Some(place) = stray.or((digits.len() != wanted).then_some(digits)) {
        return Err(line.expected(place, &format!("{wanted} hexadecimal digits for {size} cells")));
    }
    let mut bytes = vec![0; wanted.div_ceil(2)];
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
    second[second.len() - 1] &= 0xFF << padding;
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
            "9:7,8,24001100200082a008000",
            "9n10aX7Y8:7,8,u24001100200082a008000",
            "9X7Y8:7,8,u24001100200082a008000",
            "9X9N10:7, 8, MC0D6254BC6DA9D1F40490",
            "https://example.org/mines.html#9x9n10:7,8,mc0d6254bc6da9d1f40490",
        ] {
            assert_eq!(read(Line::alone(id)).unwrap(), plain, "{id}");
        }
    }

    #[test]
    fn a_bad_id_names_its_place_and_cause() {
        for (id, column, cause) in [
            ("5x5:3,4,u140008", 10, "7 hexadecimal digits"),
            ("5x5:3,4,u14000g0", 15, "hexadecimal digit"),
            ("5x5:5,4,u1400080", 5, "an empty cell"),
            ("5x5:3,0,u1400080", 5, "an empty cell"),
            ("0x5:u", 1, "1 or more"),
            ("9999x9999:u0", 1, "limit"),
            ("9x9n10#12345", 1, "no mere seed"),
            ("9x9:r10,u,0123", 1, "no mere seed"),
        ] {
            let error = read(Line::alone(id)).unwrap_err();
            assert!(error.column() == column && error.cause().contains(cause), "{error}");
        }
    }
}
