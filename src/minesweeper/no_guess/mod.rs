//! Fields that logic alone clears.
//!
//! Few random fields qualify, and almost none that are dense or large, so a random one is repaired
//! instead: play it by logic, and wherever that gets stuck, move as few mines as will make one
//! clue's unknown cells all safe or all mines. Moving mines changes clues that were used earlier,
//! so the field is played again from the start, until one whole *pass* needs no repair. Simon
//! Tatham's Mines works in the same way.
//!
//! The logic is that of one clue, two clues, and a mine total of none or all. What it settles does
//! not depend on the order of its steps, and neither do the repairs, so a seed keeps its field.
//!
//! [`Recipe::deal_no_guess`] is the entry point. [`repair`] makes one pass, and [`picker`] makes
//! its random choices.

mod picker;
mod repair;

use self::picker::{Effort, Picker, PoolPicker, UniformPicker};
use self::repair::Pass;
use super::{Field, Recipe};
use crate::error::{Error, Result};
use crate::util::grid::Cell;
use crate::util::random::Random;

/// The work allowed to the [`UniformPicker`], in steps of about one cell played: a fixed amount,
/// and some for each cell up to a million. These numbers decide which field a seed deals.
const UNIFORM_STEPS: usize = 5_000_000;
const UNIFORM_STEPS_PER_CELL: usize = 60;
const UNIFORM_MAX_CELLS: usize = 1_000_000;

/// The work allowed to the [`PoolPicker`] after that, for each cell. A pass takes about one step
/// for each cell.
const POOL_STEPS_PER_CELL: usize = 100;

/// The passes over one field after which its repairs are taken to go in circles, and a fresh one is
/// dealt.
const PASSES_PER_DEAL: u64 = 200;

/// The seed's random stream for repairs. The streams from 0 up deal fields.
const REPAIR_STREAM: u64 = u64::MAX;

impl Recipe {
    /// A field for `seed` that logic alone clears from the start, or `None` if none is found with
    /// an effort in proportion to its size. Fails unless the recipe keeps the start and its
    /// neighbours clear.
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
        let field = self.deal(seed)?;
        let area = self.size().area();
        let mut search = Search { recipe: self.with_mines(field.mines()), start, seed, passes: 0 };
        let uniform_steps = UNIFORM_STEPS + UNIFORM_STEPS_PER_CELL * area.min(UNIFORM_MAX_CELLS);
        let mut effort = Effort::new(Random::stream(seed, REPAIR_STREAM), uniform_steps);

        let mut pass = search.repair::<UniformPicker>(field, &mut effort)?;
        if let Pass::Repaired(field) = pass {
            effort.allow(POOL_STEPS_PER_CELL * area);
            pass = search.repair::<PoolPicker>(field, &mut effort)?;
        }
        Ok(match pass {
            Pass::Clean(field) => Some(field),
            Pass::Repaired(_) => None,
        })
    }
}

/// The search for one seed's field.
struct Search {
    /// It has the exact number of mines of the first field dealt.
    recipe: Recipe,
    start: Cell,
    seed: u64,
    passes: u64,
}

impl Search {
    /// Makes passes until one is clean or the effort is spent, and gives the last.
    fn repair<P: Picker>(&mut self, mut field: Field, effort: &mut Effort) -> Result<Pass> {
        loop {
            self.passes += 1;
            field = match repair::pass::<P>(field, self.start, effort) {
                Pass::Repaired(field) if !effort.is_spent() => field,
                last => return Ok(last),
            };
            if self.passes.is_multiple_of(PASSES_PER_DEAL) {
                field = self.recipe.deal_from(Random::stream(self.seed, self.passes))?;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minesweeper::{Clearing, Mines};
    use crate::util::grid::Size;

    /// The field that picker `P` alone finds for a dense board, within the steps of 20 passes.
    fn repaired_quickly<P: Picker>(seed: u64) -> Option<Field> {
        let size = Size { width: 200, height: 200 };
        let start = size.centre();
        let recipe = Recipe::new(size, Mines::Exactly(13_000), Clearing::Around(start)).unwrap();
        let field = recipe.deal(seed).unwrap();
        let mut effort = Effort::new(Random::new(seed), 20 * size.area());
        let mut search = Search { recipe, start, seed, passes: 0 };
        let Pass::Clean(field) = search.repair::<P>(field, &mut effort).unwrap() else {
            return None;
        };
        assert!(field.mines() == 13_000 && field.clue(start) == 0 && !field.is_mine(start));
        Some(field)
    }

    #[test]
    fn pools_repair_a_large_field_in_a_few_passes() {
        assert!(repaired_quickly::<UniformPicker>(1).is_none());
        let field = repaired_quickly::<PoolPicker>(1).unwrap();
        // A seed keeps its field, whichever picker found it.
        let mined = field.size().cells().filter(|&cell| field.is_mine(cell));
        assert_eq!(mined.map(|cell| field.size().index(cell)).sum::<usize>(), 261_784_164);
        assert!((2..5).all(|seed| repaired_quickly::<PoolPicker>(seed).is_some()));
    }
}
