//! The rules that say where the monkey may stand.
//!
//! A new built-in rule is a [`Kind`] here, with a constructor and a line in [`Rule::predicate`]. It
//! can then be walked, counted, searched and drawn, and the compiler points to where its words go
//! in `explain`.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use dashu_int::UBig;

use super::condition::Condition;
use super::digit_sum::DigitSumRule;
use super::plane::{BigPoint, Point};
use super::predicate::{BASES, Meter, Predicate};
use super::primes::{PrimeTest, Primes};
use crate::error::{Error, Result};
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
        match n.into().to_u64() {
            Some(odds @ 1..) => Ok(Self(Kind::Squiggle { odds, seed })),
            _ => Err(Error::Invalid(
                "a squiggle refuses one step in N, so N must be at least 1, and below the limit of 2^64".into(),
            )),
        }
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
    pub(super) fn predicate(&self) -> Box<dyn Predicate + '_> {
        match &self.0 {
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
                Box::new(Primes::new(*test, n.as_ref().map_or(u64::MAX, saturate)))
            }
            &Kind::Squiggle { odds, seed } => {
                let mut random = Random::new(seed);
                let mut is_at_start = true;
                Box::new(move |_, _: &Meter| {
                    std::mem::take(&mut is_at_start) || random.below(odds) != 0
                })
            }
            Kind::Condition(condition) => Box::new(condition.predicate()),
            Kind::Closure(allows) => Box::new(|point, _: &Meter| (allows.0)(point)),
        }
    }

    /// Whether the monkey may stand on `point`. A rule with no formula fails for a point that is
    /// too far out to walk to.
    pub(super) fn allows(&self, point: &BigPoint) -> Result<bool> {
        Ok(match &self.0 {
            Kind::DigitSum(rule, _) => {
                rule.digit_sum(&point.x) + rule.digit_sum(&point.y) <= rule.n
            }
            Kind::Circle(n) => point.extent() <= *n && point.x.sqr() + point.y.sqr() <= n.sqr(),
            Kind::Square(n) => point.extent() <= *n,
            Kind::Primes(_, Some(n)) if point.extent() > *n => false,
            _ => self.predicate().allows(point.walkable()?, &Meter::default())?,
        })
    }

    /// Whether its regions are known without a step being taken.
    pub(super) fn has_formula(&self) -> bool {
        matches!(self.0, Kind::DigitSum(..) | Kind::Circle(_) | Kind::Square(_))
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

impl fmt::Debug for Closure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// The predicate that applies `test` to |x| and |y|.
fn mirrored(test: impl Fn(u64, u64, &Meter) -> bool + 'static) -> Box<dyn Predicate> {
    Box::new(move |Point { x, y }, meter: &Meter| test(x.unsigned_abs(), y.unsigned_abs(), meter))
}

fn natural(n: Integer) -> Result<UBig> {
    UBig::try_from(n.big().clone())
        .map_err(|_| Error::Invalid("found a negative N, expected 0 or more".into()))
}

/// `n`, or `u64::MAX` if it is larger, which is beyond every point of every walk.
pub(super) fn saturate(n: &UBig) -> u64 {
    u64::try_from(n).unwrap_or(u64::MAX)
}
