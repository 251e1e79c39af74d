//! Answering one N in each of the four modes: a count, the N-th number, and a list of either.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use puzl::Error;
use puzl::count_no_one::{LazyInteger, Sequence};
use puzl::util::number::Numeral;
use puzl::util::text::quote;
use serde::Serialize;

use super::explain::Wording;
use crate::cli::io::stderr;
use crate::cli::io::stdout::{Output, OutputStyle};
use crate::cli::verdict::Verdict;
use puzl::explanation::Explanation;

/// The most digits of an N that a terminal's label repeats.
const MAX_LABEL_DIGITS: usize = 30;

pub struct Answers<'a> {
    pub sequence: Sequence,
    /// Present under `--explain`.
    pub wording: Option<Wording>,
    pub out: &'a Output,
}

/// An N that is being answered.
struct Question<'a> {
    n: &'a Numeral,
    file: Option<&'a Path>,
    /// Under `--explain`, the reasons, until they have been printed.
    explanation: Option<Explanation>,
}

#[derive(Serialize)]
struct JsonAnswer {
    answer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<Explanation>,
    n: String,
}

impl Answers<'_> {
    #[inline]
    pub fn count(&self, n: &Numeral, file: Option<&Path>) -> Result<Verdict, Error> {
        // A file may hold millions of small numbers, so those take the shortest way there is.
        if self.out.style == OutputStyle::Bare
            && self.wording.is_none()
            && let Some(count) = n.to_u64().and_then(|word| self.sequence.count_u64(word))
        {
            self.out.line(itoa::Buffer::new().format(count).as_bytes())?;
        } else {
            self.count_in_full(n, file)?;
        }
        Ok(Verdict::Yes)
    }

    fn count_in_full(&self, n: &Numeral, file: Option<&Path>) -> Result<(), Error> {
        let count = self.sequence.count_lazy(&n.into())?;
        Ok(self.print(&mut self.about_count(n, file)?, "up to", count)?)
    }

    pub fn nth(&self, n: &Numeral, file: Option<&Path>) -> Result<Verdict, Error> {
        let mut question = self.about_nth(n, file)?;
        let Some(number) = self.sequence.nth_lazy(&n.into())? else {
            match self.out.style {
                OutputStyle::Json => self.print_json(&mut question, None)?,
                _ => self.print_explanation(&mut question)?,
            }
            return self.no_such_number(n);
        };
        self.print(&mut question, "number", number)?;
        Ok(Verdict::Yes)
    }

    pub fn list_up_to(&self, n: &Numeral, file: Option<&Path>) -> Result<Verdict, Error> {
        self.list(self.about_count(n, file)?, &n.into())?;
        Ok(Verdict::Yes)
    }

    pub fn list_first(&self, n: &Numeral, file: Option<&Path>) -> Result<Verdict, Error> {
        if n.to_u64() == Some(0) {
            return Ok(Verdict::Yes);
        }
        let question = self.about_nth(n, file)?;
        let Some(last) = self.sequence.nth_lazy(&n.into())? else {
            // The numbers run out only if none is allowed, but for perhaps 0 itself.
            self.list(question, &0.into())?;
            return self.no_such_number(n);
        };
        self.list(question, &last)?;
        Ok(Verdict::Yes)
    }

    fn about_count<'a>(
        &self,
        n: &'a Numeral,
        file: Option<&'a Path>,
    ) -> Result<Question<'a>, Error> {
        let explanation = self.wording.as_ref().map(|words| words.count(&self.sequence, &n.into()));
        Ok(Question { n, file, explanation: explanation.transpose()? })
    }

    fn about_nth<'a>(&self, n: &'a Numeral, file: Option<&'a Path>) -> Result<Question<'a>, Error> {
        let explanation = self.wording.as_ref().map(|words| words.nth(&self.sequence, &n.into()));
        Ok(Question { n, file, explanation: explanation.transpose()? })
    }

    /// Lists the numbers up to `last`. In JSON, the first object carries the explanation.
    fn list(&self, mut question: Question<'_>, last: &LazyInteger) -> Result<(), Error> {
        let mut list = self.sequence.list(last)?;
        if self.out.style == OutputStyle::Json {
            while let Some(decimal) = list.next_decimal() {
                self.print_json(&mut question, Some(String::from_utf8_lossy(decimal).into()))?;
            }
        } else {
            self.print_explanation(&mut question)?;
            while let Some(decimal) = list.next_decimal() {
                self.out.line(decimal)?;
            }
        }
        Ok(())
    }

    fn no_such_number(&self, n: &Numeral) -> Result<Verdict, Error> {
        // The note then comes after the answers before it, if both go to one place.
        { self.out }.flush()?;
        stderr::note(format_args!("there is no such number at place {}", quote(&n.to_string())));
        Ok(Verdict::No)
    }

    fn print(
        &self,
        question: &mut Question<'_>,
        label: &str,
        answer: impl Display,
    ) -> io::Result<()> {
        if self.out.style == OutputStyle::Json {
            return self.print_json(question, Some(answer.to_string()));
        }
        self.print_explanation(question)?;
        let n: &dyn Display =
            if question.n.length() > MAX_LABEL_DIGITS { &"N" } else { question.n };
        self.out.answer(format_args!("{label} {n}"), answer)
    }

    fn print_explanation(&self, question: &mut Question<'_>) -> io::Result<()> {
        question
            .explanation
            .take()
            .map_or(Ok(()), |explanation| write!({ self.out }, "{explanation}"))
    }

    fn print_json(&self, question: &mut Question<'_>, answer: Option<String>) -> io::Result<()> {
        let explanation = question.explanation.take();
        self.out.json(question.file, JsonAnswer { answer, explanation, n: question.n.to_string() })
    }
}
