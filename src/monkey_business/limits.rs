//! The limits on the size of notes, and on the work of a game.

use crate::limit::{Limit, LimitError};

const FEWER_ROUNDS: &str = "play fewer rounds";

/// The number of monkeys.
pub const MONKEYS: Limit = Limit { max: 100_000, of: "monkeys", advice: "use smaller notes" };

/// The number of items.
pub const ITEMS: Limit = Limit { max: 1_000_000, of: "items", advice: "use smaller notes" };

/// The total length of all operations.
pub const TERMS: Limit =
    Limit { max: 2_000_000, of: "terms in all operations", advice: "use smaller notes" };

/// The total length of all numbers, as they would be written out in full.
pub const DIGITS: Limit =
    Limit { max: 20_000_000, of: "digits in the notes", advice: "use smaller numbers" };

/// The exponent in a power of `old`.
pub const EXPONENT: Limit =
    Limit { max: 100, of: "for a power of `old`", advice: "use a smaller exponent" };

/// The time and memory for the counts of a game of 2^64 rounds or more. Each count has about as
/// many digits as the number of rounds, and each item may add to every monkey's count.
pub const COUNTS: Limit = Limit {
    max: 1_000_000_000,
    of: "for monkeys × items × digits in the number of rounds",
    advice: FEWER_ROUNDS,
};

/// The work on one item. A unit is about one operation on a `u64`.
pub const ITEM_WORK: Limit =
    Limit { max: 4_000_000_000, of: "units of work on one item", advice: FEWER_ROUNDS };

/// The work on a whole game. Each item gets an equal share, and items that need more may borrow a
/// further tenth of the limit between them. If there are 1,000 items or more, a sample of them is
/// tried first, so that a hopeless game fails quickly.
pub const GAME_WORK: Limit = Limit {
    max: 40_000_000_000,
    of: "units of work, shared among the items",
    advice: FEWER_ROUNDS,
};

/// The memory of a replay, which holds the levels of all items at once.
pub const TRACE: Limit =
    Limit { max: 100_000_000, of: "digits in a round of a trace", advice: "use smaller notes" };

/// Every limit of this puzzle.
pub const ALL: &[Limit] =
    &[MONKEYS, ITEMS, TERMS, DIGITS, EXPONENT, COUNTS, ITEM_WORK, GAME_WORK, TRACE];

impl LimitError {
    /// For a game of [monkey business](crate::monkey_business) that takes too much work, a number
    /// of rounds that is sure to be answered.
    #[must_use]
    pub fn possible_rounds(&self) -> Option<u64> {
        let is_about_rounds = ITEM_WORK.caused(self) || GAME_WORK.caused(self);
        if is_about_rounds { self.size_that_fits() } else { None }
    }
}

/// Running totals of what has been read, for the limits that apply to the notes as a whole.
#[derive(Default)]
pub(super) struct Totals {
    items: u64,
    terms: u64,
    digits: usize,
}

impl Totals {
    pub fn add_item(&mut self) -> Result<(), LimitError> {
        self.items += 1;
        ITEMS.check(self.items)
    }

    pub fn add_digits(&mut self, digits: usize) -> Result<(), LimitError> {
        self.digits = self.digits.saturating_add(digits);
        DIGITS.check(self.digits)
    }

    /// Adds a term of an operation. `bits` is its length if it is a constant, and otherwise 0.
    pub fn add_term(&mut self, bits: usize) -> Result<(), LimitError> {
        self.terms += 1;
        TERMS.check(self.terms)?;
        self.add_digits(decimal_digits(bits))
    }
}

/// About how many decimal digits a number of this many `bits` has, given that 2^10 is about 10^3.
pub(super) fn decimal_digits(bits: usize) -> usize {
    bits / 10 * 3
}
