//! The static evaluation of a position: which moves are worth trying, and how much danger lies
//! ahead.
//!
//! *Danger* is the chance of hitting a mine before a breakthrough. It is estimated from the number
//! of safe cells and two quantities:
//!
//! - `stall`, the chance that none of the safe cells shows the lowest number that it can, which
//!   would prove its other neighbours safe. A safe cell with two such neighbours, each a mine with
//!   chance 0.2, stalls with chance 1 − 0.8² = 0.36.
//! - `guess_cost`, the mean cost of the three best guesses. A guess costs its chance of being a
//!   mine, and a little more if it may stall.

use super::situation::{Playable, Situation};
use super::weights::{BREAKTHROUGH_CELLS, DangerWeights, OUTLOOK_TERMS};
use crate::minesweeper::solve::{Chances, Fact, Knowledge, Place};

/// The cost of a guess that is safe but stalls, where hitting a mine costs 1.
const STALL_COST: f64 = 0.12;

/// The cost that stands in for a guess where there are too few: about that of a 50/50.
const FORCED_GUESS_COST: f64 = 0.55;

/// The most guesses that are tried in a position, and how much more than the best one may cost.
const GUESSES_TRIED: usize = 4;
const GUESS_COST_MARGIN: f64 = 0.05;

/// The number of best guesses whose costs are averaged, and the most interior cells among them.
const GUESSES_AVERAGED: usize = 3;

/// With this many safe cells, a position counts as a breakthrough without a check of which are
/// dead.
const PLENTY_OF_SAFE_CELLS: usize = BREAKTHROUGH_CELLS + 3;

/// A cap on the estimate, since the fitted sum overshoots where every guess is bad.
const MAX_DANGER: f64 = 0.7;

/// A cell to open.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) place: Place,
    /// The chance that it is no mine.
    pub(super) safety: f64,
    /// The mean number of mines among its unknown neighbours.
    pub(super) expected_mines: f64,
}

/// A position that has not broken through.
pub(super) struct Outlook {
    /// The safe cells that are not dead.
    pub(super) safe_cells: usize,
    pub(super) guess_cost: f64,
    stall: f64,
    /// The most promising safe cell if there is one, and otherwise the best guesses.
    pub(super) moves: Vec<Move>,
}

impl Move {
    pub(super) fn new(situation: &Situation<'_>, place: Place) -> Self {
        let Situation { knowledge, mine_chances, .. } = situation;
        let is_safe = knowledge.fact(place) == Fact::Safe;
        Self {
            place,
            safety: if is_safe { 1.0 } else { 1.0 - mine_chances[place] },
            expected_mines: knowledge.unknown_around(place).map(|near| mine_chances[near]).sum(),
        }
    }
}

impl Outlook {
    /// The outlook of a position in which all that is certain is settled, or `None` if it is won or
    /// has broken through.
    pub(super) fn of(
        knowledge: &Knowledge,
        chances: &Chances,
        playable: &Playable,
    ) -> Option<Self> {
        if knowledge.unknown_count() == 0 || knowledge.safe().count() >= PLENTY_OF_SAFE_CELLS {
            return None;
        }
        let situation = Situation::new(knowledge, chances);
        let safe: Vec<(f64, Place)> = knowledge
            .safe()
            .filter_map(|place| Some((stall_chance(&situation, place)?, place)))
            .collect();
        if safe.len() >= BREAKTHROUGH_CELLS {
            return None;
        }
        let guesses = best_guesses(&situation, playable);
        let cost_of = |rank| guesses.get(rank).map_or(FORCED_GUESS_COST, |&(cost, _)| cost);
        let guess_cost = (0..GUESSES_AVERAGED).map(cost_of).sum::<f64>() / GUESSES_AVERAGED as f64;
        let stall: f64 = safe.iter().map(|&(stall, _)| stall).product();

        let to_move = |&(_, place): &(f64, Place)| Move::new(&situation, place);
        let is_close = |&&(cost, _): &&(f64, Place)| cost <= cost_of(0) + GUESS_COST_MARGIN;
        let moves = match safe.iter().min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some(best_safe) => vec![to_move(best_safe)],
            None => guesses.iter().filter(is_close).map(to_move).collect(),
        };
        Some(Self { safe_cells: safe.len(), guess_cost, stall, moves })
    }

    /// What the [weights](DangerWeights) of the estimate multiply.
    pub(super) fn terms(&self) -> [f64; OUTLOOK_TERMS] {
        [1.0, self.guess_cost, self.stall, self.stall * self.guess_cost]
    }

    /// The estimated chance of hitting a mine before a breakthrough.
    pub(super) fn danger(&self, weights: &DangerWeights) -> f64 {
        let weighted = self.terms().into_iter().zip(weights[self.safe_cells]);
        weighted.map(|(term, weight)| term * weight).sum::<f64>().clamp(0.0, MAX_DANGER)
    }
}

/// The cheapest few guesses with their costs, the cheapest first. None of them is dead.
fn best_guesses(situation: &Situation<'_>, playable: &Playable) -> Vec<(f64, Place)> {
    let Situation { knowledge, chances, .. } = situation;
    let is_unknown = |place| knowledge.fact(place) == Fact::Unknown;
    let interior = (playable.best_interior.iter())
        .filter(|&&place| is_unknown(place) && !knowledge.is_frontier(place))
        .take(GUESSES_AVERAGED)
        .map(|&place| (place, chances.interior));

    let mut best: Vec<(f64, Place)> = Vec::with_capacity(GUESSES_TRIED + 1);
    for (place, chance) in interior.chain(chances.frontier.iter().copied()) {
        let to_beat = best.get(GUESSES_TRIED - 1).map_or(FORCED_GUESS_COST, |&(cost, _)| cost);
        if chance >= to_beat || !is_unknown(place) || !playable.contains(place) {
            continue;
        }
        let Some(stall) = stall_chance(situation, place) else { continue };
        let cost = chance + (1.0 - chance) * stall * STALL_COST;
        if cost < to_beat {
            best.insert(best.partition_point(|&(other, _)| other <= cost), (cost, place));
            best.truncate(GUESSES_TRIED);
        }
    }
    best
}

/// The chance of a mine among those neighbours of `place` that no clue has counted yet, as if they
/// were independent. It is `None` if there are none, so that the cell is dead.
fn stall_chance(situation: &Situation<'_>, place: Place) -> Option<f64> {
    let uncounted = situation.knowledge.uncounted_around(place);
    let all_safe = uncounted.map(|near| 1.0 - situation.mine_chances[near]).reduce(|a, b| a * b)?;
    Some(1.0 - all_safe)
}
