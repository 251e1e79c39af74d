//! The limits that hold for every puzzle.

use crate::limit::Limit;

/// The length of a line of input.
pub const LINE: Limit =
    Limit { max: 128 << 20, of: "bytes in a line", advice: "give UTF-8 text with line breaks" };

/// The length of an integer, or of all the integers in an expression, written in decimal.
pub const DIGITS: Limit =
    Limit { max: 20_000_000, of: "digits in a number", advice: "use a smaller number" };

/// How deep brackets, signs and powers nest.
pub const NESTING: Limit =
    Limit { max: 100, of: "levels of nesting", advice: "use fewer brackets" };

/// The length of an expression. It also bounds the depth of recursion when the expression is
/// evaluated.
pub const TERMS: Limit =
    Limit { max: 2_000, of: "terms and operators in an expression", advice: "shorten it" };

/// The limits that hold for every puzzle.
pub const ALL: &[Limit] = &[LINE, DIGITS, NESTING, TERMS];
