//! The ways in which people write an integer.
//!
//! ```text
//! integer = [sign] term [ ("^" | "**") integer ]
//! term    = "0x" hex | "0o" octal | "0b" binary | mantissa [ "e" [sign] digits ]
//! ```
//!
//! What is not whole, or has two likely readings, is refused. The length of a number is checked
//! against its limit before the number is built, so `9^9^9` is refused at once.

use std::f64::consts::LOG10_2;

use dashu_int::Sign;
use dashu_int::ops::{EstimatedLog2, UnsignedAbs};

use super::integer::Integer;
use crate::util::limits;
use crate::util::text::{GROUPING_SPACES, Line, quote};
use crate::{error::ParseError, limit::LimitError};

/// Why a spelling is refused.
enum Flaw {
    NoNumber,
    NotWhole,
    /// It has these readings.
    Ambiguous(String),
    TooLarge(LimitError),
}

/// Reads `text`, which is a part of `line`: `1000000`, `1,000,000`, `1_000_000`, `1.000.000`, `+15`, `007`, `15.0`, `2.5E+3`,
/// `10^100`, `2**15` or `0xff`.
pub fn integer(line: Line, text: &str) -> Result<Integer, ParseError> {
    let is_list = text.contains(',') && text.contains(['^', '*']);
    power_tower(text, 0).map_err(|flaw| match flaw {
        Flaw::NoNumber => line.expected(text, "a number"),
        Flaw::NotWhole => line.expected(text, "a whole number"),
        // The readings would be those of `9,2`, which nobody means by `2^9,2^10`.
        Flaw::Ambiguous(_) if is_list => line.expected(text, "one number, not a list"),
        Flaw::Ambiguous(readings) => ambiguous(line, text, &readings),
        Flaw::TooLarge(limit) => line.past_limit(text, limit),
    })
}

/// Reads an integer from 0 to 2^64 − 1.
pub fn natural(line: Line, text: &str) -> Result<u64, ParseError> {
    let number = integer(line, text)?;
    let range = if number.is_negative() { "0 or more" } else { "a number below the limit of 2^64" };
    number.to_u64().ok_or_else(|| line.expected(text, range))
}

impl Integer {
    /// Whether `text` is meant as a number, even if it is one that is refused, such as `1.5`.
    pub fn looks_like_number(text: &str) -> bool {
        !matches!(power_tower(text, 0), Err(Flaw::NoNumber))
    }
}

/// The error that `part` of `line` has several `readings`.
pub(super) fn ambiguous(line: Line, part: &str, readings: &str) -> ParseError {
    let cause = format!("{} is ambiguous: it may be {readings}", quote(part));
    line.error(part, cause + "; write the one that you mean")
}

/// The two readings of groups of digits, such as `1 000`.
pub(super) fn one_number_or_several(text: &str) -> String {
    format!("the number {} or {}", quote(&text.replace(is_separator, "")), as_list(text))
}

/// The items lose their leading zeros, because the list `1, 000` would be ambiguous again.
fn as_list(text: &str) -> String {
    let items = text.split(is_separator).filter(|item| !item.is_empty());
    let length = |item: &str| item.trim_start_matches('0').len().max(1);
    let items = items.map(|item| &item[item.len() - length(item)..]);
    // A quotation is cut short long before its twentieth item.
    format!("the list {}", quote(&items.take(20).collect::<Vec<_>>().join(", ")))
}

