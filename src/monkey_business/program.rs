//! Somebody's solution to the puzzle, as a plain simulation with its choices laid open. It starts
//! out correct, and each row of `mistakes.rs` changes one thing in it.

use dashu_int::IBig;
use dashu_int::ops::DivEuclid;

use super::game::{Game, Outcome};
use super::notes::{Monkey, Notes};
use crate::util::number::Integer;

/// The most work in a simulation: inspections at worst, times the words in a level. Part 2 of real
/// notes has under 3 million.
const MAX_WORK: u128 = 6_000_000;

/// Levels and moduli are below this, and coefficients fit 32 bits, so an operation fits 128.
const MAX_NUMBER: u128 = 1 << 47;

#[derive(Clone)]
pub(super) struct Program {
    pub monkeys: Vec<Player>,
    pub rounds: u64,
    pub relief: i128,
    pub numbers: Numbers,
    pub modulus: Modulus,
    /// Whether an item that is thrown to a later monkey waits for the next round.
    pub defers_items: bool,
    /// The product of the divisors, or their least common multiple if that is too large.
    pub product: i128,
    /// No test can tell a level from its remainder by this, even in one round too many, so it keeps
    /// unbounded levels short. `engine/shrinking_modulus.rs` says why.
    room: IBig,
}

/// A monkey as the program has it.
#[derive(Clone)]
pub(super) struct Player {
    pub items: Vec<i128>,
    pub inspections: u64,
    /// `[a, b, c]` in the operation (a·old + b)·old + c.
    pub coefficients: [i128; 3],
    pub divisor: i128,
    pub targets: [usize; 2],
}

/// The type that a program keeps levels in. Integers that wrap have the `/` and `%` of C.
#[derive(Clone, Copy)]
pub(super) enum Numbers {
    Unbounded,
    Wrapping { bits: u32, is_signed: bool },
    Floats { rounds_down: bool },
}

/// What a program reduces an integer level by, after the relief.
#[derive(Clone, Copy)]
pub(super) enum Modulus {
    None,
    Fixed(i128),
    OwnDivisor,
}

impl Program {
    /// A correct solution, which reduces levels only if there is no relief. There is none for notes
    /// that are large, or have other operations or far larger numbers than real ones.
    pub fn correct(notes: &Notes, game: &Game) -> Option<Self> {
        let (rounds, relief) = (game.saturated_rounds(), small(&game.relief)?);
        let inspections = (u128::from(rounds) + 1) * u128::from(notes.costliest_round(|_| 1));
        let words = inspections * u128::from(relief.ilog2()) / 64 + 1;
        let items = notes.items().count().max(1) as u128;
        (inspections * items).checked_mul(words).filter(|&work| work <= MAX_WORK)?;
        let mut divisors = notes.monkeys.iter().map(|monkey| &monkey.divisor);
        let product = divisors.try_fold(1, |product: i128, divisor| small(&(divisor * product)));
        let product = product.or_else(|| small(&notes.divisors_lcm()?))?;
        let room = IBig::from(relief).pow(inspections as usize) * product;
        let monkeys = notes.monkeys.iter().map(Player::new).collect::<Option<_>>()?;
        // Reduced levels never wrap at 128 bits, and such integers are several times as fast.
        let (numbers, modulus) = match relief {
            1 => (Numbers::Wrapping { bits: 128, is_signed: true }, Modulus::Fixed(product)),
            _ => (Numbers::Unbounded, Modulus::None),
        };
        Some(Self { monkeys, rounds, relief, numbers, modulus, defers_items: false, product, room })
    }

    /// What the program prints.
    pub fn answer(&self) -> Integer {
        let modulus = |monkey: &Player| match self.modulus {
            Modulus::None => None,
            Modulus::Fixed(modulus) => Some(modulus),
            Modulus::OwnDivisor => Some(monkey.divisor),
        };
        match self.numbers {
            Numbers::Unbounded => self.play(IBig::from, |monkey, old| {
                let [a, b, c] = monkey.coefficients;
                let new = ((a * &old + b) * old + c).div_euclid(IBig::from(self.relief));
                let new = new % modulus(monkey).map_or_else(|| self.room.clone(), IBig::from);
                (&new % monkey.divisor == 0, new)
            }),
            Numbers::Wrapping { bits, is_signed } => self.play(i128::from, |monkey, old| {
                let [a, b, c] = monkey.coefficients;
                let new = a.wrapping_mul(old).wrapping_add(b).wrapping_mul(old).wrapping_add(c);
                let div_rem = |x: i128, y: i128| match is_signed {
                    true => (x / y, x % y),
                    false => ((x as u128 / y as u128) as i128, (x as u128 % y as u128) as i128),
                };
                let (new, _) = div_rem(wrap(new, bits, is_signed), self.relief);
                let new = modulus(monkey).map_or(new, |modulus| div_rem(new, modulus).1);
                (div_rem(new, monkey.divisor).1 == 0, new)
            }),
            Numbers::Floats { rounds_down } => self.play(
                |level| level as f64,
                |monkey, old| {
                    let [a, b, c] = monkey.coefficients.map(|number| number as f64);
                    let new = ((a * old + b) * old + c) / self.relief as f64;
                    let new = if rounds_down { new.floor() } else { new };
                    (new % monkey.divisor as f64 == 0.0, new)
                },
            ),
        }
    }

    /// Follows each item. `inspect` says whether a level passes a monkey's test, and gives the new one.
    fn play<L>(&self, level: fn(i128) -> L, inspect: impl Fn(&Player, L) -> (bool, L)) -> Integer {
        let mut counts: Vec<u64> = self.monkeys.iter().map(|monkey| monkey.inspections).collect();
        for (first_holder, monkey) in self.monkeys.iter().enumerate() {
            for &item in &monkey.items {
                let (mut holder, mut worry, mut round) = (first_holder, level(item), 0);
                while round < self.rounds {
                    counts[holder] += 1;
                    let (passes, new) = inspect(&self.monkeys[holder], worry);
                    let target = self.monkeys[holder].targets[usize::from(passes)];
                    round += u64::from(self.defers_items || target < holder);
                    (holder, worry) = (target, new);
                }
            }
        }
        Outcome::new(counts.into_iter().map(Into::into)).business()
    }
}

impl Player {
    fn new(monkey: &Monkey) -> Option<Self> {
        let fit = |all: &[i128; 3]| all.iter().all(|&number| i32::try_from(number).is_ok());
        let coefficients = monkey.operation.quadratic.filter(fit)?;
        let items = monkey.items.iter().map(small).collect::<Option<_>>()?;
        let divisor = small(&monkey.divisor)?;
        Some(Self { items, inspections: 0, coefficients, divisor, targets: monkey.targets })
    }
}

fn small(number: &IBig) -> Option<i128> {
    i128::try_from(number).ok().filter(|number| number.unsigned_abs() < MAX_NUMBER)
}

/// The low `bits` of `number`. An unsigned one of 128 bits keeps its top bit in the place of the sign.
pub(super) fn wrap(number: i128, bits: u32, is_signed: bool) -> i128 {
    let lost = i128::BITS - bits;
    if is_signed { number << lost >> lost } else { ((number << lost) as u128 >> lost) as i128 }
}
