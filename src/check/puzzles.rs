//! The four puzzles as a check sees them: their examples, edge cases, random inputs and smaller ones.

use std::iter;
use std::ops::{Range, RangeInclusive};

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use super::{Answer, Puzzle};
use crate::count_no_one::{Digits, Sequence};
use crate::error::{Error, Result};
use crate::explanation::brief;
use crate::minesweeper::{Field, FieldWriter, Format, annotate};
use crate::monkey_business::{Game, Mistake, Notes, generate_notes};
use crate::monkey_grid::{Rule, Walk};
use crate::{Cell, Integer, Random, Silent, Size};

/// The monkey on the grid: from N to the number of points, under the digit-sum rule.
#[derive(Debug, Clone)]
pub struct MonkeyGrid {
    max: u64,
}

impl MonkeyGrid {
    /// With N from 0 to `max`, which is at most 1,000.
    pub fn new(max: impl Into<Integer>) -> Result<Self> {
        Ok(Self { max: within(&max.into(), 0..=1000, "N")? })
    }
}

impl Puzzle for MonkeyGrid {
    type Input = u64;

    fn fixed_inputs(&self) -> Vec<u64> {
        [19, 0, 8, 9, 10, 17, 18].into_iter().filter(|&n| n <= self.max).collect()
    }

    fn random_input(&self, size: f64, random: &mut Random) -> Result<u64> {
        Ok(draw(0..=self.max, size, random))
    }

    fn smaller(&self, &n: &u64) -> impl Iterator<Item = u64> {
        0..n
    }

    fn text(&self, n: &u64) -> Result<String> {
        Ok(format!("{n}\n"))
    }

    fn answer(&self, &n: &u64) -> Result<Answer> {
        Ok(Answer::Numbers(vec![Walk::new(Rule::digit_sum(n)?).count(&Silent)?.points]))
    }
}

/// From N to the count of the numbers up to it that have no digit 1.
#[derive(Debug, Clone)]
pub struct CountNoOne {
    max: Integer,
}

impl CountNoOne {
    /// With N from 1 to `max`, which may be as large as 10^1000.
    pub fn new(max: impl Into<Integer>) -> Result<Self> {
        let max = max.into();
        if max.length() > 1001 || max < 1.into() {
            return Err(bad_bound(&max, "N", "1 to 1e1000"));
        }
        Ok(Self { max })
    }
}

impl Puzzle for CountNoOne {
    type Input = Integer;

    fn fixed_inputs(&self) -> Vec<Integer> {
        let all = [15, 25, 1, 2, 9, 10, 11, 19, 20, 99, 100, 200, 1000].map(Integer::from);
        all.into_iter().filter(|n| *n <= self.max).collect()
    }

    /// It is the number of digits that grows with `size`, so that every length is tried.
    fn random_input(&self, size: f64, random: &mut Random) -> Result<Integer> {
        let length = (size * self.max.length() as f64).ceil() as usize;
        let n = (0..length).fold(IBig::ZERO, |n, _| 10 * n + random.below(10));
        Ok(Integer::from_big(n % self.max.big() + 1))
    }

    /// Every small N; then N without one of its digits; then N less its half, its quarter and so on
    /// down to 1, which finds the first of a run of failures by bisection.
    fn smaller(&self, n: &Integer) -> impl Iterator<Item = Integer> {
        let digits = n.to_string();
        let shorter = (0..digits.len())
            .filter_map(move |at| [&digits[..at], &digits[at + 1..]].concat().parse().ok());
        let less =
            (1..n.big().bit_len()).map(|bits| Integer::from_big(n.big() - (n.big() >> bits)));
        let all = (1..=30).map(Integer::from).chain(shorter).chain(less);
        all.filter(move |smaller| smaller < n && *smaller > 0.into())
    }

    fn text(&self, n: &Integer) -> Result<String> {
        Ok(format!("{n}\n"))
    }

    fn answer(&self, n: &Integer) -> Result<Answer> {
        Ok(Answer::Numbers(vec![Sequence::new(Digits::without("1", 10)?).count(n)?]))
    }
}

/// Day 11: from notes to the monkey business of some games. All its notes are
/// [fair](Notes::is_fair), as real ones are.
#[derive(Debug, Clone)]
pub struct MonkeyBusiness {
    max_items: u64,
    games: Vec<Game>,
}

impl MonkeyBusiness {
    /// The monkeys in real notes. Each holds an item at the start.
    const MONKEYS: u64 = 8;
    const EXAMPLE_ITEMS: u64 = 10;

    /// With at most `max_items` items, which is from 8 to 1,000, and an answer for each of `games`.
    pub fn new(max_items: impl Into<Integer>, games: &[Game]) -> Result<Self> {
        let max_items = within(&max_items.into(), Self::MONKEYS..=1000, "number of items")?;
        Ok(Self { max_items, games: games.into() })
    }
}

impl Puzzle for MonkeyBusiness {
    type Input = Notes;

    fn fixed_inputs(&self) -> Vec<Notes> {
        let example = include_bytes!("../../inputs/notes-example.txt");
        let example = Notes::read(&example[..], &Silent).expect("the example is valid");
        if self.max_items >= Self::EXAMPLE_ITEMS { vec![example] } else { vec![] }
    }

