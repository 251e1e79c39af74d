//! Fields that logic alone clears.
//!
//! Few random fields qualify, and almost none that are dense, so one is mended instead: play it by
//! logic, and wherever that gets stuck, move as few mines as will make one clue's cells all safe or
//! all mines. Moving mines changes clues that were used earlier, so the field is played again from
//! the start until one whole game needs no mending. Simon Tatham's Mines works in the same way.
//!
//! The logic is that of one clue, two clues, and a mine total of none or all. What it settles does
//! not depend on the order of its steps, and neither does the mending, so a seed keeps its field.

use super::solve::{Fact, Knowledge, Place};
use super::{Field, Recipe, logic};
use super::{Game, State};
use crate::error::{Error, Result};
use crate::util::grid::Cell;
use crate::util::random::Random;

/// The cells that may be played in all before giving up: a fixed number, and some for each cell
/// up to a million.
const PATIENCE: usize = 5_000_000;
const PATIENCE_PER_CELL: usize = 60;

/// After this many games on one field, a fresh one is dealt.
const GAMES_PER_DEAL: usize = 200;

impl Recipe {
    /// A field for `seed` that logic alone clears from the start, unless none is found. The recipe
    /// must keep the start and its neighbours clear.
    pub fn deal_no_guess(&self, seed: u64) -> Result<Option<Field>> {
        let start = self.open_start().ok_or_else(|| {
            Error::Invalid("a no-guess field needs a clearing around its start".into())
        })?;
        let patience = PATIENCE + PATIENCE_PER_CELL * self.size().area().min(1_000_000);
        let mut mender = Mender { random: Random::stream(seed, u64::MAX), start, work: 0 };
        let mut field = self.deal(seed)?;
        let recipe = self.with_mines(field.mines());
        for games in 1.. {
            let was_mended;
            (field, was_mended) = mender.play(field, patience);
            if !was_mended {
                return Ok(Some(field));
            }
            if mender.work > patience {
                break;
            }
            if games % GAMES_PER_DEAL == 0 {
                field = recipe.deal_from(Random::stream(seed, games as u64))?;
            }
        }
        Ok(None)
    }
}

struct Mender {
    random: Random,
    start: Cell,
    work: usize,
}

impl Mender {
    /// Plays `field`, mending as it goes, and tells whether it had to.
    fn play(&mut self, field: Field, patience: usize) -> (Field, bool) {
        let logic::Player { mut game, mut knowledge } = logic::Player::new(Game::new(field));
        let mut was_mended = false;
        self.work += knowledge.place_count();
        knowledge.settle(knowledge.place(self.start), Fact::Safe);
        loop {
            let mut player = logic::Player { game, knowledge };
            player.open_plainly_safe_cells();
            (game, knowledge) = (player.game, player.knowledge);
            if game.state() == State::Won || knowledge.mines_left() == Some(0) {
                return (game.into_field(), was_mended);
            }
            was_mended = true;
            knowledge.sort_clues();
            if self.work > patience || !self.mend_clue(&mut game, &mut knowledge) {
                return (self.reshuffle(game.into_field(), &knowledge), true);
            }
        }
    }

    /// Makes the cells of one clue all safe or all mines, by trading with other unknown cells.
    fn mend_clue(&mut self, game: &mut Game, knowledge: &mut Knowledge) -> bool {
        let clues: Vec<Place> = knowledge.clues().collect();
        self.work += 10 + clues.len() / 16;
        if clues.is_empty() {
            return false;
        }
        let clue = clues[self.random.index(clues.len())];
        let (mines, safe): (Vec<_>, Vec<_>) = knowledge
            .unknown_around(clue)
            .partition(|&place| game.field().is_mine(knowledge.cell(place)));
        let other_mines = knowledge.mines_left().unwrap_or(0) - mines.len();
        let other_safe = knowledge.unknown_count() - other_mines - mines.len() - safe.len();
        let empties = match (mines.len() <= other_safe, safe.len() <= other_mines) {
            (true, true) => mines.len() + self.random.index(2) <= safe.len(),
            (false, false) => return false,
            (can_empty, _) => can_empty,
        };
        let around = knowledge.around(clue);
        for place in if empties { mines } else { safe } {
            let fits = |other: Place| {
                knowledge.fact(other) == Fact::Unknown
                    && !around.contains(&other)
                    && game.field().is_mine(knowledge.cell(other)) != empties
            };
            let other = self
                .pick(knowledge, |other| fits(other) && !knowledge.is_frontier(other))
                .or_else(|| self.pick(knowledge, fits));
            let Some(other) = other else { return false };
            let (from, to) = if empties { (place, other) } else { (other, place) };
            game.move_mine(knowledge.cell(from), knowledge.cell(to));
            knowledge.change_clues_around(from, -1);
            knowledge.change_clues_around(to, 1);
        }
        true
    }

    /// Where the unknown cells are too few to trade among, or walled in, moves one mine among or
    /// around them to any other safe cell.
    fn reshuffle(&mut self, mut field: Field, knowledge: &Knowledge) -> Field {
        let is_mine = |place| field.is_mine(knowledge.cell(place));
        let start = self.start;
        let is_far = |cell: Cell| cell.x.abs_diff(start.x) > 1 || cell.y.abs_diff(start.y) > 1;
        let from = self.pick(knowledge, |place| {
            is_mine(place)
                && knowledge.is_frontier(place)
                && knowledge.unknown_around(place).len() > 0
        });
        let to = self.pick(knowledge, |place| is_far(knowledge.cell(place)) && !is_mine(place));
        if let Some((from, to)) = from.zip(to) {
            field.move_mine(knowledge.cell(from), knowledge.cell(to));
        }
        field
    }

    /// A cell that `fits`, each as likely as any other.
    fn pick(&mut self, knowledge: &Knowledge, fits: impl Fn(Place) -> bool) -> Option<Place> {
        let size = knowledge.size();
        for _ in 0..size.area() / 16 {
            let place = knowledge.place(size.cell(self.random.index(size.area())));
            if fits(place) {
                return Some(place);
            }
        }
        self.work += size.area() / 16;
        let all: Vec<Place> =
            size.cells().map(|cell| knowledge.place(cell)).filter(|&place| fits(place)).collect();
        (!all.is_empty()).then(|| all[self.random.index(all.len())])
    }
}
