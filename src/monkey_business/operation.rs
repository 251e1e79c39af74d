//! A monkey's operation: an expression in `old`, such as `old * 19`.
//!
//! The engines see only [`Operation`], so a new operator is added in this file alone, once
//! `util::expr` can parse it. It needs a variant of [`Formula`], with its value, its effect on
//! remainders and its [`Bounds`], and a line in [`Builder::formula`].

use std::fmt;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivEuclid, Gcd};

use super::limits::{self, Totals};
use crate::error::ParseError;
use crate::util::expr::{self, Expr, Operator, Term};
use crate::util::text::Line;

/// The most bits in a quadratic's coefficients. It leaves room to add two of them in an `i128`.
const MAX_COEFFICIENT_BITS: u64 = 119;

/// The most bits in a modulus. A longer one would cost more to find than it could save.
const MAX_MODULUS_BITS: usize = 1 << 18;

/// An operation, and what the engines need to know of it.
#[derive(Debug, Clone, Default)]
pub(super) struct Operation {
    pub formula: Formula,
    pub bounds: Bounds,
    /// A number d such that `old` modulo m·d decides `new` modulo m, for every m. It is 1 for
    /// `old * 19` and 6 for `old / 2 + old / 3`. It is `None` where it is too long to be of use.
    pub denominator: Option<IBig>,
    /// `[a, b, c]`, if `new` = a·old² + b·old + c, as it is on all real notes.
    pub quadratic: Option<[i128; 3]>,
}

impl Operation {
    /// Reads the `text` that `line` has after `new =`.
    pub fn parse(line: Line, text: &str, totals: &mut Totals) -> Result<Self, ParseError> {
        Builder { line, totals, is_in_exponent: false }
            .formula(&expr::parse(line, text)?)
            .map(Self::new)
    }

    pub fn new(formula: Formula) -> Self {
        let (bounds, denominator) = (formula.bounds(), formula.denominator());
        let mut operation = Self { formula, bounds, denominator, quadratic: None };
        if bounds.degree <= 2 && bounds.extra_bits <= MAX_COEFFICIENT_BITS && !operation.divides() {
            operation.quadratic = operation.formula.quadratic_coefficients();
        }
        operation
    }

    /// Whether it divides, so that the remainder of `old` does not decide that of `new`.
    pub fn divides(&self) -> bool {
        self.denominator != Some(IBig::ONE)
    }
}

/// An operation as a tree.
#[derive(Debug, Clone, Default)]
pub(super) enum Formula {
    #[default]
    Old,
    Constant(IBig),
    Sum(Box<[Formula; 2]>),
    Difference(Box<[Formula; 2]>),
    Product(Box<[Formula; 2]>),
    /// By a positive constant, rounding down.
    Quotient(Box<Formula>, IBig),
    /// To an exponent of 1 or more.
    Power(Box<Formula>, u64),
}

/// Upper bounds on the work of an operation and on the length of every value in it, so that one
/// that would take too long can be refused before it starts.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Bounds {
    /// The number of operands and operators that are evaluated.
    pub terms: u64,
    /// The number of multiplications of two values that both depend on `old`, and so may both be
    /// long.
    pub products: u64,
    /// The bits of all constants together.
    pub constant_bits: u64,
    /// The degree in `old`: 1 for `old * 19`, and 2 for `old * old`.
    pub degree: u64,
    /// No value has more bits than `degree` times those of `old`, plus these.
    pub extra_bits: u64,
}

impl Formula {
    pub fn value(&self, old: &IBig) -> IBig {
        self.reduced_value(old, &mut |product| product)
    }

    /// The value, with every product on the way passed through `reduce`. That may replace it by a
    /// remainder, so that `old^100` need not be a hundred times as long as `old`.
    pub fn reduced_value(&self, old: &IBig, reduce: &mut impl FnMut(IBig) -> IBig) -> IBig {
        let mut value = |operand: &Self| operand.reduced_value(old, reduce);
        match self {
            Self::Old => old.clone(),
            Self::Constant(constant) => constant.clone(),
            Self::Sum(both) => value(&both[0]) + value(&both[1]),
            Self::Difference(both) => value(&both[0]) - value(&both[1]),
            Self::Product(both) => {
                let product = value(&both[0]) * value(&both[1]);
                reduce(product)
            }
            Self::Quotient(dividend, divisor) => value(dividend).div_euclid(divisor),
            Self::Power(base, exponent) => {
                let base = value(base);
                (1..*exponent).fold(base.clone(), |power, _| reduce(power * &base))
            }
        }
    }

