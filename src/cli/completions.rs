//! `puzl completions`, made by clap_complete from the definitions that make `--help`.
//!
//! Its scripts for bash and zsh go wrong where a word may be a file or a subcommand, as after
//! `puzl minesweeper`, so those two are amended here.

use std::io::Write;

use anyhow::Result;
use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;

use super::io::stdout::Output;

const EXAMPLES: &str = "\
Examples:
  source <(puzl completions bash)
  puzl completions fish > puzl.fish";

/// Wraps the generated function, which offers flags where a file is wanted. This offers flags only
/// once a `-` is typed, and otherwise adds the files.
const BASH_WRAPPER: &str = r#"
_puzl() {
    _puzl_generated "$@"
    [[ $2 == -* || $COMP_CWORD -eq 1 ]] && return
    local word offered=("${COMPREPLY[@]}")
    COMPREPLY=()
    for word in "${offered[@]}"; do
        [[ $word == -* ]] || COMPREPLY+=("$word")
    done
    [[ $3 == -* || " help completions man " == *" ${COMP_WORDS[1]} "* ]] && return
    compopt -o filenames 2>/dev/null
    while IFS= read -r word; do
        COMPREPLY+=("$word")
    done < <(compgen -f -- "$2")
}
"#;

/// Print completions for a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to complete for
    shell: Shell,
}

impl Args {
    pub fn run(self, puzl: Command, mut out: &Output) -> Result<()> {
        let mut puzl = with_value_hints(puzl);
        let mut script = vec![];
        clap_complete::generate(self.shell, &mut puzl, "puzl", &mut script);
        let script = String::from_utf8(script)?;
        let script = match self.shell {
            Shell::Bash => script.replacen("_puzl() {", "_puzl_generated() {", 1) + BASH_WRAPPER,
            Shell::Zsh => amend_for_zsh(script, &puzl),
            _ => script,
        };
        out.write_all(script.as_bytes())?;
        Ok(())
    }
}

/// Tells the shells that a value is a file if its name in the help says so, and otherwise is not.
fn with_value_hints(command: Command) -> Command {
    let hinted = |arg: Arg| match arg.get_value_names() {
        _ if !arg.get_action().takes_values() => arg,
        Some([name]) if name.contains("FILE") => arg.value_hint(ValueHint::FilePath),
        _ => arg.value_hint(ValueHint::Other),
    };
    command.mut_args(hinted).mut_subcommands(with_value_hints)
}

/// The generated script takes the first word after a puzzle for its file and the second for its
/// subcommand. This makes the first word either, and any word after a file another file.
fn amend_for_zsh(mut script: String, puzl: &Command) -> String {
    let takes_both =
        |puzzle: &&Command| puzzle.has_subcommands() && puzzle.get_positionals().count() > 0;
    for puzzle in puzl.get_subcommands().filter(takes_both) {
        let name = puzzle.get_name();
        let list_subcommands = format!("_puzl__subcmd__{name}_commands");
        let subcommand_rule = format!("\n\":: :{list_subcommands}\"");
        let Some(start) = script.find(&subcommand_rule) else { continue };
        let file_rule_start = script[..start].rfind('\n').unwrap_or(start);
        script.replace_range(
            file_rule_start..start + subcommand_rule.len(),
            &format!("\n\":: :{{{list_subcommands}; _files}}\""),
        );
        let subcommands: Vec<_> = puzzle.get_subcommands().map(Command::get_name).collect();
        let dispatch = format!("puzl-{name}-command-$line[2]:\"\n        case $line[2] in\n");
        let after_a_file =
            format!("            (^({})) _files && ret=0 ;;\n", subcommands.join("|"));
        script = script.replace(&dispatch, &format!("{dispatch}{after_a_file}"));
    }
    script.replace("$line[2]", "$line[1]")
}
