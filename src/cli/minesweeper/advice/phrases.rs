//! Lists and counts in English, for the sentences of an explanation.

use puzl::Cell;

/// A list of more items than this names only the first few.
const MAX_LISTED: usize = 8;

/// A cell in a sentence. Without brackets, its comma would be lost among those of a list.
pub fn at(cell: Cell) -> String {
    format!("({cell})")
}

/// `(0,0), (1,0) and (2,0)`.
pub fn cells(cells: &[Cell]) -> String {
    list(cells.iter().copied().map(at).collect())
}

/// `a, b and c`, or `a, b, … and 20 more`.
pub fn list(mut items: Vec<String>) -> String {
    if items.len() > MAX_LISTED {
        let rest = items.split_off(MAX_LISTED - 1);
        items.push(format!("{} more", rest.len()));
    }
    match items.as_slice() {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}

/// `no mine`, `1 mine` or `2 mines`.
pub fn count(number: usize, noun: &str) -> String {
    match number {
        0 => format!("no {noun}"),
        1 => format!("1 {noun}"),
        _ => format!("{number} {noun}s"),
    }
}
