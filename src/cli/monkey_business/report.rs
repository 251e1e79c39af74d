//! Printing one game on one set of notes. Everything is printed while it is made: a trace has no
//! end, and the counts of 100,000 monkeys may have 10,000 digits each.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use clap::ArgGroup;
use puzl::monkey_business::{Diagnosis, Game, Levels, Notes, Outcome, Throw};
use puzl::{Error, Explanation, Integer};

use crate::cli::io::{Object, Output, OutputStyle, Reporter, stderr};

/// The columns in the longest bar beside a count.
const MAX_BAR_LENGTH: usize = 50;

// What to print besides the answer. A doc comment here would replace the subcommand's help.
#[derive(clap::Args, Clone, Copy)]
#[command(group(ArgGroup::new("levels").multiple(true)))]
pub struct Details {
    /// Print each monkey's number of inspections before the answer
    #[arg(long)]
    counts: bool,

    /// Print the items that each monkey holds after each round
    #[arg(long, group = "levels")]
    trace: bool,

    /// Print a line for each inspection: ROUND MONKEY BEFORE AFTER TARGET
    #[arg(long, group = "levels")]
    throws: bool,

    /// In --trace and --throws, show levels modulo the divisors' least common multiple
    #[arg(long, requires = "levels")]
    reduced: bool,

    /// Say how the answer comes about, before it
    #[arg(long)]
    explain: bool,
}

impl Details {
    pub fn is_given(self) -> bool {
        self.counts || self.trace || self.throws || self.explain
    }
}

/// Prints what was `found` about the number that the user `got`.
pub fn judge(found: Diagnosis, got: &Integer, file: Option<&Path>, mut out: &Output) -> Result<()> {
    let Diagnosis { is_right, mistakes, mut explanation, .. } = found;
    let answer = if is_right { "right" } else { "wrong" };
    if !is_right {
        out.answer_is_no();
    }
    if !is_right && mistakes.is_empty() {
        explanation.say("To find the first throw that goes wrong, compare yours with --throws.");
    }
    if out.style != OutputStyle::Json {
        return Ok(writeln!(out, "{explanation}{answer}")?);
    }
    let object = Object::answering(file).with("answer", answer).with("got", got.to_string());
    Ok(object.with_list("mistakes", mistakes.keys()).with("explanation", explanation).print(out)?)
}

pub struct Report<'a> {
    pub notes: &'a Notes,
    pub game: &'a Game,
    /// The monkeys' numbers, as they are printed.
    pub numbers: Vec<String>,
    /// For JSON: the part that was asked for, or else the one with these rules.
    pub part: Option<u8>,
    pub file: Option<&'a Path>,
    pub out: &'a Output,
}

