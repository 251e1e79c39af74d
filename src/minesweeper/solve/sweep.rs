//! Counting the layouts of each part, group by group.
//!
//! Two ways to fill the groups so far have the same future if every open clue still needs the
//! same number of mines. So a *state* is just those [`needs`](super::needs), and
//! it carries the number of ways to reach it with each number of mines. The states after each
//! group form a layer, and an edge puts some mines in one group to get from a layer to the next.

use std::ops::Range;

use super::frontier::Frontier;
use super::needs::{Effect, Layer, OpenClues};
use super::weight::Weight;
use super::{Contradiction, CountError, Knowledge, order};
use crate::minesweeper::limits;

/// `WAYS[n][k]` is the number of ways to put k mines in n cells.
const WAYS: [[f64; 9]; 9] = {
    let mut ways = [[0.0; 9]; 9];
    let mut at = 0;
    while at < 81 {
        let (n, k) = (at / 9, at % 9);
        ways[n][k] = if k == 0 {
            1.0
        } else if n == 0 {
            0.0
        } else {
            ways[n - 1][k - 1] + ways[n - 1][k]
        };
        at += 1;
    }
    ways
};

/// The states of all parts, and the edges between them.
pub(super) struct Graph {
    states: Vec<State>,
    edges: Vec<Edge>,
    steps: Vec<Step>,
    /// For each part, its first state and its last. Both are layers by themselves.
    pub(super) parts: Vec<(usize, usize)>,
    /// The number of weights in all states.
    pub(super) weights: usize,
    /// 1 if the number of mines is tracked, and 0 if there is no total for it to matter to.
    tracked: u32,
}

#[derive(Clone, Copy)]
struct State {
    /// The range of the numbers of mines that it is reached with.
    fewest: u32,
    most: u32,
    /// Where its weights start.
    offset: u32,
}

#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    mines: u8,
}

/// One group, and its edges.
struct Step {
    group: usize,
    cells: usize,
    edges: Range<usize>,
}

impl Graph {
    pub(super) fn build(knowledge: &Knowledge, frontier: &Frontier) -> Result<Self, CountError> {
        let groups = frontier.groups.len();
        let mut graph = Self {
            states: Vec::with_capacity(4 * groups),
            edges: Vec::with_capacity(6 * groups),
            steps: Vec::with_capacity(groups),
            parts: Vec::with_capacity(frontier.parts.len()),
            weights: 0,
            tracked: knowledge.total().is_some().into(),
        };
        let (mut open, mut order) = (OpenClues::new(frontier), vec![]);
        let (mut layer, mut next) = (Layer::default(), Layer::default());
        for part in &frontier.parts {
            order::arrange(knowledge, frontier, part.clone(), &mut order);
            let first = graph.states.len();
            graph.states.push(State { fewest: 0, most: 0, offset: 0 });
            graph.place_weights(first)?;
            layer.needs.splice(.., [0]);
            for &index in &order {
                let group = &frontier.groups[index];
                graph.add_layer(index, &open.sweep(frontier, group)?, &layer.needs, &mut next)?;
                if next.needs.is_empty() {
                    let clue = group
                        .clues
                        .indices()
                        .min_by_key(|&clue| open.cells_left[clue])
                        .unwrap_or(0);
                    return Err(
                        Contradiction::Clue(knowledge.cell(frontier.clues[clue].place)).into()
                    );
                }
                std::mem::swap(&mut layer, &mut next);
            }
            graph.parts.push((first, graph.states.len() - 1));
        }
        Ok(graph)
    }

