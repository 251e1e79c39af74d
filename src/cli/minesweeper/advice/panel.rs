//! A marked board on a terminal: rulers, highlights, and the chances as a heat map.
//!
//! Colour only adds to what the symbols say. The cell in question stands in brackets, and a clue of
//! its proof has a mark before it:
//!
//! ```text
//!    0 1 2
//! 0  H H[S]
//! 1 ›1›1 S
//! ```

use std::io::{self, Write};
use std::ops::Range;

use anstyle::Style;
use puzl::Cell;

use super::marked_board::{Mark, MarkedBoard};
use crate::cli::io::stdout::Output;
use crate::cli::minesweeper::palette;
use crate::cli::minesweeper::percent::{percent, two_digits};

// The columns of one cell, with the gap before it. An expert heat map fits 80 columns only if its
// chances take up the gaps too.
const WITHOUT_GAP: usize = 2;
const WITH_GAP: usize = 3;
const WITH_PERCENT_SIGN: usize = 4;

/// What a heat map without percent signs shows in the interior, whose one chance is given below it.
const INTERIOR: char = '·';

pub struct Panel<'a> {
    board: MarkedBoard<'a>,
    /// The cell in question: the best move, or the one that was asked about.
    focus: Option<Cell>,
    /// The clues of its proof, in reading order.
    clues: &'a [Cell],
    out: &'a Output,
    /// The columns of a row's number, and of each cell.
    ruler_columns: usize,
    cell_columns: usize,
    /// The cells of a row that fit across the window.
    band_width: usize,
}

impl<'a> Panel<'a> {
    pub fn new(
        board: MarkedBoard<'a>,
        focus: Option<Cell>,
        clues: &'a [Cell],
        out: &'a Output,
    ) -> Self {
        let size = board.position.size();
        let ruler_columns = digit_count(size.height - 1);
        // A blank follows the ruler, and a closing bracket may follow the row.
        let room = out.window().width.saturating_sub(ruler_columns + 2);
        let cell_columns = [WITH_PERCENT_SIGN, WITH_GAP]
            .into_iter()
            .find(|columns| board.shows_chances && columns * size.width <= room)
            .unwrap_or(WITHOUT_GAP);
        let band_width = (room / cell_columns).max(1);
        Self { board, focus, clues, out, ruler_columns, cell_columns, band_width }
    }

    /// Prints the board. One that would wrap is cut into bands of columns instead.
    pub fn print(&self) -> io::Result<()> {
        let mut out = self.out;
        let size = self.board.position.size();
        for first in (0..size.width).step_by(self.band_width) {
            if first > 0 {
                writeln!(out)?;
            }
            let columns = first..size.width.min(first + self.band_width);
            for place in (0..digit_count(columns.end - 1)).rev() {
                writeln!(out, "{}", self.column_ruler(columns.clone(), place))?;
            }
            for y in 0..size.height {
                writeln!(out, "{}", self.row(columns.clone(), y))?;
            }
        }
        self.key().map_or(Ok(()), |key| writeln!(out, "{}", self.paint(&key, palette::DIM)))
    }

    /// One decimal `place` of each column's number. The numbers read downward.
    fn column_ruler(&self, columns: Range<usize>, place: usize) -> String {
        let mut ruler = " ".repeat(self.ruler_columns + 1);
        for x in columns {
            let digit = x.to_string().chars().nth_back(place).unwrap_or(' ');
            ruler += &format!(" {}", self.aligned(digit));
        }
        self.paint(ruler.trim_end(), palette::DIM)
    }

    fn row(&self, columns: Range<usize>, y: usize) -> String {
        let mut row = self.paint(&format!("{y:>0$} ", self.ruler_columns), palette::DIM);
        let mut is_bracket_open = false;
        for cell in columns.map(|x| Cell { x, y }) {
            let is_focus = self.focus == Some(cell);
            let is_proof = self.clues.binary_search_by_key(&(y, cell.x), |c| (c.y, c.x)).is_ok();
            let (text, style) = self.face(cell, is_proof);
            let has_gap = text.chars().count() < self.cell_columns;
            if has_gap {
                row.push(match (is_focus, is_bracket_open, is_proof) {
                    (true, _, _) => '[',
                    (_, _, true) => palette::PROOF_MARK,
                    (_, true, _) => ']',
                    _ => ' ',
                });
            }
            is_bracket_open = is_focus && has_gap;
            let effects = if is_focus { palette::FOCUS } else { Style::new() }.get_effects();
            row += &self.paint(&text, style | effects);
        }
        row.extend(is_bracket_open.then_some(']'));
        row
    }

    /// The text of `cell` and its style. The text leaves a gap unless it is a narrow chance.
    fn face(&self, cell: Cell, is_proof: bool) -> (String, Style) {
        let has_colour = self.out.colour.is_some();
        let chance = match self.board.mark(cell) {
            Mark::Symbol(symbol) if is_proof => return (self.aligned(symbol), palette::PROOF_CLUE),
            Mark::Symbol(symbol) => return (self.aligned(symbol), palette::colour(symbol as u8)),
            Mark::Chance(chance) => chance,
        };
        let is_focus = self.focus == Some(cell);
        match self.cell_columns {
            WITH_PERCENT_SIGN => (format!("{:>2}%", percent(chance, 0)), palette::heat(chance)),
            _ if !is_focus && self.board.solution.is_interior(cell) => {
                (self.aligned(INTERIOR), palette::DIM)
            }
            WITH_GAP => (format!("{:0>2}", percent(chance, 0)), palette::heat(chance)),
            // With no gap and no colour, the brackets take the place of the chance.
            _ if is_focus && !has_colour => ("[]".to_owned(), Style::new()),
            _ => two_digits(chance, cell.x, has_colour),
        }
    }

    /// `symbol` in the columns of a cell less its gap, under the last digit of a chance.
    fn aligned(&self, symbol: char) -> String {
        match self.cell_columns {
            WITH_PERCENT_SIGN => format!(" {symbol} "),
            WITH_GAP => format!(" {symbol}"),
            _ => symbol.to_string(),
        }
    }

    /// What a heat map without percent signs needs to be read.
    fn key(&self) -> Option<String> {
        let solution = self.board.solution;
        let is_needed = self.board.shows_chances && self.cell_columns < WITH_PERCENT_SIGN;
        let interior = solution.interior_chance().filter(|&chance| 0.0 < chance && chance < 1.0);
        let interior = interior.map(|chance| {
            format!(" Each {INTERIOR} touches no clue, and has {}%.", percent(chance, 1))
        });
        is_needed.then(|| format!("Chances are in percent.{}", interior.unwrap_or_default()))
    }

    fn paint(&self, text: &str, style: Style) -> String {
        let Some(depth) = self.out.colour else { return text.to_owned() };
        let style = style.bg_color(style.get_bg_color().map(|colour| depth.nearest(colour)));
        format!("{style}{text}{style:#}")
    }
}

fn digit_count(number: usize) -> usize {
    number.to_string().len()
}
