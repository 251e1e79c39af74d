//! The rules that say where the monkey may stand.
//!
//! A new built-in rule is a [`Kind`] here, with a constructor and a predicate: a closure in
//! [`Rule::with_predicate`], or a type in `built_in`. It can then be walked, counted, searched and
//! drawn. The compiler points to the matches that ask whether it has a formula, and what its value
//! at a point is. Its name on the command line goes in `cli/monkey_grid/args.rs`.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use dashu_int::UBig;

use super::arithmetic::{BASES, decimal_digit_sum};
use super::built_in::{Coprime, DigitSum, EitherPrime, Squiggle};
use super::condition::Condition;
use super::digit_sum::DigitSumRule;
use super::point::{BigPoint, Point};
use super::predicate::{Predicate, PredicateTask};
use crate::error::{Error, Result};
use crate::util::number::Integer;

/// Where the monkey may stand. A negative `n` is refused, except by a condition.
#[derive(Debug, Clone)]
pub struct Rule(pub(super) Kind);

#[derive(Debug, Clone)]
pub(super) enum Kind {
    DigitSum(DigitSumRule),
    Circle(UBig),
    Square(UBig),
    EitherPrime(Option<UBig>),
    Coprime(Option<UBig>),
    Squiggle { odds: u64, seed: u64 },
    Condition(Condition),
    Closure(Closure),
}

/// A caller's own test. It is wrapped so that a [`Rule`] stays unwind-safe, whatever it holds.
pub(super) struct Closure(AssertUnwindSafe<Arc<dyn Fn(Point) -> bool + Send + Sync>>);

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
        Ok(Self(Kind::DigitSum(DigitSumRule { n: saturate(&natural(n.into())?), base })))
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
        Ok(Self(Kind::EitherPrime(n.map(natural).transpose()?)))
    }

    /// gcd(x, y) = 1, or |x| or |y| is at most 2, within the square `n` if there is one.
    pub fn coprime(n: Option<Integer>) -> Result<Self> {
        Ok(Self(Kind::Coprime(n.map(natural).transpose()?)))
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
    /// within 128 bits, and `/` and `%` round down.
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
        Self(Kind::Closure(Closure(AssertUnwindSafe(Arc::new(allows)))))
    }

    /// Whether this is one of the prime rules without a bound, whose region never ends.
    pub(super) fn is_endless(&self) -> bool {
        matches!(self.0, Kind::EitherPrime(None) | Kind::Coprime(None))
    }

    /// Runs `task` with this rule's predicate.
    pub(super) fn with_predicate<T: PredicateTask>(&self, task: T) -> T::Output {
        let bound = |n: &Option<UBig>| n.as_ref().map_or(u64::MAX, saturate);
        match &self.0 {
            &Kind::DigitSum(DigitSumRule { n, base: 10 }) => {
                task.run(mirrored(move |x, y| decimal_digit_sum(x) + decimal_digit_sum(y) <= n))
            }
            &Kind::DigitSum(DigitSumRule { n, base }) => task.run(DigitSum::new(n, base)),
            Kind::Circle(n) => {
                let square = |side: u64| u128::from(side) * u128::from(side);
                let radius_squared = square(saturate(n));
                task.run(mirrored(move |x, y| square(x) + square(y) <= radius_squared))
            }
            Kind::Square(n) => {
                let n = saturate(n);
                task.run(mirrored(move |x, y| x.max(y) <= n))
            }
            Kind::EitherPrime(n) => task.run(EitherPrime::new(bound(n))),
            Kind::Coprime(n) => task.run(Coprime::new(bound(n))),
            &Kind::Squiggle { odds, seed } => task.run(Squiggle::new(odds, seed)),
            Kind::Condition(condition) => task.run(condition.predicate()),
            Kind::Closure(Closure(allows)) => task.run(&*allows.0),
        }
    }

    /// Whether the monkey may stand on `point`. A rule with no formula fails for a point that is
    /// too far out to walk to.
    pub(super) fn allows(&self, point: &BigPoint) -> Result<bool> {
        Ok(match &self.0 {
            Kind::DigitSum(rule) => rule.digit_sum(&point.x) + rule.digit_sum(&point.y) <= rule.n,
            Kind::Circle(n) => point.extent() <= *n && point.x.sqr() + point.y.sqr() <= n.sqr(),
            Kind::Square(n) => point.extent() <= *n,
            Kind::EitherPrime(Some(n)) | Kind::Coprime(Some(n)) if point.extent() > *n => false,
            _ => self.with_predicate(TestPoint(point.clamped().check_walkable()?))?,
        })
    }
}

impl Clone for Closure {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(Arc::clone(&self.0)))
    }
}

impl fmt::Debug for Closure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Closure").finish_non_exhaustive()
    }
}

struct TestPoint(Point);

impl PredicateTask for TestPoint {
    type Output = Result<bool>;

    fn run(self, mut predicate: impl Predicate) -> Result<bool> {
        predicate.allows(self.0)
    }
}

/// The predicate that applies `test` to |x| and |y|.
fn mirrored(test: impl Fn(u64, u64) -> bool) -> impl Predicate {
    move |point: Point| test(point.x.unsigned_abs(), point.y.unsigned_abs())
}

fn natural(n: Integer) -> Result<UBig> {
    UBig::try_from(n.big().clone())
        .map_err(|_| Error::Invalid("found a negative N, expected 0 or more".into()))
}

/// `n`, or `u64::MAX` if it is larger, which is beyond every point of every walk.
pub(super) fn saturate(n: &UBig) -> u64 {
    u64::try_from(n).unwrap_or(u64::MAX)
}
