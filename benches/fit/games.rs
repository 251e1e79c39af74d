//! The games that are learnt from. They are played by the lookahead's first round alone, which is
//! several times as quick as the whole, and nearly as good.

use super::super::weights::FITTED;
use super::super::{Lookahead, ROUNDS};
use crate::minesweeper::guess::endgame::Endgame;
use crate::minesweeper::guess::situation::Situation;
use crate::minesweeper::logic::Player;
use crate::minesweeper::solve::Place;
use crate::minesweeper::{FirstClick, Game, Mines, Series, State};
use crate::util::grid::Size;

/// Win rates must not be measured on this seed.
const SEED: u64 = 101;

/// About the chance to win an expert game after surviving a guess.
const TYPICAL_WIN_CHANCE: f64 = 0.55;

/// Expert games with their first click made, safe and open in turn.
pub(super) fn openings(default_games: u64) -> impl Iterator<Item = Player> {
    let games = std::env::var("FIT_GAMES").map_or(default_games, |games| games.parse().unwrap());
    let series = [FirstClick::Safe, FirstClick::Open].map(|first_click| {
        Series::new(Size { width: 30, height: 16 }, Mines::Exactly(99), first_click, SEED).unwrap()
    });
    (0..games).map(move |game| {
        let series = &series[game as usize % 2];
        let mut player = Player::new(Game::new(series.field(game)));
        player.open(player.knowledge.place(series.start()));
        player
    })
}

/// Plays on, and shows `visit` each guess that is made by lookahead.
///
/// It gives an estimate of the chance to win, with the same mean as 1 for a win and 0 for a loss,
/// but far less noise: it stops at an endgame with the exact chance, and takes off each guess's
/// luck.
pub(super) fn play_on(
    mut player: Player,
    mut visit: impl FnMut(&Player, &Situation<'_>, &Lookahead),
) -> f64 {
    let mut total_luck = 0.0;
    while let Some(chances) = player.open_all_safe_cells().unwrap() {
        let situation = Situation::new(&player.knowledge, &chances);
        let guess = if let Some(endgame) = Endgame::find(&situation) {
            if let Some(chance) = endgame.chance_to_win_the_game(&situation) {
                return chance - total_luck;
            }
            endgame.best()
        } else {
            let lookahead = Lookahead::with(&situation, &FITTED, &ROUNDS[..1]).unwrap();
            visit(&player, &situation, &lookahead);
            lookahead.best()
        };
        total_luck += luck(&player, &situation, guess);
        player.open(guess);
    }
    f64::from(player.game.state() == State::Won) - total_luck
}

/// About what a guess at `place` adds to the chance to win by being safe or not. Its mean is 0.
pub(super) fn luck(player: &Player, situation: &Situation<'_>, place: Place) -> f64 {
    let is_mine = player.game.field().is_mine(player.knowledge.cell(place));
    TYPICAL_WIN_CHANCE * (situation.mine_chances[place] - f64::from(is_mine))
}
