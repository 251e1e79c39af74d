//! Following each item by itself, until the rounds run out or its path repeats.
//!
//! Repeats are found by Brent's cycle detection: save the item's state as a checkpoint after 32,
//! 64, 128, … rounds, and compare each later state with the last checkpoint. That takes up to three
//! times the rounds that a table of all states would, and no memory. Once the period is known, one
//! more lap is played, and its counts are multiplied by the number of laps that are left.
//!
//! Work is counted in units of about one operation on a machine word. Each item has an equal share
//! of it, and one whose path is longer than most may borrow further shares from a common reserve.
//! How much it needs depends on that item alone, so whether the reserve runs out does not depend on
//! the order in which threads get there.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dashu_int::IBig;
use dashu_int::ops::DivRem;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::tally::{Laps, Tally};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::monkey_business::game::Game;
use crate::monkey_business::limits;
use crate::monkey_business::notes::Notes;
use crate::util::random::Random;
use crate::util::threads::in_parallel;

/// The units of work that take a few milliseconds. Less is not worth handing to a thread.
const BRIEF_WORK: u64 = 10_000_000;

/// The round of the first checkpoint. Looking for a cycle sooner would only slow short games.
const FIRST_CHECKPOINT: u64 = 32;

/// The items that are tried first, to see whether a game is hopeless.
const SAMPLE: u64 = 32;

/// With fewer items than this, it is quicker to see the reserve run out than to try a sample.
const MIN_ITEMS_FOR_SAMPLE: usize = 1_000;

/// A way to keep worry levels that gives the same test results as unbounded integers.
pub(in crate::monkey_business) trait Arithmetic: Sync {
    /// A level as it is kept. Two equal ones at the same monkey have the same future.
    type Level: Clone + PartialEq + Into<IBig>;

    /// How an item that starts with this `worry` level is kept.
    fn level(&self, worry: &IBig) -> Self::Level;

    /// Plays an inspection `by` a monkey in the given `round`, counted from 0, and gives the monkey
    /// that the item is thrown to. The cost is taken out of `work`. If that is too little, nothing
    /// happens and the answer is `None`.
    fn inspect(
        &self,
        by: usize,
        level: &mut Self::Level,
        round: u64,
        work: &mut u64,
    ) -> Option<usize>;

    /// The most work that one item can take in a game of this many `rounds`.
    fn worst_case_work(&self, rounds: u64) -> u64;
}

/// Plays all items into the `empty` tally, on every core if there is enough to do.
pub(super) fn play(
    notes: &Notes,
    game: &Game,
    arithmetic: &impl Arithmetic,
    empty: Tally,
    monitor: &dyn Monitor,
) -> Result<Tally> {
    let items: Vec<(usize, &IBig)> = notes.items().collect();
    let share = (limits::GAME_WORK.max / items.len().max(1) as u64).min(limits::ITEM_WORK.max);
    let player =
        Player { game, arithmetic, share, reserve: (limits::ITEM_WORK.max - share).into() };
    let work_per_item = arithmetic.worst_case_work(game.saturated_rounds()).max(1);
    // The reserve lets at most a tenth of the items outrun their shares. Less than once in 10^8
    // does a game within it have a sample in which most do.
    if work_per_item > share
        && items.len() >= MIN_ITEMS_FOR_SAMPLE
        && try_sample(notes, game, arithmetic, SAMPLE, share).1 > SAMPLE / 2
    {
        return Err(player.refusal());
    }
    let mut batches = items.chunks((BRIEF_WORK / work_per_item).max(1) as usize).enumerate();
    let batch_count = batches.len();
    let play_batch = |mut tally, (index, batch): (usize, &[_])| {
        let report = || monitor.progress(index as u64, Some(batch_count as u64));
        report();
        let played = batch.iter().try_for_each(|&item| player.follow(item, &mut tally, report));
        played.map(|()| tally)
    };
    let tally = if batch_count <= 1 {
        batches.try_fold(empty, play_batch)
    } else {
        let tallies = batches.par_bridge().try_fold(|| empty.clone(), play_batch);
        in_parallel(|| tallies.try_reduce(|| empty.clone(), |a, b| Some(a.merge(b))))
    };
    tally.ok_or_else(|| player.refusal())
}

