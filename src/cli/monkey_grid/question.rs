//! One N, the walk that it stands for, and the words for their parts.

use std::fmt::Display;
use std::path::Path;

use puzl::monkey_grid::Walk;
use puzl::{Error, Integer};

use super::args::Args;
use puzl::explanation::{brief, counted};

pub struct Question<'a> {
    pub args: &'a Args,
    pub n: Option<Integer>,
    /// The file that N came from.
    pub file: Option<&'a Path>,
    pub walk: Walk,
}

impl<'a> Question<'a> {
    pub fn new(args: &'a Args, n: Option<Integer>, file: Option<&'a Path>) -> Result<Self, Error> {
        Ok(Self { args, walk: args.walk(n.clone())?, n, file })
    }

    pub fn start(&self) -> (Integer, Integer) {
        self.args.start.clone().unwrap_or_default()
    }

    pub fn start_in_words(&self) -> String {
        point_in_words(&self.start())
    }

    /// The value of N, for a rule that has one.
    pub fn n_in_words(&self) -> String {
        self.n.as_ref().map_or("N".to_owned(), brief)
    }

    /// " in base 2", or nothing for decimal digits.
    pub fn base_in_words(&self) -> String {
        match self.args.base() {
            None | Some(10) => String::new(),
            Some(base) => format!(" in base {base}"),
        }
    }
}

/// `X,Y`, with long coordinates shortened.
pub fn point_in_words((x, y): &(Integer, Integer)) -> String {
    format!("{},{}", brief(x), brief(y))
}

/// "1 point", or "5 points".
pub fn points_in_words(count: impl Display) -> String {
    counted(count, "point")
}
