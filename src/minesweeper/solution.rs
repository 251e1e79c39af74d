//! A solved position: the chance of each hidden cell, and the best move.

use super::guess::{self, Guess};
use super::solve::{Chances, Contradiction, CountError, Fact, Knowledge};
use super::{Position, Tile};
use crate::error::Result;
use crate::limit::LimitError;
use crate::util::grid::Cell;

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
    /// The position with every certain cell settled.
    knowledge: Knowledge,
    /// The count of the layouts, or the limit that it passed.
    count: Result<Chances, LimitError>,
    /// By place, the chance of an unknown cell. It is empty without a count or a mine total.
    by_place: Vec<f64>,
    /// The limit that the search for certain cells passed, after the count had failed.
    search_limit: Option<LimitError>,
}

impl Position {
    /// Works out every hidden cell. The outer error is a refusal of a position that is too hard;
    /// the inner one is the answer that no layout fits.
    pub fn solve(&self) -> Result<Result<Solution, Contradiction>> {
        match Solution::by_count(self) {
            Ok(Solution { count: Err(limit), .. }) => Err(limit.into()),
            counted => Ok(counted),
        }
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
        match Solution::by_count(self) {
            Ok(solution) if !solution.is_complete() => solution.search_for_certain_cells(),
            counted => Ok(counted),
        }
    }
}

impl Solution {
    /// The chance that `cell` is a mine. It is 0 or 1 only where that is certain. There is none for
    /// a cell that is open or flagged. Without a mine total, or if the solution is not
    /// [complete](Self::is_complete), there is none for an uncertain cell either.
    #[inline]
    pub fn chance(&self, cell: Cell) -> Option<f64> {
        self.position.tile(cell).filter(|&tile| tile == Tile::Hidden)?;
        let place = self.knowledge.place(cell);
        match self.knowledge.fact(place) {
            Fact::Safe => Some(0.0),
            Fact::Mine => Some(1.0),
            _ => self.by_place.get(place).copied(),
        }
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

    /// Where the best move is a guess: that cell, its closest rivals, and why it wins.
    pub(super) fn guess(&self) -> Option<Guess> {
        guess::explain(&self.knowledge, &self.chances_to_guess_from()?)
    }

    /// The count of the unknown cells, if a guess is needed and there is a total to make it from.
    fn chances_to_guess_from(&self) -> Option<Chances> {
        let is_needed = self.position.mines.is_some() && self.knowledge.safe().next().is_none();
        let chances = self.count.as_ref().ok().filter(|_| is_needed)?;
        // Settling the mines that the count found changes no chance, but may cut a component in
        // two.
        if chances.interior == 1.0 || chances.frontier.iter().any(|&(_, chance)| chance == 1.0) {
            return self.knowledge.chances().ok();
        }
        Some(chances.clone())
    }

    fn with_chance(&self, wanted: f64) -> impl Iterator<Item = Cell> {
        self.position.size().cells().filter(move |&cell| self.chance(cell) == Some(wanted))
    }

    /// What the simple rules and the count of the layouts tell. The count may have failed.
    fn by_count(position: &Position) -> Result<Self, Contradiction> {
        let mut knowledge = Knowledge::of(position)?;
        knowledge.deduce()?;
        let count = match knowledge.chances() {
            Ok(chances) => knowledge.settle_certain(&chances).map(|()| Ok(chances))?,
            Err(CountError::TooHard(limit)) => Err(limit),
            Err(CountError::Impossible(contradiction)) => return Err(contradiction),
        };
        let mut by_place = vec![];
        if let (Ok(chances), Some(_)) = (&count, position.mines) {
            by_place.resize(knowledge.place_count(), chances.interior);
            chances.frontier.iter().for_each(|&(place, chance)| by_place[place] = chance);
        }
        Ok(Self { position: position.clone(), knowledge, count, by_place, search_limit: None })
    }

    /// Settles the cells that the clues make certain, where the count has failed.
    fn search_for_certain_cells(mut self) -> Result<Result<Self, Contradiction>> {
        let knowledge = &mut self.knowledge;
        let search = knowledge.settle_by_sat();
        let has_room = knowledge.mines_left().is_some_and(|left| left <= knowledge.unknown_count());
        let has_safe_cell = knowledge.safe().next().is_some();
        match (search, knowledge.total()) {
            (Err(CountError::Impossible(contradiction)), _) => Ok(Err(contradiction)),
            // This much of the total can be checked without a count.
            (_, Some(total)) if !has_room => Ok(Err(Contradiction::Total(total))),
            (Err(CountError::TooHard(limit)), _) if !has_safe_cell => Err(limit.into()),
            (Err(CountError::TooHard(limit)), _) => {
                Ok(Ok(Self { search_limit: Some(limit), ..self }))
            }
            (Ok(()), _) => Ok(Ok(self)),
        }
    }
}
