//! Who holds what after each round.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, RemEuclid};

use super::orbit::Arithmetic;
use super::relief::{Level, Levels};
use super::{Game, Notes, limits};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::util::number::Integer;

/// The longest level that is shown as it is: about 1,000 digits.
const PRINTABLE_BITS: u64 = 3_322;

impl Notes {
    /// Plays turn by turn, and after each round gives `show` its number and every monkey's items.
    /// From the round in which a level is too long to print, all are reduced, with a note.
    #[doc(hidden)]
    pub fn trace(
        &self,
        game: &Game,
        monitor: &dyn Monitor,
        mut show: impl FnMut(u64, &[Vec<Integer>]) -> Result<()>,
    ) -> Result<()> {
        let mut levels = Levels::new(self, game);
        levels.true_bits = PRINTABLE_BITS;
        let hand = |items: &[IBig]| items.iter().map(|worry| levels.level(worry)).collect();
        let mut hands: Vec<Vec<Level>> =
            self.monkeys.iter().map(|monkey| hand(&monkey.items)).collect();
        let mut shown_modulo = None;
        for round in 0..game.playable_rounds() {
            let mut bits = 0;
            for monkey in 0..hands.len() {
                for mut level in std::mem::take(&mut hands[monkey]) {
                    let target =
                        levels.inspect(monkey, &mut level, round, &mut { limits::ITEM_WORK.max });
                    let target = target.ok_or_else(|| limits::ITEM_WORK.exceeded())?;
                    if target < monkey {
                        bits += level.worry.bit_len();
                        limits::TRACE.check(bits / 10 * 3)?;
                    }
                    hands[target].push(level);
                }
            }
            if shown_modulo.is_none() && hands.iter().flatten().any(is_too_long) {
                shown_modulo = self.modulus().inspect(|modulus| {
                    let round = round + 1;
                    monitor.note(&format!("from round {round} the levels are too long to print, and are shown reduced modulo {modulus}"));
                });
            }
            let shown = |level: &Level| match &shown_modulo {
                Some(modulus) => Integer::from_big((&level.worry).rem_euclid(modulus)),
                None => Integer::from_big(level.worry.clone()),
            };
            show(
                round + 1,
                &hands.iter().map(|hand| hand.iter().map(shown).collect()).collect::<Vec<_>>(),
            )?;
        }
        Ok(())
    }
}

fn is_too_long(level: &Level) -> bool {
    level.reduced_by.is_some() || level.worry.bit_len() as u64 > PRINTABLE_BITS
}
