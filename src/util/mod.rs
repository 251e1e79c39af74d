//! What the puzzles share: reading text, integers and expressions, grids and seeded randomness.

pub mod expr;
pub mod grid;
pub mod limits;
pub mod number;
pub mod parallel;
pub mod random;
pub mod text;
