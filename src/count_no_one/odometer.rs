//! Stepping from one allowed integer to the next, as an odometer does whose wheels have only the
//! allowed digits. Most steps turn only the last wheel.

use std::cmp::Ordering;

use super::digits::{Digits, value};
use crate::util::number::Numeral;

/// An allowed integer.
#[derive(Debug, Clone)]
pub(super) struct Odometer {
    digits: Digits,
    /// The allowed digits in rising order, as ASCII.
    symbols: Vec<u8>,
    is_negative: bool,
    /// The digits of the absolute value, as ASCII.
    wheels: Vec<u8>,
}

impl Odometer {
    pub fn new(digits: &Digits, is_negative: bool, wheels: Vec<u8>) -> Self {
        Self { digits: digits.clone(), symbols: digits.allowed().into_bytes(), is_negative, wheels }
    }

    pub fn to_numeral(&self) -> Numeral {
        Numeral::from_digits(self.is_negative, &self.wheels, self.digits.base)
    }

    /// The number in decimal, if its wheels show just that.
    #[inline]
    pub fn as_decimal(&self) -> Option<&[u8]> {
        (self.digits.base == 10 && !self.is_negative).then_some(&self.wheels)
    }

    /// How this number compares with the one that has this sign and these `digits` of the same
    /// base.
    #[inline]
    pub fn compare(&self, is_negative: bool, digits: &[u8]) -> Ordering {
        let by_sign = is_negative.cmp(&self.is_negative);
        let by_size =
            self.wheels.len().cmp(&digits.len()).then_with(|| self.wheels.iter().cmp(digits));
        by_sign.then(if self.is_negative { by_size.reverse() } else { by_size })
    }

    /// Moves to the next allowed integer. False if there is none.
    #[inline]
    pub fn advance(&mut self) -> bool {
        let lowest = self.symbols[0];
        let highest = self.symbols[self.symbols.len() - 1];
        if self.is_negative {
            self.count_down(lowest, highest);
        } else if !self.turn(highest, lowest, 1) {
            // As from 99 to 100, a new wheel starts at the lowest digit that can lead a number.
            let Some(&leading) = self.symbols.iter().find(|&&symbol| symbol != b'0') else {
                return false;
            };
            self.wheels.insert(0, leading);
        }
        true
    }

    /// Advances a negative number, whose absolute value goes down.
    fn count_down(&mut self, lowest: u8, highest: u8) {
        // A wheel falls away as from −100 to −099, or, if 0 is banned, from −111 to −999.
        if !self.turn(lowest, highest, -1) || self.wheels[0] == b'0' && self.wheels.len() > 1 {
            self.wheels.remove(0);
        }
        self.is_negative = !matches!(self.wheels[..], [] | [b'0']);
        if self.wheels.is_empty() {
            self.wheels.push(lowest);
        }
    }

    /// Turns the last wheel by `step`. A wheel that is at its `end` goes to `restart` and turns the
    /// one before it. False if every wheel did that.
    #[inline]
    fn turn(&mut self, end: u8, restart: u8, step: isize) -> bool {
        for wheel in self.wheels.iter_mut().rev() {
            if *wheel != end {
                let rank = usize::from(self.digits.rank(value(*wheel)));
                *wheel = self.symbols[rank.wrapping_add_signed(step)];
                return true;
            }
            *wheel = restart;
        }
        false
    }
}
