//! What is certain about a board, kept up to date as cells are settled and clues are revealed.
//!
//! To *settle* a cell is to record that it is safe or a mine; until then it is *unknown*. The
//! *need* of a clue is its number less the known mines around it. Two rules draw conclusions:
//!
//! - A clue that needs none of its unknown cells makes them all safe, and one that needs all of
//!   them makes them mines. That is [`Knowledge::propagate`].
//! - Of two clues, say that the first needs k more mines than the second, and has just k cells of
//!   its own, which the second does not touch. Then those are mines, and the second's own cells are
//!   safe. [`Knowledge::deduce`] applies both rules.
//!
//! ```text
//! a b c d      The 2 needs one mine more than the 1, and has one cell of its own, a.
//! . 2 1 .      So a is a mine. The other mine is in b or c, and so d is safe.
//! ```
//!
//! Cells sit in one flat array with a border around the board, so that a neighbour is always a
//! fixed offset away. Each cell keeps the set of its unknown neighbours in one byte, with the bits
//! in reading order:
//!
//! ```text
//! 0 1 2
//! 3 . 4
//! 5 6 7
//! ```
//!
//! If B is A's neighbour i, then A is B's neighbour 7 − i.
//! To compare clues, their unknown cells are drawn as bits in a *window* of 8×8 cells: a `u64` with
//! one byte to a row, in which the cell of interest is at column 3 of row 3.

use crate::minesweeper::{Position, Tile};
use crate::util::grid::{Cell, Grid, Size};

/// A cell's index in the bordered array. Places are in reading order.
pub(crate) type Place = usize;

/// The cells of border between the end of a row and the start of the next, and the rows of border
/// above and below the board. Two clues can share a cell when they are this far apart.
const BORDER: usize = 2;

/// The columns in a row of a window.
const WINDOW_WIDTH: isize = 8;

/// The column and the row of the cell that a window is about.
const CENTRE: isize = 3;

/// Why no layout of mines fits a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Contradiction {
    /// This clue cannot be met, along with those around it.
    #[error("no layout fits: the clue at {0} cannot be met, given the flags and clues around it")]
    Clue(Cell),
    /// The clues can be met, but not with the given number of mines.
    #[error("no layout fits: the clues and flags cannot be met with a mine total of {0}")]
    Total(u64),
}

/// What is known of one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fact {
    Unknown,
    /// It has no mine, but its clue is not known.
    Safe,
    Mine,
    /// It shows a clue.
    Open,
    /// It is off the board.
    Border,
}

impl Fact {
    /// [`Fact::Mine`] or [`Fact::Safe`].
    pub(crate) fn mine_if(is_mine: bool) -> Self {
        if is_mine { Self::Mine } else { Self::Safe }
    }
}

/// All that is recorded for one place.
#[derive(Debug, Clone, Copy)]
struct Entry {
    fact: Fact,
    /// The neighbours that are unknown, as bits.
    unknown: u8,
    /// Its clue, or 0 if it is not open, less the known mines around it.
    need: i8,
    /// Whether it is in [`Knowledge::clues_to_compare`].
    is_to_compare: bool,
}

/// What is known of every cell of a board. It holds nothing but what a player could know.
#[derive(Debug, Clone)]
pub(crate) struct Knowledge {
    size: Size,
    /// How far in the array each of a cell's eight neighbours is.
    offsets: [isize; 8],
    entries: Vec<Entry>,
    /// The number of mines on the whole board, if the player is told it.
    total: Option<u64>,
    known_mines: usize,
    unknown_count: usize,
    /// Every clue that touches an unknown cell, and some that no longer do.
    clues: Vec<Place>,
    /// Every cell that was settled as safe. Some have been opened since.
    safe: Vec<Place>,
    /// Clues that need none of their unknown cells or all of them, and so settle them.
    decisive_clues: Vec<Place>,
    /// The other clues that have changed since they were last compared with those nearby.
    clues_to_compare: Vec<Place>,
}

