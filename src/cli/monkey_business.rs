//! `puzl monkey-business`.

use std::io::Write;

use anyhow::Result;
use puzl::monkey_business::{Game, Notes, Outcome};
use puzl::{Error, Integer};
use serde_json::json;

use super::{Verdict, values};
use crate::cli::io::source::{self, Source};
use crate::cli::io::stderr::{self, Reporter};
use crate::cli::io::stdout::{Output, Style};

const EXAMPLES: &str = "\
Examples:
  puzl monkey-business inputs/notes-example.txt
  puzl monkey-business --part 2 --rounds 10^100 inputs/notes.txt
  puzl monkey-business --part 1 --rounds 1000 --counts inputs/notes.txt
  puzl monkey-business --part 1 --rounds 2 --trace inputs/notes-example.txt";

/// Solve Advent of Code 2022, day 11, exactly, for any number of rounds
///
/// Monkeys inspect items and throw them to each other as the notes say. The answer is the product
/// of the two highest numbers of inspections: for part 1 (20 rounds, relief 3) and then for part 2
/// (10,000 rounds, relief 1).
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// Files of notes; `-` is standard input [default: -]
    #[arg(value_name = "FILE")]
    sources: Vec<Source>,

    /// Play only this part
    #[arg(long, value_name = "1|2", value_parser = values::between::<u8>(1, 2))]
    part: Option<u8>,

    /// Play one game of R rounds, by the rules of --part, or else of part 2
    #[arg(long, value_name = "R")]
    rounds: Option<Integer>,

    /// Play one game in which each inspection divides the worry level by D
    #[arg(long, value_name = "D")]
    relief: Option<Integer>,

    /// Print each monkey's number of inspections before the answer
    #[arg(long)]
    counts: bool,

    /// Print the items that each monkey holds after each round
    #[arg(long)]
    trace: bool,
}

impl Args {
    pub fn run(self, out: &Output) -> Result<Verdict> {
        let games = self.games()?;
        for source in source::or_stdin(self.sources.clone(), "puzl monkey-business FILE")? {
            source.read(out, |input| {
                let notes = Notes::read(input, &Reporter::notes_on(source.path()))?;
                Ok(games.iter().try_for_each(|game| self.play(&notes, game, &source, out))?)
            })?;
        }
        Ok(Verdict::Yes)
    }

    fn games(&self) -> Result<Vec<Game>, Error> {
        let rules = if self.part == Some(1) { Game::part_1() } else { Game::part_2() };
        let game = Game::new(
            self.rounds.clone().unwrap_or(rules.rounds()),
            self.relief.clone().unwrap_or(rules.relief()),
        )?;
        match (self.part, &self.rounds, &self.relief) {
            (None, None, None) => return Ok(vec![Game::part_1(), game]),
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

    fn play(
        &self,
        notes: &Notes,
        game: &Game,
        source: &Source,
        mut out: &Output,
    ) -> Result<(), Error> {
        // An answer that is ready does not wait for the next game.
        out.flush()?;
        let outcome = notes.play(game, &stderr::bar("playing"))?;
        if self.trace {
            trace(notes, game, source, out)?;
        }
        if out.style == Style::Json {
            let object = json!({
                "rounds": game.rounds().to_string(),
                "relief": game.relief().to_string(),
                "answer": outcome.business().to_string(),
                "monkeys": strings(&notes.numbers()),
                "inspections": strings(outcome.inspections()),
            });
            return Ok(out.json(source.path(), object)?);
        }
        if self.counts {
            print_counts(notes, &outcome, out)?;
        }
        Ok(out.answer(Label(game), outcome.business())?)
    }
}

/// What a terminal calls a game.
struct Label<'a>(&'a Game);

impl std::fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0 {
            game if *game == Game::part_1() => write!(f, "part 1"),
            game if *game == Game::part_2() => write!(f, "part 2"),
            game => write!(f, "{} rounds, relief {}", game.rounds(), game.relief()),
        }
    }
}

fn trace(notes: &Notes, game: &Game, source: &Source, mut out: &Output) -> Result<(), Error> {
    let numbers = notes.numbers();
    notes.trace(game, &Reporter::notes_on(source.path()), |round, hands| {
        if out.style == Style::Json {
            let items: Vec<_> = hands.iter().map(|hand| strings(hand)).collect();
            return Ok(
                out.json(source.path(), json!({ "round": round.to_string(), "items": items }))?
            );
        }
        writeln!(out, "Round {round}")?;
        for (number, hand) in numbers.iter().zip(hands) {
            let line = format!("Monkey {number}: {}", strings(hand).join(", "));
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    })
}

fn print_counts(notes: &Notes, outcome: &Outcome, mut out: &Output) -> std::io::Result<()> {
    let rows = notes.numbers().into_iter().zip(outcome.inspections());
    let lines: Vec<_> =
        rows.map(|(number, count)| (format!("Monkey {number}: {count}"), count)).collect();
    let width = lines.iter().map(|(line, _)| line.len()).max().unwrap_or(0);
    let room =
        if out.is_terminal { out.window().width.saturating_sub(width + 2).min(50) } else { 0 };
    let most = outcome.inspections().iter().max().filter(|most| !most.big().is_zero());
    for (line, count) in lines {
        match most.and_then(|most| usize::try_from(count.big() * room / most.big()).ok()) {
            Some(length @ 1..) => writeln!(out, "{line:width$} {}", "█".repeat(length))?,
            _ => writeln!(out, "{line}")?,
        }
    }
    Ok(())
}

fn strings(numbers: &[Integer]) -> Vec<String> {
    numbers.iter().map(Integer::to_string).collect()
}
