//! Games that differ only in their number of rounds, and so can be played in one pass.

use super::tally::Tally;
use crate::monkey_business::game::Game;

/// One or more games with the same relief, from the shortest to the longest. Each is the beginning
/// of the next, so an engine plays only the longest, and takes the counts as it passes the end of
/// each of the others.
#[derive(Clone, Copy)]
pub(super) struct Series<'a> {
    pub games: &'a [Game],
    /// The two monkeys whose inspections in each cycle are recorded for an explanation.
    pub watched: Option<[usize; 2]>,
}

impl<'a> Series<'a> {
    pub fn single(game: &'a Game) -> Self {
        Self { games: std::slice::from_ref(game), watched: None }
    }

    pub fn longest(&self) -> &'a Game {
        self.games.last().expect("a series has at least one game")
    }

    /// An empty tally for each game.
    pub fn empty_tallies(&self, monkeys: usize) -> Vec<Tally> {
        self.games.iter().map(|_| Tally::new(monkeys, self.watched)).collect()
    }
}
