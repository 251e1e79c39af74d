//! The cells that are worth a search as the first guess.

use std::cmp::Reverse;

use super::context::Context;
use super::playout;
use super::terms::Terms;
use super::tree::{OutOfWork, ROUNDING, Tree};
use super::weights::FITTED;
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
    /// Those of its terms that need no sample.
    exact_terms: Terms,
    /// What those and a first estimate of the others add to its value in the search.
    pub(super) credit: f64,
}

impl Contender {
    fn new(context: &Context<'_>, place: Place) -> Self {
        let chance = context.situation.mine_chances[place];
        let safety = 1.0 - chance;
        let total_chance = |cells: fn(&FiftyFifty) -> &[Place]| -> f64 {
            let around = context.fifty_fifties.iter().filter(|found| cells(found).contains(&place));
            around.map(|found| found.chance).sum()
        };
        // One layout may hold several 50/50s, so the sums are capped by what is possible.
        let exact_terms = Terms {
            fifty_fifty_cell: total_chance(|found| &found.cells).min(chance).min(safety),
            fifty_fifty_witness: total_chance(|found| &found.witnesses).min(chance),
            interior: if context.situation.knowledge.is_frontier(place) { 0.0 } else { safety },
            ..Terms::default()
        };
        // A distant cell has no bearing on the pockets, so its terms would be nothing but noise.
        let pockets = if context.is_near_frontier[place] { &context.pockets[..] } else { &[] };
        let by_sample = Vec::from_iter(pockets.iter().map(|pockets| pockets.first_terms(place)));
        let credit = (exact_terms + Terms::mean(&by_sample)).credit(&FITTED.credits);
        Self { place, safety, exact_terms, credit }
    }

    /// Its terms with playouts in every sample. `tree` must have searched it.
    pub(super) fn all_terms(
        &self,
        context: &Context<'_>,
        tree: &mut Tree<'_>,
    ) -> Result<Terms, OutOfWork> {
        let by_sample =
            context.pockets.iter().map(|pockets| playout::terms(tree, pockets, self.place));
        Ok(self.exact_terms + Terms::mean(&by_sample.collect::<Result<Vec<_>, _>>()?))
    }

    /// The highest score that it can get in the search.
    fn score_bound(&self) -> f64 {
        self.safety + self.credit
    }
}

/// Whether `place` is a mine only in layouts that have this 50/50. It then costs nothing to open it
/// now, since it would have to be guessed in the end.
pub(super) fn is_unavoidable(situation: &Situation<'_>, found: &FiftyFifty, place: Place) -> bool {
    found.cells.contains(&place) && found.chance > situation.mine_chances[place] * (1.0 - ROUNDING)
}

/// The cells that may be best, the most promising first. They are the cells of unavoidable 50/50s
/// if there are any. A dead cell, which would tell nothing, is one only if all others are dead too.
pub(super) fn list(context: &Context<'_>) -> Vec<Contender> {
    let Context { situation, fifty_fifties, .. } = context;
    let knowledge = situation.knowledge;
    let is_not_dead = |&place: &Place| !knowledge.is_dead(place);
    let unavoidable = fifty_fifties.iter().flat_map(|found| {
        found.cells.iter().copied().filter(move |&place| is_unavoidable(situation, found, place))
    });
    let mut places: Vec<Place> = unavoidable.filter(is_not_dead).collect();
    if places.is_empty() {
        places.extend(distinct_cells(context).filter(is_not_dead));
    }
    if places.is_empty() {
        places.extend(knowledge.unknown());
    }
    let mut contenders: Vec<Contender> =
        places.into_iter().map(|place| Contender::new(context, place)).collect();
    let highest = contenders.iter().map(|contender| contender.score_bound()).fold(0.0, f64::max);
    contenders.retain(|contender| contender.score_bound() >= highest * MIN_SHARE_OF_BEST_BOUND);
    contenders.sort_by_cached_key(|contender| {
        let neighbours = knowledge.unknown_around(contender.place).len();
        (Reverse((contender.score_bound() / ROUNDING) as u64), neighbours)
    });
    contenders
}

/// The playable cells that are on or beside the frontier or in a corner. The others differ only in
/// their number of unknown neighbours, so one of each number stands for all.
fn distinct_cells(context: &Context<'_>) -> impl Iterator<Item = Place> {
    let Context { situation: Situation { knowledge, .. }, playable, is_near_frontier, .. } =
        context;
    let mut is_number_taken = [false; 9];
    knowledge.unknown().filter(|&place| playable.contains(place)).filter(move |&place| {
        let neighbours = knowledge.unknown_around(place).len();
        is_near_frontier[place]
            || neighbours <= CORNER_NEIGHBOURS
            || !std::mem::replace(&mut is_number_taken[neighbours], true)
    })
}
