//! The flags of `puzl monkey-business`, and the games that they ask for.

use anyhow::{Context, Result, bail};
use puzl::monkey_business::{Game, Notes};
use puzl::util::text::Line;
use puzl::{Integer, ParseError};

use super::report::{Details, NamedGame, Report};
use crate::cli::io::batch::Batch;
use crate::cli::io::source::{self, Source};
use crate::cli::io::stderr::{self, Reporter};
use crate::cli::io::stdout::Output;
use crate::cli::values;
use puzl::explanation::brief;

// A doc comment here would replace the subcommand's help.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Files of notes; `-` is standard input [default: -]
    #[arg(value_name = "FILE")]
    sources: Vec<Source>,

    /// Play only this part
    #[arg(long, value_name = "1|2", value_parser = values::between::<u8>(1, 2))]
    part: Option<u8>,

    /// Play one game of R rounds, by the rules of --part, or else of part 2
    #[arg(long, value_name = "R", value_parser = rounds, allow_hyphen_values = true)]
    rounds: Option<Integer>,

    /// Play one game in which each inspection divides the worry level by D
    #[arg(long, value_name = "D", allow_hyphen_values = true)]
    relief: Option<Integer>,

    /// Print each monkey's number of inspections after each of these rounds
    #[arg(long, value_name = "R,R,...", allow_hyphen_values = true)]
    after: Vec<String>,

    #[command(flatten)]
    details: Details,

    #[command(flatten)]
    batch: Batch,
}

impl Args {
    /// Whether no file and no flag was given.
    pub fn is_empty(&self) -> bool {
        let has_rules = self.part.is_some() || self.rounds.is_some() || self.relief.is_some();
        let has_flags = !self.after.is_empty() || self.details.is_given() || self.batch.is_given();
        self.sources.is_empty() && !has_rules && !has_flags
    }

    pub fn run(self, out: &Output) -> Result<()> {
        let games = self.games()?;
        let after = match &self.after[..] {
            [] => vec![],
            lists => list_of_rounds(&lists.join(",")).context("--after")?,
        };
        games.iter().try_for_each(|game| check_within(&after, game))?;
        let sources = source::or_stdin(self.sources, "puzl monkey-business FILE")?;
        self.batch.for_each_source(&sources, out, |source, input| {
            let file = source.path();
            let notes = Notes::read(input, &Reporter::notes_on(file))?;
            for game in &games {
                Report::new(&notes, game, file, out).print(self.details, &after)?;
            }
            Ok(())
        })
    }

    fn games(&self) -> Result<Vec<NamedGame>> {
        let rules = if self.part == Some(1) { Game::part_1() } else { Game::part_2() };
        let game = Game::new(
            self.rounds.clone().unwrap_or(rules.rounds()),
            self.relief.clone().unwrap_or(rules.relief()),
        )?;
        let game = NamedGame::new(game, self.part);
        match (self.part, &self.rounds, &self.relief) {
            (None, None, None) => return Ok(vec![NamedGame::new(Game::part_1(), None), game]),
            (None, Some(_), None) => {
                stderr::note("assuming relief 1, as in part 2; see --part and --relief")
            }
            (None, None, Some(_)) => {
                stderr::note("assuming 10000 rounds, as in part 2; see --part and --rounds")
            }
            _ => {}
        }
        Ok(vec![game])
    }
}

/// Reads the value of `--rounds`. Someone who gives it a list is looking for `--after`.
fn rounds(text: &str) -> Result<Integer, ParseError> {
    text.parse().map_err(|error| {
        let is_list = text.contains(',')
            && text.split(',').all(|round| Integer::looks_like_number(round.trim()));
        let expected = "one number; for the counts after several rounds, use --after";
        if is_list { Line::alone(text).expected(text, expected) } else { error }
    })
}

/// Reads the value of `--after`, in which a comma only separates.
fn list_of_rounds(list: &str) -> Result<Vec<Integer>, ParseError> {
    let rounds = Integer::parse_list(list)?;
    if rounds.iter().any(Integer::is_negative) {
        return Err(Line::alone(list).expected(list, "a round, 0 or more"));
    }
    Ok(rounds)
}

/// Refuses a round of `--after` that `game` does not reach.
fn check_within(after: &[Integer], game: &NamedGame) -> Result<()> {
    let last = game.rules.rounds();
    let Some(round) = after.iter().max().filter(|&round| *round > last) else { return Ok(()) };
    let name = game.standard_part().map_or("the game".to_owned(), |part| format!("part {part}"));
    let is_in_part_2 = game.standard_part() == Some(1) && *round <= Game::part_2().rounds();
    let remedy = if is_in_part_2 { "--part 2, or more --rounds" } else { "more --rounds" };
    bail!(
        "--after: round {} is past the end of {name}, which is round {}; use {remedy}",
        brief(round),
        brief(last)
    )
}
