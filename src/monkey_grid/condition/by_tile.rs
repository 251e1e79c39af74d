//! Evaluating a condition for a whole tile at once, in three stages.
//!
//! 1. In `digitsum(x) + digitsum(y) <= n`, only `+` and `<=` depend on both coordinates. A term
//!    that depends on one alone has 64 values in a tile, not 4,096, and the same ones in every tile
//!    above and below it, or beside it. Those [`Line`]s are worked out once and kept, which gains 6×.
//! 2. Their least and greatest values bound the other terms. That shows that nothing can fail, and
//!    often settles the tile outright.
//! 3. What is left is worked a row at a time, without checks, in loops that the compiler
//!    vectorises. Each comparison uses the narrowest integers, or *lanes*, that hold all the values
//!    under it, since a register takes four times as many `i16` as `i64`. That gains 2.7×.
//!
//! `prime` and `gcd` of both coordinates are too costly to spend on points that the monkey may never
//! see. For those, and for values past 64 bits, the tile is left to be tested point by point.

use std::array;
use std::ops::{Add, Div, Mul, Rem, Sub};

use rustc_hash::FxHashMap;

use super::function::Function::{self, Abs, DigitSum, Infix, Max, Min, Not, Square};
use super::interval::Interval;
use super::terms::{Form, TermId, Terms, Values, ZERO};
use crate::monkey_grid::plane::{Point, SIDE, TileBits, whole_row};
use crate::monkey_grid::predicate::Meter;
use crate::util::expr::Operator;

/// The number of lines that are kept, at about 600 bytes each, before all are forgotten.
const KEPT_LINES: usize = 1 << 13;

/// The work of finding the bounds of one term in one tile.
const BOUNDS_WORK: u64 = 50;

/// The work of one vector operation on a tile, for each byte of a lane.
const WORK_PER_LANE_BYTE: u64 = 200;

/// The further work of an operation on a tile that has no vector instruction, such as division:
/// two units for each point.
const SCALAR_WORK: u64 = (SIDE * SIDE) as u64 * 2;

/// Evaluates terms in one tile after another.
pub(super) struct ByTile<'a> {
    terms: &'a Terms,
    by_point: Values<'a>,
    /// By the term and the first of its 64 coordinates. `None` is a line on which it fails.
    lines: FxHashMap<(TermId, i64), Option<Box<Line>>>,
    /// The tile at hand, and the bounds there of each term that it needs.
    corner: Point,
    bounds: Vec<Interval>,
}

/// The values of a term that depends on one coordinate, at 64 consecutive ones.
struct Line {
    bounds: Interval,
    /// Each value cut to 64 bits. They are read only where the bounds show that nothing was lost.
    values: [i64; SIDE],
    /// Which values are not 0.
    truths: u64,
}

/// A signed integer type that a tile is worked in.
trait Lane:
    Copy
    + Ord
    + From<bool>
    + Into<i128>
    + TryFrom<i128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
{
}

impl Lane for i16 {}
impl Lane for i32 {}
impl Lane for i64 {}

/// The values of a term all over a tile: 64 rows, or one that stands for them all.
type Rows<T> = Vec<[T; SIDE]>;

impl<'a> ByTile<'a> {
    pub fn new(terms: &'a Terms) -> Self {
        let bounds = vec![Interval::only(0); terms.len()];
        Self {
            terms,
            by_point: Values::new(terms),
            lines: FxHashMap::default(),
            corner: Point::default(),
            bounds,
        }
    }

    /// The points of the tile at `corner` where the term `id` is true, unless they have to be
    /// tested one by one.
    pub fn evaluate(&mut self, id: TermId, corner: Point, meter: &Meter) -> Option<TileBits> {
        if self.lines.len() > KEPT_LINES {
            self.lines.clear();
        }
        self.corner = corner;
        self.find_bounds(id, meter)?;
        self.truth(id, meter).map(|bits| *bits)
    }

    /// Finds the bounds of the term `id` and of those under it, unless it might fail in the tile.
    fn find_bounds(&mut self, id: TermId, meter: &Meter) -> Option<Interval> {
        let term = &self.terms[id];
        meter.charge(BOUNDS_WORK * term.size.min(1));
        self.bounds[id] = match term.form {
            Form::Constant(value) => Interval::only(value),
            Form::Call(function, a, b) if term.uses_x && term.uses_y => {
                let a = self.find_bounds(a, meter)?;
                Interval::of_call(function, a, || self.find_bounds(b, meter))?
            }
            _ => {
                let first = self.first_coordinate(id);
                let work_out = || {
                    meter.charge(SIDE as u64 * term.size);
                    Line::new(&mut self.by_point, id, first, meter)
                };
                self.lines.entry((id, first)).or_insert_with(work_out).as_ref()?.bounds
            }
        };
        Some(self.bounds[id])
    }

