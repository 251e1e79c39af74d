//! The game for scripts and bots: each line of standard input is a request, and gets one reply.

use std::io::{self, IsTerminal, Read, Write};

use anyhow::{Result, ensure};
use puzl::minesweeper::{Field, Game, Move, Request, Requests, Score, Series, State, Tile};
use puzl::{Cell, ParseError};
use serde::Serialize;

use super::setup::Setup;
use crate::cli::Verdict;
use crate::cli::io::source::Source;
use crate::cli::io::stderr;
use crate::cli::io::stdout::{Output, OutputStyle};
use crate::cli::minesweeper::advice::Advice;
use crate::cli::minesweeper::simulate::{self, ScoreReport};

#[derive(Clone, Copy)]
pub struct LineMode<'a> {
    pub out: &'a Output,
    pub explains_hints: bool,
}

/// One game, and the replies about it.
struct Dialogue<'a> {
    mode: LineMode<'a>,
    game: Game,
    seed: Option<u64>,
    /// The first cell that was opened.
    start: Option<Cell>,
    /// Which game of a series this is, from 1.
    number: Option<u64>,
}

/// A JSON reply: its `body`, and the keys that say which game it is about and how that stands.
#[derive(Serialize)]
struct Reply<T> {
    #[serde(flatten)]
    body: T,
    state: &'static str,
    /// A string, since a seed may have more digits than a JSON number keeps.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<u64>,
}

#[derive(Serialize)]
struct PositionJson<'a> {
    answer: Vec<String>,
    width: usize,
    height: usize,
    mines: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

/// The last object of a game. One that ended before its first click has no field.
#[derive(Serialize)]
struct EndJson {
    answer: &'static str,
    field: Option<Vec<String>>,
    #[serde(rename = "3bv")]
    three_bv: Option<usize>,
    clicks: usize,
}

impl LineMode<'_> {
    /// Plays one game. The verdict is yes if it is won.
    pub fn play(self, setup: &Setup) -> Result<Verdict> {
        let mut dialogue = Dialogue::new(self, setup)?;
        let state = self.with_requests(|requests| dialogue.play(requests))?;
        Ok(if state == State::Won { Verdict::Yes } else { Verdict::No })
    }

    /// Plays the first `games` boards of `series`, and prints the score. The verdict is yes if the
    /// input lasted to the end of the last game.
    pub fn play_series(mut self, series: &Series, games: u64) -> Result<Verdict> {
        self.with_requests(|requests| {
            let mut wins = 0;
            let mut number = 1;
            let last_state = loop {
                let field = series.field(number - 1);
                let setup = Setup::Given { field, start: Some(series.start()) };
                let mut dialogue = Dialogue::new(self, &setup)?;
                dialogue.seed = Some(series.seed());
                dialogue.number = Some(number);
                let state = dialogue.play(requests)?;
                wins += u64::from(state == State::Won);
                if state == State::Playing || number == games {
                    break state;
                }
                number += 1;
            };
            self.print_score(series, Score::new(wins, number)?, last_state)?;
            if last_state != State::Playing {
                return Ok(Verdict::Yes);
            }
            self.out.flush()?;
            stderr::reason_for_no(format_args!(
                "the moves ended in game {number} of {games}; the score counts it as lost, \
                 and leaves out any later ones"
            ));
            Ok(Verdict::No)
        })
    }

    fn print_score(self, series: &Series, score: Score, last_state: State) -> Result<()> {
        if self.out.style != OutputStyle::Json {
            return simulate::print_score(self.out, series, score);
        }
        let body = ScoreReport::new(series, score);
        let state = ending_name(last_state);
        Ok(self.out.json(None, Reply { body, state, seed: None, start: None, game: None })?)
    }

    fn with_requests<T>(
        self,
        work: impl FnOnce(&mut Requests<&mut dyn Read>) -> Result<T>,
    ) -> Result<T> {
        if io::stdin().is_terminal() {
            stderr::note("type one move a line: open X,Y, flag X,Y, chord X,Y, hint or show");
        }
        Source::Stdin.read(self.out, |input| work(&mut Requests::new(input)))
    }
}

impl<'a> Dialogue<'a> {
    fn new(mode: LineMode<'a>, setup: &Setup) -> Result<Self> {
        Ok(Self {
            mode,
            game: setup.game()?,
            seed: setup.seed(),
            start: setup.start(),
            number: None,
        })
    }

