//! Ranking the contenders by elimination, so that most of the work goes to the closest rivals.
//!
//! Each of the [`ROUNDS`] searches deeper than the one before, and lets fewer cells go on. If two
//! or more are left at the end, a final with [playouts](super::playout) decides between them.

use std::cmp::Reverse;

use super::contenders::{self, Contender};
use super::context::{Context, MAX_WORK};
use super::terms::Terms;
use super::tree::{OutOfWork, ROUNDING, Tree};
use super::weights::FITTED;

/// One round of the search.
pub(super) struct Round {
    /// The search stops at a position if the chance of getting there, times its danger, is below
    /// this. See [`tree`](super::tree).
    pub(super) threshold: f64,
    /// The cells whose scores are within this margin of the best go on, up to this many.
    margin: f64,
    max_survivors: usize,
}

/// The first round looks one move ahead, and the last about four.
pub(super) const ROUNDS: [Round; 4] = [
    Round { threshold: 1.0, margin: 0.05, max_survivors: 8 },
    Round { threshold: 0.04, margin: 0.03, max_survivors: 5 },
    Round { threshold: 0.012, margin: 0.02, max_survivors: 4 },
    Round { threshold: 0.005, margin: 0.015, max_survivors: 3 },
];

/// A contender, and how it has done.
pub(super) struct Ranked {
    pub(super) contender: Contender,
    /// Its value in the last search.
    value: f64,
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
    let mut ranking: Vec<Ranked> = contenders::list(context).into_iter().map(unscored).collect();

    let mut tree = Tree::new(context.situation, &context.playable, &FITTED, MAX_WORK);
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
        finalist.scores.push(finalist.value + terms.credit(&FITTED.credits));
    }
    sort_by_score(finalists);
}

/// Puts the highest score first. Cells whose scores differ only by rounding keep their order.
fn sort_by_score(ranking: &mut [Ranked]) {
    ranking.sort_by_key(|ranked| Reverse((ranked.score() / ROUNDING) as u64));
}
