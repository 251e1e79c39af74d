//! Counting a region: by formula where there is one, else a tile at a time, else by walking.
//!
//! [`Counter::count`] chooses the method, and `Walk::count` is short for it.
//!
//! | Rule | Counted by |
//! |---|---|
//! | digit sum | a table of quadrants, in [`digit_sum`] |
//! | circle | the hull of a quadrant, in [`circle`] |
//! | square | its side |
//! | squiggle, or any other rule with few steps | the walk |
//! | any other | [`flood`], which spreads through each tile by [`tile_fill`] |

mod circle;
mod counter;
mod digit_sum;
mod flood;
mod reason;
mod tile_fill;

pub use counter::Counter;
pub use reason::{CountReason, DigitSumCount};
