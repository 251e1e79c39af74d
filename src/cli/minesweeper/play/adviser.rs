//! Hints and chances during a game. They never trust the player's flags, and are worked out on
//! another thread, so that a hard position does not freeze the screen.

use std::thread::{self, JoinHandle};

use puzl::minesweeper::Position;

use crate::cli::minesweeper::advice::Advice;

/// The advice on a position, or why there is none.
pub type Answer = Result<Advice, String>;

pub fn advise(position: &Position) -> Answer {
    match position.without_flags().solve() {
        Ok(Ok(solution)) => Ok(Advice::new(position, solution)),
        Ok(Err(contradiction)) => Err(contradiction.to_string()),
        Err(error) => Err(error.to_string()),
    }
}

/// Works on one position at a time, which bounds the memory.
#[derive(Default)]
pub struct Adviser {
    job: Option<JoinHandle<Answer>>,
    /// Whether the position has changed since the job began.
    is_stale: bool,
    answer: Option<Answer>,
}

impl Adviser {
    /// The position has changed.
    pub fn forget(&mut self) {
        (self.answer, self.is_stale) = (None, true);
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    /// Collects a finished job, and starts one if the answer for `position` is still missing.
    pub fn work_on(&mut self, position: &Position) {
        if let Some(job) = self.job.take_if(|job| job.is_finished()) {
            self.answer = job.join().ok().filter(|_| !self.is_stale);
        }
        if self.answer.is_none() && self.job.is_none() {
            let position = position.clone();
            match thread::Builder::new().spawn(move || advise(&position)) {
                Ok(job) => (self.job, self.is_stale) = (Some(job), false),
                Err(error) => self.answer = Some(Err(error.to_string())),
            }
        }
    }
}
