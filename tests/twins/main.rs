//! Every fast path against its plain twin, on seeded random input.
#![allow(clippy::unwrap_used, reason = "in a test's helper too, a panic is the report")]

mod annotate;
mod arithmetic;
mod check;
mod count_no_one;
mod formats;
mod guess;
mod monkey_business;
mod monkey_grid;
mod no_guess;
mod positions;
mod proof;
mod solve;

use puzl::Random;

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.index(choices.len())]
}

/// A draw from −`reach` to `reach`.
fn around_zero(random: &mut Random, reach: u64) -> i64 {
    random.below(2 * reach + 1) as i64 - reach as i64
}
