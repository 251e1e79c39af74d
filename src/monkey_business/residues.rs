//! Worry levels as one machine word, modulo the least common multiple of the divisors.
//!
//! That is sound only where nothing is divided, and it fits only small quadratic operations.
//! [`Residues::new`] checks all of this, and the general arithmetic takes over where it fails.

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;

use super::divisor::Divisor;
use super::orbit::Arithmetic;
use super::{Game, Notes};

/// The work of one inspection.
const COST: u64 = 10;

pub(super) struct Residues {
    modulus: Divisor,
    monkeys: Vec<Monkey>,
    /// Whether an operation's result may need two words before it is reduced.
    is_wide: bool,
    longest_round: u64,
}

struct Monkey {
    /// `[a, b, c]` in (a·old + b)·old + c, reduced. One form for all means no branch to mispredict.
    coefficients: [u64; 3],
    divisor: Divisor,
    /// If false, and if true.
    targets: [u32; 2],
}

impl Residues {
    pub(super) fn new(notes: &Notes, game: &Game) -> Option<Self> {
        if !game.relief.is_one() {
            return None;
        }
        let modulus = u64::try_from(notes.modulus()?).ok()?;
        let (mut monkeys, mut is_wide) = (Vec::with_capacity(notes.monkeys.len()), false);
        for monkey in &notes.monkeys {
            let coefficients =
                monkey.operation.quadratic?.map(|k| k.rem_euclid(modulus.into()) as u64);
            let ([a, b, c], old) = (coefficients.map(u128::from), u128::from(modulus - 1));
            is_wide |= (a * old + b).checked_mul(old)?.checked_add(c)? > u64::MAX.into();
            let divisor = Divisor::new(u64::try_from(&monkey.divisor).ok()?);
            monkeys.push(Monkey {
                coefficients,
                divisor,
                targets: [monkey.if_false as u32, monkey.if_true as u32],
            });
        }
        Some(Self {
            modulus: Divisor::new(modulus),
            monkeys,
            is_wide,
            longest_round: notes.heaviest_round(|_| 1),
        })
    }

    /// The next monkey and level of an item that `monkey` inspects.
    #[inline(always)]
    pub(super) fn throw(&self, monkey: usize, old: u64) -> (usize, u64) {
        let Monkey { coefficients: [a, b, c], divisor, targets } = self.monkeys[monkey];
        let new = if self.is_wide {
            let [a, b, c, old] = [a, b, c, old].map(u128::from);
            (((a * old + b) * old + c) % u128::from(self.modulus.value())) as u64
        } else {
            (a * old + b) * old + c
        };
        // The test does not wait for the reduction, which would not change its result.
        let target = std::hint::select_unpredictable(divisor.divides(new), targets[1], targets[0]);
        (target as usize, self.modulus.div_rem(new).1)
    }
}

impl Arithmetic for Residues {
    type Level = u64;

    fn level(&self, worry: &IBig) -> u64 {
        let residue = worry.rem_euclid(IBig::from(self.modulus.value()));
        u64::try_from(residue).expect("a residue is below the modulus, which is a word")
    }

    #[inline]
    fn inspect(&self, monkey: usize, level: &mut u64, _: u64, work: &mut u64) -> Option<usize> {
        *work = work.checked_sub(COST)?;
        let target;
        (target, *level) = self.throw(monkey, *level);
        Some(target)
    }

    fn worst_round(&self, _: u64) -> u64 {
        self.longest_round * COST
    }
}
