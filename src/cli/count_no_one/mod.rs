//! `puzl count-no-one`: its flags are here, `answers` prints, and `explain` words the reasons.

mod answers;
mod explain;

use anyhow::{Context, Result};
use puzl::count_no_one::{Digits, Sequence};
use puzl::{Error, Integer};

use crate::cli::io::batch::Batch;
use crate::cli::io::source::{self, Operand};
use crate::cli::io::stdout::Output;
use crate::cli::values;
use crate::cli::verdict::Verdict;
use answers::Answers;
use explain::Wording;

const EXAMPLES: &str = "\
Examples:
  puzl count-no-one 25 1e21
  seq 5 | puzl count-no-one --without 4
  puzl count-no-one --without 5 --from -4045 2575
  puzl count-no-one --list --only 7 1e5
  puzl count-no-one --nth --base 3 14
  puzl count-no-one --explain 2025";

/// Count the numbers from 1 to N that have no digit 1
///
/// N may have millions of digits. Each answer is out before the next line of input is waited for,
/// so a script can keep one process and ask it questions.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// Numbers, or files of them; `-` is standard input [default: -]
    #[arg(value_name = "N|FILE")]
    operands: Vec<Operand>,

    /// The banned digits, as 4, 49 or 4,9 [default: 1]
    #[arg(long, value_name = "DIGITS")]
    without: Option<String>,

    /// The allowed digits; with --without, a digit must pass both
    #[arg(long, value_name = "DIGITS")]
    only: Option<String>,

    /// Judge digits in base 2 to 36; numbers are still read and printed in decimal
    #[arg(long, value_name = "B", default_value = "10", value_parser = values::between::<u32>(2, 36))]
    base: u32,

    /// Count from A, which may be negative, instead of from 1
    #[arg(long, value_name = "A")]
    from: Option<Integer>,

    /// Print the numbers themselves; with --nth, the first N of them
    #[arg(long)]
    list: bool,

    /// Print the N-th such number; status 1 if there is none
    #[arg(long)]
    nth: bool,

    /// Show what each digit contributes, before the answer
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    batch: Batch,
}

impl Args {
    pub fn run(self, out: &Output) -> Result<Verdict> {
        let digits = self.digits()?;
        let wording = self.explain.then(|| Wording::new(&digits, self.from.as_ref()));
        let sequence = match &self.from {
            Some(start) => Sequence::starting_at(digits, start),
            None => Sequence::new(digits),
        };
        let answers = Answers { sequence, wording, out };
        let operands = source::or_stdin(self.operands, "puzl count-no-one N")?;
        self.batch.for_each_number(&operands, out, |n, file| {
            let answered = match (self.nth, self.list) {
                (false, false) => answers.count(n, file),
                (false, true) => answers.list_up_to(n, file),
                (true, false) => answers.nth(n, file),
                (true, true) => answers.list_first(n, file),
            };
            answered.map_err(|error| name_flag(error, self.nth))
        })
    }

    fn digits(&self) -> Result<Digits> {
        let banned = self.without.as_deref().unwrap_or(if self.only.is_some() { "" } else { "1" });
        let digits = Digits::without(banned, self.base).context("--without")?;
        match &self.only {
            Some(allowed) => Ok(digits.and(&Digits::only(allowed, self.base).context("--only")?)?),
            None => Ok(digits),
        }
    }
}

/// Adds the flag that matters to the library's one complaint about an N, which is that it is
/// negative.
#[cold]
fn name_flag(error: Error, nth: bool) -> Error {
    match error {
        Error::Invalid(cause) if nth => Error::Invalid(cause + " for --nth"),
        Error::Invalid(cause) => Error::Invalid(cause + "; say where to start with --from"),
        other => other,
    }
}