/// The sign of `text`, and the rest of it.
pub(super) fn split_sign(text: &str) -> (Sign, &str) {
    match text.strip_prefix(['-', '−']) {
        Some(rest) => (Sign::Negative, rest),
        None => (Sign::Positive, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// Reads `a`, `a^b`, `-a^b^c` and so on. It stands in the exponent of `depth` other powers.
fn power_tower(text: &str, depth: u64) -> Result<Integer, Flaw> {
    if let Ok(word) = text.parse::<u64>() {
        return Ok(word.into());
    }
    limits::NESTING.check(depth).map_err(Flaw::TooLarge)?;
    let (sign, text) = split_sign(text);
    let Some(operator) = text.find(['^', '*']) else { return term(sign, text) };
    let (base, rest) = text.split_at(operator);
    let exponent = rest.strip_prefix('^').or(rest.strip_prefix("**")).ok_or(Flaw::NoNumber)?;
    let exponent = power_tower(exponent, depth + 1)?;
    let base = term(Sign::Positive, base)?;
    match (base.to_u64(), exponent.to_u64()) {
        (Some(1), _) | (_, Some(0)) => times_power_of_ten(sign, "1", 0),
        _ if exponent.is_negative() => Err(Flaw::NotWhole),
        (Some(0), _) => Ok(base),
        // `10^100` stays in decimal, which saves two conversions.
        (Some(10), Some(exponent)) => times_power_of_ten(sign, "1", exponent.into()),
        // An exponent must fit 64 bits. One that cannot, such as the `9^9^7` of `2^9^9^7`, is not
        // built.
        (_, Some(exponent)) if depth == 0 || exponent < u64::BITS.into() => {
            // Converting a long decimal base is slow, so a rough check comes before it.
            check_length(base.length().saturating_sub(2) as f64 * exponent as f64)?;
            let base = base.big().unsigned_abs();
            check_length(f64::from(base.log2_bounds().0) * LOG10_2 * exponent as f64)?;
            Ok(Integer::from_big(sign * base.pow(exponent as usize)))
        }
        _ => Err(Flaw::TooLarge(limits::DIGITS.exceeded())),
    }
}

/// Reads a number without a power: `0xff`, `1_000`, `1,000,000` or `2.5E+3`.
fn term(sign: Sign, text: &str) -> Result<Integer, Flaw> {
    let is_digit = |character: char| character.is_ascii_hexdigit();
    let is_between_digits =
        |at: usize| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit);
    if !text.match_indices('_').all(|(at, _)| is_between_digits(at)) {
        return Err(Flaw::NoNumber);
    }
    let text = text.replace('_', "");
    let (base, digits) = match text.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (16, digits),
        // `0O` is not taken, since it is likelier a damaged `00`.
        Some(("0o", digits)) => (8, digits),
        Some(("0b" | "0B", digits)) => (2, digits),
        _ => return scientific(sign, &text),
    };
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(base.into())) {
        return Err(Flaw::NoNumber);
    }
    check_length(digits.len() as f64 * f64::from(base).log10())?;
    Ok(Integer::from_digits(sign, digits, base))
}

/// Reads a mantissa and its exponent of ten, if it has one.
fn scientific(sign: Sign, text: &str) -> Result<Integer, Flaw> {
    let parts = text.split_once(['e', 'E']);
    let (digits, exponent) = parts.unwrap_or((text, "0"));
    let (direction, exponent) = split_sign(exponent);
    if !is_digits(exponent) {
        return Err(Flaw::NoNumber);
    }
    let exponent = i128::from(exponent.parse().unwrap_or(u64::MAX));
    let exponent = if direction == Sign::Negative { -exponent } else { exponent };
    let (digits, decimals) = mantissa(digits, parts.is_some())?;
    times_power_of_ten(sign, &digits, exponent - decimals as i128)
}

/// The digits of `text` without its marks, and how many of them follow the decimal mark.
///
/// A comma and a point each group thousands in some countries and start the fraction in others, so
/// `text` is read where only one of those is well formed. But `1,000` is a thousand, as in English;
/// and if it `has_exponent`, a fraction is likely and a list is not.
fn mantissa(text: &str, has_exponent: bool) -> Result<(String, usize), Flaw> {
    let (whole, fraction) = text.rsplit_once([',', '.']).unwrap_or((text, ""));
    let mark = &text[whole.len()..text.len() - fraction.len()];
    let digits = [whole, fraction].concat();
    let is_decimal = is_digits(&digits) && (mark != "," || is_digits(whole) && is_digits(fraction));
    let as_decimal = || {
        let decimal = format!("{whole}.{}", fraction.trim_end_matches('0'));
        format!("the decimal {}", quote(decimal.trim_end_matches('.')))
    };
    let readings = match (without_grouping(text), without_grouping(whole)) {
        // `1.000` and `1,500e3`
        (Some(number), _) if is_decimal && (mark == ",") == has_exponent => {
            format!("the number {} or {}", quote(&number), as_decimal())
        }
        // `15`, `15.0`, `2.500e3` and `1,5E+01`
        _ if is_decimal && (mark != "," || has_exponent) => return Ok((digits, fraction.len())),
        // `1,000`, `1.000.000` and `1'000`
        (Some(number), _) => return Ok((number, 0)),
        // `1,000,000.00` and `1.000.000,00`
        (_, Some(number)) if is_digits(fraction) && !whole.contains(mark) => {
            return Ok((number + fraction, fraction.len()));
        }
        // `15,25`
        _ if is_decimal => format!("{} or {}", as_decimal(), as_list(text)),
        // `1,20,1000`
        _ if text.split(',').all(is_digits) => one_number_or_several(text),
        // `12 345` and `1 000,00`
        _ if is_spaced_in_thousands(whole) => one_number_or_several(whole),
        _ => return Err(Flaw::NoNumber),
    };
    Err(Flaw::Ambiguous(readings))
}

