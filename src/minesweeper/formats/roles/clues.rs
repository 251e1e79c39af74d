//! Checking clues against their neighbours, three rows at a time.

use super::Kind;
use crate::minesweeper::formats::legend::Role;

/// In [`Row::clues`], a cell that is not checked.
const NO_CLUE: u8 = u8::MAX;

/// Checks the rows of one board after another as they come.
///
/// In a field, each clue must count the mines around it. In a position, each zero must have no
/// hidden cell or flag around it, since a game opens the neighbours of a zero.
pub struct ClueCheck {
    kind: Kind,
    /// For each symbol, 1 if a clue counts it, and else 0.
    weight_of: [u8; 256],
    /// For each symbol, the count that it calls for, or `NO_CLUE`.
    clue_of: [u8; 256],
    above: Row,
    /// The row that waits for the one below it.
    middle: Row,
    below: Row,
    /// The sums of the columns of those three rows, with a 0 at each end.
    columns: Vec<u8>,
}

#[derive(Default)]
struct Row {
    weights: Vec<u8>,
    clues: Vec<u8>,
}

/// The clues of a row that do not fit.
pub struct WrongClues {
    pub count: usize,
    pub first_column: usize,
}

impl ClueCheck {
    pub fn new(kind: Kind, roles: &[Role]) -> Self {
        let mut check = Self {
            kind,
            weight_of: [0; 256],
            clue_of: [NO_CLUE; 256],
            above: Row::default(),
            middle: Row::default(),
            below: Row::default(),
            columns: vec![],
        };
        check.set_roles(roles);
        check
    }

    /// Takes in the `roles` of the symbols, to which some may have been added.
    pub fn set_roles(&mut self, roles: &[Role]) {
        for (symbol, &role) in roles.iter().enumerate() {
            self.weight_of[symbol] = matches!(role, Role::Mine | Role::Hidden | Role::Flag).into();
            self.clue_of[symbol] = match role {
                Role::Clue(clue) if clue == 0 || self.kind == Kind::Field => clue,
                _ => NO_CLUE,
            };
        }
    }

    /// Takes the next `row` of the board, and checks the one above it.
    pub fn push(&mut self, row: &[u8]) -> Option<WrongClues> {
        self.below.weights.clear();
        self.below.weights.extend(row.iter().map(|&symbol| self.weight_of[usize::from(symbol)]));
        self.below.clues.clear();
        self.below.clues.extend(row.iter().map(|&symbol| self.clue_of[usize::from(symbol)]));
        let wrong = self.check_middle();
        std::mem::swap(&mut self.above, &mut self.middle);
        std::mem::swap(&mut self.middle, &mut self.below);
        wrong
    }

    /// Ends the board, and checks its last row.
    pub fn finish(&mut self) -> Option<WrongClues> {
        // An empty row stands for the edge of the board. The first push checks the last row, and
        // the second clears it out before the next board.
        let wrong = self.push(&[]);
        self.push(&[]);
        wrong
    }

    fn check_middle(&mut self) -> Option<WrongClues> {
        let clues = &self.middle.clues;
        self.columns.clear();
        self.columns.resize(clues.len() + 2, 0);
        for row in [&self.above, &self.middle, &self.below] {
            for (sum, weight) in self.columns[1..].iter_mut().zip(&row.weights) {
                *sum += weight;
            }
        }
        // A clue has no weight itself, so the three columns around it add up to its neighbours.
        let around = self.columns.iter().zip(&self.columns[1..]).zip(&self.columns[2..]);
        let mut are_wrong = clues
            .iter()
            .zip(around)
            .map(|(&clue, ((left, own), right))| (clue != NO_CLUE) & (clue != left + own + right));
        let count = are_wrong.clone().map(usize::from).sum();
        if count == 0 {
            return None;
        }
        let first_column = are_wrong.position(|is_wrong| is_wrong)?;
        Some(WrongClues { count, first_column })
    }
}
