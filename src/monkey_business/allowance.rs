//! Keeping notes within the limits on their size as a whole.

use super::limits;
use crate::limit::LimitError;

/// How much of the limits on the whole notes is used up.
#[derive(Default)]
pub(super) struct Allowance {
    items: u64,
    terms: u64,
    digits: usize,
}

impl Allowance {
    pub(super) fn take_item(&mut self) -> Result<(), LimitError> {
        self.items += 1;
        limits::ITEMS.check(self.items)
    }

    pub(super) fn take_digits(&mut self, digits: usize) -> Result<(), LimitError> {
        self.digits = self.digits.saturating_add(digits);
        limits::DIGITS.check(self.digits)
    }

    /// Takes a term whose value has this many `bits`.
    pub(super) fn take_term(&mut self, bits: usize) -> Result<(), LimitError> {
        self.terms += 1;
        limits::TERMS.check(self.terms)?;
        self.take_digits(bits / 10 * 3)
    }
}
