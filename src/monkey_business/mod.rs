//! Advent of Code 2022, day 11. Monkeys take turns to inspect the items they hold, change each
//! one's worry level, and throw it to one of two others by a test of divisibility; the answer is
//! the product of the two highest numbers of inspections.
//!
//! Items never affect each other, so each is followed alone. Without relief a level matters only
//! modulo the least common multiple of the divisors; an item's path is then a tail and a cycle,
//! paths merge, and rounds beyond the cycle cost next to nothing. With relief, or an operation
//! that divides, that reduction gives wrong answers, and levels are kept modulo a number that shrinks
//! as the rounds run out, at a cost that grows with about the 2.5th power of the rounds. Every
//! answer is what unbounded integers would give; one that is out of reach is refused.
//!
//! ```
//! use puzl::Silent;
//! use puzl::monkey_business::{Game, Notes};
//!
//! let notes = Notes::read(std::fs::File::open("inputs/notes-example.txt")?, &Silent)?;
//! assert_eq!(notes.play(&Game::part_1(), &Silent)?.business().to_u64(), Some(10_605));
//!
//! let long = Game::new(10u64.pow(18), 1)?;
//! let business = notes.play(&long, &Silent)?.business();
//! assert_eq!(business.to_string(), "27142382301525469239120133117882425530");
//! # Ok::<(), puzl::Error>(())
//! ```

mod allowance;
mod budget;
mod divisor;
mod game;
mod ledger;
#[doc(hidden)]
pub mod limits;
mod notes;
mod opening;
mod operation;
mod orbit;
mod parse;
#[doc(hidden)]
pub mod plain;
mod quick;
mod relief;
mod residues;
mod shared;
mod trace;

pub use game::{Game, Outcome};
pub use notes::Notes;
