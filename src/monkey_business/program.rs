//! Somebody's solution to the puzzle, as a plain simulation in a machine's integers or floats. It
//! plays the mistakes that no correct solver can be made to play by changing the notes or the game.

use dashu_int::IBig;

use super::game::{Game, Outcome};
use super::notes::{Monkey, Notes};
use crate::util::number::Integer;

/// The most work in trying a mistake: inspections at worst, times the words in a true level. Part 2
/// of real notes has under 3 million.
const MAX_WORK: u128 = 6_000_000;

/// Levels and moduli are below this, and coefficients fit 32 bits, so an operation fits 128.
const MAX_NUMBER: u128 = 1 << 47;

/// What a program reduces a level by, if anything, given the divisor of the monkey that holds it.
type Modulus<'a> = dyn Fn(i128) -> Option<i128> + 'a;

/// A monkey's divisor, after `[a, b, c]` in its operation (a·old + b)·old + c.
type Rule = ([i128; 3], i128);

#[derive(Clone)]
pub(super) struct Program<'a> {
    pub notes: &'a Notes,
    pub rounds: u64,
    pub relief: i128,
    /// Whether an item that is thrown to a later monkey waits for the next round.
    pub defers_items: bool,
    /// Whether a level is reduced before the relief, and not only after it.
    pub reduces_first: bool,
    /// The product of the divisors, or their least common multiple if that is too large.
    pub product: i128,
    /// Every item's first holder and level.
    pub items: Vec<(usize, i128)>,
    pub rules: Vec<Rule>,
}

impl<'a> Program<'a> {
    /// A solution that keeps the rules. There is none for notes that are large, or have other
    /// operations or far larger numbers than real ones.
    pub fn new(notes: &'a Notes, game: &Game) -> Option<Self> {
        let (rounds, relief) = (game.saturated_rounds(), small(&game.relief)?);
        let items = notes.items().map(|(holder, level)| Some((holder, small(level)?)));
        let items: Vec<_> = items.collect::<Option<_>>()?;
        let inspections = (u128::from(rounds) + 1) * u128::from(notes.costliest_round(|_| 1));
        let words = inspections * u128::from(relief.ilog2()) / 64 + 1;
        let work = (inspections * items.len().max(1) as u128).saturating_mul(words);
        let fit = |all: &[i128; 3]| all.iter().all(|&number| i32::try_from(number).is_ok());
        let rule = |it: &Monkey| it.operation.quadratic.filter(fit).zip(small(&it.divisor));
        let rules = notes.monkeys.iter().map(rule).collect::<Option<_>>()?;
        let mut divisors = notes.monkeys.iter().map(|monkey| &monkey.divisor);
        let product = divisors.try_fold(1, |product: i128, divisor| small(&(divisor * product)));
        let product = product.or_else(|| small(&notes.divisors_lcm()?))?;
        let [defers_items, reduces_first] = [false; 2];
        let program =
            Self { notes, rounds, relief, defers_items, reduces_first, product, items, rules };
        (work <= MAX_WORK).then_some(program)
    }

    /// Its answer if levels wrap at these `bits`, with the `/` and `%` of C. Reduced levels
    /// never wrap at 128 bits, so those stand for exact integers.
    pub fn in_integers(&self, bits: u32, is_signed: bool, modulus: &Modulus) -> Integer {
        let div_rem = |x: i128, y: i128| match is_signed {
            true => (x / y, x % y),
            false => ((x as u128 / y as u128) as i128, (x as u128 % y as u128) as i128),
        };
        self.play(i128::from, |([a, b, c], divisor), old| {
            let new = a.wrapping_mul(old).wrapping_add(b).wrapping_mul(old).wrapping_add(c);
            let new = wrap(new, bits, is_signed);
            let reduce = |level| modulus(divisor).map_or(level, |by| div_rem(level, by).1);
            let new = if self.reduces_first { reduce(new) } else { new };
            // Dividing takes most of the time, and part 2 has no need of this one.
            let new = if self.relief == 1 { new } else { div_rem(new, self.relief).0 };
            let new = reduce(new);
            (div_rem(new, divisor).1 == 0, new)
        })
    }

    /// Its answer if levels are floats, which pass through `round` after the relief.
    pub fn in_floats(&self, round: fn(f64) -> f64) -> Integer {
        let float = |number: i128| number as f64;
        self.play(float, |([a, b, c], divisor), old| {
            let new = round(((float(a) * old + float(b)) * old + float(c)) / float(self.relief));
            (new % float(divisor) == 0.0, new)
        })
    }

    /// Follows each item. `inspect` says whether a level passes a monkey's test, and gives the new one.
    fn play<L>(&self, level: fn(i128) -> L, inspect: impl Fn(Rule, L) -> (bool, L)) -> Integer {
        let mut counts = vec![0u64; self.rules.len()];
        for &(mut holder, item) in &self.items {
            let (mut worry, mut round) = (level(item), 0);
            while round < self.rounds {
                counts[holder] += 1;
                let (passes, new) = inspect(self.rules[holder], worry);
                let target = self.notes.monkeys[holder].targets[usize::from(passes)];
                round += u64::from(self.defers_items || target < holder);
                (holder, worry) = (target, new);
            }
        }
        Outcome::new(counts.into_iter().map(Into::into)).business()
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
