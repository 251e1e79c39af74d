//! An inspection under relief, on a level that fits a machine word before and after.

use dashu_int::IBig;

use super::divisor::Divisor;
use super::notes::Monkey;

/// A monkey whose operation is (a·old + b)·old + c, with all its numbers in words.
pub(super) struct Quick {
    coefficients: [u64; 3],
    relief: Divisor,
    divisor: Divisor,
    /// If false, and if true.
    targets: [usize; 2],
}

impl Quick {
    pub(super) fn new(monkey: &Monkey, relief: &IBig) -> Option<Self> {
        let [a, b, c] = monkey.operation.quadratic?.map(u64::try_from);
        Some(Self {
            coefficients: [a.ok()?, b.ok()?, c.ok()?],
            // Without relief a level must be reduced every time, or its cycle would go unseen.
            relief: Divisor::new(u64::try_from(relief).ok().filter(|&relief| relief > 1)?),
            divisor: Divisor::new(u64::try_from(&monkey.divisor).ok()?),
            targets: [monkey.if_false, monkey.if_true],
        })
    }

    /// The next monkey and level, unless the level outgrows a word.
    #[inline]
    pub(super) fn throw(&self, old: u64) -> Option<(usize, u64)> {
        let [a, b, c] = self.coefficients;
        let new = a.checked_mul(old)?.checked_add(b)?.checked_mul(old)?.checked_add(c)?;
        let (worry, _) = self.relief.div_rem(new);
        Some((self.targets[usize::from(self.divisor.divides(worry))], worry))
    }
}
