//! The game for scripts and bots: each line of standard input is a request, and gets one reply.

use std::io::{self, IsTerminal, Write};
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use puzl::minesweeper::{Field, Game, Move, Request, Requests, Score, Series, State, Tile};
use puzl::{Cell, ParseError};

use super::setup::Setup;
use crate::cli::io::{Object, Output, OutputStyle, Source, stderr};
use crate::cli::minesweeper::advice::Advice;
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

impl LineMode<'_> {
    /// Plays one game. The answer is yes if it is won.
    pub fn play(self, setup: &Setup) -> Result<()> {
        let mut dialogue = Dialogue::new(self, setup)?;
        let played = self.with_requests(|requests| dialogue.play(requests));
        // This holds for a game that a closed pipe has cut short too.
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
                let setup = Setup::InSeries { series: series.clone(), number };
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
        simulate::print_score(
            self.out,
            series,
            Score::new(wins, games)?,
            Some(ending_name(state)),
        )?;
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
            stderr::note("type one move a line: open X,Y, flag X,Y, chord X,Y, hint or show");
        }
        Source::Stdin.read(self.out, |input| work(&mut Requests::new(input)))
    }
}

impl<'a> Dialogue<'a> {
    fn new(mode: LineMode<'a>, setup: &'a Setup) -> Result<Self> {
        Ok(Self { mode, setup, game: setup.game()?, start: setup.start() })
    }

    /// Answers requests until the game or the input ends, and gives the state that it is left in.
    fn play(&mut self, requests: &mut Requests) -> Result<State> {
        // A first click that is made for the player is answered like any other move.
        if self.start.is_some() {
            self.print_position(None)?;
        }
        while self.game.state() == State::Playing {
            let Some(request) = requests.read()? else { break };
            let refuse = |cause: anyhow::Error| requests.refuse(cause.to_string());
            match request.and_then(|request| self.carry_out(request).map_err(refuse)) {
                Ok(Some(hint)) => self.print_hint(&hint)?,
                Ok(None) => self.print_position(None)?,
                Err(error) => self.print_bad_move(&error)?,
            }
        }
        self.print_end()?;
        Ok(self.game.state())
    }

    /// Makes the move of a `request`, or works out its hint. `show` needs neither.
    fn carry_out(&mut self, request: Request) -> Result<Option<Advice>> {
        if let Request::Move(action) = request {
            self.game.play(action)?;
            if let Move::Open(cell) = action {
                self.start.get_or_insert(cell);
            }
        }
        (request == Request::Hint).then(|| self.hint()).transpose()
    }

    /// What `solve` would say of the position without its flags.
    fn hint(&self) -> Result<Advice> {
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
        let symbols = |row: &[Tile]| row.iter().map(|tile| tile.symbol()).collect::<String>();
        let body = Object::default()
            .with_list("answer", position.rows().map(symbols))
            .with("width", position.size().width)
            .with("height", position.size().height)
            .with("mines", position.mines())
            .with_some("error", error);
        self.print_json(body, "playing")
    }

    fn print_hint(&self, advice: &Advice) -> Result<()> {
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
            OutputStyle::Json => self.print_json(advice.json(None), "playing"),
            _ => Ok(advice.print(false, None, self.mode.out)?),
        }
    }

    fn print_end(&self) -> Result<()> {
        let answer = ending_name(self.game.state());
        if self.mode.out.style != OutputStyle::Json {
            return Ok(self.mode.out.line(answer.as_bytes())?);
        }
        let field = self.game.dealt_field();
        let body = Object::default()
            .with("answer", answer)
            .with("field", field.map(Field::annotated_rows))
            .with("3bv", field.map(Field::three_bv))
            .with("clicks", self.game.clicks());
        self.print_json(body, answer)
    }

    /// Prints `body` as a reply. `if_not_over` is the state of a game that is neither won nor lost.
    fn print_json(&self, body: Object<'_>, if_not_over: &'static str) -> Result<()> {
        let state = match self.game.state() {
            State::Playing => if_not_over,
            over => ending_name(over),
        };
        let reply = body
            .with("state", state)
            .with_some("seed", self.setup.seed().map(|seed| seed.to_string()))
            .with_some("start", self.start.map(|cell| [cell.x, cell.y]))
            .with_some("game", self.setup.number());
        Ok(reply.print(self.mode.out)?)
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
