//! The game for scripts and bots: each line of standard input is a request, and gets one reply.

use std::io::{self, IsTerminal, Write};
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use puzl::minesweeper::{Field, Game, Move, Request, Requests, Score, Series, State, Tile};
use puzl::{Cell, ParseError, counted};
use serde::Serialize;

use super::setup::{Origin, Setup};
use crate::cli::io::{Output, OutputStyle, Source, json, stderr};
use crate::cli::minesweeper::advice::{Advice, Rows, pair};
use crate::cli::minesweeper::marked_board::View;
use crate::cli::minesweeper::simulate;

#[derive(Clone, Copy)]
pub struct LineMode<'a> {
    pub out: &'a Output,
    pub explains_hints: bool,
}

/// One game, and the replies about it.
struct Dialogue<'a> {
    mode: LineMode<'a>,
    setup: &'a Setup,
    game: Game,
    /// The first cell that was opened.
    start: Option<Cell>,
}

/// The JSON reply to a move, or to `show`.
#[derive(Serialize)]
struct PositionReply<'a> {
    answer: Rows<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<u64>,
    height: usize,
    mines: Option<u64>,
    #[serde(flatten)]
    progress: Progress,
    width: usize,
}

/// The JSON reply to `hint`, which has the keys of `solve` too.
#[derive(Serialize)]
struct HintReply<A> {
    #[serde(flatten)]
    advice: A,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<u64>,
    #[serde(flatten)]
    progress: Progress,
}

/// The JSON object that ends a game.
#[derive(Serialize)]
struct EndReply {
    #[serde(rename = "3bv")]
    three_bv: Option<usize>,
    answer: &'static str,
    clicks: usize,
    field: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<u64>,
    #[serde(flatten)]
    progress: Progress,
}

/// How a game began and how it stands, which every JSON reply tells.
#[derive(Serialize)]
struct Progress {
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<[usize; 2]>,
    state: &'static str,
}

impl LineMode<'_> {
    /// Plays one game. The answer is yes if it is won.
    pub fn play(self, setup: &Setup) -> Result<()> {
        let mut dialogue = Dialogue::new(self, setup)?;
        let played = self.with_requests(|requests| dialogue.play(requests));
        // The status is set first, so that a closed pipe cannot turn a loss into a win.
        if dialogue.game.state() != State::Won {
            self.out.answer_is_no();
        }
        played.map(drop)
    }

    /// Plays the boards of `series` that have these `numbers`, and prints the score. The answer is
    /// yes if the input lasted to the end of the last game.
    pub fn play_series(mut self, series: &Series, numbers: RangeInclusive<u64>) -> Result<()> {
        let mut games = 0;
        let mut wins = 0;
        let mut state = State::Playing;
        let played = self.with_requests(|requests| {
            for number in numbers.clone() {
                let setup = Setup {
                    origin: Origin::InSeries { series: series.clone(), number },
                    start: Some(series.start()),
                    // Only the full-screen game prints the command that replays a board.
                    arguments: String::new(),
                };
                state = Dialogue::new(self, &setup)?.play(requests)?;
                games += 1;
                wins += u64::from(state == State::Won);
                if state == State::Playing {
                    break;
                }
            }
            Ok(())
        });
        if played.is_err() || state == State::Playing {
            self.out.answer_is_no();
        }
        played?;
        let score = Score::new(wins, games)?;
        simulate::print_score(self.out, series, score, Some(ending_name(state)))?;
        if state == State::Playing {
            self.out.flush()?;
            stderr::reason_for_no(format_args!(
                "the moves ended in game {} of {}; the score counts it as lost, \
                 and leaves out any later ones",
                numbers.start() + (games - 1),
                numbers.end()
            ));
        }
        Ok(())
    }

    fn with_requests<T>(self, work: impl FnOnce(&mut Requests) -> Result<T>) -> Result<T> {
        if io::stdin().is_terminal() {
            stderr::note("type one move per line: open X,Y, flag X,Y, chord X,Y, hint or show");
        }
        Source::Stdin.read(self.out, |input| work(&mut Requests::new(input)))
    }
}

impl<'a> Dialogue<'a> {
    fn new(mode: LineMode<'a>, setup: &'a Setup) -> Result<Self> {
        Ok(Self { mode, setup, game: setup.game()?, start: setup.start })
    }

    /// Answers requests until the game or the input ends, and gives the state that it is left in.
    fn play(&mut self, requests: &mut Requests) -> Result<State> {
        // A first click that is made for the player is answered like any other move.
        if self.start.is_some() {
            self.print_position(None)?;
        }
        while self.game.state() == State::Playing {
            let Some(request) = requests.read()? else { break };
            match request {
                Ok(request) => self.reply_to(request, requests)?,
                Err(error) => self.print_bad_move(&error)?,
            }
        }
        self.print_end()?;
        Ok(self.game.state())
    }

