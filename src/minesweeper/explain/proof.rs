//! A few clues that *force* a cell: it is safe in every layout that meets them, or a mine in every
//! one.
//!
//! Clues are added to a SAT formula, nearest first, until it has no layout in which the cell is the
//! opposite. Each can be switched off, so the same formula then tells which of them are needed.
//!
//! The fewest are found by *implicit hitting sets*. A *correction set* is a set of clues without
//! which the cell is not forced, so every proof has a clue from each. Take the smallest choice that
//! has one from each correction set known so far. Either it forces the cell, and no proof is
//! smaller, or it leads to a new correction set. Where that takes too long, a proof is
//! [shrunk](shrink) instead, so that it needs each of its clues, though another may need fewer.
//!
//! If all the clues together are not enough, the mine total is needed too. A sum over the whole
//! board is hard for SAT and natural for the sweep. So the clues are then shrunk by counting the
//! layouts of a board that has only some of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::steps::{self, Step};
use crate::minesweeper::solve::{
    Assumption, Budget, CountError, Fact, Formula, Knowledge, OutOfSteps, Place, Sweep,
};
use crate::minesweeper::{Position, Tile};
use crate::util::grid::Cell;

/// The work allowed for one proof, in the steps of a [`Budget`]. That takes under a second, which
/// is over a thousand times as long as the average proof on an expert board.
const MAX_WORK: u64 = 4_000_000;

/// About how many of the sweep's steps take as long as one step of a [`Budget`].
const SWEEP_STEPS_PER_STEP: usize = 20;

/// A set of the nearest clues, with bit 0 for the nearest of all.
type ClueSet = u64;

/// The fewest clues are sought among this many of the nearest.
const NEAREST_CLUES: usize = ClueSet::BITS as usize;

/// The search for the fewest gives way to shrinking after this many correction sets, or this many
/// trial choices. Either takes a few milliseconds.
const MAX_CORRECTION_SETS: usize = 100;
const MAX_CHOICES: usize = 50_000;

/// Clues that force one cell, given the flags, and from which nothing can be dropped.
///
/// ```
/// use puzl::minesweeper::Position;
/// use puzl::{Cell, Silent};
///
/// // The first clue's mine is the second's too, so the second's other cells are safe.
/// let position = Position::read("HHH\n11H\n".as_bytes(), &Silent)?;
/// let solution = position.solve()?.expect("a layout fits");
/// let proof = solution.proof(Cell { x: 2, y: 0 }).expect("the cell is certain");
/// assert_eq!(proof.clues(), [Cell { x: 0, y: 1 }, Cell { x: 1, y: 1 }]);
/// assert_eq!((proof.pattern(), proof.uses_total()), (Some("1-1"), false));
/// # Ok::<(), puzl::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Proof {
    clues: Vec<Cell>,
    uses_total: bool,
    pub(super) steps: Vec<Step>,
}

impl Proof {
    /// The clues, in reading order.
    pub fn clues(&self) -> &[Cell] {
        &self.clues
    }

    /// Whether the mine total is needed too. It is used only if all clues together are not enough.
    pub fn uses_total(&self) -> bool {
        self.uses_total
    }

    /// `1-1`, `1-2`, `1-2-1` or `1-2-2-1`, if the proof is that pattern once known mines are taken
    /// off its clues. Those are the flags, and the mines that a single clue shows.
    pub fn pattern(&self) -> Option<&'static str> {
        steps::pattern_of(&self.steps)
    }

    /// The mines that its steps find on the way, before anything is supposed.
    pub fn mines(&self) -> impl Iterator<Item = Cell> {
        let certain = self.steps.iter().map_while(|step| match step {
            Step::Settle(comparison) => Some(&comparison.only_first),
            _ => None,
        });
        certain.flatten().copied()
    }

    /// The proof of a `cell` that is known to be certain, unless finding it takes too long.
    pub(super) fn find(position: &Position, cell: Cell, is_mine: bool) -> Option<Self> {
        let claim = Claim::new(position, cell, is_mine);
        let (mut clues, uses_total) = match claim.clues_without_total().ok()? {
            Some(clues) => (clues, false),
            None => (claim.clues_with_total().ok()?, true),
        };
        let board = claim.board_with(&clues);
        let steps = steps::narrate(position, board, &clues, (cell, is_mine), uses_total)?;
        clues.sort_unstable();
        let clues = clues.into_iter().map(|clue| claim.shown.cell(clue)).collect();
        Some(Self { clues, uses_total, steps })
    }
}

