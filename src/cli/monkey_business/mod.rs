//! `puzl monkey-business`: its flags, the games that they ask for, and `generate`. What is printed
//! for a game is in `report.rs`.

mod report;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use puzl::monkey_business::{Game, Notes, generate_notes};
use puzl::{Integer, brief};

use crate::cli::io::{
    self, Batch, Destination, Object, Output, OutputStyle, Reporter, Source, stderr,
};
use crate::cli::values;
use report::{Details, Report};

const EXAMPLES: &str = "\
Examples:
  puzl monkey-business generate --seed 1 -o notes.txt && puzl monkey-business notes.txt
  puzl monkey-business generate --seed 1 | puzl monkey-business --got 105624
  puzl monkey-business generate --seed 1 | puzl monkey-business --after 1,20,1000
  puzl monkey-business generate --seed 1 | puzl monkey-business --part 1 --rounds 2 --throws
  puzl monkey-business generate --seed 1 | puzl monkey-business --rounds 10^100 --explain";

const GENERATE_EXAMPLES: &str = "\
Examples:
  puzl monkey-business generate --seed 1
  puzl monkey-business generate --monkeys 50 --items 1000 -o notes.txt";

/// Solve Advent of Code 2022, day 11, exactly, for any number of rounds
///
/// Monkeys inspect items and throw them to each other as the notes say. The answer is the product
/// of the two highest numbers of inspections: for part 1 (20 rounds, relief 3) and then for part 2
/// (10,000 rounds, relief 1).
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,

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

    /// Say whether your answer is right, and else which common mistake gives it
    #[arg(long, value_name = "ANSWER", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["after", "counts", "trace", "throws"])]
    got: Option<Integer>,

    /// Print each monkey's number of inspections after each of these rounds
    #[arg(long, value_name = "R,R,...", allow_hyphen_values = true)]
    after: Vec<String>,

    #[command(flatten)]
    details: Details,

    #[command(flatten)]
    batch: Batch,
}

#[derive(clap::Subcommand)]
enum Command {
    Generate(Generate),
}

/// Print random notes with the shape of the puzzle's real inputs
///
/// Unlike real notes, they often have levels of over 64 bits in part 1. For notes that are fair to
/// a solution, use `puzl check monkey-business --write DIR`.
#[derive(clap::Args)]
#[command(after_help = GENERATE_EXAMPLES, allow_negative_numbers = true)]
struct Generate {
    /// The number of monkeys, from 2
    #[arg(long, value_name = "K", default_value = "8", value_parser = values::between::<usize>(2, u64::MAX))]
    monkeys: usize,

    /// The number of items that they hold in all
    #[arg(long, value_name = "I", default_value = "36", value_parser = values::between::<usize>(0, u64::MAX))]
    items: usize,

    /// Repeat some notes [default: drawn at random, and reported]
    #[arg(long, value_name = "S", value_parser = values::natural)]
    seed: Option<u64>,

    /// Write to this file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, out: &Output) -> Result<()> {
        if let Some(Command::Generate(generate)) = &self.command {
            let has_numbers =
                self.part.is_some() || [&self.rounds, &self.relief, &self.got] != [&None; 3];
            let has_flags =
                !self.after.is_empty() || self.details.is_given() || self.batch.is_given();
            ensure!(
                self.sources.is_empty() && !has_numbers && !has_flags,
                "`generate` takes no files or flags before it; for a file of that name, write ./generate"
            );
            return generate.run(out);
        }
        let games = self.games()?;
        let after = self.rounds_after(&games[games.len() - 1]).context("--after")?;
        let sources = io::or_stdin(self.sources, "puzl monkey-business FILE")?;
        self.batch.for_each_source(&sources, out, |source, input| {
            let notes = Notes::read(input, &Reporter::notes_on(source.path()))?;
            if let Some(got) = &self.got {
                let diagnosis = notes.diagnose(&games, got, &stderr::bar("playing"))?;
                return report::judge(diagnosis, got, source.path(), out);
            }
            for game in &games {
                let numbers = notes.numbers().iter().map(Integer::to_string).collect();
                let (part, file) = (self.part.or(game.part()), source.path());
                Report { notes: &notes, game, numbers, part, file, out }
                    .print(self.details, &after)?;
            }
            Ok(())
        })
    }

    /// The games to play: both parts, or the one game that the flags describe.
    fn games(&self) -> Result<Vec<Game>> {
        let rules = if self.part == Some(1) { Game::part_1() } else { Game::part_2() };
        let rounds = self.rounds.clone().unwrap_or(rules.rounds());
        let game = Game::new(rounds, self.relief.clone().unwrap_or(rules.relief()))?;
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

    /// The rounds of `--after`, which the `longest` game must reach.
    fn rounds_after(&self, longest: &Game) -> Result<Vec<Integer>> {
        let lists: Vec<_> =
            self.after.iter().map(|list| Integer::parse_list(list)).collect::<Result<_, _>>()?;
        let (rounds, last) = (lists.concat(), longest.rounds());
        for round in &rounds {
            ensure!(!round.is_negative(), "found `{}`, expected a round, 0 or more", brief(round));
            if *round > last {
                let name = longest.part().map_or("the game".into(), |_| longest.to_string());
                let is_in_part_2 = longest.part() == Some(1) && *round <= Game::part_2().rounds();
                let remedy =
                    if is_in_part_2 { "--part 2, or more --rounds" } else { "more --rounds" };
                let (round, last) = (brief(round), brief(last));
                bail!(
                    "round {round} is past the end of {name}, which is round {last}; use {remedy}"
                );
            }
        }
        Ok(rounds)
    }
}

impl Generate {
    fn run(&self, out: &Output) -> Result<()> {
        let seed = values::seed_or_draw(self.seed);
        let notes = generate_notes(self.monkeys, self.items, seed)?;
        let mut destination = Destination::open(self.output.as_deref(), out)?;
        if out.style == OutputStyle::Json {
            let object = Object::default().with_list("answer", notes.lines());
            let object = object.with("items", self.items).with("monkeys", self.monkeys);
            object.with("seed", seed.to_string()).print(&mut destination)?;
        } else {
            destination.write_all(notes.as_bytes())?;
        }
        Ok(destination.finish()?)
    }
}

/// Reads the value of `--rounds`. Someone who gives it a list is looking for `--after`.
fn rounds(text: &str) -> Result<Integer> {
    let rounds = text.parse::<Integer>();
    ensure!(
        rounds.is_ok() || Integer::parse_list(text).is_err(),
        "expected one number; for the counts after several rounds, use --after"
    );
    Ok(rounds?)
}
