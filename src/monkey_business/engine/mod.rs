//! Counting the inspections of a game. The entry point is [`Notes::play`], which calls [`run`].
//!
//! There are two choices: how a worry level is kept, and how the items are followed. Each way
//! checks its own precondition, and the first row that applies is the one that runs. All of them
//! add to a [`Tally`].
//!
//! | When | Levels are kept by | Items are followed by |
//! |---|---|---|
//! | The game is short, and every true level fits a word (part 1 of real notes) | [`words`] | [`words`] |
//! | Nothing divides, the operations are quadratic, the divisors' least common multiple fits a word, and paths soon merge (part 2 of real notes) | [`words`] | [`merged_paths`] |
//! | The same, but the paths stay apart, or the game is too short for them to merge | [`words`] | [`per_item`] |
//! | Anything else | [`shrinking_modulus`] | [`per_item`] |

mod merged_paths;
mod per_item;
mod shrinking_modulus;
mod tally;
mod words;

use dashu_int::ops::BitTest;

pub(super) use per_item::Arithmetic;
pub(super) use shrinking_modulus::{Level, ShrinkingModulus};
pub(super) use tally::{Laps, Tally};

use super::game::{Game, Outcome};
use super::limits;
use super::notes::Notes;
use crate::error::Result;
use crate::monitor::Monitor;
use words::ModuloLcm;

impl Notes {
    /// Plays `game`. A long one uses every core. One that is past the limit on work is refused,
    /// and [`LimitError::possible_rounds`](crate::LimitError::possible_rounds) then gives a number
    /// of rounds that is sure to be answered, if there is one.
    pub fn play(&self, game: &Game, monitor: &dyn Monitor) -> Result<Outcome> {
        Ok(run(self, game, None, monitor)?.into_outcome())
    }
}

/// Plays `game` with the first engine that applies. For an explanation, the tally records what the
/// two `watched` monkeys do in each cycle.
pub(super) fn run(
    notes: &Notes,
    game: &Game,
    watched: Option<[usize; 2]>,
    monitor: &dyn Monitor,
) -> Result<Tally> {
    if game.saturated_rounds() == u64::MAX {
        // The counts are as long as the number of rounds, and must fit in memory.
        let digits = limits::decimal_digits(game.rounds.bit_len());
        let factors = [notes.monkeys.len(), notes.items().count(), digits];
        limits::COUNTS.check(factors.map(|factor| factor as u128).into_iter().product::<u128>())?;
    }
    let mut tally = Tally::new(notes.monkeys.len(), watched);
    if let Some(inspections) = words::play_short_game(notes, game) {
        tally.played = inspections;
        return Ok(tally);
    }
    match ModuloLcm::new(notes, game) {
        Some(words) if merged_paths::play(notes, game, &words, &mut tally) => Ok(tally),
        Some(words) => per_item::play(notes, game, &words, tally, monitor),
        None => per_item::play(notes, game, &ShrinkingModulus::new(notes, game, 0), tally, monitor),
    }
}

/// Plays `game` with an `arithmetic` of the caller's choice.
pub(super) fn play_with(
    notes: &Notes,
    game: &Game,
    arithmetic: &impl Arithmetic,
) -> Result<Outcome> {
    let tally = Tally::new(notes.monkeys.len(), None);
    Ok(per_item::play(notes, game, arithmetic, tally, &crate::Silent)?.into_outcome())
}

#[cfg(test)]
mod tests {
    use dashu_int::IBig;

    use super::*;
    use crate::monitor::Silent;
    use crate::monkey_business::generate_notes;
    use crate::util::number::Integer;
    use crate::util::random::Random;

    const EXAMPLE: &str = include_str!("../../../inputs/notes-example.txt");

    fn read(text: &str) -> Notes {
        Notes::read(text.as_bytes(), &Silent).unwrap()
    }

    fn empty_tally(notes: &Notes) -> Tally {
        Tally::new(notes.monkeys.len(), None)
    }

    fn by_merged_paths(notes: &Notes, game: &Game) -> Option<Outcome> {
        let (words, mut tally) = (ModuloLcm::new(notes, game)?, empty_tally(notes));
        merged_paths::play(notes, game, &words, &mut tally).then(|| tally.into_outcome())
    }

    fn paths_merge(text: &str, rounds: u64) -> bool {
        by_merged_paths(&read(text), &Game::new(rounds, 1).unwrap()).is_some()
    }

    #[test]
    fn paths_that_stay_apart_go_item_by_item() {
        assert!(paths_merge(EXAMPLE, 10_000) && paths_merge(EXAMPLE, u64::MAX));
        assert!(!paths_merge(&EXAMPLE.replace("by 23", "by 1000000007"), 10_000));
    }

    #[test]
    fn the_paths_of_many_items_are_merged_in_a_game_of_middling_length() {
        for (items, rounds) in [(36_000, 1_000), (80_000, 10_000)] {
            assert!(paths_merge(&generate_notes(8_000, items, 1).unwrap(), rounds), "{items}");
        }
    }

    #[test]
    fn a_short_game_stays_in_words_only_if_its_levels_do() {
        let play = |text: &str| words::play_short_game(&read(text), &Game::part_1());
        assert_eq!(play(EXAMPLE).unwrap(), [101, 95, 7, 105]);
        assert_eq!(play(&EXAMPLE.replace("79, 98", "2^63")), None);
    }

    #[test]
    fn what_divides_or_does_not_fit_a_word_is_not_kept_modulo_the_lcm() {
        assert!(ModuloLcm::new(&read(EXAMPLE), &Game::part_1()).is_none());
        for (from, to) in [("old + 6", "old / 2"), ("old + 6", "old^3"), ("by 23", "by 2^64")] {
            assert!(ModuloLcm::new(&read(&EXAMPLE.replace(from, to)), &Game::part_2()).is_none());
        }
    }

    #[test]
    fn the_three_engines_agree() {
        let mut random = Random::new(1);
        let mut merged_games = 0;
        for seed in 0..60 {
            let notes = read(&generate_notes(2 + random.index(30), 40, seed).unwrap());
            let rounds = IBig::from(random.bits()).pow(random.index(2)) + random.below(3_000);
            let game = Game::new(Integer::from_big(rounds), 1).unwrap();
            let words = ModuloLcm::new(&notes, &game).unwrap();
            let expected = per_item::play(&notes, &game, &words, empty_tally(&notes), &Silent);
            let expected = expected.unwrap().into_outcome();
            if let Some(outcome) = by_merged_paths(&notes, &game) {
                assert_eq!(outcome, expected, "seed {seed}");
                merged_games += 1;
            }
            if seed < 10 {
                let long = ShrinkingModulus::new(&notes, &game, 0);
                let tally = per_item::play(&notes, &game, &long, empty_tally(&notes), &Silent);
                assert_eq!(tally.unwrap().into_outcome(), expected, "seed {seed}");
            }
        }
        assert!(merged_games > 40, "{merged_games}");
    }
}
