//! Making sure that no cell is lost in a line that is passed over.
//!
//! A row with a slip in it may look like a title, a comment or a rule. So once the board is known,
//! each such line is held against it. With rows of three cells, and `#` for a mine:
//!
//! ```text
//! # . . why?      a damaged row: it starts with a whole row
//! #o . #          a damaged row: its ends have all but one of a row's cells
//! # by hand       a comment
//! ```

use crate::error::ParseError;
use crate::minesweeper::formats::blocks::{InputLine, LineKind};
use crate::minesweeper::formats::cells::{Cutter, Layout, PassedOver, Separator, frame};
use crate::minesweeper::formats::roles::Vocabulary;

/// What the rows of a board look like, apart from their width.
pub struct DamageCheck<'a> {
    layout: Layout,
    symbols: &'a [String],
    vocabulary: Vocabulary<'a>,
}

impl<'a> DamageCheck<'a> {
    pub fn new(layout: Layout, symbols: &'a [String], vocabulary: Vocabulary<'a>) -> Self {
        Self { layout, symbols, vocabulary }
    }

    /// Checks everything that the `cutter` has passed over.
    pub fn check_all(&self, cutter: &Cutter) -> Result<(), ParseError> {
        if let Some(row) = cutter.first_commented_row()
            && self.symbols.iter().any(|symbol| symbol == "#")
        {
            return Err(row.error("`#` is a cell of this board, so no comment may follow a row; put it on a line of its own"));
        }
        cutter
            .passed_over()
            .iter()
            .try_for_each(|PassedOver { line, width }| self.check(line, *width))
    }

    /// Checks only the fillers that the `cutter` has passed over. Unlike comments and titles, those
    /// are passed over by some layouts and not by others.
    pub(super) fn check_fillers(&self, cutter: &Cutter) -> Result<(), ParseError> {
        for PassedOver { line, width } in
            cutter.passed_over().iter().filter(|passed| passed.line.is_text())
        {
            // `===` may be a row of symbols that no legend knows.
            let is_bare_rule = self.layout.frame.is_none() && frame::may_be_rule(line.text());
            if is_bare_rule && self.is_shaped_like_a_row(line, *width) {
                return Err(damaged_row(line));
            }
            if self.is_framed_row_of_other_width(line, *width) {
                return Err(damaged_row(line));
            }
            self.check(line, *width)?;
        }
        Ok(())
    }

    /// Fails if `line` may be a damaged row of `width` cells.
    pub fn check(&self, line: &InputLine, width: usize) -> Result<(), ParseError> {
        if self.is_damaged_row(line, width) { Err(damaged_row(line)) } else { Ok(()) }
    }

    /// Whether `line` has `width` cells of one character each.
    fn is_shaped_like_a_row(&self, line: &InputLine, width: usize) -> bool {
        let cells = || self.layout.rough_cells(line.whole().text);
        cells().count() == width && cells().all(|cell| cell.chars().count() == 1)
    }

    /// Whether `line` is dashes between bars, as in `| - | - |`, and does not have `width` cells.
    /// Such a line is more likely an intact row, in which case the mistake is in the rows that were
    /// cut.
    fn is_framed_row_of_other_width(&self, line: &InputLine, width: usize) -> bool {
        let cells = || self.layout.rough_cells(line.text());
        let is_in_frame =
            self.layout.frame.is_some_and(|frame| frame.inside(line.text()).is_some());
        is_in_frame
            && !frame::is_rule(line.text())
            && cells().count() != width
            && cells().all(|cell| matches!(cell, "-" | " " | "|"))
    }

    fn is_damaged_row(&self, line: &InputLine, width: usize) -> bool {
        let is_comment = matches!(line.kind(), LineKind::Comment);
        let is_row_of_blanks =
            self.layout.separator.has_blank_cells() && line.text().len() == width;
        if is_comment && is_row_of_blanks {
            return true;
        }
        if is_comment && !self.is_symbol(self.symbols, "#", width) {
            return false;
        }
        if matches!(line.kind(), LineKind::Title) && self.is_shaped_like_a_row(line, width) {
            return true;
        }

        let cells: Vec<&str> = self.layout.rough_cells(line.whole().text).collect();
        let (mut at_start, at_end) = self.symbols_at_ends(&cells, width);
        // The blank after the `#` of a comment is no cell of a packed row.
        if is_comment && self.layout.separator == Separator::Packed && cells.get(1) == Some(&" ") {
            at_start = at_start.min(1);
        }
        let stray = &cells[at_start..cells.len() - at_end];
        let matched = at_start + at_end;
        let lacks_one_cell = matched > 0 && matched + 1 == width && self.is_one_word(stray);
        // The letters of a sentence are often symbols too. So a packed line counts as a row only if
        // the part between its ends is at most one word.
        let is_packed = matches!(self.layout.separator, Separator::Packed | Separator::Columns);
        let has_all_cells = matched >= width && (!is_packed || self.is_one_word(stray));
        let is_row = at_start == width || has_all_cells || lacks_one_cell;

        // `Report,,,` has the empty cells of a row, but it shows no symbol and starts with a word, and so
        // is a title.
        let mut ends = cells[..at_start].iter().chain(&cells[cells.len() - at_end..]);
        let shows_a_symbol = ends.any(|cell| !cell.trim_ascii().is_empty());
        let starts_with_word = at_start == 0 && stray.concat().chars().count() > 2;
        is_row && (shows_a_symbol || is_comment || !starts_with_word)
    }

    /// How many of the `cells` are symbols of the board: at their start, and at their end.
    fn symbols_at_ends(&self, cells: &[&str], width: usize) -> (usize, usize) {
        let mut symbols = self.symbols.to_vec();
        let mut at_start = 0;
        for (index, cell) in cells.iter().enumerate().take(width) {
            // A remark after a spreadsheet's row ends up in its last cell.
            let cell = if index + 1 == width { first_word(cell) } else { cell };
            if !self.add_symbol(&mut symbols, cell, width) {
                break;
            }
            at_start += 1;
        }
        let from_the_end = cells[at_start..].iter().rev();
        (
            at_start,
            from_the_end.take_while(|cell| self.add_symbol(&mut symbols, cell, width)).count(),
        )
    }

    /// Adds `cell` to the `symbols` if it could be on the same board as they are, and says whether
    /// it could.
    fn add_symbol(&self, symbols: &mut Vec<String>, cell: &str, width: usize) -> bool {
        if symbols.iter().any(|symbol| symbol == cell) {
            return true;
        }
        let is_symbol = self.is_symbol(symbols, cell, width);
        if is_symbol {
            symbols.push(cell.to_owned());
        }
        is_symbol
    }

    /// Whether `cell` could be on the same board as these `symbols`. It may be new, since a damaged
    /// row may be the only row that has it. On a board of one column, that would make nearly any
    /// line a row, so there `cell` must be one of the `symbols`.
    fn is_symbol(&self, symbols: &[String], cell: &str, width: usize) -> bool {
        if width == 1 {
            symbols.iter().any(|symbol| symbol == cell)
        } else {
            self.vocabulary.admits(symbols, cell)
        }
    }

    /// Whether these `cells` are no more than one stray word.
    fn is_one_word(&self, cells: &[&str]) -> bool {
        match self.layout.separator {
            Separator::Packed | Separator::Columns => !cells.contains(&" "),
            _ => cells.len() <= 1,
        }
    }
}

fn damaged_row(line: &InputLine) -> ParseError {
    line.error("this may be a damaged row; mend it, or take it out")
}

fn first_word(cell: &str) -> &str {
    cell.split_ascii_whitespace().next().unwrap_or(cell)
}
