//! Fitting the weights. Each of two ignored tests prints what it finds, to be copied into `mod.rs`,
//! and fails if the weights there are out of date. `FIT_GAMES` sets the number of games, in place
//! of each one's default.
//!
//! ```sh
//! cargo test --release --lib danger::fit -- --ignored --nocapture     # about a minute
//! cargo test --release --lib credits::fit -- --ignored --nocapture    # about ten minutes
//! ```
//!
//! Fit [`danger`] first, since [`credits`] corrects what the search with those weights gets wrong.

use std::array;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::least_squares::LeastSquares;
use self::quick_guess::{QuickGuess, usual_win_chance};
use super::{BREAKTHROUGH_CELLS, CREDITS, DANGER, DangerWeights, TERM_COUNT, Terms};
use crate::minesweeper::guess::endgame::{Endgame, MAX_LAYOUTS};
use crate::minesweeper::guess::expectimax::{Tree, key_after, suppose};
use crate::minesweeper::guess::lookahead::{self, Contender, Context, ROUNDS};
use crate::minesweeper::guess::outlook::Outlook;
use crate::minesweeper::guess::situation::{Playable, Situation};
use crate::minesweeper::logic::Player;
use crate::minesweeper::solve::{Chances, Fact, Knowledge, Place};
use crate::minesweeper::{Field, FirstClick, Game, Level, Series};
use crate::util::random::Random;

/// Fitting the estimate of danger, by fitted value iteration: what is seen at a glance should be
/// what a short search finds. That search ends in estimates too, so the fit is repeated.
mod danger {
    use super::*;

    const GAMES: u64 = 10_000;
    const ITERATIONS: usize = 3;

    /// The search's threshold. It makes it go two moves deep along the likelier lines.
    const THRESHOLD: f64 = 0.06;

    /// The mean change of an estimate from which the weights count as out of date.
    const MAX_MEAN_CHANGE: f64 = 0.015;

    /// A position after a guess that neither lost nor broke through.
    struct Example {
        knowledge: Knowledge,
        chances: Chances,
        playable: Playable,
        outlook: Outlook,
    }

    #[test]
    #[ignore = "it fits the weights, which takes a minute"]
    fn fit() {
        let examples = examples();
        let mut weights = DANGER;
        for _ in 0..ITERATIONS {
            let mut regressions = [LeastSquares::new(); BREAKTHROUGH_CELLS];
            for example in &examples {
                if let Some(danger) = searched_danger(example, &weights) {
                    regressions[example.outlook.safe_cells].add(example.outlook.terms(), danger);
                }
            }
            weights = regressions.map(|regression| regression.weights());
            println!("danger: {:.3?}", weights);
            println!("missing by {:.3?}", regressions.map(|regression| regression.residual()));
        }
        let change = |example: &Example| {
            (example.outlook.danger(&weights) - example.outlook.danger(&DANGER)).abs()
        };
        let mean_change = examples.iter().map(change).sum::<f64>() / examples.len() as f64;
        assert!(
            mean_change < MAX_MEAN_CHANGE,
            "the estimates changed by {mean_change:.4} on average"
        );
    }

    fn examples() -> Vec<Example> {
        let mut examples = vec![];
        for game in 0..games::count(GAMES) {
            games::play(game, |field, situation, guess| {
                let cell = situation.knowledge.cell(guess);
                if field.is_mine(cell) {
                    return;
                }
                let after = suppose(situation.knowledge, guess, field.clue(cell));
                let (knowledge, chances) = after.unwrap().unwrap();
                let playable = Playable::of(situation.knowledge);
                if let Some(outlook) = Outlook::of(&knowledge, &chances, &playable) {
                    examples.push(Example { knowledge, chances, playable, outlook });
                }
            });
        }
        examples
    }

    /// The danger after the best of the example's moves, if it has any.
    fn searched_danger(example: &Example, weights: &DangerWeights) -> Option<f64> {
        let situation = Situation::new(&example.knowledge, &example.chances);
        let mut tree = Tree::new(&situation, &example.playable);
        tree.weights = *weights;
        tree.threshold = THRESHOLD;
        let mut best = 0.0f64;
        for next in &example.outlook.moves {
            best = best.max(tree.first_move_value(next.place, best).ok()?);
        }
        (best > 0.0).then_some(1.0 - best)
    }
}

