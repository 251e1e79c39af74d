//! `puzl completions`, made by clap_complete from the definitions that make `--help`.

use std::io::Write;

use anyhow::Result;
use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;

use super::io::Output;

const EXAMPLES: &str = "\
Examples:
  source <(puzl completions bash)
  puzl completions fish > puzl.fish";

/// Print a script that lets a shell complete puzl's subcommands and flags
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to complete for
    shell: Shell,
}

impl Args {
    pub fn run(self, puzl: Command, mut out: &Output) -> Result<()> {
        // clap_complete panics if it cannot write, as to a closed pipe, so it writes to memory.
        let mut script = vec![];
        clap_complete::generate(self.shell, &mut with_value_hints(puzl), "puzl", &mut script);
        out.write_all(&script)?;
        Ok(())
    }
}

fn with_value_hints(command: Command) -> Command {
    command.mut_args(with_value_hint).mut_subcommands(with_value_hints)
}

/// Tells the shell to offer files for a value whose name in the help has `FILE` in it, and for no
/// other.
fn with_value_hint(flag: Arg) -> Arg {
    if !flag.get_action().takes_values() || flag.get_value_hint() != ValueHint::Unknown {
        return flag;
    }
    match flag.get_value_names() {
        Some([name]) if name.contains("FILE") => flag.value_hint(ValueHint::FilePath),
        _ => flag.value_hint(ValueHint::Other),
    }
}
