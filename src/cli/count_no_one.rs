//! `puzl count-no-one`.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use puzl::count_no_one::{Digits, Sequence};
use puzl::util::number::Numeral;
use puzl::util::text::quote;
use puzl::{Error, Integer};
use serde_json::json;

use super::{Verdict, values};
use crate::cli::io::source::{self, Operand};
use crate::cli::io::stderr;
use crate::cli::io::stdout::{Output, Style};

const EXAMPLES: &str = "\
Examples:
  puzl count-no-one 25 1e21
  seq 5 | puzl count-no-one --without 4
  puzl count-no-one --without 5 --from -4045 2575
  puzl count-no-one --list --only 7 1e5
  puzl count-no-one --nth --base 3 14";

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

    /// The allowed digits instead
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
}

impl Args {
    pub fn run(self, out: &Output) -> Result<Verdict> {
        let sequence = match &self.from {
            Some(start) => Sequence::starting_at(self.digits()?, start),
            None => Sequence::new(self.digits()?),
        };
        let mut verdict = Verdict::Yes;
        for operand in source::or_stdin(self.operands.clone(), "puzl count-no-one N")? {
            let asker = Asker { sequence: &sequence, file: operand.path(), out };
            match (self.nth, self.list) {
                (false, false) => operand.for_each(out, |n| asker.count(n))?,
                (false, true) => operand.for_each(out, |n| asker.list(n, n))?,
                (true, list) => operand.for_each(out, |n| {
                    if !asker.nth(n, list)? {
                        verdict = Verdict::No;
                    }
                    Ok(())
                })?,
            }
        }
        Ok(verdict)
    }

    fn digits(&self) -> Result<Digits> {
        let banned = self.without.as_deref().unwrap_or(if self.only.is_some() { "" } else { "1" });
        let digits = Digits::without(banned, self.base).context("--without")?;
        match &self.only {
            Some(allowed) => Ok(digits.and(&Digits::only(allowed, self.base).context("--only")?)),
            None => Ok(digits),
        }
    }
}

/// Answers the numbers of one operand.
#[derive(Clone, Copy)]
struct Asker<'a> {
    sequence: &'a Sequence,
    file: Option<&'a Path>,
    out: &'a Output,
}

impl Asker<'_> {
    #[inline]
    fn count(self, n: &Numeral) -> Result<(), Error> {
        match n.to_u64().and_then(|word| self.sequence.count_word(word)) {
            Some(count) if self.out.style == Style::Bare => {
                Ok(self.out.line(itoa::Buffer::new().format(count).as_bytes())?)
            }
            Some(count) => Ok(self.print(n, "up to", count)?),
            None => Ok(self.print(n, "up to", self.sequence.count_to(n)?)?),
        }
    }

    /// Lists the numbers up to `last`, in answer to `n`.
    fn list(self, n: &Numeral, last: &Numeral) -> Result<(), Error> {
        self.sequence.list(last, |decimal| match self.out.style {
            Style::Json => Ok(self.print(n, "", String::from_utf8_lossy(decimal))?),
            _ => Ok(self.out.line(decimal)?),
        })
    }

    /// Whether there is an `n`-th number.
    fn nth(self, n: &Numeral, list: bool) -> Result<bool, Error> {
        let found = self.sequence.nth_numeral(n)?;
        match &found {
            Some(last) if list => self.list(n, last)?,
            Some(number) => self.print(n, "number", number)?,
            // Either N is 0, or no number is allowed but perhaps 0 itself.
            None if list && n.to_u64() == Some(0) => return Ok(true),
            None if list => self.list(n, &0.into())?,
            None if self.out.style == Style::Json => {
                self.out.json(self.file, json!({ "n": n.to_string(), "answer": null }))?
            }
            None => {}
        }
        if found.is_none() {
            { self.out }.flush()?;
            stderr::note(format_args!(
                "there is no such number at place {}",
                quote(&n.to_string())
            ));
        }
        Ok(found.is_some())
    }

    fn print(self, n: &Numeral, label: &str, answer: impl Display) -> io::Result<()> {
        match self.out.style {
            Style::Json => self
                .out
                .json(self.file, json!({ "n": n.to_string(), "answer": answer.to_string() })),
            _ if n.length() > 30 => self.out.answer(format_args!("{label} N"), answer),
            _ => self.out.answer(format_args!("{label} {n}"), answer),
        }
    }
}
