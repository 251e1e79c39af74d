//! From the clues of a proof to steps that a player can follow.
//!
//! Nearly every step is one rule, which compares two *sides*. A side is a few clues that share no
//! cell. Say that the first side needs k more mines than the second. The cells that both touch give
//! each the same, so the first must have k more mines in its own cells than the second has in its
//! own. If the first has just k such cells, they are mines and the second's are safe. If it has
//! fewer, no layout fits.
//!
//! ```text
//! a b c d      The 2 needs one mine more than the 1, and has one cell of its own, a.
//! . 2 1 .      So a is a mine, and d is safe.
//! ```
//!
//! Against an empty side, that is what one clue tells: it has just enough cells left, or it needs
//! no more mines. The fewest clues that settle something are taken first. If nothing is settled,
//! the mine total may end the proof. Failing that, the opposite of the claim is supposed, and the
//! steps go on until some clues or the total cannot be met.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use crate::minesweeper::solve::{Fact, Knowledge, Place, Sweep};
use crate::minesweeper::{Position, Tile};
use crate::util::grid::Cell;

/// Sides of several clues are tried only among this many, and hold at most half of them. More than
/// that would be no easier to read than a supposition.
const MAX_CLUES_FOR_SIDES: usize = 6;

/// The size of the one sweep that a step by the total takes: under a second's worth.
const MAX_WEIGHTS: usize = 4_000_000;

/// The patterns that players know by name, with the needs of their clues from one end to the other.
const PATTERNS: [(&str, &[isize]); 5] = [
    ("1-1", &[1, 1]),
    ("1-2", &[1, 2]),
    ("1-2", &[2, 1]),
    ("1-2-1", &[1, 2, 1]),
    ("1-2-2-1", &[1, 2, 2, 1]),
];

/// One step. Each builds on the cells that those before it have settled.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Step {
    /// The own cells of the first side are mines, and those of the second are safe.
    Settle(Comparison),
    /// From here on, the cell is supposed to be the opposite of what is to be proved.
    Suppose,
    /// The first side has too few cells of its own, so the supposition was wrong.
    Broken(Comparison),
    /// Trying every case shows that these clues are never all met, so the supposition was wrong.
    Cases(Vec<Clue>),
    /// The mines that are left settle the cell, or show that the supposition was wrong.
    Total(MineCount),
}

/// A clue and the cells around it, just before one step.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Clue {
    pub(super) cell: Cell,
    pub(super) number: u8,
    pub(super) flags: Vec<Cell>,
    /// The cells that earlier steps found, or supposed, to be mines.
    pub(super) found: Vec<Cell>,
    /// The cells that no earlier step has settled.
    pub(super) hidden: Vec<Cell>,
}

/// Two sides, and their hidden cells.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Comparison {
    pub(super) first: Vec<Clue>,
    pub(super) second: Vec<Clue>,
    pub(super) shared: Vec<Cell>,
    pub(super) only_first: Vec<Cell>,
    /// Those that the rest of the proof has no use for are left out.
    pub(super) only_second: Vec<Cell>,
    /// The pattern that the two sides are part of: its name, and its clues in order.
    pub(super) pattern: Option<(&'static str, Vec<Clue>)>,
}

/// The mines that are left, beside what the clues can take.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct MineCount {
    /// The mines that earlier steps found or supposed.
    pub(super) found: usize,
    /// The total, less those and the flags.
    pub(super) left: isize,
    /// The clues that still touch a hidden cell, and the fewest and most mines that meet them all.
    pub(super) clues: Vec<Clue>,
    pub(super) fewest: isize,
    pub(super) most: isize,
    /// The number of hidden cells that touch none of those clues.
    pub(super) elsewhere: isize,
}

impl Clue {
    pub(super) fn known_mines(&self) -> isize {
        (self.flags.len() + self.found.len()) as isize
    }

    /// Its number less its known mines. After a wrong supposition, that may be negative.
    pub(super) fn need(&self) -> isize {
        isize::from(self.number) - self.known_mines()
    }
}

impl Step {
    fn clues(&self) -> impl Iterator<Item = &Clue> {
        let sides: [&[Clue]; 2] = match self {
            Self::Settle(sides) | Self::Broken(sides) => [&sides.first, &sides.second],
            Self::Cases(clues) | Self::Total(MineCount { clues, .. }) => [clues, &[]],
            Self::Suppose => [&[], &[]],
        };
        sides.into_iter().flatten()
    }
}

/// The mines that a `side` needs in all.
pub(super) fn need(side: &[Clue]) -> isize {
    side.iter().map(Clue::need).sum()
}

