//! `puzl monkey-grid`. [`Args::run`] answers each N with a count, a list of points, or a word about
//! one point.

mod args;
mod drawing;
mod explain_count;
mod explain_point;
mod question;
mod reply;
mod show;

use std::ops::ControlFlow;
use std::slice;

use anyhow::{Result, bail};
use puzl::monkey_grid::{Count, Counter, Reach};
use puzl::{Error, Integer};

pub use self::args::Args;
use self::question::{Question, points_in_words};
use self::reply::Reply;
use crate::cli::io::{Operand, Output, Reporter, Source, stderr};

impl Args {
    pub fn run(mut self, out: &Output) -> Result<()> {
        self.check()?;
        self.choose_seed();
        let mut counter = Counter::new();
        let mut answer = |n, file| answer(&Question::new(&self, n, file)?, &mut counter, out);
        if self.operands.is_empty() {
            let n = self.default_n();
            if is_stdin_redirected() {
                let used = n.as_ref().map_or("no N".to_owned(), |n| format!("N = {n}"));
                stderr::note(format_args!("using {used}; give `-` to read N from standard input"));
            }
            return Ok(answer(n, None)?);
        }
        if self.drawing.is_wanted() {
            let (n, source) = self.only_n(out)?;
            if let Some(source) = source.filter(|_| !self.drawing.takes_stdout()) {
                self.batch.name_lines_after(source, 1, out);
            }
            let file = source.and_then(Source::path);
            return Ok(answer(Some(n), file)?);
        }
        self.batch.for_each_number(&self.operands, out, |n, file| answer(Some(n.clone()), file))
    }

    /// The one N that a picture takes, and its source.
    fn only_n(&self, out: &Output) -> Result<(Integer, Option<&Source>)> {
        let mut only = None;
        for operand in &self.operands {
            let source = if let Operand::Numbers(source) = operand { Some(source) } else { None };
            self.batch.for_each_number(slice::from_ref(operand), out, |n, _| {
                if only.is_some() {
                    return Err(Error::Invalid(
                        "a picture takes one input: give a single N".into(),
                    ));
                }
                only = Some((n.clone(), source));
                Ok(())
            })?;
        }
        let Some((n, source)) = only else { bail!("found no N to draw, expected one") };
        Ok((n, source))
    }
}

fn answer(question: &Question<'_>, counter: &mut Counter, out: &Output) -> Result<(), Error> {
    if !question.walk.start_is_allowed()? {
        stderr::note(format_args!("the rule refuses the start, {}", question.start_in_words()));
    }
    let reply = Reply::new(question, out);
    match &question.args.at {
        Some(goal) => answer_point(question, goal, reply, out),
        None if question.args.points => list_points(question, reply, out),
        None => answer_count(question, counter, reply, out),
    }
}

fn answer_count(
    question: &Question<'_>,
    counter: &mut Counter,
    mut reply: Reply<'_>,
    out: &Output,
) -> Result<(), Error> {
    let Question { args, walk, .. } = question;
    let count = match args.drawing.draw(walk, None, out)? {
        Some(count) if !args.explain => count,
        _ => {
            let (count, reason) = counter.count(walk, &stderr::bar("counting"))?;
            if args.explain {
                reply.explain(explain_count::count(question, &count, &reason)?)?;
            }
            count
        }
    };
    note_if_cut_short(&count);
    if args.drawing.takes_stdout() {
        stderr::note(points_in_words(&count.points));
    } else {
        reply.count(&count)?;
    }
    Ok(())
}

fn list_points(question: &Question<'_>, mut reply: Reply<'_>, out: &Output) -> Result<(), Error> {
    question.args.drawing.draw(&question.walk, None, out)?;
    if question.args.explain {
        reply.explain(explain_count::visit_order(question))?;
    }
    let reporter = Reporter::default().with_bar("walking", !out.is_terminal);
    let print = |point| reply.point(point).map_or_else(ControlFlow::Break, ControlFlow::Continue);
    let ending = question.walk.visit(&reporter, print);
    drop(reporter);
    // The points that came before an error still go out.
    reply.flush_points()?;
    match ending? {
        ControlFlow::Continue(count) => note_if_cut_short(&count),
        ControlFlow::Break(error) => return Err(error),
    }
    Ok(())
}

fn answer_point(
    question: &Question<'_>,
    goal @ (x, y): &(Integer, Integer),
    mut reply: Reply<'_>,
    out: &Output,
) -> Result<(), Error> {
    let Question { args, walk, .. } = question;
    let reason = walk.explain_reach(x, y, &stderr::bar("searching")).map_err(advise_more_steps)?;
    let is_reachable = reason.reach() == Reach::Reachable;
    if !is_reachable {
        out.answer_is_no();
    }
    let path = if args.path && is_reachable {
        walk.shortest_path(x, y, &stderr::bar("finding the way")).map_err(advise_more_steps)?
    } else {
        None
    };
    if let Some(count) = args.drawing.draw(walk, path.as_ref(), out)? {
        note_if_cut_short(&count);
    }
    if args.explain {
        reply.explain(explain_point::reach(question, goal, &reason, path.as_ref())?)?;
    }
    reply.reach(&reason, path.as_ref())
}

/// The only way in which a question about a point is invalid is that its search runs out of steps.
fn advise_more_steps(error: Error) -> Error {
    match error {
        Error::Invalid(cause) => Error::Invalid(format!("{cause}; raise --steps")),
        other => other,
    }
}

fn note_if_cut_short(count: &Count) {
    if !count.complete {
        let points = points_in_words(&count.points);
        stderr::note(format_args!("stopped after {points}, but the region goes on; see --steps"));
    }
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
    !std::io::IsTerminal::is_terminal(&std::io::stdin())
}
