//! Limits on size and work. They count bytes and steps, never time, so that an input is answered
//! or refused alike on every machine.

use std::fmt;

/// One bound. Each module lists its own in a `limits::ALL`, which a test holds against the manual.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limit {
    /// The largest amount that is accepted.
    pub max: u64,
    /// What is counted, to follow the number: "bytes in a line".
    pub of: &'static str,
    /// What to do when past it.
    pub advice: &'static str,
}

/// A refusal: the input, the answer or the search is past one of puzl's limits.
#[derive(Debug, Clone, thiserror::Error)]
#[error("past the limit of {limit}; {advice}")]
pub struct LimitError {
    limit: &'static Limit,
    advice: String,
}

impl Limit {
    /// Refuses an `amount` above the limit.
    #[inline]
    pub fn check(&'static self, amount: impl TryInto<u64>) -> Result<(), LimitError> {
        match amount.try_into() {
            Ok(amount) if amount <= self.max => Ok(()),
            _ => Err(self.exceeded()),
        }
    }

    /// The refusal, for work that finds out by itself that it is past the limit.
    #[cold]
    pub fn exceeded(&'static self) -> LimitError {
        self.exceeded_with(self.advice)
    }

    /// The refusal, with advice that fits the input better than the general one.
    #[cold]
    pub fn exceeded_with(&'static self, advice: impl Into<String>) -> LimitError {
        LimitError { limit: self, advice: advice.into() }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.max.to_string();
        for (index, digit) in digits.chars().enumerate() {
            let starts_group = index > 0 && (digits.len() - index).is_multiple_of(3);
            write!(f, "{}{digit}", if starts_group { "," } else { "" })?;
        }
        write!(f, " {}", self.of)
    }
}

/// The length of a line of input.
pub const LINE: Limit =
    Limit { max: 128 << 20, of: "bytes in a line", advice: "break the input into lines" };

/// The length of an integer, or of all the integers in an expression, written in decimal.
pub const DIGITS: Limit =
    Limit { max: 20_000_000, of: "digits in a number", advice: "use a smaller number" };

/// How deep brackets, signs and powers nest.
pub const NESTING: Limit =
    Limit { max: 100, of: "levels of nesting", advice: "use fewer brackets" };

/// The length of an expression. It also bounds the height of the tree that evaluators recurse on.
pub const TERMS: Limit =
    Limit { max: 2_000, of: "terms and operators in an expression", advice: "shorten it" };

/// The limits that hold for every puzzle.
pub const ALL: &[Limit] = &[LINE, DIGITS, NESTING, TERMS];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_names_the_limit_and_the_way_out() {
        assert!(TERMS.check(2_000).is_ok());
        assert!(TERMS.check(u128::MAX).is_err());
        assert_eq!(
            TERMS.check(2_001).unwrap_err().to_string(),
            "past the limit of 2,000 terms and operators in an expression; shorten it"
        );
    }
}
