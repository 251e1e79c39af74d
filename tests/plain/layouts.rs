//! Minesweeper layout by layout: the plain twin of the solver that counts them.

use puzl::Cell;
use puzl::minesweeper::{Position, Tile};

/// The chance of a mine in each hidden cell, from trying every way to fill them, unless none fits.
/// Without a total, every way that meets the clues counts alike.
pub fn chances(position: &Position) -> Option<Vec<(Cell, f64)>> {
    let hidden = cells_with(position, Tile::Hidden);
    let flags = cells_with(position, Tile::Flag);
    let mut layouts = vec![];
    for bits in 0..1u32 << hidden.len() {
        let chosen = (0..hidden.len()).filter(|bit| bits >> bit & 1 == 1).map(|bit| hidden[bit]);
        let mines: Vec<Cell> = chosen.chain(flags.iter().copied()).collect();
        if fits(position, &mines) {
            layouts.push(mines);
        }
    }
    if layouts.is_empty() {
        return None;
    }
    let chance = |cell| {
        let with_mine = layouts.iter().filter(|mines| mines.contains(&cell)).count();
        with_mine as f64 / layouts.len() as f64
    };
    Some(hidden.iter().map(|&cell| (cell, chance(cell))).collect())
}

fn cells_with(position: &Position, tile: Tile) -> Vec<Cell> {
    position.size().cells().filter(|&cell| position.tile(cell) == Some(tile)).collect()
}

/// Whether these `mines` meet every clue, and the total if there is one.
fn fits(position: &Position, mines: &[Cell]) -> bool {
    let size = position.size();
    let is_met = |cell| match position.tile(cell) {
        Some(Tile::Clue(clue)) => {
            size.neighbours(cell).filter(|near| mines.contains(near)).count() == usize::from(clue)
        }
        _ => true,
    };
    position.mines().is_none_or(|total| total == mines.len() as u64) && size.cells().all(is_met)
}
