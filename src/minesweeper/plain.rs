//! The puzzle as it is stated, cell by cell and layout by layout: the plain twins for testing the
//! vectorised annotation, the counting solver, the endgame search, the playouts and the opening
//! book. Where a fast path is too small to be reached alone, its way in stands here beside its
//! twin.

use rustc_hash::FxHashMap;

use super::solve::Layer;
use super::{Format, Position, Tile};
use crate::util::grid::{Cell, Grid, Size};

/// Annotates one clean field, as `generate` writes it but with no header.
pub fn annotate(text: &str, format: Format) -> String {
    let rows: Vec<Vec<u8>> =
        text.lines().map(|row| row.bytes().step_by(format.step()).collect()).collect();
    let size = Size { width: rows.first().map_or(0, Vec::len), height: rows.len() };
    let mine = format.symbols().0;
    let mut answer = String::new();
    for cell in size.cells() {
        answer.push(char::from(
            match size.neighbours(cell).filter(|near| rows[near.y][near.x] == mine).count() {
                _ if rows[cell.y][cell.x] == mine => mine,
                0 if format == Format::Garden => b' ',
                clue => b'0' + clue as u8,
            },
        ));
        if cell.x + 1 == size.width {
            answer.push('\n');
        } else if format == Format::Spaced {
            answer.push(' ');
        }
    }
    answer
}

/// The chance of a mine in each hidden cell, from trying every way to fill them, unless none fits.
/// Without a total, every way that meets the clues counts alike.
pub fn chances(position: &Position) -> Option<Vec<(Cell, f64)>> {
    let layouts = layouts(position);
    let chance =
        |cell| layouts.iter().filter(|mines| mines[cell]).count() as f64 / layouts.len() as f64;
    (!layouts.is_empty())
        .then(|| hidden_cells(position).into_iter().map(|cell| (cell, chance(cell))).collect())
}

/// Whether each cell is a mine.
type Layout = Grid<bool>;

/// Numbers the distinct states of each layer of a sweep from 0, by hashing every one.
pub fn number_states(layers: &[Vec<u128>]) -> Vec<usize> {
    let mut known = FxHashMap::default();
    let mut numbers = vec![];
    for states in layers {
        for &state in states {
            let next = known.len();
            numbers.push(*known.entry(state).or_insert(next));
        }
        known.clear();
    }
    numbers
}

/// The same numbers as the sweep finds them, by searching the first few states of a layer.
pub fn number_states_by_search(layers: &[Vec<u128>]) -> Vec<usize> {
    let mut layer = Layer::default();
    let mut finished = vec![];
    let mut numbers = vec![];
    for states in layers {
        numbers.extend(states.iter().map(|&state| layer.index_of(state)));
        layer.finish_into(&mut finished);
    }
    numbers
}

fn hidden_cells(position: &Position) -> Vec<Cell> {
    position.size().cells().filter(|&cell| position.tiles[cell] == Tile::Hidden).collect()
}

/// Every way to fill the hidden cells that meets the clues and the total.
fn layouts(position: &Position) -> Vec<Layout> {
    let tiles = &position.tiles;
    let hidden = hidden_cells(position);
    let mut mines = Grid::from_fn(position.size(), |cell| tiles[cell] == Tile::Flag);
    let mut layouts = vec![];
    for bits in 0..1u64 << hidden.len() {
        hidden.iter().enumerate().for_each(|(bit, &cell)| mines[cell] = bits >> bit & 1 == 1);
        let is_met = |(cell, &tile): (Cell, &Tile)| match tile {
            Tile::Clue(clue) => mines_around(&mines, cell) == usize::from(clue),
            _ => true,
        };
        let total = mines.values().iter().filter(|&&is_mine| is_mine).count() as u64;
        if position.mines.is_none_or(|wanted| wanted == total) && tiles.iter().all(is_met) {
            layouts.push(mines.clone());
        }
    }
    layouts
}

fn mines_around(mines: &Layout, cell: Cell) -> usize {
    mines.size().neighbours(cell).filter(|&near| mines[near]).count()
}
