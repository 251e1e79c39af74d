//! A monkey's operation: an expression in `old`.

mod build;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivEuclid};

use super::allowance::Allowance;
use super::notes::common_multiple;
use crate::util::text::Fault;

/// An operation, and what the solvers need to know of it.
#[derive(Debug, Clone)]
pub(super) struct Operation {
    formula: Formula,
    pub(super) size: Size,
    /// A number d such that `old` modulo m·d decides `new` modulo m, for every m. It is 1 where
    /// nothing is divided, and `None` where it is too long to be of use.
    pub(super) denominator: Option<IBig>,
    /// `[a, b, c]`, if `new` = a·old² + b·old + c, as it is on all real notes.
    pub(super) quadratic: Option<[i128; 3]>,
}

/// Bounds on the work of an operation, and on the length of every value in it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Size {
    pub(super) terms: u64,
    /// The multiplications of two values that both depend on `old`.
    pub(super) products: u64,
    /// No value has more bits than `degree` times those of `old`, plus `extra_bits`.
    pub(super) degree: u64,
    pub(super) extra_bits: u64,
    /// The bits of all constants together.
    pub(super) constant_bits: u64,
}

#[derive(Debug, Clone)]
enum Formula {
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

impl Operation {
    pub(super) fn parse(text: &str, allowance: &mut Allowance) -> Result<Self, Fault> {
        let formula = build::formula(text, allowance)?;
        let (size, denominator) = (formula.size(), formula.denominator());
        let is_quadratic =
            size.degree <= 2 && size.extra_bits < 120 && denominator == Some(IBig::ONE);
        let quadratic = is_quadratic.then(|| formula.coefficients()).flatten();
        Ok(Self { formula, size, denominator, quadratic })
    }

    /// The new level. `reduce` is offered every product of two levels, so that none need grow long.
    pub(super) fn apply(&self, old: &IBig, reduce: &mut impl FnMut(IBig) -> IBig) -> IBig {
        self.formula.evaluate(old, reduce)
    }
}

impl Formula {
    fn evaluate(&self, old: &IBig, reduce: &mut impl FnMut(IBig) -> IBig) -> IBig {
        match self {
            Self::Old => old.clone(),
            Self::Constant(constant) => constant.clone(),
            Self::Sum(both) => both[0].evaluate(old, reduce) + both[1].evaluate(old, reduce),
            Self::Difference(both) => both[0].evaluate(old, reduce) - both[1].evaluate(old, reduce),
            Self::Product(both) => {
                let product = both[0].evaluate(old, reduce) * both[1].evaluate(old, reduce);
                reduce(product)
            }
            Self::Quotient(dividend, divisor) => dividend.evaluate(old, reduce).div_euclid(divisor),
            Self::Power(base, exponent) => {
                let base = base.evaluate(old, reduce);
                (1..*exponent).fold(base.clone(), |power, _| reduce(power * &base))
            }
        }
    }

    /// A quadratic's coefficients, from its values at 0, 1 and −1.
    fn coefficients(&self) -> Option<[i128; 3]> {
        let at = |old: i8| i128::try_from(self.evaluate(&old.into(), &mut |product| product)).ok();
        let (c, right, left) = (at(0)?, at(1)?, at(-1)?);
        Some([(right + left) / 2 - c, (right - left) / 2, c])
    }

    /// Adding m·c to a dividend adds m to its quotient by c; sums and products keep congruences.
    fn denominator(&self) -> Option<IBig> {
        match self {
            Self::Old | Self::Constant(_) => Some(IBig::ONE),
            Self::Sum(both) | Self::Difference(both) | Self::Product(both) => {
                common_multiple([&both[0].denominator()?, &both[1].denominator()?])
            }
            Self::Quotient(dividend, divisor) => {
                common_multiple([&(dividend.denominator()? * divisor)])
            }
            Self::Power(base, _) => base.denominator(),
        }
    }

    fn size(&self) -> Size {
        let leaf = Size { terms: 1, ..Size::default() };
        let joined = |a: Size, b: Size, degree, extra_bits| Size {
            terms: a.terms + b.terms + 1,
            products: a.products + b.products,
            constant_bits: a.constant_bits + b.constant_bits,
            degree,
            extra_bits,
        };
        match self {
            Self::Old => Size { degree: 1, ..leaf },
            Self::Constant(constant) => {
                let bits = constant.bit_len() as u64 + 1;
                Size { extra_bits: bits, constant_bits: bits, ..leaf }
            }
            Self::Sum(both) | Self::Difference(both) => {
                let (a, b) = (both[0].size(), both[1].size());
                joined(
                    a,
                    b,
                    a.degree.max(b.degree),
                    a.extra_bits.max(b.extra_bits).saturating_add(1),
                )
            }
            Self::Product(both) => {
                let (a, b) = (both[0].size(), both[1].size());
                let size = joined(
                    a,
                    b,
                    a.degree.saturating_add(b.degree),
                    a.extra_bits.saturating_add(b.extra_bits),
                );
                Size { products: size.products + u64::from(a.degree > 0 && b.degree > 0), ..size }
            }
            Self::Quotient(dividend, divisor) => {
                let a = dividend.size();
                joined(
                    a,
                    Size { constant_bits: divisor.bit_len() as u64, ..leaf },
                    a.degree,
                    a.extra_bits,
                )
            }
            Self::Power(base, exponent) => {
                let a = base.size();
                let steps = Size { terms: *exponent, products: exponent - 1, ..leaf };
                joined(
                    a,
                    steps,
                    a.degree.saturating_mul(*exponent),
                    a.extra_bits.saturating_mul(*exponent),
                )
            }
        }
    }
}