    /// Where the line of the term `id` starts in this tile.
    fn first_coordinate(&self, id: TermId) -> i64 {
        if self.terms[id].uses_y { self.corner.y } else { self.corner.x }
    }

    /// How the term `id` varies over this tile. Its bounds have been found.
    fn shape(&self, id: TermId) -> Shape<'_> {
        let term = &self.terms[id];
        let line = || self.lines[&(id, self.first_coordinate(id))].as_ref().expect("it has bounds");
        match term.form {
            _ if self.bounds[id].is_single() => Shape::Constant(self.bounds[id].low),
            Form::Call(function, a, b) if term.uses_x && term.uses_y => Shape::Call(function, a, b),
            _ if term.uses_y => Shape::ByRow(line()),
            _ => Shape::ByColumn(line()),
        }
    }

    /// The points where the term `id` is not 0. They are boxed to keep the frames of this
    /// recursion small.
    fn truth(&self, id: TermId, meter: &Meter) -> Option<Box<TileBits>> {
        if let Some(truth) = self.bounds[id].truth() {
            return Some(bits_from(|_| if truth { u64::MAX } else { 0 }));
        }
        match self.shape(id) {
            Shape::ByColumn(line) => Some(bits_from(|_| line.truths)),
            Shape::ByRow(line) => Some(bits_from(|row| whole_row(line.truths, row))),
            Shape::Call(Not, a, _) => self.truth(a, meter).map(|a| bits_from(|row| !a[row])),
            Shape::Call(Infix(joint @ (Operator::And | Operator::Or)), a, b) => {
                let (a, b) = (self.truth(a, meter)?, self.truth(b, meter)?);
                Some(bits_from(|row| {
                    if joint == Operator::And { a[row] & b[row] } else { a[row] | b[row] }
                }))
            }
            Shape::Call(test @ Infix(operator), a, b) if test.is_test() => {
                self.compare(operator, a, b, meter)
            }
            _ => self.compare(Operator::NotEqual, id, ZERO, meter),
        }
    }

    fn compare(
        &self,
        operator: Operator,
        a: TermId,
        b: TermId,
        meter: &Meter,
    ) -> Option<Box<TileBits>> {
        let compare_in_lanes = match self.magnitude(a).max(self.magnitude(b)) {
            most if i16::try_from(most).is_ok() => Self::compare_in::<i16>,
            most if i32::try_from(most).is_ok() => Self::compare_in::<i32>,
            most if i64::try_from(most).is_ok() => Self::compare_in::<i64>,
            _ => return None,
        };
        compare_in_lanes(self, operator, [a, b], meter)
    }

    /// The largest absolute value that comes up in working out the term `id` in lanes.
    fn magnitude(&self, id: TermId) -> u128 {
        let below = match self.shape(id) {
            Shape::Call(function, a, b) if !function.is_test() => {
                self.magnitude(a).max(self.magnitude(b))
            }
            _ => 0,
        };
        self.bounds[id].magnitude().max(below)
    }

    fn compare_in<T: Lane>(
        &self,
        operator: Operator,
        [a, b]: [TermId; 2],
        meter: &Meter,
    ) -> Option<Box<TileBits>> {
        let (a, b) = (self.rows::<T>(a, meter)?, self.rows(b, meter)?);
        meter.charge(WORK_PER_LANE_BYTE * size_of::<T>() as u64);
        Some(match operator {
            Operator::Less => test(&a, &b, |a, b| a < b),
            Operator::LessOrEqual => test(&a, &b, |a, b| a <= b),
            Operator::Greater => test(&b, &a, |b, a| b < a),
            Operator::GreaterOrEqual => test(&b, &a, |b, a| b <= a),
            Operator::Equal => test(&a, &b, |a, b| a == b),
            _ => test(&a, &b, |a, b| a != b),
        })
    }

    fn rows<T: Lane>(&self, id: TermId, meter: &Meter) -> Option<Rows<T>> {
        Some(match self.shape(id) {
            Shape::Constant(value) => vec![[narrow(value); SIDE]],
            Shape::ByColumn(line) => vec![line.values.map(narrow)],
            Shape::ByRow(line) => line.values.iter().map(|&value| [narrow(value); SIDE]).collect(),
            Shape::Call(function, ..) if function.is_test() => {
                let unpack = |bits: &u64| array::from_fn(|column| T::from(bits >> column & 1 == 1));
                self.truth(id, meter)?.iter().map(unpack).collect()
            }
            Shape::Call(function, a, b) => {
                call(function, &self.rows(a, meter)?, &self.rows(b, meter)?, meter)?
            }
        })
    }
}

