//! Choosing a guess by what may come after it, where the layouts are too many for an endgame.
//!
//! A game is mostly lost where it is stuck and must guess several times in a row. So a guess is
//! judged by its chance of leading, with no mine hit, to a *breakthrough*: a position with several
//! safe cells to open, from which logic is likely to go on for a good while.
//!
//! 1. The [`contenders`] are the cells that may be best.
//! 2. [`expectimax`](super::expectimax) searches on from each, with the exact chance of every
//!    number. Where it stops, the [`outlook`](super::outlook) estimates the rest.
//! 3. What lies beyond the search is measured on a [`Sample`] of layouts, by
//!    [playouts](super::playout).
//! 4. A cell's *score* is its value in the search, plus those and other [`Terms`] times their
//!    fitted weights.
//!
//! Most of the work goes to the closest rivals: each of the [`ROUNDS`] searches deeper than the one
//! before, and lets fewer cells go on. If two or more are left at the end, a final with playouts
//! decides between them. [`Lookahead::new`] is the entry point.

use std::cmp::Reverse;

use super::expectimax::{MAX_WORK, OutOfWork, ROUNDING, Tree};
use super::fifty_fifty::{self, FiftyFifty};
use super::playout::Pockets;
use super::sample::{SAMPLE_SIZE, Sample};
use super::situation::{Playable, Situation};
use super::weights::Terms;
use crate::minesweeper::solve::Place;
use crate::util::random::Random;

/// Drawing one layout and playing it out takes about this share of a count's work, or this many
/// steps for each mine if that is more.
const WORK_SHARE_PER_LAYOUT: f64 = 0.25;
const STEPS_PER_MINE: f64 = 5.0;

/// A position gets one more sample for every 1 in 500 boards that fit it, up to [`MAX_SAMPLES`].
/// Otherwise the luck of one sample would decide the opening of a large share of all games. The
/// opening book keeps that from costing much.
const BOARDS_PER_FURTHER_SAMPLE: f64 = 500.0;
const MAX_SAMPLES: usize = 16;

/// A cell is searched only if the bound on its score is at least this share of the highest.
const MIN_SHARE_OF_BEST_BOUND: f64 = 0.9;

/// The unknown neighbours of a cell in a corner of the board.
const CORNER_NEIGHBOURS: usize = 3;

/// The first round looks one move ahead, and the last about four.
pub(super) const ROUNDS: [Round; 4] = [
    Round { threshold: 1.0, margin: 0.05, max_survivors: 8 },
    Round { threshold: 0.04, margin: 0.03, max_survivors: 5 },
    Round { threshold: 0.012, margin: 0.02, max_survivors: 4 },
    Round { threshold: 0.005, margin: 0.015, max_survivors: 3 },
];

/// The outcome of looking ahead from one situation.
pub(super) struct Lookahead {
    /// The contenders, the best first. There is at least one.
    pub(super) ranking: Vec<Ranked>,
    pub(super) fifty_fifties: Vec<FiftyFifty>,
}

impl Lookahead {
    /// Ranks the guesses of `situation`, unless no cell is unknown.
    pub(super) fn new(situation: &Situation<'_>) -> Option<Self> {
        let context = Context::new(situation, sample_count(situation));
        let ranking = rank(&context);
        (!ranking.is_empty()).then_some(Self { ranking, fifty_fifties: context.fifty_fifties })
    }

    /// The best cell to open.
    pub(super) fn best(&self) -> Place {
        self.ranking[0].contender.place
    }
}

/// A situation, and what has been found out about it as a whole.
pub(super) struct Context<'a> {
    situation: &'a Situation<'a>,
    pub(super) playable: Playable,
    /// By place, whether the cell is on the frontier or beside it.
    is_near_frontier: Vec<bool>,
    fifty_fifties: Vec<FiftyFifty>,
    /// The pockets of each sample. There are none if the board is too large to sample.
    pockets: Vec<Pockets<'a>>,
}

impl<'a> Context<'a> {
    /// The seed of the `samples` is fixed, so a position always gets the same ones, and so the same
    /// guess.
    pub(super) fn new(situation: &'a Situation<'a>, samples: usize) -> Self {
        let playable = Playable::of(situation.knowledge);
        let mut is_near_frontier = vec![false; situation.knowledge.place_count()];
        for &(place, _) in &situation.chances.frontier {
            let near = situation.knowledge.unknown_around(place).chain([place]);
            near.for_each(|near| is_near_frontier[near] = true);
        }
        let fifty_fifties = fifty_fifty::find(situation, MAX_WORK / situation.chances.work);
        let mut random = Random::new(0);
        let drawn = (0..samples).filter_map(|_| Sample::draw(situation.knowledge, &mut random));
        let pockets = drawn.map(|sample| Pockets::find(situation, &playable, sample)).collect();
        Self { situation, playable, is_near_frontier, fifty_fifties, pockets }
    }
}

