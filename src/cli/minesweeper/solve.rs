//! `puzl minesweeper solve`.

use std::fmt::Display;
use std::io::{Read, Write};

use anyhow::{Context, Result, ensure};
use puzl::minesweeper::{Contradiction, Legend, Position, Positions, Solution, Tile};
use puzl::{Cell, Monitor};

use super::advice::Advice;
use crate::cli::io::{Batch, Object, Output, OutputStyle, Reporter, Source, or_stdin, stderr};
use crate::cli::values;

const EXAMPLES: &str = "\
Examples:
  printf 'HHH\\n11H\\n' | puzl minesweeper solve --explain
  printf '4x2x2\\n01HH\\n01HH\\n' | puzl minesweeper solve --probabilities
  printf '1 ? ? ?\\n' | puzl minesweeper solve --mines 1 --cell 3,0
  printf '1FHH\\n' | puzl minesweeper solve --left 2
  printf '3x1x1\\n1HH\\n3x1x1\\nHH1\\n' | puzl minesweeper solve --each --json";

/// Mark the certain cells of a game in progress, and name the best move
///
/// The input is a line WxHxM, where M counts flagged mines too, and then rows of 0 to 8, H for a
/// hidden cell and F for a flag. The answer has S on every certainly safe cell and M on every
/// certain mine. If no layout of mines fits, the status is 1.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// Positions; `-` is standard input [default: -]
    #[arg(value_name = "FILE")]
    sources: Vec<Source>,

    /// The number of mines, in place of the first line
    #[arg(long, value_name = "M", value_parser = values::natural)]
    mines: Option<u64>,

    /// The mines that are not yet flagged, as a game's counter shows them
    #[arg(long, value_name = "K", value_parser = values::natural, conflicts_with = "mines")]
    left: Option<u64>,

    /// Show each hidden cell's chance of being a mine
    #[arg(long)]
    probabilities: bool,

    /// Say why the best move is safe, or why it is the best guess
    #[arg(long)]
    explain: bool,

    /// Explain this cell in place of the best move
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    cell: Option<Cell>,

    /// Answer every position as soon as it is read, not only the last
    #[arg(long)]
    each: bool,

    /// What the symbols mean, as in hidden=o,flag=!,zero=space; write a comma as `comma`
    #[arg(long, value_name = "ROLE=SYMBOL,...")]
    legend: Option<Legend>,

    #[command(flatten)]
    batch: Batch,
}

impl Args {
    pub fn run(mut self, out: &Output) -> Result<()> {
        self.batch = self.batch.with_null_key("best");
        let sources = or_stdin(self.sources.clone(), "puzl minesweeper solve FILE")?;
        self.batch.for_each_source(&sources, out, |source, input| {
            FileAnswerer { args: &self, source, out, line: None, has_noted_total: false }
                .answer_all(input)
        })
    }
}

/// Answers the positions of one file.
struct FileAnswerer<'a> {
    args: &'a Args,
    source: &'a Source,
    out: &'a Output,
    /// Under `--each`, the line on which the present position starts.
    line: Option<u64>,
    /// A note on the mine total is given once, however many positions it holds for.
    has_noted_total: bool,
}

impl FileAnswerer<'_> {
    fn answer_all(mut self, input: &mut dyn Read) -> Result<()> {
        let reporter = Reporter::notes_on(self.source.path());
        let mut positions =
            Positions::new(input, self.args.legend.clone().unwrap_or_default(), &reporter);
        if !self.args.each {
            let (last, passed_over) = positions.into_last()?;
            if passed_over > 0 {
                let count = passed_over + 1;
                self.note(format!(
                    "solving the last of {count} positions; --each answers them all"
                ));
            }
            return self.answer_position(last);
        }
        while let Some(position) = positions.next() {
            let line = positions.line();
            let is_first = self.line.replace(line).is_none();
            if !is_first && self.out.style == OutputStyle::Labelled {
                writeln!(self.out)?;
            }
            position
                .map_err(anyhow::Error::from)
                .and_then(|position| {
                    self.answer_position(position).with_context(|| format!("line {line}"))
                })
                .or_else(|error| self.args.batch.pass_over_in(self.source, error, self.out))?;
        }
        Ok(())
    }

    fn answer_position(&mut self, position: Position) -> Result<()> {
        let position = self.with_total(position);
        if let Some(cell) = self.args.cell {
            let size = position.size();
            ensure!(
                size.contains(cell),
                "--cell {cell} is outside the {size} board; cells count from 0,0"
            );
        }
        // Chances cannot be given in part, so where they are asked for, a failed count is a
        // refusal.
        let outcome =
            if self.args.probabilities { position.solve()? } else { position.analyse()? };
        let solution = match outcome {
            Ok(solution) => solution,
            Err(contradiction) => return self.report_impossible(contradiction),
        };
        self.note_what_is_missing(&solution);
        let advice = Advice::new(&position, solution);
        let advice = match self.args.cell {
            Some(cell) => advice.explaining(cell),
            None if self.args.explain => advice.explained(),
            None => advice,
        };
        advice.print(self.args.probabilities, self.source.path(), self.out)?;
        Ok(())
    }

    fn with_total(&mut self, position: Position) -> Position {
        let flags = || position.rows().flatten().filter(|&&tile| tile == Tile::Flag).count() as u64;
        let given = self.args.mines.or(self.args.left.map(|left| left.saturating_add(flags())));
        let note = match (given, position.mines()) {
            (Some(given), Some(read)) if given != read => {
                let flag = if self.args.left.is_some() { "--left" } else { "--mines" };
                Some(format!("using the total of {given} from {flag}, not the first line's {read}"))
            }
            (None, None) => {
                Some("without a mine total only the certain cells are marked; see --mines".into())
            }
            _ => None,
        };
        if let Some(note) = note.filter(|_| !self.has_noted_total) {
            self.note(note);
            self.has_noted_total = true;
        }
        match given {
            Some(mines) => position.with_mines(mines),
            None => position,
        }
    }

    fn note_what_is_missing(&self, solution: &Solution) {
        if !solution.is_complete() {
            self.note(
                "the layouts are too many to count: the chances, and what the mine total adds, are \
                 out of reach, so only the cells that the clues make certain are marked",
            );
        }
        if solution.search_limit().is_some() {
            self.note("the search for those cells stopped at its own limit, so there may be more");
        }
    }

    fn report_impossible(&mut self, contradiction: Contradiction) -> Result<()> {
        self.out.answer_is_no();
        let cause = self.located(contradiction);
        if self.out.style == OutputStyle::Json {
            let object = Object::answering(self.source.path()).with("error", &cause);
            object.with("answer", ()).with("best", ()).print(self.out)?;
        }
        // Where both go to one place, the message then stands after the answers that came before
        // it.
        self.out.flush()?;
        stderr::reason_for_no(format_args!("{}: {cause}", self.source.name()));
        Ok(())
    }

    fn note(&self, note: impl Display) {
        Reporter::notes_on(self.source.path()).note(&self.located(note));
    }

    /// `message`, after the line of the position if there may be several.
    fn located(&self, message: impl Display) -> String {
        self.line.map_or_else(|| message.to_string(), |line| format!("line {line}: {message}"))
    }
}
