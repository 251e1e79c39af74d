//! The solver's guesses, against plain minimax and against naive play.

use puzl::minesweeper::{FirstClick, Game, Mines, Move, Reason, Series, State, plain, simulate};
use puzl::util::random::Random;
use puzl::{Silent, Size};

use crate::pick;

fn series(width: usize, height: usize, mines: Mines, seed: u64) -> Series {
    Series::new(Size { width, height }, mines, FirstClick::Safe, seed).unwrap()
}

#[test]
fn an_endgame_wins_as_many_layouts_as_plain_minimax() {
    let mut random = Random::new(1);
    let mut endgames = 0;
    for seed in 0..120 {
        let (width, height) = pick(&mut random, &[(4, 2), (3, 3), (7, 1), (5, 2)]);
        let series = series(width, height, Mines::Exactly(2 + random.below(3)), seed);
        let mut game = Game::new(series.field(0));
        game.play(Move::Open(series.start())).unwrap();
        let position = game.position();
        let Some(guess) = position.solve().unwrap().unwrap().guess() else { continue };
        assert!(matches!(guess.reason, Reason::Endgame { enclosed: None, .. }), "{position}");
        let plain_wins = plain::endgame_wins(position);
        for candidate in &guess.candidates {
            assert!(plain_wins.contains(&(candidate.cell, candidate.wins.unwrap())), "{position}");
        }
        let most_wins = plain_wins.iter().map(|&(_, wins)| wins).max();
        assert_eq!(guess.candidates[0].wins, most_wins, "{position}");
        endgames += 1;
    }
    assert!(endgames > 50, "{endgames}");
}

#[test]
fn playing_all_layouts_at_once_settles_as_many_cells_as_playing_each() {
    let mut random = Random::new(1);
    let mut compared = 0;
    for seed in 0..16 {
        let (width, height, mines) = pick(&mut random, &[(30, 16, 99), (9, 9, 20), (20, 2, 9)]);
        let series = series(width, height, Mines::Exactly(mines), seed);
        let (mut game, mut safe) = (Game::new(series.field(0)), vec![series.start()]);
        while !safe.is_empty() {
            safe.into_iter().for_each(|cell| _ = game.play(Move::Open(cell)));
            safe = game.position().solve().unwrap().unwrap().safe().collect();
        }
        let position = game.position();
        let Some(cell) = position.solve().unwrap().unwrap().best() else { continue };
        let at_once = plain::cells_deduced_at_once(position, cell);
        assert_eq!(at_once, plain::cells_deduced(position, cell), "{position}");
        compared += 1;
    }
    assert!(compared > 10, "{compared}");
}

#[test]
fn the_opening_book_changes_no_game() {
    for mines in [Mines::Exactly(30), Mines::Percent(30.0)] {
        let series = series(10, 10, mines, 2);
        assert_eq!(simulate(&series, 60, &Silent).unwrap(), plain::simulate(&series, 60).unwrap());
    }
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
    let wins = simulate(&series, GAMES, &Silent).unwrap().wins();
    // The solver is about 55 ahead. A player no better than naive would be within 25 or so.
    assert!(wins >= naive_wins + 35, "{wins} against {naive_wins}");
}
