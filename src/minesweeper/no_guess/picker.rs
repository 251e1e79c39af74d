//! The random choices of a repair: which clue to make decisive, and which cells to swap with.
//!
//! There are two ways to make them. [`UniformPicker`] comes first, and its draws and its count of
//! steps must never change, since they are what a seed means. But one of its choices may take time
//! in proportion to the board, and a large board needs thousands. Where it runs out of steps,
//! [`PoolPicker`] goes on, at a constant cost for each choice.

use crate::minesweeper::solve::{Fact, Knowledge, Place};
use crate::util::random::Random;

/// Looking at this many cells or clues in a row is charged as one step.
const CELLS_PER_STEP: usize = 16;

/// The steps that are charged for a repair, beside those for its choices.
const STEPS_PER_REPAIR: usize = 10;

/// The unsuitable cells that are drawn from a pool before it is taken to have next to no others.
const MAX_MISSES: usize = 32;

/// The random stream of a search, and its count of steps.
pub(super) struct Effort {
    pub(super) random: Random,
    steps: usize,
    max_steps: usize,
}

/// A way to make the choices of one pass.
pub(super) trait Picker: Default {
    /// Whether a pass fills all *pockets* with mines. Those are the few safe cells that are still
    /// out of reach at its end. Otherwise a pass opens the way to only one, and a large field has
    /// hundreds.
    const FILLS_POCKETS: bool;

    /// A clue that touches an unknown cell, if there is one.
    fn clue(&mut self, knowledge: &mut Knowledge, effort: &mut Effort) -> Option<Place>;

    /// An unknown cell that `suits`, if there is one. An interior cell is preferred, since changing
    /// it changes no clue that has been used.
    fn unknown_cell(
        &mut self,
        knowledge: &Knowledge,
        suits: impl Fn(Place) -> bool,
        effort: &mut Effort,
    ) -> Option<Place>;
}

/// Makes every choice afresh, from the whole board.
#[derive(Default)]
pub(super) struct UniformPicker;

/// Makes its choices from lists that last for many repairs. They may hold cells that have been
/// settled since, which are dropped as they turn up.
#[derive(Default)]
pub(super) struct PoolPicker {
    clues: Vec<Place>,
    interior: Vec<Place>,
    unknown: Vec<Place>,
}

impl Effort {
    pub(super) fn new(random: Random, max_steps: usize) -> Self {
        Self { random, steps: 0, max_steps }
    }

    /// Allows this many steps from now on.
    pub(super) fn allow(&mut self, steps: usize) {
        self.max_steps = self.steps + steps;
    }

    pub(super) fn spend(&mut self, steps: usize) {
        self.steps += steps;
    }

    pub(super) fn is_spent(&self) -> bool {
        self.steps > self.max_steps
    }

    /// A cell that `suits`, each as likely as any other. It tries random cells of the board, and if
    /// that fails, goes through them all.
    pub(super) fn pick_on_board(
        &mut self,
        knowledge: &Knowledge,
        suits: impl Fn(Place) -> bool,
    ) -> Option<Place> {
        let size = knowledge.size();
        let tries = size.area() / CELLS_PER_STEP;
        let mut draws =
            (0..tries).map(|_| knowledge.place(size.cell(self.random.index(size.area()))));
        draws.find(|&place| suits(place)).or_else(|| {
            self.spend(tries);
            let on_board =
                (0..knowledge.place_count()).filter(|&place| knowledge.fact(place) != Fact::Border);
            self.pick_among(on_board.filter(|&place| suits(place)).collect())
        })
    }

    fn pick_among(&mut self, places: Vec<Place>) -> Option<Place> {
        (!places.is_empty()).then(|| places[self.random.index(places.len())])
    }

    /// Draws from `pool` until a cell `suits`, or until too many have not. Those that no longer
    /// `belong` in it are dropped.
    fn draw_from(
        &mut self,
        pool: &mut Vec<Place>,
        belongs: impl Fn(Place) -> bool,
        suits: impl Fn(Place) -> bool,
    ) -> Option<Place> {
        let mut misses = 0;
        while !pool.is_empty() && misses < MAX_MISSES {
            let index = self.random.index(pool.len());
            if !belongs(pool[index]) {
                pool.swap_remove(index);
            } else if suits(pool[index]) {
                return Some(pool[index]);
            } else {
                misses += 1;
            }
        }
        None
    }
}

impl Picker for UniformPicker {
    const FILLS_POCKETS: bool = false;

    fn clue(&mut self, knowledge: &mut Knowledge, effort: &mut Effort) -> Option<Place> {
        knowledge.sort_clues();
        let count = knowledge.clues().count();
        effort.spend(STEPS_PER_REPAIR + count / CELLS_PER_STEP);
        (count > 0).then(|| knowledge.clues().nth(effort.random.index(count)))?
    }

    fn unknown_cell(
        &mut self,
        knowledge: &Knowledge,
        suits: impl Fn(Place) -> bool,
        effort: &mut Effort,
    ) -> Option<Place> {
        let suits = |place| knowledge.fact(place) == Fact::Unknown && suits(place);
        let is_interior_and_suits = |place| suits(place) && !knowledge.is_frontier(place);
        effort
            .pick_on_board(knowledge, is_interior_and_suits)
            .or_else(|| effort.pick_on_board(knowledge, suits))
    }
}

impl Picker for PoolPicker {
    const FILLS_POCKETS: bool = true;

    fn clue(&mut self, knowledge: &mut Knowledge, effort: &mut Effort) -> Option<Place> {
        effort.spend(STEPS_PER_REPAIR);
        while let Some(clue) = self.clues.pop() {
            if knowledge.unknown_around(clue).len() > 0 {
                return Some(clue);
            }
        }
        knowledge.sort_clues();
        self.clues.extend(knowledge.clues());
        effort.random.shuffle(&mut self.clues);
        self.clues.pop()
    }

    fn unknown_cell(
        &mut self,
        knowledge: &Knowledge,
        suits: impl Fn(Place) -> bool,
        effort: &mut Effort,
    ) -> Option<Place> {
        if self.unknown.is_empty() {
            self.unknown.extend(knowledge.unknown());
            self.interior.extend(knowledge.interior());
        }
        let is_unknown = |place| knowledge.fact(place) == Fact::Unknown;
        let is_interior = |place| is_unknown(place) && !knowledge.is_frontier(place);
        effort
            .draw_from(&mut self.interior, is_interior, &suits)
            .or_else(|| effort.draw_from(&mut self.unknown, is_unknown, &suits))
            .or_else(|| {
                effort.spend(self.unknown.len());
                let pool = self.unknown.iter().copied();
                effort.pick_among(pool.filter(|&place| is_unknown(place) && suits(place)).collect())
            })
    }
}
