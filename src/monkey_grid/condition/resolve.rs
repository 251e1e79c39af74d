//! Turning the text of a condition into a [`Tree`]: looking up its names, and checking its calls.

use std::ops::RangeInclusive;

use dashu_int::IBig;

use super::function::{Function, OVERFLOW};
use super::tree::{NodeId, NodeKind, TEN, Tree, ZERO};
use crate::error::ParseError;
use crate::explanation::counted;
use crate::util::expr::{self, Expr, Operator, Term};
use crate::util::text::{Line, quote};

/// A function that a condition may call by name.
struct Signature {
    name: &'static str,
    function: Function,
    arguments: RangeInclusive<usize>,
}

const FUNCTIONS: [Signature; 6] = [
    Signature { name: "abs", function: Function::Abs, arguments: 1..=1 },
    Signature { name: "min", function: Function::Min, arguments: 2..=usize::MAX },
    Signature { name: "max", function: Function::Max, arguments: 2..=usize::MAX },
    Signature { name: "gcd", function: Function::Gcd, arguments: 2..=usize::MAX },
    Signature { name: "prime", function: Function::Prime, arguments: 1..=1 },
    Signature { name: "digitsum", function: Function::DigitSum, arguments: 1..=2 },
];

/// What `/` means in a part of an expression.
#[derive(Clone, Copy, PartialEq)]
enum Division {
    RoundsDown,
    /// Within an exponent. See [`Function::ExactDivide`].
    MustBeExact,
}

/// The tree of the condition `text`, with the value `n` for the name `n`.
pub fn tree_of(text: &str, n: Option<&IBig>) -> Result<Tree, ParseError> {
    let expr = expr::parse(Line::alone(text), text)?;
    let mut resolver = Resolver { text, n, tree: Tree::new(text) };
    resolver.add(&expr, Division::RoundsDown)?;
    Ok(resolver.tree)
}

struct Resolver<'a> {
    text: &'a str,
    n: Option<&'a IBig>,
    tree: Tree,
}

impl Resolver<'_> {
    /// Adds the nodes of `expr` to the tree, and returns the outermost.
    fn add(&mut self, expr: &Expr, division: Division) -> Result<NodeId, ParseError> {
        let kind = match &expr.term {
            Term::Number(number) => self.constant(expr, number)?,
            Term::Name(name) => self.name(expr, name)?,
            Term::Negate(operand) => {
                let operand = self.add(operand, division)?;
                NodeKind::Call(Function::Infix(Operator::Subtract), ZERO, operand)
            }
            Term::Not(operand) => NodeKind::Call(Function::Not, self.add(operand, division)?, ZERO),
            Term::Binary(operator, left, right) => self.binary(*operator, left, right, division)?,
            Term::Call(name, arguments) => self.call(expr, name, arguments, division)?,
        };
        Ok(self.tree.push(kind, expr.span.clone()))
    }

    fn constant(&self, expr: &Expr, value: &IBig) -> Result<NodeKind, ParseError> {
        let value = i128::try_from(value).map_err(|_| self.error(expr, OVERFLOW))?;
        Ok(NodeKind::Constant(value))
    }

    fn name(&self, expr: &Expr, name: &str) -> Result<NodeKind, ParseError> {
        match name {
            "x" => Ok(NodeKind::X),
            "y" => Ok(NodeKind::Y),
            "n" => match self.n {
                Some(n) => self.constant(expr, n),
                None => Err(self.error(expr, "`n` needs a value: give an N")),
            },
            "true" => Ok(NodeKind::Constant(1)),
            "false" => Ok(NodeKind::Constant(0)),
            _ => Err(self.error(expr, &format!("found {}, expected `x`, `y` or `n`", quote(name)))),
        }
    }

    fn binary(
        &mut self,
        operator: Operator,
        left: &Expr,
        right: &Expr,
        division: Division,
    ) -> Result<NodeKind, ParseError> {
        let left = self.add(left, division)?;
        let right = match operator {
            Operator::Power => self.add(right, Division::MustBeExact)?,
            _ => self.add(right, division)?,
        };
        let function = match operator {
            Operator::Divide if division == Division::MustBeExact => Function::ExactDivide,
            Operator::Power if self.tree[right].constant() == Some(2) => Function::Square,
            _ => Function::Infix(operator),
        };
        Ok(NodeKind::Call(function, left, right))
    }

    fn call(
        &mut self,
        expr: &Expr,
        name: &str,
        arguments: &[Expr],
        division: Division,
    ) -> Result<NodeKind, ParseError> {
        let function = look_up(name, arguments.len()).map_err(|cause| self.error(expr, &cause))?;
        let first = self.add(&arguments[0], division)?;
        let second = match arguments.get(1) {
            Some(argument) => self.add(argument, division)?,
            None if function == Function::DigitSum => TEN,
            None => ZERO,
        };
        let mut call = NodeKind::Call(function, first, second);
        // `min(a, b, c)` is `min(min(a, b), c)`.
        for argument in arguments.iter().skip(2) {
            let so_far = self.tree.push(call, expr.span.clone());
            call = NodeKind::Call(function, so_far, self.add(argument, division)?);
        }
        Ok(call)
    }

    fn error(&self, expr: &Expr, cause: &str) -> ParseError {
        Line::alone(self.text).error(&self.text[expr.span.clone()], cause)
    }
}

/// The function called `name`, if there is one and it takes `count` arguments.
fn look_up(name: &str, count: usize) -> Result<Function, String> {
    let Some(signature) = FUNCTIONS.iter().find(|signature| signature.name == name) else {
        let names = FUNCTIONS.map(|signature| signature.name).join(", ");
        return Err(format!("found {}, expected one of the functions {names}", quote(name)));
    };
    if signature.arguments.contains(&count) {
        return Ok(signature.function);
    }
    let fewest = *signature.arguments.start();
    let expected = match *signature.arguments.end() {
        usize::MAX => format!("{fewest} or more"),
        most if most > fewest => format!("{fewest} or {most}"),
        _ => fewest.to_string(),
    };
    Err(format!("found {}, expected {expected} for `{name}`", counted(count, "argument")))
}
