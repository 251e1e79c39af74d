//! What is certain about a board, kept up to date as cells are settled and clues revealed.
//!
//! Cells sit in a flat array with a border, so a neighbour is a fixed offset away. Each keeps its
//! unknown neighbours as one byte, in reading order; bit 7 − i looks back along bit i.
//!
//! ```text
//! 0 1 2
//! 3 . 4
//! 5 6 7
//! ```

mod deduce;

use super::Contradiction;
use crate::minesweeper::{Position, Tile};
use crate::util::grid::{Cell, Size};

/// A cell's index in the bordered array. Places are in reading order.
pub(crate) type Place = usize;

/// What is known of one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fact {
    Unknown,
    /// No mine, but its clue is not known yet.
    Safe,
    Mine,
    Open,
    Border,
}

#[derive(Debug, Clone, Copy)]
struct Spot {
    fact: Fact,
    /// The neighbours that are unknown.
    unknown: u8,
    /// Its clue, if it is open, less the known mines around it.
    need: i8,
    /// Whether it is in the list of changed clues.
    is_changed: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Knowledge {
    size: Size,
    offsets: [isize; 8],
    spots: Vec<Spot>,
    total: Option<u64>,
    mines: usize,
    unknown: usize,
    /// Every clue that touches an unknown cell, and some that no longer do.
    clues: Vec<Place>,
    /// Every cell that is safe and not open, and some that have been opened since.
    safe: Vec<Place>,
    /// The clues that may settle cells by themselves, and those not yet compared with others.
    ripe: Vec<Place>,
    changed: Vec<Place>,
}

impl Knowledge {
    /// A board on which nothing is known.
    pub(crate) fn new(size: Size, total: Option<u64>) -> Self {
        let row = size.width as isize + 2;
        let offsets = [-row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1];
        let border = Spot { fact: Fact::Border, unknown: 0, need: 0, is_changed: false };
        // Clues are compared two cells apart, so two rows of border lie above and below.
        let spots = vec![border; (size.height + 4) * row as usize + 2];
        let [clues, safe, ripe, changed] = Default::default();
        let mut blank = Self {
            size,
            offsets,
            spots,
            total,
            mines: 0,
            unknown: size.area(),
            clues,
            safe,
            ripe,
            changed,
        };
        for cell @ Cell { x, y } in size.cells() {
            let side = |is_edge: bool, bits: u8| if is_edge { bits } else { 0 };
            let beyond = side(y == 0, 0x07)
                | side(x == 0, 0x29)
                | side(x + 1 == size.width, 0x94)
                | side(y + 1 == size.height, 0xE0);
            let place = blank.place(cell);
            blank.spots[place] = Spot { fact: Fact::Unknown, unknown: !beyond, ..border };
        }
        blank
    }

