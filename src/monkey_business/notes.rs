//! The notes, which are the puzzle's input: what each monkey holds and does.

use std::fmt;

use dashu_int::{IBig, UBig};

use super::operation::{Operation, common_multiple};
use crate::util::number::Integer;

/// The puzzle's input: two or more monkeys, each of which throws only to others among them. It
/// prints in the puzzle's own format.
///
/// Wherever a result refers to a monkey, it does so by its index in [`numbers`](Self::numbers).
#[derive(Debug, Clone)]
pub struct Notes {
    /// In the order of their turns.
    pub(super) monkeys: Vec<Monkey>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Monkey {
    /// What the notes call it. Numbers may have gaps, so this need not be its index.
    pub number: UBig,
    /// The worry levels of the items that it starts with.
    pub items: Vec<IBig>,
    pub operation: Operation,
    /// The positive number that it tests divisibility by.
    pub divisor: IBig,
    /// The index of the monkey that it throws to if the test fails, and if it passes.
    pub targets: [usize; 2],
}

impl Notes {
    /// The monkeys' numbers, in the order of their turns.
    pub fn numbers(&self) -> Vec<Integer> {
        self.monkeys.iter().map(|monkey| Integer::from_big(monkey.number.clone())).collect()
    }

    /// These notes without one of their items, in each way that leaves its monkey another. A
    /// failing input is made smaller by such steps.
    pub fn with_one_item_less(&self) -> impl Iterator<Item = Self> {
        let holders = self.monkeys.iter().enumerate().filter(|(_, monkey)| monkey.items.len() > 1);
        holders.flat_map(move |(holder, monkey)| {
            (0..monkey.items.len()).map(move |item| {
                let mut smaller = self.clone();
                smaller.monkeys[holder].items.remove(item);
                smaller
            })
        })
    }

    /// Every item's first holder and worry level.
    pub(super) fn items(&self) -> impl Iterator<Item = (usize, &IBig)> {
        let monkeys = self.monkeys.iter().enumerate();
        monkeys.flat_map(|(holder, monkey)| monkey.items.iter().map(move |worry| (holder, worry)))
    }

    /// The least common multiple of the divisors, unless it is too long to serve as a modulus.
    /// Two levels with the same remainder modulo this pass the same tests.
    pub(super) fn divisors_lcm(&self) -> Option<IBig> {
        common_multiple(self.monkeys.iter().map(|monkey| &monkey.divisor))
    }

    /// The largest sum of `cost` over the monkeys that one item can visit in one round. With a cost
    /// of 1 for each, that is the most inspections that an item can have in a round.
    pub(super) fn costliest_round(&self, cost: impl Fn(&Monkey) -> u64) -> u64 {
        // The longest path from each monkey to the end of the round, filled in from the last. A
        // throw to an earlier monkey ends the round, and rightly finds its entry still 0.
        let mut from = vec![0u64; self.monkeys.len()];
        for (holder, monkey) in self.monkeys.iter().enumerate().rev() {
            let onward = from[monkey.targets[0]].max(from[monkey.targets[1]]);
            from[holder] = cost(monkey).saturating_add(onward);
        }
        from.into_iter().max().unwrap_or(0)
    }
}

impl fmt::Display for Notes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, monkey) in self.monkeys.iter().enumerate() {
            let items: Vec<String> = monkey.items.iter().map(|item| format!(" {item}")).collect();
            let [if_false, if_true] = monkey.targets.map(|target| &self.monkeys[target].number);
            writeln!(f, "{}Monkey {}:", if index > 0 { "\n" } else { "" }, monkey.number)?;
            writeln!(f, "  Starting items:{}", items.join(","))?;
            writeln!(f, "  Operation: new = {}", monkey.operation.formula)?;
            writeln!(f, "  Test: divisible by {}", monkey.divisor)?;
            writeln!(f, "    If true: throw to monkey {if_true}")?;
            writeln!(f, "    If false: throw to monkey {if_false}")?;
        }
        Ok(())
    }
}
