//! Reading positions: games in progress, as this program and others write them.
//!
//! The entry point is [`Positions`]. Each position passes through these steps:
//!
//! | file | step |
//! |---|---|
//! | `lookahead` | reads lines, and tells rows from moves and words |
//! | `size` | decides whether the first line is a size line |
//! | `rows` | gathers the rows |
//! | `spacing` | cuts them into cells, and decides whether a blank is one |
//! | `symbols` | finds the legend, and makes tiles of the cells |
//!
//! `reader` runs the steps, and `notes` says what they assumed.

mod lookahead;
mod notes;
mod reader;
mod rows;
mod size;
mod spacing;
mod symbols;
#[cfg(test)]
mod tests;

pub use reader::Positions;
