//! Worry levels as one machine word: their remainder modulo the least common multiple of the
//! divisors.
//!
//! That is exact only where nothing is divided, and it is built only for quadratic operations whose
//! values fit two words. [`ModuloLcm::new`] checks all of this.

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;

use super::arithmetic::Arithmetic;
use super::job::{Job, Optimisation};
use crate::monkey_business::modular::Divisor;

/// The units of work in one inspection.
const INSPECTION_WORK: u64 = 10;

pub(super) struct ModuloLcm {
    modulus: Divisor,
    monkeys: Vec<ReducedMonkey>,
    /// Whether an operation's result may need two words before it is reduced.
    needs_two_words: bool,
    /// The most inspections that an item can have in a round.
    longest_round: u64,
}

/// A monkey whose numbers are reduced by the modulus.
struct ReducedMonkey {
    /// `[a, b, c]` in the operation (a·old + b)·old + c. With one form for adding, multiplying and
    /// squaring, there is no branch for the processor to mispredict.
    coefficients: [u64; 3],
    divisor: Divisor,
    /// The target if the test fails, and if it passes.
    targets: [u32; 2],
}

impl ModuloLcm {
    /// The arithmetic for `job`, if it applies.
    pub fn new(job: &Job<'_>) -> Option<Self> {
        if !job.game.relief.is_one() || !job.uses(Optimisation::ModuloLcm) {
            return None;
        }
        let modulus = u64::try_from(job.notes.divisors_lcm()?).ok()?;
        let largest_level = u128::from(modulus - 1);
        let mut monkeys = Vec::with_capacity(job.notes.monkeys.len());
        let mut needs_two_words = false;
        for monkey in &job.notes.monkeys {
            let reduce = |coefficient: i128| coefficient.rem_euclid(modulus.into()) as u64;
            let coefficients = monkey.operation.quadratic?.map(reduce);
            let [a, b, c] = coefficients.map(u128::from);
            let largest_result =
                (a * largest_level + b).checked_mul(largest_level)?.checked_add(c)?;
            needs_two_words |= largest_result > u64::MAX.into();
            monkeys.push(ReducedMonkey {
                coefficients,
                divisor: Divisor::new(u64::try_from(&monkey.divisor).ok()?),
                targets: [monkey.if_false as u32, monkey.if_true as u32],
            });
        }
        let longest_round = job.notes.costliest_round(|_| 1);
        Some(Self { modulus: Divisor::new(modulus), monkeys, needs_two_words, longest_round })
    }

    /// The next monkey and level of an item that `monkey` inspects.
    #[inline(always)]
    pub fn throw(&self, monkey: usize, old: u64) -> (usize, u64) {
        let ReducedMonkey { coefficients: [a, b, c], divisor, targets } = self.monkeys[monkey];
        let new = if self.needs_two_words {
            let [a, b, c, old] = [a, b, c, old].map(u128::from);
            (((a * old + b) * old + c) % u128::from(self.modulus.value())) as u64
        } else {
            (a * old + b) * old + c
        };
        // Reducing does not change the test, so the test is made on the unreduced level and the
        // processor can do both at once.
        let target = std::hint::select_unpredictable(divisor.divides(new), targets[1], targets[0]);
        let (_, remainder) = self.modulus.div_rem(new);
        (target as usize, remainder)
    }
}

impl Arithmetic for ModuloLcm {
    type Level = u64;

    fn level(&self, worry: &IBig) -> u64 {
        let remainder = worry.rem_euclid(IBig::from(self.modulus.value()));
        u64::try_from(remainder).expect("a remainder is below the modulus, which is a word")
    }

    fn worry(&self, &level: &u64) -> IBig {
        level.into()
    }

    #[inline]
    fn inspect(
        &self,
        monkey: usize,
        level: &mut u64,
        _: u64,
        work_left: &mut u64,
    ) -> Option<usize> {
        *work_left = work_left.checked_sub(INSPECTION_WORK)?;
        let (target, new) = self.throw(monkey, *level);
        *level = new;
        Some(target)
    }

    fn worst_case_work(&self, rounds: u64) -> u64 {
        (self.longest_round * INSPECTION_WORK).saturating_mul(rounds)
    }
}
