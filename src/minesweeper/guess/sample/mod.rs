//! A random sample of the layouts that fit, for questions that no count can answer.
//!
//! A count tells exactly what the next few moves may bring. It cannot tell whether logic will then
//! clear sixty cells or six, because that depends on too many of them. So some hundreds of layouts
//! are drawn, and [`deduction`] plays all of them at once, with one bit of a [`LayoutSet`] for
//! each.
//!
//! [`Sample::draw`] is the entry point.

mod deduction;
mod layout_set;
pub(in crate::minesweeper) mod twin;

pub(super) use self::deduction::Deduction;
pub(super) use self::layout_set::{Counts, LayoutSet, SAMPLE_SIZE};
use crate::minesweeper::solve::{Fact, Knowledge, Place};
use crate::util::random::Random;

/// [`SAMPLE_SIZE`] layouts of one position.
pub(super) struct Sample<'a> {
    knowledge: &'a Knowledge,
    /// By place, the layouts in which the cell is a mine. That is all of them off the board.
    mines: Vec<LayoutSet>,
}

impl<'a> Sample<'a> {
    /// Draws a sample, unless the layouts cannot be counted.
    pub(super) fn draw(knowledge: &'a Knowledge, random: &mut Random) -> Option<Self> {
        let known_mines = (0..knowledge.place_count()).map(|place| match knowledge.fact(place) {
            Fact::Mine | Fact::Border => LayoutSet::ALL,
            Fact::Unknown | Fact::Safe | Fact::Open => LayoutSet::NONE,
        });
        let mut mines: Vec<LayoutSet> = known_mines.collect();
        knowledge
            .draw_layouts(SAMPLE_SIZE, random, |draw, place| mines[place].insert(draw))
            .ok()?;
        Some(Self { knowledge, mines })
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

    /// The game in each layout, with no move made yet.
    pub(super) fn deduction(&self) -> Deduction<'_> {
        Deduction::new(self.knowledge, &self.mines)
    }
}
