//! What the game teaches: a hint with its reason, and whether a loss could have been avoided.
//!
//! Each function takes the player's `position`, and the `solution` of it without its flags.

use puzl::Cell;
use puzl::minesweeper::{Position, Solution, Tile};

use crate::cli::minesweeper::advice::Reasons;
use crate::cli::minesweeper::percent::percent;

/// How many safe cells are compared for the shortest proof. Each costs some milliseconds.
const PROOFS_TRIED: usize = 8;

const TOO_TANGLED: &str = "the position is too tangled to count, and no safe cell was found";

/// A conclusion, with its reasons.
pub struct Lesson {
    /// The cell that the player is pointed to.
    pub cell: Option<Cell>,
    /// The conclusion, and then the reasoning.
    pub paragraphs: Vec<String>,
    /// The clues that the reasoning rests on.
    pub clues: Vec<Cell>,
}

/// A safe cell near the cursor, or else the best guess.
pub fn hint(position: &Position, solution: &Solution, cursor: Cell) -> Lesson {
    let and_unflag =
        |cell| if position.tile(cell) == Some(Tile::Flag) { "; take its flag off" } else { "" };
    if let Some((cell, proof)) = easiest_safe_cell(position, solution, cursor) {
        let headline = format!("Hint: {cell} is safe{}.", and_unflag(cell));
        return Lesson::explained(cell, headline, proof);
    }
    let Some((cell, chance)) = best_guess(solution) else {
        return Lesson::bare(format!("No hint: {TOO_TANGLED}."));
    };
    let headline = format!(
        "Hint: {cell} is the best guess, with a {}% chance of a mine{}.",
        percent(chance, 1),
        and_unflag(cell)
    );
    Lesson::explained(cell, headline, Reasons::of(solution, cell))
}

/// Names a safe cell that the player could have opened in place of the mine that `exploded`. If
/// there was none, it compares their guess with the best one.
pub fn after_loss(position: &Position, solution: &Solution, exploded: Cell) -> Lesson {
    let about_the_click = match solution.chance(exploded) {
        Some(1.0) => format!("{exploded} was certainly a mine"),
        Some(chance) => format!("{exploded} had a {}% chance of a mine", percent(chance, 1)),
        None => format!("{exploded} was a mine"),
    };
    if let Some((cell, proof)) = easiest_safe_cell(position, solution, exploded) {
        return Lesson::explained(
            cell,
            format!("{about_the_click}, but {cell} was safe (S)."),
            proof,
        );
    }
    let Some((best, chance)) = best_guess(solution) else {
        return Lesson::bare(format!("{about_the_click}; {TOO_TANGLED}."));
    };
    let comparison = if best == exploded {
        "It was the best guess.".to_owned()
    } else {
        format!("The solver's guess, {best}, had {}%.", percent(chance, 1))
    };
    Lesson::bare(format!("No cell was certainly safe. {about_the_click}. {comparison}"))
}

impl Lesson {
    fn explained(cell: Cell, headline: String, reasons: Reasons) -> Self {
        let is_proof = reasons.is_proof();
        let mut paragraphs = [vec![headline], reasons.paragraphs].concat();
        // As one paragraph, most proofs fit in the few rows under the board.
        if is_proof {
            paragraphs = vec![paragraphs.join(" ")];
        }
        Self { cell: Some(cell), paragraphs, clues: reasons.clues }
    }

    fn bare(headline: String) -> Self {
        Self { cell: None, paragraphs: vec![headline], clues: vec![] }
    }
}

fn best_guess(solution: &Solution) -> Option<(Cell, f64)> {
    let cell = solution.best()?;
    Some((cell, solution.chance(cell)?))
}

/// Of the safe cells nearest to `focus`, the one whose proof needs the fewest clues. A cell under
/// a wrong flag is named only if no other is safe.
fn easiest_safe_cell(
    position: &Position,
    solution: &Solution,
    focus: Cell,
) -> Option<(Cell, Reasons)> {
    let mut safe: Vec<Cell> = solution.safe().collect();
    let is_unflagged = |cell: &Cell| position.tile(*cell) == Some(Tile::Hidden);
    if safe.iter().any(is_unflagged) {
        safe.retain(is_unflagged);
    }
    safe.sort_by_key(|cell| cell.x.abs_diff(focus.x).pow(2) + cell.y.abs_diff(focus.y).pow(2));
    // In a position that is too hard to count, even one proof may be slow.
    safe.truncate(if solution.is_complete() { PROOFS_TRIED } else { 1 });

    let with_flags = solution_with_proven_flags(position, solution);
    let solution = with_flags.as_ref().unwrap_or(solution);
    safe.into_iter()
        .map(|cell| (cell, Reasons::of(solution, cell)))
        .min_by_key(|(_, proof)| (!proof.is_proof(), proof.uses_total, proof.clues.len()))
}

/// The solution given those of the player's flags that are certainly right. A proof may then start
/// from them, and need not show again what the player has found already.
fn solution_with_proven_flags(position: &Position, solution: &Solution) -> Option<Solution> {
    let tiles: Vec<Tile> = (position.size().cells().zip(position.rows().flatten()))
        .map(|(cell, &tile)| match tile {
            Tile::Flag if solution.chance(cell) != Some(1.0) => Tile::Hidden,
            tile => tile,
        })
        .collect();
    if !solution.is_complete() || !tiles.contains(&Tile::Flag) {
        return None;
    }
    let proven = Position::from_tiles(position.size(), tiles).ok()?.with_mines(position.mines()?);
    proven.solve().ok()?.ok()
}
