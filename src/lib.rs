//! Exact, fast solvers for four puzzles. Each module opens with its idea and a running example.
//!
//! | Module | Puzzle |
//! |---|---|
//! | [`monkey_grid`] | How far can a monkey walk on an endless grid under a rule? |
//! | [`monkey_business`] | Advent of Code 2022, day 11, for any notes and any number of rounds |
//! | [`count_no_one`] | How many numbers up to N have no digit 1? |
//! | [`minesweeper`] | Annotating, dealing and solving minefields |
//! | [`check`] | Testing a solution of your own to any of them |
//!
//! An answer is what unbounded integers would give, or else it is an [`Error`]. The library never
//! prints: calls that read text or may take long are given a [`Monitor`], such as [`Silent`].
//!
//! The default feature `cli` builds the `puzl` command. Turn it off to build the library alone.

pub mod check;
pub mod count_no_one;
mod error;
mod excerpt;
mod explanation;
mod limit;
pub mod minesweeper;
mod monitor;
pub mod monkey_business;
pub mod monkey_grid;
mod util;

pub use error::{Error, ParseError, Remedy};
pub use excerpt::{escape, quote};
pub use explanation::{Explanation, brief, counted};
pub use limit::{Limit, LimitError};
pub use monitor::{Monitor, Silent};
pub use util::grid::{Cell, Size};
pub use util::limits;
pub use util::number::{Integer, Numbers, TryFromIntegerError};
pub use util::random::Random;
