//! Proofs against brute force, and their steps against the board.

use std::collections::HashMap;

use puzl::Cell;
use puzl::Size;
use puzl::minesweeper::{
    Clearing, ClueState, Game, Mines, Move, Position, Proof, Recipe, Step, Tile,
};
use puzl::util::random::Random;

use crate::solve::{position, random_rows};

/// Every way to fill the hidden cells of a small position.
struct Fillings {
    hidden: Vec<Cell>,
    clues: Vec<Cell>,
    /// For each set of hidden cells as bits: the clues that it breaks, and whether it has the
    /// total.
    outcomes: Vec<(u32, bool)>,
}

impl Fillings {
    fn of(position: &Position) -> Self {
        let size = position.size();
        let with =
            |tile| Vec::from_iter(size.cells().filter(|&at| position.tile(at) == Some(tile)));
        let (hidden, flags) = (with(Tile::Hidden), with(Tile::Flag));
        // Each clue, its hidden neighbours as bits, and the mines that it needs among them.
        let mut rules = vec![];
        for cell in size.cells() {
            let Some(Tile::Clue(number)) = position.tile(cell) else { continue };
            let indices = size.neighbours(cell).filter_map(|near| index_of(&hidden, near));
            let flagged = size.neighbours(cell).filter(|near| flags.contains(near)).count() as u32;
            rules.push((
                cell,
                indices.map(|index| 1 << index).sum::<u32>(),
                number as u32 - flagged,
            ));
        }
        let outcome = |mines: u32| {
            let broken = rules.iter().enumerate().map(|(index, &(_, around, need))| {
                u32::from((mines & around).count_ones() != need) << index
            });
            let total = u64::from(mines.count_ones()) + flags.len() as u64;
            (broken.sum(), position.mines() == Some(total))
        };
        let outcomes = (0..1 << hidden.len()).map(outcome).collect();
        Self { clues: rules.iter().map(|rule| rule.0).collect(), hidden, outcomes }
    }

    /// The outcomes of the fillings that have the opposite in `cell`.
    fn against(&self, cell: Cell, is_mine: bool) -> Vec<(u32, bool)> {
        let bit = index_of(&self.hidden, cell).unwrap();
        let is_against = |&(mines, _): &(usize, _)| (mines >> bit & 1 == 1) != is_mine;
        self.outcomes.iter().copied().enumerate().filter(is_against).map(|(_, it)| it).collect()
    }
}

fn index_of(cells: &[Cell], cell: Cell) -> Option<usize> {
    cells.iter().position(|&other| other == cell)
}

#[test]
fn a_proof_forces_its_cell_and_fails_with_any_part_dropped() {
    let mut random = Random::new(5);
    let (mut with_total, mut long) = (0, 0);
    for _ in 0..700 {
        let (rows, mines) = random_rows(&mut random);
        let position = position(&rows.join("\n")).with_mines(mines as u64);
        let Ok(solution) = position.solve().unwrap() else { continue };
        let fillings = Fillings::of(&position);
        for &cell in &fillings.hidden {
            let chance = solution.chance(cell).unwrap();
            let Some(proof) = solution.proof(cell) else {
                assert!(0.0 < chance && chance < 1.0, "{cell}\n{position}");
                continue;
            };
            let against = fillings.against(cell, chance == 1.0);
            let forces = |clues: u32, total: bool| {
                against
                    .iter()
                    .all(|&(broken, has_total)| broken & clues != 0 || total && !has_total)
            };
            let bits = proof.clues().iter().map(|&at| 1 << index_of(&fillings.clues, at).unwrap());
            let (clues, total) = (bits.clone().sum::<u32>(), proof.uses_total());
            let context = format!("{cell}\n{position}{proof:?}");
            assert!(forces(clues, total), "{context}");
            assert!(bits.clone().all(|bit| !forces(clues - bit, total)), "{context}");
            assert_eq!(total, !forces(u32::MAX, false), "{context}");
            assert!(proof.clues().is_sorted_by_key(|clue| (clue.y, clue.x)), "{context}");
            if !total && fillings.clues.len() <= 12 {
                let mut fewer = (0..1u32 << fillings.clues.len())
                    .filter(|set| set.count_ones() < clues.count_ones());
                assert!(!fewer.any(|set| forces(set, false)), "{context}");
            }
            replay(&position, cell, chance == 1.0, &proof);
            with_total += usize::from(total);
            long += usize::from(proof.clues().len() > 2);
        }
    }
    assert!(with_total > 200 && long > 50, "{with_total} {long}");
}

#[test]
fn every_certain_cell_of_an_expert_game_has_a_proof_whose_steps_follow() {
    let start = Cell { x: 3, y: 3 };
    let size = Size { width: 30, height: 16 };
    let recipe = Recipe::new(size, Mines::Exactly(99), Clearing::Around(start)).unwrap();
    let (mut supposing, mut with_total) = (0, 0);
    for seed in 0..12 {
        let field = recipe.deal(seed).unwrap();
        let mut game = Game::new(field.clone());
        let mut to_open = vec![start];
        while !to_open.is_empty() {
            // One cell may open the next along with it, so a move may be refused.
            to_open.into_iter().for_each(|cell| _ = game.play(Move::Open(cell)));
            let position = game.position().without_flags();
            let solution = position.solve().unwrap().unwrap();
            for cell in solution.safe().take(3).chain(solution.mines().last()) {
                let proof = solution.proof(cell).unwrap_or_else(|| panic!("{cell}\n{position}"));
                replay(&position, cell, field.is_mine(cell), &proof);
                supposing += usize::from(proof.steps().contains(&Step::Suppose));
                with_total += usize::from(proof.uses_total());
            }
            // Where logic gives out, a lucky guess keeps the game going.
            let is_lucky =
                |&at: &Cell| position.tile(at) == Some(Tile::Hidden) && !field.is_mine(at);
            to_open = solution.safe().collect();
            to_open.extend(size.cells().find(is_lucky).filter(|_| to_open.is_empty()));
        }
    }
    assert!(supposing > 5 && with_total > 0, "{supposing} {with_total}");
}

