//! `puzl completions` and `puzl man`, both made from the definitions that make `--help`.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::roff::{Roff, roman};

use super::{Puzl, Verdict};
use crate::cli::io::stdout::Output;

/// Print completions for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(puzl completions bash)
  puzl completions fish > puzl.fish")]
pub struct Completions {
    /// The shell to complete for
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut out: &Output) -> Result<Verdict> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = vec![];
        clap_complete::generate(self.shell, &mut Puzl::command(), "puzl", &mut script);
        out.write_all(&script)?;
        Ok(Verdict::Yes)
    }
}

/// Print the manual page; read it with `puzl man | man -l -`
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzl man > puzl.1")]
pub struct Man;

impl Man {
    pub fn run(self, mut out: &Output) -> Result<Verdict> {
        let mut puzl = Puzl::command();
        puzl.build();
        let page = clap_mangen::Man::new(puzl.clone());
        page.render_title(&mut out)?;
        page.render_name_section(&mut out)?;
        page.render_synopsis_section(&mut out)?;
        page.render_description_section(&mut out)?;
        page.render_options_section(&mut out)?;
        write_examples(&puzl, out)?;
        write_subcommands(&puzl, out)?;
        Ok(Verdict::Yes)
    }
}

/// One page holds it all: each subcommand is a section, and its own sections move a level down.
fn write_subcommands(parent: &Command, mut out: &Output) -> io::Result<()> {
    for command in parent.get_subcommands() {
        let (page, mut sections) = (clap_mangen::Man::new(command.clone()), vec![]);
        page.render_synopsis_section(&mut sections)?;
        page.render_description_section(&mut sections)?;
        page.render_options_section(&mut sections)?;
        write_examples(command, &mut sections)?;
        let name = command.get_bin_name().unwrap_or(command.get_name()).to_uppercase();
        Roff::new().control("SH", [name.as_str()]).to_writer(&mut out)?;
        out.write_all(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").as_bytes())?;
        write_subcommands(command, out)?;
    }
    Ok(())
}

fn write_examples(command: &Command, mut out: impl Write) -> io::Result<()> {
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let mut roff = Roff::new();
    roff.control("SH", ["EXAMPLES"]).control("nf", []);
    for example in examples.lines().skip(1) {
        roff.text([roman(example.trim())]);
    }
    roff.control("fi", []).to_writer(&mut out)
}
