//! The way back from a depth-first walk. On open ground it is as long as the region is large, so
//! each step keeps only its direction, in two bits.
//!
//! ```text
//! a word after Right (01) and then Down (11):   0…0 1 01 11
//!                                                   ^ a marker, which tells how full the word is
//! ```

use crate::monkey_grid::point::Direction;

const BITS_PER_STEP: u32 = 2;

/// A word with the marker and no steps.
const EMPTY: u64 = 1;

/// A word from this value up has no room for another step.
const FULL: u64 = 1 << (u64::BITS - BITS_PER_STEP);

/// A stack of directions, 31 to a word.
pub(super) struct PathStack {
    top: u64,
    below: Vec<u64>,
}

impl PathStack {
    pub(super) fn new() -> Self {
        Self { top: EMPTY, below: vec![] }
    }

    #[inline]
    pub(super) fn push(&mut self, direction: Direction) {
        if self.top >= FULL {
            self.below.push(std::mem::replace(&mut self.top, EMPTY));
        }
        self.top = self.top << BITS_PER_STEP | direction as u64;
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Direction> {
        if self.top == EMPTY {
            self.top = self.below.pop()?;
        }
        let direction = Direction::ALL[self.top as usize % Direction::ALL.len()];
        self.top >>= BITS_PER_STEP;
        Some(direction)
    }
}
