//! A condition as a tree of terms whose names are all known, and its exact value at a point.

use std::ops::{Index, Range};

use dashu_int::IBig;

use super::function::{Function, OVERFLOW};
use crate::error::ParseError;
use crate::explanation::counted;
use crate::monkey_grid::meter::Meter;
use crate::monkey_grid::plane::Point;
use crate::util::expr::{self, Expr, Operator};
use crate::util::text::{Line, quote};

/// The work of visiting one term of the tree.
const TERM_WORK: u64 = 6;

/// A term's place in the list.
pub(super) type TermId = usize;

// Every list starts with these two, which stand in for arguments that are not written: `-a` is
// `0 - a`, `digitsum(a)` is `digitsum(a, 10)`, and `abs(a)` has a 0 that it ignores.
pub(super) const ZERO: TermId = 0;
const TEN: TermId = 1;

const SUBTRACT: Function = Function::Infix(Operator::Subtract);

/// The terms of a condition, each after its arguments.
#[derive(Debug, Clone)]
pub(super) struct Terms {
    /// The condition as it was written.
    pub text: String,
    list: Vec<Term>,
}

#[derive(Debug, Clone)]
pub(super) struct Term {
    pub form: Form,
    /// Its place in the text of the condition.
    pub span: Range<usize>,
    pub uses_x: bool,
    pub uses_y: bool,
    /// The number of terms and operators that it is written with.
    pub size: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    X,
    Y,
    Constant(i128),
    Call(Function, TermId, TermId),
}

impl Terms {
    /// The terms of the condition `text`, with `n` for N.
    pub fn parse(text: String, n: Option<&IBig>) -> Result<Self, ParseError> {
        let unwritten = |form| Term { form, span: 0..0, uses_x: false, uses_y: false, size: 0 };
        let expr = expr::parse(Line::alone(&text), &text)?;
        let mut terms = Self { text, list: [0, 10].map(Form::Constant).map(unwritten).into() };
        terms.add(&expr, n, false)?;
        Ok(terms)
    }

    /// The term that is the whole condition.
    pub fn root(&self) -> TermId {
        self.list.len() - 1
    }

    /// The value of the term `id` at `point`. This defines what a condition means.
    pub fn value(&self, id: TermId, point: Point, meter: &Meter) -> Result<i128, ParseError> {
        meter.charge(TERM_WORK * self[id].size.min(1));
        let (function, a, b) = match self[id].form {
            Form::X => return Ok(point.x.into()),
            Form::Y => return Ok(point.y.into()),
            Form::Constant(value) => return Ok(value),
            Form::Call(function, a, b) => (function, self.value(a, point, meter)?, b),
        };
        if function.deciding_truth() == Some(a != 0) {
            return Ok((a != 0).into());
        }
        let fault = |why| self.error(&self[id].span, &format!("{why} at the point {point}"));
        function.apply(a, self.value(b, point, meter)?, meter).map_err(fault)
    }

    fn error(&self, span: &Range<usize>, cause: &str) -> ParseError {
        Line::alone(&self.text).error(&self.text[span.clone()], cause)
    }

    /// Adds the terms of `expr`, which may be part of an exponent.
    fn add(
        &mut self,
        expr: &Expr,
        n: Option<&IBig>,
        in_exponent: bool,
    ) -> Result<TermId, ParseError> {
        let fault = |cause: &str| self.error(&expr.span, cause);
        let constant = |value| i128::try_from(value).map_err(|_| fault(OVERFLOW));
        let form = match &expr.term {
            expr::Term::Number(number) => Form::Constant(constant(number)?),
            expr::Term::Name(name) => match (name.as_str(), n) {
                ("x", _) => Form::X,
                ("y", _) => Form::Y,
                ("n", Some(n)) => Form::Constant(constant(n)?),
                ("n", None) => return Err(fault("`n` needs a value: give an N")),
                ("true" | "false", _) => Form::Constant((name == "true").into()),
                _ => Err(fault(&format!("found {}, expected `x`, `y` or `n`", quote(name))))?,
            },
            expr::Term::Negate(a) => Form::Call(SUBTRACT, ZERO, self.add(a, n, in_exponent)?),
            expr::Term::Not(a) => Form::Call(Function::Not, self.add(a, n, in_exponent)?, ZERO),
            expr::Term::Binary(operator, a, b) => {
                let a = self.add(a, n, in_exponent)?;
                let b = self.add(b, n, in_exponent || *operator == Operator::Power)?;
                match (operator, self[b].form) {
                    (Operator::Divide, _) if in_exponent => Form::Call(Function::ExactDivide, a, b),
                    (Operator::Power, Form::Constant(2)) => Form::Call(Function::Square, a, b),
                    _ => Form::Call(Function::Infix(*operator), a, b),
                }
            }
            expr::Term::Call(name, arguments) => {
                let function = look_up(name, arguments.len()).map_err(|cause| fault(&cause))?;
                let mut a = self.add(&arguments[0], n, in_exponent)?;
                // `min(a, b, c)` is `min(min(a, b), c)`.
                for argument in &arguments[1..] {
                    let b = self.add(argument, n, in_exponent)?;
                    a = self.push(expr, Form::Call(function, a, b));
                }
                match function {
                    _ if arguments.len() > 1 => return Ok(a),
                    Function::DigitSum => Form::Call(function, a, TEN),
                    _ => Form::Call(function, a, ZERO),
                }
            }
        };
        Ok(self.push(expr, form))
    }

    /// Adds one term. Arithmetic on constants is done at once, unless it fails: that counts only
    /// where it is evaluated. A test stays as it is, for an explanation to show.
    fn push(&mut self, expr: &Expr, mut form: Form) -> TermId {
        let (mut uses_x, mut uses_y, mut size) = (form == Form::X, form == Form::Y, 1);
        if let Form::Call(function, a, b) = form {
            let (a, b) = (&self[a], &self[b]);
            (uses_x, uses_y) = (a.uses_x || b.uses_x, a.uses_y || b.uses_y);
            size += a.size + b.size;
            if let (Form::Constant(a), Form::Constant(b)) = (a.form, b.form)
                && !function.is_test()
            {
                form = function.apply(a, b, &Meter::default()).map_or(form, Form::Constant);
            }
        }
        self.list.push(Term { form, span: expr.span.clone(), uses_x, uses_y, size });
        self.root()
    }
}

impl Index<TermId> for Terms {
    type Output = Term;

    fn index(&self, id: TermId) -> &Term {
        &self.list[id]
    }
}

/// The function called `name`, if it takes `count` arguments.
fn look_up(name: &str, count: usize) -> Result<Function, String> {
    let known = "abs, min, max, gcd, prime and digitsum";
    let (function, fits, expected) = match name {
        "abs" => (Function::Abs, count == 1, "1"),
        "prime" => (Function::Prime, count == 1, "1"),
        "digitsum" => (Function::DigitSum, count <= 2, "1 or 2"),
        "min" => (Function::Min, count >= 2, "2 or more"),
        "max" => (Function::Max, count >= 2, "2 or more"),
        "gcd" => (Function::Gcd, count >= 2, "2 or more"),
        _ => return Err(format!("found {}, expected one of {known}", quote(name))),
    };
    let found = counted(count, "argument");
    fits.then_some(function).ok_or(format!("found {found}, expected {expected} for `{name}`"))
}
