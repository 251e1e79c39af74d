//! Proofs and guesses as sentences, with the numbers that a reader needs to check them on the board.

use super::proof::Proof;
use super::steps::{Clue, Comparison, MineCount, Step, need};
use crate::explanation::counted;
use crate::minesweeper::guess::{Candidate, Guess, Reason};
use crate::minesweeper::{Position, Tile};
use crate::util::grid::Cell;

/// A list of more items than this names only the first few, or counts them.
const MAX_LISTED: usize = 8;

/// A longer proof has its first steps summed up in one line, so that it fits on a screen.
const MAX_STEPS_IN_FULL: usize = 10;

/// Chances that are nearer than this look the same when they are shown to a tenth of a percent.
const SAME_CHANCE: f64 = 0.001;

/// A column of the table of guesses: its heading, what it means, and its figure for a candidate.
type Column = (&'static str, &'static str, fn(&Candidate) -> Option<String>);

const COLUMNS: [Column; 5] = [
    ("mine", "the chance that the cell is a mine", |it| Some(share(it.chance))),
    ("wins", "the layouts that you win from it, if you play on perfectly", |it| {
        it.wins.map(|wins| wins.to_string())
    }),
    ("progress", "the chance that it is safe and then shows another safe cell", |it| {
        it.progress.map(share)
    }),
    ("two moves", "the chance to survive both this move and the next", |it| {
        it.survives_two.map(share)
    }),
    ("score", "its estimated chance to win the game, with the best at 100", |it| {
        it.score.map(|score| format!("{:.1}", 100.0 * score))
    }),
];

/// A chance in percent, to this many `decimals`. Only a certainty is shown as 0 or 100.
///
/// ```
/// use puzl::minesweeper::percent;
///
/// assert_eq!([0.0, 1e-9, 0.25].map(|chance| percent(chance, 1)), ["0", "0.1", "25.0"]);
/// ```
pub fn percent(chance: f64, decimals: usize) -> String {
    let least = 0.1f64.powi(decimals as i32);
    match chance {
        0.0 | 1.0 => format!("{}", 100.0 * chance),
        _ => format!("{:.decimals$}", (100.0 * chance).clamp(least, 100.0 - least)),
    }
}

/// A cell in a sentence. Without brackets, its comma would be lost among those of a list.
pub(super) fn at(cell: Cell) -> String {
    format!("({cell})")
}

/// That `cell` is safe or a mine, and then a paragraph for each step of its `proof`.
pub(super) fn certainty(
    position: &Position,
    cell: Cell,
    is_mine: bool,
    proof: Option<&Proof>,
) -> Vec<String> {
    let claim = are(&[cell], is_mine);
    let Some(proof) = proof else {
        let excuse = "Finding the clues that show it would take too long.";
        return vec![format!("{claim} in every layout that fits."), excuse.to_owned()];
    };
    let total = position.mines.filter(|_| proof.uses_total());
    let grounds = [total.map(|_| "the mine total".to_owned()), named("clue", proof.clues())];
    let mut paragraphs = vec![format!("{claim}, by {}.", list(grounds.into_iter().flatten()))];
    paragraphs.extend(total.map(|total| mines_left(position, total)));

    let tell = |step: &Step| match step {
        Step::Settle(comparison) => pattern(comparison).unwrap_or_default() + &settle(comparison),
        Step::Suppose => format!("Suppose that {}.", are(&[cell], !is_mine)),
        Step::Broken(comparison) => {
            format!("But then the {}. That cannot be, so {claim}.", squeeze(comparison))
        }
        Step::Cases(clues) => {
            format!("{} Trying every case, they are never all met. So {claim}.", demands(clues))
        }
        Step::Total(count) => format!("{} So {claim}.", mine_count(count)),
    };
    // The last steps are the ones nearest to the cell. A supposition is never left out.
    let steps = &proof.steps;
    let in_full = if steps.len() > MAX_STEPS_IN_FULL { MAX_STEPS_IN_FULL / 2 } else { steps.len() };
    let (earlier, last) = steps.split_at(steps.len() - in_full);
    let runs = earlier.chunk_by(|a, b| *a != Step::Suppose && *b != Step::Suppose);
    paragraphs.extend(runs.map(|run| if let [only] = run { tell(only) } else { summary(run) }));
    paragraphs.extend(last.iter().map(tell));
    paragraphs
}

