//! The digit-sum region around the origin, without walking it.
//!
//! Write s for the digit sum, and cut a quadrant into blocks of 10×10. In the block (X, Y) the
//! allowed points are a triangle on its low corner, all connected. The triangle touches the next
//! block, 9 points along, exactly when s(X) + s(Y) ≤ N − 9, and the monkey then lands on a block
//! whose own sum is at most one more. So the blocks pose the same puzzle with a smaller limit, and
//! by induction (x, y) is reachable exactly when
//!
//! ```text
//! s(x / 10^k) + s(y / 10^k) ≤ cap(k)   for every k,
//! cap(0) = N,   cap(k) = max(0, N + 1 − 9k).
//! ```
//!
//! The criterion is also in the repository clawtros/digitsum. To count, build x and y from their
//! leading digits, keep the number of pairs with each digit sum, and cut that table at each cap.
//! There are N/9 levels of N sums of N digits, hence the cubic cost.

use dashu_int::{IBig, UBig};

use crate::monitor::Monitor;
use crate::util::number::Numeral;

/// The number of points reachable from the origin.
pub(super) fn count(n: usize, monitor: &dyn Monitor) -> UBig {
    let levels = (n + 1).div_ceil(9);
    // `pairs[i]` have the digit sum `least + i`. The `free` ones are so far below the caps that any
    // digits may follow; keeping them as one number saves five eighths of the work.
    let (mut pairs, mut least, mut free) = (vec![UBig::ONE], 0, UBig::ZERO);
    for level in (0..levels).rev() {
        while !pairs.is_empty() && least + 18 * (level + 1) <= n {
            free += pairs.remove(0);
            least += 1;
        }
        free *= 100u8;
        let sums = (cap(n as u64, level) as usize + 1 - least).min(pairs.len() + 18);
        pairs.resize(sums, UBig::ZERO);
        append_digit(&mut pairs);
        append_digit(&mut pairs);
        monitor.progress((levels - level) as u64, Some(levels as u64));
    }
    let quadrant = pairs.iter().sum::<UBig>() + free;
    // Four quadrants share four half axes, each as long as the way to the wall, and the origin.
    4u8 * (quadrant - wall(n)) + 1u8
}

/// The first point of an axis that is refused: the smallest number whose digit sum is `n` + 1.
pub(super) fn wall(n: usize) -> UBig {
    UBig::from(10u8).pow((n + 1) / 9) * ((n + 1) % 9 + 1) - 1u8
}

/// Whether the rule allows (`x`, `y`).
pub(crate) fn is_allowed(n: u64, x: &IBig, y: &IBig) -> bool {
    columns(x, y).iter().map(|&sum| u64::from(sum)).sum::<u64>() <= n
}

/// Whether (`x`, `y`) is reachable from the origin.
pub(crate) fn is_reachable(n: u64, x: &IBig, y: &IBig) -> bool {
    let mut sum = 0;
    columns(x, y).iter().enumerate().rev().all(|(level, &digits)| {
        sum += u64::from(digits);
        sum <= cap(n, level)
    })
}

fn cap(n: u64, level: usize) -> u64 {
    if level == 0 { n } else { n.saturating_sub(9 * level as u64 - 1) }
}

/// For each power of ten from the units up, the digit of |`x`| plus the digit of |`y`|.
fn columns(x: &IBig, y: &IBig) -> Vec<u8> {
    let mut sums = vec![];
    for numeral in [Numeral::from(x), Numeral::from(y)] {
        let digits = numeral.digits(10);
        sums.resize(sums.len().max(digits.len()), 0);
        sums.iter_mut().zip(digits.bytes().rev()).for_each(|(sum, digit)| *sum += digit - b'0');
    }
    sums
}

/// Makes each entry the sum of itself and the nine before it, in place: a running total, less the
/// running total ten entries back.
fn append_digit(table: &mut [UBig]) {
    for sum in 1..table.len() {
        let (before, rest) = table.split_at_mut(sum);
        rest[0] += &before[sum - 1];
    }
    for sum in (10..table.len()).rev() {
        let (before, rest) = table.split_at_mut(sum);
        rest[0] -= &before[sum - 10];
    }
}
