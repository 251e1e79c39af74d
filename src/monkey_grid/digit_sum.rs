//! The shape of a digit-sum region, in any base and around any point, without a step being taken.
//!
//! # Around the origin
//!
//! Write s for the decimal digit sum, and cut a quadrant into blocks of 10×10. In the block (X, Y)
//! the allowed points are a triangle on its low corner, all connected. The triangle touches the
//! next block, 9 points along, exactly when s(X) + s(Y) ≤ N − 9, and the monkey then lands on a
//! block whose own sum is at most one more. So the blocks pose the same puzzle with a smaller N.
//! By induction, in any base b, the point (x, y) is reachable exactly when
//!
//! ```text
//! s(x / b^k) + s(y / b^k) ≤ cap(k)   for every k,
//! cap(0) = N,   cap(k) = max(0, N + 1 − (b − 1)k).
//! ```
//!
//! For N = 19 the caps are 19, 11, 2, 0. The point 298,0 is reachable, since 298, 29 and 2 have the
//! sums 19, 11 and 2. The point 300,0 is allowed, but its hundreds digit is above the cap of 2. The
//! decimal criterion is also in the repository clawtros/digitsum.
//!
//! # Around any other point
//!
//! A block of side b^k whose leading digits add up to t > cap(k) is *closed*: every way in or out
//! crosses a number that ends in k top digits, such as 299 or 399, and all those points are
//! refused. Inside it the leading digits are fixed, so the rule is that of N − t on the remaining
//! digits. The region around a point is therefore one quadrant of the region for N − t, placed at
//! the corner of the smallest closed block that holds the point, and mirrored in any axis that the
//! corner is on.

use dashu_int::ops::{DivRem, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::meter::Meter;
use super::plane::{BigPoint, Point};
use crate::util::number::Integer;

/// The rule that the digits of |x| and |y| in `base` add up to at most `n`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct DigitSumRule {
    /// No point has a digit sum near 2^64, so a larger N is stored as 2^64 − 1.
    pub n: u64,
    pub base: u32,
}

/// The points that are connected to some allowed point. Two points are connected exactly when
/// their regions are equal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Region {
    /// Its point that is nearest to the origin.
    pub corner: BigPoint,
    /// The digit sum of the corner.
    pub corner_sum: u64,
    /// The number of axes that the corner is on, and that the region is therefore mirrored in.
    pub mirrors: u8,
    /// The rule that holds for the offsets from the corner: what that leaves of N.
    pub offset_rule: DigitSumRule,
    /// The k of the closed block of side b^k that holds it, or `None` around the origin.
    pub block_digits: Option<usize>,
}

impl DigitSumRule {
    /// The most that the digits of a reachable point may add up to, without the last `dropped`
    /// digits of each coordinate.
    pub fn cap(self, dropped: usize) -> u64 {
        match dropped {
            0 => self.n,
            _ => self.n.saturating_sub(self.top_digit() * dropped as u64 - 1),
        }
    }

    /// The largest digit of the base.
    pub fn top_digit(self) -> u64 {
        u64::from(self.base - 1)
    }

    /// The smallest number that the rule refuses on an axis, such as 299 for N = 19. That is also
    /// the number of points on a half axis of the region, from the origin on.
    pub fn half_axis(self) -> UBig {
        let (top_digits, rest) = ((self.n + 1) / self.top_digit(), (self.n + 1) % self.top_digit());
        UBig::from(self.base).pow(top_digits as usize) * (rest + 1) - 1u8
    }

    /// [`half_axis`](Self::half_axis), or `u64::MAX` if it is larger. This is quick for any N.
    pub fn saturating_half_axis(self) -> u64 {
        let n = self.n.min(u64::from(u64::BITS) * self.top_digit());
        u64::try_from(Self { n, ..self }.half_axis()).unwrap_or(u64::MAX)
    }

    /// The digits of |`value`|, from the units up.
    pub fn digits(self, value: &IBig) -> Vec<u8> {
        let value = Integer::from_big(value.clone());
        let value_of = |digit| char::from(digit).to_digit(self.base).expect("a digit of the base");
        value.digits(self.base as u8).bytes().rev().map(|digit| value_of(digit) as u8).collect()
    }

    pub fn digit_sum(self, value: &IBig) -> u64 {
        sum(&self.digits(value))
    }

