//! Joining independent parts under one mine total.
//!
//! A part is a polynomial: the coefficient of z^k is its number of layouts with k mines more than
//! its fewest. Parts multiply, up a balanced tree. Coming down again, each learns in how many ways
//! all the others and the interior complete it, without anything being divided.

use std::ops::Range;

use super::tilt::Tilt;
use super::weight::Weight;
use crate::limit::LimitError;
use crate::minesweeper::limits;

/// Up to this many mines between the fewest and the most, keeping every term is quick.
const NARROW: usize = 2_000;

/// All parts, and the interior.
pub(super) struct Whole<W> {
    product: Product<W>,
    /// For each term of the product, the layouts of the interior that make up the total.
    interior_layouts: Vec<W>,
    interior: usize,
    /// The mines in the interior at the product's first term.
    interior_mines: usize,
    /// Whether negligible terms were dropped, which is done only where every term is possible.
    is_trimmed: bool,
}

impl<W: Weight> Whole<W> {
    /// Joins `parts` and a `interior` of free cells, which have `spare` mines beyond the parts' fewest.
    pub(super) fn join(parts: &[&[W]], interior: usize, spare: usize) -> Result<Self, LimitError> {
        let spread: usize = parts.iter().map(|part| part.len() - 1).sum();
        if spread > NARROW
            && let Some(trimmed) = Self::trimmed(parts, interior, spare)
        {
            return Ok(trimmed);
        }
        limits::SPREAD.check((spread as u64 * spread.min(spare) as u64).isqrt())?;
        Ok(Self::with(
            Product::of(parts, &|terms| 0..terms.len().min(spare + 1)),
            interior,
            spare,
            false,
        ))
    }

    fn trimmed(parts: &[&[W]], interior: usize, spare: usize) -> Option<Self> {
        let tilt = Tilt::toward(parts, interior, spare)?;
        let product = Product::of(parts, &|terms| tilt.weighty(terms));
        let whole = Self::with(product, interior, spare, true);
        tilt.was_sound(whole.layouts()).then_some(whole)
    }

    fn with(product: Product<W>, interior: usize, spare: usize, is_trimmed: bool) -> Self {
        let mut interior_layouts = vec![W::ZERO; product.terms.len()];
        let interior_mines = spare.saturating_sub(product.first);
        let mut ways = if product.first <= spare { W::ONE } else { W::ZERO };
        for placed in 0..=interior_mines.min(interior) {
            if placed > 0 {
                ways = ways.scaled((interior - placed + 1) as f64 / placed as f64);
            }
            if let Some(layouts) = interior_layouts.get_mut(interior_mines - placed) {
                *layouts = ways;
            }
        }
        Self { product, interior_layouts, interior, interior_mines, is_trimmed }
    }

    pub(super) fn layouts(&self) -> W {
        dot(&self.product.terms, &self.interior_layouts)
    }

    /// About the number of multiplications that it took.
    pub(super) fn work(&self) -> usize {
        self.product.terms.len().pow(2) * if self.is_trimmed { 16 } else { 1 }
    }

    /// The mines in the interior over all layouts, and its safe cells likewise.
    pub(super) fn interior_share(&self) -> (W, W) {
        let (mut mines, mut safe) =
            if self.interior > 0 { (self.least(), self.least()) } else { (W::ZERO, W::ZERO) };
        let layouts = self.product.terms.iter().zip(&self.interior_layouts).map(|(&a, &b)| a * b);
        for (placed, layouts) in (0..=self.interior_mines).rev().zip(layouts) {
            if placed > 0 {
                mines += layouts.scaled(placed as f64);
            }
            if placed < self.interior {
                safe += layouts.scaled((self.interior - placed) as f64);
            }
        }
        (mines, safe)
    }

    /// Gives `visit`, for each part in order, the ways to complete it with each of its numbers of mines.
    pub(super) fn share(&self, mut visit: impl FnMut(&mut dyn Iterator<Item = W>)) {
        self.product.share(&self.interior_layouts, &mut |completions| {
            visit(&mut completions.iter().map(|&ways| ways + self.least()));
        });
    }

    /// What is possible has at least one layout, even if all of them were dropped.
    fn least(&self) -> W {
        if self.is_trimmed { W::ONE } else { W::ZERO }
    }
}

