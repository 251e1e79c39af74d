//! `puzl man`, made by clap_mangen from the definitions that make `--help`.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;

/// The date of this release, which a manual page must give.
const DATE: &str = "2027-01-02";

/// Prints one manual page for `puzl` and all its subcommands.
pub fn print(puzl: Command, mut out: impl Write) -> io::Result<()> {
    let mut puzl = puzl.disable_help_subcommand(true);
    puzl.build();
    let page = Man::new(puzl.clone()).title("PUZL").date(DATE).manual("User Commands");
    page.render_title(&mut out)?;
    page.render_name_section(&mut out)?;
    print_sections(&puzl, &mut out)
}

/// Prints all that the help says of `command`, and then of each of its subcommands.
fn print_sections(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    // Use clap's usage line as the synopsis. The one that clap_mangen generates would list every
    // flag, as if none took a value.
    let usage = command.clone().render_usage().to_string().replace("Usage: ", "");
    let page = Man::new(command.clone().override_usage(usage));
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    page.render_extra_section(out)?;
    for subcommand in command.get_subcommands() {
        let name = subcommand.get_bin_name().unwrap_or_default();
        writeln!(out, ".SH {}", name.to_uppercase())?;
        print_sections(subcommand, out)?;
    }
    Ok(())
}
