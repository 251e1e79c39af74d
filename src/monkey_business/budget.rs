//! The work that a game may take.
//!
//! Each item has an equal share, so a hopeless game is refused after one item and not after all.
//! An item whose path is longer than most may borrow from a reserve. What it borrows depends on
//! that item alone, so whether the reserve runs out does not depend on the threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::limits;
use crate::error::Error;

pub(super) struct Budget {
    pub(super) share: u64,
    reserve: AtomicU64,
}

impl Budget {
    pub(super) fn new(items: usize) -> Self {
        let share = (limits::GAME_WORK.max / items.max(1) as u64).min(limits::ITEM_WORK.max);
        Self { share, reserve: (limits::ITEM_WORK.max - share).into() }
    }

    /// Another share, if the reserve has one.
    #[cold]
    pub(super) fn borrow(&self) -> Option<u64> {
        self.reserve
            .fetch_update(Relaxed, Relaxed, |reserve| reserve.checked_sub(self.share))
            .ok()
            .map(|_| self.share)
    }

    /// The error for a game that has run out. It names the most rounds whose `worst` work fits a share.
    #[cold]
    pub(super) fn refusal(&self, worst: impl Fn(u64) -> u64) -> Error {
        let limit = if self.share < limits::ITEM_WORK.max {
            &limits::GAME_WORK
        } else {
            &limits::ITEM_WORK
        };
        let bits = (0..self.share.ilog2()).rev().map(|bit| 1 << bit);
        let advice = match bits.fold(0, |rounds, bit| {
            if worst(rounds + bit) <= self.share { rounds + bit } else { rounds }
        }) {
            0 => "the numbers grow too long; use smaller ones, or fewer --rounds".to_owned(),
            possible => format!(
                "an item's worry levels do not repeat soon enough to skip ahead; \
                 {possible} rounds are possible, so use --rounds {possible} or fewer"
            ),
        };
        limit.exceeded_with(advice).into()
    }
}
