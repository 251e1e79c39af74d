//! Naming the mistake behind a wrong answer.
//!
//! Most wrong answers to this puzzle come from a few mistakes, and each gives a number of its own on
//! given notes. So a correct [`Program`] is changed in one way after another, and each change that
//! gives exactly the user's number is reported. On the puzzle's example, levels that wrap round at
//! 64 bits give 2637590098 in part 2. A new mistake is a new row of the table in this file.

use dashu_int::ops::BitTest;
use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::game::{Game, Outcome};
use super::notes::Notes;
use super::program::{Modulus, Numbers, Program, wrap};
use super::replay::{Levels, Throw};
use crate::error::Result;
use crate::explanation::{Explanation, brief};
use crate::monitor::{Monitor, Silent};
use crate::util::number::Integer;

/// The product of the divisors in the puzzle's example, and in all real notes.
const USUAL_MODULI: [i128; 2] = [96_577, 9_699_690];

/// Levels that grow at all outgrow any machine integer within this many rounds.
const ROUNDS_TO_OVERFLOW: usize = 1_000;

const NOT_ALL_TRIED: &str = "These notes are too large or unusual to try every mistake on.";

/// What [`Notes::diagnose`] makes of somebody's answer. It never gives the right one away.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Whether it is the answer to one of the games. If so, the rest is empty.
    pub is_right: bool,
    /// Each common mistake that gives exactly that number.
    pub mistakes: Vec<Mistake>,
    /// Whether the number is too high or too low, and those mistakes, or that none fits.
    pub explanation: Explanation,
}

