//! The values of flags and arguments, read by the same parser as numbers in files.

use puzl::ParseError;
use puzl::util::number;
use puzl::util::text::{Fault, Line};

/// A drawn seed is below this, so that it is short enough to type again.
const DRAWN_SEED_BOUND: u64 = 1_000_000_000_000;

/// Runs `parser` on a whole argument.
pub fn parse<T>(
    text: &str,
    parser: impl FnOnce(&str) -> Result<T, Fault>,
) -> Result<T, ParseError> {
    Line::alone(text).parse(text.trim(), parser)
}

/// A parser for the integers from 0 to 2^64 − 1.
pub fn natural(text: &str) -> Result<u64, ParseError> {
    parse(text, number::natural)
}

/// A parser for the integers from `least` to `most`.
pub fn between<T: TryFrom<u64>>(
    least: u64,
    most: u64,
) -> impl Fn(&str) -> Result<T, ParseError> + Clone {
    move |text| {
        let value = Some(natural(text)?).filter(|value| (least..=most).contains(value));
        value.and_then(|value| T::try_from(value).ok()).ok_or_else(|| {
            let expected = match most {
                u64::MAX => format!("{least} or more"),
                _ => format!("{least} to {most}"),
            };
            Line::alone(text).expected(text, &expected)
        })
    }
}

/// A parser for the integers from 1 up.
pub fn positive<T: TryFrom<u64>>(text: &str) -> Result<T, ParseError> {
    between(1, u64::MAX)(text)
}

/// The seed that was given, or else a fresh one, reported so that the run can be repeated.
pub fn seed_or_draw(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = fresh_seed();
        crate::cli::io::stderr::note(format_args!("drew --seed {seed}"));
        seed
    })
}

/// A seed from the operating system's randomness.
pub fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(0) % DRAWN_SEED_BOUND
}