/// Fitting the credits, by paired [`rollouts`]. In each position the best few cells
/// are all played out, and the differences in how they fare are regressed on the differences in
/// their values and terms.
///
/// It also prints what each term gains: how much better the chosen cells fare with it than with
/// weights that are fitted without it. A term whose gain is within its error should go.
mod credits {
    use super::*;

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
        let positions_of = |game| {
            let mut positions = vec![];
            // The streams below `game_count` deal the boards.
            let mut random = Random::stream(games::SEED, game_count + game);
            games::play(game, |_, situation, _| positions.extend(trials(situation, &mut random)));
            positions
        };
        let positions: Vec<Vec<Trial>> =
            (0..game_count).into_par_iter().flat_map_iter(positions_of).collect();

        // The first weight turns a value into a chance to win, and credits are in units of value.
        let regression = regress(&positions, None);
        let [scale, weights @ ..] = regression.weights();
        let [_, errors @ ..] = regression.errors();
        let [weights, errors] = [weights, errors].map(|all| all.map(|number| number / scale));
        let gains: [_; TERM_COUNT] = array::from_fn(|term| gain(&positions, 1 + term, game_count));
        println!("from {} positions", positions.len());
        println!("credits: {:.3?}", named(weights));
        println!("their errors: {:.3?}", named(errors));
        println!("gains in points a game: {:.3?}", named(gains.map(|(mean, _)| mean)));
        println!("their errors: {:.3?}", named(gains.map(|(_, error)| error)));

        let present = CREDITS.to_array();
        assert!(
            (0..TERM_COUNT)
                .all(|term| (weights[term] - present[term]).abs() < MAX_ERRORS * errors[term])
        );
    }

    fn named(numbers: [f64; TERM_COUNT]) -> Terms {
        let mut terms = Terms::default();
        terms.each_mut().into_iter().zip(numbers).for_each(|(term, number)| *term = number);
        terms
    }

    /// The best few cells of a position, if there is a choice and the search has work enough.
    fn trials(situation: &Situation<'_>, random: &mut Random) -> Option<Vec<Trial>> {
        if situation.share_of_all_boards() > MAX_SHARE_OF_BOARDS {
            return None;
        }
        let context = Context::new(situation, lookahead::sample_count(situation));
        let ranking = lookahead::rank(&context);
        let distinct = ranking.iter().filter(|ranked| !ranked.is_mirror_image);
        let contenders: Vec<_> = distinct.take(CELLS).map(|ranked| ranked.contender).collect();
        if contenders.len() < 2 {
            return None;
        }
        let places: Vec<_> = contenders.iter().map(|contender| contender.place).collect();
        let chances_to_win = rollouts::chances_to_win(situation, &places, LAYOUTS, random);

        let mut tree = Tree::new(situation, &context.playable);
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
            let mean = |of: &dyn Fn(&Trial) -> f64| {
                trials.iter().map(of).sum::<f64>() / trials.len() as f64
            };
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
}

/// *Rollouts*: playing a position to its end on many layouts, to see how each guess really fares.
/// Unlike a playout, a rollout goes on guessing until the game ends.
///
/// Two guesses seldom differ by more than a point, and a win or a loss is far too noisy to show
/// that. So a rollout gives an estimate with the same mean and much less noise:
///
/// - All guesses are tried on the same layouts, and games that meet share the rest.
/// - A small endgame counts with its exact chance, and its cells are then revealed.
/// - The *luck* of each guess is taken off: how much better it turned out than it does on average.
///   That is a control variate, and its mean is 0.
mod rollouts {
    use super::*;

    /// Endgames of more layouts than this would take most of the time.
    const MAX_ENDGAME_LAYOUTS: usize = 400;

