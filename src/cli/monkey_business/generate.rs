//! `puzl monkey-business generate`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use puzl::monkey_business::generate_notes;

use crate::cli::io::Destination;
use crate::cli::io::Object;
use crate::cli::io::stdout::{Output, OutputStyle};
use crate::cli::values;

const EXAMPLES: &str = "\
Examples:
  puzl monkey-business generate --seed 1
  puzl monkey-business generate --monkeys 50 --items 1000 -o notes.txt";

/// Print random notes with the shape of the puzzle's real inputs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// The number of monkeys, from 2
    #[arg(long, value_name = "K", default_value = "8", value_parser = values::between::<usize>(2, u64::MAX))]
    monkeys: usize,

    /// The number of items that they hold in all
    #[arg(long, value_name = "I", default_value = "36", value_parser = values::between::<usize>(0, u64::MAX))]
    items: usize,

    /// Repeat some notes [default: drawn at random, and reported]
    #[arg(long, value_name = "S", value_parser = values::natural)]
    seed: Option<u64>,

    /// Write to this file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, out: &Output) -> Result<()> {
        let seed = values::seed_or_draw(self.seed);
        let notes = generate_notes(self.monkeys, self.items, seed)?;
        let mut destination = Destination::open(self.output.as_deref(), out)?;
        if out.style == OutputStyle::Json {
            Object::default()
                .with_list("answer", notes.lines())
                .with("items", self.items)
                .with("monkeys", self.monkeys)
                .with("seed", seed.to_string())
                .print(&mut destination)?;
        } else {
            destination.write_all(notes.as_bytes())?;
        }
        destination.finish()?;
        Ok(())
    }
}
