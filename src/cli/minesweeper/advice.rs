//! A solved position as the user reads it, in `solve` and as a hint in `play`: the board with its
//! certain cells marked and the best move, as text or as JSON.

use std::io::Write;
use std::path::Path;

use puzl::minesweeper::{Lesson, Position, Proof, Solution, Tile, percent};
use puzl::{Cell, Error};
use serde_json::json;

use super::marked_board::MarkedBoard;
use crate::cli::io::{Object, Output, OutputStyle};

/// A position with its certain cells and its best move.
pub struct Advice {
    position: Position,
    pub solution: Solution,
    /// The cell to open, and its chance of being a mine.
    pub best: Option<(Cell, f64)>,
    lesson: Option<Lesson>,
}

impl Advice {
    /// The flags of `position` need not be those that `solution` trusted. A safe cell under one of
    /// them is the move only if no other is safe.
    pub fn new(position: &Position, solution: Solution) -> Self {
        let unflagged = solution.safe().filter(|&cell| position.tile(cell) == Some(Tile::Hidden));
        let best = solution.easiest(unflagged).or_else(|| solution.best());
        let best = best.and_then(|cell| Some((cell, solution.chance(cell)?)));
        Self { position: position.clone(), solution, best, lesson: None }
    }

    /// The advice where the mines are yet to be dealt around the first click, which is then safe.
    pub fn before_dealing(self) -> Self {
        Self { best: Some((self.position.size().centre(), 0.0)), ..self }
    }

    /// The advice with the reasons for its best move, or for there being none.
    pub fn explained(self) -> Self {
        match self.best {
            Some((cell, _)) => self.explaining(cell),
            None => Self { lesson: Some(self.solution.explain()), ..self },
        }
    }

    /// The advice with the reasons for what it says of `cell`.
    pub fn explaining(self, cell: Cell) -> Self {
        Self { lesson: Some(self.solution.explain_cell(cell)), ..self }
    }

    /// Prints any reasons, the board and the move; or the JSON object that answers `file`.
    pub fn print(
        &self,
        shows_chances: bool,
        file: Option<&Path>,
        mut out: &Output,
    ) -> Result<(), Error> {
        let Self { position, solution, best, lesson } = self;
        if out.style == OutputStyle::Json {
            return self.json(file).print(out);
        }
        let (mut focus, mut clues) = (best.map(|(cell, _)| cell), [].as_slice());
        if let Some(lesson) = lesson {
            write!(out, "{}", lesson.explanation())?;
            (focus, clues) = (lesson.cell(), lesson.clues());
        }
        MarkedBoard { position, solution, shows_chances, focus, clues }.print(out)?;
        Ok(self.best_move().map_or(Ok(()), |best| writeln!(out, "{best}"))?)
    }

    /// The advice as an object. It has `cell`, `explanation` and `why` only if it is explained, and
    /// `why` is null where the explanation is not a proof.
    pub fn json<'a>(&'a self, file: Option<&'a Path>) -> Object<'a> {
        let (solution, lesson) = (&self.solution, self.lesson.as_ref());
        let pair = |cell: Cell| [cell.x, cell.y];
        let why = |proof: &Proof| {
            let clues = Vec::from_iter(proof.clues().iter().copied().map(pair));
            json!({ "clues": clues, "pattern": proof.pattern(), "total": proof.uses_total() })
        };
        let size = self.position.size();
        let row = move |y| Vec::from_iter((0..size.width).map(|x| solution.chance(Cell { x, y })));
        Object::answering(file)
            .with("answer", self.best_move())
            .with("best", self.best.map(|(cell, _)| pair(cell)))
            .with_some("cell", lesson.and_then(Lesson::cell).map(pair))
            .with("complete", solution.is_complete())
            .with_some("explanation", lesson.map(Lesson::explanation))
            .with_list("mines", solution.mines().map(pair))
            .with_list("probabilities", (0..size.height).map(row))
            .with_list("safe", solution.safe().map(pair))
            .with_some("why", lesson.map(|lesson| lesson.proof().map(why)))
    }

    /// The best move as `play` takes it, with its chance of being a mine as a comment.
    fn best_move(&self) -> Option<String> {
        let (cell, chance) = self.best?;
        Some(format!("open {cell}  # {}% risk", percent(chance, 1)))
    }
}
