//! Joining the components and the interior under one mine total.
//!
//! A component is a polynomial in which the coefficient of z^k is its number of layouts with k
//! mines more than its fewest. The mines that are left when every component has its fewest are
//! *spare*. Polynomials multiply, and the interior takes the spare mines that a term leaves.
//!
//! Say that two components each have 3 layouts with one mine and 25 with two, that there are 4
//! interior cells, and that the total is 3. One mine is spare, and the product is
//! (3 + 25z)² = 9 + 150z + 625z². So there are 9 × 4 + 150 × 1 = 186 layouts.
//!
//! The product is made up a balanced tree. Coming down it again, each component learns its
//! *completions*: for each of its terms, the ways to fill the rest of the board. Above, they are
//! 3 × 4 + 25 = 37 for one mine and 3 for two. Nothing is divided or subtracted, so no precision is
//! lost to cancellation. On a vast board, only the terms that matter are kept: see [`Pruning`].

use std::ops::Range;

use super::sweep::Tally;
use super::weight::{Weight, WideFloat};
use crate::limit::LimitError;
use crate::minesweeper::limits;
use crate::util::random::Random;

/// Up to this many mines between the components' fewest and most, keeping every term is quick.
/// Pruning is twice as fast here, and gains more the larger the board.
pub(super) const LEEWAY_WITHOUT_PRUNING: usize = 2_000;

/// About how many levels of a pruned tree cost as much as its top.
const PRUNED_LEVELS: usize = 16;

/// A term is dropped if, once tilted, it is this many bits below the largest.
const NEGLIGIBLE_BITS: f64 = 90.0;

/// The free draw must hit the total with a chance of at least 2 to the minus this.
const TOTAL_BITS: f64 = 25.0;

/// log₂ t is sought between this and its negative. In the rare position that needs more, the free
/// draw misses the total, and nothing is pruned.
const STEEPEST_SLOPE: f64 = 100.0;

/// The steps of that bisection. They leave the expected mines within a few of the total on the
/// largest board, where the standard deviation is in the hundreds.
const BISECTIONS: usize = 25;

/// All components and the interior, under the total.
pub(super) struct Combination<W> {
    product: Product<W>,
    interior: usize,
    /// The mines in the interior at the product's first term. Each further term takes one of them.
    most_interior_mines: usize,
    /// For each term of the product, the layouts of the interior that make up the total.
    interior_layouts: Vec<W>,
    is_pruned: bool,
}

impl<W: Weight> Combination<W> {
    /// Joins `components` and `interior` cells, which share `spare` mines.
    pub(super) fn new(
        components: &[&[W]],
        interior: usize,
        spare: usize,
    ) -> Result<Self, LimitError> {
        let leeway: usize = components.iter().map(|terms| terms.len() - 1).sum();
        if leeway > LEEWAY_WITHOUT_PRUNING
            && let Some(pruned) = Self::pruned(components, interior, spare)
        {
            return Ok(pruned);
        }
        let multiplications = leeway as u64 * leeway.min(spare) as u64;
        limits::LEEWAY.check(multiplications.isqrt())?;
        Ok(Self::exact(components, interior, spare))
    }

    /// Keeps every term that does not by itself pass the total.
    fn exact(components: &[&[W]], interior: usize, spare: usize) -> Self {
        let product = Product::of(components, &|terms| 0..terms.len().min(spare + 1));
        Self::with_interior(product, interior, spare)
    }

    /// Keeps only the terms that matter, if that is sound.
    fn pruned(components: &[&[W]], interior: usize, spare: usize) -> Option<Self> {
        let pruning = Pruning::new(components, interior, spare)?;
        let product = Product::of(components, &|terms| pruning.terms_to_keep(terms));
        let pruned = Self { is_pruned: true, ..Self::with_interior(product, interior, spare) };
        (log2(pruned.layouts()) >= pruning.log_most_layouts - TOTAL_BITS).then_some(pruned)
    }

    fn with_interior(product: Product<W>, interior: usize, spare: usize) -> Self {
        let mut interior_layouts = vec![W::ZERO; product.terms.len()];
        let most_interior_mines = spare.saturating_sub(product.first_power);
        // The binomial coefficient of `interior` and `mines`, each from the one before.
        let mut ways = if product.first_power <= spare { W::ONE } else { W::ZERO };
        for mines in 0..=most_interior_mines.min(interior) {
            if mines > 0 {
                ways = ways.scaled((interior - mines + 1) as f64 / mines as f64);
            }
            if let Some(layouts) = interior_layouts.get_mut(most_interior_mines - mines) {
                *layouts = ways;
            }
        }
        Self { product, interior, most_interior_mines, interior_layouts, is_pruned: false }
    }