/// That one hidden cell of a position is a mine, or that it is safe.
struct Claim<'a> {
    position: &'a Position,
    /// The clues and flags, with nothing concluded: a proof may not lean on earlier deductions.
    shown: Knowledge,
    /// The same with the numbers rubbed out, so that the open cells are merely safe.
    without_clues: Knowledge,
    cell: Cell,
    is_mine: bool,
    budget: Budget,
}

impl<'a> Claim<'a> {
    fn new(position: &'a Position, cell: Cell, is_mine: bool) -> Self {
        let without_clues = Knowledge::without_clues(position);
        let shown = Knowledge::shown_by(position);
        Self { position, shown, without_clues, cell, is_mine, budget: Budget::new(MAX_WORK) }
    }

    /// The board with its flags and no other clues than these.
    fn board_with(&self, clues: &[Place]) -> Knowledge {
        let mut board = self.without_clues.clone();
        for &clue in clues {
            if let Tile::Clue(number) = self.position.tiles[board.cell(clue)] {
                board.reveal(clue, number);
            }
        }
        board
    }

    /// The clues that prove the claim, nearest first, or `None` if even all of them do not.
    fn clues_without_total(&self) -> Result<Option<Vec<Place>>, OutOfSteps> {
        let mut formula = Formula::new(&self.budget);
        let claim_is_false = formula.assume(self.shown.place(self.cell), !self.is_mine);
        let mut search = Search { formula, claim_is_false, selectors: vec![] };
        let mut linked = self.linked_clues();
        let mut clues = vec![];
        // Doubling the formula each time keeps the work in proportion to the proof, not the board.
        let core = loop {
            let known = clues.len();
            for clue in linked.by_ref().take(known.max(NEAREST_CLUES)) {
                search.selectors.push(search.formula.add_optional(&self.shown, clue)?);
                clues.push(clue);
            }
            if clues.len() == known {
                return Ok(None);
            }
            if let Some(core) = search.core(0..clues.len())? {
                break core;
            }
        };
        let fewest = if clues.len() <= NEAREST_CLUES { search.fewest()? } else { None };
        let needed = match fewest {
            Some(fewest) => members(fewest).collect(),
            None => shrink(core, |some| Ok(search.core(some.iter().copied())?.is_some()))?,
        };
        Ok(Some(needed.into_iter().map(|index| clues[index]).collect()))
    }

    /// The clues that are linked to the cell through hidden cells. Each is the nearest of those
    /// that share a cell with it or with an earlier one.
    fn linked_clues(&self) -> impl Iterator<Item = Place> {
        let mut met = FxHashSet::default();
        let mut queue = BinaryHeap::new();
        let mut new_cells = vec![self.shown.place(self.cell)];
        std::iter::from_fn(move || {
            for cell in new_cells.drain(..) {
                for clue in self.shown.clues_around(cell).filter(|&clue| met.insert(clue)) {
                    queue.push(Reverse((distance(self.cell, self.shown.cell(clue)), clue)));
                }
            }
            let Reverse((_, clue)) = queue.pop()?;
            new_cells.extend(self.shown.unknown_around(clue));
            Some(clue)
        })
    }

    /// The clues that prove the claim with the total, nearest first.
    fn clues_with_total(&self) -> Result<Vec<Place>, OutOfSteps> {
        let mut clues: Vec<Place> = self.shown.clues().collect();
        clues.sort_by_cached_key(|&clue| distance(self.cell, self.shown.cell(clue)));
        shrink(clues, |clues| {
            self.budget.check()?;
            let mut board = self.board_with(clues);
            self.budget.spend((board.place_count() / SWEEP_STEPS_PER_STEP + clues.len()) as u64);
            board.settle(board.place(self.cell), Fact::mine_if(!self.is_mine));
            match self.count(board) {
                Ok(()) => Ok(false),
                Err(CountError::Impossible(_)) => Ok(true),
                Err(CountError::TooHard(_)) => Err(OutOfSteps),
            }
        })
    }

    /// Counts the layouts of `board` within the budget, to learn that there are some.
    fn count(&self, mut board: Knowledge) -> Result<(), CountError> {
        board.deduce()?;
        // Making a weight, with its state and its edges, takes about one step.
        let sweep = Sweep::of(&board, self.budget.steps_left() as usize)?;
        self.budget.spend((sweep.work() / SWEEP_STEPS_PER_STEP) as u64);
        sweep.layouts().map(drop)
    }
}

