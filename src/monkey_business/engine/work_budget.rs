//! The work that a game may take, in units of about one operation on a machine word.
//!
//! Each item has an equal share, so a hopeless game is refused after one item and not after all.
//! An item whose path is longer than most may borrow further shares from a common reserve. How
//! much it needs depends on that item alone, so whether the reserve runs out does not depend on
//! the order in which threads get there.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::limit::LimitError;
use crate::monkey_business::limits;

pub(super) struct WorkBudget {
    /// What each item starts with.
    pub share: u64,
    /// What is left to borrow. One item that borrows all of it reaches the limit for an item.
    reserve: AtomicU64,
}

impl WorkBudget {
    pub fn new(items: usize) -> Self {
        let share = (limits::GAME_WORK.max / items.max(1) as u64).min(limits::ITEM_WORK.max);
        Self { share, reserve: (limits::ITEM_WORK.max - share).into() }
    }

    /// Another share, if the reserve has one.
    #[cold]
    pub fn borrow(&self) -> Option<u64> {
        let take_share = |reserve: u64| reserve.checked_sub(self.share);
        self.reserve.fetch_update(Relaxed, Relaxed, take_share).ok().map(|_| self.share)
    }

    /// The error for a game that has run out of work. It names the most rounds whose
    /// `worst_case_work` fits in a share.
    #[cold]
    pub fn refusal(&self, worst_case_work: impl Fn(u64) -> u64) -> LimitError {
        let is_shared = self.share < limits::ITEM_WORK.max;
        let limit = if is_shared { &limits::GAME_WORK } else { &limits::ITEM_WORK };
        // A binary search, which settles the bits of the answer from the highest down.
        let mut possible = 0;
        for bit in (0..self.share.ilog2()).rev() {
            if worst_case_work(possible + (1 << bit)) <= self.share {
                possible += 1 << bit;
            }
        }
        if possible == 0 {
            return limit
                .exceeded_with("the numbers grow too long; use smaller ones, or fewer rounds");
        }
        let advice = format!(
            "an item's worry levels do not repeat soon enough to skip ahead; {possible} {} possible",
            if possible == 1 { "round is" } else { "rounds are" }
        );
        limit.exceeded_with(advice).with_possible_rounds(possible)
    }
}
