//! Minefields, positions and moves as text.

mod format;
mod mine;
mod moves;

pub use format::Format;
pub use moves::{Request, Requests};
