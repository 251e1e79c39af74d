//! The reasons for an answer, recorded by the engine that finds it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use dashu_int::IBig;

use super::engine::{self, Job};
use super::game::{Game, Outcome};
use super::notes::Notes;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::util::number::Integer;

/// How the answer to a game comes about. Monkeys are indices into [`Notes::numbers`].
///
/// Each of the two busiest monkeys' counts is its `outside_laps`, plus `laps` times `inspections`
/// for each of the `cycles`.
///
/// ```
/// use puzl::Silent;
/// use puzl::monkey_business::{Game, Notes};
///
/// let notes = Notes::read(std::fs::File::open("inputs/notes-example.txt")?, &Silent)?;
/// let explanation = notes.explain(&Game::part_2(), &Silent)?;
/// assert_eq!(explanation.busiest, [0, 3]);
/// assert_eq!(explanation.modulus, Some((23 * 19 * 13 * 17).into()));
///
/// let mut count = explanation.outside_laps[0];
/// for cycle in &explanation.cycles {
///     count += cycle.laps.to_u64().unwrap() * cycle.inspections[0];
/// }
/// assert_eq!(count, 52_166);
/// # Ok::<(), puzl::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// What [`Notes::play`] gives.
    pub outcome: Outcome,
    /// The two monkeys with the most inspections, the busier first.
    pub busiest: [usize; 2],
    /// The different numbers that the monkeys test divisibility by, in rising order.
    pub divisors: Vec<Integer>,
    /// Their least common multiple, unless it is too long to be of use. Levels may be kept modulo
    /// this if the relief is 1 and there is no `dividing_monkey`.
    pub modulus: Option<Integer>,
    /// The first monkey whose operation divides, if there is one.
    pub dividing_monkey: Option<usize>,
    /// The cycles whose laps were counted and not played. The one that adds most to the busiest
    /// monkey's count comes first.
    pub cycles: Vec<Cycle>,
    /// For each of the busiest two, its inspections before and after those laps.
    pub outside_laps: [u64; 2],
}

/// A run of rounds after which an item is back at the same monkey with the same worry level.
/// Cycles that agree in `rounds` and `inspections` are given as one.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cycle {
    /// The rounds in one lap.
    pub rounds: u64,
    /// A monkey that an item comes back to in every lap.
    pub monkey: usize,
    /// The worry level that it comes back with, which is a remainder where levels are kept so.
    pub level: Integer,
    /// How many items run in it.
    pub items: u64,
    /// The whole laps that were counted for those items together.
    pub laps: Integer,
    /// How often each of the busiest two monkeys inspects an item in one lap.
    pub inspections: [u64; 2],
}

impl Notes {
    /// Plays `game` as [`play`](Self::play) does, and gives the reasons with the outcome. It may
    /// take twice as long.
    pub fn explain(&self, game: &Game, monitor: &dyn Monitor) -> Result<Explanation> {
        // Cycles are recorded for two monkeys only, to bound the memory. Which two are the busiest
        // is known only at the end, so after a wrong guess the game is played again.
        let mut watched = [0, 1];
        loop {
            let job = Job { watched: Some(watched), ..Job::new(self, game, monitor) };
            let explanation = self.explain_job(&job)?;
            if explanation.busiest == watched || explanation.cycles.is_empty() {
                return Ok(explanation);
            }
            watched = explanation.busiest;
        }
    }

    fn explain_job(&self, job: &Job<'_>) -> Result<Explanation> {
        let (mut tally, _) = engine::run(job)?;
        let cycles = std::mem::take(&mut tally.cycles).into_iter().map(|(shape, laps)| {
            let (monkey, level) = laps.state;
            Cycle {
                rounds: shape.period,
                monkey,
                level: Integer::from_big(level),
                items: laps.items,
                laps: Integer::from_big(laps.count),
                inspections: shape.inspections,
            }
        });
        let mut cycles: Vec<Cycle> = cycles.collect();
        cycles.sort_by_cached_key(|cycle| Reverse(cycle.laps.big() * cycle.inspections[0]));
        let played = tally.played.clone();
        let outcome = tally.into_outcome();
        let busiest = outcome.busiest();
        let divisors: BTreeSet<&IBig> = self.monkeys.iter().map(|monkey| &monkey.divisor).collect();
        Ok(Explanation {
            outcome,
            busiest,
            divisors: divisors.into_iter().cloned().map(Integer::from_big).collect(),
            modulus: self.divisors_lcm().map(Integer::from_big),
            dividing_monkey: self.monkeys.iter().position(|monkey| monkey.operation.divides()),
            cycles,
            outside_laps: busiest.map(|monkey| played[monkey]),
        })
    }
}
