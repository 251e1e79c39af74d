//! A game's rules and its outcome, and the choice of how to play it.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use super::ledger::Ledger;
use super::orbit::{self, Start};
use super::relief::Levels;
use super::residues::Residues;
use super::{Notes, limits, opening, shared};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::util::number::Integer;

/// How long the monkeys play, and what each worry level is divided by after an inspection.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    pub(super) rounds: UBig,
    /// Positive.
    pub(super) relief: IBig,
}

impl Game {
    /// Any number of `rounds` from 0, with a `relief` from 1, which is none.
    pub fn new(rounds: impl Into<Integer>, relief: impl Into<Integer>) -> Result<Self> {
        let (rounds, relief) = (rounds.into().big().clone(), relief.into().big().clone());
        let rounds =
            rounds.try_into().map_err(|_| Error::Invalid("rounds must be 0 or more".into()))?;
        if relief < IBig::ONE {
            return Err(Error::Invalid("relief must be 1 or more; 1 is no relief".into()));
        }
        Ok(Self { rounds, relief })
    }

    /// 20 rounds with a relief of 3.
    pub fn part_1() -> Self {
        Self { rounds: 20u8.into(), relief: 3.into() }
    }

    /// 10,000 rounds without relief.
    pub fn part_2() -> Self {
        Self { rounds: 10_000u16.into(), relief: IBig::ONE }
    }

    /// The number of rounds.
    pub fn rounds(&self) -> Integer {
        Integer::from_big(self.rounds.clone())
    }

    /// What each level is divided by, rounding down.
    pub fn relief(&self) -> Integer {
        Integer::from_big(self.relief.clone())
    }

    /// The number of rounds, or more than can ever be played one by one.
    pub(super) fn playable_rounds(&self) -> u64 {
        u64::try_from(&self.rounds).unwrap_or(u64::MAX)
    }
}

/// What the monkeys did in a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Outcome {
    inspections: Vec<Integer>,
}

impl Outcome {
    pub(super) fn new(inspections: impl IntoIterator<Item = UBig>) -> Self {
        Self { inspections: inspections.into_iter().map(Integer::from_big).collect() }
    }

    /// How many items each monkey inspected, in the order of [`Notes::numbers`].
    pub fn inspections(&self) -> &[Integer] {
        &self.inspections
    }

    /// The level of monkey business: the product of the two highest numbers of inspections.
    pub fn business(&self) -> Integer {
        let mut counts: Vec<&IBig> = self.inspections.iter().map(Integer::big).collect();
        counts.sort_unstable();
        Integer::from_big(counts.into_iter().rev().take(2).product::<IBig>())
    }
}

impl Notes {
    /// Plays `game`. A long one uses every core. One that is past the limit on work is refused,
    /// with a number of rounds that is possible.
    pub fn play(&self, game: &Game, monitor: &dyn Monitor) -> Result<Outcome> {
        let items = self.items().count();
        if game.playable_rounds() == u64::MAX {
            limits::COUNTS.check(
                self.monkeys.len() as u128
                    * items as u128
                    * (game.rounds.bit_len() * 3 / 10) as u128,
            )?;
        }
        let ledger = if let Some(residues) = Residues::new(self, game) {
            match shared::play(self, &residues, game) {
                Some(ledger) => ledger,
                None => orbit::play(self, &Start::all(self), &residues, game, monitor)?,
            }
        } else {
            let mut ledger = Ledger::new(self.monkeys.len());
            match &opening::play(self, game, &mut ledger)[..] {
                [] => ledger,
                rest => {
                    ledger.merge(orbit::play(self, rest, &Levels::new(self, game), game, monitor)?)
                }
            }
        };
        Ok(ledger.into_outcome())
    }
}
