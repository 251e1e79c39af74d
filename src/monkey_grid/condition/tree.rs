//! A condition as a tree whose names are all known and whose calls all have the right arguments.

use std::ops::Range;

use dashu_int::IBig;

use crate::util::expr::{Expr, Operator, Term};
use crate::util::text::{Fault, quote};

pub(super) const OVERFLOW: &str = "overflow past the limit of 128 bits";

#[derive(Debug, Clone)]
pub(super) struct Node {
    /// Its place in the text of the condition.
    pub(super) span: Range<usize>,
    pub(super) form: Form,
    pub(super) uses_x: bool,
    pub(super) uses_y: bool,
    /// The number of nodes from this one down.
    pub(super) terms: u64,
}

#[derive(Debug, Clone)]
pub(super) enum Form {
    X,
    Y,
    Constant(i128),
    Unary(Unary, Box<Node>),
    Binary(Binary, Box<Node>, Box<Node>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Unary {
    Negate,
    Not,
    Abs,
    Prime,
    DecimalDigitSum,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Binary {
    Operator(Operator),
    Min,
    Max,
    Gcd,
    DigitSumInBase,
}

impl Binary {
    pub(super) fn is_comparison(self) -> bool {
        use Operator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        matches!(
            self,
            Self::Operator(Less | LessOrEqual | Equal | NotEqual | GreaterOrEqual | Greater)
        )
    }

    /// For `and` and `or`, the truth of the left side that decides the whole.
    pub(super) fn deciding_truth(self) -> Option<bool> {
        match self {
            Self::Operator(Operator::And) => Some(false),
            Self::Operator(Operator::Or) => Some(true),
            _ => None,
        }
    }
}

impl Node {
    /// Looks up the names in `expr`, with `n` for N.
    pub(super) fn resolve(expr: &Expr, n: Option<&IBig>) -> Result<Self, Fault> {
        let fault = |cause: &str| Fault::new(expr.span.clone(), cause);
        let constant =
            |number| i128::try_from(number).map(Form::Constant).map_err(|_| fault(OVERFLOW));
        let resolve = |inner| Self::resolve(inner, n);
        let form = match &expr.term {
            Term::Number(number) => constant(number)?,
            Term::Name(name) => match name.as_str() {
                "x" => Form::X,
                "y" => Form::Y,
                "n" => constant(n.ok_or_else(|| fault("`n` needs a value: give an N"))?)?,
                "true" | "false" => Form::Constant((name == "true").into()),
                _ => {
                    return Err(fault(&format!("found {}, expected `x`, `y` or `n`", quote(name))));
                }
            },
            Term::Call(name, arguments) => {
                let arguments = arguments.iter().map(resolve).collect::<Result<_, _>>()?;
                call(name, arguments, &expr.span).map_err(|cause| fault(&cause))?
            }
            Term::Negate(inner) => Form::Unary(Unary::Negate, resolve(inner)?.into()),
            Term::Not(inner) => Form::Unary(Unary::Not, resolve(inner)?.into()),
            Term::Binary(operator, left, right) => {
                let function = Binary::Operator(*operator);
                Form::Binary(function, resolve(left)?.into(), resolve(right)?.into())
            }
        };
        Ok(Self::new(expr.span.clone(), form))
    }

    fn new(span: Range<usize>, form: Form) -> Self {
        let (uses_x, uses_y, terms_below) = match &form {
            Form::X => (true, false, 0),
            Form::Y => (false, true, 0),
            Form::Constant(_) => (false, false, 0),
            Form::Unary(_, a) => (a.uses_x, a.uses_y, a.terms),
            Form::Binary(_, a, b) => {
                (a.uses_x || b.uses_x, a.uses_y || b.uses_y, a.terms + b.terms)
            }
        };
        Self { span, form, uses_x, uses_y, terms: terms_below + 1 }
    }
}

/// The call of the function `name`. `min(a, b, c)` becomes `min(min(a, b), c)`.
fn call(name: &str, arguments: Vec<Node>, span: &Range<usize>) -> Result<Form, String> {
    let count = arguments.len();
    let mut arguments = arguments.into_iter();
    let first = arguments.next().expect("the parser takes no call without arguments");
    let wrong_count = |expected| {
        let plural = if count == 1 { "" } else { "s" };
        Err(format!("found {count} argument{plural}, expected {expected} for `{name}`"))
    };
    let function = match (name, count) {
        ("abs", 1) => return Ok(Form::Unary(Unary::Abs, first.into())),
        ("prime", 1) => return Ok(Form::Unary(Unary::Prime, first.into())),
        ("digitsum", 1) => return Ok(Form::Unary(Unary::DecimalDigitSum, first.into())),
        ("digitsum", 2) => Binary::DigitSumInBase,
        ("min", 2..) => Binary::Min,
        ("max", 2..) => Binary::Max,
        ("gcd", 2..) => Binary::Gcd,
        ("abs" | "prime", _) => return wrong_count("1"),
        ("digitsum", _) => return wrong_count("1 or 2"),
        ("min" | "max" | "gcd", _) => return wrong_count("2 or more"),
        _ => {
            let known = "abs, min, max, gcd, prime and digitsum";
            return Err(format!("found {}, expected one of {known}", quote(name)));
        }
    };
    let join =
        |a: Node, b: Node| Node::new(span.clone(), Form::Binary(function, a.into(), b.into()));
    Ok(arguments.fold(first, join).form)
}
