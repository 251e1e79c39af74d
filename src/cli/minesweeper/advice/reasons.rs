//! What there is to say about one cell of a solved position.

use puzl::Cell;
use puzl::minesweeper::{Solution, Tile};

use super::phrases::at;
use super::{guess_words, proof_words};
use crate::cli::minesweeper::percent::percent;

/// Why a cell is certain, or how it stands as a guess, in plain sentences.
#[derive(Clone, Default)]
pub struct Reasons {
    /// The cell that they are about.
    pub cell: Option<Cell>,
    /// The conclusion.
    pub headline: String,
    /// The reasoning, in paragraphs that are not yet wrapped. They fit on about a screen.
    pub paragraphs: Vec<String>,
    /// If they are a proof: its clues, in reading order, and whether it needs the mine total.
    pub clues: Vec<Cell>,
    pub uses_total: bool,
}

impl Reasons {
    /// The reasons for `cell`. They take a bounded amount of work.
    pub fn of(solution: &Solution, cell: Cell) -> Self {
        let name = at(cell);
        let reasons = match (solution.position().tile(cell), solution.chance(cell)) {
            (_, Some(0.0)) => Self::for_certain(solution, cell, false),
            (_, Some(1.0)) => Self::for_certain(solution, cell, true),
            (_, Some(chance)) => Self::for_uncertain(solution, cell, chance),
            (Some(Tile::Flag), _) => Self::saying(format!("{name} has a flag, which is trusted.")),
            (Some(Tile::Hidden), _) if solution.search_limit().is_some() => Self::saying(format!(
                "{name} was not found to be certain. {}",
                no_chances(solution)
            )),
            (Some(Tile::Hidden), _) => Self::saying(format!(
                "The clues allow {name} to be safe, and to be a mine. {}",
                no_chances(solution)
            )),
            _ => Self::saying(format!("{name} is open already.")),
        };
        Self { cell: Some(cell), ..reasons }
    }

    /// Why a solution has no best move.
    pub fn for_no_move(solution: &Solution) -> Self {
        let position = solution.position();
        let mut hidden =
            position.size().cells().filter(|&cell| position.tile(cell) == Some(Tile::Hidden));
        if hidden.all(|cell| solution.chance(cell) == Some(1.0)) {
            return Self::saying(
                "Every safe cell is open, so there is no move to make.".to_owned(),
            );
        }
        Self::saying(format!("The clues make no cell safe. {}", no_chances(solution)))
    }

    /// Whether they are a proof. A cell that is not certain has none, and nor has one whose proof
    /// takes too long to find.
    pub fn is_proof(&self) -> bool {
        self.uses_total || !self.clues.is_empty()
    }

    fn saying(headline: String) -> Self {
        Self { headline, ..Self::default() }
    }

    fn for_certain(solution: &Solution, cell: Cell, is_mine: bool) -> Self {
        let claim = proof_words::Claim { cell, is_mine, total: solution.position().mines() };
        let Some(proof) = solution.proof(cell) else {
            return Self {
                paragraphs: vec!["Finding the clues that show it would take too long.".to_owned()],
                ..Self::saying(format!("{} in every layout that fits.", claim.statement()))
            };
        };
        Self {
            paragraphs: claim.reasoning(&proof),
            clues: proof.clues().to_vec(),
            uses_total: proof.uses_total(),
            ..Self::saying(claim.headline(&proof))
        }
    }

    fn for_uncertain(solution: &Solution, cell: Cell, chance: f64) -> Self {
        let its_chance = format!("a mine chance of {}%", percent(chance, 1));
        let Some(guess) = solution.guess() else {
            let safe = solution.safe().next().map(at);
            return Self {
                paragraphs: Vec::from_iter(
                    safe.map(|safe| format!("No guess is needed: {safe} is safe.")),
                ),
                ..Self::saying(format!("{} is not certain: it has {its_chance}.", at(cell)))
            };
        };
        let headline = match guess.candidates[0].cell {
            best if best == cell => {
                format!("No cell is safe. The best guess is {}, with {its_chance}.", at(cell))
            }
            best => format!("{} has {its_chance}. The best guess is {}.", at(cell), at(best)),
        };
        Self { paragraphs: guess_words::reasoning(&guess), ..Self::saying(headline) }
    }
}

/// Why an uncertain cell has no chance.
fn no_chances(solution: &Solution) -> &'static str {
    if solution.is_complete() {
        "Without a mine total there are no chances to guess by."
    } else {
        "The layouts are too many to count, so there are no chances to guess by."
    }
}
