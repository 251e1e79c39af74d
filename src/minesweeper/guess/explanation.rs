//! A guess with the reasons for it, as the figures that `explain` puts into words.

use crate::util::grid::Cell;

/// The best few cells to open when none is safe, and why the first of them was chosen.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Guess {
    /// One to four cells, the chosen one first. If another cell is less likely to be a mine than
    /// the chosen one, the safest of all is among them.
    pub(crate) candidates: Vec<Candidate>,
    /// How they were compared.
    pub(crate) reason: Reason,
}

/// How the candidates for a guess were compared.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Reason {
    /// Every way to play on was searched, and no cell [wins](Candidate::wins) more layouts than the
    /// chosen one.
    Endgame {
        /// The layouts that fit, all equally likely.
        layouts: u64,
        /// `None` if those are layouts of the whole board. Otherwise they are the layouts of this
        /// many cells, about which nothing outside them will ever tell more.
        enclosed: Option<usize>,
    },
    /// Wherever the chosen cell is a mine, swapping the mines and the safe cells among `cells`
    /// gives a layout that no other clue can ever tell apart. So waiting would gain nothing.
    FiftyFifty {
        /// Two cells side by side, or four in a square. The chosen cell is one of them.
        cells: Vec<Cell>,
    },
    /// Each cell was given a [score](Candidate::score), from what would follow each number that it
    /// might show.
    Lookahead,
}

/// A cell that might be opened as a guess.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Candidate {
    /// The cell.
    pub(crate) cell: Cell,
    /// The chance that it is a mine.
    pub(crate) chance: f64,
    /// The chance that it is safe, and that its number then proves another cell safe or wins the
    /// game. Only lookahead gives it, and not on a board that is too large to look ahead on.
    pub(crate) progress: Option<f64>,
    /// The chance of surviving both this move and the safest move after it. It is given along with
    /// `progress`.
    pub(crate) survives_two: Option<f64>,
    /// An estimate of the chance to win the game by this move, as a share of the chosen cell's. It
    /// is given along with `progress`, but not for a cell that was passed over without a search:
    /// one that would tell nothing, or one in a small area that is better left until the end.
    pub(crate) score: Option<f64>,
    /// In an endgame, the layouts that are won by this move and the best play after it.
    pub(crate) wins: Option<u64>,
}

/// The most candidates that a [`Guess`] lists.
pub(super) const LISTED_CANDIDATES: usize = 4;

impl Candidate {
    /// A candidate of which only the chance is known.
    pub(super) fn new(cell: Cell, chance: f64) -> Self {
        Self { cell, chance, progress: None, survives_two: None, score: None, wins: None }
    }
}

/// Cuts `ranked`, which has the best first, down to those that a [`Guess`] lists. The one with the
/// lowest `chance` of a mine stays, since a reader will ask why it was not chosen.
pub(super) fn shortlist<T>(mut ranked: Vec<T>, chance: impl Fn(&T) -> f64) -> Vec<T> {
    let safest =
        (0..ranked.len()).min_by(|&a, &b| chance(&ranked[a]).total_cmp(&chance(&ranked[b])));
    if let Some(safest) = safest.filter(|&safest| safest >= LISTED_CANDIDATES) {
        ranked.swap(safest, LISTED_CANDIDATES - 1);
    }
    ranked.truncate(LISTED_CANDIDATES);
    ranked
}
