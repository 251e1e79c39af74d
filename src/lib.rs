//! Exact, fast solvers for four puzzles.

#[doc(hidden)]
pub mod util;

pub use util::error::{Error, ParseError};
pub use util::limit::LimitError;
pub use util::number::Integer;
