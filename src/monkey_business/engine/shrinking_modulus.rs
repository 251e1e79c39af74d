//! Worry levels for any notes and any relief. A level is *true*, which means not reduced, while it
//! is short. Then it is reduced by a modulus that shrinks as the game goes on.
//!
//! Let L be the least common multiple of the divisors. Dividing by D does not respect remainders
//! modulo L, but a level that is known modulo L·D is still known modulo L after the division. So
//! with at most k divisions to come, a level may be replaced by its remainder modulo L·D^k, and
//! every test until the end of the game comes out the same.
//!
//! Take L = 10 and a relief of D = 3, with two divisions to come, and the level 1234:
//!
//! | Divisions to come | True level | Modulus | Kept level | Kept modulo 10 from the start |
//! |---|---|---|---|---|
//! | 2 | 1234 | 90 | 64 | 4 |
//! | 1 | 411 | 30 | 21 | 1 |
//! | 0 | 137 | 10 | 7 | 0, which is wrong |
//!
//! A squaring doubles the length of a true level, but the modulus grows only in step with the
//! rounds. Where nothing divides, D is 1 and the modulus stays L. The repository
//! maksverver/AdventOfCode has the same idea.

use std::sync::Arc;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivEuclid, EstimatedLog2};

use super::per_item::Arithmetic;
use super::words::{Divisor, WordMonkey};
use crate::monkey_business::game::Game;
use crate::monkey_business::notes::{Monkey, Notes};
use crate::monkey_business::operation::common_multiple;

/// The bits by which a level may outgrow the modulus before it is reduced. With two words to spare,
/// a level that grows slowly is seldom divided.
const SPARE_BITS: u64 = 128;

/// The most bits that one round may add to the modulus. Past it, levels are left true.
const MAX_BITS_PER_ROUND: u64 = (1 << 22) - 1;

/// The units of work in an inspection that stays within a machine word.
const WORD_INSPECTION_WORK: u64 = 15;

/// The units of work in one step on long integers, such as a sum, besides one for each word.
const STEP_WORK: u128 = 25;

/// The steps of an inspection besides its operation: the relief and the test.
const STEPS_AFTER_OPERATION: u64 = 2;

/// A product of a words by b ≤ a words takes about this many times a·√b units of work.
const PRODUCT_WORK_FACTOR: u128 = 6;

/// A product of two levels, with the division that reduces it, costs as much as this many products.
const PRODUCTS_PER_REDUCED_PRODUCT: u64 = 3;

pub(in crate::monkey_business) struct ShrinkingModulus<'a> {
    notes: &'a Notes,
    relief: &'a IBig,
    rounds: u64,
    /// Relief keeps most levels within a machine word, where an inspection is 4 times as fast.
    /// Without relief a level must be reduced every time, or its cycle would go unseen.
    word_relief: Option<Divisor>,
    word_monkeys: Vec<Option<WordMonkey>>,
    /// `None` if it would be too long to be of use, so that levels stay true.
    modulus: Option<Modulus>,
    /// Levels with up to this many bits are left true, even if the modulus is shorter.
    true_bits: u64,
}

/// A true level, or one that passes the same tests until the end of the game.
#[derive(Clone)]
pub(in crate::monkey_business) struct Level {
    pub worry: IBig,
    /// `None` as long as the level is true.
    last_reduction: Option<Reduction>,
}

/// The modulus that a level was reduced by. The next is found from it by a short division, which
/// costs far less than raising D to a power again.
#[derive(Clone)]
struct Reduction {
    modulus: Arc<IBig>,
    rounds_left: u64,
}

impl Level {
    pub fn is_true(&self) -> bool {
        self.last_reduction.is_none()
    }

    /// The bits of the longest number that it holds in memory.
    pub fn stored_bits(&self) -> usize {
        let modulus_bits = self.last_reduction.as_ref().map_or(0, |last| last.modulus.bit_len());
        self.worry.bit_len().max(modulus_bits)
    }
}

impl From<Level> for IBig {
    fn from(level: Level) -> Self {
        level.worry
    }
}

impl PartialEq for Level {
    /// The same number after a reduction by a smaller modulus stands for a different true level,
    /// so it must not be taken for a cycle.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let reduced_at = |level: &Self| level.last_reduction.as_ref().map(|last| last.rounds_left);
        self.worry == other.worry && reduced_at(self) == reduced_at(other)
    }
}

impl<'a> ShrinkingModulus<'a> {
    /// Levels of up to `true_bits` are left true, so that they can be shown.
    pub fn new(notes: &'a Notes, game: &'a Game, true_bits: u64) -> Self {
        let word_monkey = |monkey| WordMonkey::new(monkey, std::convert::identity);
        let word_relief = u64::try_from(&game.relief).ok().filter(|&relief| relief > 1);
        Self {
            notes,
            relief: &game.relief,
            rounds: game.saturated_rounds(),
            word_relief: word_relief.map(Divisor::new),
            word_monkeys: notes.monkeys.iter().map(word_monkey).collect(),
            modulus: Modulus::new(notes, &game.relief),
            true_bits,
        }
    }

    /// The most bits that a level keeps with this many `rounds_left`.
    fn max_bits(&self, rounds_left: u64) -> u64 {
        let Some(modulus) = &self.modulus else { return u64::MAX };
        let for_divisions = (modulus.bits_per_round * rounds_left as f64) as u64;
        for_divisions.saturating_add(modulus.lcm.bit_len() as u64 + SPARE_BITS).max(self.true_bits)
    }

