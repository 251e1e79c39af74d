//! Finding one's way: help, suggestions, completions and the manual page.
//!
//! The tests that need zsh or mandoc run under `cargo test -- --ignored`.

use crate::shell::sh;
use crate::terminal::Terminal;

/// What bash offers for the last of `words`, in a folder that holds `inputs` and `sample.txt`.
fn bash_offers(words: &str, offers: &str) {
    sh(&format!(
        r#"touch sample.txt; eval "$(puzl completions bash)"
        COMP_WORDS=(puzl {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _puzl puzl "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"
        printf '%s\n' "${{COMPREPLY[@]}}" | sort"#
    ))
    .prints(offers);
}

#[test]
fn help_is_a_subcommand_too() {
    sh("puzl help minesweeper solve | grep -c '^Usage: puzl minesweeper solve'").prints("1");
    sh("puzl minesweeper help solve | grep -c '^Usage: puzl minesweeper solve'").prints("1");
    sh("puzl monkey-business help generate | grep -c '^Usage'").prints("1");
}

#[test]
fn every_way_to_ask_gives_the_same_help() {
    let help = sh("puzl minesweeper solve --help").out;
    for ask in ["minesweeper solve -h", "help minesweeper solve", "--json minesweeper help solve"] {
        assert_eq!(sh(&format!("puzl {ask}")).out, help, "{ask}");
    }
    assert_eq!(sh("puzl").fails("Examples:").err, sh("puzl --help").out);
}

#[test]
fn annotate_is_a_subcommand_unless_it_is_written_as_a_path() {
    sh("echo 'x *' > annotate; echo '* x' | puzl minesweeper annotate; puzl minesweeper ./annotate")
        .prints("1 x/x 1");
}

#[test]
fn a_usage_error_passes_no_escape_sequence_on() {
    for arguments in [
        "$E",
        "count-no-one --base $E",
        "count-no-one --$E",
        "minesweeper --format=$E",
        "man $E",
        "count-no-one --list=$E",
    ] {
        let run =
            sh(&format!(r"E=$'\e]0;x\a'; CLICOLOR_FORCE=1 puzl {arguments}")).fails(r"\u{1b}]0");
        assert!(!run.err.contains("\x1b]") && !run.err.contains('\x07'), "{}", run.err);
    }
}

#[test]
fn help_that_cannot_be_written_is_an_error() {
    if std::path::Path::new("/dev/full").exists() {
        sh("puzl --version > /dev/full").fails("cannot write standard output");
        sh("puzl --help > /dev/full").fails("cannot write standard output");
    }
}

#[test]
fn a_mistyped_subcommand_is_suggested() {
    sh("puzl minesweeper solv").fails("did you mean `puzl minesweeper solve`?");
    sh("puzl --json minesweeper gen --seed 1").fails("did you mean `puzl minesweeper generate`?");
    sh("puzl monkey-business genrate").fails("did you mean `puzl monkey-business generate`?");
    sh("echo 'x *' > solv; puzl minesweeper solv").prints("x 1");
}

#[test]
fn completions_and_the_manual_cover_the_subcommands() {
    let words = ["monkey-grid", "monkey-business", "count-no-one", "no-guess", "first-click"];
    for command in ["completions bash", "completions zsh", "completions fish", "man"] {
        let text = sh(&format!("puzl {command}")).out.replace('\\', "");
        for word in words {
            assert!(text.contains(word), "{command} lacks {word}");
        }
    }
}

#[test]
fn bash_offers_subcommands_flags_and_values() {
    bash_offers("monkey-business g", "generate");
    bash_offers("minesweeper s", "simulate/solve");
    bash_offers("minesweeper generate --output sa", "sample.txt");
    bash_offers("minesweeper solve --prob", "--probabilities");
    bash_offers("minesweeper generate --level ex", "expert");
}

#[test]
#[ignore = "needs zsh"]
fn zsh_offers_files_subcommands_and_flags() {
    let mut terminal = Terminal::run("touch sample.txt; PS1='zsh> ' zsh -f -i");
    terminal.shows("zsh>");
    terminal
        .press("autoload compinit; compinit -u; source <(puzl completions zsh); echo $((6*7))\n");
    terminal.shows("42");
    for (typed, completed) in [
        ("minesweeper so\t--prob\tsa\t", "minesweeper solve --probabilities sample.txt"),
        ("minesweeper sa\tin\t", "minesweeper sample.txt inputs/"),
        ("monkey-business --explain sa\t", "monkey-business --explain sample.txt"),
        ("monkey-business gen\t--monk\t", "monkey-business generate --monkeys"),
    ] {
        // Ctrl-U clears the line.
        terminal.press(&format!("\x15puzl {typed}")).shows(completed);
    }
    terminal.press("\x15exit 0\n").shows("status 0");
}

#[test]
fn the_manual_page_has_a_date_and_the_values_of_flags() {
    let page = sh("puzl man").out;
    let title = page.lines().find(|line| line.starts_with(".TH")).unwrap();
    assert!(title.starts_with(".TH PUZL 1 20") && title.contains("\"puzl 0."), "{title}");
    assert!(page.contains(r"\fB\-\-rounds\fR \fI<R>\fR"));
}

#[test]
#[ignore = "needs mandoc"]
fn the_manual_page_is_valid() {
    sh("puzl man | mandoc -Tlint -Werror").prints("").quietly();
}
