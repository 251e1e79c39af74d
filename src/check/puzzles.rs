//! The four puzzles as a check sees them: their examples, edge cases, random inputs and smaller ones.

use std::fmt::Display;
use std::iter;
use std::ops::{Range, RangeInclusive};

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use super::{Answer, Puzzle};
use crate::count_no_one::{Digits, Sequence};
use crate::error::{Error, Result};
use crate::explanation::brief;
use crate::minesweeper::{Field, FieldWriter, Format, annotate};
use crate::monkey_business::{Game, Mistakes, Notes, generate_notes};
use crate::monkey_grid::{Rule, Walk};
use crate::{Integer, Random, Silent, Size};

/// The largest bound on the N of the grid, the items of day 11, and the side of a field.
const MAX_BOUND: u64 = 1000;

/// The two puzzles whose input is a number N, and whose answer is a count.
#[derive(Debug, Clone)]
pub struct Counting {
    range: RangeInclusive<IBig>,
    /// The N of the puzzle's examples, and then its edge cases.
    fixed: &'static [u64],
    /// In looking for a smaller N, every one up to this is tried.
    last_small: u64,
    count: fn(&Integer) -> Result<Integer>,
}

impl Counting {
    /// The points that the monkey on the grid can reach, for N from 0 to `max`, which is at most 1,000.
    pub fn monkey_grid(max: impl Into<Integer>) -> Result<Self> {
        let range = up_to(max.into(), IBig::ZERO..=MAX_BOUND.into(), "N")?;
        let count = |n: &Integer| Ok(Walk::new(Rule::digit_sum(n.clone())?).count(&Silent)?.points);
        Ok(Self { range, fixed: &[19, 0, 8, 9, 10, 17, 18], last_small: MAX_BOUND, count })
    }

    /// The numbers up to N that have no digit 1, for N from 1 to `max`, which is at most 10^1000.
    pub fn no_one(max: impl Into<Integer>) -> Result<Self> {
        let range = up_to(max.into(), IBig::ONE..=IBig::from(10).pow(1000), "N")?;
        let fixed = &[15, 25, 1, 2, 9, 10, 11, 19, 20, 99, 100, 200, 1000];
        let count = |n: &Integer| Sequence::new(Digits::without("1", 10)?).count(n);
        Ok(Self { range, fixed, last_small: 30, count })
    }
}

impl Puzzle for Counting {
    type Input = Integer;

    fn fixed_inputs(&self) -> Vec<Integer> {
        let all = self.fixed.iter().copied().map(Integer::from);
        all.filter(|n| self.range.contains(n.big())).collect()
    }

    /// It is the number of digits that grows with `size`, so that every length is tried.
    fn random_input(&self, size: f64, random: &mut Random) -> Integer {
        let (least, max) = (self.range.start(), self.range.end());
        let length = (size * max.to_string().len() as f64).ceil() as usize;
        let n = (0..length).fold(IBig::ZERO, |n, _| 10 * n + random.below(10));
        Integer::from_big(least + n % (max - least + 1))
    }

    /// Every small N; then N without one of its digits; then N less its half, its quarter and so on
    /// down to 1, which finds the first of a run of failures by bisection.
    fn smaller(&self, n: &Integer) -> impl Iterator<Item = Integer> {
        let digits = n.to_string();
        let shorter = (0..digits.len())
            .filter_map(move |at| [&digits[..at], &digits[at + 1..]].concat().parse().ok());
        let less =
            (1..n.big().bit_len()).map(|bits| Integer::from_big(n.big() - (n.big() >> bits)));
        let all = (0..=self.last_small).map(Integer::from).chain(shorter).chain(less);
        all.filter(move |smaller| smaller < n && self.range.contains(smaller.big()))
    }

    fn text(&self, n: &Integer) -> String {
        format!("{n}\n")
    }

    fn answer(&self, n: &Integer) -> Result<String> {
        Ok(format!("{}\n", (self.count)(n)?))
    }
}

/// Day 11: from notes to the monkey business of some games. All its notes are
/// [fair](Notes::is_fair), as real ones are.
#[derive(Debug, Clone)]
pub struct MonkeyBusiness {
    items: RangeInclusive<u64>,
    games: Vec<Game>,
}

