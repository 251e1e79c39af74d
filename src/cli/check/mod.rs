//! `puzl check`: its flags and its report are here, and `program` runs the user's solution.

mod program;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use puzl::check::{Check, Counting, Ending, Failure, Minesweeper, MonkeyBusiness, Puzzle};
use puzl::minesweeper::Format;
use puzl::monkey_business::Game;
use puzl::{Integer, Monitor};

use crate::cli::io::signals::Guard;
use crate::cli::io::{Object, Output, OutputStyle, stderr};
use crate::cli::values;

// Clap turns `{n}` in a help into a line break, so an empty style sequence stands inside it.
const EXAMPLES: &str = "\
Examples:
  puzl check monkey-business -- puzl monkey-business {}
  puzl check count-no-one --max 1000 -- sh -c 'seq {n\x1b[m} | grep -v 1 | wc -l'
  puzl check minesweeper --format uva --runs 20 --write tests";

/// Test a solution of your own, and find the smallest input that it fails on
///
/// PROGRAM gets the puzzle's example, its edge cases, and then random inputs, each on standard
/// input. Its answer is the last numbers that it prints, or the annotated field. If it fails, the
/// status is 1, standard output is the input alone, and standard error says what went wrong.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "puzl check [OPTIONS] <PUZZLE> -- <PROGRAM>...")]
pub struct Args {
    /// The puzzle that PROGRAM solves
    puzzle: PuzzleName,

    /// The command, run without a shell. In an argument, {} becomes the path of a file that holds
    /// the input, and an n in braces the number N
    #[arg(trailing_var_arg = true, required_unless_present = "write")]
    program: Vec<OsString>,

    /// How many inputs to try
    #[arg(long, value_name = "K", default_value = "100", value_parser = values::positive::<u64>)]
    runs: u64,

    /// The seed of the random inputs [default: drawn and reported]
    #[arg(long, value_name = "S", value_parser = values::natural)]
    seed: Option<u64>,

    /// The largest N of monkey-grid [19] or count-no-one [100000], the most items of
    /// monkey-business [36], or the longest side in minesweeper [30]
    #[arg(long, value_name = "N", value_parser = values::integer)]
    max: Option<Integer>,

    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,

    /// For monkey-business: expect only this part [default: 1, then 2]
    #[arg(long, value_name = "1|2", value_parser = values::between::<u8>(1, 2))]
    part: Option<u8>,

    /// For minesweeper: how fields are written [default: spaced]
    #[arg(long, value_parser = ["spaced", "packed", "garden", "uva"])]
    format: Option<String>,

    /// Run nothing, but save the inputs and answers as DIR/001.in, DIR/001.out and so on
    #[arg(long, value_name = "DIR", conflicts_with_all = ["program", "timeout"])]
    write: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum PuzzleName {
    MonkeyGrid,
    MonkeyBusiness,
    CountNoOne,
    Minesweeper,
}

impl Args {
    pub fn run(self, out: &Output) -> Result<()> {
        let is_day_11 = self.puzzle == PuzzleName::MonkeyBusiness;
        let is_field = self.puzzle == PuzzleName::Minesweeper;
        let has_n = program::mentions(&self.program, "{n}");
        ensure!(self.part.is_none() || is_day_11, "--part is only for monkey-business");
        ensure!(self.format.is_none() || is_field, "--format is only for minesweeper");
        ensure!(!has_n || !(is_day_11 || is_field), "this puzzle has no {{n}}; {{}} is a file");
        let max = |default: u64| self.max.clone().unwrap_or(default.into());
        match self.puzzle {
            PuzzleName::MonkeyGrid => self.check(Counting::monkey_grid(max(19)), out),
            PuzzleName::CountNoOne => self.check(Counting::no_one(max(100_000)), out),
            PuzzleName::MonkeyBusiness => {
                let mut games = vec![Game::part_1(), Game::part_2()];
                games.retain(|game| self.part.is_none() || self.part == game.part());
                self.check(MonkeyBusiness::new(max(36), &games), out)
            }
            PuzzleName::Minesweeper => {
                let is_chosen = |format: &Format| self.format == Some(format.to_string());
                let format =
                    [Format::Packed, Format::Garden, Format::Uva].into_iter().find(is_chosen);
                self.check(Minesweeper::new(max(30), format.unwrap_or(Format::Spaced)), out)
            }
        }
    }