    /// The mean chance to win after each of `guesses`, over this many random `layouts`.
    pub(super) fn chances_to_win(
        situation: &Situation<'_>,
        guesses: &[Place],
        layouts: usize,
        random: &mut Random,
    ) -> Vec<f64> {
        let knowledge = situation.knowledge;
        let known_mines =
            (0..knowledge.place_count()).map(|place| knowledge.fact(place) == Fact::Mine);
        let mut drawn = vec![Vec::from_iter(known_mines); layouts];
        knowledge.draw_layouts(layouts, random, |draw, place| drawn[draw][place] = true).unwrap();

        let guesses = Vec::from_iter(guesses.iter().map(|&place| QuickGuess::at(situation, place)));
        let mut means = vec![0.0; guesses.len()];
        let mut later_guesses = FxHashMap::default();
        for is_mine in drawn {
            let outcomes = FxHashMap::default();
            let mut rollout = Rollout { is_mine, later_guesses: &mut later_guesses, outcomes };
            for (mean, &guess) in means.iter_mut().zip(&guesses) {
                let start = Progress { knowledge: knowledge.clone(), key: 0 };
                *mean += rollout.outcome_of(start, guess) / layouts as f64;
            }
        }
        means
    }

    /// How far a game has come.
    struct Progress {
        knowledge: Knowledge,
        /// See [`key_after`].
        key: u64,
    }

    /// The games on one layout.
    struct Rollout<'a> {
        /// By place.
        is_mine: Vec<bool>,
        /// By key, the guess that is made in a position, whatever the layout.
        later_guesses: &'a mut FxHashMap<u64, QuickGuess>,
        /// By key, how a position ends on this layout.
        outcomes: FxHashMap<u64, f64>,
    }

    impl Rollout<'_> {
        fn outcome_of(&mut self, mut game: Progress, guess: QuickGuess) -> f64 {
            if self.is_mine[guess.place] {
                return guess.mean_worth;
            }
            let clue = self.open(&mut game, guess.place);
            let luck = guess.worth_by_clue[usize::from(clue)] - guess.mean_worth;
            self.outcome(game) - luck
        }

        fn outcome(&mut self, mut game: Progress) -> f64 {
            let Some(chances) = self.open_all_safe_cells(&mut game) else { return 1.0 };
            let key = game.key;
            if let Some(&outcome) = self.outcomes.get(&key) {
                return outcome;
            }
            let situation = Situation::new(&game.knowledge, &chances);
            let outcome = if let Some(endgame) = Endgame::find(&situation, MAX_ENDGAME_LAYOUTS) {
                let chance_to_win = endgame.wins as f64 / endgame.layouts as f64;
                for place in endgame.places {
                    match self.is_mine[place] {
                        true => game.knowledge.settle(place, Fact::Mine),
                        false => _ = self.open(&mut game, place),
                    }
                }
                chance_to_win * self.outcome(game)
            } else {
                let choose = || QuickGuess::best(&situation);
                let guess = *self.later_guesses.entry(key).or_insert_with(choose);
                self.outcome_of(game, guess)
            };
            self.outcomes.insert(key, outcome);
            outcome
        }

        /// Gives the chances once no cell is safe, or `None` if the game is won.
        fn open_all_safe_cells(&self, game: &mut Progress) -> Option<Chances> {
            loop {
                game.knowledge.propagate().unwrap();
                let safe = game.knowledge.take_safe().or_else(|| {
                    game.knowledge.deduce().unwrap();
                    game.knowledge.take_safe()
                });
                if let Some(place) = safe {
                    self.open(game, place);
                    continue;
                }
                let unknown = game.knowledge.unknown_count();
                if unknown == 0 {
                    return None;
                }
                game.knowledge.sort_clues();
                let chances = game.knowledge.chances().unwrap();
                game.knowledge.settle_certain(&chances).unwrap();
                if game.knowledge.unknown_count() == unknown {
                    return Some(chances);
                }
            }
        }

        /// Opens a safe cell, and gives its clue.
        fn open(&self, game: &mut Progress, place: Place) -> u8 {
            let clue =
                game.knowledge.around(place).iter().filter(|&&near| self.is_mine[near]).count();
            game.knowledge.reveal(place, clue as u8);
            game.key = key_after(game.key, place, clue as u8);
            clue as u8
        }
    }

    /// A wrong control variate would bias every weight, so the mean is held to an exact value.
    #[test]
    fn rollouts_give_the_chance_to_win_on_average() {
        use crate::minesweeper::guess::tests::solved;

        // An end of the row wins two of three layouts, and the middle only one.
        let (knowledge, chances) = solved("3x1x1\nHHH\n");
        let guesses: Vec<Place> = knowledge.unknown().take(2).collect();
        let situation = Situation::new(&knowledge, &chances);
        let means = chances_to_win(&situation, &guesses, 2_000, &mut Random::new(1));
        assert!(
            (means[0] - 2.0 / 3.0).abs() < 0.03 && (means[1] - 1.0 / 3.0).abs() < 0.03,
            "{means:?}"
        );
    }
}

