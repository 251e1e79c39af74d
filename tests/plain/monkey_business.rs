//! Day 11 as the puzzle states it, turn by turn. It reads the notes by itself, and shares no
//! arithmetic with the library.

use std::collections::HashMap;

use dashu_int::IBig;
use dashu_int::ops::{DivEuclid, RemEuclid};
use puzl::Integer;

/// The operations that are not `old`, a sign and an operand, each with its meaning.
type Operation = fn(&IBig) -> IBig;
const UNUSUAL: [(&str, Operation); 12] = [
    ("old", IBig::clone),
    ("11", |_| 11.into()),
    ("5 - 3 * old", |old| 5 - 3 * old),
    ("old * 2^62 + 1", |old| (old << 62) + 1),
    ("old * 2^31 + 1", |old| (old << 31) + 1),
    ("(old + 1) * (old - 2) + 5", |old| (old + 1) * (old - 2) + 5),
    ("old^3 - old", |old| old.pow(3) - old),
    ("-old * old", |old| -old * old),
    ("(old + 4) / 3 * 11", |old| floor(&(old + 4), 3) * 11),
    ("old / 4 - old / 6 * 50", |old| floor(old, 4) - floor(old, 6) * 50),
    ("old / 2 / 5 * 1000 + 9", |old| floor(&floor(old, 2), 5) * 1000 + 9),
    ("(old / 3) * (old / 2)", |old| floor(old, 3) * floor(old, 2)),
];

fn floor(dividend: &IBig, divisor: u64) -> IBig {
    dividend.div_euclid(IBig::from(divisor))
}

pub fn big(number: &Integer) -> IBig {
    IBig::from_le_bytes(&number.to_le_bytes())
}

pub fn integer(number: impl Into<IBig>) -> Integer {
    Integer::from_le_bytes(&number.into().to_le_bytes())
}

fn number(text: &str) -> IBig {
    big(&text.parse().unwrap())
}

fn operation(text: &str) -> Box<dyn Fn(&IBig) -> IBig> {
    if let Some(&(_, operation)) = UNUSUAL.iter().find(|(name, _)| *name == text) {
        return Box::new(operation);
    }
    let (sign, operand) = text.strip_prefix("old ").unwrap().split_at(1);
    let operand = (operand != " old").then(|| number(operand));
    match sign {
        "+" => Box::new(move |old| old + operand.as_ref().unwrap_or(old)),
        "-" => Box::new(move |old| old - operand.as_ref().unwrap_or(old)),
        _ => Box::new(move |old| old * operand.as_ref().unwrap_or(old)),
    }
}

struct Monkey {
    items: Vec<IBig>,
    operation: Box<dyn Fn(&IBig) -> IBig>,
    divisor: IBig,
    if_true: usize,
    if_false: usize,
}

impl Monkey {
    fn target(&self, worry: &IBig) -> usize {
        if (worry % &self.divisor).is_zero() { self.if_true } else { self.if_false }
    }
}

/// All monkeys. Each method that plays a game gives every monkey's number of inspections.
pub struct Troop(Vec<Monkey>);

impl Troop {
    /// Reads tidy notes, whose monkeys are numbered from 0 and in order.
    pub fn read(text: &str) -> Self {
        let lines: Vec<&str> = text.lines().filter(|line| !line.is_empty()).collect();
        let last_word = |line: &str| number(line.rsplit(' ').next().unwrap());
        let monkey = |lines: &[&str]| Monkey {
            items: lines[1]
                .split([' ', ','])
                .filter_map(|word| word.parse().ok())
                .map(|item| big(&item))
                .collect(),
            operation: operation(lines[2].split_once("= ").unwrap().1),
            divisor: last_word(lines[3]),
            if_true: last_word(lines[4]).try_into().unwrap(),
            if_false: last_word(lines[5]).try_into().unwrap(),
        };
        Self(lines.chunks(6).map(monkey).collect())
    }

    /// The least common multiple of the divisors.
    pub fn modulus(&self) -> IBig {
        let lcm = |a: IBig, b: &IBig| b / dashu_int::ops::Gcd::gcd(&a, b) * a;
        self.0.iter().map(|monkey| &monkey.divisor).fold(IBig::ONE, lcm)
    }

    /// Plays without reducing the levels, however long they grow.
    pub fn unbounded(&self, rounds: u64, relief: u128) -> Vec<Integer> {
        self.simulate(rounds, relief, |worry| worry)
    }

    /// Plays with levels modulo a fixed number that allows for a relief by every monkey in every
    /// round. Without relief, that is what most solvers do. It is wrong if an operation divides.
    pub fn reduced(&self, rounds: u64, relief: u128) -> Vec<Integer> {
        let modulus = self.modulus() * IBig::from(relief).pow(self.0.len() * rounds as usize);
        self.simulate(rounds, relief, |worry| worry % &modulus)
    }

    fn simulate(&self, rounds: u64, relief: u128, keep: impl Fn(IBig) -> IBig) -> Vec<Integer> {
        let relief = IBig::from(relief);
        let mut held_items: Vec<_> = self.0.iter().map(|monkey| monkey.items.clone()).collect();
        let mut inspections = vec![0u64; held_items.len()];
        for _ in 0..rounds {
            for (holder, monkey) in self.0.iter().enumerate() {
                for old in std::mem::take(&mut held_items[holder]) {
                    let worry = keep((monkey.operation)(&old).div_euclid(&relief));
                    held_items[monkey.target(&worry)].push(worry);
                    inspections[holder] += 1;
                }
            }
        }
        inspections.into_iter().map(Integer::from).collect()
    }

    /// Plays any number of `rounds` without relief, with a table of each item's states to find its
    /// cycle. It is wrong if an operation divides.
    pub fn with_tables_of_states(&self, rounds: &Integer) -> Vec<Integer> {
        let modulus = self.modulus();
        let rounds = big(rounds);
        let mut inspections = vec![IBig::ZERO; self.0.len()];
        for (first_holder, monkey) in self.0.iter().enumerate() {
            for item in &monkey.items {
                let mut state = (first_holder, item.clone());
                let mut first_seen = HashMap::new();
                let mut inspectors_by_round = vec![];
                let cycle_start = loop {
                    let round = inspectors_by_round.len();
                    if let Some(earlier) = first_seen.insert(state.clone(), round) {
                        break earlier;
                    }
                    inspectors_by_round.push(self.round_of_one_item(&mut state, &modulus));
                };
                let period = inspectors_by_round.len() - cycle_start;
                let played = inspectors_by_round.iter().enumerate();
                for (round, inspectors) in played.filter(|&(round, _)| rounds > round.into()) {
                    let repeats = (&rounds - round - 1u8) / period;
                    let times = if round < cycle_start { IBig::ONE } else { repeats + 1u8 };
                    inspectors.iter().for_each(|&monkey| inspections[monkey] += &times);
                }
            }
        }
        inspections.into_iter().map(integer).collect()
    }

    /// Moves one item's holder and level on to the end of its round, and gives its inspectors.
    pub fn round_of_one_item(&self, state: &mut (usize, IBig), modulus: &IBig) -> Vec<usize> {
        let (holder, worry) = state;
        let mut inspectors = vec![];
        while inspectors.last().is_none_or(|last| *last < *holder) {
            inspectors.push(*holder);
            let monkey = &self.0[*holder];
            *worry = (monkey.operation)(worry).rem_euclid(modulus).into();
            *holder = monkey.target(worry);
        }
        inspectors
    }
}
