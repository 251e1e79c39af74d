//! Minefields, positions and moves as text.
//!
//! | entry point | reads or writes |
//! |---|---|
//! | [`FieldReader`], `Field::read` | fields, in every [`Format`] |
//! | [`FieldWriter`], `Field::write` | fields, without their clues |
//! | [`Positions`], `Position::read` | games in progress |
//! | `moves` | what a player says to the game |
//!
//! Fields and positions share `legend`, `known_legends`, `size_line` and `words`. They share
//! `tatham` too, since a game ID may be read as either.
//!
//! Another program's symbols are a line in `known_legends`. A new format is a variant of [`Format`]
//! and a file under `fields` that gives rows of mines to a [`Visitor`]; `fields::detect` recognises
//! it, `fields::reader` calls it, and `fields::writer` writes it. Its name for `--format` goes in
//! `cli/minesweeper/format.rs`. The annotator needs no change.

mod fields;
mod format;
mod known_legends;
mod legend;
mod moves;
mod positions;
mod size_line;
mod tatham;
mod words;

pub(crate) use fields::{Dialect, FieldReader, SymbolBytes, Visitor};
pub use fields::{FieldInfo, FieldWriter};
pub use format::Format;
pub use legend::Legend;
pub use moves::{Request, Requests};
pub use positions::Positions;
pub(crate) use size_line::{line_ending, short_size};
