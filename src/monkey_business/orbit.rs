//! Following each item by itself until the rounds run out or its path repeats.
//!
//! Repeats are found by Brent's method: remember the item's state at each power of two rounds, and
//! compare later states with that one. It takes up to three times the rounds that a table of all
//! states would, and no memory.

use dashu_int::IBig;
use dashu_int::ops::DivRem;
use rustc_hash::FxHashMap;

use super::ledger::Ledger;
use super::{Game, Notes, limits};
use crate::util::error::{Error, Result};
use crate::util::limit::Limit;
use crate::util::monitor::Monitor;
use crate::util::parallel;

/// A game with at most this much work is over before a thread has started.
const SHORT_GAME: u64 = 10_000_000;

/// A way to keep worry levels that sends every item where its true level would.
pub(super) trait Arithmetic: Sync {
    /// Two equal levels at one monkey have the same future.
    type Level: Clone + PartialEq;

    fn level(&self, worry: &IBig) -> Self::Level;

    /// Has `monkey` inspect an item in the given `round`, counted from 0, and gives the monkey that
    /// it is thrown to. The cost comes out of `work`; if there is too little, the answer is `None`.
    fn inspect(
        &self,
        monkey: usize,
        level: &mut Self::Level,
        round: u64,
        work: &mut u64,
    ) -> Option<usize>;

    /// The most work that one item can take in one round of a game of `rounds`.
    fn worst_round(&self, rounds: u64) -> u64;
}

/// Plays all items, on every core if there is enough to do.
pub(super) fn play(
    notes: &Notes,
    arithmetic: &impl Arithmetic,
    game: &Game,
    monitor: &dyn Monitor,
) -> Result<Ledger> {
    let items: Vec<_> = notes.items().collect();
    let share = limits::GAME_WORK.max / items.len().max(1) as u64;
    let (limit, work) = match limits::ITEM_WORK.max {
        most if most < share => (&limits::ITEM_WORK, most),
        _ => (&limits::GAME_WORK, share),
    };
    let blank = || Ledger::new(notes.monkeys.len());
    let follow = |ledger: &mut Ledger, index: u64| {
        let (monkey, worry) = items[index as usize];
        let item = Item { arithmetic, monkey, level: arithmetic.level(worry), round: 0, work };
        item.follow(game, ledger).ok_or_else(|| refusal(limit, arithmetic, work))
    };
    let (jobs, rounds) = (items.len() as u64, game.playable_rounds());
    if worst_game(arithmetic, rounds).saturating_mul(jobs) <= SHORT_GAME {
        let mut ledger = blank();
        return (0..jobs).try_for_each(|index| follow(&mut ledger, index)).map(|()| ledger);
    }
    Ok(parallel::tallies(jobs, monitor, blank, follow)?.into_iter().fold(blank(), Ledger::merge))
}

fn worst_game(arithmetic: &impl Arithmetic, rounds: u64) -> u64 {
    arithmetic.worst_round(rounds).saturating_mul(rounds)
}

/// Names the most rounds for which even the worst case fits in an item's `work`.
#[cold]
fn refusal(limit: &'static Limit, arithmetic: &impl Arithmetic, work: u64) -> Error {
    let bits = (0..work.ilog2()).rev().map(|bit| 1 << bit);
    let possible = bits.fold(0, |rounds, bit| {
        if worst_game(arithmetic, rounds + bit) <= work { rounds + bit } else { rounds }
    });
    let cause = "an item's worry levels do not repeat soon enough to skip ahead";
    match possible {
        0 => limit.exceeded_with(format!("{cause}; use fewer --rounds or smaller numbers")),
        _ => limit.exceeded_with(format!(
            "{cause}; {possible} rounds are possible, so use --rounds {possible} or fewer"
        )),
    }
    .into()
}

/// An item at the start of a round.
struct Item<'a, A: Arithmetic> {
    arithmetic: &'a A,
    monkey: usize,
    level: A::Level,
    round: u64,
    /// The work that it may still take.
    work: u64,
}

impl<A: Arithmetic> Item<'_, A> {
    /// Enters the item's whole game in `ledger`, unless the work runs out.
    fn follow(mut self, game: &Game, ledger: &mut Ledger) -> Option<()> {
        let rounds = game.playable_rounds();
        let mut landmark = (self.monkey, self.level.clone(), self.round);
        while self.round < rounds {
            self.play_round(|monkey| ledger.played[monkey] += 1)?;
            let period = self.round - landmark.2;
            if self.monkey == landmark.0
                && self.level == landmark.1
                && period <= rounds - self.round
            {
                return self.lap(period, game, ledger);
            }
            if self.round.is_power_of_two() {
                landmark = (self.monkey, self.level.clone(), self.round);
            }
        }
        Some(())
    }

    /// Goes round the cycle once more, which shows both a whole lap and the part that is left over.
    fn lap(mut self, period: u64, game: &Game, ledger: &mut Ledger) -> Option<()> {
        let (laps, left_over) = (&game.rounds - self.round).div_rem(period);
        let mut lap = FxHashMap::default();
        for round in 0..period {
            self.play_round(|monkey| {
                *lap.entry(monkey).or_insert(0) += 1;
                ledger.played[monkey] += u64::from(round < left_over);
            })?;
        }
        ledger.add_laps(&laps, lap);
        Some(())
    }

    /// A round ends when the item is thrown to a monkey that has had its turn.
    #[inline]
    fn play_round(&mut self, mut count: impl FnMut(usize)) -> Option<()> {
        loop {
            let holder = self.monkey;
            self.monkey =
                self.arithmetic.inspect(holder, &mut self.level, self.round, &mut self.work)?;
            count(holder);
            if self.monkey < holder {
                self.round += 1;
                return Some(());
            }
        }
    }
}
