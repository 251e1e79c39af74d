//! The reasons for a count or an N-th number: the ranks that `rank.rs` works with, as data.

use dashu_int::ops::Abs;
use dashu_int::{IBig, UBig};

use super::digits::Digits;
use super::lazy_integer::LazyInteger;
use super::rank::{add_shorter_numbers, value_in_base};
use super::sequence::Sequence;
use crate::error::Result;
use crate::util::number::{Integer, Numeral};

/// How the allowed numbers from 1 to a positive N are counted, digit by digit.
///
/// The count is the sum of each digit's [`contribution`](Self::contribution), of 1 if N itself
/// [is allowed](Self::is_allowed), and of the [`adjustment`](Self::adjustment).
///
/// ```
/// use puzl::count_no_one::{Digits, Sequence};
///
/// let explanation = Sequence::new(Digits::without("1", 10)?).explain_count(&2025.into())?;
/// let breakdown = explanation.positive.unwrap();
/// assert_eq!(breakdown.ranks(), [1, 0, 1, 4]);
/// assert_eq!([0, 1, 2, 3].map(|place| breakdown.contribution(place)), [729, 0, 9, 4].map(Into::into));
/// assert!(breakdown.is_allowed() && breakdown.adjustment() == (-1).into());
/// assert_eq!(breakdown.count().to_u64(), Some(742));
/// # Ok::<(), puzl::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Breakdown {
    allowed: Digits,
    number: LazyInteger,
    digits: String,
    ranks: Vec<u8>,
    is_allowed: bool,
    count: Integer,
}

impl Breakdown {
    /// The breakdown of `number`, unless that is 0 or less.
    fn of(allowed: &Digits, number: Numeral) -> Option<Self> {
        if number.is_negative() || number.to_u64() == Some(0) {
            return None;
        }
        let digits = number.digits(allowed.base).into_owned();
        let (ranks, is_allowed) = allowed.ranks_of(digits.as_bytes());
        let count = Integer::from_big(allowed.count(digits.as_bytes()));
        let (allowed, number) = (allowed.clone(), LazyInteger(number));
        Some(Self { allowed, number, digits, ranks, is_allowed, count })
    }

    /// N.
    pub fn number(&self) -> &LazyInteger {
        &self.number
    }

    /// N's digits, in the base that digits are judged in.
    pub fn digits(&self) -> &str {
        &self.digits
    }

    /// For each of those, how many allowed digits are smaller. It ends with the first banned digit.
    pub fn ranks(&self) -> &[u8] {
        &self.ranks
    }

    /// Whether N has only allowed digits.
    pub fn is_allowed(&self) -> bool {
        self.is_allowed
    }

    /// How many strings of allowed digits, as long as N, first fall below it at this `place`,
    /// counted from 0 at the left. It is 0 past the end of the [`ranks`](Self::ranks).
    pub fn contribution(&self, place: usize) -> Integer {
        let Some(&rank) = self.ranks.get(place) else { return 0.into() };
        let digits_after = self.digits.len() - 1 - place;
        Integer::from_big(UBig::from(self.allowed.len()).pow(digits_after) * rank)
    }

    /// What corrects the sum for the numbers that are shorter than N. If the digit 0 is allowed,
    /// the contributions include those already, with zeros in front, but also 0 itself; so it is
    /// −1. Otherwise it is how many allowed numbers are shorter.
    pub fn adjustment(&self) -> Integer {
        if self.allowed.allows(0) {
            return (-1).into();
        }
        let mut places = vec![0; self.digits.len()];
        add_shorter_numbers(&mut places);
        Integer::from_big(value_in_base(places, self.allowed.len()))
    }

    /// How many of the numbers from 1 to N are allowed.
    pub fn count(&self) -> &Integer {
        &self.count
    }
}

/// How the count of a range is put together from counts that start at 1. It is `positive` +
/// `negative` − `left_out`, plus 1 if `counts_zero`. See [`Breakdown`] for an example.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct CountExplanation {
    /// From 1 up to the end of the range, if it has positive numbers.
    pub positive: Option<Breakdown>,
    /// From −1 down to the start of the range, as their mirror images, if it has negative numbers.
    pub negative: Option<Breakdown>,
    /// Those of either kind that lie between 0 and the range, if there are any.
    pub left_out: Option<Breakdown>,
    /// Whether 0 is in the range and is allowed.
    pub counts_zero: bool,
}

/// How the N-th number is found.
///
/// Its place among the positive ones is N + `positives_skipped` − `negatives`, less 1 if
/// `counts_zero`. If it is negative, the place of its mirror image is `negatives` + 1 − N.
///
/// ```
/// use puzl::count_no_one::{Digits, Sequence};
///
/// let from_ten = Sequence::starting_at(Digits::without("1", 10)?, &10.into());
/// let explanation = from_ten.explain_nth(&5.into())?.unwrap();
/// assert_eq!(explanation.positives_skipped.to_u64(), Some(8));
/// let breakdown = explanation.breakdown.unwrap();
/// assert_eq!((breakdown.count().to_u64(), breakdown.ranks()), (Some(13), &[1, 4][..]));
/// assert_eq!(explanation.number.to_u64(), Some(25));
/// # Ok::<(), puzl::Error>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct NthExplanation {
    /// The N-th number.
    pub number: LazyInteger,
    /// Whether it is below 0.
    pub is_negative: bool,
    /// The allowed positive numbers before the start.
    pub positives_skipped: Integer,
    /// The allowed negative numbers from the start on.
    pub negatives: Integer,
    /// Whether 0 is allowed, and is not before the start.
    pub counts_zero: bool,
    /// The digits of the number without its sign, whose count is that place. `None` for 0.
    pub breakdown: Option<Breakdown>,
}

impl Sequence {
    /// The reasons for [`count`](Self::count).
    pub fn explain_count(&self, n: &LazyInteger) -> Result<CountExplanation> {
        self.check_end(&n.0)?;
        let start = self.start.clone().unwrap_or(IBig::ONE);
        let end = n.0.to_integer();
        if end < start {
            let (positive, negative, left_out) = (None, None, None);
            return Ok(CountExplanation { positive, negative, left_out, counts_zero: false });
        }
        let nearest_to_zero = IBig::ZERO.clamp(start.clone(), end);
        let breakdown = |number: IBig| Breakdown::of(&self.digits, Numeral::from(&number));
        Ok(CountExplanation {
            positive: Breakdown::of(&self.digits, n.0.clone()),
            negative: breakdown(-start),
            counts_zero: nearest_to_zero.is_zero() && self.digits.allows(0),
            left_out: breakdown(nearest_to_zero.abs() - 1),
        })
    }

    /// The reasons for [`nth`](Self::nth), if there is such a number.
    pub fn explain_nth(&self, n: &LazyInteger) -> Result<Option<NthExplanation>> {
        let Some(number) = self.nth_lazy(n)? else { return Ok(None) };
        let allows_zero = self.digits.allows(0);
        let at_least_zero = |count: IBig| Integer::from_big(count.max(IBig::ZERO));
        Ok(Some(NthExplanation {
            is_negative: number.0.is_negative(),
            positives_skipped: at_least_zero(&self.index_before - u8::from(allows_zero)),
            negatives: at_least_zero(-&self.index_before),
            counts_zero: allows_zero && self.index_before <= IBig::ZERO,
            breakdown: Breakdown::of(&self.digits, number.0.clone().without_sign()),
            number,
        }))
    }
}
