//! Minefields, positions and moves as text.
//!
//! Fields and positions are read by one rule, which `choose` states: every style that fits the text
//! exactly gives a reading, and the readings must agree. The files are in the order that a board meets
//! them:
//!
//! | File | Job |
//! |---|---|
//! | `fields`, `positions` | The entry points. Each gathers the lines of its kind of board. |
//! | `input` | Holds those lines, and tells them from titles and comments |
//! | `choose` | Tries every style on them, and decides |
//! | `style` | What a style is, and which ones are worth trying |
//! | `rows` | Cuts lines into symbols, as one style says |
//! | `legend` | Gives the symbols their roles. Another program's symbols are a line in its tables. |
//! | `json`, `tatham`, `moves` | Small parsers of their own: arrays, game IDs, and what a player says |
//! | `write` | Writes fields in each of the formats in `options` |

mod choose;
mod fields;
mod input;
mod json;
mod legend;
mod moves;
mod options;
mod positions;
mod rows;
mod style;
mod tatham;
mod write;

pub use fields::Fields;
pub use legend::Legend;
pub(crate) use legend::Role;
pub use moves::{Request, Requests};
pub use options::{Format, ReadOptions};
pub use positions::Positions;
pub(crate) use rows::RowReader;
pub(crate) use style::{Split, Style};
pub use write::FieldWriter;
