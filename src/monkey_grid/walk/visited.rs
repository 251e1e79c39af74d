//! The set of points that a walk has visited: unbounded, and nearly as quick as a flat bitmap.
//!
//! The bits are in tiles of 64×64, made when first touched. A walk only ever moves to a neighbour,
//! so it carries the address of its bit along, and each tile remembers the four next to it: the
//! hash map is asked once for each edge between tiles, not once a point.
//!
//! ```text
//! an Address:  | tile: 20 bits | row: 6 | column: 6 |
//!              |     index of the word  |    bit    |
//! ```

use rustc_hash::FxHashMap;

use crate::limit::LimitError;
use crate::monkey_grid::point::{Direction, Point};
use crate::monkey_grid::{limits, tile};

const SIDE: u32 = tile::SIDE as u32;
const AREA: u32 = SIDE * SIDE;

/// Stands for the index of a neighbouring tile that has not been looked up yet.
const UNLINKED: u32 = u32::MAX;

/// The address of one point's bit.
#[derive(Clone, Copy)]
pub(super) struct Address(u32);

#[derive(Default)]
pub(super) struct Visited {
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

impl Visited {
    pub(super) fn address(&mut self, point: Point) -> Result<Address, LimitError> {
        let (column, row) = (point.x.rem_euclid(SIDE.into()), point.y.rem_euclid(SIDE.into()));
        let tile = self.tile(Point { x: point.x - column, y: point.y - row })?;
        Ok(Address(tile * AREA + row as u32 * SIDE + column as u32))
    }

    #[inline]
    pub(super) fn point(&self, Address(address): Address) -> Point {
        let corner = self.tiles[(address / AREA) as usize].corner;
        Point {
            x: corner.x + i64::from(address % SIDE),
            y: corner.y + i64::from(address / SIDE % SIDE),
        }
    }

    /// The address of the neighbour in `direction`.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        Address(address): Address,
        direction: Direction,
    ) -> Result<Address, LimitError> {
        let (dx, dy) = direction.offset();
        let column = (address % SIDE).wrapping_add_signed(dx);
        let row = (address / SIDE % SIDE).wrapping_add_signed(dy);
        // A step off the tile gives 64, or wraps to 2^32 − 1, so one comparison finds all four
        // edges.
        if column | row < SIDE {
            return Ok(Address(address.wrapping_add_signed(dy * SIDE as i32 + dx)));
        }
        let tile = match self.tiles[(address / AREA) as usize].links[direction as usize] {
            UNLINKED => self.link(Address(address), direction)?,
            tile => tile,
        };
        Ok(Address(tile * AREA + row % SIDE * SIDE + column % SIDE))
    }

    #[inline]
    pub(super) fn is_marked(&self, Address(address): Address) -> bool {
        self.rows[(address / SIDE) as usize] >> (address % SIDE) & 1 == 1
    }

    #[inline]
    pub(super) fn mark(&mut self, Address(address): Address) {
        self.rows[(address / SIDE) as usize] |= 1 << (address % SIDE);
    }

    #[cold]
    fn link(&mut self, edge: Address, direction: Direction) -> Result<u32, LimitError> {
        let next = self.address(self.point(edge).step(direction))?.0 / AREA;
        self.tiles[(edge.0 / AREA) as usize].links[direction as usize] = next;
        Ok(next)
    }

    /// The index of the tile at `corner`, which is made if it is new.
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
