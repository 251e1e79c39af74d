//! The first rounds of a game under relief, while true levels still fit a machine word.
//!
//! That is the whole of part 1 for most items. Any other item is handed on just as it stands.

use dashu_int::IBig;

use super::ledger::Ledger;
use super::orbit::Start;
use super::quick::Quick;
use super::{Game, Notes};

/// No more rounds than this are played here, where no cycle is looked for.
const ROUNDS: u64 = 32;

/// No work is counted here and no thread is used, so monkeys times items may not pass this.
const LARGEST: usize = 1 << 16;

/// Enters the opening in `ledger`, and gives the items that have more to play.
pub(super) fn play(notes: &Notes, game: &Game, ledger: &mut Ledger) -> Vec<Start> {
    if notes.monkeys.len().saturating_mul(notes.items().count()) > LARGEST {
        return Start::all(notes);
    }
    let quick = notes.monkeys.iter().map(|monkey| Quick::new(monkey, &game.relief));
    let Some(quick) = quick.collect::<Option<Vec<_>>>() else { return Start::all(notes) };
    let rounds = game.playable_rounds();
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
            let thrown = quick[holder].throw(*worry);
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
