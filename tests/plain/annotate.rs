//! The plain twin of the annotator: it counts the neighbours of each cell.

use puzl::Size;
use puzl::minesweeper::Format;

/// Annotates one clean field, as `generate` writes it but with no size line.
pub fn annotate(text: &str, format: Format) -> String {
    let (mine, step) = if format == Format::Spaced { (b'x', 2) } else { (b'*', 1) };
    let rows: Vec<Vec<u8>> = text.lines().map(|row| row.bytes().step_by(step).collect()).collect();
    let size = Size { width: rows.first().map_or(0, Vec::len), height: rows.len() };
    let mut answer = String::new();
    for cell in size.cells() {
        let clue = size.neighbours(cell).filter(|near| rows[near.y][near.x] == mine).count();
        answer.push(char::from(match clue {
            _ if rows[cell.y][cell.x] == mine => mine,
            0 if format == Format::Garden => b' ',
            _ => b'0' + clue as u8,
        }));
        if cell.x + 1 == size.width {
            answer.push('\n');
        } else if format == Format::Spaced {
            answer.push(' ');
        }
    }
    answer
}