/// How many samples a situation gets: usually one, and none on a vast board.
pub(super) fn sample_count(situation: &Situation<'_>) -> usize {
    let mines = situation.knowledge.mines_left().unwrap_or(0) as f64;
    let work_per_layout =
        f64::max(situation.chances.work as f64 * WORK_SHARE_PER_LAYOUT, mines * STEPS_PER_MINE);
    let affordable = (MAX_WORK as f64 / (work_per_layout * SAMPLE_SIZE as f64)) as usize;
    let wanted = || 1 + (situation.share_of_all_boards() * BOARDS_PER_FURTHER_SAMPLE) as usize;
    if affordable == 0 { 0 } else { wanted().min(MAX_SAMPLES).min(affordable) }
}

/// A cell that may be the best guess.
#[derive(Clone, Copy)]
pub(super) struct Contender {
    pub(super) place: Place,
    /// The chance that it is no mine.
    safety: f64,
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
        let credit = exact_terms.plus_mean_of(&by_sample).credit();
        Self { place, safety, exact_terms, credit }
    }

    /// Its terms with playouts in every sample. `tree` must have searched it.
    pub(super) fn all_terms(
        &self,
        context: &Context<'_>,
        tree: &mut Tree<'_>,
    ) -> Result<Terms, OutOfWork> {
        let by_sample =
            context.pockets.iter().map(|pockets| pockets.playout_terms(tree, self.place));
        Ok(self.exact_terms.plus_mean_of(&by_sample.collect::<Result<Vec<_>, _>>()?))
    }

    /// The part of its credit that it gets for being in or beside a possible 50/50.
    pub(super) fn fifty_fifty_credit(&self) -> f64 {
        Terms { interior: 0.0, ..self.exact_terms }.credit()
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
pub(super) fn contenders(context: &Context<'_>) -> Vec<Contender> {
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

/// One round of the search.
pub(super) struct Round {
    /// The search stops at a position if the chance of getting there, times its danger, is below
    /// this. See [`expectimax`](super::expectimax).
    pub(super) threshold: f64,
    /// The cells whose scores are within this margin of the best go on, up to this many.
    margin: f64,
    max_survivors: usize,
}

/// A contender, and how it has done.
pub(super) struct Ranked {
    pub(super) contender: Contender,
    /// Its value in the last search.
    pub(super) value: f64,
    /// Its score in each round that it took part in. The last is rough if the cell fell far behind.
    pub(super) scores: Vec<f64>,
    /// Whether it dropped out for having just the same value as a cell before it.
    pub(super) is_mirror_image: bool,
}

impl Ranked {
    fn score(&self) -> f64 {
        self.scores.last().copied().unwrap_or(0.0)
    }
}

/// The contenders, the best first.
pub(super) fn rank(context: &Context<'_>) -> Vec<Ranked> {
    let unscored =
        |contender| Ranked { contender, value: 0.0, scores: vec![], is_mirror_image: false };
    let mut ranking: Vec<Ranked> = contenders(context).into_iter().map(unscored).collect();

    let mut tree = Tree::new(context.situation, &context.playable);
    let mut survivors = ranking.len();
    for round in &ROUNDS {
        survivors = play_round(round, &mut ranking[..survivors], &mut tree);
        if survivors <= 1 {
            return ranking;
        }
    }
    play_final(&mut ranking[..survivors], &mut tree, context);
    ranking
}

/// Scores the `entrants`, and sorts them by that. Gives how many go on, which is none if the work
/// runs out; those that were scored by then are still sorted.
fn play_round(round: &Round, entrants: &mut [Ranked], tree: &mut Tree<'_>) -> usize {
    tree.threshold = round.threshold;
    let mut to_beat = 0.0f64;
    let mut scored = 0;
    for entrant in entrants.iter_mut() {
        let Contender { place, credit, .. } = entrant.contender;
        let Ok(value) = tree.first_move_value(place, to_beat - credit) else { break };
        entrant.value = value;
        entrant.scores.push(value + credit);
        to_beat = to_beat.max(value + credit - round.margin - ROUNDING);
        scored += 1;
    }
    sort_by_score(&mut entrants[..scored]);
    if scored < entrants.len() {
        return 0;
    }
    // Cells of just the same value are taken for mirror images, and only the first of them goes on.
    // They may differ beyond the search's reach, but to play them all out would take too long.
    let mut survivors = 0;
    for index in 0..entrants.len() {
        let is_alike = |other: &Ranked| (other.value - entrants[index].value).abs() < ROUNDING;
        if entrants[..survivors].iter().any(is_alike) {
            entrants[index].is_mirror_image = true;
        } else if survivors < round.max_survivors && entrants[index].score() > to_beat {
            entrants[survivors..=index].rotate_right(1);
            survivors += 1;
        }
    }
    survivors
}

/// Scores the `finalists` once more, now with playouts, and sorts them by that. They stay as they
/// are if there is no sample, or if the work runs out.
fn play_final(finalists: &mut [Ranked], tree: &mut Tree<'_>, context: &Context<'_>) {
    if context.pockets.is_empty() {
        return;
    }
    let terms = finalists.iter().map(|finalist| finalist.contender.all_terms(context, tree));
    let Ok(terms) = terms.collect::<Result<Vec<Terms>, OutOfWork>>() else { return };
    for (finalist, terms) in finalists.iter_mut().zip(terms) {
        finalist.scores.push(finalist.value + terms.credit());
    }
    sort_by_score(finalists);
}

/// Puts the highest score first. Cells whose scores differ only by rounding keep their order.
fn sort_by_score(ranking: &mut [Ranked]) {
    ranking.sort_by_key(|ranked| Reverse((ranked.score() / ROUNDING) as u64));
}

#[cfg(test)]
mod tests {
    use super::super::explanation::{Guess, Reason};
    use super::super::tests::{expert, solved};
    use super::*;
    use crate::util::grid::Cell;

    fn explained(text: &str) -> Guess {
        let (knowledge, chances) = solved(text);
        let situation = Situation::new(&knowledge, &chances);
        Lookahead::new(&situation).unwrap().explain(&situation)
    }

    #[test]
    fn among_equally_safe_cells_a_corner_is_likeliest_to_make_progress() {
        let chosen = explained(&expert(&["2"])).candidates[0];
        assert!([0, 29].contains(&chosen.cell.x) && [0, 15].contains(&chosen.cell.y), "{chosen:?}");
        // Of 476 cells with 97 mines, it and its three neighbours must be safe.
        let shows_zero: f64 =
            (0..4).map(|cell| f64::from(379 - cell) / f64::from(476 - cell)).product();
        assert!((chosen.chance - 97.0 / 476.0).abs() < 1e-12);
        assert!((chosen.progress.unwrap() - shows_zero).abs() < 1e-12);
        assert!((shows_zero..1.0 - chosen.chance).contains(&chosen.survives_two.unwrap()));
        assert_eq!(chosen.score, Some(1.0));
    }

    #[test]
    fn no_rival_is_shown_with_a_higher_score_than_the_chosen_cell() {
        for rows in [&["1"][..], &["3"], &["01", "12"], &["H1", "1H"], &["", "H2"]] {
            let candidates = explained(&expert(rows)).candidates;
            assert!(candidates.len() > 1, "{rows:?}");
            assert!(
                candidates.iter().all(|rival| rival.score <= Some(1.0 + 1e-6)),
                "{candidates:?}"
            );
        }
    }

    #[test]
    fn an_unavoidable_fifty_fifty_comes_before_safer_cells() {
        // One of three cells is a mine, and the interior has about one in five.
        let guess = explained(&expert(&["HHF", "25F", "FHF"]));
        let cells = vec![Cell { x: 0, y: 0 }, Cell { x: 1, y: 0 }];
        assert_eq!(guess.reason, Reason::FiftyFifty { cells });
        assert!((guess.candidates[0].chance - 1.0 / 3.0).abs() < 1e-12);
    }

    #[test]
    fn a_small_area_is_put_off() {
        // The two cells of the corner are walled in, and as safe as the interior.
        let (knowledge, chances) = solved(&expert(&["HHF", "FFF"]));
        let lookahead = Lookahead::new(&Situation::new(&knowledge, &chances)).unwrap();
        let cells = lookahead.ranking.iter().map(|ranked| knowledge.cell(ranked.contender.place));
        assert_eq!(cells.filter(|cell| cell.y == 0 && cell.x < 2).count(), 0);
    }

    #[test]
    fn a_common_position_gets_many_samples_and_a_vast_board_none() {
        let sample_count = |text: &str| {
            let (knowledge, chances) = solved(text);
            sample_count(&Situation::new(&knowledge, &chances))
        };
        assert_eq!(sample_count(&expert(&["1"])), MAX_SAMPLES);
        assert_eq!(sample_count(&expert(&["", "", "HH7"])), 1);
        assert_eq!(sample_count(&format!("200000x1x9\n1{}\n", "H".repeat(199_999))), 0);
    }
}
