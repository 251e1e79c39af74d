//! The answer of `solve`, as text and as JSON.

use std::io::Write;
use std::path::Path;

use puzl::minesweeper::{Position, Solution, Tile};
use puzl::{Cell, Error};
use serde::Serialize;

use super::marked_board::MarkedBoard;
use super::panel::Panel;
use super::reasons::Reasons;
use crate::cli::io::Object;
use crate::cli::io::stdout::{Output, OutputStyle};
use crate::cli::minesweeper::percent::percent;
use puzl::explanation::Explanation;

/// A position with its certain cells and its best move.
pub struct Advice {
    position: Position,
    pub solution: Solution,
    /// The cell to open, and its chance of being a mine.
    pub best: Option<(Cell, f64)>,
    reasons: Option<Reasons>,
}

impl Advice {
    /// The flags of `position` need not be those that `solution` trusted.
    pub fn new(position: &Position, solution: Solution) -> Self {
        let unflagged = solution.safe().find(|&cell| position.tile(cell) == Some(Tile::Hidden));
        let best = unflagged.or_else(|| solution.best());
        let best = best.and_then(|cell| Some((cell, solution.chance(cell)?)));
        Self { position: position.clone(), solution, best, reasons: None }
    }

    /// The advice where the mines are yet to be dealt around the first click, which is then safe.
    pub fn before_dealing(self) -> Self {
        Self { best: Some((self.position.size().centre(), 0.0)), ..self }
    }

    /// The advice with the reasons for its best move, or for there being none.
    pub fn explained(self) -> Self {
        match self.best {
            Some((cell, _)) => self.explaining(cell),
            None => Self { reasons: Some(Reasons::for_no_move(&self.solution)), ..self },
        }
    }

    /// The advice with the reasons for what it says of `cell`.
    pub fn explaining(self, cell: Cell) -> Self {
        Self { reasons: Some(Reasons::of(&self.solution, cell)), ..self }
    }

    /// Prints any reasons, the board and the move; or the JSON object that answers `file`.
    pub fn print(
        &self,
        shows_chances: bool,
        file: Option<&Path>,
        mut out: &Output,
    ) -> Result<(), Error> {
        if out.style == OutputStyle::Json {
            return self.json(file).print(out);
        }
        if let Some(explanation) = self.explanation() {
            write!(out, "{explanation}")?;
        }
        let board =
            MarkedBoard { position: &self.position, solution: &self.solution, shows_chances };
        if out.is_terminal {
            let (focus, clues) = match &self.reasons {
                Some(reasons) => (reasons.cell, reasons.clues.as_slice()),
                None => (self.best.map(|(cell, _)| cell), [].as_slice()),
            };
            Panel::new(board, focus, clues, out).print()?;
        } else {
            board.write_plain(out)?;
        }
        Ok(self.best_move().map_or(Ok(()), |best| writeln!(out, "{best}"))?)
    }

    /// The advice as an object. It has `cell`, `explanation` and `why` only if it is explained, and
    /// `why` is null where the explanation is not a proof.
    pub fn json<'a>(&'a self, file: Option<&'a Path>) -> Object<'a> {
        let why = |reasons: &Reasons| {
            let clues = reasons.clues.iter().copied().map(pair).collect();
            reasons.is_proof().then_some(Why { clues, total: reasons.uses_total })
        };
        let size = self.position.size();
        let chances = move |y| {
            (0..size.width).map(|x| self.solution.chance(Cell { x, y })).collect::<Vec<_>>()
        };
        Object::answering(file)
            .with("answer", self.best_move())
            .with("best", self.best.map(|(cell, _)| pair(cell)))
            .with_some("cell", self.reasons.as_ref().and_then(|reasons| reasons.cell).map(pair))
            .with("complete", self.solution.is_complete())
            .with_some("explanation", self.explanation())
            .with_list("mines", self.solution.mines().map(pair))
            .with_list("probabilities", (0..size.height).map(chances))
            .with_list("safe", self.solution.safe().map(pair))
            .with_some("why", self.reasons.as_ref().map(why))
    }

    /// The best move as `play` takes it, with its chance of being a mine as a comment.
    fn best_move(&self) -> Option<String> {
        let (cell, chance) = self.best?;
        Some(format!("open {cell}  # {}% risk", percent(chance, 1)))
    }

    fn explanation(&self) -> Option<Explanation> {
        let reasons = self.reasons.as_ref()?;
        let mut explanation = Explanation::default();
        explanation.say(&reasons.headline);
        reasons.paragraphs.iter().for_each(|line| explanation.say(line));
        Some(explanation)
    }
}

#[derive(Serialize)]
struct Why {
    clues: Vec<[usize; 2]>,
    total: bool,
}

fn pair(cell: Cell) -> [usize; 2] {
    [cell.x, cell.y]
}
