//! Stepping from one allowed number to the next, a digit at a time.

use std::cmp::Ordering;

use super::digits::{Digits, value};

/// An allowed integer, as its sign and its digits in ASCII.
pub(super) struct Odometer<'a> {
    digits: &'a Digits,
    symbols: Vec<u8>,
    pub(super) negative: bool,
    pub(super) places: Vec<u8>,
}

impl<'a> Odometer<'a> {
    pub(super) fn new(digits: &'a Digits, negative: bool, places: Vec<u8>) -> Self {
        Self { digits, symbols: digits.symbols(), negative, places }
    }

    /// How this number compares with another of the same base.
    pub(super) fn compare(&self, negative: bool, places: &[u8]) -> Ordering {
        let magnitude =
            self.places.len().cmp(&places.len()).then_with(|| self.places[..].cmp(places));
        negative.cmp(&self.negative).then(if self.negative {
            magnitude.reverse()
        } else {
            magnitude
        })
    }

    /// Moves to the next allowed integer. False if there is none.
    pub(super) fn advance(&mut self) -> bool {
        let (first, last) = (self.symbols[0], self.symbols[self.symbols.len() - 1]);
        if self.negative {
            if !self.turn(first, last, -1) || self.places[0] == b'0' && self.places.len() > 1 {
                self.places.remove(0);
            }
            self.negative = !matches!(self.places[..], [] | [b'0']);
            if self.places.is_empty() {
                self.places.push(first);
            }
        } else if !self.turn(last, first, 1) {
            let Some(&leading) = self.symbols.iter().find(|&&symbol| symbol != b'0') else {
                return false;
            };
            self.places.insert(0, leading);
        }
        true
    }

    /// Turns the last wheel by `step`; one that is at its `end` goes to `restart` and turns the
    /// next. False if every wheel did.
    fn turn(&mut self, end: u8, restart: u8, step: isize) -> bool {
        for place in self.places.iter_mut().rev() {
            if *place != end {
                *place = self.symbols
                    [usize::from(self.digits.rank(value(*place))).wrapping_add_signed(step)];
                return true;
            }
            *place = restart;
        }
        false
    }
}