/// The digits of `text`, if one mark cuts it into proper thousands. Switzerland uses apostrophes.
fn without_grouping(text: &str) -> Option<String> {
    let mark = text.chars().find(|mark| [',', '.', '\'', '’'].contains(mark))?;
    let mut groups = text.split(mark);
    let is_grouped = groups.next().is_some_and(is_leading_group)
        && groups.all(|group| group.len() == 3 && is_digits(group));
    is_grouped.then(|| text.replace(mark, ""))
}

fn is_spaced_in_thousands(text: &str) -> bool {
    text.split(is_separator).all(is_digits)
        && text.rsplit_once(is_separator).is_some_and(|(_, last)| last.len() == 3)
        && !text.contains(',')
}

/// `digits` × 10^`exponent`. A negative exponent may take off zeros, and nothing else.
fn times_power_of_ten(sign: Sign, digits: &str, exponent: i128) -> Result<Integer, Flaw> {
    let digits = digits.trim_start_matches('0');
    if digits.is_empty() {
        return Ok(0.into());
    }
    let significant = digits.trim_end_matches('0');
    let length = digits.len() as i128 + exponent;
    check_length(length as f64)?;
    let zeros = usize::try_from(length - significant.len() as i128).map_err(|_| Flaw::NotWhole)?;
    Ok(Integer::from_digits(sign, &(significant.to_owned() + &"0".repeat(zeros)), 10))
}

fn check_length(digits: f64) -> Result<(), Flaw> {
    limits::DIGITS.check(digits as u64).map_err(Flaw::TooLarge)
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a number that is written in thousands could start with `group`.
pub(super) fn is_leading_group(group: &str) -> bool {
    group.len() <= 3 && is_digits(group) && !group.starts_with('0')
}

/// Whether `character` may stand between two numbers, and also between the thousands of one.
fn is_separator(character: char) -> bool {
    matches!(character, ',' | ' ') || GROUPING_SPACES.contains(&character)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn integer(text: &str) -> Result<Integer, String> {
        super::integer(Line::alone(text), text).map_err(|error| error.cause().to_owned())
    }

    fn natural(text: &str) -> Result<u64, String> {
        super::natural(Line::alone(text), text).map_err(|error| error.cause().to_owned())
    }

    fn assert_reads(value: &str, spellings: &[&str]) {
        for spelling in spellings {
            assert_eq!(integer(spelling).map(|n| n.to_string()), Ok(value.into()), "{spelling}");
        }
    }

    fn assert_refused(words: &str, spellings: &[&str]) {
        for spelling in spellings {
            let cause = integer(spelling).expect_err(spelling);
            assert!(cause.contains(words), "{spelling}: {cause}");
        }
    }

    #[test]
    fn every_spelling_is_exact() {
        assert_reads("1000000", &["1,000,000", "1_000_000", "1.000.000", "1'000'000", "1e6"]);
        assert_reads("1000000", &["10^6", "10**6", "1000^2", "1,000,000.00", "1.000.000,00"]);
        assert_reads("1000", &["1,000", "1.000E+03", "1000.000", "10000e-1"]);
        assert_reads(
            "15",
            &["+15", "015", "15.0", "15.", "0xF", "0b1111", "1.5E+1", "1,5E+01", ".15e2"],
        );
        assert_reads("0", &["0", "-0", "0.000", "0e99999999999999999999", "0^5"]);
        assert_reads("256", &["2^2^3", "2^0x8"]);
        assert_reads("-100", &["-10^2", "−100"]);
        assert_reads("9007199254740993000000", &["9.007199254740993e21"]);
    }

    #[test]
    fn doubtful_spellings_are_refused_with_the_cause() {
        assert_refused("a whole number", &["1.5", "1e-1", "2^-1", "1,000.5", "0.125"]);
        assert_refused(
            "ambiguous",
            &["1.000", "12.345", "15,25", "15,0", "1 000", "1,2,3", "1,500e3"],
        );
        assert_refused("the number `1000` or the decimal `1`", &["1.000"]);
        assert_refused("the decimal `15.25` or the list `15, 25`", &["15,25"]);
        assert_refused("the number `12345` or", &["12\u{A0}345", "12\u{2009}345", "12\u{202F}345"]);
        assert_refused("the number `1234567` or", &["1234\u{A0}567"]);
        assert_refused("limit", &["1e999999999999", "9^9^9", "2^1e30", "1e20000000"]);
        assert_refused("expected a number", &["", "-", ".", "e5", "1e", "2O", "1__0", "_1", "0x"]);
        assert_refused("expected a number", &["2*3", "--5", "1.2.3", "0x+f", "1,00.0", "1e+-2"]);
    }

    #[test]
    fn a_natural_never_wraps() {
        assert_eq!(natural("18446744073709551615"), Ok(u64::MAX));
        assert_eq!(natural("-0"), Ok(0));
        assert!(natural("2^64").unwrap_err().contains("limit"));
        assert!(natural("-1").unwrap_err().contains("0 or more"));
    }
}
