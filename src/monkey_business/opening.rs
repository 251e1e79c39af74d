//! The first rounds of a game under relief, while true levels still fit a machine word.
//!
//! That is the whole of part 1 for most items. Any other item is handed on just as it stands.

use dashu_int::IBig;

use super::divisor::Divisor;
use super::ledger::Ledger;
use super::notes::Monkey;
use super::orbit::Start;
use super::{Game, Notes};

/// No more rounds than this are played here, where no cycle is looked for.
const ROUNDS: u64 = 32;

/// Enters the opening in `ledger`, and gives the items that have more to play.
pub(super) fn play(notes: &Notes, game: &Game, ledger: &mut Ledger) -> Vec<Start> {
    let quick = notes.monkeys.iter().map(Quick::new).collect::<Option<Vec<_>>>();
    let (Some(quick), Ok(relief @ 2..)) = (quick, u64::try_from(&game.relief)) else {
        return Start::all(notes);
    };
    let (relief, rounds) = (Divisor::new(relief), game.playable_rounds());
    let (mut items, mut rest) = (vec![], vec![]);
    for (monkey, worry) in notes.items().filter(|_| rounds > 0) {
        match u64::try_from(worry) {
            Ok(worry) => items.push((monkey, worry, 0)),
            Err(_) => rest.push(Start { monkey, worry: worry.clone(), round: 0 }),
        }
    }
    // One inspection of each item in turn, since each waits on the item's last.
    while !items.is_empty() {
        items.retain_mut(|(monkey, worry, round)| {
            let holder = *monkey;
            let thrown = quick[holder].throw(*worry, relief);
            if let Some(next) = thrown {
                (*monkey, *worry) = next;
                *round += u64::from(*monkey < holder);
                ledger.played[holder] += 1;
            }
            let stays = thrown.is_some() && *round < rounds.min(ROUNDS);
            if !stays && *round < rounds {
                rest.push(Start { monkey: *monkey, worry: IBig::from(*worry), round: *round });
            }
            stays
        });
    }
    rest
}

/// A monkey whose operation is (a·old + b)·old + c, with all its numbers in words.
struct Quick {
    coefficients: [u64; 3],
    divisor: Divisor,
    /// If false, and if true.
    targets: [usize; 2],
}

impl Quick {
    fn new(monkey: &Monkey) -> Option<Self> {
        let [a, b, c] = monkey.operation.quadratic?.map(u64::try_from);
        Some(Self {
            coefficients: [a.ok()?, b.ok()?, c.ok()?],
            divisor: Divisor::new(u64::try_from(&monkey.divisor).ok()?),
            targets: [monkey.if_false, monkey.if_true],
        })
    }

    /// The next monkey and level, unless the level outgrows a word.
    #[inline]
    fn throw(&self, old: u64, relief: Divisor) -> Option<(usize, u64)> {
        let [a, b, c] = self.coefficients;
        let new = a.checked_mul(old)?.checked_add(b)?.checked_mul(old)?.checked_add(c)?;
        let (worry, _) = relief.div_rem(new);
        Some((self.targets[usize::from(self.divisor.divides(worry))], worry))
    }
}
