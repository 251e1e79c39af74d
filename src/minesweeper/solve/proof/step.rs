//! The steps of a proof, as data that a caller can put into words.

use crate::util::grid::Cell;

/// A clue as it stands at one step of a [`Proof`](crate::minesweeper::Proof).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClueState {
    /// Where it is.
    pub cell: Cell,
    /// The number that it shows.
    pub number: u8,
    /// The flags around it, and the mines that earlier steps have put there.
    pub mines: u8,
    /// Its hidden neighbours that no earlier step has settled, in reading order.
    pub hidden: Vec<Cell>,
}

/// One step of a [`Proof`](crate::minesweeper::Proof). A list of `safe` cells leaves out those that
/// the rest of the proof has no use for.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// A clue has all its mines, so its other cells are safe; or it has just enough cells left for
    /// them, so those are mines.
    #[non_exhaustive]
    OneClue {
        /// The clue.
        clue: ClueState,
        /// The cells that it shows to be safe.
        safe: Vec<Cell>,
        /// The cells that it shows to be mines.
        mines: Vec<Cell>,
    },
    /// One clue needs as many more mines than another as it has cells that the other lacks. So
    /// those are mines, and the cells that only the other has are safe.
    #[non_exhaustive]
    TwoClues {
        /// The clue that needs more mines, or as many.
        first: ClueState,
        /// The other clue.
        second: ClueState,
        /// Cells of the second clue alone.
        safe: Vec<Cell>,
        /// The cells of the first clue alone.
        mines: Vec<Cell>,
    },
    /// The total leaves no mine for the cells that are still hidden, or one for each of them.
    #[non_exhaustive]
    Total {
        /// The flags, and the mines that earlier steps have found.
        known: usize,
        /// The rest of the total.
        left: usize,
    },
    /// From here on, the cell is supposed to be the opposite of what is to be proved.
    Suppose,
    /// No layout meets all of these clues, so the supposition was wrong. With more than two clues,
    /// it may take trying cases to see that.
    #[non_exhaustive]
    BrokenClues {
        /// The clues.
        clues: Vec<ClueState>,
    },
    /// No layout meets these clues and has the right total, so the supposition was wrong.
    #[non_exhaustive]
    BrokenTotal {
        /// The clues that still touch a hidden cell, nearest first.
        clues: Vec<ClueState>,
        /// The flags, and the mines that earlier steps have found or supposed.
        known: usize,
        /// The fewest further mines that meet the clues.
        fewest: usize,
        /// The most, with a mine in every hidden cell that touches none of the clues.
        most: usize,
    },
}
