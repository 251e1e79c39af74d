//! Dropping from a proof every clue that it can do without.

use crate::minesweeper::solve::budget::OutOfSteps;

/// A subset of `clues` that still `forces` the cell, and from which none can be dropped. The clues
/// come nearest first, and the farthest are dropped first.
///
/// It tries to drop all of them, then halves, then quarters, and so on, which is quick where few
/// are needed. A clue that is needed stays needed as others go, so one last pass, clue by clue, is
/// enough.
pub(super) fn shrink<T: Copy>(
    mut clues: Vec<T>,
    mut forces: impl FnMut(&[T]) -> Result<bool, OutOfSteps>,
) -> Result<Vec<T>, OutOfSteps> {
    let mut run = clues.len();
    while run > 0 {
        let mut end = clues.len();
        while end > 0 {
            let start = end.saturating_sub(run);
            let rest = [&clues[..start], &clues[end..]].concat();
            if forces(&rest)? {
                clues = rest;
            }
            end = start;
        }
        run /= 2;
    }
    Ok(clues)
}
