//! Counting the inspections of a game. The entry point is [`Notes::play`], which calls [`run`].
//!
//! There are two choices: how a worry level is kept, and how the items are followed. Each way
//! checks its own precondition, and the first row that applies is the one that runs.
//!
//! | When | Levels are kept by | Items are followed by |
//! |---|---|---|
//! | Nothing divides, the operations are quadratic, the divisors' least common multiple fits a word, and paths soon merge (part 2 of real notes) | [`modulo_lcm`] | [`merged_paths`] |
//! | The same, but the game is short or the paths stay apart | [`modulo_lcm`] | [`per_item`] |
//! | There is relief and the notes are small, for as long as a true level fits a word, up to 32 rounds (part 1 of real notes) | [`word_levels`] | [`word_levels`] |
//! | Anything else, and the items that `word_levels` leaves unfinished | [`shrinking_modulus`] | [`per_item`] |
//!
//! They all take a [`Job`] and add to a [`Tally`]. `per_item` uses either way of keeping levels
//! through the trait in `arithmetic.rs`, and `work_budget.rs` decides when `per_item` gives up.

mod arithmetic;
mod job;
mod merged_paths;
mod modulo_lcm;
mod per_item;
mod shrinking_modulus;
mod tally;
mod word_levels;
mod work_budget;

use dashu_int::ops::BitTest;

pub(super) use arithmetic::Arithmetic;
pub(super) use job::Job;
pub use job::Optimisation;
pub(super) use shrinking_modulus::{Level, ShrinkingModulus};
pub(super) use tally::Tally;

use super::game::{Game, Outcome};
use super::limits;
use super::notes::Notes;
use crate::error::Result;
use crate::monitor::Monitor;
use modulo_lcm::ModuloLcm;

/// The row of the table above that finished a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    /// Remainders in a word, with each state played once for all items.
    MergedPaths,
    /// Remainders in a word, item by item.
    ModuloLcm,
    /// True levels in a word.
    WordLevels,
    /// Integers of any length, item by item.
    ShrinkingModulus,
}

impl Notes {
    /// Plays `game`. A long one uses every core. One that is past the limit on work is refused,
    /// and [`LimitError::possible_rounds`](crate::LimitError::possible_rounds) then gives a number
    /// of rounds that is sure to be answered, if there is one.
    pub fn play(&self, game: &Game, monitor: &dyn Monitor) -> Result<Outcome> {
        let (tally, _) = run(&Job::new(self, game, monitor))?;
        Ok(tally.into_outcome())
    }
}

/// Plays the game of `job` with the first engine that applies.
pub(super) fn run(job: &Job<'_>) -> Result<(Tally, Engine)> {
    check_length_of_counts(job)?;
    if let Some(arithmetic) = ModuloLcm::new(job) {
        if let Some(tally) = merged_paths::play(job, &arithmetic) {
            return Ok((tally, Engine::MergedPaths));
        }
        let tally = per_item::play(job, &job.starting_items(), &arithmetic)?;
        return Ok((tally, Engine::ModuloLcm));
    }
    let mut tally = job.empty_tally();
    let unfinished = word_levels::play(job, &mut tally).unwrap_or_else(|| job.starting_items());
    if unfinished.is_empty() {
        return Ok((tally, Engine::WordLevels));
    }
    let rest = per_item::play(job, &unfinished, &ShrinkingModulus::new(job))?;
    Ok((tally.merge(rest), Engine::ShrinkingModulus))
}

/// Refuses a number of rounds so long that the counts, which are as long, would not fit in memory.
fn check_length_of_counts(&Job { notes, game, .. }: &Job<'_>) -> Result<()> {
    if game.saturated_rounds() == u64::MAX {
        let digits = limits::decimal_digits(game.rounds.bit_len());
        let factors = [notes.monkeys.len(), notes.items().count(), digits];
        limits::COUNTS.check(factors.map(|factor| factor as u128).into_iter().product::<u128>())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::Silent;

    const EXAMPLE: &str = include_str!("../../../inputs/notes-example.txt");

    /// The engine that plays the example, with `from` replaced by `to`.
    fn engine((from, to): (&str, &str), rounds: u64, relief: u64) -> Engine {
        let notes = Notes::read(EXAMPLE.replace(from, to).as_bytes(), &Silent).unwrap();
        run(&Job::new(&notes, &Game::new(rounds, relief).unwrap(), &Silent)).unwrap().1
    }

    const UNCHANGED: (&str, &str) = ("", "");

    #[test]
    fn the_puzzles_two_parts_stay_in_machine_words() {
        assert_eq!(engine(UNCHANGED, 20, 3), Engine::WordLevels);
        assert_eq!(engine(UNCHANGED, 10_000, 1), Engine::MergedPaths);
        assert_eq!(engine(UNCHANGED, u64::MAX, 1), Engine::MergedPaths);
    }

    #[test]
    fn short_games_and_paths_that_stay_apart_go_item_by_item() {
        assert_eq!(engine(UNCHANGED, 20, 1), Engine::ModuloLcm);
        assert_eq!(engine(("by 23", "by 1000000007"), 10_000, 1), Engine::ModuloLcm);
    }

    #[test]
    fn what_does_not_fit_a_word_falls_back_on_long_integers() {
        for (edit, rounds, relief) in [
            (UNCHANGED, 33, 3),
            (("79, 98", "2^64"), 20, 3),
            (("old + 6", "old - 6"), 20, 3),
            (("old + 6", "old / 2"), 100, 1),
            (("old + 6", "old^3"), 100, 1),
            (("by 23", "by 2^64"), 100, 1),
        ] {
            assert_eq!(engine(edit, rounds, relief), Engine::ShrinkingModulus, "{edit:?}");
        }
    }
}
