//! Fields that logic alone clears.
//!
//! Few random fields qualify, and almost none that are dense or large, so a random one is repaired
//! instead. It is played by logic, and wherever that gets stuck, mines are moved:
//!
//! - If a clue touches unknown cells, they are made all safe or all mines, whichever moves fewer.
//! - If known mines wall the open cells in, one mine of the wall is taken away.
//!
//! Both swap with other unknown cells, so the total stays. Moving mines changes clues that were
//! used earlier, so the field is played again from the start, until one whole *pass* needs no
//! repair. Each pass needs a fraction of the repairs of the one before: an expert board takes two
//! passes, and a million cells with 40% mines about fifteen. Playing and repairing by turns is the
//! idea of Simon Tatham's Mines.
//!
//! The logic is that of one clue, two clues, and a mine total of none or all. What it settles does
//! not depend on the order of its steps, and neither do the repairs. So a seed keeps its field for
//! as long as those rules and the draws in this file stay as they are.

use super::solve::{Fact, Knowledge, Place};
use super::{Field, Recipe};
use crate::error::{Error, Result};
use crate::util::grid::{Cell, Grid};
use crate::util::random::Random;

/// The repairs of a field are taken to go in circles after this many passes in a row that need no
/// fewer than the best so far.
const MAX_FUTILE_PASSES: usize = 12;

/// Further fields are then tried, with up to this many cells in all. A small and crowded board is
/// found mostly by luck.
const CELLS_IN_FURTHER_FIELDS: usize = 200_000;

/// A field is given up at once if a pass needs more repairs than this for each cell that it settles,
/// as it does from about 43% mines: dozens of passes would follow. That is judged only once there
/// are so many repairs that those passes would take seconds.
const MAX_REPAIRS_PER_CELL: f64 = 0.12;
const REPAIRS_TO_JUDGE_BY: usize = 20_000;

/// The cells that are drawn in search of an interior one to swap with.
const DRAWS_PER_SWAP: usize = 16;

/// The seed's random stream for repairs. The streams from 0 up deal fields.
const REPAIR_STREAM: u64 = u64::MAX;

/// Why the logic cannot meet a contradiction here.
const CONSISTENT: &str = "a real field fits its own clues";

impl Recipe {
    /// A field for `seed` that logic alone clears from the start, or `None` if none is found. On a
    /// large board that is so from about 43% mines. Fails unless the recipe keeps the start and
    /// its neighbours clear.
    ///
    /// ```
    /// use puzl::minesweeper::{Clearing, Mines, Recipe};
    /// use puzl::{Cell, Size};
    ///
    /// let start = Clearing::Around(Cell { x: 4, y: 4 });
    /// let recipe = Recipe::new(Size { width: 9, height: 9 }, Mines::Exactly(25), start)?;
    /// assert_eq!(recipe.deal_no_guess(1)?.map(|field| field.mines()), Some(25));
    /// # Ok::<(), puzl::Error>(())
    /// ```
    pub fn deal_no_guess(&self, seed: u64) -> Result<Option<Field>> {
        let start = self.open_start().ok_or_else(|| {
            Error::Invalid("a no-guess field needs a clearing around its start".into())
        })?;
        let mut random = Random::stream(seed, REPAIR_STREAM);
        for stream in 0..=CELLS_IN_FURTHER_FIELDS / self.size().area() {
            let field = self.deal_from(Random::stream(seed, stream as u64))?;
            if let Some(field) = repair(&field, start, &mut random) {
                return Ok(Some(field));
            }
        }
        Ok(None)
    }
}

/// Makes passes over `field` until one is clean, unless that looks hopeless.
fn repair(field: &Field, start: Cell, random: &mut Random) -> Option<Field> {
    let size = field.size();
    let blank = Knowledge::new(size, Some(field.mines() as u64));
    let mut is_mine = vec![false; blank.place_count()];
    size.cells().for_each(|cell| is_mine[blank.place(cell)] = field.is_mine(cell));

    let mut fewest_repairs = usize::MAX;
    let mut futile_passes = 0;
    while futile_passes < MAX_FUTILE_PASSES {
        match Pass::new(blank.clone(), &mut is_mine, random).play(blank.place(start))? {
            0 => return Some(Field::new(Grid::from_fn(size, |cell| is_mine[blank.place(cell)]))),
            repairs if repairs < fewest_repairs => (fewest_repairs, futile_passes) = (repairs, 0),
            _ => futile_passes += 1,
        }
    }
    None
}

