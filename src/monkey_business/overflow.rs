//! Finding where the levels of a game first outgrow a type of number.

use dashu_int::ops::BitTest;

use super::game::Game;
use super::notes::Notes;
use super::replay::{Levels, Throw};
use crate::monitor::Silent;

/// Levels that grow at all outgrow 128 bits within this many rounds.
const ROUNDS_TO_OVERFLOW: u64 = 1_000;

impl Notes {
    /// Whether every level in part 1 stays below 2^53, as it does in real notes. Only then can a
    /// solution that uses 64-bit integers or floats be expected to get part 1 right.
    #[must_use]
    pub fn is_fair(&self) -> bool {
        self.first_overflow(&Game::part_1(), f64::MANTISSA_DIGITS, Levels::True).is_none()
    }

    /// The first throw in `game` whose operation gives a number of more than these `bits`.
    pub(super) fn first_overflow(&self, game: &Game, bits: u32, levels: Levels) -> Option<Throw> {
        let overflows = |throw: &Throw| {
            let formula = &self.monkeys[throw.monkey].operation.formula;
            formula.value(throw.before.big()).bit_len() > bits as usize
        };
        let throws = self.replay(game, levels, &Silent).ok()?.into_throws();
        // On notes with huge numbers the replay may fail, but the throws before that still count.
        let throws = throws.map_while(Result::ok);
        throws.take_while(|throw| throw.round <= ROUNDS_TO_OVERFLOW).find(overflows)
    }
}
