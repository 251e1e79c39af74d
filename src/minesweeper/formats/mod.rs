//! Minefields, positions and moves as text.
//!
//! Fields and positions are read by one rule: every way to read the text that fits it exactly gives
//! a reading, and the readings must agree. A board goes through four stages. Each returns a value,
//! and none looks back.
//!
//! ```text
//! text ──blocks──► lines ──cells──► symbols ──roles──► boards ──choice──► one board, or an error
//!                          (each layout)      (each legend)
//! ```
//!
//! | Stage | What it knows |
//! |---|---|
//! | `blocks/` | All reading and waiting: labels, co-processes, the first MiB |
//! | `cells/` | Size lines, separators, rulers, frames and JSON arrays |
//! | `roles/` | What symbols mean, in a field and in a position |
//! | `choice/` | The rule, and the checks that no cell is lost in silence |
//!
//! `fields/` and `positions` are the entry points, which take an input through those stages.
//! `legend` and `options` are what a caller may tell them. `tatham` and `moves` are small parsers of
//! their own, and `write` writes fields.

mod blocks;
mod cells;
mod choice;
mod fields;
mod legend;
mod moves;
mod options;
mod positions;
mod roles;
mod tatham;
mod write;

pub use fields::Fields;
pub(super) use fields::{FieldReader, marks};
pub use legend::Legend;
pub use moves::{Request, Requests};
pub use options::{Format, ReadOptions};
pub use positions::Positions;
pub use write::FieldWriter;
