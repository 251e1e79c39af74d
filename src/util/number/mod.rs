//! Integers as people type them: of any size, and exact or refused.
//!
//! [`Numeral::parse`] reads one number, through `spelling` and `mantissa`. [`integer()`],
//! [`natural`] and [`pair`] call it and convert the result. [`Numbers`] reads a file of numbers,
//! and [`Integer`] is the type that callers of the library see. [`radix`] converts long numbers on
//! every core.

mod flaw;
mod integer;
mod list;
mod magnitude;
mod mantissa;
mod numeral;
pub mod radix;
mod spelling;
mod stream;

pub use integer::{Integer, as_big, from_big};
pub use list::refuse_spaced_thousands;
pub use numeral::Numeral;
pub use stream::Numbers;

use dashu_int::IBig;

use super::text::Fault;

/// Reads an integer in any spelling that [`Numeral::parse`] takes.
pub fn integer(text: &str) -> Result<IBig, Fault> {
    Numeral::parse(text).map(|numeral| numeral.to_integer())
}

/// Reads an integer from 0 to 2^64 − 1.
pub fn natural(text: &str) -> Result<u64, Fault> {
    let numeral = Numeral::parse(text)?;
    numeral.to_u64().ok_or_else(|| {
        let expected =
            if numeral.is_negative() { "0 or more" } else { "a number below the limit of 2^64" };
        Fault::expected(text, 0..text.len(), expected)
    })
}

/// Reads `X,Y`, perhaps in brackets, with `coordinate` for each half. The comma never groups
/// thousands here, so `1,500` is the pair 1 and 500.
pub fn pair<T>(text: &str, coordinate: impl Fn(&str) -> Result<T, Fault>) -> Result<(T, T), Fault> {
    let trimmed = text.trim();
    let inner =
        trimmed.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(trimmed);
    let half = |part: &str| {
        let offset = part.trim().as_ptr().addr() - text.as_ptr().addr();
        coordinate(part.trim()).map_err(|fault| fault.shifted(offset))
    };
    match inner.split_once(',') {
        Some((x, y)) if !y.contains(',') => Ok((half(x)?, half(y)?)),
        _ => Err(Fault::expected(text, 0..text.len(), "two numbers as `X,Y`")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_pair_the_comma_only_separates() {
        assert_eq!(pair("1,000", natural), Ok((1, 0)));
        assert_eq!(pair("(1_000, 2^4)", natural), Ok((1000, 16)));
        assert_eq!(pair("3, q", natural).unwrap_err().span, 3..4);
        assert!(pair("1,000,2", natural).is_err());
    }

    #[test]
    fn a_natural_never_wraps() {
        assert_eq!(natural("18446744073709551615"), Ok(u64::MAX));
        assert_eq!(natural("-0"), Ok(0));
        assert!(natural("2^64").unwrap_err().cause.contains("limit"));
        assert!(natural("-1").unwrap_err().cause.contains("0 or more"));
    }
}
