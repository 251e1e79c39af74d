//! A term as nested closures over 64-bit integers, for testing one point at a time.
//!
//! Each closure knows its operator, and reads `x`, `y` and constants directly, so what is left at
//! run time is one indirect call for each operator. That is several times as quick as the exact
//! evaluator, which is asked only where a closure gives up.

use super::function::Function::{Abs, DigitSum, Gcd, Infix, Max, Min, Square};
use super::terms::{Form, TermId, Terms};
use crate::monkey_grid::meter::Meter;
use crate::monkey_grid::plane::Point;
use crate::util::expr::Operator;

/// The value at a point, or `None` if it does not fit in a word or does not exist.
pub type Compiled = Box<dyn Fn(Point, &Meter) -> Option<i64>>;

pub(super) fn compile(terms: &Terms, id: TermId) -> Compiled {
    let (function, a, b) = match terms[id].form {
        Form::X => return Box::new(|point, _| Some(point.x)),
        Form::Y => return Box::new(|point, _| Some(point.y)),
        Form::Constant(value) => return Box::new(move |_, _| value.try_into().ok()),
        Form::Call(function, a, b) => (function, a, b),
    };
    if let Some(deciding_truth) = function.deciding_truth() {
        let (a, b) = (compile(terms, a), compile(terms, b));
        return Box::new(move |point, meter| {
            let left = a(point, meter)? != 0;
            Some(if left == deciding_truth { left } else { b(point, meter)? != 0 }.into())
        });
    }
    let call = Call { terms, a, b };
    match function {
        Infix(Operator::Less) => call.to(|a, b, _| Some((a < b).into())),
        Infix(Operator::LessOrEqual) => call.to(|a, b, _| Some((a <= b).into())),
        Infix(Operator::Equal) => call.to(|a, b, _| Some((a == b).into())),
        Infix(Operator::NotEqual) => call.to(|a, b, _| Some((a != b).into())),
        Infix(Operator::GreaterOrEqual) => call.to(|a, b, _| Some((a >= b).into())),
        Infix(Operator::Greater) => call.to(|a, b, _| Some((a > b).into())),
        Infix(Operator::Add) => call.to(|a, b, _| a.checked_add(b)),
        Infix(Operator::Subtract) => call.to(|a, b, _| a.checked_sub(b)),
        Infix(Operator::Multiply) => call.to(|a, b, _| a.checked_mul(b)),
        Square => call.to(|a, _, _| a.checked_mul(a)),
        Abs => call.to(|a, _, _| a.checked_abs()),
        Min => call.to(|a, b, _| Some(a.min(b))),
        Max => call.to(|a, b, _| Some(a.max(b))),
        // Naming the function again lets the compiler keep only its part of `apply`.
        Infix(Operator::Remainder) => {
            call.to(|a, b, m| Infix(Operator::Remainder).in_words(a, b, m))
        }
        DigitSum => call.to(|a, b, meter| DigitSum.in_words(a, b, meter)),
        Gcd => call.to(|a, b, meter| Gcd.in_words(a, b, meter)),
        _ => call.to(move |a, b, meter| function.in_words(a, b, meter)),
    }
}

/// The arguments of a function that is being compiled.
struct Call<'a> {
    terms: &'a Terms,
    a: TermId,
    b: TermId,
}

impl Call<'_> {
    fn to(self, function: impl Fn(i64, i64, &Meter) -> Option<i64> + 'static) -> Compiled {
        let (a, b) = (compile(self.terms, self.a), compile(self.terms, self.b));
        let word = |form| if let Form::Constant(c) = form { c.try_into().ok() } else { None };
        let (left, right) = (self.terms[self.a].form, self.terms[self.b].form);
        match (left, word(left), word(right)) {
            (Form::X, _, Some(b)) => Box::new(move |at, meter| function(at.x, b, meter)),
            (Form::Y, _, Some(b)) => Box::new(move |at, meter| function(at.y, b, meter)),
            (_, _, Some(b)) => Box::new(move |at, meter| function(a(at, meter)?, b, meter)),
            (_, Some(a), _) => Box::new(move |at, meter| function(a, b(at, meter)?, meter)),
            (Form::X, ..) => Box::new(move |at, meter| function(at.x, b(at, meter)?, meter)),
            _ => Box::new(move |at, meter| function(a(at, meter)?, b(at, meter)?, meter)),
        }
    }
}
