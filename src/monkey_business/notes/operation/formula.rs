//! An operation as a tree, with its value and its effect on remainders.

use dashu_int::IBig;
use dashu_int::ops::DivEuclid;

use crate::monkey_business::modular::common_multiple;

#[derive(Debug, Clone)]
pub(super) enum Formula {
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

impl Formula {
    /// The value for this `old`, with every product passed through `reduce`.
    pub(super) fn evaluate(&self, old: &IBig, reduce: &mut impl FnMut(IBig) -> IBig) -> IBig {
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

    /// `[a, b, c]`, for a formula that is known to equal a·old² + b·old + c. Its values at 0, 1 and
    /// −1 are c, a + b + c and a − b + c.
    pub(super) fn quadratic_coefficients(&self) -> Option<[i128; 3]> {
        let at = |old: i8| i128::try_from(self.evaluate(&old.into(), &mut |product| product)).ok();
        let (c, at_one, at_minus_one) = (at(0)?, at(1)?, at(-1)?);
        Some([(at_one + at_minus_one) / 2 - c, (at_one - at_minus_one) / 2, c])
    }

    /// A number d such that `old` modulo m·d decides the value modulo m, for every m.
    ///
    /// Sums and products keep remainders, so they need only what their operands need. Adding m·c to
    /// a dividend adds m to its quotient by c, so a quotient needs a further factor c.
    pub(super) fn denominator(&self) -> Option<IBig> {
        match self {
            Self::Old | Self::Constant(_) => Some(IBig::ONE),
            Self::Sum(both) | Self::Difference(both) | Self::Product(both) => {
                common_multiple([&both[0].denominator()?, &both[1].denominator()?])
            }
            Self::Quotient(dividend, divisor) => {
                // The multiple of one number is itself, unless it is too long.
                common_multiple([&(dividend.denominator()? * divisor)])
            }
            Self::Power(base, _) => base.denominator(),
        }
    }
}
