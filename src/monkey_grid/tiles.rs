//! An unbounded grid of bits, nearly as quick as a flat bitmap.
//!
//! The bits are in tiles of 64×64, made when first touched. A walk only ever moves to a neighbour,
//! so it carries the address of its bit along, and each tile remembers the four next to it: the
//! hash map is asked once for each edge between tiles, not once a point.
//!
//! ```text
//! a Place:  | tile: 20 bits | row: 6 | column: 6 |
//!           |     index of the word  |    bit    |
//! ```

use rustc_hash::FxHashMap;

use super::limits;
use super::point::{Direction, Point};
use crate::limit::LimitError;

const SIDE: u32 = 64;
const AREA: u32 = SIDE * SIDE;
const UNLINKED: u32 = u32::MAX;

/// The address of one point's bit.
#[derive(Clone, Copy)]
pub(super) struct Place(u32);

#[derive(Default)]
pub(super) struct Tiles {
    /// One word for each row of each tile.
    rows: Vec<u64>,
    tiles: Vec<Tile>,
    by_corner: FxHashMap<Point, u32>,
}

struct Tile {
    corner: Point,
    /// The tile in each direction, once a walk has crossed to it.
    links: [u32; 4],
}

impl Tiles {
    pub(super) fn place(&mut self, point: Point) -> Result<Place, LimitError> {
        let (column, row) = (point.x.rem_euclid(SIDE.into()), point.y.rem_euclid(SIDE.into()));
        let tile = self.tile(Point { x: point.x - column, y: point.y - row })?;
        Ok(Place(tile * AREA + row as u32 * SIDE + column as u32))
    }

    #[inline]
    pub(super) fn point(&self, Place(place): Place) -> Point {
        let corner = self.tiles[(place / AREA) as usize].corner;
        Point {
            x: corner.x + i64::from(place % SIDE),
            y: corner.y + i64::from(place / SIDE % SIDE),
        }
    }

    #[inline(always)]
    pub(super) fn step(
        &mut self,
        Place(place): Place,
        direction: Direction,
    ) -> Result<Place, LimitError> {
        let (dx, dy) = direction.offset();
        let (column, row) =
            ((place % SIDE).wrapping_add_signed(dx), (place / SIDE % SIDE).wrapping_add_signed(dy));
        if column | row < SIDE {
            return Ok(Place(place.wrapping_add_signed(dy * SIDE as i32 + dx)));
        }
        let tile = match self.tiles[(place / AREA) as usize].links[direction as usize] {
            UNLINKED => self.link(Place(place), direction)?,
            tile => tile,
        };
        Ok(Place(tile * AREA + row % SIDE * SIDE + column % SIDE))
    }

    #[inline]
    pub(super) fn is_marked(&self, Place(place): Place) -> bool {
        self.rows[(place / SIDE) as usize] >> (place % SIDE) & 1 == 1
    }

    #[inline]
    pub(super) fn mark(&mut self, Place(place): Place) {
        self.rows[(place / SIDE) as usize] |= 1 << (place % SIDE);
    }

    #[cold]
    fn link(&mut self, edge: Place, direction: Direction) -> Result<u32, LimitError> {
        let next = self.place(self.point(edge).step(direction))?.0 / AREA;
        self.tiles[(edge.0 / AREA) as usize].links[direction as usize] = next;
        Ok(next)
    }

    fn tile(&mut self, corner: Point) -> Result<u32, LimitError> {
        if let Some(&tile) = self.by_corner.get(&corner) {
            return Ok(tile);
        }
        let tile = self.tiles.len() as u32;
        limits::TILES.check(tile + 1)?;
        self.rows.extend([0; SIDE as usize]);
        self.tiles.push(Tile { corner, links: [UNLINKED; 4] });
        self.by_corner.insert(corner, tile);
        Ok(tile)
    }
}