    /// `[a, b, c]`, for a formula that is known to equal a·old² + b·old + c. Its values at 0, 1 and
    /// −1 are c, a + b + c and a − b + c.
    fn quadratic_coefficients(&self) -> Option<[i128; 3]> {
        let at = |old: i8| i128::try_from(self.value(&old.into())).ok();
        let (c, at_one, at_minus_one) = (at(0)?, at(1)?, at(-1)?);
        Some([(at_one + at_minus_one) / 2 - c, (at_one - at_minus_one) / 2, c])
    }

    /// Sums and products keep remainders, so they need only the denominators of their operands.
    /// Adding m·c to a dividend adds m to its quotient by c, so a quotient needs a further factor c.
    fn denominator(&self) -> Option<IBig> {
        match self {
            Self::Old | Self::Constant(_) => Some(IBig::ONE),
            Self::Sum(both) | Self::Difference(both) | Self::Product(both) => {
                common_multiple([&both[0].denominator()?, &both[1].denominator()?])
            }
            Self::Quotient(dividend, by) => Some(dividend.denominator()? * by).filter(is_short),
            Self::Power(base, _) => base.denominator(),
        }
    }

    fn bounds(&self) -> Bounds {
        let leaf = Bounds { terms: 1, ..Bounds::default() };
        // The work of two operands and of their operator.
        let work = |a: Bounds, b: Bounds| Bounds {
            terms: a.terms + b.terms + 1,
            products: a.products + b.products,
            constant_bits: a.constant_bits + b.constant_bits,
            ..a
        };
        match self {
            Self::Old => Bounds { degree: 1, ..leaf },
            Self::Constant(constant) => {
                let bits_with_sign = constant.bit_len() as u64 + 1;
                Bounds { extra_bits: bits_with_sign, constant_bits: bits_with_sign, ..leaf }
            }
            Self::Sum(both) | Self::Difference(both) => {
                let [a, b] = both.each_ref().map(Self::bounds);
                let extra_bits = a.extra_bits.max(b.extra_bits).saturating_add(1);
                Bounds { degree: a.degree.max(b.degree), extra_bits, ..work(a, b) }
            }
            Self::Product(both) => {
                let [a, b] = both.each_ref().map(Self::bounds);
                let products = a.products + b.products + u64::from(a.degree > 0 && b.degree > 0);
                let extra_bits = a.extra_bits.saturating_add(b.extra_bits);
                let degree = a.degree.saturating_add(b.degree);
                Bounds { products, degree, extra_bits, ..work(a, b) }
            }
            Self::Quotient(dividend, divisor) => {
                work(dividend.bounds(), Bounds { constant_bits: divisor.bit_len() as u64, ..leaf })
            }
            Self::Power(base, exponent) => {
                let base = base.bounds();
                let multiplications = Bounds { terms: *exponent, products: exponent - 1, ..leaf };
                let degree = base.degree.saturating_mul(*exponent);
                let extra_bits = base.extra_bits.saturating_mul(*exponent);
                Bounds { degree, extra_bits, ..work(base, multiplications) }
            }
        }
    }

    /// As an operand: in brackets, unless it binds at least as tightly as `loosest`, on a scale
    /// where sums are 1, products 2 and powers 3.
    fn operand(&self, loosest: u8) -> String {
        let binding = match self {
            Self::Sum(_) | Self::Difference(_) => 1,
            Self::Product(_) | Self::Quotient(..) => 2,
            Self::Power(..) => 3,
            Self::Old | Self::Constant(_) => 4,
        };
        if binding < loosest { format!("({self})") } else { self.to_string() }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Old => write!(f, "old"),
            Self::Constant(constant) => write!(f, "{constant}"),
            Self::Sum(both) => write!(f, "{} + {}", both[0], both[1].operand(2)),
            Self::Difference(both) => write!(f, "{} - {}", both[0], both[1].operand(2)),
            Self::Product(both) => write!(f, "{} * {}", both[0].operand(2), both[1].operand(3)),
            Self::Quotient(dividend, divisor) => write!(f, "{} / {divisor}", dividend.operand(2)),
            Self::Power(base, exponent) => write!(f, "{}^{exponent}", base.operand(4)),
        }
    }
}

