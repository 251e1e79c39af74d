//! Advent of Code 2022, day 11. Monkeys take turns to inspect the items that they hold, change
//! each one's worry level, and throw it to one of two others by a test of divisibility. The answer
//! is the product of the two highest numbers of inspections.
//!
//! Items never affect each other, so each can be followed alone. If the tests are for 2 and for 3,
//! the levels 5, 11 and 17 pass the same ones, now and after any sums and products: a level matters
//! only modulo 6, the least common multiple of the divisors. That leaves an item few states to be
//! in, so it soon runs in a cycle, and further rounds cost next to nothing.
//!
//! Relief, or an operation that divides, spoils that: halved, 5 and 11 become 2 and 5, and only
//! one of them is even. Levels are then kept modulo a number that shrinks as the rounds run out,
//! at a cost that grows with about the 2.5th power of the rounds. Every answer is what unbounded
//! integers would give, and one that is out of reach is refused.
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
//!
//! | Entry point | Job | Source |
//! |---|---|---|
//! | [`Notes`] | The puzzle's input | `notes.rs`, `operation.rs` |
//! | [`Notes::read`], [`generate_notes`] | Read one, or make one up | `parse.rs`, `generate.rs` |
//! | [`Game`], [`Outcome`] | The rules, and the counts that come of them | `game.rs` |
//! | [`Notes::play`] | Count the inspections, in the quickest way that is exact | `engine/` |
//! | [`Notes::replay`] | Follow a game throw by throw or round by round | `replay.rs` |
//! | [`Notes::explain`] | Say how an answer comes about | `explain.rs` |
//! | [`Notes::diagnose`] | Name the mistakes that give a wrong answer | `mistakes.rs`, `program.rs` |

mod diagnose;
mod engine;
mod explain;
mod game;
mod generate;
pub mod limits;
mod mistakes;
mod notes;
mod operation;
mod overflow;
mod parse;
mod replay;
mod simulation;

pub use diagnose::{Diagnosis, Mistakes};
pub use game::{Game, Outcome};
pub use generate::generate_notes;
pub use notes::Notes;
pub use replay::{Levels, Replay, Throw};
