//! Letting the solver play many random boards, to measure how often it wins.

use std::sync::Mutex;

use rayon::iter::{ParallelBridge, ParallelIterator};
use rustc_hash::FxHashMap;

use super::guess::guess;
use super::logic::Player;
use super::solve::{Chances, Fact, Knowledge, Place};
use super::{Clearing, Field, Game, Level, Mines, Recipe, State, limits};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::util::grid::{Cell, Size};
use crate::util::random::Random;
use crate::util::threads::in_parallel;

/// The standard normal deviate that leaves 2.5% in each tail, for a 95% interval.
const Z_95: f64 = 1.959_964;

/// A position with more known cells than this is too unlikely to come again for the opening book.
const MAX_KNOWN_CELLS: usize = 24;

/// The most positions that the book keeps, at up to about 600 bytes each.
const MAX_POSITIONS: usize = 50_000;

/// What the first click of a game is promised. Published win rates are for one of these two rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FirstClick {
    /// It is no mine. It is made in the top left corner, which is the likeliest cell to show a 0.
    Safe,
    /// Its neighbours are no mines either. It is made at 3,3 on a board of expert size, and at 2,2
    /// on any other, or as near as the board allows.
    Open,
}

/// An endless series of random boards of one kind, all with the same first click. [`simulate`]
/// plays them, and any other player can be scored on the very same ones.
///
/// ```
/// use puzl::minesweeper::{FirstClick, Mines, Series};
/// use puzl::{Cell, Size};
///
/// let series = Series::new(Size { width: 9, height: 9 }, Mines::Exactly(10), FirstClick::Open, 1)?;
/// assert_eq!(series.start(), Cell { x: 2, y: 2 });
/// assert_eq!(series.field(7).clue(series.start()), 0);
/// # Ok::<(), puzl::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Series {
    recipe: Recipe,
    start: Cell,
    seed: u64,
}

/// How many of some games were won. There is always at least one game.
///
/// ```
/// use puzl::minesweeper::Score;
///
/// let score = Score::new(3, 4)?;
/// let (low, high) = score.interval();
/// assert_eq!(format!("{} ({low:.2} to {high:.2})", score.rate()), "0.75 (0.30 to 0.95)");
/// assert!(Score::new(0, 0).is_err());
/// # Ok::<(), puzl::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Score {
    wins: u64,
    games: u64,
}

impl Series {
    /// The series for `seed`. Fails if the board is empty or too large to play, or if the mines do
    /// not fit beside the first click.
    pub fn new(size: Size, mines: Mines, first_click: FirstClick, seed: u64) -> Result<Self> {
        let (inset, clearing): (usize, fn(Cell) -> Clearing) = match first_click {
            FirstClick::Safe => (0, Clearing::Cell),
            FirstClick::Open if size == Level::Expert.size() => (3, Clearing::Around),
            FirstClick::Open => (2, Clearing::Around),
        };
        let start = Cell {
            x: inset.min(size.width.saturating_sub(1)),
            y: inset.min(size.height.saturating_sub(1)),
        };
        let recipe = Recipe::new(size, mines, clearing(start))?;
        limits::BOARD.check(size.area())?;
        Ok(Self { recipe, start, seed })
    }

    /// The cell that is opened first in every game.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The seed that the boards are dealt from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The board of game number `game`, counted from 0. It is the same in every release.
    pub fn field(&self, game: u64) -> Field {
        self.recipe.deal_from(Random::stream(self.seed, game)).expect("`new` checked the size")
    }
}

impl Score {
    /// Fails if there are no games, or more wins than games.
    pub fn new(wins: u64, games: u64) -> Result<Self> {
        if games == 0 {
            return Err(Error::Invalid("found no games, expected at least one".into()));
        }
        if wins > games {
            return Err(Error::Invalid(format!("found {wins} wins, expected at most {games}")));
        }
        Ok(Self { wins, games })
    }

