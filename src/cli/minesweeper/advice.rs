//! A solved position as the user reads it, in `solve` and as a hint in `play`.

use std::io::{self, Write};
use std::path::Path;

use puzl::minesweeper::{Position, Solution, Tile};
use puzl::{Cell, Size};
use serde_json::json;

use super::palette;
use crate::cli::io::stdout::{Output, Style};

pub struct Advice {
    position: Position,
    pub solution: Solution,
    /// The cell to open, and its risk.
    pub best: Option<(Cell, f64)>,
}

impl Advice {
    /// The flags of `position` need not be those that `solution` trusted.
    pub fn new(position: &Position, solution: Solution) -> Self {
        let unflagged = solution.safe().find(|&cell| position.tile(cell) == Some(Tile::Hidden));
        let best = unflagged
            .or_else(|| solution.best())
            .and_then(|cell| Some((cell, solution.chance(cell)?)));
        Self { position: position.clone(), solution, best }
    }

    /// The advice where the mines are yet to be dealt around the first click, which is then safe.
    pub fn before_dealing(self) -> Self {
        Self { best: Some((self.position.size().centre(), 0.0)), ..self }
    }

    /// The best move as `play` takes it, with its risk as a comment.
    fn best_move(&self) -> Option<String> {
        let (cell, risk) = self.best?;
        Some(format!("open {cell}  # {}% risk", percent(risk, 1)))
    }

    pub fn print(
        &self,
        with_chances: bool,
        file: Option<&Path>,
        mut out: &Output,
    ) -> io::Result<()> {
        if out.style == Style::Json {
            return self.print_json(file, out);
        }
        let Size { width, height } = self.position.size();
        // A heat map that would wrap is cut into bands of columns instead.
        let band =
            if with_chances && out.is_terminal { (out.window().width / 4).max(1) } else { width };
        for first in (0..width).step_by(band) {
            let columns = first..width.min(first + band);
            if band < width {
                writeln!(out, "columns {first} to {}", columns.end - 1)?;
            }
            for y in 0..height {
                let cells: Vec<String> =
                    columns.clone().map(|x| self.draw(Cell { x, y }, with_chances, out)).collect();
                writeln!(
                    out,
                    "{}",
                    cells.join(if out.is_terminal && !with_chances { " " } else { "" })
                )?;
            }
        }
        self.best_move().map_or(Ok(()), |best| writeln!(out, "{best}"))
    }

    /// The rows of chances are streamed: as a tree of JSON values a large board's would fill memory.
    fn print_json(&self, file: Option<&Path>, mut out: &Output) -> io::Result<()> {
        let size = self.position.size();
        let list = |cells: &mut dyn Iterator<Item = Cell>| {
            cells.map(|cell| format!("[{cell}]")).collect::<Vec<_>>().join(",")
        };
        write!(
            out,
            "{{\"answer\":{},\"best\":{},",
            json!(self.best_move()),
            json!(self.best.map(|(cell, _)| [cell.x, cell.y]))
        )?;
        if let Some(file) = file {
            write!(out, "\"file\":{},", json!(file.to_string_lossy()))?;
        }
        write!(out, "\"mines\":[{}],\"probabilities\":[", list(&mut self.solution.mines()))?;
        for y in 0..size.height {
            let row: Vec<_> =
                (0..size.width).map(|x| self.solution.chance(Cell { x, y })).collect();
            write!(out, "{}{}", if y > 0 { "," } else { "" }, json!(row))?;
        }
        writeln!(out, "],\"safe\":[{}]}}", list(&mut self.solution.safe()))
    }

    /// The cell's symbol in the `.mine` format, or `S` or `M` where it is certain.
    fn symbol(&self, cell: Cell) -> char {
        match (self.position.tiles()[cell], self.solution.chance(cell)) {
            (_, Some(0.0)) => 'S',
            (Tile::Hidden, Some(1.0)) => 'M',
            (tile, _) => tile.symbol(),
        }
    }

    fn draw(&self, cell: Cell, with_chances: bool, out: &Output) -> String {
        let symbol = self.symbol(cell);
        let chance = self.solution.chance(cell).filter(|_| with_chances && symbol == 'H');
        let (text, colour) = match chance {
            Some(chance) if out.is_terminal => {
                (format!("{:>3}%", percent(chance, 0)), palette::heat(chance))
            }
            Some(chance) => (format!("{:>8}%", percent(chance, 3)), anstyle::Style::new()),
            None if with_chances && out.is_terminal => {
                (format!("{symbol:>3} "), palette::colour(symbol as u8))
            }
            None if with_chances => (format!("{symbol:>9}"), anstyle::Style::new()),
            None => (symbol.to_string(), palette::colour(symbol as u8)),
        };
        let is_best = self.best.is_some_and(|(best, _)| best == cell);
        let style = if is_best { colour | palette::MOVE.get_effects() } else { colour };
        if out.style.has_colour() { format!("{style}{text}{style:#}") } else { text }
    }
}

/// A chance as a percentage. Only a certainty is shown as 0 or 100.
pub fn percent(chance: f64, decimals: usize) -> String {
    let least = 0.1f64.powi(decimals as i32);
    match chance {
        0.0 | 1.0 => format!("{}", 100.0 * chance),
        _ => format!("{:.decimals$}", (100.0 * chance).clamp(least, 100.0 - least)),
    }
}