/// The games that are learnt from.
mod games {
    use super::*;

    /// Win rates must not be measured on this seed.
    pub(super) const SEED: u64 = 101;

    /// The number of games to learn from: `FIT_GAMES` if that is set, and otherwise `default`.
    pub(super) fn count(default: u64) -> u64 {
        std::env::var("FIT_GAMES").map_or(default, |games| games.parse().unwrap())
    }

    /// Plays expert game number `game`, from a safe start if that is even and an open one if it is odd.
    /// `visit` is shown each guess that is made by lookahead.
    pub(super) fn play(game: u64, mut visit: impl FnMut(&Field, &Situation<'_>, Place)) {
        let first_click = [FirstClick::Safe, FirstClick::Open][game as usize % 2];
        let series =
            Series::new(Level::Expert.size(), Level::Expert.mines(), first_click, SEED).unwrap();
        let mut player = Player::new(Game::new(series.field(game)));
        player.open(player.knowledge.place(series.start()));
        while let Some(chances) = player.open_all_safe_cells().unwrap() {
            let situation = Situation::new(&player.knowledge, &chances);
            let guess = Endgame::find(&situation, MAX_LAYOUTS)
                .map(|endgame| endgame.best())
                .unwrap_or_else(|| {
                    let guess = QuickGuess::best(&situation).place;
                    visit(player.game.dealt_field().unwrap(), &situation, guess);
                    guess
                });
            player.open(guess);
        }
    }
}

/// The guesses of the games that are learnt from. They look one move ahead and use no samples,
/// which is many times as quick as the whole lookahead, and nearly as good.
mod quick_guess {
    use super::*;

    /// The most cells that are compared.
    const CONTENDERS: usize = 8;

    /// A cell to open, with about the chance to win after each clue that it may show.
    #[derive(Clone, Copy)]
    pub(super) struct QuickGuess {
        pub(super) place: Place,
        pub(super) worth_by_clue: [f64; 9],
        /// The mean of those, where a mine is worth 0.
        pub(super) mean_worth: f64,
    }

    impl QuickGuess {
        pub(super) fn best(situation: &Situation<'_>) -> Self {
            let context = Context::new(situation, 0);
            let mut tree = Tree::new(situation, &context.playable);
            let (mut best_place, mut best_score) = (None, f64::MIN);
            for contender in lookahead::contenders(&context).into_iter().take(CONTENDERS) {
                let to_beat = best_score - contender.credit;
                let value = tree.first_move_value(contender.place, to_beat).unwrap();
                if value > to_beat {
                    (best_place, best_score) = (Some(contender.place), value + contender.credit);
                }
            }
            Self::from_tree(&mut tree, best_place.unwrap())
        }

        pub(super) fn at(situation: &Situation<'_>, place: Place) -> Self {
            let playable = Playable::of(situation.knowledge);
            Self::from_tree(&mut Tree::new(situation, &playable), place)
        }

