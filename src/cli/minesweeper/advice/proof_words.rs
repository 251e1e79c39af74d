//! A proof in words, with the numbers that a reader needs to check each step on the board.

use std::ops::RangeInclusive;

use puzl::Cell;
use puzl::minesweeper::{ClueState, Proof, Step};

use super::phrases::{at, cells, count, list};

/// A longer proof has its first steps summed up in one line, so that it fits on a screen.
const MAX_STEPS_IN_FULL: usize = 10;

/// A headline names the clues of a proof if they are no more than this, and else counts them.
const MAX_CLUES_IN_HEADLINE: usize = 4;

/// A step that ends in trying cases says what each clue needs, if they are no more than this.
const MAX_CLUES_IN_FULL: usize = 6;

/// What a proof shows, and the mine total that it may use.
#[derive(Clone, Copy)]
pub struct Claim {
    pub cell: Cell,
    pub is_mine: bool,
    pub total: Option<u64>,
}

impl Claim {
    /// `(2,0) is safe`.
    pub fn statement(self) -> String {
        safe_or_mines(&[self.cell], self.is_mine)
    }

    /// The statement, and what it rests on.
    pub fn headline(self, proof: &Proof) -> String {
        let clues = match proof.clues() {
            [] => None,
            [clue] => Some(format!("the clue at {}", at(*clue))),
            few if few.len() <= MAX_CLUES_IN_HEADLINE => {
                Some(format!("the clues at {}", cells(few)))
            }
            many => Some(count(many.len(), "clue")),
        };
        let total = proof.uses_total().then(|| "the mine total".to_owned());
        let grounds: Vec<String> = total.into_iter().chain(clues).collect();
        format!("{}, by {}.", self.statement(), list(grounds))
    }

    /// A paragraph for each step.
    pub fn reasoning(self, proof: &Proof) -> Vec<String> {
        let steps = proof.steps();
        if steps.len() <= MAX_STEPS_IN_FULL {
            return steps.iter().map(|step| self.step(step)).collect();
        }
        // The last steps are the ones nearest to the cell. A supposition is never left out.
        let (earlier, last) = steps.split_at(steps.len() - MAX_STEPS_IN_FULL / 2);
        let runs = earlier.chunk_by(|a, b| *a != Step::Suppose && *b != Step::Suppose);
        let summaries =
            runs.map(|run| if let [only] = run { self.step(only) } else { summary(run) });
        summaries.chain(last.iter().map(|step| self.step(step))).collect()
    }

    fn step(self, step: &Step) -> String {
        let total = self.total.unwrap_or(0);
        let so = format!("So {}.", self.statement());
        match step {
            Step::OneClue { clue, safe, mines, .. } => one_clue(clue, safe, mines),
            Step::TwoClues { first, second, safe, mines, .. } => {
                two_clues(first, second, safe, mines)
            }
            Step::Total { known, left, .. } => format!("{} {so}", decisive_total(*known, *left)),
            Step::Suppose => {
                format!("Suppose that {}.", safe_or_mines(&[self.cell], !self.is_mine))
            }
            Step::BrokenClues { clues, .. } => format!("{} {so}", broken_clues(clues)),
            Step::BrokenTotal { clues, known, fewest, most, .. } => {
                format!("{} {so}", broken_total(clues, *known, *fewest..=*most, total))
            }
            _ => unreachable!("the library that this command comes with has no other step"),
        }
    }
}

/// What a run of steps from one or two clues comes to.
fn summary(steps: &[Step]) -> String {
    let (mut all_safe, mut all_mines) = (vec![], vec![]);
    // The latest findings are named first, since the steps that are spelt out build on them.
    for step in steps.iter().rev() {
        if let Step::OneClue { safe, mines, .. } | Step::TwoClues { safe, mines, .. } = step {
            all_safe.extend(safe);
            all_mines.extend(mines);
        }
    }
    let findings = [(all_mines, true), (all_safe, false)].into_iter();
    let findings = findings.filter(|(found, _)| !found.is_empty());
    let findings: Vec<String> =
        findings.map(|(found, is_mine)| safe_or_mines(&found, is_mine)).collect();
    let steps = steps.len();
    format!("{steps} steps from one or two clues each show that {}.", findings.join(", and that "))
}

fn one_clue(clue: &ClueState, safe: &[Cell], mines: &[Cell]) -> String {
    let name = name(clue);
    if mines.is_empty() {
        let has = match clue.number {
            0 => "touches no mine".to_owned(),
            1 => "has its mine".to_owned(),
            number => format!("has its {number} mines"),
        };
        return format!("The {name} {has}, so {}.", safe_or_mines(safe, false));
    }
    let room = count(mines.len(), "cell");
    format!(
        "The {name} needs {} and has just {room} left, so {}.",
        need_in_words(clue),
        safe_or_mines(mines, true)
    )
}

