//! Text as people save it, read as if it were clean.
//!
//! There are three layers, and none waits for more input than the line that was asked for:
//!
//! 1. `decode` turns UTF-16 into UTF-8.
//! 2. [`Lines`] cuts the bytes into numbered lines, and `normalise` cleans each up.
//! 3. [`Text`] passes over what is not data: comments, fences, titles and `labels`.
//!
//! A parser starts from [`Text::new`], and makes its errors through the [`Line`] that it is given.

mod comment;
mod decode;
mod fault;
mod labels;
mod line;
mod lines;
mod normalise;
mod reader;
mod syntax;

pub use crate::excerpt::{escape, quote};
pub use comment::hash_signs;
pub use fault::Fault;
pub use line::Line;
pub use lines::Lines;
pub use normalise::GROUPING_SPACES;
pub use reader::Text;
pub use syntax::{Content, Syntax};
