//! Coin tosses: two layouts that no clue will ever tell apart.
//!
//! Take two cells side by side with one mine between them. Only the six cells at their two ends
//! see one without the other, so if those are all mines or off the board, the pair must be guessed
//! in the end. The same goes for the diagonals of a 2×2 square and the four cells at its corners.
//!
//! ```text
//! w . . w      w . . w
//! w a b w      . a b .        w: the walls
//! w . . w      . b a .
//!              w . . w
//! ```
//!
//! Half of such layouts are lost whatever is done. To open one of these cells is therefore less of
//! a risk than it looks: where it is a mine in a toss, the game was as good as half lost anyway.

use super::situation::Situation;
use crate::minesweeper::solve::{Fact, Knowledge, Place};

/// A toss is not counted exactly if the product of its mines' chances is below this.
const NEGLIGIBLE: f64 = 0.004;

/// A kind of toss, as offsets from its top left cell.
struct Shape {
    /// The cells that are mines on one side of the coin, and on the other.
    heads: &'static [(isize, isize)],
    tails: &'static [(isize, isize)],
    walls: &'static [(isize, isize)],
}

const SHAPES: [Shape; 3] = [
    Shape {
        heads: &[(0, 0)],
        tails: &[(1, 0)],
        walls: &[(-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1)],
    },
    Shape {
        heads: &[(0, 0)],
        tails: &[(0, 1)],
        walls: &[(-1, -1), (0, -1), (1, -1), (-1, 2), (0, 2), (1, 2)],
    },
    Shape {
        heads: &[(0, 0), (1, 1)],
        tails: &[(1, 0), (0, 1)],
        walls: &[(-1, -1), (2, -1), (-1, 2), (2, 2)],
    },
];

/// A toss that the board may hold.
pub(super) struct Toss {
    pub(super) cells: Vec<Place>,
    /// The chance that it is there and falls one given way.
    pub(super) chance: f64,
}

/// The tosses that are likely enough to matter, from at most `budget` counts of layouts.
pub(super) fn find(situation: &Situation<'_>, mut budget: usize) -> Vec<Toss> {
    let knowledge = situation.knowledge;
    let mut tosses = vec![];
    for (corner, shape) in
        knowledge.unknown().flat_map(|corner| SHAPES.iter().map(move |shape| (corner, shape)))
    {
        let at = |offsets: &'static [(isize, isize)]| {
            offsets.iter().map(move |&(dx, dy)| knowledge.shifted(corner, dx, dy))
        };
        let unknown_walls = at(shape.walls).filter(|&wall| knowledge.fact(wall) == Fact::Unknown);
        if unknown_walls.clone().count() > 3
            || at(shape.heads)
                .chain(at(shape.tails))
                .any(|cell| knowledge.fact(cell) != Fact::Unknown)
            || at(shape.walls).any(|wall| matches!(knowledge.fact(wall), Fact::Open | Fact::Safe))
        {
            continue;
        }
        let estimate: f64 = unknown_walls
            .clone()
            .chain(at(shape.heads))
            .map(|place| situation.mine_chances[place])
            .product();
        if estimate < NEGLIGIBLE || budget == 0 {
            continue;
        }
        budget -= 1;
        let mines = unknown_walls.clone().chain(at(shape.heads)).map(|place| (place, Fact::Mine));
        if let Some(chance) =
            chance_of(situation, mines.chain(at(shape.tails).map(|place| (place, Fact::Safe))))
        {
            tosses.push(Toss { cells: at(shape.heads).chain(at(shape.tails)).collect(), chance });
        }
    }
    tosses
}

/// The chance that all `facts` hold, if they can.
fn chance_of(situation: &Situation<'_>, facts: impl Iterator<Item = (Place, Fact)>) -> Option<f64> {
    let mut supposed: Knowledge = situation.knowledge.clone();
    facts.for_each(|(place, fact)| supposed.settle(place, fact));
    supposed.propagate().ok()?;
    Some(supposed.layouts().ok()?.divided_by(situation.chances.layouts))
}
