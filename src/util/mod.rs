//! Code that two or more puzzles share. The crate root exports the few types that a caller meets.
//!
//! | Module | Start at | Job |
//! |---|---|---|
//! | [`text`] | `Text` | The lines of data in a file, however it was saved |
//! | [`number`] | `Integer`, `Numbers` | Integers as people type them |
//! | [`expr`] | `parse` | Arithmetic and logical expressions |
//! | [`grid`] | `Cell`, `Size`, `Grid` | Rectangles of cells |
//! | [`random`] | `Random` | Seeded draws that never change |
//! | [`threads`] | `in_parallel` | Work on every core |
//! | [`limits`] | `ALL` | The limits on lines, numbers and expressions |

pub mod expr;
pub mod grid;
pub mod limits;
pub mod number;
pub mod random;
pub mod text;
pub mod threads;
