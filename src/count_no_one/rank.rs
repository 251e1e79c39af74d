//! From a positive number to its place among the allowed ones, and back.
//!
//! Take N's digits from the left. Any smaller allowed digit may stand in a place, followed by any
//! allowed digits, which makes rank × k^(places left) strings; and the next place counts only if
//! N's own digit is allowed. That is a numeral in base k, and it counts the strings of N's length.
//! If 0 is allowed, those with leading zeros are the shorter numbers. If not, the shorter numbers
//! are k + k² + …, which is the numeral 11…10.

use dashu_int::UBig;
use dashu_int::ops::EstimatedLog2;

use super::digits::{Digits, symbol, value};
use crate::limit::LimitError;
use crate::util::limits;

impl Digits {
    /// How many of 1..=`n` are allowed.
    #[inline]
    pub(super) fn count_word(&self, n: u64) -> u64 {
        // Division by a constant is a multiplication.
        if self.base == 10 {
            self.count_word_in(n, 10)
        } else {
            self.count_word_in(n, self.base.into())
        }
    }

    /// From the right, a banned digit discards all that came after it. The result is at most `n`,
    /// so it does not matter that a step on the way may wrap.
    #[inline(always)]
    fn count_word_in(&self, mut n: u64, base: u64) -> u64 {
        let (mut strings, mut weight, mut shorter) = (1u64, 1u64, 0u64);
        loop {
            let digit = (n % base) as u8;
            let kept = strings * u64::from(self.allows(digit));
            strings = weight.wrapping_mul(self.rank(digit).into()).wrapping_add(kept);
            n /= base;
            if n == 0 {
                return if self.allows(0) { strings.wrapping_sub(1) } else { strings + shorter };
            }
            weight *= u64::from(self.len());
            shorter = shorter.wrapping_add(weight);
        }
    }

    /// How many of 1..=N are allowed, where `n` is N in this base.
    pub(super) fn count(&self, n: &[u8]) -> UBig {
        let banned = n.iter().position(|&digit| !self.allows(value(digit)));
        let counted = banned.map_or(n.len(), |at| at + 1);
        let shorter = u8::from(!self.allows(0));
        let mut places = vec![shorter; n.len()];
        places
            .iter_mut()
            .zip(&n[..counted])
            .for_each(|(place, &digit)| *place += self.rank(value(digit)));
        places[n.len() - 1] -= shorter;
        numeral(places, self.len()) + u8::from(banned.is_none()) - u8::from(self.allows(0))
    }

    /// The digits of the `index`-th allowed number from 1, unless no positive number is allowed.
    pub(super) fn nth(&self, index: &UBig) -> Result<Option<Vec<u8>>, LimitError> {
        let (symbols, k) = (self.symbols(), self.len());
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
        let mut places: Vec<u8> = index.in_radix(k).to_string().bytes().map(value).collect();
        if !self.allows(0) {
            // Without a zero, places run from 1 to k: take 11…1 away, borrowing as in school.
            let mut borrow = 0;
            for place in places.iter_mut().rev() {
                let rest = *place + k - 1 - borrow;
                (*place, borrow) = if rest < k { (rest, 1) } else { (rest - k, 0) };
            }
            places.drain(..usize::from(borrow));
        }
        Ok(Some(places.into_iter().map(|place| symbols[usize::from(place)]).collect()))
    }
}

/// The value of `places` in base `k`, where a place may be as large as k + 1.
fn numeral(mut places: Vec<u8>, k: u8) -> UBig {
    if k < 2 {
        return (u64::from(k) * places.iter().map(|&place| u64::from(place)).sum::<u64>()).into();
    }
    places.splice(..0, [0, 0]);
    let mut carry = 0;
    for place in places.iter_mut().rev() {
        let sum = *place + carry;
        carry = u8::from(sum >= k) + u8::from(sum >= 2 * k);
        *place = symbol(sum - carry * k);
    }
    let text = std::str::from_utf8(&places).expect("symbols are ASCII");
    UBig::from_str_radix(text, k.into()).expect("every place was carried below k")
}