/// One game on a field, which is repaired on the way.
///
/// A large board needs many thousands of repairs, so none of them may go through all its cells.
/// They draw from lists instead, whose stale entries are dropped as they turn up.
struct Pass<'a> {
    knowledge: Knowledge,
    /// By place.
    is_mine: &'a mut [bool],
    random: &'a mut Random,
    /// Clues that touch unknown cells, in random order.
    clues: Vec<Place>,
    /// The unknown cells that are safe, and then those that are mines.
    unknown: [Vec<Place>; 2],
    /// The cells that were opened since the last wall.
    opened: Vec<Place>,
    /// Known mines that touch unknown cells.
    walls: Vec<Place>,
}

impl<'a> Pass<'a> {
    fn new(knowledge: Knowledge, is_mine: &'a mut [bool], random: &'a mut Random) -> Self {
        let unknown = [vec![], vec![]];
        Self { knowledge, is_mine, random, clues: vec![], unknown, opened: vec![], walls: vec![] }
    }

    /// Gives the number of repairs that it took, or `None` if the field is too dense to go on.
    fn play(mut self, start: Place) -> Option<usize> {
        self.knowledge.settle(start, Fact::Safe);
        self.open_safe_cells();
        if self.is_cleared() {
            return Some(0);
        }
        for place in self.knowledge.unknown() {
            self.unknown[usize::from(self.is_mine[place])].push(place);
        }
        let mut repairs = 0;
        while !self.is_cleared() {
            repairs += 1;
            let repair = match self.next_clue() {
                Some(clue) => self.make_decisive(clue),
                None => self.breach_a_wall(),
            };
            if repair.is_none() {
                self.move_a_blocking_mine(start);
                break;
            }
            self.open_safe_cells();
            let settled = self.knowledge.size().area() - self.knowledge.unknown_count();
            if repairs > REPAIRS_TO_JUDGE_BY.max((MAX_REPAIRS_PER_CELL * settled as f64) as usize) {
                return None;
            }
        }
        Some(repairs)
    }

    /// Opens cells for as long as one clue, or two together, show one to be safe.
    fn open_safe_cells(&mut self) {
        let knowledge = &mut self.knowledge;
        loop {
            knowledge.propagate().expect(CONSISTENT);
            let safe = knowledge.take_safe().or_else(|| {
                knowledge.deduce().expect(CONSISTENT);
                knowledge.take_safe()
            });
            let Some(place) = safe else { return };
            let clue = knowledge.around(place).iter().filter(|&&near| self.is_mine[near]).count();
            knowledge.reveal(place, clue as u8);
            self.opened.push(place);
        }
    }

    /// Whether the mine total tells the rest: the unknown cells are all safe, or all mines.
    fn is_cleared(&self) -> bool {
        [Some(0), Some(self.knowledge.unknown_count())].contains(&self.knowledge.mines_left())
    }

    /// A random clue that touches an unknown cell, if there is one.
    fn next_clue(&mut self) -> Option<Place> {
        while let Some(clue) = self.clues.pop() {
            if self.knowledge.unknown_around(clue).len() > 0 {
                return Some(clue);
            }
        }
        self.knowledge.sort_clues();
        self.clues.extend(self.knowledge.clues());
        self.random.shuffle(&mut self.clues);
        self.clues.pop()
    }

    /// Makes the unknown cells of `clue` all safe or all mines, whichever moves fewer mines. Gives
    /// `None` if there are too few other unknown cells to swap with.
    fn make_decisive(&mut self, clue: Place) -> Option<()> {
        let (mines, safe): (Vec<Place>, Vec<Place>) =
            self.knowledge.unknown_around(clue).partition(|&place| self.is_mine[place]);
        let mines_left = self.knowledge.mines_left()?;
        let mines_elsewhere = mines_left - mines.len();
        let safe_elsewhere = self.knowledge.unknown_count() - mines_left - safe.len();
        let moves_mines_out = match (mines.len() <= safe_elsewhere, safe.len() <= mines_elsewhere) {
            // The draw of 0 or 1 settles a tie. Always to move mines out would crowd the edges.
            (true, true) => mines.len() + self.random.index(2) <= safe.len(),
            (true, false) => true,
            (false, true) => false,
            (false, false) => return None,
        };
        for place in if moves_mines_out { mines } else { safe } {
            let other = self.cell_to_swap_with(place, clue)?;
            self.toggle(place);
            self.toggle(other);
        }
        Some(())
    }