impl MonkeyBusiness {
    /// The monkeys in real notes. Each holds an item at the start.
    const MONKEYS: u64 = 8;
    const EXAMPLE_ITEMS: u64 = 10;

    /// With at most `max_items` items, which is from 8 to 1,000, and an answer for each of `games`.
    pub fn new(max_items: impl Into<Integer>, games: &[Game]) -> Result<Self> {
        let items = up_to(max_items.into(), Self::MONKEYS..=MAX_BOUND, "number of items")?;
        Ok(Self { items, games: games.into() })
    }
}

impl Puzzle for MonkeyBusiness {
    type Input = Notes;

    fn fixed_inputs(&self) -> Vec<Notes> {
        let example = include_bytes!("../../inputs/notes-example.txt");
        let example = Notes::read(&example[..], &Silent).expect("the example is valid");
        if self.items.contains(&Self::EXAMPLE_ITEMS) { vec![example] } else { vec![] }
    }

    fn random_input(&self, size: f64, random: &mut Random) -> Notes {
        let items = draw(&self.items, size, random) as usize;
        let mut made_up = || -> Result<Notes> {
            let text = generate_notes(Self::MONKEYS as usize, items, random.bits())?;
            Notes::read(text.as_bytes(), &Silent)
        };
        let mut all = iter::repeat_with(|| made_up().expect("small notes are within all limits"));
        all.find(Notes::is_fair).expect("the draws have no end")
    }

    /// One item for each monkey; then an item less. Items never meet, so notes stay fair.
    fn smaller(&self, notes: &Notes) -> impl Iterator<Item = Notes> {
        let one_less = |notes: &Notes| notes.with_one_item_less().next();
        let fewest = iter::successors(one_less(notes), one_less).last();
        fewest.into_iter().chain(notes.with_one_item_less())
    }

    fn text(&self, notes: &Notes) -> String {
        notes.to_string()
    }

    fn answer(&self, notes: &Notes) -> Result<String> {
        let line = |game| Ok(format!("{}\n", notes.play(game, &Silent)?.business()));
        self.games.iter().map(line).collect()
    }

    fn mistakes(&self, notes: &Notes, got: &str) -> Result<Mistakes> {
        let mut mistakes = Mistakes::new();
        for (game, got) in self.games.chunks(1).zip(got.lines()) {
            mistakes.extend(notes.diagnose(game, &got.parse()?, &Silent)?.mistakes);
        }
        Ok(mistakes)
    }
}

/// From a minefield to the same field with its clues. Only as `Uva` has an input several fields.
#[derive(Debug, Clone)]
pub struct Minesweeper {
    sides: RangeInclusive<u64>,
    format: Format,
}

impl Minesweeper {
    /// The puzzle's example, with `/` between its rows.
    const EXAMPLE: &str = "*...*.****/.........*/....*.*.*./...**...../*...*....*";

    /// From the smallest up: one cell, one row, one column, no mines, all mines, an 8, and corners.
    const EDGE_CASES: &str = ". * *..*. ././*/./* .../... **/**/** ***/*.*/*** *..*/..../*..*";

    /// With fields in this `format`, whose sides are at most `max_side`, which is from 1 to 1,000.
    pub fn new(max_side: impl Into<Integer>, format: Format) -> Result<Self> {
        Ok(Self { sides: up_to(max_side.into(), 1..=MAX_BOUND, "side")?, format })
    }
}

impl Puzzle for Minesweeper {
    type Input = Vec<Field>;
    const ANSWER: Answer = Answer::Lines;

    fn fixed_inputs(&self) -> Vec<Vec<Field>> {
        let texts = iter::once(Self::EXAMPLE).chain(Self::EDGE_CASES.split(' '));
        let read = |text: String| Field::read(text.as_bytes(), Some(Format::Packed), &Silent).ok();
        let mut fields: Vec<_> = texts.filter_map(|text| read(text.replace('/', "\n"))).collect();
        let fits = |side: usize| self.sides.contains(&(side as u64));
        fields.retain(|field| fits(field.size().width) && fits(field.size().height));
        let several = (self.format == Format::Uva).then(|| fields.clone());
        fields.into_iter().map(|field| vec![field]).chain(several).collect()
    }