    /// The number of layouts of the whole board.
    pub(super) fn layouts(&self) -> W {
        dot(&self.product.terms, &self.interior_layouts)
    }

    /// About the number of multiplications that it took.
    pub(super) fn work(&self) -> usize {
        self.product.terms.len().pow(2) * if self.is_pruned { PRUNED_LEVELS } else { 1 }
    }

    /// The mines and the safe cells of the interior, over all layouts.
    pub(super) fn interior_tally(&self) -> Tally<W> {
        let pruned = if self.interior > 0 { self.pruned_layouts() } else { W::ZERO };
        let mut tally = Tally { mines: pruned, safe: pruned };
        let layouts = self.product.terms.iter().zip(&self.interior_layouts).map(|(&a, &b)| a * b);
        for (mines, layouts) in (0..=self.most_interior_mines).rev().zip(layouts) {
            tally.add(layouts, mines, self.interior);
        }
        tally
    }

    /// Gives `visit` the completions of each component, in order.
    pub(super) fn for_each_completion(&self, mut visit: impl FnMut(&mut dyn Iterator<Item = W>)) {
        self.product.pass_down(&self.interior_layouts, &mut |completions| {
            visit(&mut completions.iter().map(|&ways| ways + self.pruned_layouts()));
        });
    }

    /// Picks a term of each component, in proportion to the layouts that have them, and fills
    /// `terms` with those. Gives the mines that they leave for the interior.
    pub(super) fn draw(&self, random: &mut Random, terms: &mut Vec<usize>) -> usize {
        let all = self.layouts();
        let by_term = self.product.terms.iter().zip(&self.interior_layouts);
        let term = weighted_index(random, by_term.map(|(&a, &b)| (a * b).share_of(all)));
        terms.clear();
        self.product.split_term(term, random, terms);
        self.most_interior_mines - term
    }

    /// What stands for the layouts that pruning dropped from a count. It is above 0 because pruning
    /// is done only where every term is possible. It may not be as much as 1: near an extreme of
    /// the total the true counts are small, and one layout more would show.
    fn pruned_layouts(&self) -> W {
        if self.is_pruned { W::NEGLIGIBLE } else { W::ZERO }
    }
}

/// The product of some components, with the tree of its factors.
struct Product<W> {
    /// The power of z in the first of the `terms`.
    first_power: usize,
    terms: Vec<W>,
    factors: Option<Box<[Product<W>; 2]>>,
}

impl<W: Weight> Product<W> {
    /// Multiplies `components`, and after each multiplication keeps the terms that `keep` picks.
    fn of(components: &[&[W]], keep: &impl Fn(&[W]) -> Range<usize>) -> Self {
        let (left, right) = match components {
            [] => return Self { first_power: 0, terms: vec![W::ONE], factors: None },
            [only] => return Self { first_power: 0, terms: only.to_vec(), factors: None },
            _ => components.split_at(components.len() / 2),
        };
        let (left, right) = (Self::of(left, keep), Self::of(right, keep));
        let mut terms = vec![W::ZERO; left.terms.len() + right.terms.len() - 1];
        for (power, &a) in left.terms.iter().enumerate() {
            terms[power..].iter_mut().zip(&right.terms).for_each(|(sum, &b)| *sum += a * b);
        }
        let kept = keep(&terms);
        terms.truncate(kept.end);
        terms.drain(..kept.start);
        let first_power = left.first_power + right.first_power + kept.start;
        Self { first_power, terms, factors: Some(Box::new([left, right])) }
    }

    /// From the `completions` of this product's terms, finds those of each component in it. A term
    /// of one factor is completed by any term of the other, and then a completion of their product.
    fn pass_down(&self, completions: &[W], visit: &mut impl FnMut(&[W])) {
        let Some([left, right]) = self.factors.as_deref() else { return visit(completions) };
        // Term i of one factor and term j of the other make term i + j − `dropped` of the product.
        let dropped = self.first_power - left.first_power - right.first_power;
        for (own, other) in [(left, right), (right, left)] {
            let own_completions = (0..own.terms.len()).map(|term| {
                let others = other.terms.get(dropped.saturating_sub(term)..).unwrap_or_default();
                dot(others, completions.get(term.saturating_sub(dropped)..).unwrap_or_default())
            });
            own.pass_down(&own_completions.collect::<Vec<_>>(), visit);
        }
    }

