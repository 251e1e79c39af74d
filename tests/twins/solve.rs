use puzl::minesweeper::{Clearing, Game, Mines, Move, Position, Recipe, State, plain};
use puzl::util::random::Random;
use puzl::{Cell, Silent, Size};

use crate::pick;

fn position(text: &str) -> Position {
    Position::read(text.as_bytes(), &Silent).unwrap()
}

/// The rows of a position with at most 13 hidden cells, now and then with a wrong clue or flag,
/// and about its number of mines.
fn random_rows(random: &mut Random) -> (Vec<String>, usize) {
    let size = Size { width: 1 + random.index(6), height: 1 + random.index(4) };
    let field = Recipe::new(size, Mines::Percent(35.0), Clearing::None)
        .unwrap()
        .deal(random.bits())
        .unwrap();
    let (mut rows, mut hidden, odds) =
        (vec![String::new(); size.height], 0, pick(random, &[2, 3, 5]));
    for cell in size.cells() {
        let is_hidden = hidden < 13 && random.below(if field.is_mine(cell) { 9 } else { odds }) > 0;
        hidden += usize::from(is_hidden);
        rows[cell.y].push(match () {
            () if is_hidden => 'H',
            () if random.below(40) == 0 => pick(random, &['F', '1', '2', '3']),
            () if field.is_mine(cell) => 'F',
            () => char::from(b'0' + field.clue(cell)),
        });
    }
    (rows, field.mines() + pick(random, &[0, 0, 0, 0, 1, 3]))
}

#[test]
fn chances_agree_with_trying_every_layout() {
    let (mut random, mut impossible) = (Random::new(1), 0);
    for round in 0..2_500 {
        let (rows, mines) = random_rows(&mut random);
        let bare = position(&rows.join("\n"));
        let position = if round % 5 == 0 { bare } else { bare.with_mines(mines as u64) };
        let (solution, expected) = (position.solve().unwrap().ok(), plain::chances(&position));
        assert_eq!(solution.is_some(), expected.is_some(), "{position}");
        let Some((solution, expected)) = solution.zip(expected) else {
            impossible += 1;
            continue;
        };
        for &(cell, chance) in &expected {
            match (solution.chance(cell), position.mines()) {
                (found, _) if chance == 0.0 || chance == 1.0 => {
                    assert_eq!(found, Some(chance), "{cell}\n{position}")
                }
                (found, None) => assert_eq!(found, None, "{cell}\n{position}"),
                (found, _) => {
                    assert!((found.unwrap() - chance).abs() < 1e-12, "{cell}\n{position}")
                }
            }
        }
        let has_move = expected
            .iter()
            .any(|&(_, chance)| chance == 0.0 || chance < 1.0 && position.mines().is_some());
        assert_eq!(
            solution.best().is_some_and(|cell| solution.chance(cell).unwrap() < 1.0),
            has_move,
            "{position}"
        );
    }
    assert!((100..1_000).contains(&impossible), "{impossible}");
}

#[test]
fn parts_in_a_vast_sea_have_the_chances_of_the_formula() {
    // Each `1H1` has one mine in the 3 cells that its clues share, or one in each clue's own 5.
    let (parts, cells, mines) = (400, 1_000 * 1_000, 200_000);
    let mut rows = vec!["H".repeat(1_000); 1_000];
    (0..4).for_each(|strip| rows[3 * strip + 1] = "H1H1H".repeat(parts / 4) + &"H".repeat(500));
    let solution = position(&rows.join("\n")).with_mines(mines as u64).solve().unwrap().unwrap();
    let sea = (cells - 15 * parts) as f64;
    let (mut weight, mut all, mut shared) = (1e-200, 0.0, 0.0);
    for doubles in 0..=parts {
        let (singles, in_sea) =
            ((parts - doubles) as f64, f64::from(mines) - (parts + doubles) as f64);
        (all, shared) = (all + weight, shared + weight * singles);
        weight *= singles / (doubles + 1) as f64 * 25.0 / 3.0 * in_sea / (sea - in_sea + 1.0);
    }
    let expected = shared / all / (3 * parts) as f64;
    assert!((solution.chance(Cell { x: 2, y: 1 }).unwrap() - expected).abs() < 1e-10);
}

#[test]
fn a_chance_too_small_for_a_float_is_not_called_safe() {
    // This chain has two layouts, of 200 mines and of 401. The second leaves the sea empty, so its
    // chance is about 1 in 10^829.
    let chain = ["FFHF", "FF5F", "H6H6", "FFFF"]
        .map(|link| format!("{:H<1000}", link.repeat(200) + &link[..1]));
    let text = chain.join("\n") + &format!("\n{}", "H".repeat(1_000)).repeat(996);
    let solution = position(&text)
        .with_mines(text.matches('F').count() as u64 + 401)
        .solve()
        .unwrap()
        .unwrap();
    let [rare, usual] = [0, 2].map(|x| solution.chance(Cell { x, y: 2 }).unwrap());
    assert!(0.0 < rare && rare < 1e-300 && 0.999_999 < usual && usual < 1.0, "{rare} {usual}");
    assert_eq!(solution.safe().chain(solution.mines()).count(), 0);
}

#[test]
fn every_no_guess_field_is_cleared_without_a_guess() {
    let mut random = Random::new(2);
    for seed in 0..120 {
        let (width, height, mines) = pick(
            &mut random,
            &[(9, 9, 10), (30, 16, 99), (30, 16, 170), (5, 4, 5), (20, 3, 9), (3, 3, 0)],
        );
        let (size, start) =
            (Size { width, height }, Cell { x: random.index(width), y: random.index(height) });
        let field = Recipe::new(size, Mines::Exactly(mines), Clearing::Around(start))
            .unwrap()
            .deal_no_guess(seed)
            .unwrap()
            .unwrap();
        assert!(field.mines() as u64 == mines && field.clue(start) == 0);
        let (mut game, mut safe) = (Game::new(field), vec![start]);
        while !safe.is_empty() {
            // One cell may open the next along with it, so a move may be refused.
            safe.into_iter().for_each(|cell| _ = game.play(Move::Open(cell)));
            safe = game.position().solve().unwrap().unwrap().safe().collect();
        }
        assert_eq!(game.state(), State::Won, "seed {seed}\n{}", game.position());
    }
}

#[test]
fn undo_takes_back_exactly_one_move() {
    let (mut random, size) = (Random::new(3), Size { width: 6, height: 5 });
    for seed in 0..200 {
        let mut game = Game::new(
            Recipe::new(size, Mines::Exactly(4), Clearing::None).unwrap().deal(seed).unwrap(),
        );
        let mut past = vec![];
        for _ in 0..40 {
            let before = (game.position().clone(), game.state(), game.mines_left());
            let moves = [Move::Open, Move::Flag, Move::Flag, Move::Chord];
            let action = pick(&mut random, &moves)(size.cell(random.index(30)));
            past.extend(game.play(action).is_ok().then_some(before));
        }
        while let Some(before) = past.pop() {
            assert!(
                game.undo() && (game.position().clone(), game.state(), game.mines_left()) == before
            );
        }
        assert!(!game.undo());
    }
}
