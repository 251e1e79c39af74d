//! Arithmetic and logical expressions, as `--where` and `Operation:` have them.
//!
//! [`parse`] turns text into an [`Expr`], and does no more. Each puzzle decides which names and
//! operators it takes, and evaluates the tree in its own arithmetic. From loosest to tightest:
//!
//! ```text
//! or ||    and &&    not !    < <= == != >= >    + -    * / %    sign    ^ **
//! ```
//!
//! `^` groups rightward, and `a < b < c` means `a < b and b < c`.

mod parser;
mod token;
mod tree;

pub use parser::parse;
pub use tree::{Expr, Operator, Term};
