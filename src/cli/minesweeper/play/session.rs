//! Everything on the screen that is not the board's own state: cursor, clock, message and overlay.

use std::time::{Duration, Instant};

use puzl::minesweeper::{Move, State, Tile};
use puzl::{Cell, Size};

use super::adviser::Adviser;
use super::keys::Action;
use super::table::Table;
use super::viewport::Viewport;
use crate::cli::minesweeper::advice::Advice;
use crate::cli::minesweeper::percent::percent;

/// The cells kept in view around the cursor when it moves by key.
const MARGIN: usize = 2;

pub struct Session {
    pub table: Table,
    pub cursor: Cell,
    pub viewport: Viewport,
    pub message: String,
    pub shows_chances: bool,
    /// The first line of the help that is shown, while it is.
    pub help: Option<usize>,
    adviser: Adviser,
    awaits_hint: bool,
    /// The time on the clock when it last stopped, and when it was started again.
    banked: Duration,
    running_since: Option<Instant>,
}

impl Session {
    pub fn new(table: Table, window: Size) -> Self {
        let mut session = Self {
            cursor: table.game().position().size().centre(),
            table,
            viewport: Viewport::new(window),
            message: String::new(),
            shows_chances: false,
            help: None,
            adviser: Adviser::default(),
            awaits_hint: false,
            banked: Duration::ZERO,
            running_since: None,
        };
        session.follow(usize::MAX);
        session
    }

    pub fn clock(&self) -> Duration {
        self.banked + self.running_since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    /// The advice on the position as it stands, if it is ready.
    pub fn advice(&self) -> Option<&Advice> {
        self.adviser.answer()?.as_ref().ok()
    }

    /// Whether advice is wanted and not ready.
    pub fn is_thinking(&self) -> bool {
        (self.awaits_hint || self.shows_chances)
            && self.is_playing()
            && self.table.is_dealt()
            && self.adviser.answer().is_none()
    }

    pub fn resize(&mut self, window: Size) {
        self.viewport.window = window;
        self.follow(MARGIN);
    }

    /// Acts on the cell at a place in the window. The board stays still under the pointer.
    pub fn click(&mut self, column: usize, row: usize, action: Action) {
        if let (None, Some(cell)) = (self.help.take(), self.viewport.cell_at(column, row)) {
            self.cursor = cell;
            self.act(action);
        }
    }

    /// Applies `action`. False if it ends the session.
    pub fn act(&mut self, action: Action) -> bool {
        if let Some(first) = self.help {
            self.help = if let Action::Go(_, rows) = action {
                Some(first.saturating_add_signed(rows).min(self.help_overflow()))
            } else {
                None
            };
            return true;
        }
        // A hint that comes late must not move the cursor from under the player's finger.
        (self.message, self.awaits_hint) = (String::new(), false);
        let (cursor, size) = (self.cursor, self.table.game().position().size());
        let is_on_clue = matches!(self.table.game().position().tile(cursor), Some(Tile::Clue(_)));
        match action {
            Action::Go(columns, rows) => {
                let x = cursor.x.saturating_add_signed(columns).min(size.width - 1);
                self.cursor =
                    Cell { x, y: cursor.y.saturating_add_signed(rows).min(size.height - 1) };
                self.follow(MARGIN);
            }
            Action::Open if !is_on_clue => self.play(Move::Open(cursor)),
            Action::Open | Action::Chord => self.play(Move::Chord(cursor)),
            Action::Flag => self.play(Move::Flag(cursor)),
            Action::Hint if !self.table.is_dealt() => {
                self.message = "Hint: the first cell is always safe.".into()
            }
            Action::Hint => self.awaits_hint = self.is_playing(),
            Action::Chances => {
                self.shows_chances = !self.shows_chances;
                self.follow(MARGIN);
            }
            Action::Undo if self.table.undo() => self.changed(),
            Action::Undo => self.message = "There is nothing to undo.".into(),
            Action::Retry | Action::NewGame => self.restart(action),
            Action::Help => self.help = Some(0),
            Action::Quit => return false,
        }
        true
    }

    /// Moves the work on advice along, and gives a hint that has become ready.
    pub fn tick(&mut self) {
        if self.is_thinking() {
            self.adviser.work_on(self.table.game().position());
        }
        match self.adviser.answer() {
            Some(Err(cause)) if self.awaits_hint || self.shows_chances => {
                self.message = format!("No advice: {cause}")
            }
            Some(Ok(advice)) if self.awaits_hint => {
                let Some((cell, risk)) = advice.best else { return };
                let is_flagged = self.table.game().position().tile(cell) == Some(Tile::Flag);
                let verdict = match risk {
                    0.0 => "is safe".to_owned(),
                    risk => format!("is the best guess, at {}% risk", percent(risk, 1)),
                };
                self.message = format!(
                    "Hint: {cell} {verdict}{}.",
                    if is_flagged { "; take its flag off" } else { "" }
                );
                self.cursor = cell;
                self.follow(MARGIN);
            }
            _ => return,
        }
        self.awaits_hint = false;
    }

    fn play(&mut self, action: Move) {
        match self.table.play(action) {
            Ok(()) if !matches!(action, Move::Flag(_)) => {
                self.running_since.get_or_insert_with(Instant::now);
                self.changed();
            }
            Ok(()) => self.changed(),
            // Once the game is over, its own message says all that there is to say.
            Err(_) if !self.is_playing() => {}
            Err(cause) => self.message = format!("{cause}."),
        }
    }

    fn restart(&mut self, action: Action) {
        if action == Action::Retry {
            self.table.retry();
        } else if let Err(cause) = self.table.next() {
            self.message = format!("{cause}.");
        }
        (self.banked, self.running_since) = (Duration::ZERO, None);
        self.changed();
    }

    /// The position has changed. The clock stops with the game, and goes on if the end is undone.
    fn changed(&mut self) {
        self.adviser.forget();
        self.banked = self.clock();
        self.running_since = (self.is_playing() && !self.banked.is_zero()).then(Instant::now);
    }

    fn follow(&mut self, margin: usize) {
        self.viewport.pitch = if self.shows_chances { 3 } else { 2 };
        self.viewport.follow(self.table.game().position().size(), self.cursor, margin);
    }

    fn is_playing(&self) -> bool {
        self.table.game().state() == State::Playing
    }

    /// The lines of the help that do not fit under its title.
    fn help_overflow(&self) -> usize {
        (super::keys::help().len() + 1).saturating_sub(self.viewport.window.height)
    }
}