    /// Where no clue touches an unknown cell, moves a known mine that does. Gives `None` if there
    /// is no safe unknown cell to move it to.
    fn breach_a_wall(&mut self) -> Option<()> {
        let knowledge = &self.knowledge;
        let is_wall = |&place: &Place| {
            knowledge.fact(place) == Fact::Mine && knowledge.unknown_around(place).len() > 0
        };
        let near_opened = self.opened.drain(..).flat_map(|place| knowledge.around(place));
        let mut new_walls: Vec<Place> = near_opened.filter(is_wall).collect();
        // The order in which logic opened the cells must have no bearing on the draw.
        new_walls.sort_unstable();
        new_walls.dedup();
        self.walls.extend(new_walls);

        let wall = draw(&mut self.walls, is_wall, self.random)?;
        let other = self.cell_to_swap_with(wall, wall)?;
        self.toggle(other);
        self.is_mine[wall] = false;
        self.knowledge.remove_known_mine(wall);
        Some(())
    }

    /// A random unknown cell that is a mine if `place` is none and the other way round, and does not
    /// touch `clue`. An interior one is preferred, since that changes no clue that has been used.
    fn cell_to_swap_with(&mut self, place: Place, clue: Place) -> Option<Place> {
        let Self { knowledge, is_mine, random, unknown, .. } = self;
        let wants_mine = !is_mine[place];
        let pool = &mut unknown[usize::from(wants_mine)];
        let belongs =
            |&other: &Place| knowledge.fact(other) == Fact::Unknown && is_mine[other] == wants_mine;
        let mut found = None;
        for _ in 0..DRAWS_PER_SWAP {
            let other = draw(pool, belongs, random)?;
            if !knowledge.around(clue).contains(&other) {
                found = Some(other);
                if !knowledge.is_frontier(other) {
                    break;
                }
            }
        }
        found
    }

    /// Puts a mine on an unknown cell, or takes its mine away.
    fn toggle(&mut self, place: Place) {
        let is_mine = !self.is_mine[place];
        self.is_mine[place] = is_mine;
        self.unknown[usize::from(is_mine)].push(place);
        self.knowledge.change_clues_around(place, if is_mine { 1 } else { -1 });
    }

    /// The last resort, where the unknown cells are too few to swap among: moves one mine that is
    /// among or beside them to any safe cell away from the `start`. That ends the pass.
    fn move_a_blocking_mine(self, start: Place) {
        let Self { knowledge, is_mine, random, .. } = self;
        let is_blocking = |&place: &Place| {
            is_mine[place]
                && knowledge.unknown_around(place).len() > 0
                && knowledge.is_frontier(place)
        };
        let is_free = |place: &Place| {
            !is_mine[*place] && *place != start && !knowledge.around(start).contains(place)
        };
        let board = Vec::from_iter(knowledge.size().cells().map(|cell| knowledge.place(cell)));
        let from = draw(&mut board.clone(), is_blocking, random);
        let to = draw(&mut board.clone(), is_free, random);
        if let (Some(from), Some(to)) = (from, to) {
            is_mine.swap(from, to);
        }
    }
}

/// A random place of `pool` that `belongs` in it. The others are dropped from it as they turn up.
fn draw(
    pool: &mut Vec<Place>,
    belongs: impl Fn(&Place) -> bool,
    random: &mut Random,
) -> Option<Place> {
    while !pool.is_empty() {
        let index = random.index(pool.len());
        if belongs(&pool[index]) {
            return Some(pool[index]);
        }
        pool.swap_remove(index);
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minesweeper::{Clearing, Mines};
    use crate::util::grid::Size;

    fn recipe(width: usize, height: usize, mines: u64, start: Cell) -> Recipe {
        Recipe::new(Size { width, height }, Mines::Exactly(mines), Clearing::Around(start)).unwrap()
    }

    #[test]
    fn a_large_field_that_is_too_dense_is_given_up_in_its_first_pass() {
        let start = Cell { x: 0, y: 0 };
        let field = recipe(500, 500, 112_500, start).deal(1).unwrap();
        let blank = Knowledge::new(field.size(), Some(112_500));
        let mut is_mine = vec![false; blank.place_count()];
        field.size().cells().for_each(|cell| is_mine[blank.place(cell)] = field.is_mine(cell));
        let start = blank.place(start);
        assert_eq!(Pass::new(blank, &mut is_mine, &mut Random::new(1)).play(start), None);
    }

    #[test]
    fn a_narrow_board_whose_repairs_may_go_in_circles_is_found_for_every_seed() {
        let narrow = recipe(9, 3, 6, Cell { x: 0, y: 0 });
        assert!((0..300).all(|seed| narrow.deal_no_guess(seed).unwrap().is_some()));
    }
}