/// A formula in which clues, known by their indices, can be switched on and off.
struct Search<'a> {
    formula: Formula<'a>,
    claim_is_false: Assumption,
    selectors: Vec<Assumption>,
}

impl Search<'_> {
    /// If `clues` force the cell, those of them that the solver used. It takes them in order, and
    /// stops once it has enough.
    fn core(
        &mut self,
        clues: impl Iterator<Item = usize> + Clone,
    ) -> Result<Option<Vec<usize>>, OutOfSteps> {
        let mut assumptions = vec![self.claim_is_false];
        assumptions.extend(clues.clone().map(|clue| self.selectors[clue]));
        let is_forced = !self.formula.has_layout(&assumptions)?;
        let is_used = |&clue: &usize| self.formula.is_in_core(self.selectors[clue]);
        Ok(is_forced.then(|| clues.filter(is_used).collect()))
    }

    /// The fewest of the formula's clues that force the cell, unless that takes too long to find.
    fn fewest(&mut self) -> Result<Option<ClueSet>, OutOfSteps> {
        let all = ClueSet::MAX >> (NEAREST_CLUES - self.selectors.len());
        let mut hitting = HittingSets { sets: vec![], size: 0, choices_left: MAX_CHOICES };
        while hitting.sets.len() < MAX_CORRECTION_SETS {
            let Some(chosen) = hitting.smallest() else { break };
            // Switch off one other clue of each proof that the solver comes up with, until there is
            // none. A near clue is in many proofs, so taking the nearest keeps the set small.
            let mut off = 0;
            while let Some(core) =
                self.core(members(chosen).chain(members(all & !chosen & !off)))?
            {
                match core.into_iter().find(|clue| chosen >> clue & 1 == 0) {
                    Some(nearest) => off |= 1 << nearest,
                    None => return Ok(Some(chosen)),
                }
            }
            hitting.sets.push(off);
        }
        Ok(None)
    }
}

/// The search for the fewest clues that *hit* some sets, by having a member of each.
struct HittingSets {
    sets: Vec<ClueSet>,
    /// No fewer clues than this are enough.
    size: u32,
    choices_left: usize,
}

impl HittingSets {
    /// A smallest choice that hits every set, unless the trial choices run out.
    fn smallest(&mut self) -> Option<ClueSet> {
        while self.choices_left > 0 {
            match self.extend(0, ClueSet::MAX) {
                Some(chosen) => return Some(chosen),
                None => self.size += 1,
            }
        }
        None
    }

    /// Adds `allowed` clues to those `chosen`, up to `size` in all, until every set is hit.
    fn extend(&mut self, chosen: ClueSet, mut allowed: ClueSet) -> Option<ClueSet> {
        self.choices_left = self.choices_left.checked_sub(1)?;
        let missed = self.sets.iter().filter(|&set| set & chosen == 0).map(|set| set & allowed);
        let Some(narrowest) = missed.min_by_key(|set| set.count_ones()) else {
            return Some(chosen);
        };
        if chosen.count_ones() == self.size {
            return None;
        }
        members(narrowest).find_map(|clue| {
            // Later branches need not try this clue again.
            allowed &= !(1 << clue);
            self.extend(chosen | 1 << clue, allowed)
        })
    }
}

/// The clues of `set`, nearest first.
fn members(set: ClueSet) -> impl Iterator<Item = usize> + Clone {
    (0..NEAREST_CLUES).filter(move |clue| set >> clue & 1 == 1)
}

/// A subset of `clues` that still `forces` the cell, and from which none can be dropped. The clues
/// come nearest first, and the farthest are dropped first.
///
/// It tries to drop all of them, then halves, then quarters, and so on, which is quick where few
/// are needed. A clue that is needed stays needed as others go, so one last pass, clue by clue, is
/// enough.
fn shrink(
    mut clues: Vec<usize>,
    mut forces: impl FnMut(&[usize]) -> Result<bool, OutOfSteps>,
) -> Result<Vec<usize>, OutOfSteps> {
    let mut run = clues.len();
    while run > 0 {
        for end in (1..=clues.len()).rev().step_by(run) {
            let rest = [&clues[..end.saturating_sub(run)], &clues[end..]].concat();
            if forces(&rest)? {
                clues = rest;
            }
        }
        run /= 2;
    }
    Ok(clues)
}

/// The square of the distance between two cells.
pub(super) fn distance(from: Cell, to: Cell) -> u128 {
    let square = |gap: usize| (gap as u128).pow(2);
    square(from.x.abs_diff(to.x)).saturating_add(square(from.y.abs_diff(to.y)))
}