    fn add_layer(
        &mut self,
        group: usize,
        effect: &Effect,
        layer: &[u128],
        next: &mut Layer,
    ) -> Result<(), CountError> {
        let (start, first_edge) = (self.states.len(), self.edges.len());
        next.clear();
        for (from, &needs) in (start - layer.len()..).zip(layer) {
            let (needs, State { fewest, most, .. }) = (needs + effect.opened, self.states[from]);
            for mines in effect.possible_mines(needs) {
                let to = start + next.index(needs - u128::from(mines) * effect.unit);
                let used = u32::from(mines) * self.tracked;
                match self.states.get_mut(to) {
                    Some(state) => {
                        (state.fewest, state.most) =
                            (state.fewest.min(fewest + used), state.most.max(most + used))
                    }
                    None => self.states.push(State {
                        fewest: fewest + used,
                        most: most + used,
                        offset: 0,
                    }),
                }
                self.edges.push(Edge { from: from as u32, to: to as u32, mines });
            }
            limits::EDGES.check(self.edges.len())?;
        }
        self.steps.push(Step {
            group,
            cells: effect.cells.into(),
            edges: first_edge..self.edges.len(),
        });
        self.place_weights(start)
    }

    /// Gives the states from `start` on their places among the weights.
    fn place_weights(&mut self, start: usize) -> Result<(), CountError> {
        for state in &mut self.states[start..] {
            state.offset = self.weights as u32;
            self.weights += (state.most - state.fewest) as usize + 1;
        }
        Ok(limits::WEIGHTS.check(self.weights)?)
    }

    /// The fewest mines that `state` is reached with, and the places of its weights from there up.
    pub(super) fn span(&self, state: usize) -> (usize, Range<usize>) {
        let State { fewest, most, offset } = self.states[state];
        (fewest as usize, offset as usize..(offset + most - fewest) as usize + 1)
    }

    /// The weights that `edge` leaves from, and the start of those that it lands on.
    #[inline]
    fn ends(&self, edge: Edge) -> (Range<usize>, usize) {
        let ((fewest, from), to) = (self.span(edge.from as usize), self.states[edge.to as usize]);
        (
            from,
            fewest + (to.offset + u32::from(edge.mines) * self.tracked) as usize
                - to.fewest as usize,
        )
    }

    /// The ways to reach each state with each number of mines.
    pub(super) fn forward<W: Weight>(&self) -> Vec<W> {
        let mut reached = vec![W::ZERO; self.weights];
        self.parts.iter().for_each(|&(first, _)| reached[self.span(first).1.start] = W::ONE);
        for step in &self.steps {
            for &edge in &self.edges[step.edges.clone()] {
                let ((from, to), ways) =
                    (self.ends(edge), WAYS[step.cells][usize::from(edge.mines)]);
                let (earlier, later) = reached.split_at_mut(to);
                later
                    .iter_mut()
                    .zip(&earlier[from])
                    .for_each(|(sum, &weight)| *sum += weight.scaled(ways));
            }
        }
        reached
    }

    /// Carries `completed`, the ways to finish the board from each part's last state, back to all
    /// states. Gives `share` each group, the mines in it over all layouts, and its safe cells likewise.
    pub(super) fn backward<W: Weight>(
        &self,
        reached: &[W],
        completed: &mut [W],
        mut share: impl FnMut(usize, W, W),
    ) {
        for step in self.steps.iter().rev() {
            let (mut mines, mut safe) = (W::ZERO, W::ZERO);
            for &edge in &self.edges[step.edges.clone()] {
                let ((from, to), ways) =
                    (self.ends(edge), WAYS[step.cells][usize::from(edge.mines)]);
                let (earlier, later) = completed.split_at_mut(to);
                let mut layouts = W::ZERO;
                for ((sum, &before), &after) in
                    earlier[from.clone()].iter_mut().zip(&reached[from]).zip(&*later)
                {
                    *sum += after.scaled(ways);
                    layouts += before * after;
                }
                if edge.mines > 0 {
                    mines += layouts.scaled(ways * f64::from(edge.mines));
                }
                if usize::from(edge.mines) < step.cells {
                    safe += layouts.scaled(ways * (step.cells - usize::from(edge.mines)) as f64);
                }
            }
            share(step.group, mines, safe);
        }
    }
}
