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
//!
//! The parser climbs precedence: it reads an operand, and then, for as long as an operator binds
//! tightly enough, that operator and its right operand. In `1 + 2 * 3` the right operand of `+` may
//! hold `*`, so it is `2 * 3`.

use std::ops::Range;

use dashu_int::IBig;

use super::{limits, number, text::Line};
use crate::{error::ParseError, limit::Limit};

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

/// Parses the whole of `text`.
pub fn parse(line: Line, part: &str) -> Result<Expr, ParseError> {
    let text = &line.text[..line.offset(part) + part.len()];
    let mut parser = Parser { line, text, ..Parser::default() };
    parser.go_to(line.offset(part));
    let expr = parser.expression(Binding::Loosest)?;
    parser.expect("", "an operator")?;
    Ok(expr)
}

/// How tightly an operator holds its operands.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Loosest,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Power,
}

/// The operator that `token` stands for, if it is one.
fn operator(token: &str) -> Option<(Operator, Binding)> {
    Some(match token {
        "or" | "||" => (Operator::Or, Binding::Or),
        "and" | "&&" => (Operator::And, Binding::And),
        "<" => (Operator::Less, Binding::Comparison),
        "<=" | "≤" => (Operator::LessOrEqual, Binding::Comparison),
        "==" | "=" => (Operator::Equal, Binding::Comparison),
        "!=" | "≠" => (Operator::NotEqual, Binding::Comparison),
        ">=" | "≥" => (Operator::GreaterOrEqual, Binding::Comparison),
        ">" => (Operator::Greater, Binding::Comparison),
        "+" => (Operator::Add, Binding::Sum),
        "-" | "−" => (Operator::Subtract, Binding::Sum),
        "*" | "×" => (Operator::Multiply, Binding::Product),
        "/" | "÷" => (Operator::Divide, Binding::Product),
        "%" => (Operator::Remainder, Binding::Product),
        "^" | "**" => (Operator::Power, Binding::Power),
        _ => return None,
    })
}

#[derive(Default)]
struct Parser<'a> {
    line: Line<'a>,
    /// The line up to the end of the expression.
    text: &'a str,
    /// The next token, which is not taken yet, in lower case. It is empty at the end of the text.
    token: String,
    span: Range<usize>,
    /// Where the last token that was taken ends.
    taken_end: usize,
    // Running totals, checked against the limits.
    depth: usize,
    terms: usize,
    digits: usize,
}

impl Parser<'_> {
    /// Takes operands and operators for as long as those bind more tightly than `outer`.
    fn expression(&mut self, outer: Binding) -> Result<Expr, ParseError> {
        let start = self.span.start;
        let mut left = self.operand()?;
        // Just after a comparison, the byte at which its right operand starts.
        let mut chain_middle = None;
        while let Some((operator, binding)) = operator(&self.token).filter(|it| it.1 > outer) {
            let is_comparison = binding == Binding::Comparison;
            // In `a < b < c`, go back and read `b` again as the start of `b < c`.
            let again_from = chain_middle.filter(|_| is_comparison);
            self.go_to(again_from.unwrap_or(self.span.end));
            chain_middle = is_comparison.then_some(self.span.start);
            let (operator, right) = match binding {
                _ if again_from.is_some() => (Operator::And, self.nested(Binding::And)?),
                // A power groups rightward, so its exponent may hold another.
                Binding::Power => (operator, self.nested(Binding::Product)?),
                _ => (operator, self.expression(binding)?),
            };
            left = self.node(start, Term::Binary(operator, left.into(), right.into()))?;
        }
        Ok(left)
    }

    /// Takes a number, a name, a call, a signed or negated operand, or an expression in brackets.
    fn operand(&mut self) -> Result<Expr, ParseError> {
        let (token, span) = (std::mem::take(&mut self.token), self.span.clone());
        self.go_to(span.end);
        let is_name = token.starts_with(char::is_alphabetic) && operator(&token).is_none();
        let term = match token.as_str() {
            "(" => {
                let inner = self.nested(Binding::Loosest)?;
                return self.expect(")", "an operator or `)`").map(|()| inner);
            }
            "+" => return self.nested(Binding::Product),
            "-" | "−" => Term::Negate(self.nested(Binding::Product)?.into()),
            "not" | "!" => Term::Not(self.nested(Binding::And)?.into()),
            _ if is_name && self.token == "(" => Term::Call(token, self.arguments()?),
            _ if is_name => Term::Name(token),
            _ if token.starts_with(|first: char| first.is_ascii_digit()) => {
                let number = number::integer(self.line, &self.text[span.clone()])?;
                self.digits += number.length();
                self.check(&limits::DIGITS, self.digits)?;
                Term::Number(number.big().clone())
            }
            _ => return Err(self.line.expected(&self.text[span], "a number, a name or `(`")),
        };
        self.node(span.start, term)
    }

    /// Takes `(a, b, ...)`.
    fn arguments(&mut self) -> Result<Vec<Expr>, ParseError> {
        let mut arguments = vec![];
        while arguments.is_empty() || self.token == "," {
            self.go_to(self.span.end);
            arguments.push(self.nested(Binding::Loosest)?);
        }
        self.expect(")", "an operator, `,` or `)`").map(|()| arguments)
    }

    /// Takes an expression one level deeper. Limiting the depth keeps the stack from overflowing.
    fn nested(&mut self, outer: Binding) -> Result<Expr, ParseError> {
        self.depth += 1;
        self.check(&limits::NESTING, self.depth)?;
        self.expression(outer).inspect(|_| self.depth -= 1)
    }

    /// Makes a node of `term`, which runs from byte `start` to the last token taken.
    fn node(&mut self, start: usize, term: Term) -> Result<Expr, ParseError> {
        self.terms += 1;
        self.check(&limits::TERMS, self.terms)?;
        Ok(Expr { span: start..self.taken_end, term })
    }

    fn expect(&mut self, token: &str, expected: &str) -> Result<(), ParseError> {
        if self.token != token {
            return Err(self.line.expected(&self.text[self.span.clone()], expected));
        }
        self.go_to(self.span.end);
        Ok(())
    }

    /// Takes everything before byte `end`, and finds the next token.
    fn go_to(&mut self, end: usize) {
        let rest = self.text[end..].trim_start();
        let (start, length) = (self.text.len() - rest.len(), token_length(rest));
        (self.taken_end, self.span) = (end, start..start + length);
        self.token = rest[..length].to_lowercase();
    }

    /// Refuses an `amount` that is past the `limit`, at the current token.
    fn check(&self, limit: &'static Limit, amount: usize) -> Result<(), ParseError> {
        let token = &self.text[self.span.clone()];
        limit.check(amount).map_err(|error| self.line.past_limit(token, error))
    }
}

