//! The layout of `--help`, and `puzl man`. Both come from the doc comments of the flags.

use std::io::Write;

use anyhow::Result;
use clap::{Arg, Command};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::io::Output;

/// What the command does, how to call it, the examples, and then the flags.
const TEMPLATE: &str = "{before-help}{usage-heading} {usage}{after-help}\n\n{all-args}";

/// The date of this release, which a manual page must give.
const DATE: &str = "2027-01-01";

/// `command` with a help that leads with its examples and fits a screen or two.
///
/// Wherever a command has a long text, clap gives each of its flags three lines or more. So every
/// long text takes the place of the short one.
pub fn laid_out(command: Command) -> Command {
    let description = command.get_long_about().or(command.get_about()).cloned();
    command
        .help_template(TEMPLATE)
        .before_help(description.unwrap_or_default())
        .long_about(None)
        .mut_args(with_whole_help)
        .mut_subcommands(laid_out)
}

fn with_whole_help(arg: Arg) -> Arg {
    let help = arg.get_long_help().or(arg.get_help()).map(ToString::to_string);
    let mut help = help.unwrap_or_default().replace("\n\n", "\n");
    let values = if arg.is_hide_possible_values_set() { vec![] } else { arg.get_possible_values() };
    let described = || values.iter().filter_map(|it| Some((it.get_name(), it.get_help()?)));
    let Some(width) = described().map(|(name, _)| name.len()).max() else {
        return arg.help(help).long_help(None);
    };
    if let [default] = arg.get_default_values() {
        help += &format!(" [default: {}]", default.display());
    }
    help.extend(described().map(|(name, meaning)| format!("\n  {name:width$}  {meaning}")));
    arg.help(help).long_help(None).hide_possible_values(true).hide_default_value(true)
}

/// Prints one manual page, with a section for each subcommand.
pub fn print_manual(puzl: Command, mut out: &Output) -> Result<()> {
    let mut puzl = puzl.disable_help_subcommand(true);
    puzl.build();
    let page = Man::new(puzl.clone()).title("PUZL").date(DATE).manual("User Commands");
    page.render_title(&mut out)?;
    page.render_name_section(&mut out)?;
    print_sections(&puzl, "SH", out)
}

/// Prints all that the help says of `command`, under headings of the macro `heading`, and then of
/// its subcommands.
fn print_sections(command: &Command, heading: &str, mut out: &Output) -> Result<()> {
    // The synopsis of clap_mangen would list every flag, as if none took a value.
    let usage = command.clone().render_usage().to_string().replace("Usage: ", "");
    let page = Man::new(command.clone().override_usage(usage));
    let mut sections = vec![];
    page.render_synopsis_section(&mut sections)?;
    page.render_description_section(&mut sections)?;
    // clap_mangen would run the examples together as one paragraph.
    let mut examples = Roff::new();
    examples.control("SH", ["EXAMPLES"]).control("nf", []);
    for line in
        command.get_after_help().map(ToString::to_string).unwrap_or_default().lines().skip(1)
    {
        examples.text([roman(line.trim())]);
    }
    examples.control("fi", []).to_writer(&mut sections)?;
    page.render_options_section(&mut sections)?;
    // mandoc warns of the breaks around a blank line, which stand before each list of values.
    let sections = String::from_utf8(sections)?.replace(".br\n\n.br\n", ".sp\n");
    write!(out, "{}", sections.replace("\n.SH ", &format!("\n.{heading} ")))?;
    for subcommand in command.get_subcommands() {
        writeln!(out, ".SH {}", subcommand.get_bin_name().unwrap_or_default().to_uppercase())?;
        print_sections(subcommand, "SS", out)?;
    }
    Ok(())
}
