//! The search of the lookahead: expectimax over the cells to open and the numbers that they may show.
//!
//! The *value* of a position is the chance of reaching a breakthrough alive. That of a move is the
//! sum, over the numbers that its cell may show, of the number's exact chance times the value of
//! the position that follows. Say a cell is a mine with chance 0.2, shows a 0 that breaks through
//! with chance 0.5, and otherwise leaves a position worth 0.7. Its value is 0.5 + 0.3 × 0.7 = 0.71.
//!
//! The search has no fixed depth. A position is searched further as long as the chance of getting
//! there, times its danger, is above a *threshold*. So the work goes where most is at stake.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::outlook::{Move, Outlook};
use super::situation::{Playable, Situation};
use super::weights::{DANGER, DangerWeights};
use crate::minesweeper::solve::{Chances, CountError, Knowledge, Place, WideFloat};
use crate::util::random::Random;

/// The most work for the search of one guess, and as much again for its 50/50s and for its samples,
/// in the steps of [`Chances::work`]. An expert game hardly ever needs so much. It bounds the time
/// on a vast board, and the memory: up to four bytes a step for the search, and about two for the
/// samples.
pub(super) const MAX_WORK: usize = 20_000_000;

/// The last numbers of a move are not tried once their chances add up to less than this: for the
/// first move, and for later ones.
const FIRST_MOVE_TOLERANCE: f64 = 1e-4;
const LATER_MOVE_TOLERANCE: f64 = 0.03;

/// The danger that is assumed after a number that was not tried.
const UNTRIED_DANGER: f64 = 0.1;

/// The second best guess of a later position is searched too if its first estimate is within this
/// margin of the best. It is searched less deeply, as if its position had only this share of its
/// chance.
const RUNNER_UP_MARGIN: f64 = 0.01;
const RUNNER_UP_SHARE: f64 = 0.5;

/// Values that are nearer than this differ only by rounding.
pub(super) const ROUNDING: f64 = 1e-9;

/// A `reach` that is below every threshold. With it a move gets a first estimate, from just the
/// outlooks that follow it.
const NO_FURTHER_SEARCH: f64 = 0.0;

/// The key of the position that the search starts from.
const ROOT_KEY: u64 = 0;

/// The search has used up its work, or met a position that is too hard to count.
#[derive(Debug)]
pub(super) struct OutOfWork;

/// A position in the search.
pub(super) struct Node {
    /// See [`key_after`].
    key: u64,
    pub(super) knowledge: Knowledge,
    pub(super) layouts: WideFloat,
    /// There is none after a breakthrough.
    pub(super) outlook: Option<Outlook>,
    pub(super) danger: f64,
    /// The cell that did best when this position was last searched.
    best_place: Cell<Option<Place>>,
}

/// The positions that have been reached from one situation.
pub(super) struct Tree<'a> {
    situation: &'a Situation<'a>,
    playable: &'a Playable,
    pub(super) weights: DangerWeights,
    pub(super) root: Rc<Node>,
    /// By key, so that each is counted once, whichever order of moves or round of the search leads
    /// there. `None` stands for a position that no layout fits.
    nodes: FxHashMap<u64, Option<Rc<Node>>>,
    work_left: usize,
    pub(super) threshold: f64,
}

impl<'a> Tree<'a> {
    pub(super) fn new(situation: &'a Situation<'a>, playable: &'a Playable) -> Self {
        let root = Rc::new(Node {
            key: ROOT_KEY,
            knowledge: situation.knowledge.clone(),
            layouts: situation.chances.layouts,
            outlook: None,
            danger: 0.0,
            best_place: Cell::new(None),
        });
        let nodes = FxHashMap::default();
        Self {
            situation,
            playable,
            weights: DANGER,
            root,
            nodes,
            work_left: MAX_WORK,
            threshold: 1.0,
        }
    }

    /// The value of opening `place` first. Once that cannot be more than `to_beat`, it stops early
    /// and gives some number that is no more than that.
    pub(super) fn first_move_value(
        &mut self,
        place: Place,
        to_beat: f64,
    ) -> Result<f64, OutOfWork> {
        self.move_value(&self.root.clone(), Move::new(self.situation, place), 1.0, to_beat)
    }

    /// The cell that the search opens in a position that is reached with the chance `reach`, unless
    /// it stops there.
    pub(super) fn planned_move(&self, node: &Node, reach: f64) -> Option<Place> {
        node.best_place.get().filter(|_| self.is_worth_searching(node, reach))
    }

    /// The position after `place` shows this many `mines` among its unknown neighbours, if it can.
    pub(super) fn child(
        &mut self,
        parent: &Node,
        place: Place,
        mines: u8,
    ) -> Result<Option<Rc<Node>>, OutOfWork> {
        let clue = parent.knowledge.mines_around(place) + mines;
        let key = key_after(parent.key, place, clue);
        if let Some(known) = self.nodes.get(&key) {
            return Ok(known.clone());
        }
        // The count will cost about what the first one did. It is charged in full once it is made.
        if self.work_left < self.situation.chances.work {
            return Err(OutOfWork);
        }
        let node = suppose(&parent.knowledge, place, clue)?.map(|(knowledge, chances)| {
            self.work_left = self.work_left.saturating_sub(chances.work);
            let outlook = Outlook::of(&knowledge, &chances, self.playable);
            let danger = outlook.as_ref().map_or(0.0, |outlook| outlook.danger(&self.weights));
            let layouts = chances.layouts;
            Rc::new(Node { key, knowledge, layouts, outlook, danger, best_place: Cell::new(None) })
        });
        self.nodes.insert(key, node.clone());
        Ok(node)
    }