    /// The games won.
    pub fn wins(self) -> u64 {
        self.wins
    }

    /// The games played.
    pub fn games(self) -> u64 {
        self.games
    }

    /// The share of games won, from 0 to 1.
    pub fn rate(self) -> f64 {
        self.wins as f64 / self.games as f64
    }

    /// Wilson's 95% confidence interval for the rate. It starts at exactly 0 if no game was won,
    /// and ends at exactly 1 if none was lost.
    pub fn interval(self) -> (f64, f64) {
        let losses = self.games - self.wins;
        (wilson_lower_bound(self.wins, losses), 1.0 - wilson_lower_bound(losses, self.wins))
    }
}

/// Lets the solver play the first `games` boards of `series`, on every core. The score does not
/// depend on the number of cores. Fails if there are no games or too many, or if a game reaches a
/// position that is too tangled to count.
///
/// ```
/// use puzl::minesweeper::{FirstClick, Mines, Series, simulate};
/// use puzl::{Silent, Size};
///
/// let series = Series::new(Size { width: 9, height: 9 }, Mines::Exactly(10), FirstClick::Open, 1)?;
/// let score = simulate(&series, 100, &Silent)?;
/// assert!(score.rate() > 0.9);
/// # Ok::<(), puzl::Error>(())
/// ```
pub fn simulate(series: &Series, games: u64, monitor: &dyn Monitor) -> Result<Score> {
    limits::SIMULATION.check(games.saturating_mul(series.recipe.size().area() as u64))?;
    let book = OpeningBook::default();
    // Some games take a hundred times as long as others, so the threads take them one by one.
    let wins = (0..games).par_bridge().map(|game| {
        monitor.progress(game, Some(games));
        let by_book = |knowledge: &_, chances: &_| book.guess(knowledge, chances);
        Ok(u64::from(play(series.field(game), series.start, by_book)? == State::Won))
    });
    Score::new(in_parallel(|| wins.sum::<Result<u64>>())?, games)
}

/// The guesses that were made early in the games so far, which makes beginner games 4 times as fast.
///
/// From a safe corner, four games in ten start with a lone 1, and the positions that follow repeat
/// nearly as often. A guess depends only on its position, so each is worked out once.
#[derive(Default)]
struct OpeningBook(Mutex<FxHashMap<EarlyPosition, Option<Place>>>);

/// All that is known in a position that has no safe cell left to open.
#[derive(PartialEq, Eq, Hash)]
struct EarlyPosition {
    mines_left: Option<usize>,
    /// Each open cell with the mines that it still needs, and each known mine with `None`.
    known_cells: Vec<(Place, Option<u8>)>,
}

impl OpeningBook {
    /// What [`guess`] gives, which is asked only if the book does not have the position.
    fn guess(&self, knowledge: &Knowledge, chances: &Chances) -> Option<Place> {
        if knowledge.size().area() - knowledge.unknown_count() > MAX_KNOWN_CELLS {
            return guess(knowledge, chances);
        }
        let known_cells =
            (0..knowledge.place_count()).filter_map(|place| match knowledge.fact(place) {
                Fact::Open => Some((place, Some(knowledge.need(place)))),
                Fact::Mine => Some((place, None)),
                Fact::Unknown | Fact::Safe | Fact::Border => None,
            });
        let position = EarlyPosition {
            mines_left: knowledge.mines_left(),
            known_cells: known_cells.collect(),
        };
        let guesses = || self.0.lock().expect("no thread panics while it holds the book");
        if let Some(&place) = guesses().get(&position) {
            return place;
        }
        let place = guess(knowledge, chances);
        if guesses().len() >= MAX_POSITIONS {
            guesses().clear();
        }
        guesses().insert(position, place);
        place
    }
}

