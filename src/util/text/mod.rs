//! Text as people save it, read as if it were clean.
//!
//! Three layers, each unaware of the next: `decode` turns UTF-16 into bytes, [`Lines`] cuts
//! bytes into numbered lines of Unicode, and [`Text`] passes over what is not data: comments,
//! Markdown fences and a title. Nothing waits for more input than the line that was asked for.

mod decode;
mod fault;
mod line;
mod lines;
mod reader;
mod words;

pub use crate::excerpt::quote;
pub use fault::Fault;
pub use line::Line;
pub use lines::Lines;
pub use reader::{Syntax, Text};
pub use words::is_caption;
