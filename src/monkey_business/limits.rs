//! The limits on notes and on the work of a game.

use crate::limit::{Limit, LimitError};

const FEWER_ROUNDS: &str = "play fewer rounds";

/// The number of monkeys.
pub const MONKEYS: Limit = Limit { max: 100_000, of: "monkeys", advice: "use smaller notes" };

/// The number of items.
pub const ITEMS: Limit = Limit { max: 1_000_000, of: "items", advice: "use smaller notes" };

/// The length of all operations together.
pub const TERMS: Limit =
    Limit { max: 2_000_000, of: "terms in all operations", advice: "use smaller notes" };

/// The length of all numbers together, as they would be written out.
pub const DIGITS: Limit =
    Limit { max: 20_000_000, of: "digits in the notes", advice: "use smaller numbers" };

/// The exponent of a power of `old`.
pub const EXPONENT: Limit =
    Limit { max: 100, of: "for a power of `old`", advice: "use a smaller exponent" };

/// The time and memory that counts take. Each is about as long as the number of rounds, and each
/// item may add to every monkey's count.
pub const COUNTS: Limit = Limit {
    max: 1_000_000_000,
    of: "monkeys times items times digits of the rounds",
    advice: FEWER_ROUNDS,
};

/// The work on one item. A unit is about one operation on a machine word.
pub const ITEM_WORK: Limit =
    Limit { max: 4_000_000_000, of: "units of work on one item", advice: FEWER_ROUNDS };

/// The work on a game. Each item gets an equal share.
pub const GAME_WORK: Limit = Limit {
    max: 40_000_000_000,
    of: "units of work, shared among the items",
    advice: FEWER_ROUNDS,
};

/// The memory of a replay, which holds the level of every item at once.
pub const TRACE: Limit =
    Limit { max: 100_000_000, of: "digits in a round of a trace", advice: "use smaller notes" };

/// Every limit of this puzzle.
pub const ALL: &[Limit] =
    &[MONKEYS, ITEMS, TERMS, DIGITS, EXPONENT, COUNTS, ITEM_WORK, GAME_WORK, TRACE];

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

    /// Adds a term of an operation. If it is a constant, `bits` is its length.
    pub fn add_term(&mut self, bits: usize) -> Result<(), LimitError> {
        self.terms += 1;
        TERMS.check(self.terms)?;
        self.add_digits(decimal_digits(bits))
    }
}

/// About how many decimal digits a number of this many `bits` has, as 2^10 is about 10^3.
pub(super) fn decimal_digits(bits: usize) -> usize {
    bits / 10 * 3
}
