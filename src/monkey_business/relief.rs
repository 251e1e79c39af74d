//! Worry levels for any notes and any relief: true while they are short, and then reduced by a
//! modulus that shrinks.
//!
//! Let L be the least common multiple of the divisors. Dividing by D does not respect remainders
//! modulo L, but a level that is known modulo L·D is still known modulo L after it. So with at most
//! k divisions to come, a level may be replaced by its remainder modulo L·D^k, and every test until
//! the end of the game comes out the same. Where nothing divides, D is 1 and the modulus stays L.
//! The repository maksverver/AdventOfCode has the same idea.

use std::sync::Arc;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivEuclid, EstimatedLog2};

use super::notes::{Monkey, common_multiple};
use super::orbit::Arithmetic;
use super::quick::Quick;
use super::{Game, Notes};

/// The work of an inspection in machine words.
const WORD_COST: u64 = 15;

pub(super) struct Levels<'a> {
    notes: &'a Notes,
    game: &'a Game,
    rounds: u64,
    /// For each monkey, its inspection in machine words, where it has one.
    quick: Vec<Option<Quick>>,
    /// `None` if it would be too long to be of use, so that levels stay true.
    modulus: Option<Modulus>,
    /// Levels with up to this many bits are left true, even if the modulus is shorter.
    pub(super) true_bits: u64,
}

/// L·D^k, as `base` times `per_round` for each round that is left.
struct Modulus {
    base: IBig,
    per_round: IBig,
    base_bits: u64,
    bits_per_round: f64,
}

/// A true level, or one that has the same future until the end of the game.
#[derive(Clone)]
pub(super) struct Level {
    pub(super) worry: IBig,
    /// The modulus that it was last reduced by, and the rounds that were left then.
    pub(super) reduced_by: Option<(Arc<IBig>, u64)>,
}

impl PartialEq for Level {
    /// A level that comes round again only because a smaller modulus cut it is in no cycle.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let rounds_left = |level: &Self| level.reduced_by.as_ref().map(|(_, left)| *left);
        self.worry == other.worry && rounds_left(self) == rounds_left(other)
    }
}

impl<'a> Levels<'a> {
    pub(super) fn new(notes: &'a Notes, game: &'a Game) -> Self {
        let quick = notes.monkeys.iter().map(|monkey| Quick::new(monkey, &game.relief)).collect();
        let modulus = Modulus::new(notes, &game.relief);
        Self { notes, game, rounds: game.playable_rounds(), quick, modulus, true_bits: 0 }
    }

    /// The most bits that a level keeps with this many rounds `left`. The two spare words mean that
    /// slow growth is seldom reduced.
    fn ceiling(&self, left: u64) -> u64 {
        self.modulus
            .as_ref()
            .map_or(u64::MAX, |modulus| modulus.bits(left).saturating_add(128).max(self.true_bits))
    }

    fn reduce(&self, worry: IBig, reduced_by: &mut Option<(Arc<IBig>, u64)>, left: u64) -> IBig {
        let Some(modulus) = &self.modulus else { return worry };
        let left = if modulus.per_round.is_one() { 0 } else { left };
        // A fixed modulus is applied in full, so that equal states look equal.
        let spare =
            if modulus.per_round.is_one() && self.true_bits == 0 { 0 } else { self.ceiling(left) };
        if worry.bit_len() as u64 <= spare {
            return worry;
        }
        let current = match reduced_by.take() {
            Some((last, then)) if then == left => last,
            Some((last, then)) => Arc::new(&*last / modulus.per_round.pow((then - left) as usize)),
            None => Arc::new(&modulus.base * modulus.per_round.pow(left as usize)),
        };
        let worry = worry % &*current;
        *reduced_by = Some((current, left));
        worry
    }

    /// The work of an inspection in which no value has more than `bits`. Long products, and the
    /// divisions that reduce them, cost about words^1.5; all else is linear.
    fn cost(&self, monkey: &Monkey, bits: u64) -> u64 {
        let size = monkey.operation.size;
        let other_bits =
            size.constant_bits + (monkey.divisor.bit_len() + self.game.relief.bit_len()) as u64;
        let (words, other_words) = (u128::from(bits / 64 + 1), u128::from(other_bits / 64 + 1));
        let product = |a: u128, b: u128| 6 * a.max(b) * a.min(b).isqrt();
        let linear = u128::from(size.terms + 2) * (25 + words) + product(words, other_words);
        (linear + u128::from(3 * size.products) * product(words, words))
            .try_into()
            .unwrap_or(u64::MAX)
    }

    #[inline(never)]
    fn inspect_long(
        &self,
        monkey: &Monkey,
        level: &mut Level,
        left: u64,
        work: &mut u64,
    ) -> Option<usize> {
        let size = monkey.operation.size;
        let bits = size
            .degree
            .max(1)
            .saturating_mul(level.worry.bit_len() as u64)
            .saturating_add(size.extra_bits);
        *work = work.checked_sub(self.cost(monkey, bits.min(self.ceiling(left))))?;
        let mut reduce = |worry| self.reduce(worry, &mut level.reduced_by, left);
        let mut worry = monkey.operation.apply(&level.worry, &mut reduce);
        if !self.game.relief.is_one() {
            worry = worry.div_euclid(&self.game.relief);
        }
        level.worry = reduce(worry);
        Some(monkey.target(&level.worry))
    }
}

impl Arithmetic for Levels<'_> {
    type Level = Level;

    fn level(&self, worry: &IBig) -> Level {
        let mut reduced_by = None;
        Level { worry: self.reduce(worry.clone(), &mut reduced_by, self.rounds), reduced_by }
    }

    #[inline]
    fn inspect(
        &self,
        monkey: usize,
        level: &mut Level,
        round: u64,
        work: &mut u64,
    ) -> Option<usize> {
        let quick = self.quick[monkey]
            .as_ref()
            .and_then(|quick| quick.throw(u64::try_from(&level.worry).ok()?));
        let Some((target, worry)) = quick else {
            return self.inspect_long(
                &self.notes.monkeys[monkey],
                level,
                self.rounds - round,
                work,
            );
        };
        *work = work.checked_sub(WORD_COST)?;
        level.worry = worry.into();
        Some(target)
    }

    fn worst_round(&self, rounds: u64) -> u64 {
        self.notes.heaviest_round(|monkey| self.cost(monkey, self.ceiling(rounds)))
    }
}

impl Modulus {
    fn new(notes: &Notes, relief: &IBig) -> Option<Self> {
        let denominators = notes.monkeys.iter().map(|monkey| monkey.operation.denominator.as_ref());
        let division = common_multiple(denominators.collect::<Option<Vec<_>>>()?)?;
        let divisions =
            notes.heaviest_round(|monkey| (monkey.operation.denominator != Some(IBig::ONE)).into());
        let reliefs = if relief.is_one() { 0 } else { notes.heaviest_round(|_| 1) };
        let bits = division.bit_len() as u64 * divisions + relief.bit_len() as u64 * reliefs;
        let per_round = (bits < 1 << 22)
            .then(|| division.pow(divisions as usize) * relief.pow(reliefs as usize))?;
        let base = notes.modulus()?;
        let (base_bits, bits_per_round) = (base.bit_len() as u64, per_round.log2_bounds().1.into());
        Some(Self { base, per_round, base_bits, bits_per_round })
    }

    /// At least the number of bits in the modulus with this many rounds `left`.
    fn bits(&self, left: u64) -> u64 {
        self.base_bits.saturating_add((self.bits_per_round * left as f64) as u64)
    }
}