/// How `cell`, which has this `chance` of a mine, stands beside the best `guess`; how that was
/// chosen; and the table of its rivals.
pub(super) fn guess(guess: &Guess, cell: Cell, chance: f64) -> Vec<String> {
    let chosen = &guess.candidates[0];
    let (best, its_chance) = (at(chosen.cell), format!("a mine chance of {}", share(chance)));
    let mut paragraphs = vec![if cell == chosen.cell {
        format!("No cell is safe. The best guess is {best}, with {its_chance}.")
    } else {
        format!("{} has {its_chance}. The best guess is {best}.", at(cell))
    }];
    // A chance is exact to 12 places.
    if (chosen.chance - 0.5).abs() < 1e-12 {
        paragraphs.push(format!("{best} is a 50/50: a mine in half of the layouts that fit."));
    }
    paragraphs.push(method(&guess.reason, chosen));
    if guess.candidates.len() > 1 {
        paragraphs.extend(table(&guess.candidates));
    }
    let safest = guess.candidates.iter().min_by(|a, b| a.chance.total_cmp(&b.chance));
    if let Some(safer) = safest.filter(|safest| safest.chance < chosen.chance - SAME_CHANCE) {
        paragraphs.push(format!(
            "{} is safer for this one move, but no likelier to win the game. A riskier cell can be \
             the better one: its number may tell more and spare you a later guess, or its risk may \
             have to be taken anyway.",
            at(safer.cell)
        ));
    }
    paragraphs
}

/// That `cell` has this `chance` of a mine, while another is `safe`.
pub(super) fn needless_guess(cell: Cell, chance: f64, safe: Option<Cell>) -> Vec<String> {
    let risk = format!("{} is not certain: it has a mine chance of {}.", at(cell), share(chance));
    let advice = safe.map(|safe| format!("No guess is needed: {} is safe.", at(safe)));
    [risk].into_iter().chain(advice).collect()
}

fn method(reason: &Reason, chosen: &Candidate) -> String {
    let (name, wins) = (at(chosen.cell), chosen.wins.unwrap_or(0));
    match reason {
        Reason::Endgame { layouts, enclosed: None } => format!(
            "Only {layouts} layouts of the mines still fit, so every way to play on was tried. \
             Best play from {name} wins {wins} of them, and no cell wins more."
        ),
        Reason::Endgame { layouts, enclosed: Some(count) } => format!(
            "{name} is one of {count} cells that nothing elsewhere will ever tell more about, so \
             they may as well be guessed now. Their mines have {layouts} layouts. \
             Best play from there wins {wins} of them, and no cell wins more."
        ),
        Reason::FiftyFifty { cells: pattern } => format!(
            "If {name} is a mine, it is in a 50/50 among {} that no other clue can ever settle. \
             So waiting would gain nothing, and its number may help elsewhere.",
            cells(pattern)
        ),
        Reason::Lookahead if chosen.score.is_none() => {
            "The board is too large to look ahead on, so the safest cells are compared.".to_owned()
        }
        Reason::Lookahead => {
            "Each good cell was tried with every number that it might show.".into()
        }
    }
}

/// A row for each candidate, the best first, and then what the columns mean.
fn table(candidates: &[Candidate]) -> Vec<String> {
    let mut ranked = candidates.to_vec();
    ranked[1..].sort_by(|a, b| b.score.unwrap_or(0.0).total_cmp(&a.score.unwrap_or(0.0)));
    let columns = || COLUMNS.iter().filter(|(_, _, figure)| figure(&ranked[0]).is_some());
    let row = |name: &str, figures: Vec<String>| {
        figures.iter().fold(format!("  {name:11}"), |row, figure| format!("{row}{figure:>11}"))
    };
    let mut lines = vec![row("cell", columns().map(|(heading, ..)| heading.to_string()).collect())];
    for candidate in &ranked {
        let figures = columns().map(|(_, _, figure)| figure(candidate).unwrap_or("-".into()));
        lines.push(row(&at(candidate.cell), figures.collect()));
    }
    lines.extend(columns().map(|(heading, meaning, _)| format!("\"{heading}\" is {meaning}.")));
    lines
}

