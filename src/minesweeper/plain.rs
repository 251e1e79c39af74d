//! The puzzle as it is stated, cell by cell: the plain twin of the vectorised annotation.

use super::Format;
use crate::util::grid::Size;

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
