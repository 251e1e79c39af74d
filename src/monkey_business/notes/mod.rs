//! The notes, which are the puzzle's input: what each monkey holds and does.
//!
//! | Entry point | File |
//! |---|---|
//! | [`Notes`] and [`Monkey`], the types | `monkey.rs` |
//! | [`Notes::read`] | `parse.rs`, with `numbers.rs` for items and `totals.rs` for limits on size |
//! | What may follow `Operation: new =` | `operation/` |
//! | [`generate_notes`] | `generate.rs` |

mod generate;
mod monkey;
mod numbers;
mod operation;
mod parse;
mod totals;

pub use generate::generate_notes;
pub(super) use monkey::Monkey;
pub use monkey::Notes;
