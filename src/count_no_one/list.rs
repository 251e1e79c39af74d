//! Listing the allowed integers, in time proportional to what is listed.

use std::io::Write;

use super::lazy_integer::LazyInteger;
use super::odometer::Odometer;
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
    /// The number that was given last or, before the first call, the first one.
    current: Option<Odometer>,
    has_started: bool,
    /// The sign of the end, and its digits in the base of the sequence.
    end_is_negative: bool,
    end_digits: Vec<u8>,
    /// Room for a number that has to be converted to decimal.
    decimal: Vec<u8>,
}

impl Sequence {
    /// Its numbers that are at most `n`. A negative `n` needs [`starting_at`](Self::starting_at).
    pub fn list(&self, n: &LazyInteger) -> Result<List> {
        self.check_end(&n.0)?;
        Ok(List {
            current: self.at(&self.index_before + 1)?,
            has_started: false,
            end_is_negative: n.0.is_negative(),
            end_digits: n.0.digits(self.digits.base).into_owned().into_bytes(),
            decimal: vec![],
        })
    }
}

impl List {
    /// The next number in decimal, as ASCII. For printing, this is quicker than [`Iterator::next`].
    #[inline]
    pub fn next_decimal(&mut self) -> Option<&[u8]> {
        self.advance();
        let current = self.current.as_ref()?;
        current.as_decimal().or_else(|| {
            self.decimal.clear();
            write!(self.decimal, "{}", current.to_numeral()).expect("a vector takes any bytes");
            Some(&self.decimal)
        })
    }

    #[inline]
    fn advance(&mut self) {
        let Some(current) = &mut self.current else { return };
        let exists = !self.has_started || current.advance();
        self.has_started = true;
        if !exists || current.compare(self.end_is_negative, &self.end_digits).is_gt() {
            self.current = None;
        }
    }
}

impl Iterator for List {
    type Item = Integer;

    fn next(&mut self) -> Option<Integer> {
        self.advance();
        Some(Integer::from_big(self.current.as_ref()?.to_numeral().to_integer()))
    }
}
