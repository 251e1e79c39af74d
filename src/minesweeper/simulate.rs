//! Letting the solver play many games.

use super::guess;
use super::solve::{CountError, Knowledge, Place};
use super::{Game, State};
use super::{Recipe, limits, logic};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::util::grid::Cell;
use crate::util::parallel;
use crate::util::random::Random;

/// The result of some games.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Score {
    /// The games played.
    pub games: u64,
    /// The games won.
    pub wins: u64,
}

impl Score {
    /// The share of games won.
    pub fn rate(self) -> f64 {
        self.wins as f64 / self.games as f64
    }

    /// Wilson's 95% interval for the rate.
    pub fn interval(self) -> (f64, f64) {
        const Z: f64 = 1.959_964;
        let (games, rate) = (self.games as f64, self.rate());
        let centre = rate + Z * Z / (2.0 * games);
        let reach = Z * (rate * (1.0 - rate) / games + Z * Z / (4.0 * games * games)).sqrt();
        let bound = |end: f64| (end / (1.0 + Z * Z / games)).clamp(0.0, 1.0);
        (bound(centre - reach), bound(centre + reach))
    }
}

/// Plays this many `games` on every core, opening `start` first. Each game has a random stream of
/// its own, so the number of cores does not change the score.
pub fn simulate(
    recipe: &Recipe,
    start: Cell,
    games: u64,
    seed: u64,
    monitor: &dyn Monitor,
) -> Result<Score> {
    limits::SIMULATION.check(games.saturating_mul(recipe.size().area() as u64))?;
    let play = |wins: &mut u64, index| {
        *wins += u64::from(
            play(Game::new(recipe.deal_from(Random::stream(seed, index))?), start)? == State::Won,
        );
        Ok(())
    };
    Ok(Score { games, wins: parallel::tallies(games, monitor, || 0, play)?.into_iter().sum() })
}

fn play(mut game: Game, start: Cell) -> Result<State> {
    let mut knowledge = Knowledge::new(game.position().size(), game.position().mines());
    let mut next = knowledge.place(start);
    loop {
        logic::open(&mut game, &mut knowledge, next);
        logic::clear(&mut game, &mut knowledge);
        if game.state() != State::Playing {
            return Ok(game.state());
        }
        next = match choose(&mut knowledge) {
            Ok(place) => place.expect("a game that is not won has a cell that may be safe"),
            Err(CountError::TooHard(error)) => return Err(error.into()),
            Err(CountError::Impossible(why)) => {
                unreachable!("a real field fits its own clues, but {why}")
            }
        };
    }
}

fn choose(knowledge: &mut Knowledge) -> Result<Option<Place>, CountError> {
    knowledge.sort_clues();
    let (chances, unknown) = (knowledge.chances()?, knowledge.unknown_count());
    knowledge.settle_certain(&chances)?;
    if let Some(safe) = knowledge.take_safe() {
        return Ok(Some(safe));
    }
    // Settled mines may have cut a component in two.
    let chances = if knowledge.unknown_count() < unknown { knowledge.chances()? } else { chances };
    Ok(guess::guess(knowledge, &chances))
}
