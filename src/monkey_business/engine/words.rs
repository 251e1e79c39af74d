//! Inspections in machine words, which is how all of real notes are played.
//!
//! A [`WordMonkey`] has a quadratic operation and numbers that fit a word. Where nothing divides,
//! [`ModuloLcm`] keeps every level within a word for good, as its remainder modulo the least common
//! multiple of the divisors. That is 14 times as fast as integers of any length. Under relief true
//! levels often stay that small by themselves, and [`play_short_game`] counts on that.

use std::convert::identity;

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;

use super::per_item::Arithmetic;
use crate::monkey_business::game::Game;
use crate::monkey_business::notes::{Monkey, Notes};

/// The units of work in an inspection by [`ModuloLcm`].
pub(super) const INSPECTION_WORK: u64 = 10;

/// The most rounds, and monkeys times items, in a short game. It looks for no cycle, counts no work
/// and uses no threads, so it must be brief.
const SHORT_ROUNDS: u64 = 32;
const SHORT_SIZE: usize = 1 << 16;

/// Each monkey's inspections, if the game is short and no true level outgrows a word. It plays one
/// inspection of each item in turn, so that the processor can overlap them, which makes part 1 of
/// real notes 3 times as fast.
pub(super) fn play_short_game(notes: &Notes, game: &Game) -> Option<Vec<u64>> {
    let rounds = game.saturated_rounds();
    let size = notes.monkeys.len().saturating_mul(notes.items().count());
    if !(1..=SHORT_ROUNDS).contains(&rounds) || size > SHORT_SIZE {
        return None;
    }
    let relief = Divisor::new(u64::try_from(&game.relief).ok()?);
    let monkeys = notes.monkeys.iter().map(|monkey| WordMonkey::new(monkey, identity));
    let monkeys: Vec<WordMonkey> = monkeys.collect::<Option<_>>()?;
    let items = notes.items().map(|(holder, worry)| Some((holder, worry.try_into().ok()?, 0)));
    let mut items: Vec<(usize, u64, u64)> = items.collect::<Option<_>>()?;
    let mut inspections = vec![0; monkeys.len()];
    while !items.is_empty() {
        for (holder, worry, round) in &mut items {
            let (target, new) = monkeys[*holder].throw(*worry, relief)?;
            inspections[*holder] += 1;
            (*round, *holder, *worry) = (*round + u64::from(target < *holder), target, new);
        }
        items.retain(|&(_, _, round)| round < rounds);
    }
    Some(inspections)
}

/// Levels as remainders modulo the least common multiple of the divisors.
pub(super) struct ModuloLcm {
    modulus: Divisor,
    /// Their coefficients are reduced by the modulus.
    monkeys: Vec<WordMonkey>,
    /// Whether an operation's result may need two words before it is reduced.
    needs_two_words: bool,
    /// The most inspections that an item can have in a round.
    longest_round: u64,
}

impl ModuloLcm {
    /// The arithmetic, if nothing divides and every operation's result fits two words.
    pub fn new(notes: &Notes, game: &Game) -> Option<Self> {
        let modulus = game.relief.is_one().then(|| notes.divisors_lcm())??;
        let modulus = Divisor::new(modulus.try_into().ok()?);
        let reduce = |coefficient: i128| coefficient.rem_euclid(modulus.value.into());
        let monkeys = notes.monkeys.iter().map(|monkey| WordMonkey::new(monkey, reduce));
        let monkeys: Vec<WordMonkey> = monkeys.collect::<Option<_>>()?;
        let mut needs_two_words = false;
        for monkey in &monkeys {
            let [a, b, c] = monkey.coefficients.map(u128::from);
            let largest_level = u128::from(modulus.value - 1);
            let largest = (a * largest_level + b).checked_mul(largest_level)?.checked_add(c)?;
            needs_two_words |= largest > u64::MAX.into();
        }
        Some(Self {
            modulus,
            monkeys,
            needs_two_words,
            longest_round: notes.costliest_round(|_| 1),
        })
    }

    /// The next monkey and level of an item that `monkey` inspects.
    #[inline(always)]
    pub fn throw(&self, monkey: usize, old: u64) -> (usize, u64) {
        let monkey = &self.monkeys[monkey];
        let [a, b, c] = monkey.coefficients;
        let new = if self.needs_two_words {
            let [a, b, c, old] = [a, b, c, old].map(u128::from);
            (((a * old + b) * old + c) % u128::from(self.modulus.value)) as u64
        } else {
            (a * old + b) * old + c
        };
        // Reducing does not change the test, so the test is made on the unreduced level and the
        // processor can do both at once.
        let (_, remainder) = self.modulus.div_rem(new);
        (monkey.target(new), remainder)
    }
}

impl Arithmetic for ModuloLcm {
    type Level = u64;

