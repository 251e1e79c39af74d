//! The weights of the lookahead, which were fitted to expert games, and the terms that they multiply.
//!
//! The test code in `fitting/` fits them again, and says how to run that.

/// A position with this many safe cells to open counts as a breakthrough. Dead cells, which
/// would tell nothing, are not counted.
pub(super) const BREAKTHROUGH_CELLS: usize = 5;

/// The number of [terms](super::outlook::Outlook::terms) of an outlook.
pub(super) const OUTLOOK_TERMS: usize = 4;

/// The number of fields of [`Terms`].
const TERM_COUNT: usize = 7;

/// For each number of safe cells, the weights of the terms whose sum estimates the chance of hitting
/// a mine before a breakthrough.
pub(super) type DangerWeights = [[f64; OUTLOOK_TERMS]; BREAKTHROUGH_CELLS];

#[rustfmt::skip]
pub(super) const DANGER: DangerWeights = [
    //   1   guess   stall  stall × guess
    [-0.035, 0.878, -0.035,  0.878], // no safe cell, so that stall is 1
    [-0.085, 1.090,  0.052,  0.160], // one safe cell
    [-0.118, 1.183,  0.156, -0.731], // two
    [-0.073, 0.598,  0.109, -0.192], // three
    [-0.013, 0.179, -0.063,  0.569], // four
];

/// The weight of each term in a score. The comments say how many percentage points each term adds to
/// the win rate on expert, compared with weights that are fitted without it. Their standard errors are
/// up to 0.009.
#[rustfmt::skip]
const SCORE_WEIGHTS: Terms = Terms {
    fifty_fifty_cell:     0.440, // 0.052
    fifty_fifty_witness:  0.367, // 0.023
    interior:            -0.003, // 0.005
    lost_with_pocket:     0.249, // 0.019
    pocket_cleared:       0.128, // 0.025
    estimated_danger:     0.744, // 0.037
    playout_shortfall:   -0.656, // 0.023
};

/// What counts for or against a guess, besides its value in the search. The same struct holds the
/// weights of those terms. To add a term, give it a field here and fit the [`SCORE_WEIGHTS`] again.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Terms {
    /// The chance that the cell is the mine of a [50/50](super::fifty_fifty).
    pub(super) fifty_fifty_cell: f64,
    /// The chance of a 50/50 of which the cell is a witness, with its mines on one given side.
    pub(super) fifty_fifty_witness: f64,
    /// The chance that the cell is safe, if it is an interior one. It counts against the cell,
    /// since a breakthrough elsewhere leaves the present frontier still to be solved.
    pub(super) interior: f64,
    /// The covariance of hitting a mine and of there being a [pocket](super::playout::Pockets). It is above
    /// 0 if the layouts that are lost would have been hard to win anyway.
    pub(super) lost_with_pocket: f64,
    /// The chance of surviving, and of clearing a pocket that was there.
    pub(super) pocket_cleared: f64,
    /// The danger that the search estimated at its leaves, each times the chance of reaching it.
    /// Its weight adds most of that back to the value, since the playouts measure the same thing better.
    pub(super) estimated_danger: f64,
    /// The shortfall of the [playouts](super::playout), times the cost of a guess where they end.
    pub(super) playout_shortfall: f64,
}

impl Terms {
    /// What these terms add to a score.
    pub(super) fn credit(self) -> f64 {
        self.to_array()
            .iter()
            .zip(SCORE_WEIGHTS.to_array())
            .map(|(term, weight)| term * weight)
            .sum()
    }

    /// These terms plus the mean of `others`, if there are any.
    pub(super) fn plus_mean_of(mut self, others: &[Terms]) -> Self {
        for (index, term) in self.each_mut().into_iter().enumerate() {
            let sum: f64 = others.iter().map(|other| other.to_array()[index]).sum();
            *term += sum / others.len().max(1) as f64;
        }
        self
    }

    fn to_array(mut self) -> [f64; TERM_COUNT] {
        self.each_mut().map(|term| *term)
    }

    fn each_mut(&mut self) -> [&mut f64; TERM_COUNT] {
        [
            &mut self.fifty_fifty_cell,
            &mut self.fifty_fifty_witness,
            &mut self.interior,
            &mut self.lost_with_pocket,
            &mut self.pocket_cleared,
            &mut self.estimated_danger,
            &mut self.playout_shortfall,
        ]
    }
}

#[cfg(test)]
mod fitting;
