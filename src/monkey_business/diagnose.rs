//! Naming the mistake behind a wrong answer.
//!
//! Most wrong answers to this puzzle come from a few mistakes, and on given notes each mistake
//! gives a number of its own. For example, levels that overflow 64 bits give 2637590098 in part 2
//! of the puzzle's example. So the game is played with each mistake in turn, and those that give
//! exactly the user's number are reported.

use std::collections::BTreeMap;

use super::game::Game;
use super::mistakes::{Attempt, MISTAKES};
use super::notes::Notes;
use super::simulation::Simulation;
use crate::error::Result;
use crate::explanation::{Explanation, brief};
use crate::monitor::{Monitor, Silent};
use crate::util::number::Integer;

/// Common mistakes in a solution, keyed by a name such as `level-overflow`. Each value is a few
/// sentences on what goes wrong with the notes at hand, and how to fix it.
pub type Mistakes = BTreeMap<&'static str, String>;

/// The verdict of [`Notes::diagnose`] on somebody's answer. It never gives the right one away.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Whether it is the answer to one of the games. If so, the other fields are empty.
    pub is_right: bool,
    /// Each common mistake that gives exactly that number.
    pub mistakes: Mistakes,
    /// Whether the number is too high or too low, and which mistakes give it.
    pub explanation: Explanation,
}

impl Notes {
    /// Compares the number that somebody `got` with the answer to each of the `games`. If it is
    /// none of them, this looks for the mistakes that give that number.
    ///
    /// ```
    /// use puzl::monkey_business::{Game, Notes};
    ///
    /// let notes: Notes = std::fs::read_to_string("inputs/notes-example.txt")?.parse()?;
    /// let diagnosis = notes.diagnosis(&[Game::part_2()], 2_567_194_800u64)?;
    /// assert!(!diagnosis.is_right);
    /// assert!(diagnosis.mistakes.contains_key("fixed-modulus"));
    /// # Ok::<(), puzl::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if [`play`](Self::play) refuses one of the games.
    pub fn diagnosis(&self, games: &[Game], got: impl Into<Integer>) -> Result<Diagnosis> {
        self.diagnose(games, &got.into(), &Silent)
    }

    /// Does the same as [`diagnosis`](Self::diagnosis), and reports progress to `monitor`.
    ///
    /// # Errors
    ///
    /// Fails if [`play`](Self::play) refuses one of the games.
    pub fn diagnose(
        &self,
        games: &[Game],
        got: &Integer,
        monitor: &dyn Monitor,
    ) -> Result<Diagnosis> {
        let mut attempts = vec![];
        for game in games {
            let right = self.play(game, monitor)?;
            attempts.push(Attempt { notes: self, game, right, got });
        }
        if attempts.iter().any(Attempt::is_right) {
            return Ok(Diagnosis { is_right: true, ..Diagnosis::default() });
        }
        let mut diagnosis = Diagnosis::default();
        for attempt in &attempts {
            diagnosis.add_mistakes_in(attempt)?;
        }
        if diagnosis.mistakes.is_empty() {
            diagnosis.explanation.say("No common mistake was found that gives this number.");
        }
        Ok(diagnosis)
    }
}

impl Diagnosis {
    /// Tries every mistake that has not been named yet on a wrong `attempt`.
    fn add_mistakes_in(&mut self, attempt: &Attempt) -> Result<()> {
        let Attempt { notes, game, right, got } = attempt;
        let side = if **got > right.business() { "high" } else { "low" };
        self.explanation.say(format_args!("{} is too {side} for {game}.", brief(got)));

        let simulation = Simulation::new(notes, game);
        for mistake in MISTAKES {
            if self.mistakes.contains_key(mistake.name) {
                continue;
            }
            if let Some(sentences) = mistake.explain(attempt, simulation.as_ref())? {
                self.explanation.say(&sentences);
                self.mistakes.insert(mistake.name, sentences);
            }
        }
        if simulation.is_none() {
            self.explanation.say("These notes are too large or unusual to try every mistake on.");
        }
        Ok(())
    }
}
