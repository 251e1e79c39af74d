//! Proofs that a region is too large, which save the seconds that it takes to find that out by
//! covering it. Each starts from the few points that are nearest to the start.
//!
//! **A long line.** `gcd(x, y) < 50` holds all along the row y = 1, and interval arithmetic shows
//! that in one evaluation. If the monkey can get onto such a row or column, it can go along it.
//!
//! **A wide square.** In the same way, `x*x + y*y <= 10^12` holds all over a square around the
//! start that is 93,001 points wide.
//!
//! **The combs of the prime rules.** Where p is prime, both rules allow the column x = p from the
//! axis out to the diagonals, and likewise the row y = p: these are the teeth of four combs.
//! Up to 46,500 only one gap between primes is wider than a tile. So of the 1,452² whole tiles in
//! that square, the monkey misses at most those on a diagonal or in that gap. They are under
//! 10,000, which leaves more than a count holds.
//!
//! Where no proof applies, nothing is known, and the work goes on until a limit stops it.

use std::ops::ControlFlow::{Break, Continue};

use super::limits;
use super::meter::Meter;
use super::plane::{Direction, Point, Rectangle, SIDE};
use super::primes::AXIS_MARGIN;
use super::rule::{Kind, bound};
use super::walk::{Order, Walk};
use crate::monitor::Silent;

/// The number of points around the start from which a proof is tried.
const NEARBY_POINTS: u64 = 256;

/// A line of this many steps crosses more tiles than a count holds.
const TOO_LONG: u64 = limits::COUNTED_TILES.max * SIDE as u64;

/// A square that goes this far from its centre has more tiles than a count holds, and so do the
/// combs within it.
const TOO_WIDE: u64 = 46_500;

/// The longest line whose end is sure to fit in 64 bits.
const LONGEST_LINE: u64 = 1 << 62;

/// Whether the region is sure to hold a straight line of so many `steps`, and so more points than
/// that.
pub(super) fn has_line(walk: &Walk, steps: u64) -> bool {
    match &walk.rule.0 {
        // An axis is such a line, and a point is on a tooth if its larger coordinate is prime.
        Kind::Primes(_, n) if bound(n) >= steps => any_nearby(walk, |point| {
            let (x, y) = point.magnitudes();
            x.min(y) <= AXIS_MARGIN || Meter::default().is_prime(x.max(y))
        }),
        Kind::Condition(condition) if steps <= LONGEST_LINE => any_nearby(walk, |point| {
            let line = |way| Rectangle::at(point).including(point.moved(way, steps as i64));
            Direction::ALL.into_iter().any(|way| condition.holds_all_over(line(way)))
        }),
        _ => false,
    }
}

/// Whether the part of the region that is within so many `steps` of the start is sure to cross more
/// tiles than a count holds, and so more than a walk does.
pub(super) fn overflows_within(walk: &Walk, steps: u64) -> bool {
    let square = |centre| Rectangle::around(centre, TOO_WIDE as i64);
    let is_too_wide = || match &walk.rule.0 {
        Kind::Condition(condition) => any_nearby(walk, |at| condition.holds_all_over(square(at))),
        _ => has_line(walk, TOO_WIDE),
    };
    // To a nearby point, from there to the origin if need be, and out along an axis and across.
    let to_corner = 2 * NEARBY_POINTS + walk.start.steps_to(Point::default()) + 2 * TOO_WIDE;
    steps > to_corner && is_too_wide()
        || steps > NEARBY_POINTS + TOO_LONG && has_line(walk, TOO_LONG)
}

/// Whether any of the first points of a breadth-first walk passes `test`.
fn any_nearby(walk: &Walk, test: impl Fn(Point) -> bool) -> bool {
    let nearby = walk.varied(Order::Breadth, Some(NEARBY_POINTS));
    let ending = nearby.visit(&Silent, |point| if test(point) { Break(()) } else { Continue(()) });
    matches!(ending, Ok(Break(())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monkey_grid::rule::Rule;

    fn overflows(rule: Rule, x: i64, y: i64) -> bool {
        let mut walk = Walk::new(rule);
        walk.start = Point { x, y };
        overflows_within(&walk, u64::MAX)
    }

    #[test]
    fn a_line_or_a_square_proves_something_only_if_it_is_large_and_within_reach() {
        for (text, expected) in [
            ("gcd(x, y) < 50", true),
            ("gcd(x, y) == 1 or x == y", true),
            ("prime(x) or prime(y) or abs(x * y) < 3", true),
            ("x == 0 and y <= 0", true),
            ("y == 0 and abs(x) < 10^9", true),
            ("y == 0 and abs(x) < 10^7", false),
            ("x*x + y*y <= 10^12", true),
            ("max(abs(x), abs(y)) <= 46000", false),
            ("y == 2 or x == 0 and y == 0", false),
            ("y == 0 and x % 1000 != 999", false),
        ] {
            assert_eq!(overflows(Rule::condition(text, None).unwrap(), 0, 0), expected, "{text}");
        }
    }

    #[test]
    fn a_comb_proves_something_only_if_it_is_large_and_within_reach() {
        let coprime = |n: i32| Rule::coprime(Some(n.into())).unwrap();
        assert!(overflows(coprime(46_500), 0, 0) && overflows(coprime(1_000_000), 1_008, 5));
        assert!(!overflows(coprime(46_000), 0, 0));
        // Each of its four neighbours shares a factor with the other coordinate.
        assert!(!overflows(coprime(1_000_000), 21, 55));
    }

    #[test]
    fn the_combs_cross_more_tiles_than_a_count_holds() {
        let side = SIDE as u64;
        let is_prime = |&number: &u64| Meter::default().is_prime(number);
        let primes: Vec<u64> = (0..TOO_WIDE).filter(is_prime).collect();
        let wide_gaps = primes.windows(2).filter(|pair| pair[1] - pair[0] > side);
        let in_gaps: u64 = wide_gaps.map(|pair| 4 * (2 * pair[1]).div_ceil(side)).sum();
        let across = (2 * TOO_WIDE + 1) / side - 1;
        assert!(across * across - 4 * across - in_gaps > limits::COUNTED_TILES.max);
    }
}