/// The product of some parts, from the term of z^`first`.
struct Product<W> {
    first: usize,
    terms: Vec<W>,
    factors: Option<Box<[Product<W>; 2]>>,
}

impl<W: Weight> Product<W> {
    /// Multiplies `parts`, and after each step keeps only the terms that `keep` picks.
    fn of(parts: &[&[W]], keep: &impl Fn(&[W]) -> Range<usize>) -> Self {
        let (left, right) = match parts {
            [] => return Self { first: 0, terms: vec![W::ONE], factors: None },
            [only] => return Self { first: 0, terms: only.to_vec(), factors: None },
            _ => parts.split_at(parts.len() / 2),
        };
        let (left, right) = (Self::of(left, keep), Self::of(right, keep));
        let mut terms = vec![W::ZERO; left.terms.len() + right.terms.len() - 1];
        for (mines, &a) in left.terms.iter().enumerate() {
            terms[mines..].iter_mut().zip(&right.terms).for_each(|(sum, &b)| *sum += a * b);
        }
        let kept = keep(&terms);
        terms.truncate(kept.end);
        terms.drain(..kept.start);
        Self {
            first: left.first + right.first + kept.start,
            terms,
            factors: Some(Box::new([left, right])),
        }
    }

    fn share(&self, completions: &[W], visit: &mut impl FnMut(&[W])) {
        let Some([left, right]) = self.factors.as_deref() else { return visit(completions) };
        let dropped = self.first - left.first - right.first;
        for (own, other) in [(left, right), (right, left)] {
            let through_other = (0..own.terms.len()).map(|mines| {
                let terms = other.terms.get(dropped.saturating_sub(mines)..).unwrap_or_default();
                dot(terms, completions.get(mines.saturating_sub(dropped)..).unwrap_or_default())
            });
            own.share(&through_other.collect::<Vec<_>>(), visit);
        }
    }
}

fn dot<W: Weight>(a: &[W], b: &[W]) -> W {
    a.iter().zip(b).fold(W::ZERO, |sum, (&a, &b)| sum + a * b)
}

#[cfg(test)]
mod tests {
    use super::super::weight::WideFloat;
    use super::*;
    use crate::util::random::Random;

    /// For each part and number of mines, its chance and whether it is possible; and last the interior's.
    fn shares(whole: &Whole<WideFloat>, parts: &[&[WideFloat]]) -> Vec<(f64, bool)> {
        let (mut parts, mut weights) = (parts.iter(), vec![]);
        whole.share(|ways| {
            weights.extend(parts.next().unwrap().iter().zip(ways).map(|(&a, b)| a * b))
        });
        weights.push(whole.interior_share().0.scaled(1.0 / whole.interior.max(1) as f64));
        weights
            .into_iter()
            .map(|weight| (weight.divided_by(whole.layouts()), weight.is_zero()))
            .collect()
    }

    #[test]
    fn trimming_changes_no_chance_and_no_certainty() {
        let (mut random, mut trimmed) = (Random::new(1), 0);
        for _ in 0..40 {
            let mut part = || {
                let last = 1 + random.below(3);
                (0..=last)
                    .map(|k| {
                        WideFloat::from((random.below(9) + u64::from(k % last == 0)).pow(4) as f64)
                    })
                    .collect()
            };
            let parts: Vec<Vec<WideFloat>> = (0..300).map(|_| part()).collect();
            let parts: Vec<&[WideFloat]> = parts.iter().map(Vec::as_slice).collect();
            let interior = [0, 3, 500, 50_000][random.index(4)];
            let spare = random.index(500 + interior);
            let Some(quick) = Whole::trimmed(&parts, interior, spare) else { continue };
            let full =
                Whole::with(Product::of(&parts, &|terms| 0..terms.len()), interior, spare, false);
            trimmed += usize::from(quick.product.terms.len() < full.product.terms.len() / 2);
            for (a, b) in shares(&quick, &parts).into_iter().zip(shares(&full, &parts)) {
                assert!((a.0 - b.0).abs() < 1e-11 && a.1 == b.1, "{a:?} {b:?}");
            }
        }
        assert!(trimmed > 20, "{trimmed}");
    }
}
