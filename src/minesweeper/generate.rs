//! Dealing random minefields, a row at a time.
//!
//! Cells are decided in reading order with one draw each, so a field of any height streams. For an
//! exact number of mines, a cell takes one with the chance (mines left) ÷ (cells left), which makes
//! every field equally likely (selection sampling). With 2 mines in 4 cells, the first cell has the
//! chance 2/4, and the second 1/3 if the first took a mine or 2/3 if it did not.
//!
//! The order of the draws is what a seed means: it must never change.

use std::ops::Range;

use super::board::Field;
use super::formats::FieldWriter;
use super::limits;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::util::grid::{Cell, Grid, Size};
use crate::util::random::Random;

/// The cells between two reports of progress: about ten milliseconds of work.
const CELLS_PER_REPORT: usize = 1 << 22;

/// The bits of a draw that are compared with a chance: as many as an `f64` holds exactly.
const CHANCE_BITS: u32 = f64::MANTISSA_DIGITS;

/// How many mines a field gets.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Mines {
    /// Exactly this many.
    Exactly(u64),
    /// Each cell is a mine with this chance, from 0 to 100, whatever the others are.
    Percent(f64),
}

/// One of the three boards of the classic game.
///
/// ```
/// use puzl::minesweeper::{Clearing, Level, Recipe};
///
/// let recipe = Recipe::new(Level::Expert.size(), Level::Expert.mines(), Clearing::None)?;
/// assert_eq!(recipe.deal(1)?.mines(), 99);
/// # Ok::<(), puzl::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    /// 9×9 with 10 mines.
    Beginner,
    /// 16×16 with 40 mines.
    Intermediate,
    /// 30×16 with 99 mines.
    Expert,
}

/// The cells that are kept free of mines.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clearing {
    /// None are.
    None,
    /// One cell.
    Cell(Cell),
    /// A cell and its neighbours.
    Around(Cell),
}

/// The size, the mines and the clear cells of a random field. With a seed, it deals one.
#[derive(Debug, Clone, PartialEq)]
pub struct Recipe {
    size: Size,
    mines: Mines,
    clearing: Clearing,
}

impl Mines {
    /// The mines that make a field of the size `to` as dense as these make one of the size `from`.
    /// An exact number is rounded down.
    pub fn scaled(self, from: Size, to: Size) -> Self {
        let Self::Exactly(mines) = self else { return self };
        let scaled = u128::from(mines) * to.area() as u128 / from.area().max(1) as u128;
        Self::Exactly(scaled.try_into().unwrap_or(u64::MAX))
    }
}

impl Level {
    /// Its width and height.
    pub fn size(self) -> Size {
        match self {
            Self::Beginner => Size { width: 9, height: 9 },
            Self::Intermediate => Size { width: 16, height: 16 },
            Self::Expert => Size { width: 30, height: 16 },
        }
    }

    /// Its number of mines.
    pub fn mines(self) -> Mines {
        Mines::Exactly(match self {
            Self::Beginner => 10,
            Self::Intermediate => 40,
            Self::Expert => 99,
        })
    }
}

impl Clearing {
    /// The cell in its middle, where a game starts.
    fn start(self) -> Option<Cell> {
        match self {
            Self::None => None,
            Self::Cell(start) | Self::Around(start) => Some(start),
        }
    }

    /// Its columns and its rows, on a field of this `size`.
    fn spans(self, size: Size) -> (Range<usize>, Range<usize>) {
        let Some(start) = self.start() else { return (0..0, 0..0) };
        let reach = usize::from(matches!(self, Self::Around(_)));
        let span =
            |middle: usize, end: usize| middle.saturating_sub(reach)..end.min(middle + reach + 1);
        (span(start.x, size.width), span(start.y, size.height))
    }
}

impl Recipe {
    /// Fails if the size is empty, the clearing is off the field, or the mines do not fit.
    pub fn new(size: Size, mines: Mines, clearing: Clearing) -> Result<Self> {
        let invalid = |cause: String| Err(Error::Invalid(cause));
        limits::WIDTH.check(size.width)?;
        limits::FIELD.check(size.area())?;
        if size.area() == 0 {
            return invalid(format!("a field of {size} has no cells"));
        }
        if let Some(start) = clearing.start().filter(|&start| !size.contains(start)) {
            return invalid(format!(
                "the start {start} is outside a field of {size}; cells count from 0"
            ));
        }
        let recipe = Self { size, mines, clearing };
        let room = recipe.room();
        let condition = if clearing == Clearing::None { "" } else { " with the start clear" };
        match mines {
            Mines::Exactly(mines) if mines > room => invalid(format!(
                "too many mines: found {mines}, but a field of {size}{condition} holds at most {room}"
            )),
            Mines::Percent(percent) if !(0.0..=100.0).contains(&percent) => {
                invalid(format!("found {percent} percent, expected 0 to 100"))
            }
            _ => Ok(recipe),
        }
    }