    fn check(&self, puzzle: Result<impl Puzzle, puzl::Error>, mut out: &Output) -> Result<()> {
        let puzzle = puzzle.context("--max")?;
        let check = Check { runs: self.runs, seed: values::seed_or_draw(self.seed) };
        let object = Object::default().with("seed", check.seed.to_string());
        if let Some(folder) = &self.write {
            let written = write_tests(check, &puzzle, folder)?;
            return print("tests written", &written.to_string(), object, out);
        }
        let run = |input: &str, timeout| Ok(program::run(&self.program, input, timeout)?);
        let report = check.program(&puzzle, run, self.timeout, &stderr::bar("checking"))?;
        let object = object.with("runs", report.runs);
        let Some(failure) = &report.failure else {
            return print(&format!("on {} inputs", report.runs), "passed", object, out);
        };
        out.answer_is_no();
        // A terminal shows standard output too, so there the report need not repeat the input.
        if let OutputStyle::Labelled = out.style {
            stderr::reason_for_no("The solution fails on this input:");
            out.write_all(failure.input.as_bytes())?;
            stderr::reason_for_no(failure.findings() + hint(failure));
            return Ok(());
        }
        stderr::reason_for_no(failure.to_string() + hint(failure));
        if out.style == OutputStyle::Bare {
            return Ok(out.write_all(failure.input.as_bytes())?);
        }
        let kind = match failure.run.ending {
            Ending::Finished => "wrong",
            Ending::Crashed(_) => "crash",
            Ending::TimedOut(_) | Ending::Flooded => "timeout",
        };
        let mistakes: Vec<_> = failure.mistakes.keys().collect();
        let object = object
            .with("answer", "failed")
            .with("failure", kind)
            .with("input", &failure.input)
            .with("expected", &failure.expected)
            .with("got", &failure.got)
            .with_some("mistakes", (self.puzzle == PuzzleName::MonkeyBusiness).then_some(mistakes));
        Ok(object.print(out)?)
    }
}

fn print(label: &str, answer: &str, object: Object<'_>, out: &Output) -> Result<()> {
    match out.style {
        OutputStyle::Json => Ok(object.with("answer", answer.to_owned()).print(out)?),
        _ => Ok(out.answer(label, answer)?),
    }
}

/// What to change on the command line, where the solution may be right and only be run wrongly.
fn hint(failure: &Failure) -> &'static str {
    let has_one_part = failure.lacks_numbers && !failure.got.is_empty();
    match failure.run.ending {
        _ if failure.run.ignored_input => "\nhint: in an argument, {} is a file with the input",
        Ending::TimedOut(_) => "\nhint: if it is only slow, raise --timeout or lower --max",
        Ending::Finished if has_one_part => "\nhint: if it solves one part, say which with --part",
        _ => "",
    }
}

/// Saves the inputs of `check` and their answers in new files, and says how many inputs there were.
/// After an error or Ctrl-C, none of the files is left.
fn write_tests(check: Check, puzzle: &impl Puzzle, folder: &Path) -> Result<usize> {
    let place = |path: &Path| format!("no test is written: {}", stderr::path_name(path));
    fs::create_dir_all(folder).context(place(folder))?;
    let width = check.runs.to_string().len().max(3);
    let bar = stderr::bar("writing");
    let mut removals = vec![];
    for (number, input) in (1..).zip(check.inputs(puzzle)) {
        for (ending, text) in [("in", puzzle.text(&input)), ("out", puzzle.answer(&input)?)] {
            let path = folder.join(format!("{number:0width$}.{ending}"));
            let place = place(&path);
            let create = || Ok((File::create_new(&path)?, move || drop(fs::remove_file(path))));
            let (mut file, removal) = Guard::new(create).context(place.clone())?;
            removals.push(removal);
            file.write_all(text.as_bytes()).context(place)?;
        }
        bar.progress(number, Some(check.runs));
    }
    let inputs = removals.len() / 2;
    removals.into_iter().try_for_each(|removal| removal.keep(|| Ok(())))?;
    Ok(inputs)
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 1e6")
}
