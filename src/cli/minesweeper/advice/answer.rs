//! The answer of `solve`, as text and as JSON.

use std::io::{self, Write};
use std::path::Path;

use puzl::Cell;
use puzl::minesweeper::{Position, Solution, Tile};
use serde::{Serialize, Serializer};

use super::marked_board::MarkedBoard;
use super::panel::Panel;
use super::reasons::Reasons;
use crate::cli::io::json::JsonObject;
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
    ) -> io::Result<()> {
        if out.style == OutputStyle::Json {
            return self.json().stream(JsonObject::begin(out, file)?);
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
        self.best_move().map_or(Ok(()), |best| writeln!(out, "{best}"))
    }

    pub fn json(&self) -> AdviceJson<'_> {
        let why = |reasons: &Reasons| {
            let clues = reasons.clues.iter().copied().map(pair).collect();
            reasons.is_proof().then_some(Why { clues, total: reasons.uses_total })
        };
        AdviceJson {
            answer: self.best_move(),
            best: self.best.map(|(cell, _)| pair(cell)),
            cell: self.reasons.as_ref().and_then(|reasons| reasons.cell).map(pair),
            complete: self.solution.is_complete(),
            explanation: self.explanation(),
            mines: self.solution.mines().map(pair).collect(),
            probabilities: ChanceRows(&self.solution),
            safe: self.solution.safe().map(pair).collect(),
            why: self.reasons.as_ref().map(why),
        }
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

/// The advice as a JSON object. It has `cell`, `explanation` and `why` only if it is explained.
#[derive(Serialize)]
pub struct AdviceJson<'a> {
    answer: Option<String>,
    best: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<[usize; 2]>,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<Explanation>,
    mines: Vec<[usize; 2]>,
    probabilities: ChanceRows<'a>,
    safe: Vec<[usize; 2]>,
    /// It is null where the explanation is not a proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<Option<Why>>,
}

#[derive(Serialize)]
struct Why {
    clues: Vec<[usize; 2]>,
    total: bool,
}

impl AdviceJson<'_> {
    /// Writes it key by key. As one tree of JSON values, a large board would fill memory.
    fn stream(self, mut object: JsonObject<'_, &Output>) -> io::Result<()> {
        object.entry("answer", self.answer)?;
        object.entry("best", self.best)?;
        self.cell.map_or(Ok(()), |cell| object.entry("cell", cell))?;
        object.entry("complete", self.complete)?;
        self.explanation.map_or(Ok(()), |lines| object.entry("explanation", lines))?;
        object.entry("mines", self.mines)?;
        object.entry("probabilities", self.probabilities)?;
        object.entry("safe", self.safe)?;
        self.why.map_or(Ok(()), |why| object.entry("why", why))?;
        object.end().map(drop)
    }
}

/// The chance of each cell, or null, as a list of rows that are made one at a time.
struct ChanceRows<'a>(&'a Solution);

impl Serialize for ChanceRows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let size = self.0.position().size();
        let row = |y| (0..size.width).map(|x| self.0.chance(Cell { x, y })).collect::<Vec<_>>();
        serializer.collect_seq((0..size.height).map(row))
    }
}

fn pair(cell: Cell) -> [usize; 2] {
    [cell.x, cell.y]
}
