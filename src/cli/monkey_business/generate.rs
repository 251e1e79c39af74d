//! `puzl monkey-business generate`, which makes up notes.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use puzl::monkey_business::generate_notes;

use super::json::{AsString, GeneratedJson};
use crate::cli::io::{Destination, Output, OutputStyle, json};
use crate::cli::values;

const EXAMPLES: &str = "\
Examples:
  puzl monkey-business generate --seed 1
  puzl monkey-business generate --monkeys 50 --items 1000 -o notes.txt";

/// Print random notes that look like the puzzle's real inputs
///
/// Unlike real notes, they often make worry levels overflow 64 bits in part 1. To test a solution,
/// use `puzl check monkey-business --write DIR`, whose notes never do.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Generate {
    /// The number of monkeys, 2 or more
    #[arg(long, value_name = "K", default_value = "8")]
    #[arg(value_parser = values::between::<usize>(2, u64::MAX))]
    monkeys: usize,

    /// The total number of items
    #[arg(long, value_name = "I", default_value = "36")]
    #[arg(value_parser = values::between::<usize>(0, u64::MAX))]
    items: usize,

    /// The same seed always gives the same notes [default: a random one, which is reported]
    #[arg(long, value_name = "S", value_parser = values::natural)]
    seed: Option<u64>,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Generate {
    pub fn run(&self, out: &Output) -> Result<()> {
        let seed = values::seed_or_draw(self.seed);
        let notes = generate_notes(self.monkeys, self.items, seed)?;
        let mut destination = Destination::open(self.output.as_deref(), out)?;
        if out.style == OutputStyle::Json {
            let object = GeneratedJson {
                answer: notes.lines().collect(),
                items: self.items,
                monkeys: self.monkeys,
                seed: AsString(seed),
            };
            json::print(&object, &mut destination)?;
        } else {
            destination.write_all(notes.as_bytes())?;
        }
        Ok(destination.finish()?)
    }
}
