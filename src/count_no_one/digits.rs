//! The set of digits that a number may be written with.

use std::ops::RangeInclusive;

use dashu_int::Sign;

use crate::error::{Error, ParseError, Result};
use crate::util::number::Integer;
use crate::util::text::{Line, quote};

/// The bases whose digits can be written, with letters past 9.
const BASES: RangeInclusive<u32> = 2..=MAX_BASE as u32;
const MAX_BASE: usize = 36;

/// The allowed digits of a base from 2 to 36.
///
/// ```
/// use puzl::count_no_one::Digits;
///
/// let odd = Digits::only("1,3,5,7,9", 10)?;
/// assert_eq!(odd.and(&Digits::without("19", 10)?)?.allowed(), "357");
/// assert!(odd.and(&Digits::without("f", 16)?).is_err());
/// # Ok::<(), puzl::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Digits {
    pub(super) base: u8,
    /// Bit d is set if the digit d is allowed.
    mask: u64,
    /// For each digit, its rank: the number of allowed digits below it.
    ranks: [u8; MAX_BASE],
}

impl Digits {
    /// Every digit of `base` but those in `list`, such as `49`, `4,9` or `af`.
    pub fn without(list: &str, base: u32) -> Result<Self> {
        let banned = Self::only(list, base)?;
        Ok(Self::new(banned.base, !banned.mask & ((1 << base) - 1)))
    }

    /// Just the digits in `list`. A list such as `4,62` is refused: it may mean the number 62.
    pub fn only(list: &str, base: u32) -> Result<Self> {
        if !BASES.contains(&base) {
            return Err(Error::Invalid(format!("found base {base}, expected 2 to {MAX_BASE}")));
        }
        let line = Line::alone(list);
        let mut mask = 0;
        for item in list.split([',', ' ']) {
            for digit in item.matches(|_| true) {
                let not_a_digit = |_| line.expected(digit, &format!("a digit of base {base}"));
                mask |= 1 << u32::from_str_radix(digit, base).map_err(not_a_digit)?;
            }
            refuse_number(line, item, base)?;
        }
        Ok(Self::new(base as u8, mask))
    }

    /// The digits that both sets allow. It is an error if their bases differ.
    pub fn and(&self, other: &Self) -> Result<Self> {
        if self.base != other.base {
            let (first, second) = (self.base, other.base);
            let cause =
                format!("found digits of base {first} and of base {second}, expected one base");
            return Err(Error::Invalid(cause));
        }
        Ok(Self::new(self.base, self.mask & other.mask))
    }

    /// The base that the digits are of.
    pub fn base(&self) -> u32 {
        self.base.into()
    }

    /// The allowed digits in rising order, with lower-case letters past 9.
    pub fn allowed(&self) -> String {
        let allowed = (0..self.base).filter(|&digit| self.allows(digit));
        allowed.map(|digit| char::from(symbol(digit))).collect()
    }

    fn new(base: u8, mask: u64) -> Self {
        Self {
            base,
            mask,
            ranks: std::array::from_fn(|digit| (mask & ((1 << digit) - 1)).count_ones() as u8),
        }
    }

    /// The number that has these ASCII `digits` of this base.
    pub(super) fn integer(&self, sign: Sign, digits: &[u8]) -> Integer {
        let digits = str::from_utf8(digits).expect("digits are ASCII");
        // Trying a word first halves the time of a list in another base.
        match u64::from_str_radix(digits, self.base()) {
            Ok(word) if sign == Sign::Positive => word.into(),
            _ => Integer::from_digits(sign, digits, self.base),
        }
    }

    #[inline]
    pub(super) fn allows(&self, digit: u8) -> bool {
        self.mask >> digit & 1 == 1
    }

    /// How many allowed digits are below `digit`, which need not be allowed itself.
    #[inline]
    pub(super) fn rank(&self, digit: u8) -> u8 {
        self.ranks[usize::from(digit)]
    }

    /// How many digits are allowed.
    #[inline]
    pub(super) fn len(&self) -> u8 {
        // Quicker than counting the bits of the mask, which not every processor can do at once.
        let last = MAX_BASE as u8 - 1;
        self.rank(last) + u8::from(self.allows(last))
    }
}

/// Refuses an `item` of a list of digits that may be meant as one number. Among commas that is any
/// item of several digits, as in `4,62`. Among blanks it is a digit's value, as in `9 10` for base
/// 16.
fn refuse_number(list: Line<'_>, item: &str, base: u32) -> Result<(), ParseError> {
    let as_digit = item.parse().ok().and_then(|value| char::from_digit(value, base));
    let may_be_value =
        item.len() == 2 && item != list.text && as_digit.is_some_and(char::is_alphabetic);
    if !(may_be_value || item.len() > 1 && list.text.contains(',')) {
        return Ok(());
    }
    let (found, separate) = (quote(item), item.chars().map(String::from).collect::<Vec<_>>());
    let separate = quote(&separate.join(","));
    let cause = match as_digit {
        Some(digit) => format!("the one digit `{digit}`; write the one that you mean"),
        None => {
            format!("the number {found}; only single digits can be listed, so write {separate}")
        }
    };
    Err(list
        .error(item, format!("{found} is ambiguous: it may be the digits {separate} or {cause}")))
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
