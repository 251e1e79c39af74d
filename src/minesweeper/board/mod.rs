//! The board in memory: where the mines are, what a player sees, and the rules of a game.

mod field;
mod game;
mod position;

pub use field::Field;
pub use game::{BadMove, Game, Move, State};
pub use position::{Position, Tile};
