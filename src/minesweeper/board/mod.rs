//! The board in memory.
//!
//! - [`Field`] is where the mines are.
//! - [`Position`] is what a player sees, as a [`Tile`] for each cell.
//! - [`Game`] holds one of each, and changes the position by the rules as each [`Move`] is made.

mod field;
mod field_error;
mod game;
mod position;

pub use field::Field;
pub use field_error::FieldError;
pub(crate) use game::Dealer;
pub use game::{BadMove, Game, Move, State};
pub use position::{Position, Tile};
