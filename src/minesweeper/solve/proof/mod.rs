//! Why a cell is certain: a set of clues that forces it, and the reasoning from them in steps.
//!
//! Some clues *force* a cell if it is safe in every layout that meets them, or a mine in every one.
//! [`Proof::find`] proves such a [`claim`] in three stages, which share one [`Budget`] of work:
//!
//! 1. [`without_total`] looks for the fewest and nearest clues that force the cell by themselves.
//! 2. If all the clues together do not, [`with_total`] looks for some that do with the mine total.
//! 3. [`narrate`] turns the clues into [`step`]s that a player can follow.

mod claim;
mod narrate;
mod shrink;
mod step;
mod with_total;
mod without_total;

pub use step::{ClueState, Step};

use self::claim::Claim;
use super::budget::Budget;
use crate::minesweeper::Position;
use crate::util::grid::Cell;

/// The work allowed for one proof, in the steps of a [`Budget`]. That takes under a second, which
/// is over a thousand times as long as the average proof on an expert board.
const MAX_WORK: u64 = 4_000_000;

/// Clues that force one cell, given the flags, and from which nothing can be dropped.
///
/// ```
/// use puzl::minesweeper::{Position, Step};
/// use puzl::{Cell, Silent};
///
/// let position = Position::read("HHH\n11H\n".as_bytes(), &Silent)?;
/// let solution = position.solve()?.expect("a layout fits");
/// let proof = solution.proof(Cell { x: 2, y: 0 }).expect("the cell is certain");
/// assert_eq!(proof.clues(), [Cell { x: 0, y: 1 }, Cell { x: 1, y: 1 }]);
/// assert!(!proof.uses_total());
///
/// // The first clue's mine is the second's too, so the second's other cells are safe.
/// let [Step::TwoClues { first, safe, .. }] = proof.steps() else { panic!("one step") };
/// assert_eq!((first.number, first.hidden.len()), (1, 2));
/// assert_eq!(safe, &[Cell { x: 2, y: 0 }]);
/// # Ok::<(), puzl::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Proof {
    clues: Vec<Cell>,
    uses_total: bool,
    steps: Vec<Step>,
}

impl Proof {
    /// The clues, in reading order.
    pub fn clues(&self) -> &[Cell] {
        &self.clues
    }

    /// Whether the mine total is needed too. It is used only if all clues together are not enough.
    pub fn uses_total(&self) -> bool {
        self.uses_total
    }

    /// The reasoning. Each step builds on the cells that those before it have settled. The last one
    /// settles the cell itself or, after a [`Step::Suppose`], shows that no layout fits.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The proof of a `cell` that is known to be certain, unless finding it takes too long.
    pub(crate) fn find(position: &Position, cell: Cell, is_mine: bool) -> Option<Self> {
        let budget = Budget::new(MAX_WORK);
        let claim = Claim::new(position, cell, is_mine);
        let (mut clues, uses_total) = match without_total::clues(&claim, &budget).ok()? {
            Some(clues) => (clues, false),
            None => (with_total::clues(&claim, &budget).ok()?, true),
        };
        let steps = narrate::steps(&claim, &clues, uses_total, &budget).ok()?;
        clues.sort_unstable();
        let clues = clues.into_iter().map(|clue| claim.shown.cell(clue)).collect();
        Some(Self { clues, uses_total, steps })
    }
}
