//! A position with its certain cells marked. A file or a pipe gets one character to a cell, or a
//! table of chances. A terminal gets rulers, highlights, and the chances as a heat map.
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
use puzl::minesweeper::{Position, Solution, Tile, percent};

use super::palette;
use crate::cli::io::Output;

/// The columns that each cell has in a plain table of chances: room for `  99.999%`.
const TABLE_COLUMNS: usize = 9;

// The columns of one cell, with the gap before it. An expert heat map fits 80 columns only if its
// chances take up the gaps too.
const WITHOUT_GAP: usize = 2;
const WITH_GAP: usize = 3;
const WITH_PERCENT_SIGN: usize = 4;

/// What a heat map without percent signs shows in the interior, whose one chance is given below it.
const INTERIOR: char = '·';

pub struct MarkedBoard<'a> {
    /// Its flags need not be those that the solution trusted.
    pub position: &'a Position,
    pub solution: &'a Solution,
    pub shows_chances: bool,
    /// The cell in question: the best move, or the one that was asked about.
    pub focus: Option<Cell>,
    /// The clues of its proof, in reading order.
    pub clues: &'a [Cell],
}

/// What one cell shows.
enum Mark {
    /// Its symbol in the `.mine` format, or `S` or `M` where it is certain.
    Symbol(char),
    /// A chance that is neither 0 nor 1.
    Chance(f64),
}

impl MarkedBoard<'_> {
    pub fn print(&self, mut out: &Output) -> io::Result<()> {
        if out.is_terminal {
            return Panel::print(self, out);
        }
        let mut line = String::new();
        for (y, tiles) in self.position.rows().enumerate() {
            line.clear();
            for (x, &tile) in tiles.iter().enumerate() {
                match self.mark(Cell { x, y }, tile) {
                    Mark::Symbol(symbol) if !self.shows_chances => line.push(symbol),
                    Mark::Symbol(symbol) => line += &format!("{symbol:>TABLE_COLUMNS$}"),
                    Mark::Chance(chance) => {
                        line += &format!("{:>TABLE_COLUMNS$}", percent(chance, 3) + "%");
                    }
                }
            }
            writeln!(out, "{line}")?;
        }
        Ok(())
    }

    fn mark(&self, cell: Cell, tile: Tile) -> Mark {
        match (tile, self.solution.chance(cell)) {
            (_, Some(0.0)) => Mark::Symbol('S'),
            (Tile::Hidden, Some(1.0)) => Mark::Symbol('M'),
            (Tile::Hidden, Some(chance)) if self.shows_chances => Mark::Chance(chance),
            _ => Mark::Symbol(tile.symbol()),
        }
    }
}

/// A marked board as it is laid out in a terminal's window.
struct Panel<'a> {
    board: &'a MarkedBoard<'a>,
    out: &'a Output,
    /// The columns of a row's number, and of each cell.
    ruler_columns: usize,
    cell_columns: usize,
}

impl<'a> Panel<'a> {
    /// Prints `board`. One that would wrap is cut into bands of columns instead.
    fn print(board: &'a MarkedBoard<'a>, mut out: &'a Output) -> io::Result<()> {
        let size = board.position.size();
        let ruler_columns = digit_count(size.height - 1);
        // A blank follows the ruler, and a closing bracket may follow the row.
        let room = out.window().width.saturating_sub(ruler_columns + 2);
        let cell_columns = [WITH_PERCENT_SIGN, WITH_GAP]
            .into_iter()
            .find(|columns| board.shows_chances && columns * size.width <= room)
            .unwrap_or(WITHOUT_GAP);
        let band_width = (room / cell_columns).max(1);
        let panel = Self { board, out, ruler_columns, cell_columns };
        for first in (0..size.width).step_by(band_width) {
            if first > 0 {
                writeln!(out)?;
            }
            let columns = first..size.width.min(first + band_width);
            for place in (0..digit_count(columns.end - 1)).rev() {
                writeln!(out, "{}", panel.column_ruler(columns.clone(), place))?;
            }
            for (y, tiles) in board.position.rows().enumerate() {
                writeln!(out, "{}", panel.row(columns.clone(), y, tiles))?;
            }
        }
        panel.key().map_or(Ok(()), |key| writeln!(out, "{}", panel.paint(&key, palette::DIM)))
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

    fn row(&self, columns: Range<usize>, y: usize, tiles: &[Tile]) -> String {
        let mut row = self.paint(&format!("{y:>0$} ", self.ruler_columns), palette::DIM);
        let mut is_bracket_open = false;
        for cell in columns.map(|x| Cell { x, y }) {
            let is_focus = self.board.focus == Some(cell);
            let is_proof =
                self.board.clues.binary_search_by_key(&(y, cell.x), |c| (c.y, c.x)).is_ok();
            let (text, style) = self.face(cell, tiles[cell.x], is_proof);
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
    fn face(&self, cell: Cell, tile: Tile, is_proof: bool) -> (String, Style) {
        let has_colour = self.out.colour.is_some();
        let chance = match self.board.mark(cell, tile) {
            Mark::Symbol(symbol) if is_proof => return (self.aligned(symbol), palette::PROOF_CLUE),
            Mark::Symbol(symbol) => return (self.aligned(symbol), palette::colour(symbol as u8)),
            Mark::Chance(chance) => chance,
        };
        let is_focus = self.board.focus == Some(cell);
        match self.cell_columns {
            WITH_PERCENT_SIGN => (format!("{:>2}%", percent(chance, 0)), palette::heat(chance)),
            _ if !is_focus && self.board.solution.is_interior(cell) => {
                (self.aligned(INTERIOR), palette::DIM)
            }
            WITH_GAP => (format!("{:0>2}", percent(chance, 0)), palette::heat(chance)),
            // With no gap and no colour, the brackets take the place of the chance.
            _ if is_focus && !has_colour => ("[]".to_owned(), Style::new()),
            _ => palette::two_digits(chance, cell.x, has_colour),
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
