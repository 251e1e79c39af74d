//! Saying how an answer comes about: the modulus or the reason against it, the cycles that were
//! skipped, and the two counts that are multiplied.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use dashu_int::{IBig, UBig};

use super::engine::{self, Laps, Tally};
use super::game::{Game, Outcome};
use super::notes::Notes;
use crate::error::Result;
use crate::explanation::{Explanation, brief, counted};
use crate::monitor::Monitor;
use crate::util::number::Integer;

/// The most cycles that are described one by one.
const MAX_CYCLES: usize = 4;

/// The most divisors that are listed.
const MAX_DIVISORS: usize = 8;

impl Notes {
    /// Plays `game` as [`play`](Self::play) does, and says how the answer comes about. It may take
    /// twice as long.
    ///
    /// ```
    /// use puzl::Silent;
    /// use puzl::monkey_business::{Game, Notes};
    ///
    /// let notes = Notes::read(std::fs::File::open("inputs/notes-example.txt")?, &Silent)?;
    /// let (outcome, explanation) = notes.explain(&Game::part_2(), &Silent)?;
    /// assert_eq!(outcome.business().to_u64(), Some(2_713_310_158));
    /// assert!(explanation.to_string().contains("52166 × 52013"));
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn explain(&self, game: &Game, monitor: &dyn Monitor) -> Result<(Outcome, Explanation)> {
        let mut text = Explanation::default();
        let relief = match game.relief.is_one() {
            true => "no relief".to_owned(),
            false => format!("relief {}", brief(game.relief())),
        };
        text.say(format_args!("A game of {}, with {relief}.", counted(game.rounds(), "round")));
        text.say(self.explain_modulus(&game.relief));

        // Cycles are recorded for two monkeys only, to bound the memory. Which two are the busiest
        // is known only at the end, so a game with cycles is played again.
        let tally = engine::run(self, game, Some([0, 1]), monitor)?;
        let has_cycles = !tally.cycles.is_empty();
        let outcome = tally.into_outcome();
        let busiest = outcome.busiest();
        if has_cycles {
            let tally = engine::run(self, game, Some(busiest), monitor)?;
            self.explain_cycles(tally, &outcome, &mut text);
        } else {
            text.say("No cycle was used to skip ahead: every round was played.");
        }

        let [first, second] = busiest.map(|monkey| self.name(monkey));
        let [most, next] = busiest.map(|monkey| brief(&outcome.inspections()[monkey]));
        text.say(format_args!(
            "The busiest are monkey {first} and monkey {second}, so the answer is the product of \
             their inspections: {most} × {next} = {}.",
            brief(outcome.business())
        ));
        Ok((outcome, text))
    }

    /// Says which modulus levels are kept by, or why none may be used.
    fn explain_modulus(&self, relief: &IBig) -> String {
        let Some(modulus) = self.divisors_lcm() else {
            let why = "The least common multiple of the divisors is too long to serve as a modulus";
            return format!("{why}, so the true worry levels are kept.");
        };
        let lcm = brief(&modulus);
        let tests = format!(
            "The tests can tell only a worry level's remainder modulo {lcm}, the least common \
             multiple of {}.",
            self.list_divisors()
        );
        let objection = match self.monkeys.iter().position(|monkey| monkey.operation.divides()) {
            None if relief.is_one() => {
                let reason = "Adding and multiplying keep remainders";
                return format!("{tests} {reason}, so levels may be kept modulo {lcm}.");
            }
            _ if modulus.is_one() => {
                return "Every divisor is 1, so every test passes, whatever the level.".into();
            }
            Some(monkey) if relief.is_one() => {
                format!("monkey {} divides, which does not keep remainders", self.name(monkey))
            }
            _ => {
                // The least multiple of the modulus that relief does not round down to 0. Its
                // quotient is from 1 up and below the modulus.
                let level = (relief + &modulus - 1) / &modulus * &modulus;
                let [after, level, relief] = [&(&level / relief), &level, relief].map(brief);
                format!(
                    "relief does not keep remainders: 0 and {level} have the same one, but divided \
                     by {relief} they become 0 and {after}"
                )
            }
        };
        format!(
            "{tests} But levels may not be kept modulo that, because {objection}. So true levels \
             are used, and one that grows long is reduced only modulo {lcm} times all that it may \
             still be divided by."
        )
    }

    fn list_divisors(&self) -> String {
        let divisors: BTreeSet<&IBig> = self.monkeys.iter().map(|monkey| &monkey.divisor).collect();
        match &Vec::from_iter(divisors)[..] {
            [only] => format!("the divisors, which are all {}", brief(only)),
            [most @ .., last] if most.len() < MAX_DIVISORS && u64::try_from(*last).is_ok() => {
                let most: Vec<String> = most.iter().map(brief).collect();
                format!("the divisors {} and {last}", most.join(", "))
            }
            all => format!("the {} different divisors", all.len()),
        }
    }

    /// Describes the cycles that add most, and adds up the two highest counts from them. The
    /// `tally` has watched the two busiest monkeys.
    fn explain_cycles(&self, tally: Tally, outcome: &Outcome, text: &mut Explanation) {
        let mut cycles = Vec::from_iter(tally.cycles);
        cycles.sort_by_cached_key(|((_, inspections), laps)| Reverse(&laps.count * inspections[0]));
        let (shown, others) = cycles.split_at(cycles.len().min(MAX_CYCLES));
        let [first, second] = outcome.busiest().map(|monkey| self.name(monkey));
        text.say(format_args!(
            "An item that comes back to a monkey with the same level is in a cycle, whose laps need \
             not be played. Each row has such a return, the rounds in a lap, the inspections in it \
             by monkeys {first} and {second}, the items that get there, and their laps together:"
        ));
        let by = [first, second].map(|monkey| format!("by {monkey}"));
        let heading = ["monkey", "level", "rounds", &by[0], &by[1], "items", "laps"];
        let mut rows = vec![heading.map(String::from)];
        for ((period, by), Laps { items, count, state: (monkey, level) }) in shown {
            let [period, first, second, items] = [period, &by[0], &by[1], items].map(brief);
            rows.push([
                self.name(*monkey),
                brief(level),
                period,
                first,
                second,
                items,
                long(count),
            ]);
        }
        text.table(&rows, 0);
        if !others.is_empty() {
            let items = counted(others.iter().map(|(_, laps)| laps.items).sum::<u64>(), "item");
            text.row(format_args!("  and {}, with {items}", counted(others.len(), "other cycle")));
        }
        for (rank, monkey) in outcome.busiest().into_iter().enumerate() {
            let products =
                shown.iter().map(|((_, by), laps)| format!("{} × {}", long(&laps.count), by[rank]));
            let mut terms: Vec<String> = products.collect();
            if !others.is_empty() {
                let sum = others.iter().map(|((_, by), laps)| &laps.count * by[rank]).sum();
                terms.push(format!("{} in other cycles", long(&sum)));
            }
            terms.push(format!("{} outside laps", tally.played[monkey]));
            let (name, total) = (self.name(monkey), brief(&outcome.inspections()[monkey]));
            text.say(format_args!("Monkey {name}: {} = {total} inspections.", terms.join(" + ")));
        }
    }

    /// The number that the notes give the monkey at this index.
    pub(super) fn name(&self, monkey: usize) -> String {
        long(&self.monkeys[monkey].number)
    }
}

/// [`brief`] for a number that may have millions of digits, which `Integer` prints fastest.
fn long(number: &UBig) -> String {
    brief(Integer::from_big(number.clone()))
}
