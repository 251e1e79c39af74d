//! The set of points that a walk has visited: unbounded, and nearly as quick as a flat bitmap.
//!
//! The bits are in tiles of 64×64, made when first touched. A walk only ever moves to a neighbour,
//! so it carries the address of its bit along, and asks the hash map only when it crosses into
//! another tile. That is over 20 times as quick as a hash set of points.
//!
//! ```text
//! an Address:  | tile: 20 bits | row: 6 | column: 6 |
//!              |     index of the word  |    bit    |
//! ```

use rustc_hash::FxHashMap;

use super::limits;
use super::plane::{self, Direction, Point};
use crate::limit::LimitError;

const SIDE: u32 = plane::SIDE as u32;
const AREA: u32 = SIDE * SIDE;

/// The address of one point's bit.
#[derive(Clone, Copy)]
pub(super) struct Address(u32);

#[derive(Default)]
pub(super) struct Visited {
    /// One word for each row of each tile.
    rows: Vec<u64>,
    /// The corner of each tile, and the tile at each corner.
    corners: Vec<Point>,
    tiles: FxHashMap<Point, u32>,
}

impl Visited {
    /// The address of `point`, whose tile is made if it is new.
    #[inline(never)]
    pub fn address(&mut self, point: Point) -> Result<Address, LimitError> {
        let (column, row) = (point.x.rem_euclid(SIDE.into()), point.y.rem_euclid(SIDE.into()));
        let corner = point.shifted(-column, -row);
        let next_tile = self.corners.len() as u32;
        let tile = *self.tiles.entry(corner).or_insert(next_tile);
        if tile == next_tile {
            limits::TILES.check(tile + 1)?;
            self.rows.extend([0; SIDE as usize]);
            self.corners.push(corner);
        }
        Ok(Address(tile * AREA + row as u32 * SIDE + column as u32))
    }

    #[inline]
    pub fn point(&self, Address(address): Address) -> Point {
        let corner = self.corners[(address / AREA) as usize];
        corner.shifted((address % SIDE).into(), (address / SIDE % SIDE).into())
    }

    /// The address of the neighbour in `direction`.
    #[inline(always)]
    pub fn step(&mut self, from: Address, direction: Direction) -> Result<Address, LimitError> {
        let (dx, dy) = direction.offset();
        let column = (from.0 % SIDE).wrapping_add_signed(dx);
        let row = (from.0 / SIDE % SIDE).wrapping_add_signed(dy);
        // A step off the tile gives 64, or wraps to 2^32 − 1, so one comparison finds all four
        // edges.
        if column | row < SIDE {
            return Ok(Address(from.0.wrapping_add_signed(dy * SIDE as i32 + dx)));
        }
        self.address(self.point(from).moved(direction, 1))
    }

    #[inline]
    pub fn is_marked(&self, Address(address): Address) -> bool {
        self.rows[(address / SIDE) as usize] >> (address % SIDE) & 1 == 1
    }

    #[inline]
    pub fn mark(&mut self, Address(address): Address) {
        self.rows[(address / SIDE) as usize] |= 1 << (address % SIDE);
    }
}