    /// Picks one of the ways in which the components make `term`, and adds theirs to `terms`.
    fn split_term(&self, term: usize, random: &mut Random, terms: &mut Vec<usize>) {
        let Some([left, right]) = self.factors.as_deref() else { return terms.push(term) };
        let sum = term + self.first_power - left.first_power - right.first_power;
        let chances = left.terms.iter().take(sum + 1).enumerate().map(|(own, &a)| {
            right.terms.get(sum - own).map_or(0.0, |&b| (a * b).share_of(self.terms[term]))
        });
        let left_term = weighted_index(random, chances);
        left.split_term(left_term, random, terms);
        right.split_term(sum - left_term, random, terms);
    }
}

/// Which terms of a long product of components matter, by exponential tilting.
///
/// Multiplying the polynomials of many components takes time quadratic in their *leeway*, the gap
/// between their fewest mines and their most. Yet nearly all layouts lie in a few of the terms.
///
/// To find those, weigh each layout by t^mines. That changes no chance, since all layouts have the
/// same total. Now forget the total, and draw each component and each interior cell by itself with
/// those weights. Choose t so that the expected number of mines is the total. By the central limit
/// theorem, the likely terms of any partial product then lie in a range about as wide as the square
/// root of its leeway.
///
/// A dropped term has a chance under 2^−90 in that free draw, and the right total has one of at
/// least 2^−25, or else the result is thrown away. So each dropped term holds under 2^−65 of the
/// layouts, and some millions of them move no chance by as much as 10^−12.
///
/// Pruning must not make a possible thing look impossible. So it is done only where the total rules
/// nothing out, and whatever the clues allow is known to be possible.
struct Pruning {
    /// log₂ t.
    slope: f64,
    /// log₂ of the number of layouts that there would be if the free draw always hit the total.
    log_most_layouts: f64,
}

impl Pruning {
    /// The pruning for `components` and `interior` cells that share `spare` mines beyond the
    /// components' fewest, unless that total may rule something out.
    fn new<W: Weight>(components: &[&[W]], interior: usize, spare: usize) -> Option<Self> {
        if !rules_nothing_out(components, interior, spare) {
            return None;
        }
        let logs: Vec<Vec<f64>> =
            components.iter().map(|terms| terms.iter().map(|&term| log2(term)).collect()).collect();
        let whole_board = |slope: f64| {
            // An interior cell has one layout without a mine, and one with.
            let (log_weight, mines) = free_draw(&[0.0, 0.0], slope);
            let interior = (log_weight * interior as f64, mines * interior as f64);
            let components = logs.iter().map(|logs| free_draw(logs, slope));
            components.fold(interior, |sum, draw| (sum.0 + draw.0, sum.1 + draw.1))
        };
        let (mut low, mut high) = (-STEEPEST_SLOPE, STEEPEST_SLOPE);
        for _ in 0..BISECTIONS {
            let middle = (low + high) / 2.0;
            let (_, expected_mines) = whole_board(middle);
            if expected_mines < spare as f64 {
                low = middle;
            } else {
                high = middle;
            }
        }
        let (log_weight, _) = whole_board(low);
        Some(Self { slope: low, log_most_layouts: log_weight - low * spare as f64 })
    }

    /// The range of `terms` outside which all are negligible.
    fn terms_to_keep<W: Weight>(&self, terms: &[W]) -> Range<usize> {
        let tilted = |(mines, &term): (usize, &W)| log2(term) + self.slope * mines as f64;
        let logs: Vec<f64> = terms.iter().enumerate().map(tilted).collect();
        let threshold = logs.iter().copied().fold(f64::MIN, f64::max) - NEGLIGIBLE_BITS;
        let matters = |&log: &f64| log >= threshold;
        let first = logs.iter().position(matters).unwrap_or(0);
        let last = logs.iter().rposition(matters).unwrap_or(0);
        first..last + 1
    }
}

/// The free draw of one component, given log₂ of its layouts for each number of mines. Gives log₂
/// of the sum of their tilted weights, and the expected number of mines.
fn free_draw(logs: &[f64], slope: f64) -> (f64, f64) {
    let tilted = || logs.iter().enumerate().map(|(mines, log)| log + slope * mines as f64);
    // Weights are taken relative to the largest, so that none overflows.
    let largest = tilted().fold(f64::MIN, f64::max);
    let (mut sum, mut weighted_mines) = (0.0, 0.0);
    for (mines, weight) in tilted().map(|log| (log - largest).exp2()).enumerate() {
        sum += weight;
        weighted_mines += mines as f64 * weight;
    }
    (largest + f64::log2(sum), weighted_mines / sum)
}

