//! Proofs and guesses as sentences, with the numbers that a reader needs to check them on the
//! board.

use std::cmp::Ordering::{Equal, Greater};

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
    ("wins", "the layouts that it wins, with perfect play", |it| Some(it.wins?.to_string())),
    ("progress", "the chance that it is safe and shows a safe cell", |it| it.progress.map(share)),
    ("two moves", "the chance to survive this move and the next", |it| it.survives_two.map(share)),
    ("score", "its estimated chance to win the game, with the best at 100", |it| {
        Some(format!("{:.1}", 100.0 * it.score?))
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

/// A chance in a sentence.
pub(super) fn share(chance: f64) -> String {
    percent(chance, 1) + "%"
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

/// How the best `guess` was chosen, with the table of its rivals.
pub(super) fn guess(guess: &Guess) -> Vec<String> {
    let chosen = &guess.candidates[0];
    let mut paragraphs = vec![];
    // A chance is exact to 12 places.
    if (chosen.chance - 0.5).abs() < 1e-12 {
        paragraphs
            .push("That is a 50/50: it is a mine in just half of the layouts that fit.".into());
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
        figures.iter().fold(format!("  {name:14}"), |row, figure| format!("{row}{figure:>11}"))
    };
    let mut lines = vec![row("move", columns().map(|(heading, ..)| heading.to_string()).collect())];
    for candidate in &ranked {
        let figures = columns().map(|(_, _, figure)| figure(candidate).unwrap_or("-".into()));
        lines.push(row(&format!("open {}", at(candidate.cell)), figures.collect()));
    }
    lines.extend(columns().map(|(heading, meaning, _)| format!("\"{heading}\" is {meaning}.")));
    lines
}

/// What a run of steps comes to. The latest findings are named first, since the steps that are
/// spelt out build on them.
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
    let take_off = |clue: &Clue| format!("{} off the {}", clue.known_mines(), name(clue));
    let taken = list(clues.iter().filter(|clue| clue.known_mines() > 0).map(take_off));
    let how = if taken.is_empty() { "" } else { ", once known mines are taken off: " };
    Some(format!("The {} make a {pattern} pattern{how}{taken}. ", names(clues)))
}

fn settle(comparison: &Comparison) -> String {
    let Comparison { first, second, shared, only_first, only_second, .. } = comparison;
    let (mines, safe) = (are(only_first, true), are(only_second, false));
    let (squeeze, shared) = (squeeze(comparison), cells(shared));
    match (first.is_empty(), only_first.is_empty(), only_second.is_empty()) {
        (true, _, _) => format!("The {squeeze}, so {safe}."),
        (_, _, true) => format!("The {squeeze}. So {mines}."),
        (_, true, _) => format!(
            "The {}, among {shared}. Those cells also touch the {}. The {}, which they supply. \
             So {safe}.",
            demand(first),
            names(second),
            demand(second)
        ),
        _ => format!(
            "The {squeeze}. So {mines}. The shared cells must then hold {}, which is enough for the \
             {}, so {safe}.",
            need(second),
            names(second)
        ),
    }
}

/// How many mines the first side has to put in how few cells of its own. It follows "the".
fn squeeze(Comparison { first, second, shared, only_first, .. }: &Comparison) -> String {
    let room = |noun| just(only_first.len() as isize, noun);
    let (ours, theirs, most) = (demand(first), demand(second), need(second));
    match (first.is_empty(), second.is_empty()) {
        (true, _) => theirs,
        (_, true) => format!("{ours}, and touches {}", room("unknown cell")),
        _ => format!(
            "{ours}. The {theirs}, so the {} can get at most {most} from the shared cells, {}. \
             That leaves {}, with {} to go in",
            names(first),
            cells(shared),
            counted(need(first) - most, "mine"),
            room("other cell")
        ),
    }
}

/// The start of a proof by the `total`.
fn mines_left(position: &Position, total: u64) -> String {
    let flags = position.tiles.iter().filter(|&(_, &tile)| tile == Tile::Flag);
    let flags: Vec<Cell> = flags.map(|(cell, _)| cell).collect();
    let left = total - flags.len() as u64;
    let left = if left == 1 { "1 mine is".to_owned() } else { format!("{left} mines are") };
    match named("flag", &flags) {
        Some(flags) => format!("{left} left to find: the total of {total}, less {flags}."),
        None => format!("{left} left to find, since none is flagged."),
    }
}

/// The end of such a proof: where the mines that are left have to go, or why they cannot.
fn mine_count(count: &MineCount) -> String {
    let &MineCount { found, left, fewest, most, elsewhere, .. } = count;
    let placed = match (found, left) {
        (0, _) => String::new(),
        (_, ..0) => return format!("The steps above have placed {found}, which is too many."),
        _ => format!("The steps above have placed {found} of them, which leaves {left}. "),
    };
    let (demands, rest) = (demands(&count.clues), left - most);
    let least = format!("{demands} That takes at least {}", counted(fewest, "mine"));
    let room = match count.clues.as_slice() {
        [] => format!("The board has {} left", just(elsewhere, "hidden cell")),
        _ => format!(
            "{demands} That takes at most {most} and leaves at least {rest}, with {} to go in",
            just(elsewhere, "other cell")
        ),
    };
    let end = match (fewest.cmp(&left), rest.cmp(&elsewhere)) {
        (Equal, _) if count.clues.is_empty() => "No other cell can have one.".to_owned(),
        (Equal, _) => format!("{least}, which leaves none for any other cell."),
        (Greater, _) => format!("{least}, which is more than are left."),
        (_, Equal) => format!("{room}."),
        (_, Greater) => format!("{room}. That cannot be."),
        _ => format!("{demands} Trying every case, no way to meet them leaves the right number."),
    };
    placed + &end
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
        let known = [named("flag", &clue.flags), named("mine", &clue.found)];
        let (with, more) = match clue.known_mines() {
            0 => (String::new(), ""),
            _ => (format!(", with {},", list(known.into_iter().flatten())), "more "),
        };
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

/// `no cell`, `just 1 cell` or `just 2 cells`.
fn just(count: isize, noun: &str) -> String {
    if count == 0 { format!("no {noun}") } else { format!("just {}", counted(count, noun)) }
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
