//! From what is known to the number of layouts, and each cell's share of them.

use std::ops::{Range, RangeInclusive};

use super::combine::Combination;
use super::error::{Contradiction, CountError};
use super::frontier::Frontier;
use super::knowledge::{Fact, Knowledge, Place};
use super::sweep::{Graph, Tally};
use super::weight::{MAX_CELLS_FOR_F64, Weight, WideFloat};
use crate::minesweeper::limits;

// What a count costs, in steps of about a nanosecond, beside one step for each place on the board.
const STEPS_PER_WEIGHT: usize = 4;
const STEPS_PER_FRONTIER_CELL: usize = 50;

/// Stands for the chance in the interior where that has no cells, or there is no mine total.
const NO_INFORMATION: f64 = 0.5;

/// The chance of a mine in each unknown cell. It is 0 or 1 only where that is certain.
#[derive(Debug, Clone)]
pub(crate) struct Chances {
    /// The number of layouts that fit.
    pub(crate) layouts: WideFloat,
    /// The cells that touch a clue, component by component.
    pub(crate) frontier: Vec<(Place, f64)>,
    pub(crate) components: Vec<Component>,
    /// The chance of every other unknown cell. It is [`NO_INFORMATION`] if there is no such cell,
    /// or no total.
    pub(crate) interior: f64,
    /// About how many steps the count took.
    pub(crate) work: usize,
}

/// Frontier cells that share no clue with the rest.
#[derive(Debug, Clone)]
pub(crate) struct Component {
    /// Its range in [`Chances::frontier`].
    pub(crate) cells: Range<usize>,
    /// Its number of mines, if there is a total and the clues are known to allow only one number.
    pub(crate) mines: Option<usize>,
}

impl Knowledge {
    /// Counts the layouts, and finds the chance of each unknown cell.
    pub(crate) fn chances(&self) -> Result<Chances, CountError> {
        let sweep = Sweep::of(self, limits::WEIGHTS.max as usize)?;
        if self.unknown_count() <= MAX_CELLS_FOR_F64 {
            sweep.chances::<f64>()
        } else {
            sweep.chances::<WideFloat>()
        }
    }

    /// The number of layouts, which is less work than the chances.
    pub(crate) fn layouts(&self) -> Result<WideFloat, CountError> {
        Sweep::of(self, limits::WEIGHTS.max as usize)?.layouts()
    }

    /// Settles every cell whose chance is 0 or 1.
    pub(crate) fn settle_certain(&mut self, chances: &Chances) -> Result<(), Contradiction> {
        if let Some(fact) = certain_fact(chances.interior) {
            let interior: Vec<Place> = self.interior().collect();
            interior.into_iter().for_each(|place| self.settle(place, fact));
        }
        for &(place, chance) in &chances.frontier {
            if let Some(fact) = certain_fact(chance) {
                self.settle(place, fact);
            }
        }
        self.sort_clues();
        self.propagate()
    }
}

impl Chances {
    /// These chances for the cells that are left once `settled` has
    /// [settled](Knowledge::settle_certain) the certain ones. That changes no chance, so nothing is
    /// counted again; but it may cut a component in two.
    pub(crate) fn without_certain(&self, settled: &Knowledge) -> Self {
        // By place, the chance, and whether the cell's component had a fixed number of mines.
        let mut before = vec![(0.0, false); settled.place_count()];
        for component in &self.components {
            for &(place, chance) in &self.frontier[component.cells.clone()] {
                before[place] = (chance, component.mines.is_some());
            }
        }
        let regrouped = Frontier::of(settled);
        let mut frontier = Vec::with_capacity(regrouped.cell_count);
        let mut components = vec![];
        for groups in &regrouped.components {
            let first = frontier.len();
            frontier.extend(regrouped.places(groups.clone()).map(|place| (place, before[place].0)));
            // Independent pieces can have a fixed sum only if each has a fixed number of mines.
            let (_, was_fixed) = before[frontier[first].0];
            let expected: f64 = frontier[first..].iter().map(|&(_, chance)| chance).sum();
            let mines = was_fixed.then_some(expected.round() as usize);
            components.push(Component { cells: first..frontier.len(), mines });
        }
        let interior = certain_fact(self.interior).map_or(self.interior, |_| NO_INFORMATION);
        Self { frontier, components, interior, ..*self }
    }
}

/// A board that is ready to be counted: its frontier, and the graph that [`sweep`](super::sweep)
/// builds from that.
pub(super) struct Sweep<'a> {
    pub(super) knowledge: &'a Knowledge,
    pub(super) frontier: Frontier,
    pub(super) graph: Graph,
}

impl<'a> Sweep<'a> {
    /// Fails if the clues cannot be met whatever the total, or if they need more than
    /// `most_weights`.
    pub(super) fn of(knowledge: &'a Knowledge, most_weights: usize) -> Result<Self, CountError> {
        let frontier = Frontier::of(knowledge);
        let graph = Graph::build(knowledge, &frontier, most_weights)?;
        Ok(Self { knowledge, frontier, graph })
    }

