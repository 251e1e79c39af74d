//! A style is one way to read lines as the cells of boards. It is only data: `rows` applies it.

use std::iter;

use self::SizeForm::{Sides, Square, TwoLines, WithMines};
use self::Split::{Columns, Packed, Sheet, Spaced, SpacedColumns};
use super::input::{HeldLine, Input};
use super::legend::{FIELD_LEGENDS, KnownLegend, POSITION_LEGENDS};
use super::options::{Format, ReadOptions};
use crate::util::grid::Size;

/// Every split. Those in which a space is a cell come last, since the others can rule them out.
pub(super) const SPLITS: [Split; 7] =
    [Packed, Spaced, Sheet(','), Sheet(';'), Sheet('\t'), Columns, SpacedColumns];

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Style {
    pub(super) size_form: Option<SizeForm>,
    pub(crate) split: Split,
    /// The legend for the roles that the user's leaves out.
    pub(super) known: KnownLegend,
    pub(crate) margins: Margins,
    /// A blank line follows every row, so blank lines do not end a board.
    pub(crate) is_double_spaced: bool,
    /// The cells that a short row is filled up to, where the user has said that a space is a cell.
    pub(super) filled_width: Option<usize>,
}

/// How the size of a board is written above it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SizeForm {
    /// `N`
    Square,
    /// `ROWS`, and `COLS` on the next line
    TwoLines,
    /// `ROWS COLS`
    Sides,
    /// `ROWS COLS MINES` or `WxHxM`
    WithMines,
}

/// How a row is cut into cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Split {
    /// `*..`
    #[default]
    Packed,
    /// `x * *`, with any run of spaces between cells.
    Spaced,
    /// `x,,x`, with this delimiter. A cell may be empty or quoted.
    Sheet(char),
    /// `* *`, where every character is a cell, spaces too.
    Columns,
    /// `1   1 H`, where every second character is.
    SpacedColumns,
}

/// What stands around the cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Margins {
    /// The blanks or delimiters at each end of a row.
    pub(super) ends: [usize; 2],
    /// Whether a lone `#`, a fence of tildes, or a row of nothing but delimiters is no row.
    pub(super) has_fillers: bool,
    /// Whether there are rulers on top and at the left.
    pub(super) has_rulers: bool,
}

/// How far the spaces in some rows look as if they might be cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Spacing {
    Bare,
    Trailing,
    Indented,
    /// The indentation varies, or there is a wide gap, or a row of nothing but spaces.
    Uneven,
}

impl Style {
    /// The `lines` that are below the first size line.
    pub(super) fn rows(self, lines: &[HeldLine]) -> &[HeldLine] {
        let Some(form) = self.size_form else { return lines };
        let first = lines.iter().position(|line| has_content(&line.text)).unwrap_or(0);
        lines.get(first + 1 + usize::from(form == TwoLines)..).unwrap_or_default()
    }

    /// The styles with this size form and split that are worth trying on the lines that are held, from
    /// no margins to the most.
    pub(super) fn variants(mut self, input: &Input) -> Vec<Self> {
        let (split, rows) = (self.split, self.rows(&input.held));
        if !split.suits(rows, input) {
            return vec![];
        }
        let is_blank = |row: &HeldLine| split.is_blank(&row.text);
        let gap = |two: &[HeldLine]| two.iter().any(is_blank) || two[0].example < two[1].example;
        let may_have_gaps = input.can_wait && self.size_form.is_none() && !split.has_space_cells();
        self.is_double_spaced = may_have_gaps && rows.len() > 1 && rows.windows(2).all(gap);

        let indents = rows.iter().filter(|row| has_content(&row.text)).map(indent);
        let right = usize::from(matches!(split, Sheet(_)));
        let is_indented = split.has_space_cells() && !input.is_field;
        let left = if is_indented { indents.min().unwrap_or(0) } else { right };
        let has_fillers = rows.iter().any(|row| !has_content(&row.text) && !is_blank(row));
        let has_rulers = rows.iter().any(|row| row.text.starts_with(is_separator));
        let plain = |ends| Margins { ends, ..Margins::default() };
        let mut margins = [[0, 0], [0, right], [left, 0], [left, right]].map(plain).to_vec();
        margins.extend([[0, 0], [left, right]].map(|ends| Margins { has_fillers, ..plain(ends) }));
        margins.push(Margins { has_rulers, ..Margins::default() });
        margins.dedup();

        let legends = if input.is_field { FIELD_LEGENDS } else { POSITION_LEGENDS };
        let is_filled = split.has_space_cells() && input.options.legend.has(' ');
        let mut styles = vec![];
        for margins in margins {
            let width = |text| split.cells(text).skip(margins.has_rulers.into()).count();
            let widths = rows.iter().filter_map(|row| row.text.get(margins.ends[0]..)).map(width);
            // Rows are filled up only if they do not fit as they are, as they may under a size whose
            // sides came in the other order. A co-process cannot wait to see.
            let widest = is_filled.then(|| widths.max().unwrap_or(0));
            for &width in &[widest.filter(|_| !input.can_wait), widest][..=is_filled.into()] {
                self.filled_width = width;
                styles.extend(legends.iter().map(|&known| Self { margins, known, ..self }));
            }
        }
        styles
    }
}

impl Split {
    /// The format in which a field with such rows is answered.
    pub(crate) fn format(self) -> Format {
        match self {
            Packed => Format::Packed,
            Spaced | Sheet(_) => Format::Spaced,
            Columns | SpacedColumns => Format::Garden,
        }
    }

