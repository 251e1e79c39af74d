//! A bound on the work of a search for certain cells, or for a proof. A step is one decision of the
//! SAT solver, and other work is charged as the steps that take about as long.

use std::cell::Cell;

/// The steps that a search has left. All its formulas draw on one budget.
pub(super) struct Budget(Cell<u64>);

/// A search was given up because its budget was spent.
#[derive(Debug)]
pub(super) struct OutOfSteps;

impl Budget {
    pub(super) fn new(steps: u64) -> Self {
        Self(Cell::new(steps))
    }

    pub(super) fn steps_left(&self) -> u64 {
        self.0.get()
    }

    pub(super) fn spend(&self, steps: u64) {
        self.0.set(self.steps_left().saturating_sub(steps));
    }

    pub(super) fn check(&self) -> Result<(), OutOfSteps> {
        if self.steps_left() > 0 { Ok(()) } else { Err(OutOfSteps) }
    }
}
