//! The tree that an expression is parsed into.

use std::ops::Range;

use dashu_int::IBig;

/// An expression, with its place in the text that it came from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Expr {
    /// Its range of bytes in the text.
    pub span: Range<usize>,
    /// Its outermost operation, or the number or name that it consists of.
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
