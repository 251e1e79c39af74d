//! A solved position: the chance of each hidden cell, and the best move.

use super::guess::{self, Guess};
use super::solve::{Chances, Contradiction, CountError, Fact, Knowledge};
use super::{Position, Tile};
use crate::error::Result;
use crate::limit::LimitError;
use crate::util::grid::{Cell, Grid};

/// What can be known of a position's hidden cells.
///
/// ```
/// use puzl::minesweeper::Position;
/// use puzl::{Cell, Silent};
///
/// // Either one mine is between the clues and one in the last column, in 3 × 3 ways, or each clue
/// // has a mine of its own, in 5 × 5 ways.
/// let position = Position::read("6x3x2\nHHHHHH\nH1H1HH\nHHHHHH\n".as_bytes(), &Silent)?;
/// let solution = position.solve()?.expect("a layout fits");
/// assert_eq!(solution.chance(Cell { x: 0, y: 0 }), Some(5.0 / 34.0));
/// assert!(solution.is_interior(Cell { x: 5, y: 0 }));
/// assert_eq!(solution.interior_chance(), Some(3.0 / 34.0));
/// assert_eq!(solution.safe().count(), 0);
/// assert!(solution.best().is_some(), "there is a best guess");
/// # Ok::<(), puzl::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Solution {
    position: Position,
    by_cell: Grid<Option<f64>>,
    /// The position with every certain cell settled.
    knowledge: Knowledge,
    /// The count of the layouts, or the limit that it passed.
    count: Result<Chances, LimitError>,
    /// The limit that the search for certain cells passed, after the count had failed.
    search_limit: Option<LimitError>,
}

/// What to do with a position whose layouts are too many to count.
#[derive(Clone, Copy, PartialEq, Eq)]
enum IfTooHard {
    Refuse,
    FindCertainCells,
}

impl Position {
    /// Works out every hidden cell. The outer error is a refusal of a position that is too hard;
    /// the inner one is the answer that no layout fits.
    pub fn solve(&self) -> Result<Result<Solution, Contradiction>> {
        separate_errors(Solution::new(self, IfTooHard::Refuse))
    }

    /// Works out as much as can be. That is what [`solve`](Self::solve) gives, unless the layouts
    /// are too many to count. Then the solution is not [complete](Solution::is_complete): it has
    /// the cells that the clues make certain, but no other chances, and nothing that the mine total
    /// adds.
    ///
    /// It is refused only if the search for those cells passes its own limit with no safe cell
    /// found.
    ///
    /// ```
    /// use puzl::minesweeper::Position;
    /// use puzl::{Cell, Silent};
    ///
    /// // A wide lattice of clues, each of which shares cells with the eight around it.
    /// let hidden = "H".repeat(81);
    /// let rows = format!("{hidden}\n{}H\n", "H1".repeat(40)).repeat(40) + &hidden;
    /// let position = Position::read(rows.replacen('1', "0", 1).as_bytes(), &Silent)?;
    /// let solution = position.with_mines(1_000).analyse()?.expect("a layout fits");
    /// assert!(!solution.is_complete() && solution.count_limit().is_some());
    /// assert_eq!(solution.best(), Some(Cell { x: 0, y: 0 }));
    /// assert_eq!(solution.chance(Cell { x: 40, y: 40 }), None);
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn analyse(&self) -> Result<Result<Solution, Contradiction>> {
        separate_errors(Solution::new(self, IfTooHard::FindCertainCells))
    }
}

impl Solution {
    /// The chance that `cell` is a mine. It is 0 or 1 only where that is certain. There is none for
    /// a cell that is open or flagged. Without a mine total, or if the solution is not
    /// [complete](Self::is_complete), there is none for an uncertain cell either.
    pub fn chance(&self, cell: Cell) -> Option<f64> {
        self.by_cell.size().contains(cell).then(|| self.by_cell[cell])?
    }

    /// The hidden cells that are certainly safe, in reading order.
    pub fn safe(&self) -> impl Iterator<Item = Cell> {
        self.with_chance(0.0)
    }

    /// The unflagged cells that are certainly mines, in reading order.
    pub fn mines(&self) -> impl Iterator<Item = Cell> {
        self.with_chance(1.0)
    }

    /// Whether `cell` is in the *interior*: hidden, unflagged, and touching no clue.
    pub fn is_interior(&self, cell: Cell) -> bool {
        self.position.tile(cell) == Some(Tile::Hidden)
            && !self.knowledge.is_frontier(self.knowledge.place(cell))
    }

    /// The chance that all cells of the [interior](Self::is_interior) have, if they have one.
    pub fn interior_chance(&self) -> Option<f64> {
        self.chance(self.position.size().cells().find(|&cell| self.is_interior(cell))?)
    }

    /// The cell to open: the [easiest](Self::easiest) safe one, or else the guess that is judged
    /// likeliest to win the game, which need not be the least likely to be a mine. There is none if
    /// no cell may be safe, or if a guess is needed and there are no chances to make it from.
    pub fn best(&self) -> Option<Cell> {
        self.easiest(self.safe()).or_else(|| {
            let place = guess::guess(&self.knowledge, &self.chances_to_guess_from()?)?;
            Some(self.knowledge.cell(place))
        })
    }

