//! Fitting the credits, by paired rollouts. At each guess the best few cells are all tried on the
//! same board, and each game is played to its end. The differences in how they fare are regressed
//! on the differences in their values and terms.

use super::super::playable::Playable;
use super::super::tree::Tree;
use super::super::weights::{FITTED, Weights};
use super::super::{Lookahead, MAX_WORK};
use super::games;
use super::least_squares::LeastSquares;
use crate::minesweeper::guess::situation::Situation;
use crate::minesweeper::logic::Player;

const GAMES: u64 = 100_000;

/// The search's threshold, about that of the rounds in which most guesses are decided.
const THRESHOLD: f64 = 0.02;

/// The cells that are tried beside the best.
const RIVALS: usize = 3;

/// The standard errors by which a weight may be off before it counts as out of date.
const MAX_ERRORS: f64 = 4.0;

#[test]
#[ignore = "it fits the weights, which takes half an hour"]
fn fit() {
    let mut regression = LeastSquares::new();
    for player in games::openings(GAMES) {
        games::play_on(player, |player, situation, lookahead| {
            compare(player, situation, lookahead, &mut regression);
        });
    }
    // The first weight turns a value into a chance to win, and credits are in units of value.
    let [scale, weights @ ..] = regression.weights();
    let [scale_error, errors @ ..] = regression.errors();
    let present = [
        ("survives_two", FITTED.survives_two),
        ("fifty_fifty_cell", FITTED.fifty_fifty_cell),
        ("fifty_fifty_witness", FITTED.fifty_fifty_witness),
        ("interior", FITTED.interior),
    ];
    let mut is_up_to_date = true;
    for (index, (name, present)) in present.into_iter().enumerate() {
        let fitted = weights[index] / scale;
        let error = errors[index].hypot(present * scale_error) / scale.abs();
        println!("{name}: {fitted:.3} ± {error:.3}");
        is_up_to_date &= (fitted - present).abs() < MAX_ERRORS * error;
    }
    assert!(is_up_to_date);
}

/// Adds a sample for each rival of the best cell.
fn compare(
    player: &Player,
    situation: &Situation<'_>,
    lookahead: &Lookahead,
    regression: &mut LeastSquares<5>,
) {
    let playable = Playable::of(situation.knowledge);
    // The values from these two trees differ by the chance that the second move is a mine.
    let weights = [0.0, 1.0].map(|survives_two| Weights { survives_two, ..FITTED });
    let mut trees =
        weights.each_ref().map(|weights| Tree::new(situation, &playable, weights, MAX_WORK));
    trees.iter_mut().for_each(|tree| tree.threshold = THRESHOLD);
    let mut trials = lookahead.ranking.iter().take(1 + RIVALS).map_while(|ranked| {
        let place = ranked.contender.place;
        let [cell, witness, interior] = ranked.contender.terms;
        let [value, cautious_value] =
            trees.each_mut().map(|tree| tree.first_move_value(place, f64::MIN).ok());
        let survives_two = ranked.contender.safety - (value? - cautious_value?);
        let terms = [value?, survives_two, cell, witness, interior];
        let mut branch = player.clone();
        branch.open(place);
        Some((terms, games::play_on(branch, |_, _, _| {}) - games::luck(player, situation, place)))
    });
    let Some((best_terms, best_outcome)) = trials.next() else { return };
    for (terms, outcome) in trials {
        regression.add(
            std::array::from_fn(|term| terms[term] - best_terms[term]),
            outcome - best_outcome,
        );
    }
}
