//! The steps of a proof, as data that a caller can put into words.

use crate::util::grid::Cell;

/// A clue and the cells around it, just before one step of a [`Proof`](crate::minesweeper::Proof).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClueState {
    /// Where it is.
    pub cell: Cell,
    /// The number that it shows.
    pub number: u8,
    /// The known mines around it: flags, and cells that earlier steps found or supposed to be
    /// mines.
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
    /// Two clues share cells. Say that the first needs k more mines than the second, and has just k
    /// cells that the second does not touch. Then those k are mines, and the cells that only the
    /// second touches are safe. For a 2 beside a 1, k is 1.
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
    /// The mine total settles every cell that is still hidden: no mine is left, so all are safe; or
    /// as many mines as cells are left, so all are mines.
    #[non_exhaustive]
    Total {
        /// The flags, and the mines that earlier steps have found.
        known: usize,
        /// The mine total less `known`.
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
        /// The fewest mines, besides those `known`, that meet the clues.
        fewest: usize,
        /// The most such mines, counting one in every hidden cell that touches none of the clues.
        most: usize,
    },
}
