//! Minesweeper: fill in the clues of a minefield, deal one, or solve a game in progress.
//!
//! [`annotate()`] streams in a few times what reading takes, by working many rows as one run of vectors.
//! [`Position::solve`] counts the layouts of mines instead of listing them, so its chances are
//! exact on boards of any size, at a cost that is exponential only in how widely clues are tangled.
//!
//! ```
//! use puzl::minesweeper::{Clearing, Mines, Position, Recipe, annotate};
//! use puzl::{Cell, Silent, Size};
//!
//! let mut clues = vec![];
//! annotate("*..\n..*\n".as_bytes(), &mut clues, None, &Silent)?;
//! assert_eq!(clues, b"*21\n12*\n");
//!
//! let position = Position::read("4x1x2\n1HHH\n".as_bytes(), &Silent)?;
//! let solution = position.solve()?.expect("a layout fits");
//! assert_eq!(solution.chance(Cell { x: 1, y: 0 }), Some(1.0));
//! assert_eq!(solution.chance(Cell { x: 2, y: 0 }), Some(0.5));
//!
//! let start = Clearing::Around(Cell { x: 3, y: 3 });
//! let expert = Recipe::new(Size { width: 30, height: 16 }, Mines::Exactly(99), start)?;
//! assert_eq!(expert.deal_no_guess(1)?.map(|field| field.mines()), Some(99));
//! # Ok::<(), puzl::Error>(())
//! ```

mod annotate;
mod board;
mod first_click;
mod formats;
mod generate;
mod guess;
#[doc(hidden)]
pub mod limits;
mod logic;
mod no_guess;
#[doc(hidden)]
pub mod plain;
mod simulate;
mod solution;
mod solve;

pub use annotate::{Sink, TextSink, annotate, annotate_file, annotate_to};

pub use board::{BadMove, Field, Game, Move, Position, State, Tile};

pub use first_click::Opening;
pub use formats::{FieldInfo, FieldWriter, Format, Legend, Positions, Request, Requests};

pub use generate::{Clearing, Mines, Recipe};

pub use guess::{Candidate, Guess, Reason};
pub use simulate::{FirstClick, Score, Series, simulate};

pub use solution::Solution;
pub use solve::{ClueState, Contradiction, Proof, Step};
