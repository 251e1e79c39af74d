//! Following each item by itself, until the rounds run out or its path repeats.
//!
//! Repeats are found by Brent's cycle detection: save the item's state as a checkpoint after 32,
//! 64, 128, … rounds, and compare each later state with the last checkpoint. That takes up to three
//! times the rounds that a table of all states would, and no memory. Once the period is known, one
//! more lap is played, and its counts are multiplied by the number of laps that are left.

use dashu_int::ops::DivRem;
use rustc_hash::FxHashMap;

use super::arithmetic::Arithmetic;
use super::job::{Item, Job, Optimisation};
use super::tally::{Laps, Tally};
use super::work_budget::WorkBudget;
use crate::error::Result;
use crate::monkey_business::game::Game;
use crate::util::parallel;

/// The units of work that take a few milliseconds. Less is not worth starting a thread for, and
/// progress is reported this often.
const BRIEF_WORK: u64 = 10_000_000;

/// The round of the first checkpoint. Looking for a cycle sooner would only slow short games.
const FIRST_CHECKPOINT: u64 = 32;

/// Plays `items` to the end of the game, on every core if there is enough to do.
pub(super) fn play(job: &Job<'_>, items: &[Item], arithmetic: &impl Arithmetic) -> Result<Tally> {
    let budget = WorkBudget::new(job.notes.items().count());
    let work_per_item = arithmetic.worst_case_work(job.game.saturated_rounds());
    // Items that may take long go one at a time. They spread better over the cores that way, and a
    // refusal comes after only one item's share of the work.
    let batch_size = if work_per_item <= BRIEF_WORK.min(budget.share) { job.lanes() } else { 1 };
    let batches: Vec<&[Item]> = items.chunks(batch_size).collect();
    let batch_count = batches.len() as u64;
    let play_batch = |tally: &mut Tally, index: u64| -> Result<()> {
        let batch = batches[index as usize].iter();
        let in_play = batch.map(|item| ItemInPlay::new(item, arithmetic, &budget)).collect();
        let report = || job.monitor.progress(index, Some(batch_count));
        follow_side_by_side(in_play, job.game, tally, report)
            .ok_or_else(|| budget.refusal(|rounds| arithmetic.worst_case_work(rounds)).into())
    };
    let is_brief = work_per_item.saturating_mul(items.len() as u64) <= BRIEF_WORK;
    if is_brief || !job.uses(Optimisation::Threads) {
        let mut tally = job.empty_tally();
        (0..batch_count).try_for_each(|index| play_batch(&mut tally, index))?;
        return Ok(tally);
    }
    let tallies = parallel::run_jobs(batch_count, job.monitor, || job.empty_tally(), play_batch)?;
    Ok(tallies.into_iter().fold(job.empty_tally(), Tally::merge))
}

/// Adds the whole games of some items to `tally`, one inspection of each in turn. The answer is
/// `None` if the work runs out.
fn follow_side_by_side<A: Arithmetic>(
    mut in_play: Vec<ItemInPlay<'_, A>>,
    game: &Game,
    tally: &mut Tally,
    report_progress: impl Fn(),
) -> Option<()> {
    let rounds = game.saturated_rounds();
    let mut report_below = in_play.first()?.work_left.saturating_sub(BRIEF_WORK);
    while let Some(first) = in_play.first().filter(|_| rounds > 0) {
        if first.work_left < report_below {
            report_below = first.work_left.saturating_sub(BRIEF_WORK);
            report_progress();
        }
        let mut lane = 0;
        while let Some(item) = in_play.get_mut(lane) {
            let inspector = item.inspect()?;
            tally.played[inspector] += 1;
            let period = item.detect_cycle(inspector);
            if let Some(period) = period.filter(|&period| period <= rounds - item.round) {
                in_play.swap_remove(lane).finish_by_laps(period, game, tally)?;
            } else if item.round == rounds {
                in_play.swap_remove(lane);
            } else {
                lane += 1;
            }
        }
    }
    Some(())
}

/// An item that is being followed: `monkey` is about to inspect it at this `level`, in `round`,
/// counted from 0.
struct ItemInPlay<'a, A: Arithmetic> {
    arithmetic: &'a A,
    budget: &'a WorkBudget,
    monkey: usize,
    level: A::Level,
    round: u64,
    work_left: u64,
    checkpoint: Option<Checkpoint<A::Level>>,
}

/// An item's state at the start of an earlier round.
struct Checkpoint<Level> {
    monkey: usize,
    level: Level,
    round: u64,
}

impl<'a, A: Arithmetic> ItemInPlay<'a, A> {
    fn new(item: &Item, arithmetic: &'a A, budget: &'a WorkBudget) -> Self {
        Self {
            arithmetic,
            budget,
            monkey: item.monkey,
            level: arithmetic.level(&item.worry),
            round: item.round,
            work_left: budget.share,
            checkpoint: None,
        }
    }

