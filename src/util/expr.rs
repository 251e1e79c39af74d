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

use super::text::Fault;
use super::{limits, number};
use crate::limit::Limit;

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
#[allow(missing_docs, reason = "the names say it all")]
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
pub fn parse(text: &str) -> Result<Expr, Fault> {
    let (token, span) = scan(text, 0)?;
    let mut parser = Parser { text, token, span, taken_end: 0, depth: 0, terms: 0, digits: 0 };
    let expr = parser.expression(Binding::Or)?;
    parser.expect(Token::End, "an operator")?;
    Ok(expr)
}

/// How tightly an operator holds its operands, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Power,
}

/// The binding of `operator`, and the loosest binding within its right operand.
fn bindings(operator: Operator) -> (Binding, Binding) {
    match operator {
        Operator::Or => (Binding::Or, Binding::And),
        Operator::And => (Binding::And, Binding::Comparison),
        Operator::Add | Operator::Subtract => (Binding::Sum, Binding::Product),
        Operator::Multiply | Operator::Divide | Operator::Remainder => {
            (Binding::Product, Binding::Power)
        }
        Operator::Power => (Binding::Power, Binding::Power),
        _ => (Binding::Comparison, Binding::Sum),
    }
}

struct Parser<'a> {
    text: &'a str,
    /// The next token, which is not taken yet, and its place in the text.
    token: Token,
    span: Range<usize>,
    /// Where the last token that was taken ends.
    taken_end: usize,
    // Running totals, checked against the limits.
    depth: usize,
    terms: usize,
    digits: usize,
}

