//! The words of `monkey-business --explain`. The numbers in them come from the library.

use std::fmt::Display;

use dashu_int::IBig;
use puzl::Integer;
use puzl::monkey_business::{self, Cycle, Game};
use puzl::util::number::{as_big, from_big};

use puzl::explanation::{Explanation, brief, counted};

/// The most cycles that are described one by one.
const MAX_CYCLES: usize = 4;

/// The most divisors that are listed.
const MAX_DIVISORS: usize = 8;

/// Puts `reasons` into words. `numbers` are what the monkeys are called.
pub fn in_words(
    reasons: &monkey_business::Explanation,
    game: &Game,
    numbers: &[String],
) -> Explanation {
    let mut wording = Wording { reasons, game, numbers, text: Explanation::default() };
    wording.rules();
    wording.modulus();
    wording.cycles();
    wording.product();
    wording.text
}

struct Wording<'a> {
    reasons: &'a monkey_business::Explanation,
    game: &'a Game,
    numbers: &'a [String],
    text: Explanation,
}

impl Wording<'_> {
    fn rules(&mut self) {
        let relief = match self.game.relief() {
            relief if relief == 1.into() => "no relief".to_owned(),
            relief => format!("relief {}", brief(relief)),
        };
        self.text.say(format_args!(
            "A game of {}, with {relief}.",
            counted(self.game.rounds(), "round")
        ));
    }

    /// Says which modulus levels are kept by, or why none may be used.
    fn modulus(&mut self) {
        let Some(modulus) = &self.reasons.modulus else {
            return self.text.say(
                "The least common multiple of the divisors is too long to serve as a modulus, so \
                 the true worry levels are kept.",
            );
        };
        let lcm = brief(modulus);
        let tests = format!(
            "The tests can tell only a worry level's remainder modulo {lcm}, the least common \
             multiple of {}.",
            self.divisors()
        );
        let relief = self.game.relief();
        let objection = match self.reasons.dividing_monkey {
            _ if *modulus == 1.into()
                && (relief > 1.into() || self.reasons.dividing_monkey.is_some()) =>
            {
                return self
                    .text
                    .say("Every divisor is 1, so every test passes, whatever the level.");
            }
            _ if relief > 1.into() => counterexample(modulus, &relief),
            Some(monkey) => {
                format!("{} divides, which does not keep remainders", self.monkey(monkey))
            }
            None => {
                return self.text.say(format_args!(
                    "{tests} Adding and multiplying keep remainders, so levels may be kept modulo {lcm}."
                ));
            }
        };
        self.text.say(format_args!(
            "{tests} But levels may not be kept modulo that, because {objection}. So true levels \
             are used, and one that grows long is reduced only modulo {lcm} times all that it may \
             still be divided by."
        ));
    }

    fn divisors(&self) -> String {
        match &self.reasons.divisors[..] {
            [only] => format!("the divisors, which are all {}", brief(only)),
            [most @ .., last] if most.len() < MAX_DIVISORS && last.to_u64().is_some() => {
                let most: Vec<String> = most.iter().map(brief).collect();
                format!("the divisors {} and {last}", most.join(", "))
            }
            all => format!("the {} different divisors", all.len()),
        }
    }

    /// Describes the cycles that add most, and adds up the two highest counts from them.
    fn cycles(&mut self) {
        let cycles = &self.reasons.cycles[..];
        if cycles.is_empty() {
            return self.text.say("No cycle was used to skip ahead: every round was played.");
        }
        let (shown, others) = cycles.split_at(cycles.len().min(MAX_CYCLES));
        self.cycle_table(shown);
        if !others.is_empty() {
            let items = counted(others.iter().map(|cycle| cycle.items).sum::<u64>(), "item");
            self.text
                .row(format_args!("  and {}, with {items}", counted(others.len(), "other cycle")));
        }
        for (rank, &monkey) in self.reasons.busiest.iter().enumerate() {
            let product =
                |cycle: &Cycle| format!("{} × {}", brief(&cycle.laps), cycle.inspections[rank]);
            let mut terms: Vec<String> = shown.iter().map(product).collect();
            if !others.is_empty() {
                let in_laps = |cycle: &Cycle| as_big(&cycle.laps) * cycle.inspections[rank];
                let sum = from_big(others.iter().map(in_laps).sum::<IBig>());
                terms.push(format!("{} in other cycles", brief(sum)));
            }
            self.text.say(format_args!(
                "Monkey {}: {} + {} outside laps = {} inspections.",
                brief(&self.numbers[monkey]),
                terms.join(" + "),
                self.reasons.outside_laps[rank],
                brief(&self.reasons.outcome.inspections()[monkey]),
            ));
        }
    }

    fn cycle_table(&mut self, cycles: &[Cycle]) {
        let [first, second] = self.reasons.busiest.map(|monkey| brief(&self.numbers[monkey]));
        self.text.say(format_args!(
            "An item that comes back to a monkey with the same level is in a cycle, whose laps need \
             not be played. Each row has such a return, the rounds in a lap, the inspections in it \
             by monkeys {first} and {second}, the items that get there, and their laps together:"
        ));
        let heading = [
            "monkey",
            "level",
            "rounds",
            &format!("by {first}"),
            &format!("by {second}"),
            "items",
            "laps",
        ];
        let mut rows = vec![heading.map(String::from)];
        rows.extend(cycles.iter().map(|cycle| {
            let [by_first, by_second] = &cycle.inspections;
            let monkey = &self.numbers[cycle.monkey];
            let cells: [&dyn Display; 7] = [
                monkey,
                &cycle.level,
                &cycle.rounds,
                by_first,
                by_second,
                &cycle.items,
                &cycle.laps,
            ];
            cells.map(brief)
        }));
        self.text.table(&rows, 0);
    }

    fn product(&mut self) {
        let outcome = &self.reasons.outcome;
        let [first, second] = self.reasons.busiest.map(|monkey| self.monkey(monkey));
        let [most, next] = self.reasons.busiest.map(|monkey| brief(&outcome.inspections()[monkey]));
        self.text.say(format_args!(
            "The busiest are {first} and {second}, so the answer is the product of their \
             inspections: {most} × {next} = {}.",
            brief(outcome.business())
        ));
    }

    fn monkey(&self, index: usize) -> String {
        format!("monkey {}", brief(&self.numbers[index]))
    }
}

/// Two levels with the same remainder modulo `modulus`, which is above 1, that `relief` tells
/// apart.
fn counterexample(modulus: &Integer, relief: &Integer) -> String {
    // The least multiple of the modulus that relief does not round down to 0. Its quotient is
    // from 1 up and below the modulus.
    let (modulus, divisor) = (as_big(modulus), as_big(relief));
    let level = (divisor + modulus - 1) / modulus * modulus;
    let after = from_big(&level / divisor);
    format!(
        "relief does not keep remainders: 0 and {} have the same one, but divided by {} they \
         become 0 and {}",
        brief(from_big(level)),
        brief(relief),
        brief(after)
    )
}
