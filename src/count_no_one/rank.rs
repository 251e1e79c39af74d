//! From a positive number to its place among the allowed ones, and back.
//!
//! Let k digits be allowed. A string of digits that comes before N starts as N does, then has a
//! smaller allowed digit, and then any allowed digits. So a digit of N with d digits after it
//! contributes its rank × k^d strings, and together those make a numeral in base k. The digits
//! after a banned one contribute nothing, as no allowed string starts that way. For N = 2315
//! without the 1:
//!
//! | Digit | Smaller allowed digits | Strings |
//! |---|---|---|
//! | 2 | 0 | 0???, which are 1 × 9³ = 729 |
//! | 3 | 0 and 2 | 20?? and 22??, which are 2 × 9² = 162 |
//! | 1 | 0 | 230?, which are 1 × 9 = 9 |
//! | 5 | | none, after the banned 1 |
//!
//! That makes 900 strings. N itself would be one more, if it were allowed. If 0 is allowed, the
//! strings with zeros in front are the shorter numbers, but for 0000: so the count here is 899. If
//! it is not, the shorter numbers are k + k² + … more, which is the numeral 11…10 in base k.

use dashu_int::UBig;
use dashu_int::ops::EstimatedLog2;

use super::digits::{Digits, symbol, value};
use crate::limit::LimitError;
use crate::util::limits;
use crate::util::number::radix;

impl Digits {
    /// How many of 1..=N are allowed, where `n` is N's digits in this base, as ASCII.
    pub(super) fn count(&self, n: &[u8]) -> UBig {
        let (mut places, is_allowed) = self.ranks_of(n);
        places.resize(n.len(), 0);
        if !self.allows(0) {
            add_shorter_numbers(&mut places);
        }
        value_in_base(places, self.len()) + u8::from(is_allowed) - u8::from(self.allows(0))
    }

    /// How many allowed numbers have fewer than `length` digits, if the digit 0 is banned.
    pub(super) fn count_shorter(&self, length: usize) -> UBig {
        let mut places = vec![0; length];
        add_shorter_numbers(&mut places);
        value_in_base(places, self.len())
    }

    /// The ranks of the ASCII digits in `n`, up to and including the first that is banned, and
    /// whether all are allowed.
    pub(super) fn ranks_of(&self, n: &[u8]) -> (Vec<u8>, bool) {
        let banned = n.iter().position(|&digit| !self.allows(value(digit)));
        let counted = &n[..banned.map_or(n.len(), |place| place + 1)];
        (counted.iter().map(|&digit| self.rank(value(digit))).collect(), banned.is_none())
    }

    /// [`count`](Self::count), for an N that fits a machine word.
    #[inline]
    pub(super) fn count_word(&self, n: u64) -> u64 {
        // Where the compiler sees that the base is 10, it turns each division into a
        // multiplication.
        if self.base == 10 {
            self.count_word_in(n, 10)
        } else {
            self.count_word_in(n, self.base.into())
        }
    }

    /// Division yields the digits from the right, so here a banned digit discards what the digits
    /// after it have contributed. The result is at most `n`, so a step that wraps does no harm.
    #[inline(always)]
    fn count_word_in(&self, mut n: u64, base: u64) -> u64 {
        // The allowed strings that are at most the digits seen so far. At first that is N itself.
        let mut strings = 1u64;
        let mut place_value = 1u64;
        let mut shorter = 0u64;
        loop {
            let digit = (n % base) as u8;
            let kept = strings * u64::from(self.allows(digit));
            strings = place_value.wrapping_mul(self.rank(digit).into()).wrapping_add(kept);
            n /= base;
            if n == 0 {
                return if self.allows(0) { strings.wrapping_sub(1) } else { strings + shorter };
            }
            place_value *= u64::from(self.len());
            shorter = shorter.wrapping_add(place_value);
        }
    }

    /// The ASCII digits of the `index`-th allowed number from 1, unless no positive one is allowed.
    pub(super) fn nth(&self, index: &UBig) -> Result<Option<Vec<u8>>, LimitError> {
        let symbols = self.allowed().into_bytes();
        let k = self.len();
        let check_length =
            |places: f64| limits::DIGITS.check((places * f64::from(self.base).log10()) as u64);
        match symbols[..] {
            [] | [b'0'] => return Ok(None),
            [only] => {
                let places = usize::try_from(index).unwrap_or(usize::MAX);
                return check_length(places as f64).map(|()| Some(vec![only; places]));
            }
            _ => check_length(f64::from(index.log2_bounds().0) / f64::from(k).log2())?,
        }
        let mut ranks: Vec<u8> = radix::to_digits(index, k).bytes().map(value).collect();
        if !self.allows(0) {
            subtract_ones(&mut ranks, k);
        }
        Ok(Some(ranks.into_iter().map(|rank| symbols[usize::from(rank)]).collect()))
    }
}

/// Adds 11…10 to `places`, without carrying.
fn add_shorter_numbers(places: &mut [u8]) {
    places.iter_mut().rev().skip(1).for_each(|place| *place += 1);
}

/// The value of `places` in base `k`, where a place may be as large as k + 1.
fn value_in_base(mut places: Vec<u8>, k: u8) -> UBig {
    match k {
        0 => return UBig::ZERO,
        1 => return places.iter().map(|&place| u64::from(place)).sum::<u64>().into(),
        _ => {}
    }
    // A carry is at most 2, which in base 2 needs two more places.
    places.splice(..0, [0, 0]);
    let mut carry = 0;
    for place in places.iter_mut().rev() {
        let sum = *place + carry;
        carry = u8::from(sum >= k) + u8::from(sum >= 2 * k);
        *place = symbol(sum - carry * k);
    }
    radix::from_digits(str::from_utf8(&places).expect("symbols are ASCII"), k)
}

/// Takes 11…1 from `places` in base `k`: the shorter numbers, and the number itself. If that is too
/// much, the number is one digit shorter, and dropping the first place leaves its ranks.
fn subtract_ones(places: &mut Vec<u8>, k: u8) {
    let mut borrow = 0;
    for place in places.iter_mut().rev() {
        let rest = *place + k - 1 - borrow;
        (*place, borrow) = if rest < k { (rest, 1) } else { (rest - k, 0) };
    }
    places.drain(..usize::from(borrow));
}
