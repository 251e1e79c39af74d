//! The rules that say where the monkey may stand.
//!
//! A new built-in rule is a [`Kind`] here, with a constructor and a line in [`Rule::predicate`]. It
//! can then be walked, counted, searched and drawn, and the compiler points to where its words go
//! in `explain`.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::{fmt, mem};

use dashu_int::UBig;

use super::condition::{Condition, Lines};
use super::digit_sum::DigitSumRule;
use super::meter::{BASES, Meter};
use super::plane::{BigPoint, Point, TileBits};
use super::primes::{PrimeTest, Sieve};
use crate::error::{Error, ParseError, Result};
use crate::util::number::Integer;
use crate::util::random::Random;

/// Where the monkey may stand. A negative `n` is refused, except by a condition.
#[derive(Debug, Clone)]
pub struct Rule(pub(super) Kind);

/// Each `UBig` is the rule's N, as it was given.
#[derive(Debug, Clone)]
pub(super) enum Kind {
    DigitSum(DigitSumRule, UBig),
    Circle(UBig),
    Square(UBig),
    Primes(PrimeTest, Option<UBig>),
    Squiggle { odds: u64, seed: u64 },
    Condition(Condition),
    Closure(Arc<Closure>),
}

/// A caller's own test. It is wrapped so that a [`Rule`] stays unwind-safe, whatever it holds.
pub(super) struct Closure(AssertUnwindSafe<Box<dyn Fn(Point) -> bool + Send + Sync>>);

/// A rule as one walk or count uses it: a test of one point, or of a whole tile.
pub(super) struct Predicate<'a> {
    rule: &'a Rule,
    quick: QuickTest<'a>,
    /// The work that the tests have taken so far.
    pub meter: Meter,
    /// What the tests of tiles keep for one another, under a condition or a prime rule.
    lines: Lines,
    sieve: Sieve,
}

/// Gives 0 at a point that is refused. Only a condition may give up, with `None`.
type QuickTest<'a> = Box<dyn FnMut(Point, &Meter) -> Option<i64> + 'a>;

impl Rule {
    /// The decimal digits of |x| and |y| add up to at most `n`.
    pub fn digit_sum(n: impl Into<Integer>) -> Result<Self> {
        Self::digit_sum_in_base(n, 10)
    }

    /// The digits of |x| and |y| in `base`, which is from 2 to 36, add up to at most `n`.
    ///
    /// ```
    /// use puzl::monkey_grid::{Rule, Walk};
    ///
    /// let binary = Walk::new(Rule::digit_sum_in_base(6, 2)?);
    /// assert_eq!(binary.count(&puzl::Silent)?.points.to_u64(), Some(19_513));
    /// assert!(Rule::digit_sum_in_base(6, 1).is_err());
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn digit_sum_in_base(n: impl Into<Integer>, base: u32) -> Result<Self> {
        if !BASES.contains(&base) {
            return Err(Error::Invalid(format!("found the base {base}, expected 2 to 36")));
        }
        let n = natural(n.into())?;
        Ok(Self(Kind::DigitSum(DigitSumRule { n: saturate(&n), base }, n)))
    }

    /// x² + y² ≤ `n`².
    pub fn circle(n: impl Into<Integer>) -> Result<Self> {
        Ok(Self(Kind::Circle(natural(n.into())?)))
    }

    /// |x| ≤ `n` and |y| ≤ `n`.
    pub fn square(n: impl Into<Integer>) -> Result<Self> {
        Ok(Self(Kind::Square(natural(n.into())?)))
    }

    /// |x| or |y| is prime or at most 2, within the square `n` if there is one.
    pub fn either_prime(n: Option<Integer>) -> Result<Self> {
        Ok(Self(Kind::Primes(PrimeTest::EitherPrime, n.map(natural).transpose()?)))
    }

    /// gcd(x, y) = 1, or |x| or |y| is at most 2, within the square `n` if there is one.
    pub fn coprime(n: Option<Integer>) -> Result<Self> {
        Ok(Self(Kind::Primes(PrimeTest::Coprime, n.map(natural).transpose()?)))
    }

    /// Each attempt to enter a point is refused with probability 1/`n`, and may be made again from
    /// another side. The start is always allowed. A `seed` gives the same walk in every release.
    pub fn squiggle(n: impl Into<Integer>, seed: u64) -> Result<Self> {
        let odds = n.into().to_u64().filter(|&odds| odds > 0);
        let cause = "a squiggle refuses one step in N, so N is from 1 to below the limit of 2^64";
        Ok(Self(Kind::Squiggle { odds: odds.ok_or(Error::Invalid(cause.into()))?, seed }))
    }

    /// The expression `text`, over `x`, `y` and `n`, is not 0.
    ///
    /// It may use `+ - * / % ^`, comparisons, `and`, `or`, `not`, brackets, and the functions
    /// `abs`, `min`, `max`, `gcd`, `prime`, `digitsum(v)` and `digitsum(v, base)`. Values are exact
    /// within 128 bits, and `/` and `%` round down. Within an exponent a `/` must leave no
    /// remainder, so that `^(1/2)` is an error and not the power 0.
    pub fn condition(text: &str, n: Option<Integer>) -> Result<Self> {
        Ok(Self(Kind::Condition(Condition::parse(text, n.as_ref().map(Integer::big))?)))
    }

