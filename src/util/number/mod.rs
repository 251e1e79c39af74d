//! Integers of any size, and the ways in which people type them.
//!
//! A number is read exactly or not at all. If it is not whole, like `1.5`, or has two likely
//! meanings, like `1.000`, the error says so.
//!
//! | File | Job |
//! |---|---|
//! | `integer.rs` | [`Integer`], the one type for a number of any size |
//! | `arithmetic.rs`, `convert.rs` | Its operators, and its conversions to and from Rust's own types |
//! | `spelling.rs` | Reading one number, which may be a power: `2^64-1` |
//! | `literal.rs` | Reading the parts of that: `1,000`, `1e6`, `0xff` |
//! | `list.rs` | Reading several numbers from one piece of text |
//! | `stream.rs` | [`Numbers`], which reads a file of them |
//! | `radix.rs` | Converting between digits and binary |

mod arithmetic;
mod convert;
mod integer;
mod list;
mod literal;
pub mod radix;
mod spelling;
mod stream;

pub use convert::TryFromIntegerError;
pub use integer::Integer;
pub use list::{pair, refuse_spaced_thousands};
pub use spelling::{integer, natural};
pub use stream::Numbers;
