//! Sets of the layouts of a sample, and a count for each layout, all in bits.
//!
//! Bit i of a [`LayoutSet`] stands for layout number i. So one `&` or `|` answers a question for
//! every layout at once, which is known as bit slicing. The operations are always inlined, so that
//! [`deduction`](super::deduction) gets them in the processor's widest vectors.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// The layouts in a sample. Three times as many would add under 0.02 points to the win rate.
pub(crate) const SAMPLE_SIZE: usize = 512;

const WORD_BITS: usize = u64::BITS as usize;

/// The binary digits of a count, which goes up to [`Counts::MAX`].
const COUNT_BITS: usize = 6;

/// Some of the layouts of a sample.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct LayoutSet([u64; SAMPLE_SIZE / WORD_BITS]);

impl LayoutSet {
    pub(crate) const NONE: Self = Self([0; SAMPLE_SIZE / WORD_BITS]);
    pub(crate) const ALL: Self = Self([u64::MAX; SAMPLE_SIZE / WORD_BITS]);

    #[inline(always)]
    pub(crate) fn insert(&mut self, layout: usize) {
        self.0[layout / WORD_BITS] |= 1 << (layout % WORD_BITS);
    }

    pub(crate) fn contains(&self, layout: usize) -> bool {
        self.0[layout / WORD_BITS] >> (layout % WORD_BITS) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) == 0
    }

    /// Its share of the sample, from 0 to 1.
    pub(crate) fn share(self) -> f64 {
        f64::from(self.0.into_iter().map(u64::count_ones).sum::<u32>()) / SAMPLE_SIZE as f64
    }
}

impl BitAnd for LayoutSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for LayoutSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitXor for LayoutSet {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

impl Not for LayoutSet {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

/// A count for each layout, which stops at [`MAX`](Self::MAX).
#[derive(Clone)]
pub(crate) struct Counts {
    /// For each binary digit, from the lowest, the layouts whose counts have a 1 there.
    digits: [LayoutSet; COUNT_BITS],
    /// The layouts whose counts have reached the most. Their digits are all 0.
    at_max: LayoutSet,
}

impl Counts {
    pub(crate) const MAX: usize = 1 << COUNT_BITS;
    pub(crate) const ZERO: Self =
        Self { digits: [LayoutSet::NONE; COUNT_BITS], at_max: LayoutSet::NONE };

    /// Adds 1 to the counts of `layouts`.
    #[inline(always)]
    pub(crate) fn add_one(&mut self, layouts: LayoutSet) {
        let mut carry = layouts & !self.at_max;
        for digit in &mut self.digits {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
        self.at_max = self.at_max | carry;
    }

    #[inline(always)]
    pub(crate) fn at_max(&self) -> LayoutSet {
        self.at_max
    }

    /// The layouts that have this `count`, which must be below the most.
    pub(crate) fn equal_to(&self, count: usize) -> LayoutSet {
        self.digits.iter().enumerate().fold(!self.at_max, |equal, (power, &digit)| {
            equal & if count >> power & 1 == 1 { digit } else { !digit }
        })
    }

    /// The mean count of `layouts`, of which there must be some.
    pub(crate) fn mean_over(&self, layouts: LayoutSet) -> f64 {
        let digits = self.digits.iter().chain([&self.at_max]).enumerate();
        let shares =
            digits.map(|(power, &digit)| f64::from(1 << power) * (digit & layouts).share());
        shares.sum::<f64>() / layouts.share()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_layout_is_counted_by_itself_up_to_the_most() {
        // Layout number n is counted n times.
        let mut counts = Counts::ZERO;
        let mut layouts = LayoutSet::NONE;
        for layout in (1..100).rev() {
            layouts.insert(layout);
            counts.add_one(layouts);
        }
        for layout in 0..100 {
            let equal =
                if layout < Counts::MAX { counts.equal_to(layout) } else { counts.at_max() };
            assert!(equal.contains(layout));
        }
        assert_eq!(counts.at_max().share(), 36.0 / SAMPLE_SIZE as f64);
        assert_eq!(counts.mean_over(counts.equal_to(3) | counts.equal_to(8)), 5.5);
        assert_eq!(counts.mean_over(counts.at_max()), 64.0);
    }
}
