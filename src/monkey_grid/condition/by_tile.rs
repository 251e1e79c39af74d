//! Evaluating a condition for a whole tile at once.
//!
//! In `digitsum(x) + digitsum(y) <= n`, only `+` and `<=` depend on both coordinates. A part that
//! depends on one alone has 64 values in a tile, not 4,096, and the same ones in every tile above
//! and below it, or beside it. Those are worked out once and kept. Their least and greatest values
//! bound the rest, which shows that nothing can fail, and often settles the tile outright. What is
//! left is done by `lanes`, a row at a time.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::compiled::Compiled;
use super::interval::Interval;
use super::lanes;
use super::tile_term::{Axis, AxisValues, Source, TileTerm};
use super::tree::{Binary, Form, Node, Unary};
use crate::monkey_grid::arithmetic::Meter;
use crate::monkey_grid::point::Point;
use crate::monkey_grid::tile::{SIDE, TileBits};

/// The number of lines that are kept, at about 600 bytes each, before all are forgotten.
const KEPT_LINES: usize = 1 << 13;

/// The work of finding the bounds of one part in one tile.
const BOUNDS_WORK: u64 = 50;

/// A condition, ready to be evaluated tile by tile.
pub(super) struct ByTile<'a> {
    root: Part<'a>,
    lines: AxisCache,
}

/// The tree of a condition, cut off where a node no longer depends on both coordinates.
enum Part<'a> {
    /// A constant counts as depending on `x`.
    OneAxis {
        id: usize,
        axis: Axis,
        terms: u64,
        compiled: Compiled<'a>,
    },
    Unary(Unary, Box<Self>),
    Binary(Binary, Box<Self>, Box<Self>),
}

/// The values of the parts on one axis, by the part's id and the first of its 64 coordinates.
/// `None` is a line on which the part fails somewhere.
type AxisCache = FxHashMap<(usize, i64), Option<Rc<AxisValues>>>;

impl<'a> ByTile<'a> {
    pub(super) fn new(root: &'a Node) -> Self {
        Self { root: Part::new(root, &mut 0), lines: AxisCache::default() }
    }

    /// The points of the tile at `corner` where the condition is true. It is `None` if the
    /// condition might fail in the tile, or needs what `lanes` does not do.
    pub(super) fn evaluate(&mut self, corner: Point, meter: &Meter) -> Option<TileBits> {
        if self.lines.len() > KEPT_LINES {
            self.lines.clear();
        }
        let term = self.root.in_tile(corner, &mut self.lines, meter)?;
        lanes::truth(&term, meter).map(|bits| *bits)
    }
}

impl<'a> Part<'a> {
    fn new(node: &'a Node, last_id: &mut usize) -> Self {
        let uses_both = node.uses_x && node.uses_y;
        match &node.form {
            Form::Unary(function, a) if uses_both => {
                Self::Unary(*function, Self::new(a, last_id).into())
            }
            Form::Binary(function, a, b) if uses_both => {
                Self::Binary(*function, Self::new(a, last_id).into(), Self::new(b, last_id).into())
            }
            _ => {
                *last_id += 1;
                let axis = if node.uses_y { Axis::Y } else { Axis::X };
                Self::OneAxis {
                    id: *last_id,
                    axis,
                    terms: node.terms,
                    compiled: Compiled::new(node),
                }
            }
        }
    }

    /// This part within the tile at `corner`, with its bounds, unless it might fail there.
    fn in_tile(&self, corner: Point, lines: &mut AxisCache, meter: &Meter) -> Option<TileTerm> {
        meter.charge(BOUNDS_WORK);
        Some(match self {
            Self::OneAxis { id, axis, terms, compiled } => {
                let first = if *axis == Axis::X { corner.x } else { corner.y };
                let line = lines.entry((*id, first)).or_insert_with(|| {
                    meter.charge(SIDE as u64 * terms);
                    // The part reads only one coordinate, so the other may be anything.
                    let value_at = |at| compiled.evaluate(Point { x: at, y: at }, meter).ok();
                    AxisValues::new(first, value_at).map(Rc::new)
                });
                let line = line.clone()?;
                TileTerm::new(line.bounds, Source::OneAxis(*axis, line))
            }
            Self::Unary(function, a) => {
                let a = a.in_tile(corner, lines, meter)?;
                let bounds = Interval::unary(*function, a.bounds)?;
                TileTerm::new(bounds, Source::Unary(*function, a.into()))
            }
            Self::Binary(function, a, b) => {
                let a = a.in_tile(corner, lines, meter)?;
                if let Some(decided) = a.bounds.short_circuit(*function) {
                    return Some(TileTerm::new(decided, Source::Constant));
                }
                let b = b.in_tile(corner, lines, meter)?;
                let bounds = Interval::binary(*function, a.bounds, b.bounds)?;
                TileTerm::new(bounds, Source::Binary(*function, a.into(), b.into()))
            }
        })
    }
}
