//! The predicates of the built-in rules that keep some state. The others are closures in `rule`.

use rustc_hash::FxHashMap;

use super::arithmetic::{DIVISION_WORK, Meter};
use super::point::Point;
use super::predicate::Predicate;
use super::tile::{SIDE, TileBits, line_mask, set_bits, whole_row};
use crate::error::Result;
use crate::util::random::Random;

/// Both prime rules allow the points this near to an axis, so that the monkey can leave the origin.
const AXIS_MARGIN: u64 = 2;

/// The work of putting a tile together from masks of its rows and columns.
const TILE_WORK: u64 = 300;

/// The work of clearing the multiples of one prime from a tile.
const SIEVE_WORK_PER_PRIME: u64 = 15;

/// Finding the prime factors of a tile's rows takes |y| divisions, so beyond this |y| points are
/// tested one by one instead.
const FARTHEST_SIEVED_ROW: u64 = 1 << 20;

/// The digits of |x| and |y| in any base add up to at most `n`.
pub(super) struct DigitSum {
    n: u64,
    base: u32,
    meter: Meter,
}

impl DigitSum {
    pub(super) fn new(n: u64, base: u32) -> Self {
        Self { n, base, meter: Meter::default() }
    }
}

impl Predicate for DigitSum {
    #[inline]
    fn allows(&mut self, Point { x, y }: Point) -> Result<bool> {
        let digit_sum = |value: i64| self.meter.digit_sum(value.unsigned_abs(), self.base);
        Ok(digit_sum(x) + digit_sum(y) <= self.n)
    }

    fn metered_work(&self) -> u64 {
        self.meter.total()
    }
}

/// |x| or |y| is prime or small, within the square `n`.
pub(super) struct EitherPrime {
    n: u64,
    /// For the first of 64 consecutive numbers, which of them are prime.
    prime_masks: FxHashMap<i64, u64>,
    meter: Meter,
}

impl EitherPrime {
    pub(super) fn new(n: u64) -> Self {
        Self { n, prime_masks: FxHashMap::default(), meter: Meter::default() }
    }

    fn primes_from(&mut self, first: i64) -> u64 {
        let find = || line_mask(first, |value| self.meter.is_prime(value.unsigned_abs()));
        *self.prime_masks.entry(first).or_insert_with(find)
    }
}

impl Predicate for EitherPrime {
    #[inline]
    fn allows(&mut self, point: Point) -> Result<bool> {
        Ok(prime_rule(point, self.n, |x, y| self.meter.is_prime(x) || self.meter.is_prime(y)))
    }

    fn allowed_in_tile(&mut self, corner: Point) -> Option<TileBits> {
        let columns = self.primes_from(corner.x);
        let rows = self.primes_from(corner.y);
        self.meter.charge(TILE_WORK);
        Some(prime_rule_in_tile(corner, self.n, |row| columns | whole_row(rows, row)))
    }

    fn metered_work(&self) -> u64 {
        self.meter.total()
    }
}

/// x and y have no common factor, or one of them is small, within the square `n`.
pub(super) struct Coprime {
    n: u64,
    /// For the first of 64 rows, each prime that divides some of them, with the mask of those.
    row_factors: FxHashMap<i64, Vec<(u64, u64)>>,
    meter: Meter,
}

impl Coprime {
    pub(super) fn new(n: u64) -> Self {
        Self { n, row_factors: FxHashMap::default(), meter: Meter::default() }
    }
}

impl Predicate for Coprime {
    #[inline]
    fn allows(&mut self, point: Point) -> Result<bool> {
        Ok(prime_rule(point, self.n, |x, y| self.meter.gcd(x, y) == 1))
    }

    /// A sieve of Eratosthenes in two dimensions: each prime clears the points where its rows
    /// cross its columns.
    fn allowed_in_tile(&mut self, corner: Point) -> Option<TileBits> {
        let farthest_row = corner.y.unsigned_abs() + SIDE as u64;
        if farthest_row > FARTHEST_SIEVED_ROW {
            return None;
        }
        let factors = self.row_factors.entry(corner.y).or_insert_with(|| {
            self.meter.charge(farthest_row * DIVISION_WORK);
            (2..farthest_row)
                .map(|factor| (factor, multiples(corner.y, factor)))
                .filter(|&(factor, rows)| rows != 0 && self.meter.is_prime(factor))
                .collect()
        });
        let mut coprime = [u64::MAX; SIDE];
        for &(prime, rows) in factors.iter() {
            let columns = multiples(corner.x, prime);
            set_bits(rows).for_each(|row| coprime[row] &= !columns);
        }
        self.meter.charge(TILE_WORK + factors.len() as u64 * SIEVE_WORK_PER_PRIME);
        Some(prime_rule_in_tile(corner, self.n, |row| coprime[row]))
    }

    fn metered_work(&self) -> u64 {
        self.meter.total()
    }
}

/// Refuses each attempt with probability 1/`odds`, except the first, which is at the start.
pub(super) struct Squiggle {
    odds: u64,
    random: Random,
    is_at_start: bool,
}

impl Squiggle {
    pub(super) fn new(odds: u64, seed: u64) -> Self {
        Self { odds, random: Random::new(seed), is_at_start: true }
    }
}

impl Predicate for Squiggle {
    const REFUSAL_IS_FINAL: bool = false;

    #[inline]
    fn allows(&mut self, _: Point) -> Result<bool> {
        Ok(std::mem::take(&mut self.is_at_start) || self.random.below(self.odds) != 0)
    }
}

/// Whether `point` is allowed for being so near to an axis, under either prime rule.
pub(super) fn is_near_axis(point: Point) -> bool {
    point.x.unsigned_abs().min(point.y.unsigned_abs()) <= AXIS_MARGIN
}

/// What the prime rules share: within the square `n`, a point is near an axis or passes `test`.
#[inline]
fn prime_rule(point: Point, n: u64, test: impl FnOnce(u64, u64) -> bool) -> bool {
    let (x, y) = (point.x.unsigned_abs(), point.y.unsigned_abs());
    x.max(y) <= n && (is_near_axis(point) || test(x, y))
}

/// [`prime_rule`] for a tile, where `passing(row)` is the points of a row that pass the test.
fn prime_rule_in_tile(corner: Point, n: u64, passing: impl Fn(usize) -> u64) -> TileBits {
    let within = |first, reach| line_mask(first, |value| value.unsigned_abs() <= reach);
    let (columns_inside, rows_inside) = (within(corner.x, n), within(corner.y, n));
    let (near_columns, near_rows) = (within(corner.x, AXIS_MARGIN), within(corner.y, AXIS_MARGIN));
    std::array::from_fn(|row| {
        let near_axis = near_columns | whole_row(near_rows, row);
        columns_inside & whole_row(rows_inside, row) & (near_axis | passing(row))
    })
}

/// Which of the 64 numbers from `first` on are multiples of `factor`.
fn multiples(first: i64, factor: u64) -> u64 {
    let offset = (-first).rem_euclid(factor as i64) as usize;
    (offset..SIDE).step_by(factor as usize).fold(0, |mask, bit| mask | 1 << bit)
}
