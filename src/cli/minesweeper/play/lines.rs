//! The game for scripts and bots: a move in, a position out.

use std::io::{self, Write};

use anyhow::Result;
use puzl::minesweeper::{Position, Request, Requests, State, Tile};
use serde_json::json;

use super::adviser;
use super::table::Table;
use crate::cli::Verdict;
use crate::cli::io::source::Source;
use crate::cli::io::stderr;
use crate::cli::io::stdout::{Output, Style};

pub fn play(mut table: Table, mut out: &Output) -> Result<Verdict> {
    Source::Stdin.read(out, |input| {
        let mut requests = Requests::new(input);
        while table.game().state() == State::Playing {
            let Some(line) = requests.next_line()? else { break };
            let outcome = match Request::parse(line) {
                Ok(None) => continue,
                Ok(Some(Request::Hint)) => match hint(&table, out)? {
                    Ok(()) => continue,
                    Err(cause) => Err(line.error(line.trimmed(), cause)),
                },
                Ok(Some(Request::Move(action))) => table
                    .play(action)
                    .map_err(|cause| line.error(line.trimmed(), cause.to_string())),
                Err(error) => Err(error),
            };
            if let Err(error) = outcome {
                out.flush()?;
                stderr::refusal(format_args!("bad move: {error}"));
            }
            // A bad move gets a position too, so that a bot which waits for one is not left hanging.
            print(table.game().position(), out)?;
        }
        Ok(())
    })?;
    let (word, verdict) = match table.game().state() {
        State::Won => ("won", Verdict::Yes),
        State::Lost(_) => ("lost", Verdict::No),
        State::Playing => ("unfinished", Verdict::No),
    };
    match out.style {
        Style::Json => out.json(None, json!({ "answer": word }))?,
        _ => out.line(word.as_bytes())?,
    }
    Ok(verdict)
}

/// Prints a hint, or gives the reason why there is none.
fn hint(table: &Table, out: &Output) -> io::Result<Result<(), String>> {
    let position = table.game().position();
    let advice = match adviser::advise(position) {
        Ok(advice) if table.is_dealt() => advice,
        Ok(advice) => advice.before_dealing(),
        Err(cause) => return Ok(Err(cause)),
    };
    if let Some((cell, _)) =
        advice.best.filter(|&(cell, _)| position.tile(cell) == Some(Tile::Flag))
    {
        stderr::note(format_args!(
            "the hint does not trust your flag at {cell}; take it off with `flag {cell}`"
        ));
    }
    advice.print(false, None, out).map(Ok)
}

fn print(position: &Position, mut out: &Output) -> io::Result<()> {
    if out.style != Style::Json {
        return write!(out, "{position}");
    }
    let (text, size) = (position.to_string(), position.size());
    let rows: Vec<&str> = text.lines().skip(1).collect();
    out.json(None, json!({ "width": size.width, "height": size.height, "mines": position.mines(), "answer": rows }))
}
