//! Minesweeper: annotate a minefield with its clues, deal one, solve a game in progress, or play.

mod annotate;
mod field;
mod format;
mod generate;
#[doc(hidden)]
pub mod limits;

pub use annotate::annotate;
#[doc(hidden)]
pub use annotate::{Sink, TextSink, annotate_to};
pub use field::Field;
pub use format::Format;
pub use generate::{Clearing, Mines, Recipe};
