//! A monkey's operation: an expression in `old`, such as `old * 19`.
//!
//! The entry points are [`Operation::parse`] and [`Operation::apply`]. The engines see only
//! [`Operation`], so a new operator is added in this folder alone, once `util::expr` can parse it:
//!
//! | File | What an operator needs there |
//! |---|---|
//! | `build.rs` | To be accepted, and turned into a [`Formula`] |
//! | `formula.rs` | Its value, and what it does to remainders |
//! | `bounds.rs` | A bound on its work and on the length of its result |

mod bounds;
mod build;
mod formula;

use dashu_int::IBig;

use super::totals::Totals;
use crate::util::text::Fault;
use bounds::Bounds;
use formula::Formula;

/// The most bits in a quadratic's coefficients. It leaves room to add two of them in an `i128`.
const MAX_COEFFICIENT_BITS: u64 = 119;

/// An operation, and what the engines need to know of it.
#[derive(Debug, Clone)]
pub(crate) struct Operation {
    formula: Formula,
    pub bounds: Bounds,
    /// A number d such that `old` modulo m·d decides `new` modulo m, for every m. It is 1 for
    /// `old * 19` and 6 for `old / 2 + old / 3`. It is `None` where it is too long to be of use.
    pub denominator: Option<IBig>,
    /// `[a, b, c]`, if `new` = a·old² + b·old + c, as it is on all real notes.
    pub quadratic: Option<[i128; 3]>,
}

impl Operation {
    /// Reads the `text` after `new =`.
    pub(super) fn parse(text: &str, totals: &mut Totals) -> Result<Self, Fault> {
        let formula = build::formula(text, totals)?;
        let bounds = Bounds::of(&formula);
        let denominator = formula.denominator();
        let mut operation = Self { formula, bounds, denominator, quadratic: None };
        if bounds.degree <= 2 && bounds.extra_bits <= MAX_COEFFICIENT_BITS && !operation.divides() {
            operation.quadratic = operation.formula.quadratic_coefficients();
        }
        Ok(operation)
    }

    /// The new level. Every product on the way is passed through `reduce`, which may replace it by
    /// a remainder, so that `old^100` need not be a hundred times as long as `old`.
    pub fn apply(&self, old: &IBig, reduce: &mut impl FnMut(IBig) -> IBig) -> IBig {
        self.formula.evaluate(old, reduce)
    }

    /// Whether it divides, so that the remainder of `old` does not decide that of `new`.
    pub fn divides(&self) -> bool {
        self.denominator != Some(IBig::ONE)
    }
}
