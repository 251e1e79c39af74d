//! The two prime rules. Within a square, each allows the points that are near an axis, and those
//! that pass a test of its own.
//!
//! Neither tests a tile point by point. A prime coordinate allows a whole row or column, and a
//! common factor is found by a sieve. That makes a count 74 and 39 times as quick as a walk.

use rustc_hash::FxHashMap;

use super::meter::{DIVISION_WORK, Meter};
use super::plane::{Point, SIDE, TileBits, line_mask, set_bits, whole_row};

/// Both rules allow the points this near to an axis, so that the monkey can leave the origin.
pub(super) const AXIS_MARGIN: u64 = 2;

/// The work of putting a tile together from masks of its rows and columns.
const TILE_WORK: u64 = 300;

/// The work of clearing the multiples of one prime from a tile.
const SIEVE_WORK_PER_PRIME: u64 = 15;

/// Finding the prime factors of a tile's rows takes |y| divisions, so beyond this |y| points are
/// tested one by one instead.
const FARTHEST_SIEVED_ROW: u64 = 1 << 20;

/// What a point that is not near an axis must pass.
#[derive(Debug, Clone, Copy)]
pub(super) enum PrimeTest {
    /// |x| or |y| is prime.
    EitherPrime,
    /// x and y have no common factor.
    Coprime,
}

/// What has been worked out for some tiles, and will serve for others in line with them.
#[derive(Default)]
pub(super) struct Sieve {
    /// For the first of 64 consecutive numbers, which of them are prime.
    prime_masks: FxHashMap<i64, u64>,
    /// For the first of 64 rows, each prime that divides some of them, with the mask of those.
    row_factors: FxHashMap<i64, Vec<(u64, u64)>>,
}

impl PrimeTest {
    /// Whether its rule allows the point with these |x| and |y|, within the square `n`.
    pub fn allows(self, n: u64, x: u64, y: u64, meter: &Meter) -> bool {
        let passes = || match self {
            Self::EitherPrime => meter.is_prime(x) || meter.is_prime(y),
            Self::Coprime => meter.gcd(x, y) == 1,
        };
        x.max(y) <= n && (x.min(y) <= AXIS_MARGIN || passes())
    }
}

impl Sieve {
    /// The points of the tile at `corner` that the rule allows, unless it is too far out to sieve.
    pub fn tile(
        &mut self,
        test: PrimeTest,
        n: u64,
        corner: Point,
        meter: &Meter,
    ) -> Option<TileBits> {
        let passing = match test {
            PrimeTest::EitherPrime => self.either_prime(corner, meter),
            PrimeTest::Coprime => self.coprime(corner, meter)?,
        };
        meter.charge(TILE_WORK);
        let within = |first, reach| line_mask(first, |value| value.unsigned_abs() <= reach);
        let (columns_inside, rows_inside) = (within(corner.x, n), within(corner.y, n));
        let near_columns = within(corner.x, AXIS_MARGIN);
        let near_rows = within(corner.y, AXIS_MARGIN);
        Some(std::array::from_fn(|row| {
            let near_axis = near_columns | whole_row(near_rows, row);
            columns_inside & whole_row(rows_inside, row) & (near_axis | passing[row])
        }))
    }

    fn either_prime(&mut self, corner: Point, meter: &Meter) -> TileBits {
        let [columns, rows] = [corner.x, corner.y].map(|first| {
            let find = || line_mask(first, |value| meter.is_prime(value.unsigned_abs()));
            *self.prime_masks.entry(first).or_insert_with(find)
        });
        std::array::from_fn(|row| columns | whole_row(rows, row))
    }

    /// A sieve of Eratosthenes in two dimensions: each prime clears the points where its rows
    /// cross its columns.
    fn coprime(&mut self, corner: Point, meter: &Meter) -> Option<TileBits> {
        let farthest_row = corner.y.unsigned_abs() + SIDE as u64;
        if farthest_row > FARTHEST_SIEVED_ROW {
            return None;
        }
        let factors = self.row_factors.entry(corner.y).or_insert_with(|| {
            meter.charge(farthest_row * DIVISION_WORK);
            (2..farthest_row)
                .map(|factor| (factor, multiples(corner.y, factor)))
                .filter(|&(factor, rows)| rows != 0 && meter.is_prime(factor))
                .collect()
        });
        let mut coprime = [u64::MAX; SIDE];
        for &(prime, rows) in factors.iter() {
            let columns = multiples(corner.x, prime);
            set_bits(rows).for_each(|row| coprime[row] &= !columns);
        }
        meter.charge(factors.len() as u64 * SIEVE_WORK_PER_PRIME);
        Some(coprime)
    }
}

/// Which of the 64 numbers from `first` on are multiples of `factor`.
fn multiples(first: i64, factor: u64) -> u64 {
    let offset = (-first).rem_euclid(factor as i64) as usize;
    (offset..SIDE).step_by(factor as usize).fold(0, |mask, bit| mask | 1 << bit)
}
