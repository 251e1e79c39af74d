//! A condition as a list of terms, each after its arguments, and their values at one point.
//!
//! The calls among the terms are also kept as a flat program, so that testing a point is one short
//! loop and not a recursion. `abs(x) < 9 and y > 0` becomes:
//!
//! ```text
//! terms   a = abs(x),   b = a < 9,   c = y > 0,   d = b and c
//! steps   work out a;   work out b;   if b is false, skip 1 step;   work out c;   work out d
//! ```

use std::ops::{Index, Range};

use dashu_int::IBig;

use super::function::{Cause, Function, OVERFLOW};
use crate::explanation::counted;
use crate::monkey_grid::plane::Point;
use crate::monkey_grid::predicate::Meter;
use crate::util::expr::{self, Expr, Operator};
use crate::util::text::{Fault, quote};

/// A term's place in the list.
pub(super) type TermId = usize;

// Every list starts with these four. The constants stand in for arguments that are not written:
// `-a` is `0 - a`, `digitsum(a)` is `digitsum(a, 10)`, and `abs(a)` has a 0 that it ignores.
const X: TermId = 0;
const Y: TermId = 1;
pub(super) const ZERO: TermId = 2;
const TEN: TermId = 3;

/// The terms of a condition whose names are all known and whose calls have the right arguments.
#[derive(Debug, Clone)]
pub(super) struct Terms {
    list: Vec<Term>,
    steps: Vec<Step>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Term {
    pub form: Form,
    /// Its place in the text of the condition.
    pub span: Range<usize>,
    pub uses_x: bool,
    pub uses_y: bool,
    /// The number of terms and operators that it is written with.
    pub size: u64,
    /// The steps that work it out.
    steps: Range<usize>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) enum Form {
    #[default]
    Coordinate,
    Constant(i128),
    Call(Function, TermId, TermId),
}

#[derive(Debug, Clone, Copy)]
enum Step {
    Call {
        function: Function,
        a: TermId,
        b: TermId,
        result: TermId,
    },
    /// If the left side of an `and` or an `or` has the `truth` that decides it, the steps of its
    /// right side are skipped. Whatever value that side is left with then makes no difference.
    ShortCircuit {
        left: TermId,
        truth: bool,
        skipped: usize,
    },
}

/// A function and its two arguments.
type Call = (Function, TermId, TermId);

/// Evaluates terms at one point after another.
pub(super) struct Values<'a> {
    terms: &'a Terms,
    /// The value of each term, where it was last evaluated.
    pub of_term: Vec<i128>,
}

/// What the meaning of an expression depends on, beside its own text.
#[derive(Clone, Copy)]
struct Scope<'a> {
    n: Option<&'a IBig>,
    is_exponent: bool,
}