    fn random_input(&self, size: f64, random: &mut Random) -> Vec<Field> {
        let count = if self.format == Format::Uva { 1 + random.below(4) } else { 1 };
        let field = |_| {
            let [width, height] = [(); 2].map(|()| draw(&self.sides, size, random) as usize);
            let (size, tenths) = (Size { width, height }, 1 + random.below(7));
            Field::from_mines(size, size.cells().filter(|_| random.below(10) < tenths))
        };
        (0..count).map(field).collect::<Result<_>>().expect("no side is 0")
    }

    /// The edge cases that are smaller; then a field less; then less of one field.
    fn smaller(&self, fields: &Vec<Field>) -> impl Iterator<Item = Vec<Field>> {
        let area = |fields: &[Field]| fields.iter().map(|field| field.size().area()).sum::<usize>();
        let edge_cases =
            self.fixed_inputs().into_iter().filter(move |case| area(case) < area(fields));
        let replaced = |at: usize, new: &[Field]| [&fields[..at], new, &fields[at + 1..]].concat();
        let fewer =
            (0..fields.len()).map(move |at| replaced(at, &[])).filter(|rest| !rest.is_empty());
        let less = fields.iter().enumerate().flat_map(move |(at, field)| {
            smaller_fields(field).map(move |smaller| replaced(at, &[smaller]))
        });
        edge_cases.chain(fewer).chain(less)
    }

    fn text(&self, fields: &Vec<Field>) -> String {
        let mut text = vec![];
        let mut writer = FieldWriter::new(&mut text, self.format);
        fields.iter().try_for_each(|field| writer.write(field, None)).expect("they fit the format");
        writer.finish().expect("writing to memory does not fail");
        String::from_utf8_lossy(&text).into()
    }

    fn answer(&self, fields: &Vec<Field>) -> Result<String> {
        let mut answer = vec![];
        annotate(self.text(fields).as_bytes(), &mut answer, Some(self.format), &Silent)?;
        Ok(String::from_utf8_lossy(&answer).into())
    }
}

/// `field` without some of its mines, then of its rows, and then of its columns.
fn smaller_fields(field: &Field) -> impl Iterator<Item = Field> {
    let size = field.size();
    let mines = move || size.cells().filter(|&cell| field.is_mine(cell));
    let fewer_mines = parts(field.mines()).map(move |gone| {
        Field::from_mines(size, mines().take(gone.start).chain(mines().skip(gone.end)))
    });
    let without = move |columns: Range<usize>, rows: Range<usize>| {
        let left = Size { width: size.width - columns.len(), height: size.height - rows.len() };
        let kept = size.cells().filter(|old| !columns.contains(&old.x) && !rows.contains(&old.y));
        let mines = left.cells().zip(kept).filter(|&(_, old)| field.is_mine(old));
        Field::from_mines(left, mines.map(|(new, _)| new))
    };
    let fewer_rows = parts(size.height).map(move |rows| without(0..0, rows));
    let fewer_columns = parts(size.width).map(move |columns| without(columns, 0..0));
    // Only a field with no cells left is an error.
    fewer_mines.chain(fewer_rows).chain(fewer_columns).flatten()
}

/// The whole of `0..length`, then its halves, its quarters and so on, down to its single places.
fn parts(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = iter::successors(Some(length.max(1)), |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes.flat_map(move |size| {
        (0..length).step_by(size).map(move |start| start..length.min(start + size))
    })
}

/// A number from the first `size` of `range`. One in three is the largest there, since that is
/// where a buffer overflows.
fn draw(range: &RangeInclusive<u64>, size: f64, random: &mut Random) -> u64 {
    let most = ((range.end() - range.start()) as f64 * size).ceil() as u64;
    range.start() + if random.below(3) == 0 { most } else { random.below(most + 1) }
}

/// The `allowed` values of what is `bounded`, up to `max`, which must be one of them.
fn up_to<T>(max: Integer, allowed: RangeInclusive<T>, bounded: &str) -> Result<RangeInclusive<T>>
where
    T: TryFrom<IBig> + PartialOrd + Display,
{
    let expected = format!("expected {} to {}", allowed.start(), brief(allowed.end()));
    let cause = format!("found {} as the largest {bounded}, {expected}", brief(&max));
    let max = T::try_from(max.big().clone()).ok().filter(|max| allowed.contains(max));
    Ok(allowed.into_inner().0..=max.ok_or(Error::Invalid(cause))?)
}
