//! Upper bounds on an operation, so that one that would take too long can be refused before it
//! starts.

use dashu_int::ops::BitTest;

use super::formula::Formula;

/// Bounds on the work of an operation, and on the length of every value in it.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Bounds {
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

impl Bounds {
    pub(super) fn of(formula: &Formula) -> Self {
        let leaf = Self { terms: 1, ..Self::default() };
        match formula {
            Formula::Old => Self { degree: 1, ..leaf },
            Formula::Constant(constant) => {
                let bits_with_sign = constant.bit_len() as u64 + 1;
                Self { extra_bits: bits_with_sign, constant_bits: bits_with_sign, ..leaf }
            }
            Formula::Sum(both) | Formula::Difference(both) => {
                let (a, b) = (Self::of(&both[0]), Self::of(&both[1]));
                let extra_bits = a.extra_bits.max(b.extra_bits).saturating_add(1);
                Self { degree: a.degree.max(b.degree), extra_bits, ..a.plus_work_of(b) }
            }
            Formula::Product(both) => {
                let (a, b) = (Self::of(&both[0]), Self::of(&both[1]));
                let work = a.plus_work_of(b);
                Self {
                    products: work.products + u64::from(a.degree > 0 && b.degree > 0),
                    degree: a.degree.saturating_add(b.degree),
                    extra_bits: a.extra_bits.saturating_add(b.extra_bits),
                    ..work
                }
            }
            Formula::Quotient(dividend, divisor) => {
                let divisor = Self { constant_bits: divisor.bit_len() as u64, ..leaf };
                Self::of(dividend).plus_work_of(divisor)
            }
            Formula::Power(base, exponent) => {
                let base = Self::of(base);
                let multiplications = Self { terms: *exponent, products: exponent - 1, ..leaf };
                Self {
                    degree: base.degree.saturating_mul(*exponent),
                    extra_bits: base.extra_bits.saturating_mul(*exponent),
                    ..base.plus_work_of(multiplications)
                }
            }
        }
    }

    /// Adds the work of an operator and of its `other` operand. `degree` and `extra_bits` are left
    /// for the caller to set.
    fn plus_work_of(self, other: Self) -> Self {
        Self {
            terms: self.terms + other.terms + 1,
            products: self.products + other.products,
            constant_bits: self.constant_bits + other.constant_bits,
            ..self
        }
    }
}
