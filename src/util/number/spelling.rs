//! The spellings of an unsigned integer.
//!
//! ```text
//! magnitude = plain [ ("^" | "**") [sign] magnitude ]
//! plain     = "0x" hex | "0o" octal | "0b" binary | mantissa [ "e" [sign] digits ]
//! ```
//!
//! In a mantissa, `,` and `.` each group thousands in some countries and start the fraction in
//! others. The mantissa is read where only one of those is well formed. A lone comma before three
//! digits groups them, as in English; a lone point there is ambiguous.

use dashu_int::UBig;
use dashu_int::ops::EstimatedLog2;

use super::numeral::Magnitude;
use crate::limit::LimitError;
use crate::util::limits;
use crate::util::text::Fault;
use crate::util::text::quote;

/// Marks that group thousands and never start a fraction.
const GROUPERS: [char; 6] = ['\'', '’', ' ', '\u{A0}', '\u{2009}', '\u{202F}'];

/// Why a spelling is refused.
pub(super) enum Flaw {
    NoNumber,
    NotWhole,
    /// Its possible readings, in words.
    Ambiguous(String),
    TooLarge(LimitError),
}

impl Flaw {
    pub(super) fn in_text(self, text: &str) -> Fault {
        let span = 0..text.len();
        match self {
            Self::NoNumber => Fault::expected(text, span, "a number"),
            Self::NotWhole => Fault::expected(text, span, "a whole number"),
            Self::Ambiguous(readings) => {
                Fault::new(span, format!("{} is ambiguous: it may be {readings}", quote(text)))
            }
            Self::TooLarge(error) => Fault::past_limit(span, error),
        }
    }
}

impl From<LimitError> for Flaw {
    fn from(error: LimitError) -> Self {
        Self::TooLarge(error)
    }
}

/// Whether `text` has a minus sign, and the rest of it.
pub(super) fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix(['-', '−']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

pub(super) fn magnitude(text: &str) -> Result<Magnitude, Flaw> {
    if is_digits(text) { decimal(text, 0) } else { tower(text, 0) }
}

fn tower(text: &str, depth: u64) -> Result<Magnitude, Flaw> {
    limits::NESTING.check(depth)?;
    let Some(at) = text.find(['^', '*']) else { return plain(text) };
    let exponent = text[at..].strip_prefix('^').or(text[at..].strip_prefix("**"));
    let (negative, exponent) = split_sign(exponent.ok_or(Flaw::NoNumber)?);
    let (exponent, base) = (tower(exponent, depth + 1)?, plain(&text[..at])?);
    match (base, exponent) {
        (Magnitude::Word(1), _) | (_, Magnitude::Word(0)) => Ok(Magnitude::Word(1)),
        _ if negative => Err(Flaw::NotWhole),
        (base @ Magnitude::Word(0), _) | (base, Magnitude::Word(1)) => Ok(base),
        (Magnitude::Word(10), Magnitude::Word(exponent)) => decimal("1", exponent.into()),
        // A tower such as 1^9^9^7 may not make us build a huge exponent for nothing.
        (base, Magnitude::Word(exponent)) if depth == 0 || exponent < 64 => power(&base, exponent),
        _ => Err(limits::DIGITS.exceeded().into()),
    }
}

fn power(base: &Magnitude, exponent: u64) -> Result<Magnitude, Flaw> {
    if let Magnitude::Decimal(digits) = base {
        limits::DIGITS.check((digits.len() as u128 - 1) * u128::from(exponent))?;
    }
    let base = base.to_big();
    let bits = f64::from(base.log2_bounds().0) * exponent as f64;
    limits::DIGITS.check((bits * std::f64::consts::LOG10_2) as u64)?;
    Ok(base.pow(exponent as usize).into())
}

fn plain(text: &str) -> Result<Magnitude, Flaw> {
    let text = without_underscores(text)?;
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => return in_radix(&text[2..], 16),
        // Not `0O`, which is likelier a damaged `00`.
        [b'0', b'o', ..] => return in_radix(&text[2..], 8),
        [b'0', b'b' | b'B', ..] => return in_radix(&text[2..], 2),
        _ => {}
    }
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let (negative, exponent) = split_sign(exponent);
    if !is_digits(exponent) {
        return Err(Flaw::NoNumber);
    }
    let exponent = i128::from(exponent.parse().unwrap_or(u64::MAX));
    let (whole, fraction) = mantissa(digits, digits.len() < text.len())?;
    let shift = if negative { -exponent } else { exponent } - fraction.len() as i128;
    decimal(&(whole + fraction), shift)
}

/// Drops underscores, each of which must stand between two digits.
fn without_underscores(text: &str) -> Result<String, Flaw> {
    let is_digit = |character: char| character.is_ascii_hexdigit();
    let is_inside =
        |at: usize| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit);
    let all_inside = text.match_indices('_').all(|(at, _)| is_inside(at));
    all_inside.then(|| text.replace('_', "")).ok_or(Flaw::NoNumber)
}

fn in_radix(digits: &str, radix: u32) -> Result<Magnitude, Flaw> {
    if !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Err(Flaw::NoNumber);
    }
    limits::DIGITS.check((digits.len() as f64 * f64::from(radix).log10()) as u64)?;
    Ok(UBig::from_str_radix(digits, radix).map_err(|_| Flaw::NoNumber)?.into())
}

