//! `puzl completions`, made by clap_complete from the definitions that make `--help`.
//!
//! Its scripts for bash and zsh go wrong where a word may be a file or a subcommand, as after
//! `puzl minesweeper`, so each is followed by a rule that adds the files.

use std::io::Write;

use anyhow::Result;
use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;

use super::io::Output;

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

/// Offers files after a puzzle that has subcommands: as its first word, and wherever the generated
/// function has offered nothing. The last line serves the first Tab, at which zsh loads the script
/// from `fpath`.
const ZSH_FILES: &str = r#"
_puzl_files() {
    [[ $words[2] == (minesweeper|monkey-business) ]] &&
        (( CURRENT == 3 || CURRENT > 3 && ! $compstate[nmatches] )) && _files
    (( $compstate[nmatches] ))
}
compdef '_puzl; _puzl_files' puzl
[[ $funcstack[1] != _puzl ]] || _puzl_files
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
        if self.shell == Shell::Zsh {
            puzl = puzl.mut_subcommands(without_operands_beside_subcommands);
        }
        let mut script = vec![];
        clap_complete::generate(self.shell, &mut puzl, "puzl", &mut script);
        let script = String::from_utf8(script)?;
        let script = match self.shell {
            Shell::Bash => script.replacen("_puzl() {", "_puzl_generated() {", 1) + BASH_WRAPPER,
            Shell::Zsh => script + ZSH_FILES,
            _ => script,
        };
        out.write_all(script.as_bytes())?;
        Ok(())
    }
}

/// Tells the shells that a value is a file if its name in the help says so, and otherwise is not.
fn with_value_hints(command: Command) -> Command {
    let hinted = |arg: Arg| match arg.get_value_names() {
        _ if !arg.get_action().takes_values() || arg.get_value_hint() != ValueHint::Unknown => arg,
        Some([name]) if name.contains("FILE") => arg.value_hint(ValueHint::FilePath),
        _ => arg.value_hint(ValueHint::Other),
    };
    command.mut_args(hinted).mut_subcommands(with_value_hints)
}

/// The script for zsh would look for a subcommand only after the operands.
fn without_operands_beside_subcommands(puzzle: Command) -> Command {
    if !puzzle.has_subcommands() {
        return puzzle;
    }
    let flags = puzzle.get_arguments().filter(|arg| !arg.is_positional());
    Command::new(&*puzzle.get_name().to_owned().leak())
        .about(puzzle.get_about().cloned().unwrap_or_default())
        .groups(puzzle.get_groups().cloned())
        .args(flags)
        .subcommands(puzzle.get_subcommands().cloned())
}