/// A reader who checks each step against the board, and takes nothing on trust.
struct Reader<'a> {
    position: &'a Position,
    proof: &'a Proof,
    /// The cells that the steps so far have settled, and whether each is a mine.
    settled: HashMap<Cell, bool>,
}

impl Reader<'_> {
    fn is_mine(&self, cell: Cell) -> bool {
        self.position.tile(cell) == Some(Tile::Flag) || self.settled.get(&cell) == Some(&true)
    }

    fn is_hidden(&self, cell: Cell) -> bool {
        self.position.tile(cell) == Some(Tile::Hidden) && !self.settled.contains_key(&cell)
    }

    fn count(&self, test: impl Fn(Cell) -> bool) -> usize {
        self.position.size().cells().filter(|&cell| test(cell)).count()
    }

    /// Checks that `clues` stand as they say, and lists the sets of their cells that meet them all.
    fn layouts(&self, clues: &[ClueState]) -> Vec<Vec<Cell>> {
        let mut layouts = vec![vec![]];
        let mut filled: Vec<Cell> = vec![];
        for clue in clues {
            let around = || self.position.size().neighbours(clue.cell);
            assert!(self.proof.clues().contains(&clue.cell));
            assert_eq!(self.position.tile(clue.cell), Some(Tile::Clue(clue.number)));
            assert_eq!(usize::from(clue.mines), around().filter(|&at| self.is_mine(at)).count());
            assert_eq!(clue.hidden, Vec::from_iter(around().filter(|&at| self.is_hidden(at))));
            for &cell in &clue.hidden {
                if !filled.contains(&cell) {
                    filled.push(cell);
                    layouts.extend(layouts.clone().iter().map(|old| [old, &[cell][..]].concat()));
                }
            }
            layouts.retain(|mines| {
                let found = mines.iter().filter(|mine| clue.hidden.contains(mine)).count();
                found + usize::from(clue.mines) == usize::from(clue.number)
            });
        }
        layouts
    }

    fn conclude(&mut self, clues: &[ClueState], safe: &[Cell], mines: &[Cell]) {
        let layouts = self.layouts(clues);
        for (cells, is_mine) in [(safe, false), (mines, true)] {
            for cell in cells {
                assert!(clues.iter().any(|clue| clue.hidden.contains(cell)));
                assert!(layouts.iter().all(|layout| layout.contains(cell) == is_mine));
                self.settled.insert(*cell, is_mine);
            }
        }
    }

    /// Checks that no layout meets `clues` and the total, and that `range` is that of their mines.
    fn refute_total(&self, clues: &[ClueState], known: usize, range: (usize, usize)) {
        let counts: Vec<usize> = self.layouts(clues).iter().map(Vec::len).collect();
        let is_free =
            |at| self.is_hidden(at) && !clues.iter().any(|clue| clue.hidden.contains(&at));
        let free = self.count(is_free);
        assert_eq!(known, self.count(|at| self.is_mine(at)));
        assert_eq!(range, (*counts.iter().min().unwrap(), counts.iter().max().unwrap() + free));
        let total = self.position.mines().unwrap() as usize;
        assert!(
            counts.iter().all(|count| !(known + count..=known + count + free).contains(&total))
        );
    }
}

/// Checks that each step of `proof` follows from those before it, and that the last ends the
/// matter.
fn replay(position: &Position, cell: Cell, is_mine: bool, proof: &Proof) {
    let mut reader = Reader { position, proof, settled: HashMap::new() };
    let mut is_done = false;
    for step in proof.steps() {
        assert!(!is_done, "{cell}\n{position}{proof:?}");
        match step {
            Step::OneClue { clue, safe, mines, .. } => {
                reader.conclude(std::slice::from_ref(clue), safe, mines);
            }
            Step::TwoClues { first, second, safe, mines, .. } => {
                reader.conclude(&[first.clone(), second.clone()], safe, mines);
            }
            Step::Suppose => assert_eq!(reader.settled.insert(cell, !is_mine), None),
            &Step::Total { known, left, .. } => {
                assert_eq!(known, reader.count(|at| reader.is_mine(at)));
                assert_eq!(position.mines(), Some((known + left) as u64));
                assert_eq!(left, if is_mine { reader.count(|at| reader.is_hidden(at)) } else { 0 });
                is_done = true;
            }
            Step::BrokenClues { clues, .. } => {
                assert!(reader.layouts(clues).is_empty());
                is_done = true;
            }
            Step::BrokenTotal { clues, known, fewest, most, .. } => {
                reader.refute_total(clues, *known, (*fewest, *most));
                is_done = true;
            }
            _ => panic!("an unknown step"),
        }
        is_done |= reader.settled.get(&cell) == Some(&is_mine);
    }
    assert!(is_done, "{cell}\n{position}{proof:?}");
}
