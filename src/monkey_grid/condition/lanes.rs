//! The arithmetic of a condition on all the points of a tile, in loops that the compiler
//! vectorises.
//!
//! Every term comes with bounds that hold all over the tile, so no operation needs a check, and
//! each comparison is worked in the narrowest integers, or *lanes*, that hold all the values under
//! it: a vector register takes four times as many `i16` as `i64`. `prime` and `gcd` are too costly
//! to spend on points that the monkey may never see, so they give `None`, as do values past 64
//! bits.

use std::array;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use super::exact;
use super::interval::Interval;
use super::tile_term::{Axis, Source, TileTerm};
use super::tree::{Binary, Unary};
use crate::monkey_grid::arithmetic::{Meter, decimal_digit_sum};
use crate::monkey_grid::tile::{SIDE, TileBits, whole_row};
use crate::util::expr::Operator;

/// The work of one vector operation on a tile, for each byte of a lane.
const WORK_PER_LANE_BYTE: u64 = 200;

/// The further work of an operation on a tile that has no vector instruction, such as division:
/// two units for each point.
const SCALAR_WORK: u64 = (SIDE * SIDE) as u64 * 2;

/// The points where `term` is not 0. They are boxed to keep the frames of this recursion small.
pub(super) fn truth(term: &TileTerm, meter: &Meter) -> Option<Box<TileBits>> {
    if let Some(truth) = term.bounds.truth() {
        return Some(bits_from(|_| if truth { u64::MAX } else { 0 }));
    }
    Some(match &term.source {
        Source::OneAxis(Axis::X, line) => bits_from(|_| line.truths),
        Source::OneAxis(Axis::Y, line) => bits_from(|row| whole_row(line.truths, row)),
        Source::Unary(Unary::Not, a) => {
            let a = truth(a, meter)?;
            bits_from(|row| !a[row])
        }
        Source::Binary(Binary::Operator(Operator::And), a, b) => {
            let (a, b) = (truth(a, meter)?, truth(b, meter)?);
            bits_from(|row| a[row] & b[row])
        }
        Source::Binary(Binary::Operator(Operator::Or), a, b) => {
            let (a, b) = (truth(a, meter)?, truth(b, meter)?);
            bits_from(|row| a[row] | b[row])
        }
        Source::Binary(Binary::Operator(operator), a, b) if term.is_test() => {
            compare(*operator, a, b, meter)?
        }
        _ => {
            let zero = TileTerm::new(Interval::only(0), Source::Constant);
            compare(Operator::NotEqual, term, &zero, meter)?
        }
    })
}

#[inline(never)]
fn bits_from(row: impl FnMut(usize) -> u64) -> Box<TileBits> {
    Box::new(array::from_fn(row))
}

fn compare(operator: Operator, a: &TileTerm, b: &TileTerm, meter: &Meter) -> Option<Box<TileBits>> {
    match a.magnitude.max(b.magnitude) {
        most if i16::try_from(most).is_ok() => compare_in::<i16>(operator, a, b, meter),
        most if i32::try_from(most).is_ok() => compare_in::<i32>(operator, a, b, meter),
        most if i64::try_from(most).is_ok() => compare_in::<i64>(operator, a, b, meter),
        _ => None,
    }
}

fn compare_in<T: Lane>(
    operator: Operator,
    a: &TileTerm,
    b: &TileTerm,
    meter: &Meter,
) -> Option<Box<TileBits>> {
    let (a, b) = (Values::<T>::of(a, meter)?, Values::of(b, meter)?);
    meter.charge(WORK_PER_LANE_BYTE * size_of::<T>() as u64);
    let (bits, is_negated) = match operator {
        Operator::Less | Operator::GreaterOrEqual => {
            (a.test(&b, |a, b| a < b), operator != Operator::Less)
        }
        Operator::Greater | Operator::LessOrEqual => {
            (b.test(&a, |b, a| b < a), operator != Operator::Greater)
        }
        _ => (a.test(&b, |a, b| a == b), operator != Operator::Equal),
    };
    Some(if is_negated { bits_from(|row| !bits[row]) } else { bits })
}

/// A signed integer type that a tile is worked in.
trait Lane:
    Copy
    + Ord
    + From<bool>
    + Into<i64>
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
{
    /// `value`, which the bounds have shown to fit.
    fn narrow(value: i64) -> Self;
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl Lane for $lane {
            #[inline]
            fn narrow(value: i64) -> Self {
                value as Self
            }
        }
    )*};
}

lanes!(i16, i32, i64);

/// The value of a term at every point of a tile.
enum Values<T> {
    /// One row, which every row repeats.
    Columns(Box<[T; SIDE]>),
    /// One value for each row.
    Rows(Box<[T; SIDE]>),
    Points(Vec<[T; SIDE]>),
}

impl<T: Lane> Values<T> {
    fn of(term: &TileTerm, meter: &Meter) -> Option<Self> {
        match &term.source {
            Source::Constant => Some(Self::along(Axis::X, |_| term.bounds.low as i64)),
            Source::OneAxis(axis, line) => Some(Self::along(*axis, |at| line.values[at])),
            _ if term.is_test() => Some(Self::from_bits(&*truth(term, meter)?)),
            Source::Unary(function, a) => Self::of(a, meter)?.unary(*function, meter),
            Source::Binary(Binary::Operator(Operator::Power), a, b)
                if b.bounds == Interval::only(2) =>
            {
                let a = Self::of(a, meter)?;
                a.binary(Binary::Operator(Operator::Multiply), &a, meter)
            }
            Source::Binary(function, a, b) => {
                Self::of(a, meter)?.binary(*function, &Self::of(b, meter)?, meter)
            }
        }
    }

