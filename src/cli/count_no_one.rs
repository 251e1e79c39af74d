//! `puzl count-no-one`: a count, the N-th number, or a list of either.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use puzl::count_no_one::{Digits, Sequence};
use puzl::{Error, Explanation, Integer, quote};

use crate::cli::io::{Batch, Object, Operand, Output, OutputStyle, or_stdin, stderr};
use crate::cli::values;

/// A terminal's label repeats an N that is nearer to 0 than this.
const LABELLED_BELOW: u128 = 10u128.pow(30);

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
    #[arg(long, value_name = "A", value_parser = values::integer)]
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
    pub fn run(mut self, out: &Output) -> Result<()> {
        let sequence = match &self.from {
            Some(start) => Sequence::starting_at(self.digits()?, start),
            None => Sequence::new(self.digits()?),
        };
        let operands = or_stdin(std::mem::take(&mut self.operands), "puzl count-no-one N")?;
        let is_bare_count =
            out.style == OutputStyle::Bare && !(self.nth || self.list || self.explain);
        self.batch.for_each_number(&operands, out, |n, file| {
            // A file may hold millions of small numbers, so those take the shortest way there is.
            if is_bare_count && let Some(count) = n.to_u64().and_then(|n| sequence.count_u64(n)) {
                return Ok(out.line(itoa::Buffer::new().format(count).as_bytes())?);
            }
            self.answer(&sequence, n, file, out)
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

    fn answer(
        &self,
        sequence: &Sequence,
        n: &Integer,
        file: Option<&Path>,
        mut out: &Output,
    ) -> Result<(), Error> {
        if n.is_negative() && (self.nth || self.from.is_none()) {
            let expected = match self.nth {
                true => "a place from 1 for --nth",
                false => "0 or more; say where to start with --from",
            };
            return Err(Error::Invalid(format!("found a negative N, expected {expected}")));
        }
        if self.nth && self.list && n.to_u64() == Some(0) {
            return Ok(());
        }
        let explain = if self.nth { Sequence::explain_nth } else { Sequence::explain_count };
        let explanation = self.explain.then(|| explain(sequence, n)).transpose()?;
        // Of a list, this is the end.
        let answer = match (self.nth, self.list) {
            (true, _) => sequence.nth(n)?,
            (false, true) => Some(n.clone()),
            (false, false) => Some(sequence.count(n)?),
        };
        if answer.is_none() {
            out.answer_is_no();
        }
        let mut reply = Reply::new(n, file, explanation, out)?;
        if self.list {
            // The numbers run out only if none is allowed, but for perhaps 0 itself.
            let mut list = sequence.list(answer.as_ref().unwrap_or(&0.into()))?;
            while let Some(decimal) = list.next_decimal() {
                reply.item(decimal)?;
            }
        } else {
            reply.answer(if self.nth { "number" } else { "up to" }, answer.as_ref())?;
        }
        if answer.is_none() {
            // The note then comes after the answers before it, if both go to one place.
            out.flush()?;
            stderr::note(format_args!(
                "there is no such number at place {}",
                quote(&n.to_string())
            ));
        }
        Ok(())
    }
}

/// What is printed for one N.
struct Reply<'a> {
    n: &'a Integer,
    file: Option<&'a Path>,
    /// In JSON, the explanation waits here for the first object.
    explanation: Option<Explanation>,
    out: &'a Output,
}

impl<'a> Reply<'a> {
    fn new(
        n: &'a Integer,
        file: Option<&'a Path>,
        explanation: Option<Explanation>,
        mut out: &'a Output,
    ) -> Result<Self, Error> {
        if let Some(explanation) = explanation.as_ref().filter(|_| out.style != OutputStyle::Json) {
            write!(out, "{explanation}")?;
        }
        Ok(Self { n, file, explanation, out })
    }

    fn answer(&mut self, label: &str, answer: Option<&Integer>) -> Result<(), Error> {
        if self.out.style == OutputStyle::Json {
            return self.json(answer.map(Integer::to_string));
        }
        let Some(answer) = answer else { return Ok(()) };
        Ok(match self.n.to_i128().filter(|n| n.unsigned_abs() < LABELLED_BELOW) {
            Some(n) => self.out.answer(format_args!("{label} {n}"), answer),
            None => self.out.answer(format_args!("{label} N"), answer),
        }?)
    }

    #[inline]
    fn item(&mut self, decimal: &[u8]) -> Result<(), Error> {
        match self.out.style {
            OutputStyle::Json => self.json(Some(String::from_utf8_lossy(decimal).into())),
            _ => Ok(self.out.line(decimal)?),
        }
    }

    fn json(&mut self, answer: Option<String>) -> Result<(), Error> {
        Object::answering(self.file)
            .with("answer", answer)
            .with_some("explanation", self.explanation.take())
            .with("n", self.n.to_string())
            .print(self.out)
    }
}
