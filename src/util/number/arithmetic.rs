//! The operators of [`Integer`]. Macros repeat each one for values, references and primitive types.

use std::iter::{Product, Sum};
use std::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

use dashu_int::ops::{DivEuclid, RemEuclid};

use super::Integer;

impl Integer {
    /// This number to the power `exponent`.
    #[must_use]
    pub fn pow(&self, exponent: u32) -> Self {
        Self::from_big(self.big().pow(exponent as usize))
    }

    /// The quotient that leaves a remainder of 0 or more, as in [`i64::div_euclid`].
    ///
    /// # Panics
    ///
    /// Panics if `divisor` is 0, as `/` does.
    #[must_use]
    pub fn div_euclid(&self, divisor: &Self) -> Self {
        Self::from_big(self.big().div_euclid(divisor.big()))
    }

    /// The remainder that is 0 or more, as in [`i64::rem_euclid`].
    ///
    /// # Panics
    ///
    /// Panics if `divisor` is 0, as `%` does.
    #[must_use]
    pub fn rem_euclid(&self, divisor: &Self) -> Self {
        Self::from_big(self.big().rem_euclid(divisor.big()))
    }
}

impl Neg for &Integer {
    type Output = Integer;

    fn neg(self) -> Integer {
        -self.clone()
    }
}

/// Implements an operator such as `+`, and its assignment such as `+=`, for every kind of operand.
macro_rules! operator {
    ($Op:ident::$op:ident, $OpAssign:ident::$op_assign:ident) => {
        impl $Op<&Integer> for &Integer {
            type Output = Integer;

            fn $op(self, other: &Integer) -> Integer {
                Integer::from_big(self.big().$op(other.big()))
            }
        }

        impl $Op<&Integer> for Integer {
            type Output = Integer;

            fn $op(self, other: &Integer) -> Integer {
                Integer::from_big(self.into_big().$op(other.big()))
            }
        }

        impl $OpAssign<&Integer> for Integer {
            fn $op_assign(&mut self, other: &Integer) {
                *self = std::mem::take(self).$op(other);
            }
        }

        value_on_the_right!($Op::$op, $OpAssign::$op_assign: Integer, i32, i64, u32, u64, usize);
        primitive_on_the_left!($Op::$op: i32, i64, u32, u64, usize);
    };
}

macro_rules! value_on_the_right {
    ($Op:ident::$op:ident, $OpAssign:ident::$op_assign:ident: $($Right:ty),*) => {$(
        impl $Op<$Right> for &Integer {
            type Output = Integer;

            fn $op(self, other: $Right) -> Integer {
                self.$op(&Integer::from(other))
            }
        }

        impl $Op<$Right> for Integer {
            type Output = Integer;

            fn $op(self, other: $Right) -> Integer {
                self.$op(&Integer::from(other))
            }
        }

        impl $OpAssign<$Right> for Integer {
            fn $op_assign(&mut self, other: $Right) {
                self.$op_assign(&Integer::from(other));
            }
        }
    )*};
}

macro_rules! primitive_on_the_left {
    ($Op:ident::$op:ident: $($Left:ty),*) => {$(
        impl $Op<&Integer> for $Left {
            type Output = Integer;

            fn $op(self, other: &Integer) -> Integer {
                Integer::from(self).$op(other)
            }
        }

        impl $Op<Integer> for $Left {
            type Output = Integer;

            fn $op(self, other: Integer) -> Integer {
                Integer::from(self).$op(&other)
            }
        }
    )*};
}

operator!(Add::add, AddAssign::add_assign);
operator!(Sub::sub, SubAssign::sub_assign);
operator!(Mul::mul, MulAssign::mul_assign);
operator!(Div::div, DivAssign::div_assign);
operator!(Rem::rem, RemAssign::rem_assign);

impl Sum for Integer {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl<'a> Sum<&'a Self> for Integer {
    fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl Product for Integer {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.fold(Self::ONE, Mul::mul)
    }
}

impl<'a> Product<&'a Self> for Integer {
    fn product<I: Iterator<Item = &'a Self>>(factors: I) -> Self {
        factors.fold(Self::ONE, Mul::mul)
    }
}
