//! `puzl man`: one page, with a section for each subcommand, from the definitions that make
//! `--help`. clap_mangen is not used, since it writes a page for each subcommand and leaves the
//! values of flags out of a synopsis.

use std::io::Write;

use anyhow::Result;
use clap::{Arg, Command};
use roff::{Inline, Roff, bold, italic, roman};

use super::io::stdout::Output;

/// The date of this release, which a manual page must give.
const DATE: &str = "2026-12-25";

/// The columns of text in a line of the page's source. With its escapes it then stays within the 80
/// bytes that `mandoc -Tlint` asks for.
const SOURCE_COLUMNS: usize = 56;

/// Print the manual page; read it with `puzl man | man -l -`
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzl man > puzl.1")]
pub struct Args;

impl Args {
    pub fn run(self, puzl: Command, mut out: &Output) -> Result<()> {
        let mut puzl = puzl.disable_help_subcommand(true);
        puzl.build();
        let source = format!("puzl {}", puzl.get_version().unwrap_or_default());
        let summary = puzl.get_about().map(ToString::to_string).unwrap_or_default();
        let mut page = Roff::new();
        page.control("TH", ["PUZL", "1", DATE, &source, "User Commands"]);
        page.control("SH", ["NAME"]).text([roman(format!("puzl - {summary}"))]);
        describe(&puzl, "SH", &mut page);
        describe_subcommands(&puzl, &mut page);
        out.write_all(page.render().as_bytes())?;
        Ok(())
    }
}

fn describe_subcommands(parent: &Command, page: &mut Roff) {
    for command in parent.get_subcommands() {
        page.control("SH", [full_name(command).to_uppercase().as_str()]);
        describe(command, "SS", page);
        describe_subcommands(command, page);
    }
}

/// Adds all that the help says of `command`, under headings of the macro `heading`.
fn describe(command: &Command, heading: &str, page: &mut Roff) {
    let (operands, flags): (Vec<_>, Vec<_>) = command
        .get_arguments()
        .filter(|arg| !arg.is_hide_set())
        .partition(|arg| arg.is_positional());

    page.control(heading, ["SYNOPSIS"]).text([bold(full_name(command))]);
    for arg in flags.iter().chain(&operands) {
        let (open, close) = if arg.is_required_set() { ("", "") } else { ("[", "]") };
        page.text([vec![roman(open)], usage(arg, "|"), vec![roman(close)]].concat());
    }
    if command.has_subcommands() {
        page.control("br", []).text([bold(full_name(command)), roman(" "), italic("SUBCOMMAND")]);
    }

    page.control(heading, ["DESCRIPTION"]);
    let about = command.get_long_about().or(command.get_about());
    paragraphs(&about.map(ToString::to_string).unwrap_or_default(), "PP", page);

    page.control(heading, ["OPTIONS"]);
    operands.iter().chain(&flags).for_each(|arg| describe_argument(arg, page));

    page.control(heading, ["EXAMPLES"]).control("nf", []);
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    for example in examples.lines().skip_while(|line| line.ends_with(':')) {
        page.text([roman(example.trim())]);
    }
    page.control("fi", []);
}

fn describe_argument(arg: &Arg, page: &mut Roff) {
    page.control("TP", []).text(usage(arg, ", "));
    let help = arg.get_long_help().or(arg.get_help());
    paragraphs(&help.map(ToString::to_string).unwrap_or_default(), "IP", page);
    if !arg.get_action().takes_values() {
        return;
    }
    if let [default] = arg.get_default_values() {
        page.text([roman(format!("[default: {}]", default.display()))]);
    }
    for value in arg.get_possible_values() {
        page.control("RS", []).control("TP", []).text([bold(value.get_name())]);
        paragraphs(&value.get_help().map(ToString::to_string).unwrap_or_default(), "IP", page);
        page.control("RE", []);
    }
}

/// How `arg` is typed, such as `-o|--output FILE`, with `separator` between its two names.
fn usage(arg: &Arg, separator: &str) -> Vec<Inline> {
    let mut usage = vec![];
    if let Some(short) = arg.get_short() {
        usage.extend([bold(format!("-{short}")), roman(separator)]);
    }
    usage.extend(arg.get_long().map(|long| bold(format!("--{long}"))));
    if let (true, Some([name, ..])) = (arg.get_action().takes_values(), arg.get_value_names()) {
        let repeats =
            arg.is_positional() && arg.get_num_args().is_some_and(|count| count.max_values() > 1);
        let gap = if arg.is_positional() { "" } else { " " };
        usage.extend([roman(gap), italic(name.as_str()), roman(if repeats { "..." } else { "" })]);
    }
    usage
}

/// Adds `text`, with the macro `paragraph_break` for each blank line in it.
fn paragraphs(text: &str, paragraph_break: &str, page: &mut Roff) {
    let options =
        textwrap::Options::new(SOURCE_COLUMNS).word_splitter(textwrap::WordSplitter::NoHyphenation);
    for line in textwrap::wrap(text, options).into_iter().filter(|_| !text.is_empty()) {
        if line.is_empty() {
            page.control(paragraph_break, []);
        } else {
            page.text([roman(line)]);
        }
    }
}

/// The words that call `command`, such as `puzl minesweeper solve`.
fn full_name(command: &Command) -> &str {
    command.get_bin_name().unwrap_or(command.get_name())
}