// The record, which draws no conclusions.
impl Knowledge {
    /// A board on which nothing is known.
    pub(crate) fn new(size: Size, total: Option<u64>) -> Self {
        Self::without_clues(&Position { tiles: Grid::filled(size, Tile::Hidden), mines: total })
    }

    /// The flags of `position`, with its numbers rubbed out, so that the open cells are merely
    /// safe.
    pub(crate) fn without_clues(position: &Position) -> Self {
        let size = position.size();
        let stride = size.width + BORDER;
        let mut facts = vec![Fact::Border; (size.height + 2 * BORDER) * stride + BORDER];
        let rows = facts[BORDER * stride + BORDER..].chunks_mut(stride);
        for (facts, tiles) in rows.zip(position.rows()) {
            for (fact, tile) in facts.iter_mut().zip(tiles) {
                *fact = match tile {
                    Tile::Hidden => Fact::Unknown,
                    Tile::Flag => Fact::Mine,
                    Tile::Clue(_) => Fact::Safe,
                };
            }
        }
        // One pass over the board for each of the eight neighbours. The compiler turns those into
        // vector code, which is several times as fast as settling the cells in turn.
        let (row, first) = (stride as isize, stride + 1);
        let offsets = [-row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1];
        let (mut unknown, mut need) = (vec![0; facts.len()], vec![0; facts.len()]);
        for (neighbour, offset) in offsets.into_iter().enumerate() {
            let sums = unknown[first..].iter_mut().zip(&mut need[first..]);
            for ((unknown, need), &near) in sums.zip(&facts[first.wrapping_add_signed(offset)..]) {
                *unknown |= u8::from(near == Fact::Unknown) << neighbour;
                *need -= i8::from(near == Fact::Mine);
            }
        }
        let entry = |((&fact, unknown), need)| {
            let unknown = if fact == Fact::Border { 0 } else { unknown };
            Entry { fact, unknown, need, is_to_compare: false }
        };
        let count = |fact| facts.iter().filter(|&&other| other == fact).count();
        Self {
            size,
            offsets,
            entries: facts.iter().zip(unknown).zip(need).map(entry).collect(),
            total: position.mines,
            known_mines: count(Fact::Mine),
            unknown_count: count(Fact::Unknown),
            clues: vec![],
            safe: vec![],
            decisive_clues: vec![],
            clues_to_compare: vec![],
        }
    }

