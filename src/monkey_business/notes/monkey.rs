//! Notes that have been read and checked.

use dashu_int::{IBig, UBig};

use super::operation::Operation;
use crate::monkey_business::modular::common_multiple;
use crate::util::number::Integer;

/// The puzzle's input: two or more monkeys, each of which throws only to others among them.
///
/// Wherever a result refers to a monkey, it does so by its index in [`numbers`](Self::numbers).
#[derive(Debug, Clone)]
pub struct Notes {
    /// In the order of their turns.
    pub(crate) monkeys: Vec<Monkey>,
}

#[derive(Debug, Clone)]
pub(crate) struct Monkey {
    /// What the notes call it. Numbers may have gaps, so this need not be its index.
    pub number: UBig,
    /// The worry levels of the items that it starts with.
    pub items: Vec<IBig>,
    pub operation: Operation,
    /// The positive number that it tests divisibility by.
    pub divisor: IBig,
    /// The indices of the monkeys that it throws to.
    pub if_true: usize,
    pub if_false: usize,
}

impl Monkey {
    /// The monkey that gets an item of this `worry` level.
    pub fn target(&self, worry: &IBig) -> usize {
        if (worry % &self.divisor).is_zero() { self.if_true } else { self.if_false }
    }
}

impl Notes {
    /// The monkeys' numbers, in the order of their turns.
    pub fn numbers(&self) -> Vec<Integer> {
        self.monkeys.iter().map(|monkey| Integer::from_big(monkey.number.clone())).collect()
    }

    /// Every item's first holder and worry level.
    pub(crate) fn items(&self) -> impl Iterator<Item = (usize, &IBig)> {
        let monkeys = self.monkeys.iter().enumerate();
        monkeys.flat_map(|(holder, monkey)| monkey.items.iter().map(move |worry| (holder, worry)))
    }

    /// The least common multiple of the divisors, unless it is too long to serve as a modulus.
    /// Two levels with the same remainder modulo this pass the same tests.
    pub(crate) fn divisors_lcm(&self) -> Option<IBig> {
        common_multiple(self.monkeys.iter().map(|monkey| &monkey.divisor))
    }

    /// The largest sum of `cost` over the monkeys that one item can visit in one round. With a cost
    /// of 1 for each, that is the most inspections that an item can have in a round.
    pub(crate) fn costliest_round(&self, cost: impl Fn(&Monkey) -> u64) -> u64 {
        // The longest path from each monkey to the end of the round, filled in from the last. A
        // throw to an earlier monkey ends the round, and rightly finds its entry still 0.
        let mut from = vec![0u64; self.monkeys.len()];
        for (holder, monkey) in self.monkeys.iter().enumerate().rev() {
            let onward = from[monkey.if_true].max(from[monkey.if_false]);
            from[holder] = cost(monkey).saturating_add(onward);
        }
        from.into_iter().max().unwrap_or(0)
    }
}
