//! The states of the sweep: what each open clue still needs, four bits to a clue in one `u128`.
//!
//! ```text
//! | slot 31 | … | slot 1 | slot 0 |
//! ```
//!
//! A clue takes the lowest free slot at its first group, and leaves it, at 0, after its last.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::CountError;
use super::frontier::{Frontier, Group};
use crate::minesweeper::limits;

/// Up to this many states, searching a layer is quicker than hashing it.
const SHORT_LAYER: usize = 8;

/// The distinct states of one layer.
#[derive(Default)]
pub(super) struct Layer {
    pub(super) needs: Vec<u128>,
    /// The indices of those past the first few.
    indices: FxHashMap<u128, u32>,
}

impl Layer {
    pub(super) fn clear(&mut self) {
        self.needs.clear();
        self.indices.clear();
    }

    #[inline]
    pub(super) fn index(&mut self, needs: u128) -> usize {
        let count = self.needs.len();
        let index = match self.needs.iter().take(SHORT_LAYER).position(|&known| known == needs) {
            Some(index) => index,
            None if count < SHORT_LAYER => count,
            None => *self.indices.entry(needs).or_insert(count as u32) as usize,
        };
        if index == count {
            self.needs.push(needs);
        }
        index
    }
}

/// Which four bits of a state each open clue has, and how many of its cells are yet to be swept.
pub(super) struct OpenClues {
    shifts: Vec<u8>,
    pub(super) cells_left: Vec<u8>,
    /// One bit for each four that are taken.
    taken: u32,
}

/// What sweeping one group does to a state.
pub(super) struct Effect {
    pub(super) cells: u8,
    /// The needs of the clues that it opens, and a 1 for each clue that it touches.
    pub(super) opened: u128,
    pub(super) unit: u128,
    /// For each of those clues, its shift and the cells that it has left afterward.
    clues: [(u8, u8); 8],
    count: usize,
}

impl OpenClues {
    pub(super) fn new(frontier: &Frontier) -> Self {
        let cells_left = frontier.clues.iter().map(|clue| clue.cells).collect();
        Self { shifts: vec![0; frontier.clues.len()], cells_left, taken: 0 }
    }

    pub(super) fn sweep(
        &mut self,
        frontier: &Frontier,
        group: &Group,
    ) -> Result<Effect, CountError> {
        let cells = group.places.len() as u8;
        let mut effect =
            Effect { cells, opened: 0, unit: 0, clues: [(0, 0); 8], count: group.clues.len() };
        let mut closed = 0;
        for (entry, index) in effect.clues.iter_mut().zip(group.clues.indices()) {
            let clue = &frontier.clues[index];
            if self.cells_left[index] == clue.cells {
                let slot = self.taken.trailing_ones();
                limits::OPEN_CLUES.check(slot + 1)?;
                self.taken |= 1 << slot;
                self.shifts[index] = 4 * slot as u8;
                effect.opened |= u128::from(clue.need) << (4 * slot);
            }
            self.cells_left[index] -= cells;
            *entry = (self.shifts[index], self.cells_left[index]);
            effect.unit |= 1 << entry.0;
            closed |= u32::from(entry.1 == 0) << (entry.0 / 4);
        }
        self.taken &= !closed;
        Ok(effect)
    }
}

impl Effect {
    /// No clue may get more mines than it needs, or be left needing more than it has cells.
    #[inline]
    pub(super) fn possible_mines(&self, needs: u128) -> Range<u8> {
        let (mut fewest, mut most) = (0, self.cells);
        for &(shift, cells_left) in &self.clues[..self.count] {
            let need = (needs >> shift) as u8 & 15;
            (fewest, most) = (fewest.max(need.saturating_sub(cells_left)), most.min(need));
        }
        fewest..most + 1
    }
}