    pub(super) fn has_space_cells(self) -> bool {
        self.format() == Format::Garden
    }

    /// Whether the user allows this split, and it could make a difference to these `rows`.
    fn suits(self, rows: &[HeldLine], input: &Input) -> bool {
        let ReadOptions { format, legend } = &input.options;
        let has = |mark: char| rows.iter().any(|row| row.text.contains(mark));
        let format = format.filter(|&format| format != Format::Json);
        let packed = if legend.has(' ') { Columns } else { Packed };
        match self {
            _ if matches!(format, Some(Format::Packed | Format::Uva)) => self == packed,
            _ if format.is_some_and(|format| format != self.format()) => false,
            Sheet(delimiter) => has(delimiter) && (delimiter == '\t' || !legend.has(delimiter)),
            SpacedColumns => !input.is_field && has(' '),
            Packed | Spaced if legend.has(' ') => false,
            _ => self == Packed || has(' ') || format.is_some() || !legend.0.is_empty(),
        }
    }

    /// Whether `text` is a blank line, and no row.
    pub(super) fn is_blank(self, text: &str) -> bool {
        let has_cells = matches!(self, Sheet(delimiter) if text.contains(delimiter));
        text.is_empty() || text.trim_ascii().is_empty() && !has_cells && !self.has_space_cells()
    }

    /// The cells of a row, as slices of its `text`.
    pub(super) fn cells(self, text: &str) -> impl Iterator<Item = &str> {
        let mut rest = Some(if matches!(self, Packed | Spaced) { text.trim() } else { text });
        iter::from_fn(move || {
            let text = rest?;
            if let Sheet(delimiter) = self {
                let (cell, after) = text.split_once(delimiter).unzip();
                rest = after;
                return Some(cell.unwrap_or(text).trim_matches([' ', '\t', '"']));
            }
            let mut length = text.chars().next()?.len_utf8();
            if self == Spaced || self == SpacedColumns {
                length += text[length..].bytes().take_while(|&byte| byte != b' ').count();
            }
            let after = text.get(length + usize::from(self == SpacedColumns)..);
            rest = if self == Spaced { after.map(str::trim_ascii_start) } else { after };
            Some(&text[..length])
        })
    }
}

/// The ways to take a first line that looks like the `stated` form: as a size line, or as a row.
pub(super) fn size_forms(stated: Option<SizeForm>, given: Option<Format>) -> Vec<Option<SizeForm>> {
    match (given, stated) {
        (Some(Format::Uva), _) => vec![Some(Sides)],
        (Some(Format::Json), _) | (_, None) => vec![None],
        (_, Some(Square)) => vec![stated, Some(TwoLines), None],
        _ => vec![stated, None],
    }
}

/// The least even of the ways in which these `rows` are spaced.
pub(super) fn spacing(rows: &[HeldLine]) -> Spacing {
    let first = rows.iter().find(|row| !row.text.trim_ascii().is_empty());
    let (length, usual) = first.map_or((0, 0), |first| (first.text.chars().count(), indent(first)));
    let of = |row: &HeldLine| match row.text.trim_ascii() {
        "" if row.text.len() == length && length > 0 => Spacing::Uneven,
        "" => Spacing::Bare,
        cells if cells.contains("  ") || indent(row) != usual => Spacing::Uneven,
        _ if usual > 0 => Spacing::Indented,
        _ if row.text.ends_with(' ') => Spacing::Trailing,
        _ => Spacing::Bare,
    };
    rows.iter().map(of).max().unwrap_or(Spacing::Bare)
}

/// The form, the size and the mines that `text` gives, if it looks like a size line. A spreadsheet
/// may have put delimiters between its numbers, and after them.
pub(super) fn size_line(text: &str) -> Option<(SizeForm, Size, Option<u64>)> {
    let is_wxhxm = text.bytes().any(|byte| byte == b'x' || byte == b'X');
    let is_between = |c| if is_wxhxm { c == 'x' || c == 'X' } else { is_separator(c) };
    let parts = text.trim_matches(is_separator).split(is_between);
    let mut numbers = parts.filter(|part| is_wxhxm || !part.is_empty()).map(str::parse);
    let mut next = || numbers.next().transpose().ok();
    let (form, width, height, mines) = match ([next()?, next()?, next()?, next()?], is_wxhxm) {
        ([Some(side), None, ..], false) => (Square, side, side, None),
        ([Some(height), Some(width), None, _], false) => (Sides, width, height, None),
        ([Some(height), Some(width), mines, None], false) => (WithMines, width, height, mines),
        ([Some(x), Some(y), mines @ Some(_), None], true) => (WithMines, x, y, mines),
        _ => return None,
    };
    let is_size = width > 0 && height > 0 || (form, width, height) == (Sides, 0, 0);
    is_size.then(|| (form, Size { width, height }, mines.map(|mines| mines as u64)))
}

/// Whether `text` has more than blanks and delimiters, and is no lone `#` or fence of tildes. Such a
/// line is a *filler*, unless its characters are cells.
pub(super) fn has_content(text: &str) -> bool {
    text.contains(|c| !is_separator(c)) && !matches!(text.trim_matches(' '), "#" | "~~~")
}

fn is_separator(character: char) -> bool {
    matches!(character, ' ' | '\t' | ',' | ';' | '"')
}

fn indent(row: &HeldLine) -> usize {
    row.text.len() - row.text.trim_start_matches(' ').len()
}