    /// About how many steps the sweep takes.
    pub(super) fn work(&self) -> usize {
        STEPS_PER_WEIGHT * self.graph.weight_count
            + STEPS_PER_FRONTIER_CELL * self.frontier.cell_count
            + self.knowledge.place_count()
    }

    /// The fewest and the most mines that the clues allow among the unknown cells of a board with a
    /// total, whatever that total is.
    pub(super) fn mine_range(&self) -> RangeInclusive<usize> {
        let fewest = self.graph.last_states().map(|last| last.fewest as usize).sum();
        let most: usize = self.graph.last_states().map(|last| last.most as usize).sum();
        fewest..=most + self.interior_count()
    }

    /// The number of layouts, which is not 0.
    pub(super) fn layouts(&self) -> Result<WideFloat, CountError> {
        Ok(if self.knowledge.unknown_count() <= MAX_CELLS_FOR_F64 {
            self.combine::<f64>(&self.graph.forward())?.layouts().into()
        } else {
            self.combine::<WideFloat>(&self.graph.forward())?.layouts()
        })
    }

    fn interior_count(&self) -> usize {
        self.knowledge.unknown_count() - self.frontier.cell_count
    }

    /// Joins the components, given the weights of the forward pass. Fails if no layout has the
    /// total.
    pub(super) fn combine<W: Weight>(&self, reached: &[W]) -> Result<Combination<W>, CountError> {
        let components: Vec<&[W]> =
            self.graph.last_states().map(|last| &reached[last.weights()]).collect();
        let Some(total) = self.knowledge.total() else {
            // Without a total, the interior has no bearing on the rest.
            return Ok(Combination::new(&components, 0, 0)?);
        };
        let possible = self.mine_range();
        let mines = self.knowledge.mines_left().filter(|mines| possible.contains(mines));
        let spare = mines.ok_or(Contradiction::Total(total))? - possible.start();
        let combination = Combination::new(&components, self.interior_count(), spare)?;
        if combination.layouts().into().is_zero() {
            return Err(Contradiction::Total(total).into());
        }
        Ok(combination)
    }

    fn chances<W: Weight>(&self) -> Result<Chances, CountError> {
        let reached = self.graph.forward::<W>();
        let combination = self.combine(&reached)?;
        let by_group = self.chances_by_group(&reached, &combination);
        let mut frontier = Vec::with_capacity(self.frontier.cell_count);
        let mut components = Vec::with_capacity(self.frontier.components.len());
        for (groups, last) in self.frontier.components.iter().zip(self.graph.last_states()) {
            let first = frontier.len();
            for group in groups.clone() {
                let places = self.frontier.groups[group].places.indices();
                frontier.extend(places.map(|place| (place, by_group[group])));
            }
            let is_fixed = self.knowledge.total().is_some() && last.fewest == last.most;
            let mines = is_fixed.then_some(last.fewest as usize);
            components.push(Component { cells: first..frontier.len(), mines });
        }
        Ok(Chances {
            layouts: combination.layouts().into(),
            frontier,
            components,
            interior: chance_of_mine(combination.interior_tally()),
            work: self.work() + combination.work(),
        })
    }

    /// Runs the backward pass from the completions of each component.
    fn chances_by_group<W: Weight>(&self, reached: &[W], combination: &Combination<W>) -> Vec<f64> {
        let mut completions = vec![W::ZERO; self.graph.weight_count];
        let mut last_states = self.graph.last_states();
        combination.for_each_completion(|ways| {
            // With no component at all, the empty product is visited.
            if let Some(last) = last_states.next() {
                completions[last.weights()].iter_mut().zip(ways).for_each(|(to, ways)| *to = ways);
            }
        });
        let mut by_group = vec![0.0; self.frontier.groups.len()];
        self.graph.backward(reached, &mut completions, |group, tally| {
            by_group[group] = chance_of_mine(tally);
        });
        by_group
    }
}

/// The share of mines in a `tally`. A chance that is nearly 0 or 1 is kept from rounding to it.
fn chance_of_mine<W: Weight>(tally: Tally<W>) -> f64 {
    let all: WideFloat = (tally.mines + tally.safe).into();
    let (mines, safe): (WideFloat, WideFloat) = (tally.mines.into(), tally.safe.into());
    match (mines.is_zero(), safe.is_zero()) {
        (true, true) => NO_INFORMATION,
        (true, false) => 0.0,
        (false, true) => 1.0,
        (false, false) => mines.divided_by(all).clamp(f64::MIN_POSITIVE, 1.0f64.next_down()),
    }
}

/// What a `chance` makes certain, if anything.
fn certain_fact(chance: f64) -> Option<Fact> {
    match chance {
        0.0 => Some(Fact::Safe),
        1.0 => Some(Fact::Mine),
        _ => None,
    }
}
