//! A solved position as the user reads it, in `solve` and as a hint in `play`.
//!
//! - [`Advice`] is the answer: the marked board and the best move, as text or as JSON.
//! - [`Reasons`] puts into words why a cell is certain, or why it is the best guess.

mod answer;
mod guess_words;
mod marked_board;
mod panel;
mod phrases;
mod proof_words;
mod reasons;

pub use answer::Advice;
pub use reasons::Reasons;
