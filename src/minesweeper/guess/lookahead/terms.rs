//! What counts for or against a guess, beside its value in the search.

use std::ops::Add;

/// The number of fields of [`Terms`].
pub(super) const TERM_COUNT: usize = 7;

/// Measures of one guess, or the weight of each in a score. To add one, give it a field here and
/// fit the [weights](super::weights) again.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Terms {
    /// The chance that the cell is the mine of a [50/50](crate::minesweeper::guess::fifty_fifty).
    pub(super) fifty_fifty_cell: f64,
    /// The chance of each side of a 50/50 of which the cell is a witness.
    pub(super) fifty_fifty_witness: f64,
    /// The chance that the cell is safe, if it is an interior one. It counts against the cell,
    /// since a breakthrough elsewhere leaves the present frontier still to be solved.
    pub(super) interior: f64,
    /// The covariance of hitting a mine and of there being a [pocket](super::pockets). It is above
    /// 0 if the layouts that are lost would have been hard to win anyway.
    pub(super) lost_with_pocket: f64,
    /// The chance of surviving, and of being rid of a pocket that was there.
    pub(super) pocket_cleared: f64,
    /// The danger that the search estimated at its leaves, each by the chance of reaching it. Its
    /// weight takes most of that back, since the playouts measure the same thing better.
    pub(super) estimated_danger: f64,
    /// How far short logic falls in the [playouts](super::playout), times the cost of a guess
    /// there.
    pub(super) playout_shortfall: f64,
}

impl Terms {
    pub(super) fn to_array(self) -> [f64; TERM_COUNT] {
        [
            self.fifty_fifty_cell,
            self.fifty_fifty_witness,
            self.interior,
            self.lost_with_pocket,
            self.pocket_cleared,
            self.estimated_danger,
            self.playout_shortfall,
        ]
    }

    pub(super) fn from_array(terms: [f64; TERM_COUNT]) -> Self {
        let [
            fifty_fifty_cell,
            fifty_fifty_witness,
            interior,
            lost_with_pocket,
            pocket_cleared,
            estimated_danger,
            playout_shortfall,
        ] = terms;
        Self {
            fifty_fifty_cell,
            fifty_fifty_witness,
            interior,
            lost_with_pocket,
            pocket_cleared,
            estimated_danger,
            playout_shortfall,
        }
    }

    /// What these terms add to a score.
    pub(super) fn credit(self, weights: &Terms) -> f64 {
        self.to_array().iter().zip(weights.to_array()).map(|(term, weight)| term * weight).sum()
    }

    /// The mean of `all`, or zeros if there are none.
    pub(super) fn mean(all: &[Terms]) -> Self {
        let sum = all.iter().copied().fold(Self::default(), Add::add);
        Self::from_array(sum.to_array().map(|sum| sum / all.len().max(1) as f64))
    }
}

impl Add for Terms {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (ours, theirs) = (self.to_array(), other.to_array());
        Self::from_array(std::array::from_fn(|term| ours[term] + theirs[term]))
    }
}
