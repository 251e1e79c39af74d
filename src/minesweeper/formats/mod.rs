//! Minefields, positions and moves as text.
//!
//! Fields and positions are read by one rule, which `choose` states: every style that fits the text
//! exactly gives a reading, and the readings must agree. A board meets the files in this order:
//!
//! | File | Job |
//! |---|---|
//! | `fields`, `positions` | The entry points. Each finds where its kind of board starts. |
//! | `input` | Holds the lines, and tells rows from titles and comments |
//! | `choose` | Tries every style on them, and decides |
//! | `style` | What a style is, and which ones are worth trying |
//! | `rows` | The strict parser, which reads lines as one style says |
//! | `legend` | Gives each symbol its role. Another program's symbols are a line in its tables. |
//! | `json`, `tatham`, `moves` | Small parsers of their own: arrays, game IDs, and what a player says |
//! | `write` | Writes fields, in each of the formats that `options` names |

mod choose;
mod fields;
mod input;
mod json;
pub(super) mod legend;
mod moves;
mod options;
mod positions;
pub(super) mod rows;
pub(super) mod style;
mod tatham;
mod write;

pub use fields::Fields;
pub use legend::Legend;
pub use moves::{Request, Requests};
pub use options::{Format, ReadOptions};
pub use positions::Positions;
pub use write::FieldWriter;