        fn from_tree(tree: &mut Tree<'_>, place: Place) -> Self {
            let root = tree.root.clone();
            let mut guess = Self { place, worth_by_clue: [0.0; 9], mean_worth: 0.0 };
            for mines in 0..=root.knowledge.unknown_around(place).len() as u8 {
                let Some(child) = tree.child(&root, place, mines).unwrap() else { continue };
                let worth = (1.0 - child.danger) * usual_win_chance(&root.knowledge);
                guess.worth_by_clue[usize::from(root.knowledge.mines_around(place) + mines)] =
                    worth;
                guess.mean_worth += worth * child.layouts.divided_by(root.layouts);
            }
            guess
        }
    }

    /// Roughly the chance to win an expert game that has just broken through: about 0.58 at the start
    /// and 0.8 near the end. It only has to be rough, since it scales all cells of a position alike.
    pub(super) fn usual_win_chance(knowledge: &Knowledge) -> f64 {
        let unknown = knowledge.unknown_count() as f64;
        let share_unknown = unknown / knowledge.size().area() as f64;
        let relative_density = knowledge.mines_left().unwrap() as f64 / unknown / (99.0 / 480.0);
        (-(0.22 + 0.33 * share_unknown) * relative_density.powi(2)).exp().max(0.25)
    }
}

/// Linear regression, by the normal equations.
mod least_squares {
    use super::*;

    /// Added to the diagonal, so that terms that always agree share their weight.
    const RIDGE: f64 = 1e-4;

    /// The sums over all samples that a regression on `N` terms needs.
    #[derive(Clone, Copy)]
    pub(super) struct LeastSquares<const N: usize> {
        term_products: [[f64; N]; N],
        target_products: [f64; N],
        target_squares: f64,
        samples: f64,
    }

    impl<const N: usize> LeastSquares<N> {
        pub(super) fn new() -> Self {
            Self {
                term_products: [[0.0; N]; N],
                target_products: [0.0; N],
                target_squares: 0.0,
                samples: 0.0,
            }
        }

        pub(super) fn add(&mut self, terms: [f64; N], target: f64) {
            for (row, term) in terms.into_iter().enumerate() {
                for (sum, other) in self.term_products[row].iter_mut().zip(terms) {
                    *sum += term * other;
                }
                self.target_products[row] += term * target;
            }
            self.target_squares += target * target;
            self.samples += 1.0;
        }

        /// The weights whose sums of terms come closest to the targets.
        pub(super) fn weights(&self) -> [f64; N] {
            self.solve(self.target_products)
        }

        /// The root mean square of what those sums miss the targets by.
        pub(super) fn residual(&self) -> f64 {
            let products = self.weights().into_iter().zip(self.target_products);
            let explained: f64 = products.map(|(weight, product)| weight * product).sum();
            ((self.target_squares - explained).max(0.0) / self.samples).sqrt()
        }

        /// The standard error of each weight, if the samples are independent.
        pub(super) fn errors(&self) -> [f64; N] {
            array::from_fn(|term| {
                let unit = array::from_fn(|other| f64::from(other == term));
                self.residual() * self.solve(unit)[term].sqrt()
            })
        }

        /// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
        fn solve(&self, mut right: [f64; N]) -> [f64; N] {
            let mut matrix = self.term_products;
            (0..N).for_each(|term| matrix[term][term] += RIDGE);
            for pivot in 0..N {
                for row in (0..N).filter(|&row| row != pivot) {
                    let factor = matrix[row][pivot] / matrix[pivot][pivot];
                    matrix[row] = array::from_fn(|column| {
                        matrix[row][column] - factor * matrix[pivot][column]
                    });
                    right[row] -= factor * right[pivot];
                }
            }
            array::from_fn(|term| right[term] / matrix[term][term])
        }
    }

    #[test]
    fn a_line_is_fitted_with_its_errors() {
        let mut regression = LeastSquares::new();
        for (x, y) in [(-1.0, 0.0), (-1.0, 2.0), (1.0, 4.0), (1.0, 6.0)] {
            regression.add([1.0, x], y);
        }
        assert_eq!(
            format!("{:.3?} {:.3?}", regression.weights(), regression.errors()),
            "[3.000, 2.000] [0.500, 0.500]"
        );
    }
}
