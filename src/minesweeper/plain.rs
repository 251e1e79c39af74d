//! The puzzle as it is stated, cell by cell and layout by layout: the twins that prove the
//! vectorised annotation and the counting solver.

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
    let (tiles, size) = (&position.tiles, position.size());
    let hidden: Vec<Cell> = size.cells().filter(|&cell| tiles[cell] == Tile::Hidden).collect();
    let mut mines = Grid::from_fn(size, |cell| tiles[cell] == Tile::Flag);
    let (mut layouts, mut with_mine) = (0.0, vec![0.0; hidden.len()]);
    for bits in 0..1u64 << hidden.len() {
        hidden.iter().enumerate().for_each(|(bit, &cell)| mines[cell] = bits >> bit & 1 == 1);
        let is_met = |(cell, &tile): (Cell, &Tile)| match tile {
            Tile::Clue(clue) => {
                size.neighbours(cell).filter(|&near| mines[near]).count() == usize::from(clue)
            }
            _ => true,
        };
        let total = mines.values().iter().filter(|&&is_mine| is_mine).count() as u64;
        if position.mines.is_none_or(|wanted| wanted == total) && tiles.iter().all(is_met) {
            layouts += 1.0;
            with_mine
                .iter_mut()
                .zip(&hidden)
                .for_each(|(count, &cell)| *count += f64::from(mines[cell]));
        }
    }
    (layouts > 0.0).then(|| {
        hidden.into_iter().zip(with_mine).map(|(cell, count)| (cell, count / layouts)).collect()
    })
}