/// What a run of steps comes to. The latest findings are named first, since the steps that are spelt
/// out build on them.
fn summary(steps: &[Step]) -> String {
    let (mut mines, mut safe) = (vec![], vec![]);
    for step in steps.iter().rev() {
        if let Step::Settle(comparison) = step {
            mines.extend(&comparison.only_first);
            safe.extend(&comparison.only_second);
        }
    }
    let findings =
        [(mines, true), (safe, false)].into_iter().filter(|(found, _)| !found.is_empty());
    let findings = Vec::from_iter(findings.map(|(found, is_mine)| are(&found, is_mine)));
    format!("{} short steps show that {}.", steps.len(), findings.join(", and that "))
}

/// The name of the pattern that a step is part of, and what was taken off its clues.
fn pattern(comparison: &Comparison) -> Option<String> {
    let (pattern, clues) = comparison.pattern.as_ref()?;
    let known = clues.iter().map(|clue| (isize::from(clue.number) - clue.need(), clue));
    let taken = list(
        known
            .filter(|&(mines, _)| mines > 0)
            .map(|(mines, clue)| format!("{mines} off the {}", name(clue))),
    );
    let how = if taken.is_empty() { "" } else { ", once known mines are taken off: " };
    Some(format!("The {} make a {pattern} pattern{how}{taken}. ", names(clues)))
}

fn settle(comparison: &Comparison) -> String {
    let Comparison { first, second, shared, only_first, only_second, .. } = comparison;
    let (mines, safe) = (are(only_first, true), are(only_second, false));
    if first.is_empty() {
        format!("The {}, so {safe}.", demand(second))
    } else if only_first.is_empty() {
        let (first, shared, second) = (demand(first), cells(shared), demand(second));
        format!(
            "The {first}, among {shared}. The {second}, and those cells supply that. So {safe}."
        )
    } else if only_second.is_empty() {
        format!("The {}. So {mines}.", squeeze(comparison))
    } else {
        let (squeeze, held, second) = (squeeze(comparison), need(second), names(second));
        format!(
            "The {squeeze}. So {mines}. The shared cells must then hold {held}, which is enough \
             for the {second}, so {safe}."
        )
    }
}

/// How many mines the first side has to put in how few cells of its own. It follows "the".
fn squeeze(Comparison { first, second, shared, only_first, .. }: &Comparison) -> String {
    let room = |noun| match only_first.len() {
        0 => format!("no {noun}"),
        count => format!("just {}", counted(count, noun)),
    };
    match (first.is_empty(), second.is_empty()) {
        (true, _) => demand(second),
        (_, true) => format!("{}, and has {} left", demand(first), room("cell")),
        _ => format!(
            "{}. The {}, so the {} can get at most {} from the shared cells, {}. \
             That leaves {}, with {} to go in",
            demand(first),
            demand(second),
            names(first),
            need(second),
            cells(shared),
            counted(need(first) - need(second), "mine"),
            room("other cell")
        ),
    }
}

/// The start of a proof by the `total`.
fn mines_left(position: &Position, total: u64) -> String {
    let flags = position.tiles.iter().filter(|&(_, &tile)| tile == Tile::Flag);
    let flags: Vec<Cell> = flags.map(|(cell, _)| cell).collect();
    let left = match total - flags.len() as u64 {
        0 => "No mine is".to_owned(),
        1 => "1 mine is".to_owned(),
        left => format!("{left} mines are"),
    };
    let less =
        named("flag", &flags).map_or("and none is flagged".into(), |flags| format!("less {flags}"));
    format!("{left} left to find: the board has {total}, {less}.")
}