    /// Replaces `worry` by a remainder if it has grown too long, and notes that in `last`.
    fn reduce(&self, worry: IBig, last: &mut Option<Reduction>, rounds_left: u64) -> IBig {
        let Some(Modulus { lcm, per_round, .. }) = &self.modulus else { return worry };
        // A modulus that does not shrink is applied to every level and is the same in every round,
        // so that equal states look equal and cycles are found.
        let is_fixed = per_round.is_one();
        let rounds_left = if is_fixed { 0 } else { rounds_left };
        let max_bits = if is_fixed && self.true_bits == 0 { 0 } else { self.max_bits(rounds_left) };
        if worry.bit_len() as u64 <= max_bits {
            return worry;
        }
        let modulus = match last.take() {
            Some(last) if last.rounds_left == rounds_left => last.modulus,
            Some(last) => {
                let rounds_since = last.rounds_left - rounds_left;
                Arc::new(&*last.modulus / per_round.pow(rounds_since as usize))
            }
            None => Arc::new(lcm * per_round.pow(rounds_left as usize)),
        };
        let worry = worry % &*modulus;
        *last = Some(Reduction { modulus, rounds_left });
        worry
    }

    /// The work of an inspection by `monkey` in which no value has more than `bits`.
    fn inspection_work(&self, monkey: &Monkey, bits: u64) -> u64 {
        let bounds = monkey.operation.bounds;
        let words = |bits: u64| u128::from(bits / u64::from(u64::BITS) + 1);
        let product = |a: u128, b: u128| PRODUCT_WORK_FACTOR * a.max(b) * a.min(b).isqrt();
        let level = words(bits);
        let divisor_bits = (monkey.divisor.bit_len() + self.relief.bit_len()) as u64;
        let constants = words(bounds.constant_bits + divisor_bits);
        let steps = u128::from(bounds.terms + STEPS_AFTER_OPERATION) * (STEP_WORK + level);
        let level_products = u128::from(PRODUCTS_PER_REDUCED_PRODUCT * bounds.products);
        let work = steps + product(level, constants) + level_products * product(level, level);
        work.try_into().unwrap_or(u64::MAX)
    }

    /// An inspection on integers of any length. It is kept out of line, away from the word loop.
    #[inline(never)]
    fn inspect_long(&self, monkey: &Monkey, level: &mut Level, rounds_left: u64) -> usize {
        let mut reduce = |worry| self.reduce(worry, &mut level.last_reduction, rounds_left);
        let mut worry = monkey.operation.formula.reduced_value(&level.worry, &mut reduce);
        if !self.relief.is_one() {
            worry = worry.div_euclid(self.relief);
        }
        level.worry = reduce(worry);
        monkey.targets[usize::from((&level.worry % &monkey.divisor).is_zero())]
    }
}

impl Arithmetic for ShrinkingModulus<'_> {
    type Level = Level;

    fn level(&self, worry: &IBig) -> Level {
        let mut last_reduction = None;
        let worry = self.reduce(worry.clone(), &mut last_reduction, self.rounds);
        Level { worry, last_reduction }
    }

    #[inline(always)]
    fn inspect(&self, by: usize, level: &mut Level, round: u64, work: &mut u64) -> Option<usize> {
        if let (Some(monkey), Some(relief)) = (&self.word_monkeys[by], self.word_relief)
            && let Ok(old) = u64::try_from(&level.worry)
            && let Some((target, worry)) = monkey.throw(old, relief)
        {
            *work = work.checked_sub(WORD_INSPECTION_WORK)?;
            level.worry = worry.into();
            return Some(target);
        }
        let (monkey, rounds_left) = (&self.notes.monkeys[by], self.rounds - round);
        let bounds = monkey.operation.bounds;
        let grown_bits = bounds.degree.max(1).saturating_mul(level.worry.bit_len() as u64);
        let bits = grown_bits.saturating_add(bounds.extra_bits).min(self.max_bits(rounds_left));
        *work = work.checked_sub(self.inspection_work(monkey, bits))?;
        Some(self.inspect_long(monkey, level, rounds_left))
    }

    fn worst_case_work(&self, rounds: u64) -> u64 {
        let bits = self.max_bits(rounds);
        let round = self.notes.costliest_round(|monkey| self.inspection_work(monkey, bits));
        round.saturating_mul(rounds)
    }
}

/// L·D^k, as `lcm` times one factor `per_round` for each round that is left.
struct Modulus {
    lcm: IBig,
    /// A multiple of all that an item's level can be divided by in one round.
    per_round: IBig,
    bits_per_round: f64,
}

impl Modulus {
    fn new(notes: &Notes, relief: &IBig) -> Option<Self> {
        let denominators = notes.monkeys.iter().map(|monkey| monkey.operation.denominator.as_ref());
        let denominator = common_multiple(denominators.collect::<Option<Vec<_>>>()?)?;
        let divisions = notes.costliest_round(|monkey| monkey.operation.divides().into());
        let reliefs = if relief.is_one() { 0 } else { notes.costliest_round(|_| 1) };
        let bits = denominator.bit_len() as u64 * divisions + relief.bit_len() as u64 * reliefs;
        if bits > MAX_BITS_PER_ROUND {
            return None;
        }
        let per_round = denominator.pow(divisions as usize) * relief.pow(reliefs as usize);
        let (_, log2_at_most) = per_round.log2_bounds();
        Some(Self { lcm: notes.divisors_lcm()?, per_round, bits_per_round: log2_at_most.into() })
    }
}