impl Terms {
    /// The terms of `expr`, with `n` for N, and which of them is the whole.
    pub fn of(expr: &Expr, n: Option<&IBig>) -> Result<(Self, TermId), Fault> {
        let x = Term { uses_x: true, size: 1, ..Term::default() };
        let y = Term { uses_y: true, size: 1, ..Term::default() };
        let constant = |value| Term { form: Form::Constant(value), ..Term::default() };
        let mut terms = Self { list: vec![x, y, constant(0), constant(10)], steps: vec![] };
        let root = terms.add(expr, Scope { n, is_exponent: false })?;
        Ok((terms, root))
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    fn add(&mut self, expr: &Expr, scope: Scope<'_>) -> Result<TermId, Fault> {
        let first_step = self.steps.len();
        let call = match &expr.term {
            expr::Term::Number(number) => return self.add_constant(expr, number),
            expr::Term::Name(name) => return self.add_name(expr, name, scope),
            expr::Term::Negate(a) => {
                (Function::Infix(Operator::Subtract), ZERO, self.add(a, scope)?)
            }
            expr::Term::Not(a) => (Function::Not, self.add(a, scope)?, ZERO),
            expr::Term::Binary(operator, a, b) => self.add_operands(*operator, a, b, scope)?,
            expr::Term::Call(name, arguments) => {
                let function =
                    look_up(name, arguments.len()).map_err(|cause| fault(expr, cause))?;
                let mut a = self.add(&arguments[0], scope)?;
                let mut b = if function == Function::DigitSum { TEN } else { ZERO };
                // `min(a, b, c)` is `min(min(a, b), c)`.
                for (place, argument) in arguments.iter().enumerate().skip(1) {
                    if place > 1 {
                        a = self.add_call(expr, first_step, (function, a, b));
                    }
                    b = self.add(argument, scope)?;
                }
                (function, a, b)
            }
        };
        Ok(self.add_call(expr, first_step, call))
    }

    /// Adds the two sides of `operator`, and gives the call that joins them.
    fn add_operands(
        &mut self,
        operator: Operator,
        a: &Expr,
        b: &Expr,
        scope: Scope<'_>,
    ) -> Result<Call, Fault> {
        let left = self.add(a, scope)?;
        let deciding_truth = Function::Infix(operator).deciding_truth();
        let short_circuit =
            |skipped| deciding_truth.map(|truth| Step::ShortCircuit { left, truth, skipped });
        self.steps.extend(short_circuit(0));
        let first_step = self.steps.len();
        let is_exponent = scope.is_exponent || operator == Operator::Power;
        let right = self.add(b, Scope { is_exponent, ..scope })?;
        if let Some(step) = short_circuit(self.steps.len() - first_step) {
            self.steps[first_step - 1] = step;
        }
        Ok(match (operator, self[right].form) {
            (Operator::Divide, _) if is_exponent => (Function::ExactDivide, left, right),
            (Operator::Power, Form::Constant(2)) => (Function::Square, left, right),
            _ => (Function::Infix(operator), left, right),
        })
    }

    /// Adds a call whose arguments are worked out by the steps from `first_step` on. Arithmetic on
    /// constants is done at once, unless it fails: that counts only where it is evaluated.
    fn add_call(&mut self, expr: &Expr, first_step: usize, (function, a, b): Call) -> TermId {
        let result = self.list.len();
        let form = if let (Form::Constant(a), Form::Constant(b)) = (self[a].form, self[b].form)
            && !function.is_test()
            && let Ok(value) = function.apply(a, b, &Meter::default())
        {
            Form::Constant(value)
        } else {
            self.steps.push(Step::Call { function, a, b, result });
            Form::Call(function, a, b)
        };
        self.list.push(Term {
            form,
            span: expr.span.clone(),
            uses_x: self[a].uses_x || self[b].uses_x,
            uses_y: self[a].uses_y || self[b].uses_y,
            size: self[a].size + self[b].size + 1,
            steps: first_step..self.steps.len(),
        });
        result
    }

    fn add_name(&mut self, expr: &Expr, name: &str, scope: Scope<'_>) -> Result<TermId, Fault> {
        match (name, scope.n) {
            ("x" | "y", _) => {
                let id = if name == "x" { X } else { Y };
                self.list[id].span = expr.span.clone();
                Ok(id)
            }
            ("n", Some(n)) => self.add_constant(expr, n),
            ("n", None) => Err(fault(expr, "`n` needs a value: give an N")),
            ("true" | "false", _) => self.add_constant(expr, &IBig::from(name == "true")),
            _ => Err(fault(expr, format!("found {}, expected `x`, `y` or `n`", quote(name)))),
        }
    }

    fn add_constant(&mut self, expr: &Expr, value: &IBig) -> Result<TermId, Fault> {
        let form = Form::Constant(value.try_into().map_err(|_| fault(expr, OVERFLOW))?);
        self.list.push(Term { form, span: expr.span.clone(), size: 1, ..Term::default() });
        Ok(self.list.len() - 1)
    }
}

impl Index<TermId> for Terms {
    type Output = Term;

    fn index(&self, id: TermId) -> &Term {
        &self.list[id]
    }
}

impl<'a> Values<'a> {
    pub fn new(terms: &'a Terms) -> Self {
        let initial = |term: &Term| if let Form::Constant(value) = term.form { value } else { 0 };
        Self { terms, of_term: terms.list.iter().map(initial).collect() }
    }

    /// The value of the term `id` at `point`.
    #[inline(always)]
    pub fn evaluate(&mut self, id: TermId, point: Point, meter: &Meter) -> Result<i128, Fault> {
        let values = &mut self.of_term[..];
        (values[X], values[Y]) = (point.x.into(), point.y.into());
        let mut steps = &self.terms.steps[self.terms[id].steps.clone()];
        while let Some(step) = steps.split_off_first() {
            match *step {
                Step::Call { function, a, b, result } => {
                    let value = function.apply(values[a], values[b], meter);
                    values[result] =
                        value.map_err(|cause| self.terms[result].fault(cause, point))?;
                }
                Step::ShortCircuit { left, truth, skipped } if (values[left] != 0) == truth => {
                    steps = &steps[skipped..];
                }
                Step::ShortCircuit { .. } => {}
            }
        }
        Ok(values[id])
    }
}

impl Term {
    #[cold]
    fn fault(&self, cause: Cause, point: Point) -> Fault {
        Fault::new(self.span.clone(), format!("{cause} at the point {point}"))
    }
}

/// The function called `name`, if it takes `count` arguments.
fn look_up(name: &str, count: usize) -> Result<Function, String> {
    let (function, fits, expected) = match name {
        "abs" => (Function::Abs, count == 1, "1"),
        "prime" => (Function::Prime, count == 1, "1"),
        "digitsum" => (Function::DigitSum, count <= 2, "1 or 2"),
        "min" => (Function::Min, count >= 2, "2 or more"),
        "max" => (Function::Max, count >= 2, "2 or more"),
        "gcd" => (Function::Gcd, count >= 2, "2 or more"),
        _ => {
            let known = "abs, min, max, gcd, prime and digitsum";
            return Err(format!("found {}, expected one of {known}", quote(name)));
        }
    };
    let wrong_count =
        || format!("found {}, expected {expected} for `{name}`", counted(count, "argument"));
    fits.then_some(function).ok_or_else(wrong_count)
}

fn fault(expr: &Expr, cause: impl Into<String>) -> Fault {
    Fault::new(expr.span.clone(), cause)
}