fn two_clues(first: &ClueState, second: &ClueState, safe: &[Cell], mines: &[Cell]) -> String {
    let shared = cells(&shared_cells(first, second));
    let (name, other) = (name(first), name(second));
    if mines.is_empty() {
        return format!(
            "The {name} needs {} among {shared}. Those also touch the {other} and give it all that \
             it needs, so {}.",
            need_in_words(first),
            safe_or_mines(safe, false)
        );
    }
    let allowed = need(second);
    let mut text = format!(
        "The {name} needs {}. At most {allowed} can be among {shared}, \
         since the {other} needs only {}. So {}.",
        need_in_words(first),
        need_in_words(second),
        safe_or_mines(mines, true)
    );
    if !safe.is_empty() {
        text += &format!(
            " The shared cells must then hold {allowed}, all that the {other} needs, so {}.",
            safe_or_mines(safe, false)
        );
    }
    text
}

fn decisive_total(known: usize, left: usize) -> String {
    let total = count(known + left, "mine");
    match (known, left) {
        (0, 0) => "The board has no mine.".to_owned(),
        (_, 0) => {
            format!("The board has {total}, and with {known} flagged or found, none is left.")
        }
        _ => format!(
            "The board has {total}. With {known} flagged or found, that leaves {left} for just {}.",
            count(left, "hidden cell")
        ),
    }
}

fn broken_clues(clues: &[ClueState]) -> String {
    match clues {
        [clue] if clue.mines > clue.number => {
            format!("But then the {} touches {}.", name(clue), count(clue.mines.into(), "mine"))
        }
        [clue] => format!(
            "But then the {} needs {} and has {} left.",
            name(clue),
            need_in_words(clue),
            count(clue.hidden.len(), "cell")
        ),
        [first, second] => {
            let shared = shared_cells(first, second);
            format!(
                "But then the {} needs {}. At most {} can be among {}, since the {} needs only {}, \
                 and it has {}.",
                name(first),
                need_in_words(first),
                need(second),
                cells(&shared),
                name(second),
                need_in_words(second),
                count(first.hidden.len() - shared.len(), "other cell")
            )
        }
        few if few.len() <= MAX_CLUES_IN_FULL => {
            let demand = |clue: &ClueState| {
                format!(
                    "the {} needs {} among {}",
                    name(clue),
                    need_in_words(clue),
                    cells(&clue.hidden)
                )
            };
            let demands: Vec<String> = few.iter().map(demand).collect();
            format!("But then {}. Trying every case, these never all hold.", demands.join("; "))
        }
        many => format!("But then, trying every case, {} are never all met.", names(many)),
    }
}

/// Why `known` mines and a number in the range `further` cannot make the `total`.
fn broken_total(
    clues: &[ClueState],
    known: usize,
    further: RangeInclusive<usize>,
    total: u64,
) -> String {
    let (fewest, most) = further.into_inner();
    let placed = format!("With any flags, that is {} so far", count(known, "mine"));
    let meeting = match clues {
        [] => String::new(),
        _ => format!(" that meets {}", names(clues)),
    };
    if (known + fewest) as u64 > total && clues.is_empty() {
        format!("{placed}, but the total is {total}.")
    } else if (known + fewest) as u64 > total {
        format!(
            "{placed}, and it takes at least {fewest} more to meet {}. But {known} + {fewest} is \
             more than the total of {total}.",
            names(clues)
        )
    } else if ((known + most) as u64) < total {
        format!(
            "{placed}, and a layout{meeting} has room for at most {most} more. \
             But {known} + {most} is less than the total of {total}."
        )
    } else {
        let left = total - known as u64;
        format!(
            "{placed}, which leaves {left} of the {total}. \
             But no layout{meeting} has just {left} more."
        )
    }
}

/// `(1,0) is safe`, or `(1,0) and (2,0) are mines`.
fn safe_or_mines(found: &[Cell], is_mine: bool) -> String {
    let verdict = match (found.len(), is_mine) {
        (1, false) => "is safe",
        (1, true) => "is a mine",
        (_, false) => "are safe",
        (_, true) => "are mines",
    };
    format!("{} {verdict}", cells(found))
}

/// `2 at (1,0)`, to follow "the".
fn name(clue: &ClueState) -> String {
    format!("{} at {}", clue.number, at(clue.cell))
}

fn names(clues: &[ClueState]) -> String {
    list(clues.iter().map(|clue| format!("the {}", name(clue))).collect())
}

/// The mines that `clue` still needs.
fn need(clue: &ClueState) -> usize {
    (clue.number - clue.mines).into()
}

/// `2 mines`, or `1 more mine`.
fn need_in_words(clue: &ClueState) -> String {
    count(need(clue), if clue.mines == 0 { "mine" } else { "more mine" })
}

fn shared_cells(first: &ClueState, second: &ClueState) -> Vec<Cell> {
    first.hidden.iter().copied().filter(|cell| second.hidden.contains(cell)).collect()
}