/// How a term varies over one tile.
enum Shape<'a> {
    Constant(i128),
    ByColumn(&'a Line),
    ByRow(&'a Line),
    Call(Function, TermId, TermId),
}

impl Line {
    /// The line of the term `id` from the coordinate `first` on, unless it fails there.
    fn new(by_point: &mut Values<'_>, id: TermId, first: i64, meter: &Meter) -> Option<Box<Self>> {
        let empty = Interval { low: i128::MAX, high: i128::MIN };
        let mut line = Box::new(Self { bounds: empty, values: [0; SIDE], truths: 0 });
        for (offset, at) in (0..SIDE).zip(first..) {
            // The term reads only one coordinate, so the other may be anything.
            let value = by_point.evaluate(id, Point { x: at, y: at }, meter).ok()?;
            line.bounds = line.bounds.including(value);
            line.values[offset] = value as i64;
            line.truths |= u64::from(value != 0) << offset;
        }
        Some(line)
    }
}

/// `function` at every point of a tile, where the bounds have shown that it cannot fail.
#[inline(never)]
fn call<T: Lane>(function: Function, a: &Rows<T>, b: &Rows<T>, meter: &Meter) -> Option<Rows<T>> {
    let is_scalar = matches!(
        function,
        DigitSum | Infix(Operator::Divide | Operator::Remainder | Operator::Power)
    );
    meter.charge(WORK_PER_LANE_BYTE * size_of::<T>() as u64 + u64::from(is_scalar) * SCALAR_WORK);
    let zero = T::from(false);
    // Rust's division rounds toward zero, which is upward for a negative quotient.
    let rounds_up = |a: T, b: T| T::from((a % b != zero) & ((a < zero) != (b < zero)));
    let sure = |value: Result<i128, _>| narrow(value.expect("the term has bounds"));
    Some(match function {
        Min => combine(a, b, T::min),
        Max => combine(a, b, T::max),
        Abs => combine(a, b, |a, _| a.max(zero - a)),
        Square => combine(a, b, |a, _| a * a),
        Infix(Operator::Add) => combine(a, b, T::add),
        Infix(Operator::Subtract) => combine(a, b, T::sub),
        Infix(Operator::Multiply) => combine(a, b, T::mul),
        Infix(Operator::Divide) => combine(a, b, |a, b| a / b - rounds_up(a, b)),
        Infix(Operator::Remainder) => combine(a, b, |a, b| a % b + b * rounds_up(a, b)),
        Infix(Operator::Power) => {
            combine(a, b, |a, b| sure(Infix(Operator::Power).apply(a.into(), b.into(), meter)))
        }
        DigitSum => combine(a, b, |a, b| sure(DigitSum.apply(a.into(), b.into(), meter))),
        _ => return None,
    })
}

#[inline(never)]
fn combine<T: Lane>(a: &Rows<T>, b: &Rows<T>, apply: impl Fn(T, T) -> T) -> Rows<T> {
    (0..SIDE).map(|row| zip_row(a, b, row, &apply)).collect()
}

/// The points where `holds` is true of `a` and `b`.
fn test<T: Lane>(a: &Rows<T>, b: &Rows<T>, holds: impl Fn(T, T) -> bool) -> Box<TileBits> {
    bits_from(|row| pack(zip_row(a, b, row, |a, b| u8::from(holds(a, b)))))
}

#[inline(always)]
fn zip_row<T: Lane, U>(
    a: &Rows<T>,
    b: &Rows<T>,
    row: usize,
    apply: impl Fn(T, T) -> U,
) -> [U; SIDE] {
    let [a, b] = [a, b].map(|rows| rows.get(row).unwrap_or(&rows[0]));
    array::from_fn(|column| apply(a[column], b[column]))
}

#[inline(always)]
fn narrow<T: Lane>(value: impl Into<i128>) -> T {
    T::try_from(value.into()).ok().expect("the lanes were chosen to hold the bounds")
}

#[inline(never)]
fn bits_from(row: impl FnMut(usize) -> u64) -> Box<TileBits> {
    Box::new(array::from_fn(row))
}

/// 64 bytes that are each 0 or 1, as the bits of a word.
#[inline(always)]
fn pack(flags: [u8; SIDE]) -> u64 {
    // Multiplying by this adds shifted copies of a word, so that its byte `i` lands on bit 56 + `i`.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (groups, _) = flags.as_chunks::<8>();
    let gather =
        |group: usize| (u64::from_le_bytes(groups[group]).wrapping_mul(GATHER) >> 56) as u8;
    u64::from_le_bytes(array::from_fn(gather))
}
