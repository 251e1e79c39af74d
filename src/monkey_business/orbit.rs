//! Following each item by itself until the rounds run out or its path repeats.
//!
//! Repeats are found by Brent's method: keep the item's state as a landmark whenever its rounds have
//! doubled, and compare later states with that one. It takes up to three times the rounds that a table of all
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

/// Each inspection of an item waits for its last, so this many items are played side by side.
pub(super) const LANES: usize = 4;

/// The round of the first landmark after the start. Looking sooner would only slow short games.
const FIRST_LANDMARK: u64 = 32;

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
    let worst = worst_game(arithmetic, game.playable_rounds());
    // Items with much work go singly: they spread better over the cores, and a refusal then costs
    // only one item's share.
    let batches: Vec<_> =
        items.chunks(if worst <= SHORT_GAME.min(work) { LANES } else { 1 }).collect();
    let jobs = batches.len() as u64;
    let follow = |ledger: &mut Ledger, batch: u64| {
        let items = batches[batch as usize]
            .iter()
            .map(|&(monkey, worry)| Item::new(arithmetic, monkey, worry, work));
        follow_all(items.collect(), game, ledger, || monitor.progress(batch, Some(jobs)))
            .ok_or_else(|| refusal(limit, arithmetic, work))
    };
    if worst.saturating_mul(items.len() as u64) <= SHORT_GAME {
        let mut ledger = blank();
        return (0..jobs).try_for_each(|batch| follow(&mut ledger, batch)).map(|()| ledger);
    }
    Ok(parallel::tallies(jobs, monitor, blank, follow)?.into_iter().fold(blank(), Ledger::merge))
}

/// Enters the whole games of some `items` in `ledger`, unless the work runs out.
fn follow_all<A: Arithmetic>(
    mut items: Vec<Item<'_, A>>,
    game: &Game,
    ledger: &mut Ledger,
    report: impl Fn(),
) -> Option<()> {
    let (rounds, mut report_below) =
        (game.playable_rounds(), items.first()?.work.saturating_sub(SHORT_GAME));
    while let Some(first) = items.first().filter(|_| rounds > 0) {
        if first.work < report_below {
            report_below = first.work.saturating_sub(SHORT_GAME);
            report();
        }
        let mut at = 0;
        while let Some(item) = items.get_mut(at) {
            let holder = item.inspect()?;
            ledger.played[holder] += 1;
            if let Some(period) =
                item.period(holder).filter(|&period| period <= rounds - item.round)
            {
                items.swap_remove(at).lap(period, game, ledger)?;
            } else if item.round == rounds {
                items.swap_remove(at);
            } else {
                at += 1;
            }
        }
    }
    Some(())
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
        0 => limit.exceeded_with("the numbers grow too long; use smaller ones, or fewer --rounds"),
        _ => limit.exceeded_with(format!(
            "{cause}; {possible} rounds are possible, so use --rounds {possible} or fewer"
        )),
    }
    .into()
}

struct Item<'a, A: Arithmetic> {
    arithmetic: &'a A,
    monkey: usize,
    level: A::Level,
    round: u64,
    /// The work that it may still take.
    work: u64,
    /// Its monkey and level at the start of an earlier round, and that round.
    landmark: (usize, A::Level, u64),
}

impl<'a, A: Arithmetic> Item<'a, A> {
    fn new(arithmetic: &'a A, monkey: usize, worry: &IBig, work: u64) -> Self {
        let level = arithmetic.level(worry);
        Self { arithmetic, monkey, landmark: (monkey, level.clone(), 0), level, round: 0, work }
    }

    /// Plays one inspection, and gives the monkey that made it. A round ends when the item is
    /// thrown to a monkey that has had its turn; that is too erratic to branch on.
    #[inline(always)]
    fn inspect(&mut self) -> Option<usize> {
        let holder = self.monkey;
        self.monkey =
            self.arithmetic.inspect(holder, &mut self.level, self.round, &mut self.work)?;
        self.round += u64::from(self.monkey < holder);
        Some(holder)
    }

    /// The length of the item's cycle, if the throw by `holder` has just closed it.
    #[inline(always)]
    fn period(&mut self, holder: usize) -> Option<u64> {
        let (monkey, ref level, round) = self.landmark;
        if self.level == *level && self.monkey == monkey && self.monkey < holder {
            return Some(self.round - round);
        }
        if self.round == 2 * round + FIRST_LANDMARK {
            self.landmark = (self.monkey, self.level.clone(), self.round);
        }
        None
    }

    /// Goes round the cycle once more, which shows both a whole lap and the part that is left over.
    #[cold]
    fn lap(mut self, period: u64, game: &Game, ledger: &mut Ledger) -> Option<()> {
        let (laps, left_over) = (&game.rounds - self.round).div_rem(period);
        let (start, mut lap) = (self.round, FxHashMap::default());
        while self.round < start + period {
            let is_left_over = self.round < start + left_over;
            let holder = self.inspect()?;
            *lap.entry(holder).or_insert(0) += 1;
            ledger.played[holder] += u64::from(is_left_over);
        }
        ledger.add_laps(&laps, lap);
        Some(())
    }
}