/// The steps by which `clues`, which are nearest first and are all that `board` shows of
/// `position`, prove that `cell` is a mine or is not. There are none if counting the mines takes
/// too long.
pub(super) fn narrate(
    position: &Position,
    board: Knowledge,
    clues: &[Place],
    (cell, is_mine): (Cell, bool),
    uses_total: bool,
) -> Option<Vec<Step>> {
    let place = board.place(cell);
    let mut narrator = Narrator { position, clues, flags: board.known_mines(), board };
    let mut steps = vec![];
    loop {
        let is_supposed = narrator.board.fact(place) != Fact::Unknown;
        let step = match narrator.simplest_comparison() {
            Some(step) => step,
            None if uses_total => {
                let count = narrator.count_mines()?;
                let is_tight = [count.fewest, count.most + count.elsewhere].contains(&count.left);
                let is_settled = is_tight && !narrator.board.is_frontier(place);
                if is_supposed || is_settled { Step::Total(count) } else { Step::Suppose }
            }
            None if is_supposed => Step::Cases(narrator.look_at(&narrator.unfinished())),
            None => Step::Suppose,
        };
        let goes_on = match &step {
            Step::Settle(comparison) => {
                narrator.settle(&comparison.only_first, true);
                narrator.settle(&comparison.only_second, false);
                is_supposed || narrator.board.fact(place) == Fact::Unknown
            }
            Step::Suppose => {
                narrator.settle(&[cell], !is_mine);
                true
            }
            Step::Broken(_) | Step::Cases(_) | Step::Total(_) => false,
        };
        steps.push(step);
        if !goes_on {
            return Some(without_digressions(steps, position, cell));
        }
    }
}

/// The name of the pattern that `steps` come to, after any first ones from a single clue.
pub(super) fn pattern_of(steps: &[Step]) -> Option<&'static str> {
    let rest = &steps[steps.iter().position(|step| step.clues().count() != 1)?..];
    let Step::Settle(Comparison { pattern: Some((name, line)), .. }) = &rest[0] else {
        return None;
    };
    let is_in_line = |clue: &Clue| line.iter().any(|other| other.cell == clue.cell);
    let stays_in_line =
        |step: &Step| matches!(step, Step::Settle(_)) && step.clues().all(is_in_line);
    rest.iter().all(stays_in_line).then_some(name)
}

/// The clues of a proof, and the board as the steps so far have left it.
struct Narrator<'a> {
    position: &'a Position,
    clues: &'a [Place],
    flags: usize,
    board: Knowledge,
}