    /// The field for `seed`, which is the same in every release.
    pub fn deal(&self, seed: u64) -> Result<Field> {
        self.deal_from(Random::new(seed))
    }

    /// Writes the field that [`deal`](Self::deal) would give, a row at a time, so that it may be
    /// larger than memory. A game ID gets the middle of the clearing as its first click. It fails as
    /// [`FieldWriter::write`] does.
    ///
    /// ```
    /// use puzl::minesweeper::{Clearing, FieldWriter, Format, Mines, Recipe};
    ///
    /// let recipe = Recipe::new(puzl::Size { width: 2, height: 1 }, Mines::Exactly(2), Clearing::None)?;
    /// let mut text = vec![];
    /// let mut writer = FieldWriter::new(&mut text, Format::Uva);
    /// for seed in [1, 2] {
    ///     recipe.write(seed, &mut writer, &puzl::Silent)?;
    /// }
    /// writer.finish()?;
    /// assert_eq!(text, b"1 2\n**\n1 2\n**\n0 0\n");
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn write(
        &self,
        seed: u64,
        writer: &mut FieldWriter<'_>,
        monitor: &dyn Monitor,
    ) -> Result<()> {
        let mut dealer = RowDealer::new(self, Random::new(seed));
        let mut next_report = 0;
        writer.write_rows(self.size, self.clearing.start(), &mut |y, row| {
            if y == next_report {
                monitor.progress(y as u64, Some(self.size.height as u64));
                next_report += CELLS_PER_REPORT.div_ceil(row.len());
            }
            dealer.deal_row(y, row);
        })
    }

    pub(super) fn deal_from(&self, random: Random) -> Result<Field> {
        limits::BOARD.check(self.size.area())?;
        let mut dealer = RowDealer::new(self, random);
        let mut mines = vec![false; self.size.area()];
        mines.chunks_mut(self.size.width).enumerate().for_each(|(y, row)| dealer.deal_row(y, row));
        Ok(Field::new(Grid::from_vec(self.size, mines)))
    }

    /// The width and height of its fields.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The start, if its neighbours are clear too.
    pub(super) fn open_start(&self) -> Option<Cell> {
        if let Clearing::Around(start) = self.clearing { Some(start) } else { None }
    }

    /// The number of cells outside the clearing.
    fn room(&self) -> u64 {
        let (columns, rows) = self.clearing.spans(self.size);
        (self.size.area() - columns.len() * rows.len()) as u64
    }
}

/// Decides the cells of one field, in reading order.
struct RowDealer {
    /// An exact number is of the mines that are still to be placed, in the `cells_left`.
    mines: Mines,
    clear_columns: Range<usize>,
    clear_rows: Range<usize>,
    random: Random,
    cells_left: u64,
}

impl RowDealer {
    fn new(recipe: &Recipe, random: Random) -> Self {
        let (clear_columns, clear_rows) = recipe.clearing.spans(recipe.size);
        Self { mines: recipe.mines, clear_columns, clear_rows, random, cells_left: recipe.room() }
    }

    fn deal_row(&mut self, y: usize, row: &mut [bool]) {
        if !self.clear_rows.contains(&y) {
            return self.deal(row);
        }
        let clear = self.clear_columns.clone();
        self.deal(&mut row[..clear.start]);
        self.deal(&mut row[clear.end..]);
        row[clear].fill(false);
    }

    fn deal(&mut self, cells: &mut [bool]) {
        match self.mines {
            Mines::Exactly(ref mut mines_left) => cells.fill_with(|| {
                let is_mine = self.random.below(self.cells_left) < *mines_left;
                *mines_left -= u64::from(is_mine);
                self.cells_left -= 1;
                is_mine
            }),
            Mines::Percent(percent) => {
                let threshold = (percent / 100.0 * (1u64 << CHANCE_BITS) as f64) as u64;
                cells.fill_with(|| self.random.bits() >> (u64::BITS - CHANCE_BITS) < threshold);
            }
        }
    }
}
