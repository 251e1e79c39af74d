//! Decimal digits with marks among them, as in `1,000,000`, `15.0` and `1.000.000,00`.
//!
//! A comma and a point each group thousands in some countries and start the fraction in others. A
//! mantissa is read where only one of those readings is well formed. The one exception is `1,000`,
//! which is a thousand, as in English; `1.000` is ambiguous.

use super::flaw::{Flaw, Reading};
use crate::util::text::GROUPING_SPACES;

/// Marks that group thousands, as in Switzerland, and can mean nothing else.
const APOSTROPHES: [char; 2] = ['\'', '’'];

/// The digits before and after the decimal mark.
pub(super) struct Mantissa<'a> {
    pub whole: String,
    pub fraction: &'a str,
}

impl<'a> Mantissa<'a> {
    /// Reads `text`. If it `has_exponent`, a fraction is likely and a list is not.
    pub(super) fn parse(text: &'a str, has_exponent: bool) -> Result<Self, Flaw> {
        let Some((at, last_mark)) = text.char_indices().rfind(|&(_, mark)| is_mark(mark)) else {
            return if is_digits(text) { Self::new(text, "") } else { Err(Flaw::NoNumber) };
        };
        let before = &text[..at];
        let after = &text[at + last_mark.len_utf8()..];
        let is_only_mark = is_digits(before) && is_digits(after);
        let is_grouped = is_in_thousands(text, last_mark);
        let ambiguous = |readings: [Reading; 2]| Err(Flaw::Ambiguous(readings.into()));
        match last_mark {
            // `1,5E+01`
            ',' if is_only_mark && has_exponent && after.len() != 3 => Self::new(before, after),
            // `1,500e3`
            ',' if is_only_mark && has_exponent && is_grouped => {
                ambiguous([Reading::joined(text), Reading::decimal(before, after)])
            }
            // `1.000`
            '.' if is_only_mark && !has_exponent && is_grouped => {
                ambiguous([Reading::joined(text), Reading::decimal(before, after)])
            }
            // `15.0`, `2.500e3`, `.15e2` and `15.`
            '.' if is_digits(&[before, after].concat()) => Self::new(before, after),
            // `12 345`
            _ if is_space(last_mark) && text.split(is_space).all(is_digits) && after.len() == 3 => {
                ambiguous([Reading::joined(text), Reading::list(text)])
            }
            // `1,000`, `1.000.000` and `1'000`
            _ if is_grouped => Self::new(&text.replace(last_mark, ""), ""),
            // `15,25`
            ',' if is_only_mark => {
                ambiguous([Reading::decimal(before, after), Reading::list(text)])
            }
            // `1,20,1000`
            ',' if text.split(',').all(is_digits) => {
                ambiguous([Reading::joined(text), Reading::list(text)])
            }
            // `1,000,000.00` and `1.000.000,00`
            ',' | '.' if is_digits(after) => {
                Self::grouped_before_fraction(before, last_mark, after)
            }
            _ => Err(Flaw::NoNumber),
        }
    }

    /// Reads a `whole` part that is grouped by some other mark than the `decimal_mark` after it.
    fn grouped_before_fraction(
        whole: &str,
        decimal_mark: char,
        fraction: &'a str,
    ) -> Result<Self, Flaw> {
        match whole.chars().find(|&mark| is_mark(mark) && mark != decimal_mark) {
            Some(mark) if !is_in_thousands(whole, mark) => Err(Flaw::NoNumber),
            // `1 000,00`
            Some(mark) if is_space(mark) => {
                Err(Flaw::Ambiguous(vec![Reading::joined(whole), Reading::list(whole)]))
            }
            Some(mark) => Self::new(&whole.replace(mark, ""), fraction),
            None => Err(Flaw::NoNumber),
        }
    }

    fn new(whole: &str, fraction: &'a str) -> Result<Self, Flaw> {
        Ok(Self { whole: whole.to_owned(), fraction })
    }
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a number that is written in thousands could start with `group`.
pub(super) fn is_leading_group(group: &str) -> bool {
    group.len() <= 3 && is_digits(group) && !group.starts_with('0')
}

/// Whether `mark` cuts `text` into proper thousands.
fn is_in_thousands(text: &str, mark: char) -> bool {
    let mut groups = text.split(mark);
    groups.next().is_some_and(is_leading_group)
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

fn is_mark(character: char) -> bool {
    matches!(character, ',' | '.') || APOSTROPHES.contains(&character) || is_space(character)
}

fn is_space(character: char) -> bool {
    character == ' ' || GROUPING_SPACES.contains(&character)
}
