//! A rule in the form that a walk or a flood fill uses: a fast test of one point or of a whole
//! tile.

use super::condition::LineCache;
use super::digit_sum::DigitSumRule;
use super::meter::Meter;
use super::plane::Point;
use super::primes::Sieve;
use super::rule::{Kind, Rule, largest_coordinate, saturating_u64};
use super::tile::TileBits;
use crate::error::ParseError;
use crate::util::random::Random;

/// Tests points against a rule. It has state, so each walk needs a new one.
pub struct Predicate<'a> {
    rule: &'a Rule,
    fast_test: FastTest<'a>,
    meter: Meter,
    /// For a condition, the results that tiles in the same rows or columns can share.
    lines: LineCache,
    /// For a prime rule, the results that tiles in the same rows or columns can share.
    sieve: Sieve,
}

/// Returns 0 for a point that is refused, and any other number for one that is allowed. A condition
/// returns `None` where 64-bit arithmetic is not enough to tell.
type FastTest<'a> = Box<dyn FnMut(Point, &Meter) -> Option<i64> + 'a>;

impl<'a> Predicate<'a> {
    pub fn new(rule: &'a Rule) -> Self {
        Self {
            rule,
            fast_test: fast_test(rule),
            meter: Meter::default(),
            lines: LineCache::default(),
            sieve: Sieve::default(),
        }
    }

    /// The work that the tests have taken so far.
    pub fn meter(&self) -> &Meter {
        &self.meter
    }

    /// Whether the monkey may enter `point`. It fails only for a condition that has no value there.
    #[inline(always)]
    pub fn allows(&mut self, point: Point) -> Result<bool, ParseError> {
        match (self.fast_test)(point, &self.meter) {
            Some(value) => Ok(value != 0),
            None => self.allows_exactly(point),
        }
    }

    #[cold]
    fn allows_exactly(&self, point: Point) -> Result<bool, ParseError> {
        let Kind::Condition(condition) = self.rule.kind() else {
            unreachable!("the fast test of every other rule always has an answer");
        };
        condition.is_true(point, &self.meter)
    }

    /// The allowed points of the tile at `corner`. `None` means that the caller must test points
    /// one by one, because the test may fail at some of them, or because that is no slower.
    pub fn allowed_in_tile(&mut self, corner: Point) -> Option<TileBits> {
        match self.rule.kind() {
            Kind::Primes { test, n } => {
                self.sieve.tile(*test, largest_coordinate(n.as_ref()), corner, &self.meter)
            }
            Kind::Condition(condition) => condition.in_tile(corner, &mut self.lines, &self.meter),
            _ => None,
        }
    }
}

fn fast_test(rule: &Rule) -> FastTest<'_> {
    match rule.kind() {
        &Kind::DigitSum { rule: DigitSumRule { n, base }, .. } => {
            on_magnitudes(move |x, y, meter| {
                meter.digit_sum(x, base) + meter.digit_sum(y, base) <= n
            })
        }
        Kind::Circle { n } => {
            let square = |side: u64| u128::from(side) * u128::from(side);
            let radius_squared = square(saturating_u64(n));
            on_magnitudes(move |x, y, _| square(x) + square(y) <= radius_squared)
        }
        Kind::Square { n } => {
            let n = saturating_u64(n);
            on_magnitudes(move |x, y, _| x.max(y) <= n)
        }
        Kind::Primes { test, n } => {
            let n = largest_coordinate(n.as_ref());
            on_magnitudes(move |x, y, meter| test.allows(n, x, y, meter))
        }
        &Kind::Squiggle { odds, seed } => squiggle_test(odds, seed),
        Kind::Condition(condition) => condition.compiled(),
        Kind::Closure(closure) => Box::new(|point, _| Some(closure.allows(point).into())),
    }
}

/// The test that applies `allows` to |x| and |y|.
fn on_magnitudes<'a>(allows: impl Fn(u64, u64, &Meter) -> bool + 'a) -> FastTest<'a> {
    Box::new(move |point, meter| {
        let (x, y) = point.magnitudes();
        Some(allows(x, y, meter).into())
    })
}

/// Allows the first point, which is the start. After that, it refuses each attempt with probability
/// 1/`odds`.
fn squiggle_test(odds: u64, seed: u64) -> FastTest<'static> {
    let mut random = Random::new(seed);
    let mut is_start = true;
    Box::new(move |_, _| {
        let is_allowed = is_start || random.below(odds) != 0;
        is_start = false;
        Some(is_allowed.into())
    })
}