    /// Plays one inspection and gives the monkey that made it, or `None` if the work has run out.
    #[inline(always)]
    fn inspect(&mut self) -> Option<usize> {
        let inspector = self.monkey;
        self.monkey = loop {
            let work_left = &mut self.work_left;
            match self.arithmetic.inspect(inspector, &mut self.level, self.round, work_left) {
                Some(target) => break target,
                None => self.work_left += self.budget.borrow()?,
            }
        };
        // The item's round ends when it is thrown to a monkey that has had its turn. The processor
        // cannot predict that, so the test is added as a number and not branched on.
        self.round += u64::from(self.monkey < inspector);
        Some(inspector)
    }

    /// The rounds in the item's cycle, if the throw by `inspector` has just brought it back to the
    /// checkpoint. Otherwise the checkpoint is moved up, if that is due.
    #[inline(always)]
    fn detect_cycle(&mut self, inspector: usize) -> Option<u64> {
        if self.round < FIRST_CHECKPOINT {
            return None;
        }
        let starts_round = self.monkey < inspector;
        if let Some(saved) = &self.checkpoint {
            if self.level == saved.level && self.monkey == saved.monkey && starts_round {
                return Some(self.round - saved.round);
            }
            if self.round < 2 * saved.round {
                return None;
            }
        }
        if starts_round {
            let level = self.level.clone();
            self.checkpoint = Some(Checkpoint { monkey: self.monkey, level, round: self.round });
        }
        None
    }

    /// Counts the rest of the game, which is some whole laps and then part of one. Playing a single
    /// lap shows both.
    #[cold]
    fn finish_by_laps(mut self, period: u64, game: &Game, tally: &mut Tally) -> Option<()> {
        let (whole_laps, rounds_left_over) = (&game.rounds - self.round).div_rem(period);
        let start = self.round;
        let mut per_lap = FxHashMap::default();
        while self.round < start + period {
            let is_in_last_part = self.round < start + rounds_left_over;
            let inspector = self.inspect()?;
            *per_lap.entry(inspector).or_insert(0) += 1;
            tally.played[inspector] += u64::from(is_in_last_part);
        }
        let state = (self.monkey, self.arithmetic.worry(&self.level));
        tally.add_laps(Laps { items: 1, count: whole_laps, state }, period, &per_lap);
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use dashu_int::IBig;

    use super::*;
    use crate::monitor::Silent;
    use crate::monkey_business::limits;
    use crate::monkey_business::notes::{Notes, generate_notes};

    const ITEMS: u64 = 100;
    const SHARE: u64 = limits::GAME_WORK.max / ITEMS;

    /// Two monkeys throw to and fro, and each inspection costs as much work as the item's level.
    struct CostsItsLevel;

    impl Arithmetic for CostsItsLevel {
        type Level = u64;

        fn level(&self, worry: &IBig) -> u64 {
            worry.try_into().unwrap()
        }

        fn worry(&self, &level: &u64) -> IBig {
            level.into()
        }

        fn inspect(&self, monkey: usize, level: &mut u64, _: u64, work: &mut u64) -> Option<usize> {
            *work = work.checked_sub(*level)?;
            Some(1 - monkey)
        }

        fn worst_case_work(&self, rounds: u64) -> u64 {
            rounds * SHARE / 3
        }
    }

    /// Plays five rounds, or ten inspections, of items that need these numbers of shares.
    fn play_needing(shares: &[u64]) -> Result<Vec<u64>> {
        let text = generate_notes(2, ITEMS as usize, 1)?;
        let notes = Notes::read(text.as_bytes(), &Silent)?;
        let item = |shares: &u64| Item { monkey: 0, worry: (shares * SHARE / 10).into(), round: 0 };
        let items: Vec<Item> = shares.iter().map(item).collect();
        Ok(play(&Job::new(&notes, &Game::new(5, 1)?, &Silent), &items, &CostsItsLevel)?.played)
    }

    #[test]
    fn items_may_borrow_the_reserve_of_nine_shares_between_them() {
        assert_eq!(play_needing(&[10]).unwrap(), [5, 5]);
        assert_eq!(play_needing(&[4, 1, 4, 4]).unwrap(), [20, 20]);
    }

    #[test]
    fn past_the_reserve_a_game_is_refused_with_the_rounds_that_fit_a_share() {
        for shares in [&[11][..], &[4, 4, 5], &[2; 10]] {
            let error = play_needing(shares).unwrap_err();
            let limit = error.limit().unwrap();
            assert!(limits::GAME_WORK.caused(limit));
            assert_eq!(limit.possible_rounds(), Some(3));
        }
    }
}
