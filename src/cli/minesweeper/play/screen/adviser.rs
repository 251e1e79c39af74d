//! Solving the position on another thread, so that a hard one does not freeze the screen.

use std::thread::{self, JoinHandle};

use puzl::Cell;
use puzl::minesweeper::{Game, Lesson, Position, Solution};

/// What the adviser is asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    /// What is the chance of each cell?
    Chances,
    /// What is a good move near this cell, and why?
    Hint { near: Cell },
    /// Could the move that hit this mine have been avoided?
    Loss { exploded: Cell },
}

pub struct Answer {
    /// The solution of the position without its flags. After a loss, that is the position before
    /// the last move.
    pub solution: Solution,
    /// What the question asked for beyond the chances.
    pub lesson: Option<Lesson>,
}

/// Works on one question at a time, which bounds the memory.
#[derive(Default)]
pub struct Adviser {
    /// The question that waits for its answer.
    question: Option<Question>,
    job: Option<Job>,
    /// The last answer about the present position, or why there is none.
    answer: Option<Result<Answer, String>>,
}

struct Job {
    thread: JoinHandle<Result<Answer, String>>,
    /// A thread cannot be cancelled, so one whose question was withdrawn is left to finish.
    is_wanted: bool,
}

impl Adviser {
    /// Asks `question` in place of any other. The last answer stays until the new one comes.
    pub fn ask(&mut self, question: Question) {
        self.withdraw_question();
        self.question = Some(question);
    }

    /// Drops the question and the answer, because the position has changed.
    pub fn forget(&mut self) {
        self.withdraw_question();
        self.answer = None;
    }

    pub fn is_thinking(&self) -> bool {
        self.question.is_some()
    }

    pub fn answer(&self) -> Option<&Result<Answer, String>> {
        self.answer.as_ref()
    }

    /// Starts work on the question once no other job is running, and collects the answer when it
    /// is ready. Gives the question that has just been answered, if any.
    pub fn advance(&mut self, game: &Game) -> Option<Question> {
        let finished = self.job.take_if(|job| job.thread.is_finished());
        if let Some(Job { thread, is_wanted: true }) = finished {
            self.answer = thread.join().ok();
            return self.question.take();
        }
        let question = self.question.filter(|_| self.job.is_none())?;
        let position = position_for(question, game);
        match thread::Builder::new().spawn(move || answer(question, &position)) {
            Ok(thread) => {
                self.job = Some(Job { thread, is_wanted: true });
                None
            }
            Err(error) => {
                self.answer = Some(Err(error.to_string()));
                self.question.take()
            }
        }
    }

    fn withdraw_question(&mut self) {
        self.question = None;
        if let Some(job) = &mut self.job {
            job.is_wanted = false;
        }
    }
}

/// The position that `question` is about. A chord that loses may have opened other cells too, and
/// the player had not seen those.
fn position_for(question: Question, game: &Game) -> Position {
    let Question::Loss { .. } = question else { return game.position().clone() };
    let mut before = game.clone();
    before.undo();
    before.position().clone()
}

fn answer(question: Question, position: &Position) -> Result<Answer, String> {
    let analysis = position.without_flags().analyse().map_err(|limit| limit.to_string())?;
    let solution = analysis.map_err(|contradiction| contradiction.to_string())?;
    let lesson = match question {
        Question::Chances => None,
        Question::Hint { near } => Some(solution.hint(position, near)),
        Question::Loss { exploded } => Some(solution.explain_loss(position, exploded)),
    };
    Ok(Answer { solution, lesson })
}