impl Narrator<'_> {
    fn settle(&mut self, cells: &[Cell], is_mine: bool) {
        for &cell in cells {
            self.board.settle(self.board.place(cell), Fact::mine_if(is_mine));
        }
    }

    /// The clues that still touch an unsettled cell. The farthest comes first, so that the
    /// reasoning closes in on the cell.
    fn unfinished(&self) -> Vec<Place> {
        let is_unfinished = |&clue: &Place| self.board.unknown_around(clue).len() > 0;
        self.clues.iter().rev().copied().filter(is_unfinished).collect()
    }

    /// The clues that share an unsettled cell with `clue`, some of them more than once.
    fn overlapping(&self, clue: Place) -> impl Iterator<Item = Place> {
        self.board.unknown_around(clue).flat_map(|cell| self.board.clues_around(cell))
    }

    fn look_at(&self, clues: &[Place]) -> Vec<Clue> {
        let mut clues = clues.to_vec();
        clues.sort_unstable();
        clues.into_iter().filter_map(|clue| self.clue_at(self.board.cell(clue))).collect()
    }

    fn clue_at(&self, cell: Cell) -> Option<Clue> {
        let Tile::Clue(number) = self.position.tiles[cell] else { return None };
        let with = |fact| {
            let around = self.position.size().neighbours(cell);
            around.filter(move |&near| self.board.fact(self.board.place(near)) == fact)
        };
        let is_flag = |&mine: &Cell| self.position.tiles[mine] == Tile::Flag;
        let (flags, found) = with(Fact::Mine).partition(is_flag);
        Some(Clue { cell, number, flags, found, hidden: with(Fact::Unknown).collect() })
    }

    /// The step from the fewest clues that settles a cell or finds that they cannot be met.
    fn simplest_comparison(&self) -> Option<Step> {
        let clues = self.unfinished();
        let broken = self.clues.iter().filter(|&&clue| self.board.check(clue).is_err());
        let alone =
            |&clue: &Place| self.compare(&[clue], &[]).or_else(|| self.compare(&[], &[clue]));
        let paired = |&clue: &Place| {
            self.overlapping(clue).find_map(|other| self.compare(&[clue], &[other]))
        };
        (broken.chain(&clues).find_map(alone))
            .or_else(|| clues.iter().find_map(paired))
            .or_else(|| self.compare_several(&clues))
    }

    /// The simplest step between sides that are made of some of `clues`.
    fn compare_several(&self, clues: &[Place]) -> Option<Step> {
        let mut sides: Vec<Vec<Place>> = vec![vec![]];
        for &clue in clues.iter().filter(|_| clues.len() <= MAX_CLUES_FOR_SIDES) {
            let has_room = |side: &&Vec<Place>| {
                side.len() < MAX_CLUES_FOR_SIDES / 2
                    && !self.overlapping(clue).any(|other| side.contains(&other))
            };
            let longer = sides.iter().filter(has_room).map(|side| [side, &[clue][..]].concat());
            sides.extend(Vec::from_iter(longer));
        }
        let pairs = sides.iter().flat_map(|first| sides.iter().map(move |second| (first, second)));
        let steps = pairs.filter_map(|(first, second)| self.compare(first, second));
        steps.min_by_key(|step| step.clues().count())
    }

    /// The rule for two sides.
    fn compare(&self, first: &[Place], second: &[Place]) -> Option<Step> {
        let places = [first, second].concat();
        let (first, second) = (self.look_at(first), self.look_at(second));
        let cells =
            |side: &[Clue]| Vec::from_iter(side.iter().flat_map(|clue| clue.hidden.clone()));
        let mut only_second = cells(&second);
        let (shared, only_first): (Vec<Cell>, Vec<Cell>) =
            cells(&first).into_iter().partition(|cell| only_second.contains(cell));
        only_second.retain(|cell| !shared.contains(cell));
        let settles_cells = !only_first.is_empty() || !only_second.is_empty();
        let step = match (need(&first) - need(&second)).cmp(&(only_first.len() as isize)) {
            Ordering::Greater => Step::Broken,
            Ordering::Equal if settles_cells => Step::Settle,
            _ => return None,
        };
        // A 1-2-1 starts as a 1-2, so the clues that are still to come are looked at first.
        let pattern =
            self.pattern(&places).map(|own| self.pattern(&self.unfinished()).unwrap_or(own));
        Some(step(Comparison { first, second, shared, only_first, only_second, pattern }))
    }

    /// The pattern that `clues` make, if they stand side by side in a row or a column. A 1-2-2-1 is
    /// proved from three of its clues, so one of its 2s may be missing.
    fn pattern(&self, clues: &[Place]) -> Option<(&'static str, Vec<Clue>)> {
        let (&start, &end) = (clues.iter().min()?, clues.iter().max()?);
        let is_row = self.board.cell(start).y == self.board.cell(end).y;
        let stride = if is_row { 1 } else { self.board.shifted(start, 0, 1) - start };
        let places: Vec<Place> = (start..=end).step_by(stride).collect();
        let is_whole = places.len() == clues.len() || (places.len(), clues.len()) == (4, 3);
        let line = self.look_at(&places);
        let is_line = line.len() == places.len() && clues.iter().all(|clue| places.contains(clue));
        let needs: Vec<isize> = line.iter().map(Clue::need).collect();
        let &(name, _) = PATTERNS.iter().find(|(_, known)| *known == needs)?;
        (is_whole && is_line).then_some((name, line))
    }

    fn count_mines(&self) -> Option<MineCount> {
        // The clues alone can be met, or the total would not be needed. So the sweep can fail only
        // by being too large.
        let (fewest, most) = Sweep::of(&self.board, MAX_WEIGHTS).ok()?.mine_range().into_inner();
        let elsewhere = self.board.interior().count();
        Some(MineCount {
            found: self.board.known_mines() - self.flags,
            left: self.board.total()? as isize - self.board.known_mines() as isize,
            clues: self.look_at(&self.unfinished()),
            fewest: fewest as isize,
            most: (most - elsewhere) as isize,
            elsewhere: elsewhere as isize,
        })
    }
}

