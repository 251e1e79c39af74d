//! The search: expectimax over the cells to open and the numbers that they may show.
//!
//! The *value* of a position is the chance of reaching a breakthrough alive. That of a move is the
//! sum, over the numbers that its cell may show, of the number's exact chance times the value of
//! the position that follows. Say a cell is a mine with chance 0.2, shows a 0 that breaks through
//! with chance 0.5, and otherwise leaves a position worth 0.7. Its value is 0.5 + 0.3 × 0.7 = 0.71.
//!
//! The search has no fixed depth. A position is searched further as long as the chance of getting
//! there, times its danger, is above a *threshold*. So the work goes where most is at stake.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::outlook::{Move, Outlook};
use super::playable::Playable;
use super::weights::Weights;
use crate::minesweeper::guess::situation::Situation;
use crate::minesweeper::solve::{Chances, CountError, Knowledge, Place, WideFloat};
use crate::util::random::Random;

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

/// The search has used up its work, or met a position that is too hard to count.
#[derive(Debug)]
pub(super) struct OutOfWork;

/// A position in the search.
struct Node {
    /// The sum of a random word for each cell and number on the way here (Zobrist hashing).
    key: u64,
    layouts: WideFloat,
    danger: f64,
    /// What it takes to search on. There is nothing to search after a breakthrough.
    ahead: Option<(Knowledge, Outlook)>,
}

/// The positions that have been reached from one situation.
pub(super) struct Tree<'a> {
    situation: &'a Situation<'a>,
    playable: &'a Playable,
    weights: &'a Weights,
    /// By key, so that each is counted once, whichever order of moves or round of the search leads
    /// there. `None` stands for a position that no layout fits.
    nodes: FxHashMap<u64, Option<Rc<Node>>>,
    work_left: usize,
    pub(super) threshold: f64,
}

/// The position in which a move is made.
#[derive(Clone, Copy)]
struct Parent<'a> {
    knowledge: &'a Knowledge,
    key: u64,
    layouts: WideFloat,
    tolerance: f64,
    /// What a move's value loses, beside what the search finds, for each unit of chance that the
    /// move after it is a mine.
    next_move_weight: f64,
}

impl<'a> Tree<'a> {
    /// A search that may do this much `work`, in the steps of [`Chances::work`].
    pub(super) fn new(
        situation: &'a Situation<'a>,
        playable: &'a Playable,
        weights: &'a Weights,
        work: usize,
    ) -> Self {
        Self {
            situation,
            playable,
            weights,
            nodes: FxHashMap::default(),
            work_left: work,
            threshold: 1.0,
        }
    }

    /// The value of opening `place` first, less [`Weights::survives_two`] times the chance that the
    /// move after it is a mine. Once that cannot be more than `to_beat`, it stops early and gives
    /// some number that is no more than that.
    pub(super) fn first_move_value(
        &mut self,
        place: Place,
        to_beat: f64,
    ) -> Result<f64, OutOfWork> {
        let Situation { knowledge, chances, .. } = self.situation;
        let root = Parent {
            knowledge,
            key: 0,
            layouts: chances.layouts,
            tolerance: FIRST_MOVE_TOLERANCE,
            next_move_weight: self.weights.survives_two,
        };
        self.move_value(root, Move::new(self.situation, place), 1.0, to_beat)
    }

    /// The value of a position that is reached with the chance `reach`.
    fn value(&mut self, node: &Node, reach: f64) -> Result<f64, OutOfWork> {
        let estimate = 1.0 - node.danger;
        let Some((knowledge, outlook)) = &node.ahead else { return Ok(estimate) };
        let parent = Parent {
            knowledge,
            key: node.key,
            layouts: node.layouts,
            tolerance: LATER_MOVE_TOLERANCE,
            next_move_weight: 0.0,
        };
        match outlook.moves[..] {
            _ if reach * node.danger < self.threshold => Ok(estimate),
            [] => Ok(estimate),
            [only] => self.move_value(parent, only, reach, 0.0),
            _ => self.best_value(parent, &outlook.moves, reach),
        }
    }

