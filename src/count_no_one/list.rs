//! Listing the allowed integers, in time proportional to what is listed.
//!
//! A list steps from one to the next as an odometer does whose wheels have only the allowed digits.
//! Most steps turn only the last wheel.

use std::io::Write;

use dashu_int::Sign;

use super::digits::{Digits, value};
use super::sequence::Sequence;
use crate::error::Result;
use crate::util::number::Integer;

/// The integers of a [`Sequence`] up to an end, in rising order.
///
/// ```
/// use puzl::count_no_one::{Digits, Sequence};
///
/// let mut list = Sequence::new(Digits::only("27", 10)?).list(&100.into())?;
/// assert_eq!(list.next_decimal(), Some(&b"2"[..]));
/// let rest: Vec<u64> = list.filter_map(|number| number.to_u64()).collect();
/// assert_eq!(rest, [7, 22, 27, 72, 77]);
/// # Ok::<(), puzl::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct List {
    digits: Digits,
    /// The allowed digits in rising order, as ASCII.
    symbols: Vec<u8>,
    /// The number that was given last or, before the first call, the first one. It is `None` once
    /// the list has ended.
    current: Option<Odometer>,
    has_started: bool,
    end: Odometer,
    /// Room for a number that has to be converted to decimal.
    decimal: Vec<u8>,
}

/// An integer as it is written in the base of a list.
#[derive(Debug, Clone)]
struct Odometer {
    sign: Sign,
    /// The digits of the absolute value, as ASCII.
    wheels: Vec<u8>,
}

impl Sequence {
    /// Its numbers that are at most `n`. A negative `n` needs [`starting_at`](Self::starting_at).
    pub fn list(&self, n: &Integer) -> Result<List> {
        self.check_end(n)?;
        let sign = if n.is_negative() { Sign::Negative } else { Sign::Positive };
        Ok(List {
            digits: self.digits.clone(),
            symbols: self.digits.allowed().into_bytes(),
            current: self
                .at(&self.index_before + 1)?
                .map(|(sign, wheels)| Odometer { sign, wheels }),
            has_started: false,
            end: Odometer { sign, wheels: n.digits(self.digits.base).as_bytes().into() },
            decimal: vec![],
        })
    }
}

impl List {
    /// The next number in decimal, as ASCII. For printing, this is quicker than [`Iterator::next`].
    #[inline]
    pub fn next_decimal(&mut self) -> Option<&[u8]> {
        self.advance();
        let Odometer { sign, wheels } = self.current.as_ref()?;
        if self.digits.base == 10 && *sign == Sign::Positive {
            return Some(wheels);
        }
        self.decimal.clear();
        let number = self.digits.integer(*sign, wheels);
        write!(self.decimal, "{number}").expect("a vector takes any bytes");
        Some(&self.decimal)
    }

    #[inline]
    fn advance(&mut self) {
        let Some(current) = &mut self.current else { return };
        let exists = !self.has_started || current.advance(&self.digits, &self.symbols);
        self.has_started = true;
        if !exists || current.is_above(&self.end) {
            self.current = None;
        }
    }
}

impl Iterator for List {
    type Item = Integer;

    fn next(&mut self) -> Option<Integer> {
        self.advance();
        self.current.as_ref().map(|current| self.digits.integer(current.sign, &current.wheels))
    }
}

impl Odometer {
    #[inline]
    fn is_above(&self, other: &Self) -> bool {
        let by_length = self.wheels.len().cmp(&other.wheels.len());
        let by_size = by_length.then_with(|| self.wheels.iter().cmp(&other.wheels));
        match self.sign {
            Sign::Positive => other.sign == Sign::Negative || by_size.is_gt(),
            Sign::Negative => other.sign == Sign::Negative && by_size.is_lt(),
        }
    }

    /// Moves to the next integer that is written with the `symbols` of `digits`. False if there is
    /// none.
    #[inline]
    fn advance(&mut self, digits: &Digits, symbols: &[u8]) -> bool {
        let (lowest, highest) = (symbols[0], symbols[symbols.len() - 1]);
        // The absolute value of a negative number goes down.
        let (end, restart, step) = match self.sign {
            Sign::Positive => (highest, lowest, 1),
            Sign::Negative => (lowest, highest, -1),
        };
        // The wheels at their end restart, and turn the one before them.
        let turning = self.wheels.iter().rposition(|&wheel| wheel != end);
        self.wheels[turning.map_or(0, |place| place + 1)..].fill(restart);
        if let Some(place) = turning {
            let rank = usize::from(digits.rank(value(self.wheels[place])));
            self.wheels[place] = symbols[rank.wrapping_add_signed(step)];
        }
        if self.sign == Sign::Negative {
            // A wheel falls away as from −100 to −099, or, if 0 is banned, from −111 to −999.
            if turning.is_none() || self.wheels[0] == b'0' {
                self.wheels.remove(0);
            }
            if self.wheels.is_empty() {
                *self = Self { sign: Sign::Positive, wheels: vec![lowest] };
            }
        } else if turning.is_none() {
            // As from 99 to 100, a new wheel starts at the lowest digit that can lead a number.
            let Some(&leading) = symbols.iter().find(|&&symbol| symbol != b'0') else {
                return false;
            };
            self.wheels.insert(0, leading);
        }
        true
    }
}
