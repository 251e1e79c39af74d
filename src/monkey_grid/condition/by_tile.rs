//! Evaluating a condition for a whole tile at once, in three stages.
//!
//! 1. In `digitsum(x) + digitsum(y) <= n`, only `+` and `<=` depend on both coordinates. A term
//!    that depends on one alone has 64 values in a tile, not 4,096, and the same ones in every tile
//!    above and below it, or beside it. Those [`Line`]s are worked out once and kept, for a gain
//!    of 6×.
//! 2. Their least and greatest values bound the other terms. That shows that nothing can fail, and
//!    often settles the tile outright.
//! 3. What is left is worked a row at a time, without checks, in loops that the compiler
//!    vectorises. Each comparison uses the narrowest integers, or *lanes*, that hold all the values
//!    under it, since a register takes four times as many `i16` as `i64`. That gains 2.7×.
//!
//! `prime` and `gcd` of both coordinates are too costly to spend on points that the monkey may
//! never see. For those, and for values past 64 bits, the tile is left to be tested point by point.

use std::array;
use std::ops::{Add, Mul, Sub};

use rustc_hash::FxHashMap;

use super::by_point::compile;
use super::function::Function::{self, Abs, DigitSum, Infix, Max, Min, Not, Square};
use super::interval::Interval;
use super::terms::{Form, TermId, Terms, ZERO};
use crate::monkey_grid::meter::Meter;
use crate::monkey_grid::plane::{Point, SIDE, TileBits, whole_row};
use crate::util::expr::Operator::{self, And, Divide, Or, Power, Remainder};

/// The number of lines that are kept, at about 600 bytes each, before all are forgotten.
const KEPT_LINES: usize = 1 << 13;

/// The work of finding the bounds of one term in one tile.
const BOUNDS_WORK: u64 = 50;

/// The work of one vector operation on a tile, for each byte of a lane.
const WORK_PER_LANE_BYTE: u64 = 200;

/// The further work of an operation on a tile that has no vector instruction, such as division:
/// two units for each point.
const SCALAR_WORK: u64 = (SIDE * SIDE) as u64 * 2;

/// The lines that have been worked out, by their term and the first of their 64 coordinates. `None`
/// is a line on which the term fails.
#[derive(Default)]
pub struct Lines(FxHashMap<(TermId, i64), Option<Box<Line>>>);

/// The values of a term that depends on one coordinate, at 64 consecutive ones.
struct Line {
    bounds: Interval,
    /// Each value cut to 64 bits. They are read only where the bounds show that nothing was lost.
    values: [i64; SIDE],
    /// Which values are not 0.
    truths: u64,
}

/// A condition within one tile.
struct InTile<'a> {
    terms: &'a Terms,
    corner: Point,
    lines: &'a mut Lines,
    meter: &'a Meter,
    /// The bounds of each term that the tile needs.
    bounds: Vec<Interval>,
}