/// The end of such a proof: where the mines that are left have to go, or why they cannot.
fn mine_count(
    &MineCount { found, left, ref clues, fewest, most, elsewhere }: &MineCount,
) -> String {
    let placed = format!("The steps above have placed {}", counted(found, "mine"));
    let mut sentences = match left {
        ..0 => return format!("{placed}, which is too many."),
        _ if found == 0 => vec![],
        _ => vec![format!("{placed}, which leaves {left}.")],
    };
    sentences.extend((!clues.is_empty()).then(|| demands(clues)));
    let verdict = |is_met, if_met, if_not| if is_met { if_met } else { if_not };
    sentences.push(if left == 0 && clues.is_empty() {
        "None is left for any other cell.".to_owned()
    } else if fewest >= left {
        let verdict =
            verdict(fewest == left, "so none is left for any other cell", "which is too many");
        format!("That takes at least {}, {verdict}.", counted(fewest, "mine"))
    } else if most + elsewhere <= left {
        let taken = format!("That takes at most {most}, which leaves {} or more. ", left - most);
        let verdict = verdict(most + elsewhere == left, "just enough", "too few");
        let room = counted(elsewhere, "other hidden cell");
        format!(
            "{}The board has {room}, which is {verdict}.",
            if clues.is_empty() { "" } else { &taken }
        )
    } else {
        format!("Trying every case, no layout that meets them has just {}.", counted(left, "mine"))
    });
    sentences.join(" ")
}

/// What each of `clues` needs and among which cells, if they are few.
fn demands(clues: &[Clue]) -> String {
    if clues.len() > MAX_LISTED {
        return format!("The {} have to be met.", names(clues));
    }
    let each =
        |clue| format!("The {} among {}.", demand(std::slice::from_ref(clue)), cells(&clue.hidden));
    Vec::from_iter(clues.iter().map(each)).join(" ")
}

/// `3 at (1,1), with the flag at (0,0), needs 2 more mines`, for each clue of a `side`. It follows
/// "the".
fn demand(side: &[Clue]) -> String {
    let of_one = |clue: &Clue| {
        let known =
            list([named("flag", &clue.flags), named("mine", &clue.found)].into_iter().flatten());
        let (with, more) =
            if known.is_empty() { (known, "") } else { (format!(", with {known},"), "more ") };
        let need = match clue.need() {
            ..0 => "has too many mines".to_owned(),
            0 => format!("needs no {more}mines"),
            need => format!("needs {}", counted(need, &format!("{more}mine"))),
        };
        format!("{}{with} {need}", name(clue))
    };
    let sum = if side.len() > 1 { format!(": {} in all", need(side)) } else { String::new() };
    Vec::from_iter(side.iter().map(of_one)).join(", and the ") + &sum
}

/// `1 at (0,1) and the 2 at (1,1)`. It follows "the".
fn names(clues: &[Clue]) -> String {
    list(clues.iter().map(|clue| format!("the {}", name(clue)))).replacen("the ", "", 1)
}

fn name(clue: &Clue) -> String {
    format!("{} at {}", clue.number, at(clue.cell))
}

/// `(1,0) is safe`, or `(1,0) and (2,0) are mines`.
fn are(found: &[Cell], is_mine: bool) -> String {
    let verdict = match (found.len(), is_mine) {
        (1, false) => "is safe",
        (1, true) => "is a mine",
        (_, false) => "are safe",
        (_, true) => "are mines",
    };
    format!("{} {verdict}", cells(found))
}

/// `the flag at (0,0)`, `the flags at (0,0) and (1,0)` or `95 flags`, if there are any.
fn named(noun: &str, places: &[Cell]) -> Option<String> {
    match places.len() {
        0 => None,
        1 => Some(format!("the {noun} at {}", cells(places))),
        2..=MAX_LISTED => Some(format!("the {noun}s at {}", cells(places))),
        many => Some(counted(many, noun)),
    }
}

fn cells(cells: &[Cell]) -> String {
    list(cells.iter().copied().map(at))
}

/// `a, b and c`, or `a, b, … and 20 more`.
fn list(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.collect();
    if items.len() > MAX_LISTED {
        let rest = items.split_off(MAX_LISTED - 1);
        items.push(format!("{} more", rest.len()));
    }
    match items.as_slice() {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}

fn share(chance: f64) -> String {
    percent(chance, 1) + "%"
}
