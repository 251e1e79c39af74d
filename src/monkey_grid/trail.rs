//! The way back from a depth-first walk. On open ground it is as long as the region is large, so
//! each step keeps only its direction, in two bits.

use super::point::Direction;

/// The value of a word with no steps in it: a 1 that moves up as steps are shifted in below it.
const EMPTY: u64 = 1;

/// A stack of directions, 31 to a word.
pub(super) struct Trail {
    top: u64,
    below: Vec<u64>,
}

impl Trail {
    pub(super) fn new() -> Self {
        Self { top: EMPTY, below: vec![] }
    }

    #[inline]
    pub(super) fn push(&mut self, direction: Direction) {
        if self.top >> 62 != 0 {
            self.below.push(std::mem::replace(&mut self.top, EMPTY));
        }
        self.top = self.top << 2 | direction as u64;
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Direction> {
        if self.top == EMPTY {
            self.top = self.below.pop()?;
        }
        let direction = Direction::ALL[(self.top & 3) as usize];
        self.top >>= 2;
        Some(direction)
    }
}