impl Parser<'_> {
    /// Takes operands and operators for as long as they bind at least as tightly as `loosest`.
    fn expression(&mut self, loosest: Binding) -> Result<Expr, Fault> {
        let start = self.span.start;
        let mut left = self.operand()?;
        // Just after a comparison, the byte at which its right operand starts.
        let mut chain_middle = None;
        while let Token::Operator(operator) = self.token {
            let (binding, right_binding) = bindings(operator);
            if binding < loosest {
                break;
            }
            if let (Binding::Comparison, Some(middle)) = (binding, chain_middle) {
                // In `a < b < c`, go back and read `b` again as the start of `b < c`.
                (self.token, self.span) = scan(self.text, middle)?;
                let rest = self.nested(Binding::Comparison)?;
                left = self.node(start, Term::Binary(Operator::And, left.into(), rest.into()))?;
                continue;
            }
            self.advance()?;
            chain_middle = (binding == Binding::Comparison).then_some(self.span.start);
            let right = match binding {
                Binding::Power => self.nested(right_binding)?,
                _ => self.expression(right_binding)?,
            };
            left = self.node(start, Term::Binary(operator, left.into(), right.into()))?;
        }
        Ok(left)
    }

    /// Takes a number, a name, a call, a signed or negated operand, or an expression in brackets.
    fn operand(&mut self) -> Result<Expr, Fault> {
        let (token, span) = (self.token, self.span.clone());
        let start = span.start;
        let is_sign = matches!(token, Token::Operator(Operator::Add | Operator::Subtract));
        if !is_sign && !matches!(token, Token::Number | Token::Name | Token::Not | Token::Open) {
            return Err(Fault::expected(self.text, span, "a number, a name or `(`"));
        }
        self.advance()?;
        let term = match token {
            Token::Number => self.number(span)?,
            Token::Name if self.token == Token::Open => {
                Term::Call(self.text[span].to_lowercase(), self.arguments()?)
            }
            Token::Name => Term::Name(self.text[span].to_lowercase()),
            Token::Not => Term::Not(self.nested(Binding::Comparison)?.into()),
            Token::Operator(Operator::Subtract) => {
                Term::Negate(self.nested(Binding::Power)?.into())
            }
            Token::Operator(_) => return self.nested(Binding::Power),
            _ => {
                let inner = self.nested(Binding::Or)?;
                self.expect(Token::Close, "an operator or `)`")?;
                return Ok(inner);
            }
        };
        self.node(start, term)
    }

    fn number(&mut self, span: Range<usize>) -> Result<Term, Fault> {
        let number =
            number::integer(&self.text[span.clone()]).map_err(|fault| fault.shifted(span.start))?;
        self.digits += number.length();
        self.check_limit(&limits::DIGITS, self.digits)?;
        Ok(Term::Number(number.big().clone()))
    }

    /// Takes `(a, b, ...)`.
    fn arguments(&mut self) -> Result<Vec<Expr>, Fault> {
        let mut arguments = vec![];
        while arguments.is_empty() || self.token == Token::Comma {
            self.advance()?;
            arguments.push(self.nested(Binding::Or)?);
        }
        self.expect(Token::Close, "an operator, `,` or `)`")?;
        Ok(arguments)
    }

    /// Takes an expression one level deeper. Limiting the depth keeps the stack from overflowing.
    fn nested(&mut self, loosest: Binding) -> Result<Expr, Fault> {
        self.depth += 1;
        self.check_limit(&limits::NESTING, self.depth)?;
        let expr = self.expression(loosest);
        self.depth -= 1;
        expr
    }

    /// Makes a node of `term`, which runs from byte `start` to the last token taken.
    fn node(&mut self, start: usize, term: Term) -> Result<Expr, Fault> {
        self.terms += 1;
        self.check_limit(&limits::TERMS, self.terms)?;
        Ok(Expr { span: start..self.taken_end, term })
    }

    fn check_limit(&self, limit: &'static Limit, amount: usize) -> Result<(), Fault> {
        limit.check(amount).map_err(|error| Fault::past_limit(self.span.clone(), error))
    }

    fn expect(&mut self, token: Token, expected: &str) -> Result<(), Fault> {
        if self.token != token {
            return Err(Fault::expected(self.text, self.span.clone(), expected));
        }
        self.advance()
    }

    fn advance(&mut self) -> Result<(), Fault> {
        self.taken_end = self.span.end;
        (self.token, self.span) = scan(self.text, self.taken_end)?;
        Ok(())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Token {
    Number,
    Name,
    Operator(Operator),
    Not,
    Open,
    Close,
    Comma,
    End,
}

/// The token that starts at or after byte `from` of `text`, and where it stands.
fn scan(text: &str, from: usize) -> Result<(Token, Range<usize>), Fault> {
    let rest = text[from..].trim_start();
    let start = text.len() - rest.len();
    let (length, otherwise) = match rest.chars().next() {
        None => (0, Some(Token::End)),
        Some('0'..='9') => (number_length(rest), Some(Token::Number)),
        Some(first) if first.is_alphabetic() => {
            let after = rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
            (rest.len() - after.len(), Some(Token::Name))
        }
        _ if rest.get(..2).and_then(fixed_token).is_some() => (2, None),
        Some(first) => (first.len_utf8(), None),
    };
    let span = start..start + length;
    match fixed_token(&rest[..length].to_ascii_lowercase()).or(otherwise) {
        Some(token) => Ok((token, span)),
        None => Err(Fault::expected(text, span, "a number, a name or an operator")),
    }
}

/// A number takes in letters too, so that `2O` is one wrong number and not a number and a name.
fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_hex = matches!(bytes, [b'0', b'x' | b'X', ..]);
    let belongs = |at: usize| match bytes[at] {
        b'+' | b'-' => !is_hex && matches!(bytes[at - 1], b'e' | b'E'),
        byte => byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_'),
    };
    (1..bytes.len()).find(|&at| !belongs(at)).unwrap_or(bytes.len())
}

/// The token that a sign or a keyword stands for.
fn fixed_token(text: &str) -> Option<Token> {
    Some(Token::Operator(match text {
        "(" => return Some(Token::Open),
        ")" => return Some(Token::Close),
        "," => return Some(Token::Comma),
        "not" | "!" => return Some(Token::Not),
        "or" | "||" => Operator::Or,
        "and" | "&&" => Operator::And,
        "<" => Operator::Less,
        "<=" | "≤" => Operator::LessOrEqual,
        "==" | "=" => Operator::Equal,
        "!=" | "≠" => Operator::NotEqual,
        ">=" | "≥" => Operator::GreaterOrEqual,
        ">" => Operator::Greater,
        "+" => Operator::Add,
        "-" | "−" => Operator::Subtract,
        "*" | "×" => Operator::Multiply,
        "/" | "÷" => Operator::Divide,
        "%" => Operator::Remainder,
        "^" | "**" => Operator::Power,
        _ => return None,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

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
            assert_eq!(parse(text).unwrap_err().span, span, "{text}");
        }
    }

    #[test]
    fn depth_and_length_are_bounded() {
        let doubling = format!("{}x{}", "0<(".repeat(40), ")<1".repeat(40));
        for text in
            ["(".repeat(9999), "-".repeat(9999), "2^".repeat(9999), "1+".repeat(9999), doubling]
        {
            assert!(parse(&text).unwrap_err().cause.contains("limit"));
        }
    }
}
