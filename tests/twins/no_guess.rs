//! No-guess fields, played by the exact solver.

use puzl::minesweeper::{Clearing, Game, Mines, Move, Recipe, State};
use puzl::{Cell, Random, Size};

use crate::pick;

#[test]
fn every_no_guess_field_is_cleared_without_a_guess() {
    let mut random = Random::new(2);
    for seed in 0..120 {
        let (width, height, mines) = pick(
            &mut random,
            &[
                (9, 9, 10),
                (30, 16, 99),
                (30, 16, 170),
                (30, 16, 200),
                (30, 16, 260),
                (5, 60, 70),
                (5, 4, 5),
                (20, 3, 9),
                (3, 3, 0),
            ],
        );
        let size = Size { width, height };
        let start = Cell { x: random.index(width), y: random.index(height) };
        let recipe = Recipe::new(size, Mines::Exactly(mines), Clearing::Around(start)).unwrap();
        let field = recipe.deal_no_guess(seed).unwrap().unwrap();
        assert_eq!(field.mines() as u64, mines);
        assert_eq!(field.clue(start), 0);

        let mut game = Game::new(field);
        let mut safe = vec![start];
        while !safe.is_empty() {
            for cell in safe {
                // One cell may open the next along with it, so a move may be refused.
                _ = game.play(Move::Open(cell));
            }
            safe = game.position().solve().unwrap().unwrap().safe().collect();
        }
        assert_eq!(game.state(), State::Won, "seed {seed}\n{}", game.position());
    }
}