    fn is_worth_searching(&self, node: &Node, reach: f64) -> bool {
        reach * node.danger >= self.threshold
    }

    /// The value of a position that is reached with the chance `reach`.
    fn value(&mut self, node: &Node, reach: f64) -> Result<f64, OutOfWork> {
        let moves = node.outlook.as_ref().map_or(&[][..], |outlook| &outlook.moves);
        if moves.is_empty() || !self.is_worth_searching(node, reach) {
            return Ok(1.0 - node.danger);
        }
        let (value, best) = match *moves {
            [only] => (self.move_value(node, only, reach, 0.0)?, only),
            _ => self.best_guess(node, moves, reach)?,
        };
        node.best_place.set(Some(best.place));
        Ok(value)
    }

    /// The best of two or more `guesses`, with its value.
    fn best_guess(
        &mut self,
        parent: &Node,
        guesses: &[Move],
        reach: f64,
    ) -> Result<(f64, Move), OutOfWork> {
        let mut estimates = Vec::with_capacity(guesses.len());
        let mut to_beat = 0.0f64;
        for &guess in guesses {
            let value = self.move_value(parent, guess, NO_FURTHER_SEARCH, to_beat)?;
            to_beat = to_beat.max(value - RUNNER_UP_MARGIN);
            estimates.push((value, guess));
        }
        estimates.sort_by(|a, b| b.0.total_cmp(&a.0));
        let ((best_estimate, best), (second_estimate, second)) = (estimates[0], estimates[1]);
        let value = self.move_value(parent, best, reach, 0.0)?;
        // A runner-up of just the same estimate is a mirror image of the best.
        if second_estimate <= to_beat || best_estimate - second_estimate < ROUNDING {
            return Ok((value, best));
        }
        let second_value = self.move_value(parent, second, reach * RUNNER_UP_SHARE, value)?;
        Ok(if second_value > value { (second_value, second) } else { (value, best) })
    }

    /// The value starts as if every number broke through, and each then takes off what it falls
    /// short by. The likeliest come first, so that a poor move soon drops to `to_beat`.
    fn move_value(
        &mut self,
        parent: &Node,
        next: Move,
        reach: f64,
        to_beat: f64,
    ) -> Result<f64, OutOfWork> {
        let mut numbers = [0, 1, 2, 3, 4, 5, 6, 7, 8];
        let numbers = &mut numbers[..=parent.knowledge.unknown_around(next.place).len()];
        let surprise = |&mines: &u8| (f64::from(mines) - next.expected_mines).abs();
        numbers.sort_by(|a, b| surprise(a).total_cmp(&surprise(b)));

        let tolerance =
            if parent.key == ROOT_KEY { FIRST_MOVE_TOLERANCE } else { LATER_MOVE_TOLERANCE };
        let mut value = next.safety;
        let mut untried = next.safety;
        for &mines in &*numbers {
            if untried < tolerance || value <= to_beat {
                break;
            }
            if let Some(child) = self.child(parent, next.place, mines)? {
                let chance = child.layouts.divided_by(parent.layouts);
                value -= chance * (1.0 - self.value(&child, reach * chance)?);
                untried -= chance;
            }
        }
        Ok(value - untried * UNTRIED_DANGER)
    }
}

/// The key of a position once `place` shows `clue`. A key is the sum of a random word for each cell
/// and number on the way there (Zobrist hashing), so the order of the moves does not matter.
pub(super) fn key_after(key: u64, place: Place, clue: u8) -> u64 {
    key.wrapping_add(Random::stream(place as u64, clue.into()).bits())
}

/// What would be known if `place` showed `clue`, with all that is certain settled, and the chances
/// then. It is `None` if no layout has that clue there.
pub(super) fn suppose(
    knowledge: &Knowledge,
    place: Place,
    clue: u8,
) -> Result<Option<(Knowledge, Chances)>, OutOfWork> {
    let mut after = knowledge.clone();
    after.reveal(place, clue);
    if after.propagate().is_err() {
        return Ok(None);
    }
    match after.chances() {
        Ok(chances) => Ok(after.settle_certain(&chances).ok().map(|()| (after, chances))),
        Err(CountError::Impossible(_)) => Ok(None),
        Err(CountError::TooHard(_)) => Err(OutOfWork),
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::{expert, solved};
    use super::*;
    use crate::util::grid::Cell;

    #[test]
    fn a_move_is_worth_what_follows_its_numbers() {
        // An end of the row wins two of three layouts, and the middle only one.
        let (knowledge, chances) = solved("3x1x1\nHHH\n");
        let situation = Situation::new(&knowledge, &chances);
        let playable = Playable::of(&knowledge);
        let mut tree = Tree::new(&situation, &playable);
        tree.threshold = 1e-6;
        let mut value = |x| tree.first_move_value(knowledge.place(Cell { x, y: 0 }), 0.0).unwrap();
        assert!((value(0) - 2.0 / 3.0).abs() < 1e-12);
        assert!(value(1) < 0.4);
    }

    #[test]
    fn a_search_stops_when_its_work_is_used_up() {
        let (knowledge, chances) = solved(&expert(&["1"]));
        let situation = Situation::new(&knowledge, &chances);
        let playable = Playable::of(&knowledge);
        let mut tree = Tree::new(&situation, &playable);
        tree.work_left = 2 * chances.work;
        assert!(tree.first_move_value(knowledge.place(Cell { x: 9, y: 9 }), 0.0).is_err());
    }
}
