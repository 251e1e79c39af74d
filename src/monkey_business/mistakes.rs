//! Naming the mistake behind a wrong answer.
//!
//! Most wrong answers to this puzzle come from a few mistakes, and each gives a number of its own on
//! given notes. So a correct solution is changed in one way after another, and each change that gives
//! exactly the user's number is reported. On the puzzle's example, levels that wrap round at 64 bits
//! give 2637590098 in part 2. A new mistake is a new row of the table in this file.

use std::collections::BTreeMap;

use dashu_int::ops::{BitTest, UnsignedAbs};

use super::game::{Game, Outcome};
use super::notes::{Monkey, Notes};
use super::operation::{Formula, Operation};
use super::program::{Program, wrap};
use super::replay::{Levels, Throw};
use crate::error::Result;
use crate::explanation::{Explanation, brief};
use crate::monitor::{Monitor, Silent};
use crate::util::number::Integer;

/// The product of the divisors in the puzzle's example, and in all real notes.
const USUAL_MODULI: [i128; 2] = [96_577, 9_699_690];

/// Levels that grow at all outgrow any machine integer within this many rounds.
const ROUNDS_TO_OVERFLOW: usize = 1_000;

/// Common mistakes in a solution, by a name such as `level-overflow`. Each has a few sentences on
/// what goes wrong on the notes at hand, and how to mend it.
pub type Mistakes = BTreeMap<&'static str, String>;

/// What [`Notes::diagnose`] makes of somebody's answer. It never gives the right one away.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Whether it is the answer to one of the games. If so, the rest is empty.
    pub is_right: bool,
    /// Each common mistake that gives exactly that number.
    pub mistakes: Mistakes,
    /// Whether the number is too high or too low, and those mistakes, or that none fits.
    pub explanation: Explanation,
}

impl Notes {
    /// Compares the number that somebody `got` with the answer to each of the `games`. If it is none
    /// of them, it looks for the mistakes that give that number.
    ///
    /// ```
    /// use puzl::Silent;
    /// use puzl::monkey_business::{Game, Notes};
    ///
    /// let notes = Notes::read(std::fs::File::open("inputs/notes-example.txt")?, &Silent)?;
    /// let diagnosis = notes.diagnose(&[Game::part_2()], &2_567_194_800u64.into(), &Silent)?;
    /// assert!(!diagnosis.is_right);
    /// assert!(diagnosis.mistakes.contains_key("fixed-modulus"));
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn diagnose(
        &self,
        games: &[Game],
        got: &Integer,
        monitor: &dyn Monitor,
    ) -> Result<Diagnosis> {
        let outcomes: Result<Vec<_>> = games.iter().map(|game| self.play(game, monitor)).collect();
        let outcomes = outcomes?;
        let is_right = outcomes.iter().any(|outcome| outcome.business() == *got);
        let (mut text, mut mistakes) = (Explanation::default(), Mistakes::new());
        for (game, outcome) in games.iter().zip(outcomes).filter(|_| !is_right) {
            let side = if *got > outcome.business() { "high" } else { "low" };
            text.say(format_args!("{} is too {side} for {game}.", brief(got)));
            let mut row = |name, answer: Integer, cause: &str, mend: &str| {
                let words = format!("The mistake {name} gives just this number. {cause} {mend}");
                if answer == *got && !mistakes.contains_key(name) {
                    text.say(mistakes.entry(name).or_insert(words));
                }
            };
            mistakes_after_counting(game, &outcome, &mut row);
            let Some(program) = Program::new(self, game) else {
                text.say("These notes are too large or unusual to try every mistake on.");
                continue;
            };
            mistakes_with_levels(&program, game, &mut row);
            mistakes_with_rules(&program, game, &mut row)?;
            if game.part() == Some(2) {
                mistakes_left_from_part_1(&program, &mut row)?;
            }
        }
        if !is_right && mistakes.is_empty() {
            text.say("No common mistake was found that gives this number.");
        }
        Ok(Diagnosis { is_right, mistakes, explanation: text })
    }

    /// Whether every level in part 1 stays below 2^53, as it does in real notes. Only then must a
    /// solution in 64-bit integers or floats get part 1 right.
    pub fn is_fair(&self) -> bool {
        self.first_past(f64::MANTISSA_DIGITS, &Game::part_1(), Levels::True).is_none()
    }