/// Whether, for any layout of one component or interior cell, the rest can make up the total.
///
/// That is so if the total is further from both of its extremes than the leeway of any component,
/// and the rest can hold every number of mines in between. A component may skip numbers, but by no
/// more than its leeway, and enough cells and components with a leeway of 1 fill any such gap.
fn rules_nothing_out<W>(components: &[&[W]], interior: usize, spare: usize) -> bool {
    let leeways = || components.iter().map(|terms| terms.len() - 1);
    let widest = leeways().max().unwrap_or(0);
    let most_spare = leeways().sum::<usize>() + interior;
    let single_steps = interior + leeways().filter(|&leeway| leeway == 1).count();
    single_steps > widest && spare > widest && spare + widest < most_spare
}

fn log2(weight: impl Into<WideFloat>) -> f64 {
    weight.into().log2()
}

/// The sum of products, as far as the shorter list goes.
fn dot<W: Weight>(a: &[W], b: &[W]) -> W {
    a.iter().zip(b).fold(W::ZERO, |sum, (&a, &b)| sum + a * b)
}

/// The index of one of `chances`, which add up to 1. Each is drawn as often as it says, and
/// rounding never leads to one that is 0.
pub(super) fn weighted_index(random: &mut Random, chances: impl Iterator<Item = f64>) -> usize {
    // A uniform draw from 0 up to 1, with the 53 bits that an `f64` holds.
    let mut rest = (random.bits() >> 11) as f64 / (1u64 << 53) as f64;
    let mut drawn = 0;
    for (index, chance) in chances.enumerate().filter(|&(_, chance)| chance > 0.0) {
        drawn = index;
        rest -= chance;
        if rest < 0.0 {
            break;
        }
    }
    drawn
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chance of each term of each component, then of a mine and of none in an interior cell,
    /// each with whether it is impossible.
    fn chances(all: &Combination<WideFloat>, components: &[&[WideFloat]]) -> Vec<(f64, bool)> {
        let mut components = components.iter();
        let mut weights = vec![];
        all.for_each_completion(|ways| {
            weights.extend(components.next().unwrap().iter().zip(ways).map(|(&a, b)| a * b));
        });
        let Tally { mines, safe } = all.interior_tally();
        weights.extend([mines, safe].map(|sum| sum.scaled(1.0 / all.interior.max(1) as f64)));
        weights.iter().map(|weight| (weight.divided_by(all.layouts()), weight.is_zero())).collect()
    }

    /// A component with a leeway of up to `widest`, whose counts are fourth powers of up to `base`.
    /// Its first and last terms are above 0, and the others may be 0.
    fn random_component(random: &mut Random, widest: u64, base: u64) -> Vec<WideFloat> {
        let leeway = 1 + random.below(widest);
        let term = |power| (random.below(base) + u64::from(power % leeway == 0)).pow(4) as f64;
        (0..=leeway).map(term).map(WideFloat::from).collect()
    }

    #[test]
    fn the_example_has_its_layouts_and_completions() {
        let all = Combination::new(&[&[3.0, 25.0], &[3.0, 25.0]], 4, 1).unwrap();
        assert_eq!(all.layouts(), 186.0);
        all.for_each_completion(|ways| assert_eq!(ways.collect::<Vec<_>>(), [37.0, 3.0]));
    }

    #[test]
    fn pruning_changes_no_chance_and_no_certainty_at_any_total() {
        let mut random = Random::new(1);
        let mut pruned_by_zone = [0; 3];
        for round in 0..24 {
            // With a base of 1 the counts are as small as can be, so that one layout too many
            // shows.
            let (widest, base) = [(1, 1), (3, 1), (3, 9), (6, 2)][round % 4];
            let owned: Vec<_> =
                (0..150).map(|_| random_component(&mut random, widest, base)).collect();
            let components: Vec<&[WideFloat]> = owned.iter().map(Vec::as_slice).collect();
            let interior = [0, 3, 5_000][round % 3];
            let most = interior + owned.iter().map(|terms| terms.len() - 1).sum::<usize>();
            let near_fewest = (0..10).map(|spare| (0, spare));
            let near_most = (0..10).map(|gap| (2, most - gap));
            for (zone, spare) in near_fewest.chain([(1, random.index(most))]).chain(near_most) {
                let Some(pruned) = Combination::pruned(&components, interior, spare) else {
                    continue;
                };
                let exact = Combination::exact(&components, interior, spare);
                pruned_by_zone[zone] += 1;
                assert!((pruned.layouts().divided_by(exact.layouts()) - 1.0).abs() < 1e-12);
                let expected = chances(&exact, &components);
                for (a, b) in chances(&pruned, &components).into_iter().zip(expected) {
                    assert!((a.0 - b.0).abs() < 1e-12 && a.1 == b.1, "{spare}/{most}: {a:?} {b:?}");
                }
            }
        }
        assert!(pruned_by_zone.iter().all(|&count| count >= 20), "{pruned_by_zone:?}");
    }
}
