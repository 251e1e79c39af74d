//! Arithmetic and logical expressions, as `--where` and `Operation:` have them.
//!
//! This module only parses. Each puzzle decides which names and operators it takes, and evaluates
//! the tree in its own arithmetic. From loosest to tightest:
//!
//! ```text
//! or ||    and &&    not !    < <= == != >= >    + -    * / %    sign    ^ **
//! ```
//!
//! `^` groups rightward, and `a < b < c` means `a < b and b < c`.

mod parser;
mod token;

use std::ops::Range;

use dashu_int::IBig;

pub use parser::parse;

/// An expression, with the bytes of the text that it came from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Expr {
    /// Where it stands in the text.
    pub span: Range<usize>,
    /// What it is.
    pub term: Term,
}

/// The kinds of expression. Names are in lower case.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Term {
    /// `15`
    Number(IBig),
    /// `old`
    Name(String),
    /// `gcd(x, y)`
    Call(String, Vec<Expr>),
    /// `-x`
    Negate(Box<Expr>),
    /// `not x`
    Not(Box<Expr>),
    /// `x + y`
    Binary(Operator, Box<Expr>, Box<Expr>),
}

/// An operator between two expressions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Operator {
    Or,
    And,
    Less,
    LessOrEqual,
    Equal,
    NotEqual,
    GreaterOrEqual,
    Greater,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}
