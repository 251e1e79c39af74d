//! A random sample of the layouts that fit, for questions that no count can answer.
//!
//! A count tells exactly what the next few moves may bring. It cannot tell whether logic will then
//! clear sixty cells or six, because that depends on too many of them. So some hundreds of layouts
//! are drawn and played all at once, with one bit of a [`LayoutSet`] for each. One `&` or `|` then
//! answers a question for every layout, which is known as bit slicing. It is 8 times as fast as
//! playing them one by one.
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
//! double the time and hardly improve a guess.

use std::array;
use std::collections::VecDeque;
use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::rc::Rc;

use fearless_simd::{Level, dispatch};

use crate::minesweeper::solve::{Fact, Knowledge, Place};
use crate::util::random::Random;

/// The layouts in a sample. Three times as many would add under 0.02 points to the win rate.
pub(super) const SAMPLE_SIZE: usize = 512;

const WORD_BITS: usize = u64::BITS as usize;

/// The binary digits of a count, which goes up to [`Counts::MAX`].
const COUNT_BITS: usize = 6;

/// The steps in columns and rows to the four cells beside a cell.
const SIDES: [(isize, isize); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// [`SAMPLE_SIZE`] layouts of one position, and how far the game has come in each. A cell that is
/// settled and safe is open. To try a move, play it in a clone.
#[derive(Clone)]
pub(super) struct Sample<'a> {
    knowledge: &'a Knowledge,
    /// By place, the layouts in which the cell has no clue to show: it is a mine or off the board.
    mines: Rc<[LayoutSet]>,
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

impl<'a> Sample<'a> {
    /// Draws a sample, unless the layouts cannot be counted. Nothing more may follow from
    /// `knowledge` as it stands.
    pub(super) fn draw(knowledge: &'a Knowledge, random: &mut Random) -> Option<Self> {
        let all_where = |facts: &[Fact]| {
            let holds = (0..knowledge.place_count()).map(|at| facts.contains(&knowledge.fact(at)));
            Vec::from_iter(holds.map(|holds| if holds { LayoutSet::ALL } else { LayoutSet::NONE }))
        };
        let mut mines = all_where(&[Fact::Mine, Fact::Border]);
        let place_mine = |layout, place: Place| mines[place].insert(layout);
        knowledge.draw_layouts(SAMPLE_SIZE, random, place_mine).ok()?;
        Some(Self {
            knowledge,
            mines: mines.into(),
            unknown: all_where(&[Fact::Unknown]),
            settled: Counts::ZERO,
            queue: VecDeque::new(),
            is_queued: vec![false; knowledge.place_count()],
        })
    }

    /// The layouts that have a mine at `place`.
    pub(super) fn with_mine_at(&self, place: Place) -> LayoutSet {
        self.mines[place]
    }

    /// The mines that each layout has among `places`.
    pub(super) fn mines_among(&self, places: impl Iterator<Item = Place>) -> Counts {
        let mut counts = Counts::ZERO;
        places.for_each(|place| counts.add_one(self.mines[place]));
        counts
    }

    /// In `layouts`, flags the cell at `place` if it is a mine, and opens it if not.
    #[inline(always)]
    pub(super) fn settle(&mut self, place: Place, layouts: LayoutSet) {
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
    pub(super) fn with_any_unknown(&self, places: &[Place]) -> LayoutSet {
        places.iter().fold(LayoutSet::NONE, |layouts, &place| layouts | self.unknown[place])
    }

    /// Deduces all that it can.
    pub(super) fn run_to_the_end(&mut self) {
        self.run(|_| LayoutSet::ALL);
    }

    /// Deduces in `layouts`, in each until it is stuck or has settled [`Counts::MAX`] cells. Gives
    /// the cells that each has settled.
    pub(super) fn run_up_to_max_count(mut self, layouts: LayoutSet) -> Counts {
        self.run(|settled| layouts & !settled.at_max);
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

/// Some of the layouts of a sample: bit i stands for layout number i. Its operations are always
/// inlined, so that [`Sample::run`] gets them in the processor's widest vectors.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct LayoutSet([u64; SAMPLE_SIZE / WORD_BITS]);

impl LayoutSet {
    pub(super) const NONE: Self = Self([0; SAMPLE_SIZE / WORD_BITS]);
    pub(super) const ALL: Self = Self([u64::MAX; SAMPLE_SIZE / WORD_BITS]);

    #[inline(always)]
    fn insert(&mut self, layout: usize) {
        self.0[layout / WORD_BITS] |= 1 << (layout % WORD_BITS);
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) == 0
    }

    /// Its share of the sample, from 0 to 1.
    pub(super) fn share(self) -> f64 {
        f64::from(self.0.into_iter().map(u64::count_ones).sum::<u32>()) / SAMPLE_SIZE as f64
    }
}

impl BitAnd for LayoutSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for LayoutSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitXor for LayoutSet {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

impl Not for LayoutSet {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

/// A count for each layout, which stops at [`MAX`](Self::MAX).
#[derive(Clone)]
pub(super) struct Counts {
    /// For each binary digit, from the lowest, the layouts whose counts have a 1 there.
    digits: [LayoutSet; COUNT_BITS],
    /// The layouts whose counts have reached the most. Their digits are all 0.
    at_max: LayoutSet,
}

impl Counts {
    pub(super) const MAX: usize = 1 << COUNT_BITS;
    const ZERO: Self = Self { digits: [LayoutSet::NONE; COUNT_BITS], at_max: LayoutSet::NONE };

    /// Adds 1 to the counts of `layouts`.
    #[inline(always)]
    fn add_one(&mut self, layouts: LayoutSet) {
        let mut carry = layouts & !self.at_max;
        for digit in &mut self.digits {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
        self.at_max = self.at_max | carry;
    }

    /// The layouts that have this `count`, which must be below the most.
    pub(super) fn equal_to(&self, count: usize) -> LayoutSet {
        self.digits.iter().enumerate().fold(!self.at_max, |equal, (power, &digit)| {
            equal & if count >> power & 1 == 1 { digit } else { !digit }
        })
    }

    /// The mean count of `layouts`, of which there must be some.
    pub(super) fn mean_over(&self, layouts: LayoutSet) -> f64 {
        let digits = self.digits.iter().chain([&self.at_max]).enumerate();
        let shares =
            digits.map(|(power, &digit)| f64::from(1 << power) * (digit & layouts).share());
        shares.sum::<f64>() / layouts.share()
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::stuck;
    use super::*;

    fn contains(layouts: LayoutSet, layout: usize) -> bool {
        layouts.0[layout / WORD_BITS] >> (layout % WORD_BITS) & 1 == 1
    }

    #[test]
    fn each_layout_is_counted_by_itself_up_to_the_most() {
        // Layout number n is counted n times.
        let mut counts = Counts::ZERO;
        let mut layouts = LayoutSet::NONE;
        for layout in (1..100).rev() {
            layouts.insert(layout);
            counts.add_one(layouts);
        }
        for layout in 0..100 {
            let equal = if layout < Counts::MAX { counts.equal_to(layout) } else { counts.at_max };
            assert!(contains(equal, layout));
        }
        assert_eq!(counts.at_max.share(), 36.0 / SAMPLE_SIZE as f64);
        assert_eq!(counts.mean_over(counts.equal_to(3) | counts.equal_to(8)), 5.5);
        assert_eq!(counts.mean_over(counts.at_max), 64.0);
    }

    #[test]
    fn playing_all_layouts_at_once_settles_as_many_cells_as_playing_each() {
        let mut compared = 0;
        for seed in 0..16 {
            let board = [(30, 16, 99), (9, 9, 20), (20, 2, 9)][seed as usize % 3];
            let Some((player, chances)) = stuck(board, seed) else { continue };
            let guess = super::super::guess(&player.knowledge, &chances).unwrap();
            let sample = Sample::draw(&player.knowledge, &mut Random::new(seed)).unwrap();
            let mut at_once = sample.clone();
            at_once.settle(guess, LayoutSet::ALL);
            let counts = at_once.run_up_to_max_count(LayoutSet::ALL);
            for layout in 0..SAMPLE_SIZE {
                let is_mine = |place| contains(sample.with_mine_at(place), layout);
                let alike = match plain_cells_settled(&player.knowledge, guess, is_mine) {
                    count @ ..Counts::MAX => counts.equal_to(count),
                    _ => counts.at_max,
                };
                assert!(contains(alike, layout), "seed {seed}, layout {layout}");
            }
            compared += 1;
        }
        assert!(compared > 10, "{compared}");
    }

    /// The cells that are settled in one layout after opening or flagging `first`, by deducing from
    /// the numbers as a player would. It stops once there are [`Counts::MAX`].
    fn plain_cells_settled(
        start: &Knowledge,
        first: Place,
        is_mine: impl Fn(Place) -> bool,
    ) -> usize {
        let mut game = start.clone();
        let mut next = vec![first];
        let settled = |game: &Knowledge| start.unknown_count() - game.unknown_count();
        while !next.is_empty() && settled(&game) < Counts::MAX {
            next.into_iter().for_each(|place| open_or_flag(&mut game, place, &is_mine));
            next = game.clues().flat_map(|clue| settled_by(&game, clue)).collect();
        }
        settled(&game)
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
}
