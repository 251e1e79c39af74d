//! Printing the answer to one question, as lines or as JSON.

use std::io::{self, Write};

use puzl::monkey_grid::{Count, Path, Point, ReachReason};
use puzl::{Error, Integer};
use serde::Serialize;

use super::question::Question;
use crate::cli::io::Object;
use crate::cli::io::stdout::{Output, OutputStyle};
use puzl::explanation::Explanation;

/// Up to this size, every reader of JSON keeps an integer exact, even one that uses floating point.
const LARGEST_JSON_NUMBER: u128 = 1 << 53;

/// The bytes of `--points` that are gathered before they are handed on, off a terminal.
const BLOCK_BYTES: usize = 4 << 10;

pub struct Reply<'a> {
    question: &'a Question<'a>,
    out: &'a Output,
    /// Under `--json`, the explanation that the next object is to carry.
    explanation: Option<Explanation>,
    /// Lines of `--points` that have not been printed yet.
    lines: String,
}

/// A coordinate in JSON: a number, or a string if it is too large to be read exactly as one.
#[derive(Serialize)]
#[serde(untagged)]
enum Coordinate {
    Small(i64),
    Large(String),
}

impl<'a> Reply<'a> {
    pub fn new(question: &'a Question<'a>, out: &'a Output) -> Self {
        Self { question, out, explanation: None, lines: String::new() }
    }

    /// Gives the explanation of the answer that follows.
    pub fn explain(&mut self, explanation: Explanation) -> io::Result<()> {
        if self.out.style == OutputStyle::Json {
            self.explanation = Some(explanation);
            return Ok(());
        }
        write!(self.out, "{explanation}")
    }

    pub fn count(mut self, count: &Count) -> Result<(), Error> {
        if self.out.style != OutputStyle::Json {
            return Ok(self.labelled(&count.points)?);
        }
        self.object(count.points.to_string()).with("complete", count.complete).print(self.out)
    }

    /// One point of `--points`. After the last, call [`flush_points`](Self::flush_points).
    #[inline]
    pub fn point(&mut self, point: Point) -> Result<(), Error> {
        if self.out.style == OutputStyle::Json {
            return self.point_as_json(point);
        }
        // Formatting through `write!`, or writing each line by itself, would cost more than the
        // walk.
        self.lines.push_str(itoa::Buffer::new().format(point.x));
        self.lines.push(' ');
        self.lines.push_str(itoa::Buffer::new().format(point.y));
        self.lines.push('\n');
        if self.lines.len() < BLOCK_BYTES && !self.out.is_terminal {
            return Ok(());
        }
        Ok(self.flush_points()?)
    }

    pub fn flush_points(&mut self) -> io::Result<()> {
        self.out.write_all(self.lines.drain(..).as_str().as_bytes())
    }

    /// The answer to `--at`, after the `path` if there is one.
    pub fn reach(mut self, reason: &ReachReason, path: Option<&Path>) -> Result<(), Error> {
        let mut points = path.into_iter().flat_map(Path::points);
        if self.out.style != OutputStyle::Json {
            points.try_for_each(|(x, y)| writeln!(self.out, "{x} {y}"))?;
            return Ok(self.labelled(reason.reach())?);
        }
        let distance = path.map(Path::distance).or_else(|| reason.distance());
        let mut object = self
            .object(reason.reach().to_string())
            .with("complete", true)
            .with("distance", distance.as_ref().map(Integer::to_string));
        if self.question.args.path {
            object = object.with_list("path", points.map(|point| coordinates(&point)));
        }
        object.print(self.out)
    }

    fn labelled(&self, answer: impl std::fmt::Display) -> io::Result<()> {
        let rule = self.question.args.rule_name().replace(char::is_control, " ");
        let base = self.question.base_in_words();
        match &self.question.n {
            Some(n) => self.out.answer(format_args!("{rule} {n}{base}"), answer),
            None => self.out.answer(rule, answer),
        }
    }

    fn point_as_json(&mut self, Point { x, y }: Point) -> Result<(), Error> {
        self.object(format!("{x} {y}"))
            .with("x", coordinate(&x.into()))
            .with("y", coordinate(&y.into()))
            .print(self.out)
    }

    /// The keys that every object has.
    fn object(&mut self, answer: String) -> Object<'a> {
        let Question { args, n, file, .. } = self.question;
        Object::answering(*file)
            .with("answer", answer)
            .with_some("at", args.at.as_ref().map(coordinates))
            .with_some("base", args.base())
            .with_some("explanation", self.explanation.take())
            .with("n", n.as_ref().map(Integer::to_string))
            .with("rule", args.rule_name())
            .with_some("seed", args.seed.map(|seed| seed.to_string()))
            .with("start", coordinates(&self.question.start()))
    }
}

fn coordinates((x, y): &(Integer, Integer)) -> [Coordinate; 2] {
    [coordinate(x), coordinate(y)]
}

fn coordinate(value: &Integer) -> Coordinate {
    match value.to_i128() {
        Some(small) if small.unsigned_abs() <= LARGEST_JSON_NUMBER => {
            Coordinate::Small(small as i64)
        }
        _ => Coordinate::Large(value.to_string()),
    }
}
