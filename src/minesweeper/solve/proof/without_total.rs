//! The fewest clues that force a cell by themselves, by SAT.
//!
//! Clues are added to a formula, nearest first, until it has no layout in which the claim is false.
//! Each can be switched off, so the same formula then tells which of them are needed.
//!
//! The fewest are found by *implicit hitting sets*. A *correction set* is a set of clues without
//! which the claim does not follow, so every proof has a clue from each. Take the smallest choice
//! that has one from each correction set known so far. Either it forces the cell, and no proof is
//! smaller, or it leads to a new correction set. Where that takes too long, a proof is
//! [shrunk](shrink) instead, so that it needs each of its clues, though another proof may need
//! fewer.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::claim::Claim;
use super::shrink::shrink;
use crate::minesweeper::solve::budget::{Budget, OutOfSteps};
use crate::minesweeper::solve::knowledge::Place;
use crate::minesweeper::solve::sat::{Assumption, Formula};

/// A set of the nearest clues, with bit 0 for the nearest of all.
type ClueSet = u64;

/// The fewest clues are sought among this many of the nearest.
const NEAREST_CLUES: usize = ClueSet::BITS as usize;

/// The search for the fewest gives way to shrinking after this many correction sets, or this many
/// trial choices. Either takes a few milliseconds.
const MAX_CORRECTION_SETS: usize = 100;
const MAX_CHOICES: usize = 50_000;

/// The clues that prove `claim`, nearest first, or `None` if even all of them do not.
pub(super) fn clues(claim: &Claim<'_>, budget: &Budget) -> Result<Option<Vec<Place>>, OutOfSteps> {
    let mut search = Search::new(claim, budget);
    let mut linked = linked_clues(claim);
    let mut clues = vec![];
    // Doubling the formula each time keeps the work in proportion to the proof, not to the board.
    let all = loop {
        let known = clues.len();
        for clue in linked.by_ref().take(known.max(NEAREST_CLUES)) {
            search.selectors.push(search.formula.add_optional(&claim.shown, clue)?);
            clues.push(clue);
        }
        if clues.len() == known {
            return Ok(None);
        }
        let all: Vec<usize> = (0..clues.len()).collect();
        if search.forces(&all)? {
            break all;
        }
    };
    let core = search.core(all);
    let fewest = if clues.len() <= NEAREST_CLUES { search.fewest()? } else { None };
    let needed = match fewest {
        Some(fewest) => fewest,
        None => shrink(core, |indices| search.forces(indices))?,
    };
    Ok(Some(needed.into_iter().map(|index| clues[index]).collect()))
}

/// The clues that are linked to the claim's cell through hidden cells. Each is the nearest of those
/// that share a cell with it or with an earlier one.
fn linked_clues(claim: &Claim<'_>) -> impl Iterator<Item = Place> {
    let mut met = FxHashSet::default();
    let mut queue = BinaryHeap::new();
    let mut new_cells = vec![claim.place];
    std::iter::from_fn(move || {
        for cell in new_cells.drain(..) {
            let clues = claim.shown.clues_around(cell).filter(|&clue| met.insert(clue));
            queue.extend(clues.map(|clue| Reverse((claim.distance(clue), clue))));
        }
        let Reverse((_, clue)) = queue.pop()?;
        new_cells.extend(claim.shown.unknown_around(clue));
        Some(clue)
    })
}

/// A formula in which clues, known by their indices, can be switched on and off.
struct Search<'a> {
    formula: Formula<'a>,
    /// That the claim is false.
    claim_is_false: Assumption,
    selectors: Vec<Assumption>,
}

impl<'a> Search<'a> {
    fn new(claim: &Claim<'_>, budget: &'a Budget) -> Self {
        let mut formula = Formula::new(budget);
        let claim_is_false = formula.assume(claim.place, !claim.is_mine);
        Self { formula, claim_is_false, selectors: vec![] }
    }

    fn forces(&mut self, clues: &[usize]) -> Result<bool, OutOfSteps> {
        let mut assumptions = vec![self.claim_is_false];
        assumptions.extend(clues.iter().map(|&clue| self.selectors[clue]));
        Ok(!self.formula.has_layout(&assumptions)?)
    }

    /// Just after `clues` have forced the cell: those that the solver used.
    fn core(&self, mut clues: Vec<usize>) -> Vec<usize> {
        clues.retain(|&clue| self.formula.is_in_core(self.selectors[clue]));
        clues
    }

    /// The fewest of the formula's clues that force the cell, unless that takes too long to find.
    fn fewest(&mut self) -> Result<Option<Vec<usize>>, OutOfSteps> {
        let mut hitting = HittingSets { sets: vec![], size: 0, choices_left: MAX_CHOICES };
        while hitting.sets.len() < MAX_CORRECTION_SETS {
            let Some(chosen) = hitting.smallest() else { break };
            match self.correction_set_outside(chosen)? {
                Some(set) => hitting.sets.push(set),
                None => return Ok(Some(members(chosen).collect())),
            }
        }
        Ok(None)
    }

    /// A correction set with no `chosen` clue, or `None` if those force the cell. It switches off
    /// one clue of each proof that the solver comes up with, until there is none.
    fn correction_set_outside(&mut self, chosen: ClueSet) -> Result<Option<ClueSet>, OutOfSteps> {
        let mut others: Vec<usize> =
            (0..self.selectors.len()).filter(|clue| chosen >> clue & 1 == 0).collect();
        let mut switched_off = 0;
        // The solver takes assumptions in order, so it stops at the chosen ones if they are enough.
        while self.forces(&members(chosen).chain(others.iter().copied()).collect::<Vec<_>>())? {
            // A near clue is in many proofs, so taking the nearest keeps the set small.
            let Some(&nearest) = self.core(others.clone()).first() else { return Ok(None) };
            others.retain(|&clue| clue != nearest);
            switched_off |= 1 << nearest;
        }
        Ok(Some(switched_off))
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
fn members(set: ClueSet) -> impl Iterator<Item = usize> {
    (0..NEAREST_CLUES).filter(move |clue| set >> clue & 1 == 1)
}
