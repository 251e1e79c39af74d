//! Proofs, and the choice of the easiest one, against brute force.

use puzl::Cell;
use puzl::Random;
use puzl::minesweeper::{Position, Tile};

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
            with_total += usize::from(total);
            long += usize::from(proof.clues().len() > 2);
        }
    }
    assert!(with_total > 200 && long > 50, "{with_total} {long}");
}

#[test]
fn the_move_is_the_first_cell_that_one_clue_proves_safe_or_else_two() {
    let mut random = Random::new(6);
    let mut not_first = 0;
    for _ in 0..3_000 {
        let (rows, mines) = random_rows(&mut random);
        let position = position(&rows.join("\n")).with_mines(mines as u64);
        let Ok(solution) = position.solve().unwrap() else { continue };
        if solution.safe().count() < 2 {
            continue;
        }
        let fillings = Fillings::of(&position);
        let clues_needed = |&cell: &Cell| {
            let against = fillings.against(cell, false);
            let singles = || (0..fillings.clues.len()).map(|clue| 1u32 << clue);
            let pairs = singles().flat_map(|first| singles().map(move |second| first | second));
            let proofs = pairs.filter(|pair| against.iter().all(|(broken, _)| broken & pair != 0));
            proofs.map(u32::count_ones).min().unwrap_or(3)
        };
        assert_eq!(solution.best(), solution.safe().min_by_key(clues_needed), "{position}");
        not_first += usize::from(solution.best() != solution.safe().next());
    }
    assert!(not_first > 50, "{not_first}");
}