/// How a term varies over one tile.
enum Shape<'a> {
    Constant(i64),
    ByColumn(&'a Line),
    ByRow(&'a Line),
    Call(Function, TermId, TermId),
}

/// A signed integer type that a tile is worked in.
trait Lane: Copy + Ord + From<bool> + Into<i64> + TryFrom<i64> + Arithmetic {}
impl<T: Copy + Ord + From<bool> + Into<i64> + TryFrom<i64> + Arithmetic> Lane for T {}

trait Arithmetic: Sized + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {}
impl<T: Add<Output = T> + Sub<Output = T> + Mul<Output = T>> Arithmetic for T {}

/// The values of a term all over a tile: 64 rows, or one that stands for them all.
type Rows<T> = Vec<[T; SIDE]>;

/// Bits that are boxed to keep the frames of a recursion small.
type Bits = Box<TileBits>;

/// The points of the tile at `corner` where the condition is true, unless they have to be tested
/// one by one.
pub fn truth(terms: &Terms, corner: Point, lines: &mut Lines, meter: &Meter) -> Option<Bits> {
    if lines.0.len() > KEPT_LINES {
        lines.0.clear();
    }
    let bounds = vec![Interval::only(0); terms.root() + 1];
    let mut tile = InTile { terms, corner, lines, meter, bounds };
    tile.find_bounds(terms.root())?;
    tile.truth(terms.root())
}

impl Line {
    /// The line of the term `id` from the coordinate `first` on, unless it fails there.
    fn new(terms: &Terms, id: TermId, first: i64, meter: &Meter) -> Option<Box<Self>> {
        meter.charge(SIDE as u64 * terms[id].size);
        let compiled = compile(terms, id);
        let empty = Interval { low: i128::MAX, high: i128::MIN };
        let mut line = Box::new(Self { bounds: empty, values: [0; SIDE], truths: 0 });
        for (offset, at) in (0..SIDE).zip(first..) {
            // The term reads only one coordinate, so the other may be anything.
            let point = Point { x: at, y: at };
            let exact = || terms.value(id, point, meter).ok();
            let value = compiled(point, meter).map(i128::from).or_else(exact)?;
            line.bounds = line.bounds.including(value);
            line.values[offset] = value as i64;
            line.truths |= u64::from(value != 0) << offset;
        }
        Some(line)
    }
}

impl InTile<'_> {
    /// Finds the bounds of the term `id` and of those under it, unless it might fail in the tile.
    fn find_bounds(&mut self, id: TermId) -> Option<Interval> {
        let term = &self.terms[id];
        self.meter.charge(BOUNDS_WORK * term.size.min(1));
        self.bounds[id] = match term.form {
            Form::Constant(value) => Interval::only(value),
            Form::Call(function, a, b) if term.uses_x && term.uses_y => {
                self.find_bounds(a)?.call(function, || self.find_bounds(b))?
            }
            _ => {
                let first = if term.uses_y { self.corner.y } else { self.corner.x };
                let work_out = || Line::new(self.terms, id, first, self.meter);
                self.lines.0.entry((id, first)).or_insert_with(work_out).as_ref()?.bounds
            }
        };
        Some(self.bounds[id])
    }

    /// How the term `id` varies over the tile. Its bounds have been found.
    fn shape(&self, id: TermId) -> Shape<'_> {
        let term = &self.terms[id];
        let line = |first| self.lines.0[&(id, first)].as_ref().expect("the term has bounds");
        match term.form {
            _ if self.bounds[id].is_single() => Shape::Constant(self.bounds[id].low as i64),
            Form::Call(function, a, b) if term.uses_x && term.uses_y => Shape::Call(function, a, b),
            _ if term.uses_y => Shape::ByRow(line(self.corner.y)),
            _ => Shape::ByColumn(line(self.corner.x)),
        }
    }

    /// The points where the term `id` is not 0.
    fn truth(&self, id: TermId) -> Option<Bits> {
        if let Some(truth) = self.bounds[id].truth() {
            return Some(bits_from(|_| if truth { u64::MAX } else { 0 }));
        }
        match self.shape(id) {
            Shape::ByColumn(line) => Some(bits_from(|_| line.truths)),
            Shape::ByRow(line) => Some(bits_from(|row| whole_row(line.truths, row))),
            Shape::Call(Not, a, _) => self.truth(a).map(|a| bits_from(|row| !a[row])),
            Shape::Call(Infix(joint @ (And | Or)), a, b) => {
                let (a, b) = (self.truth(a)?, self.truth(b)?);
                Some(bits_from(|row| if joint == And { a[row] & b[row] } else { a[row] | b[row] }))
            }
            Shape::Call(Infix(test), a, b) if Infix(test).is_test() => self.compare(test, a, b),
            _ => self.compare(Operator::NotEqual, id, ZERO),
        }
    }

    fn compare(&self, operator: Operator, a: TermId, b: TermId) -> Option<Bits> {
        match self.magnitude(a).max(self.magnitude(b)) {
            most if i16::try_from(most).is_ok() => self.compare_in::<i16>(operator, a, b),
            most if i32::try_from(most).is_ok() => self.compare_in::<i32>(operator, a, b),
            most if i64::try_from(most).is_ok() => self.compare_in::<i64>(operator, a, b),
            _ => None,
        }
    }

    /// The largest absolute value that comes up in working out the term `id` in lanes.
    fn magnitude(&self, id: TermId) -> u128 {
        let own = self.bounds[id].magnitude();
        let Shape::Call(function, a, b) = self.shape(id) else { return own };
        if function.is_test() { own } else { own.max(self.magnitude(a)).max(self.magnitude(b)) }
    }

    fn compare_in<T: Lane>(&self, operator: Operator, a: TermId, b: TermId) -> Option<Bits> {
        let (a, b) = (self.rows::<T>(a)?, self.rows(b)?);
        self.meter.charge(WORK_PER_LANE_BYTE * size_of::<T>() as u64);
        Some(match operator {
            Operator::Less => test(&a, &b, |a, b| a < b),
            Operator::LessOrEqual => test(&a, &b, |a, b| a <= b),
            Operator::Greater => test(&a, &b, |a, b| a > b),
            Operator::GreaterOrEqual => test(&a, &b, |a, b| a >= b),
            Operator::Equal => test(&a, &b, |a, b| a == b),
            _ => test(&a, &b, |a, b| a != b),
        })
    }

    fn rows<T: Lane>(&self, id: TermId) -> Option<Rows<T>> {
        let unpack = |bits: &u64| array::from_fn(|column| T::from(bits >> column & 1 == 1));
        Some(match self.shape(id) {
            Shape::Constant(value) => vec![[narrow(value); SIDE]],
            Shape::ByColumn(line) => vec![line.values.map(narrow)],
            Shape::ByRow(line) => line.values.iter().map(|&value| [narrow(value); SIDE]).collect(),
            Shape::Call(test, ..) if test.is_test() => self.truth(id)?.iter().map(unpack).collect(),
            Shape::Call(function, a, b) => self.call(function, &self.rows(a)?, &self.rows(b)?)?,
        })
    }

    /// `function` at every point of the tile, where the bounds have shown that it cannot fail.
    fn call<T: Lane>(&self, function: Function, a: &Rows<T>, b: &Rows<T>) -> Option<Rows<T>> {
        let is_scalar = matches!(function, DigitSum | Infix(Divide | Remainder | Power));
        let scalar_work = if is_scalar { SCALAR_WORK } else { 0 };
        self.meter.charge(WORK_PER_LANE_BYTE * size_of::<T>() as u64 + scalar_work);
        // A division has been paid for by now, but a power or a digit sum costs more by its size.
        let paid = &Meter::default();
        Some(match function {
            Min => combine(a, b, T::min),
            Max => combine(a, b, T::max),
            Abs => combine(a, b, |a, _| a.max(T::from(false) - a)),
            Square => combine(a, b, |a, _| a * a),
            Infix(Operator::Add) => combine(a, b, T::add),
            Infix(Operator::Subtract) => combine(a, b, T::sub),
            Infix(Operator::Multiply) => combine(a, b, T::mul),
            Infix(Divide) => combine(a, b, |a, b| scalar(Infix(Divide), a, b, paid)),
            Infix(Remainder) => combine(a, b, |a, b| scalar(Infix(Remainder), a, b, paid)),
            Infix(Power) => combine(a, b, |a, b| scalar(Infix(Power), a, b, self.meter)),
            DigitSum => combine(a, b, |a, b| scalar(DigitSum, a, b, self.meter)),
            _ => return None,
        })
    }
}

