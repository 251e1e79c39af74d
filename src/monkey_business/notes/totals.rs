//! Running totals of what has been read, for the limits that apply to the notes as a whole.

use crate::limit::LimitError;
use crate::monkey_business::limits;

#[derive(Default)]
pub(super) struct Totals {
    items: u64,
    terms: u64,
    digits: usize,
}

impl Totals {
    pub(super) fn add_item(&mut self) -> Result<(), LimitError> {
        self.items += 1;
        limits::ITEMS.check(self.items)
    }

    pub(super) fn add_digits(&mut self, digits: usize) -> Result<(), LimitError> {
        self.digits = self.digits.saturating_add(digits);
        limits::DIGITS.check(self.digits)
    }

    /// Adds a term of an operation. If it is a constant, `bits` is its length.
    pub(super) fn add_term(&mut self, bits: usize) -> Result<(), LimitError> {
        self.terms += 1;
        limits::TERMS.check(self.terms)?;
        self.add_digits(limits::decimal_digits(bits))
    }
}