/// Drops the safe cells, and then the steps, that bear neither on `goal` nor on a later step.
fn without_digressions(steps: Vec<Step>, position: &Position, goal: Cell) -> Vec<Step> {
    // A step by the total counts every mine, and unless the clues take them all, every safe cell.
    let (counts_mines, counts_safe) = match steps.last() {
        Some(Step::Total(count)) => (true, count.fewest < count.left),
        _ => (false, false),
    };
    let mut wanted = FxHashSet::from_iter([goal]);
    let mut kept = vec![];
    for mut step in steps.into_iter().rev() {
        if let Step::Settle(Comparison { only_first: mines, only_second: safe, .. }) = &mut step {
            safe.retain(|cell| counts_safe || wanted.contains(cell));
            if safe.is_empty() && !mines.iter().any(|cell| counts_mines || wanted.contains(cell)) {
                continue;
            }
        }
        wanted.extend(step.clues().flat_map(|clue| position.size().neighbours(clue.cell)));
        kept.push(step);
    }
    kept.reverse();
    kept
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::minesweeper::{Clearing, Game, Mines, Move, Proof, Recipe};
    use crate::monitor::Silent;
    use crate::util::grid::Size;

    /// A reader who checks each step against the board by trying every layout of its cells.
    struct Reader<'a> {
        position: &'a Position,
        proof: &'a Proof,
        /// The cells that the steps so far have settled, and whether each is a mine.
        settled: HashMap<Cell, bool>,
    }

    impl Reader<'_> {
        fn is_hidden(&self, cell: &Cell) -> bool {
            self.position.tiles[*cell] == Tile::Hidden && !self.settled.contains_key(cell)
        }

        /// Checks that the clues of `step` stand as they say, and lists the sets of their cells
        /// that meet them all.
        fn layouts(&self, step: &Step) -> Vec<Vec<Cell>> {
            let (mut layouts, mut filled) = (vec![vec![]], vec![]);
            for clue in step.clues() {
                let around = |test: &dyn Fn(&Cell) -> bool| {
                    Vec::from_iter(self.position.size().neighbours(clue.cell).filter(test))
                };
                assert!(self.proof.clues().contains(&clue.cell));
                assert_eq!(self.position.tiles[clue.cell], Tile::Clue(clue.number));
                assert_eq!(clue.flags, around(&|&at| self.position.tiles[at] == Tile::Flag));
                assert_eq!(clue.found, around(&|at| self.settled.get(at) == Some(&true)));
                assert_eq!(clue.hidden, around(&|at| self.is_hidden(at)));
                for &cell in &clue.hidden {
                    if !filled.contains(&cell) {
                        filled.push(cell);
                        layouts
                            .extend(layouts.clone().iter().map(|old| [old, &[cell][..]].concat()));
                    }
                }
                layouts.retain(|mines| {
                    mines.iter().filter(|at| clue.hidden.contains(at)).count() as isize
                        == clue.need()
                });
            }
            layouts
        }

        /// Checks the figures of `count`, and that they rule out the opposite of the claim.
        fn check_total(&self, count: &MineCount, layouts: &[Vec<Cell>], cell: Cell, is_mine: bool) {
            let is_elsewhere = |at: &Cell| {
                self.is_hidden(at) && !count.clues.iter().any(|it| it.hidden.contains(at))
            };
            let elsewhere = self.position.size().cells().filter(is_elsewhere).count() as isize;
            let flags = self.position.tiles.iter().filter(|&(_, &tile)| tile == Tile::Flag).count();
            let found = self.settled.values().filter(|&&is_mine| is_mine).count();
            let left = self.position.mines().unwrap() as isize - (flags + found) as isize;
            let taken = || layouts.iter().map(|mines| mines.len() as isize);
            assert_eq!((count.found, count.left), (found, left));
            assert_eq!((Some(count.fewest), Some(count.most)), (taken().min(), taken().max()));
            if self.settled.contains_key(&cell) {
                assert!(taken().all(|taken| !(taken..=taken + elsewhere).contains(&left)));
            } else {
                assert!(is_elsewhere(&cell));
                assert_eq!(left, if is_mine { count.most + elsewhere } else { count.fewest });
            }
            // Safe cells are left out of the steps only where `elsewhere` goes unsaid.
            assert!(count.elsewhere == elsewhere || count.fewest >= left);
        }
    }

    /// Checks that each step follows from those before it, and that the last ends the matter.
    fn replay(position: &Position, cell: Cell, is_mine: bool, proof: &Proof) {
        let mut reader = Reader { position, proof, settled: HashMap::new() };
        let mut is_done = false;
        for step in &proof.steps {
            assert!(!is_done, "{cell}\n{position}{proof:?}");
            let layouts = reader.layouts(step);
            match step {
                Step::Settle(Comparison { only_first, only_second, .. }) => {
                    let mines = only_first.iter().map(|&at| (at, true));
                    for (at, is_mine) in mines.chain(only_second.iter().map(|&at| (at, false))) {
                        assert!(step.clues().any(|clue| clue.hidden.contains(&at)));
                        assert!(layouts.iter().all(|mines| mines.contains(&at) == is_mine));
                        reader.settled.insert(at, is_mine);
                    }
                }
                Step::Suppose => assert_eq!(reader.settled.insert(cell, !is_mine), None),
                Step::Broken(_) | Step::Cases(_) => assert!(layouts.is_empty()),
                Step::Total(count) => reader.check_total(count, &layouts, cell, is_mine),
            }
            is_done = !matches!(step, Step::Settle(_) | Step::Suppose)
                || reader.settled.get(&cell) == Some(&is_mine);
        }
        assert!(is_done, "{cell}\n{position}{proof:?}");
    }

    #[test]
    fn every_certain_cell_of_a_game_has_a_proof_whose_steps_follow() {
        let start = Cell { x: 2, y: 2 };
        // How often each kind of step came, and how often sides of several clues did.
        let mut kinds = HashMap::new();
        let mut several = 0;
        for seed in 0..300 {
            let (width, height, mines) = if seed < 6 { (30, 16, 99) } else { (7, 6, 11) };
            let recipe =
                Recipe::new(Size { width, height }, Mines::Exactly(mines), Clearing::Around(start));
            let field = recipe.unwrap().deal(seed).unwrap();
            let mut game = Game::new(field.clone());
            let mut to_open = vec![start];
            while !to_open.is_empty() {
                // One cell may open the next along with it, so a move may be refused.
                to_open.into_iter().for_each(|cell| _ = game.play(Move::Open(cell)));
                let position = game.position().clone();
                let solution = position.solve().unwrap().unwrap();
                for cell in solution.safe().take(3).chain(solution.mines().last()) {
                    let proof =
                        solution.proof(cell).unwrap_or_else(|| panic!("{cell}\n{position}"));
                    // A count of the mines over a whole expert board has too many layouts to list.
                    if proof.steps.iter().all(|step| step.clues().count() <= 6) {
                        replay(&position, cell, field.is_mine(cell), &proof);
                    }
                    for step in &proof.steps {
                        *kinds.entry(std::mem::discriminant(step)).or_insert(0) += 1;
                        several += usize::from(
                            matches!(step, Step::Settle(_)) && step.clues().count() > 2,
                        );
                    }
                }
                for cell in solution.mines().filter(|_| seed % 2 == 0) {
                    _ = game.play(Move::Flag(cell));
                }
                // Where logic gives out, a lucky guess keeps the game going.
                let is_lucky =
                    |&at: &Cell| position.tiles[at] == Tile::Hidden && !field.is_mine(at);
                to_open = solution.safe().collect();
                to_open.extend(field.size().cells().find(is_lucky).filter(|_| to_open.is_empty()));
            }
        }
        assert!(kinds.len() >= 4 && several > 20, "{kinds:?} {several}");
    }

    #[test]
    fn a_ring_of_three_clues_is_left_to_trying_cases() {
        let position = Position::read("12HH\nH2H2\n1H11\n".as_bytes(), &Silent).unwrap();
        let cell = Cell { x: 2, y: 0 };
        let proof = position.solve().unwrap().unwrap().proof(cell).unwrap();
        assert!(matches!(proof.steps[..], [Step::Suppose, Step::Cases(_)]), "{proof:?}");
        replay(&position, cell, false, &proof);
    }

    #[test]
    fn a_pattern_is_named_once_known_mines_are_taken_off() {
        for (rows, x, y, expected) in [
            ("HHH/11H", 2, 0, Some("1-1")),
            ("H1/H1/HH", 0, 2, Some("1-1")),
            ("HHHH/F56F/FFFF", 3, 0, Some("1-2")),
            ("HHH/121", 0, 0, Some("1-2")),
            ("HHH/121", 1, 0, Some("1-2-1")),
            ("HHHH/1221", 0, 0, Some("1-2-2-1")),
            // The 2 in the corner shows the mines that make the 3 and the other 2 a 1-1.
            ("2HH/H3H/H2H", 2, 0, Some("1-1")),
            // One clue is no pattern, and nor are two that tell their cells one after the other.
            ("0H", 1, 0, None),
            ("FHH/45H/FFF", 2, 0, None),
        ] {
            let position = Position::read(rows.replace('/', "\n").as_bytes(), &Silent).unwrap();
            let proof = position.solve().unwrap().unwrap().proof(Cell { x, y }).unwrap();
            assert_eq!(proof.pattern(), expected, "{rows}");
        }
    }
}
