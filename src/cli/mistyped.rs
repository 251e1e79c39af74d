//! "Did you mean…?" for a mistyped subcommand. Clap takes the `solv` of
//! `puzl minesweeper solv` for a file, so it has no suggestion of its own.

use std::ffi::OsString;
use std::path::Path;

use anyhow::anyhow;
use clap::Command;
use puzl::quote;

/// The most letters that a mistyped subcommand has wrong, missing, added or swapped.
const MAX_TYPOS: usize = 2;

/// The error to give for a run that failed, if the word after the puzzle is no file but is close
/// to one of that puzzle's subcommands.
pub fn subcommand(puzl: &Command, arguments: &[OsString]) -> Option<anyhow::Error> {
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
