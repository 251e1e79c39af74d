//! `puzl monkey-grid`.

mod args;
mod drawing;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use puzl::monkey_grid::{Point, Reach, Visitor, Walk};
use puzl::{Error, Integer};
use serde_json::{Value, json};

pub use args::Args;

use super::Verdict;
use crate::cli::io::stderr::{self, Reporter};
use crate::cli::io::stdout::{Output, Style};

/// One N, and the file that it came from.
#[derive(Clone)]
struct Question<'a> {
    n: Option<Integer>,
    file: Option<&'a Path>,
}

impl Args {
    pub fn run(mut self, out: &Output) -> Result<Verdict> {
        ensure!(
            !self.drawing.clashes(self.points),
            "two outputs go to one place; give each picture a file of its own"
        );
        self.settle_seed();
        let mut verdict = Verdict::Yes;
        let mut answer = |question: Question<'_>| {
            if self.answer(&question, out)? == Verdict::No {
                verdict = Verdict::No;
            }
            Ok(())
        };
        if self.drawing.is_wanted() {
            let mut questions = vec![];
            self.for_each_question(out, |question| {
                questions.push(question);
                match questions.len() {
                    1 => Ok(()),
                    _ => Err(Error::Invalid("a picture takes one input: give a single N".into())),
                }
            })?;
            let Some(question) = questions.pop() else { bail!("found no N to draw, expected one") };
            answer(question)?;
        } else {
            self.for_each_question(out, answer)?;
        }
        Ok(verdict)
    }

    fn for_each_question<'a>(
        &'a self,
        out: &Output,
        mut visit: impl FnMut(Question<'a>) -> Result<(), Error>,
    ) -> Result<()> {
        if self.operands.is_empty() {
            let n = self.default_n();
            if is_stdin_redirected() {
                let used = n.as_ref().map_or("no N".to_owned(), |n| format!("N = {n}"));
                stderr::note(format_args!("using {used}; give `-` to read N from standard input"));
            }
            return Ok(visit(Question { n, file: None })?);
        }
        self.operands.iter().try_for_each(|operand| {
            operand.for_each(out, |n| {
                visit(Question { n: Some(Integer::from_big(n.to_integer())), file: operand.path() })
            })
        })
    }

    fn answer(&self, question: &Question<'_>, out: &Output) -> Result<Verdict, Error> {
        let walk = self.walk(question.n.clone())?;
        let reply = Reply { out, rule: self.rule_name(), question };
        if walk.is_stuck()? {
            stderr::note(format_args!("the rule refuses the start, {}", walk.start));
        }
        if let Some((x, y)) = &self.at {
            let reach = walk.reach(x, y, &stderr::bar("searching"))?;
            reply.print(reach, true)?;
            return Ok(if reach == Reach::Reachable { Verdict::Yes } else { Verdict::No });
        }
        let drawn = self.drawing.draw(&walk, out)?;
        let (points, complete) = match drawn {
            _ if self.points => list_points(&walk, &reply)?,
            Some(tally) => (tally.points.into(), tally.complete),
            None => {
                walk.count(&stderr::bar("counting")).map(|count| (count.points, count.complete))?
            }
        };
        if !complete {
            stderr::note(format_args!(
                "stopped after {points} points, but the region goes on; see --steps"
            ));
        }
        if self.drawing.takes_stdout() {
            stderr::note(format_args!("{points} points"));
        } else if !self.points {
            reply.print(points, complete)?;
        }
        Ok(Verdict::Yes)
    }
}

/// Prints the answers to one question.
struct Reply<'a> {
    out: &'a Output,
    rule: &'a str,
    question: &'a Question<'a>,
}

impl Reply<'_> {
    fn print(&self, answer: impl ToString, complete: bool) -> io::Result<()> {
        let (answer, rule) = (answer.to_string(), self.rule);
        match (self.out.style, &self.question.n) {
            (Style::Json, _) => self.json(json!({ "answer": answer, "complete": complete })),
            (_, Some(n)) => self.out.answer(format_args!("{rule} {n}"), answer),
            (_, None) => self.out.answer(rule, answer),
        }
    }

    fn json(&self, mut object: Value) -> io::Result<()> {
        object["rule"] = self.rule.into();
        object["n"] = self.question.n.as_ref().map(Integer::to_string).into();
        self.out.json(self.question.file, object)
    }
}

impl Visitor for &Reply<'_> {
    fn enter(&mut self, Point { x, y }: Point, _: u64) -> Result<ControlFlow<()>, Error> {
        match self.out.style {
            Style::Json => self.json(json!({ "answer": format!("{x} {y}") }))?,
            _ => {
                // Formatting through `write!` would cost more than the walk.
                { self.out }.write_all(itoa::Buffer::new().format(x).as_bytes())?;
                { self.out }.write_all(b" ")?;
                self.out.line(itoa::Buffer::new().format(y).as_bytes())?;
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

fn list_points(walk: &Walk, mut reply: &Reply<'_>) -> Result<(Integer, bool), Error> {
    let reporter = Reporter::default().with_bar("walking", !reply.out.is_terminal);
    let tally = walk.visit::<dyn Visitor>(&mut reply, &reporter)?;
    Ok((tally.points.into(), tally.complete))
}

/// Whether standard input is a pipe or a file, which the user may have meant us to read.
fn is_stdin_redirected() -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::FileTypeExt;
        std::fs::metadata("/dev/stdin")
            .is_ok_and(|stdin| stdin.is_file() || stdin.file_type().is_fifo())
    }
    #[cfg(not(unix))]
    !io::IsTerminal::is_terminal(&io::stdin())
}