    /// The clues and flags of `position`, with nothing concluded from them.
    pub(crate) fn shown_by(position: &Position) -> Self {
        let mut knowledge = Self::without_clues(position);
        position.tiles.iter().for_each(|(cell, &tile)| {
            if let Tile::Clue(clue) = tile {
                knowledge.reveal(knowledge.place(cell), clue);
            }
        });
        knowledge
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// One more than the largest place: the length of a table that is indexed by place.
    pub(crate) fn place_count(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub(crate) fn place(&self, cell: Cell) -> Place {
        (cell.y + BORDER) * (self.size.width + BORDER) + cell.x + BORDER
    }

    #[inline]
    pub(crate) fn cell(&self, place: Place) -> Cell {
        let row = self.size.width + BORDER;
        Cell { x: (place - BORDER) % row, y: (place - BORDER) / row - BORDER }
    }

    /// The place `dx` columns and `dy` rows from a cell of the board. It must be on the board or
    /// within two cells of it.
    #[inline]
    pub(crate) fn shifted(&self, place: Place, dx: isize, dy: isize) -> Place {
        place.wrapping_add_signed(dy * (self.size.width + BORDER) as isize + dx)
    }

    #[inline]
    pub(crate) fn fact(&self, place: Place) -> Fact {
        self.entries[place].fact
    }

    /// The mines that a clue needs among its unknown neighbours.
    #[inline]
    pub(crate) fn need(&self, clue: Place) -> u8 {
        self.entries[clue].need as u8
    }

    /// The known mines around a cell that is not open.
    pub(crate) fn mines_around(&self, place: Place) -> u8 {
        self.entries[place].need.unsigned_abs()
    }

    /// All eight places around `place`, in reading order.
    #[inline]
    pub(crate) fn around(&self, place: Place) -> [Place; 8] {
        self.offsets.map(|offset| place.wrapping_add_signed(offset))
    }

    /// The unknown cells around `place`, in reading order.
    #[inline]
    pub(crate) fn unknown_around(
        &self,
        place: Place,
    ) -> impl ExactSizeIterator<Item = Place> + use<> {
        let offsets = self.offsets;
        let mut bits = self.entries[place].unknown;
        (0..bits.count_ones()).map(move |_| {
            // The remainder changes nothing, but spares a bounds check.
            let offset = offsets[bits.trailing_zeros() as usize % 8];
            bits &= bits - 1;
            place.wrapping_add_signed(offset)
        })
    }

    /// The clues around `place`, in reading order.
    #[inline]
    pub(crate) fn clues_around(&self, place: Place) -> impl Iterator<Item = Place> {
        self.around(place).into_iter().filter(|&near| self.fact(near) == Fact::Open)
    }

    /// Whether a clue touches `place`.
    pub(crate) fn is_frontier(&self, place: Place) -> bool {
        self.clues_around(place).next().is_some()
    }

    /// The unknown cells, in reading order.
    pub(crate) fn unknown(&self) -> impl Iterator<Item = Place> {
        (0..self.place_count()).filter(|&place| self.fact(place) == Fact::Unknown)
    }

    /// The unknown cells that touch no clue, in reading order.
    pub(crate) fn interior(&self) -> impl Iterator<Item = Place> {
        self.unknown().filter(|&place| !self.is_frontier(place))
    }

    pub(crate) fn unknown_count(&self) -> usize {
        self.unknown_count
    }

    pub(crate) fn total(&self) -> Option<u64> {
        self.total
    }

    /// The flags, and the cells that are settled as mines.
    pub(crate) fn known_mines(&self) -> usize {
        self.known_mines
    }

    /// The mines among the unknown cells, unless the total is not known or is below the known
    /// mines.
    pub(crate) fn mines_left(&self) -> Option<usize> {
        self.total?.checked_sub(self.known_mines as u64)?.try_into().ok()
    }

    /// The clues that touch an unknown cell.
    pub(crate) fn clues(&self) -> impl Iterator<Item = Place> {
        self.clues.iter().copied().filter(|&clue| self.entries[clue].unknown != 0)
    }

    /// Puts [`clues`](Self::clues) in reading order, so that what is done with them does not depend
    /// on the order in which they were revealed.
    pub(crate) fn sort_clues(&mut self) {
        self.clues.retain(|&clue| self.entries[clue].unknown != 0);
        self.clues.sort_unstable();
    }

    /// The cells that are safe and not open.
    pub(crate) fn safe(&self) -> impl Iterator<Item = Place> {
        self.safe.iter().copied().filter(|&place| self.fact(place) == Fact::Safe)
    }

    /// Hands out a cell that is safe and not open, for the caller to reveal.
    pub(crate) fn take_safe(&mut self) -> Option<Place> {
        std::iter::from_fn(|| self.safe.pop()).find(|&place| self.entries[place].fact == Fact::Safe)
    }

    /// Records that an unknown cell is [`Fact::Safe`] or [`Fact::Mine`].
    #[inline]
    pub(crate) fn settle(&mut self, place: Place, fact: Fact) {
        self.entries[place].fact = fact;
        self.unknown_count -= 1;
        self.known_mines += usize::from(fact == Fact::Mine);
        if fact == Fact::Safe {
            self.safe.push(place);
        }
        for (neighbour, near) in self.around(place).into_iter().enumerate() {
            self.entries[near].unknown &= !(1 << (7 - neighbour));
            self.change_need(near, -i8::from(fact == Fact::Mine));
        }
    }

    /// Records the `clue` of a cell that is unknown or safe.
    #[inline]
    pub(crate) fn reveal(&mut self, place: Place, clue: u8) {
        if self.fact(place) == Fact::Unknown {
            self.settle(place, Fact::Open);
        }
        self.entries[place].fact = Fact::Open;
        self.clues.push(place);
        self.change_need(place, clue as i8);
    }

    /// Records that the clues around an unknown cell have gone up or down `by` one, because a mine
    /// was moved to it or from it.
    pub(crate) fn change_clues_around(&mut self, place: Place, by: i8) {
        for near in self.around(place) {
            if self.fact(near) == Fact::Open {
                self.change_need(near, by);
            }
        }
    }

    /// Records that a known mine has been moved away from `place`, which makes it safe. The clues
    /// around it go down along with their known mines, so their needs stay.
    pub(crate) fn remove_known_mine(&mut self, place: Place) {
        self.entries[place].fact = Fact::Safe;
        self.known_mines -= 1;
        self.safe.push(place);
        for near in self.around(place) {
            self.entries[near].need += i8::from(self.fact(near) != Fact::Open);
        }
    }

    /// Adds to the need of `place` and, if it is a clue with more to tell, queues it to be looked
    /// at.
    #[inline]
    fn change_need(&mut self, place: Place, by: i8) {
        let entry = &mut self.entries[place];
        entry.need += by;
        if entry.fact != Fact::Open || entry.unknown == 0 && entry.need == 0 {
            return;
        }
        if entry.need <= 0 || entry.need >= entry.unknown.count_ones() as i8 {
            self.decisive_clues.push(place);
        } else if !std::mem::replace(&mut entry.is_to_compare, true) {
            self.clues_to_compare.push(place);
        }
    }
}

// The rules.
impl Knowledge {
    /// The clues and flags of `position`, with what each clue settles by itself.
    pub(crate) fn of(position: &Position) -> Result<Self, Contradiction> {
        let mut knowledge = Self::shown_by(position);
        // A clue that is wrong as it stands is named before one that is wrong by consequence.
        knowledge.clues.iter().try_for_each(|&clue| knowledge.check(clue))?;
        knowledge.propagate()?;
        Ok(knowledge)
    }

    /// Fails if `clue` has too many mines around it, or too few cells left for the rest.
    pub(crate) fn check(&self, clue: Place) -> Result<(), Contradiction> {
        let Entry { need, unknown, .. } = self.entries[clue];
        if (0..=unknown.count_ones() as i8).contains(&need) {
            Ok(())
        } else {
            Err(Contradiction::Clue(self.cell(clue)))
        }
    }

    /// Settles all that follows from one clue at a time.
    pub(crate) fn propagate(&mut self) -> Result<(), Contradiction> {
        while let Some(clue) = self.decisive_clues.pop() {
            self.check(clue)?;
            let cells = self.unknown_around(clue);
            let need = usize::from(self.need(clue));
            if need == 0 || need == cells.len() {
                let fact = if need == 0 { Fact::Safe } else { Fact::Mine };
                cells.for_each(|cell| self.settle(cell, fact));
            }
        }
        Ok(())
    }

    /// Settles all that follows from one clue, or from two that share a cell. No-guess boards are
    /// made with just these rules, so changing them changes what a seed deals.
    pub(crate) fn deduce(&mut self) -> Result<(), Contradiction> {
        self.propagate()?;
        while let Some(clue) = self.clues_to_compare.pop() {
            self.entries[clue].is_to_compare = false;
            if self.entries[clue].unknown != 0 {
                self.compare(clue)?;
            }
        }
        Ok(())
    }

    /// The first of these `safe` cells that one clue proves safe as things stand; else the first
    /// that two do; else the first.
    pub(crate) fn easiest(&self, safe: &[Cell]) -> Option<Cell> {
        let by_one = |place| self.clues_around(place).any(|clue| self.need(clue) == 0);
        // Another clue, which does not touch the cell, puts all that this one needs in shared
        // cells.
        let by_two = |place| {
            self.clues_around(place).any(|clue| {
                let ours = self.window(clue, 0, 0);
                self.clues_near(clue).any(|(other, theirs)| {
                    self.need(other) == self.need(clue) + (theirs & !ours).count_ones() as u8
                        && !self.around(other).contains(&place)
                })
            })
        };
        (safe.iter().find(|&&cell| by_one(self.place(cell))))
            .or_else(|| safe.iter().find(|&&cell| by_two(self.place(cell))))
            .or(safe.first())
            .copied()
    }

    /// Whether the clues nearby already tell the number that `place` would show, because their
    /// cells add up to exactly its unknown neighbours. Opening such a *dead* cell teaches nothing.
    /// Some dead cells are missed, but no other cell is called dead.
    pub(crate) fn is_dead(&self, place: Place) -> bool {
        self.uncounted_around(place).next().is_none()
    }

    /// The unknown neighbours of `place`, less those of each clue whose unknown cells all touch
    /// `place` or are `place` itself. Such a clue already says how many mines they hold.
    pub(crate) fn uncounted_around(&self, place: Place) -> impl Iterator<Item = Place> {
        let itself = 1 << (CENTRE * WINDOW_WIDTH + CENTRE);
        let mut uncounted = self.window(place, 0, 0);
        for (_, cells) in self.clues_near(place) {
            if cells & !itself & !uncounted == 0 {
                uncounted &= !cells;
            }
        }
        self.places_in_window(place, uncounted)
    }

    /// Applies the rule for two clues to `clue` and the first one nearby with which it settles a
    /// cell.
    fn compare(&mut self, clue: Place) -> Result<(), Contradiction> {
        let ours = self.window(clue, 0, 0);
        let need = self.entries[clue].need;
        let mut overlapping =
            self.clues_near(clue).filter(|&(_, theirs)| ours & theirs != 0 && ours != theirs);
        let found = overlapping.find_map(|(other, theirs)| {
            let (only_ours, only_theirs) = (ours & !theirs, theirs & !ours);
            let excess = need - self.entries[other].need;
            if only_ours.count_ones() as i8 == excess {
                Some((only_ours, only_theirs))
            } else {
                (only_theirs.count_ones() as i8 == -excess).then_some((only_theirs, only_ours))
            }
        });
        drop(overlapping);
        let Some((mines, safe)) = found else { return Ok(()) };
        self.places_in_window(clue, mines).for_each(|cell| self.settle(cell, Fact::Mine));
        self.places_in_window(clue, safe).for_each(|cell| self.settle(cell, Fact::Safe));
        // Queue the clue again: it may settle more with another neighbour.
        self.change_need(clue, 0);
        self.propagate()
    }

    /// The places of these `cells` of the window around `centre`.
    fn places_in_window(
        &self,
        centre: Place,
        mut cells: u64,
    ) -> impl Iterator<Item = Place> + use<> {
        let row = (self.size.width + BORDER) as isize;
        (0..cells.count_ones()).map(move |_| {
            let bit = cells.trailing_zeros() as isize;
            cells &= cells - 1;
            let (dx, dy) = (bit % WINDOW_WIDTH - CENTRE, bit / WINDOW_WIDTH - CENTRE);
            centre.wrapping_add_signed(dy * row + dx)
        })
    }

    /// The clues in the 5×5 square around `place` that touch an unknown cell, each with those cells
    /// in the window around `place`.
    fn clues_near(&self, place: Place) -> impl Iterator<Item = (Place, u64)> {
        (0..5 * 5).filter_map(move |index| {
            let (dx, dy) = (index % 5 - 2, index / 5 - 2);
            let near = self.shifted(place, dx, dy);
            (self.entries[near].unknown != 0 && self.fact(near) == Fact::Open)
                .then(|| (near, self.window(near, dx, dy)))
        })
    }

    /// The unknown neighbours of `place`, in a window that has it `dx`, `dy` from the centre.
    #[inline]
    pub(super) fn window(&self, place: Place, dx: isize, dy: isize) -> u64 {
        let bits = u64::from(self.entries[place].unknown);
        let above = bits & 0b111;
        // The cell itself leaves a gap between its left neighbour, bit 3, and its right, bit 4.
        let beside = (bits >> 3 & 1) | (bits >> 4 & 1) << 2;
        let below = bits >> 5;
        let square = above | beside << WINDOW_WIDTH | below << (2 * WINDOW_WIDTH);
        square << ((CENTRE + dy - 1) * WINDOW_WIDTH + CENTRE + dx - 1)
    }
}