    fn level(&self, worry: &IBig) -> u64 {
        let remainder = worry.rem_euclid(IBig::from(self.modulus.value));
        u64::try_from(remainder).expect("a remainder is below the modulus, which is a word")
    }

    #[inline(always)]
    fn inspect(&self, monkey: usize, level: &mut u64, _: u64, work: &mut u64) -> Option<usize> {
        *work = work.checked_sub(INSPECTION_WORK)?;
        let (target, new) = self.throw(monkey, *level);
        *level = new;
        Some(target)
    }

    fn worst_case_work(&self, rounds: u64) -> u64 {
        (self.longest_round * INSPECTION_WORK).saturating_mul(rounds)
    }
}

/// A monkey whose numbers all fit a word.
pub(super) struct WordMonkey {
    /// `[a, b, c]` in the operation (a·old + b)·old + c. With one form for adding, multiplying and
    /// squaring, there is no branch for the processor to mispredict.
    coefficients: [u64; 3],
    divisor: Divisor,
    targets: [u32; 2],
}

impl WordMonkey {
    /// The `monkey`, if its numbers fit once each coefficient is passed through `reduce`.
    pub fn new(monkey: &Monkey, reduce: impl Fn(i128) -> i128) -> Option<Self> {
        let [a, b, c] = monkey.operation.quadratic?.map(reduce).map(u64::try_from);
        Some(Self {
            coefficients: [a.ok()?, b.ok()?, c.ok()?],
            divisor: Divisor::new(u64::try_from(&monkey.divisor).ok()?),
            targets: monkey.targets.map(|target| target as u32),
        })
    }

    /// The next monkey and true level, unless the level outgrows a word.
    #[inline(always)]
    pub fn throw(&self, old: u64, relief: Divisor) -> Option<(usize, u64)> {
        let [a, b, c] = self.coefficients;
        let new = a.checked_mul(old)?.checked_add(b)?.checked_mul(old)?.checked_add(c)?;
        let (worry, _) = relief.div_rem(new);
        Some((self.target(worry), worry))
    }

    /// The monkey that gets an item of this `worry` level.
    #[inline(always)]
    fn target(&self, worry: u64) -> usize {
        let [if_false, if_true] = self.targets;
        std::hint::select_unpredictable(self.divisor.divides(worry), if_true, if_false) as usize
    }
}

/// A positive divisor that is prepared once, so that each division by it is a multiplication.
/// That makes a test and a reduction 2.9 times as fast.
#[derive(Clone, Copy)]
pub(super) struct Divisor {
    value: u64,
    /// (2^64 − 1) / `value`, rounded down. It is also the largest quotient that a word can have.
    reciprocal: u64,
    /// The inverse of the odd part of `value`, modulo 2^64.
    inverse: u64,
    /// How often 2 divides `value`.
    twos: u32,
}

impl Divisor {
    /// Prepares a positive `value`.
    pub fn new(value: u64) -> Self {
        let twos = value.trailing_zeros();
        let odd = value >> twos;
        const NEWTON_STEPS: usize = 5;
        // An odd number is its own inverse modulo 2^3. Each step of Newton's method doubles the
        // bits that are right, so five steps give more than 64.
        let inverse = (0..NEWTON_STEPS)
            .fold(odd, |guess, _| guess.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(guess))));
        Self { value, reciprocal: u64::MAX / value, inverse, twos }
    }

    /// The quotient and the remainder, by Barrett's method: multiplying by the reciprocal gives a
    /// quotient that is right or 1 too small, and the remainder shows which.
    #[inline]
    fn div_rem(self, number: u64) -> (u64, u64) {
        let quotient = ((u128::from(number) * u128::from(self.reciprocal)) >> 64) as u64;
        let rest = number - quotient * self.value;
        (quotient + u64::from(rest >= self.value), rest.min(rest.wrapping_sub(self.value)))
    }

    /// Whether `number` is a multiple, by Granlund and Montgomery's test. Multiplying by the
    /// inverse and rotating the twos away permutes the words and takes each multiple to its
    /// quotient. So every other word must land above the largest quotient.
    #[inline]
    fn divides(self, number: u64) -> bool {
        number.wrapping_mul(self.inverse).rotate_right(self.twos) <= self.reciprocal
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::random::Random;

    #[test]
    fn a_prepared_divisor_agrees_with_division() {
        let mut random = Random::new(1);
        for _ in 0..20_000 {
            let value = (random.bits() >> random.below(64)).max(1);
            let (divisor, any) = (Divisor::new(value), random.bits() >> random.below(64));
            for number in [0, any, any - any % value, u64::MAX] {
                assert_eq!(divisor.div_rem(number), (number / value, number % value));
                assert_eq!(divisor.divides(number), number % value == 0);
            }
        }
    }
}