    /// The clues and flags of `position`, with what each clue settles by itself.
    pub(crate) fn of(position: &Position) -> Result<Self, Contradiction> {
        let mut knowledge = Self::new(position.size(), position.mines);
        for (cell, &tile) in position.tiles.iter() {
            match tile {
                Tile::Hidden => {}
                Tile::Flag => knowledge.settle(knowledge.place(cell), Fact::Mine),
                Tile::Clue(clue) => knowledge.reveal(knowledge.place(cell), clue),
            }
        }
        // A clue that is wrong as it stands is named before one that is wrong by consequence.
        knowledge.clues.iter().try_for_each(|&clue| knowledge.check(clue))?;
        knowledge.propagate()?;
        Ok(knowledge)
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// One more than the largest place.
    pub(crate) fn place_count(&self) -> usize {
        self.spots.len()
    }

    #[inline]
    pub(crate) fn place(&self, cell: Cell) -> Place {
        (cell.y + 2) * (self.size.width + 2) + cell.x + 2
    }

    #[inline]
    pub(crate) fn cell(&self, place: Place) -> Cell {
        let row = self.size.width + 2;
        Cell { x: (place - 2) % row, y: (place - 2) / row - 2 }
    }

    /// The place `dx` columns and `dy` rows from a cell of the board, each at most 2.
    #[inline]
    pub(crate) fn shifted(&self, place: Place, dx: isize, dy: isize) -> Place {
        place.wrapping_add_signed(dy * self.offsets[6] + dx)
    }

    #[inline]
    pub(crate) fn fact(&self, place: Place) -> Fact {
        self.spots[place].fact
    }

    /// The mines that a clue needs among its unknown neighbours.
    #[inline]
    pub(crate) fn need(&self, clue: Place) -> u8 {
        self.spots[clue].need as u8
    }

    /// The known mines around a cell that is not open.
    pub(crate) fn mines_around(&self, place: Place) -> u8 {
        self.spots[place].need.unsigned_abs()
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
        let (offsets, mut bits) = (self.offsets, self.spots[place].unknown);
        (0..bits.count_ones()).map(move |_| {
            let offset = offsets[bits.trailing_zeros() as usize & 7];
            bits &= bits - 1;
            place.wrapping_add_signed(offset)
        })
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
        self.unknown
    }

    /// The mines among the unknown cells, if the total is known and not overdrawn.
    pub(crate) fn mines_left(&self) -> Option<usize> {
        self.total?.checked_sub(self.mines as u64)?.try_into().ok()
    }

    pub(super) fn total(&self) -> Option<u64> {
        self.total
    }

    /// The clues that touch an unknown cell.
    pub(crate) fn clues(&self) -> impl Iterator<Item = Place> {
        self.clues.iter().copied().filter(|&clue| self.spots[clue].unknown != 0)
    }

    /// The cells that are safe and not open.
    pub(crate) fn safe(&self) -> impl Iterator<Item = Place> {
        self.safe.iter().copied().filter(|&place| self.fact(place) == Fact::Safe)
    }

    /// Hands out a cell that is safe and not open, for the caller to reveal.
    pub(crate) fn take_safe(&mut self) -> Option<Place> {
        std::iter::from_fn(|| self.safe.pop()).find(|&place| self.spots[place].fact == Fact::Safe)
    }

    /// Records that an unknown cell is [`Fact::Safe`] or [`Fact::Mine`].
    #[inline]
    pub(crate) fn settle(&mut self, place: Place, fact: Fact) {
        self.spots[place].fact = fact;
        self.unknown -= 1;
        self.mines += usize::from(fact == Fact::Mine);
        if fact == Fact::Safe {
            self.safe.push(place);
        }
        for (bit, near) in self.around(place).into_iter().enumerate() {
            self.spots[near].unknown &= !(0x80 >> bit);
            self.change(near, -i8::from(fact == Fact::Mine));
        }
    }

    /// Records the `clue` of a cell that is unknown or safe.
    pub(crate) fn reveal(&mut self, place: Place, clue: u8) {
        if self.fact(place) == Fact::Unknown {
            self.settle(place, Fact::Open);
        }
        self.spots[place].fact = Fact::Open;
        self.clues.push(place);
        self.change(place, clue as i8);
    }

    /// Records that the clues around an unknown cell have gone up or down `by` one.
    pub(crate) fn change_clues_around(&mut self, place: Place, by: i8) {
        for near in self.around(place) {
            if self.fact(near) == Fact::Open {
                self.change(near, by);
            }
        }
    }

    #[inline]
    fn change(&mut self, place: Place, by: i8) {
        let spot = &mut self.spots[place];
        spot.need += by;
        if spot.fact != Fact::Open || spot.unknown == 0 && spot.need == 0 {
            return;
        }
        if spot.need <= 0 || spot.need >= spot.unknown.count_ones() as i8 {
            self.ripe.push(place);
        } else if !std::mem::replace(&mut spot.is_changed, true) {
            self.changed.push(place);
        }
    }

    /// Drops spent clues and sorts the rest, so that what follows does not depend on the past.
    pub(crate) fn sort_clues(&mut self) {
        self.clues.retain(|&clue| self.spots[clue].unknown != 0);
        self.clues.sort_unstable();
    }

    /// Whether a clue touches `place`.
    pub(crate) fn is_frontier(&self, place: Place) -> bool {
        self.around(place).iter().any(|&near| self.fact(near) == Fact::Open)
    }
}
