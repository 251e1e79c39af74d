//! The ways in which people write an unsigned integer.
//!
//! ```text
//! magnitude = term [ ("^" | "**") [sign] magnitude ]
//! term      = "0x" hex | "0o" octal | "0b" binary | mantissa [ "e" [sign] digits ]
//! ```
//!
//! The length of a number is checked against its limit before the number is built, so `9^9^9` is
//! refused at once.

use dashu_int::UBig;
use dashu_int::ops::EstimatedLog2;

use super::flaw::Flaw;
use super::magnitude::Magnitude;
use super::mantissa::{Mantissa, is_digits};
use crate::util::limits;

/// Whether `text` has a minus sign, and the rest of it.
pub(super) fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix(['-', '−']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// Reads a number that has no sign.
pub(super) fn magnitude(text: &str) -> Result<Magnitude, Flaw> {
    if is_digits(text) { times_power_of_ten(text, 0) } else { power_tower(text, 0) }
}

/// Reads `a`, `a^b`, `a^b^c` and so on. It stands in the exponent of `depth` other powers.
fn power_tower(text: &str, depth: u64) -> Result<Magnitude, Flaw> {
    use Magnitude::Word;

    limits::NESTING.check(depth)?;
    let Some(operator) = text.find(['^', '*']) else { return term(text) };
    let (base, rest) = text.split_at(operator);
    let exponent = rest.strip_prefix('^').or(rest.strip_prefix("**")).ok_or(Flaw::NoNumber)?;
    let (is_negative, exponent) = split_sign(exponent);
    let exponent = power_tower(exponent, depth + 1)?;
    // An exponent must fit 64 bits. One that cannot, such as the `9^9^7` of `2^9^9^7`, is not
    // built.
    let is_worth_building = |exponent| depth == 0 || exponent < u64::from(u64::BITS);
    match (term(base)?, exponent) {
        // `1^x` and `x^0`
        (Word(1), _) | (_, Word(0)) => Ok(Word(1)),
        // `2^-1`
        _ if is_negative => Err(Flaw::NotWhole),
        // `0^x` and `x^1`
        (base @ Word(0), _) | (base, Word(1)) => Ok(base),
        // `10^100` stays in decimal, which saves two conversions.
        (Word(10), Word(exponent)) => times_power_of_ten("1", exponent.into()),
        // `2^15`
        (base, Word(exponent)) if is_worth_building(exponent) => power(&base, exponent),
        _ => Err(limits::DIGITS.exceeded().into()),
    }
}

fn power(base: &Magnitude, exponent: u64) -> Result<Magnitude, Flaw> {
    // Converting a long decimal base is slow, so a rough check comes before it.
    if let Magnitude::Decimal(digits) = base {
        limits::DIGITS.check((digits.len() as u128 - 1) * u128::from(exponent))?;
    }
    let base = base.to_big();
    let bits = f64::from(base.log2_bounds().0) * exponent as f64;
    limits::DIGITS.check((bits * std::f64::consts::LOG10_2) as u64)?;
    Ok(base.pow(exponent as usize).into())
}

/// Reads a number without a power: `0xff`, `1_000`, `1,000,000` or `2.5E+3`.
fn term(text: &str) -> Result<Magnitude, Flaw> {
    let text = without_underscores(text)?;
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => in_radix(&text[2..], 16),
        // `0O` is not taken, since it is likelier a damaged `00`.
        [b'0', b'o', ..] => in_radix(&text[2..], 8),
        [b'0', b'b' | b'B', ..] => in_radix(&text[2..], 2),
        _ => scientific(&text),
    }
}

/// Reads a mantissa and its exponent of ten, if it has one.
fn scientific(text: &str) -> Result<Magnitude, Flaw> {
    let parts = text.split_once(['e', 'E']);
    let (mantissa, exponent) = parts.unwrap_or((text, "0"));
    let (is_negative, exponent) = split_sign(exponent);
    if !is_digits(exponent) {
        return Err(Flaw::NoNumber);
    }
    let exponent = i128::from(exponent.parse().unwrap_or(u64::MAX));
    let exponent = if is_negative { -exponent } else { exponent };
    let Mantissa { whole, fraction } = Mantissa::parse(mantissa, parts.is_some())?;
    times_power_of_ten(&(whole + fraction), exponent - fraction.len() as i128)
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

/// `digits` × 10^`exponent`. A negative exponent may take off zeros, and nothing else.
fn times_power_of_ten(digits: &str, exponent: i128) -> Result<Magnitude, Flaw> {
    let digits = digits.trim_start_matches('0');
    if digits.is_empty() {
        return Ok(Magnitude::Word(0));
    }
    let length = digits.len() as i128 + exponent;
    let significant = digits.trim_end_matches('0');
    if length < significant.len() as i128 {
        return Err(Flaw::NotWhole);
    }
    limits::DIGITS.check(length)?;
    let digits = significant.to_owned() + &"0".repeat(length as usize - significant.len());
    Ok(digits.parse().map_or(Magnitude::Decimal(digits), Magnitude::Word))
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
        assert_refused("the decimal `15.25` or several numbers, but only one is taken", &["15,25"]);
        assert_refused("the number `12345` or", &["12\u{A0}345", "12\u{2009}345", "12\u{202F}345"]);
        assert_refused("the number `1234567` or", &["1234\u{A0}567"]);
        assert_refused("limit", &["1e999999999999", "9^9^9", "2^1e30", "1e20000000"]);
        assert_refused("expected a number", &["", "-", ".", "e5", "1e", "2O", "1__0", "_1", "0x"]);
        assert_refused("expected a number", &["2*3", "--5", "1.2.3", "0x+f", "1,00.0", "1e+-2"]);
    }
}
