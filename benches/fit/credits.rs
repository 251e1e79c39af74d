//! Fitting the credits, by paired [rollouts](super::rollouts). In each position the best few cells
//! are all played out, and the differences in how they fare are regressed on the differences in
//! their values and terms.
//!
//! It also prints what each term gains: how much better the chosen cells fare with it than with
//! weights that are fitted without it. A term whose gain is within its error should go.

use std::array;

use super::super::contenders::Contender;
use super::super::context::{self, Context, MAX_WORK};
use super::super::rounds::{self, ROUNDS};
use super::super::terms::{TERM_COUNT, Terms};
use super::super::tree::Tree;
use super::super::weights::FITTED;
use super::least_squares::LeastSquares;
use super::quick_guess::usual_win_chance;
use super::{games, rollouts};
use crate::minesweeper::guess::situation::Situation;
use crate::monitor::Silent;
use crate::util::parallel;
use crate::util::random::Random;

const GAMES: u64 = 9_000;

/// The cells that are tried in a position, and the layouts that each is tried on.
const CELLS: usize = 4;
const LAYOUTS: usize = 100;

/// A position that fits more than this share of all boards is left out. The same few would come up
/// again and again, and the weights would be fitted to their quirks.
const MAX_SHARE_OF_BOARDS: f64 = 0.001;

/// The standard errors by which a weight may be off before it counts as out of date.
const MAX_ERRORS: f64 = 4.0;

/// The value in the search, and then the terms.
const INPUTS: usize = 1 + TERM_COUNT;

/// One cell of a position. Both fields are in units of the chance to win.
struct Trial {
    inputs: [f64; INPUTS],
    chance_to_win: f64,
}

#[test]
#[ignore = "it fits the weights, which takes about twenty minutes of processor time"]
fn fit() {
    let game_count = games::count(GAMES);
    let add_game = |positions: &mut Vec<Vec<Trial>>, game| {
        // The streams below `game_count` deal the boards.
        let mut random = Random::stream(games::SEED, game_count + game);
        games::play(game, |_, situation, _| positions.extend(trials(situation, &mut random)));
        Ok(())
    };
    let by_thread = parallel::run_jobs(game_count, &Silent, Vec::new, add_game).unwrap();
    let positions: Vec<Vec<Trial>> = by_thread.into_iter().flatten().collect();

    // The first weight turns a value into a chance to win, and credits are in units of value.
    let regression = regress(&positions, None);
    let [scale, weights @ ..] = regression.weights();
    let [_, errors @ ..] = regression.errors();
    let [weights, errors] = [weights, errors].map(|all| all.map(|number| number / scale));
    let gains: [_; TERM_COUNT] = array::from_fn(|term| gain(&positions, 1 + term, game_count));
    println!("from {} positions", positions.len());
    println!("credits: {:.3?}", Terms::from_array(weights));
    println!("their errors: {:.3?}", Terms::from_array(errors));
    println!("gains in points a game: {:.3?}", Terms::from_array(gains.map(|(mean, _)| mean)));
    println!("their errors: {:.3?}", Terms::from_array(gains.map(|(_, error)| error)));

    let present = FITTED.credits.to_array();
    assert!(
        (0..TERM_COUNT)
            .all(|term| (weights[term] - present[term]).abs() < MAX_ERRORS * errors[term])
    );
}

/// The best few cells of a position, if there is a choice and the search has work enough.
fn trials(situation: &Situation<'_>, random: &mut Random) -> Option<Vec<Trial>> {
    if situation.share_of_all_boards() > MAX_SHARE_OF_BOARDS {
        return None;
    }
    let samples = context::samples(situation);
    let context = Context::new(situation, &samples);
    let ranking = rounds::rank(&context);
    let distinct = ranking.iter().filter(|ranked| !ranked.is_mirror_image);
    let contenders: Vec<_> = distinct.take(CELLS).map(|ranked| ranked.contender).collect();
    if contenders.len() < 2 {
        return None;
    }
    let places: Vec<_> = contenders.iter().map(|contender| contender.place).collect();
    let chances_to_win = rollouts::chances_to_win(situation, &places, LAYOUTS, random);

    let mut tree = Tree::new(situation, &context.playable, &FITTED, MAX_WORK);
    tree.threshold = ROUNDS[ROUNDS.len() - 1].threshold;
    let scale = usual_win_chance(situation.knowledge);
    let trial = |(contender, chance_to_win): (&Contender, f64)| {
        let mut inputs = [tree.first_move_value(contender.place, f64::MIN).ok()?; INPUTS];
        inputs[1..].copy_from_slice(&contender.all_terms(&context, &mut tree).ok()?.to_array());
        Some(Trial { inputs: inputs.map(|input| input * scale), chance_to_win })
    };
    contenders.iter().zip(chances_to_win).map(trial).collect()
}

/// Regresses how each cell differs from the mean of its position, `without` one input if that is
/// given.
fn regress(positions: &[Vec<Trial>], without: Option<usize>) -> LeastSquares<INPUTS> {
    let mut regression = LeastSquares::new();
    for trials in positions {
        let mean =
            |of: &dyn Fn(&Trial) -> f64| trials.iter().map(of).sum::<f64>() / trials.len() as f64;
        for trial in trials {
            let difference = |input: usize| match without == Some(input) {
                true => 0.0,
                false => trial.inputs[input] - mean(&|other| other.inputs[input]),
            };
            let outcome = trial.chance_to_win - mean(&|other| other.chance_to_win);
            regression.add(array::from_fn(difference), outcome);
        }
    }
    regression
}

/// What one `input` adds to the win rate, in points, and the standard error of that.
fn gain(positions: &[Vec<Trial>], input: usize, game_count: u64) -> (f64, f64) {
    let [with, without] =
        [None, Some(input)].map(|left_out| regress(positions, left_out).weights());
    let chosen = |trials: &[Trial], weights: [f64; INPUTS]| {
        let score =
            |trial: &Trial| trial.inputs.iter().zip(weights).map(|(a, b)| a * b).sum::<f64>();
        trials.iter().max_by(|a, b| score(a).total_cmp(&score(b))).unwrap().chance_to_win
    };
    let gains = positions.iter().map(|trials| chosen(trials, with) - chosen(trials, without));
    let (sum, squares) =
        gains.fold((0.0, 0.0), |(sum, squares), gain| (sum + gain, squares + gain * gain));
    let points_a_game = 100.0 / game_count as f64;
    (sum * points_a_game, f64::sqrt(squares) * points_a_game)
}
