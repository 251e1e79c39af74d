//! From what is known to the number of layouts and each cell's share of them.

use std::ops::Range;

use super::combine::Whole;
use super::frontier::Frontier;
use super::sweep::Graph;
use super::weight::{FLOAT_CELLS, Weight, WideFloat};
use super::{Contradiction, CountError, Knowledge, Place};

/// The *risk* of each unknown cell: its chance of being a mine, 0 or 1 only where that is certain.
pub(crate) struct Chances {
    pub(crate) layouts: WideFloat,
    /// The cells that touch a clue, component by component.
    pub(crate) frontier: Vec<(Place, f64)>,
    pub(crate) components: Vec<Component>,
    /// The risk of every other cell, or a half if there is none or no total.
    pub(crate) interior: f64,
    /// About how many steps it took.
    pub(crate) work: usize,
}

/// Frontier cells that share no clue with the rest.
pub(crate) struct Component {
    pub(crate) cells: Range<usize>,
    /// Its number of mines, if the clues allow only one.
    pub(crate) mines: Option<usize>,
}

impl Knowledge {
    pub(crate) fn chances(&self) -> Result<Chances, CountError> {
        if self.unknown_count() <= FLOAT_CELLS {
            Ok(Count::<f64>::of(self)?.chances())
        } else {
            Ok(Count::<WideFloat>::of(self)?.chances())
        }
    }

    /// The number of layouts, which is less work than the chances.
    pub(crate) fn layouts(&self) -> Result<WideFloat, CountError> {
        Ok(if self.unknown_count() <= FLOAT_CELLS {
            Count::<f64>::of(self)?.layouts
        } else {
            Count::<WideFloat>::of(self)?.layouts
        })
    }
}

/// The forward half of the work.
struct Count<W> {
    frontier: Frontier,
    graph: Graph,
    reached: Vec<W>,
    whole: Whole<W>,
    layouts: WideFloat,
    places: usize,
}

impl<W: Weight> Count<W> {
    fn of(knowledge: &Knowledge) -> Result<Self, CountError> {
        let frontier = Frontier::of(knowledge);
        let graph = Graph::build(knowledge, &frontier)?;
        let reached = graph.forward::<W>();
        let parts: Vec<&[W]> =
            graph.parts.iter().map(|&(_, last)| &reached[graph.span(last).1]).collect();
        let fewest: usize = graph.parts.iter().map(|&(_, last)| graph.span(last).0).sum();
        let wrong_total = Contradiction::Total(knowledge.total().unwrap_or(0));
        let whole = match knowledge.total() {
            // Without a total the interior has no bearing on the rest.
            None => Whole::join(&parts, 0, 0)?,
            Some(_) => {
                let mines =
                    knowledge.mines_left().filter(|&mines| mines <= knowledge.unknown_count());
                let spare = mines.and_then(|mines| mines.checked_sub(fewest)).ok_or(wrong_total)?;
                Whole::join(&parts, knowledge.unknown_count() - frontier.cells, spare)?
            }
        };
        let layouts: WideFloat = whole.layouts().into();
        if layouts.is_zero() {
            return Err(wrong_total.into());
        }
        Ok(Self { frontier, graph, reached, whole, layouts, places: knowledge.place_count() })
    }

    fn chances(self) -> Chances {
        let Self { frontier, graph, whole, .. } = &self;
        let (mut completed, mut parts) = (vec![W::ZERO; graph.weights], graph.parts.iter());
        whole.share(|completions| {
            if let Some(&(_, last)) = parts.next() {
                completed[graph.span(last).1]
                    .iter_mut()
                    .zip(completions)
                    .for_each(|(slot, ways)| *slot = ways);
            }
        });
        let mut risks = vec![0.0; frontier.groups.len()];
        graph.backward(&self.reached, &mut completed, |group, mines, safe| {
            risks[group] = risk(mines, safe)
        });
        let (mut cells, mut components) =
            (Vec::with_capacity(frontier.cells), Vec::with_capacity(graph.parts.len()));
        for (part, &(_, last)) in frontier.parts.iter().zip(&graph.parts) {
            let (start, (fewest, weights)) = (cells.len(), graph.span(last));
            for group in part.clone() {
                cells.extend(
                    frontier.groups[group].places.indices().map(|place| (place, risks[group])),
                );
            }
            components.push(Component {
                cells: start..cells.len(),
                mines: (weights.len() == 1).then_some(fewest),
            });
        }
        let work = 4 * graph.weights + 50 * frontier.cells + whole.work() + self.places;
        let (mines, safe) = whole.interior_share();
        Chances {
            layouts: self.layouts,
            frontier: cells,
            components,
            interior: risk(mines, safe),
            work,
        }
    }
}

/// The share of `mines`. A chance that is nearly 0 or 1 is kept from rounding to it.
fn risk<W: Weight>(mines: W, safe: W) -> f64 {
    let (all, mines, safe): (WideFloat, WideFloat, WideFloat) =
        ((mines + safe).into(), mines.into(), safe.into());
    match (mines.is_zero(), safe.is_zero()) {
        (true, true) => 0.5,
        (true, false) => 0.0,
        (false, true) => 1.0,
        (false, false) => mines.divided_by(all).clamp(f64::MIN_POSITIVE, 1.0f64.next_down()),
    }
}