    /// The region around `point`, or `None` if the rule refuses it.
    pub fn region(self, point: &BigPoint) -> Option<Region> {
        let (x_digits, y_digits) = (self.digits(&point.x), self.digits(&point.y));
        let digit = |digits: &[u8], place| u64::from(digits.get(place).copied().unwrap_or(0));
        let mut leading_sum = sum(&x_digits) + sum(&y_digits);
        let mut dropped = 0;
        while leading_sum > 0 && leading_sum <= self.cap(dropped) {
            leading_sum -= digit(&x_digits, dropped) + digit(&y_digits, dropped);
            dropped += 1;
        }
        let (corner, block_digits) = match (leading_sum, dropped) {
            (0, _) => (BigPoint::default(), None),
            (_, 0) => return None,
            _ => {
                // The remainder has the sign of the coordinate, so this rounds toward the axis.
                let side = IBig::from(self.base).pow(dropped);
                let [x, y] = [&point.x, &point.y].map(|value| value - value % &side);
                (BigPoint { x, y }, Some(dropped))
            }
        };
        let mirrors = u8::from(corner.x.is_zero()) + u8::from(corner.y.is_zero());
        let offset_rule = Self { n: self.n - leading_sum, ..self };
        Some(Region { corner, corner_sum: leading_sum, mirrors, offset_rule, block_digits })
    }

    /// The rule as it is seen from `centre`, however far out that is: it takes a point's offset
    /// from there. That lets a walk, whose points have 64 bits, explore the neighbourhood.
    pub fn seen_from(self, centre: &BigPoint) -> impl Fn(Point) -> bool + use<> {
        let (x_sum, y_sum) = (self.sums_around(&centre.x), self.sums_around(&centre.y));
        move |offset| x_sum(offset.x) + y_sum(offset.y) <= self.n
    }

    /// The digit sum of |`centre` + offset|, for an offset that a walk can cover. Such an offset
    /// changes the digits that fit a word, and those above them by at most a borrow or a carry.
    fn sums_around(self, centre: &IBig) -> impl Fn(i64) -> u64 + use<> {
        let base = i64::from(self.base);
        let block = base.pow((i64::MAX / 2).ilog(base));
        let (high, low) = centre.div_rem(block);
        let high_sums = [-1, 0, 1].map(|carry| self.digit_sum(&(&high + carry)));
        let high_sign = high.cmp(&IBig::ZERO) as i64;
        move |offset| {
            // The lower digits must have the sign of the higher ones, where there are any.
            let sign = if high_sign == 0 { (low + offset).signum() } else { high_sign };
            let carry = sign * (sign * (low + offset)).div_euclid(block);
            let low = (low + offset).abs_diff(carry * block);
            high_sums[(carry + 1) as usize] + Meter::default().digit_sum(low, self.base)
        }
    }

    /// The two refused lines, the lower first, that close a block of side b^`block_digits` across
    /// one coordinate. The block of side 100 at 300 lies between 299 and 399, and the one at 0,
    /// with its mirror image, between −99 and 99.
    pub fn closing_lines(self, corner: &IBig, block_digits: usize) -> (IBig, IBig) {
        let start = IBig::from(corner.unsigned_abs());
        let outer = &start + IBig::from(self.base).pow(block_digits) - 1u8;
        let inner = if corner.is_zero() { -&outer } else { start - 1u8 };
        if *corner < IBig::ZERO { (-outer, -inner) } else { (inner, outer) }
    }
}

fn sum(digits: &[u8]) -> u64 {
    digits.iter().map(|&digit| u64::from(digit)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_around_a_far_centre_follow_borrows_and_carries() {
        for base in [2, 3, 10, 36] {
            let rule = DigitSumRule { n: 0, base };
            let powers = (0..70).map(|exponent| IBig::from(base).pow(exponent));
            for centre in powers.flat_map(|power| [&power - 2, 2 - &power, 7 * &power, -power]) {
                let sum_at = rule.sums_around(&centre);
                for offset in [-70_000_000, -3, -2, -1, 0, 1, 2, 3, 70_000_000] {
                    let expected = rule.digit_sum(&(&centre + offset));
                    assert_eq!(sum_at(offset), expected, "{centre} + {offset} in base {base}");
                }
            }
        }
    }
}
