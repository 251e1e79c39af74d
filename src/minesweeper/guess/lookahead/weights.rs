//! The numbers of the lookahead that were fitted to expert games.
//!
//! The program in `benches/fit` fits them, and says how to run it.

use super::terms::Terms;

/// A position with this many safe cells to open counts as having broken through. Dead cells, which
/// would tell nothing, are not counted.
pub(super) const BREAKTHROUGH_CELLS: usize = 5;

/// The number of [terms](super::outlook::Outlook::terms) of an outlook.
pub(super) const OUTLOOK_TERMS: usize = 4;

/// All that is fitted.
#[derive(Debug, Clone)]
pub(super) struct Weights {
    /// For each number of safe cells, the weights of the terms whose sum estimates the chance of
    /// hitting a mine before a breakthrough.
    pub(super) danger: [[f64; OUTLOOK_TERMS]; BREAKTHROUGH_CELLS],
    /// What a score gains for each unit of each term.
    pub(super) credits: Terms,
}

/// The weights that the solver plays by.
#[rustfmt::skip]
pub(super) const FITTED: Weights = Weights {
    danger: [
        //   1   guess   stall  stall × guess
        [-0.035, 0.878, -0.035,  0.878], // no safe cell, so that stall is 1
        [-0.085, 1.090,  0.052,  0.160], // one safe cell
        [-0.118, 1.183,  0.156, -0.731], // two
        [-0.073, 0.598,  0.109, -0.192], // three
        [-0.013, 0.179, -0.063,  0.569], // four
    ],
    credits: Terms {
        fifty_fifty_cell: 0.440,
        fifty_fifty_witness: 0.367,
        interior: -0.003,
        lost_with_pocket: 0.249,
        pocket_cleared: 0.128,
        estimated_danger: 0.744,
        playout_shortfall: -0.656,
    },
};
