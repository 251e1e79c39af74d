//! The notes: what each monkey holds and does.

use dashu_int::ops::{BitTest, Gcd};
use dashu_int::{IBig, UBig};

use super::operation::Operation;
use crate::util::number::Integer;

/// A common multiple longer than this would cost more to find than it could save.
const LONGEST_MULTIPLE: usize = 1 << 18;

/// Two or more monkeys, each of which throws only to others among them.
#[derive(Debug, Clone)]
pub struct Notes {
    /// In the order of their turns. Everywhere else a monkey is its index here.
    pub(super) monkeys: Vec<Monkey>,
}

#[derive(Debug, Clone)]
pub(super) struct Monkey {
    pub(super) number: UBig,
    pub(super) items: Vec<IBig>,
    pub(super) operation: Operation,
    /// Positive.
    pub(super) divisor: IBig,
    pub(super) if_true: usize,
    pub(super) if_false: usize,
}

impl Monkey {
    /// The monkey that gets an item of this `worry` level.
    pub(super) fn target(&self, worry: &IBig) -> usize {
        if (worry % &self.divisor).is_zero() { self.if_true } else { self.if_false }
    }
}

impl Notes {
    /// The monkeys' numbers, in the order of their turns.
    pub fn numbers(&self) -> Vec<Integer> {
        self.monkeys.iter().map(|monkey| Integer::from_big(monkey.number.clone())).collect()
    }

    /// Every item's first holder and worry level.
    pub(super) fn items(&self) -> impl Iterator<Item = (usize, &IBig)> {
        let monkeys = self.monkeys.iter().enumerate();
        monkeys.flat_map(|(holder, monkey)| monkey.items.iter().map(move |worry| (holder, worry)))
    }

    /// The least common multiple of the divisors: all that the tests can tell of a level is its
    /// remainder modulo this.
    pub(super) fn modulus(&self) -> Option<IBig> {
        common_multiple(self.monkeys.iter().map(|monkey| &monkey.divisor))
    }

    /// The most that one item can gather in one round, if each monkey that inspects it adds `toll`.
    pub(super) fn heaviest_round(&self, toll: impl Fn(&Monkey) -> u64) -> u64 {
        let mut from = vec![0u64; self.monkeys.len()];
        for (holder, monkey) in self.monkeys.iter().enumerate().rev() {
            // An earlier monkey's entry is still 0, as it should be: a throw to it ends the round.
            from[holder] =
                toll(monkey).saturating_add(from[monkey.if_true].max(from[monkey.if_false]));
        }
        from.into_iter().max().unwrap_or(0)
    }
}

/// The least common multiple of positive `numbers`, unless it is too long to be of use.
pub(super) fn common_multiple<'a>(numbers: impl IntoIterator<Item = &'a IBig>) -> Option<IBig> {
    let is_short = |number: &IBig| number.bit_len() <= LONGEST_MULTIPLE;
    numbers.into_iter().try_fold(IBig::ONE, |multiple, number| match number {
        _ if number.is_one() => Some(multiple),
        _ if is_short(number) => Some(number / (&multiple).gcd(number) * multiple).filter(is_short),
        _ => None,
    })
}
