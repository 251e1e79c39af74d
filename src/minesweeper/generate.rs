//! Dealing random minefields, a row at a time.
//!
//! Cells are decided in reading order with one draw each, so a field of any height streams. For an
//! exact number of mines, a cell takes one with the chance (mines left) ÷ (cells left), which makes
//! every field equally likely. The order of the draws is what a seed means: it must never change.

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use super::{Field, Format, limits};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::util::grid::{Cell, Grid, Size};
use crate::util::random::Random;

/// The number of cells between reports of progress.
const STRIDE: usize = 1 << 22;

/// How many mines a field gets.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Mines {
    /// Exactly this many.
    Exactly(u64),
    /// Each cell is a mine with this chance, from 0 to 100, by itself.
    Percent(f64),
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

/// A kind of field that can be dealt.
#[derive(Debug, Clone, PartialEq)]
pub struct Recipe {
    size: Size,
    mines: Mines,
    clearing: Clearing,
    /// The columns and rows of the clearing.
    clear: (Range<usize>, Range<usize>),
}

impl Recipe {
    /// Fails if the size is empty, the clearing is off the field, or the mines do not fit.
    pub fn new(size: Size, mines: Mines, clearing: Clearing) -> Result<Self> {
        let invalid = |cause: String| Err(Error::Invalid(cause));
        limits::WIDTH.check(size.width)?;
        limits::FIELD.check(size.area())?;
        let span = |at: usize, reach: usize, end: usize| {
            at.saturating_sub(reach)..(at + reach + 1).min(end)
        };
        let clear = match clearing {
            _ if size.area() == 0 => return invalid(format!("a field of {size} has no cells")),
            Clearing::None => (0..0, 0..0),
            Clearing::Cell(cell) | Clearing::Around(cell) if !size.contains(cell) => {
                return invalid(format!(
                    "the start {cell} is outside a field of {size}; cells count from 0"
                ));
            }
            Clearing::Cell(cell) => (span(cell.x, 0, size.width), span(cell.y, 0, size.height)),
            Clearing::Around(cell) => (span(cell.x, 1, size.width), span(cell.y, 1, size.height)),
        };
        let recipe = Self { size, mines, clearing, clear };
        let (room, aside) =
            (recipe.room(), if clearing == Clearing::None { "" } else { " with the start clear" });
        match mines {
            Mines::Exactly(mines) if mines > room => invalid(format!(
                "too many mines: found {mines}, but a field of {size}{aside} holds at most {room}"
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

    /// Writes the field that [`deal`](Self::deal) would give, without ever holding it.
    pub fn write(
        &self,
        seed: u64,
        format: Format,
        mut out: impl Write,
        monitor: &dyn Monitor,
    ) -> io::Result<()> {
        let mut sower = self.sower(Random::new(seed));
        let rows_between_reports = (STRIDE / self.size.width + 1).next_power_of_two();
        write_rows(self.size, format, &mut out, |y, row| {
            if y & (rows_between_reports - 1) == 0 {
                monitor.progress(y as u64, Some(self.size.height as u64));
            }
            sower.sow_row(y, row);
        })
    }

    pub(super) fn deal_from(&self, random: Random) -> Result<Field> {
        limits::BOARD.check(self.size.area())?;
        let (mut sower, mut mines) = (self.sower(random), vec![false; self.size.area()]);
        mines.chunks_mut(self.size.width).enumerate().for_each(|(y, row)| sower.sow_row(y, row));
        Ok(Field::new(Grid::from_vec(self.size, mines)))
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    /// The start, if its neighbours are clear too.
    pub(super) fn open_start(&self) -> Option<Cell> {
        if let Clearing::Around(start) = self.clearing { Some(start) } else { None }
    }

    /// The same recipe with an exact number of `mines`, which a field of it has had.
    pub(super) fn with_mines(&self, mines: usize) -> Self {
        Self { mines: Mines::Exactly(mines as u64), ..self.clone() }
    }

    /// The number of cells outside the clearing.
    fn room(&self) -> u64 {
        (self.size.area() - self.clear.0.len() * self.clear.1.len()) as u64
    }

    fn sower(&self, random: Random) -> Sower<'_> {
        let mines = if let Mines::Exactly(mines) = self.mines { mines } else { 0 };
        Sower { recipe: self, random, mines, cells: self.room() }
    }
}

struct Sower<'a> {
    recipe: &'a Recipe,
    random: Random,
    /// For an exact number: what is left to place, and where.
    mines: u64,
    cells: u64,
}

impl Sower<'_> {
    fn sow_row(&mut self, y: usize, row: &mut [bool]) {
        let (columns, rows) = &self.recipe.clear;
        if !rows.contains(&y) {
            return self.sow(row);
        }
        self.sow(&mut row[..columns.start]);
        row[columns.clone()].fill(false);
        self.sow(&mut row[columns.end..]);
    }

    fn sow(&mut self, cells: &mut [bool]) {
        match self.recipe.mines {
            Mines::Exactly(_) => cells.fill_with(|| {
                let is_mine = self.random.below(self.cells) < self.mines;
                self.mines -= u64::from(is_mine);
                self.cells -= 1;
                is_mine
            }),
            Mines::Percent(percent) => {
                let threshold = (percent / 100.0 * (1u64 << 53) as f64) as u64;
                cells.fill_with(|| self.random.bits() >> 11 < threshold);
            }
        }
    }
}

/// Writes a field whose rows `fill` gives.
pub(super) fn write_rows(
    size: Size,
    format: Format,
    out: &mut dyn Write,
    mut fill: impl FnMut(usize, &mut [bool]),
) -> io::Result<()> {
    let (mine, empty) = format.symbols();
    let symbol = |is_mine: bool| if is_mine { mine } else { empty };
    let mut out = BufWriter::with_capacity(64 << 10, out);
    let (mut row, mut text) = (vec![false; size.width], vec![0; format.stride(size.width)]);
    if format == Format::Uva {
        writeln!(out, "{} {}", size.height, size.width)?;
    }
    for y in 0..size.height {
        fill(y, &mut row);
        if format == Format::Spaced {
            text.as_chunks_mut()
                .0
                .iter_mut()
                .zip(&row)
                .for_each(|(pair, &is_mine)| *pair = [symbol(is_mine), b' ']);
        } else {
            text.iter_mut().zip(&row).for_each(|(byte, &is_mine)| *byte = symbol(is_mine));
        }
        text[format.stride(size.width) - 1] = b'\n';
        out.write_all(&text)?;
    }
    if format == Format::Uva {
        writeln!(out, "0 0")?;
    }
    out.flush()
}
