//! The game as the puzzle states it, turn by turn: the twin that proves the fast ways.

use dashu_int::IBig;
use dashu_int::ops::DivEuclid;

use super::{Game, Notes, Outcome};

/// Plays with the true levels, however long they grow.
pub fn unbounded(notes: &Notes, game: &Game) -> Outcome {
    simulate(notes, game, |worry| worry)
}

/// Plays with levels modulo the divisors' least common multiple, as most solvers do in part 2.
/// It is wrong if anything divides.
pub fn reduced(notes: &Notes, game: &Game) -> Outcome {
    let modulus = notes.modulus().expect("the plain twin is given notes of ordinary size");
    simulate(notes, game, |worry| worry % &modulus)
}

fn simulate(notes: &Notes, game: &Game, keep: impl Fn(IBig) -> IBig) -> Outcome {
    let mut hands: Vec<Vec<IBig>> =
        notes.monkeys.iter().map(|monkey| monkey.items.clone()).collect();
    let mut inspections = vec![0u64; hands.len()];
    for _ in 0..game.playable_rounds() {
        for (holder, monkey) in notes.monkeys.iter().enumerate() {
            for old in std::mem::take(&mut hands[holder]) {
                let worry = keep(
                    monkey.operation.apply(&old, &mut |product| product).div_euclid(&game.relief),
                );
                hands[monkey.target(&worry)].push(worry);
                inspections[holder] += 1;
            }
        }
    }
    Outcome::new(inspections.into_iter().map(Into::into))
}
