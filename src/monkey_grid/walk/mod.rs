//! Walking a region point by point, at a few nanoseconds and about one bit a point.
//!
//! [`Walk`] says which walk is meant, and [`Walk::visit`] takes it for a caller of the library.
//! Searches and pictures need to see more, so they give an [`Observer`] to [`Walk::observe`].

mod path_stack;
mod settings;
mod visited;
mod walker;

pub use settings::{Count, Order, Walk};
pub(super) use walker::{Observer, Outcome};
