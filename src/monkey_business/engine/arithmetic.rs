//! The trait that separates how worry levels are stored from how items are followed.

use dashu_int::IBig;

/// A way to keep worry levels that gives the same test results as unbounded integers.
pub(crate) trait Arithmetic: Sync {
    /// A level as it is kept. Two equal ones at the same monkey have the same future.
    type Level: Clone + PartialEq;

    /// How an item that starts with this `worry` level is kept.
    fn level(&self, worry: &IBig) -> Self::Level;

    /// The number that is kept in `level`.
    fn worry(&self, level: &Self::Level) -> IBig;

    /// Has `monkey` inspect an item in the given `round`, counted from 0, and gives the monkey that
    /// it is thrown to. The cost is taken out of `work_left`. If that is too little, nothing
    /// happens and the answer is `None`.
    fn inspect(
        &self,
        monkey: usize,
        level: &mut Self::Level,
        round: u64,
        work_left: &mut u64,
    ) -> Option<usize>;

    /// The most work that one item can take in a game of this many `rounds`.
    fn worst_case_work(&self, rounds: u64) -> u64;
}
