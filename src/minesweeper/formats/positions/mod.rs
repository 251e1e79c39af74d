//! Reading positions: games in progress, as this program and others write them.
//!
//! The entry point is [`Positions`]. Each position passes through these steps:
//!
//! | file | step |
//! |---|---|
//! | `lookahead` | reads lines, and tells rows from moves and words |
//! | `size` | decides whether the first line is a size line, by the `width` of the row below |
//! | `rows` | gathers the rows |
//! | `cells` | cuts them into cells, asking `blanks` whether a blank is one |
//! | `symbols` | finds the legend, and makes tiles of the cells |
//!
//! `reader` runs the steps, and `notes` says what they assumed.

mod blanks;
mod cells;
mod lookahead;
mod notes;
mod reader;
mod rows;
mod size;
mod symbols;
#[cfg(test)]
mod tests;
mod width;

pub use reader::Positions;
