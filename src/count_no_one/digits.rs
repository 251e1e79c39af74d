//! The set of digits that a number may be written with.

use crate::error::{Error, Result};
use crate::util::text::Line;

/// The allowed digits of a base from 2 to 36.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Digits {
    pub(super) base: u8,
    /// Bit d is set if the digit d is allowed.
    mask: u64,
    /// For each digit, the number of allowed digits below it.
    ranks: [u8; 36],
}

impl Digits {
    /// Every digit of `base` but those in `list`, such as `49`, `4,9` or `af`.
    pub fn without(list: &str, base: u32) -> Result<Self> {
        let banned = Self::only(list, base)?;
        Ok(Self::new(banned.base, !banned.mask & ((1 << base) - 1)))
    }

    /// Just the digits in `list`.
    pub fn only(list: &str, base: u32) -> Result<Self> {
        if !(2..=36).contains(&base) {
            return Err(Error::Invalid(format!("found base {base}, expected 2 to 36")));
        }
        let (line, mut mask) = (Line::alone(list), 0);
        for group in list.split([',', ' ']) {
            if base > 10
                && group.len() == 2
                && group != list
                && group.parse().is_ok_and(|value| (10..base).contains(&value))
            {
                let cause = "ambiguous: it may be one digit or two; write digits past 9 as letters";
                return Err(line.error(group, cause).into());
            }
            for digit in group.matches(|_| true) {
                let value = u32::from_str_radix(digit, base);
                mask |= 1
                    << value
                        .map_err(|_| line.expected(digit, &format!("a digit of base {base}")))?;
            }
        }
        Ok(Self::new(base as u8, mask))
    }

    /// The digits that both sets allow. They must have the same base.
    #[doc(hidden)]
    pub fn and(&self, other: &Self) -> Self {
        Self::new(self.base, self.mask & other.mask)
    }

    fn new(base: u8, mask: u64) -> Self {
        Self {
            base,
            mask,
            ranks: std::array::from_fn(|digit| (mask & ((1 << digit) - 1)).count_ones() as u8),
        }
    }

    #[inline]
    pub(super) fn allows(&self, digit: u8) -> bool {
        self.mask >> digit & 1 == 1
    }

    #[inline]
    pub(super) fn rank(&self, digit: u8) -> u8 {
        self.ranks[usize::from(digit)]
    }

    /// The allowed digits as ASCII, in rising order.
    pub(super) fn symbols(&self) -> Vec<u8> {
        (0..self.base).filter(|&digit| self.allows(digit)).map(symbol).collect()
    }

    /// How many digits are allowed.
    #[inline]
    pub(super) fn len(&self) -> u8 {
        self.rank(35) + u8::from(self.allows(35))
    }
}

/// The lower-case ASCII for a digit.
#[inline]
pub(super) fn symbol(digit: u8) -> u8 {
    digit + if digit < 10 { b'0' } else { b'a' - 10 }
}

/// The digit for its lower-case ASCII.
#[inline]
pub(super) fn value(symbol: u8) -> u8 {
    symbol - if symbol < b'a' { b'0' } else { b'a' - 10 }
}