/// Follows a sample of this `size`, each item for at most this `share` of work. Gives the inspections
/// that were played, and the number of items that were not finished. The draws are always the same.
pub(super) fn try_sample(
    notes: &Notes,
    game: &Game,
    arithmetic: &impl Arithmetic,
    size: u64,
    share: u64,
) -> (u64, u64) {
    let items: Vec<(usize, &IBig)> = notes.items().collect();
    let player = Player { game, arithmetic, share, reserve: 0.into() };
    let (mut random, mut tally) = (Random::new(0), Tally::new(notes.monkeys.len(), None));
    let sample = (0..size).map(|_| items[random.index(items.len())]);
    let unfinished =
        sample.filter(|&item| player.follow(item, &mut tally, || {}).is_none()).count();
    (tally.played.iter().sum(), unfinished as u64)
}

/// Follows items within the limits on work. Its methods give `None` when the work runs out.
struct Player<'a, A> {
    game: &'a Game,
    arithmetic: &'a A,
    /// The work that each item starts with.
    share: u64,
    /// What is left to borrow. One item that borrows all of it reaches the limit for an item.
    reserve: AtomicU64,
}

/// An item that `monkey` is about to inspect at this `level`, in `round`, counted from 0.
#[derive(Clone)]
struct Item<Level> {
    monkey: usize,
    level: Level,
    round: u64,
    work_left: u64,
}

