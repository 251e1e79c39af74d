//! Answering several inputs in one run: `--with-filename` and `--keep-going`.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use puzl::{Integer, Numbers, quote};

use super::json_object::Object;
use super::source::{Operand, Source};
use super::stderr::{self, Reporter};
use super::stdout::{Output, OutputStyle, Status, is_write_failure};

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

    /// Opens each source in turn for `answer`.
    pub fn for_each_source(
        self,
        sources: &[Source],
        out: &Output,
        mut answer: impl FnMut(&Source, &mut dyn Read) -> Result<()>,
    ) -> Result<()> {
        sources.iter().try_for_each(|source| {
            self.answer_source(source, sources.len(), out, |input| answer(source, input))
        })
    }

    /// Gives `answer` each number of the operands, with the file that it stands in. Each number
    /// counts as an input, so `--keep-going` goes on within a file.
    pub fn for_each_number<'a>(
        self,
        operands: &'a [Operand],
        out: &Output,
        mut answer: impl FnMut(&Integer, Option<&'a Path>) -> Result<(), puzl::Error>,
    ) -> Result<()> {
        let file_count = operands.iter().filter_map(Operand::source).count();
        operands.iter().try_for_each(|operand| match operand {
            Operand::Number(text) => {
                answer_argument(text, operands.len(), |number| answer(number, None))
                    .or_else(|error| self.report_or_stop(error, None, Some(text), out))
            }
            Operand::Numbers(source) if source.is_missing() => {
                let error = anyhow!("{}: not a number, and no such file", source.name());
                self.report_or_stop(error, source.path(), source.path().and_then(Path::to_str), out)
            }
            Operand::Numbers(source) => self.answer_source(source, file_count, out, |input| {
                Numbers::new(input, &Reporter::notes_on(source.path())).for_each_or_else(
                    |number| answer(number, source.path()),
                    |error, n| self.pass_over(source, error.into(), Some(n), out),
                )
            }),
        })
    }

    /// Deals with a fault in one of the many questions that `source` holds. Under `--keep-going` it
    /// is reported here; otherwise it comes back, to stop the run.
    pub fn pass_over_in(self, source: &Source, error: anyhow::Error, out: &Output) -> Result<()> {
        self.pass_over(source, error, None, out)
    }

    fn pass_over(
        self,
        source: &Source,
        error: anyhow::Error,
        n: Option<&str>,
        out: &Output,
    ) -> Result<()> {
        if !self.goes_on_after(&error) {
            return Err(error);
        }
        self.report_or_stop(error.context(source.name()), source.path(), n, out)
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
        answer: impl FnOnce(&mut dyn Read) -> Result<()>,
    ) -> Result<()> {
        self.name_lines_after(source, file_count, out);
        let answered = source.read(out, answer);
        out.set_line_prefix(String::new());
        answered.or_else(|error| self.report_or_stop(error, source.path(), None, out))
    }

    /// Under `--keep-going`, reports a bad input, which is the text `n` if it should have been a
    /// number. Otherwise the error comes back, to stop the run.
    fn report_or_stop(
        self,
        error: anyhow::Error,
        file: Option<&Path>,
        n: Option<&str>,
        mut out: &Output,
    ) -> Result<()> {
        if !self.goes_on_after(&error) {
            return Err(error);
        }
        out.worsen(Status::Error);
        // Where both go to one place, the error stands after the answers that came before it. It is
        // reported even if they cannot be written.
        let flushed = out.finish_line().and_then(|()| out.flush());
        stderr::error(&error);
        flushed?;
        if out.style == OutputStyle::Json {
            let object = Object::answering(file).with("error", format!("{error:#}"));
            let null_keys = std::iter::once("answer").chain(self.null_key);
            null_keys
                .fold(object, |object, key| object.with(key, ()))
                .with_some("n", n)
                .print(out)?;
        }
        Ok(())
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
    answer: impl FnOnce(&Integer) -> Result<(), puzl::Error>,
) -> Result<()> {
    let place = || format!("argument {}", quote(text));
    let number = text.parse::<Integer>().with_context(place)?;
    match answer(&number) {
        Err(refusal) if operand_count > 1 && !matches!(refusal, puzl::Error::Io(_)) => {
            Err(refusal).with_context(place)
        }
        answered => Ok(answered?),
    }
}
