//! The words around the board: the counters above it, and the status below.

use puzl::minesweeper::{Solution, State, percent};

use super::attempt::{Aid, Attempt};
use super::keys::{Action, key_for};
use super::session::Session;

/// One row for the chances, and two for a hint.
const ROWS_FOR_CHANCES_AND_HINT: usize = 3;

pub fn counters(session: &Session) -> String {
    let attempt = &session.attempt;
    let mines = if attempt.game().state() == State::Won { 0 } else { attempt.game().mines_left() };
    let seed = attempt.seed().map_or(String::new(), |seed| format!("  Seed {seed}"));
    format!("Mines {mines}  Time {}  At {}{seed}", attempt.time().as_secs(), session.cursor)
}

/// The paragraphs of the status. The most pressing comes first, since the rest may not fit.
pub fn paragraphs(session: &Session) -> Vec<String> {
    let mut paragraphs = Vec::from_iter(session.notice.clone());
    paragraphs.extend(outcome(&session.attempt));
    if session.is_thinking() {
        paragraphs.push("Thinking…".into());
    }
    paragraphs.extend(session.advice_error().map(|cause| format!("No advice: {cause}.")));
    if session.shows_chances && !session.attempt.is_dealt() {
        paragraphs.push("The first cell is always safe.".into());
    }
    let chances = Vec::from_iter(session.chances().map(|solution| chances(session, solution)));
    let lesson = session.lesson().map_or(vec![], |lesson| lesson.paragraphs().to_vec());
    // The chances keep to one place above the hint, unless they would leave it no room.
    let has_room = session.viewport.status_rows() >= ROWS_FOR_CHANCES_AND_HINT;
    paragraphs.extend(if has_room { [chances, lesson] } else { [lesson, chances] }.concat());
    paragraphs
}

/// How the game ended, if it has, and the keys that go on from there.
fn outcome(attempt: &Attempt) -> Option<String> {
    let [new, retry, undo] = [Action::NewGame, Action::Retry, Action::Undo].map(key_for);
    let clicks = attempt.game().clicks();
    let plural = if clicks == 1 { "" } else { "s" };
    let work = format!("3BV {}, {clicks} click{plural}.", attempt.three_bv()?);
    match attempt.game().state() {
        State::Playing => None,
        State::Won => {
            let seconds = attempt.time().as_secs_f64();
            Some(format!("You won in {seconds:.1} s{}  {work}  {new} new game", aids(attempt)))
        }
        State::Lost(_) => {
            Some(format!("You lost.  {work}  {undo} undo  {retry} retry  {new} new game"))
        }
    }
}

/// The end of the sentence about a win: `!` if it had no help, or such as `, with hints and undo.`
fn aids(attempt: &Attempt) -> String {
    let name = |aid: &Aid| match aid {
        Aid::Hints => "hints",
        Aid::Chances => "chances",
        Aid::Undo => "undo",
        Aid::Retry => "a retry",
    };
    match &attempt.aids.iter().map(name).collect::<Vec<_>>()[..] {
        [] => "!".into(),
        [only] => format!(", with {only}."),
        [others @ .., last] => format!(", with {} and {last}.", others.join(", ")),
    }
}

/// The chance under the cursor, and the one chance that all interior cells share.
fn chances(session: &Session, solution: &Solution) -> String {
    if !solution.is_complete() {
        return "Too tangled to count the chances. S is safe, M a mine.".into();
    }
    let interior = (solution.interior_chance())
        .filter(|&chance| 0.0 < chance && chance < 1.0)
        .map_or(String::new(), |chance| format!("Dim cells: {}%. ", percent(chance, 1)));
    let here = (solution.chance(session.cursor))
        .map_or(String::new(), |chance| format!("Here: {}%. ", percent(chance, 3)));
    format!("{interior}{here}Chances of a mine in %; S safe, M mine.")
}