    /// The first of `cells` that one clue proves safe, given the flags; else the first that two
    /// clues do, without the mine total; else the first that is safe.
    ///
    /// ```
    /// use puzl::minesweeper::Position;
    /// use puzl::{Cell, Silent};
    ///
    /// // The first safe cell takes three clues, but the 0 alone clears the last two.
    /// let solution = Position::read("HHHHH\n12210\n".as_bytes(), &Silent)?.solve()?.expect("it fits");
    /// assert_eq!(solution.safe().next(), Some(Cell { x: 0, y: 0 }));
    /// assert_eq!(solution.easiest(solution.safe()), Some(Cell { x: 3, y: 0 }));
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn easiest(&self, cells: impl IntoIterator<Item = Cell>) -> Option<Cell> {
        let safe = Vec::from_iter(cells.into_iter().filter(|&cell| self.chance(cell) == Some(0.0)));
        Knowledge::shown_by(&self.position).easiest(&safe)
    }

    /// The position that was solved.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whether the layouts were counted. Only [`Position::analyse`] answers without that.
    pub fn is_complete(&self) -> bool {
        self.count.is_ok()
    }

    /// If the solution is not complete, the limit that the count passed.
    pub fn count_limit(&self) -> Option<&LimitError> {
        self.count.as_ref().err()
    }

    /// If the layouts could not be counted and the search for certain cells was cut short too, the
    /// limit that it passed. Then more cells may be certain than were found, and it is not known
    /// that any layout fits.
    pub fn search_limit(&self) -> Option<&LimitError> {
        self.search_limit.as_ref()
    }

    fn new(position: &Position, if_too_hard: IfTooHard) -> Result<Self, CountError> {
        let mut knowledge = Knowledge::of(position)?;
        knowledge.deduce()?;
        let (count, search_limit) = match knowledge.chances() {
            Ok(chances) => {
                knowledge.settle_certain(&chances)?;
                (Ok(chances), None)
            }
            Err(CountError::TooHard(limit)) if if_too_hard == IfTooHard::FindCertainCells => {
                (Err(limit), settle_without_count(&mut knowledge)?)
            }
            Err(error) => return Err(error),
        };
        let chances = count.as_ref().ok().filter(|_| position.mines.is_some());
        let by_cell = chances_by_cell(position, &knowledge, chances);
        Ok(Self { position: position.clone(), by_cell, knowledge, count, search_limit })
    }

    /// Where the best move is a guess: that cell, its closest rivals, and why it wins.
    pub(super) fn guess(&self) -> Option<Guess> {
        guess::explain(&self.knowledge, &self.chances_to_guess_from()?)
    }

    /// The count of the unknown cells, if a guess is needed and there is a total to make it from.
    fn chances_to_guess_from(&self) -> Option<Chances> {
        let is_needed = self.position.mines.is_some() && self.knowledge.safe().next().is_none();
        let chances = self.count.as_ref().ok().filter(|_| is_needed)?;
        // Settling the mines that the count found changes no chance, but may cut a component in two.
        if chances.interior == 1.0 || chances.frontier.iter().any(|&(_, chance)| chance == 1.0) {
            return self.knowledge.chances().ok();
        }
        Some(chances.clone())
    }

    fn with_chance(&self, wanted: f64) -> impl Iterator<Item = Cell> {
        let cells = self.by_cell.iter();
        cells.filter(move |&(_, &chance)| chance == Some(wanted)).map(|(cell, _)| cell)
    }
}

/// Settles the cells that the clues make certain, and gives the limit if that was cut short.
fn settle_without_count(knowledge: &mut Knowledge) -> Result<Option<LimitError>, CountError> {
    let search = knowledge.settle_by_sat();
    let has_room = knowledge.mines_left().is_some_and(|left| left <= knowledge.unknown_count());
    let has_safe_cell = knowledge.safe().next().is_some();
    match (search, knowledge.total()) {
        (Err(impossible @ CountError::Impossible(_)), _) => Err(impossible),
        // This much of the total can be checked without a count.
        (_, Some(total)) if !has_room => Err(Contradiction::Total(total).into()),
        (Err(CountError::TooHard(limit)), _) if has_safe_cell => Ok(Some(limit)),
        (search, _) => search.map(|()| None),
    }
}

/// 0 or 1 for each hidden cell that is settled in `knowledge`, and its chance for each other one.
fn chances_by_cell(
    position: &Position,
    knowledge: &Knowledge,
    chances: Option<&Chances>,
) -> Grid<Option<f64>> {
    let interior = chances.map(|chances| chances.interior);
    let mut by_cell =
        Grid::from_fn(position.size(), |cell| match knowledge.fact(knowledge.place(cell)) {
            Fact::Unknown => interior,
            Fact::Safe => Some(0.0),
            Fact::Mine if position.tiles[cell] == Tile::Hidden => Some(1.0),
            _ => None,
        });
    for &(place, chance) in chances.iter().flat_map(|chances| &chances.frontier) {
        by_cell[knowledge.cell(place)] = Some(chance);
    }
    by_cell
}

/// Puts a contradiction in the inner result, since it is an answer, and a limit in the outer one.
fn separate_errors<T>(result: Result<T, CountError>) -> Result<Result<T, Contradiction>> {
    match result {
        Ok(solution) => Ok(Ok(solution)),
        Err(CountError::Impossible(contradiction)) => Ok(Err(contradiction)),
        Err(CountError::TooHard(limit)) => Err(limit.into()),
    }
}
