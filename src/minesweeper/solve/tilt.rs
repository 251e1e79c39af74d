//! Which terms of a long product matter.
//!
//! Weighing each layout by t^mines changes no chance, since all have the same total. Choose t so
//! that, if the parts and the interior were drawn freely with those weights, the expected number of
//! mines would be that total. Then the terms that matter are the likely ones, a window as wide as
//! the square root of the whole, and the rest can be dropped for an error below 10^−12.
//!
//! That must not make a possible thing impossible, so it is done only where the total rules nothing
//! out: where it is further from both of its extremes than any one part can stretch, and there are
//! enough single steps, in the interior or in parts that differ by one mine, to bridge any gap.

use std::ops::Range;

use super::weight::{Weight, WideFloat};

/// Terms this many bits below the largest are dropped.
const DROPPED_BITS: f64 = 90.0;

/// The total itself must be at most this many bits from certain, or dropping was not sound.
const TOTAL_BITS: f64 = 25.0;

pub(super) struct Tilt {
    /// log₂ t.
    slope: f64,
    /// log₂ of the number of layouts that there would be if the total were certain.
    ceiling: f64,
}

impl Tilt {
    /// The tilt toward `spare` mines, if the total rules nothing out.
    pub(super) fn toward<W: Weight>(parts: &[&[W]], interior: usize, spare: usize) -> Option<Self> {
        let spreads = || parts.iter().map(|part| part.len() - 1);
        let (widest, most) = (spreads().max()?, spreads().sum::<usize>() + interior);
        let single_steps = interior + spreads().filter(|&spread| spread == 1).count();
        if single_steps <= widest || spare <= widest || spare + widest >= most {
            return None;
        }
        let logs: Vec<Vec<f64>> =
            parts.iter().map(|part| part.iter().map(|&term| log2(term)).collect()).collect();
        // Over the parts and the interior's cells: log₂ of the tilted weight, and the expected mines.
        let totals = |slope: f64| {
            let cell = moments(&[0.0, 0.0], slope);
            let parts = logs.iter().map(|logs| moments(logs, slope));
            parts.fold((cell.0 * interior as f64, cell.1 * interior as f64), |sum, part| {
                (sum.0 + part.0, sum.1 + part.1)
            })
        };
        let (mut low, mut high) = (-100.0, 100.0);
        for _ in 0..25 {
            let middle = (low + high) / 2.0;
            (low, high) =
                if totals(middle).1 < spare as f64 { (middle, high) } else { (low, middle) };
        }
        Some(Self { slope: low, ceiling: totals(low).0 - low * spare as f64 })
    }

    /// The range of the `terms` that are not negligible.
    pub(super) fn weighty<W: Weight>(&self, terms: &[W]) -> Range<usize> {
        let logs: Vec<f64> = terms
            .iter()
            .enumerate()
            .map(|(mines, &term)| log2(term) + self.slope * mines as f64)
            .collect();
        let least = logs.iter().copied().fold(f64::MIN, f64::max) - DROPPED_BITS;
        let is_weighty = |&log: &f64| log >= least;
        logs.iter().position(is_weighty).unwrap_or(0)
            ..logs.iter().rposition(is_weighty).unwrap_or(0) + 1
    }

    /// Whether what was dropped is negligible beside the `layouts` that were found.
    pub(super) fn was_sound(&self, layouts: impl Weight) -> bool {
        log2(layouts) >= self.ceiling - TOTAL_BITS
    }
}

/// log₂ of the sum of a part's tilted terms, and its expected mines.
fn moments(logs: &[f64], slope: f64) -> (f64, f64) {
    let tilted =
        || logs.iter().enumerate().map(|(mines, log)| (mines as f64, log + slope * mines as f64));
    let largest = tilted().map(|(_, log)| log).fold(f64::MIN, f64::max);
    let weights = tilted().map(|(mines, log)| (mines, (log - largest).exp2()));
    let (sum, mines) =
        weights.fold((0.0, 0.0), |sum, (mines, weight)| (sum.0 + weight, sum.1 + mines * weight));
    (largest + sum.log2(), mines / sum)
}

fn log2(weight: impl Into<WideFloat>) -> f64 {
    weight.into().log2()
}
