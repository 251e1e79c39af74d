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

use super::{Chances, Contradiction};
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
    pub(crate) fn places(&self) -> usize {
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
        (0..self.places()).filter(|&place| self.fact(place) == Fact::Unknown)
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

    fn check(&self, clue: Place) -> Result<(), Contradiction> {
        let Spot { need, unknown, .. } = self.spots[clue];
        if (0..=unknown.count_ones() as i8).contains(&need) {
            Ok(())
        } else {
            Err(Contradiction::Clue(self.cell(clue)))
        }
    }

    /// Settles the cells around each clue that needs none of them, or all.
    pub(crate) fn propagate(&mut self) -> Result<(), Contradiction> {
        while let Some(clue) = self.ripe.pop() {
            self.check(clue)?;
            let (cells, need) = (self.unknown_around(clue), usize::from(self.need(clue)));
            if need == 0 || need == cells.len() {
                cells.for_each(|cell| {
                    self.settle(cell, if need == 0 { Fact::Safe } else { Fact::Mine })
                });
            }
        }
        Ok(())
    }

    /// Settles all that follows from one clue, or from two that share a cell. No-guess boards are
    /// made with just these rules, so changing them changes what a seed deals.
    pub(crate) fn deduce(&mut self) -> Result<(), Contradiction> {
        self.propagate()?;
        while let Some(clue) = self.changed.pop() {
            self.spots[clue].is_changed = false;
            if self.spots[clue].unknown != 0 {
                self.compare(clue)?;
            }
        }
        Ok(())
    }

    /// Drops spent clues and sorts the rest, so that what follows does not depend on the past.
    pub(crate) fn tidy(&mut self) {
        self.clues.retain(|&clue| self.spots[clue].unknown != 0);
        self.clues.sort_unstable();
    }

    /// Settles every cell whose chance is 0 or 1.
    pub(crate) fn settle_certain(&mut self, chances: &Chances) -> Result<(), Contradiction> {
        let certain = |risk: f64| {
            [(0.0, Fact::Safe), (1.0, Fact::Mine)].into_iter().find(|&(sure, _)| sure == risk)
        };
        if let Some((_, fact)) = certain(chances.sea) {
            let sea: Vec<Place> =
                self.unknown().filter(|&place| !self.is_frontier(place)).collect();
            sea.into_iter().for_each(|place| self.settle(place, fact));
        }
        for &(place, risk) in &chances.frontier {
            if let Some((_, fact)) = certain(risk) {
                self.settle(place, fact);
            }
        }
        self.tidy();
        self.propagate()
    }

    /// Whether a clue touches `place`.
    pub(crate) fn is_frontier(&self, place: Place) -> bool {
        self.around(place).iter().any(|&near| self.fact(near) == Fact::Open)
    }

    /// Whether the clues nearby already tell the number that `place` would show. Opening such a
    /// *dead* cell teaches nothing. Some dead cells are missed, but no live one is called dead.
    pub(crate) fn is_dead(&self, place: Place) -> bool {
        let itself = 1 << (3 * 8 + 3);
        let mut uncounted = self.window(place, 0, 0);
        for (_, cells) in self.clues_near(place) {
            if cells & !itself & !uncounted == 0 {
                uncounted &= !cells;
            }
        }
        uncounted == 0
    }

    /// If one clue needs as many more mines than another as it has cells of its own, then those
    /// are mines, and the other's own cells are safe.
    fn compare(&mut self, clue: Place) -> Result<(), Contradiction> {
        let (own, need) = (self.window(clue, 0, 0), self.spots[clue].need);
        let found = self
            .clues_near(clue)
            .filter(|&(_, theirs)| own & theirs != 0 && own != theirs)
            .find_map(|(other, theirs)| {
                let (only_own, only_theirs, excess) =
                    (own & !theirs, theirs & !own, need - self.spots[other].need);
                let sides = [(only_own, only_theirs, excess), (only_theirs, only_own, -excess)];
                sides.into_iter().find(|&(mines, _, excess)| mines.count_ones() as i8 == excess)
            });
        let Some((mines, safe, _)) = found else { return Ok(()) };
        for (mut bits, fact) in [(mines, Fact::Mine), (safe, Fact::Safe)] {
            while bits != 0 {
                let bit = bits.trailing_zeros() as isize;
                self.settle(self.shifted(clue, bit % 8 - 3, bit / 8 - 3), fact);
                bits &= bits - 1;
            }
        }
        // It may have more to say with another clue.
        self.change(clue, 0);
        self.propagate()
    }

    /// The clues up to two cells from `place` that touch an unknown cell, with their windows.
    fn clues_near(&self, place: Place) -> impl Iterator<Item = (Place, u64)> {
        (0..25).filter_map(move |index| {
            let (dx, dy) = (index % 5 - 2, index / 5 - 2);
            let near = self.shifted(place, dx, dy);
            (self.spots[near].unknown != 0 && self.fact(near) == Fact::Open)
                .then(|| (near, self.window(near, dx, dy)))
        })
    }

    /// The unknown neighbours of `place`, as bits of an 8×8 window in which it is `dx`, `dy` from 3,3.
    #[inline]
    fn window(&self, place: Place, dx: isize, dy: isize) -> u64 {
        let bits = u64::from(self.spots[place].unknown);
        (bits & 7 | (bits & 8) << 5 | (bits & 16) << 6 | (bits >> 5) << 16)
            << ((dy + 2) * 8 + dx + 2)
    }
}
