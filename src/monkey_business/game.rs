//! The rules of a game, and its outcome.

use std::cmp::Reverse;
use std::fmt;

use dashu_int::{IBig, UBig};

use crate::error::{Error, Result};
use crate::explanation::counted;
use crate::util::number::Integer;

/// How long the monkeys play, and what each worry level is divided by after an inspection. It
/// prints as `part 1`, or as `30 rounds, relief 3`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    pub(super) rounds: UBig,
    /// Positive.
    pub(super) relief: IBig,
}

impl Game {
    /// Any number of `rounds` from 0, with a `relief` from 1, which is none.
    pub fn new(rounds: impl Into<Integer>, relief: impl Into<Integer>) -> Result<Self> {
        let (rounds, relief) = (rounds.into().big().clone(), relief.into().big().clone());
        let rounds =
            rounds.try_into().map_err(|_| Error::Invalid("rounds must be 0 or more".into()))?;
        if relief < IBig::ONE {
            return Err(Error::Invalid("relief must be 1 or more; 1 is no relief".into()));
        }
        Ok(Self { rounds, relief })
    }

    /// 20 rounds with a relief of 3.
    pub fn part_1() -> Self {
        Self { rounds: 20u8.into(), relief: 3.into() }
    }

    /// 10,000 rounds without relief.
    pub fn part_2() -> Self {
        Self { rounds: 10_000u16.into(), relief: IBig::ONE }
    }

    /// The number of rounds.
    pub fn rounds(&self) -> Integer {
        Integer::from_big(self.rounds.clone())
    }

    /// What each level is divided by, rounding down.
    pub fn relief(&self) -> Integer {
        Integer::from_big(self.relief.clone())
    }

    /// The part of the puzzle that has just these rules, if one does.
    pub fn part(&self) -> Option<u8> {
        (*self == Self::part_1()).then_some(1).or((*self == Self::part_2()).then_some(2))
    }

    pub(super) fn has_relief(&self) -> bool {
        !self.relief.is_one()
    }

    /// The number of rounds as a machine word, or `u64::MAX` if it is more. The limits on work end
    /// a game long before that many are played one by one, so only a cycle can tell the difference.
    pub(super) fn saturated_rounds(&self) -> u64 {
        u64::try_from(&self.rounds).unwrap_or(u64::MAX)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.part() {
            Some(part) => write!(f, "part {part}"),
            None => write!(f, "{}, relief {}", counted(self.rounds(), "round"), self.relief()),
        }
    }
}

/// What the monkeys did in a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Outcome {
    inspections: Vec<Integer>,
}

impl Outcome {
    pub(super) fn new(inspections: impl IntoIterator<Item = UBig>) -> Self {
        Self { inspections: inspections.into_iter().map(Integer::from_big).collect() }
    }

    /// How many items each monkey inspected, in the order of
    /// [`Notes::numbers`](super::Notes::numbers).
    pub fn inspections(&self) -> &[Integer] {
        &self.inspections
    }

    /// The level of monkey business: the product of the two highest numbers of inspections.
    pub fn business(&self) -> Integer {
        let [first, second] = self.busiest().map(|monkey| self.inspections[monkey].big());
        Integer::from_big(first * second)
    }

    /// The two monkeys with the most inspections, the busier first. A tie goes to the earlier.
    pub(super) fn busiest(&self) -> [usize; 2] {
        let busiest_but = |left_out: Option<usize>| {
            let monkeys = (0..self.inspections.len()).filter(|&monkey| Some(monkey) != left_out);
            let busiest = monkeys.min_by_key(|&monkey| Reverse(&self.inspections[monkey]));
            busiest.expect("notes have two monkeys or more")
        };
        let first = busiest_but(None);
        [first, busiest_but(Some(first))]
    }
}
