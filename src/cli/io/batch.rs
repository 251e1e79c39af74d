//! Answering several inputs in one run: `--with-filename` and `--keep-going`.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use puzl::util::text::quote;
use puzl::{Integer, Numbers};
use serde_json::json;

use super::source::{Operand, Source};
use super::stderr::{self, Reporter};
use super::stdout::{Output, OutputStyle, is_write_failure};
use crate::cli::verdict::Verdict;

/// What `--with-filename` calls standard input, as grep does.
const STDIN_NAME: &str = "(standard input)";

// The flags of every subcommand that reads inputs. Clap would show a doc comment here as that
// subcommand's help.
#[derive(clap::Args, Clone, Copy)]
#[group(skip)]
pub struct Batch {
    /// Put `FILE:` before each line, as a terminal does when there are several files
    #[arg(short = 'H', long, display_order = 98)]
    with_filename: bool,

    /// Report a bad input and go on to the next; the status is then 2
    #[arg(long, display_order = 99)]
    keep_going: bool,

    /// The JSON object for a bad input has a null `answer`. This is a further key to be null there.
    #[arg(skip)]
    null_key: Option<&'static str>,
}

impl Batch {
    /// Whether either flag was given.
    pub fn is_given(self) -> bool {
        self.with_filename || self.keep_going
    }

    /// The same flags, for a subcommand whose JSON objects always have `key`.
    pub fn with_null_key(self, key: &'static str) -> Self {
        Self { null_key: Some(key), ..self }
    }

    /// Opens each source in turn for `answer`, and returns the worst verdict.
    pub fn for_each_source(
        self,
        sources: &[Source],
        out: &Output,
        mut answer: impl FnMut(&Source, &mut dyn Read) -> Result<Verdict>,
    ) -> Result<Verdict> {
        let mut worst = Verdict::Yes;
        for source in sources {
            let verdict =
                self.answer_source(source, sources.len(), out, |input| answer(source, input));
            worst = worst.max(verdict?);
        }
        Ok(worst)
    }

    /// Gives `answer` each number of the operands, with the file that it stands in, and returns
    /// the worst verdict. Each number counts as an input, so `--keep-going` goes on within a file.
    pub fn for_each_number<'a>(
        self,
        operands: &'a [Operand],
        out: &Output,
        mut answer: impl FnMut(&Integer, Option<&'a Path>) -> Result<Verdict, puzl::Error>,
    ) -> Result<Verdict> {
        let file_count =
            operands.iter().filter(|operand| matches!(operand, Operand::Numbers(_))).count();
        let mut worst = Verdict::Yes;
        for operand in operands {
            let verdict = match operand {
                Operand::Number(text) => {
                    answer_argument(text, operands.len(), |number| answer(number, None))
                        .or_else(|error| self.report_or_stop(error, None, out))
                }
                Operand::Numbers(source) if source.is_missing() => {
                    let error = anyhow!("{}: not a number, and no such file", source.name());
                    self.report_or_stop(error, source.path(), out)
                }
                Operand::Numbers(source) => self.answer_source(source, file_count, out, |input| {
                    self.answer_numbers(source, input, out, |number| answer(number, source.path()))
                }),
            };
            worst = worst.max(verdict?);
        }
        Ok(worst)
    }

    /// Deals with a fault in one of the many questions that `source` holds. Under `--keep-going` it
    /// is reported here; otherwise it comes back, to stop the run.
    pub fn pass_over_in(
        self,
        source: &Source,
        error: anyhow::Error,
        out: &Output,
    ) -> Result<Verdict> {
        if !self.goes_on_after(&error) {
            return Err(error);
        }
        self.report_or_stop(error.context(source.name()), source.path(), out)
    }

    /// Puts the name of `source`, one of `file_count` files, before each line from here on, if that
    /// is wanted.
    pub fn name_lines_after(self, source: &Source, file_count: usize, out: &Output) {
        let is_wanted = self.with_filename || (file_count > 1 && out.is_terminal);
        if is_wanted && out.style != OutputStyle::Json {
            let name = source.path().map_or(STDIN_NAME.to_owned(), stderr::path_name);
            out.set_line_prefix(format!("{name}:"));
        }
    }

    /// Reads `source`, one of `file_count` files, and puts its name before each line if that is
    /// wanted.
    fn answer_source(
        self,
        source: &Source,
        file_count: usize,
        out: &Output,
        answer: impl FnOnce(&mut dyn Read) -> Result<Verdict>,
    ) -> Result<Verdict> {
        self.name_lines_after(source, file_count, out);
        let verdict = source.read(out, answer);
        out.set_line_prefix(String::new());
        verdict.or_else(|error| self.report_or_stop(error, source.path(), out))
    }

    fn answer_numbers(
        self,
        source: &Source,
        input: &mut dyn Read,
        out: &Output,
        mut answer: impl FnMut(&Integer) -> Result<Verdict, puzl::Error>,
    ) -> Result<Verdict> {
        let mut worst_answer = Verdict::Yes;
        let mut worst_fault = Verdict::Yes;
        Numbers::new(input, &Reporter::notes_on(source.path())).for_each_or_else(
            |number| answer(number).map(|verdict| worst_answer = worst_answer.max(verdict)),
            |error, _| {
                self.pass_over_in(source, error.into(), out).map(|verdict| worst_fault = verdict)
            },
        )?;
        Ok(worst_answer.max(worst_fault))
    }

    /// Under `--keep-going`, reports a bad input. Otherwise the error comes back, to stop the run.
    fn report_or_stop(
        self,
        error: anyhow::Error,
        file: Option<&Path>,
        mut out: &Output,
    ) -> Result<Verdict> {
        if !self.goes_on_after(&error) {
            return Err(error);
        }
        out.finish_line()?;
        if out.style == OutputStyle::Json {
            let mut object = json!({ "answer": null, "error": format!("{error:#}") });
            if let Some(key) = self.null_key {
                object[key] = json!(null);
            }
            out.json(file, object)?;
        }
        // Where both go to one place, the error then stands after the answers that came before it.
        out.flush()?;
        stderr::error(&error);
        Ok(Verdict::BadInput)
    }

    /// A failure to write is no fault of the input, and the next answer would meet it too.
    fn goes_on_after(self, error: &anyhow::Error) -> bool {
        self.keep_going && !is_write_failure(error)
    }
}

/// Answers the number in an argument. Among several operands, a refusal says which one it is for.
fn answer_argument(
    text: &str,
    operand_count: usize,
    answer: impl FnOnce(&Integer) -> Result<Verdict, puzl::Error>,
) -> Result<Verdict> {
    let place = || format!("argument {}", quote(text));
    let number = text.parse::<Integer>().with_context(place)?;
    match answer(&number) {
        Err(refusal) if operand_count > 1 && !matches!(refusal, puzl::Error::Io(_)) => {
            Err(refusal).with_context(place)
        }
        verdict => Ok(verdict?),
    }
}
