//! The plain twin of [`deduction`](super::deduction), which plays one layout at a time and deduces
//! from the numbers, as a player would. The way in to the fast path stands beside it.

use super::{Counts, LayoutSet, SAMPLE_SIZE, Sample};
use crate::minesweeper::Position;
use crate::minesweeper::solve::{Fact, Knowledge, Place};
use crate::util::grid::Cell;
use crate::util::random::Random;

/// Opens or flags the uncertain `cell` in each layout of a sample, and deduces on from there. Gives
/// the share of the layouts in which that settles no cell, one cell, and so on up to 63.
///
/// # Panics
///
/// Unless `position` has a mine total, can be counted, and has no safe cell.
pub fn cells_deduced(position: &Position, cell: Cell) -> Vec<f64> {
    let knowledge = stuck(position);
    let sample = Sample::draw(&knowledge, &mut Random::new(0)).expect("it can be counted");
    let mut shares = vec![0.0; Counts::MAX];
    for layout in 0..SAMPLE_SIZE {
        let is_mine = |place| sample.with_mine_at(place).contains(layout);
        let mut game = knowledge.clone();
        let mut next = vec![knowledge.place(cell)];
        let settled = |game: &Knowledge| knowledge.unknown_count() - game.unknown_count();
        while !next.is_empty() && settled(&game) < Counts::MAX {
            next.into_iter().for_each(|place| open_or_flag(&mut game, place, is_mine));
            next = game.clues().flat_map(|clue| settled_by(&game, clue)).collect();
        }
        if let Some(share) = shares.get_mut(settled(&game)) {
            *share += 1.0 / SAMPLE_SIZE as f64;
        }
    }
    shares
}

/// The same shares as [`cells_deduced`], from all layouts at once.
///
/// # Panics
///
/// Where that does.
pub fn cells_deduced_at_once(position: &Position, cell: Cell) -> Vec<f64> {
    let knowledge = stuck(position);
    let sample = Sample::draw(&knowledge, &mut Random::new(0)).expect("it can be counted");
    let mut deduction = sample.deduction();
    deduction.settle(knowledge.place(cell), LayoutSet::ALL);
    let settled = deduction.run_up_to_max_count(LayoutSet::ALL);
    (0..Counts::MAX).map(|count| settled.equal_to(count).share()).collect()
}

fn stuck(position: &Position) -> Knowledge {
    let mut knowledge = Knowledge::of(position).expect("a layout fits");
    let chances = knowledge.chances().expect("it can be counted");
    knowledge.settle_certain(&chances).expect("a layout fits");
    assert!(knowledge.safe().next().is_none(), "no cell is safe");
    knowledge
}

fn open_or_flag(game: &mut Knowledge, place: Place, is_mine: impl Fn(Place) -> bool) {
    if game.fact(place) != Fact::Unknown {
        return;
    }
    if is_mine(place) {
        return game.settle(place, Fact::Mine);
    }
    let new_mines = game.unknown_around(place).filter(|&near| is_mine(near)).count();
    game.reveal(place, game.mines_around(place) + new_mines as u8);
}

/// The cells that `clue` settles, by itself or with a clue beside it.
fn settled_by(game: &Knowledge, clue: Place) -> Vec<Place> {
    let cells = |clue| Vec::from_iter(game.unknown_around(clue));
    let need = |clue| usize::from(game.need(clue));
    if need(clue) == 0 || need(clue) == cells(clue).len() {
        return cells(clue);
    }
    let own_cells = |clue, other| {
        Vec::from_iter(cells(clue).into_iter().filter(|cell| !cells(other).contains(cell)))
    };
    let beside = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| game.shifted(clue, dx, dy));
    beside
        .into_iter()
        .filter(|&other| game.fact(other) == Fact::Open)
        .filter(|&other| need(clue) == need(other) + own_cells(clue, other).len())
        .flat_map(|other| [own_cells(clue, other), own_cells(other, clue)].concat())
        .collect()
}