    /// The value of the best of two or more `guesses`.
    fn best_value(
        &mut self,
        parent: Parent<'_>,
        guesses: &[Move],
        reach: f64,
    ) -> Result<f64, OutOfWork> {
        let mut estimates = Vec::with_capacity(guesses.len());
        let mut to_beat = 0.0f64;
        for &guess in guesses {
            let value = self.move_value(parent, guess, NO_FURTHER_SEARCH, to_beat)?;
            to_beat = to_beat.max(value - RUNNER_UP_MARGIN);
            estimates.push((value, guess));
        }
        estimates.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (best, runner_up) = (estimates[0], estimates[1]);
        let value = self.move_value(parent, best.1, reach, 0.0)?;
        // A runner-up of just the same value is a mirror image of the best.
        if runner_up.0 <= to_beat || best.0 - runner_up.0 < ROUNDING {
            return Ok(value);
        }
        Ok(value.max(self.move_value(parent, runner_up.1, reach * RUNNER_UP_SHARE, value)?))
    }

    /// The value starts as if every number broke through, and each then takes off what it falls
    /// short by. The likeliest come first, so that a poor move soon drops to `to_beat`.
    fn move_value(
        &mut self,
        parent: Parent<'_>,
        next: Move,
        reach: f64,
        to_beat: f64,
    ) -> Result<f64, OutOfWork> {
        let mut numbers = [0, 1, 2, 3, 4, 5, 6, 7, 8];
        let numbers = &mut numbers[..=parent.knowledge.unknown_around(next.place).len()];
        let surprise = |&mines: &u8| (f64::from(mines) - next.expected_mines).abs();
        numbers.sort_by(|a, b| surprise(a).total_cmp(&surprise(b)));

        let mut value = next.safety;
        let mut untried = next.safety;
        for &mines in &*numbers {
            if untried < parent.tolerance || value <= to_beat {
                break;
            }
            if let Some(child) = self.child(parent, next.place, mines)? {
                let chance = child.layouts.divided_by(parent.layouts);
                let next_move =
                    child.ahead.as_ref().map_or(0.0, |(_, outlook)| outlook.next_move_chance());
                let shortfall = 1.0 - self.value(&child, reach * chance)?;
                value -= chance * (shortfall + parent.next_move_weight * next_move);
                untried -= chance;
            }
        }
        Ok(value - untried * UNTRIED_DANGER)
    }

    /// The position after `place` shows this many `mines` among its unknown neighbours, if it can.
    fn child(
        &mut self,
        parent: Parent<'_>,
        place: Place,
        mines: u8,
    ) -> Result<Option<Rc<Node>>, OutOfWork> {
        let clue = parent.knowledge.mines_around(place) + mines;
        let key = parent.key.wrapping_add(Random::stream(place as u64, clue.into()).bits());
        if let Some(known) = self.nodes.get(&key) {
            return Ok(known.clone());
        }
        // The count will cost about what the first one did. It is charged in full once it is made.
        if self.work_left < self.situation.chances.work {
            return Err(OutOfWork);
        }
        let node = suppose(parent.knowledge, place, clue)?.map(|(knowledge, chances)| {
            self.work_left = self.work_left.saturating_sub(chances.work);
            Rc::new(self.node(key, knowledge, &chances))
        });
        self.nodes.insert(key, node.clone());
        Ok(node)
    }

    fn node(&self, key: u64, knowledge: Knowledge, chances: &Chances) -> Node {
        let outlook = Outlook::of(&knowledge, chances, self.playable);
        let danger = outlook.as_ref().map_or(0.0, |outlook| outlook.danger(self.weights));
        Node {
            key,
            layouts: chances.layouts,
            danger,
            ahead: outlook.map(|outlook| (knowledge, outlook)),
        }
    }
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
