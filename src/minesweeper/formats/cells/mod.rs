//! The second stage: from a block of lines and a layout to a table of symbols.
//!
//! A [`Layout`] is one exact way in which rows may be written. [`cut`] applies it, and either gives
//! a [`Table`] or says in a [`Misfit`] how far it got. No symbol has a meaning yet.
//!
//! ```text
//! 2 3                    size line
//!   A B C                ruler            symbols:  - 1
//! 1 - - -        →                        cells:    0 0 0
//! 2 1 1 -                rows                       1 1 0
//! ```
//!
//! | File | Job |
//! |---|---|
//! | `layout` | What a layout is, and which ones are worth trying on a block |
//! | `cutter` | Applies a layout, one line at a time |
//! | `separator` | The ways to cut a row into cells. A new one goes here. |
//! | `size_line`, `ruler`, `frame` | What stands around the cells |
//! | `table` | The result |
//! | `json` | Arrays, which need no layout |

mod cutter;
pub mod frame;
pub mod json;
mod layout;
pub mod ruler;
mod separator;
mod size_line;
mod table;

pub use cutter::{Cutter, PassedOver, Step};
pub use layout::{Gaps, Layout, Spacing, candidates};
pub use separator::{DELIMITERS, Separator};
pub use size_line::{SizeForm, SizeLine};
pub use table::{Extent, Symbols, Table};

use super::blocks::{self, Block, InputLine};
use crate::error::ParseError;
use crate::util::text::has_any_byte;

/// A table starts with room for an expert board, so that most never have to grow.
const FIRST_CELLS: usize = 30 * FIRST_ROWS;
const FIRST_ROWS: usize = 16;

/// What a layout makes of a block.
pub struct Cut {
    table: Table,
    /// For each row of the table, the index of its line in the block.
    row_lines: Vec<usize>,
    /// The cutter as it stands below the last line.
    cutter: Cutter,
}

/// Why a layout does not fit a block.
pub struct Misfit {
    pub error: ParseError,
    /// The number of the line at which the layout was given up.
    pub reached: u64,
}

/// Cuts `block` into cells as `layout` says.
pub fn cut(block: &Block, layout: Layout) -> Result<Cut, Misfit> {
    let mut cutter = Cutter::new(layout);
    let mut cells = Vec::with_capacity(FIRST_CELLS);
    let mut boards: Vec<Extent> = vec![];
    let mut row_lines = Vec::with_capacity(FIRST_ROWS);
    let lines = block.lines();
    for (index, line) in lines.iter().enumerate() {
        let first_cell = cells.len();
        let step = cutter.cut_line(line, &mut cells).map_err(|error| Misfit {
            error: cutter.reconsider(error, line, lines.get(index + 1)),
            reached: line.number(),
        })?;
        match step {
            Step::Other => continue,
            Step::FirstRow => boards.push(cutter.extent(first_cell, row_lines.len())),
            Step::NextRow => {}
        }
        row_lines.push(index);
        boards.last_mut().expect("a first row has come").size.height += 1;
    }
    if let Some(missing) = cutter.missing().filter(|_| !block.is_unfinished()) {
        let error = cutter.mention_comment(block.ended(&missing));
        return Err(Misfit { error, reached: block.last_line() + 1 });
    }
    let table = Table::new(cutter.symbols().clone(), cells, boards);
    Ok(Cut { table, row_lines, cutter })
}

impl Cut {
    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn into_parts(self) -> (Table, Cutter) {
        (self.table, self.cutter)
    }

    pub fn layout(&self) -> Layout {
        self.cutter.layout()
    }

    pub fn cutter(&self) -> &Cutter {
        &self.cutter
    }

    /// The lines of `block` that are rows.
    pub fn rows<'a>(&'a self, block: &'a Block) -> impl Iterator<Item = &'a InputLine> {
        self.row_lines.iter().map(|&index| &block.lines()[index])
    }
}

/// Whether `character` is one that separates cells or quotes them.
#[inline]
pub fn is_separator(character: char) -> bool {
    character == ' ' || character == '"' || DELIMITERS.contains(&character)
}

/// Whether `text` has a space or a tab.
#[inline]
fn has_blank(text: &str) -> bool {
    has_any_byte(text, b" \t")
}

/// Whether `line` is a *filler*: one that may be a row, but that people also put around a board.
/// That is a lone `#`, a fence of tildes, a rule such as `---`, or a spreadsheet's empty row.
pub fn is_filler(line: &str) -> bool {
    line.chars().all(is_separator) || is_decoration(line)
}

/// Whether `line` is a filler that is not a spreadsheet's empty row.
fn is_decoration(line: &str) -> bool {
    line.trim_ascii() == "#" || blocks::is_tildes(line) || frame::may_be_rule(line)
}

/// The number of cells in `line`, by the separator that it seems to have.
pub fn rough_width(line: &str) -> usize {
    match Separator::apparent(line) {
        Separator::Packed => line.trim_ascii().chars().count(),
        separator => separator.cells(line).count(),
    }
}

/// Whether two lines seem to have the same separator and the same number of cells.
pub fn look_alike(one: &str, other: &str) -> bool {
    Separator::apparent(one) == Separator::apparent(other) && rough_width(one) == rough_width(other)
}

/// Whether `line` has `width` cells if its blanks count.
pub fn may_have_blank_cells(line: &str, width: usize) -> bool {
    let has_width = |separator: Separator| separator.cells(line).count() == width;
    has_width(Separator::Columns) || has_width(Separator::SpacedColumns)
}

/// Whether the first `line` of a board may be a ruler or part of a frame.
pub fn may_be_ruler_or_frame(line: &str) -> bool {
    ruler::TopRuler::parse(line).is_some() || line.contains(frame::is_bar) || frame::is_rule(line)
}
