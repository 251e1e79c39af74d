//! `puzl monkey-grid`: each N is answered with a count, a list of points or a word about one point,
//! as lines or as JSON. [`args`] turns it into a walk, and [`drawing`] makes its pictures.

mod args;
mod drawing;

use std::fmt::Display;
use std::io::Write;
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;

use anyhow::Context;
use puzl::monkey_grid::{Count, Counter, Point, Reach, Walk};
use puzl::{Error, Explanation, Integer, brief, counted};
use serde_json::Value;

pub use self::args::Args;
use crate::cli::io::{Object, Output, OutputStyle, Reporter, Source, stderr};

/// Up to this size, every reader of JSON keeps an integer exact, even one that uses floating point.
const LARGEST_JSON_NUMBER: u128 = 1 << 53;

/// The bytes of `--points` that are gathered before they are handed on, off a terminal.
const BLOCK_BYTES: usize = 4 << 10;

type Result<T = ()> = std::result::Result<T, Error>;

impl Args {
    pub fn run(mut self, out: &Output) -> anyhow::Result<()> {
        self.settle()?;
        let mut answers = Answers::new(&self, out);
        if self.operands.is_empty() {
            let n = self.default_n();
            if is_stdin_redirected() {
                let used = n.as_ref().map_or("no N".to_owned(), |n| format!("N = {n}"));
                stderr::note(format_args!("using {used}; give `-` to read N from standard input"));
            }
            return Ok(answers.print(n, None)?);
        }
        if self.drawing.is_wanted() {
            let (n, source) = self.only_n(out)?;
            if let Some(source) = source.filter(|_| !self.drawing.takes_stdout()) {
                self.batch.name_lines_after(source, 1, out);
            }
            return Ok(answers.print(Some(n), source.and_then(Source::path))?);
        }
        let answer = |n: &Integer, file| answers.print(Some(n.clone()), file);
        self.batch.for_each_number(&self.operands, out, answer)
    }

    /// The one N that a picture takes, and its source. All input is read first, so that a second N
    /// is refused before any file is written.
    fn only_n(&self, out: &Output) -> anyhow::Result<(Integer, Option<&Source>)> {
        let mut only = None;
        for operand in &self.operands {
            self.batch.for_each_number(std::slice::from_ref(operand), out, |n, _| {
                if only.is_some() {
                    return Err(Error::Invalid("a picture takes one input: give one N".into()));
                }
                only = Some((n.clone(), operand.source()));
                Ok(())
            })?;
        }
        only.context("found no N to draw, expected one")
    }
}

/// Answers one N after another.
struct Answers<'a> {
    args: &'a Args,
    out: &'a Output,
    rule_name: String,
    counter: Counter,
    /// The N at hand, and the file that it came from.
    n: Option<Integer>,
    file: Option<&'a Path>,
    /// Under `--json`, the explanation that the next object is to carry.
    explanation: Option<Explanation>,
}

impl<'a> Answers<'a> {
    fn new(args: &'a Args, out: &'a Output) -> Self {
        let (rule_name, counter) = (args.rule_name(), Counter::new());
        Self { args, out, rule_name, counter, n: None, file: None, explanation: None }
    }

    /// Prints what is asked about `n`, which came from `file`.
    fn print(&mut self, n: Option<Integer>, file: Option<&'a Path>) -> Result {
        let walk = self.args.walk(n.clone())?;
        (self.n, self.file, self.explanation) = (n, file, None);
        if !walk.start_is_allowed()? {
            let (x, y) = self.args.start.clone().unwrap_or_default();
            stderr::note(format_args!("the rule refuses the start, {},{}", brief(x), brief(y)));
        }
        match &self.args.at {
            Some(goal) => self.reach(&walk, goal),
            None if self.args.points => self.list_points(&walk),
            None => self.count(&walk),
        }
    }

    fn count(&mut self, walk: &Walk) -> Result {
        let count = match self.args.drawing.draw(walk, None, self.out)? {
            Some(count) if !self.args.explain => count,
            _ => {
                let (count, reason) = self.counter.count(walk, &stderr::bar("counting"))?;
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

    fn list_points(&mut self, walk: &Walk) -> Result {
        let mut out = self.out;
        self.args.drawing.draw(walk, None, out)?;
        self.explain(|| Ok(walk.explain_order()))?;
        let reporter = Reporter::default().with_bar("walking", !out.is_terminal);
        let mut lines = vec![];
        let mut print = |Point { x, y }| {
            if out.style == OutputStyle::Json {
                let object = self.object(format_args!("{x} {y}")).with("x", coordinate(&x.into()));
                return object.with("y", coordinate(&y.into())).print(out);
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

    fn reach(&mut self, walk: &Walk, (x, y): &(Integer, Integer)) -> Result {
        let (args, mut out) = (self.args, self.out);
        let mut reason =
            walk.explain_reach(x, y, &stderr::bar("searching")).map_err(advise_steps)?;
        if reason.reach() != Reach::Reachable {
            out.answer_is_no();
        }
        let search = args.path.then(|| reason.find_path(&stderr::bar("searching")));
        let path = search.unwrap_or(Ok(None)).map_err(advise_steps)?;
        if let Some(count) = args.drawing.draw(walk, path.as_ref(), out)? {
            note_if_cut_short(&count);
        }
        self.explain(|| reason.explain())?;
        let mut points = path.iter().flat_map(|path| path.points());
        if out.style != OutputStyle::Json {
            points.try_for_each(|(x, y)| writeln!(out, "{x} {y}"))?;
            return self.print_labelled(reason.reach());
        }
        let mut object = self.object(reason.reach()).with("complete", true);
        object = object.with("distance", reason.distance().map(|steps| steps.to_string()));
        if args.path {
            object = object.with_list("path", points.map(|point| coordinates(&point)));
        }
        object.print(out)
    }

    /// Under `--explain`, gives the explanation of the answer that follows.
    fn explain(&mut self, explanation: impl FnOnce() -> Result<Explanation>) -> Result {
        match self.out.style {
            _ if !self.args.explain => {}
            OutputStyle::Json => self.explanation = Some(explanation()?),
            _ => write!(self.out, "{}", explanation()?)?,
        }
        Ok(())
    }

    fn print_labelled(&self, answer: impl Display) -> Result {
        let rule = self.rule_name.replace(char::is_control, " ");
        let base = self.args.base().filter(|&base| base != 10);
        let base = base.map_or(String::new(), |base| format!(" in base {base}"));
        Ok(match &self.n {
            Some(n) => self.out.answer(format_args!("{rule} {n}{base}"), answer),
            None => self.out.answer(rule, answer),
        }?)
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
