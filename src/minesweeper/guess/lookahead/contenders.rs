//! The cells that are worth a search as the first guess.

use std::cmp::Reverse;

use super::playable::Playable;
use super::tree::ROUNDING;
use super::weights::Weights;
use crate::minesweeper::guess::fifty_fifty::FiftyFifty;
use crate::minesweeper::guess::situation::Situation;
use crate::minesweeper::solve::Place;

/// A cell is searched only if the bound on its score is at least this share of the highest.
const MIN_SHARE_OF_BEST_BOUND: f64 = 0.9;

/// The unknown neighbours of a cell in a corner of the board.
const CORNER_NEIGHBOURS: usize = 3;

/// A cell that may be the best guess.
#[derive(Clone, Copy)]
pub(super) struct Contender {
    pub(super) place: Place,
    /// The chance that it is no mine.
    pub(super) safety: f64,
    /// The three terms of its [credit](Self::credit), which the search does not see: its chance of
    /// being the mine of a 50/50, or a witness of one, and its safety if it is an interior cell.
    pub(super) terms: [f64; 3],
}

impl Contender {
    fn new(situation: &Situation<'_>, place: Place, fifty_fifties: &[FiftyFifty]) -> Self {
        let chance = situation.mine_chances[place];
        let safety = 1.0 - chance;
        let total_chance = |cells: fn(&FiftyFifty) -> &[Place]| -> f64 {
            let around = fifty_fifties.iter().filter(|found| cells(found).contains(&place));
            around.map(|found| found.chance).sum()
        };
        // One layout may hold several 50/50s, so the sums are capped by what is possible.
        let terms = [
            total_chance(|found| &found.cells).min(chance).min(safety),
            total_chance(|found| &found.witnesses).min(chance),
            if situation.knowledge.is_frontier(place) { 0.0 } else { safety },
        ];
        Self { place, safety, terms }
    }

    /// What is added to the cell's value in the search, to give its score.
    pub(super) fn credit(&self, weights: &Weights) -> f64 {
        let [cell, witness, interior] = self.terms;
        self.safety * weights.survives_two
            + cell * weights.fifty_fifty_cell
            + witness * weights.fifty_fifty_witness
            + interior * weights.interior
    }

    /// The highest score that it can get.
    fn score_bound(&self, weights: &Weights) -> f64 {
        self.safety + self.credit(weights)
    }
}

/// Whether `place` is a mine only in layouts that have this 50/50. It then costs nothing to open it
/// now, since it would have to be guessed in the end.
pub(super) fn is_unavoidable(situation: &Situation<'_>, found: &FiftyFifty, place: Place) -> bool {
    found.cells.contains(&place) && found.chance > situation.mine_chances[place] * (1.0 - ROUNDING)
}

/// The cells that may be best, the most promising first. They are the cells of unavoidable 50/50s
/// if there are any. A dead cell, which would tell nothing, is one only if all others are dead too.
pub(super) fn list(
    situation: &Situation<'_>,
    playable: &Playable,
    fifty_fifties: &[FiftyFifty],
    weights: &Weights,
) -> Vec<Contender> {
    let knowledge = situation.knowledge;
    let is_not_dead = |&place: &Place| !knowledge.is_dead(place);
    let unavoidable = fifty_fifties.iter().flat_map(|found| {
        found.cells.iter().copied().filter(move |&place| is_unavoidable(situation, found, place))
    });
    let mut places: Vec<Place> = unavoidable.filter(is_not_dead).collect();
    if places.is_empty() {
        places.extend(distinct_cells(situation, playable).filter(is_not_dead));
    }
    if places.is_empty() {
        places.extend(knowledge.unknown());
    }
    let mut contenders: Vec<Contender> =
        places.into_iter().map(|place| Contender::new(situation, place, fifty_fifties)).collect();
    let highest =
        contenders.iter().map(|contender| contender.score_bound(weights)).fold(0.0, f64::max);
    contenders
        .retain(|contender| contender.score_bound(weights) >= highest * MIN_SHARE_OF_BEST_BOUND);
    contenders.sort_by_cached_key(|contender| {
        let neighbours = knowledge.unknown_around(contender.place).len();
        (Reverse((contender.score_bound(weights) / ROUNDING) as u64), neighbours)
    });
    contenders
}

/// The playable cells that are on or beside the frontier or in a corner. The others differ only in
/// their number of unknown neighbours, so one of each number stands for all.
fn distinct_cells<'a>(
    situation: &Situation<'a>,
    playable: &'a Playable,
) -> impl Iterator<Item = Place> + use<'a> {
    let knowledge = situation.knowledge;
    let mut is_near_frontier = vec![false; knowledge.place_count()];
    for &(place, _) in &situation.chances.frontier {
        is_near_frontier[place] = true;
        knowledge.unknown_around(place).for_each(|near| is_near_frontier[near] = true);
    }
    let mut is_number_taken = [false; 9];
    knowledge.unknown().filter(|&place| playable.contains(place)).filter(move |&place| {
        let neighbours = knowledge.unknown_around(place).len();
        is_near_frontier[place]
            || neighbours <= CORNER_NEIGHBOURS
            || !std::mem::replace(&mut is_number_taken[neighbours], true)
    })
}