    fn random_input(&self, size: f64, random: &mut Random) -> Result<Notes> {
        let items = draw(Self::MONKEYS..=self.max_items, size, random);
        loop {
            let text = generate_notes(Self::MONKEYS as usize, items as usize, random.bits())?;
            let notes = Notes::read(text.as_bytes(), &Silent)?;
            if notes.is_fair() {
                return Ok(notes);
            }
        }
    }

    /// One item for each monkey; then an item less. Items never meet, so notes stay fair.
    fn smaller(&self, notes: &Notes) -> impl Iterator<Item = Notes> {
        let one_less = |notes: &Notes| notes.with_one_item_less().next();
        iter::successors(one_less(notes), one_less)
            .last()
            .into_iter()
            .chain(notes.with_one_item_less())
    }

    fn text(&self, notes: &Notes) -> Result<String> {
        Ok(notes.to_string())
    }

    fn answer(&self, notes: &Notes) -> Result<Answer> {
        let numbers = self.games.iter().map(|game| Ok(notes.play(game, &Silent)?.business()));
        numbers.collect::<Result<_>>().map(Answer::Numbers)
    }

    fn mistakes(&self, notes: &Notes, got: &str) -> Result<Vec<Mistake>> {
        let mut mistakes: Vec<Mistake> = vec![];
        for (game, got) in self.games.chunks(1).zip(got.lines()) {
            let mut found = notes.diagnose(game, &got.parse()?, &Silent)?.mistakes;
            found.retain(|mistake| mistakes.iter().all(|known| known.name != mistake.name));
            mistakes.extend(found);
        }
        Ok(mistakes)
    }
}

/// From a minefield to the same field with its clues. Only as `Uva` has an input several fields.
#[derive(Debug, Clone)]
pub struct Minesweeper {
    max_side: u64,
    format: Format,
}

impl Minesweeper {
    /// The puzzle's example, with `/` between its rows.
    const EXAMPLE: &str = "*...*.****/.........*/....*.*.*./...**...../*...*....*";

    /// From the smallest up: one cell, one row, one column, no mines, all mines, an 8, and corners.
    const EDGE_CASES: &str = ". * *..*. ././*/./* .../... **/**/** ***/*.*/*** *..*/..../*..*";

    /// With fields in this `format`, whose sides are at most `max_side`, which is from 1 to 1,000.
    pub fn new(max_side: impl Into<Integer>, format: Format) -> Result<Self> {
        Ok(Self { max_side: within(&max_side.into(), 1..=1000, "side")?, format })
    }
}

impl Puzzle for Minesweeper {
    type Input = Vec<Field>;

    fn fixed_inputs(&self) -> Vec<Vec<Field>> {
        let texts = iter::once(Self::EXAMPLE).chain(Self::EDGE_CASES.split(' '));
        let read = |text: String| Field::read(text.as_bytes(), Some(Format::Packed), &Silent).ok();
        let mut fields: Vec<_> = texts.filter_map(|text| read(text.replace('/', "\n"))).collect();
        fields.retain(|field| field.size().width.max(field.size().height) as u64 <= self.max_side);
        let several = (self.format == Format::Uva).then(|| fields.clone());
        fields.into_iter().map(|field| vec![field]).chain(several).collect()
    }

    fn random_input(&self, size: f64, random: &mut Random) -> Result<Vec<Field>> {
        let count = if self.format == Format::Uva { 1 + random.below(4) } else { 1 };
        let field = |_| {
            let [width, height] = [(); 2].map(|()| draw(1..=self.max_side, size, random) as usize);
            let (size, tenths) = (Size { width, height }, 1 + random.below(7));
            Field::from_mines(size, size.cells().filter(|_| random.below(10) < tenths))
        };
        (0..count).map(field).collect()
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

    fn text(&self, fields: &Vec<Field>) -> Result<String> {
        let mut text = vec![];
        let mut writer = FieldWriter::new(&mut text, self.format);
        fields.iter().try_for_each(|field| writer.write(field, None))?;
        writer.finish()?;
        Ok(String::from_utf8_lossy(&text).into())
    }

    fn answer(&self, fields: &Vec<Field>) -> Result<Answer> {
        let mut answer = vec![];
        annotate(self.text(fields)?.as_bytes(), &mut answer, Some(self.format), &Silent)?;
        Ok(Answer::Lines(String::from_utf8_lossy(&answer).into()))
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
        let size = Size { width: size.width - columns.len(), height: size.height - rows.len() };
        let old =
            |at: usize, gone: &Range<usize>| if at < gone.start { at } else { at + gone.len() };
        let is_mine =
            |cell: &Cell| field.is_mine(Cell { x: old(cell.x, &columns), y: old(cell.y, &rows) });
        Field::from_mines(size, size.cells().filter(is_mine))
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
fn draw(range: RangeInclusive<u64>, size: f64, random: &mut Random) -> u64 {
    let most = ((range.end() - range.start()) as f64 * size).ceil() as u64;
    range.start() + if random.below(3) == 0 { most } else { random.below(most + 1) }
}

/// The bound `max` on what is `bounded`, if it is in `range`.
fn within(max: &Integer, range: RangeInclusive<u64>, bounded: &str) -> Result<u64> {
    let expected = format!("{} to {}", range.start(), range.end());
    max.to_u64().filter(|max| range.contains(max)).ok_or_else(|| bad_bound(max, bounded, &expected))
}

fn bad_bound(max: &Integer, bounded: &str, expected: &str) -> Error {
    Error::Invalid(format!("found {} as the largest {bounded}, expected {expected}", brief(max)))
}
