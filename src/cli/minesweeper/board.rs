//! The flags that describe a board.

use clap::ValueEnum;
use puzl::minesweeper::Mines;
use puzl::util::text::Line;
use puzl::{Cell, ParseError, Size};

use crate::cli::values;

// A doc comment here would replace the help of the subcommand.
#[derive(clap::Args)]
#[command(next_help_heading = "Board")]
#[group(id = "board")]
pub struct Board {
    /// A classic board; the flags below change it
    #[arg(long, value_enum)]
    level: Option<Level>,

    /// The number of columns
    #[arg(long, value_name = "W", value_parser = values::positive::<usize>)]
    width: Option<usize>,

    /// The number of rows
    #[arg(long, value_name = "H", value_parser = values::positive::<usize>)]
    height: Option<usize>,

    /// Exactly this many mines
    #[arg(long, value_name = "M", value_parser = values::natural)]
    mines: Option<u64>,

    /// Each cell is a mine with this chance, whatever the others are
    #[arg(long, value_name = "P", value_parser = percent, conflicts_with = "mines")]
    percent: Option<f64>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Level {
    /// 9×9 with 10 mines
    Beginner,
    /// 16×16 with 40 mines
    Intermediate,
    /// 30×16 with 99 mines
    Expert,
}

impl Level {
    /// The size and the mines of this level.
    pub fn board(self) -> (Size, Mines) {
        let (width, height, mines) = match self {
            Self::Beginner => (9, 9, 10),
            Self::Intermediate => (16, 16, 40),
            Self::Expert => (30, 16, 99),
        };
        (Size { width, height }, Mines::Exactly(mines))
    }
}

impl Board {
    /// The board that the flags make of `default`. Where only its size changes, its density stays.
    pub fn or(&self, default: (Size, Mines)) -> (Size, Mines) {
        let (base, mines) = self.level.map_or(default, Level::board);
        let size = Size {
            width: self.width.unwrap_or(base.width),
            height: self.height.unwrap_or(base.height),
        };
        let mines = match (self.mines, self.percent, mines) {
            (Some(mines), _, _) => Mines::Exactly(mines),
            (_, Some(percent), _) => Mines::Percent(percent),
            (_, _, Mines::Exactly(mines)) => Mines::Exactly(
                (u128::from(mines) * size.area() as u128 / base.area() as u128) as u64,
            ),
            (_, _, percent) => percent,
        };
        (size, mines)
    }
}

/// Reads the value `X,Y` of a flag.
pub fn cell(text: &str) -> Result<Cell, ParseError> {
    text.parse()
}

fn percent(text: &str) -> Result<f64, ParseError> {
    let number = text.trim().trim_end_matches('%').trim_end().replace('−', "-").parse().ok();
    let percent = number.filter(|percent| (0.0..=100.0).contains(percent));
    percent
        .ok_or_else(|| Line::alone(text).expected(text, "a percentage from 0 to 100, such as 12.5"))
}