/// A function that has no vector form.
#[inline(always)]
fn scalar<T: Lane>(function: Function, a: T, b: T, meter: &Meter) -> T {
    narrow(function.in_words(a.into(), b.into(), meter).expect("the term has bounds"))
}

fn narrow<T: Lane>(value: i64) -> T {
    T::try_from(value).ok().expect("the lanes were chosen to hold the bounds")
}

/// `apply` to the values of `a` and `b`, point by point.
#[inline(never)]
fn combine<T: Lane>(a: &Rows<T>, b: &Rows<T>, apply: impl Fn(T, T) -> T) -> Rows<T> {
    (0..SIDE).map(|row| zip(a, b, row, &apply)).collect()
}

/// The points where `holds` is true of `a` and `b`.
fn test<T: Lane>(a: &Rows<T>, b: &Rows<T>, holds: impl Fn(T, T) -> bool) -> Bits {
    bits_from(|row| pack(zip(a, b, row, |a, b| u8::from(holds(a, b)))))
}

#[inline(always)]
fn zip<T: Lane, U>(a: &Rows<T>, b: &Rows<T>, row: usize, apply: impl Fn(T, T) -> U) -> [U; SIDE] {
    let [a, b] = [a, b].map(|rows| rows.get(row).unwrap_or(&rows[0]));
    array::from_fn(|column| apply(a[column], b[column]))
}

#[inline(never)]
fn bits_from(row: impl FnMut(usize) -> u64) -> Bits {
    Box::new(array::from_fn(row))
}

/// 64 bytes that are each 0 or 1, as the bits of a word.
#[inline(always)]
fn pack(flags: [u8; SIDE]) -> u64 {
    // Multiplying by this adds shifted copies of a word, so that byte `i` lands on bit 56 + `i`.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let gather = |group: &[u8; 8]| (u64::from_le_bytes(*group).wrapping_mul(GATHER) >> 56) as u8;
    u64::from_le_bytes(array::from_fn(|group| gather(&flags.as_chunks().0[group])))
}