    /// Carries out `request`, which is the last of `requests`, and prints the reply.
    fn reply_to(&mut self, request: Request, requests: &Requests) -> Result<()> {
        let refusal = match request {
            Request::Move(action) => match self.game.play(action) {
                Ok(()) => {
                    if let Move::Open(cell) = action {
                        self.start.get_or_insert(cell);
                    }
                    return self.print_position(None);
                }
                Err(bad_move) => bad_move.to_string(),
            },
            Request::Hint => match self.hint() {
                Ok(hint) => return self.print_hint(&hint),
                Err(error) => error.to_string(),
            },
            _ => return self.print_position(None),
        };
        self.print_bad_move(&requests.refuse(refusal))
    }

    /// What `solve` would say of the position without its flags.
    fn hint(&self) -> Result<Advice> {
        let position = self.game.position().clone();
        let solution = position.without_flags().analyse()??;
        if self.game.dealt_field().is_none() {
            return Ok(Advice::before_dealing(position, solution));
        }
        let mut advice = Advice::new(position, solution);
        // A bot waits for the move at the end of a hint, so there is no hint without one.
        ensure!(
            advice.best().is_some(),
            "there are too many layouts to count, and no safe cell was found"
        );
        if self.mode.explains_hints {
            advice.explain_move();
        }
        Ok(advice)
    }

    /// A bad move gets a position too, so that a bot which waits for one is not left hanging.
    fn print_bad_move(&self, error: &ParseError) -> Result<()> {
        let mut out = self.mode.out;
        out.flush()?;
        stderr::reason_for_no(format_args!("bad move: {error}"));
        self.print_position(Some(error.cause()))
    }

    fn print_position(&self, error: Option<&str>) -> Result<()> {
        let mut out = self.mode.out;
        let position = self.game.position();
        if out.style != OutputStyle::Json {
            return Ok(write!(out, "{position}")?);
        }
        let reply = PositionReply {
            answer: Rows(position),
            error,
            game: self.setup.number(),
            height: position.size().height,
            mines: position.mines(),
            progress: self.progress(),
            width: position.size().width,
        };
        Ok(json::print(&reply, out)?)
    }

    fn print_hint(&self, advice: &Advice) -> Result<()> {
        self.note_flags_in_the_way(advice);
        if !advice.solution().is_complete() {
            stderr::note("the chances are out of reach, so the hint has only the certain cells");
        }
        let out = self.mode.out;
        if out.style != OutputStyle::Json {
            return Ok(advice.print(View::CertainCells, out)?);
        }
        let reply = HintReply {
            advice: advice.json(None),
            game: self.setup.number(),
            progress: self.progress(),
        };
        Ok(json::print(&reply, out)?)
    }

    /// Points out the flags on safe cells, or else a flag on the cell that the hint would guess.
    fn note_flags_in_the_way(&self, advice: &Advice) {
        let position = self.game.position();
        let wrong_flags: Vec<Cell> = advice.solution().wrong_flags(position).collect();
        if let [cell, others @ ..] = &wrong_flags[..] {
            let likewise = match others.len() {
                0 => String::new(),
                count => format!("; S marks {} too", counted(count, "other wrong flag")),
            };
            stderr::note(format_args!(
                "your flag at {cell} is wrong, since that cell is safe; take it off with \
                 `flag {cell}`{likewise}"
            ));
        } else if let Some(cell) = advice.best()
            && position.tile(cell) == Some(Tile::Flag)
        {
            stderr::note(format_args!(
                "the hint does not trust your flag at {cell}; take it off with `flag {cell}`"
            ));
        }
    }

    fn print_end(&self) -> Result<()> {
        let out = self.mode.out;
        let ending = ending_name(self.game.state());
        if out.style != OutputStyle::Json {
            return Ok(out.line(ending.as_bytes())?);
        }
        let field = self.game.dealt_field();
        let reply = EndReply {
            three_bv: field.map(Field::three_bv),
            answer: ending,
            clicks: self.game.clicks(),
            field: field.map(Field::annotated_rows),
            game: self.setup.number(),
            progress: Progress { state: ending, ..self.progress() },
        };
        Ok(json::print(&reply, out)?)
    }

    fn progress(&self) -> Progress {
        let state = match self.game.state() {
            State::Playing => "playing",
            over => ending_name(over),
        };
        Progress {
            seed: self.setup.seed().map(|seed| seed.to_string()),
            start: self.start.map(pair),
            state,
        }
    }
}

/// The last line of a game that ends, or whose input ends, in `state`.
fn ending_name(state: State) -> &'static str {
    match state {
        State::Won => "won",
        State::Lost(_) => "lost",
        State::Playing => "unfinished",
    }
}
