//! Answering one N with a count, a list of points or a word about one point, as lines or as JSON.

use std::fmt::Display;
use std::io::Write;
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;

use puzl::explanation::{brief, counted};
use puzl::monkey_grid::{Count, Counter, Point, Reach, Walk};
use puzl::{Error, Explanation, Integer};
use serde_json::Value;

use super::args::Args;
use crate::cli::io::{Object, Output, OutputStyle, Reporter, stderr};

/// Up to this size, every reader of JSON keeps an integer exact, even one that uses floating point.
const LARGEST_JSON_NUMBER: u128 = 1 << 53;

/// The bytes of `--points` that are gathered before they are handed on, off a terminal.
const BLOCK_BYTES: usize = 4 << 10;

/// One N, on its way to being answered.
struct Question<'a> {
    args: &'a Args,
    rule_name: String,
    n: Option<Integer>,
    /// The file that N came from.
    file: Option<&'a Path>,
    out: &'a Output,
    /// Under `--json`, the explanation that the next object is to carry.
    explanation: Option<Explanation>,
}

/// Prints what `args` ask about `n`, which came from `file`.
pub fn print(
    args: &Args,
    n: Option<Integer>,
    file: Option<&Path>,
    counter: &mut Counter,
    out: &Output,
) -> Result<(), Error> {
    let walk = args.walk(n.clone())?;
    if !walk.start_is_allowed()? {
        let (x, y) = args.start.clone().unwrap_or_default();
        stderr::note(format_args!("the rule refuses the start, {},{}", brief(x), brief(y)));
    }
    let question = Question { args, rule_name: args.rule_name(), n, file, out, explanation: None };
    match &args.at {
        Some(goal) => question.reach(&walk, goal),
        None if args.points => question.list_points(&walk),
        None => question.count(&walk, counter),
    }
}

impl Question<'_> {
    fn count(mut self, walk: &Walk, counter: &mut Counter) -> Result<(), Error> {
        let count = match self.args.drawing.draw(walk, None, self.out)? {
            Some(count) if !self.args.explain => count,
            _ => {
                let (count, reason) = counter.count(walk, &stderr::bar("counting"))?;
                self.explain(|| reason.explain())?;
                count
            }
        };
        note_if_cut_short(&count);
        if self.args.drawing.takes_stdout() {
            stderr::note(counted(&count.points, "point"));
            return Ok(());
        }
        if self.out.style != OutputStyle::Json {
            return self.print_labelled(count.points);
        }
        let out = self.out;
        self.object(&count.points).with("complete", count.complete).print(out)
    }

    fn list_points(mut self, walk: &Walk) -> Result<(), Error> {
        let mut out = self.out;
        self.args.drawing.draw(walk, None, out)?;
        self.explain(|| Ok(walk.explain_order()))?;
        let reporter = Reporter::default().with_bar("walking", !out.is_terminal);
        let mut lines = vec![];
        let mut print = |Point { x, y }| {
            if out.style == OutputStyle::Json {
                let object = self.object(format_args!("{x} {y}"));
                return object
                    .with("x", coordinate(&x.into()))
                    .with("y", coordinate(&y.into()))
                    .print(out);
            }
            // Formatting through `write!`, or writing each line by itself, would cost more than
            // the walk.
            for (value, separator) in [(x, b' '), (y, b'\n')] {
                lines.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
                lines.push(separator);
            }
            if lines.len() >= BLOCK_BYTES || out.is_terminal {
                out.write_all(lines.drain(..).as_slice())?;
            }
            Ok(())
        };

        let ending = walk.visit(&reporter, |point| print(point).map_or_else(Break, Continue));
        drop(reporter);
        // The points that came before an error still go out.
        out.write_all(&lines)?;
        match ending? {
            Continue(count) => note_if_cut_short(&count),
            Break(error) => return Err(error),
        }
        Ok(())
    }

    fn reach(mut self, walk: &Walk, (x, y): &(Integer, Integer)) -> Result<(), Error> {
        let (args, mut out) = (self.args, self.out);
        let mut reason =
            walk.explain_reach(x, y, &stderr::bar("searching")).map_err(advise_steps)?;
        if reason.reach() != Reach::Reachable {
            out.answer_is_no();
        }
        let mut path = None;
        if args.path {
            path = reason.find_path(&stderr::bar("finding the way")).map_err(advise_steps)?;
        }
        if let Some(count) = args.drawing.draw(walk, path.as_ref(), out)? {
            note_if_cut_short(&count);
        }
        self.explain(|| reason.explain())?;
        let mut points = path.iter().flat_map(|path| path.points());
        if out.style != OutputStyle::Json {
            points.try_for_each(|(x, y)| writeln!(out, "{x} {y}"))?;
            return self.print_labelled(reason.reach());
        }
        let distance = reason.distance().map(|distance| distance.to_string());
        let mut object =
            self.object(reason.reach()).with("complete", true).with("distance", distance);
        if args.path {
            object = object.with_list("path", points.map(|point| coordinates(&point)));
        }
        object.print(out)
    }

    /// Under `--explain`, gives the explanation of the answer that follows.
    fn explain(
        &mut self,
        explanation: impl FnOnce() -> Result<Explanation, Error>,
    ) -> Result<(), Error> {
        match self.out.style {
            _ if !self.args.explain => {}
            OutputStyle::Json => self.explanation = Some(explanation()?),
            _ => write!(self.out, "{}", explanation()?)?,
        }
        Ok(())
    }

    fn print_labelled(&self, answer: impl Display) -> Result<(), Error> {
        let rule = self.rule_name.replace(char::is_control, " ");
        let written = match (&self.n, self.args.base()) {
            (None, _) => self.out.answer(rule, answer),
            (Some(n), None | Some(10)) => self.out.answer(format_args!("{rule} {n}"), answer),
            (Some(n), Some(base)) => {
                self.out.answer(format_args!("{rule} {n} in base {base}"), answer)
            }
        };
        Ok(written?)
    }

    /// The keys that every JSON object has.
    fn object(&mut self, answer: impl Display) -> Object<'_> {
        let args = self.args;
        Object::answering(self.file)
            .with("answer", answer.to_string())
            .with_some("at", args.at.as_ref().map(coordinates))
            .with_some("base", args.base())
            .with_some("explanation", self.explanation.take())
            .with("n", self.n.as_ref().map(Integer::to_string))
            .with("rule", &self.rule_name)
            .with_some("seed", args.seed.map(|seed| seed.to_string()))
            .with("start", coordinates(&args.start.clone().unwrap_or_default()))
    }
}

/// A question about a point is invalid only in that its search runs out of steps.
fn advise_steps(error: Error) -> Error {
    match error {
        Error::Invalid(cause) => Error::Invalid(format!("{cause}; raise --steps")),
        other => other,
    }
}

fn note_if_cut_short(count: &Count) {
    if !count.complete {
        let points = counted(&count.points, "point");
        stderr::note(format_args!("stopped after {points}, but the region goes on; see --steps"));
    }
}

fn coordinates((x, y): &(Integer, Integer)) -> [Value; 2] {
    [coordinate(x), coordinate(y)]
}

/// A number, or a string if it is too large to be read exactly as one.
fn coordinate(value: &Integer) -> Value {
    match value.to_i128() {
        Some(small) if small.unsigned_abs() <= LARGEST_JSON_NUMBER => (small as i64).into(),
        _ => value.to_string().into(),
    }
}
