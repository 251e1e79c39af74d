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
//! # A first program
//!
//! ```
//! use puzl::Cell;
//! use puzl::minesweeper::Position;
//! use puzl::monkey_grid::{Rule, Walk};
//!
//! fn main() -> Result<(), puzl::Error> {
//!     // How many points can the monkey reach if their digits may add up to at most 19?
//!     let points = Walk::new(Rule::digit_sum(19)?).point_count()?;
//!     assert_eq!(points.to_string(), "102485");
//!
//!     // A board of 4×1 cells has 2 mines. How likely is the last cell to be one of them?
//!     let position: Position = "4x1x2\n1HHH\n".parse()?;
//!     let solution = position.solve()?.expect("the position is possible");
//!     assert_eq!(solution.chance(Cell { x: 3, y: 0 }), Some(0.5));
//!     Ok(())
//! }
//! ```
//!
//! A count never overflows: it is exact, or else you get an [`Error`]. The library never prints.
//! To hear about progress, or about what a reader skipped or assumed, use the calls that take a
//! [`Monitor`]. Pass them [`Silent`] to ignore those reports.
//!
//! # Features
//!
//! Both are on by default. Set `default-features = false` to build fewer dependencies.
//!
//! | Feature | What it adds |
//! |---|---|
//! | `cli` | The `puzl` command. The library does not need it. |
//! | `screenshots` | Reading a minesweeper position from a PNG, JPEG or WebP picture |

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
