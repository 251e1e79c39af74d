//! A condition as it stands within one tile: each term with its bounds there, and each part that
//! depends on one coordinate replaced by its 64 values.

use std::rc::Rc;

use super::interval::Interval;
use super::tree::{Binary, Unary};
use crate::monkey_grid::tile::SIDE;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    X,
    Y,
}

/// The values of a term at 64 consecutive coordinates: a *line* of one axis.
pub(super) struct AxisValues {
    pub(super) bounds: Interval,
    /// Each value cut to 64 bits. They are read only where the bounds show that nothing was lost.
    pub(super) values: [i64; SIDE],
    /// Which values are not 0.
    pub(super) truths: u64,
}

/// A term of a condition within one tile, where it is known not to fail.
pub(super) struct TileTerm {
    pub(super) bounds: Interval,
    /// The largest absolute value of this term and of those under it.
    pub(super) magnitude: u128,
    pub(super) source: Source,
}

/// Where the values of a term come from.
pub(super) enum Source {
    /// Its bounds allow only one value.
    Constant,
    OneAxis(Axis, Rc<AxisValues>),
    Unary(Unary, Box<TileTerm>),
    Binary(Binary, Box<TileTerm>, Box<TileTerm>),
}

impl AxisValues {
    /// The line of `value_at(first)` and the 63 values after it, if they all exist.
    pub(super) fn new(first: i64, value_at: impl Fn(i64) -> Option<i128>) -> Option<Self> {
        let empty = Interval { low: i128::MAX, high: i128::MIN };
        let mut line = Self { bounds: empty, values: [0; SIDE], truths: 0 };
        for offset in 0..SIDE {
            let value = value_at(first + offset as i64)?;
            line.bounds = line.bounds.including(value);
            line.values[offset] = value as i64;
            line.truths |= u64::from(value != 0) << offset;
        }
        Some(line)
    }
}

impl TileTerm {
    pub(super) fn new(bounds: Interval, source: Source) -> Self {
        let source = if bounds.is_single() { Source::Constant } else { source };
        let below = match &source {
            Source::Constant | Source::OneAxis(..) => 0,
            Source::Unary(_, a) => a.magnitude,
            Source::Binary(_, a, b) => a.magnitude.max(b.magnitude),
        };
        Self { bounds, magnitude: bounds.magnitude().max(below), source }
    }

    /// Whether its value is a truth, 0 or 1, that is best worked out as bits.
    pub(super) fn is_test(&self) -> bool {
        match self.source {
            Source::Unary(function, _) => function == Unary::Not,
            Source::Binary(function, ..) => {
                function.is_comparison() || function.deciding_truth().is_some()
            }
            Source::Constant | Source::OneAxis(..) => false,
        }
    }
}
