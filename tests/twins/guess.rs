//! The solver's guesses, against naive play.

use puzl::Size;
use puzl::minesweeper::{FirstClick, Game, Mines, Move, Series, State};

fn series(width: usize, height: usize, mines: Mines, seed: u64) -> Series {
    Series::new(Size { width, height }, mines, FirstClick::Safe, seed).unwrap()
}

/// Whether a game is won by always opening the first cell that is least likely to be a mine.
fn naive_play_wins(series: &Series, number: u64) -> bool {
    let mut game = Game::new(series.field(number));
    game.play(Move::Open(series.start())).unwrap();
    while game.state() == State::Playing {
        let solution = game.position().solve().unwrap().unwrap();
        let cells = game.position().size().cells();
        let chances = cells.filter_map(|cell| Some((cell, solution.chance(cell)?)));
        let (safest, _) = chances.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        game.play(Move::Open(safest)).unwrap();
    }
    game.state() == State::Won
}

#[test]
fn the_solver_wins_clearly_more_than_naive_play_on_the_same_boards() {
    const GAMES: u64 = 1_000;
    let series = series(8, 8, Mines::Exactly(14), 3);
    let naive_wins = (0..GAMES).filter(|&number| naive_play_wins(&series, number)).count() as u64;
    let wins = series.simulate(GAMES).unwrap().wins();
    // The solver is about 55 ahead. A player no better than naive would be within 25 or so.
    assert!(wins >= naive_wins + 35, "{wins} against {naive_wins}");
}
