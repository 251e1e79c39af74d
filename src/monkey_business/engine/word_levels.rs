//! Games under relief, for as long as true worry levels fit a machine word.
//!
//! Relief keeps most levels small, so this is the whole of part 1 for most items. An item that
//! outgrows a word, or has more rounds to play, is handed back as it stands.

use dashu_int::IBig;

use super::job::{Item, Job, Optimisation};
use super::tally::Tally;
use crate::monkey_business::modular::Divisor;
use crate::monkey_business::notes::Monkey;

/// The most rounds that are played here, where no cycle is looked for.
const MAX_ROUNDS: u64 = 32;

/// The most monkeys times items. No work is counted here and no thread is used, so it must be
/// brief.
const MAX_MONKEYS_TIMES_ITEMS: usize = 1 << 16;

/// A monkey under relief whose numbers all fit a word.
pub(super) struct WordMonkey {
    /// `[a, b, c]` in the operation (a·old + b)·old + c.
    coefficients: [u64; 3],
    relief: Divisor,
    divisor: Divisor,
    /// The target if the test fails, and if it passes.
    targets: [usize; 2],
}

impl WordMonkey {
    pub fn new(monkey: &Monkey, relief: &IBig) -> Option<Self> {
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
    pub fn throw(&self, old: u64) -> Option<(usize, u64)> {
        let [a, b, c] = self.coefficients;
        let new = a.checked_mul(old)?.checked_add(b)?.checked_mul(old)?.checked_add(c)?;
        let (worry, _) = self.relief.div_rem(new);
        Some((self.targets[usize::from(self.divisor.divides(worry))], worry))
    }
}

/// Adds the first rounds to `tally`, and gives the items that have more to play. The answer is
/// `None`, and nothing is added, if this engine does not apply.
pub(super) fn play(job: &Job<'_>, tally: &mut Tally) -> Option<Vec<Item>> {
    let Job { notes, game, .. } = job;
    let size = notes.monkeys.len().saturating_mul(notes.items().count());
    if size > MAX_MONKEYS_TIMES_ITEMS || !job.uses(Optimisation::WordLevels) {
        return None;
    }
    let monkeys = notes.monkeys.iter().map(|monkey| WordMonkey::new(monkey, &game.relief));
    let monkeys: Vec<WordMonkey> = monkeys.collect::<Option<_>>()?;
    let rounds = game.saturated_rounds();
    let mut in_play = vec![];
    let mut unfinished = vec![];
    for (monkey, worry) in notes.items().filter(|_| rounds > 0) {
        match u64::try_from(worry) {
            Ok(worry) => in_play.push((monkey, worry, 0)),
            Err(_) => unfinished.push(Item { monkey, worry: worry.clone(), round: 0 }),
        }
    }
    let last_round = rounds.min(MAX_ROUNDS);
    while !in_play.is_empty() {
        // One inspection of each item in turn, so that the processor can overlap them.
        let mut index = 0;
        while let Some(&(inspector, old, round)) = in_play.get(index) {
            if round < last_round
                && let Some((target, worry)) = monkeys[inspector].throw(old)
            {
                tally.played[inspector] += 1;
                in_play[index] = (target, worry, round + u64::from(target < inspector));
                index += 1;
            } else {
                in_play.swap_remove(index);
                if round < rounds {
                    unfinished.push(Item { monkey: inspector, worry: old.into(), round });
                }
            }
        }
    }
    Some(unfinished)
}