    /// Answers requests until the game or the input ends, and gives the state that it is left in.
    fn play(&mut self, requests: &mut Requests<impl Read>) -> Result<State> {
        // A first click that is made for the player is answered like any other move.
        if self.start.is_some() {
            self.print_position(None)?;
        }
        while self.game.state() == State::Playing {
            let Some(request) = requests.read()? else { break };
            let bad_move = match request {
                Ok(request) => self.answer(request)?.err().map(|cause| requests.refuse(cause)),
                Err(mistyped) => Some(mistyped),
            };
            if let Some(error) = bad_move {
                self.print_bad_move(&error)?;
            }
        }
        self.print_end()?;
        Ok(self.game.state())
    }

    /// Prints the reply to `request`. The inner error is the reason why there is none.
    fn answer(&mut self, request: Request) -> io::Result<Result<(), String>> {
        match request {
            Request::Hint => return self.print_hint(),
            Request::Move(action) => {
                if let Err(bad_move) = self.game.play(action) {
                    return Ok(Err(bad_move.to_string()));
                }
                if let Move::Open(cell) = action {
                    self.start.get_or_insert(cell);
                }
            }
            // `show` changes nothing.
            _ => {}
        }
        self.print_position(None).map(Ok)
    }

    /// A bad move gets a position too, so that a bot which waits for one is not left hanging.
    fn print_bad_move(&self, error: &ParseError) -> io::Result<()> {
        let mut out = self.mode.out;
        out.flush()?;
        stderr::reason_for_no(format_args!("bad move: {error}"));
        self.print_position(Some(error.cause()))
    }

    fn print_position(&self, error: Option<&str>) -> io::Result<()> {
        let mut out = self.mode.out;
        let position = self.game.position();
        if out.style != OutputStyle::Json {
            return write!(out, "{position}");
        }
        let symbols = |row: &[Tile]| row.iter().map(|tile| tile.symbol()).collect();
        let body = PositionJson {
            answer: position.rows().map(symbols).collect(),
            width: position.size().width,
            height: position.size().height,
            mines: position.mines(),
            error,
        };
        self.print_json(body, "playing")
    }

    /// Prints what `solve` would for the position without its flags. The inner error is the reason
    /// why there is no hint.
    fn print_hint(&self) -> io::Result<Result<(), String>> {
        let advice = match self.advice() {
            Ok(advice) => advice,
            Err(cause) => return Ok(Err(cause.to_string())),
        };
        if let Some((cell, _)) = advice.best
            && self.game.position().tile(cell) == Some(Tile::Flag)
        {
            stderr::note(format_args!(
                "the hint does not trust your flag at {cell}; take it off with `flag {cell}`"
            ));
        }
        if !advice.solution.is_complete() {
            stderr::note("the chances are out of reach, so the hint has only the certain cells");
        }
        match self.mode.out.style {
            OutputStyle::Json => self.print_json(advice.json(), "playing").map(Ok),
            _ => advice.print(false, None, self.mode.out).map(Ok),
        }
    }

    fn advice(&self) -> Result<Advice> {
        let position = self.game.position();
        let advice = Advice::new(position, position.without_flags().analyse()??);
        if self.game.dealt_field().is_none() {
            return Ok(advice.before_dealing());
        }
        // A bot waits for the move at the end of a hint, so there is no hint without one.
        ensure!(
            advice.best.is_some(),
            "the position is too tangled to count, and no safe cell was found"
        );
        Ok(if self.mode.explains_hints { advice.explained() } else { advice })
    }

    fn print_end(&self) -> io::Result<()> {
        let answer = ending_name(self.game.state());
        if self.mode.out.style != OutputStyle::Json {
            return self.mode.out.line(answer.as_bytes());
        }
        let field = self.game.dealt_field();
        let body = EndJson {
            answer,
            field: field.map(Field::annotated_rows),
            three_bv: field.map(Field::three_bv),
            clicks: self.game.clicks(),
        };
        self.print_json(body, answer)
    }

    /// Prints `body` as a reply. `if_not_over` is the state of a game that is neither won nor lost.
    fn print_json(&self, body: impl Serialize, if_not_over: &'static str) -> io::Result<()> {
        let reply = Reply {
            body,
            state: match self.game.state() {
                State::Playing => if_not_over,
                over => ending_name(over),
            },
            seed: self.seed.map(|seed| seed.to_string()),
            start: self.start.map(|cell| [cell.x, cell.y]),
            game: self.number,
        };
        self.mode.out.json(None, reply)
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
