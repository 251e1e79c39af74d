//! What clap needs help with: negative numbers, mistyped subcommands, and escapes in its errors.

use std::ffi::OsString;
use std::path::Path;

use anyhow::anyhow;
use clap::Command;
use clap::error::{ContextKind, ContextValue};
use puzl::{Integer, escape, quote};

/// The most letters that a mistyped subcommand has wrong, missing, added or swapped.
const MAX_TYPOS: usize = 2;

/// The process's arguments, ready for clap.
///
/// Clap takes `-5` for a number, but `-10^5` for a run of short flags. So in the subcommands whose
/// operands are numbers, such a number gets the typographic minus `−`, which puzl reads alike.
pub fn of_process() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let subcommand = arguments.iter().skip(1).find(|argument| *argument != "--json");
    if subcommand.is_some_and(|name| name == "count-no-one" || name == "monkey-grid") {
        for argument in arguments.iter_mut().take_while(|argument| *argument != "--") {
            let digits = argument.to_str().and_then(|text| text.strip_prefix('-'));
            if let Some(digits) = digits
                .filter(|digits| !is_only_digits(digits) && Integer::looks_like_number(digits))
            {
                *argument = format!("−{digits}").into();
            }
        }
    }
    arguments
}

fn is_only_digits(digits: &str) -> bool {
    digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The error to give for a run that failed, if the word after the puzzle is no file but is close
/// to one of that puzzle's subcommands. Clap takes the `solv` of `puzl minesweeper solv` for a file,
/// so it has no suggestion of its own.
pub fn mistyped_subcommand(puzl: &Command, arguments: &[OsString]) -> Option<anyhow::Error> {
    let mut words = arguments.iter().skip(1).filter(|argument| *argument != "--json");
    let puzzle = puzl.find_subcommand(words.next()?)?;
    let word = words.next()?.to_str()?;
    if puzzle.find_subcommand(word).is_some() || Path::new(word).exists() || word.starts_with('-') {
        return None;
    }
    let typed = word.to_lowercase();
    let is_close = |name: &&str| {
        strsim::damerau_levenshtein(&typed, name) <= MAX_TYPOS
            || (typed.len() > MAX_TYPOS && name.starts_with(&typed))
    };
    let name = puzzle.get_subcommands().map(Command::get_name).find(is_close)?;
    Some(anyhow!(
        "{} is no file and no subcommand; did you mean `puzl {} {name}`?",
        quote(word),
        puzzle.get_name()
    ))
}

/// Clap quotes arguments as they are, so that their escape sequences would reach the terminal.
pub fn escaped(mut error: clap::Error) -> clap::Error {
    let unsafe_texts: Vec<_> = error
        .context()
        .filter_map(|(kind, value)| match value {
            ContextValue::String(text) if escape(text) != *text => Some((kind, escape(text))),
            _ => None,
        })
        .collect();
    for (kind, text) in unsafe_texts {
        error.insert(kind, ContextValue::String(text));
        // A tip repeats the argument, among clap's own colours.
        error.remove(ContextKind::Suggested);
    }
    error
}
