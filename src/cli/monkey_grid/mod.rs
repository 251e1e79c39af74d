//! `puzl monkey-grid`: [`args`] turns each N into a walk, [`answer`] prints what is asked about it,
//! and [`drawing`] makes its pictures.

mod answer;
mod args;
mod drawing;

use std::slice;

use anyhow::{Context, Result};
use puzl::monkey_grid::Counter;
use puzl::{Error, Integer};

pub use self::args::Args;
use crate::cli::io::{Output, Source, stderr};

impl Args {
    pub fn run(mut self, out: &Output) -> Result<()> {
        self.settle()?;
        let mut counter = Counter::new();
        let mut answer = |n, file| answer::print(&self, n, file, &mut counter, out);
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
            return Ok(answer(Some(n), source.and_then(Source::path))?);
        }
        self.batch.for_each_number(&self.operands, out, |n, file| answer(Some(n.clone()), file))
    }

    /// The one N that a picture takes, and its source. All input is read first, so that a second N
    /// is refused before any file is written.
    fn only_n(&self, out: &Output) -> Result<(Integer, Option<&Source>)> {
        let mut only = None;
        for operand in &self.operands {
            self.batch.for_each_number(slice::from_ref(operand), out, |n, _| {
                if only.is_some() {
                    return Err(Error::Invalid(
                        "a picture takes one input: give a single N".into(),
                    ));
                }
                only = Some((n.clone(), operand.source()));
                Ok(())
            })?;
        }
        only.context("found no N to draw, expected one")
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