/// Plays one game to its end.
fn play(
    field: Field,
    start: Cell,
    guess: impl Fn(&Knowledge, &Chances) -> Option<Place>,
) -> Result<State> {
    let mut player = Player::new(Game::new(field));
    player.open(player.knowledge.place(start));
    while let Some(chances) = player.open_all_safe_cells()? {
        let place = guess(&player.knowledge, &chances);
        player.open(place.expect("a game that is not won has a cell that may be safe"));
    }
    Ok(player.game.state())
}

/// The lower end of Wilson's interval for the share of `hits`. The textbook subtracts two nearly
/// equal numbers; this is the same value with that difference multiplied out, so that no hits give
/// exactly 0.
fn wilson_lower_bound(hits: u64, misses: u64) -> f64 {
    let (hits, misses) = (hits as f64, misses as f64);
    let trials = hits + misses;
    let spread = Z_95 * (hits * misses / trials + Z_95 * Z_95 / 4.0).sqrt();
    hits * hits / (trials * (hits + Z_95 * Z_95 / 2.0 + spread))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::Silent;
    use crate::util::grid::Grid;

    #[test]
    fn the_interval_reaches_exactly_0_and_1() {
        for games in (1..300).chain([1_000_000, u64::MAX]) {
            assert_eq!(Score::new(0, games).unwrap().interval().0, 0.0);
            assert_eq!(Score::new(games, games).unwrap().interval().1, 1.0);
        }
    }

    /// The ends of Wilson's interval are the two rates from which the observed one is `Z_95`
    /// standard errors away.
    #[test]
    fn the_interval_meets_its_definition() {
        for (wins, games) in [(1, 2), (81, 263), (1, 29), (999, 1_000), (411_300, 1_000_000)] {
            let score = Score::new(wins, games).unwrap();
            let distance =
                |end: f64| (end - score.rate()) / (end * (1.0 - end) / games as f64).sqrt();
            let (low, high) = score.interval();
            assert!((distance(low) + Z_95).abs() < 1e-9 && (distance(high) - Z_95).abs() < 1e-9);
        }
    }

    #[test]
    fn senseless_arguments_are_refused() {
        let series = |width, height, mines| {
            Series::new(Size { width, height }, Mines::Exactly(mines), FirstClick::Open, 1)
        };
        assert!(matches!(series(0, 5, 0), Err(Error::Invalid(_))));
        assert!(matches!(series(5, 5, 17), Err(Error::Invalid(_))));
        assert!(matches!(series(3_000, 3_000, 1), Err(Error::Limit(_))));
        assert!(matches!(simulate(&series(5, 5, 3).unwrap(), 0, &Silent), Err(Error::Invalid(_))));
        assert!(matches!(Score::new(2, 1), Err(Error::Invalid(_))));
        assert_eq!(series(1, 2, 0).unwrap().start(), Cell { x: 0, y: 1 });
    }

    #[test]
    fn the_opening_book_changes_no_game() {
        for mines in [Mines::Exactly(30), Mines::Percent(30.0)] {
            let size = Size { width: 10, height: 10 };
            let series = Series::new(size, mines, FirstClick::Safe, 2).unwrap();
            let is_won =
                |&game: &u64| play(series.field(game), series.start, guess).unwrap() == State::Won;
            let plain_wins = (0..60).filter(is_won).count() as u64;
            assert_eq!(simulate(&series, 60, &Silent).unwrap().wins(), plain_wins);
        }
    }

    /// The wins are those of the best possible strategy, from a safe corner, over every layout.
    #[test]
    fn small_boards_are_played_perfectly() {
        let size = Size { width: 4, height: 4 };
        for (mines, best_wins) in [(3, 400), (4, 949)] {
            let layouts =
                (0..1u32 << 16).filter(|bits| bits & 1 == 0 && bits.count_ones() == mines);
            let is_won = |bits: &u32| {
                let mines = Grid::from_fn(size, |cell| bits >> size.index(cell) & 1 == 1);
                play(Field::new(mines), Cell { x: 0, y: 0 }, guess).unwrap() == State::Won
            };
            assert_eq!(layouts.filter(is_won).count(), best_wins);
        }
    }
}
