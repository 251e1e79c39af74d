//! Finding the bug in a solution of your own: run it on many inputs, hold it to puzl's answers, and
//! make the first input that it fails on as small as it can be.
//!
//! A failing input of thirty rows shows that there is a bug, and one of two cells shows which. So a
//! [`Puzzle`] says how to make an input one step smaller, and the check takes any step after which
//! the solution still fails, until none is left. That is *shrinking*, as QuickCheck (Claessen and
//! Hughes) does it. It costs at most 200 more runs.
//!
//! A solution that hangs would cost a timeout for each step. So once it has timed out, it gets only
//! a few times as long as its slowest run that finished, and the input that is found in that way is
//! confirmed with the full timeout.
//!
//! ```
//! use puzl::check::{Check, Counting};
//!
//! // This solution forgets that N itself counts.
//! fn solve(input: &str) -> usize {
//!     let n: u32 = input.trim().parse().unwrap();
//!     (1..n).filter(|k| !k.to_string().contains('1')).count()
//! }
//!
//! let report = Check { runs: 100, seed: 1 }.function(&Counting::no_one(1000)?, solve)?;
//! let failure = report.failure.expect("the bug is found");
//! assert_eq!([failure.input, failure.expected, failure.got], ["2\n", "1\n", "0\n"]);
//! # Ok::<(), puzl::Error>(())
//! ```
//!
//! | Entry point | Job | Source |
//! |---|---|---|
//! | [`Check`], [`Puzzle`] | The loop that runs, compares and shrinks | this file |
//! | [`Counting`], [`MonkeyBusiness`], [`Minesweeper`] | Each puzzle's inputs | `puzzles.rs` |
//! | [`Answer`] | Finding the answer in what a solution prints | `answer.rs` |
//! | [`Run`], [`Failure`] | What a solution did, and the words for what went wrong | `failure.rs` |

mod answer;
mod failure;
mod puzzles;

pub use answer::Answer;
pub use failure::{Ending, Failure, Run};
pub use puzzles::{Counting, Minesweeper, MonkeyBusiness};

use std::collections::HashSet;
use std::fmt::Display;
use std::iter;
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use crate::error::Result;
use crate::monkey_business::Mistakes;
use crate::{Monitor, Random, Silent};

/// The most runs that are spent on making a failing input smaller.
const MAX_SHRINKING_RUNS: u64 = 200;

/// After the first run that times out, shrinking goes on for the length of this many timeouts. With
/// that run, the last one and the confirmation, a solution that hangs is reported within five.
const TIMEOUTS_FOR_SHRINKING: f64 = 1.9;

/// If this many random inputs in a row have all been used before, there are no more.
const MAX_DRAWS: usize = 1000;

/// What a check needs to know of a puzzle. Its inputs must be fair: every correct solution passes.
pub trait Puzzle {
    /// One input, before it is written as text.
    type Input: Clone;

    /// The form of the answer.
    const ANSWER: Answer = Answer::Numbers;

    /// The puzzle's own example, and then its edge cases.
    fn fixed_inputs(&self) -> Vec<Self::Input>;

    /// A random input. `size` is above 0 and at most 1, which asks for the largest.
    fn random_input(&self, size: f64, random: &mut Random) -> Self::Input;

    /// Inputs that are smaller than `input`. Bold steps should come first, since they save runs.
    fn smaller(&self, input: &Self::Input) -> impl Iterator<Item = Self::Input>;

    /// What a solution is given.
    fn text(&self, input: &Self::Input) -> String;

    /// What a solution should print.
    fn answer(&self, input: &Self::Input) -> Result<String>;

    /// The common mistakes that would give `got`, which is a wrong answer as [`Answer::find_in`]
    /// has it.
    fn mistakes(&self, _input: &Self::Input, _got: &str) -> Result<Mistakes> {
        Ok(Mistakes::new())
    }
}

/// The settings of a check.
#[derive(Debug, Clone, Copy)]
pub struct Check {
    /// How many inputs to try. No two are the same, so a small puzzle may have fewer.
    pub runs: u64,
    /// The seed of the random inputs.
    pub seed: u64,
}

/// What a check found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Report {
    /// How often the solution was run, in shrinking too.
    pub runs: u64,
    /// `None` if the solution passed.
    pub failure: Option<Failure>,
}

impl Check {
    /// Checks a function from the text of an input to its answer. A panic counts as a crash.
    pub fn function<T: Display>(
        &self,
        puzzle: &impl Puzzle,
        mut solve: impl FnMut(&str) -> T,
    ) -> Result<Report> {
        let run = |input: &str, _| match panic::catch_unwind(AssertUnwindSafe(|| solve(input))) {
            Ok(answer) => Ok(Run { output: answer.to_string(), ..Run::default() }),
            Err(_) => Ok(Run { ending: Ending::Crashed("panic".into()), ..Run::default() }),
        };
        self.program(puzzle, run, Duration::MAX, &Silent)
    }

