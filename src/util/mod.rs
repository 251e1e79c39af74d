//! What the puzzles share: reading text, integers and expressions, grids and seeded randomness.

pub mod error;
pub mod expr;
pub mod grid;
pub mod limit;
pub mod monitor;
pub mod number;
pub mod parallel;
pub mod random;
pub mod text;