/// The bytes in the first token of `text`. A number takes in letters too, so that `2O` is one wrong
/// number and not a number and a name.
fn token_length(text: &str) -> usize {
    let is_number = text.starts_with(|first: char| first.is_ascii_digit());
    let is_decimal = is_number && !matches!(text.get(..2), Some("0x" | "0X"));
    let ends_word = |&(at, character): &(usize, char)| match character {
        '+' | '-' => !(is_decimal && text[..at].ends_with(['e', 'E'])),
        '.' => !is_number,
        _ => !character.is_alphanumeric() && character != '_',
    };
    match text.char_indices().find(ends_word) {
        Some((0, _)) if text.get(..2).and_then(operator).is_some() => 2,
        Some((0, sign)) => sign.len_utf8(),
        Some((end, _)) => end,
        None => text.len(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Expr, ParseError> {
        super::parse(Line::alone(text), text)
    }

    /// The tree without its spans.
    fn shape(expr: &Expr) -> String {
        match &expr.term {
            Term::Number(number) => number.to_string(),
            Term::Name(name) => name.clone(),
            Term::Call(name, all) => {
                format!("{name}{:?}", all.iter().map(shape).collect::<Vec<_>>())
            }
            Term::Negate(inner) => format!("(-{})", shape(inner)),
            Term::Not(inner) => format!("(!{})", shape(inner)),
            Term::Binary(operator, a, b) => format!("({} {operator:?} {})", shape(a), shape(b)),
        }
    }

    #[test]
    fn operators_bind_as_usual() {
        for (bare, bracketed) in [
            ("1 - 2 - 3 * 4 % 5", "(1 - 2) - ((3 * 4) % 5)"),
            ("-2^3**4", "-(2 ^ (3 ^ 4))"),
            ("2^-x * -y", "(2 ^ (-x)) * (-y)"),
            ("NOT a < b AND c || d", "((!(a < b)) && c) or d"),
            ("0 <= x + 1 < 9 == y or z", "(0 <= x + 1 and (x + 1 < 9 and 9 == y)) or z"),
            ("Max(1,000) + 2.5e+1 - 0xe-1", "((max(1, 0) + 25) - 14) - 1"),
        ] {
            assert_eq!(shape(&parse(bare).unwrap()), shape(&parse(bracketed).unwrap()), "{bare}");
        }
        assert_eq!(shape(&parse("-a + b * c").unwrap()), "((-a) Add (b Multiply c))");
    }

    #[test]
    fn a_fault_points_at_its_token() {
        for (text, span) in
            [("x + < 3", 4..5), ("(x", 2..2), ("x y", 2..3), ("1 + 2O", 4..6), ("", 0..0)]
        {
            assert_eq!(parse(text).unwrap_err().column(), span.start + 1, "{text}");
        }
    }

    #[test]
    fn depth_and_length_are_bounded() {
        let doubling = format!("{}x{}", "0<(".repeat(40), ")<1".repeat(40));
        for text in
            ["(".repeat(9999), "-".repeat(9999), "2^".repeat(9999), "1+".repeat(9999), doubling]
        {
            assert!(parse(&text).unwrap_err().cause().contains("limit"));
        }
    }
}
