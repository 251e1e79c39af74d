//! A rule as a walk meets it: one question a point. Each rule is a type of its own here, so that
//! the walk is compiled around it.

use super::Point;
use super::arithmetic::{digit_sum, gcd, is_prime};
use super::rule::{Kind, Rule, saturate};
use crate::error::Result;
use crate::util::random::Random;

/// Decides whether the monkey may enter a point.
pub(super) trait Gate {
    /// Whether a point that was refused once would be refused again.
    const IS_FINAL: bool = true;

    fn admits(&mut self, point: Point) -> Result<bool>;
}

/// Work that is generic over the gate; a closure cannot be.
pub(super) trait WithGate {
    type Output;

    fn with(self, gate: impl Gate) -> Self::Output;
}

impl Rule {
    pub(super) fn with_gate<W: WithGate>(&self, work: W) -> W::Output {
        let bound = |n: &Option<_>| n.as_ref().map_or(u64::MAX, saturate);
        match &self.0 {
            &Kind::DigitSum(n) => work.with(Quadrant(move |x, y| digit_sum(x) + digit_sum(y) <= n)),
            Kind::Circle(n) => {
                let square = |side: u64| u128::from(side) * u128::from(side);
                let limit = square(saturate(n));
                work.with(Quadrant(move |x, y| square(x) + square(y) <= limit))
            }
            Kind::Square(n) => {
                let n = saturate(n);
                work.with(Quadrant(move |x: u64, y| x.max(y) <= n))
            }
            Kind::EitherPrime(n) => {
                let n = bound(n);
                work.with(Quadrant(move |x: u64, y| {
                    x.max(y) <= n && (x.min(y) <= 2 || is_prime(x) || is_prime(y))
                }))
            }
            Kind::Coprime(n) => {
                let n = bound(n);
                work.with(Quadrant(move |x: u64, y| {
                    x.max(y) <= n && (x.min(y) <= 2 || gcd(x, y) == 1)
                }))
            }
            &Kind::Squiggle { odds, seed } => {
                work.with(Chance { odds, random: Random::new(seed), at_start: true })
            }
            Kind::Condition(condition) => work.with(condition.compile()),
        }
    }

    /// Whether the monkey may start at `point`.
    pub(super) fn allows(&self, point: Point) -> Result<bool> {
        struct Ask(Point);

        impl WithGate for Ask {
            type Output = Result<bool>;

            fn with(self, mut gate: impl Gate) -> Result<bool> {
                gate.admits(self.0)
            }
        }

        self.with_gate(Ask(point))
    }
}

/// A test of |x| and |y|.
struct Quadrant<F>(F);

impl<F: Fn(u64, u64) -> bool> Gate for Quadrant<F> {
    #[inline]
    fn admits(&mut self, point: Point) -> Result<bool> {
        Ok(self.0(point.x.unsigned_abs(), point.y.unsigned_abs()))
    }
}

/// The squiggle. Its first question is about the start.
struct Chance {
    odds: u64,
    random: Random,
    at_start: bool,
}

impl Gate for Chance {
    const IS_FINAL: bool = false;

    #[inline]
    fn admits(&mut self, _: Point) -> Result<bool> {
        Ok(std::mem::take(&mut self.at_start) || self.random.below(self.odds) != 0)
    }
}
