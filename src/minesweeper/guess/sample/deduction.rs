//! Playing the moves that need no guess, in every layout of a sample at once.
//!
//! A player deduces from numbers. Here the mines are at hand, so whether a rule would apply can be
//! told without counting:
//!
//! - A clue settles its unknown cells if they are all mines, or all safe.
//! - Two clues side by side each have three cells of their own. They settle those if the unknown
//!   ones are all mines on one side and all safe on the other.
//!
//! ```text
//! a . . b
//! a P Q b      `a` are the own cells of the clue P, and `b` those of Q
//! a . . b
//! ```
//!
//! These are the rules of [`Knowledge::deduce`], less those for clues that lie further apart, which
//! double the time and hardly improve a guess. The [twin](super::twin) applies them by counting.

use std::collections::VecDeque;

use fearless_simd::{Level, dispatch};

use super::layout_set::{Counts, LayoutSet};
use crate::minesweeper::solve::{Fact, Knowledge, Place};

/// The steps in columns and rows to the four cells beside a cell.
const SIDES: [(isize, isize); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// How far the game has come in each layout. A cell that is settled and safe is open.
#[derive(Clone)]
pub(crate) struct Deduction<'a> {
    knowledge: &'a Knowledge,
    /// By place, the layouts in which the cell has no clue to show: it is a mine or off the board.
    mines: &'a [LayoutSet],
    /// By place, the layouts in which the cell is unknown.
    unknown: Vec<LayoutSet>,
    /// The cells that have been settled in each layout.
    settled: Counts,
    /// The cells that have changed, or whose neighbours have, since they were last looked at.
    queue: VecDeque<Place>,
    is_queued: Vec<bool>,
}

/// What some cells hide: the layouts in which an unknown one is a mine, and those in which one is
/// safe.
#[derive(Clone, Copy)]
struct Hidden {
    mine: LayoutSet,
    safe: LayoutSet,
}

impl<'a> Deduction<'a> {
    /// Starts from `knowledge`, in which no more can be deduced.
    pub(super) fn new(knowledge: &'a Knowledge, mines: &'a [LayoutSet]) -> Self {
        let unknown = (0..mines.len()).map(|place| match knowledge.fact(place) {
            Fact::Unknown => LayoutSet::ALL,
            _ => LayoutSet::NONE,
        });
        Self {
            knowledge,
            mines,
            unknown: unknown.collect(),
            settled: Counts::ZERO,
            queue: VecDeque::new(),
            is_queued: vec![false; mines.len()],
        }
    }

    /// In `layouts`, flags the cell at `place` if it is a mine, and opens it if not.
    #[inline(always)]
    pub(crate) fn settle(&mut self, place: Place, layouts: LayoutSet) {
        let newly = self.unknown[place] & layouts;
        if newly.is_empty() {
            return;
        }
        self.unknown[place] = self.unknown[place] ^ newly;
        self.settled.add_one(newly);
        for near in self.knowledge.around(place).into_iter().chain([place]) {
            if !std::mem::replace(&mut self.is_queued[near], true) {
                self.queue.push_back(near);
            }
        }
    }

    /// The layouts in which any of `places` is unknown.
    pub(crate) fn with_any_unknown(&self, places: &[Place]) -> LayoutSet {
        places.iter().fold(LayoutSet::NONE, |layouts, &place| layouts | self.unknown[place])
    }

    /// Deduces all that it can.
    pub(crate) fn run_to_the_end(&mut self) {
        self.run(|_| LayoutSet::ALL);
    }

    /// Deduces in `layouts`, in each until it is stuck or has settled [`Counts::MAX`] cells. Gives
    /// the cells that each has settled.
    pub(crate) fn run_up_to_max_count(mut self, layouts: LayoutSet) -> Counts {
        self.run(|settled| layouts & !settled.at_max());
        self.settled
    }

    /// Empties the queue. `still_playing` says in which layouts to go on, from what they have
    /// settled. All that it calls is inlined, and so compiled for the processor's widest vectors.
    fn run(&mut self, still_playing: impl Fn(&Counts) -> LayoutSet) {
        dispatch!(Level::new(), _ => while let Some(place) = self.queue.pop_front() {
            self.is_queued[place] = false;
            self.apply_rules(place, still_playing(&self.settled));
        });
    }

    /// Applies both rules to the cell at `clue`, in those of `layouts` in which it is open.
    #[inline(always)]
    fn apply_rules(&mut self, clue: Place, layouts: LayoutSet) {
        let open = layouts & self.open(clue);
        if open.is_empty() {
            return;
        }
        let around = self.knowledge.around(clue);
        let hidden = self.hidden_in(around);
        self.settle_all(around, open & (hidden.mine ^ hidden.safe));

        let undecided = open & hidden.mine & hidden.safe;
        if undecided.is_empty() {
            return;
        }
        for (dx, dy) in SIDES {
            let both_open = undecided & self.open(self.knowledge.shifted(clue, dx, dy));
            if both_open.is_empty() {
                continue;
            }
            let row_of_three = |steps: isize| {
                [-1, 0, 1].map(|across| {
                    self.knowledge.shifted(clue, steps * dx + across * dy, steps * dy + across * dx)
                })
            };
            let (our_cells, their_cells) = (row_of_three(-1), row_of_three(2));
            let (ours, theirs) = (self.hidden_in(our_cells), self.hidden_in(their_cells));
            let decided = both_open & ((ours.safe | theirs.mine) ^ (ours.mine | theirs.safe));
            self.settle_all(our_cells.into_iter().chain(their_cells), decided);
        }
    }

    #[inline(always)]
    fn settle_all(&mut self, places: impl IntoIterator<Item = Place>, layouts: LayoutSet) {
        if !layouts.is_empty() {
            for place in places {
                self.settle(place, layouts);
            }
        }
    }

    /// The layouts in which the cell at `place` shows a clue.
    #[inline(always)]
    fn open(&self, place: Place) -> LayoutSet {
        !(self.unknown[place] | self.mines[place])
    }

    #[inline(always)]
    fn hidden_in<const N: usize>(&self, places: [Place; N]) -> Hidden {
        let mut hidden = Hidden { mine: LayoutSet::NONE, safe: LayoutSet::NONE };
        for place in places {
            hidden.mine = hidden.mine | (self.unknown[place] & self.mines[place]);
            hidden.safe = hidden.safe | (self.unknown[place] & !self.mines[place]);
        }
        hidden
    }
}