impl Report<'_> {
    /// Plays the game, and prints the `details`, the counts `after` those of some rounds that it
    /// reaches, and the answer.
    pub fn print(&self, details: Details, after: &[Integer]) -> Result<(), Error> {
        // The game comes first, so that one that is refused prints nothing.
        let (outcome, explanation) = self.play(self.game, details.explain)?;
        if details.trace || details.throws {
            self.replay(details)?;
        }
        for round in after.iter().filter(|&round| *round <= self.game.rounds()) {
            self.print_after(round)?;
        }
        if self.out.style == OutputStyle::Json {
            return self
                .object_with_counts(&outcome)
                .with("answer", outcome.business().to_string())
                .with_some("explanation", explanation)
                .with("relief", self.game.relief().to_string())
                .with("rounds", self.game.rounds().to_string())
                .print(self.out);
        }
        if details.counts {
            self.print_counts(&outcome)?;
        }
        write!({ self.out }, "{}", explanation.unwrap_or_default())?;
        Ok(self.out.answer(self.game, outcome.business())?)
    }

    fn play(&self, game: &Game, explain: bool) -> Result<(Outcome, Option<Explanation>), Error> {
        // What is ready does not wait for a game that may be long.
        { self.out }.flush()?;
        let bar = stderr::bar("playing");
        match explain {
            true => self.notes.explain(game, &bar).map(|(outcome, why)| (outcome, Some(why))),
            false => Ok((self.notes.play(game, &bar)?, None)),
        }
    }

    /// Prints `--throws` and `--trace`. With both, each round's throws come before its items.
    fn replay(&self, details: Details) -> Result<(), Error> {
        let levels = if details.reduced { Levels::Reduced } else { Levels::True };
        let reporter = Reporter::notes_on(self.file);
        let mut replay = self.notes.replay(self.game, levels, &reporter)?;
        if details.throws && self.out.style == OutputStyle::Labelled {
            self.out.line(b"ROUND MONKEY BEFORE AFTER TARGET")?;
        }
        // Without items there is no throw, and so nothing that a reader could close the pipe on.
        if !details.trace && replay.items().iter().all(Vec::is_empty) {
            return Ok(());
        }
        let mut print_throw = |throw| self.print_throw(&throw);
        while let Some(round) = replay.play_round(details.throws.then_some(&mut print_throw))? {
            if details.trace {
                self.print_items(round, &replay.items())?;
            }
        }
        Ok(())
    }

    fn print_throw(&self, throw: &Throw) -> Result<(), Error> {
        let Throw { round, before, after, .. } = throw;
        let (monkey, target) = (&self.numbers[throw.monkey], &self.numbers[throw.target]);
        match self.out.style {
            OutputStyle::Bare => {
                Ok(writeln!({ self.out }, "{round} {monkey} {before} {after} {target}")?)
            }
            // Each value stands under its word in the heading, as long as it fits there.
            OutputStyle::Labelled => Ok(writeln!(
                { self.out },
                "{round:5} {monkey:>6} {before:>6} {after:>5} {target:>6}"
            )?),
            OutputStyle::Json => self
                .object()
                .with("after", after.to_string())
                .with("before", before.to_string())
                .with("monkey", monkey)
                .with("round", round.to_string())
                .with("target", target)
                .print(self.out),
        }
    }

    fn print_items(&self, round: u64, held_items: &[Vec<Integer>]) -> Result<(), Error> {
        let mut out = self.out;
        if out.style == OutputStyle::Json {
            let items = held_items.iter().map(|items| strings(items).collect::<Vec<_>>());
            return self
                .object()
                .with_list("items", items)
                .with("round", round.to_string())
                .print(out);
        }
        writeln!(out, "Round {round}")?;
        for (number, items) in self.numbers.iter().zip(held_items) {
            let line =
                format!("Monkey {number}: {}", strings(items).collect::<Vec<_>>().join(", "));
            out.line(line.trim_end().as_bytes())?;
        }
        Ok(())
    }

    /// The counts after a round are those of a game that ends there.
    fn print_after(&self, round: &Integer) -> Result<(), Error> {
        let (outcome, _) = self.play(&Game::new(round.clone(), self.game.relief())?, false)?;
        if self.out.style != OutputStyle::Json {
            writeln!({ self.out }, "After round {round}")?;
            return Ok(self.print_counts(&outcome)?);
        }
        self.object_with_counts(&outcome).with("round", round.to_string()).print(self.out)
    }

    /// Prints a line for each monkey, with a bar on a terminal that has room for one.
    fn print_counts(&self, outcome: &Outcome) -> io::Result<()> {
        let mut out = self.out;
        let line = |number: &str, count: &Integer| format!("Monkey {number}: {count}");
        let most = outcome.inspections().iter().max().expect("notes have monkeys");
        // Numbers rise, so no line is longer than that of the last monkey with the highest count.
        let longest_number = self.numbers.last().expect("notes have monkeys");
        let width = if out.is_terminal { line(longest_number, most).len() } else { usize::MAX };
        let room = out.window().width.saturating_sub(width.saturating_add(2)).min(MAX_BAR_LENGTH);
        for (number, count) in self.numbers.iter().zip(outcome.inspections()) {
            match bar_length(count, most, room) {
                0 => out.line(line(number, count).as_bytes())?,
                length => writeln!(out, "{:width$} {}", line(number, count), "█".repeat(length))?,
            }
        }
        Ok(())
    }

    fn object_with_counts<'b>(&'b self, outcome: &'b Outcome) -> Object<'b> {
        self.object()
            .with_list("inspections", strings(outcome.inspections()))
            .with("monkeys", &self.numbers)
    }

    /// The keys that every object has.
    fn object(&self) -> Object<'_> {
        Object::answering(self.file).with("part", self.part)
    }
}

/// The columns of the bar for `count`, if the bar for `most` fills the `room`.
fn bar_length(count: &Integer, most: &Integer, room: usize) -> usize {
    if room == 0 || *most == 0.into() {
        return 0;
    }
    (&(count * &room.into()) / most).to_u64().expect("no count is above the most") as usize
}

fn strings(numbers: &[Integer]) -> impl Iterator<Item = String> {
    numbers.iter().map(Integer::to_string)
}
