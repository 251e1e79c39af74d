//! A rule's own arithmetic at one point, as data.

use dashu_int::IBig;

use crate::error::Result;
use crate::monkey_grid::arithmetic::Meter;
use crate::monkey_grid::built_in::is_near_axis;
use crate::monkey_grid::condition::Clause;
use crate::monkey_grid::point::BigPoint;
use crate::monkey_grid::rule::{Kind, Rule};
use crate::util::number::Integer;

/// What a rule works out at a point in order to allow or refuse it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleValue {
    /// The digit sums of |x| and of |y|, which together are compared with N.
    DigitSums(u64, u64),
    /// x² + y², and the N² that it is compared with.
    Squares(Integer, Integer),
    /// The larger of |x| and |y|, which is compared with N. A prime rule gives it where that
    /// refuses the point.
    Extent(Integer),
    /// Under a prime rule, |x| or |y| is at most 2, which allows the point.
    NearAxis,
    /// Whether |x| is prime, and whether |y| is.
    Primes(bool, bool),
    /// The greatest common divisor of x and y.
    Gcd(u64),
    /// The tests of a condition that are evaluated there, in order. Each is reached only if those
    /// before it leave the answer open.
    Clauses(Vec<Clause>),
    /// A squiggle or a closure has no arithmetic to show.
    Opaque,
}

impl Rule {
    /// What the rule works out at (`x`, `y`).
    ///
    /// ```
    /// use puzl::monkey_grid::{Rule, RuleValue};
    ///
    /// let value = Rule::digit_sum(19)?.value_at(&59.into(), &79.into())?;
    /// assert_eq!(value, RuleValue::DigitSums(5 + 9, 7 + 9));
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn value_at(&self, x: &Integer, y: &Integer) -> Result<RuleValue> {
        let point = BigPoint::new(x, y);
        let extent = || RuleValue::Extent(Integer::from_big(point.extent()));
        let near = || point.clamped().check_walkable();
        let magnitudes = || near().map(|near| (near.x.unsigned_abs(), near.y.unsigned_abs()));
        let meter = Meter::default();
        Ok(match &self.0 {
            Kind::DigitSum(rule) => {
                RuleValue::DigitSums(rule.digit_sum(&point.x), rule.digit_sum(&point.y))
            }
            Kind::Circle(n) => {
                let sum = IBig::from(point.x.sqr() + point.y.sqr());
                RuleValue::Squares(Integer::from_big(sum), Integer::from_big(n.sqr()))
            }
            Kind::Square(_) => extent(),
            Kind::EitherPrime(Some(n)) | Kind::Coprime(Some(n)) if point.extent() > *n => extent(),
            Kind::EitherPrime(_) | Kind::Coprime(_) if is_near_axis(near()?) => RuleValue::NearAxis,
            Kind::EitherPrime(_) => {
                let (x, y) = magnitudes()?;
                RuleValue::Primes(meter.is_prime(x), meter.is_prime(y))
            }
            Kind::Coprime(_) => {
                let (x, y) = magnitudes()?;
                RuleValue::Gcd(meter.gcd(x, y))
            }
            Kind::Condition(condition) => RuleValue::Clauses(condition.clauses_at(near()?)?),
            Kind::Squiggle { .. } | Kind::Closure(_) => RuleValue::Opaque,
        })
    }
}
