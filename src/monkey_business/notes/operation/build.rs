//! Turning a parsed expression into a [`Formula`]. This is where an operator is accepted or
//! refused, and where constant parts are worked out: `old * (2 + 3)` becomes `old * 5`.

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use super::formula::Formula;
use crate::monkey_business::limits;
use crate::monkey_business::notes::totals::Totals;
use crate::util::expr::{self, Expr, Operator, Term};
use crate::util::text::Fault;

/// Reads the `text` after `new =`.
pub(super) fn formula(text: &str, totals: &mut Totals) -> Result<Formula, Fault> {
    Builder { text, totals }.formula(&expr::parse(text)?)
}

struct Builder<'a> {
    text: &'a str,
    totals: &'a mut Totals,
}

impl Builder<'_> {
    fn formula(&mut self, expr: &Expr) -> Result<Formula, Fault> {
        let bits = if let Term::Number(number) = &expr.term { number.bit_len() } else { 0 };
        self.totals.add_term(bits).map_err(|error| Fault::past_limit(expr.span.clone(), error))?;
        let formula = match &expr.term {
            Term::Number(number) => return Ok(Formula::Constant(number.clone())),
            Term::Name(name) if name == "old" => return Ok(Formula::Old),
            Term::Negate(inner) => {
                Formula::Difference([Formula::Constant(IBig::ZERO), self.formula(inner)?].into())
            }
            Term::Binary(Operator::Add, a, b) => Formula::Sum(self.both(a, b)?),
            Term::Binary(Operator::Subtract, a, b) => Formula::Difference(self.both(a, b)?),
            Term::Binary(Operator::Multiply, a, b) => Formula::Product(self.both(a, b)?),
            Term::Binary(Operator::Divide, a, b) => match *self.both(a, b)? {
                [a, Formula::Constant(divisor)] if divisor > IBig::ZERO => {
                    Formula::Quotient(a.into(), divisor)
                }
                _ => return Err(self.expected(b, "a positive constant to divide by")),
            },
            Term::Binary(Operator::Power, a, b) => return self.power(a, b),
            _ => return Err(self.expected(expr, "`old`, numbers, brackets and + - * /")),
        };
        Ok(fold_constants(formula))
    }

    fn both(&mut self, a: &Expr, b: &Expr) -> Result<Box<[Formula; 2]>, Fault> {
        Ok([self.formula(a)?, self.formula(b)?].into())
    }

    fn power(&mut self, a: &Expr, b: &Expr) -> Result<Formula, Fault> {
        let [base, exponent] = *self.both(a, b)?;
        let exponent = match exponent {
            Formula::Constant(exponent) if exponent >= IBig::ZERO => {
                usize::try_from(exponent).unwrap_or(usize::MAX)
            }
            _ => return Err(self.expected(b, "a constant exponent, 0 or more")),
        };
        let formula = match base {
            _ if exponent == 0 => Ok(Formula::Constant(IBig::ONE)),
            Formula::Constant(base) => {
                // The result is counted before it is computed, as it may be too long to compute.
                let bits = base.bit_len().max(1).saturating_mul(exponent);
                self.totals.add_term(bits).map(|()| Formula::Constant(base.pow(exponent)))
            }
            base => limits::EXPONENT
                .check(exponent)
                .map(|()| Formula::Power(base.into(), exponent as u64)),
        };
        formula.map_err(|error| Fault::past_limit(b.span.clone(), error))
    }

    fn expected(&self, expr: &Expr, expected: &str) -> Fault {
        Fault::expected(self.text, expr.span.clone(), expected)
    }
}

/// The value of `formula` if its operands are constants, and otherwise `formula` itself.
fn fold_constants(formula: Formula) -> Formula {
    let is_constant = match &formula {
        Formula::Sum(both) | Formula::Difference(both) | Formula::Product(both) => {
            matches!(**both, [Formula::Constant(_), Formula::Constant(_)])
        }
        Formula::Quotient(dividend, _) => matches!(**dividend, Formula::Constant(_)),
        _ => false,
    };
    if is_constant {
        Formula::Constant(formula.evaluate(&IBig::ZERO, &mut |product| product))
    } else {
        formula
    }
}