    /// Checks a program. `run` runs it on the text of an input, and stops it after the time that it
    /// is given, which is at most `timeout`. An error from `run` ends the check.
    pub fn program(
        &self,
        puzzle: &impl Puzzle,
        run: impl FnMut(&str, Duration) -> Result<Run>,
        timeout: Duration,
        monitor: &dyn Monitor,
    ) -> Result<Report> {
        let mut judge = Judge { puzzle, run, timeout, monitor, history: History::default() };
        for input in self.inputs(puzzle) {
            monitor.progress(judge.history.runs, Some(self.runs));
            if let Some(first) = judge.try_input(&input, timeout)? {
                let failure = Some(judge.shrink(input, first)?);
                return Ok(Report { runs: judge.history.runs, failure });
            }
        }
        Ok(Report { runs: judge.history.runs, failure: None })
    }

    /// The inputs that are tried: the fixed ones, and then random ones of growing size.
    pub fn inputs<P: Puzzle>(self, puzzle: &P) -> impl Iterator<Item = P::Input> {
        let mut fixed = puzzle.fixed_inputs().into_iter();
        let mut random = Random::new(self.seed);
        let mut used = HashSet::new();
        (1..=self.runs).map_while(move |run| {
            // Small inputs are few, so a repeated one asks for a larger.
            let size = run as f64 / self.runs as f64;
            let sizes = iter::successors(Some(size), |size| Some(f64::min(size * 1.1, 1.0)));
            let draws = sizes.take(MAX_DRAWS).map(|size| puzzle.random_input(size, &mut random));
            fixed.by_ref().chain(draws).find(|input| used.insert(puzzle.text(input)))
        })
    }
}

/// Runs one solution on the inputs of one puzzle.
struct Judge<'a, P, R> {
    puzzle: &'a P,
    run: R,
    timeout: Duration,
    monitor: &'a dyn Monitor,
    history: History,
}

#[derive(Default)]
struct History {
    runs: u64,
    inputs: HashSet<String>,
    /// The longest run that ended by itself.
    slowest: Option<Duration>,
    /// When to stop shrinking, once a run has timed out.
    deadline: Option<Instant>,
}

impl<P: Puzzle, R: FnMut(&str, Duration) -> Result<Run>> Judge<'_, P, R> {
    fn try_input(&mut self, input: &P::Input, timeout: Duration) -> Result<Option<Failure>> {
        let (text, started) = (self.puzzle.text(input), Instant::now());
        let run = (self.run)(&text, timeout)?;
        let history = &mut self.history;
        if let Ending::TimedOut(timeout) = run.ending {
            let time_left = timeout.mul_f64(TIMEOUTS_FOR_SHRINKING);
            history.deadline.get_or_insert(Instant::now() + time_left);
        } else {
            history.slowest = history.slowest.max(Some(started.elapsed()));
        }
        history.runs += 1;
        history.inputs.insert(text.clone());
        Ok(Failure::of(text, P::ANSWER, &self.puzzle.answer(input)?, run))
    }

    /// The failure on the smallest input that can be reached from `input`, where it `first` failed.
    fn shrink(&mut self, mut input: P::Input, first: Failure) -> Result<Failure> {
        let (puzzle, runs_before) = (self.puzzle, self.history.runs);
        self.monitor.note(&format!("input {runs_before} fails; looking for a smaller one"));
        let mut failure = first.clone();
        // The steps before the last one that was taken did not help then, and seldom do now. So
        // the search goes on from there, and comes round to them last.
        let mut last_taken = 0;
        let is_smallest = 'shrinking: loop {
            let larger = input.clone();
            let steps = || puzzle.smaller(&larger).enumerate();
            for (step, smaller) in steps().skip(last_taken).chain(steps().take(last_taken)) {
                if self.history.inputs.contains(&puzzle.text(&smaller)) {
                    continue;
                }
                let Some(timeout) = self.time_for_step(runs_before) else { break 'shrinking false };
                self.monitor.progress(self.history.runs - runs_before, Some(MAX_SHRINKING_RUNS));
                if let Some(found) = self.try_input(&smaller, timeout)? {
                    (last_taken, input, failure) = (step, smaller, found);
                    continue 'shrinking;
                }
            }
            break true;
        };
        if matches!(failure.run.ending, Ending::TimedOut(timeout) if timeout < self.timeout) {
            let Some(confirmed) = self.try_input(&input, self.timeout)? else { return Ok(first) };
            failure = confirmed;
        }
        if failure.has_wrong_answer() {
            failure.mistakes = puzzle.mistakes(&input, &failure.got)?;
        }
        Ok(Failure { is_smallest, ..failure })
    }

    /// How long the next run of shrinking may take, unless its runs or its time are used up. One
    /// run is kept for the confirmation.
    fn time_for_step(&self, runs_before: u64) -> Option<Duration> {
        let History { runs, slowest, deadline, .. } = self.history;
        match (deadline, slowest) {
            _ if runs - runs_before + 1 == MAX_SHRINKING_RUNS => None,
            (Some(deadline), _) if deadline < Instant::now() => None,
            (Some(_), Some(slowest)) => Some((4 * slowest).clamp(self.timeout / 50, self.timeout)),
            _ => Some(self.timeout),
        }
    }
}