    /// `allows` returns true. It may be asked about a point more than once, and must then give the
    /// same answer.
    ///
    /// ```
    /// use puzl::monkey_grid::{Point, Rule, Walk};
    ///
    /// let room = Rule::from_fn(|Point { x, y }| (0..4).contains(&x) && (0..3).contains(&y));
    /// assert_eq!(Walk::new(room).count(&puzl::Silent)?.points.to_u64(), Some(12));
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn from_fn(allows: impl Fn(Point) -> bool + Send + Sync + 'static) -> Self {
        Self(Kind::Closure(Arc::new(Closure(AssertUnwindSafe(Box::new(allows))))))
    }

    /// A fresh predicate, for one walk or count.
    pub(super) fn predicate(&self) -> Predicate<'_> {
        let quick: QuickTest<'_> = match &self.0 {
            &Kind::DigitSum(DigitSumRule { n, base }, _) => mirrored(move |x, y, meter| {
                meter.digit_sum(x, base) + meter.digit_sum(y, base) <= n
            }),
            Kind::Circle(n) => {
                let square = |side: u64| u128::from(side) * u128::from(side);
                let radius_squared = square(saturate(n));
                mirrored(move |x, y, _| square(x) + square(y) <= radius_squared)
            }
            Kind::Square(n) => {
                let n = saturate(n);
                mirrored(move |x, y, _| x.max(y) <= n)
            }
            Kind::Primes(test, n) => {
                let n = bound(n);
                mirrored(move |x, y, meter| test.allows(n, x, y, meter))
            }
            &Kind::Squiggle { odds, seed } => {
                let mut random = Random::new(seed);
                let mut is_at_start = true;
                mirrored(move |_, _, _| mem::take(&mut is_at_start) || random.below(odds) != 0)
            }
            Kind::Condition(condition) => condition.compiled(),
            Kind::Closure(allows) => Box::new(|point, _| Some((allows.0)(point).into())),
        };
        let (meter, lines, sieve) = Default::default();
        Predicate { rule: self, quick, meter, lines, sieve }
    }

    /// Whether the monkey may stand on `point`. A rule with no formula fails for a point that is
    /// too far out to walk to.
    pub(super) fn allows(&self, point: &BigPoint) -> Result<bool> {
        Ok(match &self.0 {
            Kind::DigitSum(sum, _) => sum.digit_sum(&point.x) + sum.digit_sum(&point.y) <= sum.n,
            Kind::Circle(n) => point.extent() <= *n && point.x.sqr() + point.y.sqr() <= n.sqr(),
            Kind::Square(n) => point.extent() <= *n,
            Kind::Primes(_, Some(n)) if point.extent() > *n => false,
            _ => self.predicate().allows(point.walkable()?)?,
        })
    }

    /// Whether a point that was refused once may be allowed the next time.
    pub(super) fn is_random(&self) -> bool {
        matches!(self.0, Kind::Squiggle { .. })
    }

    /// The work that is charged for each point entered, beside what the predicate meters.
    pub(super) fn work_per_point(&self) -> u64 {
        if let Kind::Condition(condition) = &self.0 { condition.size() } else { 1 }
    }
}

impl Predicate<'_> {
    /// Whether the monkey may enter `point`. It fails only for a condition that has no value there.
    #[inline(always)]
    pub fn allows(&mut self, point: Point) -> Result<bool, ParseError> {
        match ((self.quick)(point, &self.meter), &self.rule.0) {
            (None, Kind::Condition(condition)) => condition.is_true(point, &self.meter),
            (value, _) => Ok(value != Some(0)),
        }
    }

    /// The allowed points of the tile at `corner`. `None` asks the caller to test the points that
    /// it needs one by one, because the test may fail at some, or because that is no slower.
    pub fn allowed_in_tile(&mut self, corner: Point) -> Option<TileBits> {
        match &self.rule.0 {
            Kind::Primes(test, n) => self.sieve.tile(*test, bound(n), corner, &self.meter),
            Kind::Condition(condition) => condition.in_tile(corner, &mut self.lines, &self.meter),
            _ => None,
        }
    }
}

impl fmt::Debug for Closure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// The test that applies `allows` to |x| and |y|.
fn mirrored<'a>(mut allows: impl FnMut(u64, u64, &Meter) -> bool + 'a) -> QuickTest<'a> {
    Box::new(move |at, meter| Some(allows(at.x.unsigned_abs(), at.y.unsigned_abs(), meter).into()))
}

fn natural(n: Integer) -> Result<UBig> {
    UBig::try_from(n.big().clone())
        .map_err(|_| Error::Invalid("found a negative N, expected 0 or more".into()))
}

/// `n`, or `u64::MAX` if it is larger, which is beyond every point of every walk.
pub(super) fn saturate(n: &UBig) -> u64 {
    u64::try_from(n).unwrap_or(u64::MAX)
}

/// The square that a prime rule stays within, as far as a walk can tell.
pub(super) fn bound(n: &Option<UBig>) -> u64 {
    n.as_ref().map_or(u64::MAX, saturate)
}