impl<A: Arithmetic> Player<'_, A> {
    /// Adds the whole game of one item to `tally`. It calls `report` at each checkpoint.
    fn follow(&self, start: (usize, &IBig), tally: &mut Tally, report: impl Fn()) -> Option<()> {
        let (monkey, level) = (start.0, self.arithmetic.level(start.1));
        let mut item = Item { monkey, level, round: 0, work_left: self.share };
        let rounds = self.game.saturated_rounds();
        let mut checkpoint: Option<Item<A::Level>> = None;
        let mut next_checkpoint = FIRST_CHECKPOINT;
        while item.round < rounds {
            let inspector = self.inspect(&mut item)?;
            tally.played[inspector] += 1;
            if let Some(saved) = &checkpoint
                && item.level == saved.level
                && item.monkey == saved.monkey
                && item.monkey < inspector
                && item.round - saved.round <= rounds - item.round
            {
                return self.finish_by_laps(item.round - saved.round, item, tally);
            }
            if item.round == next_checkpoint {
                checkpoint = Some(item.clone());
                next_checkpoint *= 2;
                report();
            }
        }
        Some(())
    }

    /// Plays one inspection, and gives the monkey that made it.
    #[inline(always)]
    fn inspect(&self, item: &mut Item<A::Level>) -> Option<usize> {
        let Item { monkey, level, round, work_left } = item;
        let inspector = *monkey;
        *monkey = loop {
            if let Some(target) = self.arithmetic.inspect(inspector, level, *round, work_left) {
                break target;
            }
            self.reserve
                .fetch_update(Relaxed, Relaxed, |left| left.checked_sub(self.share))
                .ok()?;
            *work_left += self.share;
        };
        // The item's round ends when it is thrown to a monkey that has had its turn. The processor
        // cannot predict that, so the test is added as a number and not branched on.
        *round += u64::from(*monkey < inspector);
        Some(inspector)
    }

    /// Counts the rest of the game, which is some whole laps and then part of one. Playing a single
    /// lap shows both.
    fn finish_by_laps(
        &self,
        period: u64,
        mut item: Item<A::Level>,
        tally: &mut Tally,
    ) -> Option<()> {
        let start = item.round;
        let (count, rounds_left_over) = (&self.game.rounds - start).div_rem(period);
        while item.round < start + period {
            let is_in_last_part = item.round < start + rounds_left_over;
            let inspector = self.inspect(&mut item)?;
            tally.count_in_lap(inspector);
            tally.played[inspector] += u64::from(is_in_last_part);
        }
        tally.add_laps(Laps { items: 1, count, state: (item.monkey, item.level.into()) }, period);
        Some(())
    }

    /// The error for a game that has run out of work. It names the most rounds whose worst case
    /// fits in a share.
    fn refusal(&self) -> Error {
        let is_shared = self.share < limits::ITEM_WORK.max;
        let limit = if is_shared { &limits::GAME_WORK } else { &limits::ITEM_WORK };
        // A binary search, which settles the bits of the answer from the highest down.
        let mut possible = 0;
        for bit in (0..self.share.ilog2()).rev() {
            if self.arithmetic.worst_case_work(possible + (1 << bit)) <= self.share {
                possible += 1 << bit;
            }
        }
        if possible == 0 {
            let advice = "the numbers grow too long; use smaller ones, or fewer rounds";
            return limit.exceeded_with(advice).into();
        }
        let advice = format!(
            "an item's worry levels do not repeat soon enough to skip ahead; {possible} {} possible",
            if possible == 1 { "round is" } else { "rounds are" }
        );
        limit.exceeded_with(advice).with_possible_rounds(possible).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::Silent;
    use crate::monkey_business::generate_notes;

    /// Two monkeys throw to and fro, and each inspection costs as much work as the item's level.
    struct CostsItsLevel {
        share: u64,
        inspections: AtomicU64,
    }

    impl Arithmetic for CostsItsLevel {
        type Level = u64;

        fn level(&self, worry: &IBig) -> u64 {
            worry.try_into().unwrap()
        }

        fn inspect(&self, by: usize, level: &mut u64, _: u64, work: &mut u64) -> Option<usize> {
            *work = work.checked_sub(*level)?;
            self.inspections.fetch_add(1, Relaxed);
            Some(1 - by)
        }

        fn worst_case_work(&self, rounds: u64) -> u64 {
            rounds * self.share / 3
        }
    }

    /// Plays five rounds, or ten inspections, of this many `items`. The first ones need these
    /// numbers of `shares`, and the others one each. Gives the inspections that were played too.
    fn play_needing(items: usize, shares: &[u64]) -> (Result<Tally>, u64) {
        let share = limits::GAME_WORK.max / items as u64;
        let text = generate_notes(2, 0, 1).unwrap();
        let mut notes = Notes::read(text.as_bytes(), &Silent).unwrap();
        let level = |item| (shares.get(item).unwrap_or(&1) * share / 10).into();
        notes.monkeys[0].items = (0..items).map(level).collect();
        let arithmetic = CostsItsLevel { share, inspections: 0.into() };
        let game = Game::new(5, 1).unwrap();
        let tally = play(&notes, &game, &arithmetic, Tally::new(2, None), &Silent);
        (tally, arithmetic.inspections.into_inner())
    }

    #[test]
    fn items_may_borrow_a_tenth_of_all_shares_between_them() {
        for (items, shares) in [(100, &[10][..]), (100, &[4, 1, 4, 4]), (10_000, &[2; 999])] {
            assert_eq!(play_needing(items, shares).0.unwrap().played, [5 * items as u64; 2]);
        }
    }

    #[test]
    fn past_the_reserve_a_game_is_refused_with_the_rounds_that_fit_a_share() {
        for shares in [&[11][..], &[4, 4, 5], &[2; 10]] {
            let error = play_needing(100, shares).0.err().unwrap();
            let limit = error.limit().unwrap();
            assert!(limits::GAME_WORK.caused(limit));
            assert_eq!(limit.possible_rounds(), Some(3));
        }
    }

    #[test]
    fn a_hopeless_game_is_refused_after_a_sample_of_its_items() {
        let (tally, inspections) = play_needing(10_000, &[2; 10_000]);
        assert!(tally.is_err() && inspections <= 10 * SAMPLE, "{inspections}");
    }
}