/// The digits before and after the decimal mark.
fn mantissa(text: &str, has_exponent: bool) -> Result<(String, &str), Flaw> {
    let is_mark = |character: char| matches!(character, ',' | '.') || GROUPERS.contains(&character);
    let Some((at, last)) = text.char_indices().rfind(|&(_, character)| is_mark(character)) else {
        return if is_digits(text) { Ok((text.into(), "")) } else { Err(Flaw::NoNumber) };
    };
    let (before, after) = (&text[..at], &text[at + last.len_utf8()..]);
    let is_lone = is_digits(before) && is_digits(after);
    match (last, ungroup(text, last)) {
        (',', _) if is_lone && has_exponent && after.len() != 3 => Ok((before.into(), after)),
        ('.', Some(digits)) if is_lone && !has_exponent => Err(ambiguous(&digits, text, "")),
        (',', Some(_)) if is_lone && has_exponent => Err(Flaw::Ambiguous(
            "in thousands or have a decimal comma; use a point or nothing".into(),
        )),
        (' ' | '\u{A0}', Some(digits)) => Err(ambiguous(&digits, "", text)),
        ('.', _) if is_lone || before.is_empty() && is_digits(after) => Ok((before.into(), after)),
        ('.', _) if is_digits(before) && after.is_empty() => Ok((before.into(), after)),
        (_, Some(digits)) => Ok((digits, "")),
        (',', None) if text.split(',').all(is_digits) => {
            let decimal = if is_lone { format!("{before}.{after}") } else { String::new() };
            Err(ambiguous(
                &if is_lone { String::new() } else { text.replace(',', "") },
                &decimal,
                text,
            ))
        }
        (',' | '.', None) if is_digits(after) => {
            let mark = before.chars().find(|&mark| is_mark(mark) && mark != last && mark != ' ');
            Ok((mark.and_then(|mark| ungroup(before, mark)).ok_or(Flaw::NoNumber)?, after))
        }
        _ => Err(Flaw::NoNumber),
    }
}

/// The refusal of a spelling that may be an `integer`, a `decimal` fraction or a `list`; a reading
/// that does not apply is empty.
fn ambiguous(integer: &str, decimal: &str, list: &str) -> Flaw {
    let mut readings = vec![];
    if !integer.is_empty() {
        readings.push(format!("the number {}", quote(integer)));
    }
    if !decimal.is_empty() {
        let shortest = decimal.trim_end_matches('0').trim_end_matches('.');
        readings.push(format!("the decimal {}", quote(shortest)));
    }
    if !list.is_empty() {
        readings.push(format!("the list {}", quote(&list.replace([',', ' ', '\u{A0}'], ", "))));
    }
    Flaw::Ambiguous(format!("{}; write the one that you mean", readings.join(" or ")))
}

/// The digits of `text`, if `mark` cuts it into proper thousands.
fn ungroup(text: &str, mark: char) -> Option<String> {
    let mut groups = text.split(mark);
    let is_proper = groups.next().is_some_and(is_leading_group)
        && groups.all(|group| group.len() == 3 && is_digits(group));
    is_proper.then(|| text.replace(mark, ""))
}

/// Whether a number that is written in thousands could start with `group`.
pub(super) fn is_leading_group(group: &str) -> bool {
    group.len() <= 3 && is_digits(group) && !group.starts_with('0')
}

/// `digits` × 10^`shift`.
fn decimal(digits: &str, shift: i128) -> Result<Magnitude, Flaw> {
    let digits = digits.trim_start_matches('0');
    if digits.is_empty() {
        return Ok(Magnitude::Word(0));
    }
    let length = digits.len() as i128 + shift;
    let significant = digits.trim_end_matches('0');
    if length < significant.len() as i128 {
        return Err(Flaw::NotWhole);
    }
    limits::DIGITS.check(length)?;
    let digits = significant.to_owned() + &"0".repeat(length as usize - significant.len());
    Ok(digits.parse().map_or(Magnitude::Decimal(digits), Magnitude::Word))
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use crate::util::number::integer;

    fn assert_reads(value: &str, spellings: &[&str]) {
        for spelling in spellings {
            assert_eq!(integer(spelling).map(|n| n.to_string()), Ok(value.into()), "{spelling}");
        }
    }

    fn assert_refused(words: &str, spellings: &[&str]) {
        for spelling in spellings {
            let cause = integer(spelling).expect_err(spelling).cause;
            assert!(cause.contains(words), "{spelling}: {cause}");
        }
    }

    #[test]
    fn every_spelling_is_exact() {
        assert_reads("1000000", &["1,000,000", "1_000_000", "1.000.000", "1'000'000", "1e6"]);
        assert_reads("1000000", &["10^6", "10**6", "1000^2", "1,000,000.00", "1.000.000,00"]);
        assert_reads("1000", &["1,000", "1.000E+03", "1000.000", "1\u{202F}000", "10000e-1"]);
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
        assert_refused("limit", &["1e999999999999", "9^9^9", "2^1e30", "1e20000000"]);
        assert_refused("expected a number", &["", "-", ".", "e5", "1e", "2O", "1__0", "_1", "0x"]);
        assert_refused("expected a number", &["2*3", "--5", "1.2.3", "0x+f", "1,00.0", "1e+-2"]);
    }
}