/// Turns a parsed expression into a [`Formula`]. This is where an operator is accepted or refused,
/// and where constant parts are worked out: `old * (2 + 3)` becomes `old * 5`.
struct Builder<'a> {
    line: Line<'a>,
    totals: &'a mut Totals,
    /// There a `/` must be exact: rounding down would silently make `old^(1/2)` the power 0.
    is_in_exponent: bool,
}

impl Builder<'_> {
    fn formula(&mut self, expr: &Expr) -> Result<Formula, ParseError> {
        use Formula::{Constant, Difference, Old, Product, Quotient, Sum};
        let bits = if let Term::Number(number) = &expr.term { number.bit_len() } else { 0 };
        self.totals.add_term(bits).map_err(|error| self.line.past_limit(self.text(expr), error))?;
        let formula = match &expr.term {
            Term::Number(number) => Constant(number.clone()),
            Term::Name(name) if name == "old" => Old,
            Term::Negate(inner) => Difference([Constant(IBig::ZERO), self.formula(inner)?].into()),
            Term::Binary(Operator::Add, a, b) => Sum(self.both(a, b)?),
            Term::Binary(Operator::Subtract, a, b) => Difference(self.both(a, b)?),
            Term::Binary(Operator::Multiply, a, b) => Product(self.both(a, b)?),
            Term::Binary(Operator::Divide, a, b) => match *self.both(a, b)? {
                [Constant(a), Constant(b)]
                    if self.is_in_exponent && !b.is_zero() && &a % &b != IBig::ZERO =>
                {
                    return Err(self.expected(expr, "a whole exponent"));
                }
                [a, Constant(divisor)] if divisor > IBig::ZERO => Quotient(a.into(), divisor),
                _ => return Err(self.expected(b, "a positive constant to divide by")),
            },
            Term::Binary(Operator::Power, a, b) => self.power(a, b)?,
            _ => return Err(self.expected(expr, "`old`, numbers, brackets and + - * /")),
        };
        let has_constant_operands = match &formula {
            Sum(both) | Difference(both) | Product(both) => {
                matches!(**both, [Constant(_), Constant(_)])
            }
            Quotient(dividend, _) => matches!(**dividend, Constant(_)),
            _ => false,
        };
        Ok(if has_constant_operands { Constant(formula.value(&IBig::ZERO)) } else { formula })
    }

    fn both(&mut self, a: &Expr, b: &Expr) -> Result<Box<[Formula; 2]>, ParseError> {
        Ok([self.formula(a)?, self.formula(b)?].into())
    }

    fn power(&mut self, a: &Expr, b: &Expr) -> Result<Formula, ParseError> {
        use Formula::{Constant, Power};
        let base = self.formula(a)?;
        let mut inner = Builder { line: self.line, totals: self.totals, is_in_exponent: true };
        let exponent = match inner.formula(b)? {
            Constant(n) if n >= IBig::ZERO => usize::try_from(n).unwrap_or(usize::MAX),
            _ => return Err(self.expected(b, "a constant exponent, 0 or more")),
        };
        let formula = match base {
            _ if exponent == 0 => Ok(Constant(IBig::ONE)),
            Constant(base) => {
                // The result is counted before it is computed, as it may be too long to compute.
                let bits = base.bit_len().max(1).saturating_mul(exponent);
                self.totals.add_term(bits).map(|()| Constant(base.pow(exponent)))
            }
            base => limits::EXPONENT.check(exponent).map(|()| Power(base.into(), exponent as u64)),
        };
        formula.map_err(|error| self.line.past_limit(self.text(b), error))
    }

    fn expected(&self, expr: &Expr, expected: &str) -> ParseError {
        self.line.expected(self.text(expr), expected)
    }

    fn text(&self, expr: &Expr) -> &str {
        &self.line.text[expr.span.clone()]
    }
}

/// The least common multiple of positive `numbers`, unless it is too long to serve as a modulus.
pub(super) fn common_multiple<'a>(numbers: impl IntoIterator<Item = &'a IBig>) -> Option<IBig> {
    numbers.into_iter().filter(|number| !number.is_one()).try_fold(IBig::ONE, |multiple, number| {
        is_short(number).then(|| number / (&multiple).gcd(number) * multiple).filter(is_short)
    })
}

fn is_short(modulus: &IBig) -> bool {
    modulus.bit_len() <= MAX_MODULUS_BITS
}
