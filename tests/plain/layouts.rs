//! Minesweeper layout by layout: the plain twin of the solver that counts them.

use puzl::Cell;
use puzl::minesweeper::{Position, Tile};

/// The chance of a mine in each hidden cell, from trying every way to fill them, unless none fits.
/// Without a total, every way that meets the clues counts alike.
pub fn chances(position: &Position) -> Option<Vec<(Cell, f64)>> {
    let size = position.size();
    let with =
        |tile| Vec::from_iter(size.cells().filter(|&cell| position.tile(cell) == Some(tile)));
    let (hidden, flags) = (with(Tile::Hidden), with(Tile::Flag));
    let fits = |mines: &Vec<Cell>| {
        let is_met = |cell| match position.tile(cell) {
            Some(Tile::Clue(clue)) => {
                size.neighbours(cell).filter(|near| mines.contains(near)).count()
                    == usize::from(clue)
            }
            _ => true,
        };
        position.mines().is_none_or(|total| total == mines.len() as u64) && size.cells().all(is_met)
    };
    let filling = |bits: u32| {
        let chosen = (0..hidden.len()).filter(|bit| bits >> bit & 1 == 1).map(|bit| hidden[bit]);
        chosen.chain(flags.iter().copied()).collect()
    };
    let layouts: Vec<Vec<Cell>> = (0..1 << hidden.len()).map(filling).filter(fits).collect();
    let chance = |cell| {
        layouts.iter().filter(|mines| mines.contains(&cell)).count() as f64 / layouts.len() as f64
    };
    (!layouts.is_empty()).then(|| hidden.iter().map(|&cell| (cell, chance(cell))).collect())
}
