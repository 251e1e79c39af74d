//! How many cells a row has. That is not plain where it has blanks: `1 2 ?` is three spaced cells,
//! or five packed ones of which two are open zeros.

use super::blanks;
use super::lookahead::HeldLine;
use crate::minesweeper::formats::legend::Legend;
use crate::minesweeper::formats::size_line::SizeLine;
use crate::minesweeper::limits;
use crate::util::grid::Size;

/// The `size_line` that is `written` there, in the order of its sides that fits the first `row`, if
/// one does.
pub(super) fn size_that_fits(
    size_line: SizeLine,
    written: &HeldLine,
    row: &HeldLine,
    legend: Legend,
) -> Option<Size> {
    // Blanks at the ends of the row are zeros if the usual order then fits, unless the size line is
    // padded too.
    let widths = possible_widths(row, legend);
    let may_be_zeros = blanks::may_have_zero_at_edge(row) && written.text == written.trimmed();
    if may_be_zeros && widths[..2] == [row.visible, size_line.size.width] {
        return Some(size_line.size);
    }
    // Where blanks are cells, a row may have lost those at its end.
    let may_be_cut = legend.has(' ')
        && extent(row, legend) < size_line.size.width
        && size_line.size.area() <= limits::BOARD.max as usize;
    let exact = widths.into_iter().find_map(|width| size_line.with_width(width));
    exact.or(may_be_cut.then_some(size_line.size))
}

/// The two or more widths that `row` may have under a size line, the likeliest first. Its blanks
/// may be separators, or cells among packed, spaced or delimited ones.
pub(super) fn possible_widths(row: &HeldLine, legend: Legend) -> Vec<usize> {
    let columns = row.text.chars().count();
    let delimited = row.text.split(|character| legend.is_delimiter(character)).count();
    let is_spaced = row.text.chars().skip(1).step_by(2).all(|character| character == ' ');
    let mut widths = match () {
        () if delimited > 1 => vec![delimited],
        () if is_spaced => vec![columns.div_ceil(2), columns],
        () => vec![columns],
    };
    let has_blank_cells = legend.has(' ') || blanks::doubtful(row, legend).is_some();
    widths.insert(if has_blank_cells { widths.len() } else { 0 }, row.visible);
    widths
}

/// What is the same in all rows of a position: the cells, or the columns if blanks are cells too.
pub(super) fn extent(row: &HeldLine, legend: Legend) -> usize {
    if legend.has(' ') { row.text.chars().count() } else { row.visible }
}