    #[inline(never)]
    fn along(axis: Axis, value: impl Fn(usize) -> i64) -> Self {
        let values = Box::new(array::from_fn(|at| T::narrow(value(at))));
        if axis == Axis::X { Self::Columns(values) } else { Self::Rows(values) }
    }

    #[inline(never)]
    fn from_bits(bits: &TileBits) -> Self {
        let row = |bits: &u64| array::from_fn(|column| T::from(bits >> column & 1 == 1));
        Self::Points(bits.iter().map(row).collect())
    }

    #[inline(never)]
    fn unary(&self, function: Unary, meter: &Meter) -> Option<Self> {
        meter.charge(WORK_PER_LANE_BYTE * size_of::<T>() as u64);
        Some(match function {
            Unary::Negate => self.combine(self, |a, _| -a),
            Unary::Abs => self.combine(self, |a, _| a.max(-a)),
            Unary::DecimalDigitSum => {
                self.combine_words(self, meter, |a, _| decimal_digit_sum(a.unsigned_abs()) as i64)
            }
            Unary::Not | Unary::Prime => return None,
        })
    }

    #[inline(never)]
    fn binary(&self, function: Binary, other: &Self, meter: &Meter) -> Option<Self> {
        meter.charge(WORK_PER_LANE_BYTE * size_of::<T>() as u64);
        // Rust's division rounds toward zero, which is upward for a negative quotient.
        let zero = T::narrow(0);
        let rounds_up = |a: T, b: T| T::from((a % b != zero) & ((a < zero) != (b < zero)));
        Some(match function {
            Binary::Min => self.combine(other, T::min),
            Binary::Max => self.combine(other, T::max),
            Binary::Operator(Operator::Add) => self.combine(other, T::add),
            Binary::Operator(Operator::Subtract) => self.combine(other, T::sub),
            Binary::Operator(Operator::Multiply) => self.combine(other, T::mul),
            Binary::Operator(Operator::Divide) => {
                meter.charge(SCALAR_WORK);
                self.combine(other, |a, b| a / b - rounds_up(a, b))
            }
            Binary::Operator(Operator::Remainder) => {
                meter.charge(SCALAR_WORK);
                self.combine(other, |a, b| a % b + b * rounds_up(a, b))
            }
            Binary::Operator(Operator::Power) => self
                .combine_words(other, meter, |a, b| a.pow(exact::small_exponent(b.into(), meter))),
            Binary::DigitSumInBase => self.combine_words(other, meter, |a, base| {
                meter.digit_sum(a.unsigned_abs(), base as u32) as i64
            }),
            Binary::Gcd | Binary::Operator(_) => return None,
        })
    }

    /// [`combine`](Self::combine), for a function of 64-bit words that has no vector form.
    fn combine_words(&self, other: &Self, meter: &Meter, apply: impl Fn(i64, i64) -> i64) -> Self {
        meter.charge(SCALAR_WORK);
        self.combine(other, |a, b| T::narrow(apply(a.into(), b.into())))
    }

    /// `apply` to these values and the `other` ones, point by point.
    fn combine(&self, other: &Self, apply: impl Fn(T, T) -> T) -> Self {
        Self::Points((0..SIDE).map(|row| self.zip_row(other, row, &apply)).collect())
    }

    /// The points where `holds` is true of these values and the `other` ones.
    fn test(&self, other: &Self, holds: impl Fn(T, T) -> bool) -> Box<TileBits> {
        bits_from(|row| pack(self.zip_row(other, row, |a, b| u8::from(holds(a, b)))))
    }

    #[inline(always)]
    fn zip_row<U>(&self, other: &Self, row: usize, apply: impl Fn(T, T) -> U) -> [U; SIDE] {
        match (self.row(row), other.row(row)) {
            (Row::Each(a), Row::Each(b)) => array::from_fn(|column| apply(a[column], b[column])),
            (Row::Each(a), Row::All(b)) => array::from_fn(|column| apply(a[column], b)),
            (Row::All(a), Row::Each(b)) => array::from_fn(|column| apply(a, b[column])),
            (Row::All(a), Row::All(b)) => array::from_fn(|_| apply(a, b)),
        }
    }

    #[inline(always)]
    fn row(&self, row: usize) -> Row<'_, T> {
        match self {
            Self::Columns(values) => Row::Each(values),
            Self::Rows(values) => Row::All(values[row]),
            Self::Points(rows) => Row::Each(&rows[row]),
        }
    }
}

/// The values along one row of a tile: one for each point, or one for all.
enum Row<'a, T> {
    Each(&'a [T; SIDE]),
    All(T),
}

/// 64 bytes that are each 0 or 1, as the bits of a word.
#[inline(always)]
fn pack(flags: [u8; SIDE]) -> u64 {
    /// Multiplying by this adds shifted copies of a word, so that its byte `i` lands on bit 56 +
    /// `i`.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (groups, _) = flags.as_chunks::<8>();
    let gather =
        |group: usize| (u64::from_le_bytes(groups[group]).wrapping_mul(GATHER) >> 56) as u8;
    u64::from_le_bytes(array::from_fn(gather))
}
