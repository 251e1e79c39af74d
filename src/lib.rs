//! Exact, fast solvers for four puzzles.

pub mod count_no_one;
pub mod minesweeper;
pub mod monkey_business;
pub mod monkey_grid;
#[doc(hidden)]
pub mod util;

pub use util::error::{Error, ParseError};
pub use util::grid::{Cell, Size};
pub use util::limit::LimitError;
pub use util::monitor::{Monitor, Silent};
pub use util::number::Integer;
