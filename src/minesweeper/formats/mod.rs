//! Minefields, positions and moves as text.

mod format;
mod known_legends;
mod legend;
mod moves;
mod positions;
mod size_line;
mod tatham;

pub use format::Format;
pub use legend::Legend;
pub use moves::{Request, Requests};
pub use positions::Positions;
