//! The plain twins that tests and benchmarks hold the engines against: the game as the puzzle
//! states it, turn by turn, and the engines themselves with some optimisations left out.

use std::collections::HashMap;

use dashu_int::ops::DivEuclid;
use dashu_int::{IBig, UBig};

use super::engine::{self, Job};
pub use super::engine::{Engine, Optimisation};
use super::game::{Game, Outcome};
pub use super::modular::Divisor;
use super::notes::Notes;
use crate::error::Result;
use crate::monitor::Silent;

/// Plays with the true levels, however long they grow.
pub fn unbounded(notes: &Notes, game: &Game) -> Outcome {
    simulate(notes, game, |worry| worry)
}

/// Plays with levels modulo the divisors' least common multiple, as most solvers do in part 2.
/// It is wrong if anything divides.
pub fn reduced(notes: &Notes, game: &Game) -> Outcome {
    let modulus = lcm(notes);
    simulate(notes, game, |worry| worry % &modulus)
}

/// Plays with levels modulo a fixed number that allows for a relief by every monkey in every round.
/// It is wrong if an operation divides.
pub fn with_room_for_relief(notes: &Notes, game: &Game) -> Outcome {
    let reliefs = notes.monkeys.len() * game.saturated_rounds() as usize;
    let modulus = lcm(notes) * game.relief.pow(reliefs);
    simulate(notes, game, |worry| worry % &modulus)
}

/// Plays any number of rounds as [`reduced`] would, with a table of each item's states to find its
/// cycle. It is wrong if anything divides.
pub fn with_tables_of_states(notes: &Notes, game: &Game) -> Outcome {
    let modulus = lcm(notes);
    let mut inspections = vec![UBig::ZERO; notes.monkeys.len()];
    for (mut holder, worry) in notes.items() {
        let mut worry = worry.clone();
        let mut first_seen = HashMap::new();
        let mut inspectors_by_round: Vec<Vec<usize>> = vec![];
        let cycle_start = loop {
            let round = inspectors_by_round.len();
            if let Some(earlier) = first_seen.insert((holder, worry.clone()), round) {
                break earlier;
            }
            let mut inspectors = vec![];
            while inspectors.last().is_none_or(|&last| last < holder) {
                inspectors.push(holder);
                let monkey = &notes.monkeys[holder];
                worry = monkey.operation.apply(&worry, &mut |product| product) % &modulus;
                holder = monkey.target(&worry);
            }
            inspectors_by_round.push(inspectors);
        };
        let period = inspectors_by_round.len() - cycle_start;
        let played = inspectors_by_round.iter().enumerate().take(game.saturated_rounds() as usize);
        for (round, inspectors) in played {
            let repeats = (&game.rounds - round - 1u8) / period;
            let times = if round < cycle_start { UBig::ONE } else { repeats + 1u8 };
            inspectors.iter().for_each(|&monkey| inspections[monkey] += &times);
        }
    }
    Outcome::new(inspections)
}

/// Plays as [`Notes::play`] does but for the `omitted` optimisations, and says which engine ran.
pub fn without(omitted: &[Optimisation], notes: &Notes, game: &Game) -> Result<(Outcome, Engine)> {
    let (tally, engine) = engine::run(&Job { omitted, ..Job::new(notes, game, &Silent) })?;
    Ok((tally.into_outcome(), engine))
}

fn lcm(notes: &Notes) -> IBig {
    notes.divisors_lcm().expect("a plain twin is given notes of ordinary size")
}

fn simulate(notes: &Notes, game: &Game, keep: impl Fn(IBig) -> IBig) -> Outcome {
    let mut held_items: Vec<Vec<IBig>> =
        notes.monkeys.iter().map(|monkey| monkey.items.clone()).collect();
    let mut inspections = vec![0u64; held_items.len()];
    for _ in 0..game.saturated_rounds() {
        for (holder, monkey) in notes.monkeys.iter().enumerate() {
            for old in std::mem::take(&mut held_items[holder]) {
                let worry = keep(
                    monkey.operation.apply(&old, &mut |product| product).div_euclid(&game.relief),
                );
                held_items[monkey.target(&worry)].push(worry);
                inspections[holder] += 1;
            }
        }
    }
    Outcome::new(inspections.into_iter().map(Into::into))
}