    /// A sentence on the first operation in `game` that gives a level of more than these `bits`.
    fn first_past(&self, bits: u32, game: &Game, levels: Levels) -> Option<String> {
        let mut replay = self.replay(game, levels, &Silent).ok()?;
        let Throw { round, monkey, before, .. } = (0..ROUNDS_TO_OVERFLOW).find_map(|_| {
            let mut throws = vec![];
            let mut keep = |throw| {
                throws.push(throw);
                Ok(())
            };
            // A replay that fails, on notes with vast numbers, has no further throws.
            replay.play_round(Some(&mut keep)).ok();
            throws.into_iter().find(|throw| {
                let formula = &self.monkeys[throw.monkey].operation.formula;
                formula.value(throw.before.big()).bit_len() > bits as usize
            })
        })?;
        let item = format!("monkey {} inspects the item of level {before}", self.name(monkey));
        Some(format!("One first passes {bits} bits in round {round}, when {item}."))
    }
}

/// Takes a row of the table: a mistake's name, the answer that it gives, its cause, and how to mend it.
type Row<'a> = &'a mut dyn FnMut(&'static str, Integer, &str, &str);

/// The mistakes that come after all counts are right. They need no simulation.
fn mistakes_after_counting(game: &Game, outcome: &Outcome, row: Row) {
    let mut as_text = outcome.inspections().to_vec();
    as_text.sort_by_cached_key(Integer::to_string);
    let [a, b] = [2, 1].map(|from_end| &as_text[as_text.len() - from_end]);
    let cause = format!("Sorted as text, the counts {} and {} come last.", brief(a), brief(b));
    row("sorted-as-text", a * b, &cause, "Sort them as numbers.");
    if let Some(product) = outcome.business().to_i128() {
        let cause = "The counts are right, but their product wraps at 32 bits.";
        for is_signed in [true, false] {
            row("product-overflow", wrap(product, 32, is_signed).into(), cause, "Multiply in 64.");
        }
    }
    if let Some(part) = game.part() {
        let cause = "It is the answer for the puzzle's example.";
        let answer: u64 = if part == 1 { 10_605 } else { 2_713_310_158 };
        row("example-answer", answer.into(), cause, "Run your program on these notes.");
    }
}

/// The mistakes in how levels are kept.
fn mistakes_with_levels(program: &Program, game: &Game, row: Row) {
    let &Program { notes, product, relief, .. } = program;
    let mend = match relief {
        1 => &format!("Keep them modulo {product}, in integers that can hold its square."),
        _ => "Under relief, keep the true levels, in integers that can hold them.",
    };
    for reduces_first in [false, true].into_iter().take(if relief == 1 { 1 } else { 2 }) {
        let program = Program { reduces_first, ..program.clone() };
        for fixed in USUAL_MODULI {
            let cause = format!("Levels are kept modulo {fixed}, which spoils these notes' tests.");
            row("fixed-modulus", program.in_integers(128, true, &|_| Some(fixed)), &cause, mend);
        }
        let cause = "Levels are kept modulo one monkey's divisor, which spoils the others' tests.";
        row("own-divisor", program.in_integers(128, true, &Some), cause, mend);
    }
    if let Some(first) = notes.first_past(f64::MANTISSA_DIGITS, game, Levels::True) {
        let cause = format!("Levels are floats, which round off what does not fit. {first}");
        row("float-levels", program.in_floats(f64::floor), &cause, mend);
    }
    let types = [64, 32, 128].into_iter().flat_map(|bits| [(bits, true), (bits, false)]);
    let ways = [(Levels::True, None), (Levels::Reduced, Some(product))];
    for (bits, is_signed) in types {
        let (sign, room) = if is_signed { ("signed", bits - 1) } else { ("unsigned", bits) };
        for &(levels, modulus) in &ways[..if relief == 1 { 2 } else { 1 }] {
            let Some(first) = notes.first_past(room, game, levels) else { continue };
            let cause = format!("Levels overflow {sign} {bits}-bit integers. {first}");
            row("level-overflow", program.in_integers(bits, is_signed, &|_| modulus), &cause, mend);
        }
    }
}

/// The mistakes in reading the notes and the puzzle. Most amount to other notes or another game.
fn mistakes_with_rules(program: &Program, game: &Game, row: Row) -> Result<()> {
    let &Program { notes, rounds, relief, product, .. } = program;
    let with_each = |change: &dyn Fn(&mut Monkey)| -> Result<Integer> {
        let mut notes = notes.clone();
        notes.monkeys.iter_mut().for_each(change);
        Ok(notes.play(game, &Silent)?.business())
    };
    let with_game = |rounds, relief| notes.play(&Game::new(rounds, relief)?, &Silent);

    // An item is then divided once in a round, so no test can tell a level from its remainder by
    // this modulus. `engine/shrinking_modulus.rs` says why. In part 1 of real notes it has 55 bits.
    let modulus = relief.saturating_pow(rounds as u32).saturating_mul(product);
    let deferring = Program { defers_items: true, ..program.clone() };
    let answer = deferring.in_integers(128, true, &|_| Some(modulus));
    let cause = "An item that is thrown to a later monkey waits for the next round.";
    row("deferred-items", answer, cause, "Hand it over at once.");

    let answer = with_each(&|monkey| monkey.targets.reverse())?;
    let cause = "The targets for true and false are swapped.";
    row("swapped-targets", answer, cause, "A test is true if the remainder is 0.");

    let answer = with_each(&|monkey| {
        if monkey.operation.quadratic == Some([1, 0, 0]) {
            monkey.operation = Operation::new(Formula::Sum([Formula::Old, Formula::Old].into()));
        }
    })?;
    let cause = "The operation `old * old` is taken for `old * 2`.";
    row("square-as-double", answer, cause, "Multiply the level by itself.");

    let in_the_statement = [20, 1_000].into_iter().filter(|_| game.part() == Some(2));
    for wrong in [rounds.saturating_sub(1), rounds + 1].into_iter().chain(in_the_statement) {
        let cause = format!("It plays {wrong} rounds.");
        let mend = format!("Make your loop run {rounds} times.");
        row("wrong-rounds", with_game(wrong, relief)?.business(), &cause, &mend);
    }
    if relief > 1 {
        let mend = &format!("After each operation, divide by {relief} and round down.");
        row("no-relief", with_game(rounds, 1)?.business(), "Levels are never divided.", mend);
        row("float-division", program.in_floats(|new| new), "Levels keep their fractions.", mend);
        let answer = with_each(&|monkey| {
            let terms = [monkey.operation.formula.clone(), Formula::Constant((relief / 2).into())];
            monkey.operation = Operation::new(Formula::Sum(terms.into()));
        })?;
        row("rounds-to-nearest", answer, "Levels are rounded to the nearest.", mend);
    }
    Ok(())
}

/// What part 2 wrongly takes over from part 1.
fn mistakes_left_from_part_1(program: &Program, row: Row) -> Result<()> {
    let &Program { notes, product, .. } = program;
    let answer =
        Program { relief: 3, ..program.clone() }.in_integers(128, true, &|_| Some(product));
    let cause = "Levels are still divided by 3, as in part 1.";
    row("still-relief", answer, cause, "Take that division out.");

    let (part_1, mut left) = (Game::part_1(), notes.clone());
    let mut replay = notes.replay(&part_1, Levels::Reduced, &Silent)?;
    while replay.play_round(None)?.is_some() {}
    for (monkey, items) in left.monkeys.iter_mut().zip(replay.items()) {
        monkey.items = items.iter().map(|item| item.big().clone()).collect();
    }
    let (first, second) = (notes.play(&part_1, &Silent)?, left.play(&Game::part_2(), &Silent)?);
    let counts = first.inspections().iter().zip(second.inspections());
    let both = Outcome::new(counts.map(|(a, b)| (a.big() + b.big()).unsigned_abs()));
    for (outcome, kept) in [(&second, "items"), (&both, "items and the counts")] {
        let cause = format!("Part 2 starts from the {kept} that part 1 left.");
        row("shared-state", outcome.business(), &cause, "Give each part fresh monkeys.");
    }
    Ok(())
}
