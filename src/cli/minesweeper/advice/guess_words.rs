//! The reasons for a guess, in words.

use puzl::minesweeper::{Candidate, Guess, Reason};

use super::phrases::{at, cells};
use crate::cli::minesweeper::percent::percent;

/// Chances that are nearer than this look the same when they are shown to a tenth of a percent.
const SAME_CHANCE: f64 = 0.001;

/// How the candidates were compared, a line for each, and why a safer one was not chosen.
pub fn reasoning(guess: &Guess) -> Vec<String> {
    let chosen = &guess.candidates[0];
    let mut lines = vec![method(&guess.reason, chosen)];
    if guess.candidates.len() > 1 {
        let mut ranked = guess.candidates.clone();
        ranked[1..].sort_by(|a, b| b.score.unwrap_or(0.0).total_cmp(&a.score.unwrap_or(0.0)));
        lines.extend(ranked.iter().map(figures));
    }
    let safest = guess.candidates.iter().min_by(|a, b| a.chance.total_cmp(&b.chance));
    if let Some(safer) = safest.filter(|safest| safest.chance < chosen.chance - SAME_CHANCE) {
        let outcome = if safer.wins.is_some() && safer.wins == chosen.wins {
            "wins no more often"
        } else {
            "is less likely to lead to a win"
        };
        lines.push(format!("{} is safer for one move, but {outcome}.", at(safer.cell)));
    }
    lines
}

fn method(reason: &Reason, chosen: &Candidate) -> String {
    let name = at(chosen.cell);
    let wins = chosen.wins.unwrap_or(0);
    match reason {
        Reason::Endgame { layouts, enclosed: None } => format!(
            "Only {layouts} layouts are left, so every way to play on was tried. \
             Best play from {name} wins {wins} of them, and no cell wins more."
        ),
        Reason::Endgame { layouts, enclosed: Some(count) } => format!(
            "{name} is one of {count} cells that nothing elsewhere will ever tell more about, so \
             they may as well be guessed now. They have {layouts} layouts. \
             Best play from there clears {wins} of them, and no cell clears more."
        ),
        Reason::FiftyFifty { cells: pattern } => format!(
            "If {name} is a mine, it is in a 50/50 among {} that no other clue can ever settle. \
             So waiting would gain nothing, and its number may help elsewhere.",
            cells(pattern)
        ),
        _ if chosen.score.is_none() => {
            "The board is too large to look ahead on, so the safest cells are compared.".to_owned()
        }
        _ => {
            "Each good cell was tried with every number that it might show. Progress is the chance \
              that it is safe and then proves another cell safe. The score estimates its chance to \
              win the game, with the best at 100."
                .to_owned()
        }
    }
}

/// One line, with all that is known of a candidate.
fn figures(candidate: &Candidate) -> String {
    let share = |name: &str, chance: f64| format!("{name} {}%", percent(chance, 1));
    let figures = [
        Some(share("mine", candidate.chance)),
        candidate.wins.map(|wins| format!("wins {wins}")),
        candidate.progress.map(|chance| share("progress", chance)),
        candidate.survives_two.map(|chance| share("survives two moves", chance)),
        candidate.score.map(|score| format!("score {:.1}", 100.0 * score)),
    ];
    format!(
        "  {}: {}",
        at(candidate.cell),
        Vec::from_iter(figures.into_iter().flatten()).join(", ")
    )
}