/// A common mistake in a solution.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Such as `level-overflow`.
    pub name: &'static str,
    /// What goes wrong on these notes, and how to mend it.
    pub words: String,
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
    /// assert_eq!(diagnosis.mistakes[0].name, "fixed-modulus");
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
        let (mut text, mut mistakes) = (Explanation::default(), Vec::<Mistake>::new());
        for (game, outcome) in games.iter().zip(outcomes).filter(|_| !is_right) {
            let side = if *got > outcome.business() { "high" } else { "low" };
            text.say(format_args!("{} is too {side} for {game}.", brief(got)));
            let mut suspects = after_counting(game, &outcome);
            match Program::correct(self, game) {
                Some(correct) => suspects.extend(Table::play_all(self, game, correct)),
                None => text.say(NOT_ALL_TRIED),
            }
            for (name, words, answer) in suspects {
                if answer == *got && mistakes.iter().all(|known| known.name != name) {
                    text.say(format_args!("The mistake {name} gives just this number. {words}"));
                    mistakes.push(Mistake { name, words });
                }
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

/// A mistake's name, its words, and the answer that it gives.
type Suspect = (&'static str, String, Integer);

/// The mistakes that come after all counts are right. They need no simulation.
fn after_counting(game: &Game, outcome: &Outcome) -> Vec<Suspect> {
    let mut as_text = outcome.inspections().to_vec();
    as_text.sort_by_cached_key(Integer::to_string);
    let [a, b] = [2, 1].map(|from_end| &as_text[as_text.len() - from_end]);
    let cause = format!("Sorted as text, the counts {} and {} come last.", brief(a), brief(b));
    let mut suspects = vec![("sorted-as-text", format!("{cause} Sort them as numbers."), a * b)];
    if let Some(product) = outcome.business().to_i128() {
        let words = "The counts are right, but their product wraps at 32 bits. Multiply in 64.";
        let wrapped = [true, false].map(|is_signed| wrap(product, 32, is_signed).into());
        suspects.extend(wrapped.map(|answer| ("product-overflow", words.into(), answer)));
    }
    if let Some(part) = game.part() {
        let words = "It is the answer for the puzzle's example. Run your program on these notes.";
        let answer: u64 = if part == 1 { 10_605 } else { 2_713_310_158 };
        suspects.push(("example-answer", words.into(), answer.into()));
    }
    suspects
}

/// The mistakes that change how a game is played.
struct Table<'a> {
    notes: &'a Notes,
    game: &'a Game,
    correct: Program,
    rows: Vec<(&'static str, String, Program)>,
}

impl<'a> Table<'a> {
    fn play_all(notes: &'a Notes, game: &'a Game, correct: Program) -> Vec<Suspect> {
        let mut table = Self { notes, game, correct, rows: vec![] };
        table.add_mistakes_with_levels();
        table.add_mistakes_with_rules();
        table.add_mistakes_between_parts();
        let rows = table.rows.into_par_iter();
        rows.map(|(name, words, program)| (name, words, program.answer())).collect()
    }

    /// Adds a row, with what goes wrong and how to `mend` it. Its program is yet to be spoilt.
    fn row(&mut self, name: &'static str, cause: &str, mend: &str) -> &mut Program {
        self.rows.push((name, format!("{cause} {mend}"), self.correct.clone()));
        &mut self.rows.last_mut().expect("a row was just added").2
    }

    fn add_mistakes_with_levels(&mut self) {
        let Program { product, relief, .. } = self.correct;
        let mend = match relief {
            1 => &format!("Keep them modulo {product}, in integers that can hold its square."),
            _ => "Under relief, keep the true levels, in integers that can hold them.",
        };
        for fixed in USUAL_MODULI {
            let cause = format!("Levels are kept modulo {fixed}, which spoils these notes' tests.");
            self.row("fixed-modulus", &cause, mend).modulus = Modulus::Fixed(fixed);
        }
        let cause = "Levels are kept modulo one monkey's divisor, which spoils the others' tests.";
        self.row("own-divisor", cause, mend).modulus = Modulus::OwnDivisor;
        if let Some(first) = self.notes.first_past(f64::MANTISSA_DIGITS, self.game, Levels::True) {
            let cause = format!("Levels are floats, which round off what does not fit. {first}");
            self.row("float-levels", &cause, mend).numbers = Numbers::Floats { rounds_down: true };
        }
        let types = [64, 32, 128].into_iter().flat_map(|bits| [(bits, true), (bits, false)]);
        let ways = [(Levels::True, Modulus::None), (Levels::Reduced, self.correct.modulus)];
        for (bits, is_signed) in types {
            for &(levels, modulus) in &ways[..if relief == 1 { 2 } else { 1 }] {
                let (sign, room) =
                    if is_signed { ("signed", bits - 1) } else { ("unsigned", bits) };
                let Some(first) = self.notes.first_past(room, self.game, levels) else { continue };
                let cause = format!("Levels overflow {sign} {bits}-bit integers. {first}");
                let program = self.row("level-overflow", &cause, mend);
                (program.numbers, program.modulus) =
                    (Numbers::Wrapping { bits, is_signed }, modulus);
            }
        }
    }

    fn add_mistakes_with_rules(&mut self) {
        let Program { rounds, relief, .. } = self.correct;
        let cause = "An item that is thrown to a later monkey waits for the next round.";
        self.row("deferred-items", cause, "Hand it over at once.").defers_items = true;
        let cause = "The targets for true and false are swapped.";
        let program = self.row("swapped-targets", cause, "A test is true if the remainder is 0.");
        program.monkeys.iter_mut().for_each(|monkey| monkey.targets.reverse());
        let cause = "The operation `old * old` is taken for `old * 2`.";
        let program = self.row("square-as-double", cause, "Multiply the level by itself.");
        let squares = program.monkeys.iter_mut().filter(|monkey| monkey.coefficients == [1, 0, 0]);
        squares.for_each(|monkey| monkey.coefficients = [0, 2, 0]);
        let in_the_statement = [20, 1_000].into_iter().filter(|_| self.game.part() == Some(2));
        for wrong in [rounds.saturating_sub(1), rounds + 1].into_iter().chain(in_the_statement) {
            let mend = format!("Make your loop run {rounds} times.");
            self.row("wrong-rounds", &format!("It plays {wrong} rounds."), &mend).rounds = wrong;
        }
        if relief > 1 {
            let mend = &format!("After each operation, divide by {relief} and round down.");
            self.row("no-relief", "Levels are never divided.", mend).relief = 1;
            let floats = Numbers::Floats { rounds_down: false };
            self.row("float-division", "Levels keep their fractions.", mend).numbers = floats;
            let program = self.row("rounds-to-nearest", "Levels are rounded to the nearest.", mend);
            program.monkeys.iter_mut().for_each(|monkey| monkey.coefficients[2] += relief / 2);
        }
    }

    /// What part 2 wrongly takes over from part 1.
    fn add_mistakes_between_parts(&mut self) -> Option<()> {
        let part_1 = (self.game.part() == Some(2)).then(Game::part_1)?;
        let cause = "Levels are still divided by 3, as in part 1.";
        self.row("still-relief", cause, "Take that division out.").relief = 3;
        let outcome = self.notes.play(&part_1, &Silent).ok()?;
        let mut replay = self.notes.replay(&part_1, Levels::Reduced, &Silent).ok()?;
        while replay.play_round(None).ok()?.is_some() {}
        for (keeps_counts, kept) in [(false, "items"), (true, "items and the counts")] {
            let cause = format!("Part 2 starts from the {kept} that part 1 left.");
            let program = self.row("shared-state", &cause, "Give each part fresh monkeys.");
            let left = replay.items().into_iter().zip(outcome.inspections());
            for (monkey, (items, count)) in program.monkeys.iter_mut().zip(left) {
                monkey.items = items.iter().filter_map(Integer::to_i128).collect();
                monkey.inspections = if keeps_counts { count.to_u64()? } else { 0 };
            }
        }
        Some(())
    }
}
