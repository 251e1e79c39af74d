//! Following each item by itself until the rounds run out or its path repeats.
//!
//! Repeats are found by Brent's method: keep the item's state as a landmark whenever its rounds have
//! doubled, and compare later states with that one. It takes up to three times the rounds that a table of all
//! states would, and no memory.

use dashu_int::IBig;
use dashu_int::ops::DivRem;
use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::ledger::Ledger;
use super::{Game, Notes};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::util::parallel;

/// A game with at most this much work is over before a thread has started.
const SHORT_GAME: u64 = 10_000_000;

/// Each inspection of an item waits for its last, so this many items are played side by side.
pub(super) const LANES: usize = 4;

/// The round of the first landmark. Looking sooner would only slow short games.
const FIRST_LANDMARK: u64 = 32;

/// A way to keep worry levels that sends every item where its true level would.
pub(super) trait Arithmetic: Sync {
    /// Two equal levels at one monkey have the same future.
    type Level: Clone + PartialEq;

    fn level(&self, worry: &IBig) -> Self::Level;

    /// Has `monkey` inspect an item in the given `round`, counted from 0, and gives the monkey that
    /// it is thrown to. The cost comes out of `work`; if there is too little, nothing happens
    /// and the answer is `None`.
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

/// Where an item stands when it is taken up.
pub(super) struct Start {
    pub(super) monkey: usize,
    pub(super) worry: IBig,
    pub(super) round: u64,
}

impl Start {
    /// Every item, before the first round.
    pub(super) fn all(notes: &Notes) -> Vec<Self> {
        notes
            .items()
            .map(|(monkey, worry)| Self { monkey, worry: worry.clone(), round: 0 })
            .collect()
    }
}

/// Plays `items` to the end, on every core if there is enough to do.
pub(super) fn play(
    notes: &Notes,
    items: &[Start],
    arithmetic: &impl Arithmetic,
    game: &Game,
    monitor: &dyn Monitor,
) -> Result<Ledger> {
    let budget = Budget::new(notes.items().count());
    let blank = || Ledger::new(notes.monkeys.len());
    let worst = worst_game(arithmetic, game.playable_rounds());
    // Items with much work go singly: they spread better over the cores, and a refusal then costs
    // only one item's share.
    let batches: Vec<_> =
        items.chunks(if worst <= SHORT_GAME.min(budget.share) { LANES } else { 1 }).collect();
    let jobs = batches.len() as u64;
    let follow = |ledger: &mut Ledger, batch: u64| {
        let items =
            batches[batch as usize].iter().map(|&Start { monkey, ref worry, round }| Item {
                arithmetic,
                budget: &budget,
                monkey,
                level: arithmetic.level(worry),
                round,
                work: budget.share,
                landmark: None,
            });
        follow_all(items.collect(), game, ledger, || monitor.progress(batch, Some(jobs)))
            .ok_or_else(|| budget.refusal(|rounds| worst_game(arithmetic, rounds)))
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

struct Item<'a, A: Arithmetic> {
    arithmetic: &'a A,
    budget: &'a Budget,
    monkey: usize,
    level: A::Level,
    round: u64,
    /// The work that it may still take.
    work: u64,
    /// Its monkey and level at the start of an earlier round, and that round.
    landmark: Option<(usize, A::Level, u64)>,
}

impl<A: Arithmetic> Item<'_, A> {
    /// Plays one inspection, and gives the monkey that made it. A round ends when the item is
    /// thrown to a monkey that has had its turn; that is too erratic to branch on.
    #[inline(always)]
    fn inspect(&mut self) -> Option<usize> {
        let holder = self.monkey;
        self.monkey = loop {
            match self.arithmetic.inspect(holder, &mut self.level, self.round, &mut self.work) {
                Some(target) => break target,
                None => self.work += self.budget.borrow()?,
            }
        };
        self.round += u64::from(self.monkey < holder);
        Some(holder)
    }

    /// The length of the item's cycle, if the throw by `holder` has just closed it.
    #[inline(always)]
    fn period(&mut self, holder: usize) -> Option<u64> {
        if self.round < FIRST_LANDMARK {
            return None;
        }
        match &self.landmark {
            Some((monkey, level, round))
                if self.level == *level && self.monkey == *monkey && self.monkey < holder =>
            {
                return Some(self.round - round);
            }
            Some((_, _, round)) if self.round < 2 * round => {}
            // An item may have been taken up in the middle of a round.
            _ if self.monkey > holder => {}
            _ => self.landmark = Some((self.monkey, self.level.clone(), self.round)),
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
