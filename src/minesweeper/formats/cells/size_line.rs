//! The line above a board that gives its size.

use super::is_separator;
use crate::util::grid::Size;

/// How the size of a board is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SizeForm {
    /// `N`, for a square.
    Square,
    /// `ROWS`, and `COLS` on the next line. Each of the two looks like a `Square` by itself.
    TwoLines,
    /// `ROWS COLS`
    Sides,
    /// `ROWS COLS MINES`
    SidesAndMines,
    /// `WxHxM`, the header of the `.mine` format.
    MineFormat,
}

/// What a line says if it is taken as a size line.
#[derive(Debug, Clone, Copy)]
pub struct SizeLine {
    form: SizeForm,
    size: Size,
    mines: Option<u64>,
}

impl SizeLine {
    /// Reads `line`, if it looks like a size line. A spreadsheet may have put delimiters between the
    /// numbers and after them. Only UVa's last line, `0 0`, may have a side of 0.
    pub fn parse(line: &str) -> Option<Self> {
        let line = line.trim_matches(is_separator);
        let is_digit = |character: char| character.is_ascii_digit();
        if !line.starts_with(is_digit) || !line.ends_with(is_digit) {
            return None;
        }
        let mut buffer = [0; 3];
        if line.contains(['x', 'X']) {
            let &[width, height, mines] = numbers(line.split(['x', 'X']), &mut buffer)? else {
                return None;
            };
            return Self::new(SizeForm::MineFormat, Size::new(width, height), Some(mines));
        }
        match *numbers(line.split(is_separator).filter(|part| !part.is_empty()), &mut buffer)? {
            [side] => Self::new(SizeForm::Square, Size::new(side, side), None),
            [0, 0] => Some(Self { form: SizeForm::Sides, size: Size::new(0, 0), mines: None }),
            [height, width] => Self::new(SizeForm::Sides, Size::new(width, height), None),
            [height, width, mines] => {
                Self::new(SizeForm::SidesAndMines, Size::new(width, height), Some(mines))
            }
            _ => None,
        }
    }

    fn new(form: SizeForm, size: Size, mines: Option<usize>) -> Option<Self> {
        let mines = mines.map(|mines| mines as u64);
        (size.area() > 0).then_some(Self { form, size, mines })
    }

    pub fn form(self) -> SizeForm {
        self.form
    }

    pub fn size(self) -> Size {
        self.size
    }

    pub fn mines(self) -> Option<u64> {
        self.mines
    }

    /// Whether this is `0 0`, which ends an input in UVa's format.
    pub fn is_end_mark(self) -> bool {
        self.size.area() == 0
    }
}

impl SizeForm {
    /// Whether a line of the form `written` may stand where this form is expected.
    pub fn allows(self, written: Self) -> bool {
        match self {
            Self::TwoLines => written == Self::Square,
            Self::SidesAndMines | Self::MineFormat => {
                matches!(written, Self::SidesAndMines | Self::MineFormat)
            }
            Self::Square | Self::Sides => written == self,
        }
    }
}

/// The `parts` as numbers, if they all fit in the `buffer`. A part with a leading zero, such as
/// `012`, is refused, since it is a row of clues.
fn numbers<'a, 'b>(
    parts: impl Iterator<Item = &'a str>,
    buffer: &'b mut [usize],
) -> Option<&'b [usize]> {
    let mut count = 0;
    for part in parts {
        if !matches!(part.as_bytes(), [b'0'] | [b'1'..=b'9', ..]) {
            return None;
        }
        *buffer.get_mut(count)? = part.parse().ok()?;
        count += 1;
    }
    Some(&buffer[..count])
}
