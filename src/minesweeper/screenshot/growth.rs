//! Grows a seed of a few cells into a whole board, one row or column at a time.
//!
//! The pitch of a seed, which is the distance from one cell to the next, is only roughly known.
//! Each new line is measured, and the lattice is fitted to all the lines so far. So the lattice is
//! always accurate enough to find the next row.

use super::cell::{CellReader, Content};
use super::edges::Edges;
use super::geometry::{Area, Axis, PerAxis, Side, Span};
use super::lattice::{LINE_RADIUS, Lattice};

/// The rectangle of cells around `seed`, unless the seed is not made of cells.
pub(super) fn grow(
    mut seed: Lattice,
    edges: &PerAxis<Edges>,
    reader: CellReader,
) -> Option<Lattice> {
    for axis in Axis::BOTH {
        // The seed's lines are edges of brightness, which can be a little after the cells' starts.
        seed[axis].start -= reader.skin.edge_offset * seed[axis].pitch;
    }
    // Columns of digits can line up as grid lines do, so every cell of the seed must be readable.
    // Being this strict is safe: if a seed of a real board fails, the board has many others.
    let is_cell = |area| reader.has_outline(area) && reader.read(area) != Content::Unknown;
    if !seed.size().cells().all(|cell| is_cell(seed.cell(cell))) {
        return None;
    }
    let growth = Growth { edges, reader };
    // A wrongly measured line can bring a small lattice to a halt, so it gets a second chance.
    let first_try = growth.refit(growth.extend(seed));
    let second_try = growth.refit(growth.extend(first_try));
    Some(growth.refit(growth.trim(second_try)))
}

struct Growth<'a> {
    edges: &'a PerAxis<Edges>,
    reader: CellReader<'a>,
}

impl Growth<'_> {
    /// Adds rows and columns for as long as there are any.
    fn extend(&self, mut lattice: Lattice) -> Lattice {
        let mut lines = PerAxis::from_fn(|axis| Vec::from_iter(lattice[axis].lines()));
        loop {
            let size_before = lattice.size();
            for side in Side::ALL {
                if self.has_cells_outside(lattice, side) {
                    let axis = Axis::through(side);
                    // The present edge (0 cells outside the lattice) becomes an inner line. It
                    // will have cells on both sides, so it can be measured.
                    let new_inner_line = lattice.outside(side, 0.0);
                    lines[axis].extend(self.measure_line(lattice, axis, new_inner_line));
                    lattice = lattice.resized(side, 1);
                    lattice[axis].fit(&lines[axis]);
                }
            }
            if lattice.size() == size_before {
                return lattice;
            }
        }
    }

    /// Takes off outer rows that passed for cells only while they were short, such as the words in
    /// a title bar.
    fn trim(&self, mut lattice: Lattice) -> Lattice {
        for side in Side::ALL {
            while lattice[Axis::through(side)].count > 1 {
                let smaller = lattice.resized(side, -1);
                if self.has_cells_outside(smaller, side) {
                    break;
                }
                lattice = smaller;
            }
        }
        lattice
    }

    /// Measures each inner line along its whole length, and fits the lattice to those lines. The
    /// outer lines are not used, because they merge with the frame.
    fn refit(&self, mut lattice: Lattice) -> Lattice {
        for axis in Axis::BOTH {
            let measure = |expected| self.measure_line(lattice, axis, expected);
            let lines = Vec::from_iter(lattice[axis].inner_lines().filter_map(measure));
            lattice[axis].fit(&lines);
        }
        lattice
    }

    /// Whether the row or column outside `side` is made of cells, though some may be covered: over
    /// half must have an outline, and a third must be readable.
    fn has_cells_outside(&self, lattice: Lattice, side: Side) -> bool {
        let areas = Vec::from_iter(lattice.cells_outside(side));
        let outlined = areas.iter().filter(|&&area| self.reader.has_outline(area));
        let readable = areas.iter().filter(|&&area| self.reader.read(area) != Content::Unknown);
        has_at_least(outlined, areas.len() / 2 + 1)
            && has_at_least(readable, areas.len().div_ceil(3))
    }

    /// Measures where a line really is along `axis`, given the place where it is `expected`.
    fn measure_line(&self, lattice: Lattice, axis: Axis, expected: f32) -> Option<f32> {
        let pitch = lattice[axis].pitch;
        let offset = self.reader.skin.edge_offset * pitch;
        let near = Span::around(expected + offset, LINE_RADIUS * pitch);
        let area = Area::oriented(axis, near, lattice[axis.other()].span());
        Some(self.edges[axis].strongest_line(area)? - offset)
    }
}

/// Whether there are at least `count` `items`. It stops as soon as it has seen that many.
fn has_at_least(items: impl Iterator, count: usize) -> bool {
    items.take(count).count() == count
}
